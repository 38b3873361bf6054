"""What a feature that keeps documents of its own does when a person is forgotten, or a group gets a new id."""


class Keeper:
    """Every step must bear being repeated. `Core` lists the keepers."""

    async def require_done_with(self, user: int) -> None:
        """Refuses if the person cannot be forgotten yet. All keepers are asked before anything is erased."""

    async def erase(self, user: int) -> None:
        """Afterwards none of the feature's documents has his id or his name."""

    async def move(self, old: int, new: int) -> None:
        """A group has become a supergroup."""
