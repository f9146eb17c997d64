"""Starting the app."""

import os
import socket
import subprocess
import sys
from pathlib import Path

from designer.errors import InputError
from simulator.resources import APP_FOLDER, DATA_DIR_VARIABLE, MODEL_VARIABLE

LOOPBACK = "127.0.0.1"


def serve(port: int, data_dir: Path | None, model: str | None) -> int:
    from simulator.workspace import Workspace

    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        raise InputError(
            f"Port {port} cannot be used: {os.strerror(error.errno or 0)}. Try --port."
        ) from None
    # Opened here first, so that a folder which cannot be used is reported in the terminal.
    folder = Workspace(data_dir).folder
    os.environ[DATA_DIR_VARIABLE] = str(folder)
    os.environ[MODEL_VARIABLE] = model or ""
    print(f"Tableread is at http://{LOOPBACK}:{port} and keeps its data in {folder}", flush=True)
    script = str(APP_FOLDER / "app.py")
    options = [f"--server.address={LOOPBACK}", f"--server.port={port}"]
    command = [sys.executable, "-m", "streamlit", "run", script, *options]
    if os.name != "nt":
        # The server takes this process's place, so that ending the command ends the server.
        os.execv(sys.executable, command)
    return subprocess.call(command)
