"""The examples in the docs are run, and the reference pages are complete."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from designer.checks import check_design
from designer.formats import read_design
from designer.model.fields import Part
from simulator.cli.commands import app
from simulator.kernel import KernelEngine, Program
from simulator.nlu import OfflineLanguage
from simulator.scenarios import run_scenario
from tests.building import ROOT

GUIDE, REFERENCE = ROOT / "docs" / "guide", ROOT / "docs" / "reference"
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
}
MANUAL = "\n".join(PAGES.values())


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


@pytest.mark.parametrize("text", blocks("yaml"), ids=lambda text: text.split("\n")[1])
def test_an_example_design_is_sound_and_its_scenarios_pass(text):
    program = Program(design := read_design(text))
    results = [
        run_scenario(KernelEngine(program), OfflineLanguage(program), s) for s in design.scenarios.values()
    ]
    faults = [finding.message for finding in check_design(design) if finding.severity == "error"]
    assert (faults, [result.failures for result in results if not result.passed]) == ([], [])


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize(
    "example", [e for block in blocks("console") for e in re.split(r"(?m)^\$ ", block) if e]
)
def test_an_example_command_prints_what_is_shown(example, encoder):
    command, _, shown = example.partition("\n")
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(
        command, shell=True, cwd=ROOT, env=os.environ | path, capture_output=True, encoding="utf-8"
    )
    assert done.stdout == shown


def test_the_python_example_gives_what_is_shown(monkeypatch):
    monkeypatch.chdir(ROOT)
    page = str(REFERENCE / "command-line.md")
    failed, tried = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


def test_every_command_and_flag_is_documented():
    main, page = get_command(app), PAGES[REFERENCE / "command-line.md"]
    flags = {
        flag
        for each in [main, *main.commands.values()]
        for p in each.params
        for flag in p.opts
        if "--" in flag
    }
    assert [word for word in [*(f"## {name}" for name in main.commands), *flags] if word not in page] == []


def test_every_key_of_the_design_file_is_documented():
    keys = {
        field.alias or name for part in Part.__subclasses__() for name, field in part.model_fields.items()
    }
    assert [key for key in keys if not re.search(rf"`[^`\n]*\b{key}\b[^`\n]*`", MANUAL)] == []


def test_the_readme_lists_every_page():
    listed = PAGES[ROOT / "README.md"]
    pages = [path.relative_to(ROOT).as_posix() for path in PAGES if path.name != "README.md"]
    assert [page for page in pages if f"]({page})" not in listed] == []


def test_every_guide_page_has_a_picture_and_no_code_block():
    guide = {path.name: text for path, text in PAGES.items() if path.parent == GUIDE}
    assert guide
    assert [name for name, text in guide.items() if "![" not in text or "```" in text] == []


def test_every_link_leads_to_a_file():
    links = [(path, link) for path, text in PAGES.items() for link in re.findall(r"\]\(([^)#:]+)[)#]", text)]
    assert [link for path, link in links if not (path.parent / link).exists()] == []


def test_every_link_to_a_heading_finds_it():
    def anchors(text):
        return {
            re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in re.findall(r"(?m)^#+ (.*)", text)
        }

    links = [
        (path, *link) for path, text in PAGES.items() for link in re.findall(r"\]\(([^)#:]*)#([^)]+)\)", text)
    ]
    pages = [
        (PAGES[(path.parent / file).resolve() if file else path], anchor) for path, file, anchor in links
    ]
    assert [anchor for text, anchor in pages if anchor not in anchors(text)] == []
