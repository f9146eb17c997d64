"""A flow in which the tools can be tried at once: a menu, and a short task for each."""

from designer.edits.draft import RESERVED_IDS, given, id_for
from designer.expressions import escape
from designer.i18n import tr
from designer.importers.api.mock_values import as_written
from designer.values import Document

# More would not be a menu that anyone could choose from.
MAX_TASKS = 20
_OUTPUTS_SAID = 5


def trial_flow(tools: Document, variables: Document, samples: Document) -> Document:
    """The design's `intents`, `tasks` and `flow`. `samples` has values for each tool's required inputs."""
    states = {"menu": {"label": tr("Menu"), "kind": "ask", "say": tr("How can I help?")}}
    intents: Document = {}
    tasks: Document = {}
    for name, tool in list(tools.items())[:MAX_TASKS]:
        intent = id_for(name, {*intents, *RESERVED_IDS["intents"]})
        intents[intent] = {"label": tool["label"], "examples": [tool["label"]]}
        tasks[name] = {"label": tool["label"], "intent": intent}
        states |= _task(name, tool, variables, samples[name])
    return given(intents=intents, tasks=tasks, flow={"start": "menu", "states": states})


def _task(name: str, tool: Document, variables: Document, sample: Document) -> Document:
    # Nobody can say a record, or a list of anything but options.
    asked = [
        each
        for each in sample
        if variables[each]["type"] not in ("record", "list") or "options" in variables[each]
    ]
    preset = {
        each: as_written(value) for each, value in sample.items() if each not in asked and value is not None
    }
    kinds = {outcome["kind"] for outcome in tool["outcomes"].values()}
    steps: Document = {}
    if asked:
        steps["ask"] = {"label": tr("Ask for the details"), "kind": "ask", "collect": asked}
    if tool["layer"] == "action":
        question = tr("{action}: shall I go ahead?", action=escape(tool["label"]))
        steps["confirm"] = {"label": tr("Confirm"), "kind": "ask", "say": question}
    steps["call"] = given(label=tool["label"], kind="call", set=preset, use=[name])
    for step, following in zip(steps, list(steps)[1:], strict=False):
        steps[step]["next"] = [{"to": f"{name}__{following}"}]
    ends = {"done": _end(tr("Done"), _results(tool, variables), "success")}
    steps["call"]["next"] = [
        {"event": [kind for kind in ("ok", "partial") if kind in kinds], "to": f"{name}__done"}
    ]
    if "empty" in kinds:
        ends["empty"] = _end(
            tr("Nothing found"),
            tr("I could not find anything with those details. Please check them, and I will look again."),
            "failure",
        )
        steps["call"]["next"].append({"event": ["empty"], "to": f"{name}__empty"})
    ends["failed"] = _end(
        tr("Failed"),
        tr("Sorry, the system could not do that. Please check the details, and I will try again."),
        "failure",
    )
    steps["call"]["next"].append({"event": ["error"], "to": f"{name}__failed"})
    if "confirm" in steps:
        ends["declined"] = _end(tr("Declined"), tr("All right, I have changed nothing."), "failure")
        steps["confirm"]["next"] = [
            {"event": ["affirm"], "to": f"{name}__call"},
            {"event": ["deny"], "to": f"{name}__declined"},
        ]
    return {f"{name}__{step}": state | {"group": name} for step, state in (steps | ends).items()}


def _end(label: str, words: str, outcome: str) -> Document:
    return {"label": label, "kind": "end", "say": words, "outcome": outcome}


def _results(tool: Document, variables: Document) -> str:
    results = [each.get("set", {}) for each in tool["outcomes"].values() if each["kind"] in ("ok", "partial")]
    said = [
        each
        for each in results[0]
        if all(each in other for other in results) and not variables[each].get("secret")
    ]
    lines = [
        tr("{label}: {value}", label=escape(variables[each]["label"]), value=f"{{{each}}}")
        for each in said[:_OUTPUTS_SAID]
    ]
    return "\n".join([tr("Done."), *lines])
