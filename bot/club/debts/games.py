"""What a finished game writes in a tally."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from bot.club.debts.model import GameShares, Party, Share, Tally, TallyLine
from bot.club.debts.netting import Debt, by_pairs
from bot.club.finished_game import FinishedGame, Finisher
from engine.score.sheet import money, payments

_UNCONFIRMED_KEPT = 5


def shares_of(tally: Tally, game: FinishedGame, earlier: TallyLine | None) -> GameShares:
    """Its players are enrolled, if it makes debts."""
    staked = game.rules.stake and not game.void and not any(player.level for player in game.players)
    assert not staked or sum(player.result for player in game.players) == 0
    before = earlier.game.shares if earlier and earlier.game else []
    shares = list(_shares(tally, game.players, before)) if staked else []
    return GameShares(id=game.id, ending=game.ending, stake=game.rules.stake, shares=shares)


def _shares(tally: Tally, players: Sequence[Finisher], before: Sequence[Share]) -> Iterator[Share]:
    forgotten = (each.party for each in before if not (known := tally.parties[each.party]).user and not known.guest)
    for place, player in enumerate(players):
        guest = before[place].party if place < len(before) and tally.parties[before[place].party].guest else None
        if guest is not None and not player.confirmed:  # he stays a guest until he agrees that it was he
            yield Share(party=guest, whists=player.result)
        elif player.user or player.name:
            party = Party(user=player.user, name=player.name, surname=player.surname, guest=not player.user)
            yield Share(party=tally.enrol(party), whists=player.result, confirmed=player.confirmed or not player.user)
        else:
            known_as = next(forgotten, None)
            nobody = tally.enrol(Party()) if known_as is None else known_as
            yield Share(party=nobody, whists=player.result, confirmed=player.confirmed)


def write_game(tally: Tally, game: GameShares, at: float, earlier: TallyLine | None) -> None:
    """In place of its earlier entry. Payments made since stand, so what was overpaid is owed back."""
    was = earlier.game if earlier else None
    if _figures(game) == _figures(was):
        return
    line = TallyLine(at=at, what=game, debts=_debts(game), replaces=earlier.number if earlier else 0)
    added = list(line.debts)
    if earlier and was:
        added += (debt.reverse for debt in earlier.debts)
        added += _carried_over(tally, earlier.debts, _tie_guests(tally, was.shares, game.shares))
    tally.write(line, by_pairs(added), (share.party for share in game.shares))
    tally.unconfirmed.pop(game.id, None)
    if awaited := [share.party for share in game.shares if not share.confirmed]:
        tally.unconfirmed = dict([*tally.unconfirmed.items(), (game.id, awaited)][-_UNCONFIRMED_KEPT:])


def _figures(game: GameShares | None) -> object:
    return (game.stake, game.shares) if game and game.shares else None


def _debts(game: GameShares) -> list[Debt]:
    """The payments that the settlement showed, less those of anyone who has yet to confirm it."""
    shares = game.shares
    shown = payments(money([Fraction(share.whists) for share in shares], game.stake)) if shares else []
    return by_pairs(
        Debt(shares[payer].party, shares[payee].party, amount)
        for payer, payee, amount in shown
        if shares[payer].confirmed and shares[payee].confirmed
    )


def _tie_guests(tally: Tally, before: Sequence[Share], now: Sequence[Share]) -> dict[int, int]:
    """Who has taken each guest's place."""
    tied = {old.party: new.party for old, new in zip(before, now, strict=False) if old.party != new.party}
    tied = {guest: party for guest, party in tied.items() if tally.parties[guest].guest}
    for guest, party in tied.items():
        tally.parties[guest].tied_to = party
    return tied


def _carried_over(tally: Tally, debts: Sequence[Debt], tied: dict[int, int]) -> Iterator[Debt]:
    """What a guest has paid or been paid for a game goes with it to whoever he turns out to be."""
    for debtor, creditor, amount in debts:
        paid = amount - tally.owed(debtor, creditor)
        if paid > 0 and (debtor in tied or creditor in tied):
            yield Debt(debtor, creditor, paid)
            yield Debt(tied.get(creditor, creditor), tied.get(debtor, debtor), paid)
