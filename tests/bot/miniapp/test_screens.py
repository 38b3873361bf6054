"""Every command has a control, and nothing that is sent holds a hidden card."""

import json
import re
from random import Random

import pytest

from bot.miniapp.actions import read_command
from bot.miniapp.screens import lobby, menus
from bot.miniapp.screens.scene import scene
from bot.tables import commands
from bot.tables.commands import PlayerCommand
from bot.tables.model import Tempo
from bot.tables.proposals import SeatStandIn, TakeBreak
from bot.tables.view import view_of
from engine.cards import Card
from engine.players import choose
from engine.rules import Rules
from tests.support.bare_table import STRANGER, BareTable
from tests.support.card_table import controls_in
from tests.support.changing import ChangingTable
from tests.support.deals import dealt
from tests.support.practices import practice_of
from tests.support.secrecy import cards_in, may_see


def controls(view):
    """The commands of all that can be reached from a scene."""
    shown = scene(view, 0)
    found, waiting, opened = [], [shown, {"label": "", "open": "more"}], set()
    while waiting:
        for control in controls_in(waiting.pop()):
            if "do" in control and control["do"] != "next:table":
                found.append(read_command(*control["do"].split(":", 1)))
            elif "open" in control and control["open"] not in opened:
                opened.add(control["open"])
                name, *rest = control["open"].split()
                waiting.append(lobby.lobby_menu(view, name) if view.stage == "lobby" else menus.menu(view, name, rest))
    if deal := shown["deal"]:
        found += [read_command(deal["token"], each["move"]) for each in deal["moves"]]
        found += [each for each in view.allowed(commands.MakeMove) if deal["discarding"] and len(each.move.cards) == 2]
    return found + [commands.Say()] * shown["mayTalk"]


def tables():
    yield BareTable(people=2, computers=1, start=False)
    staked = BareTable("stake=1", people=2, computers=1, start=False)
    yield staked.do(1, commands.ChangeRules(read_command("", "set stake=2").choice))
    yield BareTable("classic opening_rounds=0 no_talon_bids=on").do(STRANGER, commands.Watch("Zoe"))
    yield BareTable().do(1, commands.Leave()).do(2, commands.Propose(SeatStandIn(0)))
    yield BareTable().do(1, commands.Leave())
    yield BareTable().move("pass").each((1, 2, 3), commands.Propose(TakeBreak()))
    yield BareTable("concession=on").move("bid 6s", "pass", "pass")
    yield BareTable().declare("6s", "whist", "whist", "play As").do(2, commands.Stop())
    yield BareTable().move("bid misere", "pass", "pass", "discard 7h 8h", "play As")
    yield BareTable(people=4).do(1, commands.ShowHand(1, 4)).declare("6s", "pass", "pass")
    yield BareTable("2").declare("8s", "pass", "pass")
    skipping = BareTable().declare("6s", "pass", "whist", "open")
    for seat in skipping.table.seats[::2]:
        seat.user, seat.level = None, "easy"
    yield skipping
    yield BareTable.practising(practice_of(dealt()))


def test_every_command_that_a_view_offers_has_a_control():
    kinds = set()
    for table in tables():
        for user in [*(table.table.seats[seat].user for seat in table.table.people), None]:
            view = table.view(user)
            reached = controls(view)
            for command in view.may if user else view.allowed(commands.Join):
                assert _has_control(command, reached) or _needs_none(view, command), command
                kinds.add(type(command))
    # Why a card cannot be played is told with the scene.
    assert (
        kinds
        == {*PlayerCommand.__subclasses__(), commands.Join, commands.CloseLobby} - {commands.TryCard} - _stale_classes()
    )


def test_a_newcomer_and_those_present_have_a_control_for_each_request_and_answer():
    def left():
        return ChangingTable().do(2, commands.Leave())

    offered = 0
    for table in (left(), left().ask(5, 1), left().ask(5, 1).play_out()):
        for user in (1, 2, 5, 6):
            view = view_of(table.table, table.table.seat_of(user), watcher=user)
            wanted = [*view.allowed(commands.AskForSeat), *view.allowed(commands.AnswerNewcomer)]
            assert all(command in controls(view) for command in wanted)
            offered += len(wanted)
    assert offered == 10


