"""What the outbox owes for a challenge: its post, and its notices."""

from bot.chat.challenges.notifications import notice_reply
from bot.chat.challenges.posting import in_its_language, refresh
from bot.chat.core.outbox import NotYet, Run, runs
from bot.chat.core.posting import send, try_to_send
from bot.chat.core.public_message import Latest, as_the_bot
from bot.model.outbox import ChallengeJob, Task


@runs(Task.CHALLENGE_POST)
async def show_post(run: Run, job: ChallengeJob) -> None:
    client, services, name, insists = run

    async def put(latest: Latest) -> bool:
        if latest.message_id or not latest.channel_id:
            return await as_the_bot(client, insist=insists)(latest)
        message_id = await send(client, latest.channel_id, latest.reply, name)
        await services.challenges.place_post(job.challenge_id, message_id=message_id)
        return True

    await refresh(client, services, job.challenge_id, put)


@runs(Task.YOUR_GO, Task.REMINDER, Task.RESULT, Task.BEATEN)
async def give_notice(run: Run, job: ChallengeJob) -> None:
    services = run.services
    if job.task == Task.RESULT:
        await services.challenges.renew_running_scores(job.challenge_id)
    notice = await services.notices.notice(job)
    if notice.wait_until:
        raise NotYet(notice.wait_until)
    post = notice.challenge.post
    is_posted = False
    if notice.is_worth_posting and post.guild_id and post.channel_id and post.can_post:
        async with in_its_language(services, notice.challenge):
            is_posted = await try_to_send(run.client, post.channel_id, notice_reply(notice), run.name)
    await services.notices.note_sent(notice, notice.pinged if is_posted else ())
    if is_posted:
        # A notice reopens an archived thread, in which the post could not be edited.
        await services.outbox.put_off(
            ChallengeJob(Task.CHALLENGE_POST, job.challenge_id).name, services.context.clock()
        )
