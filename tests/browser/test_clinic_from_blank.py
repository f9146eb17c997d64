"""A small clinic is built with no YAML and no typed expression, and holds a real conversation."""

from playwright.sync_api import expect

from tests.browser.task_steps import add_next_box, new_task, relabel

SLOTS = """Free times in January

Day\tTime\tFree
8 Jan 2026\t9:00\tyes
8 Jan 2026\t11:30\tyes
9 Jan 2026\t10:00\tno
9 Jan 2026\t2pm\tyes
9 Jan 2026\t4:30 pm\tyes"""
VISITS = "Day,Time\n12/01/2026,8:30\n20/01/2026,13:00"


class Counting:
    """Passes a person's actions on. Each is one click or one field, and a drop-down is two clicks."""

    def __init__(self, person):
        self.person, self.count = person, 0

    def __getattr__(self, action):
        self.count += 2 if action == "pick" else 1
        return getattr(self.person, action)

    def tab(self, name):
        self.count += 1
        self.person.page.get_by_role("tab", name=name).click()
        self.person.settle()


def add_table(person, name, text):
    person.fill("Name of the table", name)
    person.fill("Paste cells from a sheet, or type the names of the columns", text)
    person.click("Add the table")


def use_table(person, box, table):
    person.select(box)
    person.pick("What it does", "Uses a tool")
    person.pick("Make a tool for a table", table)


def build_the_clinic(person):
    """Gives the clicks and fields that the FAQ took, and those that offering the free times took."""
    faq = Counting(person)
    faq.go("Data")
    faq.tab("Knowledge")
    faq.fill("New question", "Is there parking?")
    faq.fill("Answer", "Yes, behind the building.")

    Counting(person).tab("Tables")
    add_table(person, "Slots", SLOTS)
    person.click("New table")
    add_table(person, "Visits", VISITS)

    person.go("Flow")
    new_task(person, "Book a visit", ["I'd like to book an appointment", "I need to see a doctor"])
    relabel(person, "Book a visit", "Which day suits you?")
    person.pick("Details to collect", "Day")
    add_next_box(person, "Which day suits you?", "Find free times")
    offering = Counting(person)
    use_table(offering, "Find free times", "Slots")
    offering.click("Let the user choose from the results")
    add_next_box(person, "Choose: Slot", "Take the slot")
    use_table(person, "Take the slot", "Slots")
    add_next_box(person, "Take the slot", "Note the visit")
    use_table(person, "Note the visit", "Visits")

    new_task(person, "Cancel a visit", ["cancel my appointment", "I can't come to my visit"])
    relabel(person, "Cancel a visit", "List the visits")
    use_table(person, "List the visits", "Visits")
    person.click("Let the user choose from the results")
    add_next_box(person, "Choose: Visit", "Remove it")
    use_table(person, "Remove it", "Visits")
    return faq.count, offering.count


def test_a_clinic_built_from_blank_switches_task_takes_a_new_day_and_a_pick(person, workspace):
    person.visit()
    person.page.get_by_label("Name").fill("Clinic")
    person.click("Start blank")
    faq, offering = build_the_clinic(person)
    assert faq <= 5
    assert offering <= 10

    person.go("Play")
    for line, reply in [
        ("I need to see a doctor", "Which day suits you?"),
        ("is there parking?", "behind the building"),
        ("Thursday", "11:30"),
        ("first I need to cancel my other appointment", "13:00"),
        ("the first one", "Shall we go on with “Book a visit”?"),
        ("yes", "11:30"),
        ("actually, Friday instead", "16:30"),
        ("the second one", "anything else"),
    ]:
        person.say(line)
        expect(person.chat).to_contain_text(reply)

    design_id = person.page.url.partition("design=")[2].partition("&")[0]
    state = workspace.play.open(workspace.play.past(design_id)[0].id).history.moment
    assert (state.variables["day"], state.variables["slot"]["time"]) == ("2026-01-09", "16:30")
    friday = {"day": "2026-01-09", "time": "16:30"}
    changes = {table: [(c.before, c.after) for c in each] for table, each in state.table_changes.items()}
    assert changes == {
        "visits": [({"day": "2026-01-12", "time": "08:30"}, None), (None, friday)],
        "slots": [(friday | {"free": True}, friday | {"free": False})],
    }
