# Model-written and model-labelled sentences, from which the weights of text values are fitted.
# {name} is a variable's value, {^name} the value that it held before, and {~pool} a value that belongs to none.
# In a list of frames, {x} is the variable that the frame is used for.
pools:
  person: Priya Nair|Tom Becker|Sam|Alex|Olivia|Jean-Luc Moreau|Mary O'Brien|Kwame Mensah|Li Wei|Grace|Will Turner|Fatima Al-Sayed|Bob|Hannah Green|Carlos Diego Ruiz|Yuki Tanaka|Mark Brown|Rose|Ivan Petrov|Nia|George King|Amelia Hart|Raj|Ben Young|Sarah|Ludwig van Dijk|Joe|Chloe Martin|Jack White|Noor|Anne Marie Cole|Mike|James|Kim Park|Lucy|Dan Fields|May Wong|Will|Hope|Walker, Tom|Ana de la Cruz|Autumn Bell|Mrs Jenkins|T. J. Hooper|Joy|Mohammed bin Rashid
  doctor: Dr Patel|Dr. Lee|Dr Okoye|Dr. Susan Miller|Doctor Evans|Nina Shah|Dr Brown|Peter Walsh
  city: Leeds|Boston|Denver|New Orleans|Salt Lake City|Bristol|Tokyo|Rio de Janeiro|Austin, TX|Portland, OR|Lyon, France|St. Louis|Cape Town|Reading|Berlin|DC|ATL|Vegas|Palm Springs|Milton Keynes|San Mateo|Walnut Creek|Kansas City|Oslo|Hong Kong|Ann Arbor|Toronto, Ontario|Glasgow|Tulsa|Winston-Salem|Miami|Madrid|El Paso|Little Rock|Dallas|Perth, Australia|Yonkers|Fort Worth|Santa Fe|Delhi|JFK|Rome|Houston|Duluth|Newark, NJ|Buffalo|Cambridge, UK|Mountain View|Los Altos|Kenosha|Amsterdam|Orlando|Madison|Jackson|Charlotte|Preston|Lincoln|Hamilton|Clinton|Irving|Quebec City|Oklahoma City|Panama City|San Marcos|Santa Cruz|South Bend|Union City|Morgan Hill|Pleasant Grove|Bend|Mesa|Visalia|Nice|Bath|Washington, D.C|Half Moon Bay|Las Cruces
  address: 22 Demo Road|14 Birch Lane, Newtown|1600 Lakeview Drive|Flat 3, 9 Station Road|5 Elm St|870 North 5th Street|41 Queen's Avenue, Leeds|300 Harbor Blvd, Suite 210|18 Rue Cler|7 The Green|2450 El Camino Real|96 Park Place, Springfield, IL 62704|12B Mill Close|505 West End Avenue #4|8 Kings Way, Bath BA1 2QP|77 Sunset Boulevard|3 Hill View|1020 Maple Ave Apt 6|64 Long Acre, London|4100 Orchard Drive|230 Market Street|15 Canal Road|980 Ocean Drive|2 Bridge Street, Floor 3|1701 Grand Avenue|333 Camino Del Rio|88 Church Lane|6001 Stoneridge Way|160 Broadway|Unit 4, 27 Forest Road|52 Garden Court|12 Avenue de la Gare, Lyon|Ivy House, Upper Slaughter, Kent|Bahnhofstrasse 21, 8001 Zurich|The Old Mill, Church End|9 Quarry Road in Exeter|410 Pine Street in Tacoma
  venue: Heathrow|Central Station|Union Square|The Ritz|City Hall|Golden Gate Park|Terminal 2|Mercy Hospital|Westfield Mall|Madison Square Garden|Nopa|Pier 39|The Science Museum|King's Cross|Olive Garden|Zuni Cafe|Museum of Modern Art|Center for the Arts|Two Rivers Tower|Oakwood Apartments Building 2|The Crown Hotel
  restaurant: Nando's|The Ivy|Golden Lotus|Bella Napoli|Joe's Diner|Taste of India|Zuni|Salt & Pepper|Red Lantern|Chez Marie|Oren|Big Easy Grill|Sushi Ran|The Fat Duck|Mama Rosa's Kitchen|Bar 44|Fish and Fire|Wahaca|Little Saigon|Blue Plate|Il Forno|Coconuts|House of Noodles|Sakura|Pizza Express|Harvest
  film: Inception|The Godfather|Toy Story 4|Gone with the Wind|Jaws|Blade Runner|Little Women|The Lord of the Rings|Frozen|Back to the Future|Parasite|Top Gun|Beauty and the Beast|Dune|A Quiet Place|Hotel Rwanda|Coco|Mad Max|Let It Be|Yellow Submarine|To Catch a Thief|Up|1917|Singin' in the Rain|Of Mice and Men|On the Waterfront|How to Train Your Dragon
  song: Stand by Me|Hey Jude|Shut Up and Dance|Thriller|All of Me|Take On Me|Wonderwall|Call Me Maybe|Dancing Queen|Someone Like You|Hurt|Sweet Child of Mine|Uptown Funk|Get Back|Creep|Walk It Off|Time After Time|Happy|Born to Run|Fix You
  artist: Coldplay|Taylor Swift|The Killers|Bruno Mars|Norah Jones|Arctic Monkeys|Drake|Lakers Vs Celtics|Swan Lake|Arsenal vs Leeds
  hotel: Premier Inn|Grand Hyatt|The Savoy|Best Western Plus Riverside|Hotel Indigo|Travelodge Central|Four Seasons|Ibis Budget|Seaview Lodge|Radisson Blu
  company: Acme|Northwind Traders|Globex Ltd|Bank of Leeds|Initech|Smith & Sons|Blue River Foods|IBM|Contoso|United Logistics|Bright Ideas Inc|Siemens
  cuisine: Mexican|sushi|Indian|Chinese|seafood|burgers|Korean barbecue|French|vegan|Greek|tapas|fish and chips|Ethiopian|steak|Vietnamese|breakfast|ramen|Middle Eastern|American|Japanese|sandwiches|Latin American|coffee|Asian fusion|wings and ribs|Tea & cakes|Burgers and Fries|comfort food|Cajun|pizza|noodles|Tex-Mex|brunch|Northern Italian|Deli
  music: jazz|rock|Classical|hip hop|country|Pop|heavy metal|folk|blues|R&B|Reggae|electronic|soul|K-pop|opera
  genre: comedy|Horror|thriller|sci-fi|romance|Action|documentary|western|Fantasy|family|mystery|war|romantic comedy|crime|adventure|scary|cartoon|Historical|silly|Musical|anime|Superhero|biography|sad
  product: laptop|wireless headphones|coffee machine|iPhone 15|washing machine|running shoes|desk lamp|Galaxy Tab|office chair|printer|electric kettle|winter jacket|router|PlayStation 5|blender|baby monitor|Bosch dishwasher|pair of gloves|lawn mower|red leather sofa|Sony camera|water filter|phone case|set of pans
  job: nurse|software engineer|teacher|head of sales|bus driver|accountant|Product Manager|electrician|student|chef|retired|graphic designer|lawyer
  medicine: ibuprofen|metformin|Lipitor|insulin|vitamin D|amoxicillin|blood pressure tablets|Ventolin|aspirin|warfarin
  allergen: penicillin|pollen|milk and soy|cats, dust|sesame|latex|bee stings|wheat, fish and celery|tree nuts
  subject: Marketing|history|customer service|human resources|Accounting|data science|Planning|sales|creative writing|first aid|Legal|public speaking|research and development|Billing
  colour: red|navy blue|black|light grey|green|white|dark brown|pink|silver
  code: 88001234|AB-20931|ZX81Q|7731|X9-442-K|GB29NWBK6016|R2291840|55-0192|PX4410|900 412 337
  phone: 555-0143|202 555 0188|07700 900123|+44 20 7946 0321|4155550101|310-555-0177
  email: ada@example.com|t.becker@example.org|nia_99@mail.example.net|sales@example.co.uk
  day: tomorrow|next Friday|March 3rd|the 12th|Monday|today|June 20|this weekend|the 5th of May|Tuesday next week
  time: 7pm|10:30|half past six|noon|8 in the evening|6:15 pm|9 am
  count: two|3|four|2|5|one
  airline: Delta|United Airlines|Lufthansa|British Airways|Southwest
  relative: wife|husband|mum|boss|friend|daughter|brother|colleague
  praise: nice|good|cheap|decent|quiet|interesting|affordable|fancy|new|quick|small|popular|fun|reliable|local|comfortable|direct|modern

