"""A dialog's screen as a message, and the buttons that lead to one."""

from functools import partial
from html import escape

from bot.dialogs.frame import Choice, Screen
from bot.display.pictures import draw_layout
from bot.display.text import lines, paragraphs
from bot.runtime.workers import Lane, Workers
from bot.telegram.page import MAX_CAPTION, Button, Page, visible_length

# The prefixes of the buttons' data. The capital ones leave the pressed message as it is.
GO, GO_ANEW, DO, DO_ANEW = "d", "D", "x", "X"


def dialog_button(label: str, address: str) -> Button:
    """For any message: the dialog opens in a new one."""
    return _button(Choice(label, go=address, anew=True))


def action_button(label: str, action: str) -> Button:
    """The same, for the main thing to be done next."""
    return _button(Choice(label, do=action, style="primary", anew=True))


async def page_of(workers: Workers, screen: Screen, drawn: bool = True) -> Page:
    photo = screen.picture if drawn else None
    if screen.layout and screen.drawn and drawn:
        photo = await workers.run(Lane.DRAWING, partial(draw_layout, screen.layout))
    return dialog_page(screen, photo)


def dialog_page(screen: Screen, photo: bytes | None) -> Page:
    title = screen.title and f"<b>{escape(screen.title, quote=False)}</b>"
    if screen.footnote is None:
        text = paragraphs([lines(title, screen.layout_text), screen.text])
    else:
        text = _with_fold(lines(title, screen.text), screen.layout_text, screen.footnote)
        if photo and visible_length(text) > MAX_CAPTION:  # the picture shows the cards well enough
            text = _with_fold(lines(title, screen.text), screen.footnote)
    return Page(text, [[_button(choice) for choice in row] for row in screen.rows], photo, screen.file)


def _with_fold(text: str, *parts: str) -> str:
    folded = paragraphs(parts)
    return lines(text, folded and f"<blockquote expandable>{folded}</blockquote>")


def _button(choice: Choice) -> Button:
    if choice.url:
        return Button(choice.label, url=choice.url, style=choice.style)
    if choice.in_chat:
        return Button(choice.label, choice.in_chat, style=choice.style)
    prefix = DO if choice.do else GO
    return Button(
        choice.label, f"{prefix.upper() if choice.anew else prefix}:{choice.do or choice.go}", style=choice.style
    )
