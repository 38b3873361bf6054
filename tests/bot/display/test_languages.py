import ast
import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

import bot
from bot.display import terms
from bot.display.i18n import LOCALES, speaking
from bot.display.refusals import refusal_text
from bot.tables.refusals import Why
from bot.telegram.inbound.routes import COMMANDS
from tests.support.buttons import live


def source_texts():
    """By the syntax tree, since Babel's extractor does not look inside f-strings."""
    for path in Path(bot.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            name = getattr(call.func, "id", None) if isinstance(call, ast.Call) else None
            if name in ("_", "pgettext", "ngettext"):
                words = [ast.literal_eval(argument) for argument in call.args[: 1 if name == "_" else 2]]
                yield (words[0], words[1]) if name == "pgettext" else (None, tuple(words) if words[1:] else words[0])


def russian():
    for path in sorted(LOCALES.glob("ru/*/*.po")):
        with path.open("rb") as file:
            yield from (message for message in read_po(file) if message.id)


def test_every_text_has_one_russian_translation_and_none_is_left_over():
    translated = [(message.context, message.id) for message in russian()]
    assert set(translated) == set(source_texts())
    assert len(translated) == len(set(translated))


def test_translations_keep_their_placeholders_and_have_three_plural_forms():
    for message in russian():
        source, forms = (message.id[-1], message.string) if message.pluralizable else (message.id, [message.string])
        assert len(forms) == (3 if message.pluralizable else 1)
        for form in forms:
            assert form
            assert set(re.findall(r"{\w+}", form)) == set(re.findall(r"{\w+}", source)), source


@pytest.mark.parametrize(("count", "words"), [(1, "1 взятка"), (3, "3 взятки"), (11, "11 взяток"), (21, "21 взятка")])
def test_russian_plurals(count, words):
    with speaking("ru"):
        assert terms.tricks(count) == words


@pytest.mark.parametrize("language", ["ru", "en"])
def test_every_refusal_fits_a_pop_up(language):
    with speaking(language):
        assert all(0 < len(refusal_text(why)) <= 200 for why in Why)


async def test_a_private_chat_follows_its_person_and_the_group_its_opener_until_changed(club):
    anna, boris = club.people[:2]
    boris.language = "de"
    await club.start()

    def languages():
        return ["ru" if "сдача 1" in live(chat).text else "en" for chat in (club.group, anna.chat, boris.chat)]

    assert languages() == ["ru", "ru", "en"]
    await boris.press(await club.say(boris, "/language", boris.chat), "Русский")
    await club.say(boris, "/language en")
    assert languages() == ["en", "ru", "ru"]
    assert "Open a table" in (await club.say(anna, "/help")).text


async def test_the_menu_is_set_in_both_languages_and_every_command_in_it_is_handled(club):
    anna, stranger = club.people[0], club.sandbox.person("Zoe", language="fr")
    await club.sandbox.until(lambda: club.sandbox.call_counts["setMyShortDescription"] == 2)
    assert (anna.menu(club.group)["new"], stranger.menu()["new"]) == ("Открыть стол", "Play against computers")
    assert {*anna.menu(), *anna.menu(club.group), "start"} == set(COMMANDS)
