"""First guesses for a tool on a table: what it does, what it matches and writes, and how a row reads."""

import re
from collections.abc import Iterator, Sequence

from designer.analysis.columns import column_type, columns_in, field_of, names_a_code, row_variables
from designer.analysis.tasks import required_by
from designer.expressions import is_name
from designer.expressions.tables import cell_key
from designer.model import Design
from designer.model.kinds import TableVerb
from designer.text.normalize import any_of, name_as_words, words
from designer.values import Value

_VERB_WORDS: dict[TableVerb, str] = {  # not shown
    "find": any_of("find|look|search|check|list|get|show|verify", "查|找|搜|核|验"),
    "remove": any_of("remove|delete|cancel|forget|erase", "删|取消|移除|撤销"),
    "change": any_of("change|update|mark|take|set|move|reserve|hold|release", "改|更新|标记|占|锁定|释放"),
    "add": any_of(
        "add|create|note|save|record|book|register|log|place", "添加|新增|新建|创建|登记|记录|保存|预约"
    ),
}
_AVAILABLE = re.compile(
    any_of("free|available|open|in stock|vacant", "空闲|可约|可用|可预约|有货|有空")
)  # not shown
_GIVES_BACK = re.compile(any_of("^free|release|reopen|back", "释放|恢复|放回"))  # not shown
_IDENTIFIES = re.compile(any_of("id|no|number|ref|reference|sku|e ?mail", "号$|邮箱"))  # not shown
_NAME = re.compile(any_of("name", "姓名|名称|名字"))  # not shown
_SAME_WORDS = {"born": "birth", "dob": "birth", "birthday": "birth", "date": "day", "no": "number"}
_BIRTH = {"birth", "生"}
_MOST_SHOWN = 3

Cells = dict[str, Value]


def guess_verb(label: str) -> TableVerb:
    """By the first word that tells: “Find the booking to cancel” finds."""
    found = {verb: re.search(pattern, label.lower()) for verb, pattern in _VERB_WORDS.items()}
    places = {verb: match.start() for verb, match in found.items() if match}
    return min(places, key=places.__getitem__, default="find")


def known_before(design: Design, boxes: Sequence[str]) -> list[str]:
    """The variables that are asked for or found on some way to these boxes, nearest first."""
    earlier = list(boxes)
    for box in earlier:
        state, task = design.flow.states[box], design.task_of(box)
        before = [source for source, arrow in design.flow.arrows() if source and arrow.to == box]
        for run_first in filter(None, (state.run, *required_by(design, task))):
            before += design.states_in(run_first)
        earlier += [each for each in dict.fromkeys(before) if each not in earlier]
    return list(dict.fromkeys(name for box in earlier[len(boxes) :] for name in _written_at(design, box)))


def _written_at(design: Design, box: str) -> Iterator[str]:
    state = design.flow.states[box]
    tools = [design.capabilities[name] for name in design.with_fallbacks(state.use)]
    names = [*state.collect, *state.set, *(tool.find.into for tool in tools if tool.find)]
    names += [name for tool in tools for outcome in tool.outcomes.values() for name in outcome.set]
    return (name for name in names if name in design.variables)


def _words(name: str) -> set[str]:
    return {_SAME_WORDS.get(word, word) for word in words(name_as_words(name).lower())}


def _likeness(design: Design, variable: str, column: str) -> float:
    """1 for the same words, less where one has all the words of the other, and otherwise 0."""
    wanted = _words(column)
    both = (_words(variable), _words(design.variables[variable].label))
    # A date of birth is no other date.
    names = (each for each in both if each and wanted and not (each ^ wanted) & _BIRTH)
    nested = (each for each in names if each <= wanted or wanted <= each)
    return max((len(each & wanted) / len(each | wanted) for each in nested), default=0)


