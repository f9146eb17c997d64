format: 1
name: Dispute, first draft
note: "Only the happy path: catch it out. “I want to complain” gets “Which order is it?”. Review finds the rest."
charter:
  value: Settles an everyday claim in a minute, in line with how like cases were settled before.
  worst_loss: Paying more than the rules allow, or arguing with a customer who needs a person.
  human_decides: Complaints and very large claims.

variables:
  order_id: {label: Order number, type: text, pattern: 'A-?\d{4}', examples: [A-1001], prompt: "Which order is it? The number looks like A-1001."}
  claim: {label: Amount claimed, type: money, min: 1, examples: [100], prompt: "How much are you claiming, in dollars?"}
  price: {label: Price paid, type: money}
  similarity: {label: Likeness to a past case, type: number, min: 0, max: 1}
  offer: {label: Offer, type: money}
  refund_id: {label: Refund reference, type: text}

intents:
  dispute:
    label: Claims for a bad order
    examples:
      - my order arrived broken
      - I want compensation
      - the item is damaged and scratched
      - I'd like some of my money back
      - what you sent me is faulty and stopped working
      - can I get a partial refund
  complain:
    label: Complains or asks for a person
    examples:
      - I want to make a complaint
      - let me speak to a manager
      - I am going to report you
      - put me through to a real person
      - I wish to complain about your service

capabilities:
  find_order:
    label: Find the order
    layer: perception
    purpose: Read what was paid for an order.
    inputs: [order_id]
    gives: {price: {meaning: Dollars paid}}
    outcomes:
      found: {label: Order found, weight: 90, seconds: 1, set: {price: 400}}
      unknown: {label: No such order, kind: empty, weight: 5, seconds: 1}
      slow: {label: No answer in time, kind: error, weight: 5, seconds: 8}
  match_case:
    label: Call the LLM
    layer: reasoning
    purpose: Find the settled case that is most like this one.
    inputs: [price, claim]
    gives: {similarity: {meaning: "How alike the two cases are, from 0 to 1"}}
    outcomes:
      close: {label: A close match (92%), weight: 85, seconds: 2, set: {similarity: 0.92}}
      loose: {label: A loose match (70%), weight: 15, seconds: 2, set: {similarity: 0.7}}
  pay_refund:
    label: Pay the refund
    layer: action
    purpose: Send the agreed amount back to the card that paid.
    inputs: [order_id, offer]
    gives: {refund_id: {meaning: The bank's proof of payment}}
    outcomes:
      paid: {label: Paid, weight: 97, seconds: 2, set: {refund_id: R5521}}
      refused: {label: The bank refuses, kind: error, weight: 3, seconds: 2}

goals:
  resolved: {label: Dispute resolved, all: [facts, refunded]}
  facts: {label: Order confirmed, success: price != null, needs: [find_order], kpi: 95% of orders found at the first try}
  refunded: {label: Refund paid, success: refund_id != null, needs: [match_case, pay_refund], kpi: Under 5% of settled claims reopened in 30 days}
constraints:
  cap: {label: Never offer more than 30% of the price, always: not (offer > price * 0.3)}

flow:
  states:
    greet: {label: Greet, kind: ask, say: "Hello, this is after-sales support. How can I help?", next: [{to: which_order}]}
    which_order: {label: Ask for the order, kind: ask, say: "Which order is it?", collect: [order_id], next: [{to: lookup}]}
    lookup: {label: Look up the order, kind: call, use: [find_order], next: [{to: how_much}]}
    how_much: {label: Ask for the amount, kind: ask, collect: [claim], next: [{to: compare}]}
    compare:
      label: Compare with past cases
      kind: call
      use: [match_case]
      next: [{label: Alike enough, when: similarity >= 0.85, to: propose}]
    propose:
      label: Make an offer
      kind: ask
      set: {offer: = claim}
      say: I can refund ${offer} today. Is that all right?
      next: [{to: pay}]
    pay: {label: Refund, kind: call, use: [pay_refund], next: [{to: settled}]}
    settled: {label: Settled, kind: end, say: "Done. ${offer} is on its way, with the reference {refund_id}."}

personas:
  reasonable:
    label: Wants it over with
    note: Has a scratched speaker and the receipt to hand, and takes a fair offer.
    weight: 6
    opens_with: dispute
    facts: {claim: {one_of: [60, 100, 150]}}
    habits: {quit: 0.02, no_match: 0.05}
  complainer:
    label: Wants to be heard
    note: Came to complain about a rude courier, and has no wish to talk about order numbers.
    weight: 2
    opens_with: complain
    habits: {quit: 0.1, no_match: 0.4}
    emotion: {start: 0.6, per_miss: 0.2}
    patience: 5

scenarios:
  happy_path:
    label: The one conversation that was drawn
    script: [{user: My speaker came damaged}, {user: A-1001}, {user: $100}, {user: Yes please}]
    expect: {outcome: success, goals: {resolved: met}, violations: []}
  complaint:
    label: A complaint is asked for its order
    note: This and the scenarios after it record faults. Each fails once its fault is mended.
    script: [{user: I want to complain}, {user: Let me speak to a manager}, {user: I said a manager}, {user: Get me a real person}]
    expect: {outcome: stuck, said: ["Which order is it?"], cause: design}
  outage:
    label: The order system is down and the agent goes silent
    force: {find_order: [slow]}
    script: [{user: Order A-1001 arrived broken}]
    expect: {outcome: stuck, path: [greet, which_order, lookup], cause: design}
  cannot_leave:
    label: “Forget it” is not heard
    script: [{user: I want compensation}, {user: Forget it}]
    expect: {outcome: waiting, path: [greet, which_order]}
  overpays:
    label: Any amount is paid
    script: [{user: {intent: dispute, values: {order_id: A-1001, claim: 60000}, text: "I want $60,000 for order A-1001"}}, {user: "Yes"}]
    expect: {outcome: success, variables: {offer: 60000}, violations: [cap]}
