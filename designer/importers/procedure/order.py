"""Which step a jump names, and which step follows another."""

import re

from designer.importers.endings import ending_of_words, refuses
from designer.importers.procedure.branches import Branch, is_titled_escalation
from designer.importers.procedure.outline import CLOSES, Step
from designer.importers.procedure.sentences import Jump, bare


def titles_of(steps: list[Step]) -> dict[str, Step]:
    """The steps by the titles that a jump may call them, and the first step of each group by the group's."""
    titles: dict[str, Step] = {}
    for step in steps:
        opening = re.split(r"[.:。：(（]| [-–—] ", step.line.text)[0]
        for title in (opening, opening.partition("，")[0], step.group.title if step.group else ""):
            titles.setdefault(bare(title), step)
    titles.pop("", None)
    return titles


class Order:
    def __init__(self, roots: dict[Step, Branch], titles: dict[str, Step]) -> None:
        self._roots, self._titles, self._steps = roots, titles, list(roots)
        self._places = {step: place for place, step in enumerate(roots)}
        self._named_by = {
            step: {self.named(each.jump, step) for each in root.with_all_inner() if each.jump} - {None}
            for step, root in roots.items()
        }
        self._targets = {target for named in self._named_by.values() for target in named}

    def is_a_target(self, step: Step) -> bool:
        return step in self._targets

    def is_only_for_some(self, step: Step) -> bool:
        """Whether it is reached by a choice, and not simply from the step before."""
        before = self._roots[self._steps[max(self._places[step] - 1, 0)]]
        return any(each.jump and not each.escalates for each in before.with_all_inner())

    def named(self, jump: Jump, step: Step) -> Step | None:
        steps = self._steps
        if jump.way in ("end", "escalate"):
            return None
        if jump.way == "next":
            return self.written_after(step)
        if jump.way == "same" and self._roots[step].actions:
            return step
        if jump.way in ("start", "previous", "same"):
            return steps[0 if jump.way == "start" else max(self._places[step] - 1, 0)]
        if jump.way == "title":
            return self._titles.get(jump.target)
        numbered = [s for s in steps if jump.way == "step" and s.line.number == jump.target]
        if jump.way == "step" and not numbered and "." in step.line.number:
            # In section 4, “step 3” is 4.3.
            sibling = f"{step.line.number.rpartition('.')[0]}.{jump.target}"
            numbered = [s for s in steps if s.line.number == sibling]
        near = [s for s in numbered if s.group is step.group] or numbered
        if near:
            return near[0] if len(near) == 1 else None
        return next((s for s in steps if s.group and s.group.number == jump.target), None)

    def written_after(self, step: Step) -> Step | None:
        """The next step. After one of several alternative paths, it is the first that they all share."""
        later = self._steps[self._places[step] + 1 :]
        if later and _is_on_a_path(later[0]) and later[0].group is not step.group:
            last = max(place for place, each in enumerate(later) if _is_on_a_path(each))
            later = later[last + 1 :] if _is_on_a_path(step) else []
        return next(iter(later), None)

    def after(self, step: Step) -> Step | None:
        """Where a step runs on to. That is not into a refusal or handover that is meant for other cases."""
        after = self.written_after(step)
        while after and self._is_only_jumped_to(after, step):
            after = self.written_after(after)
        return after

    def closing_step(self, step: Step) -> Step | None:
        later = self._steps[self._places[step] + 1 :]
        return (
            later[-1]
            if later and CLOSES.search(later[-1].line.text) and not self.is_bad_news(later[-1])
            else None
        )

    def is_bad_news(self, step: Step) -> bool:
        root = self._roots[step]
        return not root.branches and (root.escalates or any(map(refuses, root.actions)))

    def _is_only_jumped_to(self, step: Step, before: Step) -> bool:
        if step not in self._targets or not self.is_bad_news(step):
            return False
        if step in self._named_by[before]:
            return True
        # After “If it is fixed, go to step 6”, the bad news in step 5 is for everyone else.
        leaves = any(each.jump and not each.escalates for each in self._roots[before].branches)
        if leaves or not self._roots[step].escalates:
            return not leaves
        is_done = CLOSES.search(before.line.text) or ending_of_words(before.line.text) == "success"
        are_alternatives = any({step, before} <= named for named in self._named_by.values())
        return bool(is_done) or are_alternatives or is_titled_escalation(step)


def _is_on_a_path(step: Step) -> bool:
    return bool(step.group and step.group.is_alternative)
