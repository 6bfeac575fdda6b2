"""Refuses a SQLite file on a disk that its host will wipe."""

import os
from pathlib import Path

from bot.errors import SetupError

MOUNTS = Path("/proc/self/mounts")
# Each host sets its variable in everything that it runs.
HOSTS = {"DYNO": "Heroku", "RAILWAY_PROJECT_ID": "Railway", "RENDER": "Render", "FLY_APP_NAME": "Fly.io"}
_SCRATCH_FOLDERS = (Path("/"), Path("/tmp"))
_SCRATCH_KINDS = ("overlay", "tmpfs", "ramfs", "devtmpfs")


def refuse_wiped_disk(file: Path) -> None:
    file = file.resolve()
    for variable, host in HOSTS.items():
        if os.environ.get(variable) and not _is_kept(file, host):
            volume = "move to a host that has volumes" if host == "Heroku" else "attach a volume"
            raise SetupError(
                f"{host} will wipe {file} at the next deploy, and every game with it. Set DATABASE_URL to "
                f"a PostgreSQL database, or {volume} and name a file on it, such as "
                "sqlite:////data/batsford.db."
            )


def _is_kept(file: Path, host: str) -> bool:
    if host == "Heroku":
        return False
    if host == "Railway":
        volume = os.environ.get("RAILWAY_VOLUME_MOUNT_PATH", "")
        return bool(volume) and file.is_relative_to(Path(volume).resolve())
    kinds = _mounted_kinds()
    mount = next((folder for folder in file.parents if folder in kinds), Path("/"))
    return mount not in _SCRATCH_FOLDERS and kinds[mount] not in _SCRATCH_KINDS


def _mounted_kinds() -> dict[Path, str]:
    """The kind of file system at each mount point."""
    lines = MOUNTS.read_text().splitlines() if MOUNTS.exists() else []
    return {Path(folder.replace(r"\040", " ")): kind for _, folder, kind, *_ in map(str.split, lines)}
