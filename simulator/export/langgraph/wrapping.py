"""Breaking long lines of generated code, much as a formatter would."""

import re

WIDTH = 88
_STRING = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'""")
_STATEMENT = re.compile(r"(if |elif |return |assert |[\w.]+ = )(.*?)(:?)")


def wrapped(code: str) -> str:
    lines, in_docstring = [], False
    for line in code.split("\n"):
        text = line.strip()
        prose = in_docstring or text.startswith(('"""', "#"))
        if text == '"""' or (not in_docstring and text.startswith('"""') and not text.endswith('"""')):
            in_docstring = not in_docstring
        lines += [line] if prose else _broken(line[: len(line) - len(line.lstrip())], text, statement=True)
    return "\n".join(lines)


def _outline(text: str) -> str:
    """The text with its strings and the insides of its brackets blanked out."""
    depth, shown = 0, []
    for character in _STRING.sub(lambda found: "_" * len(found[0]), text):
        depth -= character in ")]}"
        shown.append("_" if depth else character)
        depth += character in "([{"
    return "".join(shown)


def _split(text: str, separator: str) -> list[str]:
    cuts = [found.end() for found in re.finditer(separator, _outline(text))]
    return [text[start:end].strip() for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]


def _operands(text: str) -> list[str]:
    for word in ("(?:if|else)", "or", "and"):
        if len(parts := _split(text, f" (?={word} )")) > 1:
            return parts
    return [text]


def _sentences(item: str, width: int) -> list[str]:
    """A long text as neighbouring literals. It is cut only after a space, which no escape holds."""
    text = item.removesuffix(",")
    if not _STRING.fullmatch(text):
        return [item]
    pieces = [""]
    for word in re.findall(r"[^ ]+ *| +", text[1:-1]):
        if pieces[-1] and len(pieces[-1] + word) > width - 3:
            pieces.append("")
        pieces[-1] += word
    *first, last = (f"{text[0]}{piece}{text[0]}" for piece in pieces)
    return [*first, last + item[len(text) :]]


def _broken(indent: str, text: str, statement: bool = False) -> list[str]:
    if len(indent + text) <= WIDTH:
        return [indent + text if text else ""]
    deeper = indent + "    "
    found = _STATEMENT.fullmatch(text) if statement else None
    if found and len(_operands(found[2])) > 1:
        return [f"{indent}{found[1]}(", *_broken(deeper, found[2]), f"{indent}){found[3]}"]
    if not statement and len(operands := _operands(text)) > 1 and not text.startswith("else "):
        return [line for operand in operands for line in _broken(indent, operand)]
    brackets = list(re.finditer(r"[(\[{]_+[)\]}]", _outline(text)))
    if not brackets:
        return [indent + text]
    start, end = max(brackets, key=lambda each: len(each[0])).span()
    inside = text[start + 1 : end - 1]
    items = _split(inside, ", ")
    if len(items) > 1 and (len(deeper + inside) > WIDTH or text[start] != "("):
        items[-1] += ","
    else:
        items = [inside]
    is_say = text[:start] == "s.say"
    pieces = [
        piece for item in items for piece in (_sentences(item, WIDTH - len(deeper)) if is_say else [item])
    ]
    body = [line for piece in pieces for line in _broken(deeper, piece)]
    return [indent + text[: start + 1], *body, indent + text[end - 1 :]]
