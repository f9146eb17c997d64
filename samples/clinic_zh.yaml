format: 1
name: 河畔诊所
language: zh
note: "三项任务加示例数据。试试更正、顺带提问或中途换事。"
charter:
  audience: 已在本门诊建档的患者。
  value: 患者随时可以预约或取消门诊，不必等前台接电话。
  worst_loss: 约错了日子，或者预约被别人取消。
  human_decides: 一切医疗问题，以及不在患者名单上的人。
settings: {today: 2026-01-05}

tables:
  患者:
    - {姓名: 王芳, 出生日期: 1985-03-03}
    - {姓名: 张伟, 出生日期: 1962-11-20}
    - {姓名: 刘洋, 出生日期: 1994-07-14}
  排班:
    - {医生: 陈医生, 日期: 2026-01-06, 时间: "08:30", 空闲: true}
    - {医生: 陈医生, 日期: 2026-01-08, 时间: "09:00", 空闲: true}
    - {医生: 陈医生, 日期: 2026-01-08, 时间: "11:30", 空闲: true}
    - {医生: 陈医生, 日期: 2026-01-08, 时间: "15:15", 空闲: true}
    - {医生: 陈医生, 日期: 2026-01-09, 时间: "10:00", 空闲: true}
    - {医生: 陈医生, 日期: 2026-01-09, 时间: "16:30", 空闲: true}
    - {医生: 陈医生, 日期: 2026-01-20, 时间: "13:00", 空闲: false}
    - {医生: 林医生, 日期: 2026-01-07, 时间: "09:30", 空闲: true}
    - {医生: 林医生, 日期: 2026-01-07, 时间: "16:00", 空闲: true}
    - {医生: 林医生, 日期: 2026-01-08, 时间: "14:00", 空闲: true}
    - {医生: 林医生, 日期: 2026-01-12, 时间: "08:30", 空闲: false}
    - {医生: 林医生, 日期: 2026-01-13, 时间: "11:00", 空闲: false}
  预约:
    - {患者: 王芳, 医生: 林医生, 日期: 2026-01-12, 时间: "08:30"}
    - {患者: 王芳, 医生: 陈医生, 日期: 2026-01-20, 时间: "13:00"}
    - {患者: 刘洋, 医生: 林医生, 日期: 2026-01-13, 时间: "11:00"}

knowledge:
  parking:
    questions: [有停车位吗？, 车可以停在哪里？, 你们有停车场吗？]
    answer: 楼后有免费停车场。
  what_to_bring:
    questions: [需要带什么？, 要带医保卡吗？, 要带哪些证件？]
    answer: 请带上医保卡，以及正在服用的药品清单。

variables:
  姓名: {label: 姓名, type: text, prompt: "请问您的姓名？", examples: [赵示例]}
  出生日期: {label: 出生日期, type: date, prompt: "您的出生日期是哪天？"}
  patient: {label: 患者, type: record}
  医生: {label: 医生, type: choice, from: tables.排班.医生, prompt: "想约哪位医生？"}
  日期: {label: 就诊日期, type: date, prompt: "您哪天方便？"}
  free_slots: {label: 空闲时段, type: list}
  slot: {label: 时间, type: record, from: free_slots, show: "{row.时间}", prompt: "您想约几点？"}
  my_visits: {label: 患者的预约, type: list}
  visit: {label: 预约, type: record, from: my_visits, show: "{row.日期}{row.医生}", prompt: "是哪一个预约？"}

intents:
  book:
    label: 预约门诊
    hidden_goal: 尽快看上病
    examples: [我想预约, 我要挂号, 想看医生, 这周还有号吗, 帮我约个门诊]
  cancel:
    label: 取消预约
    hidden_goal: 不被记为爽约
    examples: [取消我的预约, 我去不了了, 我要退号, 把预约撤了, 那天不来了]
  person:
    label: 转人工
    hidden_goal: 被认真对待
    examples: [转人工, 我要找前台, 有真人吗, 我要投诉, 让护士接一下]

