"""The boxes and arrows for a procedure's steps."""

import re
from itertools import combinations, takewhile

from designer.edits.draft import id_for, sketched_state
from designer.errors import InputError
from designer.expressions import escape
from designer.i18n import speaking, tr, trc
from designer.importers.endings import ending_of_words, refuses
from designer.importers.procedure.branches import UNRESOLVED, Branch, branches_of, is_titled_escalation
from designer.importers.procedure.lines import pattern, shortened
from designer.importers.procedure.order import Order, titles_of
from designer.importers.procedure.outcomes import answers_that_go_on, end_ways, weigh_exceptions
from designer.importers.procedure.outline import Outline, Step
from designer.importers.procedure.speech import Speech, speech_of
from designer.model import Design, Language, validate
from designer.model.builtins import HERE
from designer.model.flow import EndOutcome
from designer.values import Document

MAX_CONDITIONS = 600

_ECHOES = (
    "it does",
    "it is",
    "it did",
    "it has",
    "they do",
    "they are",
    "they did",
    "they have",
)  # not shown
_ANSWERS = dict.fromkeys(("yes", "so", "是", "是的", *_ECHOES), "yes") | dict.fromkeys(
    ("no", "not", "否", "不是", *(echo + no for echo in _ECHOES for no in (" not", "n't"))), "no"
)
_NEGATION = pattern(r"\b(?:do(?:es)? not|not|no)\b|n't\b|\bun|没有?|[不未无]")
_WORD = pattern(r"[a-z\d]+|[^\W\d]")
_A_HURDLE = pattern(
    r"\b(?:eligible|verified|valid|approved|authori[sz]ed|pass(?:es|ed)?|match(?:es)?)\b|通过|符合"
)
_DECLINES = pattern(
    r"(?:\b(?:refuse|decline|disagree|object|says? no)[sd]?|(?:\bnot|n't) (?:agree|consent|accept|give)\w*"
    r"(?: \w+)?|\bno (?:consent|permission)(?: is given)?|\bdenied|(?:do|does)(?: not|n't)"
    r"|不同意|未同意|拒绝|不愿意|不接受)$"
)
_AGREES = pattern(r"(?:\b(?:agree|consent|accept|says? yes)(?:s|d|ed)?|\bgiven|\bgranted|同意|愿意|接受)$")
_ASSIGNS = pattern(r"(?:re)?assign|forward|route|pass|refer|转交|转派|移交|交由|上报|转(?!接?人工)")
_REMEDY = pattern(
    r"\b(?:re-?(?:start|boot|set|install|connect|seat|try)|try|clear|update|fix|troubleshoot)|重[启置装试]|尝试|清除|排查"
)


def _words(language: Language) -> dict[str, str]:
    with speaking(language):
        return {
            "yes": trc("branch", "Yes"),
            "no": trc("branch", "No"),
            "else": trc("branch", "Otherwise"),
            "solved": trc("branch", "Solved"),
            "unsolved": trc("branch", "Not solved"),
            "success": trc("box", "End"),
            "failure": trc("box", "End without success"),
            "abandoned": trc("box", "The customer leaves"),
            "which": tr("Which is it?"),
            "?": trc("question mark", "?"),
        }


