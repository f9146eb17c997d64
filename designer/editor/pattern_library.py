"""The pattern library: those that come with Tableread, and people's own."""

from collections.abc import Collection

from designer.editor.editor import Editor
from designer.errors import InputError
from designer.i18n import commas, tr
from designer.model import Design, Language, validate
from designer.patterns import Pattern, builtin_patterns, extract, insert_pattern
from designer.store import DesignStore, PatternStore, UnreadableError
from designer.store.patterns import pattern_name_taken
from designer.store.versions import given_name

_BOXES_NAMED = 3
_UNREADABLE = validate({"flow": {"states": {}}})


class Patterns:
    def __init__(self, designs: DesignStore, store: PatternStore, editor: Editor) -> None:
        self._designs, self._store, self._editor = designs, store, editor

    def offered(self, language: Language) -> list[Pattern]:
        own = [_own(name, fragment) for name, fragment in self._store.patterns().items()]
        return [*own, *builtin_patterns(language)]

    def insert(self, design_id: str, name: str, after: str | None = None, task: str = "") -> list[str]:
        """Inserts a pattern as one undo step, and returns the new boxes."""
        offered = self.offered(self._designs.get(design_id).design.language)
        pattern = next((each for each in offered if each.name == name), None)
        if pattern is None:
            raise InputError(tr("The pattern “{name}” was deleted meanwhile.", name=name))
        if pattern.fragment is _UNREADABLE:
            raise _cannot_be_read()
        boxes: list[str] = []
        self._editor.change(
            design_id, lambda draft: boxes.extend(insert_pattern(draft, pattern, after, task))
        )
        return boxes

    def save(self, design_id: str, boxes: Collection[str], name: str) -> None:
        name = given_name(name, tr("Give the pattern a name, such as “Verify the customer”."))
        if any(pattern.name == name for pattern in (*builtin_patterns("en"), *builtin_patterns("zh"))):
            raise pattern_name_taken(name)
        self._store.save_pattern(name, extract(self._designs.get(design_id).design, boxes))

    def delete(self, name: str) -> None:
        """Deletes a saved pattern. Designs that it was inserted into keep their boxes."""
        self._store.delete_pattern(name)


def _own(name: str, fragment: Design | None) -> Pattern:
    """A saved pattern. An unreadable one is still listed, so that people see why and can delete it."""
    if fragment is None:
        return Pattern(name, str(_cannot_be_read()), _UNREADABLE, own=True)
    return Pattern(name, _summary(fragment), fragment, own=True)


def _cannot_be_read() -> UnreadableError:
    return UnreadableError(tr("This pattern cannot be read."))


def _summary(fragment: Design) -> str:
    labels = [fragment.label_of("states", name) for name in fragment.flow.states]
    named, more = commas(labels[:_BOXES_NAMED]), len(labels) - _BOXES_NAMED
    if more > 0:
        return tr("Your own: {boxes} and {count} more", boxes=named, count=more)
    return tr("Your own: {boxes}", boxes=named)
