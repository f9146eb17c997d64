"""Keeping the data, which holds all that was typed, from the machine's other users."""

import stat
from contextlib import suppress
from pathlib import Path

# The default data folder also holds the downloaded sentence model.
_ALSO_OURS = ("encoder", ".DS_Store")


def keep_private(database: Path) -> None:
    """A folder that holds anything else is not ours to close. SQLite's own files take the database's mode."""
    with suppress(OSError):  # some drives have no modes
        beside = list(database.parent.iterdir())
        ours = [path for path in beside if path.name.startswith(database.name)]
        if all(path in ours or path.name in _ALSO_OURS for path in beside):
            ours.append(database.parent)
        for path in ours:
            with suppress(FileNotFoundError):  # the log goes with the last connection
                if (mode := stat.S_IMODE(path.stat().st_mode)) & 0o077:
                    path.chmod(mode & 0o700)
