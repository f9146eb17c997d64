"""Where the app's own files are: in the checkout, or else inside the installed package."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# The checkout comes first, because an editable install leaves a stale copy in the package.
APP_FOLDER = _PACKAGE.parent if (_PACKAGE.parent / "pages" / "widgets").is_dir() else _PACKAGE / "_app"
SAMPLES_FOLDER = APP_FOLDER / "samples"

# How the command tells the server that it starts where the database is, the model, and the passcode.
DATA_DIR_VARIABLE = "TABLEREAD_DATA_DIR"
MODEL_VARIABLE = "TABLEREAD_MODEL"
PASSCODE_VARIABLE = "TABLEREAD_PASSCODE"
