"""Finished games made to order, and leagues as format 1 stored them."""

import json
from fractions import Fraction
from functools import cache
from random import Random

from bot.club.finished import FinishedGame, Finisher
from bot.club.games import Figures
from bot.tables.model import Room, Seat, Totals
from engine.rules import Rules
from tests.support.bare_table import BareTable

GROUP = -1


@cache
def _played():
    return BareTable("2").declare("8s", "pass", "pass").table


def finished(table_id, results, users=(1, 2, 3), group=GROUP, **fields):
    """A table of three with these exact results. Its one deal is not filed yet, so it needs nothing in the store."""
    whists = [[0, 0, results[0]], [0, 0, results[1]], [0, 0, 0]]
    totals = Totals(pool=[0] * 3, mountain=[0] * 3, whists=whists)
    seats = [Seat(user=user, name=f"P{user}") if user else Seat(level="easy") for user in users]
    return _played().model_copy(update={"id": table_id, "room": Room(group), "seats": seats, "totals": totals} | fields)


def finisher(who, result, **fields):
    """A member by his id, or a guest by his name."""
    person = {"name": who} if isinstance(who, str) else {"user": who, "name": f"P{who}"}
    return Finisher(**{"exact": Fraction(result), "result": result, "figures": Figures()} | person | fields)


def finished_game(game_id, *players, group=GROUP, **fields):
    """Each player is a `Finisher`, or the arguments for one."""
    known = {"id": game_id, "room": Room(group), "ending": 1, "ended": 1e9, "rules": Rules(), "deals": 30}
    players = tuple(each if isinstance(each, Finisher) else finisher(*each) for each in players)
    return FinishedGame(**known | fields, players=players)


def some_results(random):
    return (first := random.randrange(-200, 200)), (second := random.randrange(-200, 200)), -first - second


def old_game(results, people, ended, group=GROUP):
    """Each of the people is an id and a name."""
    figures = Figures(contracts=2, contracts_made=1).model_dump()
    players = [
        {"user": user, "name": name, "level": None if name else "easy", "result": result, "figures": figures}
        for (user, name), result in zip(people, results, strict=True)
    ]
    return {"chat": group, "ended": ended, "convention": "sochi", "target": 20, "players": players}


def old_games(count, people=((1, "P1"), (2, "P2"), (3, "P3")), group=GROUP):
    random = Random(count)
    return {f"{number:012x}": old_game(some_results(random), people, 1e9 + number, group) for number in range(count)}


def old_league(games):
    return json.dumps({"format": 1, "games": games, "moved_to": None}, separators=(",", ":"))
