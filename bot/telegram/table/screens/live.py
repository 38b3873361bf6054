"""A table's live message, for the group or for one seat."""

from collections.abc import Sequence
from dataclasses import replace

from bot.display import position, prompts, terms
from bot.display.i18n import _, speaking
from bot.display.names import as_html, shortened
from bot.display.options import headline
from bot.display.results import hash_line, result_text, seat_names
from bot.display.settlement import settlement_text
from bot.display.text import lines, paragraphs
from bot.tables import commands
from bot.tables.view import DealView, GameView, TableView
from bot.telegram.page import MAX_TEXT, Page, Row, visible_length
from bot.telegram.table.button_data import ChatAction, button
from bot.telegram.table.screens import menus
from bot.telegram.table.screens.keyboards import Keyboard
from bot.telegram.table.screens.lobby import lobby_page
from bot.telegram.table.screens.notices import my_cards_button
from bot.telegram.table.screens.results import review_button
from engine.cards import Cards
from engine.deal.board import Phase


def live_page(view: TableView, menu: str, marks: Cards, bot_link: str) -> Page:
    with speaking(view.language):
        page = _page(view, menu, marks, bot_link)
        if 2 * len(page.text) <= MAX_TEXT or visible_length(page.text) <= MAX_TEXT:
            return page
        # Names come up dozens of times, and a message that is too long would never be delivered.
        seats = tuple(seat.model_copy(update={"name": shortened(seat.name)}) for seat in view.seats)
        return _page(replace(view, seats=seats), menu, marks, bot_link)


def _page(view: TableView, menu: str, marks: Cards, bot_link: str) -> Page:
    if not view.game:
        return lobby_page(view, menu, bot_link)
    if not view.game.deal:
        return _finished(view, view.game)
    if view.seat is None:
        return _group(view, view.game, view.game.deal, bot_link)
    return _seat(Keyboard(view, view.game.deal, menu, marks), view.game, view.seat)


def _heading(view: TableView, deal: DealView | None) -> str:
    parts = [as_html(view.title)] if view.seat is not None and view.title else []
    parts.append(headline(view.rules, view.tempo))
    if deal:
        parts.append(_("deal {number}").format(number=deal.number))
        if not deal.cards.board.allpass:
            parts.append(_("all-pass price {price}").format(price=position.allpass_price(deal.cards.board)))
    return "🃏 " + " · ".join(parts)


def _position(view: TableView, game: GameView, deal: DealView, names: Sequence[str]) -> list[str]:
    return [
        lines(position.contract_line(deal.cards.board, names), position.seat_lines(view, deal, names)),
        position.table_lines(deal.cards, names),
        *(menus.vote_text(view, game, vote, names) for vote in game.votes),
    ]


def _top(view: TableView, game: GameView, deal: DealView, names: Sequence[str]) -> str:
    ending = {"deal": _("This is the last deal."), "round": _("This is the last round.")}.get(game.stop_after or "")
    return lines(_heading(view, deal), position.score_line(game, names), ending)


def _halted(view: TableView, game: GameView) -> tuple[str, Row] | None:
    if game.paused:
        return "⏸ " + _("The game is paused."), [button(view.id, _("Resume"), commands.Resume(), style="success")]
    if game.deserted:
        return "⏸ " + _("Nobody is at the table, so the game waits."), _take_seat_back(view)
    return None


def _take_seat_back(view: TableView) -> Row:
    return [button(view.id, _("Take my seat back"), commands.ComeBack(), style="success")]


def _group(view: TableView, game: GameView, deal: DealView, bot_link: str) -> Page:
    names, halted = seat_names(view), _halted(view, game)
    turn = halted[0] if halted else prompts.turn_line(deal.cards.board, None, names)
    rows = [*menus.vote_rows(view, game), *menus.stand_in_rows(view, game), *([halted[1]] if halted else [])]
    if not game.deserted and any(seat.stand_in or seat.left for seat in view.seats):
        rows.append(_take_seat_back(view))
    rows.append([my_cards_button(bot_link), button(view.id, _("The pulka"), ChatAction.SHOW_PULKA)])
    text = [hash_line(deal.number, deal.hash), _top(view, game, deal, names), *_position(view, game, deal, names), turn]
    return Page(paragraphs(text), rows)


def _seat(keyboard: Keyboard, game: GameView, seat: int) -> Page:
    view, deal = keyboard.view, keyboard.deal
    names, board = seat_names(view), deal.cards.board
    prompt, rows = _decision(keyboard, game, names)
    opening = board.phase is Phase.AUCTION or (board.allpass and board.play and not board.play.done)
    # A solo table's results stand just above this message.
    last = (
        f"<blockquote>{result_text(view, game.last)}</blockquote>" if game.last and opening and not view.solo else None
    )
    held = deal.cards.hands[seat]
    own = None
    if held and seat not in board.open_hands:
        on_buttons = board.phase is Phase.PLAY or (board.phase is Phase.DISCARD and board.actor == seat)
        own = _("Your hand:") + "\n" + terms.hand(held, by_lines=not on_buttons)
    deck = hash_line(deal.number, deal.hash) if opening else None
    text = [deck, last, _top(view, game, deal, names), *_position(view, game, deal, names), own, prompt]
    # What comes and goes stands above the cards, which thus keep their distance from the bottom of the chat.
    return Page(paragraphs(text), [*menus.vote_rows(view, game), *menus.stand_in_rows(view, game), *rows])


def _decision(keyboard: Keyboard, game: GameView, names: Sequence[str]) -> tuple[str, list[Row]]:
    view, board = keyboard.view, keyboard.deal.cards.board
    assert view.seat is not None
    owner, more = view.seats[view.seat], keyboard.menu(_("More…"), "more")
    if menu := menus.open_menu(keyboard, game, names):
        return menu
    if halted := _halted(view, game):
        return halted[0], [halted[1], [more]]
    if not owner.present:
        state = _("A computer is playing for you.") if owner.stand_in else _("You have left, but the seat is yours.")
        return state, [_take_seat_back(view)]
    if asked := keyboard.confirming:
        return prompts.confirmation(asked), keyboard.rows()
    hint = f"<i>{prompts.hint(board)}</i>" if owner.novice and keyboard.moves else None
    turn = _("The move is forced.") if keyboard.deal.forced else prompts.turn_line(board, view.seat, names)
    offer = [keyboard.menu(_("Offer a result"), "offer")] if view.allowed(commands.Offer) else []
    return lines(turn, hint), [*keyboard.rows(), [*offer, more]]


def _finished(view: TableView, game: GameView) -> Page:
    names = seat_names(view)
    if view.seat is None or view.solo:
        text = [_("The game is over.") if view.superseded else _("The game is over. Another?")]
        rows: list[Row] = []
    else:
        last = f"<blockquote>{result_text(view, game.last)}</blockquote>" if game.last else ""
        text = [last, _heading(view, None), settlement_text(view, game, final=True)]
        rows = [[review_button(view.id, game.last.number)]] if game.last else []
    if view.superseded:
        return Page(paragraphs(text), rows)
    if game.rematch and view.rules.stake:
        ready = ", ".join(names[seat] for seat in game.rematch)
        text.append(_("Ready for a rematch: {names}. With a stake, each player taps.").format(names=ready))
    text += (menus.vote_text(view, game, vote, names) for vote in game.votes)
    rows += [*menus.vote_rows(view, game), [button(view.id, _("Rematch"), commands.AskRematch(), style="primary")]]
    if not game.votes and (targets := menus.higher_targets(view)):
        rows.append(targets)
    return Page(paragraphs(text), rows)
