import re
from html import unescape
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from hypothesis import Phase, given, settings
from openpyxl import load_workbook

from designer.formats import read_design
from designer.layout import scene_of
from designer.layout.initial_layout import placed
from designer.model import validate
from simulator.batches.usual_batch import usual_batch
from simulator.business import business_case
from simulator.conversation.history import Secrets
from simulator.export.diagrams import flow_svgs, svg_of
from simulator.export.formats import FORMATS
from simulator.export.report import Shown, report_html
from simulator.export.report.charts import payback_line, tornado
from simulator.export.workbook import workbook
from simulator.kernel import Program
from tests.building import ROOT, design, play
from tests.random_designs import crowded_designs
from tests.simulator.export.documents import EMPTY, HALF_FINISHED, HOSTILE, SECRETS, labelled, text_cells

DIAGRAMS = ("flow", "goals", "capabilities")


def section(page, name):
    inner = re.search(rf'<section id="{name}">(.*?)</section>', page, re.S)[1]
    return " ".join(unescape(re.sub("<[^>]*>", " ", inner)).split())


def changed(base, **parts):
    return validate(base.document() | parts)


def sheets(of):
    book = load_workbook(BytesIO(workbook(of)))
    return {sheet.title: [[str(text or "") for text in row] for row in sheet.values] for sheet in book}


@pytest.fixture(scope="module")
def page():
    return report_html(HALF_FINISHED, sign_off="Signed by Ana.")


def test_a_file_with_no_layout_or_arrow_ids_is_drawn_whole_inside_its_frame():
    sample = read_design((ROOT / "samples" / "retail.yaml").read_bytes())
    root, scene = ElementTree.fromstring(svg_of(sample, "flow")), scene_of(placed(sample), "flow", True)
    assert {each.get("data-box") for each in root} >= set(sample.flow.states)
    between_tasks = {link["id"] for link in scene["links"] if link["look"]}
    arrows = {each.get("data-link") for each in root} - between_tasks - {None}
    assert len(arrows) == len(list(sample.flow.arrows()))
    left, top, width, height = map(int, root.get("viewBox").split())
    words = [(float(text.get("x")), float(text.get("y"))) for text in root.findall(".//{*}text")]
    assert len(words) > len(sample.flow.states)
    assert all(left < x < left + width and top < y < top + height for x, y in words)


def test_a_flow_with_tasks_has_a_picture_of_its_overview_and_one_of_each_task():
    sample = read_design((ROOT / "tests" / "cases" / "clinic.yaml").read_bytes())
    pictures = [{each.get("data-box") for each in ElementTree.fromstring(svg)} for svg in flow_svgs(sample)]
    expected = [{"hello"}, *(set(sample.states_in(task)) for task in sample.tasks)]
    assert [boxes & set(sample.flow.states) for boxes in pictures] == expected


@pytest.mark.parametrize("diagram", DIAGRAMS)
def test_labels_stay_text_in_a_diagram(diagram):
    root = ElementTree.fromstring(svg_of(labelled(HOSTILE), diagram))
    tags = {each.tag.split("}")[1] for each in root.iter()}
    assert tags <= {"svg", "title", "g", "rect", "text", "path", "polygon"}
    assert "</script>" in "".join(each.text for each in root.findall(".//{*}text"))


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("business", ["Settled without a person", "Every input is still a default", "When it pays back"]),
        ("assumptions", ["how “Unlock” turns out", "Jammed 25% Guess", "Cost to build $30,000"]),
        ("summary", ["1 / 2 scripted scenarios pass", "1 question still open"]),
        ("charter", ["Opens a locker at night.", "Not written yet."]),
        ("open_questions", ["Who answers at night? Ana Try it"]),
        ("decisions", ["How many tries? Three will do."]),
        ("diagrams", ["Ask for it", "Door opened", "No goal needs it"]),
        ("review", ["“nowhere”", "Wanted next month.", "“forget it”", "Nothing needs keeping.", "Stuck"]),
        ("what_if", ["1,000 simulated customers", "Handed over", "The design · ", "Got stuck"]),
        ("conversations", ["Scenario fails", "Unlock: Jammed", "What went wrong", "Opened with ••••"]),
        ("schema", ["Locker PIN text"]),
        ("contracts", ["Input Locker PIN required", "Jammed Error E7", "goes silent"]),
        ("states", ["Opened with {Locker PIN}.", "nowhere (no such state)"]),
    ],
)
def test_each_section_tells_its_part(page, name, told):
    assert [words for words in told if words not in section(page, name)] == []


