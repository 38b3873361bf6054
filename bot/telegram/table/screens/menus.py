"""Everything that a player can ask for beside his move."""

from collections.abc import Sequence

from bot.display import prompts, terms
from bot.display.boards import stand_in_question
from bot.display.i18n import _
from bot.display.labels import showing_label
from bot.display.offers import OfferAnswer, offer_step
from bot.display.rows import in_rows
from bot.display.text import lines
from bot.tables import commands, proposals
from bot.tables.view import GameView
from bot.telegram.page import Button, Row
from bot.telegram.table.button_data import Action, ChatAction, button
from bot.telegram.table.screens.boards import board_rows
from bot.telegram.table.screens.keyboards import Keyboard, confirmation
from bot.telegram.table.screens.practice import practice_rows
from bot.telegram.table.screens.results import review_button, why_button
from bot.telegram.table.screens.votes import higher_targets, stop_buttons
from engine.moves import CONCEDE, INVITE, SHARE, Move, Verb


def open_menu(keyboard: Keyboard, game: GameView, names: Sequence[str]) -> tuple[str, list[Row]] | None:
    """The prompt and buttons of the menu that takes the cards' place, if one is open. Back stands where More did."""
    view, back = keyboard.view, [keyboard.menu(_("‹ Back"))]
    if asked := keyboard.confirming:
        return prompts.confirmation(asked), [[_confirm(keyboard, asked), keyboard.menu(_("No, back"))], back]
    match keyboard.open_menu.split():
        case ["more"]:
            return "", [*_more(keyboard, game), back]
        case ["standin"] if view.allowed(commands.StepAway):
            return stand_in_question(), [[button(view.id, _("Yes, play for me"), commands.StepAway(), "danger")], back]
        case ["stop"] if not view.boards:
            prompt = _("When should the game be settled?") + ("" if view.solo else " " + _("Everyone must agree."))
            return prompt, [*in_rows(stop_buttons(view, "now", "deal", "round"), 1), back]
        case ["target"] if not view.boards:
            return _("Raise the target.") + ("" if view.solo else " " + _("Everyone must agree.")), [
                *in_rows(higher_targets(view), 2),
                back,
            ]
        case ["show"]:
            rows = [[button(view.id, showing_label(view, each), each)] for each in view.allowed(commands.ShowHand)]
            return _("Who may see your hand? Everyone will be told."), [*rows, back]
        case ["offer", *chosen] if view.allowed(commands.Offer):
            prompt, buttons = _offer(keyboard, chosen, names)
            return lines(_("An offer lays your cards open."), prompt), [*buttons, back]
    return None


def _confirm(keyboard: Keyboard, move: Move) -> Button:
    if move in keyboard.moves:
        worded = {CONCEDE: _("Yes, concede"), INVITE: _("Yes, invite"), SHARE: _("Yes, in halves")}
        label = worded.get(move) or _("Yes, {call}").format(call=terms.call_name(move))
        return keyboard.button(label, move, "danger")
    return button(
        keyboard.view.id, _("Yes, hand them over"), commands.MakeFreeMove(keyboard.deal.number, move), "danger"
    )


def _more(keyboard: Keyboard, game: GameView) -> list[Row]:
    """What comes and goes stands on top, so that the rest keeps its places."""
    view = keyboard.view

    def offered(text: str, command: Action) -> Button:
        return button(view.id, text, command) if command in view.may else keyboard.inert()

    passing = [button(view.id, _("Take my move back"), undo) for undo in view.allowed(commands.TakeBack)]
    passing += [
        keyboard.menu(_("Hand my cards over"), confirmation(free.move))
        for free in view.allowed(commands.MakeFreeMove)
        if free.move.verb is Verb.HANDOVER
    ]
    passing += [keyboard.menu(_("👁 Show my hand"), "show")] if view.allowed(commands.ShowHand) else []
    rows = in_rows(passing, 2)
    if view.practice:
        return [*rows, *practice_rows(view)]
    if view.boards:
        return [*rows, *board_rows(keyboard, view.boards)]
    if game.last:
        rows.append([why_button(view.id, game.last.number), review_button(view.id, game.last.number)])
    if not view.solo:
        rest = commands.Propose(proposals.TakeBreak())
        rows.append([offered(_("🤖 Play for me"), commands.StepAway()), offered(_("Break"), rest)])
    longer = keyboard.menu(_("Raise the target"), "target") if higher_targets(view) else keyboard.inert()
    return [
        *rows,
        [longer, keyboard.menu(_("End the game"), "stop")],
        [
            button(view.id, _("The pulka"), ChatAction.SHOW_PULKA),
            button(view.id, _("Layout"), ChatAction.SHOW_LAYOUT),
            Button(_("⚙️ Settings"), "o:"),
        ],
    ]


def _offer(keyboard: Keyboard, chosen: list[str], names: Sequence[str]) -> tuple[str, list[Row]]:
    step = offer_step(keyboard.deal.cards.board, keyboard.view.seat or 0, chosen, names)

    def answer_button(answer: OfferAnswer) -> Button:
        if answer.result:
            return button(keyboard.view.id, answer.label, commands.Offer(keyboard.deal.turn, answer.result))
        return keyboard.menu(answer.label, " ".join(["offer", *answer.chosen]))

    rows = in_rows([*map(answer_button, step.answers)], 6 if step.answers[0].label.isdigit() else 3)
    return f"<b>{step.question}</b>", [*([[answer_button(step.claim)]] if step.claim else []), *rows]
