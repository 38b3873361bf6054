"""The review of a finished deal: an overview, and a page for each trick."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.display import problems, terms
from bot.display.i18n import _
from bot.display.names import as_html, plain_names, shortened, with_dummy
from bot.display.picture_key import picture_key
from bot.display.pictures import Hand, LayoutPicture, Pile, draw_layout
from bot.display.results import trick_cards
from bot.display.text import lines, paragraphs
from bot.study.reviews import Reviewed
from bot.telegram.page import MAX_CAPTION, Button, Page, Row, Style, in_rows, visible_length
from engine.analysis.review import Mistake
from engine.cards import Cards
from engine.contracts import Contract

_LISTED_CARDS = 3


def review_page(deal: Reviewed, step: int, drawn: bool) -> Page:
    """`step` is a trick's number, or 0 for the overview."""
    screen = _Screen(deal, min(step, len(deal.review.tricks)))
    return Page(screen.trick() if screen.step else screen.overview(), screen.rows(), screen.draw() if drawn else None)


@dataclass(frozen=True)
class _Screen:
    deal: Reviewed
    step: int

    @cached_property
    def plain_names(self) -> list[str]:
        return with_dummy(plain_names(self.deal.seats))

    @cached_property
    def names(self) -> list[str]:
        short = [shortened(name) for name in self.plain_names]
        return [as_html(f"{name}{seat + 1}" if short.count(name) > 1 else name) for seat, name in enumerate(short)]

    @cached_property
    def order(self) -> tuple[int, ...]:
        """West, East and South; the declarer sits South, as in the books."""
        order, declarer = self.deal.order, self.deal.summary.record.declarer
        start = 0 if declarer is None else order.index(declarer) + 1
        return order[start:] + order[:start]

    @cached_property
    def mistakes(self) -> list[Mistake]:
        return [mistake for mistake in self.deal.review.mistakes if self.step in (0, mistake.trick)]

    def hand(self, seat: int) -> Cards:
        review = self.deal.review
        played = {card for trick in review.tricks[: self.step] for _seat, card in trick.plays}
        return tuple(card for card in review.hands[seat] if card not in played)

    def taken(self, seat: int) -> int:
        return sum(trick.winner == seat for trick in self.deal.review.tricks[: self.step])

    def heading(self) -> str:
        record = self.deal.summary.record
        if record.declarer is None:
            game = _("all-pass")
        else:
            contract = terms.contract_name(Contract.parse(record.contract))
            game = _("{name} plays {contract}").format(name=self.names[record.declarer], contract=contract)
        return f"<b>🔍 {_('Deal {number}').format(number=self.deal.summary.number)} · {game}</b>"

    def hands(self) -> str:
        return problems.hands_text([self.names[seat] for seat in self.order], [self.hand(seat) for seat in self.order])

    def key(self) -> str | None:
        drawn, written = ([names[seat] for seat in self.order] for names in (self.plain_names, self.names))
        return picture_key(drawn, problems.seat_names(), written)

    def discard_label(self) -> str:
        return _("Discard") if self.deal.discarded else _("Best discard")

    def overview(self) -> str:
        review = self.deal.review
        piles = problems.pile_text(_("Talon"), review.talon), problems.pile_text(self.discard_label(), review.discard)
        cards = lines(self.hands(), " · ".join(filter(None, piles)), self.key())
        top = [lines(self.heading(), *self.results()), cards]
        listed = [f"{mistake.trick}. {self.mistake(mistake, _LISTED_CARDS)}" for mistake in self.mistakes]
        for count in range(len(listed), -1, -1):
            text = paragraphs([*top, self.mistake_list(listed, count), self.proof()])
            if visible_length(text) <= MAX_CAPTION:
                break
        return text

    def results(self) -> list[str]:
        record, best = self.deal.summary.record, self.deal.review.best
        actual = {
            "agreed": _("Agreed: {result}"),
            "claimed": _("Claimed: {result}"),
        }.get(self.deal.summary.ending, _("At the table: {result}"))
        if record.declarer is None:
            fewest = _("The fewest each could hold himself to, cards open, against the rest: {result}")
            return [
                actual.format(result=self.figures(dict(enumerate(record.tricks or ())))),
                fewest.format(result=self.figures(best)),
            ]
        contract = Contract.parse(record.contract)
        if record.tricks:
            played = _outcome(contract, record.tricks[record.declarer])
        else:
            played = _("conceded, down three") if record.conceded else _("not played")
        possible = f"<b>{_outcome(contract, best[record.declarer])}</b>"
        return [actual.format(result=played), _("With best open play: {result}").format(result=possible)]

    def figures(self, tricks: dict[int, int]) -> str:
        return ", ".join(f"{self.names[seat]} {count}" for seat, count in sorted(tricks.items()))

    def mistake(self, mistake: Mistake, most: int = 10) -> str:
        better = sorted(mistake.better, key=lambda card: (card.suit, -card.rank))
        return _("{name}: {card}, better {cards}").format(
            name=self.names[mistake.seat],
            card=f"<b>{terms.card_name(mistake.card)}</b>" + (f" (−{mistake.cost})" if mistake.cost > 1 else ""),
            cards=terms.card_names(better[:most]) + ("…" if len(better) > most else ""),
        )

    def mistake_label(self) -> str:
        record = self.deal.summary.record
        return _("Cost its player a trick:") if record.declarer is None else _("Gave away a trick:")

    def mistake_list(self, listed: Sequence[str], count: int) -> str | None:
        if not listed:
            return _("No card gave away a trick.") if self.deal.review.tricks else None
        more = _("And {count} more, under the red buttons.").format(count=len(listed) - count)
        return lines(self.mistake_label(), *listed[:count], more if count < len(listed) else None)

    def proof(self) -> str:
        text = lines(
            _("🔒 The deck's hash, published before the deal:"),
            f"<code>{self.deal.summary.record.hash}</code>",
            _("It is the SHA-256 of this text:"),
            f"<code>{self.deal.hashed}</code>",
        )
        return f"<blockquote expandable>{text}</blockquote>"

    def trick(self) -> str:
        tricks = self.deal.review.tricks
        trick = tricks[self.step - 1]
        played = lines(
            f"<b>{_('Trick {number}').format(number=self.step)}</b>",
            trick_cards(self.names, trick.talon, trick.plays, trick.winner),
            _("Tricks: {figures}").format(figures=self.figures({s: self.taken(s) for s in self.trick_takers()})),
        )
        mistakes = lines(f"❌ {self.mistake_label()}", *map(self.mistake, self.mistakes)) if self.mistakes else None
        cut_short = self.step == len(tricks) and self.deal.summary.record.agreed
        stopped = _("Play stopped here.") if cut_short else None
        return paragraphs([self.heading(), lines(self.hands(), self.key()), played, mistakes, stopped])

    def trick_takers(self) -> set[int]:
        tricks = self.deal.review.tricks
        return {seat for trick in tricks for seat, _card in trick.plays} | {
            trick.winner for trick in tricks if trick.winner is not None
        }

    def rows(self) -> list[Row]:
        count, faulty = len(self.deal.review.tricks), {mistake.trick for mistake in self.deal.review.mistakes}

        def button(text: str, step: int, style: Style | None = None) -> Button:
            return Button(text, f"r:{self.deal.table_id}:{self.deal.summary.number}:{step % (count + 1)}", style=style)

        def numbered(step: int) -> Button:
            label = f"{step}{'!' if step in faulty else ''}"
            return button(f"· {label} ·" if step == self.step else label, step, "danger" if step in faulty else None)

        if not count:
            return []
        steps = [button("‹", self.step - 1), button(_("Overview"), 0), button("›", self.step + 1)]
        return [
            *in_rows([numbered(step) for step in range(1, count + 1)], 5),
            steps if self.step else [button(_("Trick by trick ›"), 1)],
        ]

    def note(self, seat: int) -> str:
        record = self.deal.summary.record
        if self.step:
            return terms.tricks(self.taken(seat)) if seat in self.trick_takers() else ""
        if seat == record.declarer:
            role = terms.contract_name(Contract.parse(record.contract))
        else:
            call = record.calls[seat] if record.calls and seat < len(record.calls) else None
            role = terms.verb_name(call) if call else ""
        return " · ".join(filter(None, (role, _("first hand") if seat == self.deal.order[0] else "")))

    def draw(self) -> bytes:
        review = self.deal.review
        trick = review.tricks[self.step - 1] if self.step else None
        west, east, south = (
            Hand(self.plain_names[seat], label, self.hand(seat), self.note(seat))
            for seat, label in zip(self.order, problems.seat_names(), strict=True)
        )
        layout = LayoutPicture(
            (west, east, south),
            terms.ranks(),
            talon=Pile(_("Talon"), ((trick.talon,) if trick.talon else ()) if trick else review.talon),
            discard=None if trick else Pile(self.discard_label(), review.discard),
            trick=tuple((self.order.index(seat), card) for seat, card in trick.plays) if trick else (),
            highlighted=frozenset(card for mistake in self.mistakes for card in mistake.better if trick),
        )
        return draw_layout(layout)


def _outcome(contract: Contract, taken: int) -> str:
    verdict = terms.verdict(contract, taken)
    return verdict if contract.misere else f"{terms.tricks(taken)}, {verdict}"
