format: 1
name: Order tracking
note: "Plans its own steps. It retries, and falls back on a cache."
charter:
  audience: Customers who are waiting for a parcel.
  value: Says where a parcel is and makes up for a late one, with no flow drawn for each kind of question.
  worst_loss: Money is paid out with no risk check, or an old position is passed off as live.
  human_decides: Any credit that the risk check flags, and where a parcel is when no system knows.
settings:
  resume: {hours: 24, remind_after: 2, reminder: I still have your order open. Reply here and we'll go on.}

rules:
  late_after_days: 2
  credit_per_day: 3
  number_tries: 3
  demo_orders: [A1001, A1002]
  delayed_orders: [A1002]

variables:
  order_id: {label: Order number, type: text, pattern: 'A\d{4}', examples: [A1002, A1001, A9999]}
  order: {label: Order, type: record}
  parcel: {label: Parcel number, type: text}
  carrier: {label: Carrier, type: text}
  location: {label: Last seen at, type: text}
  address: {label: Delivery address, type: text}
  weather_days: {label: Days lost to weather, type: number}
  days_left: {label: Days to go, type: number}
  promised_days: {label: Days until the promised date, type: number}
  days_late: {label: Days late, type: number}
  cached: {label: Position is from the cache, type: boolean}
  pickup_point: {label: Pickup point, type: text}
  opening_hours: {label: Opening hours, type: text}
  card: {label: Card paid with, type: text}
  credit: {label: Credit, type: money}
  approved: {label: Approved by Finance, type: boolean, initial: false}
  receipt: {label: Receipt, type: text}

intents:
  track:
    label: Track an order
    hidden_goal: To know whether to keep waiting
    examples:
      - Where is my order?
      - my parcel has not arrived
      - track a package
      - when will it be delivered
      - has it shipped yet
      - the delivery is late
      - any news on what I bought
      - I'm still waiting for my things to turn up
      - what is the status of my shipment
  pickup:
    label: Find a pickup point
    hidden_goal: Not to wait at home for it
    examples:
      - Find a pickup point
      - can I collect it myself
      - is there a locker near me
      - I won't be home, where can I pick it up
      - which shop can I fetch it from
      - when is the collection point open
      - I am out all day, can I get it from somewhere else
  person:
    label: Ask for a person
    hidden_goal: To have someone take charge
    examples: [Talk to a person, I want a human, put me through to an agent, let me speak to your manager, I want to make a complaint, is there someone real]

capabilities:
  find_order:
    label: Find the order
    layer: perception
    purpose: Read one order by its number.
    owner: Orders team
    inputs: [order_id]
    takes:
      order_id: {meaning: The number on the confirmation, field: order_no, pattern: 'A\d{4}'}
    gives:
      order: {meaning: "The item, and whether it is held up"}
    outcomes:
      unknown: {label: No such order, kind: empty, code: "404", when: order_id not in rules.demo_orders, response: Ask for the number again.}
      order_found: {label: Order found, weight: 99, seconds: 0.3, set: {order: {item: desk lamp}, order.delayed: = order_id in rules.delayed_orders}}
      orders_down: {label: Order system down, kind: error, code: "503", seconds: 5, response: Call a person.}
  find_parcel:
    label: Find the parcel
    layer: perception
    purpose: Give the parcel number of an order.
    inputs: [order]
    outcomes:
      parcel_found: {label: Parcel found, seconds: 0.2, set: {parcel: PX-5521}}
  find_carrier:
    label: Find the carrier
    layer: perception
    purpose: Say who carries a parcel.
    inputs: [parcel]
    outcomes:
      carrier_found: {label: Carrier found, seconds: 0.1, set: {carrier: Example Express}}
  track_parcel:
    label: Ask the carrier
    layer: perception
    purpose: Get the parcel's latest scan from the carrier.
    owner: Logistics team
    inputs: [parcel, carrier]
    takes:
      parcel: {meaning: The carrier's own number, field: tracking_no}
    gives:
      location: {meaning: Where it was last scanned, field: last_scan}
    outcomes:
      live: {label: Live position, weight: 60, seconds: 1, set: {location: the city depot, cached: false}}
      busy: {label: Carrier busy, kind: error, code: "429", weight: 40, seconds: 1, response: "Back off for 1, 2 and 4 seconds, then read the cache."}
    retry: {outcomes: [busy], waits: [1, 2, 4]}
    fallback: read_cache
    samples:
      busy_once: {label: Busy once, given: {parcel: PX-5521, carrier: Example Express}, force: {track_parcel: [busy]}, expect: live}
      outage: {label: Busy throughout, given: {parcel: PX-5521, carrier: Example Express}, force: {track_parcel: [busy, busy, busy, busy]}, expect: partial}
  read_cache:
    label: Read the cached position
    layer: perception
    purpose: Give the last position that we stored, up to six hours old.
    owner: Logistics team
    inputs: [parcel]
    gives:
      location: {meaning: Where it was when we last asked, promised: always}
    outcomes:
      stored: {label: Old position, kind: partial, weight: 80, seconds: 0.1, set: {location: the regional hub, cached: true}}
      not_cached: {label: Cache expired, kind: error, weight: 20, seconds: 0.1, response: Ask the depot.}
  read_address:
    label: Read the address
    layer: perception
    purpose: Give the address that an order goes to.
    inputs: [order]
    outcomes:
      address_found: {label: Address found, seconds: 0.1, set: {address: 1 Example Street}}
  check_weather:
    label: Check the weather
    layer: perception
    purpose: Say how many days the weather will cost on the way.
    inputs: [location, address]
    outcomes:
      clear: {label: Clear roads, weight: 80, seconds: 0.5, set: {weather_days: 0}}
      snow: {label: Snow, weight: 12, seconds: 0.5, set: {weather_days: 1}}
      no_forecast: {label: Forecast down, kind: error, weight: 8, seconds: 3, response: Plan again without it.}
  estimate_arrival:
    label: Estimate the arrival
    layer: reasoning
    purpose: Work out the days to go from the position and the weather.
    inputs: [order, location, weather_days]
    outcomes:
      estimated: {label: Estimated, set: {days_left: = (6 if order.delayed else 2) + weather_days}}
  estimate_roughly:
    label: Estimate from past deliveries
    note: It comes after the better estimate in the planner's list, so it is used only when that one cannot be.
    layer: reasoning
    purpose: Work out the days to go with no forecast.
    inputs: [order, location]
    outcomes:
      roughly: {label: Roughly estimated, set: {days_left: = 7 if order.delayed else 3}}
  read_promise:
    label: Read the promised date
    layer: perception
    purpose: Say in how many days the order was promised.
    inputs: [order]
    outcomes:
      promise_found: {label: Promise found, seconds: 0.1, set: {promised_days: 2}}
  measure_delay:
    label: Measure the delay
    layer: reasoning
    purpose: Compare the estimate with the promise.
    inputs: [days_left, promised_days]
    outcomes:
      measured: {label: Measured, set: {days_late: "= max(0, days_left - promised_days)"}}
  find_pickup_point:
    label: Find a pickup point
    layer: perception
    purpose: Find the carrier's counter nearest to the address.
    inputs: [carrier, address]
    outcomes:
      counter_found: {label: Counter found, seconds: 0.4, set: {pickup_point: the corner shop at 9 Example Street}}
  read_hours:
    label: Read the opening hours
    layer: perception
    purpose: Say when a pickup point is open.
    inputs: [pickup_point]
    outcomes:
      hours_found: {label: Hours found, seconds: 0.1, set: {opening_hours: "8:00 to 20:00"}}
  read_card:
    label: Read the payment card
    layer: perception
    purpose: Say which card paid for an order.
    inputs: [order]
    outcomes:
      card_found: {label: Card found, seconds: 0.2, set: {card: card ending 0000}}
  work_out_credit:
    label: Work out the credit
    layer: reasoning
    purpose: Turn days of delay into money, by the rule.
    inputs: [days_late]
    outcomes:
      priced: {label: Worked out, set: {credit: = days_late * rules.credit_per_day}}
  check_risk:
    label: Check the risk
    note: The payment needs nothing from it. Only the ordering rule puts it in the plan.
    layer: metacognition
    purpose: Stop a payment that looks like abuse.
    owner: Finance team
    inputs: [order, credit]
    outcomes:
      waived: {label: Approved by Finance, when: approved}
      low: {label: Low risk, weight: 90, seconds: 1}
      flagged: {label: Flagged, kind: error, weight: 10, seconds: 1, response: Ask Finance.}
  pay_credit:
    label: Pay the credit
    layer: action
    purpose: Pay the credit to the card.
    owner: Finance team
    inputs: [card, credit]
    takes:
      credit: {meaning: Dollars to pay back, field: amount_usd, min: 1, max: 50}
    gives:
      receipt: {meaning: The payment's number, field: payment_id, pattern: 'R\d+'}
    outcomes:
      paid: {label: Paid, weight: 98, seconds: 2, set: {receipt: R318}}
      declined: {label: Bank down, kind: error, code: "502", weight: 2, seconds: 5, response: "Call a person. A second try could pay twice."}

ordering:
  risk_first: {label: Risk check before payment, first: check_risk, then: pay_credit}

goals:
  looked_after: {label: Customer looked after, all: [informed, can_collect, made_up], failure: visited('person')}
  informed:
    label: Knows when it will come
    trigger: asked('track') or visited('plan_tracking')
    success: visited('tell')
    failure: visited('person') and not visited('tell')
    needs: [find_order, find_parcel, find_carrier, track_parcel, read_cache, read_address, check_weather, estimate_arrival, estimate_roughly, read_promise, measure_delay]
    kpi: Under 5% ask about the same order again within a day
  can_collect:
    label: Knows where to collect it
    trigger: visited('plan_pickup')
    success: visited('tell_pickup')
    failure: visited('person')
    needs: [find_pickup_point, read_hours]
    kpi: Under 3% of parcels go back undelivered
  made_up:
    label: Delay made up for
    trigger: visited('plan_credit')
    success: receipt != null
    failure: visited('person')
    needs: [read_card, work_out_credit, check_risk, pay_credit]
    kpi: 70% of customers with a late parcel order again
  by_person:
    label: Taken over by a person
    trigger: visited('person')
    success: visited('handed_over')
    failure: visited('write_later')
    kpi: 90% of handoffs are picked up within two minutes

constraints:
  checked_first: {label: No payment without a risk check, always: receipt == null or calls('check_risk') > 0}

flow:
  start: welcome
  states:
    welcome:
      label: Welcome
      kind: ask
      say: Hello! I can track an order or find a pickup point for it. What do you need?
      reprompt:
        - Sorry, I missed that. You could say "where is my order?"
        - Is it about a delivery? If not, ask for a person.
      next:
        - {label: Asks about an order, event: [track, pickup], to: ask_order}
        - {label: Gives a number, when: order_id != null, to: ask_order}
    ask_order:
      label: Ask for the order
      kind: ask
      collect: [order_id]
      say: What is the order number? In this demo, A1001 is on time and A1002 is late.
      reprompt: ["It is an A and four digits, such as A1002, at the top of your confirmation email."]
      next:
        - {label: Wants to collect, event: filled, when: asked('pickup'), to: plan_pickup}
        - {to: plan_tracking}
    plan_tracking:
      label: Plan the tracking
      note: Nobody drew these steps. The planner works back from what it must achieve, and leaves out the tools that it does not need.
      kind: call
      achieve: [location, days_left, days_late]
      use: [find_order, find_parcel, find_carrier, track_parcel, read_address, check_weather, estimate_arrival, estimate_roughly, read_promise, measure_delay, find_pickup_point, read_hours]
      next:
        - {label: No such order, event: empty, to: not_found}
        - {label: No position, event: not_cached, to: ask_depot}
        - {label: No plan left, event: error, to: system_down}
        - {label: From the cache, event: ok, when: cached, to: warn_old}
        - {to: tell}
    plan_pickup:
      label: Plan the pickup
      note: The same tools with another aim give another plan.
      kind: call
      achieve: [pickup_point, opening_hours]
      use: [find_order, find_parcel, find_carrier, track_parcel, read_address, check_weather, estimate_arrival, estimate_roughly, read_promise, measure_delay, find_pickup_point, read_hours]
      next:
        - {label: No such order, event: empty, to: not_found}
        - {label: No plan left, event: error, to: system_down}
        - {to: tell_pickup}
    not_found:
      label: Say it was not found
      say: I couldn't find order {order_id}. Please check the number, and we'll look again.
      next:
        - {label: Tries left, when: visits('not_found') < rules.number_tries, set: {order_id: null}, to: ask_order}
        - {to: person}
    ask_depot:
      label: Wait for the depot
      note: An operator can override this by setting “Last seen at”. The planner then goes on from the step that failed.
      kind: wait
      say: The carrier's tracking is down, so I'm asking the depot. Please hold for up to five minutes.
      timeout: 300
      handoff: {to: Depot desk, include: [order_id, parcel, carrier]}
      next:
        - {label: Depot answers, event: depot answers, weight: 4, set: {location: the city depot}, to: plan_tracking}
        - {label: Position set by hand, when: location != null, to: plan_tracking}
        - {label: No answer, event: timeout, to: write_later}
    warn_old:
      label: Say the position is old
      say: The carrier isn't answering, so this position is up to six hours old. You can ask again in an hour for a live one.
      next: [{to: tell}]
    tell:
      label: Say where it is
      say: Your {order.item} was last seen at {location}, and should reach you in {days_left} days.
      next:
        - {label: Late, when: days_late > rules.late_after_days, to: offer_credit}
        - {to: done}
    tell_pickup:
      label: Say where to collect it
      kind: end
      say: The nearest pickup point is {pickup_point}, open {opening_hours}. Your parcel goes there if you are out.
    offer_credit:
      label: Offer a credit
      kind: ask
      say: That is {days_late} days later than we promised, and I'm sorry. Shall I pay ${rules.credit_per_day} for each day back to your card?
      reprompt: ["Would you like the credit for order {order_id}? Please say yes or no."]
      next:
        - {label: "Yes", event: affirm, to: plan_credit}
        - {label: "No", event: deny, to: done}
    plan_credit:
      label: Plan the credit
      kind: call
      achieve: [credit, receipt]
      use: [pay_credit, read_card, work_out_credit, check_risk]
      next:
        - {label: Flagged, event: flagged, to: ask_finance}
        - {label: No plan left, event: error, to: system_down}
        - {to: paid}
    ask_finance:
      label: Wait for Finance
      kind: wait
      say: I can't pay this one without a colleague's approval. Please hold for up to five minutes.
      timeout: 300
      handoff: {to: Finance, include: [order_id, days_late, credit]}
      next:
        - {label: Approved, event: approved, weight: 7, set: {approved: true}, to: plan_credit}
        - {label: Rejected, event: rejected, weight: 2, to: person}
        - {label: No answer, event: timeout, to: write_later}
    paid: {label: Credit paid, kind: end, say: "I've paid ${credit} to your {card}. Your receipt is {receipt}."}
    done: {label: Done, kind: end, say: We'll text you on the morning of the delivery.}
    system_down:
      label: Say a system is down
      say: I couldn't finish because one of our systems is down. Please stay here, and a colleague will do it by hand.
      next: [{to: person}]
    person:
      label: Wait for a person
      kind: wait
      say: I can't settle this myself, so I'm passing it to customer care with all that I found. Please hold for up to two minutes.
      timeout: 120
      handoff: {to: Customer care, include: [order_id, location, days_late]}
      next:
        - {label: Colleague joins, event: colleague joins, weight: 9, to: handed_over}
        - {label: Nobody comes, event: timeout, to: write_later}
    handed_over: {label: Person takes over, kind: end, outcome: handoff, say: My colleague is here and has read our conversation.}
    write_later:
      label: Promise an email
      kind: end
      outcome: failure
      say: Nobody is free just now. You can close this chat, and we will email you within one business day.
    paused: {label: Keep it for later, kind: end, outcome: abandoned, say: "All right. If you come back within a day, we'll go on from here."}
  anywhere:
    - {label: Forget it, event: quit, to: paused}
    - {label: Needs a person, event: [person, gave_up], to: person}

review:
  accepted:
    unbounded_loop flow.states.plan_credit: Once Finance approves, the risk check passes, so it goes round once at most.

personas:
  curious:
    label: Just checking
    note: Has the order number ready, and the parcel is on time.
    weight: 4
    opens_with: track
    facts: {order_id: A1001}
  kept_waiting:
    label: Kept waiting
    note: The parcel is late. Types in a hurry and expects something for the trouble.
    weight: 3
    opens_with: track
    facts: {order_id: A1002}
    prefers: {affirm: 9}
    habits: {quit: 0.04, no_match: 0.15}
    patience: 6
  never_home:
    label: Never at home
    note: Would rather collect the parcel than wait in for it.
    opens_with: pickup
    facts: {order_id: A1001}
    habits: {no_input: 0.1}

scenarios:
  on_time:
    label: The planner runs only what tracking needs
    script: [{user: "Where has order A1001 got to?"}]
    expect:
      outcome: success
      plan: [find_order, find_parcel, find_carrier, track_parcel, read_address, check_weather, estimate_arrival, read_promise, measure_delay]
      said: [the city depot, in 2 days]
      goals: {informed: met, made_up: inactive}
  pickup:
    label: The same tools give another plan
    script: [{user: Can I collect my parcel somewhere?}, {user: A1001}]
    expect: {outcome: success, plan: [find_order, find_parcel, find_carrier, read_address, find_pickup_point, read_hours], goals: {can_collect: met}}
  late:
    label: The risk check comes before the payment
    given: {order: {item: desk lamp}, location: the city depot, days_left: 6, days_late: 4}
    script: [{user: Track A1002}, {user: Yes please}]
    expect: {outcome: success, plan: [read_card, work_out_credit, check_risk, pay_credit], variables: {credit: 12}, violations: []}
  unlawful_plan:
    label: A model's plan that pays first is set aside
    given: {order: {item: desk lamp}, location: the city depot, days_left: 6, days_late: 4}
    plans: {plan_credit: [read_card, work_out_credit, pay_credit, check_risk]}
    script: [{user: Track A1002}, {user: "yes"}]
    expect: {outcome: success, plan: [read_card, work_out_credit, check_risk, pay_credit], violations: []}
  no_forecast:
    label: A step fails, and the planner finds another way
    force: {check_weather: [no_forecast]}
    script: [{user: Track A1001}]
    expect: {outcome: success, calls: {find_order: 1, estimate_arrival: 0, estimate_roughly: 1}, said: [in 3 days]}
  cache:
    label: It backs off, then reads the cache
    force: {track_parcel: [busy, busy, busy, busy]}
    script: [{user: Track A1001}]
    expect: {outcome: success, calls: {track_parcel: 4, read_cache: 1}, elapsed: 12.4, said: [six hours old, the regional hub]}
  override:
    label: An operator sets the position, and the plan goes on
    force: {track_parcel: [busy, busy, busy, busy], read_cache: [not_cached]}
    script: [{user: Track A1001}, {override: {set: {location: the airport}}}]
    expect: {outcome: success, overrides: 1, handoff: ["For: Depot desk"], calls: {find_order: 1, track_parcel: 4}, said: [last seen at the airport]}
  skip_the_wait:
    label: An operator skips the wait for Finance
    force: {check_risk: [flagged]}
    script: [{user: Track A1002}, {user: "yes"}, {override: skip}]
    expect: {outcome: success, overrides: 1, calls: {check_risk: 2, pay_credit: 1}, goals: {made_up: met}}
  flagged:
    label: A flagged credit is never paid unseen
    force: {check_risk: [flagged]}
    script: [{user: Track A1002}, {user: "yes"}, {wait: 300}]
    expect: {outcome: failure, calls: {pay_credit: 0}, handoff: ["For: Finance"], goals: {informed: met, made_up: unmet}}
  wrong_number:
    label: Three unknown numbers go to a person
    script: [{user: Track A7777}, {user: A7778}, {user: A7779}, {event: colleague joins}]
    expect: {outcome: handoff, calls: {find_order: 3, find_parcel: 0}, goals: {informed: failed, by_person: met}}
  other_order:
    label: Another order is looked up afresh
    script: [{user: Track A1002}, {user: "Sorry, I meant A1001"}]
    expect: {outcome: success, calls: {find_order: 2, pay_credit: 0}, variables: {days_late: 0}}
