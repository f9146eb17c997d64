"""Finds a sheet's header, takes each column for a role, and keeps count of the cells that were used."""

import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from statistics import median_high
from string import ascii_uppercase

from designer.errors import InputError
from designer.i18n import sentences, tr, trc
from designer.importers.result import NO_HEADER, ChosenRoles, Column, Header, UnknownColumnsError
from designer.importers.sheets import (
    HEADER_WITHIN,
    MAX_ROWS,
    SEPARATORS,
    Rows,
    first_rows,
    likeliest_separator,
    split_rows,
)

MAX_COLUMNS = 200
_LONGEST_HEADING = 80
_LONGEST_QUOTED = 60


@dataclass(frozen=True)
class Role:
    """What a column can be taken for."""

    # Its name in the preview, for `tr`.
    label: str
    # Patterns for a whole heading in plain lower-case words, the surest first. "#" and "No." read "number".
    headings: Sequence[str]
    # Whether several columns can have it.
    several: bool = False
    # Whether it holds sentences, so that a column of numbers is something else.
    worded: bool = False
    # A pattern for headings that it takes only if no other role does.
    last_resort: str = ""


@dataclass(frozen=True)
class Layout:
    """A kind of table."""

    roles: Mapping[str, Role]
    # Any one of these sets of roles makes such a table.
    needs: Sequence[set[str]]
    # Whether it is such a table only if every filled column has a role.
    takes_all: bool = False


@dataclass(frozen=True)
class Row:
    line: int
    # Each role's filled cells, by their headings.
    cells: dict[str, dict[str, str]]
    _used: set[str] = field(default_factory=set)

    def __getitem__(self, role: str) -> str:
        return "\n".join(self.cells.get(role, {}).values())

    def use(self, role: str) -> str:
        """The cell, counted as carried over."""
        self._used.add(role)
        return self[role]

    def unused(self) -> Iterator[tuple[str, str]]:
        for role, cells in self.cells.items():
            yield from () if role in self._used else cells.items()


@dataclass(frozen=True)
class Table:
    layout: Layout
    header: Header
    rows: list[Row]
    # The rows above the header, and the filled columns that have no role.
    passed_over: list[str]

    def has(self, role: str) -> bool:
        return any(column.role == role for column in self.header.columns)

    def left_out(self) -> list[str]:
        """All that the sheet holds and no reader has used."""
        return self.passed_over + [
            tr(
                "Line {line}: “{cell}” under “{heading}” is not used.",
                line=row.line,
                cell=quoted(cell),
                heading=heading,
            )
            for row in self.rows
            for heading, cell in row.unused()
        ]


def quoted(cell: str) -> str:
    words = " ".join(cell.split())
    return words if len(words) <= _LONGEST_QUOTED else words[: _LONGEST_QUOTED - 1] + "…"


def has_header(text: str, layouts: Sequence[Layout]) -> bool:
    """Whether a text starts with headings that make one of the tables."""
    return any(_Sheet(first_rows(text, each), layouts, {}).best().is_complete for each in SEPARATORS)


def rows_in_text(text: str, layouts: Sequence[Layout], most_rows: int = MAX_ROWS) -> Rows:
    """Split by the separator under which most headings are known."""
    fits = {each: _Sheet(first_rows(text, each), layouts, {}).best() for each in SEPARATORS}
    separator = max(fits, key=lambda each: fits[each].score)
    if not fits[separator].is_complete:
        separator = likeliest_separator(text)
    return split_rows(text, separator, most_rows)


def table_in(rows: Rows, layouts: Sequence[Layout], chosen: ChosenRoles, sheet: str = "") -> Table:
    """Raises `UnknownColumnsError` if neither the headings nor `chosen` make one of the tables."""
    if not rows:
        raise InputError(tr("It is empty."))
    check_width(rows)
    return _Sheet(rows, layouts, chosen).table(sheet)


def check_width(rows: Rows) -> None:
    if wide := next((line for line, cells in rows if any(cells[MAX_COLUMNS:])), None):
        raise InputError(
            tr("Line {line}: a table can have at most {most} columns.", line=wide, most=MAX_COLUMNS)
        )


@dataclass(frozen=True)
class _Fit:
    """One row as the header of one kind of table."""

    layout: Layout
    # -1 if there is no header.
    place: int
    headings: list[str]
    roles: dict[int, str]
    # Columns that have the same claim to one role.
    rivals: list[int]
    leaves_some: bool

    @property
    def is_complete(self) -> bool:
        has_enough = any(needed <= set(self.roles.values()) for needed in self.layout.needs)
        return has_enough and not (self.layout.takes_all and self.leaves_some)

    @property
    def score(self) -> tuple[bool, int]:
        return self.is_complete, len(self.layout.roles.keys() & self.roles.values())


