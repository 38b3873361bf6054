"""How much one person may send to the bot in one chat. A flood is refused before any of its work is done."""

from bot.runtime.rate_limit import RateLimit, Spending
from bot.telegram.inbound.arrival import Arrival, Kind
from bot.telegram.outbound.send_budget import SendBudget

_BURST = 20  # and after it, as many as the chat could be shown messages
_PRESS_BURST = 40  # a whole layout is tapped in at one go
# In private a player taps twice, marks cards and opens menus faster than his screen can follow.
_PRIVATE_PRESSES_A_MESSAGE = 4


class Floods:
    """Presses, commands and words are counted apart, so that talk never costs a move."""

    def __init__(self, budget: SendBudget) -> None:
        self._budget, self._spending = budget, Spending()

    def admits(self, arrival: Arrival) -> bool:
        return arrival.kind is Kind.NEWS or self._spending.allows(arrival, self._limit(arrival))

    def may_answer(self, refused: Arrival) -> bool:
        """Each answer to a press is a call, so those to a flood are limited too."""
        return self._spending.allows((refused, "answers"), self._limit(refused))

    def _limit(self, arrival: Arrival) -> RateLimit:
        seconds = self._budget.interval(arrival.chat)
        if arrival.kind is Kind.PRESS:
            return RateLimit(_PRESS_BURST, seconds / (_PRIVATE_PRESSES_A_MESSAGE if arrival.chat > 0 else 1))
        return RateLimit(_BURST, seconds)
