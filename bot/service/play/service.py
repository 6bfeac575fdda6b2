"""Playing a game. Every change is checked, committed, and only then handed back to be shown."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.db.database import Connection
from bot.errors import Refusal
from bot.model.calendar import Calendar
from bot.model.game import GameState, SavedGame
from bot.model.player import Actor
from bot.model.server import Server
from bot.model.session import Table
from bot.service.contests.closing import note_finish
from bot.service.contests.rules import hides_score, kind_of
from bot.service.context import Context
from bot.service.games import progress
from bot.service.games import queries as game_queries
from bot.service.games import start as seating
from bot.service.games.permissions import Right, require
from bot.service.games.refs import CURRENT, NoGame, Ref, Stale
from bot.service.games.secrecy import require_unlocked
from bot.service.play.modes import company_at
from bot.service.players.queries import players as player_queries
from bot.service.stats import scoring
from engine import actions
from engine.coach.endgame import sure_win
from engine.coach.lines import next_on_line
from engine.errors import GameError
from engine.game import Game
from engine.moves import Move
from engine.notation.chains import Chain
from engine.notation.intents import Wish
from engine.phrases import phrase

# A chain can hold hundreds of moves, and other players' presses must not wait for all of it.
_MOVES_AT_A_TIME = 20


class Played(NamedTuple):
    """How far a chain of typed moves got."""

    table: Table
    granted: int
    asked: int
    stopped_by: GameError | None
    stopped_at: int  # the place of the last wish that was tried


class Play:
    """Every change that a player can make to a game."""

    def __init__(self, context: Context) -> None:
        self._context = context

    async def table(self, actor: Actor, ref: Ref = CURRENT) -> Table:
        """Load a table for someone. Raises Stale if it is not as they saw it."""
        server = await self._context.server(actor.guild_id)
        async with self._context.database.read() as connection:
            table = await self._load(connection, actor, ref.game_id, server)
        if ref.revision not in (None, table.saved.revision):
            raise Stale(table)
        return table

    async def current_id(self, actor: Actor) -> int | None:
        """Of the game that this person's commands act on here."""
        async with self._context.database.read() as connection:
            table = await _current(connection, actor, self._context.clock())
        return table.saved.id if table else None

    async def make_current(self, actor: Actor, table: Table) -> bool:
        """Let commands act on a table that is being shown. True if they acted on another game before."""
        return await company_at(table).make_current(self._context, table, actor)

    async def move(self, actor: Actor, ref: Ref, move: Move) -> Table:
        """Play one move, with the automatic ones that follow it."""
        table = await self.in_play(actor, ref)
        return await self.advance(actor, table, [table.game.act([move], automatic=table.player.autoplay)])

    async def combine(self, actor: Actor, ref: Ref, moves: Sequence[Move], *, then_draws: bool) -> Table:
        """Play several moves as one action."""
        table = await self.in_play(actor, ref)
        game = table.game
        automatic = table.player.autoplay
        if then_draws:
            return await self.advance(
                actor, table, [actions.draw_until_playable(game, automatic=automatic, after=moves)]
            )
        return await self.advance(actor, table, [game.act(moves, automatic=automatic)])

    async def grant(self, actor: Actor, table: Table, wishes: Sequence[Wish]) -> Played:
        """Play typed moves in order, until one fails."""
        return await self._play_chain(
            actor, table, Chain(table.game, wishes, automatic=table.player.autoplay)
        )

    async def draw_until_playable(self, actor: Actor, ref: Ref) -> Table:
        table = await self.in_play(actor, ref)
        return await self.advance(
            actor, table, [actions.draw_until_playable(table.game, automatic=table.player.autoplay)]
        )

    async def follow_guide(self, actor: Actor, ref: Ref) -> Table:
        """Play the next step of the winning line that the table is showing."""
        table = await self.in_play(actor, ref)
        if not table.saved.guided or not (action := next_on_line(table.game, table.saved.guide)):
            raise Refusal(phrase("This table is not on a winning line. /analyze looks for one."))
        return await self.advance(actor, table, [table.game.act(action)])

    async def finish(self, actor: Actor, ref: Ref) -> Table:
        table = await self.in_play(actor, ref)
        moves = sure_win(table.game)
        return await self.advance(
            actor, table, [table.game.act(moves) if moves else actions.finish(table.game)]
        )

    async def undo(self, actor: Actor, ref: Ref, steps: int = 1) -> Table:
        return await self._travel(actor, ref, lambda game: game.undo(steps))

    async def redo(self, actor: Actor, ref: Ref, steps: int = 1) -> Table:
        return await self._travel(actor, ref, lambda game: game.redo(steps), is_redo=True)

    async def to_restart(self, actor: Actor, ref: Ref) -> Table:
        """Load a table that this person may restart."""
        table = await self._unsealed(actor, ref)
        require(Right.MOVE if table.has_ended else Right.DIRECT, table, actor)
        return table

    async def restart(self, actor: Actor, ref: Ref) -> Table:
        table = await self.to_restart(actor, ref)
        if not table.game.done and not table.has_ended:
            return table
        # Redo all must lead back to here, and not on through moves that had been taken back.
        start = replace(table.game, undone="").rewind()
        if table.has_ended:
            start = replace(start, undone="")
        return await self.advance(actor, table, [start])

    async def resign(self, actor: Actor, ref: Ref) -> Table:
        table = await self.in_play(actor, ref)
        require(Right.DIRECT, table, actor)
        return await self._commit(actor, table, replace(table.saved, state=GameState.RESIGNED))

    async def in_play(self, actor: Actor, ref: Ref) -> Table:
        """Load a table on which this person may move now."""
        table = await self._unsealed(actor, ref)
        if table.has_ended:
            raise _ended(table)
        return table

    async def advance(
        self, actor: Actor, table: Table, path: Sequence[Game], *, guide: str = "", is_redo: bool = False
    ) -> Table:
        """Take a table through these positions. The write fails if it is no longer as it was read.

        A game that has ended keeps its record, so from there a new game of its deal is begun. `guide` is a
        winning log for the table to show from then on.
        """
        require(Right.MOVE, table, actor)
        if table.is_sealed:
            raise _ended(table)
        if any((game.variant, game.seed) != (table.saved.variant, table.saved.seed) for game in path):
            raise ValueError("a game cannot move to a position of another deal")
        if table.has_ended:
            return await seating.branch(self._context, actor, table, path[-1], guide=guide)
        company_at(table).check(table, actor, path[-1], is_redo=is_redo, is_guided=bool(guide))
        saved = progress.advanced(table, path)
        if guide:
            saved = replace(saved, guide=guide, guided=True)
        return await self._commit(actor, table, saved, is_redo)

    async def export(self, actor: Actor) -> Table:
        """A table whose record its player may have."""
        table = await self.table(actor, CURRENT)
        require_unlocked(table, phrase("Export"))
        return table

    async def _play_chain(self, actor: Actor, table: Table, chain: Chain) -> Played:
        path: list[Game] = []
        error = None
        try:
            for game in chain:
                company_at(table).check(table, actor, game)
                path.append(game)
                if len(path) % _MOVES_AT_A_TIME == 0:
                    await asyncio.sleep(0)
        except GameError as refusal:
            error = refusal
        if path:
            table = await self.advance(actor, table, path)
        return Played(table, len(path), chain.length, error, chain.place)

    async def _travel(
        self, actor: Actor, ref: Ref, step: Callable[[Game], Game], *, is_redo: bool = False
    ) -> Table:
        table = await self._unsealed(actor, ref)
        can_reopen = table.saved.state == GameState.WON and company_at(table).can_take_back_a_win
        if table.has_ended and not can_reopen:
            raise _ended(table)
        return await self.advance(actor, table, [step(table.game)], is_redo=is_redo)

    async def _unsealed(self, actor: Actor, ref: Ref) -> Table:
        table = await self.table(actor, ref)
        require(Right.MOVE, table, actor)
        if ref.revision is None and not table.has_ended and not company_at(table).is_in_sight(table, actor):
            raise Stale(table)
        if table.is_sealed:
            raise _ended(table) if ref.revision is None else Stale(table)
        return table

    async def _load(
        self, connection: Connection, actor: Actor, game_id: int | None, server: Server | None
    ) -> Table:
        now = self._context.clock()
        if game_id is None:
            table = await _current(connection, actor, now)
            if not table:
                raise NoGame(phrase("You have no game yet."))
        else:
            table = await game_queries.table(connection, game_id, now)
            if not table:
                raise NoGame(
                    phrase(
                        "I have no record of that game. It was deleted, or lost when a backup was restored."
                    )
                )
        table = await company_at(table).load(connection, replace(table, server=server), actor)
        require(Right.LOOK, table, actor)
        return await with_outcome(connection, table)

    async def _commit(self, actor: Actor, table: Table, saved: SavedGame, is_redo: bool = False) -> Table:
        """Store a game's next revision, with all that follows from it."""
        before = table.saved
        came_from = before.game.action_count
        revision = self._context.next_revision(before)
        saved = replace(saved, revision=revision, played_at=int(table.now), came_from=came_from)
        after = replace(table, saved=saved, best_before=before.best_home)
        if _changes_one_row(before, after):
            async with self._context.database.write() as connection:
                await self._save(connection, actor, before, after)
            return after
        async with self._context.database.transaction() as connection:
            after = await _locked(connection, before, after)
            await self._save(connection, actor, before, after)
            after = await company_at(table).note(connection, actor, table, after, is_redo=is_redo)
            return await self._record(connection, actor, before, after)

    async def _save(self, connection: Connection, actor: Actor, before: SavedGame, table: Table) -> None:
        """Raises Stale if another press, or its contest's close, came first."""
        is_too_late = table.contest and not table.in_live_contest
        if is_too_late or not await game_queries.save(connection, table.saved, before.revision):
            raise Stale(await self._load(connection, actor, table.saved.id, table.server))

    async def _record(self, connection: Connection, actor: Actor, before: SavedGame, table: Table) -> Table:
        """Count a saved change in the totals, and tell its contest."""
        saved = table.saved
        contest = table.contest
        if contest and saved.has_moved and not before.has_moved:
            table = await kind_of(contest).began(connection, table, contest)
        if scoring.is_scored(before, saved) and not hides_score(table):
            owner = Actor(saved.player_id, saved.player_name, actor.guild_id)
            day = (contest and contest.day) or Calendar.of(table.server).day_of(table.now)
            await scoring.score(connection, owner, before, saved, day)
        if contest:
            await kind_of(contest).changed(connection, before, table, contest)
        if contest and saved.is_finished:
            contest = await note_finish(connection, contest, now=table.now, player_id=saved.player_id)
        return await with_outcome(connection, replace(table, contest=contest))


