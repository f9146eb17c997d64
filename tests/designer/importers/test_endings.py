import pytest

from designer.importers.endings import ending_of_words

WORDS = {
    "failure": "Refuse the request|Application rejected|Deny access|Turn the claim down|Payment failed"
    "|No refund|Tell them that they are not eligible|Explain that we can’t help"
    "|驳回申请|不予受理|告知无法办理|审核未通过",
    "handoff": "Escalate|Transfer the call to the billing team|Refuse, and refer them to a manager"
    "|Handed over|Assign the ticket to Tier 2|转人工|升级至二线|转交网络组工程师",
    "abandoned": "Customer hangs up|Order abandoned|客户放弃",
    "success": "Order confirmed|Issue resolved|退款成功|审核通过",
    None: "End|Print the receipt|Do not escalate|Never refuse a guest|Was it rejected?"
    "|Transfer the money to savings|Clear the failed attempts|Note whether it failed|Hand over the key"
    "|Approve or reject the claim|不得拒绝|升级系统|记录是否失败|通过或驳回",
}


@pytest.mark.parametrize("ending", WORDS)
def test_words_say_how_it_ends(ending):
    texts = WORDS[ending].split("|")
    assert {text: ending_of_words(text) for text in texts} == dict.fromkeys(texts, ending)
