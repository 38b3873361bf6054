"""The steps between a table's stored formats. A released step is never edited."""

from typing import Any

Json = dict[str, Any]


def separate_the_chat(old: Json) -> Json:
    """Format 1 to 2. What it does not know it carries along, so that today's model refuses it and nothing is lost."""
    del old["format"]
    game = old.pop("game") or {}
    old["rules"] = _as_format_1_played(old["rules"]["convention"]) | old["rules"]
    screens, version, requests = old.pop("screens"), old.pop("version"), old.pop("updates")
    chat = {
        "screens": screens,
        "notices": [_notice(**notice) for notice in old.pop("notices")],
        "last_notice": version,
        "lobby_menu": {"name": old.pop("menu")},
    }
    room = {"id": old.pop("chat"), "topic": old.pop("thread"), "title": old.pop("title")}
    for seat in old["seats"]:
        started = seat.pop("started")
        seat["reachable"] = not screens.get(str(seat["user"]), {}).get("blocked") if game else started
    if game:
        turn = game["turn"]
        chat |= {"menus": game.pop("menus"), "marks": turn.pop("picks")}
        turn["shown_at"], turn["reminders"] = turn.pop("prompted"), turn.pop("nudges")
        game["unfiled"] = [deal | {"format": 2} for deal in game["unfiled"]]
        game["current"] = game.pop("dealing")
        for vote in game["votes"]:
            kind, when, figures = vote.pop("kind"), vote.pop("when"), vote.pop("figures")
            if kind == "finish":
                # The table asked whether to finish an absent declarer's deal before stopping. Now it always is.
                kind, when, vote["by"] = "stop", "deal", vote["waiting"][0]
                game |= {"stop_after": "deal", "stop_reason": "absence"}
            vote["proposal"], vote["holds"] = _proposal(kind, when, figures), kind in ("offer", "undo")
    return {
        "table": old | game | {"room": room},
        "front_ends": {"chat": chat},
        "version": version,
        "requests": requests,
    }


def _as_format_1_played(convention: str) -> Json:
    """What it had no options for."""
    return {
        "consolation": True,
        "stalingrad_fines": True,
        "allpass_amnesty": True,
        "concession_whists": False,
        "shared_misere": False,
        "allpass_talon": "closed" if convention == "rostov" else "leads",
        "clean_allpass": "price",
    }


def _notice(id: int, kind: str, subject: int) -> Json:
    return {"id": id, "kind": kind, "deal" if kind in ("deal", "settlement") else "seat": subject}


def _proposal(kind: str, when: str, figures: list[int]) -> Json:
    if field := {"target": "target", "standin": "seat"}.get(kind):
        return {"kind": kind, field: figures[0]}
    details: dict[str, Json] = {"offer": {"tricks": figures}, "stop": {"when": when}}
    return {"kind": kind} | details.get(kind, {})
