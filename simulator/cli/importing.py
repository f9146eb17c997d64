"""The command `import`."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from designer.errors import InputError, did_you_mean
from designer.formats import write_design
from designer.importers.merge import Kind, counted
from designer.importers.result import NO_HEADER, Choices, Header, UnknownColumnsError
from designer.model import Design
from designer.values import to_json
from simulator.workspace import Workspace, workshop_file
from simulator.workspace.import_reading import ImportPreview, Source, read_source


@dataclass(frozen=True)
class Destination:
    design: Design
    kind: Kind | None
    name: str
    phrases: Sequence[str]


def print_import(
    file: Path,
    columns: Sequence[str],
    operations: Sequence[str] | None,
    into: Destination | None,
    as_json: bool,
    data_dir: Path | None,
) -> None:
    try:
        with file.open("rb") as opened:
            content = opened.read(workshop_file.MAX_PACKED_BYTES + 1)  # the largest kind
        source = Source(file.name, content, kind=into.kind if into else None)
        design = into.design if into else None
        choices = Choices(
            {"": _roles(source, columns, design)} if columns else {}, _operations(source, operations)
        )
        arrival = read_source(replace(source, choices=choices), design)
        notes = [*map(_taken_for, arrival.headers), *_operations_taken(arrival, operations)]
        if into:
            merged = arrival.added_to(into.design, into.name, into.phrases)
            notes += [f"Added: {counted(into.design, merged.design) or 'nothing new'}.", *merged.notes]
            arrival = ImportPreview(merged.design, [*arrival.left_out, *merged.left_out])
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}.") from None
    except UnknownColumnsError as question:
        advice = f"Say it with --column 'HEADING=ROLE'. {_all_roles(question.headers)}"
        raise InputError(
            "\n".join([f"{file}: {question}", *map(_taken_for, question.headers), advice])
        ) from None
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    notes += [f"Not carried over: {line}" for line in arrival.left_out]
    if data_dir:
        Workspace(data_dir).import_export.accept(arrival)
        notes.append(f"Added to {data_dir}.")
    elif arrival.workshop and (arrival.workshop.versions or arrival.workshop.conversations):
        notes.append("Not carried over: its versions and conversations. To keep them, add --data-dir FOLDER.")
    print(to_json(arrival.design.document()) if as_json else write_design(arrival.design).rstrip("\n"))
    for note in notes:
        print(note, file=sys.stderr)


def _roles(source: Source, columns: Sequence[str], into: Design | None) -> dict[str, str]:
    if bare := [each for each in columns if "=" not in each]:
        raise InputError(f"--column {bare[0]}: write it as HEADING=ROLE.")
    pairs = (each.rpartition("=") for each in columns)
    roles = {heading.strip(): role.strip().lower() for heading, _, role in pairs}
    plain = Choices({"": {NO_HEADER: roles[NO_HEADER]}} if NO_HEADER in roles else {})
    headers = None
    # If the sheet cannot be read without the roles, there is nothing to check them against.
    with suppress(InputError):
        try:
            headers = read_source(replace(source, choices=plain), into if source.kind else None).headers
        except UnknownColumnsError as question:
            headers = question.headers
    if headers == []:
        raise InputError("--column: it has no columns to choose.")
    return {
        _heading_for(heading, role, headers) if headers and heading != NO_HEADER else heading: role
        for heading, role in roles.items()
    }


def _heading_for(heading: str, role: str, headers: list[Header]) -> str:
    """As the sheet spells it."""
    headings = {column.heading.casefold(): column.heading for header in headers for column in header.columns}
    if heading.casefold() not in headings:
        known = ", ".join(f"“{each}”" for each in headings.values())
        raise InputError(f"--column: there is no column “{heading}”. The headings are {known}.")
    if role and role not in headers[0].roles:
        hint = did_you_mean(role, headers[0].roles)
        raise InputError(f"--column: there is no role “{role}”.{hint} {_all_roles(headers)}")
    return headings[heading.casefold()]


def _all_roles(headers: list[Header]) -> str:
    roles = ", ".join(f"{name} ({label})" for name, label in headers[0].roles.items())
    return f"The roles are {roles}, or nothing for a column to leave out."


def _taken_for(header: Header) -> str:
    taken = ", ".join(f"“{column.heading}” = {column.role or '(not used)'}" for column in header.columns)
    return f"Columns of “{header.sheet}”: {taken}" if header.sheet else f"Columns: {taken}"


def _operations(source: Source, picked: Sequence[str] | None) -> Sequence[str] | None:
    if not picked:
        return None
    listed = read_source(replace(source, choices=Choices(operations=()))).operations
    if not listed:
        raise InputError("--operation: it is no OpenAPI file or MCP listing.")
    known = [name for each in listed for name in (each.id, each.detail)]
    if unknown := [name for name in picked if name not in known]:
        problem = f"--operation: there is no operation “{unknown[0]}”.{did_you_mean(unknown[0], known)}"
        lines = (f"  {each.id}  {each.detail}".rstrip() for each in listed)
        raise InputError("\n".join([f"{problem} The operations are:", *lines]))
    return picked


def _operations_taken(arrival: ImportPreview, picked: Sequence[str] | None) -> Iterator[str]:
    if arrival.operations:
        taken = [each.id for each in arrival.operations if each.chosen]
        how = "" if picked else " To take only some, add --operation ID."
        yield f"Operations ({len(taken)} of {len(arrival.operations)}): {', '.join(taken)}.{how}"
