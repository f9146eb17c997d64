format: 1
name: Riverside clinic
note: "Three tasks over sample data. Correct it, ask a side question or switch task."
charter:
  audience: Patients who are on the clinic's list.
  value: Patients book and cancel visits at any hour, without waiting for reception.
  worst_loss: A visit is booked for the wrong day, or cancelled by someone other than the patient.
  human_decides: Anything medical, and anyone who is not on the patient list.
settings: {today: 2026-01-05}

tables:
  patients:
    - {name: Maria Lopez, born: 1985-03-03}
    - {name: Tom Okafor, born: 1962-11-20}
    - {name: Priya Shah, born: 1994-07-14}
  slots:
    - {doctor: Dr Patel, day: 2026-01-06, time: "08:30", free: true}
    - {doctor: Dr Patel, day: 2026-01-08, time: "09:00", free: true}
    - {doctor: Dr Patel, day: 2026-01-08, time: "11:30", free: true}
    - {doctor: Dr Patel, day: 2026-01-08, time: "15:15", free: true}
    - {doctor: Dr Patel, day: 2026-01-09, time: "10:00", free: true}
    - {doctor: Dr Patel, day: 2026-01-09, time: "16:30", free: true}
    - {doctor: Dr Patel, day: 2026-01-20, time: "13:00", free: false}
    - {doctor: Dr Green, day: 2026-01-07, time: "09:30", free: true}
    - {doctor: Dr Green, day: 2026-01-07, time: "16:00", free: true}
    - {doctor: Dr Green, day: 2026-01-08, time: "14:00", free: true}
    - {doctor: Dr Green, day: 2026-01-12, time: "08:30", free: false}
    - {doctor: Dr Green, day: 2026-01-13, time: "11:00", free: false}
  visits:
    - {patient: Maria Lopez, doctor: Dr Green, day: 2026-01-12, time: "08:30"}
    - {patient: Maria Lopez, doctor: Dr Patel, day: 2026-01-20, time: "13:00"}
    - {patient: Priya Shah, doctor: Dr Green, day: 2026-01-13, time: "11:00"}

knowledge:
  parking:
    questions: ["Is there parking?", "Where can I leave my car?", "Do you have a car park?"]
    answer: There is free parking behind the building.
  what_to_bring:
    questions: ["What should I bring?", "Do I need my insurance card?", "Which documents do you need?"]
    answer: Please bring your insurance card and a list of any medicines that you take.

