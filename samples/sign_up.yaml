format: 1
name: Phone sign-up
note: "Text messages and a secret code. Every reply fits one message. The code expires and allows three tries."
charter:
  audience: New customers, on any phone.
  value: Opens an account from any phone, with no app and no form.
  worst_loss: An account on a number that its owner never proved, or a code that others can read.
  human_decides: Whether to let someone in after too many wrong codes, and what to do when codes do not arrive.
settings:
  channel: sms
  resume: {hours: 24, remind_after: 2, reminder: Your sign-up is saved. Reply to finish it.}

rules:
  code_seconds: 300
  max_wrong_codes: 3
  max_codes_sent: 3
  rehearsal_code: "123456"

variables:
  phone: {label: Mobile number, type: text, pattern: '[+(]?\d(?:[ )-]{0,2}\d){9,12}', examples: ["07700 900123", "07700 900456"], prompt: "Which mobile number is the account for?"}
  code: {label: Code, type: text, pattern: '\d{6}', secret: true, examples: ["123456", "111111"], prompt: "What is the 6-digit code?"}
  sent_to: {label: Number that got the code, type: text}
  sent_at: {label: When the code was sent, type: number, initial: 0}
  wrong_codes: {label: Wrong codes, type: number, initial: 0}
  proved_phone: {label: Proved number, type: text}
  email: {label: Email, type: text, pattern: '[a-z0-9._+-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)+', examples: [sam@example.com], prompt: "What is your email address?"}
  account: {label: Account number, type: text}

