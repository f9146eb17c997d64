"""The sentence encoder's files: where they are kept, installing them, and loading them."""

import hashlib
import os
import shutil
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from platformdirs import user_data_path

from designer.errors import InputError
from designer.i18n import tr
from designer.text.encoder import Embedding, Encoder

ENCODER_DIR_VARIABLE = "TABLEREAD_ENCODER_DIR"
REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"

_MODEL, _TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
# The thresholds are calibrated for exactly these weights.
_SHA256 = {
    _TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    _MODEL: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}
_loading = Lock()


def encoder_folder() -> Path:
    """One for each user, whichever folder the database is in."""
    return Path(os.environ.get(ENCODER_DIR_VARIABLE) or user_data_path("tableread") / "encoder")


def installed_encoder() -> Encoder | None:
    """None if the files are missing or damaged, or cannot run on this machine."""
    folder = encoder_folder()
    try:
        # With these in the cache's key, a running process notices another's download.
        written = tuple((folder / name).stat().st_mtime_ns for name in _SHA256)
    except OSError:
        return None
    with _loading:
        return _load_if_sound(folder, written)


def install_encoder(source: Path | None = None) -> None:
    """Download the files, or copy them from a folder. Does nothing if they are installed already."""
    folder = encoder_folder()
    if not _is_sound(folder):
        try:
            (folder / _MODEL).parent.mkdir(parents=True, exist_ok=True)
            # Each file is checked before it takes its place, so no process ever sees half of one.
            with TemporaryDirectory(dir=folder) as staging:
                for name in _SHA256:
                    file = _copy(source, name, staging) if source else _download(name, staging)
                    if not _matches(file, name):
                        raise InputError(
                            tr("“{name}” is damaged, or belongs to another model.", name=Path(name).name)
                        )
                    file.replace(folder / name)
        except OSError as error:
            raise InputError(
                tr("The model cannot be put in {folder}: {cause}", folder=folder, cause=error.strerror)
            ) from None
    if installed_encoder() is None:
        try:
            _load(folder)
        except Exception as error:
            raise InputError(tr("The model cannot run on this computer: {cause}", cause=error)) from None


def _copy(source: Path, name: str, staging: str) -> Path:
    # A browser saves both files side by side; a copy of the repository keeps one in onnx/.
    for file in (source / name, source / Path(name).name):
        if file.is_file():
            return Path(shutil.copyfile(file, Path(staging, file.name)))
    raise InputError(tr("There is no “{name}” in {folder}.", name=Path(name).name, folder=source))


def _download(name: str, staging: str) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url

    endpoint = (os.environ.get("HF_ENDPOINT") or constants.ENDPOINT).rstrip("/")
    try:
        # Asked once first, because with no network the download itself retries for minutes.
        url = hf_hub_url(REPOSITORY, name, revision=REVISION, endpoint=endpoint)
        get_hf_file_metadata(url, token=False, timeout=constants.HF_HUB_ETAG_TIMEOUT, endpoint=endpoint)
        return Path(
            hf_hub_download(
                REPOSITORY, name, revision=REVISION, local_dir=staging, endpoint=endpoint, token=False
            )
        )
    except Exception as error:
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise InputError(
            tr("The model could not be downloaded from {address}: {cause}", address=endpoint, cause=cause)
        ) from None


def _matches(file: Path, name: str) -> bool:
    try:
        with file.open("rb") as opened:
            return hashlib.file_digest(opened, "sha256").hexdigest() == _SHA256[name]
    except OSError:
        return False


def _is_sound(folder: Path) -> bool:
    return all(_matches(folder / name, name) for name in _SHA256)


@lru_cache(maxsize=4)
def _load_if_sound(folder: Path, _written: tuple[int, ...]) -> Encoder | None:
    try:
        return _load(folder) if _is_sound(folder) else None
    except Exception:
        # A Windows without the Visual C++ runtime, say. `install_encoder` gives the cause.
        return None


def _load(folder: Path) -> Encoder:
    # Otherwise ONNX Runtime reports to Microsoft, from the moment that it is imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import numpy as np
    import onnxruntime
    from tokenizers import Tokenizer

    editable = Tokenizer.from_file(folder / _TOKENIZER)
    editable.padding = None
    tokenizer = editable.compile()
    options = onnxruntime.SessionOptions()
    # One sentence is too little work to share out, and idle threads would spin on a core.
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(folder / _MODEL, options, providers=["CPUExecutionProvider"])

    def embed(text: str) -> Embedding:
        # Half of a surrogate pair is no text to the tokenizer.
        ids = np.array([tokenizer.encode(text.encode(errors="replace").decode()).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        pooled: Embedding = session.run(None, inputs)[0][0].mean(axis=0)
        return pooled

    return Encoder(embed)
