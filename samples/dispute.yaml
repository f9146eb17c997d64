format: 1
name: After-sales dispute
note: "Refunds within set limits. It passes the rest to a specialist or the legal team."
charter:
  audience: Customers whose order has gone wrong.
  value: Settles an everyday claim in a minute, in line with how like cases were settled before.
  worst_loss: Paying more than the rules allow, or arguing with a customer who needs a person.
  human_decides: Any case with no close precedent, any offer refused twice, and every claim large enough for the legal team.
settings:
  resume: {hours: 24, remind_after: 2, reminder: Your claim is still saved. Reply here and we will finish it.}

rules:
  min_similarity: 0.85
  refund_cap: 0.3
  max_refusals: 2
  angry_above: 0.75
  legal_above: 50000
  lookup_tries: 2

variables:
  order_id: {label: Order number, type: text, pattern: 'A-?\d{4}', examples: [A-1001, A-2002], prompt: "What is the order number? It looks like A-1001."}
  claim: {label: Amount claimed, type: money, min: 1, examples: [150], prompt: "How much are you claiming, in dollars?"}
  checked_order: {label: Order looked up, type: text}
  price: {label: Price paid, type: money}
  similarity: {label: Likeness to a past case, type: number, min: 0, max: 1}
  share: {label: Share of the price on offer, type: number, min: 0, max: 1}
  offer: {label: Offer, type: money, formula: "min(claim, round(price * min(share, rules.refund_cap), 2))"}
  refusals: {label: Offers refused, type: number, initial: 0}
  refund_id: {label: Refund reference, type: text}

intents:
  dispute:
    label: Claims for a bad order
    hidden_goal: To be treated fairly without having to fight for it.
    examples:
      - my order arrived broken
      - I want compensation
      - the item is damaged and scratched
      - I'd like some of my money back
      - it is faulty, and stopped working after a few days
      - the box was crushed and there is a crack in it
      - can I get a partial refund
      - I need to make a claim about a purchase
      - it is not as described and parts are missing
      - it was delivered dented, ripped or leaking
      - you should pay for harm it caused
      - your product cost me money and I have lost out
  complain:
    label: Complains or asks for a person
    hidden_goal: To be heard by someone who can decide.
    examples:
      - I want to make a complaint
      - let me speak to a manager
      - I am going to report you
      - put me through to a real person
      - is there a human I can talk to
      - I wish to complain about your service
      - get me your supervisor

