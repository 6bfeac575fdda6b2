"""What `Play` must do differently for a table that a channel shares, and for one that a player has alone."""

from dataclasses import replace

from bot.db.database import Connection
from bot.model.game import GameState
from bot.model.player import Actor
from bot.model.session import Table
from bot.service.contests.rules import kind_of
from bot.service.context import Context
from bot.service.games import progress, start
from bot.service.games import queries as game_queries
from bot.service.players.queries import players as player_queries
from bot.service.shared_tables import authors
from bot.service.shared_tables import queries as shared_queries
from engine.game import Game
from engine.phrases import phrase


class Company:
    """One player at their own table."""

    keeps_makers = False  # so a move writes more than its game's row
    can_take_back_a_win = True

    async def load(self, connection: Connection, table: Table, actor: Actor) -> Table:
        """Complete a table that has just been read for this person."""
        if actor.name and actor.id == table.saved.player_id and actor.name != table.saved.player_name:
            return replace(table, saved=replace(table.saved, player_name=actor.name))
        return table

    async def with_outcome(self, connection: Connection, table: Table) -> Table:
        """Add whatever an ended table needs to say how its players did."""
        if not table.contest:
            return table
        return await kind_of(table.contest).with_outcome(connection, table, table.contest)

    async def make_current(self, context: Context, table: Table, actor: Actor) -> bool:
        """Let the person's commands act on this table. True if they acted on another game before."""
        return await start.make_current(context, table) is not table

    def is_in_sight(self, table: Table, actor: Actor) -> bool:
        """Whether a command would be played on a position that its player has seen."""
        return True

    def check(
        self, table: Table, actor: Actor, game: Game, *, is_redo: bool = False, is_guided: bool = False
    ) -> None:
        """Refuse to go to this position, if this person may not."""

    async def note(
        self, connection: Connection, actor: Actor, before: Table, after: Table, *, is_redo: bool
    ) -> Table:
        """Store who made a change, in the change's own transaction."""
        return after

    def why_it_has_ended(self, table: Table) -> str:
        if table.in_live_contest:
            return phrase(
                "Your attempt is over, so this game cannot change. "
                "/new deals another, and /games lists yours."
            )
        if table.contest:
            return phrase(
                "That contest is over, so this game cannot change. "
                "/new deals another, and /games lists yours."
            )
        if table.saved.state == GameState.WON:
            return phrase("You won this game. /restart replays the deal, and /new deals another.")
        return phrase("You resigned this game. /restart replays the deal, and /new deals another.")


class _Channel(Company):
    """Everyone in a channel, at its shared table."""

    keeps_makers = True
    can_take_back_a_win = False

    async def load(self, connection: Connection, table: Table, actor: Actor) -> Table:
        return replace(table, shared=await shared_queries.load(connection, table.saved, actor))

    async def with_outcome(self, connection: Connection, table: Table) -> Table:
        if not (table.shared and table.saved.ever_won):
            return table
        record = await shared_queries.record_until(connection, table.saved)
        return replace(table, shared=replace(table.shared, record=record))

    async def make_current(self, context: Context, table: Table, actor: Actor) -> bool:
        async with context.database.read() as connection:
            if (await player_queries.load(connection, actor.id)).shared_game == table.saved.id:
                return False
        async with context.database.write() as connection:
            await player_queries.change(connection, actor.id, shared_game=table.saved.id)
            own = await game_queries.current_table(connection, actor.id, table.now)
        return own is not None and not own.has_ended

    def is_in_sight(self, table: Table, actor: Actor) -> bool:
        return authors.is_in_sight(table, actor)

    def check(
        self, table: Table, actor: Actor, game: Game, *, is_redo: bool = False, is_guided: bool = False
    ) -> None:
        # At a dead end, anyone may rewind to where the analysis found a win.
        may_rewind = is_guided and progress.is_stuck(table)
        authors.check(table, actor, game, is_redo=is_redo, may_rewind=may_rewind)

    async def note(
        self, connection: Connection, actor: Actor, before: Table, after: Table, *, is_redo: bool
    ) -> Table:
        return await authors.note(connection, actor, before, after, is_redo=is_redo)

    def why_it_has_ended(self, table: Table) -> str:
        return phrase("That shared game is over. /new deals another, and /games lists yours.")


_ALONE = Company()
_CHANNEL = _Channel()


def company_at(table: Table) -> Company:
    return _CHANNEL if table.saved.shared_in else _ALONE
