"""The data of a table's buttons, `t:TABLE:TOKEN:ACTION`, written and read here alone.

Buttons lie in chats for years, so a form that was released is read for good.
"""

from dataclasses import dataclass
from enum import Enum

from bot.tables import commands, options
from bot.tables.commands import Command
from bot.tables.proposals import EndGame, RaiseTarget, SeatStandIn, TakeBreak
from bot.tables.refusals import RefusedError, Why, require
from bot.telegram.card_buttons import NOTHING
from bot.telegram.page import Button, Style
from engine.cards import Card
from engine.errors import NotationError
from engine.moves import Move


class ChatAction(Enum):
    NOTHING = NOTHING
    SHOW_PULKA = "pulka"
    SHOW_LAYOUT = "layout"


@dataclass(frozen=True, slots=True)
class OpenMenu:
    name: str = ""  # none closes it


@dataclass(frozen=True, slots=True)
class MarkCard:
    turn: str
    card: Card
    mark: bool


@dataclass(frozen=True, slots=True)
class PressKey:
    """On the lobby's keypad."""

    key: str


@dataclass(frozen=True, slots=True)
class PassOn:
    """The answer to whether a player's text is for the table."""

    token: str
    yes: bool


Action = Command | ChatAction | OpenMenu | MarkCard | PressKey | PassOn

_PLAIN: dict[str, Action] = {
    "go": commands.StartGame(),
    "leave": commands.LeaveLobby(),
    "cancel": commands.CloseLobby(),
    "rematch": commands.AskRematch(),
    "resume": commands.Resume(),
    "away": commands.StepAway(),
    "back": commands.ComeBack(),
    "pause": commands.Propose(TakeBreak()),
    "stop now": commands.Propose(EndGame("now")),
    "stop deal": commands.Propose(EndGame("deal")),
    "stop round": commands.Propose(EndGame("round")),
    **{action.value: action for action in ChatAction},
}
_PLAIN_WORDS = {action: words for words, action in _PLAIN.items()}


def button(table_id: str, text: str, action: Action, style: Style | None = None) -> Button:
    return worded_button(table_id, text, *_write(action), style)


def worded_button(table_id: str, text: str, token: str, words: str, style: Style | None = None) -> Button:
    """`token` names the decision that the button answers, so that a late press finds it gone."""
    return Button(text, f"t:{table_id}:{token}:{words}", None, style)


def setting_button(table_id: str, text: str, name: str, value: object) -> Button:
    return worded_button(table_id, text, "", f"set {name}={value}")


def _write(action: Action) -> tuple[str, str]:
    match action:
        case OpenMenu(name):
            return "", f"menu {name}".strip()
        case commands.MakeMove(turn, move):
            return turn, str(move)
        case commands.MakeFreeMove(deal, move):
            return str(deal - 1), str(move)
        case commands.Offer(turn, tricks):
            return turn, " ".join(map(str, ("offer", *tricks)))
        case commands.TakeBack(token):
            return token, "undo"
        case commands.SkipToResult(deal):
            return str(deal), "skip"
        case commands.Join(seen=seen):
            return seen, "join"
        case commands.ConfirmRules(seen):
            return seen, "confirm"
        case PressKey(key):
            return "", f"key {key}"
        case PassOn(token, yes):
            return token, "say" if yes else "unsay"
        case commands.CastVote(vote, yes):
            return vote, "yes" if yes else "no"
        case commands.Propose(RaiseTarget(target)):
            return "", f"target {target}"
        case commands.Propose(SeatStandIn(seat)):
            return "", f"standin {seat}"
        case commands.AddComputer(level, seen):
            return "", f"addbot {level} {seen}"
        case commands.RemoveComputer(seen):
            return "", f"dropbot {seen}"
    return "", _PLAIN_WORDS[action]


def read(token: str, words: str) -> Action:
    """Anything may arrive here, since a client can send any data. What no button ever held is stale."""
    try:
        return _PLAIN.get(words) or _read(token, words)
    except NotationError:
        raise RefusedError(Why.STALE) from None


def _read(token: str, words: str) -> Action:
    match words.split():
        case ["menu", *name]:
            return OpenMenu(" ".join(name))
        case ["pick" | "unpick" as verb, card]:
            return MarkCard(token, Card.parse(card), verb == "pick")
        case ["why", card]:
            return commands.TryCard(Card.parse(card))
        case ["look" | "handover", _]:
            return commands.MakeFreeMove(_number(token) + 1, Move.parse(words))
        case ["offer", *tricks]:
            return commands.Offer(token, tuple(map(_number, tricks)))
        case ["undo"]:
            return commands.TakeBack(token)
        case ["skip"]:
            return commands.SkipToResult(_number(token))
        case ["join"]:
            return commands.Join(seen=token)
        case ["confirm"]:
            return commands.ConfirmRules(token)
        case ["key", key]:
            return PressKey(key)
        case ["say" | "unsay" as answer]:
            return PassOn(token, answer == "say")
        case ["yes" | "no" as answer]:
            return commands.CastVote(token, answer == "yes")
        case ["target", target]:
            return commands.Propose(RaiseTarget(_number(target)))
        case ["standin", seat]:
            return commands.Propose(SeatStandIn(_number(seat)))
        case ["set", setting]:
            return commands.ChangeRules(options.read(setting))
        case ["addbot", level, seen]:
            return commands.AddComputer(options.read_level(level), _number(seen))
        case ["dropbot", seen]:
            return commands.RemoveComputer(_number(seen))
    return commands.MakeMove(token, Move.parse(words))


def _number(word: str) -> int:
    require(word.isascii() and word.isdigit() and len(word) < 5, Why.STALE)
    return int(word)
