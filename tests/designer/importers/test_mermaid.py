import re
import time
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from designer.analysis.labels import arrow_caption
from designer.errors import InputError
from designer.formats import load_design, read_design, write_design
from designer.importers import import_file
from designer.importers.mermaid import grammar, looks_like_mermaid, read_mermaid, write_mermaid
from designer.model import validate
from tests.building import ROOT, design, play


def pieces(spaced, *others):
    return [*spaced.split(), *others]


def flow(text):
    return read_mermaid(text).design.flow


def labels(text):
    return {name: state.label for name, state in flow(text).states.items()}


def arrows(text):
    return [f"{source}>{arrow.to} {arrow.label}".strip() for source, arrow in flow(text).arrows()]


SHAPES = pieces(r"""
    [T] (T) ([T]) [[T]] [(T)] ((T)) (((T))) >T] {T} {{T}} [/T/] [\T\] [/T\] [\T/] (-T-) [T]:::hot
""")


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_its_label(shape):
    assert labels(f"graph TD\na{shape.replace('T', 'In/out, fast')}-->b") == {"a": "In/out, fast", "b": "b"}
    assert labels("graph TD\na" + shape.replace("T", '"f(x[0]) {y}"')) == {"a": "f(x[0]) {y}"}


@pytest.mark.parametrize(
    ("written", "label"),
    [
        ('["Say #quot;hi#quot; #9829; &amp; go"]', 'Say "hi" ♥ & go'),
        ('["`**Bold** and _soft_\n  snake_case_name`"]', "Bold and soft\nsnake_case_name"),
        ("[One<br>two <BR/> <b>three</b>]", "One\ntwo\nthree"),
        ('["a < b; 50%% > c"]', "a < b; 50%% > c"),
        ('@{ shape: diam, label: "Late, or {lost}?" }', "Late, or {lost}?"),
        ("@{\n shape: rect\n label: 'It''s here'\n}", "It's here"),
        ("[/api/orders]", "/api/orders"),
    ],
)
def test_labels_become_plain_text(written, label):
    assert labels(f"flowchart LR\na{written}") == {"a": label}


@pytest.mark.parametrize(
    "link", ["-->", "---", "---->", "-.->", "-..-", "==>", "===", "--o ", "--x ", " e1@-->"]
)
def test_every_link_is_an_arrow(link):
    assert arrows(f"graph LR;a{link}b;b{link}|so|c") == ["a>b", "b>c so"]


@pytest.mark.parametrize(
    "link", ["-- no-go -->", "--no-go--->", '-- "no-go" ---', "-. no-go .->", "-. no-go ..-", "== no-go ==>"]
)
def test_words_within_a_link(link):
    assert arrows(f"graph LR\na {link} b") == ["a>b no-go"]


def test_chains_fan_out_and_two_heads_go_both_ways():
    assert arrows("graph TD\na & b --> c & d --> e-1 <--> end_2 %% why") == [
        *["a>c", "a>d", "b>c", "b>d", "c>e-1", "d>e-1", "e-1>end_2", "end_2>e-1"]
    ]


def test_subgraphs_become_groups_and_their_arrows_reach_boxes():
    text = """flowchart TB
        hi --> pay
        subgraph pay [Payment]
            direction LR
            b[Charge]
            a[Check] --> b
            subgraph Fraud desk
                b --> c
            end
        end
        pay -- paid --> bye
        style hi fill:#f9f
    """
    groups = {name: state.group for name, state in flow(text).states.items()}
    assert groups == {"hi": "", "a": "Payment", "b": "Fraud desk", "c": "Fraud desk", "bye": ""}
    assert sorted(arrows(text)) == ["a>b", "b>c", "c>bye paid", "hi>a"]
    assert "Colours, styles and line types were left out: line 12." in read_mermaid(text).left_out


def test_what_langgraph_draws():
    text = """---\nconfig:\n  flowchart:\n    curve: linear\n---\ngraph TD;
        __start__([<p>__start__</p>]):::first
        __end__([<p>__end__</p>]):::last
        look\\20up(look up)
        __start__ --> chat;
        chat -. &nbsp;done&nbsp; .-> __end__;
        chat -.-> look\\20up;
        classDef first fill-opacity:0
    """
    assert (flow(text).start, flow(text).states["__end__"].kind) == ("chat", "end")
    assert arrows(text) == ["chat>__end__ done", "chat>look\\20up"]


STATES = """stateDiagram-v2
    state "Which {size}?" as size
    state pick <<choice>>
    [*] --> size
    size --> pick
    pick --> Making : large
    pick --> [*] : none; thanks
    Making : In the kitchen
    state Making {
        [*] --> brew:::hot
        brew --> [*]
    }
    Making --> served; served --> [*]
    note right of brew
        Two minutes:
        no more
    end note
    note left of size : Ask once
"""


