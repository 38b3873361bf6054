"""A table's live message, for the group or for one seat.

A phone shows the end of a long message, so what a move needs comes last, next to the keyboard.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.display import newcomers, position, prompts
from bot.display.boards import clock_line, stand_in_text
from bot.display.i18n import _, speaking
from bot.display.labels import DARK, showing_label
from bot.display.names import as_html, html_names, shortened
from bot.display.practice import on_a_sheet, table_headline, teaching, way_back
from bot.display.proposals import declined_text, vote_text
from bot.display.results import bomb_lines, ending, hash_line, last_tricks, result_brief, seat_names
from bot.display.rows import in_rows
from bot.display.settlement import settlement_text, winner_line
from bot.display.table_label import labelled
from bot.display.text import lines, paragraphs
from bot.tables import commands
from bot.tables.view import DealView, GameView, TableView
from bot.telegram.dialog_pages import dialog_button
from bot.telegram.page import MAX_TEXT, Button, Page, Row, visible_length
from bot.telegram.table.button_data import ChatAction, button
from bot.telegram.table.screens import menus, votes
from bot.telegram.table.screens.boards import finished_boards
from bot.telegram.table.screens.keyboards import Keyboard
from bot.telegram.table.screens.links import Links
from bot.telegram.table.screens.lobby import lobby_page
from bot.telegram.table.screens.newcomers import asking_button, interval_page
from bot.telegram.table.screens.notices import my_cards_button, talk_lines
from bot.telegram.table.screens.practice import finished_practice
from bot.telegram.table.screens.results import costly_button, review_button, why_button, working_button
from bot.telegram.taste import to_taste
from engine.cards import Cards
from engine.deal.board import Board, Phase
from engine.moves import Verb

_REMARK_SHOWN = 70  # characters; the group has the whole of it


def live_page(view: TableView, menu: str, marks: Cards, links: Links) -> Page:
    with speaking(view.language):
        page = _page(view, menu, marks, links)
        if 2 * len(page.text) > MAX_TEXT and visible_length(page.text) > MAX_TEXT:
            # Names come up dozens of times, and a message that is too long would never be delivered.
            seats = tuple(seat.model_copy(update={"name": shortened(seat.name)}) for seat in view.seats)
            page = _page(replace(view, seats=seats), menu, marks, links)
        return to_taste(page, view.preferences.outline_suits, view.hints, links.bot)


def away_page(view: TableView, links: Links) -> Page:
    """In a live message's place while all who would play from it are at the card table. It never changes."""
    private = view.seat is not None
    with speaking(view.language):
        text = _("You are playing at the card table.") if private else _("They are playing at the card table.")
        other = button(view.id, _("Play here"), ChatAction.PLAY_HERE) if private else None
        row = [
            *links.card_table_buttons(view.id, private),
            other or button(view.id, _("The pulka"), ChatAction.SHOW_PULKA),
        ]
        return Page(lines(_heading(view, None), text), [row] if private else [row, [asking_button(view)]])


def leaver_page(view: TableView, user: int) -> Page:
    """In the place of his hand, once a substitute has his seat."""
    with speaking(next(owner.language for owner in view.lineup.everyone if owner.user == user)):
        heading = " · ".join(filter(None, (as_html(view.title), table_headline(view))))
        return Page(lines(f"🃏 {heading}", newcomers.leaver_text(view, user)))


def _page(view: TableView, menu: str, marks: Cards, links: Links) -> Page:
    if not view.game:
        return lobby_page(view, menu, links)
    if view.stage == "interval" and view.game.newcomer:
        last = None if view.seat is None else _last_result(view, view.game)
        return interval_page(view, view.game, view.game.newcomer, lines(last, _heading(view, None)))
    if view.boards and not view.game.deal:
        return finished_boards(view, view.boards, _last_result(view, view.game))
    if not view.game.deal:
        return finished_practice(view, view.game, view.practice) if view.practice else _finished(view, view.game)
    if view.seat is None:
        return _group(view, view.game, view.game.deal, links)
    return _seat(Keyboard(view, view.game.deal, menu, marks), view.game, links)


def _heading(view: TableView, deal: DealView | None) -> str:
    parts = [as_html(view.title)] if view.seat is not None and view.title else []
    parts.append(table_headline(view))
    parts += [_("deal {number}").format(number=deal.number)] if deal and not view.practice else []
    return "🃏 " + " · ".join(parts)


def _top(view: TableView, game: GameView, deal: DealView, names: Sequence[str]) -> str:
    """A folded quote shows three lines, so the hash is the fourth."""
    price = _("All-pass price: {price}").format(price=position.allpass_price(deal.cards.board))
    if view.practice:
        score = position.score_line(game, names) if on_a_sheet(view) else None
        return f"<blockquote>{lines(_heading(view, deal), score)}</blockquote>"
    written = lines(_heading(view, deal), position.score_line(game, names), price, hash_line(deal.number, deal.hash))
    return f"<blockquote expandable>{written}</blockquote>"


