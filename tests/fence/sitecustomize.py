"""With this folder on its path, Python notes each address that it reaches for, and allows only loopback."""

import json
import os
import sys
from pathlib import Path

LOOPBACK = ("127.0.0.1", "::1", "localhost")


def _address(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
        return arguments[1]
    if event == "socket.getaddrinfo":
        return arguments[:2]
    if event in ("socket.gethostbyname", "socket.gethostbyaddr"):
        return arguments[0], None
    return None


def _watch(event, arguments):
    if address := _address(event, arguments):
        host, port = address[:2] if isinstance(address, tuple) else (address, None)
        with Path(os.environ["FENCE_LOG"]).open("a", encoding="utf-8") as log:
            print(json.dumps([host, port], default=str), file=log)
        if host not in LOOPBACK:
            raise OSError(f"{host} is outside the fence")


sys.addaudithook(_watch)
