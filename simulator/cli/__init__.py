"""The `tableread` command."""

import io
import sys

from designer.errors import InputError
from simulator.cli.commands import app
from simulator.cli.serve import with_host_spelled_out

UNUSABLE_INPUT = 2


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8-sig" if stream is sys.stdin else "utf-8", errors="replace")
    try:
        app(with_host_spelled_out(sys.argv[1:]), prog_name="tableread")
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(UNUSABLE_INPUT)
    except Exception as error:
        print(f"Tableread itself failed ({type(error).__name__}: {error}).", file=sys.stderr)
        sys.exit(UNUSABLE_INPUT)
