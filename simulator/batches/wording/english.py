"""What English-speaking customers type. Alternatives are split by `|`, and a repeat makes one more likely.

`{v}` is a value, `{n}` the name of its variable, and `{x}` the rest of the sentence.
"""

PHRASES = {  # not shown
    "affirm": "yes|yes|yes|yes|yeah|yep|yup|yes, thanks|yeah, sure|yes indeed|y|uh huh|ok, yes",
    "affirm.consent": "yes|yes|yes please|yes please|ok|sure|go ahead|yes, go ahead|yeah, do it|please do"
    "|sounds good|perfect, thanks|that works for me|yep, that's great|ok then|great, let's do that|fine by me"
    "|yes, that's the one|all good, go for it|that would be lovely",
    "deny": "no|no|no|nope|nah|no, sorry|afraid not|not really|hmm, no|I don't think so",
    "deny.consent": "no|no|no thanks|nope|no, don't|not that|no, I'd rather not|hmm, no|please don't|not now",
    "deny.more": "no|no thanks|no thanks|no, that's all|that's it, thanks|nothing else|nope, all good"
    "|no, thank you, bye|that's everything|I'm good, thanks|no, that's all for today|all done, cheers"
    "|not right now|no, you've been a great help|nah, I'm sorted|thanks, bye",
    "quit": "forget it|never mind|oh, forget it|I give up|leave it, I'll phone instead"
    "|never mind, I'll do it later|this isn't working, forget it|stop|actually, don't bother"
    "|I don't want to do this any more",
    "dont_know": "I don't know|no idea|not sure|dunno|I can't remember|I'm not sure, sorry|no clue"
    "|couldn't tell you",
    "small_talk": "hi|hello|hey there|good morning|how are you?|hello, anyone there?|how's it going?|thanks",
    "hold_on": "hold on|one sec|hang on|just a moment|give me a minute|wait a sec, let me check"
    "|one moment please|bear with me|hang on, someone's at the door|let me go and find it|brb",
    "repeat": "sorry, what?|say that again?|can you repeat that?|come again?|what was that?|I missed that",
    "why": "why?|why do you need that?|what's that for?|why are you asking?|do you really need that?",
    "aside": "{x}|quick question, {x}|by the way, {x}|oh, and {x}|before I forget, {x}|sorry, {x}|also, {x}",
    # Around a request.
    "opening": "hi, {x}|hi, {x}|hello, {x}|hey, {x}|hi there. {x}|good morning, {x}|hello. {x}|hiya, {x}"
    "|hi, hope you can help. {x}|sorry to bother you, {x}|hello, I've not used this before. {x}|um, {x}",
    "going_on": "ok, {x}|so, {x}|well, {x}|um, {x}|right, {x}|oh, {x}",
    "again": "{x}|{x}|I said {x}|sorry, {x}|I mean {x}|like I said, {x}|ok, {x}",
    "tail": "{x} please|{x} please|{x}, thanks|{x} pls|{x} if possible|{x}, thank you|{x} if that's ok",
    "remark": "thanks|can you help?|can you help with that?|can you sort that out?|thank you",
    "thanks": "thanks|thanks in advance|thank you|cheers",
    "also": "{x} and also {v}|{x}, and then {v}|{x}. Also, {v}|two things: {x}, and {v}|{x} and {v}",
    "label.verb": "I'd like to {x}|I want to {x}|I need to {x}|can I {x}?|could you help me {x}?"
    "|I'm trying to {x}|is it possible to {x}?|just want to {x}|I was hoping to {x}|need to {x}"
    "|how do I {x}?",
    "label.wanted": "I want {x}|I'd like {x}|I need {x}|can I have {x}?|{x} please",
    "label.other": "{x}|{x}|{x} please|{x}, thanks|{x} I think|um, {x}",
    # A value: alone as an answer, as a phrase that can follow a request, and as a clause.
    "alone": "{v}|{v}|{v}|{v}|it's {v}|sure, {v}|that would be {v}|ok, it's {v}|um, {v}|{v}, thanks",
    "alone.wish": "{v}|{v}|{v}|{v} please|{v} please|{v} would be great|{v} if possible|let's say {v}"
    "|{v} works for me|I was thinking {v}|{v} I think|how about {v}?|ideally {v}|I'd prefer {v}",
    "named": "the {n} is {v}|{n} is {v}|{n}: {v}|{v} for the {n}|{n} {v}",
    "named.link": "{n} {v}",
    "own.clause": "my {n} is {v}|my {n} is {v}|{n} is {v}|{n}: {v}|{n} {v}|the {n} is {v}",
    "self.clause": "my name is {v}|my name is {v}|I'm {v}|this is {v}|name's {v}|{v} here|the name is {v}"
    "|it's under {v}",
    "birth.clause": "born {v}|born on {v}|I was born on {v}|my date of birth is {v}|DOB {v}|date of birth {v}"
    "|my birthday is {v}",
    "title.clause": "the {n} is {v}|the {n} is called {v}|I'd like {v}|I had {v} in mind|can you try {v}?",
    "person.phrase": "with {v}",
    "person.clause": "I'd like {v}|I want to see {v}|with {v} if possible|preferably {v}",
    "place.phrase": "in {v}|in {v}|near {v}|around {v}|somewhere in {v}|in the {v} area",
    "place.clause": "I'm looking in {v}|it should be in {v}|try {v}|anything in {v} will do|I'll be in {v}"
    "|can you look around {v}?|see what there is in {v}|I'd like to stay close to {v}",
    "place.start.phrase": "from {v}|from {v}|out of {v}|leaving from {v}|starting in {v}",
    "place.start.clause": "I'm leaving from {v}|I'll be starting from {v}|I set off from {v}"
    "|I'm coming from {v}|{v} is where I start",
    "place.end.phrase": "to {v}|to {v}|going to {v}|over to {v}",
    "place.end.clause": "I'm going to {v}|I need to get to {v}|I'm headed for {v}|my destination is {v}"
    "|we're visiting {v}|{v} is where I'm going",
    "date.phrase": "on {v}|on {v}|for {v}",
    "date.clause": "I'd like {v}|{v} would suit me|it's for {v}|can we do {v}?|I was thinking of {v}"
    "|the date is {v}",
    "date.start.phrase": "from {v}|starting {v}",
    "date.start.clause": "it starts {v}|I need it from {v}|starting on {v}",
    "date.end.phrase": "until {v}|till {v}|through to {v}",
    "date.end.clause": "it ends {v}|I need it until {v}|finishing on {v}",
    "time.phrase": "at {v}|at {v}|around {v}",
    "time.clause": "{v} would be good|let's say {v}|I can do {v}|the time is {v}|aiming for {v}",
    "time.start.phrase": "from {v}|starting at {v}",
    "time.end.phrase": "until {v}|till {v}|ending at {v}",
    "count.phrase": "for {v} {n}",
    "count.clause": "{v} {n}|it's {v} {n}|we need it for {v} {n}|there will be {v} {n}",
    "money.clause": "it's {v}|the amount is {v}|it comes to {v}|{v} in total",
    "wish.clause": "I'd like {v}|I'll go with {v}|{v} would be good|I'm after {v}|preferably {v}",
    "true.clause": "{n} is fine|yes to {n}|with {n}|{n}: yes",
    "false.clause": "no {n}|without {n}|I don't want {n}|{n}: no",
    "account.clause": "{n}: {v}|the {n} is {v}",
    "correction": "sorry, I meant {v}|actually, make it {v}|oops, it should be {v}"
    "|wait, can we do {v} instead?|actually {v}|sorry, my mistake, {v}|change that to {v} please"
    "|I got that wrong, it's {v}",
    "correction.old": "{v}, not {x}|sorry, not {x} but {v}|I said {x} but I meant {v}"
    "|make it {v} instead of {x}",
    "correction.clause": "sorry, {x}|actually, {x}|wait, {x}|oops, I got that wrong, {x}|correction: {x}",
    "correction.named": "change the {n} to {v}|sorry, the {n} should be {v}|actually the {n} is {v}"
    "|wrong {n}, it's {v}",
    "refusal": "no, {x}|no, {x}|nope, {x}|no, no, {x}|that's not right, {x}",
    # An item of a list.
    "position": "the {v} one|the {v} one|the {v}|{v} one|the {v} option",
    "ordinals": "first|second|third|fourth|fifth",
    "last": "last",
    "numbered": "number {v}|option {v}",
    "only_item": "that one|yes, that one|I'll take it",
    "item.word": "the {v}|the {v} one|{v}",
    "item.date": "the one on {v}|{v}|the {v} one",
    "item.part": "{v}|the {v} one|the one with {v}",
    "picking": "{v}|{v}|{v}|{v} please|{v} please|I'd like {v}|{v}, thanks|let's go with {v}|{v} I think"
    "|um, {v}",
    "and": " and | and |, | and also ",
    "joint": ", |, |, | and |. ",
    "comma": ", ",
    "stop": ". |, ",
    "space": " ",
}