class Drawing:
    def __init__(self, outline: Outline, language: Language) -> None:
        self._outline, self._language, self._words = outline, language, _words(language)
        # Each with its place in the text.
        self.left_out = list(outline.left_out)
        self._states: dict[str, Document] = {}
        self._endings: dict[tuple[str, str, str], str] = {}
        self._boxes: dict[Step, str] = {}
        self._step_of: dict[str, Step] = {}
        # The boxes after which a conversation can only end one way, and that way.
        self._last_words: dict[str, EndOutcome] = {}
        self._speech: dict[str, Speech] = {}
        self._handovers: list[Step] = []
        titles = titles_of(outline.steps)
        self._roots = self._read(titles)
        self._order = Order(self._roots, titles)

    def design(self) -> Design:
        steps = self._outline.steps
        paths = {step.group: step for step in reversed(steps) if step.group and step.group.is_alternative}
        in_order = [step for step in steps if step in paths.values()]
        is_forked = len(paths) > 1 and steps[0].group in paths
        fork = self._add(steps[0], self._words["which"], grouped=False) if is_forked else None
        self._keep_every_step_in_reach()
        for step, root in self._roots.items():
            self._boxes[step] = self._add_step(step, root)
        last_shared = steps[steps.index(in_order[0]) - 1] if paths and steps[0].group not in paths else None
        for step, root in self._roots.items():
            self._join(self._boxes[step], root, step, before_paths=step is last_shared)
        if source := fork or (last_shared and self._boxes[last_shared]):
            for path in in_order:
                self._arrow(source, self._boxes[path], path.group.title if path.group else "")
        self._end_ways()
        self._let_remedies_work()
        self._let_boxes_speak()
        self._label_answers()
        weigh_exceptions(self._states)
        self._report_the_unreached()
        title = self._outline.title
        name = shortened(title, 80)
        named = ({"name": name} if name else {}) | ({"note": title} if name != title else {})
        return validate(named | {"language": self._language, "flow": {"states": self._states}})

    def _read(self, titles: dict[str, Step]) -> dict[Step, Branch]:
        roots, conditions = {}, 0
        for step in self._outline.steps:
            others = {title for title, titled in titles.items() if titled is not step}
            roots[step] = root = branches_of(step, others, self.left_out)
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

    def _keep_every_step_in_reach(self) -> None:
        for step, root in self._roots.items():
            after, is_a_target = self._order.written_after(step), self._order.is_a_target(step)
            escalates = root.escalates
            if root.branches or not root.jump or root.jump.way not in ("end", "escalate"):
                continue
            if escalates and not is_a_target and (step.is_a_rule or is_titled_escalation(step)):
                # A section on escalation that names no condition is still not for everyone.
                root.branches, root.jump = [Branch(root.place, self._words["unsolved"], jump=root.jump)], None
            elif after and not self._order.is_a_target(after) and not self._order.is_bad_news(after):
                # “Pass it to the repair team” ends nothing if the steps after it have no other way in.
                is_routine = _ASSIGNS.match(root.jump.words) and not self._order.is_only_for_some(step)
                self._handovers += [step] if escalates and (is_a_target or not is_routine) else []
                root.actions, root.jump = root.actions or [root.jump.words], None

    def _add(self, step: Step, label: str, note: str = "", grouped: bool = True) -> str:
        asks = label.endswith(("?", "？"))
        short = shortened(label := _capitalised(label))
        state = sketched_state(label, first=not self._states) | {"label": short}
        if asks and short != label:
            state["label"] += label[-1]
        note = note or label
        if note.rstrip(".。:：").casefold() != state["label"].casefold():
            state["note"] = note
        box = id_for(short, {*self._states, HERE})
        self._states[box] = state | ({"group": _group_of(step)} if grouped and step.group else {})
        self._step_of[box] = step
        return box

    def _add_step(self, step: Step, root: Branch) -> str:
        label = next(iter(root.actions), "")
        first = root.branches[0] if root.branches else None
        is_only_a_case = first and first.place == step.line.place and not _opens_with(step, label)
        is_one_of_a_list = first and any(other.jump is first.jump is not None for other in root.branches[1:])
        if first and first.condition and is_only_a_case and not is_one_of_a_list and not _is_vague(first):
            unless = re.match(r"(?i)(?:unless|until) |直[到至]", first.condition)
            label = first.condition[unless.end() if unless else 0 :] + self._words["?"]
            if all(not other.condition for other in root.branches[1:]):
                first.condition = "no" if unless else "yes"
        elif step.line.text and label not in step.line.text:
            label = ""
        label = label or step.line.text.rstrip(".。:：") or step.line.number or self._words["success"]
        box = self._add(step, label, _note_of(step))
        if not root.branches and any(map(refuses, root.actions)):
            self._last_words[box] = "failure"
        is_last = root.jump.way == "end" if root.jump else not self._order.after(step)
        if is_last and not root.branches and self._order.is_only_for_some(step):
            said = ending_of_words(" ".join(root.actions[:1]))
            self._last_words |= {box: said} if said and said != "success" else {}
        if step in self._handovers:
            self._last_words[box] = "handoff"
        # “Thank them and end the call” is the end itself, and needs no second box.
        asks = (speech := speech_of(root.actions)) and speech.asks and box not in self._last_words
        jump = root.jump if self._boxes and not root.branches and not asks else None
        if jump and (
            jump.way == "end" or (jump.way == "escalate" and not _opens_with(step, "".join(root.actions[:1])))
        ):
            self._states[box] |= {"kind": "end", "outcome": "handoff" if root.escalates else "success"}
        return box

    def _join(self, box: str, branch: Branch, step: Step, before_paths: bool = False) -> None:
        for_consent = self._note_speech(box, branch)
        if self._states[box].get("kind") == "end":
            return
        answers = {_answer(inner, for_consent) for inner in branch.branches}
        opposite = "no" if answers - {None} == {"yes"} else "yes" if answers == {"no"} else "else"
        if for_consent and "yes" not in answers:
            opposite = "yes"
        otherwise, after = self._words[opposite], self._order.after(step)
        running_on = []
        for inner in branch.branches:
            answer = _answer(inner, for_consent)
            label = self._words[answer] if answer else inner.condition or otherwise
            inner.jump = inner.jump or (branch.jump if branch.escalates else None)
            if inner.actions or inner.branches:
                target = self._add(step, next(iter(inner.actions), label), "\n".join(inner.actions))
                if not inner.branches and any(map(refuses, inner.actions)):
                    self._last_words[target] = "failure"
                    if inner.jump and inner.jump.way == "end" and self._states[target].get("kind") != "ask":
                        self._states[target] |= {"kind": "end", "outcome": "failure"}
                self._arrow(box, target, label)
                self._join(target, inner, step)
            else:
                self._arrow(box, target := self._target(inner, step, box, label), label)
                running_on += [inner] if after and target == self._boxes[after] else []
        covered = answers >= {"yes", "no"} or any(not inner.condition for inner in branch.branches)
        if covered and branch.jump and not branch.escalates:
            self.left_out.append(
                (branch.place, tr("no case is left for “{words}”.", words=shortened(branch.jump.words)))
            )
        # What is done on a yes is never done on a no.
        covered |= (
            for_consent and not branch.jump and any(_answer(each, True) == "yes" for each in running_on)
        )
        if covered or (not branch.jump and (before_paths or _are_all_the_cases(branch.branches, running_on))):
            return
        if not branch.jump and len(running_on) == 1 and UNRESOLVED.search(self._case(running_on[0], box)):
            # “If it still fails, go on to the next step” lets everyone else finish.
            self._arrow(box, self._finish(step), otherwise)
        elif branch.branches or branch.jump or after:
            label = otherwise if branch.branches else ""
            self._arrow(box, self._target(branch, step, box, label), label)

    def _note_speech(self, box: str, branch: Branch) -> bool:
        """Gives whether the box asks for consent. One that is named by a question asks just that."""
        speech = speech_of(branch.actions)
        if not speech or self._states[box]["label"].endswith(("?", "？")):
            return False
        self._speech[box] = speech
        return speech.for_consent

    def _case(self, branch: Branch, box: str) -> str:
        is_a_yes = _ANSWERS.get(branch.condition.lower()) == "yes"
        return str(self._states[box]["label"]).rstrip("?？") if is_a_yes else branch.condition

    def _target(self, branch: Branch, step: Step, source: str, label: str) -> str:
        jump, found = branch.jump, self._order.after(step)
        if jump and jump.way == "escalate":
            return self._end(step, "handoff", jump.words)
        if jump and jump.way == "end":
            return self._end(step, self._outcome(branch, step, source, label))
        if jump:
            named = self._order.named(jump, step)
            if not named and jump.way != "next":
                cause = tr(
                    "“{words}” names no one step here, so its arrow goes on to the next.",
                    words=shortened(jump.words),
                )
                self.left_out.append((branch.place, cause))
            found = named or found
        return self._boxes[found] if found else self._end(step, "success")

    def _outcome(self, branch: Branch, step: Step, source: str, label: str) -> EndOutcome:
        """How “end the call” ends, judged by the case in which it is said."""
        if branch is self._roots[step]:
            return "success"
        if label == self._words["no"] and _A_HURDLE.search(self._states[source]["label"]):
            return "failure"
        said = (ending_of_words(words) for words in (*branch.actions, self._case(branch, source)))
        ending = next(filter(None, said), None)
        return ending if ending in ("failure", "abandoned") else "success"

    def _finish(self, step: Step) -> str:
        closing = self._order.closing_step(step)
        is_open = closing and self._states[self._boxes[closing]].get("outcome", "success") == "success"
        return self._boxes[closing] if closing and is_open else self._end(step, "success")

    def _end(self, step: Step, outcome: EndOutcome, words: str = "") -> str:
        label = words or self._words[outcome]
        key = (outcome, label.casefold(), _group_of(step))
        if key not in self._endings:
            self._endings[key] = box = self._add(step, label)
            self._states[box] |= {"kind": "end", "outcome": outcome}
        return self._endings[key]

    def _arrow(self, source: str, target: str, label: str) -> None:
        label = _capitalised(label)
        short = shortened(label, 60)
        arrow = (
            {"to": target} | ({"label": short} if short else {}) | ({"note": label} if short != label else {})
        )
        self._states[source].setdefault("next", []).append(arrow)

    def _end_ways(self) -> None:
        places = {step: place for place, step in enumerate(self._outline.steps)}
        order = {box: places[step] for box, step in self._step_of.items()}
        cut_short = set(end_ways(self._states, self._last_words, order))
        for box in cut_short.intersection(self._boxes.values()):
            cause = tr(
                "“{box}” is a refusal or handover, or follows one, so it does not go on to the next step.",
                box=self._states[box]["label"],
            )
            self.left_out.append((self._step_of[box].line.place, cause))
        reached = self._reached()
        for box in self._endings.values():
            if box not in reached:
                del self._states[box]
        self._endings = {key: box for key, box in self._endings.items() if box in reached}

    def _let_remedies_work(self) -> None:
        """A list of things to try, and then “Escalate”, leaves unsaid that one of them may have worked."""
        ends = [state.get("outcome", "success") for state in self._states.values() if "next" not in state]
        if "success" in ends:
            return
        before_the_handover = takewhile(lambda step: step not in self._handovers, self._boxes)
        for step in reversed(list(before_the_handover)):
            box = self._boxes[step]
            arrows = self._states[box].get("next", [])
            if len(arrows) == 1 and "label" not in arrows[0] and _REMEDY.search(_note_of(step)):
                arrows[0]["label"] = self._words["unsolved"]
                self._arrow(box, self._finish(step), self._words["solved"])
                cause = tr(
                    "no way ends in success, so “{box}” is given an arrow for when it helps.",
                    box=self._states[box]["label"],
                )
                self.left_out.append((step.line.place, cause))
                return

    def _let_boxes_speak(self) -> None:
        for box, speech in self._speech.items():
            state = self._states[box]
            if state.get("kind") != "end" or not speech.asks:
                state["say"] = escape(speech.words)
            if speech.asks:
                state.setdefault("kind", "ask")

    def _label_answers(self) -> None:
        for box, state in list(self._states.items()):
            arrows = state.get("next", [])
            if state.get("kind") != "ask" or len(arrows) > 1 or any("label" in arrow for arrow in arrows):
                continue
            for_consent = box in self._speech and self._speech[box].for_consent
            if answers := ("yes",) if for_consent else answers_that_go_on(state["say"]):
                target = arrows.pop()["to"] if arrows else self._end(self._step_of[box], "success")
                for answer in answers:
                    self._arrow(box, target, self._words[answer])

    def _reached(self) -> set[str]:
        return {arrow["to"] for state in self._states.values() for arrow in state.get("next", [])}

    def _report_the_unreached(self) -> None:
        reached = self._reached()
        for step, box in self._boxes.items():
            if box not in reached and box != next(iter(self._states)):
                self.left_out.append(
                    (step.line.place, tr("nothing leads to “{box}”.", box=self._states[box]["label"]))
                )


