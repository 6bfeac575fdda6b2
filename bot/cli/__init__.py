"""The `batsford` command. Each subcommand is imported when it is run, so the small ones start quickly."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

from bot.cli.arguments import parser
from bot.errors import SetupError, StorageError
from engine.errors import GameError


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace", line_buffering=True)
    arguments = vars(parser().parse_args(argv))
    command = import_module(f"{__name__}.{(arguments.pop('command') or 'run').replace('-', '_')}")
    try:
        return int(command.main(**arguments))
    except (SetupError, GameError) as error:
        print(error, file=sys.stderr)
    except StorageError as error:
        print(f"Cannot use the database: {error}. {error.remedy}", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # A broken pipe only means that the reader, such as `head`, has had enough.
        if not isinstance(error, BrokenPipeError):
            print(f"Cannot go on: {error.strerror or error}.", file=sys.stderr)
        # This keeps Python from trying to write the rest as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 1
