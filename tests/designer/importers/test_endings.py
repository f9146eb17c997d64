import pytest

from designer.importers import import_text
from designer.importers.endings import ending_of_words

WORDS = {
    "failure": "Refuse the request|Application rejected|Deny access|Turn the claim down|Payment failed"
    "|No refund|Tell them that they are not eligible|Explain that we can’t help"
    "|驳回申请|不予受理|告知无法办理|审核未通过",
    "handoff": "Escalate|Transfer the call to the billing team|Refuse, and refer them to a manager"
    "|Handed over|Assign the ticket to Tier 2|转人工|升级至二线|转交网络组工程师"
    "|Transfer to collections|Transfer to Lost Property|Transferred to the mortgage centre|Route to sales"
    "|Apologise and transfer the caller to bookings|Warm transfer|Transfer|Agent|Handoff|Human"
    "|Handed to agent|Speak to an advisor|TransferToAgent|agent_handoff|Operator. One moment."
    "|I'll put you through|转销售|转接催收|转至理赔中心|人工坐席",
    "abandoned": "Customer hangs up|Order abandoned|客户放弃",
    "success": "Order confirmed|Issue resolved|退款成功|审核通过",
    None: "End|Print the receipt|Do not escalate|Never refuse a guest|Was it rejected?"
    "|Transfer the money to savings|Clear the failed attempts|Note whether it failed|Hand over the key"
    "|Approve or reject the claim|不得拒绝|升级系统|记录是否失败|通过或驳回"
    "|Transfer to the new account|Transfer to savings|Bank transfer|Make a transfer to the landlord"
    "|Refer to the billing guide|Agent greets the caller|Do not transfer to sales|Transfer the photos"
    "|转账给财务|插上转接头",
}


@pytest.mark.parametrize("ending", WORDS)
def test_words_say_how_it_ends(ending):
    texts = WORDS[ending].split("|")
    assert {text: ending_of_words(text) for text in texts} == dict.fromkeys(texts, ending)


def test_each_way_to_a_state_diagrams_end_mark_keeps_its_outcome():
    ways = "".join(f"Check --> {last}\n{last} --> [*]\n" for last in ("Booked", "Human", "Rejected"))
    states = import_text(f"stateDiagram-v2\n[*] --> Check\n{ways}").design.flow.states
    outcomes = [states[states[arrow.to].next[0].to].outcome for arrow in states["Check"].next]
    assert outcomes == ["success", "handoff", "failure"]
