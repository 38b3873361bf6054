"""The words that a record typed by hand may have for its keys, rules, contracts and calls."""

import re

from engine.contracts import Contract
from engine.spelling import ALL_PASS, DENOMINATION, LEVEL, LEVELS, MISERE, SUIT_NAME, meaning, plain_signs, trump_of

_KEYS = {
    "rules": "правила",
    "convention": "конвенция",
    "target": "до",
    "stake": "ставка",
    "players": "игроки",
    "deals": "сдачи раздачи",
    "dealer": "сдающий сдатчик сдавал",
    "declarer": "играющий разыгрывающий играл",
    "contract": "контракт игра заказ",
    "calls": "заявки",
    "tricks": "взятки",
    "talon": "прикуп",
    "hands": "руки",
    "pool": "пуля",
    "mountain": "гора",
    "whists": "висты",
}
KEYS = {word: key for key, words in _KEYS.items() for word in words.split()}
RULE_VALUES = {
    "sochi": "сочи|сочинка|sochinka",
    "leningrad": "ленинград|ленинградка|питер|leningradka",
    "rostov": "ростов|ростовская",
    "classic": "классика|классическая|classical",
    "greedy": "жлобский",
    "gentleman": "джентльменский",
    "full": "ответственный",
    "half": "полуответственный",
}
TRUTHS = {True: "true|yes|да", False: "false|no|нет"}
CALLS = {
    "whist": "whists?|w|вист|вистую|вистует|вистовала?|в",
    "pass": "pass(?:es|ed)?|p|пасс?|пасую|пасует|пасовала?|п",
    "half": r"half(?:[\s-]?whist)?|пол(?:[\s-]?виста)?|полувист|пв|½|1/2",
}
DECLARES = "declarer|declares|plays|играет|играющий|игра"
NOTHING = r"[-–—−]?|null|none"
NO_TALON = r"\s+(?:без прикупа|without (?:the )?talon|no ?talon)$"


def contract_notation(text: str) -> str:
    """`8d` for «8♦» or «восемь бубен», and `7` for a level alone. The text as it was, if it names no contract."""
    if re.fullmatch(r"(?:[6-9]|10)(?:[scdh]|nt)|misere|allpass", text) or len(text) > 40:
        return text
    words = plain_signs(text).lower().rstrip(".")
    if game := meaning(words, {"misere": MISERE, "allpass": ALL_PASS}):
        return game
    for pattern in (
        rf"(?P<level>{LEVEL})[\s-]*(?:(?:в|на|in|of)\s+)?(?P<trump>{DENOMINATION})",
        rf"(?P<trump>{SUIT_NAME})\s*(?P<level>{LEVEL})",
    ):
        if (found := re.fullmatch(pattern, words)) and (level := meaning(found["level"], LEVELS)):
            return str(Contract(level, trump_of(found["trump"])))
    return str(meaning(words, LEVELS) or text)
