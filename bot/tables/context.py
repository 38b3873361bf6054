"""All that a command has of the world outside its table."""

from dataclasses import dataclass, field

from bot.tables.card_source import CardSource
from bot.tables.events import Event


@dataclass(frozen=True, slots=True)
class Context:
    now: float  # on the game clock, which stands still while the bot is down
    pause: float  # before a computer's or a forced move
    cards: CardSource
    admin: bool = False  # whether the actor runs the table's group; looked up only where it matters
    claim_proven: bool = False  # whether the solver has confirmed the result that the actor offers
    events: list[Event] = field(default_factory=list)

    def tell(self, event: Event) -> None:
        self.events.append(event)
