"""A review's mistakes and bad luck in words. `board` is always as it stood before the move."""

from bot.display import terms
from bot.display.advice import advice, move_words
from bot.display.i18n import _
from bot.display.text import lines
from engine.deal.board import Board, Phase
from engine.deal.view import View
from engine.moves import Move, Verb
from engine.review.findings import JudgedMove
from engine.review.judging import Judgement

_LISTED_CARDS = 3


def sign(finding: JudgedMove) -> str:
    return "❌" if finding.mistake else "🎲"


def stage(board: Board) -> str:
    if board.play:
        return _("trick {number}").format(number=len(board.play.done) + 1)
    if board.whisting:
        return _("against {contract}").format(contract=terms.contract_name(board.whisting.contract))
    return {
        Phase.AUCTION: _("the auction"),
        Phase.DISCARD: _("the discard"),
        Phase.DECLARE: _("the contract"),
    }[board.phase]


def short_move(move: Move) -> str:
    """Where the stage has been named."""
    words = terms.card_names(move.cards) or move_words(move)
    return words if move.cards else words[:1].lower() + words[1:]


def price(judgement: Judgement) -> int:
    """Rounded so as to be the difference between the two figures in its reasons."""
    return round(judgement.best.whists) - round(judgement.made.whists)


def finding_price(finding: JudgedMove) -> int:
    return price(finding.judgement) if finding.mistake else round(finding.cost)


def finding_line(board: Board, name: str, finding: JudgedMove) -> str:
    """HTML, as `name` is."""
    better = sorted(finding.better, key=lambda move: [(card.suit, -card.rank) for card in move.cards])
    listed = " ".join(map(short_move, better[:_LISTED_CARDS])) + "…" * (len(better) > _LISTED_CARDS)
    template = (
        _("{name}, {stage}: {move}; better was {better}")
        if finding.mistake
        else _("{name}, {stage}: {move}; with open cards, {better}")
    )
    line = template.format(name=name, stage=stage(board), move=f"<b>{short_move(finding.move)}</b>", better=listed)
    whists = finding_price(finding)
    return f"{sign(finding)} {line}" + (
        " " + _("(costs {whists})").format(whists=terms.whists(whists)) if whists else ""
    )


def verdict(finding: JudgedMove) -> str:
    if finding.mistake:
        return _("A mistake: the player could see enough to do better")
    return _("Bad luck: only the hidden cards make it worse")


def reasons(view: View, judgement: Judgement) -> str:
    """The move beside the better one, if there was a better."""
    made, best = judgement.made, judgement.best
    return lines(
        f"{'✕' if judgement.mistake else '✓'} {advice(view, made)}",
        f"✓ {advice(view, best)}" if best.move != made.move and price(judgement) > 0 else None,
    )


def as_the_cards_lay(finding: JudgedMove) -> str | None:
    if finding.regret and finding.regret.tricks:
        return _("As the cards lay, it costs: {tricks}.").format(tricks=terms.tricks(finding.regret.tricks))
    unpunished = finding.move.verb is Verb.PLAY and not finding.regret
    return _("As the cards lay, it costs no trick.") if unpunished else None