def _position(view: TableView, game: GameView, deal: DealView, names: Sequence[str]) -> tuple[str, str]:
    """What may scroll off a small screen, and what may not."""
    cards, closing = (
        deal.cards,
        lines(
            position.ending_line(game),
            position.dealing_line(view, deal),
            clock_line(view, game),
            *position.look_lines(view, game, names),
        ),
    )
    contract, seats = position.contract_lines(cards.board, names), position.seat_lines(view, deal, names)
    hands, table = position.hand_lines(view, cards), position.table_lines(cards, names)
    if cards.board.play:
        return paragraphs([lines(closing, seats), hands]), lines(contract, table)
    if cards.board.phase is Phase.AUCTION:
        return lines(closing, contract, seats), hands or ""
    return lines(closing, seats), lines(contract, table, hands)


def _questions(view: TableView, game: GameView, names: Sequence[str]) -> list[str]:
    declined = [declined_text(game.declined, names)] if game.declined else []
    waiting = [newcomers.waiting_text(view, game.newcomer)] if game.newcomer else []
    return [*waiting, *declined, *(vote_text(view, game, vote, names) for vote in game.votes)]


def _halted(view: TableView, game: GameView) -> tuple[str, Row] | None:
    if game.paused:
        text = _("A break: every clock stands still. Anyone at the table may resume.")
        return f"⏸ {text}", [button(view.id, _("Resume"), commands.Resume(), style="success")]
    if game.deserted:
        return "⏸ " + _("Nobody is at the table, so the game waits."), _take_seat_back(view)
    return None


def _take_seat_back(view: TableView) -> Row:
    return [button(view.id, _("Take my seat back"), commands.ComeBack(), style="success")]


def _layout_or_pulka(view: TableView, deal: DealView) -> Button:
    if position.others_hands_shown(deal.cards):
        return button(view.id, _("Layout"), ChatAction.SHOW_LAYOUT)
    return button(view.id, _("The pulka"), ChatAction.SHOW_PULKA)


def _group(view: TableView, game: GameView, deal: DealView, links: Links) -> Page:
    names, halted = seat_names(view), _halted(view, game)
    turn = halted[0] if halted else prompts.turn_line(deal.cards.board, None, names)
    rows = [*votes.vote_rows(view, game), *votes.stand_in_rows(view, game), *([halted[1]] if halted else [])]
    if not game.deserted and view.allowed(commands.ComeBack):
        rows.append(_take_seat_back(view))
    layout = [_layout_or_pulka(view, deal)] if position.others_hands_shown(deal.cards) else []
    rows.append([*links.card_table_buttons(view.id, private=False), asking_button(view)])
    rows.append([my_cards_button(links.bot), *layout, button(view.id, _("The pulka"), ChatAction.SHOW_PULKA)])
    text = paragraphs([*_position(view, game, deal, names), *_questions(view, game, names), turn])
    return Page(lines(_top(view, game, deal, names), text), rows)


def _seat(keyboard: Keyboard, game: GameView, links: Links) -> Page:
    view, deal, names = keyboard.view, keyboard.deal, seat_names(keyboard.view)
    prompt, rows = _decision(keyboard, game, names, links)
    last = _last_result(view, game) if _result_is_news(deal.cards.board, view.seat) else None
    talk = talk_lines(view, ((remark.seat, _cut(remark.text)) for remark in game.talk[-1:]))
    far, near = _position(view, game, deal, names)
    questions = _questions(view, game, names)
    below = lines(near, *questions, prompt)
    text = lines(_top(view, game, deal, names), last, paragraphs([far, lines(talk, below)]))
    # What comes and goes stands above the cards, which thus keep their distance from the bottom of the chat.
    looks = ([button(view.id, showing_label(view, look), look)] for look in view.allowed(commands.LookAtHand))
    return Page(text, [*votes.vote_rows(view, game), *votes.stand_in_rows(view, game), *looks, *rows])


def _cut(remark: str) -> str:
    return remark if len(remark) <= _REMARK_SHOWN else remark[: _REMARK_SHOWN - 1] + "…"


def _result_is_news(board: Board, seat: int | None) -> bool:
    """Until the player has had a turn in the new deal, and so has looked at this screen."""
    opening = board.phase is Phase.AUCTION or (board.terms.compulsory and board.play and not board.play.done)
    return bool(opening) or seat == board.terms.sitting_out


def _last_result(view: TableView, game: GameView) -> str | None:
    if not game.last:
        return None
    names = seat_names(view)
    written = lines(result_brief(view, game.last), bomb_lines(game.last_bombs, names))
    # A solo table has the whole result just above.
    cards = "" if view.solo else lines(last_tricks(game.last, names), ending(game.last, names))
    return lines(cards and f"<blockquote expandable>{cards}</blockquote>", f"<blockquote>{written}</blockquote>")


