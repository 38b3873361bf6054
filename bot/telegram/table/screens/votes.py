"""The buttons that answer a proposal, or make one that everyone should have at hand."""

from bot.display.i18n import _
from bot.display.labels import agreement_label, refusal_label, stop_label
from bot.display.names import plain_names
from bot.display.proposals import extension_label
from bot.tables.commands import CastVote, Propose
from bot.tables.proposals import EndGame, RaiseTarget, SeatStandIn, StopTime
from bot.tables.view import GameView, TableView
from bot.telegram.page import Button, Row
from bot.telegram.table.button_data import button


def vote_rows(view: TableView, game: GameView) -> list[Row]:
    """The group gets the votes on the game as a whole; a seat, those that wait for it."""
    rows: list[Row] = []
    for vote in game.votes:
        yes, no = CastVote(vote.token, True), CastVote(vote.token, False)
        if yes in view.may and vote.proposal == EndGame("now"):
            rows += [[button(view.id, agreement_label(vote), yes, "danger")]]
            rows += [[*stop_buttons(view, "deal"), button(view.id, refusal_label(vote), no)]]
        elif yes in view.may:
            rows.append(
                [button(view.id, agreement_label(vote), yes, "success"), button(view.id, refusal_label(vote), no)]
            )
        elif view.seat is not None and view.seat == vote.by:
            rows.append([button(view.id, _("Withdraw my proposal"), no)])
    return rows


def stop_buttons(view: TableView, *times: StopTime) -> list[Button]:
    return [button(view.id, stop_label(when), Propose(EndGame(when))) for when in times]


def stand_in_rows(view: TableView, game: GameView) -> list[Row]:
    if any(isinstance(vote.proposal, SeatStandIn) for vote in game.votes):
        return []
    return [
        [button(view.id, _("🤖 Stand-in: {name}").format(name=plain_names(view.seats)[command.proposal.seat]), command)]
        for command in view.allowed(Propose)
        if isinstance(command.proposal, SeatStandIn)
    ]


def higher_targets(view: TableView) -> Row:
    return [
        button(view.id, extension_label(command.proposal), command)
        for command in view.allowed(Propose)
        if isinstance(command.proposal, RaiseTarget)
    ]