def test_the_figures_are_measured_and_repeatable(page):
    succeeded = float(re.search(r"Door opened ([\d.]+)%", section(page, "what_if"))[1])
    assert 71 < succeeded < 79
    assert report_html(HALF_FINISHED, sign_off="Signed by Ana.") == page


def test_the_business_case_comes_first_and_every_figure_opens_to_its_arithmetic(page):
    case, told = business_case(HALF_FINISHED, usual_batch(HALF_FINISHED)), section(page, "business")
    assert re.search('<section id="(.*?)">', page)[1] == "business"
    assert case.headline in told
    for name in ("settled", "each_today", "cost_with_agent", "money_saved", "payback"):
        each = case.figures[name]
        assert f"{each.text} {each.range_text} {each.in_words} {each.arithmetic}" in told
    assert all(each.arithmetic in section(page, "assumptions") for each in case.figures.values())


@pytest.mark.parametrize(
    ("inputs", "pays_back"),
    [({}, True), ({"running_cost": 10**6}, False), ({"build_cost": 0}, True), ({"conversations": 1}, False)],
)
def test_the_charts_agree_with_the_case_and_stay_inside_their_frames(inputs, pays_back):
    drawn = changed(HALF_FINISHED, business={name: {"value": value} for name, value in inputs.items()})
    case = business_case(drawn, usual_batch(drawn))
    plot, chart = payback_line(case), tornado(case)
    points = [tuple(map(float, each.split(","))) for each in f"{plot.line} {plot.band}".split()]
    assert all(plot.left <= x <= plot.right and 0 <= y <= plot.bottom for x, y in points)
    assert (plot.pays_back_at is not None) == pays_back
    if pays_back:
        (x1, y1), (x2, y2) = points[0], points[len(case.balances) - 1]
        assert y1 + (y2 - y1) * (plot.pays_back_at - x1) / (x2 - x1) == pytest.approx(plot.zero, abs=0.3)
    assert [bar.input for bar in chart.bars[:3]] == [swing.input for swing in case.matter_most]
    assert all(0 <= bar.start <= chart.middle <= bar.end <= 100 for bar in chart.bars)


def test_misunderstood_sentences_are_listed_without_the_secret_that_was_misread(small_usual_batch):
    drawn = design("""
        variables: {code: {label: Door code, secret: true}}
        tables: {doors: [{code: just a second}]}
        personas: {tenant: {row: doors}}
        flow: {states: {ask: {label: Ask, kind: ask, collect: [code], next: [{to: done}]}, done: {kind: end}}}
        """)
    page = report_html(drawn)
    assert "•••• Ask Misread: Door code" in section(page, "what_if")
    assert "just a second" not in page.lower()


def test_no_export_shows_a_secret(page):
    exports = [page, *(svg_of(HALF_FINISHED, name) for name in DIAGRAMS), str(sheets(HALF_FINISHED))]
    assert [secret for secret in SECRETS for text in exports if secret in text] == []


def test_mermaid_masks_the_secret_that_an_arrow_tests_for():
    guarded = design(
        """
        variables: {pin: {secret: true}}
        flow: {states: {a: {kind: ask, collect: [pin], next: [{when: pin == '4821', to: b}]}, b: {kind: end}}}
        """
    )
    drawn = FORMATS["mermaid"].make(guarded).decode()
    assert ("4821" in drawn, "••••" in drawn) == (False, True)


def test_a_given_conversation_comes_first_and_is_masked():
    played = play(
        """
        variables: {pin: {secret: true, pattern: '\\d{6}'}}
        flow: {states: {old: {kind: ask, collect: [pin]}}}
        """,
        "[{user: mine is 314159}]",
    )
    program = Program(played.designs[0])
    shown = Shown("mine is 314159", program, played.history, Secrets(program, played.history))
    page = report_html(HALF_FINISHED, [shown])
    told = section(page, "conversations")
    assert "314159" not in page
    assert told.index("User: ••••") < told.index("Scenario passes")
    assert "played on an earlier flow" in told


