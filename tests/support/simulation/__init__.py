"""A seeded simulation of the whole bot.

`dice` chooses `steps`, the `stage` takes them through the real client, and the `judge` checks the manual's
promises after each. `runs` joins them, and shrinks a failure to a short story.
"""
