"""Failures with a message that is fit to show."""


class Refusal(Exception):
    """A player asked for something that cannot be done. Nothing has changed."""


class SetupError(Exception):
    """The host has something to mend. The message says what, and how."""


class StorageError(Exception):
    """The database failed. The message is a clause that names the cause, such as "the disk is full"."""

    @property
    def remedy(self) -> str:
        if "damaged" in str(self):
            return "Move it aside and restore a backup, or check DATABASE_URL."
        return "Check DATABASE_URL, and that this user may write there and there is room."
