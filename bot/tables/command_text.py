"""A person's command as a token and a few words, which is how every front end's buttons carry it.

Buttons lie in chats for years, so a form that was released is read for good.
"""

from bot.tables import commands, options
from bot.tables.commands import Command
from bot.tables.proposals import EndGame, RaiseTarget, SeatStandIn, TakeBreak
from bot.tables.refusals import RefusedError, Why, require
from engine.cards import Card
from engine.errors import NotationError
from engine.moves import Move

_PLAIN: dict[str, Command] = {
    "go": commands.StartGame(),
    "leave": commands.LeaveLobby(),
    "cancel": commands.CloseLobby(),
    "rematch": commands.AskRematch(),
    "again": commands.PractiseAgain(),
    "quit": commands.ClosePractice(),
    "resume": commands.Resume(),
    "away": commands.StepAway(),
    "back": commands.ComeBack(),
    "pause": commands.Propose(TakeBreak()),
    "stop now": commands.Propose(EndGame("now")),
    "stop deal": commands.Propose(EndGame("deal")),
    "stop round": commands.Propose(EndGame("round")),
}
_PLAIN_WORDS = {command: words for words, command in _PLAIN.items()}


def write(command: Command) -> tuple[str, str]:
    """The token names the decision that it answers, so that a late press finds it gone."""
    match command:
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
        case commands.AskForSeat(takes):
            return "", "seat" if takes is None else f"seat {takes}"
        case commands.AnswerNewcomer(token, yes):
            return token, "admit" if yes else "refuse"
        case commands.ConfirmRules(seen):
            return seen, "confirm"
        case commands.CastVote(vote, yes):
            return vote, "yes" if yes else "no"
        case commands.Propose(RaiseTarget(target, of)):
            return "", f"deals {target}" if of == "deals" else f"target {target}"
        case commands.Propose(SeatStandIn(seat)):
            return "", f"standin {seat}"
        case commands.AddComputer(level, seen):
            return "", f"addbot {level} {seen}"
        case commands.RemoveComputer(seen):
            return "", f"dropbot {seen}"
        case commands.ShowHand(deal, viewer, shown):
            return str(deal), f"{'reveal' if shown else 'conceal'} {viewer}"
        case commands.LookAtHand(deal, seat):
            return str(deal), f"see {seat}"
    return "", _PLAIN_WORDS[command]


def setting_words(name: str, value: object) -> str:
    return f"set {name}={value}"


def read(token: str, words: str) -> Command:
    """Anything may arrive here, since a client can send any data. What no button ever held is stale."""
    try:
        return _PLAIN.get(words) or _read(token, words)
    except NotationError:
        raise RefusedError(Why.STALE) from None


def _read(token: str, words: str) -> Command:
    match words.split():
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
        case ["seat"]:
            return commands.AskForSeat(None)
        case ["seat", seat]:
            return commands.AskForSeat(_number(seat))
        case ["admit" | "refuse" as answer]:
            return commands.AnswerNewcomer(token, answer == "admit")
        case ["confirm"]:
            return commands.ConfirmRules(token)
        case ["yes" | "no" as answer]:
            return commands.CastVote(token, answer == "yes")
        case ["target", target]:
            return commands.Propose(RaiseTarget(_number(target)))
        case ["deals", deals]:
            return commands.Propose(RaiseTarget(_number(deals), "deals"))
        case ["standin", seat]:
            return commands.Propose(SeatStandIn(_number(seat)))
        case ["set", setting]:
            return commands.ChangeRules(options.read(setting))
        case ["addbot", level, seen]:
            return commands.AddComputer(options.read_level(level), _number(seen))
        case ["dropbot", seen]:
            return commands.RemoveComputer(_number(seen))
        case ["reveal" | "conceal" as verb, viewer]:
            return commands.ShowHand(_number(token), _number(viewer, digits=19), verb == "reveal")
        case ["see", seat]:
            return commands.LookAtHand(_number(token), _number(seat))
    return commands.MakeMove(token, Move.parse(words))


def _number(word: str, digits: int = 4) -> int:
    require(word.isascii() and word.isdigit() and len(word) <= digits, Why.STALE)
    return int(word)
