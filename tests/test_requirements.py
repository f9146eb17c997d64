"""Whatever the source imports is declared, and not just brought in by another package."""

import ast
import sys
import tomllib
from functools import cache
from importlib.metadata import packages_distributions, version

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.building import ROOT

LINES = (line.partition("#")[0].strip() for line in (ROOT / "requirements.txt").read_text().splitlines())
REQUIRED = [Requirement(line) for line in LINES if line]
OURS = {"designer", "simulator", "pages"}
# An exported project has its own requirements. The app only copies these files, and the tests run them.
EXPORTED = ROOT / "simulator" / "export" / "langgraph" / "agent"
providers = cache(packages_distributions)


def undeclared(files, requirements, ours):
    declared = {canonicalize_name(each.name) for each in requirements}
    imported = {}
    for file in files:
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0]: file.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported[node.module.partition(".")[0]] = file.name
    assert "pydantic" in imported
    return {
        module: file
        for module, file in imported.items()
        if module not in {*sys.stdlib_module_names, *ours}
        and declared.isdisjoint(map(canonicalize_name, providers().get(module, [module])))
    }


def test_the_app_declares_what_it_imports():
    files = [ROOT / "app.py", *(file for package in OURS for file in (ROOT / package).rglob("*.py"))]
    assert undeclared([file for file in files if EXPORTED not in file.parents], REQUIRED, OURS) == {}


def test_the_dev_extra_covers_the_exported_code():
    dev = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]["dev"]
    assert undeclared(EXPORTED.rglob("*.py"), [*REQUIRED, *map(Requirement, dev)], {*OURS, "agent"}) == {}


def test_streamlit_is_held_to_the_minor_version_that_is_tested():
    allowed = next(each.specifier for each in REQUIRED if each.name == "streamlit")
    major, minor = map(int, version("streamlit").split(".")[:2])
    assert [f"{major}.{minor + step}.0" in allowed for step in (-1, 0, 1)] == [False, True, False]
