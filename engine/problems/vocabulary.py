"""What people call the hands of a problem, as patterns over lower-case text, and the text that the reader works on."""

import re
from enum import Enum, auto

from engine.problems.problem import Point
from engine.spelling import meaning, plain_signs


class Nth(Enum):
    """A hand by its number, clockwise."""

    FIRST = 0
    SECOND = 1
    THIRD = 2


class Side(Enum):
    """A hand by the steps to it, clockwise, from the writer's or the declarer's."""

    LEFT = 1
    RIGHT = 2


class Centre(Enum):
    ME = auto()
    DECLARER = auto()


Name = Point | Nth | Side | Centre | str  # a person's is in lower case

_CASE = "(?:а|у|ом|е)?"
POINT_NAMES = {
    Point.WEST: f"запад{_CASE}|west",
    Point.NORTH: f"север{_CASE}|north",
    Point.EAST: f"восток{_CASE}|east",
    Point.SOUTH: f"юг{_CASE}|south",
}
# Single letters come with their look-alikes from the other alphabet.
_INITIALS = {Point.WEST: "зw", Point.NORTH: "сn", Point.EAST: "вbeе", Point.SOUTH: "юs"}
POINTS = {point: f"{POINT_NAMES[point]}|[{_INITIALS[point]}]" for point in Point}

_SHORT = r"-?(?:я|ая|й|ой|ей|ый|ий|го|ого|ья)"
ORDINALS = {
    Nth.FIRST: rf"перв(?:ая|ой|ую|ый|ого|ому)|1{_SHORT}|first|1st",
    Nth.SECOND: rf"втор(?:ая|ой|ую|ого|ому)|2{_SHORT}|second|2nd",
    Nth.THIRD: rf"трет(?:ья|ьей|ью|ий|ьего|ьему)|3{_SHORT}|third|3rd",
}
_HAND, _PLAYER = r"(?:рук(?:а|и|е|у|ой)|hand|seat)", r"(?:игрок(?:а|у|ом)?|player)"
_NUMBERS = {Nth.FIRST: "1|one", Nth.SECOND: "2|two", Nth.THIRD: "3|three"}
_SKAT = {
    Nth.FIRST: "forehand|eldest hand",
    Nth.SECOND: r"middle ?hand|средн\w\w рук\w",
    Nth.THIRD: r"rearhand|last hand|(?:последн|задн)\w\w рук\w",
}
# «Вторая рука» is also the second to play to the first trick, as «игрок 2» is not.
HANDS = {
    nth: rf"(?:{ORDINALS[nth]}|{nth.value + 1}) ?{_HAND}|{_HAND} ?[№#]?(?:{_NUMBERS[nth]})|{_SKAT[nth]}" for nth in Nth
}
PLAYERS = {nth: rf"(?:{ORDINALS[nth]}|{nth.value + 1}) {_PLAYER}|{_PLAYER} ?[№#]?(?:{_NUMBERS[nth]})" for nth in Nth}

_DEFENDER = r"(?:вистующ\w+|вистующ|ловящ\w+|защитник\w*|defender|whister|opponent)"
_OPPONENT = r"(?:противник|соперник|сосед)(?:а|у|ом)?"
SIDES = {
    side: rf"(?:{_OPPONENT} )?(?:{words})(?: {_DEFENDER})?"
    rf"|(?:{ORDINALS[nth]}) {_DEFENDER}|{_DEFENDER} ?[№#]?{side.value}"
    for side, nth, words in (
        (Side.LEFT, Nth.FIRST, r"слева|лев(?:ый|ого|ому|ая рука|ой руки)|left(?:[ -]hand)?|lho"),
        (Side.RIGHT, Nth.SECOND, r"справа|прав(?:ый|ого|ому|ая рука|ой руки)|right(?:[ -]hand)?|rho"),
    )
}
CENTRES = {
    Centre.ME: r"я|меня|мне|мо[йяиею]|моем|моей|моего|вы|вас|вам|ваш[аие]?|i(?:'m|'ve)?|me|my|mine|you|your",
    Centre.DECLARER: r"(?:игра|разыгрыва)ющ(?:ий|его|ему|им)|мизер(?:ист[ау]?|ящ\w+)|заказчик[ау]?|declarer|soloist",
}
_NAMES: dict[Name, str] = {
    **{point: POINTS[point] for point in Point},
    **{side: SIDES[side] for side in Side},
    **{nth: f"{HANDS[nth]}|{PLAYERS[nth]}|{ORDINALS[nth]}|{nth.value + 1}" for nth in Nth},
    **{centre: CENTRES[centre] for centre in Centre},
}
NAME = "|".join(_NAMES.values())

_MARKUP = re.compile(r"\[/?(?:b|i|u|color|size|font|code|quote|spoiler)(?:=[^\]\n]{0,40})?\]|\x1b\[[\d;]*m|[*_`]", re.I)
_SMILEY = re.compile(r":(spades?|clubs?|diamonds?|hearts?):", re.I)


def name_of(words: str) -> Name | None:
    return meaning(words, _NAMES)


def plain(text: str) -> str:
    """One form for each sign, dash, space and З, without forum markup and invisible characters."""
    text = _SMILEY.sub(lambda found: "♠♣♦♥"["scdh".index(found[1][0].casefold())], plain_signs(text))
    text = re.sub(r"[^\S\n]+", " ", "\n".join(_MARKUP.sub("", text).splitlines()))
    if re.search(r"\bII\b", text) and re.search(r"\bIII\b", text):  # else "I" is the writer
        text = re.sub(r"\bI{1,3}\b(?!')", lambda found: str(len(found[0])), text)
    numbered = re.search(r"(?m)^ ?[12]\b", text) and not re.search(r"(?mi)^ ?(?:ю|юг)\b", text)
    return text if numbered else re.sub(r"(?m)^ ?3(?=:? ?[♠♣♦♥]|:? ?$)", "З", text)
