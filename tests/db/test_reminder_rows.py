from datetime import timedelta

from engine.variants import BATSFORD
from tests.support.clock import DAY
from tests.support.friends import ANN


async def test_a_reminder_is_set_renewed_and_dropped_on_each_database(services, friends, clock):
    async def reminded(days_on):
        day = services.context.today() + timedelta(days_on)
        return (await services.daily.daily_post(ANN.guild_id, day)).reminded

    await services.daily.set_channel(ANN.guild_id, 7)
    assert await services.daily.toggle_reminder(ANN)
    clock.now += DAY
    assert (await reminded(6), await reminded(7)) == ([ANN.id], [])
    await services.daily.play(ANN, BATSFORD)
    await friends.draw(ANN)
    assert await reminded(7) == [ANN.id]
    assert not await services.daily.toggle_reminder(ANN)
    assert await reminded(0) == []
