"""Set puzzles, and a person who taps through the dialogs that play them."""

from bot.club.directory import Visitor
from bot.dialogs import routes
from bot.dialogs.frame import Caller
from bot.miniapp.screens.parts import plain
from bot.study import puzzles
from bot.study.attempt import Attempt, attempt_key
from bot.tables.model import Room
from engine.problems import Puzzle, read_problem

THROW_IN = "West: ♠ K 7 ♥ 9\nEast: ♠ 9 8 ♥ 8\nSouth: ♠ A Q ♥ 7\nSouth plays no trump, South leads"
THROW_IN_KEY = ("play 7h", "play Qs")
FULL = (
    "West: ♠ Q 9 ♣ A J 8 ♦ 10 8 ♥ K 9 7\nEast: ♠ J 8 7 ♣ Q 10 ♦ K J 9 ♥ J 8\n"
    "South: ♠ A K 10 ♣ K 9 ♦ A Q 7 ♥ A Q\nSouth plays 6♠, West leads"
)
TWELVE = FULL.replace("♣ K 9", "♣ K 9 7").replace("♥ A Q", "♥ A Q 10")


def always_deal(monkeypatch, text=THROW_IN, declarer=True, goal=2):
    """Returns the list of the grades that are asked for. Each puzzle is given just that grade."""
    asked = []

    def deal(random, wanted):
        asked.append(wanted)
        return Puzzle(read_problem(text), declarer, goal), wanted

    monkeypatch.setattr(puzzles, "deal_puzzle", deal)
    return asked


class Solver:
    def __init__(self, core, user=1, chat=None):
        study = core.study("https://t.me/bot")
        self.caller = Caller(study, Visitor(user, "Anna", "en"), Room(chat or user), 0, None)

    async def open(self, address):
        self.screen = await routes.show(self.caller, address)
        return self.text

    async def do(self, action):
        return await self.open(await routes.do(self.caller, action))

    async def tap(self, *wanted):
        """Each is a choice's label, or the end of its action."""
        for each in wanted:
            choice = self.choice(each)
            await (self.do(choice.do) if choice.do else self.open(choice.go))
        return self.text

    def choice(self, wanted):
        (found,) = (each for each in self.choices if wanted in (plain(each.label), each.do.partition(":")[2]))
        return found

    @property
    def choices(self):
        return [choice for row in self.screen.rows for choice in row]

    @property
    def text(self):
        return plain(self.screen.text)

    def offered(self, verb):
        return {each.do.split()[-1] for each in self.choices if f":{verb} " in each.do}

    async def attempt(self):
        name = next(each.do for each in self.choices if each.do).split("_")[1]
        return await self.caller.study.documents.load(Attempt, attempt_key(name))

    async def play_best(self):
        while not (attempt := await self.attempt()).ended:
            move = attempt.playout.best_move()
            await self.tap(*(f"pick {card}" for card in move.split()[1:] if move.startswith("discard")), move)
        return self.text
