"""The third question: can the policy change tomorrow, by editing a rule?"""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from designer.analysis.references import Reference, references
from designer.checks import Fix
from designer.checks.finding import named, owner
from designer.edits import Draft, fixes, id_for
from designer.expressions.syntax import Token, tokenize
from designer.formats.form_values import write_typed
from designer.i18n import tr, trc
from designer.model import Design
from designer.values import Document, Value, shortened, show
from simulator import kernel
from simulator.kernel import Input, KernelEngine, Program
from simulator.kernel.trace import Entered, Said
from simulator.review.answers import ReviewRun, Verdict
from simulator.review.paths_to_asks import Way

_MOST_WAYS_TRIED = 40
_LONGEST_QUOTE = 90
_CONDITIONS = ("when", "trigger", "success", "failure", "always", "only")


def thresholds_verdict(program: Program, ways: list[Way]) -> Verdict:
    design = program.design
    loose = list(_bare_numbers(design.document()))
    trials = [
        ReviewRun(
            False,
            tr(
                "{part} tests against {value}, which is not a named rule.",
                part=owner(design, mention.place),
                value=show(token.value),
            ),
        )
        for mention, token in loose
    ]
    # The longest way to each state and outcome covers the most rules.
    farthest = {(way.moment.state, way.moment.outcome): way.answers for way in ways}
    tried = [_trace(program, answers) for answers in list(farthest.values())[:_MOST_WAYS_TRIED]]
    changes = [_change(design, rule, tried) for rule in design.rules]
    fix = Fix(tr("Make each of those numbers a named rule"), _name_the_numbers) if loose else None
    if not loose and not any(trial.passed for trial in changes):
        trials.append(ReviewRun(False, tr("No named rule changes a conversation.")))
        fix = Fix(tr("Add a first rule: how many turns before a person takes over"), _limit_the_turns)
    return Verdict("rules", tr("What if the policy changes tomorrow?"), trials + changes, fix)


def _bare_numbers(document: Document) -> Iterator[tuple[Reference, Token]]:
    """Numbers that a condition tests against. 0 and 1 ask whether there is any, which is no policy."""
    for mention in references(document):
        if mention.role == "expression" and mention.place[-1] in _CONDITIONS:
            tokens = tokenize(mention.text)
            for before, token in zip([None, *tokens], tokens, strict=False):
                is_index = before is not None and before.value == "["
                if isinstance(token.value, Decimal) and token.value not in (0, 1) and not is_index:
                    yield mention, token


def _name_the_numbers(draft: Draft) -> None:
    for mention, token in reversed(list(_bare_numbers(draft.document))):
        about = [
            t.value for t in tokenize(mention.text) if t.kind in ("name", "field") and t.end <= token.start
        ]
        stem, rules = fixes.words(draft, "limit", about[-1] if about else ""), draft.get(("rules",)) or {}
        same = id_for(stem, ()) if rules.get(id_for(stem, ())) == token.value else None
        draft.put(("rules", name := same or id_for(stem, rules)), token.value)
        text = mention.holder[mention.key]
        mention.rewrite(f"{text[: token.start]}rules.{name}{text[token.end :]}")


def _limit_the_turns(draft: Draft) -> None:
    draft.add_arrow(None, when=fixes.turn_limit(draft), to=fixes.way_to_a_person(draft))


@dataclass(frozen=True)
class _Trace:
    answers: tuple[Input, ...]
    seen: list[Entered | Said]


def _change(design: Design, rule: str, tried: list[_Trace]) -> ReviewRun:
    label, value = f"“{rule.replace('_', ' ')}”", design.rules[rule]
    for other in _other_values(value):
        changed = Program(design.model_copy(update={"rules": design.rules | {rule: other}}))
        for before in tried:
            after = _trace(changed, before.answers)
            if after.seen != before.seen:
                effect = _effect(design, before, after)
                if isinstance(value, list):
                    told = tr("With {rule} shortened, the agent {effect}.", rule=label, effect=effect)
                else:
                    old, new = write_typed(value), write_typed(other)
                    told = tr(
                        "With {rule} changed from “{old}” to “{new}”, the agent {effect}.",
                        rule=label,
                        old=old,
                        new=new,
                        effect=effect,
                    )
                return ReviewRun(True, told, after.answers, {rule: other})
    return ReviewRun(
        None, tr("Changing {rule} changed none of the conversations that were tried.", rule=label)
    )


def _effect(design: Design, before: _Trace, after: _Trace) -> str:
    pairs = zip([*before.seen, None], after.seen, strict=False)
    match next((new for old, new in pairs if old != new), None):
        case Said(text=text):
            return trc("the agent", "says “{text}”", text=shortened(text, _LONGEST_QUOTE))
        case Entered(state=state):
            return trc("the agent", "goes to {box}", box=named(design, "states", state))
    return tr("stops earlier")


def _other_values(value: Value) -> list[Value]:
    match value:
        case bool():
            return [not value]
        case Decimal():
            half = value // 2 if value > 1 and value == int(value) else value / 2
            return [half, value * 2, Decimal(0), value * 1000 + 1000, -value - 1]
        case str():
            return [tr("{value} (changed)", value=value)]
        case list() if value:
            return [value[1:], []]
    return []


def _trace(program: Program, answers: tuple[Input, ...]) -> _Trace:
    """Tools give what the changed design makes them give, where it decides that by a condition."""
    engine = KernelEngine(program)
    transition = engine.start({})
    happenings, given = list(transition.happenings), []
    for answer in answers:
        attempt = kernel.open_attempt(program, transition.moment)
        if attempt and isinstance(answer, kernel.ToolResult) and answer.outcome not in attempt.odds:
            answer = attempt.likeliest()
        if not kernel.fits(program, transition.moment, answer):
            break
        transition = engine.advance(transition.moment, answer)
        happenings += transition.happenings
        given.append(answer)
    seen = (each for each in happenings if isinstance(each, Entered | Said))
    return _Trace(tuple(given), [Entered(each.state) if isinstance(each, Entered) else each for each in seen])
