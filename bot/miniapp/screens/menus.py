"""Everything that a player can ask for beside his move."""

from collections.abc import Sequence

from bot.display import prompts
from bot.display.boards import stand_in_question, standings_label
from bot.display.i18n import _
from bot.display.labels import showing_label, stop_label
from bot.display.names import plain_names, viewer_names, with_dummy
from bot.display.newcomers import asking_label
from bot.display.offers import OfferAnswer, offer_step
from bot.display.proposals import extension_label, result_name
from bot.display.results import hash_line
from bot.miniapp.screens.newcomers import seats_panel
from bot.miniapp.screens.notices import own
from bot.miniapp.screens.parts import Json, block, control, opener, panel, plain, plain_lines
from bot.tables import commands
from bot.tables.proposals import EndGame, RaiseTarget, TakeBreak
from bot.tables.view import DealView, TableView
from engine.moves import Verb


def menu(view: TableView, name: str, rest: Sequence[str]) -> Json | None:
    view, deal = own(view), view.game.deal if view.game else None
    consent = [] if view.solo else [_("Everyone must agree.")]
    if name == "more":
        return _more(view, deal)
    if name == "seats" and view.seat is None and deal:
        return seats_panel(view)
    if name == "offer" and deal and view.allowed(commands.Offer):
        return _offer(view, deal, rest)
    if name == "stop" and (stops := _stops(view)):
        return panel(
            name, _("When should the game be settled?"), [block(stops, lines=consent, layout="list")], back="more"
        )
    if name == "target" and (targets := higher_targets(view)):
        return panel(name, _("Raise the target"), [block(targets, lines=consent)], back="more")
    if name == "show" and (viewers := view.allowed(commands.ShowHand)):
        controls = (control(showing_label(view, each), each, stay=True) for each in viewers)
        told = [_("Who may see your hand? Everyone will be told.")]
        return panel(name, _("👁 Show my hand"), [block(controls, lines=told, layout="list")], back="more")
    return None


def higher_targets(view: TableView) -> list[Json]:
    return [
        control(extension_label(each.proposal), each)
        for each in view.allowed(commands.Propose)
        if isinstance(each.proposal, RaiseTarget)
    ]


def general_controls() -> list[Json]:
    return [
        opener(_("This table's rules"), "rules"),
        opener(_("The game in brief"), "howto"),
        opener(_("My games"), "games"),
        opener(_("⚙️ Settings"), "settings"),
    ]


def _stops(view: TableView) -> list[Json]:
    proposals = ((each, each.proposal) for each in view.allowed(commands.Propose))
    return [control(stop_label(stop.when), each) for each, stop in proposals if isinstance(stop, EndGame)]


def _more(view: TableView, deal: DealView | None) -> Json:
    handovers = (each for each in view.allowed(commands.MakeFreeMove) if each.move.verb is Verb.HANDOVER)
    rest, with_others = commands.Propose(TakeBreak()), not view.solo
    playing = [
        *([opener(asking_label(), "seats")] if view.seat is None and deal else []),
        *(
            control(_("Hand my cards over"), each, ask=plain(prompts.confirmation(each.move)).removeprefix("❗ "))
            for each in handovers
        ),
        *([opener(_("👁 Show my hand"), "show")] if view.allowed(commands.ShowHand) else []),
        *(
            control(_("🤖 Play for me"), each, ask=view.boards and stand_in_question())
            for each in view.allowed(commands.StepAway)
            if with_others
        ),
        *([opener(standings_label(), view.boards.billing.back)] if view.boards else []),
        *([control(_("Break"), rest)] if rest in view.may and with_others else []),
        *([opener(_("Raise the target"), "target")] if higher_targets(view) else []),
        *([opener(_("End the game"), "stop")] if _stops(view) else []),
        *(control(_("↻ From the start"), each) for each in view.allowed(commands.PractiseAgain)),
        *(control(_("Give it up"), each) for each in view.allowed(commands.ClosePractice)),
    ]
    watchers = view.game.watchers if view.game else ()
    names = viewer_names(view.seats, watchers)
    facts = [_("Watching: {names}").format(names=", ".join(names[each.user] for each in watchers))] if watchers else []
    facts += plain_lines(hash_line(deal.number, deal.hash)) if deal and not view.practice else []
    blocks = [block(playing, layout="list"), block(general_controls(), layout="list"), block(lines=facts)]
    return panel("more", _("The table"), blocks)


def _offer(view: TableView, deal: DealView, chosen: Sequence[str]) -> Json:
    board, names = deal.cards.board, with_dummy(plain_names(view.seats))
    step = offer_step(board, view.seat or 0, chosen, names)

    def answer(each: OfferAnswer, **more: object) -> Json:
        if each.result:
            ask = _("Lay your cards open, and offer: {result}?").format(result=result_name(board, each.result, names))
            offer = commands.Offer(deal.turn, each.result)
            return control(each.label, offer, ask=ask.replace("\ufe0f", ""), yes=_("Yes, offer"), **more)
        return opener(each.label, " ".join(["offer", *each.chosen]))

    blocks = [
        block([answer(step.claim, style="primary")] if step.claim else (), lines=[_("An offer lays your cards open.")]),
        block(map(answer, step.answers), title=step.question),
    ]
    back = " ".join(["offer", *chosen[:-1]]) if chosen else None
    return panel(" ".join(["offer", *chosen]), _("Offer a result"), blocks, back=back)
