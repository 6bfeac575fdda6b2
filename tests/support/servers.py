"""Servers for tests and benchmarks that reach a running bot's database from outside."""


def owing_posts(first: int, last: int) -> str:
    """SQL for servers with these ids, each owed a daily post in the channel of its own id."""
    rows = ", ".join(f"({id_}, {id_}, '2000-01-01', '', 0, 0, '', '')" for id_ in range(first, last + 1))
    return (
        "INSERT INTO servers"
        " (guild_id, daily_channel_id, posted_on, public_channels, hour, failure, language, locale)"
        f" VALUES {rows} ON CONFLICT (guild_id)"
        " DO UPDATE SET daily_channel_id = excluded.daily_channel_id, posted_on = excluded.posted_on"
    )
