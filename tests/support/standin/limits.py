"""What Discord refuses in a message or a form."""

from collections.abc import Iterator

from tests.support.standin.payloads import (
    CONTAINER,
    FILE,
    GALLERY,
    LAYOUT,
    ROW,
    TEXT,
    Json,
    components,
    controls,
    pictures,
)


def broken_limits(body: Json) -> Iterator[str]:
    """Those that can be seen in one request."""
    every = controls(body)
    rows = components(body, ROW)
    texts = [each["content"] for each in components(body, TEXT)]
    menus = [control["options"] for control in every if "options" in control]
    options = [option for menu in menus for option in menu]
    described = [*pictures(body), *(body.get("attachments") or ())]
    limits = {
        "content": (2000, [body.get("content") or ""]),
        "text": (4000, ["".join(texts)]),
        "the list of components": (40, [components(body)]),
        "the list of rows": (40 if _is_layout(body) else 5, [rows]),
        "alt text": (1024, [each.get("description") or "" for each in described]),
        "row": (5, [row["components"] for row in rows]),
        "custom_id": (100, [control["custom_id"] for control in every]),
        "label": (80, [control.get("label") or "" for control in every]),
        "the list of options": (25, menus),
        "option": (
            100,
            [option.get(key, "") for option in options for key in ("label", "value", "description")],
        ),
    }
    for name, (most, values) in limits.items():
        if any(len(value) > most for value in values):
            yield f"{name} is too long"
    holders = components(body, ROW, CONTAINER)
    if not all([*texts, *menus, *(each["components"] for each in holders)]):
        yield "a component is empty"
    for values in (
        [control["custom_id"] for control in every],
        *([each["value"] for each in menu] for menu in menus),
    ):
        if len(set(values)) < len(values):
            yield "an id is used twice"


def broken_layout(before: Json, after: Json, files: list[Json]) -> Iterator[str]:
    """The rules of Components V2, which hold for a message as a request would leave it."""
    if not _is_layout(after):
        if _is_layout(before):
            yield "a layout cannot become plain"
        elif components(after, TEXT, GALLERY, FILE, CONTAINER):
            yield "a layout lacks its flag"
        return
    if after["content"] or after["embeds"]:
        yield "a layout has content or embeds"
    if not after["components"]:
        yield "a layout is empty"
    sources = [each["media"] for each in pictures(after)] + [each["file"] for each in components(after, FILE)]
    shown = {source["url"] for source in sources}
    attached = {f"attachment://{file['filename']}" for file in files}
    if shown - attached:
        yield "a component refers to a file that is not attached"
    # Discord would take this, and show nothing of the file.
    if attached - shown:
        yield "no component refers to a file"


def _is_layout(message: Json) -> bool:
    return bool((message.get("flags") or 0) & LAYOUT)
