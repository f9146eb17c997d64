"""Records the README's animation from the running app: sketch, fail and fix."""

from io import BytesIO

from PIL import Image

from tests.browser.driver import ROOT, person_at_a_fresh_app

SIZE = (1092, 614)


def main():
    frames, durations = [], []
    with person_at_a_fresh_app() as person:
        page = person.page

        def hold(seconds):
            person.settle()
            page.wait_for_timeout(400)
            frames.append(Image.open(BytesIO(page.screenshot())).convert("RGB").resize(SIZE, Image.LANCZOS))
            durations.append(int(seconds * 1000))

        person.visit()
        page.get_by_label("Name").fill("Refund desk")
        person.click("Start blank")
        person.add_box((420, 160), "How can I help?", then="Tab")
        hold(1)
        for label, then in (
            ("Which order is it?", "Tab"),
            ("Shall I refund it?", "Tab"),
            ("Refund paid", "Enter"),
        ):
            person.type(label, then)
            hold(0.7)
        person.add_box((760, 290), "Fetch a manager")
        page.mouse.click(800, 650)
        hold(1)
        person.click("Try it")
        page.get_by_test_id("stChatInputTextArea").fill("I want to complain")
        hold(1.2)
        person.say("I want to complain")
        hold(2.2)
        person.go("Play")
        person.click("Thumbs down")
        person.pick("The arrow leads to", "Fetch a manager")
        page.get_by_text("Tried:").first.wait_for()
        hold(3.5)
        person.click("Apply the fix and replay")
        page.mouse.move(0, 0)
        hold(3.5)
    first, *rest = (frame.quantize(128, dither=Image.Dither.NONE) for frame in frames)
    path = ROOT / "docs" / "pictures" / "sketch-fail-fix.gif"
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


if __name__ == "__main__":
    main()
