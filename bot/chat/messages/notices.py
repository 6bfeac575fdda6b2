"""News of a challenge: as a notice in its channel, or privately where none could be posted."""

from bot.chat.messages.card import card_copy, outcome_text
from bot.chat.messages.voice import say
from bot.chat.messages.wording import contest_name, dotted, mention
from bot.chat.reply import GREEN, Button, Reply
from bot.chat.routes import route
from bot.errands import Task
from bot.phrases import Moment, Name
from bot.records import Contest, ContestState, SavedGame
from bot.service.notices import Notice, yet_to_finish
from bot.service.scoreboard import Scoreboard


def notice_reply(notice: Notice) -> Reply:
    task, contest, entries, _, pinged, _ = notice
    if task == Task.RESULT:
        news, label = outcome_text(entries), say("See my result")
    else:
        news, label = _nudge(contest, entries, is_your_go=task == Task.YOUR_GO), say("Open my table")
    mentions = " ".join(map(mention, pinged))
    link = f"https://discord.com/channels/{contest.guild_id}/{contest.channel_id}/{contest.message_id}"
    text = f"{mentions} {news}\n-# {dotted(f'[{contest_name(contest)}](<{link}>)', contest.variant.name)}"
    buttons = [
        Button(label, route("mine", contest.id), GREEN),
        Button(say("Stop pinging me"), route("pings", 0)),
    ]
    return Reply(text.strip(), [buttons], mentions=pinged)


def waiting_reply(card: Scoreboard, reader: int, now: float) -> Reply | None:
    """The news as it stands now, if it is still any to this reader."""
    contest, entries, _ = card
    if contest.state != ContestState.OPEN:
        return card_copy(card, reader)
    if not contest.is_live(now) or reader not in yet_to_finish(contest, entries):
        return None
    is_your_go = yet_to_finish(contest, entries) == [reader] and any(entry.is_finished for entry in entries)
    text = f"{_nudge(contest, entries, is_your_go=is_your_go)}\n-# {contest_name(contest)}"
    return Reply(text, [[Button(say("Open my table"), route("mine", contest.id), GREEN)]])


def _nudge(contest: Contest, entries: list[SavedGame], *, is_your_go: bool) -> str:
    closes = Moment(contest.deadline, relative=True)
    if not is_your_go:
        return say("⏳ This challenge closes {when}, and you have not finished.", when=closes)
    finished = [Name(entry.player_name) for entry in entries if entry.is_finished]
    return say("It's your go: **{names}** has finished. It closes {when}.", names=finished[-1:], when=closes)