answers:
  any: ["{x}", "{x}", "{x}", "{x}", "{x}.", "{x}.", "{x}!", "{x}, please", "{x} please", "It's {x}", "it is {x}.", "Um, {x}", "{x}, thanks", "That would be {x}", "I think {x}", "{x}, I think", "Sure, it's {x}", "Yes, {x}", "Let's say {x}", "Oh, {x}", "Probably {x}", "ok {x}", "Hmm, let me see. {x}.", "It should be {x}", "Put {x}", "{x} I guess", "Sorry, {x}", "Not {~same}, {x}", "{x}, not {~same}", "{x}. Is that a problem?", "{x}. How long will this take?", "{x}, as I already told you", "The {label} is {x}", "My {label} is {x}.", "{label}: {x}", "For the {label}, use {x}", "{x} is the {label}", "Right, so that's {x}", "{x}, and hurry up", "{x}. Thank you so much for your patience", "I believe it was {x}", "{~same}, no wait, {x}", "{~same}, sorry, I mean {x}"]
  person: ["My name is {x}", "I'm {x}", "This is {x}", "{x} here", "{x} speaking", "Call me {x}", "The name's {x}", "Put it under {x}", "I am {x}, nice to meet you", "You can call me {x}.", "Hi, I'm {x} and I need some help", "It's for {x}", "For my {~relative}, {x}", "my {~relative} {x}", "Her name is {x}", "I go by {x}", "It's under {x}.", "They call me {x}", "{x} is my name", "Ask for {x}", "name is {x} by the way", "It's {x}, {~day}", "{x}, born {~day}", "Hello, {x} again"]
  city: &places ["In {x}", "In {x}, please.", "Somewhere in {x}", "Near {x}", "Around {x} would be great", "Try {x}", "How about {x}?", "What about {x}?", "Can you look in {x}?", "Please search {x}.", "Check {x} for me", "I'd prefer {x}", "I'm in {x}", "Let's go with {x}", "{x} would be good", "{x} works for me", "Something {~praise} in {x}", "I want it to be in {x}.", "I was thinking {x}", "Have a look at {x}", "The {x} area", "See what there is around {x}.", "Anything close to {x}", "I'll be staying in {x} for a while", "{x} is where I'll be", "I'm interested in {x}", "It has to be located in {x}", "Is there anything in {x}?", "Do you have any in {x}?", "Find me a {~praise} one in {x} if you can", "{x}, {~day}", "{x} on {~day}", "I live in {x} with my {~relative}", "Search within {x} and make it {~praise}", "in {x} city", "Look for something in the city of {x}", "My {~relative} recommended {x}", "Focus on {x} first", "I don't want to go far from work, so let's try {x}", "Yes, take a look in {x}.", "Please look for one in {x}", "I hear it's lovely there in spring, so {x}", "Well, I suppose {x} is closest", "Give {x} a try"]
  place: *places
  address: ["I live at {x}", "Send it to {x}", "Please deliver to {x}, thanks", "We've moved to {x}", "It's {x} now", "Ship it to {x} instead", "We're at {x}", "Use {x} from now on", "My new address is {x}", "To my office, {x}", "I'm at {x} until {~day}", "It needs to go to {x} please", "Can you send it to {x}?", "Change it to {x}", "{x}. Ring the bell twice"]
  title: ["It's called {x}", "I'd like {x}", "Try {x}", "How about {x}?", "I want {x}.", "Let's go for {x}", "\"{x}\"", "The one called \"{x}\" please", "I heard {x} is good", "{x} would be lovely", "The name is {x}", "Call it {x}", "It should be named {x}", "I was thinking of {x}", "Can you do {x}?", "I like {x}", "My {~relative} recommended {x}", "See if {x} is available", "{x} on {~day}", "Make it {x}", "Oh, now I remember. It's called {x}.", "Yes, try {x}, we liked it last time", "{x} is my favourite"]
  thing: ["I'd like {x}", "I want {x}", "Some {x} please", "How about {x}?", "Maybe {x}", "I prefer {x}.", "{x} would be nice", "Something like {x}", "Let's go with {x}", "I was thinking {x}", "Can you do {x}?", "Mostly {x}", "{x} sounds good to me", "Make it {x}", "just {x}", "It's a {x}", "The {x}", "Anything {x} is fine", "Usually I go for {x}", "{x} and please keep it cheap", "{x}, and check that they take cards", "I like {x} and would rather not wait", "I'm into {x}", "{x}. It has to be suitable for children", "Something that has {x}", "I'm keen on {x} at the moment"]
  code: ["It says {x} here", "The number is {x}", "I have {x} on the letter", "You can use {x}", "Mine is {x}", "It's {x} if I remember rightly", "Try {x}"]

