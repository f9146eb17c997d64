"""The results of `test` as JUnit XML, which CI services read."""

import os
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from designer.errors import InputError
from simulator.conversation.history import Secrets
from simulator.export.common import legible
from simulator.kernel import Program
from simulator.scenarios import ScenarioResult


def check_report_path(path: Path, design_file: Path) -> None:
    if os.path.realpath(path) == os.path.realpath(design_file):
        raise InputError(f"--junit: “{path}” is the design itself. Give the report a path of its own.")


def write_junit(path: Path, program: Program, results: dict[str, ScenarioResult]) -> None:
    try:
        if not path.parent.exists():
            path.parent.mkdir(parents=True)
        path.write_text(junit_xml(program, results), encoding="utf-8")
    except OSError as error:
        raise InputError(f"--junit: “{path}” cannot be written: {error.strerror}.") from None


def junit_xml(program: Program, results: dict[str, ScenarioResult]) -> str:
    title = program.design.name or "Scenarios"
    failed = sum(not result.passed for result in results.values())
    counts = {"tests": str(len(results)), "failures": str(failed), "errors": "0"}
    root = Element("testsuites", counts)
    suite = SubElement(root, "testsuite", {"name": title} | counts)
    for name, result in results.items():
        masked = Secrets(program, result.history).text
        case = SubElement(suite, "testcase", name=masked(name), classname=title)
        if first := result.first_mismatch:
            story = [result.narrative.summary] if result.narrative else []
            failure = SubElement(case, "failure", message=masked(first.text), type=first.key)
            failure.text = masked("\n".join([*result.failures, *story]))
    indent(root)
    body = legible(tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'
