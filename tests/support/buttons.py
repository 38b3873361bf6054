"""Finding a table's buttons in a chat."""

import re

MOVE = re.compile(
    r":((dark )?(pass|hold|bid .+)|discard .+|declare .+|invite|share|decline"
    r"|whist|half|open|closed|play .+|pick .+|peek \d|look \d)$"
)


def action(button):
    return (button.data or "").split(":", 3)[-1]


def moves(message):
    return [button for button in (message.buttons if message else ()) if MOVE.search(button.data or "")]


def live(chat):
    """The newest message with a table's buttons."""
    found = (m for m in reversed(chat.messages) if any((b.data or "").startswith("t:") for b in m.buttons))
    return next(found, None)


def plausible(buttons, random):
    """Mostly passes and low bids, so that contracts get made and a pulka comes to its end."""
    by_verb = {}
    for button in buttons:
        by_verb.setdefault(action(button).removeprefix("dark ").split()[0], []).append(button)
    if "discard" in by_verb:
        return by_verb["discard"][0]
    if "look" in by_verb and random.random() < 0.7:
        return by_verb["look"][0]
    if "pass" in by_verb and random.random() < 0.6:
        return by_verb["pass"][0]
    if "declare" in by_verb or "bid" in by_verb:
        return random.choice((by_verb.get("declare") or by_verb["bid"] + by_verb.get("hold", []))[:3])
    return random.choice(buttons)