def test_a_state_diagram_plays_at_once():
    sketch = read_mermaid(STATES).design
    expected = "{outcome: success, said: ['Which {size}?']}"
    result = play(write_design(sketch), "[{user: big}, {choose: large}]", expect=expected)
    assert result.history.path == ["size", "pick", "brew", "Making__end__", "served", "__end__"]
    assert result.failures == []
    brew = sketch.flow.states["brew"]
    assert (brew.group, brew.note) == ("In the kitchen", "Two minutes:\nno more")
    assert "pick>__end__ none; thanks" in arrows(STATES)


def test_further_descriptions_are_notes_and_comments_are_no_states():
    text = "stateDiagram\n# old\na : Idle\na : lamp off\na --> b : say #quot;go#quot;"
    assert (labels(text), flow(text).states["a"].note) == ({"a": "Idle", "b": "b"}, "lamp off")
    assert arrows(text) == ['a>b say "go"']


def test_a_chain_may_run_over_lines():
    assert arrows("graph TD\na\n  --> b\n\n  -. so .->\n c") == ["a>b", "b>c so"]


def test_regions_side_by_side_become_a_choice():
    text = "stateDiagram\n[*] --> a\na --> On\nstate On {\n[*] --> b\n--\n[*] --> c\n}"
    assert arrows(text) == ["a>On__start__", "On__start__>b", "On__start__>c"]
    assert any("side by side" in sentence for sentence in read_mermaid(text).left_out)


def test_chinese_in_markdown():
    text = "# 流程\r\n```mermaid\r\npie\r\n```\r\n~~~mermaid\r\ngraph TD\r\n开始-->问{要退款吗？}\r\n~~~\r\n"
    imported = read_mermaid(text)
    assert (imported.design.language, imported.design.flow.states["问"].say) == ("zh", "要退款吗？")
    assert imported.left_out == [
        "Only one diagram is read, so the others were left out: line 3.",
        "Text outside the diagram was left out: line 1.",
    ]


@pytest.mark.parametrize(
    ("text", "is_mermaid"),
    [
        ("%%{init: {\n'theme': 'dark'}}%%\n%% hello\ngraph LR; a-->b", True),
        ("sequenceDiagram\nA->>B: hi", True),
        ("Intro\n> ```mermaid\n> graph TD\n> a\n> ```", True),
        ("graph the results\n1. Ask", False),
        ("flow:\n  states: {graph: {}}", False),
        ("```python\ngraph\n```", False),
    ],
)
def test_what_looks_like_mermaid(text, is_mermaid):
    assert looks_like_mermaid(text) is is_mermaid


