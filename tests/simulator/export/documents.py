"""Designs for the tests of the report, the diagrams and the workbook."""

import re

from designer.model import validate
from tests.building import design

EMPTY = design("flow: {states: {}}")

HALF_FINISHED = design("""
    name: Lockers
    charter: {value: Opens a locker at night.}
    rules: {master: '908172'}
    variables:
      pin: {label: Locker PIN, secret: true, pattern: '\\d{6}', examples: ['111222'], prompt: PIN please}
      spare: {label: Spare}
    capabilities:
      unlock:
        label: Unlock
        inputs: [pin]
        outcomes: {opened: {weight: 3}, jammed: {label: Jammed, kind: error, code: E7}}
      idle: {label: Idle tool}
    goals:
      served: {label: Served, all: [opened, vague]}
      opened: {label: Door opened, success: "visited('done')", needs: [unlock, ghost]}
      vague: {label: Vague}
    flow:
      states:
        ask: {label: Ask for it, kind: ask, collect: [pin], next: [{to: try}]}
        try:
          label: Try it
          kind: call
          use: [unlock]
          next:
            - {event: ok, when: "pin == '445566' or pin == rules.master", to: nowhere}
            - {event: ok, to: done}
        done: {label: Done, kind: end, say: "Opened with {pin}."}
    scenarios:
      fine: {label: Fine, script: [{user: it is 777888}], expect: {outcome: success}}
      jam: {label: Jam, force: {unlock: [jammed]}, script: [{user: '777888'}], expect: {outcome: success}}
    review:
      accepted: {unused_variable variables.spare: Wanted next month.}
      pitfalls: {memory: Nothing needs keeping.}
      remarks:
        night: {label: "Who answers at night?", owner: Ana, state: try}
        tries: {label: "How many tries?", answer: Three will do.}
""")
SECRETS = ("111222", "445566", "908172", "777888")

HOSTILE = "=1+1</script></title><img src=x onerror=alert(1)>'\"&amp; ]]> \x00\x0b\uffff _x0041_"


def labelled(text):
    """A design with that text in every id, label and line."""
    part, name = {"label": text, "note": text}, text.replace("\x00", "")
    return validate(
        {
            "name": text,
            "charter": {"value": text},
            "variables": {"v": part},
            "capabilities": {name: part | {"purpose": text, "inputs": ["v"]}},
            "goals": {name: part | {"success": "turns > 0", "needs": [name], "kpi": text}},
            "flow": {
                "states": {
                    name: part
                    | {"kind": "ask", "say": text, "group": text, "next": [part | {"to": "__proto__"}]},
                    "__proto__": part | {"kind": "call", "use": [name]},
                }
            },
            "scenarios": {name: part | {"script": [{"user": text}], "expect": {"said": [f"{text}?"]}}},
            "review": {"remarks": {"r": part | {"kind": "decision", "owner": text}}},
        }
    )


def text_cells(book):
    """Every filled cell but the business case's numbers, and its formulas that hold only arithmetic."""
    arithmetic = re.compile(r'=(IF\(B\d+>0,B\d+/B\d+,"never"\)|[B\d()*/+-]+)')

    def is_a_figure(cell):
        is_numeric = cell.data_type == "n" or (cell.data_type == "f" and arithmetic.fullmatch(cell.value))
        return is_numeric and cell.parent.title == "Business case" and cell.column_letter in "BCD"

    cells = (cell for sheet in book for row in sheet for cell in row if cell.value is not None)
    return [cell for cell in cells if not is_a_figure(cell)]
