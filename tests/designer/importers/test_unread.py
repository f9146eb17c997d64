"""Files of other programs are refused by name."""

import io
import json
import zipfile

import pytest

from designer.errors import InputError
from designer.importers import import_file, import_text, is_design_file
from designer.importers.result import UnknownColumnsError

PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(17)
TEXTS = [
    ("Rasa", 'version: "3.1"\n\nnlu:\n# greetings\n- intent: greet\n  examples: |\n    - hi\n    - hello\n'),
    ("Rasa", "version: '3.1'\nintents:\n  - greet\nresponses:\n  utter_greet:\n  - text: Hello\n"),
    ("Rasa", "stories:\n  - story: greeting\n    steps:\n      - intent: greet\n"),
    ("Rasa", "rules:\n- rule: Say bye\n  steps:\n  - intent: bye\n"),
    ("Rasa", "flows:\n  pay_bill:\n    description: Pays a bill\n    steps:\n      - collect: amount\n"),
    ("Rasa", json.dumps({"rasa_nlu_data": {"common_examples": [{"text": "hi", "intent": "greet"}]}})),
    (
        "Dialogflow ES",
        json.dumps({"name": "book", "responses": [{"affectedContexts": [], "parameters": []}]}),
    ),
    ("Dialogflow ES", json.dumps([{"data": [{"text": "book a room"}], "isTemplate": False}])),
    ("Dialogflow CX", json.dumps({"displayName": "Start", "transitionRoutes": [{"intent": "book"}]})),
    ("Postman", json.dumps({"info": {"_postman_id": "1", "name": "Shop"}, "item": []})),
    ("Dify", "app:\n  mode: advanced-chat\nkind: app\nworkflow:\n  graph: {}\n"),
    ("transcripts", json.dumps([{"messages": [{"role": "user", "content": "hi"}]}])),
]


def zipped(*names):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, "{}")
    return packed.getvalue()


@pytest.mark.parametrize(("kind", "text"), TEXTS, ids=range(len(TEXTS)))
def test_a_text_is_named_by_its_content_in_a_file_or_pasted(kind, text):
    for name in ("it.json" if text[0] in "{[" else "it.yml", "it.txt"):
        assert not is_design_file(name, text.encode())
        with pytest.raises(InputError, match=f"{kind}, which cannot be imported. .+"):
            import_file(name, text.encode())
    with pytest.raises(InputError, match=kind):
        import_text(text.replace("\n", "\r\n"))


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("nlu.md", b"## intent:greet\n- hi\n- hello\n", "from Rasa"),
        ("stories.md", b"## happy path\n* greet\n  - utter_greet\n", "from Rasa"),
        ("bot.zip", zipped("bot/domain.yml", "bot/data/nlu.yml"), "from Rasa"),
        ("agent.zip", zipped("agent.json", "package.json", "intents/book.json"), "Dialogflow ES"),
        ("agent.zip", zipped("agent.json", "flows/Start/Start.json"), "Dialogflow CX"),
        ("files.zip", zipped("a.csv"), "Unpack it"),
        ("flow.drawio.png", PNG + b"tEXtmxfile\0%3Cmxfile", r"\.drawio\.png.*save it as a \.drawio"),
        ("flow.drawio.png", PNG, r"\.drawio\.png"),
        ("flow.drawio", PNG + b"zTXtmxGraphModel\0", r"\.drawio\.png"),
        ("photo.JPG", b"\xff\xd8\xff\xe0", "a picture"),
        ("policy.txt", b"%PDF-1.7\n", "a PDF.*Paste its text"),
        ("flow.vsdx", zipped("visio/document.xml"), "Visio.*draw.io"),
        ("map.xmind", zipped("content.json"), "XMind"),
        ("old.doc", b"\xd0\xcf\x11\xe0", r"Save it as \.docx"),
        ("old.xls", b"\xd0\xcf\x11\xe0", r"Save it as \.xlsx"),
        ("shop.xml", b'<definitions xmlns="http://schemas.xmlsoap.org/wsdl/"/>', "WSDL"),
        ("chats.csv", b"session_id,role,text\n1,user,hi\n", "What if"),
        ("chats.jsonl", b"{}", "What if"),
        ("talk.txt", "客服：您好\n用户：我要退款\n客服：好的".encode(), "Write a dialogue"),
        ("a.exe", b"MZ", r"A \.exe file cannot be imported.*BPMN"),
    ],
    ids=range(20),
)
def test_a_file_is_named_with_what_to_do(name, content, told):
    with pytest.raises(InputError, match=told):
        import_file(name, content)


def test_our_own_kinds_are_read_though_they_mention_another():
    design = "name: Desk\nflow:\n  states:\n    utter_greet:\n      say: Hello\n"
    assert is_design_file("a.yaml", design.encode())
    assert list(import_text(design).design.flow.states) == ["utter_greet"]
    steps = 'Moving from Rasa\n1. Open "userSays" and the rules:\n2. Agent: greet the user.\n3. End.'
    assert len(import_text(steps).design.flow.states) >= 3


def test_pasted_cells_with_unknown_headings_are_a_question():
    with pytest.raises(UnknownColumnsError) as question:
        import_text("Foo,Bar\nhello there,greet\nbye now,leave")
    assert [column.heading for column in question.value.headers[0].columns] == ["Foo", "Bar"]
