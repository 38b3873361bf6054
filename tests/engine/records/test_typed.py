"""Records as people type them."""

import json
from random import Random

import pytest

from bot.display import terms
from bot.display.i18n import speaking
from engine.cards import parse_cards
from engine.contracts import Contract
from engine.errors import RecordError
from engine.records.record import Record
from engine.records.replay import score_record
from engine.records.text import write_record
from engine.records.typed_cards import read_cards
from engine.records.typed_words import contract_notation
from engine.rules import Rules
from tests.support.long_records import random_deals

NAMES = ["Аня", "Боря", "Вера", "Гоша"]
SEVEN = {"dealer": 2, "declarer": 0, "contract": "7h", "calls": [None, "whist", "pass"], "tricks": [6, 1, 3]}
MISERE = {"dealer": 0, "declarer": 1, "contract": "misere", "tricks": [5, 2, 3]}
ALL_PASS = {"dealer": 1, "contract": "allpass", "tricks": [1, 4, 5]}
CALLS = {"whist": ["Вист", "вистует", "W"], "pass": ["пас", "Passed"], "half": ["полвиста", "half-whist"]}
CONVENTIONS = {"sochi": "Сочинка", "leningrad": "питер", "rostov": "Ростов", "classic": "классика"}
WRAPS = [
    "{}",
    "```json\n{}\n```",
    "Вчерашняя пуля:\n{}\nКто кому должен?",
    "// Friday\n{}",
    "/* on paper */ {} # the end",
    "[code]{}[/code]",
    'Клуб "Мизер" {зал 2}\n~~~\n{}\n~~~\n',
]


def record(*deals, players=3, **rules):
    whole = {"rules": {"convention": "sochi"} | rules, "players": NAMES[:players], "deals": deals}
    return json.dumps(whole, ensure_ascii=False)


def without(deal, *keys):
    return {key: value for key, value in deal.items() if key not in keys}


def retyped(deal, names, first, rng):
    """The same deal, with a random share of what people do to one."""
    deal, contract, declarer = without(deal, "entries"), deal["contract"], deal.get("declarer")
    if "moves" in deal and rng.random() < 0.7:
        deal = without(deal, "moves", "agreed", "hash", "salt")
    summary = "moves" not in deal
    if contract == "allpass":
        deal["contract"] = rng.choice(["распасы", "All-pass", "распасовка"])
    else:
        played = Contract.parse(contract)
        deal["contract"] = rng.choice([terms.contract_name(played), played.level or "МИЗЕР", contract.upper()])
    if contract in ("allpass", "misere"):
        deal["calls"] = [rng.choice(["pass", "вист", None]) for _ in names]
    elif "calls" in deal:
        deal["calls"] = [rng.choice(CALLS.get(call, [None, "", "—"])) for call in deal["calls"]]
    if contract == "misere" and summary:
        own = deal["tricks"][declarer]
        deal["tricks"] = rng.choice([own, [own], [own if seat == declarer else None for seat in range(len(names))]])
    elif "tricks" in deal:
        deal["tricks"] = [rng.choice([count, str(count)]) for count in deal["tricks"]]
    for key in deal.keys() & {"dealer", "declarer"}:
        deal[key] = rng.choice([deal[key], str(deal[key]), names[deal[key]]])
    if not first and rng.random() < 0.5:
        del deal["dealer"]
    talon = parse_cards(deal["talon"])
    deal["talon"] = rng.choice([terms.card_names(talon), [terms.card_name(card) for card in talon]])
    shown = rng.choice([terms.card_names, terms.hand, lambda cards: terms.hand(cards, by_lines=True)])
    if "hash" not in deal:
        deal["hands"] = [hand and shown(parse_cards(hand)) for hand in deal["hands"]]
    if not summary:
        moves = [move.partition(" ") for move in deal["moves"]]
        deal["moves"] = [
            f"{verb} {terms.card_names(parse_cards(rest))}" if verb in ("play", "discard") else verb + gap + rest
            for verb, gap, rest in moves
        ]
    return deal


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("convention", CONVENTIONS)
def test_a_game_scores_the_same_however_it_is_typed(convention, players):
    rng, names = Random(f"{convention} {players}"), NAMES[:players]
    rules = Rules(convention=convention, target=200, talon_bonus=True)
    strict = write_record(Record(rules=rules, players=names, deals=tuple(random_deals(rules, players, 8))))
    scored, typed = score_record(strict), json.loads(strict)
    assert not [warning for warning in scored.warnings if not warning.startswith("deal")]
    typed["rules"] = {"convention": CONVENTIONS[convention], "target": "200", "talon_bonus": "да"}
    with speaking(rng.choice(["ru", "en"])):
        typed["deals"] = [retyped(deal, names, not at, rng) for at, deal in enumerate(typed["deals"])]
    text = rng.choice(WRAPS).replace("{}", json.dumps(typed, ensure_ascii=False))
    assert score_record(text).sheet == scored.sheet


