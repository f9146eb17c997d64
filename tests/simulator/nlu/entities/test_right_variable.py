from tests.simulator.nlu.wordings import stored, wordings

HIRE = """
variables:
  dropoff_date: {type: date, label: Date of rental car drop-off}
  pickup_date: {type: date, label: Date of rental car pickup}
  beds: {type: number, label: Number of bed rooms}
  riders: {type: number, label: Number of riders}
  shared_ride: {type: boolean, label: Boolean flag whether ride is shared with other passengers}
flow:
  states:
    hello: {kind: ask}
    car: {kind: ask, collect: [dropoff_date, pickup_date]}
    start: {kind: ask, collect: [pickup_date]}
    home: {kind: ask, collect: [beds]}
    cab: {kind: ask, collect: [riders, shared_ride]}
"""


@wordings("""
hello > I need a rental car until March 3 = dropoff_date 2026-03-03
start > till the 9th = dropoff_date 2026-01-09
hello > I need a rental car on March 3 = pickup_date 2026-03-03 | home > 2 baths = - | home > 2 bath rooms = -
car > I'll drop it off on the 9th and pick it up on the 7th = dropoff_date 2026-01-09 pickup_date 2026-01-07
car > March 3 to March 5 = dropoff_date 2026-03-05 pickup_date 2026-03-03
home > 2 baths and 3 bedrooms = beds 3 | hello > a flat with 3 bedrooms = beds 3
hello > a cab for two = riders 2 | cab > to 12 Mill Lane = -
cab > I'm fine with sharing a ride = shared_ride true | hello > a shared cab please = shared_ride true
cab > I don't mind sharing = shared_ride true | cab > I'd rather not share = shared_ride false
cab > 2 of us, and I'm not ok with a shared ride = riders 2 shared_ride false | hello > I need a ride = -
cab > 2 adults and 2 kids = riders 4 | cab > can I bring 2 dogs? = - | cab > can I get 2 seats? = riders 2
""")
def test_a_value_goes_to_the_variable_that_it_is_for(understand, text, value):
    state, reply = text.split(" > ")
    values = understand(HIRE, reply, state).values
    assert (" ".join(f"{name} {stored(values[name])}" for name in sorted(values)) or "-") == value
