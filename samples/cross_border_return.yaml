format: 1
name: Cross-border return
note: "One coordinator, three sub-agents. They handle customs, currency and logistics."
charter:
  audience: Shoppers abroad who want to send something back.
  value: Settles the duty, the exchange rate and the shipping of a return from abroad in one conversation.
  worst_loss: A parcel is held at the border, or the refund is not the amount that was quoted.
  human_decides: Goods that customs restricts, and any return for which a sub-agent has no answer.
settings:
  resume: {hours: 24, remind_after: 2, reminder: Your return is not booked yet. Reply here and we'll go on from where we stopped.}

rules:
  return_days: 30
  duty_free_up_to: 150
  duty_rate: 0.1
  number_tries: 3
  demo_orders:
    X2001: {item: wool coat, price: 200, country: Germany, currency: euros, days_ago: 10, battery: false}
    X2002: {item: scarf, price: 40, country: Britain, currency: pounds, days_ago: 5, battery: false}
    X2003: {item: power bank, price: 60, country: Germany, currency: euros, days_ago: 8, battery: true}
    X2004: {item: hat, price: 30, country: Britain, currency: pounds, days_ago: 45, battery: false}
  demo_rates: {euros: 0.9, pounds: 0.8}

variables:
  order_id: {label: Order number, type: text, pattern: 'X\d{4}', examples: [X2001, X2002, X2003, X2004, X9999]}
  order: {label: Order, type: record}
  duty: {label: Duty to refund, type: money}
  customs_form: {label: Customs form, type: text}
  paid_in:
    label: Currency wanted
    type: choice
    options: [local currency, US dollars]
    synonyms:
      local currency: [local, euros, euro, EUR, pounds, sterling, GBP, my own, my currency]
      US dollars: [dollars, USD, American]
  rate: {label: Exchange rate, type: number}
  refund: {label: Refund, type: number}
  refund_currency: {label: Refund currency, type: text}
  method:
    label: Way to send it
    type: choice
    options: [courier pickup, drop-off]
    synonyms:
      courier pickup: [courier, pickup, pick up, pick it up, collect, collected, collection, fetch, come]
      drop-off: [drop off, drop it, post office, myself, take it, bring it]
  shipping: {label: Shipping offer, type: text}
  return_id: {label: Return number, type: text}

agents:
  Customs: {label: Customs agent, inputs: [order], outputs: [duty, customs_form]}
  Currency: {label: Currency agent, inputs: [order, duty], outputs: [refund, refund_currency]}
  Logistics: {label: Logistics agent, inputs: [order, customs_form], outputs: [shipping]}

intents:
  send_back:
    label: Return an order
    hidden_goal: To get all the money back, duty included, with no paperwork
    examples:
      - Return an order
      - I want to send something back from abroad
      - can I get a refund
      - it doesn't fit and I'd like my money back
      - how do I ship this back to you
      - I don't want to keep what I bought
      - I need an international return label
      - it is the wrong size
  person:
    label: Ask for a person
    hidden_goal: To be sure that nothing goes wrong at the border
    examples: [Talk to a person, I want a human, put me through to an agent, let me speak to your manager, I need real staff and not a bot]

capabilities:
  find_order:
    label: Find the order
    layer: perception
    purpose: Read one order by its number.
    owner: Orders team
    inputs: [order_id]
    gives:
      order: {meaning: "Item, price in US dollars, country and age"}
    outcomes:
      unknown: {label: No such order, kind: empty, code: "404", when: "rules.demo_orders[order_id] == null", response: Ask for the number again.}
      found: {label: Order found, weight: 99, seconds: 0.5, set: {order: "= rules.demo_orders[order_id]", order.number: = order_id}}
      orders_down: {label: Order system down, kind: error, code: "503", seconds: 5, response: Call a person.}
  assess_duty:
    label: Assess the duty
    layer: reasoning
    purpose: Say how much import duty was paid on the goods.
    owner: Customs team
    inputs: [order]
    gives:
      duty: {meaning: US dollars of duty to give back, min: 0}
    outcomes:
      dutiable: {label: Duty was paid, when: order.price > rules.duty_free_up_to, set: {duty: = order.price * rules.duty_rate}}
      duty_free: {label: Duty free, set: {duty: 0}}
  prepare_form:
    label: Prepare the customs form
    layer: reasoning
    purpose: Fill in a declaration of returned goods. Nothing is filed yet.
    owner: Customs team
    inputs: [order]
    gives:
      customs_form: {meaning: The declaration's number, field: declaration_id, pattern: 'CF-\d+'}
    outcomes:
      restricted: {label: Restricted goods, kind: empty, when: order.battery, response: Report back with no form.}
      prepared: {label: Form ready, weight: 90, seconds: 2, set: {customs_form: CF-731}}
      portal_down: {label: Customs portal down, kind: error, code: "503", weight: 10, seconds: 5, response: "Try once more, then report back with no form."}
    retry: {outcomes: [portal_down], waits: [3]}
  fetch_rate:
    label: Fetch the exchange rate
    layer: perception
    purpose: Give today's rate from US dollars to the order's currency.
    owner: Treasury team
    inputs: [order]
    gives:
      rate: {meaning: Local money for one US dollar, field: fx_rate, min: 0.01}
    outcomes:
      quoted: {label: Rate found, weight: 95, seconds: 1, set: {rate: "= rules.demo_rates[order.currency]"}}
      no_rate: {label: Rates down, kind: error, code: "504", weight: 5, seconds: 4, response: Offer US dollars.}
  quote_shipping:
    label: Quote the shipping
    layer: perception
    purpose: Find a carrier that takes the parcel across the border.
    owner: Logistics team
    inputs: [order, customs_form, method]
    gives:
      shipping: {meaning: The offer in a few words, field: service, max_length: 80}
    outcomes:
      offered: {label: Carrier found, weight: 95, seconds: 2, set: {shipping: "= 'free ' + method + ' in ' + order.country"}}
      no_carrier: {label: No carrier, kind: empty, weight: 5, seconds: 2, response: Report back with no offer.}
  book_return:
    label: Book the return
    layer: action
    purpose: File the form, book the carrier and fix the refund, all or nothing.
    owner: Orders team
    inputs: [order_id, customs_form, refund, refund_currency, shipping]
    takes:
      refund: {meaning: The amount that the customer agreed to, field: amount, min: 1}
    gives:
      return_id: {meaning: The number on the label, field: rma, pattern: 'R\d+'}
    outcomes:
      booked: {label: Booked, weight: 98, seconds: 2, set: {return_id: R5120}}
      not_saved: {label: Not saved, kind: error, code: "500", weight: 2, seconds: 4, response: "Call a person. A second try could refund twice."}

goals:
  settled: {label: Return settled, all: [cleared, priced, routed, booked]}
  cleared:
    label: The goods may cross the border
    success: customs_form != null
    failure: visited('after_customs') and customs_form == null
    needs: [assess_duty, prepare_form]
    kpi: Under 1% of returns are held at customs
  priced:
    label: The refund is known
    success: refund != null
    failure: visited('person') and refund == null
    needs: [fetch_rate]
    kpi: 99% of refunds equal the amount quoted
  routed:
    label: The parcel has a way back
    success: shipping != null
    failure: visited('after_logistics') and shipping == null
    needs: [quote_shipping]
    kpi: 90% of returns arrive within ten days
  booked:
    label: The customer has a label
    success: return_id != null
    failure: visited('too_late') or visited('person')
    needs: [find_order, book_return]
    kpi: 75% of returns from abroad need no second contact
  by_person:
    label: Taken over by a person
    trigger: visited('person')
    success: visited('handed_over')
    failure: visited('write_later')
    kpi: 90% of handoffs are picked up within two minutes

constraints:
  form_first: {label: Nothing ships without a customs form, always: return_id == null or customs_form != null}

flow:
  start: welcome
  states:
    welcome:
      label: Welcome
      kind: ask
      say: Hello! I arrange returns from abroad, with the customs form, the refund and the shipping. What do you need?
      reprompt:
        - Sorry, I missed that. You could say "I want to return an order".
        - Is it about sending something back? If not, ask for a person.
      next:
        - {label: Wants to return, event: [send_back, affirm], to: ask_order}
        - {label: Gives a number, when: order_id != null, to: ask_order}
    ask_order:
      label: Ask for the order
      kind: ask
      collect: [order_id]
      say: >-
        {'I could not find that order. Please check it, and I will look again. ' if visited('look_up') else ''}What is the order number?
        Try X2001 (a coat), X2002 (a scarf), X2003 (a power bank) or X2004 (an old order).
      reprompt: ["It is an X and four digits, such as X2001, at the top of your confirmation email."]
      next: [{to: look_up}]
    look_up:
      label: Look up the order
      kind: call
      use: [find_order]
      next:
        - {label: No such order, event: empty, when: visits('look_up') < rules.number_tries, set: {order_id: null}, to: ask_order}
        - {label: Still not found, event: empty, to: person}
        - {label: System down, event: error, to: person}
        - {label: Too late, when: order.days_ago > rules.return_days, to: too_late}
        - {label: Ask Customs, to: assess, return_to: after_customs}
    after_customs:
      label: Hear from Customs
      next:
        - {label: No form, when: customs_form == null, to: person}
        - {label: Ask Currency, to: ask_currency, return_to: after_currency}
    after_currency:
      label: Hear from Currency
      say: It comes to {refund} {refund_currency}{', with the import duty included' if duty else ''}.
      next:
        - {label: Ask Logistics, to: ask_method, return_to: after_logistics}
    after_logistics:
      label: Hear from Logistics
      next:
        - {label: No carrier, when: shipping == null, to: person}
        - {to: confirm}
    confirm:
      label: Read the return back
      kind: ask
      say: "To sum up: your {order.item} goes back by {shipping}, and you get {refund} {refund_currency}. Shall I book it?"
      next:
        - {label: "Yes", event: affirm, to: book}
        - {label: "No", event: deny, to: paused}
    book:
      label: Book the return
      kind: call
      use: [book_return]
      next:
        - {label: Not saved, event: error, to: person}
        - {to: done}
    done:
      label: Return booked
      kind: end
      say: Return {return_id} is booked. I've emailed the label and customs form {customs_form}. The refund follows within a week of its arrival.
    too_late:
      label: Too late to return
      kind: end
      outcome: failure
      say: I can't take the {order.item} back, because it came more than {rules.return_days} days ago. If it is faulty, please write to us and we will repair it.

    assess:
      label: Assess the duty and fill in the form
      group: Customs
      kind: call
      set: {customs_form: null}
      use: [assess_duty, prepare_form]
      next:
        - {label: Restricted, event: empty, to: customs_stuck}
        - {label: Portal down, event: error, to: customs_stuck}
        - {to: customs_done}
    customs_done: {label: Report the form, group: Customs, kind: return, say: "The customs form for your {order.item} is ready."}
    customs_stuck:
      label: Report no form
      group: Customs
      kind: return
      say: >-
        I couldn't prepare the customs form, because {'batteries need special papers' if order.battery else 'the customs portal is down'}.
        Please don't post the parcel until we have sent one, which we will do by hand.

    ask_currency:
      label: Ask which currency
      group: Currency
      kind: ask
      collect: [paid_in]
      say: Would you like the refund in {order.currency} or in US dollars?
      next:
        - {label: US dollars, event: filled, when: paid_in == 'US dollars', set: {rate: 1, refund_currency: US dollars}, to: currency_done}
        - {to: get_rate}
    get_rate:
      label: Get the rate
      group: Currency
      kind: call
      use: [fetch_rate]
      next:
        - {label: No rate, event: error, set: {rate: 1, refund_currency: US dollars}, to: currency_done}
        - {set: {refund_currency: = order.currency}, to: currency_done}
    currency_done:
      label: Report the refund
      group: Currency
      kind: return
      set: {refund: "= round((order.price + duty) * rate, 2)"}
      say: >-
        {'I could not get an exchange rate, so I will quote US dollars. You can still say no at the end.'
        if paid_in == 'local currency' and refund_currency == 'US dollars' else 'I have worked out your refund.'}

    ask_method:
      label: Ask how to send it
      group: Logistics
      kind: ask
      collect: [method]
      say: Shall a courier pick it up, or will you drop it off at a post office?
      next: [{to: quote}]
    quote:
      label: Find a carrier
      group: Logistics
      kind: call
      set: {shipping: null}
      use: [quote_shipping]
      next:
        - {label: No carrier, event: empty, to: logistics_done}
        - {to: logistics_done}
    logistics_done:
      label: Report the shipping
      group: Logistics
      kind: return
      say: "{'I found a carrier.' if shipping else 'I could not find a carrier for that. Please keep the parcel, and we will arrange one by hand.'}"

    person:
      label: Wait for a person
      kind: wait
      say: I can't finish this myself, so I'm passing it to our international desk. Please hold for up to two minutes.
      timeout: 120
      handoff: {to: International desk, include: [order_id, customs_form, refund, refund_currency, shipping]}
      next:
        - {label: Colleague joins, event: colleague joins, weight: 9, to: handed_over}
        - {label: Nobody comes, event: timeout, to: write_later}
    handed_over: {label: Person takes over, kind: end, outcome: handoff, say: My colleague is here and has everything so far.}
    write_later:
      label: Promise an email
      kind: end
      outcome: failure
      say: Nobody is free just now. You can close this chat, and we will email you within one business day.
    paused: {label: Keep it for later, kind: end, outcome: abandoned, say: "All right, nothing is booked. I'll keep the details for a day."}
  anywhere:
    - {label: Forget it, event: quit, to: paused}
    - {label: Needs a person, event: [person, gave_up], to: person}

review:
  accepted:
    read_before_write flow.states.currency_done duty: Customs assesses the duty beside every form, and Currency is asked only once there is a form.

personas:
  coat:
    label: Paid duty on a coat
    note: Wants the duty back too, in euros, and a courier at the door.
    weight: 4
    opens_with: send_back
    facts: {order_id: X2001, paid_in: local currency, method: courier pickup}
    prefers: {affirm: 20}
  scarf:
    label: Writes in a second language
    note: Returns a cheap scarf, and is often not understood the first time.
    weight: 3
    opens_with: send_back
    facts: {order_id: X2002, paid_in: {one_of: [local currency, US dollars]}, method: drop-off}
    prefers: {affirm: 12}
    habits: {quit: 0.02, no_match: 0.2}
    patience: 10
  awkward:
    label: Has an awkward parcel
    note: The order holds a battery, or is too old.
    opens_with: send_back
    facts: {order_id: {one_of: [X2003, X2004]}}

scenarios:
  all_three:
    label: Each sub-agent reports back in turn
    script: [{user: I'd like to send back order X2001}, {user: Euros please}, {user: Send a courier}, {user: "yes"}]
    expect:
      outcome: success
      path: [welcome, ask_order, look_up, assess, customs_done, after_customs, ask_currency, get_rate, currency_done, after_currency, ask_method, quote, logistics_done, after_logistics, confirm, book, done]
      variables: {duty: 20, refund: 198, refund_currency: euros}
      goals: {settled: met}
      violations: []
  duty_free:
    label: No duty, and no rate needed
    script: [{user: Return X2002}, {user: US dollars}, {user: I'll drop it off}, {user: "yes"}]
    expect: {outcome: success, variables: {duty: 0, refund: 40}, calls: {fetch_rate: 0}, not_said: [import duty]}
  no_rate:
    label: Currency copes with its own failure
    force: {fetch_rate: [no_rate]}
    script: [{user: Return X2001}, {user: euros}, {user: courier}, {user: "yes"}]
    expect: {outcome: success, said: [could not get an exchange rate, 220 US dollars], not_visited: [person]}
  battery:
    label: Customs has no form, so the others never start
    script: [{user: Return X2003}, {event: colleague joins}]
    expect: {outcome: handoff, said: [special papers], not_visited: [ask_currency, ask_method], goals: {cleared: failed, by_person: met}}
  no_carrier:
    label: Logistics fails, and the card keeps the others' work
    force: {quote_shipping: [no_carrier]}
    script: [{user: Return X2001}, {user: euros}, {user: courier}, {wait: 120}]
    expect: {outcome: failure, handoff: ["For: International desk", CF-731, "Refund: 198"], calls: {book_return: 0}, goals: {priced: met, routed: failed}}
  change_of_mind:
    label: A late change goes through the sub-agents again
    script: [{user: Return X2001}, {user: euros}, {user: courier}, {user: "No, make it US dollars"}, {user: "yes"}]
    expect: {outcome: success, variables: {refund: 220, refund_currency: US dollars}, calls: {book_return: 1}}
  other_order:
    label: A corrected order number is caught before booking
    script: [{user: Return X2001}, {user: "Sorry, I meant X2002, in US dollars"}, {user: courier}, {user: courier}, {user: "yes"}]
    expect: {outcome: success, said: [your scarf goes back], variables: {refund: 40}, calls: {find_order: 2}}
  resume:
    label: Coming back resumes inside a sub-agent
    script: [{user: Return X2001}, {user: euros}, {user: Forget it}, {come_back: 3}, {user: courier}, {user: "yes"}]
    expect: {outcome: success, variables: {refund: 198}, said: [not booked yet]}
  too_late:
    label: The coordinator refuses an old order
    script: [{user: Return X2004}]
    expect: {outcome: failure, not_visited: [assess], goals: {booked: failed}}

layout:
  flow:
    welcome: [500, 0]
    ask_order: [500, 150]
    look_up: [500, 330]
    too_late: [130, 200]
    after_customs: [500, 600]
    after_currency: [500, 780]
    after_logistics: [500, 960]
    confirm: [500, 1130]
    book: [500, 1290]
    done: [500, 1420]
    assess: [1000, 230]
    customs_done: [900, 400]
    customs_stuck: [1110, 400]
    ask_currency: [950, 660]
    get_rate: [1300, 660]
    currency_done: [1120, 790]
    ask_method: [950, 1050]
    quote: [1300, 1050]
    logistics_done: [1300, 1210]
    person: [0, 780]
    handed_over: [-320, 700]
    write_later: [-320, 860]
    paused: [-100, 1200]
    "*anywhere*": [-250, 1020]