async def _current(connection: Connection, actor: Actor, now: float) -> Table | None:
    """The shared table that the player last pressed, in its own channel. Otherwise their own game."""
    own = await game_queries.current_table(connection, actor.id, now)
    player = own.player if own else await player_queries.load(connection, actor.id)
    if player.shared_game:
        pressed = await game_queries.table(connection, player.shared_game, now)
        if pressed and pressed.saved.shared_in == actor.channel_id:
            return pressed
    return own


async def with_outcome(connection: Connection, table: Table) -> Table:
    return await company_at(table).with_outcome(connection, table)


def _changes_one_row(before: SavedGame, table: Table) -> bool:
    """Most moves do, and one statement needs no transaction around it."""
    if table.contest or company_at(table).keeps_makers:
        return False
    return not scoring.is_scored(before, table.saved)


async def _locked(connection: Connection, before: SavedGame, table: Table) -> Table:
    """Lock its contest and its player. The order is the same everywhere: those, game, totals, server."""
    if table.contest:
        table = replace(table, contest=await kind_of(table.contest).hold(connection, table.contest))
    if _needs_its_player(before, table):
        table = replace(table, player=await player_queries.lock(connection, table.saved.player_id))
    return table


def _needs_its_player(before: SavedGame, table: Table) -> bool:
    """Totals that are read, changed and written back need their player's lock."""
    saved = table.saved
    return scoring.is_scored(before, saved) and scoring.is_milestone(before, saved) and not hides_score(table)


def _ended(table: Table) -> Refusal:
    return Refusal(company_at(table).why_it_has_ended(table))
