format: 1
name: 理发店
language: zh
settings: {today: 2026-01-05}
tables:
  slots:
    - {stylist: 王老师, day: 2026-01-08, time: "09:00", price: 88}
    - {stylist: 王老师, day: 2026-01-08, time: "11:30", price: 68}
    - {stylist: 王老师, day: 2026-01-08, time: "15:15", price: 128}
    - {stylist: 王老师, day: 2026-01-09, time: "10:00", price: 88}
    - {stylist: 王老师, day: 2026-01-09, time: "16:30", price: 88}
    - {stylist: 李明华, day: 2026-01-08, time: "14:00", price: 58}
  bookings:
    - {member: 张伟, stylist: 李明华, day: 2026-01-12, time: "08:30"}
    - {member: 张伟, stylist: 王老师, day: 2026-01-20, time: "13:00"}
knowledge:
  parking: {questions: [有停车位吗, 车停在哪里], answer: 楼后可以免费停车。}
  fee: {questions: [取消要收费吗, 取消预约有手续费吗], answer: 取消不收费。}
variables:
  name: {label: 姓名, type: text, prompt: 请问您贵姓大名？}
  stylist: {label: 发型师, type: choice, from: tables.slots.stylist, prompt: 想约哪位发型师？}
  day: {label: 日期, type: date, prompt: 想约哪一天？}
  free: {type: list}
  slot: {label: 时间, type: record, from: free, show: "{row.time}（{row.price}元）", prompt: 选哪个时间？}
  mine: {type: list}
  booking: {label: 预约, type: record, from: mine, show: "{row.day} {row.stylist}", prompt: 取消哪一个？}
intents:
  book: {examples: [我想预约理发, 帮我约个时间, 我要剪头发, 还有空位吗]}
  cancel: {examples: [取消我的预约, 我去不了了, 预约不要了, 帮我退掉预约]}
capabilities:
  check: {inputs: [name]}
  search: {inputs: [stylist, day], find: {table: slots, where: {stylist: = stylist, day: = day}, into: free}}
  list_mine: {inputs: [name], find: {table: bookings, where: {member: = name}, into: mine}}
tasks:
  verify: {label: 核对会员}
  book: {label: 预约理发, intent: book, requires: [verify]}
  cancel: {label: 取消预约, intent: cancel, requires: [verify]}
flow:
  states:
    hello: {kind: ask, say: 您好，请问需要什么帮助？}
    who: {group: verify, kind: ask, collect: [name], next: [{to: check}]}
    check: {group: verify, kind: call, use: [check], next: [{to: known}]}
    known: {group: verify, kind: end}
    when: {group: book, kind: ask, collect: [stylist, day], next: [{to: search}]}
    search: {group: book, kind: call, use: [search], next: [{event: empty, to: when}, {to: pick}]}
    pick: {group: book, kind: ask, collect: [slot], next: [{to: confirm}]}
    confirm: {group: book, kind: ask, say: "{stylist}，{day} {slot}，确认预约吗？", next: [{event: affirm, to: booked}, {event: deny, to: pick}]}
    booked: {group: book, kind: end}
    list_mine: {group: cancel, kind: call, use: [list_mine], next: [{to: which}]}
    which: {group: cancel, kind: ask, collect: [booking], next: [{to: sure}]}
    sure: {group: cancel, kind: ask, say: "确定取消{booking}吗？", next: [{event: affirm, to: cancelled}, {event: deny, to: which}]}
    cancelled: {group: cancel, kind: end}