def _decision(keyboard: Keyboard, game: GameView, names: Sequence[str], links: Links) -> tuple[str, list[Row]]:
    view, board, more = keyboard.view, keyboard.deal.cards.board, keyboard.menu(_("More…"), "more")
    assert view.seat is not None
    owner = view.seats[view.seat]
    if menu := menus.open_menu(keyboard, game, names):
        return menu
    if halted := _halted(view, game):
        return halted[0], [halted[1], [more]]
    if not owner.present:
        return stand_in_text(view), [*([_take_seat_back(view)] if view.allowed(commands.ComeBack) else []), [more]]
    turn = _("The move is forced.") if keyboard.deal.forced else prompts.turn_line(board, view.seat, names)
    if view.practice and (taught := teaching(view)):
        turn = f"👉 <b>{taught.do}</b>" if taught.do else turn
        row = [
            dialog_button(way_back(view), view.practice.back),
            *links.card_table_buttons(view.id, True, _("🃏 Table")),
        ]
        return f"<blockquote>{taught.why}</blockquote>\n{turn}", [*keyboard.rows(), row]
    notes = (
        [prompts.dealer_part(board)] if view.seat == board.terms.sitting_out and not _plays(board, view.seat) else []
    )
    notes += [f"{DARK} " + _("marks a call in the dark.")] if keyboard.blind and keyboard.moves else []
    if view.hints and keyboard.moves and not game.votes:
        notes.append(f'{prompts.hint(board)} <a href="{links.bot}?start=settings">{_("Turn hints off")}</a>')
    prompt = lines(f"<i>{' '.join(notes)}</i>" if notes else None, turn)
    return prompt, [*keyboard.rows(), [*_beside_more(keyboard, game, links), more]]


def _plays(board: Board, seat: int) -> bool:
    return seat in map(board.controller, board.terms.order)


def _beside_more(keyboard: Keyboard, game: GameView, links: Links) -> list[Button]:
    """The bottom row. Looking at one's cards stands here so that a second tap on it can land on no call."""
    view, deal = keyboard.view, keyboard.deal
    card_table = links.card_table_buttons(view.id, private=True, text=_("🃏 Table"))
    for free in view.allowed(commands.MakeFreeMove):
        if free.move.verb is Verb.LOOK:
            return [*card_table, button(view.id, _("Look at my cards"), free, "success")]
    row = [*([Button(_("💬 Chat"), url=links.group)] if links.group else []), *card_table]
    row += [button(view.id, _("💡 Advice"), ChatAction.ADVISE)] if view.coached else []
    blank_sheet = (view.practice or view.boards) and not position.others_hands_shown(deal.cards)
    # More has both, and a fifth button would leave no room for the labels.
    row += [] if blank_sheet or len(row) >= 2 else [_layout_or_pulka(view, deal)]
    if skip := view.allowed(commands.SkipToResult):
        row.append(button(view.id, _("⏩ Skip"), skip[0]))
    elif view.allowed(commands.Offer):
        row.append(keyboard.menu(_("Offer"), "offer"))
    elif game.last and _result_is_news(deal.cards.board, view.seat):
        row.append(why_button(view.id, game.last.number)._replace(text=_("❓ Why")))
    return row


def _finished(view: TableView, game: GameView) -> Page:
    names = seat_names(view)
    text: list[str | None]
    if view.seat is None or view.solo:
        # The settlement above may be too tall for a phone to show its top.
        winners = winner_line(view, game, html_names(view.lineup.everyone))
        over = _("The game is over.") if view.superseded else _("The game is over. Another?")
        text = [labelled(view.number, lines(winners, over))]
        rows: list[Row] = []
    else:
        text = [lines(_last_result(view, game), _heading(view, None)), settlement_text(view, game, final=True)]
        rows = [[why_button(view.id, game.last.number), review_button(view.id, game.last.number)]] if game.last else []
        rows.append([working_button(view.id, game.deals), *[costly_button(view.id)] * bool(game.deals)])
    if view.superseded:
        return Page(paragraphs(text), rows)
    if game.rematch and view.rules.stake:
        ready = ", ".join(names[seat] for seat in game.rematch)
        text.append(_("Ready for a rematch: {names}. With a stake, each player taps.").format(names=ready))
    text += _questions(view, game, names)
    rematch = [button(view.id, _("Rematch"), commands.AskRematch(), style="primary")]
    longer = [] if game.votes else votes.higher_targets(view)
    rows += [[dialog_button(_("Finish with real cards"), f"offline_{view.id}")]] * view.movable
    return Page(paragraphs(text), [*rows, *votes.vote_rows(view, game), *in_rows(longer, 2), rematch])
