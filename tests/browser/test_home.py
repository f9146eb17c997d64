import subprocess
import sys
import zipfile

from playwright.sync_api import expect

from tests.browser.driver import ROOT, Person, Server


def upload(person, name, content):
    person.page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/yaml", "buffer": content}
    )


def test_a_design_is_renamed_downloaded_deleted_restored_and_uploaded(person, workspace):
    page, design_id = person.page, workspace.designs.start_blank("First draft")
    person.visit()
    row = page.locator(f".st-key-design-{design_id}")
    person.click("More", within=row)
    person.fill("Rename", "Second draft")
    expect(row).to_contain_text("Second draft")
    with page.expect_download() as download:
        person.click("Download")
    content = download.value.path().read_bytes()
    person.click("Delete")
    expect(row).to_have_count(0)
    person.unfold("Deleted designs")
    person.click("Restore", within=page.locator(f".st-key-restore-{design_id}"))
    expect(row).to_be_visible()

    person.click("Import a file or a text")
    upload(person, "broken.yaml", content + b"setings: {}\n")
    expect(page.get_by_role("alert")).to_contain_text("Line 6: setings: “setings” is not a known key.")
    upload(person, "whole.yaml", content)
    expect(page.locator(".design-name")).to_have_text("Second draft (2)")


def test_every_sample_has_a_card_on_the_first_screen_that_opens_it(person):
    person.visit()
    names = {file.stem for file in (ROOT / "samples").glob("*.yaml")}
    assert names
    # A sample's Chinese twin takes its place only for a Chinese reader.
    for name in names - {f"{name}_zh" for name in names}:
        expect(person.page.locator(f".st-key-sample-{name}")).to_be_in_viewport(ratio=1)
        expect(person.page.locator(f".st-key-sample-{name} img")).to_be_visible()
    card = person.page.locator(".st-key-sample-permit_zh")
    expect(card).to_contain_text("改了地址要重新核验")
    corner = card.bounding_box()
    person.page.mouse.click(corner["x"] + 15, corner["y"] + 15)
    expect(person.chat.locator(".agent")).to_contain_text("居住证线上服务")


def test_recent_work_comes_first_and_opens_from_the_keyboard(person, workspace):
    page, ids = person.page, [workspace.designs.start_blank(f"Desk {n}") for n in range(7)]
    person.visit()
    cards, samples = page.locator("[class*=st-key-design-]"), page.locator("[class*=st-key-sample-]")
    expect(cards).to_have_count(5)
    assert cards.first.bounding_box()["y"] < samples.first.bounding_box()["y"]
    expect(samples.last).to_be_in_viewport(ratio=1)
    person.click("Show older designs (2)")
    expect(cards).to_have_count(7)
    page.locator(f".st-key-design-{ids[0]}").get_by_role("button", name="Open").press("Enter")
    expect(page.locator(".design-name")).to_have_text("Desk 0")


def test_a_wheel_serves_the_app_and_its_samples_from_any_folder(person, tmp_path):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", str(tmp_path), str(ROOT)]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    installed = Server(tmp_path, cwd=tmp_path).start(PYTHONPATH=str(tmp_path / "site"))
    try:
        visitor = Person(person.page, installed)
        visitor.visit()
        visitor.click("Talk to it", within=visitor.page.locator(".st-key-sample-retail"))
        expect(visitor.chat.locator(".agent")).to_have_count(1)
        # Python caches what it imports, which shows that it was the wheel's pages that ran.
        assert list((tmp_path / "site" / "simulator" / "_app" / "pages" / "widgets").glob("__pycache__"))
    finally:
        installed.kill()
