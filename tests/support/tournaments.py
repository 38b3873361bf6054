"""A group that holds a tournament through the chat, and plays it by the buttons in private."""

import secrets
from types import SimpleNamespace

from bot.club.tournament.service import Tournaments
from bot.display.i18n import speaking
from bot.display.refusals import refusal_text
from bot.tables.commands import Actor, MakeMove
from engine.cards import write_cards
from engine.moves import PASS, Verb
from tests.support.buttons import action, live, moves, plausible
from tests.support.core import until


def set_lots(monkeypatch):
    """Every tournament has the same secret, and its computers think little."""
    monkeypatch.setattr("bot.club.tournament.service.secrets", SimpleNamespace(token_hex=_token))
    monkeypatch.setattr("bot.club.boards.DEFAULT_LEVEL", "easy")
    monkeypatch.setattr("bot.tables.computers.DEFAULT_LEVEL", "easy")


def _token(size):
    return "a secret" if size > 16 else secrets.token_hex(size)


def said(why):
    with speaking("ru"):
        return refusal_text(why)


def as_problem(layout):
    west, east, south = map(write_cards, layout.hands)
    return f"/solve West: {west}\nEast: {east}\nSouth: {south}\nSouth plays 6s, West leads"


def quick_move(deal, level=0):
    """The first hand buys the talon and nobody whists, so a deal takes seven moves. `level` raises its contract."""
    legal = deal.legal_moves
    if legal[0].verb is Verb.DECLARE:
        return [move for move in legal if move.verb is Verb.DECLARE][5 * level]
    opening = next((move for move in legal if move.bid), None) if not deal.moves else None
    return opening or (PASS if PASS in legal else legal[0])


async def play_quickly(tables, table_id, level=0):
    """All its boards, with no front end."""

    async def moved():
        table = (await tables.load(table_id)).table
        if table.active and not (owner := table.seats[table.deal.actor]).automatic:
            await tables.execute(table_id, Actor(owner.user), MakeMove(table.turn.token, quick_move(table.deal, level)))
        return not table.active

    await until(lambda: tables.load(table_id))
    await until(moved)


class Field:
    def __init__(self, club):
        self.club, study = club, club.services.study
        self.tournaments = Tournaments(study.documents, study.scheduler, study.clock)

    async def stored(self):
        return await self.tournaments.latest(self.club.group.id)

    async def settle(self):
        """Until the tournament, its tables and its posts are owed nothing."""

        async def snapshot():
            store = self.club.services.documents.store
            return [each for kind in ("table:", "tournament:", "post:") async for each in store.scan(kind)]

        async def idle():
            await self.club.settle()
            found, now = await snapshot(), self.club.services.documents.time.now()
            return all(each.due is None or each.due > now + 0.05 for each in found) and found == await snapshot()

        await until(idle)

    async def say(self, person, text, chat=None, **how):
        person.say(text, chat or self.club.group, **how)
        await self.settle()
        return (chat or self.club.group).last

    async def press(self, person, message, label):
        answer = await person.press(message, next(each for each in message.buttons if label in each.text))
        await self.settle()
        return answer

    async def start(self, words):
        opener, *others = self.club.people
        for person in self.club.people:
            person.say("/start")
        await self.say(opener, f"/tournament {words}")
        for person in others:
            person.say("/join", self.club.group)
        await self.say(opener, "/go")

    async def tables(self):
        """The latest round's."""
        drawn = (await self.stored()).rounds[-1].tables
        return [(await self.club.services.tables.load(each.id)).table for each in drawn]

    def seated(self, table):
        return [person for seat in table.seats for person in self.club.people if person.id == seat.user]

    async def step(self, table, quickly=False):
        """One press at that table. Returns it as it then stands."""
        person = next(each for each in self.seated(table) if each.id == table.seats[table.deal.actor].user)
        message = live(person.chat)
        quick = [each for each in moves(message) if quickly and action(each) == str(quick_move(table.deal))]
        assert not (await person.press(message, (quick or [plausible(moves(message), self.club.random)])[0])).text

        async def at_rest():
            found = await self.club.services.tables.load(table.id)
            return (found.due is None or found.due > self.club.services.documents.time.now() + 0.05) and found.table

        if not (table := await until(at_rest)).active:
            await self.settle()
        return table

    async def finish_round(self):
        for level, table in enumerate(await self.tables()):
            await play_quickly(self.club.services.tables, table.id, level % 2)
        await self.settle()
