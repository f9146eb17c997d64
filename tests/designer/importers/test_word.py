import io
import zipfile

import pytest

from designer.errors import InputError
from designer.importers import import_file
from designer.importers.result import Choices, UnknownColumnsError
from designer.importers.word.blocks import Reader
from designer.importers.word.package import open_package

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
NAMES = f'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="{OFFICE}"'


def word_file(body, **parts):
    def related(*relations):
        return f'<Relationships xmlns="{PACKAGE}/relationships">{"".join(relations)}</Relationships>'

    def to(kind, target, mode="Internal"):
        return f'<Relationship Id="{kind}" Type="{OFFICE}/{kind}" Target="{target}" TargetMode="{mode}"/>'

    files = {
        "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types">'
        '<Default Extension="xml" ContentType="application/xml"/></Types>',
        "_rels/.rels": related(to("officeDocument", "word/document.xml")),
        "word/_rels/document.xml.rels": related(
            to("hyperlink", "https://example.org/reset", "External"), *(to(k, f"{k}.xml") for k in parts)
        ),
        "word/document.xml": f"<w:document {NAMES}><w:body>{body}</w:body></w:document>",
    } | {f"word/{kind}.xml": f"<w:{kind} {NAMES}>{xml}</w:{kind}>" for kind, xml in parts.items()}
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in files.items():
            archive.writestr(name, xml)
    return content.getvalue()


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def val(name, value):
    return f'<w:{name} w:val="{value}"/>'


def p(text, settings="", more=""):
    return f"<w:p><w:pPr>{settings}</w:pPr>{run(text)}{more}</w:p>"


def in_list(number=1, level=0):
    return f"<w:numPr>{val('ilvl', level)}{val('numId', number)}</w:numPr>"


def level(number, shown, written_as="decimal", start=1, more=""):
    settings = val("start", start) + val("numFmt", written_as) + val("lvlText", shown)
    return f'<w:lvl w:ilvl="{number}">{settings}{more}</w:lvl>'


def a_list(number, *levels):
    return f'<w:abstractNum w:abstractNumId="{number}">{"".join(levels)}</w:abstractNum>' + like(
        number, number
    )


def like(number, other, more=""):
    return f'<w:num w:numId="{number}">{val("abstractNumId", other)}{more}</w:num>'


def style(name, shown, more=""):
    return f'<w:style w:styleId="{name}">{val("name", shown)}{more}</w:style>'


def table(*rows):
    def cell(text):
        return f"<w:tc>{text if text.startswith('<') else p(text)}</w:tc>"

    return "<w:tbl>" + "".join(f"<w:tr>{''.join(map(cell, row))}</w:tr>" for row in rows) + "</w:tbl>"


NUMBERED = a_list(1, level(0, "%1."), level(1, "%2)", "lowerLetter")) + a_list(2, level(0, "", "bullet"))


def read(body, choices=Choices(), **parts):  # noqa: B008
    return import_file("it.docx", word_file(body, **{"numbering": NUMBERED} | parts), choices)


def arrows(imported):
    states = imported.design.flow.states
    return {(states[box].label, a.label, states[a.to].label) for box, a in imported.design.flow.arrows()}


def test_numbers_are_counted_as_word_shows_them():
    numbering = (
        a_list(1, level(0, "%1.", start=3), level(1, "%1.%2"), level(2, "(%3)", "lowerRoman", start=4))
        + like(2, 1)
        + like(3, 1, f'<w:lvlOverride w:ilvl="0">{val("startOverride", 1)}</w:lvlOverride>')
        + a_list(4, level(0, "第%1步", "chineseCountingThousand", 10), level(1, "%1.%2", more="<w:isLgl/>"))
        + a_list(5, level(0, "%1"), level(1, "%2", "decimalEnclosedCircleChinese", more=val("lvlRestart", 0)))
    )
    places = [(1, 0), (1, 1), (1, 2), (1, 1), (2, 0), (2, 1), (3, 0), (3, 0), (4, 0), (4, 0), (4, 1)]
    places += [(5, 0), (5, 1), (5, 0), (5, 1)]
    content = word_file("".join(p("x", in_list(*place)) for place in places), numbering=numbering)
    shown = [block.mark.text for block in Reader(open_package(content)).blocks()]
    assert " ".join(shown) == "3. 3.1 (iv) 3.2 4. 4.1 1. 2. 第十步 第十一步 11.1 1 ① 2 ②"


@pytest.mark.parametrize(
    ("shown", "written_as", "third"),
    [
        ("%1.", "decimal", "step 3"),
        ("%1", "decimalZero", "step 3"),
        ("Step %1:", "decimal", "step 3"),
        ("Task %1 -", "decimal", "step 3"),
        ("%1.", "upperLetter", "step C"),
        ("%1.", "upperRoman", "step III"),
        ("%1、", "chineseCounting", "第三步"),
        ("%1、", "decimal", "第3步"),
        ("（%1）", "japaneseCounting", "第三步"),
        ("第%1条", "chineseCounting", "第三条"),
    ],
)
def test_a_jump_finds_the_step_by_its_automatic_number(shown, written_as, third):
    body = "".join(p(text, in_list()) for text in (f"Ask. If known, go to {third}.", "Look up", "Serve"))
    imported = read(body, numbering=a_list(1, level(0, shown, written_as)))
    assert (("Ask", "Known", "Serve") in arrows(imported), imported.left_out) == (True, [])