intents:
  sign_up:
    label: Wants an account
    hidden_goal: To start using the service, with as little typing as can be.
    examples: [I want to sign up, create an account, JOIN, how do I register, I'm new and would like to become a member, set me up please, let's get started]
  new_code:
    label: Wants it sent again
    hidden_goal: To know that the fault is not theirs.
    examples: [send a new one, I didn't get the text, resend, nothing has arrived, no message came through, can you send it again, I deleted it and need another]
  wrong_number:
    label: Gave the wrong number
    hidden_goal: To mend a slip without starting again.
    examples: [wrong number, that's not my phone, I mistyped my mobile number, use a different number, change the phone number]
  person:
    label: Asks for a person
    hidden_goal: To get in when the usual way does not work.
    examples: [HELP, let me talk to a person, is there a human there, I need customer support, can someone call me, get me an agent]

capabilities:
  send_code:
    label: Text a code
    layer: action
    purpose: Send a fresh one-time code, which cancels the one before.
    owner: Identity team
    inputs: [phone]
    takes: {phone: {meaning: The number to prove, field: msisdn}}
    outcomes:
      delivered: {label: Delivered, weight: 88, seconds: 3}
      late: {label: Delivered six minutes late, weight: 8, seconds: 360}
      undelivered: {label: Not delivered, kind: error, weight: 4, seconds: 5, code: "503", response: "Try once more, then call support."}
    retry: {outcomes: [undelivered], waits: [5]}
  check_code:
    label: Check the code
    layer: reasoning
    purpose: Say whether a code is the one that was sent, and still in time.
    owner: Identity team
    inputs: [code, sent_to]
    takes: {code: {meaning: The six digits as typed, field: otp}}
    gives: {proved_phone: {meaning: The number that the code went to}}
    outcomes:
      expired: {label: Code expired, kind: error, when: elapsed - sent_at > rules.code_seconds, code: "410", response: Send a new code. It is not a wrong try.}
      wrong: {label: Code wrong, kind: error, when: code != rules.rehearsal_code, code: "401", response: Count it and ask again.}
      right: {label: Code right, set: {proved_phone: = sent_to}}
  open_account:
    label: Open the account
    layer: action
    purpose: Create an account on a proved number.
    owner: Accounts team
    inputs: [proved_phone, email]
    gives: {account: {meaning: The new account's number, pattern: 'M\d+'}}
    outcomes:
      opened: {label: Opened, weight: 98, seconds: 1, set: {account: M4821}}
      down: {label: Accounts are down, kind: error, weight: 2, seconds: 5, code: "503", response: Call support.}
  send_welcome:
    label: Send the welcome mail
    layer: action
    purpose: Mail the first steps. Nobody waits for it, and a bounce does not undo the account.
    owner: Marketing team
    background: true
    inputs: [email, account]
    outcomes:
      mailed: {label: Mailed, weight: 95, seconds: 40}
      bounced: {label: Bounced, kind: error, weight: 5, seconds: 40}

goals:
  signed_up: {label: Signed up by text, all: [proved, has_account]}
  proved:
    label: Number proved
    success: proved_phone != null
    failure: wrong_codes >= rules.max_wrong_codes
    needs: [send_code, check_code]
    kpi: 90% of those who get a code prove their number
  has_account:
    label: Account open
    success: account != null
    failure: visited('fault')
    needs: [open_account, send_welcome]
    kpi: 60% of new accounts are used in their first week
  helped:
    label: Support takes over
    trigger: visited('support')
    success: visited('taken_over')
    failure: visited('call_back')
    kpi: 90% answered within two minutes
constraints:
  proof_first: {label: No account without a proved number, always: account == null or proved_phone != null}

flow:
  states:
    greet:
      label: Greet
      kind: ask
      say: Hi! Would you like to open an account? It takes about a minute.
      reprompt: ["I can open an account for you. Reply YES to start, or HELP for a person."]
      next: [{event: [sign_up, affirm], weight: 20, to: ask_phone}, {event: deny, weight: 0.5, to: paused}]
    ask_phone:
      label: Ask for the number
      kind: ask
      collect: [phone]
      reprompt: ["Please send the whole number, like 07700 900123.", "I need 10 to 13 digits. Or reply HELP for a person."]
      next: [{to: may_send}]
    may_send:
      label: Count the codes sent
      next:
        - {label: Too many, when: visits('send') >= rules.max_codes_sent, to: no_more_codes}
        - {to: send}
    send:
      label: Send a code
      kind: call
      set: {sent_to: = phone, sent_at: = elapsed}
      use: [send_code]
      allow: [send_code]
      next: [{event: error, to: fault}, {to: ask_code}]
    ask_code:
      label: Ask for the code
      kind: ask
      say: Enter the code sent to {sent_to}. It lasts {rules.code_seconds / 60} minutes. (In this rehearsal it is the digits 1 to 6.)
      collect: [code]
      always_ask: true
      reprompt: ["The code has 6 digits. Reply RESEND for a new one.", "Send just the 6 digits, or reply HELP for a person."]
      next:
        - {label: Another number, event: changed, when: phone != sent_to, to: may_send}
        - {event: wrong_number, to: ask_phone, set: {phone: null}}
        - {event: filled, to: verify}
        - {event: new_code, to: may_send}
    verify:
      label: Verify
      kind: call
      use: [check_code]
      allow: [check_code]
      next:
        - {event: expired, to: too_late}
        - {event: wrong, to: mismatch, set: {wrong_codes: = wrong_codes + 1}}
        - {to: ask_email}
    too_late:
      label: Say that it expired
      say: I could not accept that code because it is too old. It will not count as a try. Please hold on.
      next: [{to: may_send}]
    mismatch:
      label: Say that it is wrong
      say: "The code {code} does not match. Tries left: {rules.max_wrong_codes - wrong_codes}."
      next:
        - {label: No tries left, when: wrong_codes >= rules.max_wrong_codes, to: locked}
        - {label: Try again, to: ask_code}
    locked:
      label: Lock the sign-up
      kind: end
      outcome: failure
      say: To keep this number safe I have stopped the sign-up. Our security team will ring within a day. Never tell anyone your code.
      handoff: {to: Security team, include: [phone, code, wrong_codes]}
    no_more_codes: {label: Stop sending codes, say: "I have sent {rules.max_codes_sent} codes, which is my limit.", next: [{to: support}]}
    ask_email:
      label: Ask for the email
      kind: ask
      say: Your number is confirmed. What is your email address?
      collect: [email]
      reprompt: ["Please send it in full, like sam@example.com.", "I still need an email address. Or reply HELP for a person."]
      next: [{to: confirm}]
    confirm:
      label: Read it back
      kind: ask
      say: Open an account for {proved_phone} and {email}? Reply YES, or send a correction.
      reprompt: ["Send the right number or email, YES to go ahead, or STOP to leave it for now."]
      next:
        - {label: Another number, event: changed, when: phone != proved_phone, to: may_send}
        - {event: affirm, to: create}
    create:
      label: Create the account
      kind: call
      use: [open_account]
      allow: [open_account]
      next: [{event: error, to: fault}, {to: welcome}]
    welcome: {label: Mail a welcome, kind: call, use: [send_welcome], allow: [send_welcome], next: [{to: done}]}
    done: {label: Signed up, kind: end, say: "You're in! Your account is {account}. A welcome mail is on its way."}
    fault:
      label: Own up to a fault
      say: I could not finish because our system failed. Please stay here, and a person will pick this up.
      next: [{to: support}]
    support:
      label: Wait for support
      kind: wait
      say: I am passing you to our support team. They will text you here within 2 minutes.
      timeout: 120
      handoff: {to: Sign-up support, include: [phone, proved_phone, email]}
      next: [{event: support joins, weight: 9, to: taken_over}, {event: timeout, to: call_back}]
    taken_over: {label: Support takes over, kind: end, outcome: handoff, say: Support is here and has read your messages.}
    call_back:
      label: Promise a text
      kind: end
      outcome: failure
      say: Sorry, nobody is free now. Please keep your phone on, and we will text you within 4 hours.
      handoff: {to: Support inbox, include: [phone, proved_phone, email]}
    paused: {label: Keep it for later, kind: end, outcome: abandoned, say: No problem. Text us within 24 hours to go on from here.}
  anywhere:
    - {event: quit, to: paused}
    - {event: [person, gave_up], to: support}

review:
  accepted:
    unconfirmed_action flow.states.send: Someone who gives a number to sign up with is asking for its code, and the codes are counted.

personas:
  quick:
    label: Quick thumbs
    note: Copies the code at once and answers in a word.
    weight: 14
    opens_with: sign_up
    habits: {quit: 0.01}
  distracted:
    label: On a crowded bus
    note: Looks away, mistypes, and sometimes gives up.
    weight: 5
    opens_with: sign_up
    habits: {no_match: 0.2, no_input: 0.1, quit: 0.04}
    patience: 14
  guesser:
    label: Has someone else's number
    note: Never received the code, and guesses.
    opens_with: sign_up
    facts: {code: "111111"}

scenarios:
  signs_up:
    label: Signs up, and does not wait for the mail
    script: [{user: I'd like an account}, {user: "07700 900123"}, {user: It's 123456}, {user: sam@example.com}, {user: "YES"}]
    expect: {outcome: success, calls: {send_welcome: 1}, elapsed: 4, goals: {signed_up: met}, violations: [], fits: true}
  bounce:
    label: A bounced mail does not spoil the sign-up
    given: {phone: "07700 900123", email: sam@example.com}
    force: {send_welcome: [bounced]}
    script: [{user: JOIN}, {user: "123456"}, {user: "Yes"}]
    expect: {outcome: success, calls: {send_welcome: 1}, not_visited: [fault], fits: true}
  expired:
    label: An expired code is replaced, and costs no try
    given: {phone: "07700 900123"}
    script: [{user: JOIN}, {wait: 360}, {user: "123456"}, {user: "123456"}]
    expect: {visited: [too_late, ask_email], calls: {send_code: 2}, variables: {wrong_codes: 0}, fits: true}
  three_wrong:
    label: Three wrong codes lock it, and none is shown
    given: {phone: "07700 900123"}
    script: [{user: JOIN}, {user: "111111"}, {user: "222222"}, {user: "333333"}]
    expect:
      outcome: failure
      said: ["Tries left: 2", "Tries left: 0"]
      not_said: ["111111", "222222", "333333"]
      handoff: [Security team]
      calls: {open_account: 0}
      goals: {proved: failed}
      fits: true
  third_try:
    label: Right at the third try
    given: {phone: "07700 900123"}
    script: [{user: JOIN}, {user: "111111"}, {user: "222222"}, {user: "123456"}]
    expect: {goals: {proved: met}, not_visited: [locked]}
  another_number:
    label: A corrected number must be proved too
    given: {phone: "07700 900123", email: sam@example.com}
    script: [{user: JOIN}, {user: "123456"}, {user: "No, use 07700 900456"}, {user: "123456"}, {user: "Yes"}]
    expect: {outcome: success, calls: {send_code: 2}, variables: {proved_phone: "07700 900456"}}
  never_arrives:
    label: Codes never arrive, so support takes over
    given: {phone: "07700 900123"}
    script: [{user: JOIN}, {user: I got no text}, {user: RESEND}, {user: Still nothing arrived}, {event: support joins}]
    expect: {outcome: handoff, calls: {send_code: 3}, handoff: [Sign-up support], goals: {helped: met}, fits: true}
  outage:
    label: Texts are down and nobody is free
    given: {phone: "07700 900123"}
    force: {send_code: [undelivered, undelivered]}
    script: [{user: JOIN}, {wait: 120}]
    expect: {outcome: failure, said: [within 4 hours], goals: {signed_up: failed, helped: failed}, fits: true}
  comes_back:
    label: Comes back to a code that has expired
    given: {phone: "07700 900123"}
    script: [{user: JOIN}, {user: Forget it}, {come_back: 3}, {user: "123456"}]
    expect: {said: [Your sign-up is saved, too old], fits: true}
