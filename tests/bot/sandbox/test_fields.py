"""The sandbox's own table of fields, against python-telegram-bot's, which is tested against the official one."""

import inspect

import pytest
import telegram

from bot.sandbox.fields import METHODS, TYPES

COUNTERPARTS = {
    "InputMedia": telegram.InputMedia,
    "BotCommandScope": telegram.BotCommandScopeChatMember,
    "MenuButton": telegram.MenuButtonWebApp,
}


@pytest.mark.parametrize("method", METHODS)
def test_a_method_takes_real_fields_and_requires_what_is_required(method):
    parameters = inspect.signature(getattr(telegram.Bot, method)).parameters
    required = {name for name, parameter in parameters.items() if parameter.default is parameter.empty} - {"self"}
    assert METHODS[method].types.keys() <= parameters.keys()
    assert required <= METHODS[method].required.keys()


@pytest.mark.parametrize("kind", TYPES)
def test_a_type_takes_real_fields(kind):
    counterpart = COUNTERPARTS.get(kind) or getattr(telegram, kind)
    assert TYPES[kind].types.keys() <= set(dir(counterpart))
