"""The messages in the source and the report's templates. `make catalogue` runs this, to update zh.po."""

import ast
import re
from pathlib import Path

from babel.messages import Catalog, pofile
from jinja2 import Environment
from jinja2.ext import extract_from_ast

from designer.i18n import CATALOGUE
from simulator.workspace.samples import gallery_in

ROOT = Path(__file__).parents[1]
TEMPLATES = ROOT / "simulator" / "export" / "report" / "templates"
# How many of each function's first arguments are its message.
MARKERS = {"tr": 1, "tr_noop": 1, "trn": 2, "trc": 2}

# Their words are for a model, a program or a terminal, or are what messages are matched against.
NOT_SHOWN = (
    "designer/text/",
    "simulator/cli/",
    "simulator/nlu/entities/free_text/",
    "simulator/export/langgraph/",
)
_PROSE = re.compile(
    r"^[A-Z][a-z]+[.:…]?$|[A-Za-z]{2,},? [a-z]{2}|^[A-Z][a-z]+ X|^X [a-z]{2}|^[A-Z][a-z]+ an? "
)
_CODE = re.compile(
    r"^\s*(select|insert|update|delete|alter|create) .*\b(from|into|set|table|index)\b"
    r"|\\[bsdw]|\(\?|^<\w+ class",
    re.S,
)
_CLASSES = {
    name
    for path in (ROOT / "pages").rglob("*.css")
    for name in re.findall(r"\.([a-z]+)", path.read_text("utf-8"))
}


def source_files():
    folders = [ROOT / name for name in ("designer", "simulator", "pages")]
    return [ROOT / "app.py", *sorted(path for folder in folders for path in folder.rglob("*.py"))]


def _called(node):
    return getattr(node.func, "id", getattr(node.func, "attr", "")) if isinstance(node, ast.Call) else ""


def _marked(tree):
    for node in ast.walk(tree):
        if _called(node) in MARKERS:
            yield node, node.args[: MARKERS[_called(node)]]


def _marked_calls():
    """Each with its file, its function and its message. An argument that is no literal is None."""
    for path in source_files():
        for call, arguments in _marked(ast.parse(path.read_text(encoding="utf-8"))):
            texts = tuple(each.value if isinstance(each, ast.Constant) else None for each in arguments)
            yield path, _called(call), texts
    for path in sorted(TEMPLATES.glob("*.html")):
        template = Environment().parse(path.read_text(encoding="utf-8"))
        for _, function, texts in extract_from_ast(template, list(MARKERS)):
            yield path, function, (texts if isinstance(texts, tuple) else (texts,))[: MARKERS[function]]


def messages():
    """Every message as its context and id, with the files that have it. A plural's id is a pair."""
    found = {}
    for path, function, texts in _marked_calls():
        if None not in texts:
            key = {"trc": texts, "trn": (None, texts)}.get(function, (None, texts[0]))
            found.setdefault(key, set()).add(path.relative_to(ROOT).as_posix())
    for sample in gallery_in("en"):
        for text in (
            (sample.name, sample.note) if sample in gallery_in("zh") and sample.note.isascii() else ()
        ):
            found[None, text] = {f"samples/{sample.path.name}"}
    return found


def unmarked(path):
    """English strings that are not marked for translation. A statement with `# not shown` is skipped."""
    source = path.read_text(encoding="utf-8")
    tree, lines = ast.parse(source), source.split("\n")
    passed = {each for _, arguments in _marked(tree) for each in arguments if isinstance(each, ast.Constant)}
    for node in ast.walk(tree):
        is_simple = isinstance(node, ast.stmt) and not hasattr(node, "body")
        if (
            (is_simple and any("# not shown" in line for line in lines[node.lineno - 1 : node.end_lineno]))
            or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
            or (isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") == "__all__")
            or isinstance(node, ast.Assert)
            or _called(node) in ("exception", "compile", "TypeVar")
        ):
            passed |= set(ast.walk(node))
        for annotation in filter(None, [getattr(node, "annotation", None), getattr(node, "returns", None)]):
            passed |= set(ast.walk(annotation))
        if isinstance(node, ast.JoinedStr):
            passed |= set(node.values)
    for node in ast.walk(tree):
        if node in passed or not isinstance(node, ast.Constant | ast.JoinedStr):
            continue
        parts = node.values if isinstance(node, ast.JoinedStr) else [node]
        text = "".join(str(part.value) if isinstance(part, ast.Constant) else "X" for part in parts)
        is_text = isinstance(node, ast.JoinedStr) or isinstance(node.value, str)
        if is_text and _PROSE.search(text) and not _CODE.search(text) and not set(text.split()) <= _CLASSES:
            yield f"{path.relative_to(ROOT)}:{node.lineno}: {text[:70]!r}"


def read_catalogue():
    with CATALOGUE.open("rb") as file:
        return pofile.read_po(file)


def write_catalogue(chinese):
    """`chinese` is by context and id. A message that it lacks is left empty, for someone to fill."""
    catalogue = Catalog(locale="zh")
    for (context, message), files in messages().items():
        text = chinese.get((context, message), "")
        strings = text if isinstance(message, str) else (text,)
        added = catalogue.add(message, strings, [(min(files), None)], context=context)
        added.flags.clear()
    with CATALOGUE.open("wb") as file:
        file.write(_HEADER.encode())
        pofile.write_po(file, catalogue, width=0, omit_header=True)


def chinese_in(catalogue):
    return {(each.context, each.id): "".join(each.string) for each in catalogue if each.id}


_HEADER = """# Tableread in Chinese. `make catalogue` adds new messages, and drops those that are gone.
msgid ""
msgstr ""
"Language: zh\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=1; plural=0;\\n"

"""

if __name__ == "__main__":
    write_catalogue(chinese_in(read_catalogue()))
