"""Every dialog by its name, and the two calls that a front end makes."""

from bot.dialogs import club, glossary, learn
from bot.dialogs.build.dialog import BUILD
from bot.dialogs.daily.dialog import DAILY
from bot.dialogs.debts.dialog import DEBTS
from bot.dialogs.debts.entering import IOU
from bot.dialogs.frame import Caller, Dialog, Screen, ToTable
from bot.dialogs.paper.dialog import PAPER
from bot.dialogs.paper.offline import OFFLINE
from bot.dialogs.paper.shelf import SHELF
from bot.dialogs.playing import dialog as playing
from bot.dialogs.problem import PROBLEM
from bot.dialogs.reviews import costly, replay, retry, review
from bot.dialogs.rule_sets import SETS
from bot.dialogs.stats.dialog import STATS
from bot.dialogs.stats.games import GAMES
from bot.dialogs.stats.seasons import SEASONS
from bot.dialogs.tournament import dialog as tournament
from bot.tables.refusals import RefusedError, Why

DIALOGS: dict[str, Dialog] = {
    "club": club.CLUB,
    "build": BUILD,
    "debts": DEBTS,
    "iou": IOU,
    "sets": SETS,
    "paper": PAPER,
    "sheets": SHELF,
    "offline": OFFLINE,
    "problem": PROBLEM,
    "stats": STATS,
    "earlier": GAMES,
    "season": SEASONS,
    "learn": learn.LEARN,
    "review": review.REVIEW,
    "replay": replay.REPLAY,
    "costly": costly.COSTLY,
    "retry": retry.RETRY,
    "tournament": tournament.TOURNAMENT,
    "tournaments": tournament.TOURNAMENTS,
    "across": tournament.ACROSS,
    "daily": DAILY,
    "howto": glossary.HOWTO,
    "terms": glossary.INDEX,
    "term": glossary.TERM,
    "play": playing.PLAY,
    "puzzle": playing.PUZZLE,
}


def dialog_at(address: str) -> Dialog | None:
    return DIALOGS.get(address.partition("_")[0])


async def show(caller: Caller, address: str) -> Screen:
    if not (dialog := dialog_at(address)):
        raise RefusedError(Why.STALE)
    return await dialog.show(caller, address.partition("_")[2])


async def do(caller: Caller, action: str) -> str | ToTable:
    if not (dialog := dialog_at(action)) or not dialog.do:
        raise RefusedError(Why.STALE)
    return await dialog.do(caller, action.partition("_")[2])
