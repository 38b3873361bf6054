"""A bare table whose players change."""

from bot.tables import dealing, newcomers
from bot.tables.commands import AnswerNewcomer, AskForSeat, Command, Join
from tests.support.bare_table import BareTable


class _PlayOut(Command):
    def run(self, table, actor, context):
        dealing.finish_deal(table, table.deal, context)


class ChangingTable(BareTable):
    def ask(self, user, takes):
        return self.do(user, AskForSeat(takes, Join(name=f"P{user}", language="en")))

    def play_out(self):
        """By its first legal moves, whoever is there to make them."""
        return self.do(None, _PlayOut())

    def admit(self):
        present = [self.users[seat] for seat in newcomers.present(self.table)]
        return self.each((self.table.newcomer.owner.user, *present), self.yes)

    @property
    def yes(self):
        return AnswerNewcomer(self.table.newcomer.token, True)

    @property
    def no(self):
        return AnswerNewcomer(self.table.newcomer.token, False)

    @property
    def users(self):
        return [owner.user for owner in self.table.seats]

    @property
    def results(self):
        """In whole whists, by user."""
        lineup = self.table.lineup
        parts = lineup.portions(self.table.totals.sheet, self.table.rules)
        return {owner.user: part.whole for owner, part in zip(lineup.everyone, parts, strict=True)}
