"""Discord's objects, as far as the bot reads them."""

import itertools
import time
from typing import Any

Json = dict[str, Any]

APPLICATION_ID = 900
EPHEMERAL = 64
LAYOUT = 1 << 15  # the flag of Components V2
ROW, TEXT, GALLERY, FILE, CONTAINER = 1, 10, 12, 13, 17
_EPOCH_MS = 1_420_070_400_000
_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_OBJECT_TYPES = {"filename": (11, "attachments"), "username": (6, "users"), "name": (7, "channels")}
_counter = itertools.count()


MANAGER_ID = 1
_MANAGE_SERVER = 1 << 5
_VIEW_CHANNEL = 1 << 10
# What the invite link asks for: to view, to send, to attach, and to send in threads.
APP_PERMISSIONS = 1 << 10 | 1 << 11 | 1 << 15 | 1 << 38


def snowflake() -> int:
    return (int(time.time() * 1000) - _EPOCH_MS) << 22 | next(_counter) % 2**22


def user(user_id: int) -> Json:
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


BOT_USER = user(APPLICATION_ID) | {"bot": True}
APPLICATION = {
    "id": str(APPLICATION_ID),
    "name": "Stand-in",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user(1),
    "verify_key": "",
    "flags": 0,
    "privacy_policy_url": "https://example.org/privacy",
}


def new_message(channel_id: str) -> Json:
    return {
        "id": str(snowflake()),
        "channel_id": channel_id,
        "author": BOT_USER,
        "timestamp": "2026-01-01T00:00:00+00:00",
        "edited_timestamp": None,
        "content": "",
        "type": 0,
        "flags": 0,
        **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
        **{name: [] for name in ("mentions", "mention_roles", "attachments", "embeds", "components")},
    }


def interaction(
    kind: int,
    data: Json,
    user_id: int,
    guild_id: int | None,
    message: Json | None,
    channel_id: int | None = None,
    installer: int | None = None,
) -> Json:
    """With no server it comes from a group DM. `installer` has the app on their own account."""
    number, channel_id = snowflake(), str(channel_id or guild_id or 77)
    owners = {"1": str(installer or user_id)} if installer or not guild_id else {"0": str(guild_id)}
    payload = {
        "id": str(number),
        "token": f"token-{number}",
        "application_id": str(APPLICATION_ID),
        "type": kind,
        "version": 1,
        "data": data,
        "attachment_size_limit": 10 * 2**20,
        "channel_id": channel_id,
        "authorizing_integration_owners": owners,
        **({"message": message} if message else {}),
    }
    if not guild_id:
        channel = {"id": channel_id, "type": 1, "recipients": [user(2)]}
        return payload | {
            "user": user(user_id),
            "channel": channel,
            "context": 2,
        }
    permissions = str(_MANAGE_SERVER if user_id == MANAGER_ID else 0)
    if users := data.get("resolved", {}).get("users"):
        member = {"roles": [], "joined_at": None, "flags": 0, "permissions": str(_VIEW_CHANNEL)}
        data["resolved"].setdefault("members", dict.fromkeys(users, member))
    return payload | {
        "guild_id": str(guild_id),
        "member": {
            "user": user(user_id),
            "roles": [],
            "joined_at": None,
            "flags": 0,
            "permissions": permissions,
        },
        "channel": {"id": channel_id, "type": 0, "name": "games", "position": 0},
        "context": 0,
        "guild_locale": "en-US",
        "app_permissions": str(APP_PERMISSIONS),
    }


def sender_of(interaction: Json) -> int:
    return int(interaction.get("member", interaction)["user"]["id"])


def command_data(name: str, options: Json) -> Json:
    """An option that is an object is a channel, or with a file's name an attachment, or else a user."""
    given, resolved = [], {}
    for key, value in options.items():
        if isinstance(value, dict):
            kind, group = next(each for field, each in _OBJECT_TYPES.items() if field in value)
            resolved[group] = {value["id"]: value}
            given.append({"name": key, "type": kind, "value": value["id"]})
        else:
            given.append({"name": key, "type": _OPTION_TYPES[type(value)], "value": value})
    return {"id": "1", "name": name, "type": 1, "options": given, "resolved": resolved}


def form_data(form: Json, text: str) -> Json:
    field = {"type": 4, "custom_id": controls(form)[0]["custom_id"], "value": text}
    return {"custom_id": form["custom_id"], "components": [{"type": 18, "component": field}]}


def channel(channel_id: int) -> Json:
    return {"id": str(channel_id), "type": 0, "name": "games", "permissions": "0"}


def components(holder: Json, *kinds: int) -> list[Json]:
    """Those of a message or a form, nested ones too, from the top down. With no kinds, all of them."""
    held = [holder["component"]] if "component" in holder else holder.get("components") or ()
    every = (each for part in held for each in (part, *components(part)))
    return [each for each in every if not kinds or each["type"] in kinds]


def controls(message: Json) -> list[Json]:
    return [each for each in components(message) if "custom_id" in each]


def text_of(message: Json) -> str:
    """What it says, whether it is plain or a layout."""
    return message.get("content") or "\n".join(each["content"] for each in components(message, TEXT))


def pictures(message: Json) -> list[Json]:
    return [item for gallery in components(message, GALLERY) for item in gallery["items"]]


def is_private(message: Json) -> bool:
    return bool(message["flags"] & EPHEMERAL)