variables:
  name: {label: Full name, type: text, prompt: "What is your full name?", examples: [Ann Example]}
  born: {label: Date of birth, type: date, prompt: "What is your date of birth?"}
  patient: {label: Patient, type: record}
  doctor: {label: Doctor, type: choice, from: tables.slots.doctor, prompt: "Which doctor?"}
  day: {label: Day of the visit, type: date, prompt: "Which day suits you?"}
  free_slots: {label: Free times, type: list}
  slot: {label: Time, type: record, from: free_slots, show: "{row.time}", prompt: "Which time would you like?"}
  my_visits: {label: The patient's visits, type: list}
  visit: {label: Visit, type: record, from: my_visits, show: "{row.doctor} on {row.day}", prompt: "Which visit?"}

intents:
  book:
    label: Book a visit
    hidden_goal: To be seen soon
    examples: [I'd like to book an appointment, I need to see a doctor, can I get a slot this week, make a booking, schedule a check-up]
  cancel:
    label: Cancel a visit
    hidden_goal: Not to be marked as a no-show
    examples: [cancel my appointment, I can't make it to my visit, call off my booking, I won't be coming, remove my appointment]
  person:
    label: Ask for reception
    hidden_goal: To be taken seriously
    examples: [put me through to reception, I want to talk to a person, is there a human there, I want to complain, let me speak to a nurse]

capabilities:
  find_patient:
    label: Find the patient
    layer: perception
    inputs: [name, born]
    find: {table: patients, where: {name: = name, born: = born}, into: patient}
  find_slots:
    label: Find free times
    layer: perception
    inputs: [doctor, day]
    find: {table: slots, where: {doctor: = doctor, day: = day, free: true}, into: free_slots}
  take_slot:
    label: Take the time
    layer: action
    inputs: [slot]
    outcomes: {done: {label: Taken, weight: 99}, down: {label: Diary down, kind: error}}
    change: {table: slots, where: {doctor: = slot.doctor, day: = slot.day, time: = slot.time, free: true}, set: {free: false}}
  note_visit:
    label: Note the visit
    layer: action
    inputs: [patient, slot]
    add: {table: visits, row: {patient: = patient.name, doctor: = slot.doctor, day: = slot.day, time: = slot.time}}
  find_visits:
    label: Find the visits
    layer: perception
    inputs: [patient]
    find: {table: visits, where: {patient: = patient.name}, into: my_visits}
  forget_visit:
    label: Remove the visit
    layer: action
    inputs: [visit]
    remove: {table: visits, where: {patient: = visit.patient, day: = visit.day, time: = visit.time}}
  free_slot:
    label: Free the time
    layer: action
    inputs: [visit]
    change: {table: slots, where: {doctor: = visit.doctor, day: = visit.day, time: = visit.time}, set: {free: true}}

goals:
  helped: {label: Patient helped, all: [verified, booked, cancelled], failure: visited('reception')}
  verified:
    label: Patient verified
    success: done('verify')
    failure: visited('unknown') and not done('verify')
    needs: [find_patient]
    kpi: 95% of patients are found at the first try
  booked:
    label: Visit booked
    trigger: asked('book')
    success: done('book')
    failure: visited('not_booked') and not done('book')
    needs: [find_slots, take_slot, note_visit]
    kpi: Four in five bookings need no call to reception
  cancelled:
    label: Visit cancelled
    trigger: asked('cancel')
    success: done('cancel')
    failure: visited('no_visits') and not done('cancel')
    needs: [find_visits, forget_visit, free_slot]
    kpi: No-shows fall by a third

tasks:
  verify: {label: Verify the patient}
  book: {label: Book a visit, intent: book, requires: [verify]}
  cancel: {label: Cancel a visit, intent: cancel, requires: [verify]}

flow:
  states:
    hello: {label: Welcome, kind: ask, say: "Riverside clinic. I can book or cancel a visit. How can I help?"}
    reception:
      label: Reception takes over
      kind: end
      outcome: handoff
      say: I'm putting you through to reception.
      handoff: {to: Reception, include: [name, doctor, day]}

    who:
      label: Ask who it is
      group: verify
      kind: ask
      say: "What are your full name and date of birth? Try Maria Lopez, 3 March 1985."
      collect: [name, born]
      why: It keeps your record private.
      next: [{to: look_up}]
    look_up: {label: Look them up, group: verify, kind: call, use: [find_patient], next: [{event: empty, to: unknown}, {to: known}]}
    known: {label: Verified, group: verify, kind: end}
    unknown: {label: Not on the list, group: verify, kind: end, outcome: failure, say: I cannot find your record. Please call reception.}

    when: {label: Ask doctor and day, group: book, kind: ask, collect: [doctor, day], next: [{to: search}]}
    search: {label: Search the diary, group: book, kind: call, use: [find_slots], next: [{event: empty, to: full}, {to: pick}]}
    full: {label: Nothing free, group: book, say: "{doctor} has nothing free on {day}.", next: [{to: when}]}
    pick: {label: Offer the times, group: book, kind: ask, collect: [slot], next: [{to: confirm}]}
    confirm:
      label: Read it back
      group: book
      kind: ask
      say: "{doctor} on {day} at {slot}. Shall I book it?"
      next: [{event: affirm, to: take}, {event: deny, to: pick}]
    take: {label: Take the time, group: book, kind: call, use: [take_slot], next: [{event: error, to: not_booked}, {event: empty, to: search}, {to: note}]}
    note: {label: Note the visit, group: book, kind: call, use: [note_visit], next: [{to: is_booked}]}
    is_booked: {label: Booked, group: book, kind: end, say: You are booked.}
    not_booked: {label: Not booked, group: book, kind: end, outcome: failure, say: "I could not book it, because the diary did not take it. Please call reception, and they will book it for you."}

    list_visits: {label: List the visits, group: cancel, kind: call, use: [find_visits], next: [{event: empty, to: no_visits}, {to: which}]}
    no_visits: {label: No visits, group: cancel, kind: end, outcome: failure, say: You have no visits booked.}
    which: {label: Ask which visit, group: cancel, kind: ask, collect: [visit], next: [{to: sure}]}
    sure:
      label: Confirm cancelling
      group: cancel
      kind: ask
      say: "Shall I cancel {visit}?"
      next: [{event: affirm, to: forget}, {event: deny, to: which}]
    forget: {label: Remove the visit, group: cancel, kind: call, use: [forget_visit], next: [{event: empty, to: no_visits}, {to: release}]}
    release: {label: Free the time, group: cancel, kind: call, use: [free_slot], next: [{event: [ok, empty], to: is_cancelled}]}
    is_cancelled: {label: Cancelled, group: cancel, kind: end, say: It is cancelled.}
  anywhere:
    - {label: Asks for reception, event: person, to: reception}

personas:
  regular:
    label: Books a visit
    weight: 3
    wants: [book]
    row: patients
    facts: {doctor: Dr Patel, day: {one_of: [2026-01-08, 2026-01-09]}}
    habits: {correct: 0.2, digress: 0.1, hold_on: 0.05, volunteer: 0.3}
  moving:
    label: Cancels, then books again
    wants: [cancel, book]
    facts: {name: Maria Lopez, born: 1985-03-03, doctor: Dr Green, day: 2026-01-07}
    habits: {no_match: 0.05, volunteer: 0.5}

scenarios:
  books:
    label: Books in their own words
    script:
      - user: hello, I'd like to see a doctor please
      - user: It's Maria Lopez, 3 March 1985
      - user: dr patel on thursday
      - user: the second one
      - user: yes please
      - user: no, that's it
    expect:
      outcome: success
      goals: {helped: met}
      holds: ["tables.visits[-1].time == '11:30'"]
      repairs: []
  another_day:
    label: A new day is searched again
    script:
      - user: {intent: book, values: {name: Maria Lopez, born: 1985-03-03, doctor: Dr Patel, day: 2026-01-08}, text: "Maria Lopez, 3 March 1985, to see Dr Patel on Thursday"}
      - user: the second one
      - user: actually can we do friday instead
      - user: the earliest
      - user: "yes"
    expect:
      calls: {find_slots: 2, find_patient: 1, take_slot: 1}
      holds: ["tables.visits[-1].day == '2026-01-09'", "tables.visits[-1].time == '10:00'"]
      repairs: [correction]
  switches:
    label: Cancels in mid-booking, and comes back
    script:
      - user: {intent: book, values: {name: Maria Lopez, born: 1985-03-03, doctor: Dr Patel, day: 2026-01-08}, text: "Maria Lopez, 3 March 1985, to see Dr Patel on Thursday"}
      - user: first I need to cancel my other appointment
      - user: the one with Dr Green
      - user: "yes"
      - user: "yes"
      - user: 9am
      - user: "yes"
      - user: no thanks
    expect:
      outcome: success
      tasks: {book: success, cancel: success}
      calls: {find_patient: 1, find_slots: 1}
      variables: {doctor: Dr Patel}
      repairs: [switch]
  asides:
    label: Side questions store nothing
    script:
      - user: I need an appointment
      - user: why do you need that?
      - user: hang on a second
      - user: is there somewhere to park?
    expect: {outcome: waiting, variables: {name: null}, said: [free parking], repairs: [why, hold_on, aside]}
  a_full_day:
    label: A full day is asked again
    script:
      - user: {intent: book, values: {name: Maria Lopez, born: 1985-03-03, doctor: Dr Green, day: 2026-01-09}, text: "Maria Lopez, 3 March 1985, to see Dr Green on Friday"}
      - user: thursday then
    expect: {outcome: waiting, calls: {find_slots: 2}, said: ["14:00"], tasks: {book: open}}
  a_stranger:
    label: A stranger cannot cancel
    script:
      - user: please cancel my appointment
      - user: Eve Stranger, 1 January 1990
      - user: "no"
    expect: {outcome: failure, tasks: {verify: failure, cancel: failure}, not_visited: [list_visits]}
  the_diary_is_down:
    label: The diary is down
    force: {take_slot: [down]}
    script:
      - user: {intent: book, values: {name: Maria Lopez, born: 1985-03-03, doctor: Dr Patel, day: 2026-01-08}, text: "Maria Lopez, 3 March 1985, to see Dr Patel on Thursday"}
      - user: the last one
      - user: "yes"
      - user: "no"
    expect: {outcome: failure, tasks: {book: failure}, holds: ["len(tables.visits) == 3"], cause: tool}
