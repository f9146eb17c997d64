"""Stop words, synonym sets and a stemmer, shared by every design."""

import re
from functools import lru_cache

from designer.text.normalize import has_han, words

_FUNCTION_WORDS = """
a an the i me my mine myself we us our you your he him his she her it its they them their this that these
those there here am is are was were be been being do does did have has had will would shall should can could
may might must to of in on at by for from with about as into and or but if so then than too also just very
really please kindly some any want need like wish get got let tell know give go going help make able now
thanks thank hello hi hey ok okay yes one thing something way possible actually well s
我 你 您 他 她 它 们 的 了 吗 呢 吧 啊 呀 是 在 有 和 与 就 都 也 还 这 那 个 一 下 请 帮 想 要 能 可 以 给 把
麻 烦 问 告 诉 谢 好 么 什 嘛 啦 对 再 知 道 该
"""
_QUESTION_WORDS = "what how when where why who which much many 怎 哪 多 少 几"
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())
QUESTION_WORDS = frozenset(_QUESTION_WORDS.split())
_NEGATIVES = ("not", "no", "不", "没", "别")

# Everyday words of service conversations. A design's few examples rarely hold more than one from a line.
_SYNONYM_SETS = """
refund, reimburse, money back, repay, 退款, 退钱, 退费
broken, damaged, faulty, defective, cracked, smashed, broke, 坏了, 损坏, 破损, 碎了, 故障
parcel, package, shipment, delivery, 快递, 包裹, 物流
human, real person, agent, operator, representative, manager, supervisor, 人工, 真人, 客服, 经理, 主管
speak, talk, chat
not, no, never, without, 不, 没
complain, complaint, 投诉, 举报
book, reserve, reservation, 预订, 预定, 预约
cancel, call off, terminate, scrap, void, annul, 取消, 撤销, 退订
change, modify, alter, amend, edit, update, switch, 修改, 更改, 变更
reschedule, postpone, rebook, 改期, 改签, 推迟
buy, purchase, bought, 购买
price, cost, how much, expensive, 价格, 多少钱, 价钱, 费用, 价位
fee, charge, surcharge, 手续费, 收费
invoice, bill, receipt, 发票, 账单
arrive, came, come, turn up, turned up, show up, showed up
item, product, goods, 商品, 东西, 产品
exchange, swap, replace, replacement, 换货, 更换
return, send back, send it back, 退货
lost, missing, misplaced, lose, 丢了, 丢失, 遗失
stolen, stole, theft, robbed, 被偷, 被盗
wrong, incorrect, mistake, error
decline, reject, refuse, denied, deny, fail, not work, not go through, unsuccessful, 失败, 被拒
pending, still, yet, waiting, in progress
how long, when, how soon, how fast, 多久, 多长时间, 什么时候
twice, double, duplicate, two times, more than once, 重复, 两次
limit, maximum, max, restriction, 上限, 限额
verify, verification, prove, proof, 验证, 核实
identity, id, identification, passport, 身份证, 证件
recognise, recognize, unfamiliar, unknown, strange, suspicious, unauthorised, unauthorized
delete, remove, erase, get rid, 删除, 注销
block, freeze, frozen, lock, unblock, unlock, 冻结, 挂失
money, funds, cash
pay, paid, payment, transaction, 付款, 支付
withdraw, withdrawal, withdrew, take out, 取款, 取钱, 提现
child, children, kid, son, daughter, 孩子, 小孩, 儿童
recommend, suggest, suggestion, recommendation, 推荐, 建议
log in, login, sign in, 登录
track, where is my, where my, where are my, status, 进度, 到哪
repair, fix, mend, 维修, 修理
phone, telephone, mobile, cell, 电话, 联系方式
address, location, located, 地址, 位置, 在哪, 什么地方
password, passcode, 密码
late, delay, overdue, 延误, 延迟
begin, start
opening hours, business hours, 营业时间, 开门, 关门
apply, application, 申请, 办理, 申办
nearby, near, close by, 附近, 周边, 周围
restaurant, diner, 餐馆, 餐厅, 饭店, 饭馆
hotel, accommodation, 酒店, 宾馆, 旅馆, 住宿
taxi, cab, 出租车, 打车, 叫车
car, vehicle
doctor, physician, gp, 医生, 大夫
holiday, vacation, time off, days off, 休假, 请假
"""
_ENDING = re.compile(r"(?<=...)(?:ies|ied|ing|ed|es|(?<![su])s|ly)$")


def content_stems(text: str) -> set[str]:
    return {stem(word) for word in words(text) if word not in FUNCTION_WORDS and word not in _NEGATIVES}


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    """A crude suffix-stripping stemmer. It need only treat both sides of a comparison alike."""
    root = _ENDING.sub("", word)
    root = re.sub(r"(?<=...)(?:ie|[ey])$", "", root)
    return re.sub(r"(?<=..)([a-z])\1$", r"\1", root)


def _spelling(phrase: str) -> str:
    return phrase if has_han(phrase) else " ".join(map(stem, phrase.split()))


_CONCEPTS = {
    _spelling(phrase): line.split(",")[0]
    for line in _SYNONYM_SETS.strip().splitlines()
    for phrase in line.split(", ")
}
_LONGEST_PHRASE = 4
_OPENINGS = frozenset(words(phrase)[0] for phrase in _CONCEPTS)


def concepts(tokens: list[str]) -> list[tuple[int, int, str]]:
    """The start and end of each phrase that is in a synonym set, and that set's first word."""
    stems = list(map(stem, tokens))
    found = []
    for start, first in enumerate(stems):
        if first not in _OPENINGS:
            continue
        joint = "" if has_han(first) else " "
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(stems)) + 1):
            if concept := _CONCEPTS.get(joint.join(stems[start:end])):
                found.append((start, end, concept))
    return found
