"""Gives Discord the commands' descriptions in each language. Their names stay as they are."""

import discord
from discord.app_commands import TranslationContextLocation as Location
from discord.app_commands import TranslationContextTypes, Translator, locale_str

from bot.i18n import language_for

_TRANSLATED = (Location.command_description, Location.parameter_description, Location.choice_name)


class Descriptions(Translator):
    """It reads the same catalogues as everything else."""

    async def translate(
        self, string: locale_str, locale: discord.Locale, context: TranslationContextTypes
    ) -> str | None:
        translated = language_for(locale.value).template(string.message)
        if context.location in _TRANSLATED and translated != string.message:
            return translated
        return None
