"""The review of a finished deal: the verdict, a page for each mistake or piece of bad luck, and one for each trick."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from bot.dialogs.frame import Caller, Choice, Dialog, Screen, read_number
from bot.dialogs.reviews.access import address, find_deal, reviewer
from bot.dialogs.reviews.company import Company
from bot.dialogs.reviews.replay import replay_choice
from bot.display import findings, problems, terms
from bot.display.i18n import _
from bot.display.pictures import Pile
from bot.display.results import trick_cards
from bot.display.rows import in_rows
from bot.display.text import lines, paragraphs
from bot.study.layouts import layout_address
from bot.study.reviews import FinishedDeal
from bot.tables.refusals import RefusedError, Why
from engine.contracts import Contract
from engine.deal.deal import Deal
from engine.moves import Verb
from engine.review.findings import JudgedMove, Review, positions

_LISTED = 4  # beside the move that turned the contract: more would not be read at a glance, nor fit a caption
_LISTED_LUCK = 2


async def _show(caller: Caller, words: str) -> Screen:
    finished, details = await find_deal(caller, words)
    pages = Pages(finished, await reviewer(caller).review(finished), finished.lineup.seat_of(caller.who.id))
    match [(detail[0], detail[1:]) for detail in details]:
        case []:
            return pages.overview()
        case [("t", number)]:
            number_shown = min(read_number(number, 100), len(pages.review.play.tricks))
            return pages.trick(number_shown) if number_shown else pages.overview()
        case [("m", index)]:
            found = next((each for each in pages.review.findings if str(each.index) == index), None)
            return pages.finding(found) if found else pages.overview()
    raise RefusedError(Why.STALE)


REVIEW = Dialog(_show)


@dataclass(frozen=True)
class Pages:
    finished: FinishedDeal
    review: Review
    viewer: int | None

    @cached_property
    def _company(self) -> Company:
        return Company(self.finished)

    @cached_property
    def _positions(self) -> list[Deal]:
        return positions(self.finished.deal)

    def overview(self) -> Screen:
        play, deal, company = self.review.play, self.finished.deal, self._company
        discard = Pile(_("Discard") if deal.discard else _("Best discard"), play.discard)
        unplayed = replace(deal.board, play=None)
        piles = problems.pile_text(_("Talon"), play.talon), problems.pile_text(discard.label, discard.cards)
        hands = problems.hands_text(*zip(*((company.names[s], play.hands[s]) for s in company.order), strict=True))
        first = self.review.findings[:1]
        by_trick = "<i>" + _("The numbers open the tricks.") + "</i>" if play.tricks else None
        priced = _("A mistake's cost is a mean over the likely layouts, so costs need not add up to the result.")
        return Screen(
            "🔍 " + company.title(self._result()),
            paragraphs([lines(*self._possible()), *self._verdict(), lines(company.key(), by_trick)]),
            [
                *([self._go(_("Why? Move by move ›"), f"m{each.index}", style="primary")] for each in first),
                *self._trick_rows(0),
                self._further(0, 0),
            ],
            company.picture(unplayed, dict(enumerate(play.hands)), talon=play.talon, discard=discard),
            lines(hands, " · ".join(filter(None, piles))),
            footnote=paragraphs([priced if first else None, self._fewest(), self._proof()]),
        )

    def finding(self, finding: JudgedMove) -> Screen:
        before, every = self._positions[finding.index], self.review.findings
        place, play = every.index(finding), before.board.play
        turned = "⚡ " + _("This decided the contract.") if finding.turned else None
        why = lines(
            f"<b>{findings.verdict(finding)}</b>", findings.reasons(before.view(finding.seat), finding.judgement)
        )
        steps = [self._go(_("Overview"))]
        if len(every) > 1:
            earlier, later = every[place - 1], every[(place + 1) % len(every)]
            steps = [self._go("‹", f"m{earlier.index}"), *steps, self._go("›", f"m{later.index}")]
        return Screen(
            "🔍 " + self._company.title(_("point {number} of {count}").format(number=place + 1, count=len(every))),
            paragraphs(
                [lines(self._line(finding), turned, findings.as_the_cards_lay(finding)), why, self._company.key()]
            ),
            [steps, self._further(finding.index, len(play.done) if play else 0, finding.seat)],
            self._company.open_picture(before, (card for move in finding.better for card in move.cards)),
        )

    def trick(self, number: int) -> Screen:
        tricks, company = self.review.play.tricks, self._company
        trick, moves = tricks[number - 1], self._moves_of(number)
        after, found = self._positions[moves[-1] + 1], [each for each in self.review.findings if each.index in moves]
        assert after.board.play
        takers = {*after.board.play.order, *(each.winner for each in tricks if each.winner is not None)}
        cut_short = number == len(tricks) and self.finished.deal.board.agreed
        played = lines(
            trick_cards(company.names, trick.talon, trick.plays, trick.winner),
            _("Tricks: {figures}").format(figures=self._figures({s: after.board.play.taken[s] for s in takers})),
            _("Play stopped here.") if cut_short else None,
        )
        whys = [
            self._go(f"{findings.sign(each)} {findings.short_move(each.move)}: {_('why?')}", f"m{each.index}")
            for each in found
        ]
        earlier, later = (f"t{step % (len(tricks) + 1)}" for step in (number - 1, number + 1))
        return Screen(
            "🔍 " + company.title(findings.stage(self._positions[moves[0]].board)),
            paragraphs([played, lines(*map(self._line, found)), company.key()]),
            [
                *([whys] if whys else []),
                *self._trick_rows(number),
                [self._go("‹", earlier), self._go(_("Overview")), self._go("›", later)],
                self._further(moves[0], number - 1),
            ],
            company.open_picture(after, (card for each in found for move in each.better for card in move.cards), trick),
        )

    def _moves_of(self, trick: int) -> list[int]:
        """The indexes of its cards."""
        return [
            index
            for index, move in enumerate(self.finished.deal.moves)
            if move.verb is Verb.PLAY and (play := self._positions[index].board.play) and len(play.done) == trick - 1
        ]

    def _result(self) -> str:
        board = self.finished.deal.board
        if not board.contract or board.declarer is None:
            return _("all-pass")
        name, contract = self._company.short_names[board.declarer], terms.contract_name(board.contract)
        if board.tricks:
            return f"{name}: {contract} {terms.verdict(board.contract, board.tricks[board.declarer])}"
        template = _("{contract} conceded, down three") if board.conceded else _("{contract} without play")
        return f"{name}: {template.format(contract=contract)}"

    def _possible(self) -> list[str | None]:
        board, best, names = self.finished.deal.board, self.review.play.best, self._company.names
        stand_ins = [f"{names[seat]}: {_('a stand-in played')}" for seat in self.finished.filed.record.stand_ins]
        agreed = _("The result was agreed.") if self.finished.filed.summary.ending == "agreed" else None
        if board.contract and board.declarer is not None:
            possible = _outcome(board.contract, best[board.declarer])
            return [agreed, _("With best open play: {result}").format(result=possible), *stand_ins]
        return [
            agreed,
            _("Tricks: {figures}").format(figures=self._figures(dict(enumerate(board.tricks or ())))),
            *stand_ins,
        ]

    def _verdict(self) -> list[str | None]:
        """The viewer's own mistakes come first, then the others', then bad luck: each from the costliest."""
        every = self.review.findings
        rest = sorted(
            (each for each in every if not each.turned), key=lambda each: (each.seat != self.viewer, -each.cost)
        )
        mistakes = [each for each in rest if each.mistake][:_LISTED]
        luck = [each for each in rest if not each.mistake][: min(_LISTED_LUCK, _LISTED - len(mistakes))]
        groups = (
            ("⚡ " + _("The deciding move"), [each for each in every if each.turned]),
            (_("Mistakes"), mistakes),
            (_("Bad luck"), luck),
        )
        more = len(rest) - len(mistakes) - len(luck)
        return [
            None if any(each.mistake for each in every) else "✅ " + _("No mistakes."),
            *(lines(f"<b>{heading}</b>", *map(self._line, group)) for heading, group in groups if group),
            _("And {count} more, move by move.").format(count=more) if more else None,
        ]

    def _line(self, finding: JudgedMove) -> str:
        return findings.finding_line(self._positions[finding.index].board, self._company.names[finding.seat], finding)

    def _figures(self, tricks: dict[int, int]) -> str:
        return ", ".join(f"{self._company.names[seat]} {count}" for seat, count in sorted(tricks.items()))

    def _fewest(self) -> str | None:
        text = _("The fewest each could hold himself to, cards open, against the rest: {result}")
        return text.format(result=self._figures(self.review.play.best)) if self.finished.deal.board.allpass else None

    def _proof(self) -> str:
        record = self.finished.filed.record
        return lines(
            _("🔒 The deck's hash, published before the deal:"),
            f"<code>{record.hash}</code>",
            _("It is the SHA-256 of this text:"),
            f"<code>{self.finished.deal.layout.salted(record.salt or '')}</code>",
        )

    def _go(self, label: str, *details: str, style: Literal["primary", "danger"] | None = None) -> Choice:
        return Choice(label, go=address("review", self.finished, *details), style=style)

    def _trick_rows(self, shown: int) -> list[list[Choice]]:
        faulty = {each.index for each in self.review.findings if each.mistake or each.turned}

        def numbered(number: int) -> Choice:
            marked = not faulty.isdisjoint(self._moves_of(number))
            label = f"{number}{'!' * marked}"
            return self._go(
                f"· {label} ·" if number == shown else label, f"t{number}", style="danger" if marked else None
            )

        return in_rows([numbered(number) for number in range(1, len(self.review.play.tricks) + 1)], 5)

    def _further(self, moves: int, tricks: int, seat: int | None = None) -> list[Choice]:
        layout = layout_address(self.finished.deal, tricks, self.viewer if seat is None else seat)
        to_constructor = [Choice("🛠 " + _("To the constructor"), go=layout, anew=True)] if layout else []
        return [replay_choice(self.finished, moves), *to_constructor]


def _outcome(contract: Contract, taken: int) -> str:
    verdict = terms.verdict(contract, taken)
    return verdict if contract.misere else f"{terms.tricks(taken)}, {verdict}"
