"""What earlier releases stored must open, whole. The samples are never edited: a new format adds its own."""

import json
import sqlite3
from pathlib import Path

import pytest

from bot.store.backups import read_backup, restore_backup
from bot.store.documents import UnreadableError
from bot.store.opening import open_store
from bot.tables.document import TableDocument
from bot.telegram.table.state import chat_state
from engine import score_record
from tests.support.buttons import live
from tests.support.club import open_club
from tests.support.schemas import kinds

SAMPLES = Path(__file__).parent / "samples"
MODELS = kinds() | {"figures": kinds()["league"]}
NEW_KINDS = {
    "counted",
    "day",
    "debts",
    "draft",
    "staked",
    "tallied",
    "games",
    "inbox",
    "post",
    "puzzle",
    "puzzler",
    "roster",
    "sheet",
    "shelf",
    "rulesets",
    "tournament",
    "tournaments",
    "tried",
    "try",
}


def stored_in_format_1():
    for name in ("store-1.backup", "format-1/preferans.backup"):
        with (SAMPLES / name).open("rb") as file:
            yield from ((entry.key, entry.body) for entry in read_backup(file))
    file = sqlite3.connect(f"file:{SAMPLES / 'format-1' / 'preferans.sqlite3'}?immutable=1", uri=True)
    yield from file.execute("SELECT key, body FROM documents")
    file.close()


def as_format_1(document):
    """The way back, written apart from the upgrade, so that whatever that drops or mixes up is missed here."""
    now = document.model_dump(mode="json")
    if document.kind in ("failed", "restored"):
        return now.get("update") or [f"table:{table}" for table in now["tables"]]
    if document.kind == "league":
        now["games"] = now["unpaged"]
    if document.kind == "sitting":
        now |= {"best": now["goal"], "helped": now["first_try"] == "helped"}
    if document.kind == "chat":
        (place,) = now["places"] or [{"table": None, "opened_by": None, "opened_at": 0}]
        now |= place | {"opened_by_update": place["opened_by"]}
    if document.kind != "table":
        return now | {"format": 1}
    table, chat = now["table"], chat_state(document).model_dump(mode="json")
    for vote in table["votes"]:
        proposal = vote["proposal"]
        figures = [proposal[name] for name in ("target", "seat") if name in proposal]
        vote |= {
            "kind": proposal["kind"],
            "when": proposal.get("when", "now"),
            "figures": proposal.get("tricks", figures),
        }
        if table["stop_reason"] == "absence":  # whether to finish the deal is no longer a question
            vote |= {"kind": "finish", "when": "now", "by": None, "figures": [document.table.deal.board.declarer]}
            table["stop_after"] = None
    for deal in table["unfiled"]:
        deal["format"] = 1
    for notice in chat["notices"]:
        notice["subject"] = notice.get("deal", notice.get("seat"))
    for seat in table["seats"]:
        blocked = chat["screens"].get(str(seat["user"]), {}).get("blocked", False)
        seat["started"] = seat["reachable"] or blocked
    turn = {"prompted": table["turn"]["shown_at"], "nudges": table["turn"]["reminders"], "picks": chat["marks"]}
    game = table | {"dealing": table["current"], "menus": chat["menus"], "turn": table["turn"] | turn}
    room = {"chat": table["room"]["id"], "thread": table["room"]["topic"], "title": table["room"]["title"]}
    rest = {"format": 1, "menu": chat["lobby_menu"]["name"], "version": now["version"], "updates": now["requests"]}
    return table | chat | room | rest | {"game": game if document.table.dealt else None}


def contains(now, then):
    """A later release may add fields, but may lose none."""
    if isinstance(then, dict):
        return all(key in now and contains(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(contains, now, then))
    return now == then


def test_a_record_of_format_1_scores_as_it_did():
    score = score_record((SAMPLES / "record-1.json").read_text(encoding="utf-8"))
    assert (score.results, score.finished, score.warnings) == ((104, 14, -12, -106), True, ())


def test_every_kind_of_document_of_format_1_is_read_whole():
    documents = [(key.split(":")[0], key, body) for key, body in stored_in_format_1()]
    assert {kind for kind, _key, _body in documents} == set(MODELS) - NEW_KINDS
    for kind, key, body in documents:
        then = json.loads(body)
        if kind == "sitting":
            del then["message"], then["next_asked"]  # the chat's own notes on its last press, which are not kept
        assert contains(as_format_1(MODELS[kind].read(key, body)), then), key


def test_a_table_of_format_1_with_a_field_that_it_never_had_is_refused_and_not_cut_down():
    key, body = next(stored_in_format_1())
    with pytest.raises(UnreadableError, match="corrupt"):
        TableDocument.read(key, json.dumps(json.loads(body) | {"unknown": 1}))


@pytest.mark.parametrize("on_redis", [False, True])
async def test_a_game_stored_in_format_1_goes_on(on_redis, tmp_path, request):
    redis_url = request.getfixturevalue("redis_url") if on_redis else None
    store = await open_store(redis_url, tmp_path)
    with (SAMPLES / "store-1.backup").open("rb") as file:
        await restore_backup(store, file, overwrite=False)
    await store.close()
    # The sandbox gives out the same ids as when the sample was made.
    async with open_club(tmp_path, redis_url=redis_url) as club:
        before = await club.table()
        for person in club.people[:3]:
            await club.say(person, "/hand")
        assert "Классика до 40" in live(club.on_turn().chat).text
        after = await club.play_deal()
        record = await club.export()
        assert tuple(record["deals"][-1]["moves"][: len(before.current.moves)]) == before.current.moves
        assert score_record(json.dumps(record)).sheet == after.totals.sheet
        assert "4. " in (await club.say(club.people[0], "/stats")).text
