"""Changing a part's id, and every reference to it."""

import re

from designer.analysis.references import Reference, references
from designer.analysis.tasks import card_id
from designer.edits.draft import RESERVED_IDS, Draft, place_of
from designer.edits.measured import move_marks
from designer.edits.personas import follow_variable
from designer.errors import InputError
from designer.expressions import NOUNS, is_name, literal
from designer.expressions.scope import HISTORY
from designer.expressions.syntax import tokenize
from designer.i18n import tr
from designer.model import Section

# The findings whose subject is a part of this section.
_FINDINGS_ABOUT = {
    "variables": (
        "read_before_write|impossible_plan|nothing_to_offer|undeclared_input|undeclared_output|foreign_write"
    ),
    "capabilities": "parallel_clash|out_of_order|skipped_requirement",
}
_INTENT_TESTS = (["intent", "=", "="], ["intent", "!", "="])


def rename(draft: Draft, section: Section, old: str, new: str) -> None:
    new = new.strip()
    if new == old:
        return
    parts = draft.parts(section)
    # A task would swallow the boxes of a plain group that has its new id.
    groups = [state.get("group") for state in draft.parts("states").values() if section == "tasks"]
    if not new or new in parts or new in groups or new in RESERVED_IDS.get(section, ()):
        raise InputError(
            tr(
                "A {noun} needs a name of its own; “{name}” is taken or empty.",
                noun=tr(NOUNS[section]),
                name=new,
            )
        )
    if section in ("variables", "rules", "tables") and not is_name(new):
        raise InputError(
            tr("“{name}” cannot be used in conditions. Use letters, digits and _ only.", name=new)
        )
    position, part = list(parts).index(old) if old in parts else 0, draft.need(place_of(section, old))
    draft.put(place_of(section, old), None)
    draft.put(place_of(section, new), part, position)
    for reference in list(references(draft.document)):
        text = _renamed(draft, reference, section, old, new)
        if text != reference.text:
            reference.rewrite(text)
    if section == "tasks":
        _move_group(draft, old, new)
    if section == "variables":
        follow_variable(draft, old, new)
    _move_acceptances(draft, section, old, new)
    move_marks(draft, ".".join(place_of(section, old)), ".".join(place_of(section, new)))
    if section == ("tasks" if draft.parts("tasks") else "intents"):
        move_marks(draft, f"business.mix.{old}", f"business.mix.{new}")


def _move_group(draft: Draft, old: str, new: str) -> None:
    for state in draft.parts("states").values():
        if state.get("group") == old:
            state["group"] = new
    for above, was, now in ((("agents",), old, new), (("layout", "flow"), card_id(old), card_id(new))):
        draft.put((*above, now), draft.get((*above, was)))
        draft.put((*above, was), None)


def _move_acceptances(draft: Draft, section: Section, old: str, new: str) -> None:
    """Renames the id in the keys of accepted findings, which are made of code, place and subject."""
    above = ".".join(place_of(section, old)[:-1])
    start = rf"\S+ {re.escape(above)}\."
    if codes := _FINDINGS_ABOUT.get(section):
        start += f"|(?:{codes}) .* "
    key_pattern = re.compile(rf"({start}){re.escape(old)}(?=$|[. ])")
    for key, reason in list((draft.get(("review", "accepted")) or {}).items()):
        if found := key_pattern.match(key):
            draft.put(("review", "accepted", found[1] + new + key[found.end() :]), reason)
            draft.put(("review", "accepted", key), None)


def refers_to(draft: Draft, reference: Reference, section: Section, name: str) -> bool:
    return name in reference.text and _renamed(draft, reference, section, name, f"{name}_") != reference.text


def _renamed(draft: Draft, reference: Reference, section: Section, old: str, new: str) -> str:
    text, role = reference.text, reference.role
    if role == "event" and section == "intents":
        # At a call or a wait, the same word is an outcome or an outside event.
        heard = reference.place[1] == "anywhere" or draft.get((*reference.place[:3], "kind")) == "ask"
        return new if heard and text == old else text
    if (section, old) == ("variables", "row") and reference.reads_a_row:
        return text
    is_a_request = reference.place[::2] == ("personas", "wants") or reference.place[:2] == ("business", "mix")
    if section == "intents" and is_a_request and not draft.parts("tasks"):
        return new if text == old else text
    if text == old and (role == section or (role, section) == ("target", "variables")):
        return new
    for start, end in reversed(reference.spans):
        text = text[:start] + _in_expression(text[start:end], section, old, new) + text[end:]
    return text


def _in_expression(source: str, section: Section, old: str, new: str) -> str:
    tokens = tokenize(source)
    words = [None, None, *(token.value for token in tokens), None]
    for place, token in reversed(list(enumerate(tokens))):
        lead, following = words[place : place + 2], words[place + 3]
        if token.value != old:
            continue
        if token.kind == "name":
            refers = section == "variables" and following != "("
        elif lead[0] in ("rules", "tables") and lead[1] in (".", "["):
            refers = section == lead[0]
        elif words[max(place - 1, 0) : place + 2] in _INTENT_TESTS:
            refers = section == "intents" and token.kind == "literal"
        else:
            refers = lead[1] == "(" and lead[0] in HISTORY and HISTORY[lead[0]][0] == section
        if refers:
            source = (
                source[: token.start]
                + (literal(new) if token.kind == "literal" else new)
                + source[token.end :]
            )
    return source
