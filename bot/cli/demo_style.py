"""Makes simcord's page lay a table out, and follow the chat, as Discord does."""

from importlib.resources import files
from pathlib import Path

from render.layout import HEIGHT, WIDTH

# simcord puts a picture below its controls, where a phone's first screen would not reach it.
# A table keeps its room while it loads, or the page would jump and close the menu that was being opened.
# Its download button would cover two foundations.
# On a phone, simcord's own tools would take a fifth of the page, and an option's description would push
# Send out of sight.
_RULES = f"""
.channel-message:has(> .message-attachments) {{ display: flex; flex-direction: column; }}
.channel-message > .message-components {{ order: 1; }}
[aria-label*="table.png"] > img {{ width: min(440px, 100vw - 90px); aspect-ratio: {WIDTH} / {HEIGHT}; }}
[aria-label*="table.png"] + .attachment-media-actions {{ display: none; }}
.channel-composer > * {{ min-width: 0; }}
@media (max-width: 600px) {{
  #toolbar .toolbar-button, #toolbar details, #action-status, .channel-header {{ display: none !important; }}
  #toolbar {{ height: auto; min-height: 0; flex: none; }}
}}
"""
# simcord keeps a tall message's top in view, which leaves its buttons out of sight.
_FOLLOWING = """
{
  const log = document.getElementById("channel-timeline");
  let newest, until = 0;
  const follow = () => {
    const id = [...log.querySelectorAll("[data-message-id]")].pop()?.dataset.messageId;
    if (id !== newest) [newest, until] = [id, performance.now() + 1000];
    if (performance.now() < until) log.scrollTop = log.scrollHeight;
  };
  for (const event of ["wheel", "pointerdown"]) log.addEventListener(event, () => (until = 0));
  setInterval(follow, 50);
}
"""


def restyle(folder: Path) -> None:
    """simcord has no setting for this, and its version is pinned."""
    from simcord.preview._server import PreviewServer

    for name, kind, more in (("preview.css", "text/css", _RULES), ("app.js", "text/javascript", _FOLLOWING)):
        copy = folder / name
        copy.write_bytes((files("simcord.preview") / "static" / name).read_bytes() + more.encode())
        PreviewServer._STATIC_FILES[f"/{name}"] = str(copy)
        PreviewServer._STATIC_CONTENT_TYPES[str(copy)] = kind
