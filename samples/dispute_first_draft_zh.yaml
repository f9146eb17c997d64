format: 1
name: 售后纠纷（初稿）
note: "只画了顺利的路径，来挑挑错。说“我要投诉”，它却问“是哪个订单”。其余问题见评审。"
language: zh
charter:
  value: 一分钟内处理完日常索赔，并与以往同类案件的处理一致。
  worst_loss: 赔得比规定多，或者和需要人工的客户争执不休。
  human_decides: 投诉，以及金额很大的索赔。

variables:
  order_id: {label: 订单号, type: text, pattern: 'A-?\d{4}', examples: [A-1001], prompt: 请问是哪个订单？订单号形如 A-1001。}
  claim: {label: 索赔金额, type: money, min: 1, examples: [100], prompt: 您希望赔偿多少元？}
  price: {label: 实付金额, type: money}
  similarity: {label: 与以往案件的相似度, type: number, min: 0, max: 1}
  offer: {label: 赔偿方案, type: money}
  refund_id: {label: 退款单号, type: text}

intents:
  dispute:
    label: 为有问题的订单索赔
    examples: [我收到的东西是坏的, 我要求赔偿, 商品破损还有划痕, 想退一部分钱, 寄来的东西有故障用不了, 能不能部分退款]
  complain:
    label: 投诉或要求人工
    examples: [我想投诉你们, 叫你们经理来, 我要举报你们, 给我转人工客服, 我要投诉你们的服务]

capabilities:
  find_order:
    label: 查询订单
    layer: perception
    purpose: 查出订单的实付金额。
    inputs: [order_id]
    gives: {price: {meaning: 实付多少元}}
    outcomes:
      found: {label: 查到订单, weight: 90, seconds: 1, set: {price: 400}}
      unknown: {label: 没有这个订单, kind: empty, weight: 5, seconds: 1}
      slow: {label: 超时未响应, kind: error, weight: 5, seconds: 8}
  match_case:
    label: 调用大模型
    layer: reasoning
    purpose: 找出与本案最像的已结案件。
    inputs: [price, claim]
    gives: {similarity: {meaning: 两个案件有多像，从 0 到 1}}
    outcomes:
      close: {label: 很相似（92%）, weight: 85, seconds: 2, set: {similarity: 0.92}}
      loose: {label: 不太相似（70%）, weight: 15, seconds: 2, set: {similarity: 0.7}}
  pay_refund:
    label: 支付退款
    layer: action
    purpose: 把商定的金额原路退回。
    inputs: [order_id, offer]
    gives: {refund_id: {meaning: 银行的付款凭证}}
    outcomes:
      paid: {label: 已支付, weight: 97, seconds: 2, set: {refund_id: R5521}}
      refused: {label: 银行拒绝, kind: error, weight: 3, seconds: 2}

goals:
  resolved: {label: 纠纷已解决, all: [facts, refunded]}
  facts: {label: 订单已确认, success: price != null, needs: [find_order], kpi: 95% 的订单一次查到}
  refunded: {label: 退款已支付, success: refund_id != null, needs: [match_case, pay_refund], kpi: 结案后 30 天内重开的不到 5%}
constraints:
  cap: {label: 赔偿不得超过实付金额的 30%, always: not (offer > price * 0.3)}

flow:
  states:
    greet: {label: 问候, kind: ask, say: 您好，这里是售后客服。请问有什么可以帮您？, next: [{to: which_order}]}
    which_order: {label: 询问订单, kind: ask, say: 请问是哪个订单？, collect: [order_id], next: [{to: lookup}]}
    lookup: {label: 查找订单, kind: call, use: [find_order], next: [{to: how_much}]}
    how_much: {label: 询问金额, kind: ask, collect: [claim], next: [{to: compare}]}
    compare:
      label: 对照以往案件
      kind: call
      use: [match_case]
      next: [{label: 足够相似, when: similarity >= 0.85, to: propose}]
    propose:
      label: 提出方案
      kind: ask
      set: {offer: = claim}
      say: 今天就可以退您 {offer} 元，可以吗？
      next: [{to: pay}]
    pay: {label: 退款, kind: call, use: [pay_refund], next: [{to: settled}]}
    settled: {label: 已解决, kind: end, say: "办好了。{offer} 元已退回，退款单号 {refund_id}。"}

personas:
  reasonable:
    label: 只想快点了结
    note: 音箱有划痕，手边有发票，方案合理就接受。
    weight: 6
    opens_with: dispute
    facts: {claim: {one_of: [60, 100, 150]}}
    habits: {quit: 0.02, no_match: 0.05}
  complainer:
    label: 想要有人听他说
    note: 来投诉态度恶劣的快递员，根本不想谈订单号。
    weight: 2
    opens_with: complain
    habits: {quit: 0.1, no_match: 0.4}
    emotion: {start: 0.6, per_miss: 0.2}
    patience: 5

scenarios:
  happy_path:
    label: 唯一画出来的那段对话
    script: [{user: 我买的音箱收到就是坏的}, {user: A-1001}, {user: 100元}, {user: 可以}]
    expect: {outcome: success, goals: {resolved: met}, violations: []}
  complaint:
    label: 来投诉，却被追问订单
    note: 从这个场景起，记录的都是缺陷。缺陷修好后，对应的场景就不再通过。
    script: [{user: 我要投诉}, {user: 叫你们经理来}, {user: 我说了找经理}, {user: 给我转人工}]
    expect: {outcome: stuck, said: [请问是哪个订单？], cause: design}
  outage:
    label: 订单系统故障，智能体没了声音
    force: {find_order: [slow]}
    script: [{user: 订单 A-1001 收到就是坏的}]
    expect: {outcome: stuck, path: [greet, which_order, lookup], cause: design}
  cannot_leave:
    label: 说“算了”也没人理
    script: [{user: 我要求赔偿}, {user: 算了}]
    expect: {outcome: waiting, path: [greet, which_order]}
  overpays:
    label: 要多少赔多少
    script: [{user: {intent: dispute, values: {order_id: A-1001, claim: 60000}, text: "订单 A-1001 有问题，我要求赔偿60000元"}}, {user: 可以}]
    expect: {outcome: success, variables: {offer: 60000}, violations: [cap]}
