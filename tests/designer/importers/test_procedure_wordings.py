"""The ways in which help-desk authors word one thing, and how the result plays. All are model-written."""

import re

import pytest

from designer.edits.flow import with_arrow_ids
from designer.errors import InputError
from designer.importers import import_text
from simulator.batches import run_batch
from simulator.kernel import KernelEngine, Program
from simulator.nlu import OfflineLanguage
from simulator.runner.runner import Runner
from tests.designer.importers.test_procedure import arrows


def program(text):
    return Program(with_arrow_ids(import_text(text).design))


def after(text, *replies):
    runner = Runner(KernelEngine(playing := program(text)))
    runner.start({})
    for reply in replies:
        runner.give(runner.hear(OfflineLanguage(playing), reply))
    return runner.moment.outcome


def shares(text):
    verdicts = run_batch(program(text), 100, seed=1).verdicts
    return {verdict: share.rate for verdict, share in verdicts.items() if share.count}


@pytest.mark.parametrize(
    ("rule", "case"),
    [
        ("Escalate if: the lock is red; the guest has no ID.", "The guest has no ID"),
        ("Escalate to Tier 2 when:\n- the lock is red\n- it beeps", "It beeps"),
        ("**Escalate if:**\n1. The lock is red\n2. It beeps", "It beeps"),
        ("If any of the following apply, transfer to an agent:\n- fraud\n- threats", "Threats"),
        ("Escalate when the guest is a VIP.", "The guest is a VIP"),
        ("If not, escalate.", "No"),
        ("## When to escalate\n- The lock is red", "The lock is red"),
        ("## Escalation\nIf it persists, call the vendor.", "It persists"),
        ("3. Escalate\nIf it persists, escalate to Tier 2.", "It persists"),
        ("3. Escalate to Tier 2.", "Not solved"),
        ("3. Escalate to Tier 2.\n4. Update the ticket.", "Not solved"),
        ("以下情况转人工：门锁亮红灯；客人没有证件。", "门锁亮红灯"),
        ("出现下列情形之一的，应上报主管：\n（1）两次未解决；\n（2）住户投诉。", "住户投诉"),
        ("升级条件：超过2小时、涉及高管", "涉及高管"),
        ("如果漏水、断电，转人工。", "漏水、断电"),
        ("批量故障时转网络组。", "批量故障"),
    ],
)
def test_a_handover_is_a_branch_and_the_ordinary_way_succeeds(rule, case):
    text = f"1. Ask for the room.\n2. Try a new card.\n{rule}"
    assert case in {label for _, label, _ in arrows(text)}
    ends = shares(text)
    assert (set(ends), ends["ended"] > 0.5) == ({"ended", "handoff"}, True)


@pytest.mark.parametrize(
    ("step", "question", "answer"),
    [
        ("In case of a second refusal, use cash", "A second refusal?", "Yes"),
        ("In the event that it times out, use cash", "It times out?", "Yes"),
        ("Should the card be declined, use cash", "The card is declined?", "Yes"),
        ("When the card is not accepted, use cash", "The card is not accepted?", "Yes"),
        ("On failure, use cash", "Failure?", "Yes"),
        ("Unless it works, use cash", "It works?", "No"),
        ("如遇第二次拒付，改用现金", "第二次拒付？", "是"),
        ("万一断网，改用现金", "断网？", "是"),
        ("当刷卡失败时，改用现金", "刷卡失败？", "是"),
        ("在没有信号的情况下，改用现金", "没有信号？", "是"),
        ("如果没有信号就改用现金", "没有信号？", "是"),
    ],
)
def test_a_condition_becomes_a_question(step, question, answer):
    first, action = ("Try", "Use cash") if step.isascii() else ("重刷", "改用现金")
    assert (question, answer, action) in arrows(f"1. {first}\n2. {step}\n3. {first}")


@pytest.mark.parametrize(
    ("question", "at_a_no"),
    [
        ("Has it ever printed from this computer?", "success"),
        ("Paper in the tray?", "success"),
        ("Is the signal good?", "success"),
        ("Ask whether it has ever printed.", "success"),
        ("Ask what the printer shows.", "success"),
        ("是否漏水？", "success"),
        ("可以上网吗？", "success"),
        ("询问是否重启过。", "success"),
        ("Shall I reset it?", "waiting"),
        ("Does the customer agree to the charge?", "waiting"),
        ("住户是否同意上门？", "waiting"),
    ],
)
def test_only_a_request_for_consent_holds_a_no_back(question, at_a_no):
    yes, no, last = ("yes", "no", "Note it") if question.isascii() else ("是", "不是", "登记")
    text = f"1. {question}\n2. {last}"
    assert (after(text, yes), after(text, no)) == ("success", at_a_no)


