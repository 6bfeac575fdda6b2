"""The bot as Discord sees it. This is the only user of discord.py."""
