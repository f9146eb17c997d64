"""The commands `import` and `export`."""

import sys
from pathlib import Path

from designer.errors import InputError, did_you_mean
from designer.formats import write_design
from designer.model import Design
from designer.values import to_json


def print_import(file: Path, as_json: bool, data_dir: Path | None) -> None:
    from designer.importers import ending_of, import_file
    from simulator.workspace import Workspace, workshop_file
    from simulator.workspace.import_export import ImportPreview

    try:
        with file.open("rb") as opened:
            content = opened.read(workshop_file.MAX_PACKED_BYTES + 1)  # the largest kind
        if ending_of(file.name) == workshop_file.ENDING:
            workshop = workshop_file.unpack(content)
            arrival = ImportPreview(workshop.design, [], workshop)
        else:
            imported = import_file(file.name, content)
            arrival = ImportPreview(imported.design, imported.left_out)
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}.") from None
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    notes = [f"Not carried over: {line}" for line in arrival.left_out]
    if data_dir:
        Workspace(data_dir).import_export.accept(arrival)
        notes.append(f"Added to {data_dir}.")
    elif arrival.workshop and (arrival.workshop.versions or arrival.workshop.conversations):
        notes.append("Not carried over: its versions and conversations. To keep them, add --data-dir FOLDER.")
    print(to_json(arrival.design.document()) if as_json else write_design(arrival.design).rstrip("\n"))
    for note in notes:
        print(note, file=sys.stderr)


def write_export(design: Design, source: Path, to: str, out: Path, force: bool, as_json: bool) -> None:
    from simulator.export.formats import FORMATS

    if to.lower() not in FORMATS:
        raise InputError(
            f"--to: there is no format “{to}”.{did_you_mean(to, FORMATS) or ' ' + ', '.join(FORMATS)}"
        )
    made = FORMATS[to.lower()].make(design)
    files = (
        {out: made} if isinstance(made, bytes) else {out / path: content for path, content in made.items()}
    )
    try:
        for path in (path for path in files if path.is_file()):
            if path.samefile(source):
                raise InputError(f"--out: {path} is the design file itself.")
            # Engineers fill in the project's files.
            if path != out and not force and path.read_bytes() != files[path]:
                raise InputError(
                    f"--out: {path} is there with other content. Pick a new folder, or add --force."
                )
        for path, content in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    except OSError as error:
        raise InputError(f"--out: {error.filename or out}: {error.strerror}.") from None
    print(to_json({"files": list(map(str, files))}) if as_json else f"Wrote {out}")
