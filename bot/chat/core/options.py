"""Types of option that commands share."""

from collections.abc import Callable, Mapping
from typing import Any

import discord
from discord.app_commands import AppCommandChannel, Choice, Range, Transform, Transformer, locale_str

from bot.chat.core.reply import POSTING_CHANNELS
from bot.i18n import CODES, own_name
from bot.model.player import Display
from bot.model.shared import Together
from engine.coach.levels import DEAL_LEVELS, Level
from engine.variants import VARIANTS, Variant


class _OneOf(Transformer):
    def __init__(self, values: Mapping[str, object], name_of: Callable[[str], str] = str) -> None:
        self._values = values
        self._name_of = name_of

    @property
    def choices(self) -> list[Choice[Any]]:
        return [Choice(name=locale_str(self._name_of(key)), value=key) for key in self._values]

    async def transform(self, interaction: discord.Interaction, value: str) -> object:
        return self._values[value]


class _TextChannel(Transformer):
    """discord.py's own looks the channel up in a cache, which this bot does not keep."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return POSTING_CHANNELS

    async def transform(
        self, interaction: discord.Interaction, value: AppCommandChannel
    ) -> AppCommandChannel:
        return value


_VARIANTS = _OneOf(VARIANTS)
_DISPLAYS = _OneOf({display.value: display for display in Display})
_LEVELS = _OneOf({level.value: level for level in (Level.QUICK, *DEAL_LEVELS)})
_LEVELS_OR_PUZZLE = _OneOf({level.value: level for level in Level})
_LANGUAGES = _OneOf(
    {"automatic": "", **{code: code for code in CODES}}, lambda key: own_name(key) if key in CODES else key
)

_MODES = _OneOf({mode.value: mode for mode in Together})

TogetherOption = Transform[Together, _MODES]
LanguageOption = Transform[str, _LANGUAGES]
LevelOption = Transform[Level, _LEVELS]
LevelOrPuzzleOption = Transform[Level, _LEVELS_OR_PUZZLE]
VariantOption = Transform[Variant, _VARIANTS]
DisplayOption = Transform[Display, _DISPLAYS]
ChannelOption = Transform[AppCommandChannel, _TextChannel]
# Seeds are text, because Discord's integers stop at 2**53.
SeedOption = Range[str, 1, 100]


# Discord's own limit. A longer record comes as a file.
RecordOption = Range[str, 1, 6000]