capabilities:
  find_patient:
    label: 查找患者
    layer: perception
    inputs: [姓名, 出生日期]
    find: {table: 患者, where: {姓名: = 姓名, 出生日期: = 出生日期}, into: patient}
  find_slots:
    label: 查空闲时段
    layer: perception
    inputs: [医生, 日期]
    find: {table: 排班, where: {医生: = 医生, 日期: = 日期, 空闲: true}, into: free_slots}
  take_slot:
    label: 占用时段
    layer: action
    inputs: [slot]
    outcomes: {done: {label: 已占用, weight: 99}, down: {label: 排班系统故障, kind: error}}
    change: {table: 排班, where: {医生: = slot.医生, 日期: = slot.日期, 时间: = slot.时间, 空闲: true}, set: {空闲: false}}
  note_visit:
    label: 登记预约
    layer: action
    inputs: [patient, slot]
    add: {table: 预约, row: {患者: = patient.姓名, 医生: = slot.医生, 日期: = slot.日期, 时间: = slot.时间}}
  find_visits:
    label: 查找预约
    layer: perception
    inputs: [patient]
    find: {table: 预约, where: {患者: = patient.姓名}, into: my_visits}
  forget_visit:
    label: 删除预约
    layer: action
    inputs: [visit]
    remove: {table: 预约, where: {患者: = visit.患者, 日期: = visit.日期, 时间: = visit.时间}}
  free_slot:
    label: 释放时段
    layer: action
    inputs: [visit]
    change: {table: 排班, where: {医生: = visit.医生, 日期: = visit.日期, 时间: = visit.时间}, set: {空闲: true}}

goals:
  helped: {label: 患者的事办成了, all: [verified, booked, cancelled], failure: visited('reception')}
  verified:
    label: 身份已核实
    success: done('verify')
    failure: visited('unknown') and not done('verify')
    needs: [find_patient]
    kpi: 95% 的患者一次就能查到
  booked:
    label: 预约成功
    trigger: asked('book')
    success: done('book')
    failure: visited('not_booked') and not done('book')
    needs: [find_slots, take_slot, note_visit]
    kpi: 八成预约不必致电前台
  cancelled:
    label: 预约已取消
    trigger: asked('cancel')
    success: done('cancel')
    failure: visited('no_visits') and not done('cancel')
    needs: [find_visits, forget_visit, free_slot]
    kpi: 爽约减少三分之一

tasks:
  verify: {label: 核实身份}
  book: {label: 预约门诊, intent: book, requires: [verify]}
  cancel: {label: 取消预约, intent: cancel, requires: [verify]}

flow:
  states:
    hello: {label: 接待, kind: ask, say: "您好，这里是河畔诊所，可以预约或取消门诊。请问有什么需要？"}
    reception:
      label: 前台接手
      kind: end
      outcome: handoff
      say: 这就为您转接前台。
      handoff: {to: 前台, include: [姓名, 医生, 日期]}

    who:
      label: 询问身份
      group: verify
      kind: ask
      say: "请告诉我您的姓名和出生日期。可以试试：王芳，1985年3月3日。"
      collect: [姓名, 出生日期]
      why: 这是为了保护您的就诊信息。
      next: [{to: look_up}]
    look_up: {label: 查找档案, group: verify, kind: call, use: [find_patient], next: [{event: empty, to: unknown}, {to: known}]}
    known: {label: 核实通过, group: verify, kind: end}
    unknown: {label: 查无此人, group: verify, kind: end, outcome: failure, say: 没有查到您的档案，请致电前台。}

    when: {label: 问医生和日期, group: book, kind: ask, collect: [医生, 日期], next: [{to: search}]}
    search: {label: 查排班, group: book, kind: call, use: [find_slots], next: [{event: empty, to: full}, {to: pick}]}
    full: {label: 没有空位, group: book, say: "{医生}{日期}没有空位。", next: [{to: when}]}
    pick: {label: 列出时段, group: book, kind: ask, collect: [slot], next: [{to: confirm}]}
    confirm:
      label: 复述确认
      group: book
      kind: ask
      say: "{医生}，{日期}{slot}。确认预约吗？"
      next: [{event: affirm, to: take}, {event: deny, to: pick}]
    take: {label: 占用时段, group: book, kind: call, use: [take_slot], next: [{event: error, to: not_booked}, {event: empty, to: search}, {to: note}]}
    note: {label: 登记预约, group: book, kind: call, use: [note_visit], next: [{to: is_booked}]}
    is_booked: {label: 预约成功, group: book, kind: end, say: 已经为您约好了。}
    not_booked: {label: 没约上, group: book, kind: end, outcome: failure, say: "排班系统没有登记成功，所以没能约上。请致电前台，他们会为您预约。"}

    list_visits: {label: 列出预约, group: cancel, kind: call, use: [find_visits], next: [{event: empty, to: no_visits}, {to: which}]}
    no_visits: {label: 没有预约, group: cancel, kind: end, outcome: failure, say: 您目前没有预约。}
    which: {label: 问是哪一个, group: cancel, kind: ask, collect: [visit], next: [{to: sure}]}
    sure:
      label: 确认取消
      group: cancel
      kind: ask
      say: "确认取消{visit}的预约吗？"
      next: [{event: affirm, to: forget}, {event: deny, to: which}]
    forget: {label: 删除预约, group: cancel, kind: call, use: [forget_visit], next: [{event: empty, to: no_visits}, {to: release}]}
    release: {label: 释放时段, group: cancel, kind: call, use: [free_slot], next: [{event: [ok, empty], to: is_cancelled}]}
    is_cancelled: {label: 已取消, group: cancel, kind: end, say: 已经取消了。}
  anywhere:
    - {label: 要找前台, event: person, to: reception}

