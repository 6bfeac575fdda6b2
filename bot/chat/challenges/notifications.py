"""News of a challenge: as a notice in its channel, or privately where none could be posted."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat.challenges.post import challenge_copy
from bot.chat.core.markup import say
from bot.chat.core.reply import GREEN, Button, Reply
from bot.chat.core.routes import route
from bot.chat.core.standings import more_text
from bot.chat.core.wording import challenge_name, dotted, mention, rival_text
from bot.chat.table.outcome import outcome_text
from bot.i18n.arguments import Moment, Name
from bot.model.challenge import Challenge, Scoreboard
from bot.model.contest import ContestState
from bot.model.game import StoredGame
from bot.model.outbox import Task
from bot.service.challenges.matches import beaters, finishers
from bot.service.challenges.notifications import Notice, yet_to_finish


class _News(NamedTuple):
    text: str
    buttons: list[Button]


def notice_reply(notice: Notice) -> Reply:
    challenge = notice.challenge
    news = _news(notice.task, challenge, notice.entries)
    mentions = " ".join(map(mention, notice.pinged))
    text = (
        f"{mentions} {news.text}\n-# {dotted(_linked_name(challenge), challenge.contest.deal.variant.name)}"
    )
    stop = Button(say("Stop pinging me"), route("pings", 0))
    return Reply(text.strip(), [[*news.buttons, stop]], mentions=notice.pinged)


def inbox_reply(boards: Sequence[Scoreboard], more: int, reader: int, now: float) -> Reply | None:
    """The news of these challenges as it stands now, as far as it is still any to this reader."""
    found = [(board, news) for board in boards if (news := _news_for(reader, board, now))]
    if not found:
        return None
    if len(found) > 1 or more:
        return _list(found, more, reader)
    [(board, news)] = found
    challenge = board.challenge
    if challenge.state in (ContestState.CLOSED, ContestState.CANCELLED):
        return challenge_copy(board, reader)
    text = f"{news.text}\n-# {dotted(challenge_name(challenge), rival_text(challenge, reader))}"
    return Reply(text, [news.buttons] if news.buttons else [])


def unpinged_text(challenge: Challenge) -> str:
    """Tells a challenger that their friend gets no ping. Why not is the friend's own business."""
    if not challenge.friend or challenge.invitation_pings:
        return ""
    name = Name(challenge.friend.name)
    if not challenge.friend_can_view:
        return say("**{name}** can't see this channel. I'll tell them when they next play.", name=name)
    return say("**{name}** was not pinged with this invitation, so you may want to tell them.", name=name)


def shut_out_text(*, can_view: bool) -> str:
    """For a challenger, in a channel where the bot cannot post by itself."""
    if can_view:
        return say(
            "I may not send messages in this channel, so I can't ping anyone about this challenge again. "
            "Its players get the news when they next play."
        )
    return say(
        "I can't see this channel, so I can't ping anyone about this challenge again, and it updates only "
        "when someone taps it. Players get the news when they next play. A manager can add me to the "
        "channel."
    )


def _list(found: Sequence[tuple[Scoreboard, _News]], more: int, reader: int) -> Reply:
    lines = []
    buttons = []
    for number, (board, news) in enumerate(found, 1):
        challenge = board.challenge
        lines.append(
            f"{number}. " + dotted(_linked_name(challenge), rival_text(challenge, reader), news.text)
        )
        buttons.append(Button(f"{number}. {challenge_name(challenge)}", route("mine", challenge.id)))
    return Reply(
        say("📬 **While you were away**"), [buttons], details="\n".join([*lines, more_text(more)]).strip()
    )


def _news_for(reader: int, board: Scoreboard, now: float) -> _News | None:
    challenge, entries, _ = board
    if challenge.state != ContestState.OPEN:
        return _news(Task.RESULT, challenge, entries)
    if reader == challenge.challenger.id and beaters(challenge, entries):
        return _news(Task.BEATEN, challenge, entries)
    if not challenge.contest.is_live(now) or reader not in yet_to_finish(challenge, entries):
        return None
    finished = finishers(challenge, entries)
    if challenge.is_duel and any(entry.player_id in finished and entry.has_moved for entry in entries):
        return _news(Task.YOUR_GO, challenge, entries)
    if reader == challenge.opponent.id and all(entry.player_id != reader for entry in entries):
        closes = Moment(challenge.contest.deadline, style="R")
        text = say(
            "**{name}** challenges you! It closes {when}.", name=Name(challenge.challenger.name), when=closes
        )
        play = Button(say("Play"), route("mine", challenge.id), GREEN)
        return _News(text, [play, Button(say("Decline"), route("decline", challenge.id))])
    return _news(Task.REMINDER, challenge, entries)


def _news(task: Task, challenge: Challenge, entries: list[StoredGame]) -> _News:
    own = route("mine", challenge.id)
    if challenge.state == ContestState.DECLINED:
        return _News(outcome_text(challenge, entries), _play_on(challenge, entries))
    if task == Task.RESULT:
        return _News(outcome_text(challenge, entries), [Button(say("See my result"), own, GREEN)])
    if task == Task.BEATEN:
        first = min(beaters(challenge, entries), key=lambda entry: entry.played_at)
        text = say("🎯 **{name}** has beaten your score.", name=Name(first.owner.name))
        return _News(text, [Button(say("Standings"), route("result", challenge.id), GREEN)])
    closes = Moment(challenge.contest.deadline, style="R")
    if task == Task.YOUR_GO:
        finished = finishers(challenge, entries)
        names = [Name(entry.owner.name) for entry in entries if entry.player_id in finished]
        text = say("It's your go: **{names}** has finished. It closes {when}.", names=names[-1:], when=closes)
    else:
        text = say("⏳ This challenge closes {when}, and there is still time to play.", when=closes)
    return _News(text, [Button(say("Open my table"), own, GREEN)])


def _play_on(challenge: Challenge, entries: list[StoredGame]) -> list[Button]:
    unfinished = [
        each for each in entries if each.player_id == challenge.challenger.id and not each.is_finished
    ]
    return [Button(say("Play on for fun"), route("same", each.id), GREEN) for each in unfinished[:1]]


def _linked_name(challenge: Challenge) -> str:
    """A challenge's name, as a link to its post if the bot knows where that is."""
    guild_id, channel_id, message_id, *_ = challenge.post
    if not message_id:
        return challenge_name(challenge)
    link = f"https://discord.com/channels/{guild_id or '@me'}/{channel_id}/{message_id}"
    return f"[{challenge_name(challenge)}](<{link}>)"
