"""A workshop in which every text that a person can type holds markup, and a marker that names its field."""

import re
from html.parser import HTMLParser

from designer.model import validate
from designer.model.fields import Part
from simulator.conversation.listing import Key
from simulator.kernel.trace import Said
from tests.building import design

PROBE = "/probe"
_MARKUP = f"<img src={PROBE}> ![x]({PROBE}) **b** _i_ :red[x] :smile: $a$ \"q\" 'q' %s &amp; 😀 -- ~1~ {{x}}"
# Names have a limit on their length.
_SHORT_FIELDS = ("Version", "Signer", "User", "Task", "Attachment", "Pattern")
# In these, braces stand for a variable.
_TEMPLATES = ("Say", "Reprompt", "Prompt", "Instruction", "Reminder", "Farewell")
# In these, a leading = starts a formula.
_ASSIGNED = ("Set", "Returned")
_MARKER = re.compile(r"§(\w+)§")


def typed(field):
    text = f"=SUM(1)§{field}§ {_MARKUP}"
    if field in _ASSIGNED:
        return text.removeprefix("=")
    if field in _SHORT_FIELDS:
        return text.partition(" _i_")[0]
    return text.removesuffix(" {x}") if field in _TEMPLATES else text


def fields_in(text):
    return set(_MARKER.findall(_unspaced(text)))


def misshown(text, spelled=str):
    """Each marker that the rest of its text does not follow. It may be wrapped, or cut with an ellipsis."""
    text, found = _unspaced(text), []
    for marker in _MARKER.finditer(text):
        wanted = _unspaced(spelled(typed(marker[1].capitalize()))).partition("§")[2]
        wanted = wanted.lower() if marker[1].islower() else wanted  # as some simulated customers type it
        shown = text[marker.start() + 1 :][: len(wanted)]
        if not wanted.startswith(shown.partition("…")[0]) or (len(shown) < len(wanted) and "…" not in shown):
            found.append(text[max(marker.start() - 40, 0) : marker.start() + len(wanted) + 20])
    return found


def _unspaced(text):
    return re.sub(r"[\s\u2060]", "", text)


def text_of_html(source):
    """What is between its tags and in their attributes."""
    parser, texts, attributes = HTMLParser(), [], []
    parser.handle_data = texts.append
    parser.handle_starttag = lambda _, given: attributes.extend(value or "" for _, value in given)
    parser.feed(source)
    parser.close()
    return " ".join(texts + attributes)


