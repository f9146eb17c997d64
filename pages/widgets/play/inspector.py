"""One step, in full: what was heard, tried and changed."""

from collections.abc import Iterator
from dataclasses import dataclass

import streamlit as st

from designer.captions import arrow_caption, duration
from designer.expressions.describing import describe
from designer.model import Design
from designer.values import Value
from pages.widgets.capabilities.attempts import attempt_words, breach_words
from pages.widgets.feed import Action, Item, feed
from pages.widgets.play import place, workings
from pages.widgets.play.model_calls import call_items, totals
from pages.widgets.play.place import Detail
from pages.widgets.play.replies import misfit_items, thumb_items
from pages.widgets.play.words import ENDINGS, STATUSES, status_word, value_words, values_words
from pages.widgets.session import guarded, literal, workspace
from simulator.history import Entry, Step
from simulator.kernel import Meaning, Message
from simulator.kernel import happenings as h
from simulator.workspace import Conversation

_VERDICTS: dict[h.Verdict, tuple[str, str]] = {
    "taken": ("✓", "taken"),
    "other_event": ("✕", "that did not happen"),
    "false": ("✕", "its condition was false"),
    "already_fired": ("✕", "it has fired already"),
    "skipped": ("–", "it does not apply here"),
    "not_well": ("✕", "it needs the step to go well"),
    "offered": ("?", "on offer to the room"),
    "broken": ("!", "its condition cannot be worked out"),
}
_MOST_UNFOLDED = 2
_DROPPED = {
    "not_asked": "no box collects it",
    "ambiguous": "it could be several things",
    "to_confirm": "it contradicts an earlier value, so the user is asked first",
    "min": "below the minimum",
    "max": "above the maximum",
    "option": "not one of the options",
}


def inspector(conversation: Conversation, detail: Detail) -> None:
    step = conversation.history.steps[detail.step - 1]
    report = _Report(conversation, step, conversation.program_at(step.entries[0].record).design)
    stage = workspace().stage
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.markdown(
            f"**Step {step.number}: {literal(report.design.label_of('states', step.state))}**",
            width="stretch",
        )
        back = (
            ("Back", ":material/arrow_back:")
            if detail.story or detail.comparisons
            else ("Close", ":material/close:")
        )
        st.button(back[0], icon=back[1], type="tertiary", size="small", on_click=place.close_step)
    with st.container(horizontal=True, vertical_alignment="center"):
        rewind = guarded(
            lambda: place.show(stage.rewind(conversation, conversation.history.question_before(step)))
        )
        st.button("Rewind to here", icon=":material/undo:", size="small", on_click=rewind)
        query = {"design": conversation.heading.design, "select": step.state}
        st.page_link("pages/flow.py", label="Edit this box", icon=":material/edit:", query_params=query)
    feed(
        "inspector",
        "facts",
        list(report.items()),
        lambda record: place.show(stage.rewind(conversation, int(record))),
    )


