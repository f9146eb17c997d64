"""Starting the app."""

import errno
import os
import socket
from pathlib import Path

from designer.errors import InputError
from simulator.cli.warm_up import prepare_the_interpreter, warm_up_in_background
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


def serve(host: str, port: int, passcode: str | None, data_dir: Path | None, model: str | None) -> None:
    if passcode is not None and len(passcode.strip()) < SHORTEST_PASSCODE:
        raise InputError(f"A passcode needs at least {SHORTEST_PASSCODE} characters.")
    host = host.strip() or EVERY_NETWORK
    _try_listening(host, port)
    prepare_the_interpreter()
    from simulator.workspace import Workspace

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
    _run_streamlit(["run", script, *options])


def _run_streamlit(arguments: list[str]) -> None:
    """In this process, which has imported most of the app already. It returns when the server stops."""
    from streamlit import runtime
    from streamlit.web.cli import main

    warm_up_in_background(
        lambda: runtime.exists() and runtime.get_instance().state != runtime.RuntimeState.INITIAL
    )
    main(arguments, prog_name="streamlit", standalone_mode=False)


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
