from contextlib import suppress
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from designer.checks import check_design
from designer.errors import InputError
from designer.formats import write_design
from designer.importers import import_file, import_text
from designer.importers.bpmn import read_bpmn
from designer.layout.diagrams import diagram_of
from designer.layout.stored import stored_centres
from tests.building import play

MODEL = "http://www.omg.org/spec/BPMN/20100524/MODEL"


def nodes(tag, names, inside="", more=""):
    """Each is named by its id, unless that starts with an underscore."""
    labels = {name: "" if name[0] == "_" else name.replace("_", " ") for name in names.split()}
    return "".join(f'<{tag} id="{name}" name="{labels[name]}" {more}>{inside}</{tag}>' for name in labels)


def flows(*paths):
    steps = [path.split() for path in paths]
    return "".join(
        f'<sequenceFlow id="{a}-{b}" sourceRef="{a}" targetRef="{b}"/>'
        for step in steps
        for a, b in pairwise(step)
    )


def boundary(name, host, kind, more=""):
    return nodes("boundaryEvent", name, f"<{kind}EventDefinition/>", f'attachedToRef="{host}" {more}')


def timer(period):
    return f"<timerEventDefinition><timeDuration>{period}</timeDuration></timerEventDefinition>"


def process(*parts, name="p"):
    return f'<process id="{name}">{"".join(parts)}</process>'


def file(*parts):
    return f'<definitions xmlns="{MODEL}">{"".join(parts)}</definitions>'.encode()


def drawn(**places):
    shapes = "".join(
        f'<BPMNShape bpmnElement="{name}"><Bounds x="{x}" y="{y}" width="{w}" height="{h}"/></BPMNShape>'
        for name, (x, y, w, h) in places.items()
    )
    return f"<BPMNDiagram><BPMNPlane>{shapes}</BPMNPlane></BPMNDiagram>"


START, END = nodes("startEvent", "_s"), nodes("endEvent", "_e")


def sketch(*parts):
    return read_bpmn(file(process(START, *parts))).design


def arrows(design):
    return sorted(f"{source}>{arrow.to} {arrow.label}".strip() for source, arrow in design.flow.arrows())


def played(design, *script, **scenario):
    return play(write_design(design), f"[{', '.join(['{user: hello}', *script])}]", **scenario)


def outcomes(design):
    return {name: state.outcome for name, state in design.flow.states.items() if state.kind == "end"}


def rects(design):
    diagram = diagram_of(design, "flow")
    return {name: diagram.boxes[name].at(at) for name, at in stored_centres(design, diagram).items()}


