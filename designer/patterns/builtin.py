"""The patterns that come with Tableread."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from designer.analysis.tasks import is_on
from designer.edits import Draft, place_of
from designer.edits.flow import with_arrow_ids
from designer.errors import InputError
from designer.formats.yaml_reader import parse_yaml
from designer.i18n import tr, tr_noop
from designer.layout import ANYWHERE
from designer.layout.diagrams import diagram_of
from designer.layout.stored import stored_centres
from designer.model import Design, Language, validate
from designer.patterns.extract import extract
from designer.patterns.insert import insert
from designer.values import Value

# The name and the purpose of each pattern in builtin.yaml.
_LISTED = {
    "clarify": (
        tr_noop("Clarify in three steps"),
        tr_noop("Offer options, then ask a narrower question, then offer a person."),
    ),
    "confirm": (tr_noop("Confirm before acting"), tr_noop("Nothing is done until the user says yes.")),
    "retry": (
        tr_noop("Retry, then fall back"),
        tr_noop("Try a tool again, switch to its backup, and say so if both fail."),
    ),
    "escalate": (
        tr_noop("Escalate with a timeout"),
        tr_noop("Call a person, say how long it takes, and have a second plan."),
    ),
    "quit": (
        tr_noop("Quit and resume"),
        tr_noop("Answer “forget it” kindly from anywhere, and keep the progress for a day."),
    ),
    "approval": (tr_noop("Human approval"), tr_noop("Wait for a person's yes or no, for an hour at most.")),
    "redo": (
        tr_noop("Check and redo"),
        tr_noop("Draft an answer, check it, and redo it a limited number of times."),
    ),
    "conflict": (
        tr_noop("Put a conflict to the user"),
        tr_noop(
            "When two demands cannot both be met, by a hard rule, the user chooses. Change "
            "the condition to yours."
        ),
    ),
}


@dataclass(frozen=True)
class Pattern:
    # What it is picked by, the same in every language.
    name: str
    purpose: str
    fragment: Design
    own: bool = False

    @property
    def title(self) -> str:
        return self.name if self.own else tr(self.name)


def builtin_patterns(language: Language) -> list[Pattern]:
    """The built-in patterns, with titles in the reader's language and boxes in `language`."""
    fragments = _fragments(language)
    return [Pattern(name, tr(purpose), fragments[key]) for key, (name, purpose) in _LISTED.items()]


@cache
def _fragments(language: Language) -> dict[str, Design]:
    entries = parse_yaml(Path(__file__).with_name("builtin.yaml").read_bytes()).data
    designs = (validate(_in_language(entry, language) | {"language": language}) for entry in entries)
    return {design.name: with_arrow_ids(design) for design in designs}


def _in_language(value: Value, language: Language) -> Value:
    if isinstance(value, list):
        return [_in_language(each, language) for each in value]
    if not isinstance(value, dict):
        return value
    if language in value:
        return value[language]
    return {key: _in_language(each, language) for key, each in value.items()}


def insert_pattern(draft: Draft, pattern: Pattern, after: str | None = None, task: str = "") -> list[str]:
    """Inserts a pattern and returns the new boxes.

    A built-in pattern's tools and variables are placeholders, so they are never merged with the design's.
    """
    if pattern.fragment.settings.resume:
        return _quit_and_resume(draft, pattern.fragment)
    boxes = insert(draft, pattern.fragment, after, share=pattern.own, task=task)
    for state in (draft.need(place_of("states", box)) for box in boxes if not pattern.own):
        # A no ends only its task, and `abandoned` would end the conversation.
        if state.get("outcome") == "abandoned" and state.get("group"):
            state["outcome"] = "failure"
    return boxes


def _quit_and_resume(draft: Draft, fragment: Design) -> list[str]:
    """Inserts the missing parts of “Quit and resume”, which joins on by an arrow from anywhere."""
    design = draft.design
    # An arrow from anywhere would take “forget it” away from the repair that drops a task.
    answered = bool(design.tasks) and is_on(design, "drop")
    answered |= any("quit" in arrow.event and not arrow.when for arrow in design.flow.anywhere)
    if answered and design.settings.resume:
        raise InputError(tr("This design already answers “forget it”, and lets the user pick up later."))
    if not design.settings.resume:
        draft.put(("settings", "resume"), fragment.document()["settings"]["resume"])
    if answered:
        return []
    if not design.flow.states:
        return insert(draft, fragment)
    farewell = extract(fragment, [ANYWHERE, *(arrow.to for arrow in fragment.flow.anywhere)])
    return insert(draft, farewell, near=_under_anywhere(draft))


def _under_anywhere(draft: Draft) -> tuple[float, float] | None:
    at = stored_centres(draft.design, diagram_of(draft.design, "flow")).get(ANYWHERE)
    return at and (at[0] - 60, at[1] + 150)