@dataclass(frozen=True)
class _Report:
    conversation: Conversation
    step: Step
    design: Design

    def items(self) -> Iterator[Item]:
        yield Item("What happened", "heading")
        conversation, happened = self.conversation, list[Item]()
        first = next(
            n for n, entry in enumerate(conversation.history.entries) if entry.step == self.step.number
        )
        for number, entry in enumerate(self.step.entries, first):
            happened += self._edits(entry)
            happened += self._happening(entry)
            happened += misfit_items(conversation, number) + thumb_items(conversation, number)
            happened += workings.knowledge_items(conversation, entry)
        yield from happened or [Item("Nothing yet.", "quiet")]
        yield from workings.sub_agent_items(conversation, self.design, self.step)
        yield from self._changes()
        if calls := self.conversation.history.all(h.ModelCall):
            yield Item("Model, in the whole conversation", "heading")
            yield Item(totals(calls))

    def _edits(self, entry: Entry) -> Iterator[Item]:
        """In full, in the first step that ran on them."""
        sentences = self.conversation.changes.get(entry.record, [])
        steps = self.conversation.history.steps if sentences else []
        if entry is next((e for step in steps for e in step.entries if e.record == entry.record), None):
            yield Item("\n".join(sentences), lead="✎ Design changed:")

    def _values(self, values: dict[str, Value]) -> str:
        return values_words(self.design, self.conversation.secrets.values(values))

    def _happening(self, entry: Entry) -> Iterator[Item]:
        design, happening = self.design, entry.happening
        again = (Action("Rewind", str(entry.record - 1), "Go back to before this, and try something else"),)
        match happening:
            case h.Said():
                yield Item(happening.text or "(nothing, without a model)", lead="Agent:")
                if happening.stand_in:
                    yield Item(happening.stand_in, "within quiet", "In place of:")
            case h.ModelCall():
                yield from call_items(happening, self.conversation.secrets)
            case h.Heard():
                scripted = happening.meaning and happening.text is None
                text = happening.text or ("(a scripted meaning)" if scripted else "(says nothing)")
                yield Item(self.conversation.secrets.text(text), lead="User:", actions=again)
                yield from self._enclosed(happening, entry)
                yield from self._understood(happening, happening.meaning) if happening.meaning else ()
            case h.Tried():
                yield from self._arrows(happening, entry)
            case h.Missed():
                yield Item(f"Miss {happening.count} of {design.settings.max_misses}", "bad within", "!")
            case h.Attempted():
                yield Item(
                    attempt_words(design, happening),
                    "bad" if happening.result == "error" else "",
                    "Tool, in the background:" if happening.background else "Tool:",
                    actions=() if happening.missing else again,
                )
                for breach in happening.breaches:
                    words = breach_words(design, self.conversation.secrets, happening, breach)
                    yield Item(words, "bad within", "✕")
            case h.Arrived():
                yield Item(design.event_label(happening.event), lead="Event:", actions=again)
            case h.Waited():
                yield Item(duration(happening.seconds), lead="Waited:")
            case h.Took():
                yield Item(design.label_of("states", happening.to), lead="On to:")
            case h.HandedOff():
                yield workings.card_item(self.conversation, entry, happening)
            case h.Planned():
                yield workings.plan_item(self.conversation, entry, happening)
            case h.Proposed():
                yield Item(workings.proposal_words(design, happening), lead="A yes would store:")
            case h.OperatorSaid():
                yield Item(self.conversation.secrets.text(happening.text), lead="Operator:", actions=again)
            case h.Overridden():
                words = workings.override_words(self.conversation, entry, happening)
                yield Item(words, lead="Override:", actions=again)
            case h.Ended():
                sign, words, look = ENDINGS[happening.outcome]
                yield Item(words, look, sign)

    def _enclosed(self, heard: h.Heard, entry: Entry) -> Iterator[Item]:
        if heard.attachment:
            yield Item(self.conversation.secrets.text(heard.attachment), "within", "Attached:")
        message = self.conversation.history.records[entry.record].answer
        if isinstance(message, Message) and message.speech is not None:
            yield Item(f"{message.speech:.0%}", "within", "Speech confidence:")

    def _understood(self, heard: h.Heard, meaning: Meaning) -> Iterator[Item]:
        design = self.design
        intents = " and ".join(
            f"“{design.event_label(name)}”" for name in (meaning.intent, *meaning.also) if name
        )
        unsure = ", too low to act on" if meaning.confidence < design.settings.min_confidence else ""
        anger = "" if meaning.emotion is None else f", anger {meaning.emotion:.0%}"
        text = f"{intents or 'no intent'} (confidence {meaning.confidence:.0%}{unsure}{anger})"
        yield Item(text, "within", "Understood:")
        for name, value in meaning.values.items():
            why = (
                f" (dropped: {_DROPPED.get(heard.dropped[name], 'not valid')})"
                if name in heard.dropped
                else ""
            )
            yield Item(self._values({name: value}) + why, "within")

    def _arrows(self, tried: h.Tried, entry: Entry) -> Iterator[Item]:
        labels = dict.fromkeys(f"“{self.design.event_label(e, self.step.state)}”" for e in tried.events)
        lead = f"Arrows tried on {', '.join(labels)}:" if labels else "Arrows tried:"
        yield Item("" if tried.trials else "there are none", lead=lead)
        passed = [
            trial for trial in tried.trials if trial.anywhere and trial.verdict not in ("taken", "broken")
        ]
        if len(passed) > _MOST_UNFOLDED:
            folded = tuple(self._trial(trial, entry) for trial in passed)
            yield Item(f"{len(passed)} from anywhere did not apply", "within quiet", folded=folded)
        else:
            passed = []
        yield from (self._trial(trial, entry) for trial in tried.trials if trial not in passed)

    def _trial(self, trial: h.Trial, entry: Entry) -> Item:
        program, state = self.conversation.program_at(entry.record), self.step.state
        design, route = program.design, program.route(state, trial.arrow)
        caption = arrow_caption(design, state, route.arrow) if route else ""
        sign, verdict = _VERDICTS[trial.verdict]
        origin = "From anywhere: " if trial.anywhere else ""
        lines = [f"{origin}{caption} → {design.label_of('states', trial.to)}: {verdict}".strip()]
        if route and route.arrow.label and trial.values:
            lines.append(f"Only if {describe(design, route.arrow.when, 'en')}")
        if trial.values:
            lines.append(self._values(trial.values))
        return Item("\n".join(lines), f"within {'good' if trial.verdict == 'taken' else 'quiet'}", sign)

    def _variables(self) -> Iterator[Item]:
        secrets, before, after = (
            self.conversation.secrets,
            self.step.before.variables,
            self.step.after.variables,
        )
        unchanged = []
        for name, value in after.items():
            was, now = (value_words(secrets.value(name, side.get(name))) for side in (before, after))
            label = f"{self.design.label_of('variables', name)}:"
            if before.get(name) != value:
                yield Item(f"{was} → {now}", lead=label)
            else:
                unchanged.append(Item(f"{label} {now}", "quiet"))
        if unchanged:
            yield Item(f"{len(unchanged)} unchanged", "quiet", folded=tuple(unchanged))

    def _changes(self) -> Iterator[Item]:
        design, before, after = self.design, self.step.before, self.step.after
        if after.variables:
            yield Item("Variables, before → after", "heading")
            yield from self._variables()
        yield Item("Goals and constraints", "heading")
        moved = {name: status for name, status in after.goals.items() if before.goals.get(name) != status}
        for name, status in moved.items():
            was, now = (
                status_word(design, name, s).lower() for s in (before.goals.get(name, "inactive"), status)
            )
            yield Item(
                f"{design.label_of('goals', name)}: {was} → {now}", STATUSES[status][2], STATUSES[status][0]
            )
        for broken in self.step.all(h.Violated):
            yield Item(
                f"{design.label_of('constraints', broken.constraint)} ({self._values(broken.values)})",
                "bad",
                "Broken:",
            )
        if not moved and not self.step.all(h.Violated):
            yield Item("None changed.", "quiet")
        yield Item("Clock", "heading")
        span = f"{duration(before.elapsed)} → {duration(after.elapsed)}"
        yield Item(f"{span} since the start ({after.now.replace('T', ' ')})")
