"""A first start on a terminal: asks for the token, so that nobody has to edit a file."""

import asyncio
import logging
import re
import sys
from dataclasses import replace
from getpass import getpass

from bot.chat.app.connection import TokenRefused
from bot.chat.app.doctor import application_name
from bot.env_file import save_setting
from bot.logs import start_logging
from bot.settings import ENV_FILE, PORTAL_STEPS, Settings, clean_token, could_be_token

_WELCOME = f"""\
Batsford needs a bot token from Discord. To get one:
{PORTAL_STEPS}
  3. Paste it here. It will not show as you do.
To play now with no account, press Ctrl+C and run: batsford demo"""
# The marks that some terminals put round a paste, and the start of a line that was copied from a .env file.
_AROUND_A_PASTE = re.compile(r"\x1b\[20[01]~|(?:export\s+)?DISCORD_TOKEN\s*=")


def is_on_a_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def ask_for_token(settings: Settings) -> Settings:
    """The settings with a token that Discord accepts, or as they were if the input ends."""
    start_logging(level=logging.ERROR)
    print(_WELCOME)
    while True:
        try:
            token = token_in(getpass("Token: "))
        except UnicodeDecodeError:
            print()
            token = ""
        except EOFError:
            print()
            return settings
        except KeyboardInterrupt:
            print()
            raise
        if _is_accepted(tried := replace(settings, token=token)):
            return tried


def token_in(pasted: str) -> str:
    return clean_token(_AROUND_A_PASTE.sub("", pasted))


def _is_accepted(settings: Settings) -> bool:
    if not could_be_token(settings.token):
        print("That is not a token. A token is one long word of letters, digits, dots, - and _. Try again.")
        return False
    try:
        name = asyncio.run(application_name(settings))
    except TokenRefused:
        print("Discord refused that token. Copy the one on the Bot page, not the Client Secret. Try again.")
        return False
    print(f"That is the token of {name}.")
    return True


def save_token(token: str) -> None:
    try:
        save_setting(ENV_FILE, "DISCORD_TOKEN", token)
    except OSError as error:
        print(f"Cannot save it in {ENV_FILE.absolute()}: {error.strerror}. The next start will ask again.")
    else:
        print(f"It is saved in {ENV_FILE.absolute()}. Start the bot from this folder from now on.")
