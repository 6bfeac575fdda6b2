"""Redraws a shared table whose last move no press has shown."""

from bot.chat.core.posting import Desk, does, for_everyone, insists, try_to_edit
from bot.chat.table.message import table_reply
from bot.model.outbox import Errand, Task


@does(Task.TABLE)
async def redraw(desk: Desk, errand: Errand) -> None:
    assert errand.game_id
    services = desk.services
    table = await services.together.latest(errand.game_id)
    assert table.shared
    async with for_everyone(services, table.shared.guild_id, table.shared.language):
        reply = await table_reply(table).drawn()
    await try_to_edit(
        desk.client, table.saved.channel_id, table.saved.message_id, reply, insist=insists(errand)
    )
    await services.together.note_shown(table)
    await services.errands.done(errand)