corrections: ["Not {^x}, {x}", "No, {x}", "Sorry, I meant {x}", "Actually, make it {x}", "{x}, not {^x}", "No, it's {x}", "Change the {label} to {x}", "The {label} should be {x}", "Oops, I said {^x} but it's {x}", "Can we do {x} instead?", "{x} instead of {^x}", "Wait, the {label} is {x}", "No, I said {x}", "That's wrong, it should be {x}", "Actually {x}", "Please change {^x} to {x}", "Yes, but the {label} is {x}", "it's not {^x}, it's {x}"]

no_value: ["What are the options?", "I want to complain", "This is ridiculous", "I'm not ready yet", "That's a good question", "Let me ask my {~relative}", "Can I speak to a manager?", "How much does it cost?", "I need help", "What do you mean?", "I already told you", "I'd rather not say", "Do you deliver to {~city}?", "Is {~person} working today?", "I'm so tired of this", "You tell me", "It doesn't matter", "Whatever is cheapest", "I have a question first", "Are you a robot?", "I'm confused", "This is urgent", "I am really angry", "I'm calling about my bill", "Can you hurry up", "None of your business", "I don't have one", "I lost it", "Skip this", "I'll tell you later", "What's the weather like?", "Tell me a joke", "I want a refund", "I need to cancel", "That's not what I asked", "You're useless", "Hello again", "Thanks a lot for the help", "Great, thank you", "Good morning", "My internet is down", "I'm new here", "Sounds good", "Yes please", "No thanks", "{~day}", "{~day} at {~time}", "At {~time}", "{~count}", "{~count} people", "Make it {~day} instead", "Sorry, I meant {~count}", "Actually {~time} is better", "It's for {~count} of us", "$60", "Sorry, I meant 60 dollars", "Anywhere is fine", "Something {~praise}", "A {~praise} one please", "What do you recommend?", "I haven't decided yet", "The {label} is wrong", "I forgot my {label}", "Which {label} do you mean?", "I don't know the {label}", "Can I change the {label} later?", "Not {~same}", "Anything but {~same}", "Start over", "Go back", "help", "I'm looking for information", "I am on holiday at the moment", "It's for work", "I'm in a hurry", "I'm in trouble", "It is in the morning", "In the meantime, keep me posted", "I'm at home", "From now on be polite", "I'm sorry, I'm driving", "It's too expensive", "It's complicated", "I'm fine", "Same as last time", "Speak English please", "My {~relative} will pay", "I'm Canadian", "This is my first time", "Yes, that's right", "No, that's wrong", "Perfect, go ahead", "Yes, and send me a receipt", "No, I changed my mind", "As soon as possible", "Surprise me", "One more thing", "Where are you based?", "Can you check again?", "Please be quick", "I need it urgently", "Does PayPal work?", "I saw it on Facebook", "OK", "Is it open on Sundays?", "I'm using Windows", "Honestly I don't care", "Talk to a human", "Cancel my subscription", "Stupid bot", "It never arrived", "Still waiting", "That's personal", "It's a secret", "Yes, thanks {~person}", "Thank you {~person}", "The one I ordered last week", "The usual one", "That is irrelevant", "It's broken"]