CAMUNDA = f"""<?xml version="1.0" encoding="UTF-8"?>
<bpmn:definitions xmlns:bpmn="{MODEL}" xmlns:bpmndi="http://www.omg.org/spec/BPMN/20100524/DI"
    xmlns:dc="http://www.omg.org/spec/DD/20100524/DC" xmlns:zeebe="http://camunda.org/schema/zeebe/1.0"
    id="Definitions_1" exporter="Camunda Modeler">
  <bpmn:collaboration id="Collaboration_1">
    <bpmn:participant id="Participant_1" name="Shop" processRef="Process_1" />
    <bpmn:participant id="Participant_2" name="Bank" />
    <bpmn:messageFlow id="Flow_m" name="Payment" sourceRef="Activity_pay" targetRef="Participant_2" />
    <bpmn:textAnnotation id="Text_1"><bpmn:text>To the same card</bpmn:text></bpmn:textAnnotation>
    <bpmn:association id="Association_1" sourceRef="Activity_pay" targetRef="Text_1" />
  </bpmn:collaboration>
  <bpmn:process id="Process_1" name="Refunds" isExecutable="true">
    <bpmn:documentation>Owned by finance.</bpmn:documentation>
    <bpmn:laneSet id="LaneSet_1">
      <bpmn:lane id="Lane_1" name="Desk">
        <bpmn:flowNodeRef>Start_1</bpmn:flowNodeRef><bpmn:flowNodeRef>Gateway_1</bpmn:flowNodeRef>
        <bpmn:flowNodeRef>End_no</bpmn:flowNodeRef>
      </bpmn:lane>
      <bpmn:lane id="Lane_2" name="Finance" />
    </bpmn:laneSet>
    <bpmn:startEvent id="Start_1" name="Refund requested"><bpmn:outgoing>F1</bpmn:outgoing></bpmn:startEvent>
    <bpmn:exclusiveGateway id="Gateway_1" name="Is it&#10;unused?" default="F2" />
    <bpmn:serviceTask id="Activity_pay" name="Pay back">
      <bpmn:extensionElements><zeebe:taskDefinition type="pay" /></bpmn:extensionElements>
    </bpmn:serviceTask>
    <bpmn:boundaryEvent id="Event_b" attachedToRef="Activity_pay">
      <bpmn:errorEventDefinition id="Definition_1" errorRef="Error_1" />
    </bpmn:boundaryEvent>
    <bpmn:endEvent id="End_no" name="Refund refused" />
    <bpmn:endEvent id="End_ok" name="Refunded" />
    <bpmn:endEvent id="End_error" />
    <bpmn:sequenceFlow id="F1" sourceRef="Start_1" targetRef="Gateway_1" />
    <bpmn:sequenceFlow id="F2" name="No" sourceRef="Gateway_1" targetRef="End_no" />
    <bpmn:sequenceFlow id="F3" name="Yes" sourceRef="Gateway_1" targetRef="Activity_pay">
      <bpmn:conditionExpression>=unused</bpmn:conditionExpression>
    </bpmn:sequenceFlow>
    <bpmn:sequenceFlow id="F4" sourceRef="Activity_pay" targetRef="End_ok" />
    <bpmn:sequenceFlow id="F5" sourceRef="Event_b" targetRef="End_error" />
    <bpmn:novelty id="New_1" name="Unheard of" />
  </bpmn:process>
  <bpmn:error id="Error_1" name="Card expired" errorCode="E54" />
  <bpmndi:BPMNDiagram id="Diagram_1"><bpmndi:BPMNPlane id="Plane_1" bpmnElement="Collaboration_1">
    <bpmndi:BPMNShape bpmnElement="Lane_2"><dc:Bounds x="0" y="150" width="600" height="250" /></bpmndi:BPMNShape>
    <bpmndi:BPMNShape bpmnElement="Start_1"><dc:Bounds x="52" y="52" width="36" height="36" /></bpmndi:BPMNShape>
    <bpmndi:BPMNShape bpmnElement="Gateway_1"><dc:Bounds x="175" y="45" width="50" height="50" /></bpmndi:BPMNShape>
    <bpmndi:BPMNShape bpmnElement="End_no"><dc:Bounds x="352" y="52" width="36" height="36" /></bpmndi:BPMNShape>
    <bpmndi:BPMNShape bpmnElement="Activity_pay"><dc:Bounds x="150" y="180" width="100" height="80" /></bpmndi:BPMNShape>
    <bpmndi:BPMNShape bpmnElement="End_ok"><dc:Bounds x="352" y="202" width="36" height="36" /></bpmndi:BPMNShape>
    <bpmndi:BPMNShape bpmnElement="End_error"><dc:Bounds x="352" y="312" width="36" height="36" /></bpmndi:BPMNShape>
  </bpmndi:BPMNPlane></bpmndi:BPMNDiagram>
</bpmn:definitions>"""  # noqa: E501


def test_a_service_task_is_a_tool_whose_boundary_error_is_a_way_out():
    design = import_file("refunds.bpmn", CAMUNDA.encode()).design
    assert arrows(design) == [
        *["is_it_unused>pay_back Yes", "is_it_unused>refund_refused No", "pay_back>end Card expired"],
        *["pay_back>refunded Done", "refund_requested>is_it_unused"],
    ]
    assert outcomes(design) == {"refund_refused": "failure", "refunded": "success", "end": "failure"}
    assert not [finding for finding in check_design(design) if finding.severity != "advice"]
    for outcome, end in {"done": "refunded", "card_expired": "end"}.items():
        expect = "{said: ['Is it unused?']}"
        result = play(
            write_design(design), "[{user: 'yes'}]", force=f"{{pay_back: {outcome}}}", expect=expect
        )
        assert (result.history.path[-1], result.failures) == (end, [])


