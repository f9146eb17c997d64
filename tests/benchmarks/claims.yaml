# The flow that bench_batch.py also writes directly in LangGraph.
name: Damage claims
rules: {max_share: 0.3, review_above: 800, most_refusals: 2}
variables:
  order_id: {pattern: 'A-\d{4}', examples: [A-1001]}
  claim: {type: money, min: 0}
  paid: {type: money}
  offer: {type: money}
  refusals: {type: number, initial: 0}
intents:
  claim: {examples: [it arrived broken]}
capabilities:
  fetch_order:
    inputs: [order_id]
    outcomes:
      found: {weight: 80, seconds: 0.5, set: {paid: 1000}}
      none: {kind: empty, weight: 10, seconds: 0.5}
      down: {kind: error, weight: 10, seconds: 8}
  pay:
    inputs: [offer]
    outcomes:
      sent: {weight: 95, seconds: 2}
      declined: {kind: error, weight: 5, seconds: 2}
goals:
  settled: {success: "visited('done')"}
flow:
  states:
    greet: {kind: ask, say: How can I help?, next: [{event: claim, to: details}]}
    details: {kind: ask, say: "Which order, and how much?", collect: [order_id, claim], next: [{to: lookup}]}
    lookup:
      kind: call
      use: [fetch_order]
      next:
        - {event: empty, to: details, set: {order_id: null}}
        - {event: error, to: back_off}
        - {to: triage}
    back_off: {next: [{when: "calls('fetch_order') < 3", to: lookup}, {to: specialist}]}
    triage: {next: [{when: claim > rules.review_above, to: specialist}, {to: price}]}
    price: {set: {offer: "= min(claim, paid * rules.max_share) + 5 * refusals"}, next: [{to: propose}]}
    propose:
      kind: ask
      say: I can offer {offer}. Is that all right?
      next: [{event: affirm, to: settle}, {event: deny, to: refused}]
    refused:
      set: {refusals: = refusals + 1}
      next: [{when: refusals > rules.most_refusals, to: specialist}, {to: price}]
    settle: {kind: call, use: [pay], next: [{event: error, to: specialist}, {to: receipt}]}
    receipt: {say: "{offer} is on its way.", next: [{to: done}]}
    done: {kind: end}
    specialist: {kind: end, outcome: handoff}
personas:
  claimant:
    facts: {claim: {between: [10, 900]}}
