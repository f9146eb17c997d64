"""Every word that the canvas's scripts show."""

from designer.i18n import speaking, tr, tr_noop, trc
from designer.layout.diagrams import DiagramName
from designer.model import Design
from designer.values import Document

STATE_KINDS = {
    "step": tr_noop("Does or says something"),
    "ask": tr_noop("Asks the user"),
    "call": tr_noop("Uses a tool"),
    "wait": tr_noop("Waits for an outside event"),
    "task": tr_noop("Runs another task"),
    "return": tr_noop("Goes back to where the user was"),
    "end": tr_noop("Ends the conversation"),
}


def viewing_words(design: Design, name: DiagramName) -> Document:
    with speaking(design.language):
        drawn = {"start": tr("▶ Start"), "all": trc("gate", "AND"), "any": trc("gate", "OR")}
    return {
        **drawn,
        "canvas": tr("flow canvas") if name == "flow" else tr("goals canvas"),
        "fold": tr("− Fold"),
        "unfold": tr("+ Unfold"),
        "open": tr("Open ›"),
        "all_tasks": tr("All tasks"),
        "open_tasks": tr("Open tasks"),
        "task_statuses": {
            "running": "● {task}",  # not shown
            "paused": tr("{task} (paused)", task="{task}"),
            "queued": tr("{task} (queued)", task="{task}"),
        },
        "go_to": tr("Go to…"),
        "groups": tr("Go to a task or a group") if design.tasks else tr("Go to a group"),
        "unseen": tr("Next change ({count} out of view)", count="{count}"),
        "buttons": {
            "zoom_out": ["−", tr("Zoom out")],
            "zoom_in": ["+", tr("Zoom in")],
            "fit": [trc("canvas", "Fit")] * 2,
        },
    }


def editing_words(design: Design, name: DiagramName) -> Document:
    words, is_flow = viewing_words(design, name), name == "flow"
    with speaking(design.language):
        words["new_box"] = tr("New step") if is_flow else tr("New goal")
    words["buttons"] |= {
        "add": [tr("+ Box"), tr("Add a box")] if is_flow else [tr("+ Goal"), tr("Add a goal")],
        "new_task": [tr("+ Task"), tr("New task")],
        "note": [tr("+ Note"), tr("Add a sticky note")],
        "remove": [tr("Delete"), tr("Delete the selection")],
        "copy": [trc("canvas", "Copy"), tr("Copy the selected boxes")],
        "paste": [tr("Paste"), tr("Paste the copied boxes")],
        "undo": [tr("Undo")] * 2,
        "redo": [tr("Redo")] * 2,
        "tidy": [tr("Tidy up")] * 2,
        "help": ["?", tr("How to draw")],
    }
    return words | {
        "label": trc("canvas", "Label"),
        "box_prompt": tr("What happens here?") if is_flow else tr("Name the goal"),
        "first_box": tr("Double-click the box, and type the task's first question. Tab adds the next box."),
        "card": _card_words(),
        "note": {
            "name": tr("Sticky note"),
            "prompt": tr("A thought or a doubt"),
            "ask": [tr("Make it an open question")] * 2,
            "remove": ["✕", tr("Delete the note")],
        },
        "link_prompt": tr("When is it taken?"),
        "saving": tr("Saving…"),
        "unsaved": tr("Saves when you leave the field"),
        "saved": tr("Saved"),
        "not_saved": tr("Some text is not saved"),
        "arrived": tr("N selects the next box, and ? lists the keys. Esc and then Tab leaves."),
        "aiming": tr("Choose where it leads with the arrow keys, and press Enter. Esc cancels."),
        "help": [
            *(_flow_help() if is_flow else _goals_help()),
            *(_task_help() if is_flow and design.tasks else []),
            *_common_help(),
        ],
    }


def _card_words() -> Document:
    return {
        "open": [trc("box card", "✎ Edit"), tr("Edit at the box")],
        "close": ["✕", tr("Close the card")],
        "says": trc("box card", "Says"),
        "does": trc("box card", "Does"),
        "collects": trc("box card", "Collects"),
        "say_prompt": tr("The agent's words"),
        "detail_prompt": tr("Type a detail and press Enter"),
        "drop": tr("Stop collecting {name}", name="{name}"),
        "kinds": {kind: tr(name) for kind, name in STATE_KINDS.items()},
        "ends_task": tr("Ends the task"),
    }


def editing_hints(name: DiagramName) -> list[str]:
    """For an empty canvas, and for one with its first box."""
    if name == "flow":
        return [
            tr("Double-click here, and type the agent's first question."),
            tr(
                "Press Tab for the next box, or drag from a box's dot. "
                "A label that ends in “?” asks the user."
            ),
        ]
    return [
        tr("Double-click here, and name what counts as success."),
        tr("Press Tab to add a goal under the selected one."),
    ]


def _flow_help() -> list[list[str]]:
    return [
        [tr("Double-click, or Enter"), tr("add a box, or label a box or an arrow")],
        [trc("key", "Tab"), tr("add the next box")],
        ["E", tr("edit what the box says, does and collects")],
        [tr("Drag a box's dot, or C"), tr("connect it to another box")],
        [tr("Drag an arrow's end, or C"), tr("reconnect it")],
        [tr("Fold, Unfold, or Space"), tr("show a sub-agent as one box, or open it")],
        ["Ctrl + C, Ctrl + V", tr("copy boxes, and paste them in any design")],
    ]


def _task_help() -> list[list[str]]:
    return [
        [tr("Double-click a card, or Space"), tr("open its task")],
        [tr("Drag a card's dot to another card"), tr("make it require that task")],
    ]


def _goals_help() -> list[list[str]]:
    return [
        [tr("Double-click, or Enter"), tr("add a goal, or rename one")],
        [trc("key", "Tab"), tr("add a goal under this one")],
        [tr("Drop a goal on another"), tr("give it that parent")],
        ["C", tr("choose a goal to put under this one")],
        [tr("Click AND or OR, or Space"), tr("switch between them")],
    ]


def _common_help() -> list[list[str]]:
    return [
        [tr("N, or Shift + arrow keys"), tr("go to the next box, or to a neighbour")],
        ["A", tr("go through the box's arrows")],
        ["S", tr("add a sticky note")],
        [tr("Arrow keys"), tr("move the selected boxes")],
        [trc("key", "Delete"), tr("delete the selection")],
        [tr("Shift + drag or click"), tr("select several")],
        [tr("Drag or scroll"), tr("look around")],
        [tr("Ctrl + scroll, or + − 0"), tr("zoom in, zoom out, fit")],
        ["Ctrl + Z, Ctrl + Y", tr("undo, redo")],
        [tr("Esc, then Tab"), tr("leave the canvas")],
    ]