def test_a_chinese_report_has_no_english_sentences_of_ours(small_usual_batch):
    page = report_html(changed(HALF_FINISHED, language="zh"))
    assert "Try it" in section(page, "review")
    told = " ".join(section(page, name) for name in re.findall('<section id="(.*?)">', page))
    # Chinese uses the product's name, and a model's tokens, as they are.
    own = {"tableread", "token", *re.findall("[a-z]+", str(HALF_FINISHED.document()).lower())}
    assert set(re.findall("[a-z]{3,}", told.lower())) <= own


def test_an_empty_design_says_what_it_lacks():
    page = report_html(EMPTY)
    assert "The flow has no states yet." in section(page, "what_if")
    assert "No goals yet." in section(page, "diagrams")
    assert [len(rows) for rows in sheets(EMPTY).values()] == [1, 1, 6, *[1] * 6, 2]  # five repairs apply


def test_a_refused_or_slow_batch_is_said_plainly(monkeypatch):
    nobody = changed(HALF_FINISHED, personas={"ghost": {"weight": 0}})
    assert "was refused. personas: every weight is 0" in section(report_html(nobody), "what_if")
    monkeypatch.setattr("simulator.export.report.figures.BATCH_SECONDS", -1)
    never_played = changed(HALF_FINISHED, personas={"slow": {}})
    assert "It took more than" in section(report_html(never_played), "what_if")


def test_the_middle_of_a_runaway_conversation_is_left_out(small_usual_batch):
    looping = design("flow: {states: {a: {next: [{to: a}]}}}\nscenarios: {it: {expect: {outcome: loop}}}")
    page = report_html(looping)
    assert page.count('<li class="step"') == 120
    assert "steps left out: 380" in page


# Shrinking whole reports would take minutes.
@pytest.mark.slow
@settings(max_examples=6, phases=[Phase.generate])
@given(crowded_designs(max_steps=12))
def test_any_design_can_be_exported(small_usual_batch, drawn):
    assert report_html(drawn).count("data-state='") == len(drawn.flow.states)
    assert len(sheets(drawn)[{"en": "Variables", "zh": "变量"}[drawn.language]]) == 1 + len(drawn.variables)


def test_requirements_are_traced_to_scenarios_with_their_gaps(small_usual_batch):
    book = sheets(HALF_FINISHED)
    traced = [row[:6] for row in book["Requirements"]]
    assert ["Door opened", "Unlock", "Try it", "Fine", "Passes", "✓ Met"] in traced
    assert ["Door opened", "Unlock", "Try it", "Jam", "Fails", "✕ Not met"] in traced
    assert {tuple(row[:3]) for row in book["Gaps"]} >= {
        ("The scenario fails", "Door opened", "Unlock"),
        ("The tool does not exist", "Door opened", "ghost"),
        ("Has no tool", "Vague", ""),
        ("No goal needs it", "", "Idle tool"),
        ("No state uses it", "", "Idle tool"),
    }
    assert book["Decisions"][1][:2] == ["How many tries?", "Three will do."]
    assert sheets(changed(HALF_FINISHED, language="zh"))["需求追踪"][0][:4] == [
        "目标",
        "工具",
        "节点",
        "场景",
    ]


@pytest.mark.parametrize("text", [HOSTILE, "=SUM(A1)", "#N/A", "@x", "=" + "long " * 9000], ids=range(5))
def test_every_cell_is_text(text, small_usual_batch):
    content = workbook(labelled(text))
    book = load_workbook(BytesIO(content))
    cells = text_cells(book)
    assert {cell.data_type for cell in cells} == {"s"}
    assert max(len(cell.value) for cell in cells) < 32_767
    assert book["Requirements"]["A2"].value[:20] == text[:20]
    with ZipFile(BytesIO(content)) as parts:
        for name in set(parts.namelist()) - {
            f"xl/worksheets/sheet{book.index(book['Business case']) + 1}.xml"
        }:
            assert ElementTree.fromstring(parts.read(name)).find(".//{*}f") is None