MANY = " & ".join(f"n{number}" for number in range(200))
REFUSED = {
    "empty": " \n",
    "no boxes": "graph TD",
    "Line 1.*sequenceDiagram.*Only flowcharts": "sequenceDiagram\nA->>B: hi",
    "Line 4.*“\\[oops --> c”": "Hi\n```mermaid\ngraph TD\na[oops --> c\nd[fine]\n```",
    "Line 2.*“one” is not closed": "graph TD\nsubgraph one\na",
    "Line 3.*none is open": "stateDiagram\na\n}",
    "stops too soon": "graph TD\na -->",
    "10,000 arrows": f"graph TD\n{MANY} --> {MANY}",
    "2,000 boxes": "graph TD\n" + "\n".join(f"n{number}" for number in range(2001)),
    "40 deep": "graph TD\n" + "subgraph a\n" * 50,
    "2,500,000 characters": "graph TD\n" + "a" * 2_500_000,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(InputError, match=cause):
        read_mermaid(REFUSED[cause])


@pytest.mark.parametrize(
    "opening", ["graph TD\na", "graph TD\na -- ", 'graph TD\na["', "stateDiagram\na :", ""]
)
def test_long_runs_take_no_longer_than_their_length(opening):
    for run in [" ", "-", ".", "=", "(", "<", "*", "#1", "%%{", "`", "_a", "; "]:
        began = time.process_time()
        with suppress(InputError):
            read_mermaid(opening + run * 30_000 + '"]')
        assert time.process_time() - began < 2, run


PIECES = pieces(
    r"""
    a b 甲 [*] __start__ __end__ __anywhere__ --> -.-> <--> -- & | [ ] ( ) { } @{ [x] ([x]) ((x)) " ; :
    :::c %% #0; <br> end subgraph state as <<fork>> e@ label:
""",
    "\n",
    "\n",
    "note left of",
    "end note",
    chr(0xD800),
    "%% id of a: b\n",
)
LINES = [
    f"{a} --> {b}"
    for a in ["a", "g", "[*]", "__start__", "__anywhere__"]
    for b in ["a", "g", "h", "__start__"]
] + ["subgraph g", "subgraph h", "end", "state g {", "state h {", "}", "a --> [*]", "[*] --> [*]"]


@pytest.mark.slow
@settings(max_examples=500)
@given(
    st.sampled_from(["graph TD\n", "stateDiagram-v2\n"]),
    st.lists(st.sampled_from(PIECES), max_size=10).map(" ".join)
    | st.lists(st.sampled_from(LINES), max_size=8).map("\n".join)
    | st.text(),
)
def test_any_text_gives_a_sound_design_or_a_refusal(opening, body):
    with suppress(InputError):
        sketch = read_mermaid(opening + body).design
        if not sketch.flow.states:
            assert re.search(r"__start__|\[\*\]", body)
            return
        assert {sketch.flow.first, *(arrow.to for _, arrow in sketch.flow.arrows())} <= set(
            sketch.flow.states
        )


def drawing(drawn):
    states = drawn.flow.states
    boxes = {name: (state.label or name, state.group) for name, state in states.items()}
    lines = [
        (source or "", arrow.to, arrow_caption(drawn, source, arrow))
        for source, arrow in drawn.flow.arrows()
        if arrow.to in states
    ]
    tasks = {
        name: (task.label or name, drawn.start_of(name), task.requires, bool(task.intent))
        for name, task in drawn.tasks.items()
    }
    runs = {name: state.run for name, state in states.items() if state.kind == "task"}
    menus = list(filter(drawn.is_menu, states)) if any(task.intent for task in drawn.tasks.values()) else []
    return drawn.name, drawn.flow.first, boxes, sorted(lines), tasks, runs, menus


HOSTILE = pieces(
    r"""
    end n1 __start__ __end__ __anywhere__ o "] --> | ` #35; &amp; <script> %%{init:{}}%% ** _ \ 退款
""",
    "\n",
    " ",
    "\nclick a call x()",
    "direction TB",
)
WORDS = st.lists(st.sampled_from(HOSTILE), min_size=1, max_size=3).map("".join) | st.text(
    st.characters(exclude_categories=["Cc", "Cs", "Cn"]), min_size=1, max_size=8
)


@st.composite
def hostile_designs(draw):
    ids = draw(st.lists(WORDS, min_size=1, max_size=4, unique=True))
    leaving = st.lists(
        st.fixed_dictionaries({"to": st.sampled_from(ids)}, optional={"label": WORDS}), max_size=2
    )
    kinds = st.sampled_from(["step", "ask", "call", "wait", "return", "end"])
    state = st.fixed_dictionaries({"kind": kinds, "next": leaving}, optional={"label": WORDS, "group": WORDS})
    anywhere = [{"event": "quit"} | arrow for arrow in draw(leaving)]
    states = {name: draw(state) for name in ids}
    start = draw(st.sampled_from(ids))
    return validate({"name": draw(WORDS), "flow": {"start": start, "states": states, "anywhere": anywhere}})


@pytest.mark.slow
@settings(max_examples=100)
@given(hostile_designs())
def test_ours_comes_back_the_same_and_carries_no_markup(drawn):
    text = write_mermaid(drawn)
    assert drawing(read_mermaid(text).design) == drawing(drawn)
    assert not re.search(r"<|`|%%\{|^\s*click", text.replace("<br>", ""), re.MULTILINE)


@pytest.mark.parametrize("path", sorted((ROOT / "samples").glob("*.yaml")), ids=lambda path: path.stem)
def test_a_sample_comes_back_the_same(path):
    sample = load_design(path)
    assert drawing(read_design(write_design(read_mermaid(write_mermaid(sample)).design))) == drawing(sample)


@settings(max_examples=20)
@given(st.lists(WORDS, min_size=2, max_size=2, unique=True), WORDS)
def test_tasks_come_back_with_their_phrases_and_the_endings_that_arrows_name(ids, label):
    outer, inner = ids
    tasks = {outer: {"label": label, "intent": "buy", "requires": [inner]}, inner: {"start": "second"}}
    states = {
        "hello": {"next": [{"to": "menu"}]},
        "menu": {"kind": "ask"},
        "paying": {
            "group": outer,
            "kind": "task",
            "run": inner,
            "next": [{"event": "failure", "to": "hello"}],
        },
        "first": {"group": inner},
        "second": {"group": inner},
    }
    drawn = validate(
        {"intents": {"buy": {"examples": ["buy it", "我要买"]}}, "tasks": tasks, "flow": {"states": states}}
    )
    back = read_mermaid(write_mermaid(drawn)).design
    assert drawing(back) == drawing(drawn)
    assert back.intents[back.tasks[outer].intent].examples == ["buy it", "我要买"]
    assert back.flow.states["paying"].next[0].event == ["failure"]


def test_a_design_with_no_boxes_comes_back_with_its_name():
    empty = validate({"name": "Blank", "flow": {"states": {}}})
    imported = read_mermaid(write_mermaid(empty))
    assert (imported.design, imported.left_out) == (empty, [])


def with_labels(count, label, arrows=0):
    states = {f"s{n}": {"label": f"{n} {label}", "next": [{"to": "s0"}] * arrows} for n in range(count)}
    return validate({"flow": {"states": states}})


@pytest.mark.slow
def test_a_long_export_comes_back():
    large = with_labels(8, "a" * 90_000, arrows=1)
    text = write_mermaid(large)
    assert len(text) > 700_000
    assert drawing(import_file("large.mmd", text.encode()).design)[1:] == drawing(large)[1:]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("count", "label", "arrows"),
    [(7, "#" * 90_000, 0), (4, "好" * 90_000 + "?", 0), (101, "a", 100)],
    ids=["entity codes", "questions", "arrows"],
)
def test_an_export_that_would_not_import_is_not_made(count, label, arrows):
    with pytest.raises(InputError, match="too large for a Mermaid file"):
        write_mermaid(with_labels(count, label, arrows))


