from playwright.sync_api import expect

from tests.building import ROOT, design

# The map is painted on a canvas, so this notes where each line of text lands, and at what size.
NOTE_PAINTED_TEXT = """
    window.painted = {};
    const paint = CanvasRenderingContext2D.prototype.fillText;
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        const view = this.getTransform(), at = view.transformPoint({ x, y });
        const size = parseFloat(this.font.match(/[\\d.]+px/)[0]) * view.a;
        window.painted[text] = { x: at.x, y: at.y, size };
        return paint.apply(this, arguments);
    };
"""
DESK = design("""
    variables: {amount: {label: Amount, type: money}, email: {label: Email}}
    capabilities:
      refund: {label: Send refund, layer: action, inputs: [amount], takes: {amount: {max: 100}}}
    flow:
      states:
        ask: {label: How much, kind: ask, say: How much?, collect: [amount], next: [{to: pay}]}
        pay: {label: Pay it back, kind: call, use: [refund], next: [{event: error, to: sorry}, {to: done}]}
        sorry: {kind: end, outcome: failure, say: Sorry.}
        done: {kind: end}
""")


def open_map(person, design_id, address=""):
    person.page.add_init_script(NOTE_PAINTED_TEXT)
    person.visit(f"capabilities?design={design_id}{address}")


def painted(person, text):
    """All the text on the map, once it has this one."""
    canvas = person.page.frame_locator(".st-key-map iframe").locator("canvas")
    for _ in range(100):
        if text in canvas.evaluate("() => window.painted"):
            break
        person.page.wait_for_timeout(100)
    person.settle()
    return canvas, canvas.evaluate("() => window.painted")


def click_box(person, text, clicks=1):
    canvas, texts = painted(person, text)
    canvas.click(position={"x": texts[text]["x"], "y": texts[text]["y"]}, click_count=clicks)
    person.settle()


def open_variables(person):
    person.go("Data")
    person.page.get_by_role("tab", name="Variables").click()


def panel(person):
    return person.page.locator(".st-key-map-panel")


def test_the_sample_fits_a_projector_and_a_click_opens_a_tool(person, workspace):
    retail = (ROOT / "samples" / "retail.yaml").read_bytes()
    open_map(person, workspace.designs.upload("retail.yaml", retail))
    canvas, texts = painted(person, "Fetch the orders")
    expect(canvas).to_be_in_viewport(ratio=1)
    assert min(text["size"] for text in texts.values()) >= 14
    assert person.page.get_by_test_id("stMain").evaluate("(main) => main.scrollHeight <= main.clientHeight")
    for label in ["Fetch the orders", "Cancel the order"] * 2:
        click_box(person, label)
        expect(person.page.get_by_label("Name of the tool")).to_have_value(label)
    person.unfold("Purpose, goals and owner")
    expect(person.page.get_by_label("Owner", exact=True)).to_have_value("Payments team")
    person.unfold("Sample calls")
    expect(panel(person)).to_contain_text("go as expected: 2 of 2")
    open_variables(person)
    row = person.page.locator(".pick-table tr", has=person.page.get_by_role("button", name="Zip code"))
    expect(row).to_contain_text("Customer identified")
    row.click()
    expect(person.page.locator(".st-key-data-form strong").first).to_have_text("Zip code")


def test_a_contract_is_written_and_tried_from_an_empty_page(person, workspace):
    design_id = workspace.designs.start_blank("Desk")
    open_map(person, design_id)
    person.fill("First tool", "Send refund")
    assert "⚠ no goal needs it" in painted(person, "⚠ no goal needs it")[1]
    person.unfold("Purpose, goals and owner")
    person.pick("Kind of job", "Changes something")
    person.pick("Goals that need it", "Money returned")
    person.page.keyboard.press("Escape")
    assert "⚠ no goal needs it" not in painted(person, "Money returned")[1]

    person.pick("What goes in", "Amount")
    person.page.keyboard.press("Escape")
    person.unfold("Limits on what goes in")
    person.fill("The tool's own name for it", "cents")
    expect(person.page.get_by_role("combobox", name="It holds").last).to_have_value("An amount of money")
    person.fill("At most", "lots")
    expect(person.page.get_by_test_id("stToast")).to_contain_text("should be an amount")
    person.fill("At most", "100")
    person.unfold("What comes back")
    person.pick("New output", "Receipt")
    person.fill("A typical “Receipt” for “Worked”", "R1")

    person.unfold("Retries and backup")
    expect(panel(person)).to_contain_text("no box uses it yet")

    person.unfold("Sample calls")
    person.fill("New sample call", "Usual")
    expect(panel(person)).to_contain_text("cents = 100")
    expect(panel(person)).to_contain_text("Receipt = R1")
    person.fill("Amount", "101")
    expect(panel(person)).to_contain_text("Amount is 101, but must be at most 100")
    expect(panel(person)).to_contain_text("0 of 1")
    person.pick("Expected result", "An input is missing")
    expect(panel(person)).to_contain_text("1 of 1")
    saved = workspace.designs.open(design_id).design
    assert saved.capabilities["send_refund"].takes["amount"].max == 100
    assert saved.goals["money_returned"].needs == ["send_refund"]


def test_a_new_required_input_names_the_state_that_it_breaks(person, workspace):
    open_map(person, workspace.designs.add(DESK), "&select=refund")
    person.unfold("Limits on what goes in")
    expect(panel(person)).not_to_contain_text("Can break")
    person.pick("What goes in", "Email")
    person.page.keyboard.press("Escape")
    expect(panel(person)).to_contain_text("Can break “Pay it back”")
    person.click("Make it optional")
    expect(panel(person).locator(".item", has_text="Email")).to_contain_text("optional")
    expect(panel(person)).not_to_contain_text("Can break")


def test_the_inspector_tells_why_a_tool_was_not_called(person, workspace):
    person.visit(f"play?design={workspace.designs.add(DESK)}")
    person.say("250")
    person.click("Pay it back", within=person.page.locator(".feed.timeline"))
    expect(person.page.locator(".feed.facts")).to_contain_text("Amount is 250, but must be at most 100")


def test_markup_in_a_name_stays_text_and_a_double_click_opens_no_window(person, workspace):
    markup = "<b>a</b> *b*"
    marked = design(f"""
        variables: {{v: {{label: "{markup}"}}}}
        capabilities: {{"<img src=x>": {{label: "{markup}", inputs: [v]}}}}
        flow: {{states: {{only: {{}}}}}}
    """)
    open_map(person, workspace.designs.add(marked))
    tabs = person.page.context.pages
    click_box(person, markup)
    expect(panel(person).locator("strong").first).to_have_text(markup)
    click_box(person, markup, clicks=2)
    assert person.page.context.pages == tabs
    open_variables(person)
    expect(person.page.locator(".pick-table tbody th")).to_contain_text(markup)
