"""What the agent must do beyond its diagram: its tasks, and the built-in repairs that are on."""

from designer.edits.tasks import goals_of
from designer.i18n import tr, tr_noop, trc
from designer.model.kinds import RepairName
from designer.model.repair import REPAIR_EXAMPLES, Rewording, repair_label, repairs_open_to
from simulator.export.common.tables import Table
from simulator.export.common.words import Words
from simulator.kernel import Program

_MOST_EXAMPLES = 3
_REQUIREMENTS: dict[RepairName, str] = {
    "hold_on": tr_noop("Say that it will wait, and keep the question open."),
    "repeat": tr_noop("Say its last lines again."),
    "why": tr_noop("Give the reason for the question, and ask it again."),
    "aside": tr_noop("Answer from its knowledge, store nothing, and ask again for what is missing."),
    "correction": tr_noop(
        "Go back to the first step that used the old value, and ask for consent again. "
        "Once a tool has changed something, keep the old value and say that it is too late."
    ),
    "switch": tr_noop("Pause this task with its values, do the other, and then ask whether to go on."),
    "queue": tr_noop("Say that the further requests come afterwards, and do them in order."),
    "drop": tr_noop("Stop the task, and go on to whatever was paused or queued."),
    "rephrase": tr_noop("Never repeat itself word for word: say what it needs, with options or an example."),
}


def tasks_table(words: Words) -> Table:
    design, rows = words.design, []
    for name, task in design.tasks.items():
        intent = design.intents.get(task.intent)
        examples = intent.public_examples[:_MOST_EXAMPLES] if intent else []
        states = design.flow.states
        callers = (box for box, state in states.items() if state.kind == "task" and state.run == name)
        runs = (states[box].run for box in design.states_in(name) if states[box].kind == "task")
        rows.append(
            [
                design.label_of("tasks", name),
                "\n".join(f"“{each}”" for each in examples)
                or (task.intent and design.event_label(task.intent)),
                words.labels(
                    "tasks", (other for other, each in design.tasks.items() if name in each.requires)
                ),
                words.labels("states", callers),
                words.labels("tasks", task.requires),
                words.labels("tasks", runs),
                words.labels("goals", goals_of(design, name)),
                task.note,
            ]
        )
    headings = [
        trc("report", "Task"),
        trc("report", "Starts when the user says"),
        trc("report", "Required by"),
        trc("report", "Run by the box"),
        trc("report", "Requires"),
        trc("report", "Runs the task"),
        trc("report", "Goal"),
        trc("report", "Note"),
    ]
    return Table(headings, rows)


def repairs_table(words: Words, program: Program) -> Table:
    """Those that can happen in this design."""
    rows = []
    for name in repairs_open_to(bool(program.tasks)):
        if name in program.repairs and (name != "aside" or program.answers_asides):
            setting = words.design.repair.get(name)
            wording = words.line(setting.say) if isinstance(setting, Rewording) else ""
            rows.append(
                [repair_label(name), f"“{tr(REPAIR_EXAMPLES[name])}”", tr(_REQUIREMENTS[name]), wording]
            )
    headings = [
        trc("report", "Repair"),
        trc("report", "When the user says something like"),
        trc("report", "The agent must"),
        trc("report", "In the team's words"),
    ]
    return Table(headings, rows)


def repairs_switched_off(words: Words) -> str:
    return words.joined(
        repair_label(name) for name, setting in words.design.repair.items() if setting is False
    )
