"""Makes simcord's page lay a table out, and follow the chat, as Discord does."""

from importlib.resources import files
from pathlib import Path

# A desktop fits a picture into 550 by 350. A phone gives a message its width less 76, and a button 16 on
# each side. A picture keeps its room while it loads, and its description must not spill out of that.
# On a phone, simcord's own tools would take a fifth of the page, and an option's description would push
# Send out of sight.
_RULES = """
.component-gallery { margin-top: 8px; }
.component-gallery .media-lightbox-trigger { width: 100%; }
.gallery-image { max-width: 550px; max-height: 350px; object-fit: contain; object-position: left; }
.gallery-image { aspect-ratio: auto 4 / 3; overflow: hidden; color: transparent; }
.component-container { max-width: 584px; }
.channel-composer > * { min-width: 0; }
@media (max-width: 600px) {
  .channel-message :is(.message-header, .message-content, .message-components) {
    width: calc(100% - 76px); margin-left: 64px;
  }
  .message-avatar { left: -52px; }
  .component-button { padding-inline: 16px; }
  #toolbar .toolbar-button, #toolbar details, #action-status, .channel-header { display: none !important; }
  #toolbar { height: auto; min-height: 0; flex: none; }
}
"""
# A chat holds its lower edge still until its reader scrolls away. simcord lets buttons slip out of sight.
_FOLLOWING = """
{
  const log = document.getElementById("channel-timeline");
  let newest, follows = true;
  const follow = () => {
    const id = [...log.querySelectorAll("[data-message-id]")].pop()?.dataset.messageId;
    if (id !== newest) [newest, follows] = [id, true];
    if (follows) log.scrollTop = log.scrollHeight;
  };
  const leave = () => (follows = false);
  for (const gesture of ["wheel", "touchmove", "keydown"]) log.addEventListener(gesture, leave);
  log.addEventListener("pointerdown", (event) => (follows &&= event.target !== log));
  const isAtTheEnd = () => log.scrollHeight - log.scrollTop - log.clientHeight <= 1;
  log.addEventListener("scrollend", () => (follows ||= isAtTheEnd()));
  new ResizeObserver(follow).observe(document.getElementById("channel-message-list"));
  setInterval(follow, 50);
}
"""


# Each is a file of simcord's, some of its text, and what replaces that.
_MENDS = (
    # Keeping a tall message's top in view also closes the menu at its foot, as soon as that is opened.
    (
        "timeline.js",
        "rect.height > bounds.height || rect.top <",
        "rect.height <= bounds.height && rect.top <",
    ),
    # Opening a menu loads the picture again. If that changed its height, the jump would close the menu.
    ("media.js", "image.width = width;", "image.width = width; image.style.aspectRatio = width / height;"),
    # The bot edits a message to clear its menu, but simcord remembers the choice and ignores it next time.
    ("select-drafts.js", "!state.modalDrafts.has(key) && changed)", "!state.modalDrafts.has(key))"),
)


def restyle(folder: Path) -> None:
    """Serve changed copies of simcord's files. It has no setting for this, and its version is pinned."""
    from simcord.preview._server import PreviewServer

    def original(name: str) -> str:
        return (files("simcord.preview") / "static" / name).read_text(encoding="utf-8")

    texts = {name: original(name).replace(old, new) for name, old, new in _MENDS}
    texts["preview.css"] = original("preview.css") + _RULES
    texts["app.js"] = original("app.js") + _FOLLOWING
    for name, text in texts.items():
        copy = folder / name
        copy.write_text(text, encoding="utf-8")
        PreviewServer._STATIC_FILES[f"/{name}"] = str(copy)
        if copy.suffix == ".css":
            PreviewServer._STATIC_CONTENT_TYPES[str(copy)] = "text/css"
        else:
            PreviewServer._STATIC_CONTENT_TYPES[str(copy)] = "text/javascript"
