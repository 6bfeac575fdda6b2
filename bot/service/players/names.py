"""Settles what each person is called, before any other service stores or shows it."""

from cachetools import TTLCache

from bot.model.names import told_apart, visible
from bot.model.player import Actor
from bot.service.context import Context
from bot.service.players.queries import names as name_queries
from bot.service.players.queries import players as player_queries
from bot.service.players.queries.names import Nickname

_REMEMBERED = 10_000
# A namesake who comes through another process is noticed within this time. Their own name differs at once.
_REMEMBERED_SECONDS = 600


class Names:
    """Namesakes in one server or chat each get their account's name beside their own."""

    def __init__(self, context: Context) -> None:
        self._database = context.database
        self._called = TTLCache[tuple[int, int], tuple[Nickname, str]](
            _REMEMBERED, _REMEMBERED_SECONDS, context.clock
        )

    async def greet(self, actor: Actor, *, is_joining: bool = False) -> Actor:
        """Gives them as they are called here, and brings the boards and posts up to that name.

        The names of someone who has never played, or has been forgotten, are stored only if they are joining.
        """
        person = _nickname(actor)
        known, called = self._called.get((person.place_id, person.player_id), (None, ""))
        if known != person:
            called = await self._meet(person, is_joining)
        return actor._replace(name=called)

    async def look_up(self, actor: Actor) -> str:
        """What someone is called here. It stores nothing, since they may never have played."""
        person = _nickname(actor)
        async with self._database.read() as connection:
            return _name_among(person, await name_queries.alike(connection, person))

    def forget(self, player_id: int) -> None:
        for key in [key for key in self._called if key[1] == player_id]:
            self._called.pop(key, None)

    async def _meet(self, person: Nickname, is_joining: bool) -> str:
        async with self._database.read() as connection:
            alike = await name_queries.alike(connection, person)
            is_kept = (
                is_joining or person in alike or await player_queries.exists(connection, person.player_id)
            )
        if person not in alike:
            if is_kept:
                async with self._database.write() as connection:
                    await name_queries.note(connection, person)
                    # A namesake may have come at the same moment.
                    alike = await name_queries.alike(connection, person)
            for other in alike:
                if other.player_id != person.player_id:
                    await self._call(other, told_apart(other.name, other.handle))
        called = _name_among(person, alike)
        if is_kept:
            await self._call(person, called)
        return called

    async def _call(self, person: Nickname, called: str) -> None:
        async with self._database.read() as connection:
            is_stale = await name_queries.any_stale(connection, person, called)
        if is_stale:
            async with self._database.write() as connection:
                await name_queries.renew(connection, person, called)
        self._called[person.place_id, person.player_id] = person, called


def _nickname(actor: Actor) -> Nickname:
    place_id = actor.guild_id or actor.channel_id or 0
    return Nickname(place_id, actor.id, visible(actor.name) or actor.handle, actor.handle)


def _name_among(person: Nickname, alike: list[Nickname]) -> str:
    if any(other.player_id != person.player_id for other in alike):
        return told_apart(person.name, person.handle)
    return person.name
