"""Players who call the services directly."""

from bot.model.outbox import Task
from bot.model.parties import Anyone, Bot
from bot.model.player import Actor
from bot.service.challenges.issuing import Terms
from bot.service.games import queries as game_queries
from bot.service.games.refs import CURRENT, Ref
from engine.moves import DRAW
from engine.variants import AGAIN, VARIANTS

SERVER = 5
ANN, BOB, CY, BOT = (Actor(id_, name, SERVER) for id_, name in enumerate(("Ann", "Bob", "Cy", "Bot"), 1))


def ref_of(table):
    return Ref(table.stored.id)


async def no_progress(_searches):
    pass


async def hint_at(services, actor, table):
    async with services.coach.hint(actor, Ref(table.stored.id, table.stored.revision)) as (_, found):
        return found


async def bring_home(services, table, cards):
    """For tests of counting, on deals whose play is not known."""
    async with services.context.database.write() as connection:
        await game_queries.change(connection, table.stored.id, best_home=cards)


async def bring_half_way(services, table):
    await bring_home(services, table, 104 - table.stored.deal.cards_to_go // 2)


async def stale_posts(services):
    jobs = (queued.job for queued in (await services.outbox.due(99)).values())
    return [job.challenge_id for job in jobs if job.task == Task.CHALLENGE_POST]


class Friends:
    def __init__(self, services):
        self.services = services

    async def challenge(self, *entrants, friend=None, **terms):
        """Ann issues it, on a secret deal of Again unless a seed is given."""
        opponent = Anyone()
        if friend:
            opponent = Bot(friend.id, friend.name) if terms.pop("against_bot", False) else friend.person
        contest = (await self.services.issuing.issue(ANN, Terms(AGAIN, opponent, **terms))).challenge
        for actor in entrants:
            await self.services.challenges.join(actor, contest.id)
        return contest.id

    async def duel(self, **terms):
        return await self.challenge(ANN, BOB, friend=BOB, **terms)

    async def draw(self, actor):
        return await self.services.play.move(actor, CURRENT, DRAW)

    async def resign(self, actor):
        return await self.services.play.resign(actor, CURRENT)

    async def lose(self, actor):
        await self.draw(actor)
        return await self.resign(actor)

    async def score(self, actor):
        """A move in a daily that is set down as half way home, for 2 stars."""
        await bring_half_way(self.services, await self.services.play.session(actor))
        return await self.draw(actor)

    async def let_again_score(self):
        await self.services.admin.change(ANN._replace(is_manager=True), league_variant=AGAIN)

    async def win(self, actor, game):
        return await self.services.play.advance(actor, await self.services.play.session(actor), [game])

    async def hint(self, actor):
        return await hint_at(self.services, actor, await self.services.play.session(actor))

    async def analyse(self, actor):
        return await self.services.coach.analyse(actor, await self.services.play.session(actor), no_progress)

    async def career(self, actor):
        """In Again."""
        return (await self.services.stats.stats(actor.id, actor.id)).careers[[*VARIANTS].index(AGAIN.key)]

    async def board(self, variant=AGAIN):
        return [line[:4] for _, line in (await self.services.stats.boards(ANN, "all", 0))[variant].lines]

    async def places(self, contest_id):
        return {
            entry.owner.name: entry.place
            for entry in (await self.services.challenges.read(contest_id)).entries
        }
