"""The pages of /help."""

from bot.chat.reply import BLUE, GREY, Button, Reply
from bot.chat.routes import route

PAGES = {
    "moving": """\
### How to move
`/new` deals a game. Each button under the table is a whole move: **7♥ 3→8** takes 7♥, with all that lies \
on it, from column 3 to column 8. The menu holds every other legal move, the waste list, Restart and New deal.

You can also type, with `/move` or the menu's form:
- `3-7` column 3 to column 7, `w-4` waste to column 4, `5-f` column 5 home
- `7h` that card to its best place, `7h 8s` onto that card
- `w-r` park the waste's King, `d` draw
- `3-7 w-f d d` several moves in a row

`/undo` and `/redo` are unlimited. `/hint` suggests a move without peeking, and `/analyze` says whether the \
game can still be won. Every move is saved: come back any day with `/table` or `/games`. `/settings` has \
private tables, high contrast, and text for screen readers.""",
    "rules": """\
### The rules
Get all 104 cards of two decks home.
- **Foundations** (home), two for each suit, build from Ace up to King.
- **Columns** build down in alternating colours. Any face-up card moves with all that lies on it, and a \
face-down card turns when it is bared. Only a King may start an empty column.
- The **stock** is drawn one card at a time onto the **waste**, whose top card can be played.
- The **reserve** parks up to three bare Kings. Only the top one can leave, for an empty column or home.

**Batsford** allows one pass through the stock, and a card that is home stays there.
**Batsford Again** allows two passes, and cards may come back from home.""",
    "advice": """\
### Advice
- See what the table offers before each draw: the draw buries the waste's top card.
- Work on the long columns first. A move that turns a card is worth more than one that tidies.
- Empty a column only when a King can move in.
- The reserve is for saving a King from the waste, or for getting at the card under one. Each King that \
you park blocks the one before.
- Low cards belong at home, but a foundation that runs far ahead takes away cards that the columns need.""",
    "friends": """\
### Playing with friends
`/challenge` posts one deal for a friend, or for anyone in the channel. `/daily` is one deal a day for \
everyone. You get one attempt, in private, in your own time.

Your best position counts: most cards home, then fewest face down, then fewest peeks, hints and moves. \
A **peek** is an undo or restart that takes back a turned card. Speed never counts.

`/stats`, `/leaderboard` and `/replay` look back. `/daily-channel` lets a manager choose where the daily \
is announced. `/forget` deletes all that is stored about you.""",
}


def help_reply(page: str) -> Reply:
    return Reply(
        PAGES[page],
        [[Button(name.title(), route("help", name), BLUE if name == page else GREY) for name in PAGES]],
    )
