"""Files of records, as `replay`, `solve` and `analyze` read them."""

import json
import sys
from collections.abc import Callable
from contextlib import nullcontext
from io import StringIO
from pathlib import Path

from bot.decoding import decode
from bot.errors import SetupError
from engine.errors import GameError
from engine.game import Game
from engine.record import MAX_RECORD_LENGTH, read_record, unwrapped

MAX_FILE_BYTES = 50_000_000


def print_each(file: str, describe: Callable[[Game], str], *, as_json: bool) -> int:
    """Print a description of each record, and give the exit status. A bad line does not stop the rest."""
    status = 0
    records = 0
    for number, row in enumerate(StringIO(_text_of(file), newline=None), 1):
        line = row.rstrip("\n")
        if len(line) <= MAX_RECORD_LENGTH and not unwrapped(line):
            continue
        records += 1
        try:
            print(describe(read_record(line)))
        except GameError as error:
            status = 1
            if as_json:
                print(json.dumps({"error": str(error)}))
            else:
                print(f"Line {number}: {error}", file=sys.stderr)
    if not records:
        raise SetupError("There is no record to read. One looks like this: batsford 1 9-f 8-1 d")
    return status


def _text_of(file: str) -> str:
    name = "standard input" if file == "-" else file
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise SetupError(f"Cannot read {name}: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise SetupError(f"Cannot read {name}: it is over {MAX_FILE_BYTES // 10**6} MB. Split it into parts.")
    if (text := decode(data)) is None:
        raise SetupError(
            f"Cannot read {name}: it is not a text file. A record looks like this: batsford 1 9-f 8-1 d"
        )
    return text