# ^Field stands for what is typed into that field. Every part also gets a label and a note.
_OUTLINE = design(r"""
    name: ^Name
    charter: {value: ^Value, worst_loss: ^Loss, human_decides: ^Human}
    settings: {resume: {reminder: ^Reminder}}
    rules: {limit: 100, motto: ^Rule}
    variables:
      order: {pattern: 'A-\d{4}', examples: [A-1001], prompt: ^Prompt}
      way: {options: [^Option, voucher], synonyms: {^Option: [^Synonym]}, keep: true, usual: true}
      amount: {type: money}
      receipt: {initial: ^Initial, examples: [^Sample]}
      spare: {}
    intents:
      refund: {examples: [I want my money back, ^Example], hidden_goal: ^Hidden}
      browse: {examples: [just looking around, ^Example]}
    capabilities:
      look:
        layer: action
        purpose: ^Purpose
        owner: ^Owner
        version: ^Release
        prompt: ^Brief
        inputs: [order, way]
        outputs: [amount, receipt]
        takes: {way: {meaning: ^Meaning, field: ^Field, options: [^Option, voucher]}}
        gives: {receipt: {meaning: ^Meaning}}
        outcomes:
          found: {weight: 3, set: {amount: 120, receipt: ^Returned}, code: ^Code, response: ^Response}
          down: {kind: error}
        retry: {outcomes: [down], waits: [1]}
        fallback: archive
        samples: {usual: {given: {order: A-1001, way: ^Option}, returns: {receipt: ^Returned}, expect: down}}
      archive: {inputs: [order], outcomes: {lost: {kind: error}}}
      pay: {inputs: [amount], outputs: [spare], outcomes: {sent: {set: {spare: ^Returned}}}}
    goals:
      served: {all: [known, paid], kpi: ^Kpi}
      known: {success: order != null, needs: [look]}
      paid: {success: "visited('done')", needs: [pay]}
    constraints: {modest: {always: amount == null or amount < 500}}
    ordering: {first: {first: look, then: pay}}
    knowledge: {days: {questions: [^Question], answer: ^Answer, source: ^Source}}
    agents: {^Group: {inputs: [order, way], outputs: [amount, receipt, spare]}}
    flow:
      anywhere: [{id: aside, event: quit, to: explain, return_to: hello}]
      states:
        hello:
          kind: ask
          say: ^Say
          reprompt: [^Reprompt]
          next: [{id: wanted, event: refund, to: details}, {id: idle, event: browse, to: fork}]
        explain: {kind: return, say: ^Say}
        details: {kind: ask, collect: [order, way], next: [{to: find}]}
        find: {kind: call, group: ^Group, use: [look], next: [{event: found, to: settle}]}
        settle: {kind: call, group: ^Group, achieve: [spare], use: [pay], next: [{to: approval}]}
        approval:
          kind: wait
          say: '{receipt}'
          timeout: 600
          handoff: {to: ^Desk, include: [way, receipt]}
          next:
            - {id: approved, event: ^Event, when: amount > rules.limit, set: {receipt: ^Set}, to: done}
            - {event: timeout, to: sorry}
        fork: {next: [{id: left, to: sorry}, {id: right, to: hello}]}
        done: {kind: end, say: ^Farewell, instruction: ^Instruction}
        sorry: {kind: end, outcome: failure}
        stray: {}
    personas:
      hasty: {opens_with: refund, facts: {order: A-1001, way: ^Option}, habits: {no_match: 0.1}}
    scenarios:
      fine:
        given: {spare: null, receipt: ^Given}
        force: {look: [found]}
        script:
          - user: {text: ^Message, intent: refund}
          - {user: {values: {order: A-1001, way: ^Option}}, attachment: ^Attachment}
          - operator: ^Operator
          - event: ^Event
        expect: {outcome: success, variables: {receipt: ^Set}, said: [^Say]}
      broken:
        force: {look: [down, down]}
        script:
          - user: {text: ^Message, intent: refund}
          - user: {values: {order: A-1001, way: ^Option}}
        expect: {outcome: success, variables: {receipt: ^Expected}, said: [^Unsaid]}
    review:
      accepted: {unreachable_state flow.states.stray: ^Accepted}
      pitfalls: {memory: ^Pitfall}
      remarks:
        open: {owner: ^Owner, state: approval}
        decided: {kind: decision, answer: ^Decision, arrow: approved}
""")


def _filled(value, name="design"):
    if isinstance(value, Part):
        keys = {
            type(value).model_fields[key].alias or key: _filled(getattr(value, key), key)
            for key in value.model_fields_set
        }
        return keys | {"label": typed(getattr(value, "id", name).capitalize()), "note": typed("Note")}
    if isinstance(value, dict):
        return {_filled(key): _filled(part, key.lstrip("^")) for key, part in value.items()}
    if isinstance(value, list):
        return [_filled(part, name) for part in value]
    return typed(value[1:]) if isinstance(value, str) and value.startswith("^") else value


MARKED = validate(_filled(_OUTLINE))


def marked_workshop(workspace):
    """The design's id, and the ids of its conversations by name. It has changed since it was signed off."""
    design_id, play = workspace.designs.add(MARKED), workspace.play
    workspace.versions.sign(design_id, typed("Version"), typed("Signer"))
    workspace.editor.change(
        design_id, lambda draft: draft.put(("flow", "states", "stray", "label"), typed("Renamed"))
    )
    talks = {name: play.play_scenario(design_id, name)[0] for name in MARKED.scenarios}
    talks["live"] = play.start(design_id, Key(typed("User"), "web", typed("Task")))
    play.say(play.open(talks["live"]), "purple elephants", typed("Attachment"))
    play.say(play.open(talks["live"]), typed("Message"))
    seen = play.open(talks["live"])
    replies = [n for n, entry in enumerate(seen.history.entries) if isinstance(entry.happening, Said)]
    play.rate(seen, replies[-1], False, typed("Reason"))
    return design_id, talks