def _are_all_the_cases(branches: list[Branch], running_on: list[Branch]) -> bool:
    """Whether the conditions leave nobody over: two are opposites, or they cover the way on."""
    if len(branches) > 1 and running_on:
        return True
    goes_on = any(not branch.jump for branch in branches)
    for pair in combinations([branch.condition.lower() for branch in branches[:20]], 2):
        one, other = (_WORD.findall(_NEGATION.sub("", condition)) for condition in pair)
        are_opposites = bool(_NEGATION.search(pair[0])) != bool(_NEGATION.search(pair[1]))
        if are_opposites and one and other and one[-2:] == other[-2:][-len(one) :]:
            return True
        if goes_on and len(one) > 2 and one[:-1] == other[:-1]:
            return True
    return False


def _answer(branch: Branch, for_consent: bool) -> str | None:
    """The yes or no that a condition stands for. After a request for consent, “they refuse” is a no."""
    if for_consent and _DECLINES.search(branch.condition):
        return "no"
    return (
        "yes" if for_consent and _AGREES.search(branch.condition) else _ANSWERS.get(branch.condition.lower())
    )


def _is_vague(branch: Branch) -> bool:
    return branch.condition.lower() in ("needed", "necessary", "required", "必要时", "有必要", "需要")


def _opens_with(step: Step, action: str) -> bool:
    return bool(action) and step.line.text.startswith(action)


def _note_of(step: Step) -> str:
    lines = [step.line, *step.body]
    if step.group and _group_of(step) != step.group.title:
        lines.insert(0, step.group.line)
    return "\n".join(text for line in lines for text in (line.text, *line.links) if text)


def _group_of(step: Step) -> str:
    return shortened(step.group.title, 60) if step.group else ""


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
