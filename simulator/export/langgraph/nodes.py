"""nodes.py and graph.py: a function for each state, and the graph that holds them."""

from collections.abc import Iterator

from designer.model.builtins import HERE
from designer.model.consent import agreement
from simulator.export.langgraph.routers import Routers, choices, has_open_choice
from simulator.export.langgraph.source import block, call, docstring, first_of, if_any, literal, module
from simulator.export.langgraph.state_contracts import contract_of
from simulator.export.langgraph.writer import Writer, stuck
from simulator.kernel import Node, Route

_BUILD = '''def build_graph(checkpointer: BaseCheckpointSaver | None = None) -> CompiledStateGraph:
    """Interrupts need a checkpointer. The default lasts as long as the process."""
    return builder.compile(checkpointer=checkpointer or InMemorySaver())


# For langgraph.json: the LangGraph server brings its own checkpointer.
graph = builder.compile()'''


class Nodes:
    def __init__(self, writer: Writer, routers: Routers) -> None:
        self._writer, self._routers = writer, routers
        self._functions: list[list[str]] = []
        self._destinations: dict[str, list[str]] = {}
        self._begin()
        for node in writer.program.nodes.values():
            self._state(node)

    def source(self) -> str:
        summary = "A function for each state. It works on the state `s`, and returns the next node."
        return module(summary, *self._functions)

    def graph_source(self) -> str:
        lines = ["builder = StateGraph(State)", 'builder.add_edge(START, "begin")']
        for name, targets in self._destinations.items():
            listed = f"({', '.join(targets)}{',' * (len(targets) == 1)})"
            lines.append(call("builder.add_node", literal(name), f"nodes.{name}", destinations=listed))
        return module("The graph. Each node picks one of its destinations itself.", lines, [_BUILD])

    def _add(self, name: str, doc: list[str], body: list[str], destinations: list[str]) -> None:
        self._functions.append(["@node", *block(f"def {name}(s: State) -> str | None", [*doc, *body])])
        self._destinations[name] = list(dict.fromkeys(destinations)) or ["END"]

    def _targets(self, states: list[str]) -> list[str]:
        writer = self._writer
        return [literal(writer.nodes[s]) if s in writer.design.flow.states else "END" for s in states]

    def _exits(self, node: Node, routes: list[Route]) -> list[str]:
        routes = [*routes, *([] if has_open_choice(node) else node.plain)]
        exits = self._targets([route.arrow.to for route in routes])
        if has_open_choice(node):
            exits.append(literal(self._routers.choice_node(node)))
        return exits + ["END"] * node.dead_end

    def _begin(self) -> None:
        writer, body = self._writer, ["s.said, s.last_lines = [], []"]
        if resume := writer.design.settings.resume:
            reminder = writer.say(writer.program.template(resume.reminder))
            back = ["s.elapsed += decimals(s.hours_away) * 3600", 's.outcome, s.reason = "waiting", ""']
            back += ['s.reached_as, s.jumping = "success", True']
            back += ["s.resuming = None"] * writer.has_returns
            back += ["s.outages = {}"] * any(tool.can_last for tool in writer.program.tools.values())
            body.append('left_early = s.outcome == "abandoned" and not s.someone_else')
            if reminder:
                body += block(f"if left_early and s.hours_away >= {literal(resume.remind_after)}", reminder)
            body += block(
                f"if left_early and s.last_ask and s.hours_away <= {literal(resume.hours)}",
                [*back, "s.hours_away = Decimal(0)", "return s.last_ask"],
            )
        first = writer.design.flow.first
        body += ["open_conversation(s)", self._routers.go_to(first)]
        doc = docstring("Start a conversation, or take back a user who returns after its end.")
        self._add("begin", doc, body, self._targets([first]))

    def _state(self, node: Node) -> None:
        writer, state, routers = self._writer, node.state, self._routers
        name, doc = writer.nodes[node.id], contract_of(writer.design, node)
        exits = self._exits(node, [*node.guarded, *routers.anywhere_from(node)]) if state.leads_on else []
        body = self._opening(node)
        match state.kind:
            case "step":
                self._add(name, doc, body + routers.onward(node), exits)
            case "call":
                self._add(name, doc, [*body, self._call(node), *routers.onward(node)], exits)
            case "ask":
                self._ask(node, doc, body, exits)
            case "wait":
                self._wait(node, doc, body, exits)
            case "return":
                self._return(name, doc, body)
            case "end":
                self._add(name, doc, [*body, f"return s.end({literal(state.outcome)})"], [])
        if has_open_choice(node):
            body = [
                f'reply = interrupt(s.question("choice", choices={literal(list(choices(node)))}))',
                f"return {call('choose', 's', 'reply', routers.chosen(node), skip=routers.skip(node))}",
            ]
            targets = self._targets([route.arrow.to for route in node.plain])
            self._add(routers.choice_node(node), docstring(f"Wait for a choice at `{name}`."), body, targets)

    def _opening(self, node: Node) -> list[str]:
        """All that comes before a state's work. After a digression, what went well is left out."""
        writer, kind, entry = self._writer, node.state.kind, self._entry(node)
        words = [] if kind == "ask" else [*writer.say(node.say, node.instruction), *self._handoff(node)]
        if not node.state.leads_on or all(node.id in route.skipped_in for route in writer.digressions):
            return entry + words
        afresh = f"if not s.resumes({literal(node.id)})"
        if kind == "call":
            return [*block(afresh, entry), *block("elif s.events", self._routers.onward(node)), *words]
        if kind != "wait":
            return block(afresh, entry + words)
        timeout = None if node.state.timeout is None else literal(node.state.timeout)
        waiting = call("wait_on", "s", self._routers.after(node), timeout=timeout)
        return [*block(afresh, entry + words), *block(f"elif to := {waiting}", ["return to"])]

    def _entry(self, node: Node) -> list[str]:
        writer, state = self._writer, node.state
        afresh = state.collect if state.kind == "ask" and state.always_ask else []
        lines = [f"s.{writer.fields[name]} = None" for name in afresh if name in writer.program.collected]
        lines += writer.writes(state.set)
        return (
            block(f"with s.entering({literal(node.id)})", lines)
            if lines
            else [f"s.enter({literal(node.id)})"]
        )

    def _handoff(self, node: Node) -> Iterator[str]:
        writer, handoff = self._writer, node.state.handoff
        if not handoff or node.state.kind not in ("wait", "end"):
            return
        card = {}
        for name in handoff.include:
            code = f"s.{writer.fields[name]}"
            if name not in writer.design.variables:
                code = stuck(f"there is no variable {name}")
            elif {name, *getattr(writer.program.formulas.get(name), "reveals", ())} & writer.program.secrets:
                code = call("masked", code)
            card[name] = f"{literal(writer.fields[name])}: {code}"
        yield f's.handoff = {{"to": {literal(handoff.to)}, "values": {{{", ".join(card.values())}}}}}'

    def _call(self, node: Node) -> str:
        writer, state = self._writer, node.state
        known = {n: f"tools.{writer.tools[n]}" for n in state.use if n in writer.design.capabilities}
        if not state.plans:
            return call("call", "s", *(known.get(name, literal(name)) for name in state.use))
        allowed = ", ".join(code for name, code in known.items() if not state.allow or name in state.allow)
        return call("plan_and_call", "s", f"[{allowed}]", achieve=literal(writer.field_list(state.achieve)))

    def _ask(self, node: Node, doc: list[str], body: list[str], exits: list[str]) -> None:
        writer, routers, collect = self._writer, self._routers, node.state.collect
        name = writer.nodes[node.id]
        if unknown := [each for each in collect if each not in writer.design.variables]:
            self._add(name, doc, [*body, f"return {stuck(f'there is no variable {unknown[0]}')}"], [])
            return
        listener, router = writer.nodes.fresh(f"{name}_reply"), routers.after(node)
        fields, own = literal(writer.field_list(collect)), writer.say(node.say, node.instruction)
        prompts = [(f"s.{writer.fields[each]} is None", writer.program.prompts[each]) for each in collect]
        if collect:
            filled = ['s.report("filled", went_well=True)', f"return {router}(s)"]
            body += block(f"if not s.wanted({fields})", filled)
        body += ["s.said_no = False"] * bool(writer.asks_twice)
        anew = [("s.asks_again", self._put_again(node))] if node.id in writer.asks_twice else []
        if node.say or not prompts:
            asking = own
        else:
            opening = [(test, writer.say(prompt, node.instruction)) for test, prompt in prompts]
            asking = first_of([*anew, *opening[:-1]], opening[-1][1])
        if writer.has_halves and any(writer.design.variables[each].type == "datetime" for each in collect):
            body.append(f"missing = s.unset({fields})")
            asking = block("if len(missing) > 1 or not ask_for_other_half(s, missing)", asking or ["pass"])
        body += asking
        if usual := [
            each
            for each in collect
            if each in writer.program.collected and writer.design.variables[each].usual
        ]:
            body.append(call("offer_the_usual", "s", literal(writer.field_list(usual))))
        if writer.design.settings.resume:
            body.append(f"s.last_ask = {literal(name)}")
        self._add(
            name,
            doc,
            [*body, f"return {literal(listener)}"],
            [literal(listener), *(exits if collect else [])],
        )

        offers = {label: agreement(label) or "" for label in choices(node)} if node.offers else {}
        hearing = call(
            "hear",
            "s",
            "reply",
            router,
            collect=fields if collect else None,
            offers=if_any(offers),
            passes_on=None if node.passes_on in (None, "not_no") else literal(node.passes_on),
            reprompts=if_any(bool(node.reprompts)),
            anywhere=routers.from_anywhere(),
            before_repair=routers.before_repair(node),
            skip=routers.skip(node),
        )
        again = [
            ("s.missed" if n == len(node.reprompts) else f"s.missed and s.misses == {n}", writer.say(words))
            for n, words in enumerate(node.reprompts, 1)
        ]
        again += anew
        again += [(test, writer.say(prompt) or own) for test, prompt in prompts]
        question = call("s.question", '"message"', choices=if_any(list(offers)))
        body = [f"reply = interrupt({question})", *block(f"if to := {hearing}", ["return to"])]
        body += [*first_of(again, own), f"return {literal(listener)}"]
        doc = docstring(f"Wait for the reply to `{name}`, and ask again if it leads nowhere.")
        self._add(listener, doc, body, [*exits, literal(listener)])

    def _put_again(self, node: Node) -> list[str]:
        writer = self._writer
        prompts = [prompt for name in node.asks_for if (prompt := writer.program.prompts[name])]
        first, *others = prompts if prompts and not node.say else [node.say]
        return [*writer.say(first, node.instruction), *(line for each in others for line in writer.say(each))]

    def _wait(self, node: Node, doc: list[str], body: list[str], exits: list[str]) -> None:
        name, routers = self._writer.nodes[node.id], self._routers
        listener = self._writer.nodes.fresh(f"{name}_event")
        self._add(
            name,
            doc,
            [*body, f"return {literal(listener)}"],
            [literal(listener), *(exits if self._writer.digressions else [])],
        )
        timeout = None if node.state.timeout is None else literal(node.state.timeout)
        events = list(dict.fromkeys(event for route in node.guarded for event in route.arrow.event))
        waiting = call(
            "wait_for_event",
            "s",
            "reply",
            routers.after(node),
            timeout=timeout,
            anywhere=routers.from_anywhere(),
            handed_off=if_any(bool(node.state.handoff)),
            skip=routers.skip(node),
        )
        question = call("s.question", '"event"', choices=if_any(events), timeout=timeout)
        body = [f"reply = interrupt({question})", f"return {waiting}"]
        self._add(
            listener, docstring(f"Wait for an outside event at `{name}`."), body, [*exits, literal(listener)]
        )

    def _return(self, name: str, doc: list[str], body: list[str]) -> None:
        writer, flow = self._writer, self._writer.design.flow
        places: list[str] = []
        for source, arrow in flow.arrows():
            if arrow.return_to != HERE:
                places.append(arrow.return_to)
            else:
                places += [source] if source else [n for n, state in flow.states.items() if state.leads_on]
        back = {place: writer.nodes[place] for place in places if place in flow.states}
        body += block("if not s.returns", [f"return {stuck('there is nowhere to return to')}"])
        body += ["point, s.jumping = s.returns.pop(), True"]
        body += ['s.resuming = point if "reached_as" in point else None'] * bool(writer.digressions)
        if all(place == node for place, node in back.items()) and back.keys() >= set(places) - {""}:
            body.append('return point["state"]')
        else:
            body.append(f'return {literal(back)}.get(point["state"])')
        self._add(name, doc, body, self._targets(list(back)))
