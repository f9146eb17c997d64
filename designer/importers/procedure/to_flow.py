"""The boxes and arrows for a procedure's steps."""

import re

from designer.edits.draft import id_for, sketched_state
from designer.errors import InputError
from designer.i18n import speaking, tr, trc
from designer.importers.procedure.branches import Branch, branches_of
from designer.importers.procedure.outline import Outline, Step, shortened
from designer.importers.procedure.sentences import Jump, bare
from designer.importers.result import Imported
from designer.model import Language, validate
from designer.model.builtins import HERE
from designer.values import Document

MAX_CONDITIONS = 600

_ANSWERS = {
    "yes": "yes",
    "so": "yes",
    "是": "yes",
    "是的": "yes",
    "no": "no",
    "not": "no",
    "否": "no",
    "不是": "no",
}


def _words(language: Language) -> dict[str, str]:
    with speaking(language):
        return {
            "yes": trc("branch", "Yes"),
            "no": trc("branch", "No"),
            "else": trc("branch", "Otherwise"),
            "end": trc("box", "End"),
            "which": tr("Which is it?"),
            "?": trc("question mark", "?"),
        }


class Drawing:
    def __init__(self, outline: Outline, language: Language) -> None:
        self._outline, self._language, self._words = outline, language, _words(language)
        self._left_out = list(outline.left_out)
        self._states: dict[str, Document] = {}
        self._endings: dict[tuple[str, str, str], str] = {}
        self._boxes: dict[Step, str] = {}
        self._titles = {
            title: step for step in reversed(outline.steps) for title in _titles_of(step) if title
        }

    def imported(self) -> Imported:
        steps = self._outline.steps
        paths = {step.group: step for step in reversed(steps) if step.group and step.group.is_alternative}
        in_order = list(reversed(paths.values()))
        fork = self._add(self._words["which"]) if len(paths) > 1 and steps[0].group in paths else None
        roots = self._roots()
        for step, root in roots.items():
            self._boxes[step] = self._add_step(step, root)
        for step, root in roots.items():
            self._join(self._boxes[step], root, step)
        last_shared = steps[steps.index(in_order[0]) - 1] if paths and steps[0].group not in paths else None
        if source := fork or (last_shared and self._boxes[last_shared]):
            for path in in_order:
                self._arrow(source, self._boxes[path], path.group.title if path.group else "")
        self._report_the_unreached()
        name = {"name": shortened(self._outline.title, 80)} if self._outline.title else {}
        design = validate(name | {"language": self._language, "flow": {"states": self._states}})
        return Imported(
            design,
            [tr("Line {line}: {what}", line=place, what=what) for place, what in sorted(set(self._left_out))],
        )

    def _roots(self) -> dict[Step, Branch]:
        roots, conditions = {}, 0
        for step in self._outline.steps:
            roots[step] = root = branches_of(step, self._titles, self._left_out)
            conditions += root.size
            if conditions > MAX_CONDITIONS:
                raise InputError(
                    tr(
                        "Line {place}: the most conditions is {most}.",
                        place=step.line.place,
                        most=MAX_CONDITIONS,
                    )
                )
        return roots

    def _add(self, label: str, note: str = "", group: str = "") -> str:
        asks = label.endswith(("?", "？"))
        short = shortened(label := _capitalised(label))
        state = sketched_state(label, first=not self._states) | {"label": short}
        if asks and short != label:
            state["label"] += label[-1]
        note = note or label
        if note.rstrip(".。:：").casefold() != state["label"].casefold():
            state["note"] = note
        box = id_for(short, {*self._states, HERE})
        self._states[box] = state | ({"group": group} if group else {})
        return box

    def _add_step(self, step: Step, root: Branch) -> str:
        label = next(iter(root.actions), "")
        first = root.branches[0] if root.branches else None
        if first and first.condition and first.place == step.line.place and not _opens_with(step, label):
            label = first.condition + self._words["?"]
            if all(not other.condition for other in root.branches[1:]):
                first.condition = "yes"
        label = label or step.line.text.rstrip(".。") or step.line.number or self._words["end"]
        note = "\n".join(line.text for line in [step.line, *step.body] if line.text)
        box = self._add(label, note, _group_of(step))
        # “Thank them and end the call” is the end itself, and needs no second box.
        jump = root.jump if self._boxes and not root.branches else None
        if jump and (jump.way == "end" or (jump.way == "escalate" and not root.actions)):
            self._states[box] |= _ending(jump)
        return box

    def _join(self, box: str, branch: Branch, step: Step) -> None:
        if self._states[box].get("kind") == "end":
            return
        answers = {_ANSWERS.get(inner.condition.lower()) for inner in branch.branches}
        opposite = "no" if answers - {None} == {"yes"} else "yes" if answers == {"no"} else "else"
        otherwise, goes_on = self._words[opposite], False
        for inner in branch.branches:
            answer = _ANSWERS.get(inner.condition.lower())
            label = self._words[answer] if answer else inner.condition or otherwise
            if inner.actions or inner.branches:
                title = next(iter(inner.actions), label)
                target = self._add(title, "\n".join(inner.actions), _group_of(step))
                self._arrow(box, target, label)
                self._join(target, inner, step)
                goes_on |= not inner.jump
            else:
                self._arrow(box, target := self._target(inner, step), label)
                goes_on |= target == self._boxes.get(self._after(step) or step)
        covered = answers >= {"yes", "no"} or any(not inner.condition for inner in branch.branches)
        if covered and branch.jump:
            self._left_out.append(
                (branch.place, tr("no case is left for “{words}”.", words=shortened(branch.jump.words)))
            )
        if covered or (not branch.jump and goes_on and len(branch.branches) > 1):
            return
        if branch.branches or branch.jump or self._after(step):
            self._arrow(box, self._target(branch, step), otherwise if branch.branches else "")

    def _after(self, step: Step) -> Step | None:
        """The next step, or None at the end of the procedure or of one of its alternative paths."""
        steps = self._outline.steps
        after = next(iter(steps[steps.index(step) + 1 :]), None)
        other_path = after and after.group and after.group.is_alternative and after.group is not step.group
        return None if other_path else after

    def _target(self, branch: Branch, step: Step) -> str:
        jump, found = branch.jump, self._after(step)
        if jump and jump.way in ("end", "escalate"):
            return self._end(jump, step)
        if jump and jump.way != "next":
            if not (named := self._named(jump, step)):
                cause = tr(
                    "“{words}” names no one step here, so its arrow goes on to the next.",
                    words=shortened(jump.words),
                )
                self._left_out.append((branch.place, cause))
            found = named or found
        return self._boxes[found] if found else self._end(Jump("end", "", ""), step)

    def _named(self, jump: Jump, step: Step) -> Step | None:
        steps = self._outline.steps
        if jump.way in ("start", "previous"):
            return steps[0 if jump.way == "start" else max(steps.index(step) - 1, 0)]
        if jump.way == "title":
            return self._titles[jump.target]
        numbered = [s for s in steps if jump.way == "step" and s.line.number == jump.target]
        near = [s for s in numbered if s.group is step.group] or numbered
        if near:
            return near[0] if len(near) == 1 else None
        return next((s for s in steps if s.group and s.group.number == jump.target), None)

    def _end(self, jump: Jump, step: Step) -> str:
        label = jump.words if jump.way == "escalate" else self._words["end"]
        key = (jump.way, label.casefold(), _group_of(step))
        if key not in self._endings:
            self._endings[key] = box = self._add(label, group=_group_of(step))
            self._states[box] |= _ending(jump)
        return self._endings[key]

    def _arrow(self, source: str, target: str, label: str) -> None:
        label = _capitalised(label)
        short = shortened(label, 60)
        arrow = (
            {"to": target} | ({"label": short} if short else {}) | ({"note": label} if short != label else {})
        )
        self._states[source].setdefault("next", []).append(arrow)

    def _report_the_unreached(self) -> None:
        reached = {arrow["to"] for state in self._states.values() for arrow in state.get("next", [])}
        for step, box in self._boxes.items():
            if box not in reached and box != next(iter(self._states)):
                self._left_out.append(
                    (step.line.place, tr("nothing leads to “{box}”.", box=self._states[box]["label"]))
                )


def _opens_with(step: Step, action: str) -> bool:
    return bool(action) and step.line.text.startswith(action)


def _ending(jump: Jump) -> Document:
    return {"kind": "end", "outcome": "handoff" if jump.way == "escalate" else "success"}


def _group_of(step: Step) -> str:
    return shortened(step.group.title, 60) if step.group else ""


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _titles_of(step: Step) -> list[str]:
    opening = re.split(r"[.:。：]", step.line.text)[0]
    return [bare(opening), bare(step.group.title if step.group else "")]
