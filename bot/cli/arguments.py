"""The command line's grammar."""

import argparse
from importlib.metadata import version
from pathlib import Path

from engine.coach.levels import Level
from engine.deal import parse_seed
from engine.errors import GameError
from engine.variants import VARIANTS

MAX_SECONDS = 3600
MAX_DEALS = 100_000


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="batsford",
        description="A Discord bot for five minutes of solitaire a day. With no command, it runs the bot.",
    )
    top.add_argument("--version", action="version", version=f"%(prog)s {version('batsford')}")
    commands = top.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")

    run = command("run", "connect to Discord and serve players")
    run.add_argument("--sync", action="store_true", help="sync the commands even if they have not changed")
    run.add_argument(
        "--fresh", action="store_true", help="accept an empty database for a bot that has run before"
    )

    demo = command("demo", "play in a browser, with no Discord account")
    demo.add_argument("--port", type=_port, default=0, help="the port on loopback (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="print the address without opening it")
    demo.add_argument("--fresh", action="store_true", help="delete the demo's games, and begin again today")

    replay = command("replay", "show the table at the end of each record")
    replay.add_argument("--png", type=Path, metavar="OUT", help="draw the last record's table")
    solve = command("solve", "say whether each record's game can still be won")
    solve.add_argument(
        "--seconds", type=_seconds, default=2, metavar="S", help="processor time for each (default: 2)"
    )
    analyze = command("analyze", "find the last position of each record that could be won")
    analyze.add_argument(
        "--deep", action="store_true", help="where the answer is a span, look for up to two minutes more"
    )
    for reader in (replay, solve, analyze):
        reader.add_argument("file", metavar="FILE", help="records, one a line; - is standard input")
        reader.add_argument(
            "--json", action="store_true", dest="as_json", help="print one JSON object a line"
        )

    selfplay = command("selfplay", "play deals by the hints that players get, and print the records")
    selfplay.add_argument("--variant", choices=VARIANTS, default="batsford")
    selfplay.add_argument("--seeds", type=seed_range, default="1-100", metavar="A-B", help="default: 1-100")

    deals = command("deals", "make deals of a level as the bot does, and print their records")
    deals.add_argument("--variant", choices=VARIANTS, default="batsford")
    deals.add_argument("--level", choices=[*map(str, Level)], default="easy")
    deals.add_argument("--count", type=_count, default=1, metavar="N", help="default: 1")

    backup = command("backup", "copy the SQLite database safely, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE", help="where the copy goes")

    restore = command("restore", "put a backup in the SQLite database's place, and keep what it replaces")
    restore.add_argument("file", type=Path, metavar="FILE", help="the backup")

    command("doctor", "check the settings, database, token and commands")

    copy = command("copy-db", "move a SQLite installation to an empty PostgreSQL database")
    copy.add_argument(
        "urls", nargs="+", metavar="URL", help="[SOURCE] TARGET; the source is DATABASE_URL by default"
    )
    return top


def seed_range(text: str) -> range:
    first, dash, last = text.partition("-")
    try:
        seeds = range(parse_seed(first), parse_seed(last if dash else first) + 1)
    except GameError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    if not seeds:
        raise argparse.ArgumentTypeError("the first seed must not be greater than the last")
    return seeds


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) <= MAX_SECONDS:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"give a number above 0 and at most {MAX_SECONDS}")


def _count(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) <= MAX_DEALS):
        raise argparse.ArgumentTypeError(f"give a number from 1 to {MAX_DEALS}")
    return int(text)


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError("give a number from 0 to 65535")
    return int(text)
