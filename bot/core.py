"""Everything below the front ends, put together. Games are played, timed and counted by this alone."""

from bot.club.boards import ReportPlanner
from bot.club.daily.days import Days
from bot.club.daily.jobs import DailyTableExpiry
from bot.club.daily.model import DailyTry, Day, DayRoster, SpentTry
from bot.club.debts.tallies import TallyKeeper
from bot.club.directory import Directory
from bot.club.jobs import LeaguePlanner, LessonPlanner
from bot.club.paper.jobs import SheetPlanner
from bot.club.paper.model import PaperSheet
from bot.club.paper.sheets import Sheets
from bot.club.posts import Post, PostExpiry, Posts
from bot.club.rule_sets import RuleSetKeeper
from bot.club.seating import Seating
from bot.club.tournament.jobs import TournamentPlanner
from bot.club.tournament.model import Tournament
from bot.club.tournament.service import Tournaments
from bot.dialogs.frame import Study
from bot.runtime.game_clock import GameClock
from bot.runtime.scheduler import Scheduler
from bot.runtime.workers import Workers
from bot.store.backups import RestoredTables
from bot.store.base import Store
from bot.store.documents import Documents
from bot.study.attempt import Attempt
from bot.study.drafts import StoredDraft
from bot.study.problems import Solved
from bot.study.solving_limit import SolvingSpent
from bot.tables.card_source import CardSource
from bot.tables.document import TableDocument
from bot.tables.jobs import RestorePlanner, TablePlanner
from bot.tables.service import Tables


class Core:
    def __init__(self, store: Store, cards: CardSource, pause: float) -> None:
        self.documents = documents = Documents(store)
        self.clock = GameClock(documents)
        self.workers = Workers()
        self.scheduler = scheduler = Scheduler(documents, self.clock)
        self.tables = tables = Tables(documents, self.clock, scheduler, self.workers, cards, pause)
        self.directory = Directory(documents, tables)
        self.seating = Seating(documents, tables, self.directory)
        self.posts = Posts(documents, scheduler, self.clock)
        self.seating.keepers.append(self.posts)
        self.seating.keepers.append(TallyKeeper(documents))
        tournaments = Tournaments(documents, scheduler, self.clock)
        self.seating.keepers.append(tournaments)
        scheduler.plan(Tournament, lambda: TournamentPlanner(tournaments, tables, self.seating, self.posts))
        scheduler.plan(TableDocument, lambda: ReportPlanner(tables, "tournament", tournaments.report))
        self.seating.keepers.append(RuleSetKeeper(documents))
        days = Days(documents, tables, self.seating)
        self.seating.keepers.append(days)
        scheduler.plan(TableDocument, lambda: ReportPlanner(tables, "daily", days.report))
        scheduler.plan(TableDocument, lambda: DailyTableExpiry(days))
        self.seating.keepers.append(Sheets(documents, scheduler))
        scheduler.plan(Post, PostExpiry)
        scheduler.plan(PaperSheet, lambda: SheetPlanner(documents, self.seating))
        scheduler.plan(TableDocument, lambda: TablePlanner(tables, documents, self.workers))
        scheduler.plan(TableDocument, lambda: LeaguePlanner(tables, documents))
        scheduler.plan(TableDocument, lambda: LessonPlanner(tables, self.directory))
        scheduler.plan(RestoredTables, lambda: RestorePlanner(tables))
        for kind in (Solved, Attempt, SolvingSpent, StoredDraft, Day, DailyTry, SpentTry, DayRoster):
            scheduler.expire(kind)

    def study(self, bot_link: str) -> Study:
        return Study(
            documents=self.documents,
            workers=self.workers,
            tables=self.tables,
            directory=self.directory,
            seating=self.seating,
            scheduler=self.scheduler,
            clock=self.clock,
            posts=self.posts,
            bot_link=bot_link,
        )
