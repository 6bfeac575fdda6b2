"""Files of records, as `replay` and `solve` read them."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from typing import cast

from bot.errors import SetupError
from bot.settings import encoding_of
from engine.errors import GameError
from engine.game import Game
from engine.record import MAX_RECORD_LENGTH, read_record, unwrapped

_SAMPLE_BYTES = 4096
_BINARY = re.compile(r"[\x00-\x08]")


def print_each(file: str, describe: Callable[[Game], str], *, as_json: bool) -> int:
    """Print a description of each record, and give the exit status. A bad line does not stop the rest."""
    status = 0
    records = 0
    for number, line in enumerate(_lines(file), 1):
        if not unwrapped(line):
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


def _lines(file: str) -> Iterator[str]:
    try:
        with (
            nullcontext(cast(BufferedReader, sys.stdin.buffer))
            if file == "-"
            else Path(file).open("rb") as data
        ):
            start = data.peek(_SAMPLE_BYTES)[:_SAMPLE_BYTES]
            encoding = encoding_of(data.peek(4))
            if _BINARY.search(start.decode(encoding, "replace")):
                raise SetupError(f"{file} is not a text file. A record looks like this: batsford 1 9-f 8-1 d")
            text = TextIOWrapper(data, encoding, "replace")
            while line := text.readline(MAX_RECORD_LENGTH + 2):
                yield line.rstrip("\n")
                # The rest of a line that is too long is skipped without being held.
                while line and not line.endswith("\n"):
                    line = text.readline(MAX_RECORD_LENGTH)
    except OSError as error:
        raise SetupError(f"Cannot read {file}: {error.strerror}.") from None
