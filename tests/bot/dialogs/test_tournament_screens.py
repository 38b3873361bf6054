"""The largest tournament's screens."""

from fractions import Fraction
from types import SimpleNamespace

import pytest

from bot.club.directory import Account, Visitor
from bot.club.tournament import course
from bot.club.tournament.model import MOST_ENTRANTS, Tournament
from bot.dialogs.frame import MAX_ADDRESS, Caller
from bot.dialogs.tournament import boards, home, notices
from bot.display.i18n import speaking
from bot.display.typed_rules import read_rules
from bot.tables.board_model import BoardResult
from bot.tables.model import Room
from bot.telegram.dialog_pages import dialog_page
from bot.telegram.page import MAX_TEXT, visible_length

WHISTS = (Fraction(-2000, 3), Fraction(1000, 3), Fraction(1000, 3))
LOST = BoardResult(
    contract="10nt",
    declarer=0,
    calls=(None, "whist", "half"),
    tricks=(2, 4, 4),
    conceded=False,
    whists=WHISTS,
    stand_ins=(),
)


def played(people, rounds):
    rules, tempo = course.terms(read_rules("deals=60"))
    tournament = Tournament(
        id="0123456789ab", room=Room(-1), language="ru", opener=1, rules=rules, tempo=tempo, secret="s", touched=0
    )
    for user in range(1, people + 1):
        course.join(tournament, Visitor(user, f"<i>{'Я' * 50}{user}", "ru"))
    course.start(tournament, 1)
    for place, table in enumerate(tournament.rounds[0].tables):
        table.results = [LOST.model_copy(update={"whists": WHISTS[::-1] if place % 2 else WHISTS})] * 3
    tournament.rounds *= rounds
    return tournament


@pytest.mark.parametrize(("people", "language"), [(30, "ru"), (MOST_ENTRANTS, "ru"), (MOST_ENTRANTS, "en")])
async def test_every_screen_fits_a_message_and_keeps_names_as_text(people, language):
    async def never_started(user):
        return Account()

    study = SimpleNamespace(directory=SimpleNamespace(account=never_started), link=lambda address: "https://t.me/b")
    caller, tournament = Caller(study, Visitor(1, "", language), Room(1), 0, None), played(people, 19)
    with speaking(language):
        screens = [
            await notices.lobby(caller, tournament),
            await notices.notice(caller, tournament),
            await home.home(caller, tournament),
            notices.round_standings(tournament, 19),
            notices.round_boards(tournament, 19),
            boards.across(caller, tournament, ["19", "3", "2"]),
        ]
    for screen in screens:
        assert visible_length(dialog_page(screen, None).text) <= MAX_TEXT and "<i>Я" not in screen.text
        assert all(len(choice.go or choice.do) <= MAX_ADDRESS for row in screen.rows for choice in row)