def test_lanes_positions_and_notes_are_kept():
    design = import_text(CAMUNDA).design
    states, at = design.flow.states, rects(design)
    assert (design.name, design.note) == ("Refunds", "Owned by finance.")
    assert (states["is_it_unused"].group, states["pay_back"].group) == ("Desk", "Finance")
    assert states["pay_back"].note == "✉ Payment: Pay back → Bank\nTo the same card"
    assert [arrow.note for arrow in states["is_it_unused"].next] == ["=unused", ""]
    assert (at["is_it_unused"].x, at["is_it_unused"].y) == (at["pay_back"].x, at["refund_refused"].y)
    assert not any(a.overlap(b) for a, b in combinations(at.values(), 2))


def test_what_is_not_carried_is_listed_even_if_it_is_unknown():
    places = [sentence.split(": ", 1)[1] for sentence in read_bpmn(CAMUNDA.encode()).left_out]
    assert places == [
        *["“Payment”.", "“Is it unused?”.", "“Desk”, “Finance”.", "“Shop”.", "“Bank”."],
        *["novelty “Unheard of”.", "taskDefinition."],
    ]
    assert read_bpmn(file(process(START, END, flows("_s _e")))).left_out == []


FLOWABLE = f"""<?xml version="1.0" encoding="ENCODING"?>
<definitions xmlns="{MODEL}" xmlns:flowable="http://flowable.org/bpmn">
  <process id="leave" name="请假流程">
    <startEvent id="sid-1" name="开始"/>
    <userTask id="sid-2" name="经理审批" flowable:assignee="${{manager}}"/>
    <exclusiveGateway id="sid-3" default="f4"/>
    <endEvent id="sid-4" name="结束"/>
    <userTask id="sid-5" name="驳回申请"/>
    <endEvent id="sid-6"/>
    <sequenceFlow id="f1" sourceRef="sid-1" targetRef="sid-2"/>
    <sequenceFlow id="f2" sourceRef="sid-2" targetRef="sid-3"/>
    <sequenceFlow id="f4" sourceRef="sid-3" targetRef="sid-5"/>
    <sequenceFlow id="f3" sourceRef="sid-3" targetRef="sid-4">
      <conditionExpression><![CDATA[${{days <= 3}}]]></conditionExpression>
    </sequenceFlow>
    <sequenceFlow id="f5" sourceRef="sid-5" targetRef="sid-6"/>
  </process>
</definitions>"""


@pytest.mark.parametrize(
    ("declared", "used"),
    [("UTF-8", "utf-8-sig"), ("GB2312", "gbk"), ("UTF-16", "utf-16"), ("GBK", "utf-8"), ("UTF-8", "gbk")],
)
def test_a_chinese_file_with_no_positions_in_any_encoding(declared, used):
    design = read_bpmn(FLOWABLE.replace("ENCODING", declared).encode(used)).design
    assert (design.name, design.language, design.layout) == ("请假流程", "zh", {})
    assert design.flow.states["开始"].say == "请问有什么可以帮您？"
    assert [arrow.label for arrow in design.flow.states["判断"].next] == ["days <= 3", "否则"]
    assert outcomes(design) == {"结束": "success", "结束_2": "failure"}


def test_a_merging_gateway_asks_nothing():
    gateways = nodes("exclusiveGateway", "Paid? Merged? _m")
    design = sketch(END, gateways, nodes("task", "a b"), flows("_s Paid? a Merged? _m _e", "Paid? b Merged?"))
    assert [name for name, state in design.flow.states.items() if state.kind == "ask"] == ["paid"]
    assert "merged>end" in arrows(design)


@pytest.mark.parametrize(
    ("paths", "order"),
    [
        (["_s _f a _j z _e", "_f b c _j"], "a b c z end"),
        (["_s _f _j z _e", "_f a _j", "_f b c _j"], "a b c z end"),
        (["_s _f a _j z _e", "_f _g b _k _j", "_g c _k"], "a b c z end"),
        (["_s _f a _k z _j _e", "_f c _j", "_f b _k"], "a c b z end"),
        (["_s _f a _j z _e", "_f b _j", "_f c"], "c a b z end"),
        (["_s a b z _e", "a c _e"], "a b z c end"),
        (["_s _f a b a", "_f c z _e"], "a b c z end"),
    ],
    ids=[
        "joined",
        "an empty branch",
        "nested",
        "joined in two steps",
        "one never joins",
        "no gateway",
        "endless",
    ],
)
def test_parallel_branches_all_run(paths, order):
    gateways = " ".join(name for name in ["_f", "_g", "_j", "_k"] if name in " ".join(paths))
    imported = read_bpmn(
        file(process(START, END, nodes("parallelGateway", gateways), nodes("task", "a b c z"), flows(*paths)))
    )
    assert played(imported.design).history.path == ["start", *order.split()]
    assert "one after another" in imported.left_out[0]


