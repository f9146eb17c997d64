import json

import pytest

from designer.errors import InputError
from designer.i18n import speaking
from designer.importers.result import NO_HEADER, Choices
from designer.importers.sheets import MAX_ROWS
from designer.importers.workbooks import written_workbook
from simulator.scenarios.transcripts import Transcript, Transcripts, read_transcripts, try_transcripts
from simulator.scenarios.transcripts.reader import (
    FIRST_SPEAKER,
    MAX_BYTES,
    MAX_CONVERSATIONS,
    MAX_MESSAGES,
    TranscriptChoices,
    UnclearTranscriptsError,
    transcripts_template,
)
from tests.building import CASES, design

DESK = design("""
    intents: {track: {examples: [where is my parcel, track my parcel]}}
    variables: {pin: {secret: true, pattern: '\\d{4}', prompt: Your PIN?}}
    capabilities: {locate: {outcomes: {down: {kind: error}, found: {weight: 9}}}}
    flow:
      states:
        hello: {kind: ask, say: Hello, next: [{event: track, to: pin}]}
        pin: {kind: ask, collect: [pin], next: [{to: think}]}
        think: {next: [{to: think, weight: 2}, {to: look}]}
        look: {kind: call, use: [locate], next: [{event: found, to: depot}]}
        depot: {kind: wait, timeout: 60, next: [{event: timeout, to: lost}, {event: scanned, to: done}]}
        lost: {kind: end, outcome: failure}
        done: {kind: end}
""")
TURNS = [("user", "你好, there"), ("assistant", "Hello"), ("user", "1234")]


def json_lines(*values):
    return "\n".join(map(json.dumps, values)).encode()


def trial(*conversations, on=DESK):
    return try_transcripts(on, Transcripts([Transcript(str(n), c) for n, c in enumerate(conversations)], []))


@pytest.mark.parametrize(
    ("filename", "content"),
    [
        ("a.jsonl", json_lines({"id": 7, "turns": [{"speaker": s, "text": t} for s, t in TURNS]})),
        ("a.json", json_lines([{"id": 7, "messages": [{"role": s, "content": t} for s, t in TURNS]}])),
        ("a.jsonl", json_lines(*({"id": t, "Session ID": 7, "from": s, "text": t} for s, t in TURNS))),
        (
            "a.csv",
            b"id,text,speaker,conversation_id\n" + '1,"你好, there",User,7\n2,1234,customer,\n'.encode(),
        ),
        (
            "a.csv",
            "记录\n会话编号;角色;内容\n7;客户;你好, there\n7;客服;请问有什么可以帮您\n7;客户;1234".encode(
                "gb18030"
            ),
        ),
        (
            "a.xlsx",
            written_workbook({"Log": [["Chat ID", "Sender", "Message"], *(["7", *t] for t in TURNS)]}),
        ),
        ("a.tsv", "Session\tUser\tBot\n7\t你好, there\tHello\n7\t1234\t".encode()),
        ("a.tsv", "会话ID\t用户问题\n7\t你好, there\n7\t1234".encode()),
        (
            "a.csv",
            'Ticket ID,Customer,Agent,Transcript\n7,Ann,Mei,"[09:00:01] Customer Ann: 你好,\nthere\n'
            '客服小美（09:01）：Hello: see https://a.example\nCustomer Ann (9:02 AM): 1234"'.encode(),
        ),
        (
            "a.json",
            json_lines(
                {
                    "count": 1,
                    "data": [
                        {
                            "id": 7,
                            "log": [{"author": {"role": s}, "content": {"parts": [t]}} for s, t in TURNS],
                        }
                    ],
                }
            ),
        ),
        ("a.json", json_lines({"7": [{"from": s, "value": t, "acts": [{"act": "a"}]} for s, t in TURNS]})),
        (
            "a.jsonl",
            json_lines({"id": 7, "messages": [{"role": s, "content": [{"text": t}]} for s, t in TURNS]}),
        ),
    ],
    ids=range(12),
)
def test_common_shapes_give_the_users_turns(filename, content):
    assert read_transcripts(filename, content).conversations == [Transcript("7", ("你好, there", "1234"))]


def said(filename, content, columns=None, **choices):
    read = read_transcripts(filename, content, TranscriptChoices(Choices({"": columns or {}}), **choices))
    return [each.messages for each in read.conversations]


def question_about(filename, content):
    with pytest.raises(UnclearTranscriptsError) as asked:
        read_transcripts(filename, content)
    return asked.value.reading


