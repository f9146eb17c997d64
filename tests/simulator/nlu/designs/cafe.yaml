format: 1
name: Cafe
settings: {today: 2026-01-05}
tables:
  drinks:
    - {name: Latte, price: 4, since: 1998}
    - {name: Mocha, price: 5, since: 2015}
    - {name: Green Tea, price: 3, since: 1987}
  cards: [{name: Silver Saver, last: "0310"}, {name: Student Plus, last: "8826"}]
variables:
  town: {label: Town, type: text, prompt: "Which town are you in?", examples: [Leeds]}
  drink: {type: record, from: tables.drinks, show: "{row.name} ${row.price} ({row.since})", prompt: "Which drink?"}
  extras: {label: Extras (配料), type: list, from: "['cream', 'cinnamon', 'honey']", prompt: "Which extras?"}
  guest: {type: choice, from: "['Anna Weber', 'Anna Costa', 'Omar Haddad', '李明华']", prompt: "Who is it for?"}
  card: {type: record, from: tables.cards, show: "{row.name} ending {row.last}", prompt: "Which card?"}
flow:
  states:
    town: {kind: ask, collect: [town], next: [{to: drink}]}
    drink: {kind: ask, collect: [drink], next: [{to: extras}]}
    extras: {kind: ask, collect: [extras], next: [{to: guest}]}
    guest: {kind: ask, collect: [guest], next: [{to: card}]}
    card: {kind: ask, collect: [card], next: [{to: done}]}
    done: {kind: end}
