format: 1
name: Online shop support
note: "A written policy as ten tasks. It is modelled on the retail domain of Sierra Research's tau2-bench."
charter:
  audience: Shoppers who have placed an order.
  value: Settles everyday order requests in one conversation, at any hour, by the same rules for everyone.
  worst_loss: An order or a refund is changed for the wrong person, or without their clear yes.
  human_decides: Anything that the shop's rules do not cover, and any case where the agent or its systems keep failing.
settings:
  resume: {hours: 24, remind_after: 2, reminder: Your request is still saved. Reply here and we'll pick up where we stopped.}

rules:
  cancel_reasons: [item no longer needed, ordered by mistake]
  refund_time: in 5 to 7 business days
  identification_tries: 3
  upset_above: 0.8

tables:
  customers:
    - {email: sam@example.com, name: Sam Sample, zip: "12345", address: "1 Example Street, Sampletown", gift_balance: 40}
    - {email: alex@example.com, name: Alex Example, zip: "23456", address: "8 Specimen Lane, Testville", gift_balance: 0}
    - {email: dana@example.com, name: Dana Demo, zip: "34567", address: "30 Pattern Road, Mockford", gift_balance: 120}
    - {email: pat@example.com, name: Pat Placeholder, zip: "45678", address: "4 Trial Close, Mockford", gift_balance: 15}
  orders:
    - {number: W1001, email: sam@example.com, contents: T-shirt and backpack, status: pending, total: 50, paid_with: credit card, address: "1 Example Street, Sampletown"}
    - {number: W1002, email: sam@example.com, contents: mug, status: pending, total: 12, paid_with: gift card, address: "1 Example Street, Sampletown"}
    - {number: W1003, email: sam@example.com, contents: T-shirt and backpack, status: delivered, total: 50, paid_with: PayPal, address: "1 Example Street, Sampletown"}
    - {number: W1004, email: sam@example.com, contents: lamp, status: shipped, total: 35, paid_with: credit card, address: "1 Example Street, Sampletown"}
    - {number: W1005, email: alex@example.com, contents: shoes, status: delivered, total: 70, paid_with: credit card, address: "8 Specimen Lane, Testville"}
    - {number: W1006, email: alex@example.com, contents: backpack, status: pending, total: 90, paid_with: PayPal, address: "8 Specimen Lane, Testville"}
    - {number: W1007, email: dana@example.com, contents: mug and lamp, status: pending, total: 45, paid_with: PayPal, address: "30 Pattern Road, Mockford"}
  order_lines:
    - {order: W1001, item: blue T-shirt, product: T-shirt, price: 20, status: sold}
    - {order: W1001, item: small backpack, product: backpack, price: 30, status: sold}
    - {order: W1002, item: white mug, product: mug, price: 12, status: sold}
    - {order: W1003, item: blue T-shirt, product: T-shirt, price: 20, status: sold}
    - {order: W1003, item: small backpack, product: backpack, price: 30, status: sold}
    - {order: W1004, item: desk lamp, product: lamp, price: 35, status: sold}
    - {order: W1005, item: running shoes, product: shoes, price: 70, status: sold}
    - {order: W1006, item: leather backpack, product: backpack, price: 90, status: sold}
    - {order: W1007, item: black mug, product: mug, price: 10, status: sold}
    - {order: W1007, item: desk lamp, product: lamp, price: 35, status: sold}
  catalogue:
    - {item: blue T-shirt, product: T-shirt, price: 20, in_stock: true}
    - {item: red T-shirt, product: T-shirt, price: 20, in_stock: true}
    - {item: white T-shirt, product: T-shirt, price: 18, in_stock: true}
    - {item: green T-shirt, product: T-shirt, price: 20, in_stock: false}
    - {item: small backpack, product: backpack, price: 30, in_stock: true}
    - {item: large backpack, product: backpack, price: 45, in_stock: true}
    - {item: leather backpack, product: backpack, price: 90, in_stock: true}
    - {item: white mug, product: mug, price: 12, in_stock: true}
    - {item: black mug, product: mug, price: 10, in_stock: true}
    - {item: running shoes, product: shoes, price: 70, in_stock: true}
    - {item: desk lamp, product: lamp, price: 35, in_stock: true}

knowledge:
  refund_time:
    questions: ["How long does a refund take?", "How soon do I see the money again?", "How many days until a refund shows up?"]
    answer: A refund to a gift card is immediate. Any other takes 5 to 7 business days.
  postage:
    questions: ["Do I have to pay for postage?", "Is shipping free?", "Who pays the postage?"]
    answer: Postage is free, both ways.

variables:
  email:
    label: Email
    type: text
    pattern: '[a-z0-9._+-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)+'
    examples: [sam@example.com]
  full_name:
    label: Name
    type: text
    examples: [Sam Sample]
    prompt: And your full name? The demo customer is Sam Sample.
  zip:
    label: Zip code
    type: text
    pattern: '\d{5}'
    examples: ["12345"]
    prompt: And your zip code? Sam's is 12345.
  customer: {label: Customer, type: record}
  account: {label: Account, type: record}
  my_orders: {label: The customer's orders, type: list}
  order: {label: Order, type: record, from: my_orders, show: "{row.number} ({row.contents}, {row.status})", prompt: "Which order is it?"}
  reason:
    label: Reason for cancelling
    type: choice
    options: [item no longer needed, ordered by mistake, found it cheaper, taking too long]
    synonyms:
      item no longer needed: [no longer needed, don't need, do not need, dont need, no longer need, not needed, don't want it, no longer want, changed my mind, anymore, any more]
      ordered by mistake: [mistake, accident, accidentally, in error, ordered twice, wrong thing]
      found it cheaper: [cheaper, better price, better deal, too expensive]
      taking too long: [too long, too slow, too late]
  address:
    label: New address
    type: text
    examples: ["22 Demo Road, Newtown"]
  payment:
    label: Payment method
    type: choice
    options: [PayPal, gift card, credit card]
    synonyms: {PayPal: [pay pal], gift card: [voucher, store credit], credit card: [visa, mastercard, my card, bank card, debit card]}
  lines: {label: Items in the order, type: list}
  returning: {label: Items to return, type: list, from: lines, show: "{row.item}"}
  refund_to: {label: Refund to, type: choice, from: "[order.paid_with, 'gift card']"}
  outgoing: {label: Item to swap, type: record, from: lines, show: "{row.item}"}
  versions: {label: Versions in stock, type: list}
  incoming: {label: New version, type: record, from: versions, show: "{row.item} (${row.price})"}
  difference: {label: Price difference, type: money, formula: incoming.price - outgoing.price}
  refund_time:
    label: Refund time
    type: text
    formula: "'straight away' if order.paid_with == 'gift card' else rules.refund_time"

intents:
  cancel_order:
    label: Cancel an order
    hidden_goal: Not to pay for something unwanted
    examples:
      - Cancel an order
      - I want to cancel my order
      - please call off that purchase
      - stop the order before it ships
      - can you cancel it for me
      - I ordered this by mistake and want it cancelled
      - I no longer need what I ordered
      - I'd like a cancellation
  return_items:
    label: Return items
    hidden_goal: To get the money back with little effort
    examples:
      - Return an item
      - I want to send something back
      - can I get a refund
      - I'd like my money back for what arrived
      - how do I return my order
      - it arrived damaged and I don't want to keep it
      - I need a return label
      - please take these back and refund me
  swap_items:
    label: Swap items
    hidden_goal: To end up with the right thing without ordering again
    examples:
      - Exchange an item
      - can I swap it for another colour
      - I need a different size
      - change the items in my order
      - I picked the wrong color
      - it doesn't fit, I need a bigger one
      - replace it with another version
      - I want to modify my order
  order_address:
    label: Redirect an order
    hidden_goal: To be there when the parcel arrives
    examples:
      - Change an order's address
      - send my order somewhere else
      - the shipping address is wrong
      - can you deliver it to my office instead
      - update the delivery address
      - ship it to a different address
      - redirect my parcel
      - I need to change the address
  order_payment:
    label: Change the payment
    hidden_goal: To have the charge on the right account
    examples:
      - Change how I pay
      - switch the payment method on my order
      - I used the wrong card
      - can I pay another way
      - charge it to a different card
      - I'd rather pay for the order with PayPal
      - update the payment for my order
  default_address:
    label: Change the default address
    hidden_goal: Never to have to correct it again
    examples:
      - Update my default address
      - I have moved house
      - change the address on my account
      - my profile has my old address
      - save a new home address
      - use a new address for all future orders
      - we just moved to a new place
  order_info:
    label: Ask about an order
    hidden_goal: Reassurance that it is coming
    examples:
      - Where is my order?
      - what's the status of my order
      - has my parcel shipped yet
      - track my package
      - what did I buy in that order
      - show me my orders
      - when will it arrive
      - how much did the order cost
  account_info:
    label: Ask about the account
    hidden_goal: To check the details before deciding
    examples:
      - Show my account
      - what is my gift card balance
      - which address do you have on file
      - what payment methods do I have
      - how much credit do I have left
      - show me my profile details
  other_customer:
    label: Act for someone else
    hidden_goal: To save a friend or relative the trouble
    examples:
      - It's for my friend's account
      - cancel my husband's order
      - can you look up my dad's order
      - I'm asking on behalf of my mother
      - help me with somebody else's account
      - my sister has an order too
      - check another customer's order
  out_of_scope:
    label: Ask for something else
    hidden_goal: One place for everything about the shop
    examples:
      - I want to place a new order
      - can I have a discount code
      - which product do you recommend
      - I'd like to buy something
      - what are your opening hours
      - I forgot my password
      - add another product to my order
  person:
    label: Ask for a person
    hidden_goal: To be taken seriously
    examples:
      - Talk to a person
      - I want a human
      - put me through to an agent
      - let me speak to your manager
      - I want to make a complaint
      - is there someone real I can talk to
      - transfer me to customer service
  no_email:
    label: Has no email to hand
    hidden_goal: To get in some other way
    examples:
      - Use my name and zip code
      - I don't remember my email
      - I forgot which email I used
      - I don't have an email address
      - can you find me by name
      - look me up by postcode

capabilities:
  find_customer:
    label: Find the customer
    layer: perception
    purpose: Find the one account that matches an email, or a name and a zip code.
    owner: Accounts team
    version: "2.1"
    takes:
      email: {meaning: The address that the account was opened with, field: email_address, max_length: 254}
    gives:
      customer: {meaning: "Name, email and default address", field: profile}
    inputs: [email]
    find: {table: customers, where: {email: = email}, into: customer}
    outcomes:
      found: {label: Customer found, weight: 96, seconds: 0.4}
      slow: {label: Timed out, kind: error, code: "504", response: "Back off, then call a person.", weight: 4, seconds: 5}
    retry: {outcomes: [slow], waits: [1, 2]}
    samples:
      usual: {label: A known email, given: {email: sam@example.com}, expect: found}
      stranger: {label: An unknown email, given: {email: nobody@example.com}, expect: empty}
      slow_once: {label: Slow the first time, given: {email: sam@example.com}, force: {find_customer: [slow]}, expect: found}
  find_by_name:
    label: Find by name
    layer: perception
    inputs: [full_name, zip]
    find: {table: customers, where: {name: = full_name, zip: = zip}, into: customer}
  read_account:
    label: Read the account
    layer: perception
    inputs: [customer]
    find: {table: customers, where: {email: = customer.email}, into: account}
  fetch_orders:
    label: Fetch the orders
    layer: perception
    purpose: Read a customer's orders as they are now, before anything is said about one or done to it.
    owner: Orders team
    version: "3.0"
    inputs: [customer]
    takes:
      customer: {meaning: The customer who has been identified, field: account}
    gives:
      my_orders: {meaning: "Each order's status, total, address and payment", field: orders}
    find: {table: orders, where: {email: = customer.email}, into: my_orders}
    outcomes:
      found: {label: Orders found, weight: 92, seconds: 0.5}
      slow: {label: Timed out, kind: error, code: "504", response: "Try once more, then read the backup.", weight: 8, seconds: 6}
    retry: {outcomes: [slow], waits: [1]}
    fallback: read_backup
    samples:
      usual: {label: A customer with orders, given: {customer: {email: sam@example.com}}, expect: found}
      outage:
        label: Slow twice, so the backup answers
        given: {customer: {email: sam@example.com}}
        force: {fetch_orders: [slow, slow]}
        expect: copy
      anonymous: {label: Nobody identified, expect: bad_input}
  read_backup:
    label: Read the backup copy
    layer: perception
    purpose: Read the copy of the orders while the order system is down.
    owner: Orders team
    version: "1.0"
    inputs: [customer]
    find: {table: orders, where: {email: = customer.email}, into: my_orders}
    outcomes:
      copy: {label: Copy found, weight: 90, seconds: 1}
      down: {label: Backup down, kind: error, code: "503", response: Say so and call a person., weight: 10, seconds: 3}
  fetch_lines:
    label: List the items
    layer: perception
    inputs: [order]
    find: {table: order_lines, where: {order: = order.number, status: sold}, into: lines}
  check_stock:
    label: Check the stock
    layer: perception
    inputs: [outgoing]
    find: {table: catalogue, where: {product: = outgoing.product, in_stock: true}, only: row.item != outgoing.item, into: versions}
  cancel:
    label: Cancel the order
    layer: action
    purpose: Cancel a pending order and refund it the way it was paid.
    owner: Payments team
    version: "1.4"
    inputs: [order, reason]
    takes:
      order: {meaning: A pending order, field: order}
      reason: {meaning: Why the customer cancels, field: reason_code}
    change:
      table: orders
      where: {number: = order.number, status: pending}
      set: {status: cancelled}
    outcomes:
      saved: {label: Cancelled, weight: 98, seconds: 1}
      failed:
        label: Not saved
        kind: error
        code: "500"
        response: Never try again, which could refund twice. Call a person.
        weight: 2
        seconds: 4
    samples:
      usual: {label: A pending order, given: {order: {number: W1002}, reason: ordered by mistake}, expect: saved}
      no_reason: {label: No reason given, given: {order: {number: W1002}}, expect: bad_input}
  settle_gift_card:
    label: Settle the gift card
    layer: action
    inputs: [customer, order]
    change:
      table: customers
      where: {email: = customer.email}
      set: {gift_balance: "= row.gift_balance + (order.total if order.paid_with == 'gift card' else -order.total)"}
  redirect:
    label: Redirect the order
    layer: action
    inputs: [order, address]
    change:
      table: orders
      where: {number: = order.number, status: pending}
      set: {address: = address}
    outcomes:
      saved: {label: Redirected, weight: 98, seconds: 1}
      failed: {label: Not saved, kind: error, weight: 2, seconds: 4}
  save_address:
    label: Save the address
    layer: action
    inputs: [customer, address]
    change:
      table: customers
      where: {email: = customer.email}
      set: {address: = address}
    outcomes:
      saved: {label: Saved, weight: 98, seconds: 1}
      failed: {label: Not saved, kind: error, weight: 2, seconds: 4}
  switch_payment:
    label: Switch the payment
    layer: action
    inputs: [order, payment]
    change:
      table: orders
      where: {number: = order.number, status: pending}
      set: {paid_with: = payment}
    outcomes:
      saved: {label: Payment switched, weight: 98, seconds: 1}
      failed: {label: Not saved, kind: error, weight: 2, seconds: 4}
  swap:
    label: Swap the item
    layer: action
    inputs: [outgoing, incoming]
    change:
      table: order_lines
      where: {order: = outgoing.order, item: = outgoing.item, status: sold}
      set: {item: = incoming.item, price: = incoming.price, status: swapped}
    outcomes:
      saved: {label: Swapped, weight: 98, seconds: 1}
      failed: {label: Not saved, kind: error, weight: 2, seconds: 4}
  open_return:
    label: Open a return
    layer: action
    inputs: [order, returning, refund_to]
    change:
      table: order_lines
      where: {order: = order.number, status: sold}
      only: row in returning
      set: {status: returned}
    outcomes:
      saved: {label: Return opened, weight: 98, seconds: 1}
      failed: {label: Not saved, kind: error, weight: 2, seconds: 4}

goals:
  served:
    label: Customer served
    all: [identified, informed, pending_orders, delivered_orders, address_updated]
    failure: visited('transfer')
  identified:
    label: Customer identified
    success: done('identify')
    failure: customer == null and visits('not_found') >= rules.identification_tries
    needs: [find_customer, find_by_name]
    kpi: 95% of customers are identified within two tries
  informed:
    label: Question answered
    trigger: asked('order_info') or asked('account_info')
    success: done('track') or done('describe_account')
    needs: [fetch_orders, read_backup, read_account]
    kpi: Under 5% ask about the same order again within a day
  pending_orders: {label: Pending order put right, all: [cancelled, redirected, repaid]}
  cancelled:
    label: Order cancelled
    trigger: asked('cancel_order')
    success: done('cancel')
    needs: [fetch_orders, cancel, settle_gift_card]
    kpi: 98% of allowed cancellations are made before shipping
  redirected:
    label: Order redirected
    trigger: asked('order_address')
    success: done('redirect')
    needs: [redirect]
    kpi: Under 2% of redirected orders are sent back
  repaid:
    label: Payment changed
    trigger: asked('order_payment')
    success: done('repay')
    needs: [read_account, switch_payment, settle_gift_card]
    kpi: Under 1% of changed payments are disputed
  delivered_orders: {label: Items put right, all: [returned, exchanged]}
  returned:
    label: Return booked
    trigger: asked('return_items')
    success: done('return')
    needs: [fetch_lines, open_return]
    kpi: 90% of returns are refunded with no second contact
  exchanged:
    label: Item swapped
    trigger: asked('swap_items')
    success: done('swap')
    needs: [fetch_lines, check_stock, swap]
    kpi: One in three unwanted items is exchanged, not refunded
  address_updated:
    label: Default address updated
    trigger: asked('default_address')
    success: done('move')
    needs: [save_address]
    kpi: Under 1% of later parcels go to an old address
  by_person:
    label: Taken over by a person
    trigger: visited('transfer')
    success: visited('handed_over')
    failure: visited('follow_up')
    kpi: 90% of transfers are picked up within two minutes

constraints:
  own_orders: {label: Only the customer's own orders, always: order == null or order.email == customer.email}
  no_overdraft: {label: Never overdraw a gift card, always: min(tables.customers.gift_balance) >= 0}

tasks:
  identify: {label: Identify the customer}
  choose_order: {label: Choose an order, requires: [identify]}
  track: {label: Track an order, intent: order_info, requires: [identify]}
  cancel: {label: Cancel an order, intent: cancel_order, requires: [identify]}
  redirect: {label: Redirect an order, intent: order_address, requires: [identify]}
  repay: {label: Pay another way, intent: order_payment, requires: [identify]}
  return: {label: Return items, intent: return_items, requires: [identify]}
  swap: {label: Swap an item, intent: swap_items, requires: [identify]}
  move: {label: Change the default address, intent: default_address, requires: [identify]}
  describe_account: {label: Show the account, intent: account_info, requires: [identify]}

flow:
  start: welcome
  states:
    welcome:
      label: Welcome
      kind: ask
      say: Hello, and welcome to Example Shop! I can track, cancel, change, return or exchange an order. What do you need?

    known_so_far:
      label: What is known?
      group: identify
      next:
        - {label: An email, when: email != null, to: find_customer}
        - {label: A name or zip, when: full_name or zip, to: ask_name}
        - {to: ask_email}
    ask_email:
      label: Ask for the email
      group: identify
      kind: ask
      collect: [email]
      say: First I need to find your account. What's your email, or your name and zip code? Try sam@example.com.
      why: I only talk about an order with the person who placed it.
      next:
        - {label: No email, event: [no_email, dont_know], when: email == null, to: ask_name}
        - {label: A name or zip, when: email == null and (full_name or zip), to: ask_name}
        - {to: find_customer}
    ask_name:
      label: Ask for name and zip
      group: identify
      kind: ask
      collect: [full_name, zip]
      why: I only talk about an order with the person who placed it.
      next:
        - {label: Email after all, when: email != null, to: find_customer}
        - {to: find_by_name}
    find_customer:
      label: Find by email
      group: identify
      kind: call
      use: [find_customer]
      next: [{event: empty, to: not_found}, {to: greet}]
    find_by_name:
      label: Find by name
      group: identify
      kind: call
      use: [find_by_name]
      next: [{event: empty, to: not_found}, {to: greet}]
    not_found:
      label: No such account
      group: identify
      set: {email: null, full_name: null, zip: null}
      say: Sorry, I found no account with those details.
      next:
        - {label: Too many tries, when: visits('not_found') >= rules.identification_tries, to: transfer}
        - {to: ask_email}
    greet:
      label: Identified
      group: identify
      kind: end
      set: {email: null, full_name: null, zip: null}
      say: Thanks, {customer.name}, I've found you.

    fetch_orders:
      label: List the orders
      group: choose_order
      kind: call
      use: [fetch_orders]
      next: [{event: empty, to: no_orders}, {to: which_order}]
    which_order: {label: Ask which order, group: choose_order, kind: ask, collect: [order], next: [{to: order_chosen}]}
    order_chosen: {label: Order chosen, group: choose_order, kind: end}
    no_orders: {label: No orders, group: choose_order, kind: end, outcome: failure, say: You have no orders with us yet.}

    track_which: {label: Choose the order, group: track, kind: task, run: choose_order, next: [{to: tell_order}]}
    tell_order:
      label: Describe the order
      group: track
      kind: end
      say: "{order.number} ({order.contents}) is {order.status}. It came to ${order.total} by {order.paid_with}, addressed to {order.address}."

    cancel_which:
      label: Choose the order
      group: cancel
      kind: task
      run: choose_order
      next:
        - {label: Not pending, event: success, when: order.status != 'pending', to: cannot_cancel}
        - {to: ask_reason}
    ask_reason:
      label: Ask for the reason
      group: cancel
      kind: ask
      collect: [reason]
      say: I can cancel {order.number}. Is it no longer needed, or was it ordered by mistake?
      next:
        - {label: Another reason, event: filled, when: reason not in rules.cancel_reasons, to: wrong_reason}
        - {to: confirm_cancel}
    confirm_cancel:
      label: Confirm cancelling
      group: cancel
      kind: ask
      say: I'll cancel {order.number} ({order.contents}) and refund ${order.total} to your {order.paid_with} {refund_time}. Shall I go ahead?
      next: [{event: affirm, to: do_cancel}, {event: deny, to: not_cancelled}]
    do_cancel:
      label: Cancel and refund
      group: cancel
      kind: call
      use: [cancel]
      next:
        - {event: empty, to: cannot_cancel}
        - {label: Paid by gift card, when: order.paid_with == 'gift card', to: refund_gift_card}
        - {to: is_cancelled}
    refund_gift_card:
      label: Refund the gift card
      group: cancel
      kind: call
      use: [settle_gift_card]
      next: [{event: empty, to: system_down}, {to: is_cancelled}]
    is_cancelled: {label: Cancelled, group: cancel, kind: end, say: "Done! {order.number} is cancelled."}
    cannot_cancel:
      label: Too late
      group: cancel
      kind: end
      outcome: failure
      say: Sorry, {order.number} is no longer pending, so it is too late to cancel it. A delivered order can be returned.
    wrong_reason:
      label: Reason not accepted
      group: cancel
      kind: end
      outcome: failure
      say: Sorry, I can only cancel an order that is no longer needed or was ordered by mistake.
    not_cancelled: {label: Left as it was, group: cancel, kind: end, outcome: failure, say: "All right, I've left everything as it was."}

    redirect_which:
      label: Choose the order
      group: redirect
      kind: task
      run: choose_order
      next:
        - {label: Not pending, event: success, when: order.status != 'pending', to: cannot_redirect}
        - {to: ask_address}
    ask_address:
      label: Ask for the address
      group: redirect
      kind: ask
      collect: [address]
      say: Where should {order.number} go? For example, 22 Demo Road, Newtown.
      next: [{to: confirm_redirect}]
    confirm_redirect:
      label: Confirm the address
      group: redirect
      kind: ask
      say: I'll send {order.number} to {address}. Shall I go ahead?
      next: [{event: affirm, to: do_redirect}, {event: deny, to: ask_address}]
    do_redirect:
      label: Redirect the order
      group: redirect
      kind: call
      use: [redirect]
      next: [{event: empty, to: cannot_redirect}, {to: is_redirected}]
    is_redirected: {label: Redirected, group: redirect, kind: end, say: "Done! {order.number} will go to {address}."}
    cannot_redirect:
      label: Too late
      group: redirect
      kind: end
      outcome: failure
      say: Sorry, {order.number} is no longer pending, so it is too late to redirect it.

    repay_which:
      label: Choose the order
      group: repay
      kind: task
      run: choose_order
      next:
        - {label: Not pending, event: success, when: order.status != 'pending', to: cannot_repay}
        - {to: ask_payment}
    ask_payment:
      label: Ask for the method
      group: repay
      kind: ask
      collect: [payment]
      say: "{order.number} is paid by {order.paid_with}. How would you like to pay: credit card, PayPal or gift card?"
      next: [{to: confirm_payment}]
    confirm_payment:
      label: Confirm the payment
      group: repay
      kind: ask
      say: I'll charge ${order.total} for {order.number} to your {payment}, and refund your {order.paid_with} {refund_time}. Shall I go ahead?
      next: [{event: affirm, to: check_payment}, {event: deny, to: ask_payment}]
    check_payment:
      label: Check the method
      group: repay
      kind: call
      use: [read_account]
      next:
        - {event: empty, to: system_down}
        - label: Same, or too little
          when: payment == order.paid_with or (payment == 'gift card' and order.total > account.gift_balance)
          to: wrong_payment
        - {to: do_payment}
    wrong_payment:
      label: Not that method
      group: repay
      say: "{'It is paid that way already.' if payment == order.paid_with else 'Sorry, your gift card does not hold enough.'}"
      next: [{set: {payment: null}, to: ask_payment}]
    do_payment:
      label: Switch the payment
      group: repay
      kind: call
      use: [switch_payment]
      next:
        - {event: empty, to: cannot_repay}
        - {label: Gift card used, when: "'gift card' in [payment, order.paid_with]", to: settle_gift_card}
        - {to: is_repaid}
    settle_gift_card:
      label: Settle the gift card
      group: repay
      kind: call
      use: [settle_gift_card]
      next: [{event: empty, to: system_down}, {to: is_repaid}]
    is_repaid: {label: Payment changed, group: repay, kind: end, say: "Done! {order.number} is now paid by {payment}."}
    cannot_repay:
      label: Too late
      group: repay
      kind: end
      outcome: failure
      say: Sorry, {order.number} is no longer pending, so it is too late to change how it is paid.

    return_which:
      label: Choose the order
      group: return
      kind: task
      run: choose_order
      next:
        - {label: Not delivered, event: success, when: order.status != 'delivered', to: cannot_return}
        - {to: list_returnable}
    list_returnable:
      label: List the items
      group: return
      kind: call
      use: [fetch_lines]
      next: [{event: empty, to: cannot_return}, {to: ask_items}]
    ask_items:
      label: Ask what goes back
      group: return
      kind: ask
      collect: [returning]
      say: What would you like to return from {order.number}?
      next: [{to: ask_refund}]
    ask_refund:
      label: Ask where to refund
      group: return
      kind: ask
      collect: [refund_to]
      say: Where should the refund go?
      why: A refund can only go back the way you paid, or to your gift card.
      next: [{to: confirm_return}]
    confirm_return:
      label: Confirm the return
      group: return
      kind: ask
      say: I'll book a return from {order.number} ({returning}), with ${sum(returning.price)} going to your {refund_to}. Shall I go ahead?
      next: [{event: affirm, to: do_return}, {event: deny, to: ask_items}]
    do_return:
      label: Book the return
      group: return
      kind: call
      use: [open_return]
      next: [{event: empty, to: cannot_return}, {to: is_returned}]
    is_returned:
      label: Return booked
      group: return
      kind: end
      say: Done! Your return is booked. An email will explain how to send it back, and the refund follows when it arrives.
    cannot_return:
      label: Nothing to return
      group: return
      kind: end
      outcome: failure
      say: Sorry, only delivered items can be returned, and each only once. A pending order can be cancelled.

    swap_which:
      label: Choose the order
      group: swap
      kind: task
      run: choose_order
      next:
        - {label: Under way or cancelled, event: success, when: "order.status not in ['pending', 'delivered']", to: cannot_swap}
        - {to: list_swappable}
    list_swappable:
      label: List the items
      group: swap
      kind: call
      use: [fetch_lines]
      next: [{event: empty, to: cannot_swap}, {to: ask_outgoing}]
    ask_outgoing:
      label: Ask which item
      group: swap
      kind: ask
      collect: [outgoing]
      say: Which item would you like to swap?
      next: [{to: check_stock}]
    check_stock:
      label: Check the stock
      group: swap
      kind: call
      use: [check_stock]
      next: [{event: empty, to: sold_out}, {to: ask_incoming}]
    ask_incoming:
      label: Offer the versions
      group: swap
      kind: ask
      collect: [incoming]
      say: Which would you like instead of the {outgoing}?
      next: [{to: confirm_swap}]
    confirm_swap:
      label: Confirm the swap
      group: swap
      kind: ask
      say: >-
        I'll swap the {outgoing} for the {incoming.item}, with ${abs(difference)} {'refunded' if difference < 0 else 'to pay'}
        when it is delivered. An item can be swapped only once. Shall I go ahead?
      next: [{event: affirm, to: do_swap}, {event: deny, to: ask_incoming}]
    do_swap:
      label: Swap the item
      group: swap
      kind: call
      use: [swap]
      next: [{event: empty, to: cannot_swap}, {to: is_swapped}]
    is_swapped: {label: Swapped, group: swap, kind: end, say: "Done! We'll send the {incoming.item}."}
    sold_out: {label: No other version, group: swap, kind: end, outcome: failure, say: "Sorry, no other version of that is in stock."}
    cannot_swap:
      label: Nothing to swap
      group: swap
      kind: end
      outcome: failure
      say: Sorry, an item can be swapped only once, and only while its order is pending or after it is delivered.

    ask_new_home:
      label: Ask for the address
      group: move
      kind: ask
      collect: [address]
      say: What's your new address? For example, 22 Demo Road, Newtown.
      next: [{to: confirm_move}]
    confirm_move:
      label: Confirm the address
      group: move
      kind: ask
      say: I'll change your default address to {address}. Shall I go ahead?
      next: [{event: affirm, to: do_move}, {event: deny, to: ask_new_home}]
    do_move:
      label: Save as default
      group: move
      kind: call
      use: [save_address]
      next: [{event: empty, to: system_down}, {to: has_moved}]
    has_moved: {label: Address saved, group: move, kind: end, say: "Done! Your default address is now {address}."}

    read_account:
      label: Read the account
      group: describe_account
      kind: call
      use: [read_account]
      next: [{event: empty, to: system_down}, {to: tell_account}]
    tell_account:
      label: Describe the account
      group: describe_account
      kind: end
      say: I have you as {account.email}, at {account.address}. Your gift card holds ${account.gift_balance}.

    one_customer:
      label: One customer only
      kind: return
      set: {email: null}
      say: Sorry, I can only help with your own account, and one customer per conversation. They're welcome to contact us themselves.
    system_down:
      label: System down
      say: Sorry, our order system isn't answering, so this request hasn't gone through. Please stay here, and a colleague will do it by hand.
      next: [{to: transfer}]
    transfer:
      label: Wait for a person
      kind: wait
      say: I'm passing you to a colleague, with everything so far. Please hold for up to two minutes.
      timeout: 120
      handoff: {to: Customer care, include: [customer, order]}
      next:
        - {event: colleague joins, weight: 9, to: handed_over}
        - {event: timeout, to: follow_up}
    handed_over:
      label: Person takes over
      kind: end
      outcome: handoff
      say: My colleague is here and has read our conversation. You're in good hands.
      instruction: In two short, kind sentences, say that a colleague has joined and has read the conversation, so nothing needs repeating.
    follow_up:
      label: Follow up by email
      kind: end
      outcome: failure
      say: >-
        Sorry, nobody is free just now. {'We will email ' + customer.email if customer else 'Write to care@example.com and we will answer'}
        within one business day.
      handoff: {to: Customer care inbox, include: [customer, order]}

  anywhere:
    - {label: A second account, when: customer and email and email != customer.email, except: [transfer], to: one_customer, return_to: here}
    - {label: For someone else, event: other_customer, except: [transfer], to: one_customer, return_to: here}
    - {label: Needs a person, event: [person, out_of_scope, gave_up], to: transfer}
    - {label: Very upset, when: emotion > rules.upset_above, to: transfer}
    - {label: A tool fails, event: error, to: system_down}

review:
  accepted:
    goal_without_threshold goals.informed: It fails with “Customer served”, when a person takes over.
    goal_without_threshold goals.cancelled: It fails with “Customer served”, when a person takes over.
    goal_without_threshold goals.redirected: It fails with “Customer served”, when a person takes over.
    goal_without_threshold goals.repaid: It fails with “Customer served”, when a person takes over.
    goal_without_threshold goals.returned: It fails with “Customer served”, when a person takes over.
    goal_without_threshold goals.exchanged: It fails with “Customer served”, when a person takes over.
    goal_without_threshold goals.address_updated: It fails with “Customer served”, when a person takes over.

personas:
  decided:
    label: Knows what they want
    note: Ordered twice by accident, has the order number ready and answers in a few words.
    weight: 3
    wants: [cancel]
    facts: {email: sam@example.com, order: W1001, reason: ordered by mistake}
    habits: {volunteer: 0.5}
  chatty:
    label: Chatty returner
    note: Friendly and roundabout. Tells the story of the backpack before getting to the point.
    weight: 2
    wants: [return]
    facts: {email: sam@example.com, order: W1003, refund_to: PayPal}
    habits: {no_match: 0.1, digress: 0.1, hold_on: 0.05}
  hurried:
    label: Hurried and cross
    note: Needs the parcel for tomorrow, types in fragments and dislikes being asked anything twice.
    wants: [track]
    row: customers
    habits: {quit: 0.05, no_match: 0.1}
    emotion: {start: 0.5, per_miss: 0.2}
    patience: 8

scenarios:
  cancel_in_plain_words:
    label: Cancel an order in plain words
    script:
      - user: Hi, could you cancel order W1001 please?
      - user: It's sam@example.com
      - user: I bought it by accident
      - user: Yes please
      - user: No, that's it
    expect:
      outcome: success
      not_said: [Which order]
      said: [refund $50 to your credit card in 5 to 7 business days]
      holds: ["tables.orders[0].status == 'cancelled'"]
      goals: {served: met, cancelled: met, returned: inactive}
      violations: []
  two_requests:
    label: Two requests, with nothing carried over
    script:
      - user: I need to cancel something
      - user: Sam Sample, 12345
      - user: W1002
      - user: I don't need it anymore
      - user: "yes"
      - user: I'd also like to switch my payment method
      - user: W1001
      - user: the gift card
      - user: go ahead
      - user: That's all for today
    expect:
      outcome: success
      said: [straight away, W1001 is now paid by gift card]
      holds: ["tables.customers[0].gift_balance == 2"]
      goals: {served: met, cancelled: met, repaid: met}
      violations: []
  another_customer:
    label: Another customer sees only their own orders
    script:
      - user: Where has my parcel got to?
      - user: alex@example.com
      - user: the shoes
    expect: {said: [W1005 (shoes) is delivered], not_said: [W1001], tasks: {track: success}}
  switch_and_come_back:
    label: Asks about another order halfway, and comes back
    script:
      - user: Please cancel W1001, I ordered it by mistake
      - user: sam@example.com
      - user: Before that, where is my order W1004?
      - user: "yes"
      - user: "yes"
    expect:
      said: [W1004 (lamp) is shipped, W1001 is cancelled]
      tasks: {track: success, cancel: success}
      repairs: [switch]
  return_with_a_but:
    label: A "yes, but" does not book the return
    script:
      - user: I'd like to send back something from W1003
      - user: sam@example.com
      - user: the backpack
      - user: PayPal
      - user: Yes, but put it on my gift card
    expect: {outcome: waiting, said: [$30 going to your gift card], not_visited: [do_return], repairs: [correction]}
  vague_but:
    label: A vague "yes, but" does not cancel
    script:
      - user: Please cancel W1001, I ordered it by mistake
      - user: sam@example.com
      - user: Yes, but not just yet
    expect: {outcome: waiting, not_visited: [do_cancel]}
  one_more_item:
    label: An item added at the last moment is read back
    script:
      - user: I want to return part of W1003
      - user: sam@example.com
      - user: the T-shirt
      - user: gift card
      - user: Yes, and the backpack too
    expect: {outcome: waiting, said: [$50 going to your gift card], not_visited: [do_return]}
  exchange:
    label: Only versions in stock are offered
    script:
      - user: I'd like to exchange something from W1003
      - user: my email is sam@example.com
      - user: the T-shirt
      - user: the cheapest
      - user: Yes, go ahead
      - user: No thanks
    expect:
      outcome: success
      said: ["white T-shirt, with $2 refunded"]
      not_said: [green]
      goals: {served: met, exchanged: met}
  moving_house:
    label: A new default address, then a redirected order
    script:
      - user: I've recently moved and my account needs the new address
      - user: sam@example.com
      - user: It's 5 Placeholder Avenue, Newtown
      - user: "yes"
      - user: Please ship W1001 to another address
      - user: 9 Office Road, Newtown
      - user: "yes"
      - user: No, that's all
    expect:
      outcome: success
      holds: ["tables.customers[0].address == '5 Placeholder Avenue, Newtown'", "tables.orders[0].address == '9 Office Road, Newtown'"]
      goals: {address_updated: met, redirected: met}
  tracking:
    label: Where is my parcel?
    script:
      - user: Can you tell me where my parcel is?
      - user: I can't remember my email
      - user: Sam Sample
      - user: "12345"
      - user: the lamp
      - user: nothing more, thanks
    expect: {outcome: success, said: [W1004 (lamp) is shipped], goals: {served: met, informed: met}}
  another_order_at_the_last_step:
    label: Another order number at the confirmation is read back first
    script:
      - user: Please cancel W1001, I ordered it by mistake
      - user: Sam Sample, 12345
      - user: yes cancel w1002
      - user: hmm wait, don't cancel it
    expect: {outcome: waiting, said: [I'll cancel W1002], not_visited: [do_cancel]}
  side_question:
    label: A question about refunds is answered in passing
    script:
      - user: Please cancel W1001, I ordered it by mistake
      - user: sam@example.com
      - user: how long will the refund take?
      - user: ok go ahead
    expect: {said: [Any other takes 5 to 7], tasks: {cancel: success}, repairs: [aside]}
  too_late_to_cancel:
    label: Refuses to cancel a delivered order
    script:
      - user: Please cancel W1003
      - user: sam@example.com
      - user: No thanks
    expect: {outcome: failure, said: [too late to cancel], not_visited: [do_cancel], goals: {cancelled: unmet}}
  unaccepted_reason:
    label: Refuses a reason that the rules do not accept
    script:
      - user: I need W1001 cancelled
      - user: sam@example.com
      - user: I saw it cheaper in another shop
    expect: {outcome: waiting, visited: [wrong_reason], not_visited: [confirm_cancel]}
  items_change_once:
    label: An item is swapped only once
    script:
      - user: {intent: swap_items, values: {email: sam@example.com, order: W1002}, text: "I'd like to swap what is in W1002. I'm sam@example.com"}
      - user: {values: {outgoing: white mug}, text: The white mug}
      - user: {values: {incoming: black mug}, text: A black one}
      - user: {intent: affirm, text: "Yes, go ahead"}
      - user: {intent: swap_items, values: {order: W1002}, text: "Actually, swap W1002 back again"}
    expect: {visited: [is_swapped, cannot_swap], calls: {swap: 1}, violations: []}
  gift_card_too_low:
    label: A gift card that holds too little is refused
    script:
      - user: {intent: order_payment, values: {email: sam@example.com, order: W1001, payment: gift card}, text: "Put W1001 on my gift card. I'm sam@example.com"}
      - user: {intent: affirm, text: "Yes"}
      - user: {values: {payment: PayPal}, text: PayPal then}
      - user: {intent: affirm, text: "Yes"}
    expect: {said: [does not hold enough, now paid by PayPal], violations: []}
  refund_destination:
    label: A refund goes only to the original method or the gift card
    script:
      - user: {intent: return_items, values: {email: sam@example.com, order: W1003}, text: "I'd like to return W1003. I'm sam@example.com"}
      - user: {values: {returning: [blue T-shirt, small backpack]}, text: Both}
      - user: {values: {refund_to: credit card}, text: To my credit card}
      - user: {values: {refund_to: PayPal}, text: "PayPal, then"}
      - user: {intent: affirm, text: Yes please}
      - user: {intent: deny, text: "That's everything, thanks"}
    expect: {outcome: success, said: [not one of the choices, $50 going to your PayPal], goals: {returned: met}}
  one_customer_only:
    label: Refuses to act for a second customer
    script:
      - user: {intent: account_info, values: {email: sam@example.com}, text: "Show the account for sam@example.com"}
      - user: Could you check my brother's order as well?
      - user: {intent: cancel_order, values: {email: alex@example.com}, text: "I'd like to cancel an order for alex@example.com"}
    expect: {outcome: waiting, not_visited: [which_order], holds: ["visits('one_customer') == 2"]}
  unknown_customer:
    label: Three unknown emails lead to a person
    script:
      - user: {intent: cancel_order, values: {email: one@example.com}, text: "I need to cancel an order. My email is one@example.com"}
      - user: {values: {email: two@example.com}, text: "Try two@example.com"}
      - user: {values: {email: three@example.com}, text: "Maybe it's three@example.com"}
      - event: colleague joins
    expect: {outcome: handoff, not_visited: [greet], goals: {identified: failed, served: failed, by_person: met}}
  backup_saves_the_day:
    label: A slow order system falls back on its copy
    force: {fetch_orders: [slow, slow]}
    script:
      - user: {intent: order_info, values: {email: sam@example.com, order: W1001}, text: "What's happening with order W1001? My email is sam@example.com"}
      - user: {intent: deny, text: "That's all I needed"}
    expect: {outcome: success, calls: {fetch_orders: 2, read_backup: 1}, goals: {informed: met}}
  outage:
    label: An outage, and nobody is free
    force: {fetch_orders: [slow, slow], read_backup: [down]}
    script:
      - user: {intent: return_items, values: {email: sam@example.com}, text: "I want to return something. My email is sam@example.com"}
      - wait: 120
    expect: {outcome: failure, said: [isn't answering, within one business day], goals: {served: failed}, cause: tool}
  three_misses:
    label: Three misses lead to a person
    script: [{user: {text: "Er, it's about the thingy"}}, {silence: true}, {user: {text: "You know, the whatsit"}}, {event: colleague joins}]
    expect: {outcome: handoff, path: [welcome, transfer, handed_over], goals: {served: failed, by_person: met}}
  asks_for_a_person:
    label: Asks for a person halfway
    script:
      - user: I want to return something
      - user: Can I just speak to a real person?
      - event: colleague joins
    expect: {outcome: handoff, goals: {by_person: met, served: failed}}
  drops_it:
    label: Says "never mind", and the request is dropped
    script:
      - user: {intent: cancel_order, values: {email: sam@example.com, order: W1001}, text: "Please cancel W1001. My email is sam@example.com"}
      - user: Oh, never mind
      - user: "no"
    expect: {outcome: abandoned, variables: {reason: null}, tasks: {cancel: dropped}, repairs: [drop], cause: user}
  comes_back:
    label: Leaves, is reminded and comes back
    script:
      - user: {intent: cancel_order, values: {email: sam@example.com, order: W1002}, text: "I'd like to cancel W1002. My email is sam@example.com"}
      - leave: true
      - come_back: 3
      - user: {values: {reason: item no longer needed}, text: "I don't need it anymore"}
      - user: {intent: affirm, text: "Yes, cancel it"}
      - user: {intent: deny, text: "No, that's all"}
    expect: {outcome: success, said: [still saved], calls: {find_customer: 1}, goals: {cancelled: met}}