@pytest.mark.parametrize(
    "fence",
    ["```mermaid\nsequenceDiagram\nA->>B: 1. Hi\n```", "~~~mermaid\ngantt\n~~~", "```dot\na -> b\n```"],
)
def test_a_diagram_that_cannot_be_read_is_listed(fence):
    imported = import_text(f"# Bags\n{fence}\n## Step 1: Ask\n## Step 2: Trace")
    assert list(imported.design.flow.states) == ["ask", "trace"]
    assert [note[:19] for note in imported.left_out] == ["Line 2: the diagram"]


def test_such_a_diagram_alone_is_refused_by_name():
    with pytest.raises(InputError, match="sequenceDiagram"):
        import_text("# Bags\n```mermaid\nsequenceDiagram\nA->>B: Hi\n```")


@pytest.mark.parametrize(
    "jump",
    [
        "如果满意，流程进入“关闭工单”步骤。",
        "若满意，则转入关闭工单环节",
        "满意：执行【关闭工单】",
        "满意则关闭工单",
        "满意的，跳转至「关闭工单」",
        'If 满意, the process moves to the "关闭工单" step.',
        "If 满意, continue with 关闭工单 below",
    ],
)
def test_a_jump_by_title(jump):
    assert ("回访", "满意", "关闭工单") in arrows(f"1、回访\n- {jump}\n2、再次派单\n3、关闭工单")


@pytest.mark.parametrize("words", ["提交申请", "发出邀请", "查阅规则", "工单合并", "就近调配", "请假登记"])
def test_no_character_of_a_word_is_cut_off(words):
    text = f"1. {words}。\n2. 如果缺人，{words}。\n3. {words}并转到第1步。"
    labels = {state.label for state in import_text(text).design.flow.states.values()}
    assert labels == {words, "缺人？"}


@pytest.mark.parametrize(
    "steps",
    [
        "2. Refund and end the call.\n3. Refuse the request and end the call.",
        "2. Refund.\n3. Politely decline the refund.",
        "2. Refund.\n3. Deny the claim.\n4. Log the call.",
        "2. Refund. End.\n3. Reject it.\n4. Say goodbye and hang up.",
        "2. Refund. End.\n3. Tell them that they are not eligible.",
        "2. Refund. End.\n3. Say that the payment failed and end the call.",
        "2. 退款，结束。\n3. 拒绝申请，结束通话。",
        "2. 退款。\n3. 告知客户无法办理。",
    ],
)
def test_a_refusal_is_no_success(steps):
    text = f"1. Is it paid? If yes, go to step 2; otherwise go to step 3.\n{steps}"
    assert (after(text, "yes"), after(text, "no")) == ("success", "failure")


def test_a_refusal_that_leads_back_ends_nothing():
    assert set(shares("1. 提交材料\n2. 如果材料不全，驳回申请，返回第1步。\n3. 办理")) == {"ended"}


PASSWORDS = """Password reset
1. Purpose
Help staff who are locked out.
2. Procedure
3. Ask for the employee ID.
4. Verify identity. If they fail, do not reset the password.
5. Is the account disabled?
   - Yes: escalate to the identity team. Attach the log.
   - No: continue.
6. Run [the script](https://example.org/reset):
   ```powershell
   # as an administrator
   1. Set-Password
   ```
7. Check that they can sign in. If not, go back to step 6.
8. Close the ticket.
![The form](form.png)
## Escalation
Escalate to security if the account was misused.
## References
1. KB-12
"""
REPAIRS = """# 物业报修流程
## 一、目的
规范报修。
## 二、职责
1. 客服负责接单。
2. 工程部负责维修。
## 三、工作流程
1、接听电话，登记房号。
2、判断是否属于保修范围。
（1）是：转第3步；
（2）否：告知住户不予受理。
3、转交工程部。
4、回访。若不满意，返回第3步。
5、归档。
## 四、注意事项
1. 上门穿鞋套。
2. 两次维修未解决的，应上报主管。
"""


@pytest.mark.parametrize("text", [PASSWORDS, REPAIRS], ids=["passwords", "repairs"])
def test_a_whole_procedure_ends_in_several_ways_and_loses_no_line(text):
    ends = shares(text)
    assert (set(ends), max(ends, key=ends.get)) == ({"ended", "handoff", "failure"}, "ended")
    imported = import_text(text)
    assert not [note for note in imported.left_out if "nothing leads" in note]
    kept = str(imported.design.document())
    spans = [re.match(r"Line (\d+)(?:.*down to line (\d+))?", note) for note in imported.left_out]
    listed = {line for span in spans for line in range(int(span[1]), int(span[2] or span[1]) + 1)}
    for place, line in enumerate(text.splitlines(), 1):
        words = [] if "```" in line else re.findall(r"[^\W\d]{2,}", line)
        assert place in listed or all(word in kept for word in words), line


