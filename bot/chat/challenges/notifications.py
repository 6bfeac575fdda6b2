"""News of a challenge: as a notice in its channel, or privately where none could be posted."""

from bot.chat.challenges.post import card_copy
from bot.chat.core.day_buttons import daily_button, puzzle_button
from bot.chat.core.markup import say
from bot.chat.core.reply import GREEN, Button, Reply
from bot.chat.core.routes import route
from bot.chat.core.wording import contest_name, dotted, mention, rival_text
from bot.chat.table.outcome import outcome_text
from bot.i18n.arguments import Moment, Name
from bot.model.contest import Contest, ContestState
from bot.model.game import SavedGame
from bot.model.outbox import Task
from bot.service.account.welcome_back import Homecoming
from bot.service.challenges.matches import beaters, finishers
from bot.service.challenges.notifications import Notice, yet_to_finish
from bot.service.challenges.scoreboard import Scoreboard
from engine.variants import Variant


def notice_reply(notice: Notice) -> Reply:
    task, contest, entries, _, pinged, _ = notice
    if contest.state == ContestState.DECLINED:
        news = outcome_text(entries, contest=contest)
        buttons = _play_on(contest, entries)
    elif task == Task.RESULT:
        news = outcome_text(entries, contest=contest)
        buttons = [_own(say("See my result"), contest)]
    elif task == Task.BEATEN:
        news = _beaten(contest, entries)
        buttons = [_standings(contest)]
    else:
        news = _nudge(contest, entries, is_your_go=task == Task.YOUR_GO)
        buttons = [_own(say("Open my table"), contest)]
    mentions = " ".join(map(mention, pinged))
    text = f"{mentions} {news}\n-# {dotted(_linked_name(contest), contest.variant.name)}"
    return Reply(
        text.strip(), [[*buttons, Button(say("Stop pinging me"), route("pings", 0))]], mentions=pinged
    )


def waiting_reply(card: Scoreboard, reader: int, now: float) -> Reply | None:
    """The news as it stands now, if it is still any to this reader."""
    contest, entries, _ = card
    if contest.state == ContestState.DECLINED and reader == contest.challenger_id:
        news = outcome_text(entries, contest=contest)
        buttons = _play_on(contest, entries)
    elif contest.state != ContestState.OPEN:
        return card_copy(card, reader)
    elif reader == contest.challenger_id and beaters(contest, entries):
        news = _beaten(contest, entries)
        buttons = [_standings(contest)]
    elif contest.is_live(now) and _has_not_heard(reader, contest, entries):
        closes = Moment(contest.deadline, relative=True)
        news = say(
            "**{name}** challenges you! It closes {when}.", name=Name(contest.challenger_name), when=closes
        )
        buttons = [_own(say("Play"), contest), Button(say("Decline"), route("decline", contest.id))]
    elif contest.is_live(now) and reader in (unfinished := yet_to_finish(contest, entries)):
        news = _nudge(
            contest, entries, is_your_go=unfinished == [reader] and bool(finishers(contest, entries))
        )
        buttons = [_own(say("Open my table"), contest)]
    else:
        return None
    return Reply(
        f"{news}\n-# {dotted(contest_name(contest), rival_text(contest, reader))}",
        [buttons] if buttons else [],
    )


def _has_not_heard(reader: int, duel: Contest, entries: list[SavedGame]) -> bool:
    has_joined = any(entry.player_id == reader for entry in entries)
    return reader == duel.friend_id and not duel.friend_can_view and not has_joined


def unpinged_text(duel: Contest) -> str:
    """Tells a challenger that their friend gets no ping. Why not is the friend's own business."""
    name = Name(duel.friend_name)
    if not duel.friend_id or duel.against_bot:
        return ""
    if not duel.friend_can_view:
        return say("**{name}** can't see this channel. I'll tell them when they next play.", name=name)
    if duel.quiet:
        return say("**{name}** was not pinged with this invitation, so you may want to tell them.", name=name)
    if duel.nudges:
        return ""
    return say("**{name}** gets no ping after this one until they open the duel.", name=name)


def shut_out_text(*, can_view: bool) -> str:
    """For a challenger, in a channel where the bot cannot post by itself."""
    if can_view:
        return say(
            "I may not send messages in this channel, so I can't ping anyone about this challenge again. "
            "Its players get the news when they next play."
        )
    return say(
        "I can't view this channel, so this card changes only when someone presses it, and I can't ping "
        "anyone "
        "about it again. Its players get the news when they next play. A manager can add me to the channel."
    )


def homecoming_reply(home: Homecoming, variant: Variant, *, reader: int) -> Reply:
    def line(contest: Contest, news: str) -> str:
        return "- " + dotted(_linked_name(contest), rival_text(contest, reader), news)

    waits = [
        line(each, say("closes {when}", when=Moment(each.deadline, relative=True))) for each in home.waiting
    ]
    decided = [line(each, outcome_text(entries, contest=each)) for each, entries, _ in home.decided]
    lines = []
    if waits:
        lines += [say("**Waiting for you**"), *waits]
    if decided:
        lines += [say("**Decided while you were away**"), *decided]
    buttons = [daily_button(variant), puzzle_button()]
    if waits:
        buttons.append(Button(say("My games"), route("games", 0)))
    return Reply(
        say("👋 **Welcome back.** Today's deal and puzzle are below."), [buttons], details="\n".join(lines)
    )


def _linked_name(contest: Contest) -> str:
    """A challenge's name, as a link to its card if the bot knows where that is."""
    if not contest.message_id:
        return contest_name(contest)
    link = (
        f"https://discord.com/channels/{contest.guild_id or '@me'}/{contest.channel_id}/{contest.message_id}"
    )
    return f"[{contest_name(contest)}](<{link}>)"


def _own(label: str, contest: Contest) -> Button:
    return Button(label, route("mine", contest.id), GREEN)


def _standings(contest: Contest) -> Button:
    return Button(say("Standings"), route("result", contest.id), GREEN)


def _play_on(contest: Contest, entries: list[SavedGame]) -> list[Button]:
    unfinished = [
        each for each in entries if each.player_id == contest.challenger_id and not each.is_finished
    ]
    return [Button(say("Play on for fun"), route("same", each.id), GREEN) for each in unfinished[:1]]


def _beaten(contest: Contest, entries: list[SavedGame]) -> str:
    latest = max(beaters(contest, entries), key=lambda entry: entry.played_at)
    return say("🎯 **{name}** has beaten your score.", name=Name(latest.player_name))


def _nudge(contest: Contest, entries: list[SavedGame], *, is_your_go: bool) -> str:
    closes = Moment(contest.deadline, relative=True)
    if not is_your_go:
        return say("⏳ This challenge closes {when}, and there is still time to play.", when=closes)
    finished = finishers(contest, entries)
    names = [Name(entry.player_name) for entry in entries if entry.player_id in finished]
    return say("It's your go: **{names}** has finished. It closes {when}.", names=names[-1:], when=closes)
