"""Finding the glossary's terms in a screen's text."""

import re
from functools import lru_cache

from bot.display.i18n import language, remembered

_MOST_LINKS = 12  # Telegram drops a message's formatting past its hundredth piece
_MARKUP = re.compile(r"(<(a|code|pre)\b.*?</\2>|<[^>]*>|&\w+;|\n)", re.DOTALL)

# A star stands for any ending.
_FORMS = {
    "en": {
        "trick": "trick*",
        "trump": "trump*, NT",
        "hand": "first hand",
        "deal": "deal, deals, dealer*",
        "auction": "auction, bid, bids",
        "pass": "pass, passes, passer*",
        "hold": "hold, holding",
        "talon": "talon*",
        "discard": "discard*",
        "declarer": "declarer*, defender*, defence",
        "contract": "contract*",
        "made": "undertrick*, made, down one, down two, down three",
        "concede": "conced*",
        "whist": "whist, whister*, whisting, whisted",
        "quota": "quota",
        "half": "half-whist",
        "open": "open play, closed play, play open, play closed, open or closed",
        "greedy": "greedy, gentleman*",
        "misere": "misère*",
        "shared": "shared misère, in halves, go halves",
        "hole": "hole, holes",
        "allpass": "all-pass*",
        "amnesty": "amnesty",
        "pulka": "pulka*",
        "pool": "pool*",
        "mountain": "mountain*",
        "whists": "whists",
        "consolation": "consolation",
        "help": "help, helps",
        "settlement": "settlement",
        "stake": "stake",
        "convention": "Sochi, Leningrad, Rostov, Classic",
        "dark": "in the dark, dark call*, dark pass*",
        "bomb": "bomb*",
        "stalingrad": "Stalingrad",
        "dummy": "dummy*",
        "offer": "offer",
        "standin": "stand-in*",
        "hash": "hash, deck",
    },
    "ru": {
        "trick": "взятк*, взяток",
        "trump": "козыр*, БК",
        "hand": "первая рука, первой рук*",
        "deal": "сдач*, сдающ*, сдаёт",
        "auction": "торговл*, заявк*, заявок",
        "pass": "пас, пасу*",
        "hold": "«здесь»",
        "talon": "прикуп*",
        "discard": "снос*, снести, снесите",
        "declarer": "играющ*, защит*",
        "contract": "заказ*, контракт*, шестерн*, семерн*, восьмерн*, девятерн*, десятерн*",
        "made": "своя, ремиз*, недобор*, без одной, без двух, садится",
        "concede": "без трёх",
        "whist": "вист, висту*, вистова*, висте",
        "quota": "обязательные взятки, обязательных взяток",
        "half": "полвист*",
        "open": "в светлую, всветлую, втёмную, в тёмную",
        "greedy": "жлобск*, джентльменск*",
        "misere": "мизер*",
        "shared": "мизер пополам, мизере пополам, в долю",
        "hole": "дырк*, дырок",
        "allpass": "распас*",
        "amnesty": "амнисти*",
        "pulka": "пульк*",
        "pool": "пуля, пули, пуле, пулю, пулей, пуль",
        "mountain": "гора, горы, горе, гору, горой",
        "whists": "висты, вистов, виста, вистах, вистами",
        "consolation": "консоляц*",
        "help": "помощь, помощи, помогает",
        "settlement": "расчёт*",
        "stake": "ставк*",
        "convention": "Сочи, Ленинград*, Ростов*, Классик*",
        "dark": "заявка втёмную, игра втёмную, пас втёмную, тёмная, тёмной, тёмные, тёмный",
        "bomb": "бомб*",
        "stalingrad": "Сталинград*",
        "dummy": "болван*, гусарик*",
        "offer": "предложить, предлагает",
        "standin": "подмен*",
        "hash": "хеш*, хэш*, колода сдачи",
    },
}


@remembered
def term_forms() -> list[tuple[str, str]]:
    """Each form with its term's key. The longest come first, so that "all-pass" is not taken for "pass"."""
    forms = [(form, key) for key, listed in _FORMS[language()].items() for form in listed.split(", ")]
    return sorted(forms, key=lambda each: -len(each[0]))


def terms_in(text: str) -> list[str]:
    return list(dict.fromkeys(key for _start, _end, key in _found(language(), text)))


def with_term_links(html: str, link: str) -> str:
    """Each term's last mention, the nearest to the buttons, leads to `link` with its key appended."""
    pieces, linked = _MARKUP.split(html), set[str]()
    del pieces[2::3]  # the tags' names
    for at in reversed(range(0, len(pieces), 2)):
        for start, end, key in reversed(_found(language(), text := pieces[at])):
            if key not in linked and len(linked) < _MOST_LINKS:
                linked.add(key)
                pieces[at] = f'{text[:start]}<a href="{link}{key}">{text[start:end]}</a>{pieces[at][end:]}'
    return "".join(pieces)


@lru_cache(maxsize=4096)
def _found(spoken: str, text: str) -> tuple[tuple[int, int, str], ...]:
    forms = term_forms()
    return tuple((*found.span(), forms[(found.lastindex or 0) - 1][1]) for found in _pattern().finditer(text))


@remembered
def _pattern() -> re.Pattern[str]:
    forms = (re.escape(form).replace(r"\*", r"[^\W\d_]*") for form, _key in term_forms())
    return re.compile(rf"(?<![^\W\d_])(?<!/)(?=[^\W\d_]{{2}}|«)(?:({')|('.join(forms)}))(?![^\W\d_])", re.IGNORECASE)