def _has_control(command, reached):
    blank = isinstance(command, commands.Offer | commands.ChangeRules)
    return any(type(each) is type(command) for each in reached) if blank else command in reached


def _needs_none(view, command):
    """The chat has no button for these either."""
    votes = view.game.votes if view.game else ()
    return (
        command == commands.AddComputer("random", 1)
        or command in (commands.Propose(vote.proposal) for vote in votes)
        or command in (commands.CastVote(v.token, False) for v in votes if view.seat not in (v.by, *v.waiting))
    )


def _stale_classes():
    """A dataclass with slots leaves its first draft among its base's subclasses."""
    return {kind for kind in PlayerCommand.__subclasses__() if getattr(commands, kind.__name__) is not kind}


def test_every_rule_can_be_set():
    reached = controls(BareTable("classic", start=False).view(1))
    changes = [each.choice for each in reached if isinstance(each, commands.ChangeRules)]
    assert {name for each in changes for name in (*each.rules, *each.tempo)} == {
        *Rules.model_fields,
        *Tempo.model_fields,
    }


def cards_sent(reply):
    """Less the last deal's result. A contract of seven to ten is written like a card, and `may_see` allows for that."""
    deal = reply.get("deal") or {}
    offered = [each for each in deal.get("moves", ()) if not re.search("bid|declare", each["move"])]
    text = json.dumps(reply | {"result": None, "deal": deal | {"moves": offered}}, ensure_ascii=False)
    return cards_in(text) | set(map(Card.parse, re.findall(r"\b[789TJQKA][scdh]\b", text)))


@pytest.mark.parametrize(("players", "rules"), [(2, "sochi"), (3, "classic opening_rounds=0"), (4, "leningrad")])
async def test_in_a_whole_game_no_page_is_sent_a_card_that_its_viewer_may_not_see(club, players, rules):
    people, random, checked = await club.start(players, f"{rules} 2"), Random(players), 0
    deals = {}

    def note(key, found):
        if key.startswith("table:"):
            deals[found.version] = found.table.current and found.table.deal

    club.services.documents.observers.insert(0, note)
    table_id = (await club.table()).id
    pages = {person: await club.page(person, table_id) for person in (*people, club.admin)}
    for page in pages.values():
        await page.show("more")
    while True:
        version = (await club.document()).version
        for page in pages.values():
            await page.until(lambda page=page, version=version: page.scene["version"] >= version)
        if not (mover := next((page for page in pages.values() if page.moves), None)):
            break
        move = choose("easy", deals[version].view(mover.scene["me"]), random)
        assert not await (mover.tap("Поднять") if move.verb == "look" else mover.move(move))
    table = await club.table()
    assert table.stage == "finished"
    for person, page in pages.items():
        deal = None
        for reply in page.received:
            deal = deals.get(reply["version"]) if reply["type"] == "scene" else deal
            if deal and reply["type"] != "welcome":
                assert cards_sent(reply) <= may_see(deal, table.seat_of(person.id)), reply
                checked += 1
    assert checked > 50


def test_that_check_would_catch_a_leak():
    table = BareTable()
    assert cards_sent(scene(table.view(1), 0)) - may_see(table.table.deal, 1) == set(table.table.deal.hands[0])


async def test_advice_against_computers_makes_its_move_on_a_tap(club):
    page = await club.page(club.people[0])
    await page.do("new:10 easy")
    await page.until(lambda: page.moves)
    await page.tap("💡")
    best, turn = page.panel["blocks"][0]["controls"][0], page.scene["deal"]["token"]
    assert "в среднем" in best["note"]
    assert not await page.do(best["do"])
    assert page.scene["deal"]["token"] != turn
