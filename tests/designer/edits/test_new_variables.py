import pytest

from designer.edits import Draft
from designer.edits.details import ask_for_each, names_in
from designer.edits.new_variables import TEXT_PATTERNS, fields_from_name, type_from_name
from designer.model import validate
from tests.building import last_reply, talk

NAMES = {
    "date": "Day|Date of birth|Appointment date|DOB|birthday|check_in|Check-out date|Date ordered|Which day?"
    "|startDate|Date 2|日期|出生日期|生日|预约日期|入住日|购买时间|哪天？",
    "time": "Time|Pick-up time|Time of arrival|Time to call|What time would suit you?|时间|到店时间|几点",
    "datetime": "Date and time|Pickup date/time|日期和时间|预约日期时间",
    "money": "Amount|Price|Refund amount|Amount paid|Budget (USD)|Price per night|How much?"
    "|金额|退款金额（元）|价格|运费|预算",
    "number": "Number of guests|No. of nights|Guests|Quantity|Age|Party size|How many people?|Age in years"
    "|人数|数量|年龄|用餐人数|几位",
    "boolean": "Is it urgent?|Has insurance|Do you have a car?|Wants a receipt"
    "|是否会员|是否需要发票|有无过敏|要不要加急",
    "text": "Order number|Postcode|Birthday cake|Name|Place of birth|Proof of age|Phone model|Time zone"
    "|Message|Card number|Email or phone|Day of the week|Shoe size|Is it a car or a van?|Update"
    "|Price plan|Issue"
    "|订单号|邮编|生日蛋糕|姓名|手机型号|身份证号码|费用类型|出生地",
    "phone": "Phone|Phone number|Daytime phone|Mobile|Contact number|Tel.|Can I have your phone number?"
    "|电话|手机号|联系电话|您的手机号码是多少？",
    "email": "Email|E-mail address|Work email|邮箱|电子邮箱|联系Email",
}


@pytest.mark.parametrize("kind", NAMES)
def test_a_name_gives_its_type(kind):
    names, is_text = NAMES[kind].split("|"), kind in TEXT_PATTERNS
    assert {name: type_from_name(name) for name in names} == dict.fromkeys(names, "text" if is_text else kind)
    patterns = {name: fields_from_name(name).get("pattern") for name in names}
    assert patterns == dict.fromkeys(names, TEXT_PATTERNS.get(kind))


def test_a_variable_that_exists_is_found_and_keeps_its_type():
    draft = Draft(validate({"variables": {"d": {"label": "Day"}}, "flow": {"states": {"a": {}}}}))
    assert draft.find_or_add("variables", "day") == "d"
    assert draft.find_or_add("variables", "金额") == "金额"
    assert draft.parts("variables") == {"d": {"label": "Day"}, "金额": {"label": "金额", "type": "money"}}


def asking_for(workspace, typed):
    states = {"a": {"kind": "ask", "say": "Your details?", "next": [{"to": "b"}]}, "b": {"kind": "end"}}
    draft = Draft(validate({"flow": {"states": states}}))
    draft.put(
        ("flow", "states", "a", "collect"), [draft.find_or_add("variables", n) for n in names_in(typed)]
    )
    ask_for_each(draft, "a")
    return workspace.designs.add(validate(draft.document))


@pytest.mark.parametrize("number", ["(312) 555-0118", "+44 20 7946 0958", "138 0013 8000"])
def test_a_phone_number_is_kept_as_typed_and_each_missing_detail_is_asked_for(workspace, number):
    design_id = asking_for(workspace, "Day, Phone、Budget (USD, a week)")
    seen = talk(workspace, design_id, f"2026-01-09, and call {number}")
    assert list(seen.history.now.variables.values()) == ["2026-01-09", number, None]
    assert seen.history.entries[last_reply(seen)].happening.text == "Budget (USD, a week), please?"
