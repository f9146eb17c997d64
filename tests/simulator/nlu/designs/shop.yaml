format: 1
name: Corner shop
settings: {today: 2026-01-05}
tables:
  products:
    - {name: Linen shirt, category: clothes, colour: blue, price: 35, rating: 4.1}
    - {name: Linen shirt, category: clothes, colour: red, price: 29.5, rating: 4.8}
    - {name: Wool jumper, category: clothes, colour: grey, price: 80, rating: 3.9}
    - {name: Travel mug, category: kitchen, colour: green, price: 12, rating: 4.5}
    - {name: Travel mug, category: kitchen, colour: blue, price: 14, rating: 4.0}
  orders:
    - {id: W1001, placed: 2025-12-02, items: [Linen shirt, Travel mug, Desk lamp]}
    - {id: W1002, placed: 2025-12-29, items: [Blue scarf, Red scarf, Kettle]}
knowledge:
  delivery: {questions: [How long does delivery take?, When will it arrive?], answer: Two working days.}
  returns: {questions: [What is your return policy?, How long do I have to return things?], answer: Thirty days.}
variables:
  category: {label: Department, type: choice, from: tables.products.category, prompt: "Which department?"}
  found: {type: list}
  product: {label: Product, type: record, from: found, show: "{row.name}, {row.colour}, ${row.price}", prompt: "Which one?"}
  quantity: {label: Quantity, type: number, min: 1, max: 9, prompt: "How many?"}
  order: {label: Order, type: record, from: tables.orders, show: "{row.id} of {row.placed}", prompt: "Which order?"}
  items: {label: Items to return, type: list, from: order.items, prompt: "What would you like to return?"}
  reason: {label: Reason, type: text, prompt: "Why are you returning it?"}
intents:
  buy: {examples: [I want to buy something, I'd like to place an order, do you sell clothes, I'm looking for a present]}
  give_back: {examples: [I want to return an item, send something back, I need a refund, it doesn't fit]}
  human: {examples: [let me talk to a person, get me an agent]}
capabilities:
  search: {inputs: [category], find: {table: products, where: {category: = category}, into: found}}
tasks:
  buy: {label: Buy something, intent: buy}
  give_back: {label: Return items, intent: give_back}
flow:
  anywhere: [{event: human, to: person}]
  states:
    hello: {kind: ask, say: How can I help?}
    person: {kind: end, outcome: handoff}
    department: {group: buy, kind: ask, collect: [category], next: [{to: search}]}
    search: {group: buy, kind: call, use: [search], next: [{to: product}]}
    product: {group: buy, kind: ask, collect: [product], next: [{to: count}]}
    count: {group: buy, kind: ask, collect: [quantity], next: [{to: confirm}]}
    confirm: {group: buy, kind: ask, say: "{quantity} of {product}. Shall I order?", next: [{event: affirm, to: bought}, {event: deny, to: product}]}
    bought: {group: buy, kind: end}
    order: {group: give_back, kind: ask, collect: [order], next: [{to: items}]}
    items: {group: give_back, kind: ask, collect: [items], next: [{to: reason}]}
    reason: {group: give_back, kind: ask, collect: [reason], next: [{to: returned}]}
    returned: {group: give_back, kind: end}
