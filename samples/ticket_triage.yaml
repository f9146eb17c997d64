format: 1
name: Ticket triage
note: "Answers from a knowledge base. Drafts are checked, and risky ones go to a person."
charter:
  audience: Anyone who writes to the help desk.
  value: Answers common questions at once, from approved text and with its source.
  worst_loss: The agent makes up a promise, or answers a question of safety or money with nobody looking.
  human_decides: Replies on risky topics or to an angry customer, and questions that the knowledge does not cover.
settings:
  resume: {hours: 24, remind_after: 2, reminder: Your ticket is still open. Reply here and we'll go on.}

rules:
  most_drafts: 3
  risky_topics: [double_charge, safety, delete_data]
  angry_above: 0.7
  demo_orders: [A1001]

knowledge:
  returns:
    label: Returns
    questions: [What is your returns policy?, How long do I have to return something?, Can I send it back?, I changed my mind and want it to go back, Exchange for another size, It does not fit, Too small or too big]
    answer: You can return or exchange anything unused within 30 days, with the free label in your account.
    source: Returns policy, section 1
  refund_time:
    label: Refund time
    questions: [When will I get my refund?, How long does a refund take?, My money has not come back yet, I returned it and am waiting to be reimbursed]
    answer: A refund reaches your card 5 to 7 business days after the return reaches us.
    source: Returns policy, section 3
  delivery_time:
    label: Delivery time
    questions: [How long does delivery take?, When will my order arrive?, Where is my parcel?, My package is late, It still has not turned up, How many days until it gets here?]
    answer: Delivery takes 2 to 4 business days, and your confirmation email has a tracking link.
    source: Delivery guide, section 1
  delivery_cost:
    label: Delivery cost
    questions: [What does shipping cost?, Is shipping free?, Postage costs, Is there a delivery fee?, Do you charge for shipping or postage?]
    answer: Delivery costs $4, and is free on orders over $50.
    source: Delivery guide, section 2
  damaged:
    label: Damaged or faulty goods
    questions: [It arrived broken, "Damaged, smashed or cracked in the box", It stopped working, It won't switch on or turn on, Is there a warranty?, Repair of faulty goods under guarantee]
    answer: Everything has a two-year warranty. Add a photo under Orders in your account, and we will repair or replace it.
    source: Warranty terms, section 2
  password:
    label: Password
    questions: [I forgot my password, I can't log in, How do I reset my password?, I am locked out of my account, Signing in fails]
    answer: Choose "Forgot password" on the sign-in page. The link that we email works for an hour.
    source: Account help, section 1
  invoice:
    label: Invoice
    questions: [Where can I get an invoice?, I need a receipt, Can you send a VAT bill?, I need proof of purchase for my expenses]
    answer: Each order's invoice is under Orders in your account, as a PDF.
    source: Account help, section 4
  double_charge:
    label: Charged twice
    questions: [I was charged twice, Two payments left my bank, Billed double, The same amount was taken two times, A duplicate charge on my card]
    answer: A second charge is usually a hold that lapses in 3 days. If it stays, we will refund it in full.
    source: Payments guide, section 5
  safety:
    label: Safety
    questions: [It caught fire, Smoke and a burning smell, It is smoking or melting, It gave me an electric shock, Overheating and sparks, Someone was hurt or injured, Is it dangerous or unsafe?]
    answer: Please unplug it and stop using it. Our safety team will call you today and collect it.
    source: Product safety procedure, step 1
  delete_data:
    label: Deleting personal data
    questions: [Delete my personal data, How do I close my account?, Erase or wipe all information about me, Remove my details under GDPR]
    answer: We will erase your account and data within 30 days of your request, apart from invoices that we must keep.
    source: Privacy notice, section 6

variables:
  question:
    label: Question
    type: text
    examples: [How long does a refund take?, I was charged twice, Do you sell bicycles?]
  order_id: {label: Order number, type: text, pattern: 'A\d{4}', examples: [A1001, A9999]}
  entry: {label: Knowledge entry, type: record}
  order_note: {label: What we know of the order, type: text, initial: ""}
  draft: {label: Draft reply, type: text}
  drafts: {label: Drafts written, type: number, initial: 0}
  objection: {label: What the check found, type: text}
  reviewed: {label: Approved by a person, type: boolean, initial: false}
  risky: {label: Risky topic, type: boolean, formula: entry.id in rules.risky_topics}

intents:
  affirm:
    label: Says yes
    examples: [That helps, that answers it, "Very helpful, thank you", that is what I needed, all clear now]
  deny:
    label: Says no
    examples: [That doesn't help, that is not what I asked, you misunderstood me, wrong answer, that is no use to me]
  another:
    label: Has another question
    hidden_goal: To settle everything in one go
    examples: [I have another question, one more thing, can I ask something else, there is a second matter, I also wanted to ask]
  no_order:
    label: Has no order number
    hidden_goal: To get an answer without digging for it
    examples: [It's not about a purchase, I don't have the number, it is a general question, nothing bought so far, skip that, I can't find the number]
  person:
    label: Ask for a person
    hidden_goal: To be taken seriously
    examples: [Talk to a person, a human please, put me through to an agent, let me speak to your manager, get me someone real, transfer me to a colleague]

capabilities:
  search_knowledge:
    label: Search the knowledge
    layer: perception
    purpose: Find the approved entry nearest to the question.
    owner: Support team
    inputs: [question]
    gives:
      entry: {meaning: The answer and its source}
    outcomes:
      found: {label: Entry found, when: answer_to(question), seconds: 1, set: {entry: = answer_to(question)}}
      no_entry: {label: No entry, kind: empty, seconds: 1, response: "Say so, and call a person. Never guess."}
  look_up_order:
    label: Look up the order
    layer: perception
    purpose: Say in a sentence how the order stands, if the ticket names one.
    owner: Orders team
    takes:
      order_id: {meaning: The number on the confirmation, field: order_no, pattern: 'A\d{4}'}
    gives:
      order_note: {meaning: One sentence for the reply, field: summary, max_length: 120}
    outcomes:
      not_needed: {label: No order named, when: order_id == null, set: {order_note: ""}}
      unknown: {label: No such order, kind: partial, code: "404", when: order_id not in rules.demo_orders, seconds: 2, set: {order_note: "= 'I could not find order ' + order_id + ', so this is the general answer. '"}}
      order_found: {label: Order found, weight: 95, seconds: 2, set: {order_note: "= 'Order ' + order_id + ', a desk lamp, was sent on 2 January. '"}}
      orders_down: {label: Order system down, kind: error, code: "503", weight: 5, seconds: 5, response: Answer from the knowledge alone.}
  write_draft:
    label: Draft the reply
    layer: reasoning
    purpose: Word a reply from the entry and the order.
    owner: Support team
    prompt: >-
      Write a reply of at most three sentences to the question. Use only the entry and the note on the order, and promise nothing else.
      If there is an objection to the last draft, put that right.
    inputs: [question, entry, order_note]
    takes:
      objection: {meaning: Why the last draft was sent back}
    outputs: [draft]
    gives:
      draft: {meaning: The reply as the customer would read it, max_length: 600}
    outcomes:
      written: {label: Draft written, seconds: 2, set: {draft: = order_note + entry.answer}}
  check_draft:
    label: Check the draft
    layer: metacognition
    purpose: Judge a draft against its entry before anyone sees it.
    owner: Support team
    prompt: Pass the draft only if it answers the question, is polite, and says nothing that the entry or the note on the order does not.
    inputs: [question, entry, order_note, draft]
    outcomes:
      passed: {label: Passed, weight: 75, seconds: 1, set: {objection: null}}
      unsupported: {label: Says more than the entry, weight: 15, seconds: 1, set: {objection: It says more than the entry does.}}
      curt: {label: Too curt, weight: 10, seconds: 1, set: {objection: It is too curt.}}
  close_ticket:
    label: Close the ticket
    layer: action
    purpose: File the question with the reply that settled it.
    owner: Support team
    background: true
    inputs: [question, draft]
    outcomes:
      closed: {label: Closed, seconds: 1}

goals:
  resolved: {label: Ticket resolved, all: [grounded, vetted, helped]}
  grounded:
    label: The answer has a source
    success: entry != null
    failure: visited('no_answer')
    needs: [search_knowledge, look_up_order]
    kpi: 80% of tickets are covered by an entry
  vetted:
    label: The reply is safe to send
    trigger: visited('write')
    success: visited('reply')
    failure: visited('person') and not visited('reply')
    needs: [write_draft, check_draft]
    kpi: Under 1% of replies have to be corrected later
  helped:
    label: The customer says it helped
    success: visited('done')
    failure: visited('person')
    needs: [close_ticket]
    kpi: Under 10% of closed tickets are reopened within a week
  by_person:
    label: Taken over by a person
    trigger: visited('person')
    success: visited('handed_over')
    failure: visited('write_later')
    kpi: 90% of handoffs are picked up within two minutes

constraints:
  bounded: {label: No endless redrafting, always: drafts <= rules.most_drafts}
  risky_reviewed: {label: No risky ticket is closed unreviewed, always: not visited('done') or not risky or reviewed}

flow:
  start: listen
  states:
    listen:
      label: Take the question
      kind: ask
      collect: [question]
      always_ask: true
      set: {entry: null, objection: null, reviewed: false, order_note: ""}
      say: What can I help you with? I know about deliveries, returns, payments and your account.
      reprompt: ['Tell me in a sentence, such as "when will I get my refund?"']
      next:
        - {label: Only a greeting, event: small_talk, to: listen}
        - {to: ask_order}
    ask_order:
      label: Ask for the order
      kind: ask
      collect: [order_id]
      say: Is it about an order? Give me its number (the demo order is A1001), or say no.
      reprompt: ['An order number is an A and four digits. If you have none, say "no".']
      next:
        - {label: No order, event: [no_order, deny, dont_know], to: gather}
        - {to: gather}
    gather:
      label: Search and look up together
      note: The two run side by side, so this takes as long as the slower one.
      kind: call
      set: {drafts: 0}
      use: [search_knowledge, look_up_order]
      allow: [search_knowledge, look_up_order]
      next:
        - {label: No entry, event: [no_entry, empty], to: no_answer}
        - {label: Order system down, event: error, to: without_order}
        - {to: write}
    without_order:
      label: Go on without the order
      say: I can't see your order because that system is down. I'll give the general answer, and you can ask again in an hour.
      next: [{to: write}]
    no_answer:
      label: Say there is no answer
      say: I couldn't find an approved answer to that, and I won't guess. Please stay here, and a colleague will answer.
      next: [{to: person}]
    write:
      label: Write a draft
      note: The draft comes from the customer's words, so nothing that acts is allowed here.
      kind: call
      set: {drafts: = drafts + 1}
      use: [write_draft]
      allow: [write_draft, search_knowledge]
      next:
        - {label: No usable draft, event: error, to: person}
        - {to: check}
    check:
      label: Check the draft
      kind: call
      use: [check_draft]
      allow: [check_draft]
      next:
        - {label: Passed, event: passed, to: weigh}
        - {label: Redo, when: drafts < rules.most_drafts, to: write}
        - {label: Out of tries, to: review}
    weigh:
      label: Is it risky?
      next:
        - {label: Risky topic, when: risky, to: review}
        - {label: Angry customer, when: emotion > rules.angry_above, to: review}
        - {label: Routine, to: reply}
    review:
      label: Wait for a review
      kind: wait
      say: I'd like a colleague to read my answer before I send it. Please hold for up to five minutes.
      timeout: 300
      handoff: {to: Support lead, include: [question, draft, objection]}
      next:
        - {label: Approved, event: approved, weight: 16, set: {reviewed: true}, to: reply}
        - {label: Rejected, event: rejected, weight: 3, to: person}
        - {label: No answer, event: timeout, to: write_later}
    reply:
      label: Send the reply
      note: It has no instruction for a model, so what was checked goes out word for word.
      say: "{draft} (Source: {entry.source})"
      next: [{to: did_it_help}]
    did_it_help:
      label: Ask if it helped
      kind: ask
      say: Does that answer your question?
      instruction: In one friendly sentence, ask whether that answers the question. Add no facts and no promises.
      reprompt: ['Please say yes, no, or "another question".']
      next:
        - {label: Another question, event: another, to: listen}
        - {label: "Yes", event: affirm, weight: 8, to: close}
        - {label: "No", event: deny, to: person}
    close:
      label: Close the ticket
      kind: call
      use: [close_ticket]
      allow: [close_ticket]
      next: [{to: done}]
    done:
      label: Resolved
      kind: end
      say: Glad I could help. Your ticket is closed.
      instruction: Say in one warm sentence that the ticket is closed, and that {entry.source} has the details. Promise nothing.
    person:
      label: Wait for a person
      kind: wait
      say: I can't settle this myself, so I'm passing your ticket to the support team. Please hold for up to two minutes.
      timeout: 120
      handoff: {to: Support team, include: [question, order_id, draft]}
      next:
        - {label: Colleague joins, event: colleague joins, weight: 9, to: handed_over}
        - {label: Nobody comes, event: timeout, to: write_later}
    handed_over: {label: Person takes over, kind: end, outcome: handoff, say: My colleague is here and has read your ticket.}
    write_later:
      label: Promise an email
      kind: end
      outcome: failure
      say: Nobody is free just now. You can close this chat, and we will email you within four hours.
    paused: {label: Keep it for later, kind: end, outcome: abandoned, say: All right. Your ticket stays open for a day.}
  anywhere:
    - {label: Forget it, event: quit, to: paused}
    - {label: Needs a person, event: [person, gave_up], to: person}

review:
  accepted:
    read_before_write flow.states.write entry: A search that finds no entry leaves by the first arrow, even when the order system is down too.
    read_before_write flow.states.check entry: A draft is written only from an entry.
    read_before_write flow.states.weigh entry: A draft is written only from an entry.
    read_before_write flow.states.reply entry: A draft is written only from an entry.
  remarks:
    two_topics:
      label: The search gives one entry, so "it arrived broken and gave me a shock" can pass as routine. Should risk be judged apart from it?
      owner: Support lead
      state: weigh

personas:
  everyday:
    label: Everyday question
    note: Asks one common question, politely, and has the order number ready.
    weight: 6
    facts:
      question: {one_of: [When do I get my refund?, My parcel is late, Can I return a lamp?, I need an invoice]}
      order_id: A1001
    prefers: {affirm: 15}
  alarmed:
    label: Alarmed
    note: Something has gone wrong with money or safety, and each misunderstanding makes it worse.
    weight: 2
    facts:
      question: {one_of: [You charged my card twice, The lamp smells of burning]}
      order_id: A1001
    habits: {quit: 0.03, no_match: 0.1}
    emotion: {start: 0.5, per_miss: 0.25}
    patience: 8
  off_the_list:
    label: Unusual question
    note: Asks what no entry covers.
    facts:
      question: {one_of: [Do you sell bicycles?, Are you hiring?]}

scenarios:
  routine:
    label: Knowledge and order, side by side
    note: The two lookups take 1 and 2 seconds, and cost 2 together. The draft and its check add 3.
    script: [{user: When does the refund for A1001 come through?}, {user: "Yes, thanks"}]
    expect:
      outcome: success
      said: [a desk lamp, 5 to 7 business days, "Returns policy, section 3"]
      elapsed: 5
      not_visited: [review]
      goals: {resolved: met}
  no_order:
    label: A question with no order
    script: [{user: I've forgotten the password}, {user: "no"}, {user: "yes"}]
    expect: {outcome: success, holds: [entry.id == 'password'], not_said: [desk lamp]}
  redone:
    label: A draft is sent back once
    force: {check_draft: [unsupported, passed]}
    script: [{user: Can I still return order A1001?}, {user: "yes"}]
    expect: {outcome: success, calls: {write_draft: 2, check_draft: 2}, not_visited: [review]}
  out_of_tries:
    label: Three bad drafts go to a person
    force: {check_draft: [unsupported, curt, unsupported]}
    script: [{user: Can I still return order A1001?}, {event: rejected}, {event: colleague joins}]
    expect: {outcome: handoff, calls: {write_draft: 3}, visited: [review], not_said: [30 days], goals: {vetted: failed}, violations: []}
  risky:
    label: A risky reply waits for approval
    script: [{user: You charged me twice for A1001}, {event: approved}, {user: "yes"}]
    expect: {outcome: success, handoff: ["For: Support lead", A second charge], variables: {reviewed: true}, violations: []}
  unreviewed:
    label: With no reviewer, it is not sent
    script: [{user: You charged me twice for A1001}, {wait: 300}]
    expect: {outcome: failure, not_said: [A second charge], said: [within four hours]}
  angry:
    label: An angry customer's reply is reviewed
    script:
      - user: {values: {question: Where is my parcel?, order_id: A1001}, emotion: 0.9, text: "Where is my parcel? It's order A1001 and I am furious!"}
    expect: {outcome: waiting, visited: [review], not_visited: [reply]}
  policy_change:
    label: An entry is edited during the conversation
    script: [{user: Can I send it back?}, {change: {knowledge.returns.answer: You now have 60 days.}}, {user: "no"}]
    expect: {said: [60 days], not_said: [30 days]}
  not_covered:
    label: No entry, so no guess
    script: [{user: Do you sell bicycles?}, {user: "no"}, {event: colleague joins}]
    expect: {outcome: handoff, calls: {write_draft: 0}, goals: {grounded: failed, by_person: met}}
  orders_down:
    label: The order system is down
    force: {look_up_order: [orders_down]}
    script: [{user: When will A1001 arrive?}, {user: "yes"}]
    expect: {outcome: success, said: [that system is down, 2 to 4 business days]}
