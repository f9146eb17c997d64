"""Tasks and tables for random designs: working happy paths, with some of their parts drawn at random."""

from typing import get_args

from designer.model.kinds import TaskStatus

TABLES = {
    "people": [{"who": "Ann", "x": 1}, {"who": "Bo", "x": 3}],
    "stock": [
        {"shelf": "top", "colour": "red", "weight": 2, "free": True},
        {"shelf": "top", "colour": "blue", "weight": 2, "free": True},
        {"shelf": "low", "colour": "red", "weight": 5, "free": True},
        {"shelf": "back", "colour": "green", "weight": 1, "free": False},
    ],
    "loans": [{"who": "Ann", "colour": "green"}],
}
CONDITIONS = [
    "done('borrow')", "not done('verify')", "len(tables.loans) > 1", "thing.weight > 2", "shelf == 'top'",
    "len(where(tables.stock, 'free', true)) < 3",
]  # fmt: skip
ENDINGS = ["success", "failure", "dropped"]


class TaskGenerator:
    """Adds to a document that `draw` has made, whose states stay, inside or outside the tasks."""

    def __init__(self, draw, document):
        self.draw, self.document = draw, document
        self.one, self.one_in, self.maybe = draw.one, draw.one_in, draw.maybe

    def add(self):
        document, flow = self.document, self.document["flow"]
        document["tables"] = TABLES
        document["variables"] |= self.variables()
        document["capabilities"] |= self.capabilities()
        document["intents"] |= {"borrow": {"examples": ["lend me one"]}, "give_back": {}}
        if not self.one_in(3):
            document["knowledge"] = {"hours": {"questions": ["When do you open?"], "answer": "At nine."}}
        if self.one_in(6):
            self.add_a_path_without_tasks(flow)
            return
        document["settings"]["max_steps"] += 12
        document["tasks"] = self.tasks()
        self.add_states(flow)
        if self.one_in(2):
            document["goals"] = {
                "root": {"any": ["there", "few"]},
                "there": {"success": "done('borrow')"},
                "few": {"success": self.one("done('give_back')", "len(tables.loans) == 0")},
            }
        if self.one_in(3):
            document.pop("personas", None)
        else:
            document["personas"] = (document.get("personas", {}) if self.one_in(3) else {}) | self.customer()
        for scenario in document.get("scenarios", {}).values():
            scenario["expect"]["tasks"] = {"borrow": self.one(*get_args(TaskStatus)), "verify": None}

    def variables(self):
        return {
            "who": {"examples": ["Ann", "Bo", "Eve"], **self.maybe(6, keep=True, secret=True)},
            "person": {"type": "record"},
            "shelf": {"from": "tables.stock.shelf", **self.maybe(8, confirm_change=True, usual=True)},
            "things": {"type": "list"},
            "thing": {"type": "record", "from": "things", "show": "{row.colour}, {row.weight} kg"},
            "held": {"type": "list"},
            "returned": {"type": "list", "from": "held", **self.maybe(2, show="{row.colour}")},
        }

    def capabilities(self):
        flaky = {"done": {"weight": 5, "set": {"n": "= n + 1"}}, "down": {"kind": "error"}}
        free = {"table": "stock", "where": {"shelf": "= shelf", "free": True}, "into": "things"}
        picked = {"shelf": "= thing.shelf", "colour": "= thing.colour"}
        people = "nowhere" if self.one_in(40) else "people"
        return {
            "identify": {
                "inputs": ["who"],
                "find": {"table": people, "where": {"who": "= who"}, "into": "person"},
            },
            "search": {"inputs": ["shelf"], "find": free | self.maybe(3, only="row.weight < 5 + n")},
            "take": {
                "inputs": ["thing"],
                "change": {"table": "stock", "where": picked, "set": {"free": "= not row.free"}},
                **self.maybe(2, outcomes=flaky),
            },
            "lend": {
                "inputs": self.one(["thing"], ["who", "shelf", "thing"]),
                "add": {"table": "loans", "row": {"who": "= who", "colour": "= thing.colour"}},
            },
            "announce": {"layer": "action", "inputs": self.one(["shelf"], [])},
            "loans_of": {"find": {"table": "loans", "where": {"who": "= who"}, "into": "held"}},
            "forget": {
                "inputs": ["returned"],
                "remove": {"table": "loans", "where": {"who": "= who"}, "only": "row in returned"},
            },
        }

    def tasks(self):
        return {
            "verify": self.maybe(12, intent="go", requires=["borrow"]),
            "borrow": {
                "intent": "borrow",
                "requires": self.one(["verify"], ["verify"], [], ["verify", "desk"]),
            },
            "give_back": {
                "intent": "give_back",
                "requires": self.one(["verify"], ["verify"], ["borrow"], []),
                **self.maybe(4, start=lambda: self.one("list", "which"), label="Give things back"),
            },
            "desk": self.maybe(2, intent="go") | self.maybe(4, requires=["verify"]),
        }

    def borrowing(self):
        after_search = self.one("pick", "pick", "pick", "early_write")
        states = {
            "where": ask(["shelf"], "look"),
            "look": call("search", after_search, empty="none_free"),
            "none_free": {"say": "Nothing is free.", "next": [{"to": "where"}]},
            "pick": ask(["thing"], "sure"),
            "sure": confirm("Shall I lend you {thing}?", "take", "pick"),
            "take": call("take", "lend", error="not_lent", empty="not_lent"),
            "lend": call("lend", self.one("lent", "lent", "more")),
            "more": confirm("Shall I send a receipt?", "lent", "lent"),
            "lent": {"kind": "end", "say": "It is yours."},
            "not_lent": {"say": "That did not work."},
        }
        if after_search == "early_write":
            states["early_write"] = call("announce", "pick")
        return states

    def giving_back(self):
        return {
            "list": call("loans_of", "which", empty="no_loans"),
            "no_loans": {"say": "You have nothing of ours."},
            "which": ask(["returned"], self.one("forget", "really")),
            "really": confirm("Give back {returned}?", "forget", "which"),
            "forget": call("forget", "given"),
            "given": {"kind": "end"},
        }

    def verifying(self):
        return {
            "name": ask(self.one(["who"], ["who"], ["who", "x"]), "identify"),
            "identify": call("identify", "known", empty=self.one("unknown", "unknown", "name")),
            "known": {"kind": self.one("end", "end", "return")},
            "unknown": {"kind": "end", "outcome": self.one("failure", "failure", "handoff")},
        }

    def add_a_path_without_tasks(self, flow):
        flow["states"] |= self.borrowing()
        flow["states"]["where"]["collect"].append("who")
        flow["start"] = "where"

    def add_states(self, flow):
        drawn = flow["states"]
        for state in drawn.values():
            state |= {} if self.one_in(3) else {"group": "desk"}
        groups = {"verify": self.verifying(), "borrow": self.borrowing(), "give_back": self.giving_back()}
        paths = {name: state | {"group": task} for task in groups for name, state in groups[task].items()}
        flow["states"] = states = {"menu": {"kind": "ask", "say": "How can I help?"}} | paths | drawn
        flow["start"] = self.one(*["menu"] * 7, "where", "outside", "first")
        if flow["start"] == "first":
            states["first"] = self.task_box("menu", list(states))
        if flow["start"] != "menu" and self.one_in(2):
            states["menu"]["next"] = [{"to": "where"}, {"to": "which"}]
        for number in range(self.one(0, 1, 1, 2, 3)):
            self.vary(states, self.one(*paths), f"sub{number}")
        if self.one_in(4):
            arrow = {"event": self.one("go", "deny", "dont_know"), "to": self.one(*paths)}
            flow["anywhere"].append(arrow | self.maybe(2, return_to="here"))

    def vary(self, states, name, new_name):
        state, draw = states[name], self.draw
        match self.one("run", "run", "leave", "enter", "write", "ask"):
            case "run" if state.get("next"):
                arrow = state["next"][0 if state.get("kind") == "ask" else -1]
                states[new_name] = self.task_box(arrow["to"], list(states)) | {"group": state["group"]}
                arrow["to"] = new_name
            case "leave" if state.get("next"):
                guard = {"when": self.one(*CONDITIONS)} if self.one_in(2) else {"event": "go"}
                state["next"].insert(0, draw.plain_arrow() | guard | {"to": self.one(*states)})
            case "enter":
                states[draw.state_id()]["next"].insert(0, draw.plain_arrow() | {"to": name})
            case "write":
                state["set"] = self.one(draw.writes(), {"y": "= len(shelf)"}, {"thing": None})
            case "ask" if state.get("collect"):
                state["collect"] = [*state["collect"], self.one("x", "thing", "shelf")]
                state |= self.maybe(3, always_ask=True)

    def task_box(self, then, targets):
        run = "missing" if self.one_in(30) else self.one("verify", "verify", "desk", "give_back", "borrow")
        other = [{"event": self.one(*ENDINGS), "to": self.one(then, self.one(*targets))}]
        return {"kind": "task", "run": run, "next": [*(other if self.one_in(2) else []), {"to": then}]}

    def customer(self):
        habits = self.maybe(3, correct="0.3", volunteer="0.5", digress="0.1", hold_on="0.1", quit="0.1")
        return {
            "regular": {
                "wants": self.one(["borrow"], ["give_back"], ["borrow", "give_back"]),
                "row": "people",
                "habits": habits,
                **self.maybe(
                    2,
                    facts=lambda: self.one({"shelf": {"one_of": ["top", "back"]}}, {"colour": "blue"}),
                    served_when="len(tables.loans) != 1",
                ),
            }
        }


def ask(collect, then):
    return {"kind": "ask", "collect": collect, "next": [{"to": then}]}


def confirm(say, yes, no):
    return {"kind": "ask", "say": say, "next": [{"event": "affirm", "to": yes}, {"event": "deny", "to": no}]}


def call(tool, then, **otherwise):
    arrows = [{"event": event, "to": to} for event, to in otherwise.items()]
    return {"kind": "call", "use": [tool], "next": [*arrows, {"to": then}]}
