"""Starting the app."""

import errno
import os
import socket
import subprocess
import sys
from pathlib import Path

from designer.errors import InputError
from simulator.server.addresses import EVERY_NETWORK, allowed_hosts, family_of, is_loopback, sites
from simulator.server.app_files import APP_FOLDER, DATA_DIR_VARIABLE, MODEL_VARIABLE, PASSCODE_VARIABLE
from simulator.server.passcode import SHORTEST_PASSCODE, new_passcode


def with_host_spelled_out(arguments: list[str]) -> list[str]:
    """`--host` alone means every network. Typer has no option whose value may be left out."""
    followers = [*arguments[1:], "-"]
    return [
        f"--host={EVERY_NETWORK}" if argument == "--host" and follower.startswith("-") else argument
        for argument, follower in zip(arguments, followers, strict=False)
    ]


def serve(host: str, port: int, passcode: str | None, data_dir: Path | None, model: str | None) -> int:
    from simulator.workspace import Workspace

    if passcode is not None and len(passcode.strip()) < SHORTEST_PASSCODE:
        raise InputError(f"A passcode needs at least {SHORTEST_PASSCODE} characters.")
    host = host.strip() or EVERY_NETWORK
    _try_listening(host, port)
    # Opened here first, so that a folder which cannot be used is reported in the terminal.
    folder = Workspace(data_dir).folder
    print(f"Tableread is at {' and '.join(sites(host, port))} and keeps its data in {folder}", flush=True)
    if passcode is None and not is_loopback(host):
        passcode = new_passcode()
        print(f"The passcode is {passcode}. Guests need none: invite them from Present.", flush=True)
    os.environ[DATA_DIR_VARIABLE] = str(folder)
    os.environ[MODEL_VARIABLE] = model or ""
    os.environ[PASSCODE_VARIABLE] = passcode or ""
    script = str(APP_FOLDER / "app.py")
    options = [f"--server.address={host}", f"--server.port={port}"]
    options += [f"--server.allowedHosts={name}" for name in allowed_hosts(host, bool(passcode))]
    return _become([sys.executable, "-m", "streamlit", "run", script, *options])


def _become(command: list[str]) -> int:
    if os.name != "nt":
        # The server takes this process's place, so that ending the command ends the server.
        os.execv(sys.executable, command)
    return subprocess.call(command)


def _try_listening(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=family_of(host)).close()
    except OSError as error:
        if error.errno in (errno.EADDRINUSE, errno.EACCES):
            raise InputError(
                f"Port {port} cannot be used: {os.strerror(error.errno)}. "
                "Tableread may be running already; if not, try --port."
            ) from None
        raise InputError(f"“{host}” is not an address of this machine. Try --host alone.") from None