personas:
  regular:
    label: 来预约的患者
    weight: 3
    wants: [book]
    row: 患者
    facts: {医生: 陈医生, 日期: {one_of: [2026-01-08, 2026-01-09]}}
    habits: {correct: 0.2, digress: 0.1, hold_on: 0.05, volunteer: 0.3}
  moving:
    label: 先取消再预约的患者
    wants: [cancel, book]
    facts: {姓名: 王芳, 出生日期: 1985-03-03, 医生: 林医生, 日期: 2026-01-07}
    habits: {no_match: 0.05, volunteer: 0.5}

scenarios:
  books:
    label: 用自己的话预约
    script:
      - user: 你好，我想挂个号
      - user: 我叫王芳，1985年3月3日出生
      - user: 陈医生，周四
      - user: 第二个
      - user: 好的
      - user: 没有了
    expect:
      outcome: success
      goals: {helped: met}
      holds: ["tables.预约[-1].时间 == '11:30'"]
      repairs: []
  another_day:
    label: 改了日期就重新查
    script:
      - user: {intent: book, values: {姓名: 王芳, 出生日期: 1985-03-03, 医生: 陈医生, 日期: 2026-01-08}, text: "我是王芳，1985年3月3日生，想约陈医生周四的号"}
      - user: 第二个
      - user: 还是改成周五吧
      - user: 最早的
      - user: 确认
    expect:
      calls: {find_slots: 2, find_patient: 1, take_slot: 1}
      holds: ["tables.预约[-1].日期 == '2026-01-09'", "tables.预约[-1].时间 == '10:00'"]
      repairs: [correction]
  switches:
    label: 预约到一半先去取消，再回来
    script:
      - user: {intent: book, values: {姓名: 王芳, 出生日期: 1985-03-03, 医生: 陈医生, 日期: 2026-01-08}, text: "我是王芳，1985年3月3日生，想约陈医生周四的号"}
      - user: 先帮我把另一个预约取消
      - user: 林医生那个
      - user: 确认
      - user: 继续
      - user: 上午九点
      - user: 确认
      - user: 不用了，谢谢
    expect:
      outcome: success
      tasks: {book: success, cancel: success}
      calls: {find_patient: 1, find_slots: 1}
      variables: {医生: 陈医生}
      repairs: [switch]
  asides:
    label: 顺带的提问不会被当成回答
    script:
      - user: 我要预约
      - user: 为什么要问这个？
      - user: 稍等一下
      - user: 你们那儿有停车位吗？
    expect: {outcome: waiting, variables: {姓名: null}, said: [免费停车场], repairs: [why, hold_on, aside]}
  a_full_day:
    label: 约满了就再问一次
    script:
      - user: {intent: book, values: {姓名: 王芳, 出生日期: 1985-03-03, 医生: 林医生, 日期: 2026-01-09}, text: "我是王芳，1985年3月3日生，想约林医生周五的号"}
      - user: 那周四吧
    expect: {outcome: waiting, calls: {find_slots: 2}, said: ["14:00"], tasks: {book: open}}
  a_stranger:
    label: 陌生人无法取消
    script:
      - user: 帮我取消预约
      - user: 我叫李明，1990年1月1日出生
      - user: 没有了
    expect: {outcome: failure, tasks: {verify: failure, cancel: failure}, not_visited: [list_visits]}
  the_diary_is_down:
    label: 排班系统故障
    force: {take_slot: [down]}
    script:
      - user: {intent: book, values: {姓名: 王芳, 出生日期: 1985-03-03, 医生: 陈医生, 日期: 2026-01-08}, text: "我是王芳，1985年3月3日生，想约陈医生周四的号"}
      - user: 最后一个
      - user: 确认
      - user: 没有了
    expect: {outcome: failure, tasks: {book: failure}, holds: ["len(tables.预约) == 3"], cause: tool}
