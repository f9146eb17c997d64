"""The step inspector: one sentence, the values that changed, and the rest in folds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import streamlit as st

from designer.analysis.labels import arrow_caption, duration
from designer.expressions.describe import describe
from designer.i18n import commas, current_language, tr, tr_noop, trc
from designer.model import Design
from designer.values import Value
from pages.widgets.components.feed import Item, feed
from pages.widgets.components.labels import intent_words, status_word
from pages.widgets.components.tool_attempts import attempt_words, breach_words
from pages.widgets.play import step_details
from pages.widgets.play.model_calls import call_items, totals
from pages.widgets.play.replies import rewind_action, thumb_items, violation_items
from pages.widgets.play.step_sentence import step_sentence
from pages.widgets.play.value_tables import Line, change_tables, changed_rows, safe_values, value_tables
from pages.widgets.shell import play_url
from pages.widgets.shell.play_url import Detail
from pages.widgets.shell.session import guarded, literal, workspace
from simulator.conversation.event_words import repair_words, task_event_words
from simulator.conversation.history import Entry, Step
from simulator.conversation.secret_columns import without_secret_columns
from simulator.conversation.verdict import STATUSES, VERDICTS, verdict_of
from simulator.kernel import Meaning, Message
from simulator.kernel import trace as h
from simulator.narratives.names import clauses, labelled
from simulator.workspace import Conversation

_VERDICTS: dict[h.Verdict, tuple[str, str]] = {
    "taken": ("✓", tr_noop("taken")),
    "other_event": ("✕", tr_noop("that did not happen")),
    "false": ("✕", tr_noop("its condition was false")),
    "already_fired": ("✕", tr_noop("it has fired already")),
    "skipped": ("–", tr_noop("it does not apply here")),
    "not_well": ("✕", tr_noop("it needs the step to go well")),
    "offered": ("?", tr_noop("on offer to the room")),
    "broken": ("!", tr_noop("its condition cannot be worked out")),
}
_HELD = {
    "half": tr_noop("kept until the day and the time are both known"),
    "early": tr_noop("held, and checked once its list is there"),
}
_DROPPED = {
    "not_asked": tr_noop("no box collects it"),
    "ambiguous": tr_noop("it could be several things"),
    "to_confirm": tr_noop("it contradicts an earlier value, so the user is asked first"),
    "repair": tr_noop("the message asks the agent to wait, repeat, explain or answer a side question"),
    "paused": tr_noop("it belongs to a paused task, which keeps its own value"),
    "too_late": tr_noop("too late, because a tool has already acted on the old value"),
    "min": tr_noop("below the minimum"),
    "max": tr_noop("above the maximum"),
    "option": tr_noop("not one of the options"),
}


def inspector(conversation: Conversation, detail: Detail) -> None:
    step = conversation.history.steps[detail.step - 1]
    report = _Report(conversation, step, conversation.program_at(step.entries[0].record).design)
    play = workspace().play
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        box = report.design.label_of("states", step.state)
        title = tr("Step {number}: {box}", number=step.number, box=box)
        st.markdown(f"**{literal(title)}**", width="stretch")
        label, icon = (
            (tr("Back"), ":material/arrow_back:")
            if detail.story or detail.comparisons
            else (tr("Close"), ":material/close:")
        )
        st.button(label, icon=icon, type="tertiary", size="small", on_click=play_url.close_step)
    with st.container(horizontal=True, vertical_alignment="center"):
        rewind = guarded(
            lambda: play_url.show(play.rewind(conversation, conversation.history.question_before(step)))
        )
        st.button(tr("Rewind to here"), icon=":material/undo:", size="small", on_click=rewind)
        query = {"design": conversation.listing.design, "select": step.state}
        st.page_link("pages/flow.py", label=tr("Edit this box"), icon=":material/edit:", query_params=query)
    feed(
        "inspector",
        "facts",
        list(report.items()),
        lambda record: play_url.show(play.rewind(conversation, int(record))),
    )


def _with_aside(text: str, aside: str) -> str:
    return text + tr(" ({text})", text=aside)


@dataclass(frozen=True)
class _Report:
    conversation: Conversation
    step: Step
    design: Design

    def items(self) -> Iterator[Item]:
        yield Item(step_sentence(self.conversation, self.step), "summary")
        yield from self._warnings()
        yield from self._changes()
        yield from self._folds()

    def _numbered(self) -> Iterator[tuple[int, Entry]]:
        return enumerate(self.step.entries, self.conversation.history.entries_before_step(self.step.number))

    def _warnings(self) -> Iterator[Item]:
        """What went wrong, which must not be folded away."""
        conversation, design = self.conversation, self.design
        for number, entry in self._numbered():
            yield from violation_items(conversation, number) + thumb_items(conversation, number)
            match event := entry.happening:
                case h.Heard():
                    yield from self._misreading(event, entry)
                case h.Attempted():
                    for breach in event.breaches:
                        value = without_secret_columns(
                            conversation.program_at(entry.record), {"": breach.value}
                        )
                        masked = replace(breach, value=value[""])
                        yield Item(breach_words(design, conversation.secrets, event, masked), "bad", "✕")
                case h.Violated():
                    rule = design.label_of("constraints", event.constraint)
                    yield Item(_with_aside(rule, self._values(event.values)), "bad", tr("Broken:"))

    def _misreading(self, heard: h.Heard, entry: Entry) -> Iterator[Item]:
        """Only a simulated customer's record says what was meant."""
        if not (heard.meaning and (meant := self.conversation.history.records[entry.record].meant)):
            return
        intended, understood = (self._meaning(each) for each in (meant, heard.meaning))
        if intended != understood:
            yield Item(intended, "bad", tr("The customer meant:"))
            yield Item(understood, "bad", tr("The agent understood:"))

    def _meaning(self, meaning: Meaning) -> str:
        unsure = meaning.unsure and tr("perhaps {values}", values=self._values(meaning.unsure))
        parts = [intent_words(self.design, meaning), self._values(meaning.values), unsure or ""]
        return clauses(parts) or trc("no value", "nothing")

    def _changes(self) -> Iterator[Item]:
        design, before, after = self.design, self.step.before, self.step.after
        changed = [name for name, value in after.variables.items() if before.variables.get(name) != value]
        items = list(change_tables(self._lines(changed, before, after)))
        for entry in self.step.entries:
            if isinstance(entry.happening, h.Attempted):
                items += changed_rows(self.conversation, entry, entry.happening)
        for name, status in after.goals.items():
            if before.goals.get(name) != status:
                sides = before.goals.get(name, "inactive"), status
                words = " → ".join(status_word(design, name, side).lower() for side in sides)
                text = labelled(design.label_of("goals", name), words)
                items.append(Item(text, STATUSES[status].look, STATUSES[status].sign))
        yield from items or [Item(tr("No value or goal changed."), "quiet")]

    def _lines(self, names: list[str], *sides: h.Snapshot) -> list[Line]:
        record = self.step.entries[0].record
        shown = [
            safe_values(self.conversation, record, {n: s.variables.get(n) for n in names}) for s in sides
        ]
        return [(self.design.label_of("variables", n), *(side[n] for side in shown)) for n in names]

    def _folds(self) -> Iterator[Item]:
        """No fold holds another, so a model's prompts come last, each in its own."""
        before, after = self.step.before, self.step.after
        arrows = [
            item
            for entry in self.step.entries
            if isinstance(entry.happening, h.Tried)
            for item in self._arrows(entry.happening, entry)
        ]
        kept = [n for n, v in after.variables.items() if v is not None and before.variables.get(n) == v]
        events = list(self._events())
        folds = {
            tr("Everything that happened"): [item for item in events if not item.folded],
            tr("Arrows that were tried"): arrows,
            tr("Values that did not change"): list(value_tables(self._lines(kept, after))),
        }
        yield from (Item(title, "fold", folded=tuple(items)) for title, items in folds.items() if items)
        yield from (item for item in events if item.folded)

    def _events(self) -> Iterator[Item]:
        conversation, before, after = self.conversation, self.step.before, self.step.after
        for entry in self.step.entries:
            yield from self._edits(entry)
            yield from self._event_items(entry)
            yield from step_details.knowledge_items(conversation, entry)
        yield from step_details.sub_agent_items(conversation, self.design, self.step)
        span = " → ".join(duration(side.elapsed) for side in (before, after))
        clock = tr("{span} since the start ({now})", span=span, now=after.now.replace("T", " "))
        yield Item(clock, "quiet", tr("{label}:", label=tr("Clock")))
        if calls := conversation.history.all(h.ModelCall):
            yield Item(totals(calls), "quiet", tr("{label}:", label=tr("Model, in the whole conversation")))

    def _edits(self, entry: Entry) -> Iterator[Item]:
        """The design edits, listed in the first step that ran on them."""
        history, changes = self.conversation.history, self.conversation.changes.get(entry.record)
        if not changes:
            return
        of_record = history.entries[history.entries_before(entry.record) :]
        if entry is next((e for e in of_record if e.step and e in history.steps[e.step - 1].entries), None):
            yield Item("\n".join(changes), lead=tr("✎ Design changed:"))

    def _values(self, values: dict[str, Value]) -> str:
        return step_details.values_line(self.conversation, self.step.entries[0].record, values)

    def _event_items(self, entry: Entry) -> Iterator[Item]:
        design, happening = self.design, entry.happening
        again = rewind_action(str(entry.record - 1))
        match happening:
            case h.Said():
                masked = self.conversation.secrets.text
                yield Item(masked(happening.text) or tr("(nothing, without a model)"), lead=tr("Agent:"))
                if happening.placeholder:
                    yield Item(masked(happening.placeholder), "within quiet", tr("In place of:"))
            case h.ModelCall():
                yield from call_items(happening, self.conversation.secrets)
            case h.Heard():
                scripted = happening.meaning and happening.text is None
                text = happening.text or (tr("(a scripted meaning)") if scripted else tr("(says nothing)"))
                yield Item(self.conversation.secrets.text(text), lead=tr("User:"), actions=again)
                yield from self._attachment_and_speech(happening, entry)
                yield from self._understood(happening, happening.meaning) if happening.meaning else ()
            case h.Missed():
                miss = tr("Miss {count} of {most}", count=happening.count, most=design.settings.max_misses)
                yield Item(miss, "within bad", "!")
            case h.Repaired():
                yield Item(repair_words(design, happening), lead=tr("Built-in repair:"))
            case h.TaskStarted() | h.TaskEnded():
                sign, words, look = task_event_words(design, happening)
                yield Item(words, look, sign)
            case h.Entered(after_task=True):
                yield Item(tr("Back here, now that its task has ended."), "quiet")
            case h.Attempted():
                yield Item(
                    attempt_words(design, happening),
                    "bad" if happening.result == "error" else "",
                    tr("Tool, in the background:") if happening.background else tr("Tool:"),
                    actions=() if happening.missing else again,
                )
            case h.Arrived():
                yield Item(design.event_label(happening.event), lead=tr("Event:"), actions=again)
            case h.Waited():
                yield Item(duration(happening.seconds), lead=tr("Waited:"))
            case h.Took():
                yield Item(design.label_of("states", happening.to), lead=tr("On to:"))
            case h.HandedOff():
                yield step_details.card_item(self.conversation, entry, happening)
            case h.Planned():
                yield step_details.plan_item(self.conversation, entry, happening)
            case h.Proposed():
                yield Item(step_details.proposal_words(design, happening), lead=tr("A yes would store:"))
            case h.OperatorSaid():
                yield Item(
                    self.conversation.secrets.text(happening.text), lead=tr("Operator:"), actions=again
                )
            case h.Overridden():
                words = step_details.override_words(self.conversation, entry, happening)
                yield Item(words, lead=tr("Override:"), actions=again)
            case h.Ended():
                moment = self.conversation.history.records[entry.record].moment
                verdict = VERDICTS[verdict_of(self.conversation.program_at(entry.record), moment)]
                is_last = entry is self.conversation.history.entries[-1]
                story = self.conversation.narrative() if is_last else None
                sign, words, look = (story and story.ending) or verdict
                yield Item(tr(words), look, sign)

    def _attachment_and_speech(self, heard: h.Heard, entry: Entry) -> Iterator[Item]:
        if heard.attachment:
            yield Item(self.conversation.secrets.text(heard.attachment), "within", tr("Attached:"))
        message = self.conversation.history.records[entry.record].answer
        if isinstance(message, Message) and message.speech is not None:
            yield Item(f"{message.speech:.0%}", "within", tr("Speech confidence:"))

    def _understood(self, heard: h.Heard, meaning: Meaning) -> Iterator[Item]:
        notes = [tr("confidence {share}", share=f"{meaning.confidence:.0%}")]
        if meaning.confidence < self.design.settings.min_confidence:
            notes.append(tr("too low to act on"))
        if meaning.emotion is not None:
            notes.append(tr("anger {share}", share=f"{meaning.emotion:.0%}"))
        intents = intent_words(self.design, meaning) or tr("no intent")
        yield Item(_with_aside(intents, commas(notes)), "within", tr("Understood:"))
        for name, value in meaning.values.items():
            text = self._values({name: value})
            if held := _HELD.get(heard.dropped.get(name, "")):
                text = _with_aside(text, tr(held))
            elif name in heard.dropped:
                why = tr(_DROPPED.get(heard.dropped[name], tr_noop("not valid")))
                text = tr("{value} (dropped: {why})", value=text, why=why)
            yield Item(text, "within")
        for name, value in meaning.unsure.items():
            text = _with_aside(self._values({name: value}), tr("not sure, so never stored without a yes"))
            yield Item(text, "within")

    def _arrows(self, tried: h.Tried, entry: Entry) -> Iterator[Item]:
        labels = dict.fromkeys(f"“{self.design.event_label(e, self.step.state)}”" for e in tried.events)
        if not tried.trials and self.step.has(h.TaskStarted, h.TaskEnded, h.Repaired):
            return
        lead = tr("Arrows tried on {events}:", events=commas(labels)) if labels else tr("Arrows tried:")
        yield Item("" if tried.trials else tr("there are none"), lead=lead)
        yield from (self._arrow_check(trial, entry) for trial in tried.trials)

    def _arrow_check(self, trial: h.ArrowCheck, entry: Entry) -> Item:
        program, state = self.conversation.program_at(entry.record), self.step.state
        design, route = program.design, program.route(state, trial.arrow)
        caption = arrow_caption(design, state, route.arrow) if route else ""
        sign, verdict = _VERDICTS[trial.verdict]
        if trial.verdict == "not_well" and state in program.nodes and program.nodes[state].needs_a_yes:
            verdict = tr_noop("only a clear yes takes it")
        line = labelled(f"{caption} → {design.label_of('states', trial.to)}", tr(verdict))
        lines = [tr("From anywhere: {arrow}", arrow=line) if trial.anywhere else line.strip()]
        if route and route.arrow.label and trial.values:
            condition = describe(design, route.arrow.when, current_language())
            lines.append(tr("Only if {condition}", condition=condition))
        if trial.values:
            lines.append(self._values(trial.values))
        return Item("\n".join(lines), f"within {'good' if trial.verdict == 'taken' else 'quiet'}", sign)
