"""Which player a word means: a name may be cut short, declined, or given in its familiar form."""

import re
from collections.abc import Sequence
from functools import lru_cache

from engine.spelling import plain_signs

# A form may belong to several names: Саша, Женя, Слава.
_FORMS = """
    александр саша саня шура шурик, александра саша шура, алексей леша леха, анастасия настя, анатолий толя толик,
    андрей андрюша, анна аня анюта, антон тоша, артем тема, борис боря, вадим вадик, валентин валя, валентина валя,
    валерий валера, валерия лера, василий вася, виктор витя, виктория вика, виталий виталик, владимир володя вова,
    владислав влад слава, вячеслав слава, галина галя, геннадий гена, георгий жора гоша, григорий гриша,
    даниил данила даня, дарья даша, дмитрий дима митя, евгений женя, евгения женя, екатерина катя, елена лена,
    елизавета лиза, иван ваня, ирина ира, константин костя, ксения ксюша, лев лева, леонид леня, любовь люба,
    людмила люда мила, максим макс, мария маша, михаил миша, надежда надя, наталья наталия наташа, николай коля,
    ольга оля, павел паша, петр петя, роман рома, светлана света, семен сема, сергей сережа серега, софья софия соня,
    станислав стас, степан степа, татьяна таня, федор федя, юлия юля, юрий юра, яков яша
"""
_FAMILIES = [frozenset(family.split()) for family in _FORMS.split(",")]
_LATIN = dict(zip("абвгдезийклмнопрстуфыэ", "abvgdeziiklmnoprstufie", strict=True))
_LATIN |= {"ж": "zh", "х": "h", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "sch", "ю": "iu", "я": "ia", "ь": "", "ъ": ""}
_TO_LATIN = str.maketrans(_LATIN | {"y": "i", "j": "i", "x": "ks", "w": "v"})
_ENDING = re.compile(r"(?:[аеиуыюя]|о[йюм]|е[йюм]|'s)?")
_FLEETING = {"павел": "павл", "лев": "льв"}  # their other cases lose a vowel


def folded(text: str) -> str:
    return plain_signs(text).lower().strip()


def same_name(one: str, other: str) -> bool:
    """In either alphabet, in full or familiar."""
    return _latin(folded(other).lstrip("@")) in map(_latin, _forms(folded(one).lstrip("@")))


def seats_meant(word: str, names: Sequence[str]) -> list[int]:
    """Those that fit it most closely. The word is folded."""
    parts = [re.findall(r"\w+", folded(name)) for name in names]
    for fits in (str.__eq__, _declined, _begins, same_name, _form_declined, _begins_in_latin):
        if seats := [seat for seat, own in enumerate(parts) if any(fits(part, word) for part in own)]:
            return seats
    return []


def _declined(name: str, word: str) -> bool:
    stem = _FLEETING.get(name) or re.sub("[аяйь]$", "", name)
    return len(stem) > 1 and word.startswith(stem) and bool(_ENDING.fullmatch(word[len(stem) :]))


def _begins(name: str, word: str) -> bool:
    return name.startswith(word)


def _form_declined(name: str, word: str) -> bool:
    return any(_declined(form, word) for form in _forms(name))


def _begins_in_latin(name: str, word: str) -> bool:
    return len(word) > 2 and _latin(name).startswith(_latin(word))


@lru_cache(maxsize=1024)
def _forms(name: str) -> frozenset[str]:
    return frozenset({name}).union(*(family for family in _FAMILIES if _latin(name) in map(_latin, family)))


@lru_cache(maxsize=1024)
def _latin(name: str) -> str:
    return name.translate(_TO_LATIN).replace("kh", "h").replace("ii", "i")
