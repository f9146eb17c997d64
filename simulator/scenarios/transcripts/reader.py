"""The customers' turns in a file of transcripts: a workbook, CSV, JSON or JSON Lines."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import PurePath

from designer.errors import InputError
from designer.formats.decoding import text_of
from designer.i18n import commas, tr
from designer.importers.columns import Row, Table, quoted, rows_in_text, table_in
from designer.importers.result import Choices, ChosenRoles, Header, UnknownColumnsError
from designer.importers.sheet_files import tables_in
from designer.importers.sheets import Rows
from designer.importers.workbooks import Workbook, in_sheet, workbook_in, written_workbook
from simulator.scenarios.transcripts.columns import LAYOUTS
from simulator.scenarios.transcripts.json_rows import json_table
from simulator.scenarios.transcripts.speakers import side_of

MAX_BYTES = 2 * 1024 * 1024
MAX_CONVERSATIONS, MAX_MESSAGES = 2000, 200
# Among the customers' names, it stands for whoever speaks first in a conversation and is no known agent.
FIRST_SPEAKER = "\n"

_SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".txt", ".xlsx")
_LINES_JUDGED = 20
_STAMP = r"[\[(（]?\d[\d/.: T-]{3,25}(?:[AP]M)?[\])）]?"
_SPOKEN = re.compile(
    rf"(?:{_STAMP} ?)?([^\W\d][^:：,，;|\t。?？!！]{{0,30}}?) ?(?:{_STAMP})? ?[:：](?!//|\d\d)(.*)"
)


@dataclass(frozen=True)
class TranscriptChoices:
    sheets: Choices = field(default_factory=Choices)
    # The speakers who are customers. None goes by their names.
    customers: Collection[str] | None = None
    # For a sheet with no column that names the conversation.
    one_to_a_row: bool = False


@dataclass(frozen=True)
class Reading:
    """What in a file was taken for what."""

    headers: list[Header] = field(default_factory=list)
    # The commonest first. Empty if the customer has a column of their own.
    speakers: list[str] = field(default_factory=list)
    customers: list[str] = field(default_factory=list)
    names_conversations: bool = True


class UnclearTranscriptsError(InputError):
    """A person has to say which column is what, or who the customer is."""

    def __init__(self, message: str, reading: Reading) -> None:
        super().__init__(message)
        self.reading = reading


@dataclass(frozen=True)
class Transcript:
    name: str
    messages: tuple[str, ...]


@dataclass(frozen=True)
class Transcripts:
    conversations: list[Transcript]
    left_out: list[str]
    reading: Reading = field(default_factory=Reading)


@dataclass(frozen=True)
class _Turn:
    # Worded only when it is needed.
    place: Callable[[], str]
    conversation: str
    # None in the customer's own column.
    speaker: str | None
    text: str


def read_transcripts(filename: str, content: bytes, choices: TranscriptChoices | None = None) -> Transcripts:
    choices = choices or TranscriptChoices()
    workbook, places = _sheets_in(filename, content)

    def shown(headers: list[Header]) -> list[Header]:
        return [replace(header, has_headings=True) for header in headers] if places else headers

    try:
        tables = tables_in(
            workbook.sheets,
            lambda name, rows: _table(rows, choices.sheets.roles_in(name), name),
            workbook.left_out,
        )
    except UnknownColumnsError as doubt:
        raise UnclearTranscriptsError(str(doubt), Reading(shown(doubt.headers))) from None
    turns: list[_Turn] = []
    unused: list[str] = []
    for name, table in tables.by_sheet.items():
        sheet = name if len(tables.by_sheet) > 1 else ""
        turns += _turns(table, sheet, places, choices.one_to_a_row)
        unused += [in_sheet(sheet, note) for note in table.passed_over]
    speakers = [name for name, _ in Counter(turn.speaker for turn in turns).most_common() if name]
    customers = choices.customers
    reading = Reading(
        shown(tables.headers),
        speakers,
        [name for name in speakers if side_of(name) == "customer"]
        if customers is None
        else [name for name in (FIRST_SPEAKER, *speakers) if name in customers],
        all(table.has("conversation") or table.has("chat") for table in tables.by_sheet.values()),
    )
    conversations, left_out = _gathered(turns, reading, is_chosen=customers is not None)
    return Transcripts(conversations, left_out + unused + tables.unread, reading)


def transcripts_template() -> bytes:
    customer, agent = tr("Customer"), tr("Assistant")
    rows = [
        [tr(role.label) for role in LAYOUTS[0].roles.values()],
        ["1", customer, tr("I want my money back")],
        ["1", agent, tr("What is your order number?")],
        ["1", customer, "10482"],
        ["2", customer, tr("When are you open?")],
        ["2", agent, tr("We are open from nine to five.")],
    ]
    return written_workbook({tr("Conversation"): rows})


def _sheets_in(filename: str, content: bytes) -> tuple[Workbook, list[str]]:
    """With the place of each row, if the file is JSON."""
    suffix = PurePath(filename).suffix.lower()
    if suffix not in _SUFFIXES:
        raise InputError(
            tr(
                "“{filename}” is not a kind of file that holds transcripts. Use .xlsx, CSV or JSON Lines.",
                filename=filename,
            )
        )
    if len(content) > MAX_BYTES:
        raise InputError(
            tr("“{filename}” is larger than 2 MB. Split it, or take a sample.", filename=filename)
        )
    # The file's size bounds its rows, so a table's own limit does not apply.
    if suffix == ".xlsx":
        return workbook_in(content, most_rows=MAX_BYTES), []
    text = re.sub(r"(?m)^```.*$", "", text_of(content)) if content.strip() else ""
    if not text.strip():
        raise InputError(tr("“{filename}” is empty.", filename=filename))
    if "json" in suffix or re.match(r'\s*(\{|\[\s*[\[{"])', text):
        table = json_table(text)
        return Workbook({"": table.rows}, table.left_out), table.places
    return Workbook({"": _typed_chats(text) or rows_in_text(text, LAYOUTS, most_rows=MAX_BYTES)}, []), []


def _typed_chats(text: str) -> Rows:
    """Text that starts with lines such as “Customer: Hello”, as a row for each conversation."""
    lines = text.splitlines()
    start = [_SPOKEN.fullmatch(line.strip()) for line in lines[:_LINES_JUDGED] if line.strip()]
    if 2 * sum(bool(each and side_of(each[1])) for each in start) < len(start):
        return []
    runs = groupby(enumerate(lines, 1), lambda each: bool(each[1].strip("-=* \t")))
    blocks = [list(run) for has_words, run in runs if has_words]
    if all(len(block) == 1 for block in blocks):  # the empty lines only part the turns
        blocks = [[block[0] for block in blocks]]
    chats = [(block[0][0], ["\n".join(line for _, line in block)]) for block in blocks if block]
    return [(0, [tr("Whole conversation")]), *chats]


def _table(rows: Rows, chosen: ChosenRoles, sheet: str) -> Table:
    table = table_in(rows, LAYOUTS, chosen, sheet)
    if not chosen and table.has("speaker") and _numbers_the_messages(table):
        heading = next(column.heading for column in table.header.columns if column.role == "conversation")
        return table_in(rows, LAYOUTS, {heading: ""}, sheet)
    return table


def _numbers_the_messages(table: Table) -> bool:
    """Whether an agent's turn would be a conversation of its own, as would every other."""
    names = {row["conversation"] for row in table.rows} - {""}
    return len(names) == len(table.rows) > 2 and any(side_of(row["speaker"]) == "agent" for row in table.rows)