class _Sheet:
    def __init__(self, rows: Rows, layouts: Sequence[Layout], chosen: ChosenRoles) -> None:
        self._rows, self._layouts = rows, layouts
        self._chosen = {heading.casefold(): role for heading, role in chosen.items() if heading != NO_HEADER}
        self._width = min(max((len(cells) for _, cells in rows), default=0), MAX_COLUMNS)
        self._filled = {c for _, cells in rows[: 2 * HEADER_WITHIN] for c, cell in enumerate(cells) if cell}
        # The header is found without the person's choices, so that it stays put while they choose.
        self._place = place = -1 if chosen.get(NO_HEADER) or not rows else self._header_place()
        if place >= 0 and (joined := self._joined_with_the_row_below(place)):
            self._rows = [*rows[:place], (rows[place][0], joined), *rows[place + 2 :]]

    def best(self) -> _Fit:
        fits = [self._fit(layout, self._place, self._chosen) for layout in self._layouts]
        return next((fit for fit in fits if fit.is_complete), max(fits, key=lambda fit: fit.score))

    def _header_place(self) -> int:
        places = range(min(len(self._rows), HEADER_WITHIN))
        fits = (self._fit(layout, place, {}) for place in places for layout in self._layouts)
        known = max(fits, key=lambda fit: fit.score)
        if known.score >= (False, 2):
            return known.place
        filled = [sum(map(bool, self._rows[place][1])) for place in places]
        usual = median_high([count for count in filled if count > 1] or [1])
        return next(place for place in places if 2 * filled[place] > usual or filled[place] >= usual)

    def _joined_with_the_row_below(self, place: int) -> list[str]:
        """For a header of two rows, as when “Next step” spans “If yes” and “If no”. Otherwise nothing."""
        upper, lower = (cells for _, cells in [*self._rows[place : place + 2], (0, [])][:2])
        pairs = list(zip_longest(upper, lower, fillvalue=""))
        known = {column for each in self._layouts for _, _, column, _ in self._claims(each, place + 1, lower)}
        fills_a_gap = any(
            below and not above and column in known for column, (above, below) in enumerate(pairs)
        )
        has_one_tier = any(above and below in ("", above) for above, below in pairs[:1])
        return [below or above for above, below in pairs] if fills_a_gap and has_one_tier else []

    def _fit(self, layout: Layout, place: int, chosen: ChosenRoles) -> _Fit:
        written = self._rows[place][1][:MAX_COLUMNS] if place >= 0 else []
        headings = unique_headings(written + [""] * (self._width - len(written)))
        roles = {
            column: chosen[key]
            for column, heading in enumerate(headings)
            for key in (column_letter(column).casefold(), heading.casefold())
            if key in chosen
        }
        rivals: list[int] = []
        tiers: dict[str, tuple[int, int]] = {}
        for tier, _, column, name in sorted(self._claims(layout, place, written)):
            is_free = layout.roles[name].several or name not in roles.values()
            if column not in roles and is_free:
                roles[column], tiers[name] = name, (tier, column)
            elif column not in roles and tier == 0 and tiers.get(name, (1,))[0] == 0:
                rivals = rivals or [tiers[name][1], column]
        rivals = rivals if all(roles.get(column) != "" for column in rivals) else []
        return _Fit(layout, place, headings, roles, rivals, not all(map(roles.get, self._filled)))

    def _claims(self, layout: Layout, place: int, written: list[str]) -> Iterator[tuple[int, int, int, str]]:
        for column, spellings in enumerate(_spellings(written)):
            for order, (name, role) in enumerate(layout.roles.items()):
                for tier, pattern in [*enumerate(role.headings), (sys.maxsize, role.last_resort)]:
                    if (
                        pattern
                        and any(re.fullmatch(pattern, each) for each in spellings)
                        and not (role.worded and self._holds_numbers(place, column))
                    ):
                        yield tier, order, column, name

    def _cells(self, place: int, column: int, most: int | None = None) -> Iterator[str]:
        below = self._rows[place + 1 : most and place + most]
        return (cells[column] for _, cells in below if column < len(cells) and cells[column])

    def _holds_numbers(self, place: int, column: int) -> bool:
        cells = list(self._cells(place, column, HEADER_WITHIN))
        return bool(cells) and all(map(str.isdecimal, cells))

    def table(self, sheet: str) -> Table:
        fit = self.best()
        written = self._rows[fit.place][1] if fit.place >= 0 else []
        samples = [next(self._cells(fit.place, column), "") for column in range(self._width)]
        shown = [c for c in range(self._width) if samples[c] or any(written[c : c + 1])]
        header = Header(
            sheet,
            [Column(fit.headings[c], fit.roles.get(c, ""), quoted(samples[c])) for c in shown],
            {name: role.label for layout in self._layouts for name, role in layout.roles.items()},
            frozenset(name for each in self._layouts for name, role in each.roles.items() if role.several),
            has_headings=self._has_headings(fit),
        )
        if doubt := self._doubt(fit, header):
            raise UnknownColumnsError(doubt, [header])
        roles = {column: role for column, role in fit.roles.items() if role in fit.layout.roles}
        passed_over = titles_left_out(self._rows[: max(fit.place, 0)]) + [
            tr("The column “{heading}” is not used.", heading=fit.headings[column])
            for column in shown
            if samples[column] and column not in roles
        ]
        body = [
            row_of(line, cells, fit.headings, roles, len(written) or self._width)
            for line, cells in self._rows[fit.place + 1 :]
            if cells != written
        ]
        return Table(fit.layout, header, [row for row in body if row.cells], passed_over)

    def _has_headings(self, fit: _Fit) -> bool | None:
        if fit.place < 0:
            return False
        return any(self._fit(layout, fit.place, {}).roles for layout in self._layouts) or None

    def _doubt(self, fit: _Fit, header: Header) -> str:
        single = Counter(role for role in fit.roles.values() if role and role not in header.several)
        twice = [column for column, role in fit.roles.items() if single[role] > 1] or fit.rivals
        if fit.is_complete and twice:
            return tr(
                "“{one}” and “{other}” may be the same thing. Which is it?",
                one=fit.headings[twice[0]],
                other=fit.headings[twice[1]],
            )
        if fit.is_complete:
            return ""
        enough = (
            " + ".join(
                f"“{tr(role.label)}”" for name, role in layout.roles.items() if name in layout.needs[0]
            )
            for layout in self._layouts[:2]
        )
        needed = tr("It needs {roles}.", roles=trc("between two lists", ", or ").join(enough))
        return sentences(tr("Which column is what?"), needed)


