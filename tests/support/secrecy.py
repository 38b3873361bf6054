"""Reads the cards off every message, and checks them against the rules' own words on who may see what."""

import re

from engine.cards import DECK, Card
from engine.moves import Verb
from tests.support.buttons import action

_RANK = "(?:10|[789ВДКТJQKA])"
_RANKS = dict(zip(["7", "8", "9", "10", "В", "Д", "К", "Т"], range(8), strict=True)) | {"J": 4, "Q": 5, "K": 6, "A": 7}


def cards_in(text):
    text = text.replace("\ufe0f", "")
    pairs = re.findall(rf"({_RANK})([♠♣♦♥])", text)
    # A suit's cards stand apart, or close together where columns would not fit.
    for sign, ranks in re.findall(rf"(?<!\w)([♠♣♦♥])((?: ?{_RANK}+(?![\w♠♣♦♥]))+)", text):
        pairs += [(rank, sign) for rank in re.findall(_RANK, ranks)]
    return {DECK["♠♣♦♥".index(sign) * 8 + _RANKS[rank]] for rank, sign in pairs}


def cards_on(message):
    """Less the last deal's result, which is quoted, and the buttons that name contracts."""
    cards = cards_in(
        re.sub(
            r"<[^>]+>",
            "",
            re.sub(r"<blockquote( expandable)?>[^🃏].*?</blockquote>", "", message.html, flags=re.DOTALL),
        )
    )
    for button in message.buttons:
        if not re.search(r"(bid|declare) ", action(button)):
            cards |= cards_in(button.text) | set(map(Card.parse, re.findall(r"\b[789TJQKA][scdh]\b", action(button))))
    return cards


def may_see(deal, viewer):
    board, layout, terms = deal.board, deal.layout, deal.board.terms
    verbs, declarer, dark = [move.verb for move in deal.moves], board.declarer, board.auction.dark
    seats = {move.seat for move in deal.moves if move.verb is Verb.SHOW}
    if viewer is not None and (board.phase != "auction" or viewer not in board.auction.blind):
        seats.add(viewer)
    if viewer == terms.sitting_out is not None:
        seats |= {move.seat for move in deal.moves if move.verb is Verb.PEEK}
    cards = {move.cards[0] for move in deal.moves if move.verb is Verb.PLAY}
    if (
        board.allpass
        and terms.players > 2
        and terms.rules.convention != "rostov"
        and terms.rules.allpass_talon == "leads"
    ):
        cards |= set(layout.talon[: 1 + len(cards) // 3])
    if declarer is not None and not board.auction.standing.no_talon and (viewer == declarer or not dark):
        cards |= set(layout.talon)
    if board.misere and not dark:
        seats.add(declarer)
    if board.play and declarer is not None:
        whisters = board.whisting.whisters if board.whisting else ()
        always_open = whisters and (terms.players == 2 or whisters == (terms.sitting_out,))
        if Verb.OPEN in verbs or always_open or (not board.whisting and not (board.misere and dark)):
            seats |= set(terms.order) - {declarer}
        elif terms.players == 2 and viewer == 1 - declarer:
            seats.add(terms.dummy)
    # A contract of seven to ten is written like a card.
    named = [move.contract or move.bid.contract for move in deal.moves if move.contract or move.bid]
    cards |= {DECK[game.trump * 8 + game.level - 7] for game in named if game.level > 6 and game.trump is not None}
    return cards | {card for seat in seats for card in layout.hands[seat]}


class Censor:
    """Call it with the table whenever the screens have caught up."""

    def __init__(self, sandbox):
        self.unread, self.checked, self.earlier = [], 0, None
        sandbox.observe(lambda event: getattr(event, "from_bot", False) and self.unread.append(event))

    def __call__(self, table):
        number = table.series.deals + 1
        for message in self.unread:
            if heading := re.search(r"· (?:сдача|deal) (\d+)", message.text):
                deal = table.deal if int(heading[1]) == number else self.earlier
                if not message.deleted:
                    leaked = cards_on(message) - may_see(deal, table.seat_of(message.chat_id))
                    assert not leaked, f"{leaked} in {message.chat}:\n{message.text}"
                    self.checked += 1
            elif not re.match(r"(Сдача|Deal) \d", message.text):
                assert not cards_on(message), message.text
        self.unread, self.earlier = [], table.deal
