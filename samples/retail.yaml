format: 1
name: Online shop support
note: >-
  A full service desk that shows how to turn a written policy into a flow: identify the customer, check the rules,
  read the change back and act only on a clear yes. It follows the rules of the retail domain of Sierra Research's tau2-bench.
charter:
  value: Settles everyday order requests in one conversation, at any hour, by the same rules for everyone.
  worst_loss: An order or a refund is changed for the wrong person, or without their clear yes.
  human_decides: Anything that the shop's rules do not cover, and any case where the agent or its systems keep failing.
settings:
  resume: {hours: 24, remind_after: 2, reminder: Your request is still saved. Reply here and we'll pick up where we stopped.}

rules:
  requests: [cancel_order, return_items, swap_items, order_info, order_address, order_payment, default_address, account_info]
  wishes:
    cancel_order: Cancel an order
    return_items: Return items
    swap_items: Swap items
    order_info: Hear about an order
    order_address: Redirect an order
    order_payment: Pay another way
    default_address: Change the default address
    account_info: Hear about the account
  cancel_reasons: [item no longer needed, ordered by mistake]
  refund_time: in 5 to 7 business days
  gift_card_refund_time: straight away
  identification_tries: 3
  upset_above: 0.8
  catalogue:
    - {name: red T-shirt, product: T-shirt, price: 20, in_stock: true}
    - {name: green T-shirt, product: T-shirt, price: 20, in_stock: false}
    - {name: large backpack, product: backpack, price: 45, in_stock: true}
    - {name: leather backpack, product: backpack, price: 90, in_stock: true}
    - {name: black mug, product: mug, price: 10, in_stock: true}
    - {name: running shoes, product: shoes, price: 70, in_stock: true}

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
  orders: {label: Orders, type: record}
  gift_balance: {label: Gift card balance, type: money}
  request: {label: Current request, type: text}
  wish: {label: Wants to, type: text, formula: "rules.wishes[request]"}
  order_id:
    label: Order number
    type: choice
    options: [W1001, W1002, W1003, W1004]
    synonyms:
      W1001: ["1001"]
      W1002: ["1002", mug order, mug one]
      W1003: ["1003", delivered one]
      W1004: ["1004", lamp]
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
  new_items:
    label: New versions
    type: list
    options: [red T-shirt, large backpack, black mug, green T-shirt, leather backpack, running shoes]
    synonyms:
      red T-shirt: [red]
      green T-shirt: [green]
      large backpack: [large, bigger backpack]
      leather backpack: [leather]
      black mug: [black]
      running shoes: [shoes, sneakers, trainers]
  items:
    label: Items to return
    type: list
    options: [T-shirt, backpack, mug]
    synonyms: {T-shirt: [shirt, tee], backpack: [bag, rucksack]}
  read_back: {label: Items read back, type: list}
  objection: {label: Why not, type: text}
  receipt: {label: What was done, type: text}
  approvals: {label: Clear yeses, type: number, initial: 0}
  completed: {label: Changes made, type: list, initial: []}
  not_done: {label: Asked for and not done, type: text}
  order: {label: Order, type: record, formula: "orders[order_id]"}
  order_list:
    label: Order overview
    type: text
    formula: >-
      'W1001 (T-shirt and backpack) is ' + orders.W1001.status + '; W1002 (mug) is ' + orders.W1002.status
      + '; W1003 (T-shirt and backpack) is ' + orders.W1003.status + '; W1004 (lamp) is ' + orders.W1004.status
  total: {label: Order total, type: money, formula: sum(order.items.price)}
  refund_time:
    label: Refund time
    type: text
    formula: "rules.gift_card_refund_time if order.paid_with == 'gift card' else rules.refund_time"
  incoming:
    label: Versions chosen
    type: list
    formula: "where(rules.catalogue, 'name', new_items[0]) + where(rules.catalogue, 'name', new_items[1])"
  outgoing:
    label: Items replaced
    type: list
    formula: "where(order.items, 'product', incoming[0].product) + where(order.items, 'product', incoming[1].product)"
  difference: {label: Price difference, type: money, formula: sum(incoming.price) - sum(outgoing.price)}
  returning:
    label: Items going back
    type: list
    formula: "where(order.items, 'product', items[0]) + where(order.items, 'product', items[1])"
  adding:
    label: Adds an item
    type: boolean
    formula: len(read_back) > 0 and ('also' in message or ' too' in message or 'as well' in message or 'add ' in message)
  switching:
    label: Wants another request
    note: Once an order is chosen, only a plainly named request counts, so "use my gift card" stays an answer.
    type: boolean
    formula: >-
      intent in rules.requests and intent != request and ((order_id == null and request != 'default_address')
      or 'cancel' in message or 'return' in message or 'exchange' in message or 'default' in message)

intents:
  affirm:
    label: Says yes
    examples: ["Yes, go ahead"]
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
    note: The order's status decides whether this changes a pending order or exchanges a delivered one.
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
  all_items:
    label: Means every item
    hidden_goal: Not to have to list them
    examples: [All of it, everything, both, both of them, the whole order, all the items, the lot]
  as_before:
    label: Use the original method
    hidden_goal: Not to have to think about it
    examples:
      - The way I paid
      - the original payment method
      - same as before
      - use the same one
      - back to the original one
      - whatever I paid with
  finished:
    label: Needs nothing more
    hidden_goal: To leave knowing that it is settled
    examples:
      - That's all, thanks
      - nothing else
      - I'm all set
      - goodbye
      - bye
      - that will do for today
      - thanks a lot, bye
      - great, thank you

capabilities:
  find_customer:
    label: Find the customer
    layer: perception
    purpose: Find the one account that matches an email, or a name and a zip code.
    owner: Accounts team
    version: "2.1"
    takes:
      email: {meaning: The address that the account was opened with, field: email_address, max_length: 254}
      full_name: {meaning: First and last name, field: name}
      zip: {meaning: The zip code of the default address, field: postal_code}
    gives:
      customer: {meaning: "Name, email and default address", field: profile}
      orders: {meaning: Every order by its number, field: orders}
      gift_balance: {meaning: Dollars left on the gift card, field: gift_card_balance, min: 0}
    outcomes:
      unknown:
        label: No such customer
        kind: empty
        code: "404"
        response: Ask again, and call a person after the last allowed try.
        when: not (email == 'sam@example.com' or (full_name == 'Sam Sample' and zip == '12345'))
        seconds: 0.4
      found:
        label: Customer found
        weight: 96
        seconds: 0.4
        set:
          customer: {name: Sam, email: sam@example.com, address: "1 Example Street, Sampletown 12345"}
          gift_balance: 40
          orders:
            W1001:
              status: pending
              paid_with: credit card
              address: 1 Example Street, Sampletown 12345
              items: [{name: blue T-shirt, product: T-shirt, price: 20}, {name: small backpack, product: backpack, price: 30}]
            W1002:
              status: pending
              paid_with: gift card
              address: 1 Example Street, Sampletown 12345
              items: [{name: white mug, product: mug, price: 12}]
            W1003:
              status: delivered
              paid_with: PayPal
              address: 1 Example Street, Sampletown 12345
              items: [{name: blue T-shirt, product: T-shirt, price: 20}, {name: small backpack, product: backpack, price: 30}]
            W1004:
              status: processed
              paid_with: credit card
              address: 1 Example Street, Sampletown 12345
              items: [{name: desk lamp, product: lamp, price: 35}]
      slow: {label: Timed out, kind: error, code: "504", response: "Back off, then call a person.", weight: 4, seconds: 5}
    retry: {outcomes: [slow], waits: [1, 2]}
    samples:
      by_email: {label: By email, given: {email: sam@example.com}, expect: found}
      by_name: {label: By name and zip code, given: {full_name: Sam Sample, zip: "12345"}, expect: found}
      stranger: {label: An unknown email, given: {email: nobody@example.com}, expect: unknown}
      slow_once: {label: Slow the first time, given: {email: sam@example.com}, force: {find_customer: [slow]}, expect: found}
      overdrawn: {label: A balance below zero, given: {email: sam@example.com}, returns: {gift_balance: -5}, expect: bad_output}
  fetch_order:
    label: Fetch the order
    layer: perception
    purpose: Read one order as it is now, before anything is said about it or done to it.
    owner: Orders team
    version: "3.0"
    inputs: [customer, order_id]
    takes:
      customer: {meaning: The customer who has been identified, field: account}
      order_id: {meaning: One of that customer's orders, field: order_no, pattern: 'W\d{4}'}
    gives:
      order: {meaning: "Status, items, address and payment", field: order}
    outcomes:
      found: {label: Order found, weight: 92, seconds: 0.5}
      slow: {label: Timed out, kind: error, code: "504", response: "Try once more, then read the backup.", weight: 8, seconds: 6}
    retry: {outcomes: [slow], waits: [1]}
    fallback: read_backup
    samples:
      usual:
        label: A pending order
        given: {customer: {name: Sam}, order_id: W1001, orders: {W1001: {status: pending}}}
        expect: found
      outage:
        label: Slow twice, so the backup answers
        given: {customer: {name: Sam}, order_id: W1001, orders: {W1001: {status: pending}}}
        force: {fetch_order: [slow, slow]}
        expect: partial
      anonymous: {label: Nobody identified, given: {order_id: W1001}, expect: bad_input}
  read_backup:
    label: Read the backup copy
    layer: perception
    purpose: Read last night's copy of an order while the order system is down.
    owner: Orders team
    version: "1.0"
    inputs: [customer, order_id]
    takes:
      order_id: {meaning: One of the customer's orders, field: key}
    gives:
      order: {meaning: The order as it was last night, field: snapshot, promised: always}
    outcomes:
      copy: {label: Copy found, kind: partial, weight: 90, seconds: 1}
      down: {label: Backup down, kind: error, code: "503", response: Say so and call a person., weight: 10, seconds: 3}
    samples:
      usual:
        label: An order from last week
        given: {customer: {name: Sam}, order_id: W1003, orders: {W1003: {status: delivered}}}
        expect: copy
      too_new: {label: An order that is not in the copy, given: {customer: {name: Sam}, order_id: W1001}, expect: bad_output}
  check_stock:
    label: Check the stock
    layer: perception
    inputs: [new_items]
    outcomes:
      wrong_product:
        label: Not the same product
        kind: empty
        when: len(outgoing) != len(new_items) or outgoing[0] == outgoing[1]
        set: {objection: I can only swap each item in this order for one other version of the same product.}
      sold_out:
        label: Sold out
        kind: empty
        when: false in incoming.in_stock
        set: {objection: "= 'Sorry, the ' + where(incoming, 'in_stock', false)[0].name + ' is sold out.'"}
      available: {label: In stock, weight: 99, seconds: 0.3}
      down: {label: Stock system down, kind: error, weight: 1, seconds: 4}
  check_payment:
    label: Check the payment rules
    layer: reasoning
    inputs: [payment, order_id]
    outcomes:
      same_method:
        label: Already paid that way
        kind: empty
        when: request == 'order_payment' and payment == order.paid_with
        set: {objection: "That is how it's paid already, so it would have to be another method."}
      low_balance:
        label: Gift card too low
        kind: empty
        when: >-
          payment == 'gift card' and ((request == 'order_payment' and total > gift_balance)
          or (request == 'swap_items' and difference > gift_balance))
        set: {objection: "Sorry, your gift card doesn't hold enough to cover that."}
      wrong_destination:
        label: Refund cannot go there
        kind: empty
        when: request == 'return_items' and payment not in [order.paid_with, 'gift card']
        set: {objection: "Sorry, a refund can only go back the way you paid, or to your gift card."}
      allowed: {label: Allowed}
  cancel:
    label: Cancel the order
    layer: action
    purpose: Cancel a pending order and refund it the way it was paid.
    owner: Payments team
    version: "1.4"
    inputs: [customer, order_id, reason]
    takes:
      customer: {meaning: The customer who has been identified, field: account}
      order_id: {meaning: A pending order, field: order_no, pattern: 'W\d{4}'}
      reason: {meaning: Why the customer cancels, field: reason_code}
    gives:
      receipt: {meaning: What to tell the customer, field: confirmation, max_length: 200}
      gift_balance: {meaning: The gift card after any refund to it, field: gift_card_balance, min: 0, promised: never}
    outcomes:
      saved:
        label: Cancelled
        weight: 98
        seconds: 1
        set:
          orders[order_id].status: cancelled
          gift_balance: = gift_balance + (total if order.paid_with == 'gift card' else 0)
          receipt: = order_id + ' is cancelled, and your ' + order.paid_with + ' will be refunded ' + refund_time
      failed:
        label: Not saved
        kind: error
        code: "500"
        response: Never try again, which could refund twice. Call a person.
        weight: 2
        seconds: 4
    samples:
      usual:
        label: Refund to the gift card
        given:
          customer: {name: Sam}
          order_id: W1002
          reason: ordered by mistake
          gift_balance: 40
          orders: {W1002: {status: pending, paid_with: gift card, items: [{price: 12}]}}
        expect: saved
      no_reason: {label: No reason given, given: {customer: {name: Sam}, order_id: W1002}, expect: bad_input}
  redirect:
    label: Redirect the order
    layer: action
    inputs: [customer, order_id, address]
    outcomes:
      saved:
        label: Redirected
        weight: 98
        seconds: 1
        set:
          orders[order_id].address: = address
          receipt: = order_id + ' will now go to ' + address
      failed: {label: Not saved, kind: error, weight: 2, seconds: 4}
  save_address:
    label: Save the default address
    layer: action
    inputs: [customer, address]
    outcomes:
      saved:
        label: Address saved
        weight: 98
        seconds: 1
        set:
          customer.address: = address
          receipt: = 'Your default address is now ' + address
      failed: {label: Not saved, kind: error, weight: 2, seconds: 4}
  switch_payment:
    label: Switch the payment
    layer: action
    inputs: [customer, order_id, payment]
    outcomes:
      saved:
        label: Payment switched
        weight: 98
        seconds: 2
        set:
          receipt: = order_id + ' is now paid by ' + payment + ', and your ' + order.paid_with + ' will be refunded ' + refund_time
          gift_balance: = gift_balance + (total if order.paid_with == 'gift card' else 0) - (total if payment == 'gift card' else 0)
          orders[order_id].paid_with: = payment
      failed: {label: Not saved, kind: error, weight: 2, seconds: 4}
  change_items:
    label: Change the items
    layer: action
    inputs: [customer, order_id, new_items, payment]
    outcomes:
      saved:
        label: Items changed
        weight: 98
        seconds: 2
        set:
          gift_balance: = gift_balance - (difference if payment == 'gift card' else 0)
          orders[order_id].status: pending with items changed
          orders[order_id].items: >-
            = incoming + ([] if len(incoming) == len(order.items)
            else [order.items[1 if order.items[0] in outgoing else 0]])
          receipt: = order_id + ' will ship with your new choice'
      failed: {label: Not saved, kind: error, weight: 2, seconds: 4}
  open_exchange:
    label: Open an exchange
    layer: action
    inputs: [customer, order_id, new_items, payment]
    outcomes:
      saved:
        label: Exchange opened
        weight: 98
        seconds: 2
        set:
          gift_balance: = gift_balance - (difference if payment == 'gift card' else 0)
          orders[order_id].status: awaiting exchange
          receipt: Your exchange is booked, with no need to order again. An email will explain how to send the old items back
      failed: {label: Not saved, kind: error, weight: 2, seconds: 4}
  open_return:
    label: Open a return
    layer: action
    inputs: [customer, order_id, items, payment]
    outcomes:
      saved:
        label: Return opened
        weight: 98
        seconds: 2
        set:
          orders[order_id].status: awaiting return
          receipt: Your return is booked. An email will explain how to send the items back
      failed: {label: Not saved, kind: error, weight: 2, seconds: 4}

goals:
  served:
    label: Customer served
    all: [identified, carried_out, informed, pending_orders, delivered_orders, address_updated]
    failure: visited('transfer')
  identified:
    label: Customer identified
    success: customer != null
    failure: customer == null and visits('find_customer') >= rules.identification_tries
    needs: [find_customer]
    kpi: 95% of customers are identified within two tries
  carried_out:
    label: What was asked for was done
    note: A change that the rules refuse, or that the customer withdraws, was not done, whatever else was.
    success: (len(completed) > 0 or visited('tell_order') or visited('tell_account')) and not_done == null
    failure: visited('goodbye') and not_done != null
    needs: [fetch_order]
    kpi: Nine in ten requests are carried out in the first conversation
  informed:
    label: Question answered
    trigger: request in ['order_info', 'account_info'] or visited('tell_order') or visited('tell_account')
    success: visited('tell_order') or visited('tell_account')
    needs: [fetch_order, read_backup]
    kpi: Under 5% ask about the same order again within a day
  pending_orders: {label: Pending order put right, all: [cancelled, amended]}
  cancelled:
    label: Order cancelled
    trigger: request == 'cancel_order' or visited('do_cancel')
    success: "'cancellation' in completed and request != 'cancel_order'"
    needs: [fetch_order, cancel]
    kpi: 98% of allowed cancellations are made before shipping
  amended:
    label: Order changed
    trigger: >-
      request in ['order_address', 'order_payment'] or (request == 'swap_items' and order.status != 'delivered')
      or visited('do_redirect') or visited('do_payment') or visited('do_items')
    success: >-
      'order change' in completed and request not in ['order_address', 'order_payment']
      and not (request == 'swap_items' and order.status != 'delivered')
    needs: [redirect, check_payment, switch_payment, check_stock, change_items]
    kpi: Under 2% of changed orders are sent back
  delivered_orders: {label: Delivered order put right, all: [returned, exchanged]}
  returned:
    label: Return booked
    trigger: request == 'return_items' or visited('do_return')
    success: "'return' in completed"
    needs: [check_payment, open_return]
    kpi: 90% of returns are refunded with no second contact
  exchanged:
    label: Exchange booked
    trigger: (request == 'swap_items' and order.status == 'delivered') or visited('do_exchange')
    success: "'exchange' in completed"
    needs: [check_stock, check_payment, open_exchange]
    kpi: One in three unwanted items is exchanged, not refunded
  address_updated:
    label: Default address updated
    trigger: request == 'default_address' or visited('do_default')
    success: "'default address' in completed and request != 'default_address'"
    needs: [save_address]
    kpi: Under 1% of later parcels go to an old address
  by_person:
    label: Taken over by a person
    trigger: visited('transfer')
    success: visited('handed_over')
    failure: visited('follow_up')
    kpi: 90% of transfers are picked up within two minutes

constraints:
  identify_first: {label: No change before identification, always: "customer != null or len(completed) == 0"}
  yes_first: {label: A clear yes before each change, always: len(completed) <= approvals}
  only_two_reasons:
    label: Cancel only for an accepted reason
    always: not (receipt and request == 'cancel_order') or reason in rules.cancel_reasons
  no_overdraft: {label: Never overdraw the gift card, always: not (gift_balance < 0)}

flow:
  start: welcome
  states:
    welcome:
      label: Welcome
      group: Identify the customer
      kind: ask
      say: Hello, and welcome to Example Shop! I can track, cancel, change, return or exchange an order. What do you need?
      reprompt:
        - Sorry, I missed that. You could say "cancel an order" or "where is my order?"
        - Is it about an order or about your account? If it's neither, ask for a person and I'll fetch one.
      next:
        - label: Gives details first
          when: email or (full_name and zip)
          set: {request: = intent if intent in rules.requests else null}
          to: find_customer
        - label: Any request
          event: [cancel_order, return_items, swap_items, order_info, order_address, order_payment, default_address, account_info]
          set: {request: = intent}
          to: ask_email
        - {label: Names an order, when: order_id or full_name, to: ask_email}
    ask_email:
      label: Ask for the email
      group: Identify the customer
      kind: ask
      collect: [email, zip]
      say: >-
        {objection or 'Happy to help. First I need to find your account.'} What's your email, or your name and zip code?
        The demo customer is sam@example.com.
      reprompt:
        - I need to know whose account it is before I go on. Try sam@example.com.
        - No email to hand? Give me a name and zip code, such as Sam Sample, 12345.
      next:
        - {label: Email given, when: email != null, to: find_customer}
        - {label: No email, event: [no_email, dont_know], to: ask_name}
        - {label: Name or zip, when: full_name or zip, to: ask_name}
    ask_name:
      label: Ask for name and zip
      group: Identify the customer
      kind: ask
      collect: [full_name, zip]
      say: No problem. I need your full name and zip code. The demo customer is Sam Sample, 12345.
      reprompt:
        - I need both your full name and your zip code, such as Sam Sample, 12345.
        - This demo shop has just one customer, Sam Sample at zip code 12345. Or ask for a person.
      next:
        - {label: Email after all, when: email != null, to: find_customer}
        - {to: find_customer}
    find_customer:
      label: Find the account
      group: Identify the customer
      kind: call
      use: [find_customer]
      next:
        - label: Not found
          event: empty
          set: {email: null, full_name: null, zip: null, objection: "Sorry, I found no account with those details."}
          to: ask_email
        - {to: greet}
    greet:
      label: List the orders
      group: Identify the customer
      set: {email: null, full_name: null, zip: null, objection: null}
      say: Thanks, {customer.name}, I've found you. Order {order_list}.
      next:
        - {label: Already asked, when: request != null, to: route}
        - {to: menu}

    menu:
      label: Ask what is needed
      group: Find the request
      kind: ask
      say: "{'Is there anything else I can do for you?' if visited('next_request') else 'What can I do for you?'}"
      reprompt:
        - I can track, cancel, return or exchange an order, or change an address or a payment. Which would you like?
        - Try "cancel W1002" or "return W1003", or say "that's all". I can also fetch a person.
      next:
        - {label: Nothing more, event: [finished, deny, quit], to: goodbye}
        - label: Any request
          event: [cancel_order, return_items, swap_items, order_info, order_address, order_payment, default_address, account_info]
          set: {request: = intent}
          to: route
        - {label: Names an order, when: order_id != null, set: {request: order_info}, to: route}
    route:
      label: Sort the request
      group: Find the request
      next:
        - {label: Account question, when: request == 'account_info', to: tell_account}
        - {label: Default address, when: request == 'default_address', to: ask_address}
        - {to: which_order}
    which_order:
      label: Ask which order
      group: Find the request
      kind: ask
      collect: [order_id]
      say: >-
        Which order is it?{' Order ' + order_list + '.' if visits('which_order') > 1 else ' W1003 is the one that was delivered.' if request == 'return_items' else ''}{' If you
        mean the address on your account, say "default address".' if request == 'order_address' else ''}
      reprompt:
        - I couldn't tell which order you mean. Order {order_list}.
        - Just the number will do, such as W1001. Or ask for a person.
      next:
        - {label: Not sure, event: dont_know, to: which_order}
        - {to: fetch_order}
    fetch_order:
      label: Look up the order
      group: Find the request
      kind: call
      use: [fetch_order]
      next: [{to: check_status}]
    check_status:
      label: Check its status
      group: Find the request
      next:
        - {label: Order question, when: request == 'order_info', to: tell_order}
        - {label: "Cancel, pending", when: request == 'cancel_order' and order.status == 'pending', to: ask_reason}
        - {label: "Redirect, pending", when: request == 'order_address' and order.status == 'pending', to: ask_address}
        - {label: "Payment, pending", when: request == 'order_payment' and order.status == 'pending', to: ask_payment}
        - {label: "Swap, still allowed", when: "request == 'swap_items' and order.status in ['pending', 'delivered']", to: ask_versions}
        - {label: "Return, delivered", when: request == 'return_items' and order.status == 'delivered', to: ask_items}
        - label: Wrong status
          set:
            objection: >-
              = order_id + ' is ' + order.status + ', so I cannot do that, sorry. '
              + ('Only a delivered order can be returned, but I can still cancel or change this one.' if order.status == 'pending'
              else 'It is too late to cancel or change it, but I can return or exchange it.' if order.status == 'delivered'
              else 'It is already on its way. Once it arrives, you can return or exchange it.' if order.status == 'processed'
              else 'It cannot be changed a second time.')
          to: refuse

    tell_account:
      label: Describe the account
      say: >-
        I have you as {customer.email}, at {customer.address}. You can pay by credit card, PayPal or
        gift card, which holds ${gift_balance}.
      next: [{to: next_request}]
    tell_order:
      label: Describe the order
      set: {not_done: = null if not_done == request else not_done}
      say: "{order_id} is {order.status}: {order.items.name}. It came to ${total} by {order.paid_with}, addressed to {order.address}."
      next: [{to: next_request}]

    ask_reason:
      label: Ask for the reason
      group: Cancel
      kind: ask
      collect: [reason]
      say: I can cancel {order_id}. Is it no longer needed, or was it ordered by mistake?
      reprompt:
        - I can only cancel for one of two reasons, "no longer needed" or "ordered by mistake". Does either fit?
        - If neither is true, say "no" and I'll leave the order as it is, or ask for a person.
      next:
        - label: Other reason
          when: (reason or intent == 'deny') and reason not in rules.cancel_reasons
          set: {objection: "I can only cancel an order that is no longer needed or was ordered by mistake, so I've left it as it is."}
          to: refuse
        - {to: confirm_cancel}
    confirm_cancel:
      label: Confirm cancelling
      group: Cancel
      kind: ask
      say: >-
        I'll cancel {order_id} ({order.items.name}) as "{reason}" and refund ${total} to your {order.paid_with}
        {refund_time}. Shall I go ahead?
      reprompt:
        - Nothing is cancelled yet. Shall I cancel {order_id}, yes or no?
        - Say "yes" to cancel it or "no" to keep it.
      next: [{label: Clear yes, event: affirm, set: {approvals: = approvals + 1}, to: do_cancel}]
    do_cancel:
      label: Cancel and refund
      group: Cancel
      kind: call
      use: [cancel]
      next: [{set: {completed: "= completed + ['cancellation']"}, to: done}]

    ask_address:
      label: Ask for the address
      group: Change an address
      kind: ask
      collect: [address]
      say: What's the new address? For example, 22 Demo Road, Newtown.
      next: [{to: confirm_address}]
    confirm_address:
      label: Confirm the address
      group: Change an address
      kind: ask
      say: I'll change {'your default address' if request == 'default_address' else 'the address of ' + order_id} to {address}. Shall I go ahead?
      reprompt:
        - Nothing is saved yet. Is {address} right, yes or no?
        - Say "yes" to save it, "no" to leave things as they are, or type another address.
      next:
        - {label: "Yes, the default", event: affirm, when: request == 'default_address', set: {approvals: = approvals + 1}, to: do_default}
        - {label: "Yes, this order", event: affirm, set: {approvals: = approvals + 1}, to: do_redirect}
    do_default:
      label: Save as default
      group: Change an address
      kind: call
      use: [save_address]
      next: [{set: {completed: "= completed + ['default address']"}, to: done}]
    do_redirect:
      label: Redirect the order
      group: Change an address
      kind: call
      use: [redirect]
      next: [{set: {completed: "= completed + ['order change']"}, to: done}]

    ask_versions:
      label: Ask for new versions
      group: Swap, return or pay another way
      kind: ask
      collect: [new_items]
      say: >-
        {objection or 'I can swap items once per order, so tell me all of them together.'} {order_id} has: {order.items.name}.
        What would you like instead? There is {'a black mug' if 'mug' in order.items.product else 'a red or green T-shirt, and a large or leather backpack'}.
      reprompt:
        - Which version would you like? For example, "{'black mug' if 'mug' in order.items.product else 'red T-shirt and large backpack'}".
        - Those are the only versions we make. Name one, say "no" to keep what you have, or ask for a person.
      next: [{set: {objection: null}, to: check_stock}]
    check_stock:
      label: Check the stock
      group: Swap, return or pay another way
      kind: call
      use: [check_stock]
      next:
        - {label: Not available, event: empty, set: {new_items: null}, to: ask_versions}
        - {to: ask_payment}
    ask_items:
      label: Ask what goes back
      group: Swap, return or pay another way
      kind: ask
      collect: [items]
      say: "{objection or 'Of course.'} {order_id} has: {order.items.name}. What would you like to return?"
      reprompt:
        - Which of these is going back, {order.items.name}?
        - Name an item or say "everything". Or ask for a person.
      next:
        - {label: All of it, event: all_items, set: {items: = order.items.product, objection: null}, to: ask_payment}
        - label: Not in the order
          when: len(returning) < len(items)
          set: {items: null, objection: I can only take back what came in this order.}
          to: ask_items
        - {set: {objection: null}, to: ask_payment}
    ask_payment:
      label: Ask for the method
      group: Swap, return or pay another way
      kind: ask
      collect: [payment]
      say: >-
        {objection or 'This order was paid by ' + order.paid_with + '.'}
        {'Should the refund go to your ' + order.paid_with + ' or your gift card' if request == 'return_items'
        else 'For any price difference, shall I use your credit card, PayPal or gift card' if request == 'swap_items'
        else 'How would you like to pay: credit card, PayPal or gift card'} (balance ${gift_balance})?
      reprompt:
        - Please pick one of your saved methods, such as PayPal or gift card.
        - I can use just one of credit card, PayPal or gift card. Name one, or ask for a person.
      next:
        - {label: Same as before, event: as_before, set: {payment: = order.paid_with, objection: null}, to: check_payment}
        - {set: {objection: null}, to: check_payment}
    check_payment:
      label: Check the method
      group: Swap, return or pay another way
      kind: call
      use: [check_payment]
      next:
        - {label: Not allowed, event: empty, set: {payment: null}, to: ask_payment}
        - {label: For a swap, when: request == 'swap_items', to: confirm_swap}
        - {label: For a return, when: request == 'return_items', to: confirm_return}
        - {label: For the order, to: confirm_payment}
    confirm_swap:
      label: Confirm the swap
      group: Swap, return or pay another way
      kind: ask
      set: {read_back: = new_items}
      say: >-
        In {order_id} I'll swap {outgoing.name} for {incoming.name}, with ${abs(difference)}
        {'refunded' if difference < 0 else 'charged'} to your {payment}. After that the order can't be changed or cancelled.
        If that is every item, shall I go ahead? If not, tell me what else to swap.
      reprompt:
        - Nothing is swapped yet. Say "yes", or give me the full list of versions you want.
        - Say "yes" to swap for {incoming.name}, or "no" to keep what you have.
      next:
        - {label: "Yes, still pending", event: affirm, when: order.status == 'pending', set: {approvals: = approvals + 1}, to: do_items}
        - {label: "Yes, delivered", event: affirm, set: {approvals: = approvals + 1}, to: do_exchange}
    confirm_return:
      label: Confirm the return
      group: Swap, return or pay another way
      kind: ask
      set: {read_back: = items}
      say: I'll book a return from {order_id} ({returning.name}), with ${sum(returning.price)} going to your {payment}. Shall I go ahead?
      reprompt:
        - Nothing is booked yet. Say "yes", or give me the full list of items going back.
        - Say "yes" to book the return or "no" to keep everything.
      next: [{label: Clear yes, event: affirm, set: {approvals: = approvals + 1}, to: do_return}]
    confirm_payment:
      label: Confirm the payment
      group: Swap, return or pay another way
      kind: ask
      say: I'll charge ${total} for {order_id} to your {payment} and refund your {order.paid_with} {refund_time}. Shall I go ahead?
      reprompt:
        - Nothing is charged yet. Shall I switch to {payment}, yes or no?
        - Say "yes" to switch or "no" to stay with your {order.paid_with}.
      next: [{label: Clear yes, event: affirm, set: {approvals: = approvals + 1}, to: do_payment}]
    do_items:
      label: Change the items
      group: Swap, return or pay another way
      kind: call
      use: [change_items]
      next: [{set: {completed: "= completed + ['order change']"}, to: done}]
    do_exchange:
      label: Book the exchange
      group: Swap, return or pay another way
      kind: call
      use: [open_exchange]
      next: [{set: {completed: "= completed + ['exchange']"}, to: done}]
    do_return:
      label: Book the return
      group: Swap, return or pay another way
      kind: call
      use: [open_return]
      next: [{set: {completed: "= completed + ['return']"}, to: done}]
    do_payment:
      label: Switch the payment
      group: Swap, return or pay another way
      kind: call
      use: [switch_payment]
      next: [{set: {completed: "= completed + ['order change']"}, to: done}]

    done:
      label: Report the change
      say: Done! {receipt}.
      set: {not_done: = null if not_done == request else not_done}
      next: [{to: next_request}]
    refuse:
      label: Explain why not
      say: "{objection}"
      set: {not_done: "= request if not_done == null or not_done == request else 'several requests'"}
      next: [{to: next_request}]
    next_request:
      label: Clear the request
      note: Nothing said about one request may leak into the next.
      set: {request: null, receipt: null, objection: null, order_id: null, reason: null, address: null, payment: null, items: null, new_items: null, read_back: null}
      next: [{to: menu}]
    goodbye:
      label: Say goodbye
      group: Find the request
      kind: end
      say: Thanks for shopping with us, {customer.name}. Have a lovely day!
      instruction: Thank {customer.name} by name and say goodbye in one warm sentence. Promise nothing and ask nothing.

    one_customer:
      label: One customer only
      group: Ways out
      kind: return
      set: {email: null}
      say: Sorry, I can only help with your own account, and one customer per conversation. They're welcome to contact us themselves.
    transfer:
      label: Wait for a person
      group: Ways out
      kind: wait
      say: "{objection or 'Of course.'} I'm passing you to a colleague, with everything so far. Please hold for up to two minutes."
      timeout: 120
      handoff: {to: Customer care, include: [customer, wish, order_id, completed]}
      next:
        - {event: colleague joins, weight: 9, to: handed_over}
        - {event: timeout, to: follow_up}
    handed_over:
      label: Person takes over
      group: Ways out
      kind: end
      outcome: handoff
      say: My colleague is here and has read our conversation. You're in good hands.
      instruction: In two short, kind sentences, say that a colleague has joined and has read the conversation, so nothing needs repeating.
    follow_up:
      label: Follow up by email
      group: Ways out
      kind: end
      outcome: failure
      say: >-
        Sorry, nobody is free just now. {'We will email ' + customer.email if customer else 'Write to care@example.com and we will answer'}
        within one business day.
      handoff: {to: Customer care inbox, include: [customer, wish, order_id, completed]}
    paused:
      label: Keep it for later
      group: Ways out
      kind: end
      outcome: abandoned
      say: No problem, I'll stop here. Come back within 24 hours and we'll pick up where we left off.
      instruction: Accept gracefully that the customer is stopping, and say that they can carry on from here within 24 hours. Do not try to keep them.

  anywhere:
    - {label: A second account, when: customer and email and email != customer.email, except: [transfer], to: one_customer, return_to: here}
    - label: Corrects a detail
      note: A corrected request goes through every check again. "The backpack too" adds to the list that was read back.
      event: changed
      when: customer and request and not switching
      except: [transfer]
      set:
        items: = read_back + items if adding and request == 'return_items' and items[0] not in read_back else items
        new_items: = read_back + new_items if adding and request == 'swap_items' and new_items[0] not in read_back else new_items
      to: route
    - label: Says no
      event: deny
      except: [welcome, ask_email, ask_name, menu, ask_reason, ask_items, ask_payment, transfer]
      set: {objection: "All right, I've left everything as it was."}
      to: refuse
    - label: Forget it
      note: A reason is kept only once it has been read back, so "never mind" is not taken for one.
      event: quit
      except: [menu]
      set: {reason: = reason if visited('confirm_cancel') else null}
      to: paused
    - {label: Asks for a person, event: person, set: {objection: null}, to: transfer}
    - {label: For someone else, event: other_customer, except: [transfer], to: one_customer, return_to: here}
    - label: Beyond the agent
      event: out_of_scope
      set: {objection: "That's beyond me: I only handle existing orders and addresses."}
      to: transfer
    - {label: Very upset, when: emotion > rules.upset_above, set: {objection: I'm sorry this has been so frustrating.}, to: transfer}
    - {label: Not getting through, event: gave_up, set: {objection: "Sorry, I'm not managing to help with this."}, to: transfer}
    - label: System down
      event: error
      set: {objection: "Sorry, our order system isn't answering, so this request hasn't gone through."}
      to: transfer
    - label: Cannot identify
      event: unknown
      when: visits('find_customer') >= rules.identification_tries
      set: {objection: "Sorry, I still can't find your account."}
      to: transfer
    - label: Switches request
      event: [cancel_order, return_items, swap_items, order_address, order_payment, default_address]
      when: customer and switching
      except: [welcome, ask_email, ask_name, menu, transfer]
      set: {request: = intent, objection: null, read_back: null}
      to: route

review:
  accepted:
    read_before_write flow.states.tell_account gift_balance: An account is described only for an identified customer, whose balance came with them.
    read_before_write flow.states.tell_order orders: An order is described only for an identified customer, whose orders came with them.
    read_before_write flow.states.ask_payment gift_balance: Payment is discussed only with an identified customer, whose balance came with them.
    read_before_write flow.states.confirm_swap new_items: A swap is read back only after the new versions were asked for.
    read_before_write flow.states.confirm_return items: A return is read back only after its items were asked for.
    read_before_write flow.states.do_return items: A return is booked only after it was read back.
    read_before_write flow.states.do_items new_items: Items are changed only after the swap was read back.
    read_before_write flow.states.do_exchange new_items: An exchange is booked only after it was read back.
    read_before_write flow.states.do_redirect order_id: An order is redirected only after one was chosen.
    goal_without_threshold goals.informed: It fails with “Customer served”, when a person takes over.
    goal_without_threshold goals.cancelled: It fails with “Customer served”, when a person takes over.
    goal_without_threshold goals.amended: It fails with “Customer served”, when a person takes over.
    goal_without_threshold goals.returned: It fails with “Customer served”, when a person takes over.
    goal_without_threshold goals.exchanged: It fails with “Customer served”, when a person takes over.
    goal_without_threshold goals.address_updated: It fails with “Customer served”, when a person takes over.

personas:
  decided:
    label: Knows what they want
    note: Ordered twice by accident, has the order number ready and answers in a few words.
    weight: 3
    opens_with: cancel_order
    facts: {email: sam@example.com, zip: "12345", order_id: W1001, reason: ordered by mistake}
    prefers: {finished: 20}
  chatty:
    label: Chatty returner
    note: Friendly and roundabout. Tells the story of the backpack before getting to the point.
    weight: 2
    opens_with: return_items
    facts: {email: sam@example.com, zip: "12345", order_id: W1003, items: [backpack], payment: PayPal}
    prefers: {finished: 20}
    habits: {no_match: 0.1}
  hurried:
    label: Hurried and cross
    note: Needs the lamp for tomorrow, types in fragments and dislikes being asked anything twice.
    opens_with: order_info
    facts: {email: sam@example.com, zip: "12345", order_id: W1004}
    prefers: {finished: 20}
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
      said: [refunded straight away, W1001 is now paid by gift card]
      variables: {gift_balance: 2, approvals: 2}
      goals: {served: met, cancelled: met, amended: met}
      violations: []
  return_with_a_but:
    label: A "yes, but" does not book the return
    script:
      - user: I'd like to return the backpack from W1003
      - user: sam@example.com
      - user: PayPal
      - user: Yes, but put it on my gift card
    expect:
      outcome: waiting
      said: [$30 going to your gift card]
      not_visited: [do_return]
  vague_but:
    label: A vague "yes, but" does not cancel
    script:
      - user: Please cancel W1001, I ordered it by mistake
      - user: sam@example.com
      - user: Yes, but not just yet
    expect: {outcome: waiting, not_visited: [do_cancel], variables: {approvals: 0}}
  one_more_item:
    label: An item added at the last moment is read back
    script:
      - user: I want to return the T-shirt from W1003
      - user: sam@example.com
      - user: gift card
      - user: Yes, and the backpack too
    expect: {outcome: waiting, said: [$50 going to your gift card], not_visited: [do_return]}
  exchange_sold_out:
    label: Exchange when the first choice is sold out
    script:
      - user: I'd like to exchange something from W1003
      - user: my email is sam@example.com
      - user: the green one
      - user: a red T-shirt and the large backpack
      - user: credit card
      - user: Yes, go ahead
      - user: No thanks
    expect:
      outcome: success
      said: [green T-shirt is sold out, $15 charged to your credit card]
      goals: {served: met, exchanged: met, amended: inactive}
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
      holds: ["customer.address == '5 Placeholder Avenue, Newtown'", "orders.W1001.address == '9 Office Road, Newtown'"]
      goals: {address_updated: met, amended: met}
  tracking:
    label: Where is my parcel?
    script:
      - user: Can you tell me where my parcel is?
      - user: I can't remember my email
      - user: Sam Sample
      - user: "12345"
      - user: the lamp
      - user: nothing more, thanks
    expect: {outcome: success, said: ["W1004 is processed: desk lamp"], goals: {served: met, informed: met}}
  another_order_at_the_last_step:
    label: Another order number at the confirmation is read back first
    script:
      - user: Please cancel W1001, I ordered it by mistake
      - user: Sam Sample, 12345
      - user: yes cancel w1002
      - user: hmm wait, don't cancel it
    expect: {outcome: waiting, said: [I'll cancel W1002, left everything as it was], not_visited: [do_cancel]}
  loose_answers:
    label: Loose answers about the order and the card
    script:
      - user: I want to change how I pay
      - user: sam@example.com
      - user: the latest one
      - user: W1002
      - user: to my card please
    expect: {outcome: waiting, said: [couldn't tell which order], variables: {payment: credit card, wish: Pay another way}}
  too_late_to_cancel:
    label: Refuses to cancel a delivered order
    script:
      - user: Please cancel W1003
      - user: sam@example.com
      - user: No thanks
    expect:
      outcome: success
      said: [too late to cancel]
      not_visited: [do_cancel]
      goals: {served: failed, carried_out: failed, cancelled: inactive}
  unaccepted_reason:
    label: Refuses a reason that the rules do not accept
    script:
      - user: I need W1001 cancelled
      - user: sam@example.com
      - user: I saw it cheaper in another shop
    expect: {outcome: waiting, visited: [refuse], not_visited: [confirm_cancel]}
  items_change_once:
    label: Items change once, then the order is locked
    script:
      - user:
          intent: swap_items
          values: {email: sam@example.com, order_id: W1001, new_items: [running shoes]}
          text: "I'd like to swap something in W1001 for running shoes. I'm sam@example.com"
      - user: {values: {new_items: [leather backpack], payment: gift card}, text: "A leather backpack then, and put it on my gift card"}
      - user: {values: {payment: PayPal}, text: "Use PayPal instead"}
      - user: {intent: affirm, text: "Yes, go ahead"}
      - user: {intent: cancel_order, values: {order_id: W1001}, text: "Actually, please cancel W1001"}
      - user: {intent: finished, text: "That's all, thanks"}
    expect:
      outcome: success
      said: [same product, doesn't hold enough, $60 charged to your PayPal, cannot be changed a second time]
      holds: ["orders.W1001.items.name == ['leather backpack', 'blue T-shirt']"]
      goals: {served: failed, amended: met}
      violations: []
  refund_destination:
    label: A refund goes only to the original method or the gift card
    script:
      - user:
          intent: return_items
          values: {email: sam@example.com, order_id: W1003, items: [T-shirt, backpack], payment: credit card}
          text: "I'd like to return the T-shirt and the backpack from W1003, refunded to my credit card. I'm sam@example.com"
      - user: {intent: as_before, text: "The way I paid, then"}
      - user: {intent: affirm, text: "Yes please"}
      - user: {intent: finished, text: "That's everything, thanks"}
    expect: {outcome: success, said: [can only go back the way you paid, $50 going to your PayPal], goals: {returned: met}}
  second_thoughts:
    label: A no at the last step changes nothing
    script:
      - user:
          intent: order_payment
          values: {email: sam@example.com, order_id: W1001, payment: PayPal}
          text: "Can I pay for W1001 with PayPal instead? My email is sam@example.com"
      - user: {intent: deny, text: "No, leave it as it is"}
      - user: {intent: finished, text: "Nothing else, thanks"}
    expect: {outcome: success, not_visited: [do_payment], variables: {payment: null}, goals: {served: failed}}
  one_customer_only:
    label: Refuses to act for a second customer
    script:
      - user: sam@example.com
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
    force: {fetch_order: [slow, slow]}
    script:
      - user:
          intent: order_info
          values: {email: sam@example.com, order_id: W1001}
          text: "What's happening with order W1001? My email is sam@example.com"
      - user: {intent: finished, text: "That's all I needed"}
    expect: {outcome: success, calls: {fetch_order: 2, read_backup: 1}, goals: {informed: met}}
  outage:
    label: An outage, and nobody is free
    force: {fetch_order: [slow, slow], read_backup: [down]}
    script:
      - user:
          intent: return_items
          values: {email: sam@example.com, order_id: W1003}
          text: "I want to return something from W1003. My email is sam@example.com"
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
  leaves_for_good:
    label: Says "forget it" and leaves
    script:
      - user: {intent: cancel_order, values: {email: sam@example.com, order_id: W1001}, text: "Please cancel W1001. My email is sam@example.com"}
      - user: Oh, never mind
    expect: {outcome: abandoned, variables: {reason: null}, goals: {cancelled: unmet}, cause: user}
  comes_back:
    label: Leaves, is reminded and comes back
    script:
      - user: {intent: cancel_order, values: {email: sam@example.com, order_id: W1002}, text: "I'd like to cancel W1002. My email is sam@example.com"}
      - user: {intent: quit, text: "Forget it, I have to go"}
      - come_back: 3
      - user: {values: {reason: item no longer needed}, text: "I don't need it anymore"}
      - user: {intent: affirm, text: "Yes, cancel it"}
      - user: {intent: finished, text: "No, that's all"}
    expect: {outcome: success, said: [still saved], calls: {find_customer: 1}, goals: {cancelled: met}}