def test_what_is_not_played_is_listed():
    rows = b"Export\nsession,time,speaker,text\n1,9:00,user,hi\n1,9:01,,lost\n2,9:02,bot,hello"
    assert read_transcripts("a.csv", rows).left_out == [
        "Line 4: there is no speaker. Turns left out: 1.",
        "Conversation “2” has no message from a user.",
        "Line 1, above the headings, is not used: “Export”",
        "The column “time” is not used.",
    ]
    log = {"id": 1, "shop": "York", "turns": [{"role": "user", "text": "hi", "at": 9}]}
    assert read_transcripts("a.json", json_lines(log)).left_out == [
        "The column “at” is not used.",
        "Line 1: the field “shop” is not used.",
    ]
    assert read_transcripts("a.csv", table(["1,user,hi", "1,bot,hello"])).left_out == []


@pytest.mark.parametrize(
    ("filename", "content", "headings"),
    [
        ("a.csv", b"Ref,Side,Line\n1,user,hi\n2,user,bye", ["Ref", "Side", "Line"]),
        ("a.jsonl", json_lines(*({"k": t, "s": "user", "t": t} for t in ("hi", "bye"))), ["k", "s", "t"]),
        (
            "a.jsonl",
            json_lines(*({"x": [{"s": "user", "t": t}]} for t in ("hi", "bye"))),
            ["conversation", "s", "t"],
        ),
        ("a.jsonl", json_lines([["user", "hi"]], [["user", "bye"]]), ["conversation", "1", "2"]),
    ],
    ids=range(4),
)
def test_unknown_columns_and_fields_are_a_question(filename, content, headings):
    [header] = question_about(filename, content).headers
    assert [each.heading for each in header.columns] == headings
    roles = dict(zip(headings, ["conversation", "speaker", "text"], strict=True))
    assert said(filename, content, roles) == [("hi",), ("bye",)]


def test_unknown_speakers_are_a_question():
    rows = table(["1,Bot,hello", "1,Ann,hi", "1,Mei,yes?", "2,Tom,help", "2,Mei,yes?"])
    assert question_about("a.csv", rows).speakers == ["Mei", "Bot", "Ann", "Tom"]
    assert said("a.csv", rows, customers={"Tom"}) == [("help",)]
    assert said("a.csv", rows, customers={FIRST_SPEAKER}) == [("hi",), ("help",)]


def test_typed_chats_are_parted_by_empty_lines_unless_every_turn_is():
    assert said("a.txt", "User: hi, you\nBot: yes?\n\n客户：在吗\n客服：在".encode()) == [
        ("hi, you",),
        ("在吗",),
    ]
    assert said("a.txt", b"User: hi\n\nBot: yes?\n\nUser: bye") == [("hi", "bye")]


def test_customer_service_is_not_the_customer():
    rows = table(["1,Customer service,hello", "1,客户经理,你好", "1,end_user,hi", "1,客户张三,在吗"])
    assert said("a.csv", rows) == [("hi", "在吗")]


def test_a_sheet_that_names_no_conversation_is_one_or_has_one_to_a_row():
    pairs = b"Question,Answer\nhi,hello\nbye,goodbye"
    assert said("a.csv", pairs) == [("hi", "bye")]
    assert said("a.csv", pairs, one_to_a_row=True) == [("hi",), ("bye",)]
    listed = json_lines([{"question": text, "answer": "yes"} for text in ("hi", "bye")])
    assert said("a.json", listed, one_to_a_row=True) == [("hi",), ("bye",)]
    assert said("a.csv", b"id,role,text\n1,user,hi\n2,bot,hello\n3,user,bye") == [("hi", "bye")]
    assert said("a.txt", b"hi\nbye", {NO_HEADER: "yes", "A": "customer"}) == [("hi", "bye")]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_template_is_read_with_nothing_left_out(language):
    with speaking(language):
        read = read_transcripts("a.xlsx", transcripts_template())
    assert ([len(each.messages) for each in read.conversations], read.left_out) == ([2, 1], [])


def test_more_rows_than_a_table_can_have_are_read():
    rows = table(f"{number // 100},user,hi" for number in range(MAX_ROWS + 1))
    assert sum(map(len, said("a.csv", rows))) == MAX_ROWS + 1


def test_a_spreadsheets_id_and_a_null_text_are_read():
    turns = [{"role": "user", "content": None}, {"role": "user", "content": "hi"}]
    read = read_transcripts("a.jsonl", json_lines({"id": 7.0, "turns": turns}))
    assert read.conversations == [Transcript("7", ("hi",))]