@pytest.mark.parametrize(
    ("step", "at_a_no"),
    [
        ("Ask whether they have pets.", "success"),
        ("Ask if they have permission to see the folder.", "success"),
        ("Check with the caller whether it has rained.", "success"),
        ("Find out what the meter shows, then end the call.", "success"),
        ("Get the caller's consent to wipe the phone.", "waiting"),
        ("Request permission to record.", "waiting"),
        ("Ask the guest to accept the fee.", "waiting"),
        ("Ask for consent. If they agree, go to step 3.", "waiting"),
        ("Ask for consent. If they decline, end the call.", "failure"),
        ('Ask: "Shall I book it?"', "waiting"),
        ("询问是否养宠物。", "success"),
        ("向客户确认是否停电。", "success"),
        ("征得住户同意。", "waiting"),
        ("询问客户是否愿意付费，不同意则转人工。", "handoff"),
    ],
)
def test_a_later_step_that_asks_waits_for_its_answer(step, at_a_no):
    first, yes, no, last = (
        ("Hello", "yes", "no", "Do it") if step.isascii() else ("问候", "是", "不是", "办理")
    )
    text = f"1. {first}\n2. {step}\n3. {last}"
    outcomes = [after(text, yes, *replies) for replies in ([], [yes], [no])]
    assert outcomes == ["waiting", "success", at_a_no]


@pytest.mark.parametrize(
    ("step", "kind", "says"),
    [
        ("Welcome them: “Hello. What do you need?”", "ask", "Hello. What do you need?"),
        (
            'Say "It is sent. If it is late, go to step 1."',
            "step",
            "It is sent. If it is late, go to step 1.",
        ),
        ("告知客户：“已受理。如有问题，请来电。”", "step", "已受理。如有问题，请来电。"),
        ("请客户提供单号", "ask", "请客户提供单号"),
        ('Tell them to click "Reset".', "step", ""),
        ('Never say "Calm down."', "step", ""),
        ("Ask your supervisor for a code.", "step", ""),
        ("Get the order number from the CRM.", "step", ""),
        ("提交请假申请", "step", ""),
    ],
)
def test_what_a_step_says(step, kind, says):
    _, state, _ = import_text(f"1. Open\n2. {step}\n3. File").design.flow.states.values()
    assert (state.kind, state.say, len(state.next)) == (kind, says, 1)


@pytest.mark.parametrize(
    ("step", "title", "cases"),
    [
        ("查账：欠费则转第4步，正常则转第1步。", "查账", ("欠费", "正常")),
        ("查账，欠费则转第4步，正常则转第1步。", "查账", ("欠费", "正常")),
        ("查账：欠费转第4步；正常转第1步", "查账", ("欠费", "正常")),
        ("Check: if late go to step 4, if early go to step 1.", "Check", ("Late", "Early")),
        ("Check: late, go to step 4; early, go to step 1.", "Check", ("Late", "Early")),
        ("Check: late → step 4, early → step 1", "Check", ("Late", "Early")),
        ("Late: yes - go to step 4, no - go to step 1", "Late", ("Yes", "No")),
    ],
)
def test_cases_after_a_title(step, title, cases):
    assert {(title, cases[0], "D"), (title, cases[1], "A")} <= arrows(f"1. A\n2. {step}\n3. C\n4. D")


@pytest.mark.parametrize(
    "back",
    [
        *("repeat from step 2", "start again at step 2", "resume from step 2", "repeat steps 2-3"),
        *("restart the process from step 2", "do step 2 again", "retry step 2"),
        *("从第2步重新开始", "重新从第二步开始", "重做第2步", "重复第2至3步"),
    ],
)
def test_ways_of_going_back(back):
    assert ("Test", "Broken", "B") in arrows(f"1. A\n2. B\n3. Test\n   - If broken, {back}\n4. D")


def test_asking_again_and_repeating_until():
    text = "1. Ask for the PIN. If wrong, ask again (twice).\n2. Wait\n3. Repeat step 2 until it works\n4. D"
    assert {("Ask for the PIN", "Wrong", "Ask for the PIN"), ("It works?", "No", "Wait")} <= arrows(text)


def test_one_line_of_arrows_is_a_list_of_steps():
    assert arrows("开始 → 登记 -> 派单 → 回访") == {("登记", "", "派单"), ("派单", "", "回访")}


def test_if_it_does_is_a_yes():
    text = "1. Ask if it connects. If it does, go to step 3.\n2. Reinstall it.\n3. Thank them."
    first = next(iter(import_text(text).design.flow.states.values()))
    assert [arrow.label for arrow in first.next] == ["Yes", "No"]