def test_a_text_of_too_many_tokens_is_refused(monkeypatch):
    monkeypatch.setattr(grammar, "MAX_TOKENS", 10)
    assert list(read_mermaid("graph TD\n" + "a;" * 4).design.flow.states) == ["a"]
    with pytest.raises(InputError, match="more than 10 names"):
        read_mermaid("graph TD\n" + "a;" * 5)


def test_kinds_have_shapes_and_arrows_from_anywhere_share_a_box():
    text = write_mermaid(
        design("""
        flow:
          states: {hi: {kind: ask, next: [{to: look}]}, look: {kind: call}, bye: {kind: end}}
          anywhere: [{event: quit, to: bye}]
        """)
    )
    assert {'hi[/"hi"/]', 'look[["look"]]', 'bye(["bye"])', '__anywhere__ -.->|"Forget it"| bye'} <= {
        line.strip() for line in text.splitlines()
    }
    assert play(write_design(read_mermaid(text).design), "[{user: forget it}]").history.path == ["hi", "bye"]


@pytest.mark.parametrize(
    ("chart", "said"),
    [
        ("Start --> a[Which order is it?]", "Which order is it?"),
        ("s([BEGIN]) --> a[Hello, this is the desk]", "Hello, this is the desk"),
        ("s((Start here)) --> a[Look up the order]", "How can I help?"),
        ("s([Customer calls]) --> a[Look up the order]", "How can I help?"),
        ("s[Start] -->|refund| a\ns -->|complaint| b", "How can I help?"),
        ("s([开始]) --> a[查询订单]", "请问有什么可以帮您？"),
        ("s[Start again?] --> a", "Start again?"),
        ("s([Welcome!]) --> a", "Welcome!"),
    ],
)
def test_a_start_node_is_not_said(chart, said):
    assert [state.say for state in flow(f"graph TD\n{chart}").states.values() if state.say] == [said]


@pytest.mark.parametrize(
    ("chart", "outcome"),
    [
        ("a --> z[End]", "success"),
        ("a --> z[流程结束]", "success"),
        ("a --> z[Transfer to a human agent]", "handoff"),
        ("a --> z([Refund refused])", "failure"),
        ("a --> b[Reject the claim] --> c[Tell them] --> z((End))", "failure"),
        ("a -->|不通过| z[结束]\na --> b", "failure"),
        ("a --> b[Reject the claim] --> z([End])\na --> c[Pay] --> z", "success"),
    ],
)
def test_an_end_node_ends_as_its_words_or_those_before_it_say(chart, outcome):
    end = flow(f"graph TD\n{chart}").states["z"]
    assert (end.kind, end.outcome, end.say) == ("end", outcome, "")


def test_a_refusal_that_shares_a_good_end_gets_an_end_of_its_own():
    states = flow("graph TD\na --> b[Reject the claim] --> End\na --> c[Pay] --> End").states
    assert [states[states[box].next[0].to].outcome for box in "bc"] == ["failure", "success"]


def test_a_box_that_says_to_ask_asks():
    states = flow("graph TD\nStart --> a[Ask for the order number] --> b[Look it up]").states
    assert (states["a"].kind, states["b"].kind) == ("ask", "step")


def test_steps_that_are_written_beside_a_diagram_are_listed():
    text = "1. Greet\n2. Help\n\n```mermaid\nflowchart TD\n  a --> b\n```\nThat is all."
    assert read_mermaid(text).left_out == ["Text outside the diagram was left out: line 1, line 2, line 8."]