def test_an_unknown_speaker_is_reported():
    read = read_transcripts("a.csv", b"id,speaker,text\n1,user,hi\n1,Mei,hello")
    assert read.left_out == ["Line 3: “Mei” is not known as a user or an agent. Turns left out: 1."]


@pytest.mark.parametrize(
    ("filename", "content", "cause"),
    [
        ("a.pdf", b"x", "CSV or JSON Lines"),
        ("a.csv", b" ", "empty"),
        ("a.csv", b"x" * 3_000_000, "2 MB"),
        ("a.csv", b"a,b\n1,2", "Which column is what"),
        ("a.csv", b"id,speaker,text\n1,Mei,hi", "“Mei”"),
        ("a.jsonl", b'{"turns": []}\n\n{"turns": [', "Line 3: this is not valid JSON"),
        ("a.jsonl", b"[" * 100_000, "too deep"),
        ("a.jsonl", b'{"turns": [' * 9 + b"]}" * 9, "nested too deeply"),
    ],
    ids=range(8),
)
def test_refusals_name_the_cause(filename, content, cause):
    with pytest.raises(InputError, match=cause):
        read_transcripts(filename, content)


def test_each_conversation_shows_how_far_it_got():
    played = trial(
        ("where is my parcel", "4821", "thanks"),
        ("Sing a song!", "track my parcel", "it is 48215"),
        ("sing a song", "purple", "bananas", "track my parcel"),
    )
    assert [(p.verdict, p.last_state, p.heard, len(p.unanswered)) for p in played.conversations] == [
        ("ended", "done", 2, 0),
        ("waiting", "pin", 3, 2),
        ("stuck", "hello", 3, 3),
    ]
    commonest = [(miss.text, times) for miss, times in played.commonest_unanswered()]
    assert commonest[0] == ("Sing a song!", 2)
    assert "4821" not in str(commonest)


def test_a_fallback_arrow_is_no_answer_and_any_reply_is_counted_apart():
    lenient = design("""
        flow:
          states:
            a: {kind: ask, next: [{to: b}]}
            b: {kind: ask, next: [{event: no_match, to: c}]}
            c: {kind: end, outcome: handoff}
    """)
    (played,) = trial(("purple", "bananas"), on=lenient).conversations
    assert (played.waved_through, [miss.text for miss in played.unanswered]) == (1, ["bananas"])


def table(rows):
    return "\n".join(["conversation,speaker,text", *rows]).encode()


def test_a_file_of_the_largest_size_is_read_and_one_byte_more_is_refused():
    largest = b'{"turns": [{"role": "user", "text": "hello"}]}'.ljust(MAX_BYTES)
    assert [each.messages for each in read_transcripts("a.jsonl", largest).conversations] == [("hello",)]
    with pytest.raises(InputError, match="larger than 2 MB"):
        read_transcripts("a.jsonl", largest + b" ")


def test_the_most_conversations_are_read_and_one_more_is_refused():
    rows = [f"c{number},user,hello" for number in range(MAX_CONVERSATIONS + 1)]
    assert len(read_transcripts("a.csv", table(rows[1:])).conversations) == MAX_CONVERSATIONS
    with pytest.raises(InputError, match="2,001 conversations; the most is 2,000"):
        read_transcripts("a.csv", table(rows))


@pytest.mark.parametrize(("extra", "left_out"), [(0, []), (1, ["Conversation “a” was cut at 200 messages."])])
def test_a_conversation_is_cut_only_past_the_most_messages(extra, left_out):
    read = read_transcripts("a.csv", table(f"a,user,line {number}" for number in range(MAX_MESSAGES + extra)))
    assert read.conversations[0].messages == tuple(f"line {number}" for number in range(MAX_MESSAGES))
    assert read.left_out == left_out


def test_a_request_a_pick_and_a_side_question_count_as_answered():
    messages = (
        "cancel my appointment",
        "Maria Lopez, 3 March 1985",
        "Is there parking?",
        "Blorp",
        "the first",
    )
    clinic = design((CASES / "clinic.yaml").read_text(encoding="utf-8"))
    run = try_transcripts(clinic, Transcripts([Transcript("one", (*messages, "yes", "no"))], []))
    [played] = run.conversations
    assert (played.verdict, [miss.text for miss in played.unanswered]) == ("met", ["Blorp"])
