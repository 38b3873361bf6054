"""A problem or a puzzle while it is played out."""

from functools import partial

from bot.display import problems, terms
from bot.display.i18n import _
from bot.display.pictures import LayoutPicture, Pile, draw_layout
from bot.display.problem_markup import drawn_hands, line_text, trick_text, values_text
from bot.display.problems import about
from bot.display.results import trick_cards
from bot.display.text import lines, paragraphs
from bot.study.attempt import Scene
from bot.telegram.card_buttons import discard_rows, play_rows
from bot.telegram.page import Button, Page, Row, Style
from engine.cards import Card, Cards
from engine.solver import Hands, without


def scene_page(scene: Scene, drawn: bool) -> Page:
    playout = scene.playout
    layout = lines(
        problems.hands_text(problems.seat_names(), _shown_hands(scene)),
        problems.pile_text(_("Talon"), _talon(scene)),
        problems.pile_text(_("Discard"), playout.discard),
    )
    top = lines(_heading(scene), None if scene.moved or scene.ended else _task(scene), layout)
    if scene.ended:
        text, cards = paragraphs([top, line_text(playout.tricks), _verdict(scene)]), []
    else:
        # Kept short: on a phone, every line pushes some of the picture off the screen.
        turn = lines(_table(scene), _values(scene), _progress(scene), _prompt(scene))
        text, cards = paragraphs([top, turn]), _card_rows(scene)
    return Page(text, [*cards, *_controls(scene)], _picture(scene) if drawn else None)


def _dealt(scene: Scene) -> Hands:
    return without(scene.playout.problem.hands, scene.playout.discard)


def _shown_hands(scene: Scene) -> Hands:
    """At the end the cards go back to their hands, to be read beside the line that was played."""
    return _dealt(scene) if scene.ended else scene.playout.hands


def _talon(scene: Scene) -> Cards:
    position = scene.playout.position
    return position.talon if position and not scene.ended else scene.playout.problem.talon


def _wants_more(scene: Scene) -> bool:
    return scene.declarer != scene.playout.problem.avoids_tricks


def _heading(scene: Scene) -> str:
    return f"<b>{'🧩 ' if scene.puzzle else ''}{problems.conditions(scene.playout.problem)}</b>"


def _task(scene: Scene) -> str:
    problem = scene.playout.problem
    if not scene.puzzle:
        template = _("You play {of_seat}.") if scene.declarer else _("You play both hands against {of_seat}.")
        return about(template, problem.declarer)
    if problem.avoids_tricks:
        return _("Take no trick, against any defence.") if scene.declarer else _("Catch it: you play both defenders.")
    return _("Make it against any defence.") if scene.declarer else _("Beat it: you play both defenders.")


def _table(scene: Scene) -> str:
    playout, position = scene.playout, scene.playout.position
    if not position:
        return ""
    led = trick_cards(
        problems.seat_names(), next(iter(position.talon), None), problems.plays(position.leader, position.trick), None
    )
    return lines(
        f"{_('Last trick:')} {trick_text(playout.tricks[-1])}" if playout.tricks else None,
        _("On the table: {cards}").format(cards=led) if led else None,
    )


def _values(scene: Scene) -> str | None:
    if not scene.values:
        return None
    values, declarer = scene.values, scene.playout.problem.declarer
    if scene.playout.position:
        label = about(_("Tricks for {seat} in the end, by card:"), declarer)
    elif scene.picks:
        label = _("Tricks by the card discarded with {card}:").format(card=terms.card_name(scene.picks[0]))
        values = {card: count for card, count in values.items() if card != scene.picks[0]}
    else:
        label = _("Tricks by the card discarded, with its best companion:")
    return lines(label, values_text(values, _wants_more(scene)))


def _on_course(scene: Scene) -> bool:
    contract = scene.playout.problem.contract
    if scene.puzzle and contract:
        return bool(contract.undertricks(scene.outlook)) != scene.declarer
    return scene.outlook == scene.best


def _progress(scene: Scene) -> str | None:
    if not (scene.puzzle and scene.moved):
        return None
    if _on_course(scene):
        return _("👍 Right so far. Play it to the end.")
    return _("❌ That fails. Undo, or play on.")


def _prompt(scene: Scene) -> str:
    playout = scene.playout
    if not playout.position:
        return f"<b>{_('Discard two cards.')}</b>"
    turn = f"<b>{about(_('Your card, for {of_seat}.'), playout.turn)}</b>"
    return f"{turn} {problems.tricks_for(playout.problem.declarer, playout.taken)}" if playout.tricks else turn


def _verdict(scene: Scene) -> str:
    declarer = scene.playout.problem.declarer
    taken = f"{problems.tricks_for(declarer, scene.playout.taken)}."
    if not _on_course(scene):
        verdict = _("❌ Not solved.") if scene.puzzle else _("❌ It can be played better.")
        return f"<b>{verdict}</b> {taken} " + _("With best play: {count}.").format(count=scene.best)
    if not scene.puzzle:
        return f"<b>{_('✅ As good as best play.')}</b> {taken}"
    verdict = _("✅ Solved, with a hint or a second try.") if scene.helped else _("✅ Solved at the first try!")
    if scene.declarer:
        outcome = _("The contract makes.")
    else:
        outcome = _("The misère is caught.") if scene.playout.problem.avoids_tricks else _("The contract is beaten.")
    return f"<b>{verdict}</b> {outcome}"


def _button(scene: Scene, text: str, action: str, style: Style | None = None) -> Button:
    return Button(text, f"p:{scene.id}:{scene.token}:{action}", style=style)


def _best_cards(scene: Scene) -> frozenset[Card]:
    values = {card: count for card, count in (scene.values or {}).items() if card not in scene.picks[:1]}
    best = (max if _wants_more(scene) else min)(values.values(), default=0)
    return frozenset(card for card, count in values.items() if count == best)


def _card_rows(scene: Scene) -> list[Row]:
    playout, dealt, button = scene.playout, _dealt(scene)[scene.playout.turn], partial(_button, scene)
    if not playout.position:
        return discard_rows(dealt, scene.picks, button, _best_cards(scene))
    return play_rows(dealt, playout.hands[playout.turn], playout.legal, button, _best_cards(scene))


def _controls(scene: Scene) -> list[Row]:
    row = [_button(scene, _("↩ Undo"), "back"), _button(scene, _("⟲ Restart"), "again")] if scene.moved else []
    if scene.values:
        row.append(_button(scene, _("💡 Hide"), "hide"))
    elif not scene.ended:
        row.append(_button(scene, _("💡 Hint") if scene.puzzle else _("💡 Values"), "values"))
    if not scene.puzzle:
        return [row]
    if scene.ended:
        return [row, [_button(scene, _("Next puzzle ›"), "next", "primary")]]
    return [[*row, _button(scene, _("Skip ›"), "next")]]


def _picture(scene: Scene) -> bytes:
    playout, position = scene.playout, scene.playout.position
    layout = LayoutPicture(
        drawn_hands(_shown_hands(scene)),
        terms.ranks(),
        talon=Pile(_("Talon"), _talon(scene)),
        discard=Pile(_("Discard"), playout.discard),
        trick=problems.plays(position.leader, position.trick) if position and not scene.ended else (),
        turn=None if scene.ended else playout.turn,
        highlighted=frozenset(scene.picks) or _best_cards(scene),
    )
    return draw_layout(layout)
