"""Makes docs/avatar.png: uv run python -m tools.avatar."""

from pathlib import Path

from render.avatar import avatar_png

FILE = Path(__file__).parents[1] / "docs" / "avatar.png"

if __name__ == "__main__":
    FILE.write_bytes(avatar_png())
