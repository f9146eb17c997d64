"""The step inspector: what was heard, tried and changed in one step."""

from collections.abc import Iterator
from dataclasses import dataclass

import streamlit as st

from designer.analysis.labels import arrow_caption, duration
from designer.expressions.describe import describe
from designer.i18n import commas, current_language, tr, tr_noop
from designer.model import Design
from designer.values import Value
from pages.widgets.components.feed import Item, feed
from pages.widgets.components.labels import intent_words, status_word
from pages.widgets.components.tool_attempts import attempt_words, breach_words
from pages.widgets.play import step_details
from pages.widgets.play.model_calls import call_items, totals
from pages.widgets.play.replies import rewind_action, thumb_items, violation_items
from pages.widgets.play.table_rows import row_items
from pages.widgets.shell import play_url
from pages.widgets.shell.play_url import Detail
from pages.widgets.shell.session import guarded, literal, workspace
from simulator.conversation.event_words import repair_words, task_event_words
from simulator.conversation.history import Entry, Step
from simulator.conversation.verdict import STATUSES, VERDICTS, verdict_of
from simulator.kernel import Meaning, Message
from simulator.kernel import trace as h
from simulator.narratives.names import is_rows, labelled, rows_words, value_words, values_words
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
_MOST_UNFOLDED = 2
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
        yield Item(tr("What happened"), "heading")
        conversation, happened = self.conversation, list[Item]()
        first = conversation.history.entries_before_step(self.step.number)
        for number, entry in enumerate(self.step.entries, first):
            happened += self._edits(entry)
            happened += self._event_items(entry)
            happened += violation_items(conversation, number) + thumb_items(conversation, number)
            happened += step_details.knowledge_items(conversation, entry)
        yield from happened or [Item(tr("Nothing yet."), "quiet")]
        yield from step_details.sub_agent_items(conversation, self.design, self.step)
        yield from self._changes()
        if calls := self.conversation.history.all(h.ModelCall):
            yield Item(tr("Model, in the whole conversation"), "heading")
            yield Item(totals(calls))

    def _edits(self, entry: Entry) -> Iterator[Item]:
        """The design edits, listed in the first step that ran on them."""
        history, changes = self.conversation.history, self.conversation.changes.get(entry.record)
        if not changes:
            return
        of_record = history.entries[history.entries_before(entry.record) :]
        if entry is next((e for e in of_record if e.step and e in history.steps[e.step - 1].entries), None):
            yield Item("\n".join(changes), lead=tr("✎ Design changed:"))

    def _values(self, values: dict[str, Value]) -> str:
        return values_words(self.design, self.conversation.shown(self.step.entries[0].record, values))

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
            case h.Tried():
                yield from self._arrows(happening, entry)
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
                for breach in happening.breaches:
                    words = breach_words(design, self.conversation.secrets, happening, breach)
                    yield Item(words, "within bad", "✕")
                yield from row_items(self.conversation, entry, happening)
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
        passed = [
            trial for trial in tried.trials if trial.anywhere and trial.verdict not in ("taken", "broken")
        ]
        if len(passed) > _MOST_UNFOLDED:
            folded = tuple(self._arrow_check(trial, entry) for trial in passed)
            yield Item(
                tr("{count} from anywhere did not apply", count=len(passed)),
                "within quiet",
                folded=folded,
            )
        else:
            passed = []
        yield from (self._arrow_check(trial, entry) for trial in tried.trials if trial not in passed)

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

    def _value(self, name: str, value: Value) -> str:
        """A list of rows is only counted: the step that found them shows the first few."""
        variable = self.design.variables.get(name)
        if is_rows(value) and variable and not (variable.source or variable.secret) and self.design.tables:
            return rows_words(value)
        return value_words(self.conversation.shown(self.step.entries[0].record, {name: value})[name])

    def _variables(self) -> Iterator[Item]:
        before, after, unchanged = self.step.before.variables, self.step.after.variables, []
        for name, value in after.items():
            was, now = (self._value(name, side.get(name)) for side in (before, after))
            label = self.design.label_of("variables", name)
            if before.get(name) != value:
                yield Item(f"{was} → {now}", lead=tr("{label}:", label=label))
            else:
                unchanged.append(Item(labelled(label, now), "quiet"))
        if unchanged:
            yield Item(tr("{count} unchanged", count=len(unchanged)), "quiet", folded=tuple(unchanged))

    def _changes(self) -> Iterator[Item]:
        design, before, after = self.design, self.step.before, self.step.after
        if after.variables:
            yield Item(tr("Variables, before → after"), "heading")
            yield from self._variables()
        yield Item(tr("Goals and constraints"), "heading")
        moved = {name: status for name, status in after.goals.items() if before.goals.get(name) != status}
        for name, status in moved.items():
            was, now = (
                status_word(design, name, s).lower() for s in (before.goals.get(name, "inactive"), status)
            )
            yield Item(
                labelled(design.label_of("goals", name), f"{was} → {now}"),
                STATUSES[status].look,
                STATUSES[status].sign,
            )
        for broken in self.step.all(h.Violated):
            yield Item(
                _with_aside(design.label_of("constraints", broken.constraint), self._values(broken.values)),
                "bad",
                tr("Broken:"),
            )
        if not moved and not self.step.all(h.Violated):
            yield Item(tr("None changed."), "quiet")
        yield Item(tr("Clock"), "heading")
        span = " → ".join(duration(side.elapsed) for side in (before, after))
        yield Item(tr("{span} since the start ({now})", span=span, now=after.now.replace("T", " ")))
