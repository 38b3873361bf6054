"""The `strong` player of another checkout, in this process, given this checkout's views."""

import dataclasses
import importlib
import sys
from enum import Enum
from pathlib import Path
from random import Random

from engine.cards import Card
from engine.deal.view import View
from engine.moves import Move
from engine.rules import Rules


def _loaded_engine() -> dict:
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] == "engine"}


class OtherPlayer:
    def __init__(self, checkout: Path) -> None:
        ours = _loaded_engine()
        sys.path.insert(0, str(checkout))
        try:
            importlib.import_module("engine.players")
        finally:
            sys.path.pop(0)
            theirs = _loaded_engine()
            sys.modules.update(ours)
        if not Path(theirs["engine"].__file__).is_relative_to(checkout) or not theirs["engine.solver"].COMPILED:
            raise SystemExit(f"{checkout} is not a built checkout: run `make lint` there")
        self.choose = theirs["engine.players"].choose
        members = (member for module in theirs.values() for member in vars(module).values())
        self._classes = {
            kind.__name__: kind for kind in members if isinstance(kind, type) and kind.__module__ in theirs
        }
        self._rules = {}

    def __call__(self, view: View, random: Random) -> Move:
        return Move.parse(str(self.choose("strong", self.translated(view), random)))

    def translated(self, value):
        """The same value, made of the other checkout's classes."""
        kind = self._classes.get(type(value).__name__)
        if isinstance(value, tuple | frozenset):
            return type(value)(map(self.translated, value))
        if isinstance(value, Card | Enum):
            return kind(value)
        if isinstance(value, Rules):
            if value not in self._rules:
                self._rules[value] = kind(**value.model_dump(include=set(kind.model_fields)))
            return self._rules[value]
        if not dataclasses.is_dataclass(value):
            return value
        names = [field.name for field in dataclasses.fields(kind)]
        if isinstance(value, View) and "misere_discard" not in names:
            value = dataclasses.replace(value, misere_cards=tuple(sorted(value.misere_cards + value.misere_discard)))
        return kind(*(self.translated(getattr(value, name)) for name in names))
