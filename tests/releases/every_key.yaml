format: 1
name: Every key
label: Every key
note: Not a design to learn from. It uses each key of the design file, and each kind of answer.
language: en
charter: {value: Refunds in a minute, worst_loss: Paying twice, human_decides: Every payment}
settings:
  max_misses: 3
  max_steps: 200
  min_confidence: 0.6
  today: 2026-01-05
  channel: web
  resume: {hours: 24, remind_after: 2, reminder: Welcome back.}
rules: {limit: 99.50}
variables:
  order: {pattern: 'A-\d{4}', examples: [A-1001], prompt: 'Which order?', confirm_change: true}
  way: {type: choice, options: [card, voucher], synonyms: {card: [visa]}, keep: true, usual: true}
  pin: {secret: true, pattern: '\d{6}', examples: ['111111']}
  amount: {type: money, min: 0, max: 1000}
  receipt: {}
  paid: {type: boolean, initial: false}
  large: {type: boolean, formula: amount > rules.limit}
intents:
  refund: {examples: [I want my money back, 我要退款], hidden_goal: Be treated fairly}
  browse: {examples: [just looking around]}
capabilities:
  look_up:
    layer: action
    purpose: Find what was paid
    owner: Payments
    version: '2'
    prompt: Make up an amount.
    inputs: [order]
    outputs: [amount]
    takes: {order: {meaning: The order, field: order_id, pattern: 'A-\d{4}', max_length: 6}}
    gives: {amount: {min: 0, max: 500, options: [12.30, 120.50], promised: ok}}
    outcomes:
      found: {weight: 9, seconds: 0.5, set: {amount: 120.50}, code: '200', response: '{"amount": 120.50}'}
      down: {kind: error, lasts: false}
    retry: {outcomes: [down], waits: [1]}
    fallback: archive
    samples:
      usual: {given: {order: A-1001}, force: {look_up: [found]}, returns: {amount: 12.30}, expect: found}
      short: {given: {order: A-1001}, omits: [amount]}
  archive: {inputs: [order], outputs: [amount], outcomes: {found: {set: {amount: 12.30}}}}
  pay: {inputs: [amount], outputs: [receipt], outcomes: {sent: {set: {receipt: R-1}}}}
  notify: {background: true}
  divine: {outcomes: {never: {when: amount > 999}}}
goals:
  served: {all: [identified, settled], kpi: Refunds a day}
  identified: {success: order != null, needs: [look_up]}
  settled: {any: [refunded]}
  refunded: {trigger: amount != null, success: paid, failure: misses > 2}
constraints:
  modest: {always: not (paid and large)}
ordering:
  look_first: {first: look_up, then: pay}
knowledge:
  how_long: {questions: ['How long does it take?'], answer: Three days., source: Policy 4}
channels:
  web: {max_length: 30, buttons: 3, tables: false, links: false}
agents:
  desk: {inputs: [order], outputs: [amount, receipt]}
flow:
  start: hello
  anywhere:
    - {id: aside, event: help, to: explain, return_to: hello, except: [explain]}
  states:
    hello:
      kind: ask
      say: How can I help?
      reprompt: ['Sorry, what was that?']
      next: [{id: to_details, event: refund, to: details}, {id: to_fork, event: browse, to: fork}]
    explain: {kind: return, say: I handle refunds.}
    details: {kind: ask, collect: [order, way, pin], always_ask: true, next: [{id: to_find, to: find}]}
    find:
      kind: call
      group: desk
      achieve: [receipt]
      use: [look_up, pay]
      allow: [look_up, pay, archive]
      next: [{id: to_approval, to: approval}]
    approval:
      kind: wait
      say: A colleague will look at this in a moment.
      timeout: 600
      handoff: {to: Refund desk, include: [order, amount]}
      next:
        - {id: approved, event: approved, when: amount > 0, set: {paid: true}, weight: 3, to: done}
        - {id: too_late, event: timeout, to: sorry}
    fork:
      set: {paid: false}
      next: [{id: to_oracle, label: Ask the oracle, to: oracle}, {id: to_limbo, label: Wait, to: limbo}]
    oracle: {kind: call, use: [divine], next: [{id: to_sorry, to: sorry}]}
    limbo: {kind: wait}
    done: {kind: end, say: 'Refunded {amount} 🎉', instruction: Thank them.}
    sorry: {kind: end, outcome: failure}
personas:
  hasty:
    weight: 2
    opens_with: refund
    facts: {order: A-1001, way: {one_of: [card, voucher]}}
    prefers: {refund: 3}
    habits: {quit: 0.05, no_match: 0.1, no_input: 0.05}
    emotion: {start: 0.1, per_miss: 0.2}
    patience: 8
scenarios:
  refunded:
    given: {paid: false}
    channel: web
    plans: {find: [look_up, pay]}
    force: {look_up: [down, {outcome: found, set: {amount: 120.50}}]}
    script:
      - silence: true
      - user: {text: Refund, intent: refund, also: [browse], emotion: 0.2, confidence: 0.9}
        speech: 0.95
      - user: {values: {order: A-1001, way: card, pin: '111111'}}
        attachment: receipt.pdf
      - wait: 60
      - operator: One moment.
      - change: {rules.limit: 100}
      - {event: approved, set: {receipt: R-2}}
    expect:
      outcome: success
      path: [hello, details, find, approval, done]
      visited: [find]
      not_visited: [sorry]
      variables: {receipt: R-2}
      goals: {refunded: met}
      calls: {pay: 1}
      elapsed: 61.5
      violations: [modest]
      said: [Refunded]
      not_said: [I handle]
      holds: [large]
      cause: design
      handoff: [Refund desk]
      plan: [look_up, pay]
      overrides: 0
      signals: []
      fits: false
  wandering:
    script:
      - user: just looking around
      - choose: Wait
      - override: {to: hello, set: {order: A-1002}}
      - leave: true
      - {come_back: 1, someone_else: true}
      - user: I want my money back
    expect: {outcome: waiting}
  skipped:
    usual: {way: [card, card, card]}
    script: [{user: I want my money back}, {user: A-1001}, {user: A-1002}, {override: {skip: true}}]
    expect: {overrides: 1}
review:
  accepted: {some_finding: Known and wanted}
  pitfalls: {some_pitfall: Looked at}
  remarks:
    who: {label: 'Who approves?', kind: decision, owner: Mei, answer: The desk, goal: served, state: approval, arrow: approved}
layout:
  flow: {hello: [0, 0]}
  goals: {served: [0, 0]}
