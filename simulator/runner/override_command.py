"""An operator's `/override`, as it is typed in the chat."""

import re
from difflib import get_close_matches

from designer.errors import InputError, did_you_mean
from designer.formats.form_values import read_typed
from designer.i18n import commas, sentences, tr, tr_noop
from designer.model import Design, Section
from designer.values import Value, show
from simulator.kernel import Override

_COMMAND = re.compile(r"\s*[/／]([a-z]+)(.*)", re.IGNORECASE | re.DOTALL)
_GO_TO = re.compile(r"(?:to\s|到)\s*(\S.*)", re.IGNORECASE | re.DOTALL)
_USAGE = tr_noop(
    "Type “/override” to skip this step, “/override to <box>” or “/override <variable> = <value>”."
)
_SEVERAL = {
    "states": tr_noop("More than one box is called “{name}”. Use its id: {ids}."),
    "variables": tr_noop("More than one variable is called “{name}”. Use its id: {ids}."),
}
_NONE = {
    "states": tr_noop("There is no box “{name}”."),
    "variables": tr_noop("There is no variable “{name}”."),
}


def read_override(design: Design, text: str) -> Override | None:
    """Parses an `/override` command. None if the text is an ordinary message."""
    command = _COMMAND.fullmatch(text)
    if not command or not get_close_matches(command[1].lower(), ["override"], cutoff=0.75):
        return None
    if command[1].lower() != "override":
        raise InputError(sentences(tr("There is no command “/{command}”.", command=command[1]), tr(_USAGE)))
    rest = command[2].strip()
    if not rest:
        return Override(skip=True)
    name, *value = (part.strip() for part in re.split("[=＝]", rest, maxsplit=1))
    if (target := _GO_TO.fullmatch(rest)) and not (value and _called(design, "variables", name)):
        return Override(to=_only(design, "states", target[1]))
    if not (name and value and value[0]):
        raise InputError(tr(_USAGE))
    variable = _only(design, "variables", name)
    return Override({variable: _value(design, variable, value[0])})


def _called(design: Design, section: Section, name: str) -> list[str]:
    parts, wanted = design.section(section), name.strip("\"“”'").casefold()
    if name in parts:
        return [name]
    return [part for part in parts if wanted in (part.casefold(), design.label_of(section, part).casefold())]


def _only(design: Design, section: Section, name: str) -> str:
    found = _called(design, section, name)
    if len(found) > 1:
        raise InputError(tr(_SEVERAL[section], name=name, ids=commas(found)))
    if not found:
        labels = [design.label_of(section, part) for part in design.section(section)]
        raise InputError(tr(_NONE[section], name=name[:80]) + did_you_mean(name, labels))
    return found[0]


def _value(design: Design, name: str, text: str) -> Value:
    variable, label = design.variables[name], design.label_of("variables", name)
    if variable.formula:
        raise InputError(
            tr("“{variable}” is worked out by a formula. Set what it is worked out from.", variable=label)
        )
    for option in variable.options:
        if variable.type != "list" and show(option).casefold() == text.casefold():
            return option
    try:
        return read_typed(text, variable.type)
    except InputError:
        if variable.secret:
            raise InputError(tr("“{variable}” cannot hold that value.", variable=label)) from None
        raise
