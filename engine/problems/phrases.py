"""Turns a problem's prose into terms: the seats, games and cards that it names, and the words that bind them.

Each kind of term is one character, so that a sentence is a short string and a turn of phrase a short pattern:
«Юг заказал 6♦, ход Запада» is `SpC,lS;`.

    S a seat          D the declarer        L left or right    H a hand's number    P he, his    O own
    C a contract      A one or a card: 7♦   K cards            R a rank             U a suit     N no trump
    V a number        B no contract: 5♦     p plays            b bids               i to play    m makes, needs
    t takes, tricks   l the lead            v leads            d deals              x discards   y the talon
    z trump           w whists, passes      k beats, catches   a against            e «здесь»    n not
    f four players    & and                 . any other word   , ends a clause      ; ends a sentence
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

from engine import spelling
from engine.cards import Suit
from engine.problems.problem import Compass, GameKind, Point
from engine.problems.seating import SeatPlan
from engine.problems.vocabulary import CENTRES, HANDS, ORDINALS, PLAYERS, POINT_NAMES, SIDES, Centre, Name, name_of
from engine.spelling import LETTER, LEVEL, RANK_LETTER, RANK_NAME, SUIT_NAME, any_of, meaning, rank_of


class Order(NamedTuple):
    game: GameKind
    trump: Suit | None = None
    level: int | None = None


@dataclass(eq=False)
class ProseTerm:
    kind: str
    start: int
    end: int
    text: str
    name: Name | None = None
    seat: Compass | None = None
    order: Order | None = None
    ranks: tuple[int, ...] = ()
    suit: Suit | None = None
    number: int | None = None
    telling: bool = False  # it must be used or reported
    in_title: bool = False
    asked: bool = False  # in a question or a supposition
    quoted: bool = False  # in a solution or a line of play


_SIGN, _RANKS = "[♠♣♦♥]", f"{RANK_LETTER}{{1,8}}"
_NO_WORD = r"(?!(?-i:[вкаaxх])\b)"  # alone and small, these are words
_OF_SUIT = r"(?:пик|треф|крестей|буб(?:ен|ей|н)|червей|of (?:spades|clubs|diamonds|hearts))"
_CARDS = (
    rf"(?:{RANK_NAME}|[тдkqj](?= ))[ -]?(?:(?:of|в) )?{SUIT_NAME}|(?-i:[ВКA]) ?{_OF_SUIT}|{SUIT_NAME} ?{RANK_NAME}"
    rf"|{_RANKS}{_SIGN}|{_NO_WORD}{RANK_LETTER} {_SIGN}(?! ?{RANK_LETTER}\b)"
    rf"|{_SIGN}(?:{_RANKS}| {_NO_WORD}{_RANKS})(?: {_NO_WORD}{_RANKS}\b(?!{_SIGN})){{0,7}}"
    rf"|{SUIT_NAME} (?:[789тдkqj]|10)(?! ?{SUIT_NAME}| взят| trick)"
    r"|[kqjt][scdh]|[вдкт][пбчт]|[scdh](?:[akqjt789]|10)|ac|(?-i:A[sdh])(?! (?!and\b|[akqjt][scdh]\b)[a-z])"
)
_DENOMINATION = rf"(?!с \w){spelling.DENOMINATION}"
_BID = r"(?<![а-я] (?-i:в)) ?(?:6|7|8|9|10) ?[♠♣♦♥б]"  # «зашёл в 9♦» names no seat
_AFTER_INITIAL = rf"(?= ?(?:[,.;:)-]|$|игра|заказ|ходит|вист|пас|сда|и [зю]\b)|{_BID})"
_INITIAL = rf"(?<!')(?:[зюwesn](?!\.{LETTER})|(?:[вbе]|(?-i:С)){_AFTER_INITIAL})"
_WORDS = (
    (".", r"(?:задача|пример|этюд|problem|example) ?(?:no)?\W{0,3}\d+\w?|^\d+[.)]|(?:that|all) right"),
    ("f", r"вчетвером|четверо|на четверых|(?:4|четыре) игрока|(?:4|four) players"),
    ("C", rf"{spelling.MISERE}|{spelling.ALL_PASS}|(?<![№#]){LEVEL}[ -]?(?:(?:в|на|in|of) )?{_DENOMINATION}"),
    ("B", rf"(?:[1-5]|1[1-9]) ?(?:{_SIGN}|бк|nt)"),
    ("K", _CARDS),
    ("N", rf"{spelling.NO_TRUMP}|козыр\w+ нет"),
    ("U", SUIT_NAME),
    ("v", r"(?:plays?|moves?|goes) first|to (?:play|move)(?! \w)|перв(?:ым|ой) (?:ходит|играет)|играет перв(?:ым|ой)"),
    (
        "l",
        r"(?:(?:перв\w+|first|opening) )?(?:(?:за|вы)?ход(?:а|у|е|ом)?|lead|leader)"
        r"|атака|first (?:card|move)|первая карта",
    ),
    (".", rf"{any_of(ORDINALS)} (?:взятк\w+|круг\w*|раз|же|карт\w+|trick|round|time)"),
    ("H", any_of(HANDS)),
    ("L", rf"(?:declarer's )?{any_of(SIDES)}(?: (?:от|of)(?: the)? {any_of(CENTRES)})?"),
    ("D", CENTRES[Centre.DECLARER]),
    ("S", rf"{any_of(POINT_NAMES)}|{any_of(PLAYERS)}|{any_of(ORDINALS)}|{CENTRES[Centre.ME]}|{_INITIAL}"),
    ("V", rf"{LEVEL}|\d\w*"),
    ("R", RANK_NAME),
    ("m", r"(?:с?лов|сад)ится|поймается|сядет|(?:be|is|gets?) (?:caught|set|beaten|defeated)|go(?:es)? down"),
    ("m", r"catchable|beatable"),
    ("k", r"makes?(?= \w+ (?:take|win))"),
    ("b", r"(?:пош(?:ел|ла)|идет|иду|упала?|падает) на|(?:объ|за)яв(?:ила?|ля[ею]т?|лен[аоы]?)|сказала?|говорит"),
    ("b", r"bids?|calls?|called|says|said|went|goes|announce[sd]|chose|chooses|is in|'m in|undert(?:ook|akes)|wants"),
    ("p", r"игра(?:ет|ю|ете|ем|л|ла|ется)?|разыгрыва(?:ет|ю|л|ла)|заказ(?:ал|ала|ывает|ываю|ан[аоы]?)?|контракт"),
    ("p", r"назнач(?:ила?|ает|аю)|plays|played|playing|declar(?:es?|ed|ing)|contract(?:s|ed)?"),
    ("i", r"с?играть|сыграть|разыграть|заказать|play"),
    ("m", r"сыгра\w+|выигра\w+|выполн\w+|нужно|надо|должен|хочет|makes?|made|needs?|must"),
    ("t", r"возьмет|берет|взять|взяла?|взят(?:ок|к\w+)|takes?|took|tricks?|gets?|wins?"),
    ("v", r"(?:за|вы)?хо(?:дит|жу|дила?|дить|дите)|(?:по|за|вы)(?:ш(?:ел|ла)|йдет|йти)|нач(?:инает|ала?)|атак\w+"),
    ("v", r"leads|led|leading|opens|opened|starts|started|begins|moves"),
    ("d", r"(?:раз|с)да(?:вала?|ет|ю|ла?|ющий|тчик|ч[аеи])|dealer|dealt|deals"),
    ("x", r"сн(?:ос\w*|ес\w*|ошу)|сбр(?:ос\w*|асыва\w+)|скинула?|discard\w*|thr(?:ew|ows)|bur(?:ied|ies)"),
    ("x", r"(?:отложил|выкинул|выбросил)а?|(?:puts?|lays|laid|sets?) (?:away|aside)|drop(?:s|ped)|pitche[sd]"),
    ("y", r"прикуп\w*|купила?|talon|widow|pick(?:s|ed) up|bought"),
    ("z", r"козыр(?:ь|и|я|ем|ях|ями|е)|trumps?"),
    ("w", r"(?:за)?вист\w*|с?пас(?:с|у\w+|ова\w+)?|защи[тщ]\w+|whist\w*|pass(?:es|ed)?|defen\w+"),
    ("k", r"(?:по|под|об|у)?сад(?:и|ят)\w*|сажа\w+|(?:по|с)?(?:йма|лов[ия])\w*|нака[зж]\w+|(?:за|об|по)вал\w+|всуч\w+"),
    ("k", r"дать|да[дею]\w+|даст|beats?|sets?|defeats?|catch\w*|caught|sticks?|gives?|forces?|punish\w*|stops?"),
    ("a", r"против|against|versus|vs"),
    ("O", r"сво(?:й|ем|его|им)|собственн\w+|own"),
    ("P", r"его|он|она|него|ее|he|his|she|her"),
    ("e", r"здесь|holds?"),
    ("n", r"не|not|never|\w+n't"),
    ("&", rf"и|and|с(?= {any_of(POINT_NAMES)}(?<=ом))"),
    ("?", r"ли|если|бы|как|какой|что|почему|сколько|вдруг|допустим|if|can|could|would|should|how|what|why|suppose"),
    ('"', r"решение|ответ|розыгрыш(?=:)|solution|answer(?=:)|(?:play|line|went)(?=:)"),
    (
        "",
        r"у|за|на|в|во|со?|при|для|от|а|это|был[аио]?|будет|делает|сделала?|принадлежит|карт\w+|руки|очередь|сам|уже|тоже|'s|s",
    ),
    (
        "",
        r"the|an?|is|are|was|were|be|been|has|have|had|does|did|do|will|to|on|in|of|at|by|for|from|with|belongs|final|turn",
    ),
    (".", r"\w+"),
    (";", r"[.!?…]+|\n"),
    (",", r"[,;()/]"),
)
_END = r"(?:(?!\w)|(?<!\w))"
_TERM = re.compile("|".join(f"((?:{words}){_END})" for _kind, words in _WORDS), re.IGNORECASE | re.MULTILINE)
_FIRST_PERSON = re.compile(
    r"играю|разыгрываю|заказываю|объявляю|заявляю|назначаю|(?:за|вы)?хожу|сижу|сдаю|вистую|ловлю"
)
_CARD_PART = re.compile(rf"(?P<suit>{SUIT_NAME}{_END})|(?P<rank>{RANK_NAME}|{RANK_LETTER})|\bof\b|(?P<letter>\w)", re.I)
_CONTRACT = re.compile(rf"(?P<level>{LEVEL})[ -]?(?P<link>(?:в|на|in|of) )?(?P<trump>{spelling.DENOMINATION})", re.I)


def read_terms(text: str, title_end: int, seating: SeatPlan) -> list[ProseTerm]:
    """`text` ends in a line break."""
    terms: list[ProseTerm] = []
    clause, asked, quoted = 0, False, False
    for found in _TERM.finditer(text):
        kind = _WORDS[(found.lastindex or 0) - 1][0]
        if kind == "?" or (kind == ";" and "?" in found[0]):
            asked = True
            for term in terms[clause:] if kind == ";" or found[0].lower() in ("ли", "бы") else ():
                term.asked = True
        quoted = (quoted or kind == '"') and not found.start() < title_end <= found.end()
        for term in _terms(kind, found, seating):
            term.in_title, term.asked, term.quoted = found.start() < title_end, asked, quoted
            terms.append(term)
        if kind in (",", ";"):
            clause, asked = len(terms), asked and kind == ","
    return terms


def _terms(kind: str, found: re.Match[str], seating: SeatPlan) -> list[ProseTerm]:
    term, word = ProseTerm(kind, found.start(), found.end(), found[0]), found[0].lower()
    if kind in ("S", "L", "H", "D", "V", ".", "K", "R", "U") and _name(term, seating):
        return [term]
    if kind == "C":
        _contract(term)
    elif kind in ("K", "R", "U"):
        _cards(term)
    elif kind == "V":
        term.number = meaning(word, spelling.LEVELS)
        term.ranks = () if (rank := rank_of(word)) is None else (rank,)
        term.telling = bool(re.search("ерн|ерик", word))
    term.telling |= kind in ("C", "B", "K", "R", "U", "N")
    if _FIRST_PERSON.fullmatch(word) and not re.search(r"(?i)\bя (?:\w+ )?$", found.string[: term.start][-20:]):
        me = ProseTerm("S", term.start, term.start, "")
        return [me, term] if _seated(me, Centre.ME, seating) and Centre.ME in seating.named else [term]
    return [] if kind in ("", "?", '"') else [term]


def _name(term: ProseTerm, seating: SeatPlan) -> bool:
    """Whether the term names a seat, or may have been meant to."""
    word = term.text.lower()
    if term.kind not in "SLHD":
        if term.kind == "V":
            return word in ("1", "2", "3") and seating.numbered and _seated(term, name_of(word), seating)
        people = [name for name in seating.named if isinstance(name, str) and _is_form_of(word, name)]
        return len(people) == 1 and _seated(term, people[0], seating)
    side = re.search(any_of(SIDES), word) if term.kind == "L" else None
    term.name = name_of(side[0] if side else word)
    by_declarer = side and re.search(CENTRES[Centre.DECLARER], word)
    if term.kind == "D" or by_declarer or not _seated(term, term.name, seating):
        absent = isinstance(term.name, Point) and len(word) > 1
        term.kind = "." if term.kind == "S" and not absent else term.kind
        term.telling = absent or term.kind == "H" or (term.kind == "L" and word not in ("left", "right"))
    return True


def _seated(term: ProseTerm, name: Name | None, seating: SeatPlan) -> bool:
    if (seat := seating.seat_of(name)) is not None:
        term.kind, term.name, term.seat = "S", name, seat
        term.telling = name is not Centre.ME and not term.text.isdigit()  # «я думаю», «без 2»
    return seat is not None


def _is_form_of(word: str, name: str) -> bool:
    """«Коли» of «Коля», or "Ann" of "Ann Lee"."""
    first = name.split()[0]
    return bool(re.fullmatch(rf"{re.escape(first.rstrip('аяйь'))}(?:[аяйьыиеую]|[ое][йм])?", word))


def _contract(term: ProseTerm) -> None:
    if not (found := _CONTRACT.fullmatch(term.text)):
        misere = re.fullmatch(spelling.MISERE, term.text, re.IGNORECASE)
        term.order = Order(GameKind.MISERE if misere else GameKind.ALL_PASS)
        return
    term.order = Order(GameKind.TRICKS, spelling.trump_of(found["trump"]), meaning(found["level"], spelling.LEVELS))
    rank, suit, link = rank_of(found["level"]), meaning(found["trump"], spelling.SUITS), (found["link"] or "").lower()
    # "Seven hearts" is no card, as "seven of hearts" and «семь червей» may be.
    if rank is not None and suit is not None and (link == "of " or not (link or re.match("(?i)[a-z]", found["level"]))):
        term.kind, term.ranks, term.suit = "A", (rank,), suit


def _cards(term: ProseTerm) -> None:
    word = term.text.lower()
    if re.fullmatch("[вдкт][пбчт]", word):
        ranks, suits = [word[0]], [word[1]]
    else:
        parts = list(_CARD_PART.finditer(re.sub(rf"(?<={LETTER}) в ", " ", word) if term.text[0].isalpha() else word))
        ranks = [part["rank"] for part in parts if part["rank"]]
        suits = [part["suit"] or part["letter"] for part in parts if part["suit"] or part["letter"]]
    term.ranks = tuple(rank for rank in map(rank_of, ranks) if rank is not None)
    term.suit = meaning(suits[0], spelling.SUITS) if suits else None
    if term.kind == "K" and len(term.ranks) == 1 and term.ranks[0] <= spelling.TEN:
        term.order = Order(GameKind.TRICKS, term.suit, term.ranks[0] + 7)  # «играет бубны 7», «играет семёрку бубен»
