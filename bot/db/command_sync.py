"""Which commands Discord was last given."""

from bot.db.database import Connection, upsert
from bot.db.schema import synced_commands


async def synced_digests(connection: Connection) -> dict[int, str]:
    """Of the commands that each application was last given."""
    return {row.application_id: row.digest for row in await connection.execute(synced_commands.select())}


async def forget_syncs(connection: Connection) -> None:
    """The rows stay, since they also show that the database has been used."""
    await connection.execute(synced_commands.update().values(digest=""))


async def mark_synced(connection: Connection, application_id: int, digest: str) -> None:
    insert = upsert(connection, synced_commands).values(application_id=application_id, digest=digest)
    await connection.execute(
        insert.on_conflict_do_update(index_elements=["application_id"], set_={"digest": digest})
    )