def titles_left_out(above: Rows) -> list[str]:
    return [
        tr(
            "Line {line}, above the headings, is not used: “{words}”",
            line=line,
            words=quoted(" ".join(cells)),
        )
        for line, cells in above
    ]


def row_of(line: int, cells: list[str], headings: list[str], roles: dict[int, str], width: int) -> Row:
    if any(cells[width:]):
        raise InputError(
            tr(
                "Line {line} has more cells than the header. Put a text that holds the separator in quotes.",
                line=line,
            )
        )
    filled: dict[str, dict[str, str]] = {}
    for column, cell in enumerate(cells):
        if cell and column in roles:
            filled.setdefault(roles[column], {})[headings[column]] = cell
    return Row(line, filled)


def column_letter(column: int) -> str:
    return (column_letter(column // 26 - 1) if column >= 26 else "") + ascii_uppercase[column % 26]


def unique_headings(written: list[str]) -> list[str]:
    headings = list(map(quoted, written))
    counts = Counter(map(str.casefold, headings))
    return [
        column_letter(column)
        if not heading
        else heading
        if counts[heading.casefold()] == 1
        else f"{heading} ({column_letter(column)})"
        for column, heading in enumerate(headings)
    ]


def _spellings(written: list[str]) -> list[list[str]]:
    """Each heading in plain words: whole, without its brackets, and each half of one in two languages."""
    spellings = []
    for heading in written:
        text = unicodedata.normalize("NFKC", heading) if len(heading) <= _LONGEST_HEADING else ""
        text = re.sub(r"(?i)#|№|\bno\.", " number ", text)
        bare = re.sub(r"[(\[【].*", "", text, flags=re.DOTALL)
        parts = [text, bare, *bare.split("/")]
        if re.search("[一-鿿]", bare) and re.search("[A-Za-z]{3}", bare):
            parts += [re.sub("[一-鿿]", "", bare), re.sub("[^一-鿿]", "", bare)]
        spellings.append([_plain(part) for part in parts])
    for column, each in enumerate(spellings):
        # “No” is short for “number”, unless it stands beside “Yes”.
        if each[0] == "no" and not any(
            "yes" in other[0].split() for other in spellings[max(column - 1, 0) : column + 2]
        ):
            spellings[column] = ["number"]
    return spellings


def _plain(heading: str) -> str:
    words = re.sub(r"[\W_]+", " ", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)).casefold().strip()
    return re.sub(r" (?=[一-鿿])|(?<=[一-鿿]) ", "", words)
