"""The pages of /help."""

from bot.chat.core.game_buttons import daily_button, game_buttons, puzzle_button
from bot.chat.core.markup import formatter_for, say
from bot.chat.core.reply import BLUE, GREEN, Button, Reply, Row
from bot.chat.core.routes import Outdated, route
from engine.phrases import phrase
from engine.variants import Variant

PAGES = {
    "start": phrase("""\
### Batsford
A hard solitaire with two decks: get all 104 cards home, Ace to King. Each button is a whole move, and \
every game is saved, so you can play a little now and more tomorrow.

Today's deal (/daily) and puzzle (/puzzle) are the same for everyone in a server, and earn stars in its \
weekly league. To race a friend on one deal, use /challenge."""),
    "moving": phrase("""\
### How to move
/new deals a game, and /puzzle a two-minute one. Each button under the table is a whole move: **7♥ → 8♠** \
puts 7♥, with all that lies on it, on 8♠. Where twins could be meant, brackets say which. Some buttons \
play several moves.
- A **blue** move has just become possible. That is no advice.
- **flips** means that it turns up a face-down card.
- **⏩** draws until a card can be played. ↩️ is Undo, 💡 Hint and 🏁 Finish.
- In the picture, the reserve is at the left, and the waste and stock at the right. A blue pointer marks \
each card that has a button, and gold what has just changed.
- The menu holds the tools and every other legal move.

You can also type, with /move or the menu's form:
- `3-7` column 3 to column 7, `w-4` waste to column 4, `5-f` column 5 home
- `7h` that card to its best place, `7h 8s` onto that card
- `w-r` park the waste's King, `d` draw
- `3-7 w-f d d` several moves in a row

In a game of your own, /undo and /redo are unlimited. /hint suggests a move from the cards that you \
have seen, and /analyze says whether the game can still be won. Every move is saved: come back any day \
with /table or /games. /settings has private tables, four-colour suits, high contrast, and text for \
screen readers."""),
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
**Batsford is hard.** Taking the obvious move each time wins fewer than one shuffle in ten, and a win takes \
over 100 presses. **Batsford Again** is far kinder: the same play wins most shuffles.

Choose Again to relax or to learn, and Batsford when you want to think. The `variant` and `level` that you \
give to /new are remembered. Every level is proven winnable.
- **Quick:** the last stretch of a real deal, in about five minutes.
- **Easy:** a full deal that obvious moves often win.
- **Medium:** they sometimes do.
- **Hard:** they almost never win Batsford, and seldom Again.

A **puzzle** is the end of a real game, with every card in view: 8 to 25 presses win it, and the obvious \
ones lose."""),
    "words": phrase("""\
### What the words mean
- **Autoplay** sends a card home after your move, when no card still out could need it. It never parks \
a King, and /settings turns it off.
- **Finish** appears once every card is in view and can go straight home.
- A **dead end** is proven: no moves can turn a card, play from the waste or bring more home.
- A **peek** is counted each time that an undo or a restart hides a card again, even the same card. \
The cards of a second pass stay known, so they cost none. Peeks matter only in contests, and a \
challenge with **strict undo** allows none.
- The bot plays **blind**: like you, it sees no hidden card.
- A win is **with help** if you took a hint or an analysis on that deal, in this game or any other. \
Undo and tips are no help."""),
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
/challenge posts one quick game for a friend, or for anyone in the channel. You get one attempt, in private, \
in your own time. Your best position counts: most cards home, then fewest face down, then fewest \
peeks, hints and moves. Speed never counts.

With `deals` it is a **match** of up to seven deals, all open at once. Each gives you a point for \
every entrant whom you beat, and a tie goes to the most cards home. Five puzzles take about ten \
minutes.

I ping you when it is your go, before the close and with the result, unless you turn that off in \
/settings. /stats and /replay look back, and /setup is for those who manage the server."""),
    "league": phrase("""\
### The daily and the league
/daily is one game a day for the whole server: a quick one from Monday to Friday, and a full one at the \
weekend. /puzzle begins with the day's puzzle. You have one try at each. The game allows 3 hints and 10 \
peeks, which are turned or drawn cards that you take back.

Each day gives:
- ⭐ for each quarter of the way home, so 4 for a win
- ⭐ more for a win with no hint and no card taken back
- ⭐⭐ for solving the puzzle with no help

Your best five days from Monday to Sunday count, and the other two break a tie. Whoever leads at the end \
is the week's **champion**. Your **streak** grows with each day on which you make a move in a daily.

**Share** tells your game from start to end: 🟩 cards went home, 🟨 hidden cards turned, ⬛ neither.

Only one variant scores. The other is **for fun**, and counts as no game or win. So are past days, which \
the `day` option of /daily deals again."""),
    "together": phrase("""\
### One table for the channel
/new with `together` deals a table on which anyone in the channel may move. In a **relay**, nobody \
makes more than five moves in a row, until someone else has moved or an hour has passed. The menu of \
your own game can also ask the channel for help.
- If two press at once, one move is played, and the other person is told.
- You can undo your own moves. Whoever dealt it, or a manager, can undo any, restart or resign. After \
a day with no move, so can anyone who has moved.
- /table or its menu brings it back when chat has buried it.
- It is on no board, and in nobody's win rate."""),
    "privacy": phrase("""\
### What I keep
Your Discord id, your name in each server where you play, your settings, your games and their results, \
your part in challenges and shared tables, where you asked for reminders, and whose duels you have \
blocked. I cannot read your messages, and I send no direct messages.

/forget deletes it all. Where a rival's result rests on a game of yours, that game stays without \
your name."""),
}
# Each tab's title, and the parts of PAGES that it shows.
_TABS = {
    "start": (phrase("Start"), ("start",)),
    "moving": (phrase("Moving"), ("moving", "words")),
    "rules": (phrase("Rules"), ("rules", "levels", "advice")),
    "friends": (phrase("Friends"), ("friends", "together")),
    "league": (phrase("League"), ("league",)),
    "privacy": (phrase("Privacy"), ("privacy",)),
}


def help_reply(page: str, contact: str, *, policy: str | None, variant: Variant) -> Reply:
    """The tab that holds this page. `variant` is the one that the first tab's daily button deals."""
    tab = next((name for name, (_, parts) in _TABS.items() if page in parts), None)
    if not tab:
        raise Outdated
    word = formatter_for(None).word
    _, parts = _TABS[tab]
    text = "\n".join(word(PAGES[part]) for part in parts)
    if policy and tab == "privacy":
        link = f"<{policy}>"
        text += "\n" + say("The host's privacy policy: {link}", link=link)
    if contact:
        text += "\n" + say("-# This bot's host: {contact}", contact=contact)

    rows: list[Row] = [
        [Button(word(title), route("help", name)) for name, (title, _) in _TABS.items() if name != tab]
    ]
    if tab == "start":
        quick, full = game_buttons()
        rows[:0] = [
            [quick._replace(style=GREEN), full],
            [daily_button(variant)._replace(style=BLUE), puzzle_button()],
        ]
    return Reply(rows=rows, details=text)