def guess_values(design: Design, table: str, known: Sequence[str], from_rows: bool) -> Cells:
    """A value for each column that something known is named after. Each variable serves one column.

    With `from_rows`, a picked row's field of the column's name comes before any variable.
    """
    columns, holders = columns_in(design, table), row_variables(design)
    known = [name for name in known if is_name(name) and design.variables[name].type != "list"]
    guesses: Cells = {}
    for name in [name for name in known if from_rows and holders.get(name, table) != table]:
        shared = [column for column in columns if column in columns_in(design, holders[name])]
        guesses = {column: f"= {field_of(name, column)}" for column in shared} | guesses
    pairs = [(_likeness(design, name, column), name, column) for name in known for column in columns]
    used = set()
    for likeness, name, column in sorted(pairs, key=lambda pair: -pair[0]):
        source = _stands_for(design, name, holders.get(name), table, column)
        if likeness and source and name not in used:
            guesses.setdefault(column, f"= {source}")
            used.add(name)
    return {column: guesses[column] for column in columns if column in guesses}


def _stands_for(design: Design, name: str, held: str | None, table: str, column: str) -> str:
    """A patient, in a column of patients, is the field of theirs whose values the column has."""
    if not held:
        return "" if design.variables[name].type == "record" else name
    if held == table:
        return ""
    cells = {cell_key(row.get(column)) for row in design.tables.get(table, [])} - {None}

    def fit(field: str) -> tuple[bool, int, bool]:
        shares_values = any(cell_key(row.get(field)) in cells for row in design.tables.get(held, []))
        return shares_values, len(_words(field) & _words(column)), _NAME.search(field) is not None

    field = max(columns_in(design, held), key=fit, default="")
    return field and field_of(name, field)


def guess_where(design: Design, table: str, verb: TableVerb, known: Sequence[str]) -> Cells:
    holders = row_variables(design)
    rows = [n for n in known if holders.get(n) == table and design.variables[n].type == "record"]
    if rows and verb != "find":
        return {column: f"= {field_of(rows[0], column)}" for column in key_columns(design, table)}
    where = guess_values(design, table, known, from_rows=verb != "find")
    where = where or guess_values(design, table, known, from_rows=True)
    where = {column: value for column, value in where.items() if column not in _availability(design, table)}
    return where | dict.fromkeys(_availability(design, table), True) if verb == "find" else where


def guess_changes(design: Design, table: str, label: str) -> Cells:
    """Takes what is available, unless the tool's label says that it gives it back."""
    return dict.fromkeys(_availability(design, table), _GIVES_BACK.search(label.lower()) is not None)


def _availability(design: Design, table: str) -> list[str]:
    named = (each for each in columns_in(design, table) if _AVAILABLE.search(name_as_words(each).lower()))
    return [each for each in named if column_type(design.tables.get(table, []), each) == "boolean"]


def tell_rows_apart(design: Design, table: str, columns: Sequence[str]) -> bool:
    rows = design.tables.get(table, [])
    return len({tuple(cell_key(row.get(column)) for column in columns) for row in rows}) == len(rows)


def key_columns(design: Design, table: str) -> list[str]:
    """A code that names one row, or else all that describe it: in a few rows, any may differ by chance."""
    rows = design.tables.get(table, [])
    filled = [each for each in columns_in(design, table) if all(row.get(each) is not None for row in rows)]
    codes = [
        each
        for each in filled
        if _IDENTIFIES.search(name_as_words(each).lower()) and rows and tell_rows_apart(design, table, [each])
    ]
    return codes[:1] or [each for each in filled if column_type(rows, each) != "boolean"]


def guess_shown(design: Design, table: str, matched: Sequence[str]) -> list[str]:
    """What differs between the rows found, with codes last."""
    rows, columns = design.tables.get(table, []), columns_in(design, table)
    telling = [each for each in columns if each not in matched and column_type(rows, each) != "boolean"]
    best = sorted(telling or columns, key=names_a_code)[:_MOST_SHOWN]
    return [column for column in columns if column in best]
