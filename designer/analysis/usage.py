"""Where each variable is read and written."""

from collections.abc import Iterable
from dataclasses import dataclass

from designer.analysis.references import Reference, references_in
from designer.expressions.syntax import tokenize
from designer.model import Design

_NOT_PART_OF_A_RUN = ("scenarios", "personas", "layout", "business", "review", "agents")
_WRITING_FIELDS = ("collect", "outputs", "into")


@dataclass(frozen=True)
class Use:
    variable: str
    writes: bool
    place: tuple[str, ...]


def names_in(design: Design, source: str) -> list[str]:
    """The variables that an expression names."""
    return [t.value for t in tokenize(source) if t.kind == "name" and t.value in design.variables]


def behind_formulas(design: Design, names: Iterable[str]) -> set[str]:
    """The variables, with all that their formulas depend on (transitive closure)."""
    found, waiting = set(), list(names)
    while waiting:
        if (name := waiting.pop()) not in found and name in design.variables:
            found.add(name)
            waiting += names_in(design, design.variables[name].formula)
    return found


def uses(design: Design) -> list[Use]:
    live = (each for each in references_in(design) if each.place[0] not in _NOT_PART_OF_A_RUN)
    return list(dict.fromkeys(use for reference in live for use in _uses(design, reference)))


def _uses(design: Design, reference: Reference) -> list[Use]:
    text, place = reference.text, reference.place
    match reference.role:
        case "variables" if text in design.variables:
            return [Use(text, place[-1] in _WRITING_FIELDS, place)]
        case "target":
            names = [text] if text in design.variables else names_in(design, text)
            return [Use(name, position == 0, place) for position, name in enumerate(names)]
    read = (name for source in reference.expressions for name in names_in(design, source))
    return [Use(name, False, place) for name in read if name != "row" or not reference.reads_a_row]
