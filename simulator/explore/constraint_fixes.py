"""Edits that keep a constraint: holding a value to its limit, or testing before a state is entered."""

import ast
import re
from collections.abc import Iterator
from functools import partial

from designer.checks import Fix
from designer.edits import Draft, fixes, place_of
from designer.expressions import formula_in
from designer.expressions.syntax import parse
from designer.i18n import tr
from designer.model import Design, validate
from designer.model.scenarios import BREAKDOWNS
from simulator.explore.gaps import Gap
from simulator.kernel import Program
from simulator.runner.replay import play_answers


def guard_for(design: Design, gap: Gap) -> Fix | None:
    """Only one that is seen to work on the gap's own conversation."""
    constraint = design.constraints.get(gap.event or "")
    if constraint is None or Program(design).constraints[gap.event or ""].error:
        return None
    answers = [record.answer for record in gap.history.records if record.answer]
    for fix in (*_limits(design, gap, constraint.always), *_tests(gap, constraint.always)):
        fix.work(draft := Draft(design))
        moment = play_answers(Program(validate(draft.document)), answers)[-1].moment
        if gap.event not in moment.violations and moment.outcome not in BREAKDOWNS:
            return fix
    return None


def _limits(design: Design, gap: Gap, always: str) -> Iterator[Fix]:
    syntax, written = parse(always), design.flow.states[gap.state].set
    for node in ast.walk(syntax.tree):
        if isinstance(node, ast.Compare) and len(node.ops) == 1:
            sides = [syntax.text_of(node.left), syntax.text_of(node.comparators[0])]
            for name, limit in (sides, sides[::-1]):
                if formula := formula_in(written.get(name)):
                    label = tr("Hold “{variable}” to the limit", variable=design.label_of("variables", name))
                    place = (*place_of("states", gap.state), "set", name)
                    for pick in ("min", "max"):
                        yield Fix(
                            label, partial(Draft.put, place=place, value=f"= {pick}({formula}, {limit})")
                        )


def _tests(gap: Gap, always: str) -> Iterator[Fix]:
    """The constraint is worked out one step early, as if the state had been entered."""
    entered = re.compile(rf"visited\(\s*['\"]{re.escape(gap.state)}['\"]\s*\)")
    if entered.search(always):
        yield Fix(
            tr("Hand over to a person instead"),
            partial(_test_first, state=gap.state, unless=entered.sub(lambda _: "true", always)),
        )


def _test_first(draft: Draft, state: str, unless: str) -> None:
    person, gate = (
        fixes.way_to_a_person(draft),
        fixes.add_box(draft, "gate", draft.design.label_of("states", state)),
    )
    fixes.insert_before(draft, state, gate)
    draft.add_arrow(gate, when=f"not ({unless})", to=person)
    draft.add_arrow(gate, to=state)