# These could be the answer to “Which topic?”, but are no name and no place.
no_name: [refunds, complaint, delivery status, manager, price, nonsense, menu, invoice, payment failed, password reset, options, operator, billing, opening hours, cancellation, useless, test, support, discount code, new order, anyone, unknown]

# Talk that sets the scene, alone or before a request.
chat: ["I've had a really long week and deserve a treat.", "Hi there, hope you're doing well.", "My old provider keeps letting me down.", "I'm planning a surprise for my {~relative}.", "We need a calm, spacious spot for a team meeting.", "I am keen to explore different options from my usual routine.", "Let's get this ticked off my list.", "Work has been crazy lately!", "I'm in desperate need of advice.", "I just got paid and feel like splashing out.", "I have some free time on my hands.", "My car broke down this morning.", "I want to stay in a {~praise} place.", "I'd like to be in {~praise} surroundings.", "I'm interested in trying fresh ideas.", "Please search the best one for me.", "I heard about your service from a {~relative}.", "I'm going on a business trip soon.", "It's raining and I'm stuck at home.", "Sorry to bother you, quick question.", "I need something {~praise} for a special occasion.", "I'm looking for suggestions listed by price.", "I have relatives coming to town.", "I want to celebrate a promotion at work.", "I'm tired of cooking and cleaning.", "Money is tight at the moment.", "Could you assist me in searching online?", "I would like to find options rated by customers.", "I'm feeling stressed and need a change of scenery.", "Time to get organised.", "I keep putting this off.", "I'm in charge of planning this year.", "We are a family of {~count} with young kids.", "I want to try out {~praise} experiences.", "My schedule is packed with meetings."]