def _turns(table: Table, sheet: str, places: list[str], one_to_a_row: bool) -> Iterator[_Turn]:
    name, roles = "1", table.layout.roles
    by_row = "chat" in roles or (one_to_a_row and not table.has("conversation"))
    for row in table.rows:

        def place(line: int = row.line) -> str:
            return in_sheet(sheet, places[line] if places else tr("Line {line}", line=line))

        # People leave a cell empty to mean “the same as above”, and spreadsheets write the id 12 as 12.0.
        name = re.sub(r"^(\d+)\.0$", r"\1", row["conversation"]) or (str(row.line) if by_row else name)
        conversation = f"{sheet} {name}".strip()
        yield from (_Turn(place, conversation, speaker, text) for speaker, text in _said_in(row, roles))


def _said_in(row: Row, roles: Collection[str]) -> list[tuple[str | None, str]]:
    if "customer" in roles:
        return [(None, row["customer"])]
    if "speaker" in roles:
        return [(quoted(row["speaker"]), row["text"])]
    said: list[tuple[str, list[str]]] = [("", [])]
    for line in row["chat"].splitlines():
        if spoken := _SPOKEN.fullmatch(line.strip()):
            said.append((spoken[1], []))
        said[-1][1].append(spoken[2] if spoken else line)
    return [(speaker, " ".join(lines)) for speaker, lines in said]


def _gathered(turns: list[_Turn], reading: Reading, is_chosen: bool) -> tuple[list[Transcript], list[str]]:
    messages: dict[str, list[str]] = {}
    first_speakers: dict[str, str] = {}
    unknown: dict[str, list[_Turn]] = {}
    customers = {None, *reading.customers}
    for turn in turns:
        said, speaker = messages.setdefault(turn.conversation, []), turn.speaker
        is_agent = bool(speaker and side_of(speaker) == "agent")
        if speaker and not is_agent and FIRST_SPEAKER in customers:
            first_speakers.setdefault(turn.conversation, speaker)
        if speaker in customers or speaker == first_speakers.get(turn.conversation):
            said += filter(None, [" ".join(turn.text.replace("\0", "").split())])
        elif turn.text.strip() and not (is_agent or (speaker and is_chosen)):
            unknown.setdefault(speaker or "", []).append(turn)
    _check(messages, reading)
    left_out = [
        tr(
            "{place}: “{name}” is not known as a user or an agent. Turns left out: {count}.",
            place=said[0].place(),
            name=name,
            count=len(said),
        )
        if name
        else tr(
            "{place}: there is no speaker. Turns left out: {count}.", place=said[0].place(), count=len(said)
        )
        for name, said in unknown.items()
    ]
    for name, said in messages.items():
        if not said:
            left_out.append(tr("Conversation “{name}” has no message from a user.", name=name))
        elif len(said) > MAX_MESSAGES:
            left_out.append(
                tr("Conversation “{name}” was cut at {most} messages.", name=name, most=MAX_MESSAGES)
            )
    return [Transcript(name, tuple(said[:MAX_MESSAGES])) for name, said in messages.items() if said], left_out


def _check(messages: dict[str, list[str]], reading: Reading) -> None:
    """Each of these may come from a column that was taken for the wrong thing."""
    if len(messages) > MAX_CONVERSATIONS:
        doubt = tr(
            "There are {count:,} conversations; the most is {most:,}.",
            count=len(messages),
            most=MAX_CONVERSATIONS,
        )
    elif any(messages.values()):
        return
    elif reading.speakers and not reading.customers:
        found = commas(f"“{name}”" for name in reading.speakers[:5])
        doubt = tr("Which speaker is the customer? The speakers include {found}.", found=found)
    else:
        doubt = tr("No message from a customer was found.")
    raise UnclearTranscriptsError(doubt, reading)
