"""Tiny designs, written inline and played in a line."""

from pathlib import Path
from textwrap import dedent

from designer.edits.flow import with_arrow_ids
from designer.formats import read_design
from simulator.kernel import KernelEngine, Program
from simulator.language import OfflineLanguage
from simulator.runs import run_scenario

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests" / "cases"
DESIGN_FILES = [*sorted(CASES.glob("*.yaml")), *sorted((ROOT / "samples").glob("*.yaml"))]


def design(text):
    return with_arrow_ids(read_design(dedent(text)))


def play(text, script="[]", **scenario):
    """The result of a script on a design. Further parts of the scenario are given as YAML."""
    parts = "".join(f", {key}: {value}" for key, value in {"expect": "{holds: ['true']}", **scenario}.items())
    program = Program(design(f"{dedent(text)}\nscenarios: {{it: {{script: {script}{parts}}}}}"))
    return run_scenario(KernelEngine(program), OfflineLanguage(program), program.design.scenarios["it"])