def test_a_refusal_in_a_parallel_branch_still_ends_the_conversation():
    design = sketch(
        nodes("endEvent", "_e Rejected"),
        nodes("parallelGateway", "_f _j"),
        nodes("task", "a b"),
        nodes("exclusiveGateway", "fit"),
        flows("_s _f a fit _j _e", "fit Rejected", "_f b _j"),
    )
    assert arrows(design) == ["a>fit", "b>end", "fit>b", "fit>rejected", "start>a"]


def test_a_sub_process_leads_on_and_its_error_end_leads_to_the_boundary():
    inside = nodes("startEvent", "_in") + nodes("exclusiveGateway", "stock") + nodes("endEvent", "packed")
    inside += nodes("endEvent", "none", "<errorEventDefinition/>") + flows("_in stock packed", "stock none")
    design = sketch(
        nodes("endEvent", "_e _sorry"),
        nodes("subProcess", "Pack", inside),
        boundary("_b", "Pack", "error"),
        flows("_s Pack _e", "_b _sorry"),
    )
    assert arrows(design) == [
        "none>end_2",
        "pack>stock",
        "packed>end",
        "start>pack",
        "stock>none",
        "stock>packed",
    ]
    assert outcomes(design) == {"end": "success", "end_2": "failure"}
    assert design.flow.states["stock"].group == "Pack"


def test_a_collapsed_sub_process_is_drawn_below_and_its_tools_can_throw_its_error():
    inside = nodes("startEvent", "_in") + nodes("serviceTask", "Charge") + flows("_in Charge")
    parts = nodes("subProcess", "Pay", inside), boundary("Declined", "Pay", "error"), nodes("task", "Sorry")
    design = read_bpmn(
        file(
            process(START, END, *parts, flows("_s Pay _e", "Declined Sorry")),
            drawn(_s=(0, 0, 36, 36), Pay=(100, 0, 100, 80), _e=(300, 0, 36, 36), Sorry=(300, 100, 100, 80)),
            drawn(_in=(0, 0, 36, 36), Charge=(100, 0, 100, 80)),
        )
    ).design
    assert arrows(design) == ["charge>end Done", "charge>sorry Declined", "pay>charge", "start>pay"]
    assert rects(design)["charge"].y > rects(design)["sorry"].y


def test_calls_links_and_a_message_that_starts_a_pool_are_followed():
    link = '<linkEventDefinition name="A"/>'
    asking = nodes("task", "order") + nodes("intermediateThrowEvent", "out", link)
    asking += nodes("intermediateCatchEvent", "back", link) + flows("_s order out", "back _e")
    cooking = nodes("startEvent", "ordered") + nodes("callActivity", "cook", more='calledElement="oven"')
    cooking += nodes("endEvent", "off", "<terminateEventDefinition/>")
    design = read_bpmn(
        file(
            '<collaboration><messageFlow sourceRef="order" targetRef="ordered"/></collaboration>',
            process(nodes("task", "bake"), name="oven"),
            process(cooking, flows("ordered cook off"), name="kitchen"),
            process(START, END, asking),
        )
    ).design
    assert played(design).history.path == [
        *["start", "order", "ordered", "cook", "bake", "off", "out", "back", "end"]
    ]


def test_separate_processes_are_a_choice_at_the_start():
    parts = (process(nodes("startEvent", name), name=name * 2) for name in ["Order", "Complaint"])
    imported = read_bpmn(file(*parts))
    assert arrows(imported.design) == ["start>complaint", "start>order"]
    assert imported.left_out[0].endswith("“Order”, “Complaint”.")


