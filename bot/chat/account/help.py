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
It's like Klondike, with two decks: build down in red and black, and get every card home, Ace to King. \
Tap a button to move. Your game is saved, so stop whenever you like.

New here? Try a **quick game**: it takes about five minutes.
/daily and /puzzle are the same for everyone in a server, and earn stars. /challenge takes on a friend."""),
    "moving": phrase("""\
### How to move
Tap a button under the table. **7♥ → 8♠** puts 7♥, and any cards on it, on 8♠. Every card has a twin, so \
brackets say which one when it matters.
- **flips** means that the move turns up a face-down card.
- **Blue** moves are new since your last one. That doesn't make them better.
- **⏩** draws until a card can be played. ↩️ is Undo, 💡 Hint and 🏁 Finish.
- In the picture, a blue pointer marks each card that has a button. Gold marks what just changed.
- The menu has every other move, and the tools.

Stuck? /hint suggests a move, and /analyze says if you can still win. /table brings your game back on \
any day. /settings has four-colour suits, high contrast, and text for screen readers.

You can also type, with /move:
- `7h` that card to its best place, `7h 8s` onto that card
- `3-7` column 3 to 7, `w-f` waste to home, `d` draw
- `3-7 w-f d d` several moves in a row"""),
    "rules": phrase("""\
### The rules
Get all 104 cards home.
- **Home** is the eight foundations, two for each suit. They build up from Ace to King.
- **Columns** build down in red and black. Any face-up card can move, with the cards on it. Only a King \
can fill an empty column.
- Draw from the **stock** one card at a time. You can play the top card of the **waste**.
- Up to three single Kings can wait in the **reserve**. The last one in leaves first.

In **Batsford** you go through the stock once, and a card that is home stays there. In **Batsford \
Again** you go through it twice, and cards can come back from home."""),
    "levels": phrase("""\
### Pick your game
Batsford makes you think. Again is much kinder. /new remembers the `variant` and `level` that you give \
it, and every level can be won.
- **Quick:** the last stretch of a deal, in about five minutes.
- **Easy:** a full game. The obvious moves often win.
- **Medium:** they sometimes do.
- **Hard:** they rarely do.

A **puzzle** is a two-minute ending with every card in view. There, the obvious moves lose."""),
    "words": phrase("""\
### Good to know
- **Autoplay** sends a card home once no other card needs it.
- Undo is free in your own games. A daily or challenge counts one **take-back** for each card that an \
undo or restart hides again.
- Hints use only the cards that you have seen. After a hint or an analysis, a win of that deal is **with \
help**."""),
    "advice": phrase("""\
### Advice
- Look at the table before you draw. Each draw buries the card before it.
- Flip cards when you can, in the long columns first.
- Clear a column only when a King can move in.
- Use the reserve to save a King from the waste, or to get at the card under one.
- Don't let one suit run far ahead at home. The columns may need those cards."""),
    "friends": phrase("""\
### Take on a friend
/challenge gives you and a friend the same quick game. Name no friend, and anyone can join. You each get \
one try, in private, whenever you like.

Most cards home wins, and your best moment counts. Ties go to fewest cards face down, then fewest \
take-backs, hints and moves. There is no clock.

Add `deals` for a **match** of up to seven. Five puzzles take about ten minutes.

I ping you when it's your go, and with the result. /settings turns that off."""),
    "league": phrase("""\
### The daily and the league
/daily is one game a day for the whole server: quick on weekdays, full at the weekend. You get one try, \
with 3 hints and 10 take-backs. /puzzle has the day's puzzle.

- ⭐ for each quarter of the way home, so 4 for a win
- ⭐ more for a win with no hint and no take-back
- ⭐⭐ for solving the puzzle with no help

Your best five days from Monday to Sunday count. Most stars makes you the week's **champion**. Play each \
day to grow your **streak**.

**Share** shows how your game went: 🟩 cards went home, 🟨 cards flipped, ⬛ neither.

Past days and the other variant are **for fun**, and earn no stars."""),
    "together": phrase("""\
### Play together
/new with `together` deals one table where anyone in the channel can move. In a **relay**, you pass the \
turn after five moves. You can undo your own moves, and /table finds the table again."""),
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