def test_styles_give_the_name_the_groups_and_the_numbers():
    styles = (
        style("a3", "Title")
        + style("1", "heading 1")
        + style("mine", "章节", val("basedOn", "1"))
        + style("steps", "List Number", f"<w:pPr><w:numPr>{val('numId', 1)}</w:numPr></w:pPr>")
    )
    lines = [("Repairs", "a3"), ("Intake", "1"), ("Ask", "steps"), ("Visit", "mine"), ("Fix", "steps")]
    body = "".join(p(text, val("pStyle", name)) for text, name in lines)
    imported = read(body + p("If it leaks, go to step 1.", in_list(2)), styles=styles)
    states = imported.design.flow.states
    assert (imported.design.name, states["ask"].group, states["fix"].group) == ("Repairs", "Intake", "Visit")
    assert ("Fix", "It leaks", "Ask") in arrows(imported)


def test_changes_are_accepted_and_links_and_controls_are_read():
    gone = "<w:del><w:r><w:delText>Fax it</w:delText></w:r></w:del>"
    link = f'<w:hyperlink r:id="hyperlink">{run(" the portal")}</w:hyperlink>'
    prompt = f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Type')}</w:sdtContent></w:sdt>"
    imported = read(
        p("Ask", in_list(), f"{gone}<w:ins>{run('. If known, go to step 3.')}</w:ins>")
        + p("", in_list() + "<w:rPr><w:del/></w:rPr>", gone)
        + f"<w:sdt><w:sdtContent>{p('Open', in_list(), link)}</w:sdtContent></w:sdt>"
        + p("Serve", in_list(), prompt)
    )
    assert arrows(imported) == {
        ("Ask", "Known", "Serve"),
        ("Ask", "Otherwise", "Open the portal"),
        ("Open the portal", "", "Serve"),
    }
    assert "https://example.org/reset" in imported.design.flow.states["open_the_portal"].note
    assert imported.left_out == []


def test_what_is_not_read_is_listed():
    extras = (
        '<w:r><w:drawing><docPr descr="The login page"/></w:drawing></w:r>'
        f"<w:r><w:pict><w:txbxContent>{p('Be quick')}</w:txbxContent></w:pict></w:r>"
        '<w:r><w:footnoteReference w:id="2"/><w:commentReference w:id="0"/></w:r>'
        "<w:r><w:rPr><w:strike/></w:rPr><w:t> twice</w:t></w:r>"
    )
    imported = read(
        table(["Owner", "IT"]) + p("Ask", in_list(), extras) + table(["EU", "vpn1"]) + p("Serve", in_list()),
        footnotes=f'<w:footnote w:id="2">{p("Staff only")}</w:footnote>',
        comments=f'<w:comment w:id="0">{p("Still true?")}</w:comment>',
        header=p("Internal"),
    )
    assert imported.design.flow.states["ask"].note == "Ask\nEU | vpn1"
    assert imported.left_out == [
        "Paragraph 1: “Owner | IT” is not part of any step.",
        "Paragraph 2: the comment “Still true?” is left out.",
        "Paragraph 2: the footnote “Staff only” is left out.",
        "Paragraph 2: the hidden or struck-out text “twice” is left out.",
        "Paragraph 2: the picture “The login page” is left out.",
        "Paragraph 2: the text box “Be quick” is left out.",
        "The page header or footer “Internal” is left out.",
    ]


def test_a_table_of_steps_is_read_with_its_automatic_numbers():
    number = p("", in_list())
    rows = [["Step", "Name", "Next"], [number, "Greet", "3"], [number, "Bye", ""], [number, "Help", "2"]]
    imported = read(p("Front desk") + p("For new staff.") + table(*rows))
    assert arrows(imported) == {("Greet", "", "Help"), ("Help", "", "Bye")}
    assert imported.design.name == "Front desk"
    assert imported.left_out == ["Paragraph 2: “For new staff.” is not part of any step."]


def test_unknown_headings_are_a_question():
    body = table(["Foo", "Bar"], ["Greet", "Hello"], ["Bye", "See you"])
    with pytest.raises(UnknownColumnsError):
        read(body)
    imported = read(body, Choices({"": {"Foo": "step", "Bar": "say"}}))
    assert [state.say for state in imported.design.flow.states.values()] == ["Hello", "See you"]


def test_a_form_with_the_steps_in_one_cell():
    steps = "".join(p(text, in_list()) for text in ("Ask", "Check", "Serve"))
    imported = read(table(["Owner", "IT"], ["Procedure", steps]))
    assert arrows(imported) == {("Ask", "", "Check"), ("Check", "", "Serve")}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "has a password"),
        (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "older kind"),
        (word_file(p("1. Ask"))[:-40], "damaged"),
        (word_file("<w:p>"), "damaged"),
        (word_file("<w:p/>"), "no text"),
        (word_file(p("Be kind.")), "No steps"),
    ],
    ids=["password", "doc", "cut short", "bad XML", "empty", "prose"],
)
def test_refusals_name_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        import_file("it.docx", content)