def test_an_event_gateway_is_a_wait_whose_timer_is_its_limit():
    design = sketch(
        nodes("endEvent", "_e Abandoned"),
        nodes("eventBasedGateway", "_g"),
        nodes("intermediateCatchEvent", "Paid", "<messageEventDefinition/>"),
        nodes("intermediateCatchEvent", "_t", timer("P1DT2H")),
        flows("_s _g Paid _e", "_g _t Abandoned"),
    )
    assert played(design, "{event: Paid}").history.path[-2:] == ["paid", "end"]
    assert played(design, "{wait: 93600}", expect="{outcome: abandoned, elapsed: 93600}").failures == []
    assert not [finding for finding in check_design(design) if finding.severity != "advice"]


def test_a_reminder_that_does_not_interrupt_goes_back_to_its_activity():
    reminder = nodes("boundaryEvent", "_b", timer("R2/PT2H"), 'attachedToRef="Sign" cancelActivity="false"')
    design = sketch(END, nodes("userTask", "Sign Remind"), reminder, flows("_s Sign _e", "_b Remind"))
    assert arrows(design) == ["remind>sign", "sign>end Done", "sign>remind 2 h", "start>sign"]


def test_an_event_sub_process_is_an_arrow_from_anywhere():
    inside = nodes("startEvent", "Cancel_my_order", "<messageEventDefinition/>")
    inside += nodes("task", "Undo") + flows("Cancel_my_order Undo")
    design = sketch(END, nodes("subProcess", "_x", inside, 'triggeredByEvent="true"'), flows("_s _e"))
    result = play(write_design(design), "[{user: cancel my order}]")
    assert result.history.path == ["start", "cancel_my_order", "undo"]


@pytest.mark.parametrize(
    ("kind", "outcome"),
    [("error", "failure"), ("terminate", "failure"), ("escalation", "handoff"), ("message", "success")],
)
def test_an_end_event_says_how_it_went(kind, outcome):
    design = sketch(nodes("endEvent", "_e", f"<{kind}EventDefinition/>"), flows("_s _e"))
    assert list(outcomes(design).values()) == [outcome]


REFUSED = {
    "empty": b" ",
    "damaged.*line 1": file(process(START))[:90],
    "not a BPMN 2.0 file": b"<html/>",
    "no BPMN process": file("<decision/>", process()),
    "entities": b'<!DOCTYPE a [<!ENTITY b "c">]><definitions>&b;</definitions>',
    "40 deep": file(process("<subProcess>" * 50, "</subProcess>" * 50)),
    "2,000 boxes": file(process("<task/>" * 2001)),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(InputError, match=cause):
        read_bpmn(REFUSED[cause])


IDS = st.sampled_from(["a", "b", "c", "_d", "_e", "_f", "Why?"])
TAGS = """task serviceTask receiveTask callActivity startEvent endEvent boundaryEvent intermediateCatchEvent
    intermediateThrowEvent exclusiveGateway parallelGateway parallelGateway eventBasedGateway""".split()  # noqa: SIM905
KINDS = ["error", "message", "link", "terminate", "compensate", "escalation"]
TRIGGERS = st.sampled_from(["", timer("PT1M"), *(f"<{kind}EventDefinition/>" for kind in KINDS)])
REFERENCES = st.builds(
    'attachedToRef="{}" calledElement="{}" triggeredByEvent="{}" cancelActivity="{}"'.format,
    IDS,
    st.sampled_from("pq"),
    *[st.sampled_from(["true", "false"])] * 2,
)
PARTS = st.recursive(
    st.builds(nodes, st.sampled_from(TAGS), IDS, TRIGGERS, REFERENCES)
    | st.lists(IDS, min_size=2, max_size=4).map(" ".join).map(flows),
    lambda parts: st.builds(nodes, st.just("subProcess"), IDS, st.lists(parts).map("".join), REFERENCES),
    max_leaves=6,
)


@settings(max_examples=100)
@given(st.lists(PARTS, min_size=4, max_size=14), st.lists(PARTS, max_size=3), IDS, IDS)
def test_any_file_gives_a_design_without_errors_or_a_refusal(first, second, sender, receiver):
    message = f'<collaboration><messageFlow sourceRef="{sender}" targetRef="{receiver}"/></collaboration>'
    with suppress(InputError):
        design = read_bpmn(file(message, process(*first), process(*second, name="q"))).design
        assert [finding.code for finding in check_design(design) if finding.severity == "error"] == []
