"""Turns the features' handlers into slash commands."""

import functools
import hashlib
import json
import logging
from typing import Any

import discord
from discord import app_commands

from bot.chat.app.dispatch import Dispatcher
from bot.chat.app.features import FEATURES
from bot.chat.app.translator import Descriptions
from bot.chat.core.routes import OUTDATED, Handler, Routes, Suggester
from bot.i18n import CODES, language_for

log = logging.getLogger(__name__)

_ENTRY_POINT = 4
_ANYWHERE = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)
_ANY_INSTALL = app_commands.AppInstallationType(guild=True, user=True)


def command_tree(client: discord.Client) -> app_commands.CommandTree:
    tree = app_commands.CommandTree(client)
    for feature in FEATURES:
        add_commands(tree, feature)

    @tree.error
    async def on_error(interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        log.warning("A command did not match its definition: %s", type(error).__name__)
        await _dispatcher(interaction).answer(interaction, OUTDATED, {})

    return tree


def add_commands(tree: app_commands.CommandTree, feature: Routes) -> None:
    commands = {name: _command(name, handler) for name, handler in feature.commands.items()}
    for (name, option), suggester in feature.suggesters.items():
        commands[name].autocomplete(option)(_autocomplete(suggester))
    for command in commands.values():
        tree.add_command(command)


async def sync(tree: app_commands.CommandTree) -> int:
    """As `tree.sync`, but keeping an Activity's Entry Point command, without which Discord refuses a sync."""
    http = tree.client.http
    application_id = tree.client.application_id or 0
    ours: list[Any] = [
        await command.get_translated_payload(tree, Descriptions()) for command in tree.get_commands()
    ]
    known: list[Any] = await http.request(
        discord.http.Route("GET", "/applications/{id}/commands", id=application_id),
        params={"with_localizations": "true"},
    )
    await http.bulk_upsert_global_commands(
        application_id, ours + [each for each in known if each["type"] == _ENTRY_POINT]
    )
    return len(ours)


def descriptions_of(tree: app_commands.CommandTree) -> list[str]:
    """Of every command and option."""
    commands = (command.to_dict(tree) for command in tree.get_commands())
    return [part["description"] for command in commands for part in (command, *command["options"])]


def digest_of(tree: app_commands.CommandTree) -> str:
    definitions = [command.to_dict(tree) for command in tree.get_commands()]
    translations = [[language_for(code).template(text) for text in descriptions_of(tree)] for code in CODES]
    return hashlib.sha256(json.dumps([definitions, translations], sort_keys=True).encode()).hexdigest()


def _command(name: str, handler: Handler) -> app_commands.Command[Any, ..., None]:
    # discord.py reads the options from the handler's own signature, which `wraps` passes on.
    @functools.wraps(handler.function)
    async def callback(interaction: discord.Interaction, **options: Any) -> None:
        await _dispatcher(interaction).answer(interaction, handler, options)

    description = (handler.function.__doc__ or "").splitlines()[0]
    command: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=name, description=description, callback=callback
    )
    command.allowed_contexts = command.allowed_contexts or _ANYWHERE
    command.allowed_installs = command.allowed_installs or _ANY_INSTALL
    return command


def _autocomplete(suggester: Suggester) -> Any:
    async def suggest(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await _dispatcher(interaction).suggest(interaction, suggester, typed)

    return suggest


def _dispatcher(interaction: discord.Interaction[Any]) -> Dispatcher:
    dispatcher: Dispatcher = interaction.client.dispatcher
    return dispatcher
