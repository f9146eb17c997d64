"""The command `export`."""

from pathlib import Path

from designer.errors import InputError, did_you_mean
from designer.model import Design
from designer.values import to_json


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
