"""Playing a game. Every change is checked, committed, and only then handed back to be shown."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.errors import Refusal
from bot.records import Actor, GameState, SavedGame, Table
from bot.service import history, scoring
from bot.service.closing import note_finish
from bot.service.context import Context
from bot.store import contests, games, players
from bot.store.database import Connection
from engine import actions
from engine.errors import GameError
from engine.game import Game
from engine.moves import Move
from engine.wishes import Wish


class Ref(NamedTuple):
    """A game, or the player's current one; and the revision that they were looking at, if that matters."""

    game_id: int | None = None
    revision: int | None = None


CURRENT = Ref()


class NoGame(Refusal):
    def __init__(self, why: str = "You have no game yet.") -> None:
        super().__init__(f"{why} Deal one here, or with `/new`.")


class NotYours(Refusal):
    def __init__(self, table: Table) -> None:
        super().__init__("This is someone else's game, and only they can move.")
        self.table = table


class Stale(Refusal):
    """The table is no longer the one that the player acted on."""

    def __init__(self, table: Table) -> None:
        super().__init__("The game had moved on, so nothing was played. This is the table now.")
        self.table = table


class Played(NamedTuple):
    table: Table
    granted: int
    stopped_by: GameError | None


class Play:
    def __init__(self, context: Context) -> None:
        self._context = context

    async def table(self, actor: Actor, ref: Ref = CURRENT) -> Table:
        async with self._context.database.read() as connection:
            return await self._load(connection, actor, ref)

    async def move(self, actor: Actor, ref: Ref, move: Move) -> Table:
        table = await self.in_play(actor, ref)
        return await self.advance(actor, table, [table.game.act([move], automatic=table.player.autoplay)])

    async def grant(self, actor: Actor, table: Table, wishes: Sequence[Wish]) -> Played:
        path, error = [], None
        try:
            for game in actions.grant(table.game, wishes, automatic=table.player.autoplay):
                path.append(game)
                # A chain can hold hundreds of moves, and other players' presses must not wait for it.
                await asyncio.sleep(0)
        except GameError as refusal:
            error = refusal
        return Played(await self.advance(actor, table, path) if path else table, len(path), error)

    async def draw_until_playable(self, actor: Actor, ref: Ref) -> Table:
        table = await self.in_play(actor, ref)
        return await self.advance(
            actor, table, [actions.draw_until_playable(table.game, automatic=table.player.autoplay)]
        )

    async def finish(self, actor: Actor, ref: Ref) -> Table:
        table = await self.in_play(actor, ref)
        return await self.advance(actor, table, [actions.finish(table.game)])

    async def undo(self, actor: Actor, ref: Ref, steps: int = 1) -> Table:
        return await self._travel(actor, ref, lambda game: game.undo(steps))

    async def redo(self, actor: Actor, ref: Ref, steps: int = 1) -> Table:
        return await self._travel(actor, ref, lambda game: game.redo(steps))

    async def restart(self, actor: Actor, ref: Ref) -> Table:
        table = await self._unsealed(actor, ref)
        if not table.game.done and not table.has_ended:
            return table
        return await self.advance(actor, table, [table.game.rewind()])

    async def resign(self, actor: Actor, ref: Ref) -> Table:
        table = await self.in_play(actor, ref)
        return await self._commit(actor, table, replace(table.saved, state=GameState.RESIGNED))

    async def in_play(self, actor: Actor, ref: Ref) -> Table:
        table = await self._unsealed(actor, ref)
        if table.has_ended:
            raise Refusal(_ended(table))
        return table

    async def advance(self, actor: Actor, table: Table, path: Sequence[Game]) -> Table:
        return await self._commit(actor, table, history.advanced(table, path))

    async def _travel(self, actor: Actor, ref: Ref, step: Callable[[Game], Game]) -> Table:
        table = await self._unsealed(actor, ref)
        if table.saved.state == GameState.RESIGNED:
            raise Refusal(_ended(table))
        return await self.advance(actor, table, [step(table.game)])

    async def _unsealed(self, actor: Actor, ref: Ref) -> Table:
        table = await self.table(actor, ref)
        if table.is_sealed:
            raise Stale(table) if ref.revision is not None else Refusal(_ended(table))
        return table

    async def _load(self, connection: Connection, actor: Actor, ref: Ref) -> Table:
        now = self._context.clock()
        if ref.game_id is None:
            if table := await games.current_table(connection, actor.id, now):
                return table
            raise NoGame
        if not (table := await games.table(connection, ref.game_id, now)):
            raise NoGame("That game has been deleted.")
        if table.saved.player_id != actor.id:
            raise NotYours(table)
        if ref.revision not in (None, table.saved.revision):
            raise Stale(table)
        return table

    async def _commit(self, actor: Actor, table: Table, saved: SavedGame) -> Table:
        before, database = table.saved, self._context.database
        saved = replace(saved, revision=before.revision + 1, played_at=int(table.now))
        after = replace(table, saved=saved)
        # Most moves change one row, and one statement is its own transaction.
        alone = (
            not table.contest
            and table.player.current_game == saved.id
            and not scoring.is_scored(before, saved)
        )
        async with database.write() if alone else database.transaction() as connection:
            # The lock puts this move before or after the challenge's close, never across it.
            if table.contest and not table.contest.day:
                after = replace(after, contest=await contests.load(connection, table.contest.id, lock=True))
            if (after.contest and not after.in_live_contest) or not await games.save(connection, saved):
                raise Stale(await self._load(connection, actor, Ref(saved.id)))
            return after if alone else await self._record(connection, actor, before, after)

    async def _record(self, connection: Connection, actor: Actor, before: SavedGame, table: Table) -> Table:
        saved, player, contest = table.saved, table.player, table.contest
        if scoring.is_milestone(before, saved) or player.current_game != saved.id:
            player = await players.change(connection, actor.id, current_game=saved.id)
        if scoring.is_scored(before, saved):
            await scoring.score(connection, actor, before, saved, self._context.today())
        if contest and contest.day and not before.revision:
            player = await scoring.extend_streak(connection, player, contest.day)
        if contest and not contest.day and saved.state != GameState.OPEN:
            contest = await note_finish(connection, contest)
        return replace(table, player=player, contest=contest)


def _ended(table: Table) -> str:
    if table.contest:
        over = "Your attempt is over" if table.in_live_contest else "That contest is over"
        return f"{over}, so this game cannot change. `/new` deals another, and `/games` lists yours."
    how = "won" if table.saved.state == GameState.WON else "resigned"
    return f"You {how} this game. `/restart` replays the deal, and `/new` deals another."
