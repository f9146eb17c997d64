"""Tables of steps become boxes and arrows."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice

from designer.edits.draft import id_for, sketched_state
from designer.errors import InputError
from designer.i18n import speaking, tr, trc
from designer.importers.columns import Row, Table
from designer.importers.endings import ending_of_words
from designer.importers.procedure.lines import shortened
from designer.importers.tables.step import USER, Step
from designer.importers.tables.ways import (
    FOLLOWING,
    NOTHING,
    OTHERWISE,
    REPEAT,
    THE_END,
    Way,
    cell_key,
    condition_label,
    conditions_for,
    ways_among_actions,
    ways_in,
)
from designer.importers.workbooks import in_sheet
from designer.model import Language
from designer.model.builtins import HERE
from designer.model.flow import MAX_STATES
from designer.values import Document

# Such as 3, 2.1, S4 and A-12: it numbers a step, and does not name it.
_CODE = re.compile(r"[a-z]{0,4}[-_ .]?\d+(?:[-.]\d+)*[a-z]?|[a-z]|[一二三四五六七八九十]+")
_AROUND_A_BRANCH = re.compile(  # not shown
    r"(?i)^(?:next|go to|下一步|跳转)(?: step)?\W*|\W*(?:then )?(?:go ?to|next|path|branch)(?: step)?\W*$"
    r"|[时则]?\W*(?:跳?转[到至]?|下一步|分支)?\W*$"
)


class Steps:
    def __init__(self, tables: Mapping[str, Table], language: Language) -> None:
        with speaking(language):
            self._otherwise, self._opening = trc("branch", "Otherwise"), trc("menu", "How can I help?")
        self._steps: dict[str, Step] = {}
        self._by_key: dict[str, dict[int, Step]] = {}
        self._by_group: dict[tuple[str, str], Step] = {}
        self._run = 0
        # The sheet, line and words of each “Next” that has no row.
        self.missing: list[tuple[str, int, str]] = []
        for sheet, table in tables.items():
            self._add_rows(sheet, table, sheet if len(tables) > 1 else "")
        written = list(self._steps.values())
        for step in written:
            for row in step.rows:
                self._connect(step, row)
        self._run_on(written)
        for step in written:
            step.is_answered = any(self._steps[to].is_the_users for to, _ in step.arrows)
        menu = self._menu(written)
        first = written[0] if written and not menu else None
        boxes = {name: step.state(self._opening * (step is first)) for name, step in self._steps.items()}
        self.states = menu | boxes
        self.are_only_numbers = bool(written) and all(
            _CODE.fullmatch(cell_key(step.label)) and not step.says for step in written
        )

    def _add_rows(self, sheet: str, table: Table, group: str) -> None:
        self._run += 1
        by_name = _is_keyed_by_name(table)
        groups = Counter(row["group"] for row in table.rows if row["group"])
        # A group is named once, beside its first step, or beside each.
        carries_down = bool(group) or set(groups.values()) <= {1}
        codes = (cell_key(row["step"]) for row in table.rows if row["step"] and len(row.cells) > 1)
        is_numbered = bool(_CODE.fullmatch(next(codes, "")))
        step: Step | None = None
        last, title = None, None
        for row in table.rows:
            if _is_a_title(row, is_numbered):
                group, carries_down, title = row["step"] or row["group"], True, row
                continue
            group = row["group"] or (group if carries_down else "")
            code, name = row["step"], row["name"]
            # An empty step under another is one more way on from that step.
            is_same = step and not code and cell_key(name) in ("", cell_key(step.label))
            if (code or name) and not is_same:
                step = self._step(sheet, row, name if by_name or not code else code, group)
            if not step:
                continue
            for each in (row, title) if title else (row,):
                for role in (role for role in ("step", "group") if each[role] == step.group):
                    each.use(role)
            if last and not step.rows:
                last.following = step
            last = last if step.rows else step
            step.rows.append(row)
            row.use("step")
            self._describe(step, row)

    def _step(self, sheet: str, row: Row, text: str, group: str) -> Step:
        known = self._by_key.get(cell_key(text), {}).get(self._run)
        if known and _CODE.fullmatch(cell_key(text)) and self._starts_again(known, row, group):
            self._run, known = self._run + 1, None
        return known or self._new(sheet, row, text, self._run, group)

    def _starts_again(self, known: Step, row: Row, group: str) -> bool:
        """Whether a number that was used before stands for another step."""
        if group and known.group not in ("", group):
            return True
        differs = any(row[role] and known.rows[0][role] not in ("", row[role]) for role in ("name", "say"))
        return differs and known.following is not None and not row["condition"]

    def _new(self, sheet: str, row: Row, text: str, run: int, group: str = "") -> Step:
        if len(self._steps) >= MAX_STATES:
            most = tr(
                "Line {line}: a design can have at most {most:,} steps.", line=row.line, most=MAX_STATES
            )
            raise InputError(in_sheet(sheet, most))
        name = id_for(
            f"step {cell_key(text)}" if text[0].isdigit() else text, {*self._steps, HERE}
        )  # not shown
        step = self._steps[name] = Step(name, sheet, run, " ".join(text.split()), group)
        self._by_key.setdefault(cell_key(text), {})[run] = step
        self._by_group |= {(cell_key(group), cell_key(text)): step} if group else {}
        return step

    def _describe(self, step: Step, row: Row) -> None:
        first = step.rows[0]
        if row["name"] and cell_key(row["name"]) == cell_key(first["name"]):
            name = row.use("name")
            if _CODE.fullmatch(cell_key(first["step"] or "1")) or shortened(name) == name:
                step.label = " ".join(first["name"].split())
            else:
                step.notes[name] = None
            self._by_key.setdefault(cell_key(name), {}).setdefault(step.run, step)
        if row is first:
            step.is_the_users = bool(USER.fullmatch(row.use("speaker"))) and bool(row["say"])
            step.notes |= dict.fromkeys(filter(None, [row.use("type")]))
        for role in (role for role in ("type", "speaker") if row[role] == first[role]):
            row.use(role)
        if step.is_the_users:
            step.label = f"{row['speaker']}: {row.use('say')}" if row is first else step.label
        elif not _is_said_on_the_way(step, row) and not NOTHING.fullmatch(row.use("say")):
            step.says[row["say"]] = None
            if _CODE.fullmatch(cell_key(step.label)):
                step.label = shortened(" ".join(row["say"].split()))
        if not NOTHING.fullmatch(row.use("note")):
            step.notes[row["note"]] = None

    def _named(self, step: Step, key: str) -> Step | None:
        found = self._by_key.get(key, {})
        return found.get(step.run) or next(iter(found.values()), None)

    def _find(self, step: Step, text: str) -> Step | None:
        if found := self._named(step, key := cell_key(text.strip("“”\"'「」《》[] "))):
            return found
        if FOLLOWING.fullmatch(key) or REPEAT.fullmatch(key):
            return step.following if FOLLOWING.fullmatch(key) else step
        key = re.sub(r"^(?:step|the) | step$", "", key)  # not shown
        # Such as “3 (Confirm)” and “Refund: 2”.
        for cut in islice(re.finditer(r"[\s(:.、-]+", key), 4):
            one, other = cell_key(key[: cut.start()]), cell_key(key[cut.end() :].rstrip(")"))
            if one != other and (found := self._named(step, other)) and found is self._named(step, one):
                return found
            if one != cell_key(step.group) and (found := self._by_group.get((one, other))):
                return found
        return self._named(step, cell_key(key))

    def _ways(self, step: Step, row: Row) -> Iterator[Way]:
        def is_known(text: str) -> bool:
            return bool(self._find(step, text) or THE_END.fullmatch(cell_key(text)))

        def read(cell: str) -> list[Way]:
            return [] if NOTHING.fullmatch(cell) and not is_known(cell) else ways_in(cell, is_known)

        row.use("branch")
        branches = [
            Way(
                " · ".join(filter(None, [condition_label(_AROUND_A_BRANCH.sub("", heading)), way.condition])),
                way.target,
                way.action,
            )
            for heading, cell in row.cells.get("branch", {}).items()
            for way in read(cell)
        ]
        ways = read(row.use("next"))
        if not ways and not branches:
            onward, own = "next" if step.following else "End", cell_key(row["name"])  # not shown
            ways = ways_among_actions(
                row["name"], lambda text: cell_key(text) != own and is_known(text), onward
            )
        has_one_way = len(step.rows) == len({way.target for way in branches}) == 1 and not ways
        if has_one_way and step.says and not step.asks:
            branches = [replace(branches[0], condition="")]  # a statement has no yes and no
        condition = row["condition"]
        if NOTHING.fullmatch(condition):
            row.use("condition")
        elif ways and not any(way.condition for way in ways) and not branches:
            labels = conditions_for(len(ways), condition) if len(ways) > 1 else [condition]
            if len(ways) == 2 and condition.endswith(("?", "？")):
                labels = None
            if labels and row.use("condition"):
                ways = [
                    replace(way, condition=" ".join(label.split()))
                    for label, way in zip(labels, ways, strict=True)
                ]
        if (branches or len(ways) > 1) and condition.endswith(("?", "？")):
            (step.notes if step.says else step.says)[row.use("condition")] = None
        yield from branches
        unnamed = [way for way in ways if not way.condition]
        rest = OTHERWISE if len(unnamed) == 1 and len(branches + ways) > 1 else ""
        yield from (replace(way, condition=way.condition or rest) for way in ways)

    def _connect(self, step: Step, row: Row) -> None:
        ways = list(self._ways(step, row))
        is_alone = len(ways) == len(step.rows) == 1 and not (ways[0].condition or ways[0].action)
        for way in ways:
            target = self._find(step, way.target)
            is_end = THE_END.fullmatch(cell_key(way.target)) and not (target and target.rows)
            if is_end and is_alone and not step.asks and step is not next(iter(self._steps.values())):
                step.ends = way.target
                continue
            target = target or self._stand_in(step, row, way.target.strip(), bool(is_end))
            label = self._otherwise if way.condition == OTHERWISE else way.condition
            if len(ways) == 1 and not row["condition"] and cell_key(label) == cell_key(target.label):
                label = ""  # “4 (Bye)” names the step twice
            if way.action:
                action = self._new(step.sheet, row, way.action, 0, step.group)
                action.arrows[target.id, ""], target = None, action
            if _is_said_on_the_way(step, row):
                reply = self._new(step.sheet, row, row["say"], 0, step.group)
                reply.says[row.use("say")] = reply.arrows[target.id, ""] = None
                target = reply
            step.arrows[target.id, label] = None

    def _stand_in(self, step: Step, row: Row, text: str, is_end: bool) -> Step:
        """A box for a “Next” that is no step: an end if its words say so."""
        new = self._new(step.sheet, row, text, 0)
        new.ends = text if is_end or ending_of_words(text) else ""
        if not new.ends:
            self.missing.append((step.sheet, row.line, text))
        return new

    def _run_on(self, written: list[Step]) -> None:
        """A step with an empty “Next” leads to the one below, if nothing else does."""
        reached = {to for step in written for to, _ in step.arrows}
        for step in written:
            below = step.following
            if below and below.id not in reached and below.run == step.run and not (step.arrows or step.ends):
                step.arrows[below.id, ""] = None

    def _menu(self, written: list[Step]) -> Document:
        """A first box that leads to each group, if several start on their own."""

        def part(step: Step) -> str | int:
            return step.group or step.run

        targets = ((step, self._steps[to]) for step in written for to, _ in step.arrows)
        entered = {part(to) for step, to in targets if part(to) != part(step)}
        starts: dict[str | int, Step] = {}
        for step in (step for step in written if part(step) not in entered):
            starts.setdefault(part(step), step)
        if len(starts) < 2 or len(self._steps) == MAX_STATES:
            return {}
        arrows = [{"to": step.id, "label": step.group or shortened(step.label)} for step in starts.values()]
        menu = sketched_state(self._opening, first=True) | {"next": arrows}
        return {id_for("welcome", self._steps): menu}


def _is_said_on_the_way(step: Step, row: Row) -> bool:
    """Other words in a later row of a step, beside a condition, answer that condition."""
    opening = step.rows[0]["say"]
    return bool(opening and row["condition"] and row["say"] != opening and not NOTHING.fullmatch(row["say"]))


def _is_keyed_by_name(table: Table) -> bool:
    """Whether the numbers only count the rows, while “Next” goes by the names."""
    names = {cell_key(row["name"]) for row in table.rows} - {""}
    codes = {cell_key(row["step"]) for row in table.rows} - {""}
    targets = [cell_key(row["next"]) for row in table.rows if row["next"]]
    return (
        all(row["name"] for row in table.rows if row["step"])
        and bool(names.intersection(targets))
        and not any(
            codes.intersection(re.findall(r"\w+", target)) for target in targets if target not in names
        )
    )


def _is_a_title(row: Row, is_numbered: bool) -> bool:
    """A row with one cell of words among numbered steps heads a group."""
    is_words = row["step"] and not _CODE.fullmatch(cell_key(row["step"]))
    return len(row.cells) == 1 and bool(row["group"] or (is_words and is_numbered))
