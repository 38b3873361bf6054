"""A table with no store and no front end: commands go straight in, and time passes only when told to."""

from dataclasses import replace
from random import Random

import pytest

from bot.display.typed_rules import read_rules
from bot.tables import absence, commands, timers
from bot.tables.commands import SYSTEM, Actor
from bot.tables.context import Context
from bot.tables.model import Room, Seat, Tempo
from bot.tables.refusals import RefusedError
from bot.tables.table import Table
from bot.tables.view import view_of
from engine.moves import Move
from engine.players import choose
from engine.rules import Rules
from tests.support.cards import SetCards
from tests.support.deals import FIRST, SECOND, TALON, THIRD

ADMIN, STRANGER = 98, 99  # neither has a seat
MINUTE, DAY = 60, 24 * 3600


class InOrder(SetCards):
    def draw_seats(self, players):
        return list(range(players)), players - 1


class BareTable:
    """User N sits in seat N − 1, and user 1 is the first hand. Every turn is shown to its player at once."""

    def __init__(self, words="", people=3, computers=0, *, start=True, cards=(FIRST, SECOND, THIRD, TALON), pause=0):
        rules, tempo = read_rules(words).applied(Rules(), Tempo())
        self.now, self.events, self.admins, self.shows_turns = 1000.0, [], {ADMIN}, True
        self.cards, self.pause, self.random = InOrder(*cards), pause, Random(1)
        self.table = Table(id="t", room=Room(-1), language="en", opener=1, rules=rules, tempo=tempo, touched=self.now)
        self.table.seats = [Seat(user=user, name=f"P{user}") for user in range(1, people + 1)]
        self.table.seats += [Seat(level="easy") for _ in range(computers)]
        if start:
            self.do(1, commands.StartGame())

    @classmethod
    def practising(cls, opening):
        """User 1 opens that practice."""
        bare = cls(people=0, start=False)
        bare.table.room = Room(1)
        return bare.do(1, replace(opening, joining=commands.Join(name="P1", language="en")))

    def do(self, user, command):
        """As `Tables.execute` does it: on a copy, so that a refusal leaves nothing behind."""
        table = self.table.model_copy(deep=True)
        context = Context(self.now, self.pause, self.cards, admin=user in self.admins)
        command.run(table, Actor(user), context)
        timers.advance(table, context)
        for each in absence.awaited(table) if self.shows_turns else ():
            commands.TurnShown(each.seat, each.token).run(table, SYSTEM, context)
        self.table = table
        self.events += context.events
        return self

    def each(self, users, command):
        for user in users:
            self.do(user, command)
        return self

    def refusal(self, user, command):
        with pytest.raises(RefusedError) as refused:
            self.do(user, command)
        return refused.value.why

    def move(self, *moves):
        """Each by whoever is on turn."""
        for move in moves:
            self.do(self.table.deal.actor + 1, commands.MakeMove(self.turn, Move.parse(move)))
        return self

    def declare(self, contract, *further):
        passes = ["pass"] * (min(len(self.table.seats), 3) - 1)
        return self.move("bid 6s", *passes, "discard 7h 8h", f"declare {contract}", *further)

    def play_out(self):
        """The deal in progress, by its first legal moves."""
        deals = self.table.series.deals
        while self.table.series.deals == deals:
            self.move(str(self.table.deal.legal_moves[0]))
        return self

    def answer(self, user, yes=True):
        """To the latest proposal."""
        return self.do(user, commands.CastVote(self.table.votes[-1].token, yes))

    def wait(self, seconds):
        """Timers fire, and computers move, each at its own moment."""
        until = self.now + seconds
        while True:
            question = timers.question(self.table, self.pause)
            timer = timers.next_timer(self.table, self.now, self.pause)
            moments = [moment for moment in (timer, question and question.at) if moment is not None]
            if min(moments, default=until + 1) > until:
                self.now = until
                return self
            self.now = max(self.now, min(moments))
            self.do(None, self._decision(question) if question and question.at <= self.now else commands.Tick())

    def _decision(self, question):
        if question.offer:
            return commands.ComputerDecides(question, False)
        view, stand_in = self.table.deal.view(question.seat), self.table.seats[question.seat].stand_in
        return commands.ComputerDecides(question, choose("easy", view, self.random, stand_in=stand_in))

    def view(self, user=None):
        return view_of(self.table, self.table.seat_of(user))

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def turn(self):
        return self.table.turn.token

    @property
    def moves(self):
        return self.table.current.moves

    @property
    def proposals(self):
        return [vote.proposal for vote in self.table.votes]
