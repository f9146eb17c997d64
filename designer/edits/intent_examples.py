"""Turning real messages into training examples of intents, and into examples and synonyms of slot values."""

from designer.edits.draft import Draft, arrows_of, place_of
from designer.edits.fixes import UNWEIGHTED
from designer.errors import InputError
from designer.i18n import tr
from designer.model.builtins import BUILT_IN_INTENTS
from designer.model.data import label_from
from designer.model.value_checks import value_error
from designer.values import Value, show


def teach(draft: Draft, intent: str, message: str) -> None:
    """Make a message an example of this intent, and of no other."""
    was_written = any(message in intent.public_examples for intent in draft.design.intents.values())
    for name, other in draft.parts("intents").items():
        kept = [example for example in other.get("examples", []) if example.casefold() != message.casefold()]
        draft.put(("intents", name, "examples"), kept or None)
    known = draft.get(("intents", intent)) or {}
    draft.put(("intents", intent), known | {"examples": [*known.get("examples", []), message]})
    if not was_written and message not in known.get("taught", []):
        draft.put(("intents", intent, "taught"), [*known.get("taught", []), message])


def teach_as_ordinary(draft: Draft, state_id: str, message: str) -> None:
    """Teaches a message to take an ask's plain arrow.

    A plain arrow has no examples, so a parallel arrow with an intent is added to hold them.
    """
    arrows = [arrow for arrow in draft.get(arrows_of(state_id)) or [] if not arrow.get("when")]
    plain = [arrow for arrow in arrows if not arrow.get("event")]
    if len(plain) != 1:
        raise InputError(tr("That box's arrows have changed meanwhile, so this change was not made."))
    effects = {key: plain[0].get(key) for key in ("to", "set", "return_to")}
    twins = (arrow for arrow in arrows if all(arrow.get(key) == effects[key] for key in effects))
    own = draft.parts("intents").keys() - BUILT_IN_INTENTS.keys()
    intent = next((event for twin in twins for event in twin.get("event", []) if event in own), None)
    if intent is None:
        intent = draft.add("intents", label_from(message))
        draft.add_arrow(state_id, event=[intent], weight=UNWEIGHTED, **effects)
    teach(draft, intent, message)


def teach_value(draft: Draft, name: str, value: Value, said_as: str) -> None:
    """Records how a value was said: as a synonym of an option, or as an example of free text."""
    variable, place = draft.design.variables[name], place_of("variables", name)
    if (
        variable.secret
        or variable.type not in ("text", "choice")
        or value is None
        or value_error(variable, value)
    ):
        return
    if not variable.options:
        if value not in variable.examples:
            draft.put((*place, "examples"), [*variable.examples, value])
            draft.put((*place, "taught"), [*variable.taught, value])
        return
    words = said_as.casefold()
    if words and all(words != show(option).casefold() for option in variable.options):
        synonyms = {
            option: [each for each in known if each.casefold() != words]
            for option, known in variable.synonyms.items()
        }
        synonyms.setdefault(show(value), []).append(said_as)
        draft.put((*place, "synonyms"), {option: known for option, known in synonyms.items() if known})
