"""The sentences of a typed batch that were misread, each of which can become an example."""

import streamlit as st

from designer.i18n import sentences, tr, trn
from designer.model import Design
from pages.widgets.components.feed import Action, Item, feed
from pages.widgets.shell.open_in_play import open_in_play
from pages.widgets.shell.session import notify, workspace
from simulator.workspace.misunderstood import Lesson, MisreadSentence, Misunderstanding
from simulator.workspace.what_if import BatchReport

_WORDINGS_IN_VIEW = 2


def misunderstood(design_id: str, found: BatchReport) -> None:
    if not (groups := found.misunderstandings):
        st.info(tr("No misreading changed a conversation. A question that takes any reply tests none."))
        return
    design = workspace().designs.open(design_id).design
    lessons = {each.lesson.words: each.lesson for g in groups for each in g.sentences if each.lesson}

    def act(value: str) -> None:
        verb, _, subject = value.partition(" ")
        if verb == "open":
            open_in_play(workspace().what_if.store_run(design_id, found, int(subject)))
        elif subject in lessons:
            _announce(design, lessons[subject], workspace().what_if.teach(design_id, lessons[subject]))

    feed("misunderstood", "facts", [item for group in groups for item in _items(design, group)], act)


def _items(design: Design, group: Misunderstanding) -> list[Item]:
    times = trn("{count} time", "{count:,} times", group.times)
    cost = (
        tr("{count:,} of those were in conversations that misreadings lost.", count=group.lost)
        if group.lost
        else tr("No customer was lost by it.")
    )
    wordings = [_wording(design, each) for each in group.sentences]
    items = [Item(sentences(group.headline(design), cost), "heading", times), *wordings[:_WORDINGS_IN_VIEW]]
    if folded := wordings[_WORDINGS_IN_VIEW:]:
        rarer = [Item(tr("Rarer ones, not listed: {count:,}.", count=group.more), "quiet")] * bool(group.more)
        items.append(Item(tr("More wordings"), "within quiet", folded=(*folded, *rarer)))
    return items


def _wording(design: Design, sentence: MisreadSentence) -> Item:
    lesson, actions = sentence.lesson, [Action(tr("Open one"), f"open {sentence.count.run}")]
    tags = [tr("from an example, read without it")] if sentence.is_from_an_example else []
    if lesson and lesson.is_known_to(design):
        tags.append(tr("✓ added"))
    elif lesson:
        is_synonym = lesson.variable in design.variables and design.variables[lesson.variable].options
        text = tr("Add as a synonym") if is_synonym else tr("Add as an example")
        actions.insert(0, Action(text, f"teach {lesson.words}", _lesson_words(design, lesson)))
    text = f"“{sentence.text}” {sentence.reading() if sentence.reading else ''}".rstrip()
    return Item(text, "within", actions=tuple(actions), tags=tuple(tags))


def _lesson_words(design: Design, lesson: Lesson) -> str:
    owner = (
        design.event_label(lesson.intent) if lesson.intent else design.label_of("variables", lesson.variable)
    )
    return tr("“{words}” for “{owner}”", words=lesson.words, owner=owner)


def _announce(design: Design, lesson: Lesson, broken: list[str]) -> None:
    notify(
        tr("Added {lesson}. Undo on the Flow page takes it back.", lesson=_lesson_words(design, lesson)), True
    )
    if broken:
        notify(
            trn(
                "{count} scenario no longer passes: “{name}”.",
                "{count} scenarios no longer pass, such as “{name}”.",
                len(broken),
                name=broken[0],
            )
        )
