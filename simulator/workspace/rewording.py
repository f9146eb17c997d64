"""Rewording a reply from the chat: the new words go to whatever in the design produced it."""

from dataclasses import dataclass

from designer.editor.editor import Editor
from designer.edits import Draft, place_of
from designer.edits.flow import relabel_state
from designer.edits.wordings import stored_wording, wording_by_label
from designer.errors import InputError
from designer.expressions import Compiler, compile_template, escape
from designer.i18n import sentences, tr, tr_noop
from designer.model import Design
from designer.model.repair import repair_label
from simulator.conversation.reply_sources import Source, in_new_words, trace_reply
from simulator.workspace.conversation_view import Conversation
from simulator.workspace.designs import Designs

_ABOUT = {
    "say": tr_noop("What “{name}” says"),
    "label": tr_noop("The label of this box"),
    "why": tr_noop("What “{name}” says when asked why"),
    "reprompt": tr_noop("What “{name}” says after any miss"),
    "prompt": tr_noop("How the agent asks for “{name}”"),
    "repair": tr_noop("Said everywhere for the repair “{name}”"),
    "answer": tr_noop("The answer in Knowledge"),
    "reminder": tr_noop("The reminder for a user who has left"),
}


@dataclass(frozen=True)
class Wording:
    source: Source
    # To be edited, with its variables by label.
    text: str
    # Where else a change of it will show.
    about: str
    # The reply in the design's present words, if they have changed since it was said.
    reworded: str


def wording_of(seen: Conversation, entry: int) -> Wording | None:
    """For the reply at that entry index. None if nothing in the design can reword it."""
    then, now = seen.program_at(seen.history.entries[entry].record), seen.current.program
    traced = trace_reply(then, seen.history, entry)
    if traced is None or (wording := traced.source.wording_in(now.design)) is None:
        return None
    source, has_changed = traced.source, wording and wording != traced.source.wording_in(then.design)
    if source.is_plain_text:
        text = wording.replace("{{", "{").replace("}}", "}")
    else:
        text = wording_by_label(now.design, wording) or escape(seen.secrets.text(traced.built_in))
    reworded = in_new_words(now, seen.history, entry, traced, wording) if has_changed else ""
    return Wording(source, text, _about(now.design, source), seen.secrets.text(reworded))


class Rewording:
    def __init__(self, designs: Designs, editor: Editor) -> None:
        self._designs, self._editor = designs, editor
        # The conversation and entry that were reworded last, and the design's version afterwards.
        self._last: tuple[str, int, int | None] | None = None

    def reword(self, seen: Conversation, entry: int, typed: str) -> None:
        design_id, text = seen.listing.design, typed.strip()
        if (wording := wording_of(seen, entry)) is None:
            raise InputError(tr("That reply cannot be reworded."))
        if not text:
            raise InputError(tr("Type the new wording first."))
        if text == wording.text:
            return
        try:
            self._editor.change(design_id, lambda draft: _put(draft, wording.source, text))
        except InputError as error:
            raise InputError(sentences(str(error), tr("You had typed “{text}”.", text=text))) from error
        self._last = seen.listing.id, entry, self._designs.version_of(design_id)

    def can_undo(self, seen: Conversation, entry: int) -> bool:
        """Whether this reply was just reworded, and the design has not changed since."""
        if self._last is None or self._last[:2] != (seen.listing.id, entry):
            return False
        return self._last[2] == self._designs.version_of(seen.listing.design)

    def undo(self, seen: Conversation, entry: int) -> None:
        if not self.can_undo(seen, entry):
            raise InputError(tr("The design has changed since. Use Undo on the Flow page."))
        self._editor.undo(seen.listing.design)


def _about(design: Design, source: Source) -> str:
    if source.kind == "repair":
        name = repair_label(source.owner)
    else:
        name = design.label_of("variables" if source.kind == "prompt" else "states", source.owner)
    return tr(_ABOUT[source.kind], name=name)


def _put(draft: Draft, source: Source, text: str) -> None:
    design, owner = draft.design, source.owner
    if source.wording_in(design) is None:
        raise InputError(tr("That reply cannot be reworded."))
    text = text if source.is_plain_text else _checked(design, text)
    match source.kind:
        case "label":
            relabel_state(draft, owner, " ".join(text.split()))
        case "say":
            # A sketched question is its own label, and stays so while it is one plain line.
            is_its_label = design.flow.states[owner].say == escape(design.label_of("states", owner))
            if is_its_label and text == escape(text) and "\n" not in text:
                relabel_state(draft, owner, text)
            draft.put((*place_of("states", owner), "say"), text)
        case "why":
            draft.put((*place_of("states", owner), "why"), text)
        case "reprompt":
            lines = design.flow.states[owner].reprompt
            at = max(min(source.miss, len(lines)), 1)
            draft.put((*place_of("states", owner), "reprompt"), [*lines[: at - 1], text, *lines[at:]])
        case "prompt":
            draft.put((*place_of("variables", owner), "prompt"), text)
        case "repair":
            draft.put(("repair", owner), {"say": text})
        case "answer":
            draft.put(("knowledge", owner, "answer"), text)
        case "reminder":
            draft.put(("settings", "resume", "reminder"), text)


def _checked(design: Design, by_label: str) -> str:
    """A hole that cannot be filled would stop every conversation that reaches it."""
    wording = stored_wording(design, by_label)
    if fault := compile_template(Compiler(design), wording).fault:
        raise InputError(tr("The wording is not saved: {problem}", problem=str(fault.error)))
    return wording
