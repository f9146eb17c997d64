"""The patterns that come with Tableread."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from designer.edits import Draft
from designer.edits.flow import with_arrow_ids
from designer.errors import InputError
from designer.formats.yaml_text import parse_yaml
from designer.fragments.extracting import extract
from designer.fragments.inserting import insert
from designer.layout import ANYWHERE
from designer.layout.diagrams import diagram_of
from designer.layout.stored import stored_centres
from designer.model import Design, Language, validate
from designer.values import Value


@dataclass(frozen=True)
class Pattern:
    name: str
    purpose: str
    fragment: Design
    own: bool = False


@cache
def stock_patterns(language: Language) -> list[Pattern]:
    """Their names are the app's words, and their boxes speak the design's language."""
    entries = parse_yaml(Path(__file__).with_name("stock.yaml").read_bytes()).data
    designs = (validate(_in_language(entry, language) | {"language": language}) for entry in entries)
    return [Pattern(design.name, design.note, with_arrow_ids(design)) for design in designs]


def _in_language(value: Value, language: Language) -> Value:
    if isinstance(value, list):
        return [_in_language(each, language) for each in value]
    if not isinstance(value, dict):
        return value
    if language in value:
        return value[language]
    return {key: _in_language(each, language) for key, each in value.items()}


def insert_pattern(draft: Draft, pattern: Pattern, after: str | None = None) -> list[str]:
    """Gives the new boxes. A stock pattern's tools and variables are stand-ins, so they are never shared."""
    if pattern.fragment.settings.resume:
        return _quit_and_resume(draft, pattern.fragment)
    return insert(draft, pattern.fragment, after, share=pattern.own)


def _quit_and_resume(draft: Draft, fragment: Design) -> list[str]:
    """It holds for the whole design, so it joins on from anywhere, and only what is missing is added."""
    design = draft.design
    answered = any("quit" in arrow.event and not arrow.when for arrow in design.flow.anywhere)
    if answered and design.settings.resume:
        raise InputError("This design already answers “forget it”, and lets the user pick up later.")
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
