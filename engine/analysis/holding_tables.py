"""What each of the 256 holdings in a suit is worth: to a declarer, to a whister and on misère."""

from engine.analysis.bits import members

# A suit's part in a declarer's hand: trumps, no trump, or a side suit beside up to three, four, five or more trumps.
TRUMP_ROLE, NO_TRUMP_ROLE, ROLES = 0, 1, 6
SIDE_ROLE = (2, 2, 2, 2, 3, 4, 5, 5, 5)


def shape(holding: int) -> int:
    """One of 128: the cards from the ten up, and how many lie below them."""
    return holding >> 3 << 2 | (holding & 7).bit_count()


def gaps(holding: int) -> dict[int, int]:
    """How far each unsafe card is from safe. The nth lowest is safe while at most n of the others' lie under it."""
    ranks = list(members(holding))
    return {rank: rank - 2 * place for place, rank in enumerate(ranks[: 8 - len(ranks)]) if rank > 2 * place}


def _holes(holding: int) -> float:
    unsafe = gaps(holding).values()
    risk = sum(min(0.3 + 0.2 * gap, 0.9 + 0.02 * gap) for gap in unsafe)
    return risk * (0.6 if holding == 2 else 1 + 0.1 * (holding.bit_count() - len(unsafe)))


def _honour_tricks(holding: int) -> float:
    """An ace is a trick; a guarded king or queen is worth less for each higher card that is missing."""
    tricks = 0.0
    for rank in (7, 6, 5):
        if holding >> rank & 1 and holding.bit_count() > 7 - rank:
            tricks += (1, 0.6, 0.3)[7 - rank - (holding >> rank + 1).bit_count()]
    return tricks


HOLES = tuple(map(_holes, range(256)))
HONOUR_TRICKS = tuple(map(_honour_tricks, range(256)))
# For a whister, length counts in trumps, and a long side suit cashes few of its honours.
TRUMP_DEFENCE = tuple(
    tricks + (0, 0, 0.15, 0.6, 1.3, 2, 3, 4, 5)[holding.bit_count()] for holding, tricks in enumerate(HONOUR_TRICKS)
)
SIDE_DEFENCE = tuple(min(tricks, 2.9 - 0.35 * holding.bit_count()) for holding, tricks in enumerate(HONOUR_TRICKS))
