from datetime import UTC, datetime

HOUR, DAY = 3600, 86_400


class Clock:
    def __init__(self):
        self.set("2026-03-10 12:00")

    def __call__(self):
        return self.now

    def set(self, moment):
        self.now = datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp()
