format: 1
name: Meeting room
note: "Remembers your usual choices. It settles clashing demands and fails well at three levels."
charter:
  audience: Staff who need a room for a meeting.
  value: Books a room and invites a colleague in one short chat, with no calendar to search.
  worst_loss: People turn up to a room that is not booked, or the wrong colleague is invited.
  human_decides: Which of two clashing demands gives way, and any booking that the agent cannot make.
settings:
  resume: {hours: 24, remind_after: 2, reminder: Your room is not booked yet. Reply here and we'll go on from where we stopped.}

rules:
  video_room_seats: 8
  searches_allowed: 3

variables:
  day: {label: Day, type: date, confirm_change: true, examples: ["2026-01-06"], prompt: "Which day?"}
  start: {label: Start time, type: time, min: "08:00", max: "18:00", confirm_change: true, examples: ["10:00"], prompt: "What time does it start?"}
  people: {label: People, type: number, min: 1, max: 20, confirm_change: true, examples: [6], prompt: "How many people?"}
  floor:
    label: Floor
    type: choice
    options: [ground floor, top floor]
    synonyms: {ground floor: [ground, downstairs, lobby, bottom], top floor: [top, upstairs, upper]}
    usual: true
    prompt: Ground floor or top floor?
  equipment:
    label: Equipment
    type: choice
    options: [video link, whiteboard, just a table]
    synonyms:
      video link: [video, camera, screen, Zoom, webcam]
      whiteboard: [white board, flip chart, flipchart, board]
      just a table: [table, nothing, none, neither, no equipment]
    usual: true
    prompt: Do you need a video link, a whiteboard or just a table?
  guest:
    label: Colleague to invite
    note: Three made-up colleagues share a first name, so "Alex" alone is ambiguous.
    type: choice
    options: [Robin Lee, Alex Chen, Alex Moreno, Alex Okafor, nobody]
    synonyms:
      Robin Lee: [Robin]
      Alex Chen: [Chen, Sales]
      Alex Moreno: [Moreno, Finance]
      Alex Okafor: [Okafor, Design, designer]
      nobody: [no one, noone, just me]
  room: {label: Room, type: text}
  booking: {label: Booking number, type: text}
  invited_by: {label: Invitation sent by, type: text}

intents:
  deny:
    label: Says no
    examples: ["No, leave it", leave it as it was, keep the old one, "No, as it is", I had it right before]
  book:
    label: Book a room
    hidden_goal: A meeting that starts on time, with everyone in it
    examples:
      - Book a meeting room
      - I need somewhere for my team to meet
      - can you reserve a conference room
      - is there a free room
      - set up a meeting
      - find us a space for a workshop
      - the same room as usual
  beyond:
    label: Ask for something else
    hidden_goal: To have the whole meeting arranged in one place
    examples:
      - Order lunch for the meeting
      - can you arrange catering
      - we would like coffee and sandwiches
      - book me a flight and a hotel
      - get a taxi for our visitor
      - reserve a parking space
      - send some food and drinks up
      - have pizza, snacks or breakfast delivered
      - we need train tickets
  keep_video:
    label: Keep the video link
    hidden_goal: To include those who are far away
    examples: [Keep the video link, the video matters more, the others can dial in, take the smaller room, the rest can join remotely, fewer seats is fine, we need the camera]
  keep_seats:
    label: Seat everyone
    hidden_goal: To have the whole group face to face
    examples: [Seat everyone, drop the video, take the bigger room, we all have to fit, we can do without the camera, seats matter more, the large one, skip the video link, no video]
  person:
    label: Ask for a person
    hidden_goal: To get an exception made
    examples: [Talk to a person, I want a human, put me through to reception, let me speak to someone at the front desk, is anybody real there]

capabilities:
  find_room:
    label: Find a free room
    layer: perception
    purpose: Find one free room that fits the group and its equipment.
    owner: Facilities team
    inputs: [day, start, people, floor, equipment]
    takes:
      people: {meaning: Seats needed, field: capacity, min: 1, max: 20}
    gives:
      room: {meaning: The name on the door, field: room_name}
    outcomes:
      free: {label: Room found, weight: 85, seconds: 1, set: {room: "= 'Harbour' if people > rules.video_room_seats else 'Maple'"}}
      full: {label: All taken, kind: empty, weight: 12, seconds: 1, response: Ask for another time.}
      down: {label: Calendar down, kind: error, code: "503", weight: 3, seconds: 5, response: "Try once more, then call reception."}
    retry: {outcomes: [down], waits: [2]}
  reserve_room:
    label: Reserve the room
    layer: action
    purpose: Hold the room for one hour.
    owner: Facilities team
    inputs: [room, day, start]
    gives:
      booking: {meaning: The number to quote at reception, field: booking_id, pattern: 'B\d+'}
    outcomes:
      reserved: {label: Reserved, weight: 98, seconds: 1, set: {booking: B204}}
      refused: {label: Not saved, kind: error, code: "500", weight: 2, seconds: 3, response: "Call reception. A second try could book twice."}
  email_invitation:
    label: Email the invitation
    layer: action
    purpose: Send the colleague a calendar invitation.
    owner: IT team
    inputs: [guest, booking]
    gives:
      invited_by: {meaning: The channel that carried it, field: channel}
    outcomes:
      sent: {label: Emailed, weight: 90, seconds: 1, set: {invited_by: email}}
      mail_down: {label: Mail server down, kind: error, code: "421", weight: 10, seconds: 4, response: Send a text message.}
    fallback: text_invitation
  text_invitation:
    label: Text the invitation
    layer: action
    purpose: Send the time and place by text message while mail is down.
    owner: IT team
    inputs: [guest, booking]
    gives:
      invited_by: {meaning: The channel that carried it, field: channel, promised: always}
    outcomes:
      texted: {label: Texted, kind: partial, weight: 95, seconds: 2, set: {invited_by: text message}}
      text_down: {label: Text not delivered, kind: error, weight: 5, seconds: 4, response: Ask the user to pass it on.}

goals:
  arranged: {label: Meeting arranged, all: [room_held, guest_told]}
  room_held:
    label: A fitting room is held
    success: booking != null
    failure: visited('reception')
    needs: [find_room, reserve_room]
    kpi: 85% of requests end in a booking with no help from reception
  guest_told:
    label: The right colleague knows
    trigger: guest != null and guest != 'nobody'
    success: invited_by != null
    failure: visited('not_invited')
    needs: [email_invitation, text_invitation]
    kpi: Under 1% of invitations are lost or reach the wrong person
  by_reception:
    label: Taken over by reception
    trigger: visited('reception')
    success: visited('handed_over')
    failure: visited('call_back')
    kpi: 90% of handoffs are picked up within two minutes

constraints:
  video_fits:
    label: Never overfill the video room
    always: booking == null or equipment != 'video link' or people <= rules.video_room_seats

flow:
  start: welcome
  states:
    welcome:
      label: Welcome
      kind: ask
      say: Hello! I can book a meeting room and invite a colleague. What do you need?
      reprompt:
        - Sorry, I missed that. You could say "a room for six tomorrow at 10".
        - Is it a room that you need? If not, ask for a person and I'll call reception.
      next:
        - {label: Wants a room, event: book, to: ask_when}
        - {label: Gives details, when: day or start or people, to: ask_when}
    ask_when:
      label: Ask when and how many
      kind: ask
      collect: [day, start, people]
      reprompt:
        - I need a day, a start between 8:00 and 18:00, and up to 20 people.
        - Try something like "Friday at 2 pm, six people", or ask for a person.
      next: [{to: ask_wishes}]
    ask_wishes:
      label: Ask for floor and equipment
      note: Both variables have “usual”, so a regular only has to say yes.
      kind: ask
      collect: [floor, equipment]
      next: [{to: ask_guest}]
    conflict:
      label: Put the conflict to the user
      note: A rule finds the clash, and the user decides what gives way.
      kind: ask
      say: >-
        You asked for a video link and {people} seats, but the video room seats {rules.video_room_seats}.
        Shall I keep the video link and let the others dial in, or seat everyone without it?
      reprompt: ['I can''t do both. Please say "keep the video link" or "seat everyone".']
      next:
        - {label: Video wins, event: keep_video, set: {people: = rules.video_room_seats}, to: ask_when}
        - {label: Seats win, event: keep_seats, set: {equipment: just a table}, to: ask_when}
        - {label: Changes a demand, event: changed, when: "equipment != 'video link' or people <= rules.video_room_seats", to: ask_when}
    ask_guest:
      label: Ask whom to invite
      kind: ask
      collect: [guest]
      say: Whom shall I invite? The demo office has Robin and three people called Alex.
      reprompt: ['I can''t find that name. Try Robin or Alex, or say "nobody".']
      next:
        - {label: Several match, event: ambiguous, to: which_guest}
        - {label: No guest, event: deny, set: {guest: nobody}, to: search}
        - {to: search}
    which_guest:
      label: Ask which Alex (L1)
      note: Level 1, unclear information. First the options, then a narrower question, then an offer of help.
      kind: ask
      collect: [guest]
      say: More than one person fits. Is it Alex Chen in Sales, Alex Moreno in Finance or Alex Okafor in Design?
      reprompt:
        - "Which team are they in: Sales, Finance or Design?"
        - If you aren't sure, ask for a person and reception will look them up with you.
      next: [{to: search}]
    search:
      label: Look for a room
      kind: call
      use: [find_room]
      next:
        - {label: All taken, event: empty, when: visits('search') < rules.searches_allowed, to: other_time}
        - {label: Still nothing, event: empty, to: reception}
        - {label: Calendar down, event: error, to: calendar_down}
        - {to: confirm}
    other_time:
      label: Ask for another time
      kind: ask
      collect: [start]
      always_ask: true
      say: I couldn't find a free room at that time. Which other time would suit? I'll look again.
      reprompt: ['Give me a time between 8:00 and 18:00. For another day, say "change the day to Friday".']
      next: [{to: search}]
    confirm:
      label: Read the booking back
      kind: ask
      say: "{room} is free: {floor}, {equipment}, for {people} on {day} at {start}. I'll invite {guest}. Shall I book it?"
      next:
        - {label: "Yes", event: affirm, to: reserve}
        - {label: "No", event: deny, to: paused}
    reserve:
      label: Reserve it
      kind: call
      use: [reserve_room]
      next:
        - {label: Not saved, event: error, to: calendar_down}
        - {label: No guest, event: ok, when: guest == 'nobody', to: booked}
        - {to: invite}
    invite:
      label: Invite the colleague
      kind: call
      use: [email_invitation]
      next:
        - {label: Backup used, event: partial, to: by_text}
        - {label: Both down, event: error, to: not_invited}
        - {to: booked}
    booked:
      label: Booked
      kind: end
      say: Done. {room} is yours on {day} at {start}, under booking {booking}.
    by_text:
      label: Say the backup was used (L3)
      note: Level 3, a system failed. Say so, name the backup, and say when to expect the result.
      say: Our mail server is down, so I invited {guest} by text message. It will arrive within a minute, and you can check with them then.
      next: [{to: booked}]
    not_invited:
      label: Booked, but not invited
      kind: end
      outcome: failure
      say: "{room} will be held under booking {booking}, but I couldn't reach {guest} because mail and texts are both down. Please tell them yourself."
    beyond:
      label: Say what it can do (L2)
      note: Level 2, a request beyond the agent. Offer the nearest thing, and go back to the question.
      kind: return
      say: I can't arrange food, travel or parking, only rooms and invitations. Reception can, so ask for a person at any time.
    calendar_down:
      label: Say the calendar is down
      say: I couldn't book because the room calendar is down. Please stay here, and reception will book it by hand.
      next: [{to: reception}]
    reception:
      label: Wait for reception
      kind: wait
      say: I can't finish this myself, so I'm passing it to reception with all that you told me. Please hold for up to two minutes.
      timeout: 120
      handoff: {to: Reception, include: [day, start, people, equipment, guest]}
      next:
        - {label: Reception joins, event: reception joins, weight: 9, to: handed_over}
        - {label: Nobody comes, event: timeout, to: call_back}
    handed_over: {label: Reception takes over, kind: end, outcome: handoff, say: Reception is here and has your details.}
    call_back:
      label: Promise a call back
      kind: end
      outcome: failure
      say: Nobody at reception is free. You can close this chat, and they will call you within an hour.
    paused: {label: Keep it for later, kind: end, outcome: abandoned, say: "All right, nothing is booked. I'll keep the details for a day."}
  anywhere:
    - {label: Forget it, event: quit, to: paused}
    - {label: Needs a person, event: [person, gave_up], to: reception}
    - {label: Beyond the agent, event: beyond, except: [reception], to: beyond, return_to: here}
    - {label: Demands clash, event: [filled, changed], when: "equipment == 'video link' and people > rules.video_room_seats", except: [reception], to: conflict}

personas:
  organiser:
    label: Team organiser
    note: Books a small room every week and has every detail ready.
    weight: 3
    opens_with: book
    facts: {people: {between: [2, 8]}, floor: top floor, equipment: whiteboard, guest: Robin Lee}
    prefers: {affirm: 30}
  host:
    label: Host of a big call
    note: Wants a video link for a large group, and sometimes more seats than that room has.
    weight: 2
    opens_with: book
    facts: {people: {between: [6, 14]}, equipment: video link, guest: Alex Moreno}
    prefers: {affirm: 15}
    habits: {no_match: 0.05}
  newcomer:
    label: New in the office
    note: Asks for lunch first, words things oddly and gives up easily.
    opens_with: beyond
    facts: {people: 3, equipment: just a table, guest: nobody}
    prefers: {affirm: 8}
    habits: {quit: 0.03, no_match: 0.2}
    patience: 10

scenarios:
  plain_booking:
    label: A plain booking
    script: [{user: I need a room for six people tomorrow at 10}, {user: "Upstairs, with a whiteboard"}, {user: Robin}, {user: Yes please}]
    expect: {outcome: success, variables: {people: 6, invited_by: email}, goals: {arranged: met}, fits: true}
  contradiction:
    label: A contradiction is confirmed first
    script:
      - user: A room for six people tomorrow at 10
      - user: Top floor, with a whiteboard
      - user: Robin
      - user: Actually there will be 12 people
      - user: "yes"
      - user: "yes"
    expect: {outcome: success, said: ["I have 6, and now you say 12"], variables: {people: 12, room: Harbour}, calls: {find_room: 2}}
  slip_of_the_tongue:
    label: A contradiction is taken back
    script: [{user: A room for six people tomorrow at 10}, {user: Make it 7 people}, {user: "no"}]
    expect: {outcome: waiting, said: ["Shall I change it?"], variables: {people: 6}}
  regular:
    label: A regular is offered the usual
    script:
      - user: A room for four people tomorrow at 10
      - user: Top floor, with a whiteboard
      - user: nobody
      - user: "yes"
      - come_back: 168
      - user: A room for five people tomorrow at 11
      - user: "yes"
    expect: {said: ["The same as usual?"], variables: {people: 5, floor: top floor, equipment: whiteboard}, visited: [ask_guest]}
  stranger:
    label: Someone else is not offered it
    usual: {floor: [top floor]}
    script: [{user: Forget it}, {come_back: 1, someone_else: true}, {user: A room for five people tomorrow at 11}]
    expect: {not_said: ["The same as usual?"], visited: [ask_wishes]}
  clash:
    label: Two demands clash, and the user decides
    script:
      - user: Book a room with a video link for 12 people on Friday at 2 pm
      - user: The others can dial in
      - user: Ground floor
      - user: Robin
      - user: "yes"
    expect: {outcome: success, visited: [conflict], variables: {people: 8, equipment: video link}, violations: []}
  clash_again:
    label: A clash that comes back is raised again
    script:
      - user: Book a room with a video link for 12 people on Friday at 2 pm
      - user: Seat everyone
      - user: Top floor, and actually make it a video link
    expect: {holds: [visits('conflict') == 2], calls: {find_room: 0}}
  three_alexes:
    label: Three people with one name (L1)
    script:
      - user: A room for three people tomorrow at 9
      - user: Ground floor, just a table
      - user: Alex
      - user: Alex, I said
      - user: The one in Finance
      - user: "yes"
    expect: {outcome: success, said: [Alex Chen in Sales, Which team], variables: {guest: Alex Moreno}}
  lunch:
    label: A request beyond the agent (L2)
    script: [{user: Book a meeting room}, {user: Can you order sandwiches too?}]
    expect: {path: [welcome, ask_when, beyond, ask_when], said: [only rooms and invitations]}
  mail_down:
    label: Mail is down, so a text goes out (L3)
    force: {email_invitation: [mail_down]}
    script: [{user: A room for six people tomorrow at 10}, {user: "Top floor, whiteboard"}, {user: Robin}, {user: "yes"}]
    expect: {outcome: success, said: [mail server is down], variables: {invited_by: text message}, goals: {guest_told: met}}
  both_down:
    label: The backup channel fails too
    force: {email_invitation: [mail_down], text_invitation: [text_down]}
    script: [{user: A room for six people tomorrow at 10}, {user: "Top floor, whiteboard"}, {user: Robin}, {user: "yes"}]
    expect: {outcome: failure, goals: {room_held: met, guest_told: failed}, cause: tool}
  calendar_down:
    label: The calendar is down, and nobody comes
    force: {find_room: [down, down]}
    script: [{user: A room for six people tomorrow at 10}, {user: "Top floor, whiteboard"}, {user: Robin}, {wait: 120}]
    expect: {outcome: failure, handoff: ["For: Reception", "People: 6"], said: [call you within an hour], goals: {arranged: failed}}
