"""The pages of /help."""

from bot.chat.messages.voice import say, voice_for
from bot.chat.reply import BLUE, GREY, Button, Reply, in_rows
from bot.chat.routes import Outdated, route
from engine.phrases import phrase

PAGES = {
    "moving": phrase("""\
### How to move
/new deals a game, and /puzzle a two-minute one. Each button under the table is a whole move: **7♥ 3→8** \
takes 7♥, with all that lies on it, from column 3 to column 8. A dot marks each card that has a button. The \
menu holds every other legal move, the list of unseen cards, Restart and New deal.

You can also type, with /move or the menu's form:
- `3-7` column 3 to column 7, `w-4` waste to column 4, `5-f` column 5 home
- `7h` that card to its best place, `7h 8s` onto that card
- `w-r` park the waste's King, `d` draw
- `3-7 w-f d d` several moves in a row

/undo and /redo are unlimited. /hint suggests a move without peeking, and /analyze says whether the \
game can still be won. Every move is saved: come back any day with /table or /games. /settings has \
private tables, high contrast, and text for screen readers."""),
    "rules": phrase("""\
### The rules
Get all 104 cards of two decks home.
- **Foundations** (home), two for each suit, build from Ace up to King.
- **Columns** build down in alternating colours. Any face-up card moves with all that lies on it, and a \
face-down card turns when it is bared. Only a King may start an empty column.
- The **stock** is drawn one card at a time onto the **waste**, whose top card can be played.
- The **reserve** parks up to three bare Kings. Only the top one can leave, for an empty column or home.

**Batsford** allows one pass through the stock, and a card that is home stays there.
**Batsford Again** has a second pass: drawing on the empty stock turns the waste over, in the same order, \
and the table then shows what comes next. It also has take-backs: a foundation's top card may return to a \
column, to give another card a place."""),
    "levels": phrase("""\
### How hard is it?
**Batsford is hard.** Taking the obvious move each time wins fewer than one shuffle in ten, and a game is \
about 165 presses. **Batsford Again** is far kinder: the same play wins most shuffles.

Choose Again to relax or to learn, and Batsford when you want to think. The `variant` and `level` that you \
give to /new are remembered. Every level is proven winnable.
- **Easy:** obvious moves often win it. Your first game is one.
- **Medium:** they sometimes do.
- **Hard:** they almost never win Batsford, and seldom Again.

The dailies are hard on Friday, easy on Monday, Tuesday and Saturday, and otherwise medium.
A **puzzle** is the end of a real game, with every card in view: 8 to 25 presses win it, and the obvious \
ones lose."""),
    "words": phrase("""\
### What the words mean
- **Autoplay** sends a card home after your move, when no card still out could need it. It never parks a \
King, and /settings turns it off.
- **Finish** appears once every card has been seen and all can go straight home. It always wins.
- A **dead end** is proven: no moves can turn a card, play from the waste or bring more home.
- A **peek** is an undo or restart that takes back a card that was turned or drawn. It matters only in \
contests.
- A win is **with help** if you took a hint or an analysis on that deal, in this game or any other. Undo and \
tips are no help."""),
    "advice": phrase("""\
### Advice
- See what the table offers before each draw: the draw buries the waste's top card.
- Work on the long columns first. A move that turns a card is worth more than one that tidies.
- Empty a column only when a King can move in.
- The reserve is for saving a King from the waste, or for getting at the card under one. Each King that \
you park blocks the one before.
- Low cards belong at home, but a foundation that runs far ahead takes away cards that the columns need."""),
    "friends": phrase("""\
### Playing with friends
/challenge posts one deal for a friend, or for anyone in the channel. /daily is one deal a day for \
everyone, and earns points in the server's weekly league. You get one attempt, in private, in your own time.

Your best position counts: most cards home, then fewest face down, then fewest peeks, hints and moves. \
Speed never counts. I ping you when it is your go, before the close and with the result, unless you turn \
that off in /settings.

/stats, /leaderboard and /replay look back. /setup is for those who manage the server. \
/forget deletes all that is stored about you."""),
    "privacy": phrase("""\
### What I keep
Your Discord id, your name in each server where you play, your settings, your games and their results, and \
the challenges that you are part of. I cannot read your messages, and I send no direct messages.

/forget deletes it all. Where a rival's result rests on a game of yours, that game stays without \
your name."""),
}
_TITLES = {
    "moving": phrase("Moving"),
    "rules": phrase("Rules"),
    "levels": phrase("Levels"),
    "words": phrase("Words"),
    "advice": phrase("Advice"),
    "friends": phrase("Friends"),
    "privacy": phrase("Privacy"),
}


def help_reply(page: str, contact: str = "", *, policy: str | None = None) -> Reply:
    if page not in PAGES:
        raise Outdated
    word = voice_for(None).word
    tabs = [
        Button(word(_TITLES[name]), route("help", name), BLUE if name == page else GREY) for name in PAGES
    ]
    host = "\n" + say("-# This bot's host: {contact}", contact=contact) if contact else ""
    if policy and page == "privacy":
        link = f"<{policy}>"
        host = "\n" + say("The host's privacy policy: {link}", link=link) + host
    return Reply(word(PAGES[page]) + host, in_rows(tabs))
