"""What import-linter cannot see: which names a page takes from a module that it may import."""

import ast
import importlib
import inspect

from tests.building import ROOT

# These hold an engine, or work for the Workspace's parts, beside the types that pages need.
MIXED = ("simulator.kernel", "simulator.narratives", "simulator.workspace", "designer.patterns")
# Each only reads or words what it is given.
PLAIN_READS = {
    "agents_buttons",
    "buttons_after",
    "first_in_view",
    "message_at",
    "offers_in",
    "rulings_among",
    "story_language",
    "value_from",
    "ways_to_end_the_wait",
    "wording_of",
    "words_for",
}


def taken_by(path):
    """Each as a module and a name, whether it is imported by name or read as `kernel.name`."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        match node:
            case ast.ImportFrom(module=module, names=names) if module.startswith(MIXED):
                if module != "simulator.narratives.names":
                    yield from ((module, each.name) for each in names)
            case ast.Attribute(value=ast.Name(id="kernel"), attr=name):
                yield "simulator.kernel", name


def test_pages_take_only_types_constants_and_plain_reads_from_modules_that_also_do_work():
    taken = {pair for path in [ROOT / "app.py", *(ROOT / "pages").rglob("*.py")] for pair in taken_by(path)}
    found = {name: getattr(importlib.import_module(module), name) for module, name in taken}
    assert {name for name, thing in found.items() if inspect.isroutine(thing)} == PLAIN_READS
    assert not [name for name in found if name.endswith(("Engine", "Store"))]
