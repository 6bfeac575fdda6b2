"""Makes simcord's page lay a table out as Discord does."""

from importlib.resources import files
from pathlib import Path

from render.layout import HEIGHT, WIDTH

# simcord puts a picture below its controls, where a phone's first screen would not reach it.
# A table keeps its room while it loads, or the page would jump and close the menu that was being opened.
# Its download button would cover two foundations.
_RULES = f"""
.channel-message:has(> .message-attachments) {{ display: flex; flex-direction: column; }}
.channel-message > .message-components {{ order: 1; }}
[aria-label*="table.png"] > img {{ width: min(440px, 100vw - 90px); aspect-ratio: {WIDTH} / {HEIGHT}; }}
[aria-label*="table.png"] + .attachment-media-actions {{ display: none; }}
"""


def restyle(folder: Path) -> None:
    """simcord has no setting for this, and its version is pinned."""
    from simcord.preview._server import PreviewServer

    sheet = folder / "preview.css"
    sheet.write_bytes((files("simcord.preview") / "static" / sheet.name).read_bytes() + _RULES.encode())
    PreviewServer._STATIC_FILES[f"/{sheet.name}"] = str(sheet)
    PreviewServer._STATIC_CONTENT_TYPES[str(sheet)] = "text/css"