capabilities:
  find_order:
    label: Find the order
    layer: perception
    purpose: Read what was paid for an order.
    owner: Orders team
    inputs: [order_id]
    takes: {order_id: {meaning: The number on the receipt, field: order_no}}
    gives: {price: {meaning: Dollars paid, field: total_paid, min: 0}}
    outcomes:
      found: {label: Order found, weight: 90, seconds: 1, set: {price: 400}}
      unknown: {label: No such order, kind: empty, weight: 5, seconds: 1}
      slow: {label: No answer in time, kind: error, weight: 5, seconds: 8, code: "504", response: "Try once more, then call a specialist."}
    retry: {outcomes: [slow], waits: [2]}
  match_case:
    label: Find a similar case
    layer: reasoning
    purpose: Find the settled case that is most like this one, and what share of the price it paid.
    owner: Disputes team
    inputs: [price, claim]
    gives:
      similarity: {meaning: "How alike the two cases are, from 0 to 1"}
      share: {meaning: The share of the price that the past case paid}
    outcomes:
      close: {label: A close match (92%), weight: 80, seconds: 2, set: {similarity: 0.92, share: 0.2}}
      loose: {label: A loose match (70%), weight: 15, seconds: 2, set: {similarity: 0.7, share: 0.5}}
      nothing_alike: {label: Nothing alike, kind: empty, weight: 5, seconds: 2}
  pay_refund:
    label: Pay the refund
    layer: action
    purpose: Send the agreed amount back to the card that paid.
    owner: Payments team
    inputs: [order_id, offer]
    takes: {offer: {meaning: Dollars to pay back, field: amount, min: 1}}
    gives: {refund_id: {meaning: The bank's proof of payment, pattern: 'R\d+'}}
    outcomes:
      paid: {label: Paid, weight: 97, seconds: 2, set: {refund_id: R5521}}
      refused: {label: The bank refuses, kind: error, weight: 3, seconds: 2, code: "402", response: Never retry a payment. Call a specialist.}
  brief_specialist:
    label: Brief a specialist
    layer: metacognition
    purpose: Put the case in the queue of those who can decide what the agent may not.
    owner: Disputes team
    outcomes: {queued: {label: In the queue, seconds: 1}}
  open_legal_case:
    label: Refer to the legal team
    layer: metacognition
    purpose: Open a file for a claim that is too large for the service desk.
    owner: Legal team
    inputs: [claim]
    outcomes: {opened: {label: File opened, seconds: 1}}

goals:
  resolved: {label: Dispute resolved, all: [facts, precedent, refunded]}
  facts:
    label: Order confirmed
    success: price != null
    failure: visits('not_found') >= rules.lookup_tries
    needs: [find_order]
    kpi: 95% of orders found at the first try
  precedent:
    label: Similar case found
    success: similarity >= rules.min_similarity
    failure: visited('unusual')
    needs: [match_case]
    kpi: Three claims in four have a close precedent
  refunded:
    label: Refund accepted and paid
    success: refund_id != null
    failure: refusals >= rules.max_refusals
    needs: [pay_refund]
    kpi: Under 5% of settled claims reopened in 30 days
  passed_on: {label: Passed to the right people, any: [by_person, by_legal]}
  by_person:
    label: A specialist takes over
    trigger: visited('specialist')
    success: visited('taken_over')
    failure: visited('call_back')
    needs: [brief_specialist]
    kpi: 90% answered within two minutes
  by_legal:
    label: The legal team takes over
    trigger: claim > rules.legal_above
    success: visited('with_legal')
    failure: visited('pay')
    needs: [open_legal_case]
    kpi: Every large claim answered in two working days
constraints:
  cap: {label: Never offer more than the allowed share, always: not (offer > price * rules.refund_cap)}

flow:
  states:
    greet:
      label: Greet
      kind: ask
      say: Hello, this is after-sales support. What has gone wrong?
      reprompt:
        - I can settle a claim for a damaged or faulty order, or fetch a person. Which do you need?
        - Is something wrong with an order? If so, say “I want to claim”.
      next: [{event: dispute, to: details}]
    details:
      label: Ask for the order and amount
      kind: ask
      say: Let's put that right. I need the order number, such as A-1001, and the amount that you are claiming.
      collect: [order_id, claim]
      next: [{to: lookup}]
    lookup:
      label: Look up the order
      kind: call
      set: {checked_order: = order_id}
      use: [find_order]
      allow: [find_order]
      next: [{event: empty, to: not_found}, {event: error, to: system_down}, {to: compare}]
    not_found:
      label: Order not found
      say: I could not find order {order_id}.
      next:
        - {label: Still not found, when: visits('not_found') >= rules.lookup_tries, to: brief}
        - {label: Ask again, to: details, set: {order_id: null}}
    compare:
      label: Compare with past cases
      kind: call
      use: [match_case]
      allow: [match_case]
      next:
        - {event: empty, to: unusual}
        - {label: Alike enough, event: ok, when: similarity >= rules.min_similarity, to: propose}
        - {label: Too different, to: unusual}
    unusual:
      label: No close precedent
      say: Your case is unlike those that I may settle myself.
      next: [{to: brief}]
    propose:
      label: Make an offer
      kind: ask
      say: You paid ${price} for order {order_id}. I can refund ${offer} today, and you keep the item. Do you accept?
      reprompt: ["Please say yes to take ${offer}, or no to turn it down.", "Shall I refund ${offer}? You can also ask for a person."]
      next:
        - {label: Another order, event: changed, when: order_id != checked_order, to: lookup}
        - {label: Refuses, event: [deny, changed], to: refused}
        - {label: Accepts, event: affirm, to: pay}
    refused:
      label: Count the refusal
      set: {refusals: = refusals + 1}
      next:
        - {label: Refused too often, when: refusals >= rules.max_refusals, to: brief}
        - {label: Try once more, to: best_offer}
    best_offer:
      label: Go up to the limit
      set: {share: = rules.refund_cap}
      say: I understand. I may go up to {rules.refund_cap * 100}% of the price, and no further.
      next: [{to: propose}]
    pay:
      label: Refund
      kind: call
      use: [pay_refund]
      allow: [pay_refund]
      next: [{event: error, to: system_down}, {to: settled}]
    settled:
      label: Settled
      kind: end
      say: Done. ${offer} will be back on your card within three days. Your reference is {refund_id}.
    system_down:
      label: Own up to a fault
      say: I could not finish because one of our systems failed, and no money has moved. Please stay here, and a person will pick this up.
      next: [{to: brief}]
    brief:
      label: Call a specialist
      kind: call
      use: [brief_specialist]
      next: [{to: specialist}]
    specialist:
      label: Wait for a specialist
      kind: wait
      say: I am passing you to a disputes specialist, with all that you have told me. It takes up to two minutes.
      timeout: 120
      handoff: {to: Disputes specialist, include: [order_id, price, claim, offer]}
      next: [{event: specialist joins, weight: 9, to: taken_over}, {event: timeout, to: call_back}]
    taken_over: {label: Specialist takes over, kind: end, outcome: handoff, say: The specialist is here and has read your case.}
    call_back:
      label: Promise a call
      kind: end
      outcome: failure
      say: Sorry, nobody is free just now. Please keep your phone near, and a specialist will ring within four hours.
      handoff: {to: Call-back queue, include: [order_id, price, claim, offer]}
    refer:
      label: Open a legal file
      kind: call
      use: [open_legal_case]
      next: [{to: with_legal}]
    with_legal:
      label: With the legal team
      kind: end
      outcome: handoff
      say: Claims over ${rules.legal_above} go to our legal team. They have your case and will write within two working days.
      handoff: {to: Legal team, include: [order_id, claim]}
    paused: {label: Keep it for later, kind: end, outcome: abandoned, say: No problem. Come back within 24 hours and we will go on from here.}
  anywhere:
    - {event: quit, to: paused}
    - {label: Very large claim, when: claim > rules.legal_above, to: refer}
    - {label: Angry, when: emotion > rules.angry_above, to: brief, except: [specialist, refer]}
    - {event: [complain, gave_up], to: brief, except: [specialist]}

personas:
  reasonable:
    label: Wants it over with
    note: Has a scratched speaker and the receipt to hand, and takes a fair offer.
    weight: 12
    opens_with: dispute
    facts: {claim: {one_of: [60, 100, 150]}}
    prefers: {affirm: 9, deny: 1}
    habits: {quit: 0.02, no_match: 0.05}
  haggler:
    label: Haggles, and loses patience
    note: Asks for most of the price, turns offers down and gets cross when misunderstood.
    weight: 7
    opens_with: dispute
    facts: {claim: {one_of: [300, 400]}}
    prefers: {affirm: 2, deny: 3}
    habits: {quit: 0.03, no_match: 0.15}
    emotion: {start: 0.5, per_miss: 0.3}
  business:
    label: Business with a large loss
    note: Says that a faulty part stopped a workshop for a week.
    opens_with: dispute
    facts: {claim: 80000}

scenarios:
  settled:
    label: A like case is settled at once
    script: [{user: "Hello, my speaker came damaged"}, {user: "It's A-1001 and I'm claiming $150"}, {user: Yes please}]
    expect:
      outcome: success
      path: [greet, details, lookup, compare, propose, pay, settled]
      variables: {offer: 80}
      goals: {resolved: met, by_person: inactive, by_legal: inactive}
  capped:
    label: The best offer is 30% of the price
    script: [{user: "Order A-1001 is faulty, I want $400 back"}, {user: "No, that's too little"}, {user: "OK, I accept"}]
    expect: {outcome: success, variables: {offer: 120}, said: [30% of the price], violations: []}
  two_refusals:
    label: Two refusals bring a specialist
    script:
      - user: {intent: dispute, values: {order_id: A-1001, claim: 400}, text: "I have a problem with order A-1001 and I'm claiming $400"}
      - user: "No"
      - user: Still no
      - event: specialist joins
    expect:
      outcome: handoff
      calls: {pay_refund: 0}
      handoff: [Disputes specialist, A-1001]
      goals: {resolved: failed, by_person: met, passed_on: met}
  anger:
    label: Anger brings a specialist
    script: [{user: "This is outrageous, I am furious!!!"}, {event: specialist joins}]
    expect: {outcome: handoff, not_visited: [details], goals: {by_person: met}}
  complaint:
    label: A complaint is not asked for its order
    script: [{user: I want to complain}]
    expect: {outcome: waiting, visited: [specialist], not_said: [order number]}
  no_precedent:
    label: A 70% match is not settled automatically
    force: {match_case: [loose]}
    script: [{user: {intent: dispute, values: {order_id: A-1001, claim: 150}, text: "I'd like $150 in compensation for order A-1001"}}]
    expect: {visited: [unusual, specialist], not_visited: [propose], goals: {precedent: failed}}
  large_claim:
    label: Over 50,000 goes to the legal team
    script: [{user: I want compensation}, {user: "Order A-1001, and the loss is $50,001"}]
    expect: {outcome: handoff, handoff: [Legal team], not_visited: [propose], goals: {by_legal: met, passed_on: met, resolved: unmet}}
  on_the_line:
    label: Exactly 50,000 stays with the agent
    script: [{user: {intent: dispute, values: {order_id: A-1001, claim: 50000}, text: "I'm claiming $50,000 for order A-1001"}}]
    expect: {visited: [propose], goals: {by_legal: inactive}}
  new_policy:
    label: A lower cap applies on the next turn
    script:
      - user: {intent: dispute, values: {order_id: A-1001, claim: 400}, text: "I want $400 back for order A-1001"}
      - change: {rules.refund_cap: 0.25}
      - user: {intent: deny, text: "No, I don't accept that"}
    expect: {variables: {offer: 100}, said: [25% of the price]}
  wrong_number:
    label: An unknown order is asked for again
    force: {find_order: [unknown]}
    script:
      - user: {intent: dispute, values: {order_id: A-9999, claim: 50}, text: "I'd like to claim $50 for order A-9999"}
      - user: "Sorry, it's A-1001"
    expect: {said: [could not find order A-9999], variables: {checked_order: A-1001, offer: 50}}
  outage:
    label: The order system is down and nobody is free
    force: {find_order: [slow, slow]}
    script:
      - user: {intent: dispute, values: {order_id: A-1001, claim: 150}, text: "I have a problem with order A-1001 and want $150 back"}
      - wait: 120
    expect: {outcome: failure, calls: {find_order: 2}, said: [within four hours], goals: {by_person: failed}}
  comes_back:
    label: Leaves at the offer and comes back
    script:
      - user: {intent: dispute, values: {order_id: A-1001, claim: 150}, text: "I'm claiming $150 for order A-1001"}
      - user: Forget it
      - come_back: 3
      - user: "Yes"
    expect: {outcome: success, said: [Your claim is still saved]}
