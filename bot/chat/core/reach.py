"""What the bot may do by itself in the channel of an interaction."""

import discord


def is_member(interaction: discord.Interaction) -> bool:
    """Whether the bot is a member here, and so may post by itself. Refusals count towards a ban.

    discord.py's own questions are about the presser, who need not be the installer.
    """
    owners = interaction._integration_owners
    return 0 in owners or not owners


def can_reach(interaction: discord.Interaction) -> bool:
    """Whether the bot can edit its messages here by itself. Commands work even where it cannot."""
    return is_member(interaction) and (not interaction.guild_id or interaction.app_permissions.view_channel)


def can_post(interaction: discord.Interaction) -> bool:
    """Whether the bot can send a new message here by itself."""
    allowed = interaction.app_permissions
    in_a_thread = isinstance(interaction.channel, discord.Thread)
    may_send = allowed.send_messages_in_threads if in_a_thread else allowed.send_messages
    return can_reach(interaction) and may_send
