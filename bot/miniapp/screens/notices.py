"""What a viewer must not miss, and what he may well want at hand."""

from dataclasses import replace

from bot.display import position
from bot.display.boards import clock_line, stand_in_text
from bot.display.i18n import _
from bot.display.labels import agreement_label, refusal_label, showing_label, stop_label
from bot.display.names import plain_names
from bot.display.newcomers import asking_label
from bot.display.practice import teaching
from bot.display.proposals import declined_text, vote_text
from bot.display.results import seat_names
from bot.miniapp.screens.newcomers import waiting_block
from bot.miniapp.screens.parts import Json, block, control, opener, plain_lines
from bot.tables import commands
from bot.tables.model import Vote
from bot.tables.proposals import EndGame, SeatStandIn
from bot.tables.view import GameView, TableView
from engine.moves import Verb


def own(view: TableView) -> TableView:
    """The public view lists what any player may do in front of the others. A watcher is no player."""
    outsiders = commands.Join | commands.AskForSeat | commands.AnswerNewcomer
    return view if view.seat is not None else replace(view, may=tuple(c for c in view.may if isinstance(c, outsiders)))


def notices(view: TableView, game: GameView) -> list[Json]:
    if taught := teaching(view):
        return [block(lines=plain_lines(taught.why))]
    view = own(view)
    found = vote_blocks(view, game)
    if game.paused:
        text = _("A break: every clock stands still. Anyone at the table may resume.")
        found.append(
            block((control(_("Resume"), each, style="primary") for each in view.allowed(commands.Resume)), title=text)
        )
    for back in view.allowed(commands.ComeBack):
        text = stand_in_text(view)
        found.append(block([control(_("Take my seat back"), back, style="primary")], title=text))
    if game.deserted:
        found.append(block(title=_("Nobody is at the table, so the game waits.")))
    found += (block([control(showing_label(view, each), each)]) for each in view.allowed(commands.LookAtHand))
    if not any(isinstance(vote.proposal, SeatStandIn) for vote in game.votes):
        for each in view.allowed(commands.Propose):
            if isinstance(each.proposal, SeatStandIn):
                label = _("🤖 Stand-in: {name}").format(name=plain_names(view.seats)[each.proposal.seat])
                found.append(block([control(label, each)]))
    found += [waiting_block(view, game.newcomer)] if game.newcomer else []
    told = plain_lines(position.ending_line(game), position.dealing_line(view, game.deal), clock_line(view, game))
    return [*found, block(lines=told)] if told else found


def vote_blocks(view: TableView, game: GameView) -> list[Json]:
    names = seat_names(view)
    declined = [block(lines=plain_lines(declined_text(game.declined, names)))] if game.declined else []
    return [*(_vote(view, game, vote) for vote in game.votes), *declined]


def _vote(view: TableView, game: GameView, vote: Vote) -> Json:
    title, *lines = plain_lines(vote_text(view, game, vote, seat_names(view)))
    yes, no = commands.CastVote(vote.token, True), commands.CastVote(vote.token, False)
    controls = []
    if yes in view.may:
        void = vote.proposal == EndGame("now")
        controls = [control(agreement_label(vote), yes, style="danger" if void else "primary")]
        controls += [control(stop_label("deal"), commands.Propose(EndGame("deal")))] if void else []
        controls.append(control(refusal_label(vote), no))
    elif view.seat == vote.by:
        controls = [control(_("Withdraw my proposal"), no)]
    # Whoever has no answer to give needs only to know whose is awaited.
    return block(controls, title=title.removeprefix("❓ "), lines=lines if yes in view.may else lines[-1:])


def shortcuts(view: TableView) -> list[Json]:
    view = own(view)
    looks = (each for each in view.allowed(commands.MakeFreeMove) if each.move.verb is Verb.LOOK)
    return [
        *([opener(asking_label(), "seats")] if view.allowed(commands.AskForSeat) else []),
        *(control(_("Look at my cards"), each, style="primary") for each in looks),
        *([opener(_("💡 Advice"), "hint")] if view.coached and view.allowed(commands.MakeMove) else []),
        *(control(_("Take back"), each) for each in view.allowed(commands.TakeBack)),
        *(opener(_("Offer"), "offer") for _offer in view.allowed(commands.Offer)),
        *(control(_("⏩ Skip"), each) for each in view.allowed(commands.SkipToResult)),
    ]
