"""Failures with a message that is fit to show."""


class Refusal(Exception):
    """A player asked for something that cannot be done. Nothing has changed, and a phrase says why."""


class SetupError(Exception):
    """The host has something to mend. The message says what, and how."""


class StorageError(Exception):
    """The database failed. The message is a clause that names the cause, such as "the disk is full"."""

    remedy = "Check DATABASE_URL, and that this user may write there and there is room."

    def __init__(self, cause: str, detail: str = "") -> None:
        """`detail` is in the driver's own words. It may name a host, so it is not for players."""
        super().__init__(f"{cause} ({detail})" if detail else cause)
        self.cause = cause


class DamagedDatabase(StorageError):
    """The file cannot be trusted, so trying again will not help."""

    remedy = "Put a backup in its place with batsford restore, or check DATABASE_URL."

    def __init__(self, cause: str = "the database file is damaged", detail: str = "") -> None:
        super().__init__(cause, detail)