@pytest.mark.parametrize(
    ("notation", "spellings"),
    [
        ("6s", "6♠|6 пик|6п|шесть пик|шестерная в пиках|6 первых|♠6|six of spades|6♤"),
        ("7c", "7♣|7т|7 треф|семь крестей|7 тр|Seven clubs|7с"),
        ("9d", "9♦\ufe0f|9б|9 бубен|девять бубей|бубновая девятерная|9 D"),
        ("10h", "10♥|10ч|10 червей|ten hearts|10❤\ufe0f"),
        ("8nt", "8БК|8 б/к|8 б.к.|8n|8 NT|восемь без козыря|8 без|8 no trump"),
        ("7", "7|семерная|seven"),
        ("misere", "Мизер|misère"),
        ("allpass", "распас|распасы|all pass"),
    ],
)
def test_contracts(notation, spellings):
    assert {contract_notation(text) for text in spellings.split("|")} == {notation}


@pytest.mark.parametrize(
    "text",
    ["10h Ac", "10♥ A♣", "10♥\ufe0f, Т♣", "♥10 ♣Т", "10ч Тт", "T♥A♣", "десятка червей, туз треф", "♠ — ♥ 10 ♣ A"],
)
def test_cards(text):
    assert read_cards(text) == parse_cards("Th Ac")


@pytest.mark.parametrize("wrap", WRAPS)
def test_words_around_the_record_are_reported_and_a_fence_is_not(wrap):
    scored = score_record(wrap.replace("{}", record(SEVEN, hold=True).replace("true", "TRUE")))
    assert scored.sheet == score_record(record(SEVEN)).sheet
    assert bool(scored.warnings) == (wrap not in ("{}", WRAPS[1], "[code]{}[/code]"))


def test_russian_keys_and_a_decimal_comma():
    deal = {"сдающий": "Вера", "играющий": "Аня", "контракт": "7ч", "заявки": ["", "в", "п"], "взятки": [6, 1, 3]}
    typed = {"правила": {"конвенция": "сочи", "ставка": "0,5"}, "игроки": NAMES[:3], "сдачи": [deal]}
    assert score_record(json.dumps(typed)) == score_record(record(SEVEN, stake=0.5))


def test_what_was_assumed_is_said():
    deals = [without(SEVEN, "dealer"), MISERE | {"calls": ["whist", None, "whist"]}]
    assert score_record(json.dumps({"players": NAMES[:3], "deals": deals})).warnings == (
        "the record names no convention, so Sochi was assumed",
        "where no dealer is written, the deal was taken to go round clockwise",
        "calls that change nothing were passed over, in deal 2",
    )


def test_the_dealer_of_four_is_the_one_who_makes_no_call():
    deal = {"dealer": 2, "declarer": 0, "contract": "7h", "calls": [None, "whist", None, "pass"]}
    typed = without(deal, "dealer") | {"tricks": [6, 1, None, 3]}
    strict = record(deal | {"tricks": [6, 1, 0, 3]}, players=4)
    assert score_record(record(typed, players=4)).sheet == score_record(strict).sheet


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (record(without(ALL_PASS, "dealer") | {"tricks": [1, 4, 5, 0]}, players=4), "deal 1: dealer is missing"),
        (record(SEVEN | {"tricks": [6, None, None]}), "deal 1: tricks.1"),
        (record(MISERE | {"tricks": [2, None, None]}), "deal 1: tricks.1"),
        (record(MISERE | {"tricks": [1, 2, 3]}), "the tricks sum to 6"),
        (record(SEVEN | {"calls": ["pass", "whist", "pass"]}), "the declarer makes no whist call"),
        (record(MISERE | {"calls": ["ловлю", None, None]}), "deal 1: calls.0"),
        (record(SEVEN | {"declarer": "Даша"}), "deal 1: declarer"),
        (record(SEVEN | {"declarer": "1"}).replace("Аня", "1"), "deal 1: declarer"),
        (record(SEVEN | {"contract": "7♥ или 8♠"}), "is not a contract"),
        (record(SEVEN | {"contract": "6", "calls": [None, "pass", "half"]}, half_whist=False), "half-whist on 6 here"),
        (record(SEVEN | {"talon": "10♥ 6♣"}), "is not a card"),
        (record(SEVEN | {"talon": "7" * 199}), "is not a card"),
        (record(SEVEN, stake="1,000"), "rules.stake"),
        (record(SEVEN) + "\n" + record(MISERE), "Extra data at line 2"),
        (record(SEVEN).replace(', "deals"', '}, "deals"'), "Extra data"),
        (record(SEVEN)[1:], "not JSON"),
        (f"[{record(SEVEN)}]", "a JSON object"),
        ("a title\n" + record(SEVEN)[:-1], "at line 2"),
    ],
    ids=lambda value: value[-20:],
)
def test_what_may_mean_two_things_is_refused(text, cause):
    with pytest.raises(RecordError, match=cause):
        score_record(text)


@pytest.mark.parametrize("word", ["играет", "declarer", "7♥"])
def test_the_declarers_place_among_the_calls_may_say_that_he_plays(word):
    typed = record(SEVEN | {"calls": [word, "whist", "pass"]})
    assert score_record(typed).sheet == score_record(record(SEVEN)).sheet