scenes:
  trains:
    requests: [I need a train ticket, find me a train, book a journey, I want to travel by rail, are there any seats left]
    variables:
      origin: {pool: city, labels: [From, Departure city, Origin, City that the trip starts from], prompt: "Where are you leaving from?"}
      destination: {pool: city, labels: [To, Destination, Arrival city, City that the trip is going to], prompt: "Where are you going?"}
    messages: ["I need a train from {origin} to {destination}", "{origin} to {destination}", "From {origin} to {destination} on {~day}.", "To {destination} from {origin}, please", "I'm going to {destination}", "I'm leaving from {origin}", "I want to go to {destination} {~day}", "We depart {origin} at {~time} and arrive in {destination}", "Get me {~count} tickets to {destination}", "Is there a train to {destination} on {~day}?", "I'll be travelling out of {origin}.", "Leaving {origin}, heading for {destination}", "I'm visiting my {~relative} in {destination}. I start from {origin}.", "On {~day} from {origin}", "I'd like to get to {destination} by {~time}", "Can you find me a {~praise} train?", "I want to travel with {~airline}", "I have to leave {~day}", "I need to get away for a while. Can you look up trains?", "From {origin}. I'm headed to {destination} with {~count} bags", "My destination is {destination} and I'm departing from {origin}", "I'd like a ticket to {destination}, economy class, on {~airline}", "{origin} - {destination}", "I want to fly into {destination}", "Planning a trip to {destination}!", "The trip goes from {origin} and ends in {destination}", "I am currently in {origin} and need to reach {destination}", "I want to visit {destination}, setting off from {origin} on {~day}", "Help me to find a one way ticket", "I'm going to need a return to be safe", "I prefer to sit by the window", "from {~day} to {~day}", "Search for something that leaves from {origin} and goes to {destination} please", "between {origin} and {destination}", "I want to go to a wedding and need transport"]
    answers:
      origin: ["From {origin}", "I'm in {origin} right now", "I'll board at {origin}", "Starting in {origin}"]
      destination: ["To {destination}", "I need to be in {destination} by {~time}", "Off to {destination}"]
  tables:
    requests: [book a table, I'd like to reserve a restaurant, can I get a dinner reservation, a table for tonight, we want to eat out]
    variables:
      restaurant: {pool: restaurant, labels: [Restaurant, Restaurant name, Name of the place to eat], prompt: "Which restaurant?"}
      town: {pool: city, labels: [City, Town, Town that the restaurant is in], prompt: "In which city?"}
      guest: {pool: person, labels: [Name, Guest name, Booking name], prompt: "What name shall I put it under?"}
    messages: ["Book a table at {restaurant}", "I'd like to eat at {restaurant} in {town}", "A table for {~count} at {restaurant}, {~day} at {~time}", "Can you get us into {restaurant}? It's in {town}.", "{restaurant} in {town}, under {guest}", "Hi, this is {guest}. I need a table in {town}", "The restaurant is {restaurant} and the city is {town}", "I want to reserve {restaurant} for {~time}", "Somewhere in {town} at {~time}", "It's my {~relative}'s birthday and I need a {~praise} restaurant", "Is there a table free at {restaurant} {~day}?", "There's a place called {restaurant} near {town}", "Make the reservation for {restaurant} please", "Look in {town} for {restaurant}", "I'm starving. Find me a table at a restaurant", "Dinner for {~count} in the name of {guest}", "I want to have lunch with my {~relative}", "{restaurant}, {town}, {~time}", "We'd love to try {restaurant}. Book it for {~time} in {town}.", "My name is {guest} and I want to go to {restaurant}", "The {town} branch of {restaurant}", "Reserve a table in a {~praise} place for Valentine's", "At {~time} in {town}. The place is {restaurant}.", "I need a booking for a restaurant named {restaurant}"]
  food:
    requests: [find me a restaurant, I'm hungry, where can I eat, recommend somewhere for dinner, I want some good food]
    variables:
      cuisine: {pool: cuisine, labels: [Cuisine, Type of food, Kind of food that is served], prompt: "What kind of food would you like?"}
      area: {pool: city, labels: [Area, City, Location], prompt: "Where should I look?"}
    messages: ["I want {cuisine} food in {area}", "Find a {cuisine} restaurant", "I'm in the mood for {cuisine}", "Any {~praise} {cuisine} places near {area}?", "Somewhere that serves {cuisine}, around {area}", "I'd like to eat {cuisine} {~day}", "{cuisine} in {area}", "I'm craving {cuisine} and I'm in {area}", "Find a {~praise} restaurant in {area}", "I want to eat something {~praise}", "Look for {cuisine} style cooking with outdoor seating", "My {~relative} loves {cuisine} cuisine. Search {area}.", "I feel like having some {cuisine}", "A place with live music and moderate prices", "I'm looking for a place to have a meal", "Show me {area} restaurants", "{area}, and {cuisine} if possible", "I skipped lunch and need to grab a bite", "Restaurants offering {cuisine} dishes please", "I'd like to dine at a {cuisine} restaurant, in {area}", "Ideally a spot serving {cuisine}", "I like {cuisine} and need a budget restaurant in {area}", "Please look for restaurants in {area}", "It must have gluten free options and parking"]
  films:
    requests: [find a film, I want to watch a movie, what can I stream tonight, suggest something to watch, play a movie]
    variables:
      genre: {pool: genre, labels: [Genre, Type of film, Category], prompt: "What kind of film do you like?"}
    messages: ["I want a {genre} movie", "Find me some {genre} films", "Something with {~person} in it", "A {genre} directed by {~person}", "I'd like to see a {~praise} film starring {~person}", "I love {genre}", "I'm bored, find me a {~praise} movie", "I enjoy {genre} flicks, ideally with {~person}", "Any {genre} ones?", "Show me the {genre} genre", "I feel like watching something online with subtitles", "I have a free evening and want to relax", "Search for {genre} please", "I want {genre} movies", "Find movies directed by {~person}", "Show films made by {~person} or {genre} type", "A film featuring {~person}", "I want to watch a movie with {~person}", "Any movie by {~person} will do", "I'm fond of {genre} films", "My {~relative} is into {genre} stuff"]
  cinema:
    requests: [buy cinema tickets, I want to see a film, what's showing, two tickets please, book seats]
    variables:
      film: {pool: film, labels: [Film, Movie title, Title], prompt: "Which film?"}
      location: {pool: city, labels: [Location, City], prompt: "Which city are you in?"}
    messages: ["{~count} tickets for {film}", "I want to see {film} in {location}", "Is {film} showing {~day}?", "I'd like to watch {film} at {~time}", "Book seats in {location} for the movie {film}", "Something with {~person}", "What's on in {location}?", "I want to take my {~relative} to a film", "{film}, in {location}"]
  songs:
    requests: [play a song, I want to listen to music, put on a track, queue something up, find a tune]
    variables:
      song: {pool: song, labels: [Song, Song title, Name of the track], prompt: "Which song?"}
    messages: ["Play {song}", "I want to listen to {song}", "Put on {song} by {~artist}", "Can you play {song} in the bedroom?", "I'd like to hear {song} on the TV", "Play something by {~artist}", "Find the song {song} for me", "I feel like some music", "Please play {song} from their first album"]
  shows:
    requests: [buy tickets, I want to go to a show, get seats for a game, book an event, any tickets left]
    variables:
      event: {pool: artist, labels: [Event, Name of the event, Show], prompt: "Which event?"}
      city: {pool: city, labels: [City], prompt: "In which city?"}
    messages: ["Tickets for {event} please", "I want to see {event} in {city}", "{~count} seats for {event} on {~day}", "The event is {event}, in {city}", "I want a night out in {city}"]
  stays:
    requests: [book a hotel, reserve a room, I need to stay overnight, make a reservation, get me a room]
    variables:
      hotel: {pool: hotel, labels: [Hotel, Name of the accommodation], prompt: "Which hotel?"}
      city: {pool: city, labels: [City, Location], prompt: "In which city?"}
    messages: ["Book the {hotel} in {city}", "I'd like the {hotel}", "I want to stay at {hotel} from {~day}", "{hotel}, {city}", "A room at the {hotel} for {~count} nights", "Somewhere in {city}", "Reserve {hotel} please", "I need a room with a balcony"]
  radio:
    requests: [play some music, find a playlist, I want to listen to something, put on a song, any concerts soon]
    variables:
      style: {pool: music, labels: [Style, Genre of music], prompt: "What sort of music?"}
    messages: ["Play some {style}", "I want to hear {style} music", "A {style} playlist for the gym", "Something by {~person}", "Put on something {~praise}", "I'm into {style} songs lately", "Play it in the kitchen"]
  taxi:
    requests: [I need a taxi, call me a cab, get me a ride, book a car, can someone drive me]
    variables:
      dropoff: {pool: venue address address restaurant, labels: [Destination, Drop-off, Where to], prompt: "Where would you like to go?"}
    messages: ["I need a taxi to {dropoff}", "Take me to {dropoff}", "A cab for {~count} to {dropoff}, please", "I'm going to {dropoff} and there are {~count} of us", "Get me to {dropoff} by {~time}", "Drop me at {dropoff}", "We're heading to {dropoff} to see a show. Sharing is fine.", "The address is {dropoff}", "Call a car for {~count} people", "I want a luxury ride just for me", "I need to get somewhere fast", "My destination is {dropoff}. I don't mind a pool ride", "Can you book a {~praise} cab for me and my {~relative}?", "I'd like a ride to {dropoff} for {~count}", "To {dropoff}"]
  hotels:
    requests: [find a hotel, I need a room, somewhere to stay, book accommodation, look for a place to sleep]
    variables:
      city: {pool: city, labels: [City, Destination, Location of the stay, Town where the hotel is], prompt: "Which city?"}
    messages: ["I need a hotel in {city}", "Find a {~count} star hotel near {city} with parking", "I'm travelling to {city} and need a room", "{~count} rooms in {city} from {~day}", "I'm going on vacation and need a {~praise} place", "Show me {city} hotels", "I have a conference in {city} {~day}", "I'm visiting {city} soon", "A room with WiFi and a sea view", "I'm going out of town for business", "What's the best area to stay in {city}?", "Can you find a {city} apartment with {~count} bedrooms?", "I need somewhere that allows pets and smoking", "I'm moving to {city}. Any places to rent?", "I want to sleep in comfort", "I am in need of a room in a {~praise} hotel", "I'd like to collect it in {city} at {~time}", "We land in {city} at {~time}.", "What's the forecast for {city} {~day}?", "I'm looking for things to do in {city}, preferably free", "I am interested in museums and parks", "Look for {~cuisine} places in {city}", "I want it from {~day} until {~day} in {city}", "Find a dentist or a salon in {city}", "Could you find me a {city} hotel?", "I want to visit a Physical Therapist in {city}", "A room in {~praise} hotel", "I want a map of {city}", "Tell me about the nightlife of {city}"]
  payments:
    requests: [send money, make a transfer, pay someone, I want to wire some cash, make a payment]
    variables:
      payee: {pool: person, labels: [Payee, Recipient, Recipient name], prompt: "Who is it for?"}
      account: {pool: code, labels: [Account number, Account, Reference], prompt: "What is the account number?"}
    messages: ["Send $50 to {payee}", "Pay {payee} 200 dollars", "I owe {payee} some money", "Transfer 75 to {payee}, account {account}", "It's for my {~relative} {payee}", "To {payee}'s checking account", "I want to send money to my {~relative}", "Move $20 to savings", "The account number is {account}", "{payee}, {account}", "Wire it to {payee} {~day}", "I need to pay my rent", "Give {payee} $15", "I want to pay {payee} for lunch", "Transfer $90 to {payee}'s account", "I need to send cash to my {~relative} {payee}", "Send it to someone else", "Send it to {payee} please, from my current account", "Can I pay by Visa?", "I want to make a payment of 1200"]
  clinic:
    requests: [book an appointment, I need to see a doctor, schedule a check-up, can I get a slot, make a booking]
    variables:
      name: {pool: person, labels: [Name, Full name, Patient name, Your name], prompt: "What is your name?"}
      doctor: {pool: doctor, labels: [Doctor, Preferred doctor], prompt: "Which doctor would you like to see?"}
      phone: {pool: phone, labels: [Phone, Phone number, Mobile], prompt: "What is your phone number?"}
    messages: ["Hi, this is {name}, I need an appointment on {~day}", "My name is {name} and I'd like to see {doctor}", "I'm {name}, my number is {phone}", "{name}, {phone}", "Can I see {doctor} {~day}?", "An appointment with {doctor} at {~time} please", "Hello, {name} here. Book me in", "You can reach me on {phone}", "I'm feeling dizzy and need a check-up", "I'm pregnant and would like an appointment", "Good morning, I am {name}, born {~day}, calling from {~city}", "It's {name} again", "Name: {name}, phone: {phone}", "I'm available {~day}", "This is about my knee", "I'm a new patient", "I am diabetic", "I'm {name} from {~company}", "Book it for {name} with {doctor}"]
  parcels:
    requests: [change my delivery, redirect a parcel, update my address, I have moved house, send a package]
    variables:
      address: {pool: address, labels: [Address, Delivery address, New address], prompt: "What is the address?"}
      customer: {pool: person, labels: [Name, Customer name], prompt: "And your full name?"}
      email: {pool: email, labels: [Email, Email address], prompt: "What is your email?"}
    messages: ["Please send it to {address}", "I've moved to {address}", "I'm {customer} and I live at {address}", "{customer}, {address}", "My email is {email}", "{customer}, {email}", "Change the address to {address} for order W1002", "Deliver to {address} on {~day}", "Send it to my office instead", "I'll be in {~city} next week", "Order 5512 hasn't arrived", "The address on my account is old", "It's {customer} ({email}), new address {address}", "Can you redirect my parcel to {address}? Thanks", "I want to return {~count} items", "I ordered a {~product} and want to cancel", "Leave it with my neighbour", "I don't need the blue T-shirt any more", "Use my gift card", "I'm {email}", "My name is {customer}, zip code 12345", "I'd like to swap it for a large backpack", "I ordered it by mistake"]
  support:
    requests: [report a fault, my device is broken, I need a repair, warranty claim, something stopped working]
    variables:
      product: {pool: product, labels: [Product, Device, Item], prompt: "Which product is it?"}
      serial: {pool: code, labels: [Serial number, Order number], prompt: "What is the serial number?"}
    messages: ["My {product} is broken", "I bought a {product} last week and it stopped working", "The {product} won't turn on, serial {serial}", "It's about my {product}", "I need a repair for the {product}", "Serial number {serial}", "It makes a strange noise", "My {~relative} dropped it", "I paid 300 for it", "I have a problem with my {product}", "My order is late"]
    answers:
      product: ["my {product}", "the {product}", "a {product}", "It's the {product}", "our new {product}"]
  loans:
    requests: [apply for a loan, I want to borrow money, open an account, get a credit card, start an application]
    variables:
      employer: {pool: company, labels: [Employer, Company, Company name], prompt: "Who do you work for?"}
      job: {pool: job, labels: [Job, Occupation, Job title], prompt: "What do you do for a living?"}
      applicant: {pool: person, labels: [Name, Applicant], prompt: "May I have your name?"}
    messages: ["I work at {employer}", "I'm a {job} at {employer}", "I work as a {job}", "I'm {applicant}, a {job}", "My employer is {employer}", "I've been with {employer} for {~count} years", "This is {applicant} from {employer}", "I want to borrow 5000 for a car", "I'm married with {~count} kids", "I earn about 40k"]
    answers:
      job: ["I'm a {job}", "I am an experienced {job}"]
      employer: ["I work for {employer}", "At {employer}"]
  pharmacy:
    requests: [refill my prescription, I need more tablets, order a repeat, renew my medication, is my prescription ready]
    variables:
      medicine: {pool: medicine, labels: [Medicine, Medication, Drug], prompt: "Which medicine do you need?"}
    messages: ["I need more {medicine}", "Refill my {medicine} please", "I've run out of {medicine}", "I take {medicine} twice a day", "I've run out and feel unwell", "{~doctor} prescribed {medicine}", "I need it by {~day}"]
  diets:
    requests: [register as a patient, fill in my form, update my record, join the practice, sign me up]
    variables:
      allergies: {pool: allergen, labels: [Allergies, Allergy], prompt: "What are you allergic to?"}
    messages: ["I'm allergic to {allergies}", "I have a {allergies} allergy", "I moved here recently"]
    answers:
      allergies: ["I react badly to {allergies}", "Only {allergies}", "I'm allergic to {allergies}"]
  courses:
    requests: [enrol me, I want to join a class, sign up for training, find a course, book a lesson]
    variables:
      subject: {pool: subject, labels: [Subject, Topic, Department], prompt: "Which subject?"}
    messages: ["I want to study {subject}", "A course on {subject} please", "Sign me up for {subject} on {~day}", "My manager told me to enrol", "Evening classes suit me best"]
  paint:
    requests: [order a shirt, I want a custom print, buy a hoodie, design a top, make me a cap]
    variables:
      colour: {pool: colour, labels: [Colour, Color], prompt: "Which colour?"}
    messages: ["A {colour} shirt please", "I'd like it in {colour}", "Do you have {colour}?", "I want a large cotton shirt", "{~count} hoodies, {colour}", "It's a gift for {~person}"]
