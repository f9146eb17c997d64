"""Edits that may keep a constraint: holding a value to its limit, or testing before a state is entered."""

import ast
import re
from collections.abc import Iterator
from functools import partial

from designer.checks.finding import Fix
from designer.edits import Draft, fixes, place_of
from designer.expressions import formula_in
from designer.expressions.syntax import parse
from designer.i18n import tr
from designer.model import Design


def possible_guards(design: Design, state: str, constraint: str) -> list[Fix]:
    """Candidate fixes for a constraint that broke at a state. Only a replay shows which one works."""
    always = design.constraints[constraint].always
    return [*_limits(design, state, always), *_tests(state, always)]


def _limits(design: Design, state: str, always: str) -> Iterator[Fix]:
    syntax, written = parse(always), design.flow.states[state].set
    for node in ast.walk(syntax.tree):
        if isinstance(node, ast.Compare) and len(node.ops) == 1:
            sides = [syntax.text_of(node.left), syntax.text_of(node.comparators[0])]
            for name, limit in (sides, sides[::-1]):
                if formula := formula_in(written.get(name)):
                    label = tr("Hold “{variable}” to the limit", variable=design.label_of("variables", name))
                    place = (*place_of("states", state), "set", name)
                    for pick in ("min", "max"):
                        yield Fix(
                            label, partial(Draft.put, place=place, value=f"= {pick}({formula}, {limit})")
                        )


def _tests(state: str, always: str) -> Iterator[Fix]:
    """A gate before the state, which evaluates the constraint as if the state had been entered."""
    entered = re.compile(rf"visited\(\s*['\"]{re.escape(state)}['\"]\s*\)")
    if entered.search(always):
        yield Fix(
            tr("Hand over to a person instead"),
            partial(_test_first, state=state, unless=entered.sub(lambda _: "true", always)),
        )


def _test_first(draft: Draft, state: str, unless: str) -> None:
    person, gate = (
        fixes.way_to_a_person(draft),
        fixes.add_box(draft, "gate", draft.design.label_of("states", state)),
    )
    fixes.insert_before(draft, state, gate)
    draft.add_arrow(gate, when=f"not ({unless})", to=person)
    draft.add_arrow(gate, to=state)
