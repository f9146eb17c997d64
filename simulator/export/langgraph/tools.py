"""Generates tools.py, with the functions to fill in, and mocks.py, with the design's outcomes."""

from designer.analysis.planner import must_follow, outputs_of
from designer.model import Capability
from designer.model.contract import OutputTerms, Terms
from designer.model.kinds import GOOD_KINDS
from simulator.export.langgraph.declarations import limits_of
from simulator.export.langgraph.sample_tables import operation_code, operation_in_words
from simulator.export.langgraph.source import (
    block,
    call,
    docstring,
    first_of,
    if_any,
    literal,
    mapping,
    module,
)
from simulator.export.langgraph.writer import Writer
from simulator.kernel import Tool


def tools_source(writer: Writer) -> str:
    summary = (
        "The tools to fill in. Each reads its inputs from the state, writes its outputs to it, and returns "
        "the name of an outcome. Limits, retries and fallbacks are applied around it."
    )
    return module(
        "agent.tools", summary, *(_tool(writer, name, tool) for name, tool in writer.program.tools.items())
    )


def mocks_source(writer: Writer) -> str:
    summary = "The design's stand-ins for the tools. A test may pass the outcome to force."
    return module(
        "agent.mocks", summary, *(_mock(writer, name, tool) for name, tool in writer.program.tools.items())
    )


def _tool(writer: Writer, name: str, tool: Tool) -> list[str]:
    design, capability, function = writer.design, tool.capability, writer.tools[name]
    planned = any(state.plans and name in state.use for state in design.flow.states.values())
    # A real service reports for itself that no row matched.
    no_match = {} if capability.verb in (None, "add") or "empty" in tool.outcomes else {"empty": "empty"}
    decorator = call(
        "@tool",
        literal(name),
        outcomes=literal({**tool.outcomes, **no_match}),
        inputs=if_any(writer.field_list(capability.inputs)),
        takes=_terms(writer, dict(capability.takes)),
        gives=_terms(writer, dict(capability.gives)),
        retry_on=if_any(capability.retry.outcomes),
        waits=if_any(capability.retry.waits),
        fallback=if_any(capability.fallback),
        background=if_any(capability.background),
        changes_something=if_any(tool.changes_something),
        outputs=if_any(planned and writer.field_list(outputs_of(capability))),
        after=if_any(planned and must_follow(design, name)),
    )
    doc = docstring(capability.label or name, *_contract(writer, capability))
    return [decorator, *block(f"def {function}(s: State) -> str", [*doc, f"return mocks.{function}(s)"])]


def _terms(writer: Writer, terms: dict[str, Terms]) -> str | None:
    def limits(each: Terms) -> str:
        due = None
        if isinstance(each, OutputTerms) and each.promised != "ok":
            due = literal([kind for kind in GOOD_KINDS if each.is_due(kind)])
        return call("Limits", **limits_of(each), due=due)

    return mapping({writer.fields[name]: limits(each) for name, each in terms.items()}) if terms else None


def _contract(writer: Writer, capability: Capability) -> list[str]:
    def described(verb: str, name: str, terms: Terms | None) -> str:
        about = [terms.meaning, terms.field and f"(API field {terms.field})"] if terms else []
        return f"{verb} s.{writer.fields[name]}{': ' * any(about)}{' '.join(about)}"

    facts = {"Owner": capability.owner, "Version": capability.version, "Model prompt": capability.prompt}
    lines = [capability.purpose, capability.note, *(f"{key}: {text}" for key, text in facts.items() if text)]
    lines += operation_in_words(writer.design, capability)
    lines += [described("Reads", name, capability.takes.get(name)) for name in capability.all_inputs]
    lines += [described("Writes", name, capability.gives.get(name)) for name in outputs_of(capability)]
    for name, outcome in capability.outcomes.items():
        about = "; ".join(filter(None, [outcome.label, outcome.code, outcome.response, outcome.note]))
        lines += [f"Returns “{name}”: {about}"] if about else []
    return lines


def _unforced(writer: Writer, name: str, tool: Tool) -> tuple[list[tuple[str, str]], str]:
    """Each test with the outcome that it gives, and the outcome otherwise. Chance gives the heaviest."""
    weights = {key: weight for key, weight in tool.weights.items() if weight}
    others = {key: weight for key, weight in weights.items() if key not in tool.outages}
    heaviest, memory = max(weights, key=weights.__getitem__, default=""), f"s.outages[{literal(name)}]"
    tests = [(f"s.outages.get({literal(name)})", memory)] * tool.can_last
    if weights and not others:
        return tests, literal(heaviest)
    whens = [
        (writer.code(result.when, attempting=name).text, literal(key))
        for key, result in tool.results.items()
        if result.when
    ]
    if heaviest in tool.outages:
        # An outcome that a condition gives has the weight of all the others.
        place = 0 if weights[heaviest] > sum(others.values()) else len(whens)
        whens.insert(place, (f"{literal(name)} not in s.outages", literal(heaviest)))
    usual = (
        literal(max(others, key=others.__getitem__))
        if others
        else call("no_outcome", literal(f"{name} has no outcome"))
    )
    return tests + whens, usual


def _mock(writer: Writer, name: str, tool: Tool) -> list[str]:
    tests, likeliest = _unforced(writer, name, tool)
    conditions = [(test, [f"outcome = {outcome}"]) for test, outcome in tests]
    if conditions:
        body = first_of([("forced", ["outcome = forced"]), *conditions], [f"outcome = {likeliest}"])
    else:
        body = [f"outcome = forced or {likeliest}"]
    if tool.can_last:
        lasting = [key for key, result in tool.results.items() if result.outcome.lasts]
        body.append(f's.outages[{literal(name)}] = outcome if outcome in {literal(lasting)} else ""')
    for key, result in tool.results.items():
        seconds = [f"s.elapsed += {literal(result.outcome.seconds)}"] if result.outcome.seconds else []
        operation = operation_code(writer, tool.capability) if result.outcome.kind == "ok" else []
        if effects := seconds + operation + writer.writes(result.outcome.set):
            body += block(f"if outcome == {literal(key)}", effects)
    head = f"def {writer.tools[name]}(s: State, forced: str | None = None) -> str"
    return block(head, [*body, "return outcome"])
