"""The constructor's screens. The grid has the same rows and labels at every tap, so nothing moves under a finger."""

from dataclasses import dataclass
from html import escape
from typing import Literal

from bot.club.directory import Visitor
from bot.dialogs.frame import Choice, Screen
from bot.dialogs.problem import answer_address
from bot.display import terms
from bot.display.i18n import _
from bot.display.problem_faults import fault_text
from bot.display.problems import about, seat_names
from bot.display.text import lines, paragraphs
from bot.study.sketch import ASIDE, GAME_WORDS, Sketch
from engine.cards import DECK, SUITS, Card, parse_cards
from engine.contracts import GAMES, Contract
from engine.problems import Compass, GameKind, ProblemError, read_problem

# A hand's buttons have one of Telegram's three colours, and its line in the text a dot of the same.
_STYLES: tuple[Literal["primary", "success", "danger"] | None, ...] = ("primary", "success", "danger", None)
_DOTS = "🔵🟢🔴⚪"


def example() -> str:
    return _(
        "West: ♠ Q 9 ♣ A J 8 ♦ 10 8 ♥ K 9 7\n"
        "East: ♠ J 8 7 ♣ Q 10 ♦ K J 9 ♥ J 8\n"
        "South: ♠ A K 10 ♣ K 9 ♦ A Q 7 ♥ A Q\n"
        "South plays 6♠, West leads"
    )


def help_screen() -> Screen:
    text = [
        _("Send /solve with a layout after it, or in reply to one. In our private chat, just paste it:"),
        f"<pre>{example()}</pre>",
        _(
            "Misère, all-pass and endings work too. With twelve cards I find the discard, "
            "and with no contract named, the best one."
        ),
        _("You can also send a hand a message, and I will ask for whatever is missing."),
    ]
    solved = Choice(_("Solve this example"), go=answer_address(read_problem(example())), anew=True)
    return Screen(_("Typing a problem"), paragraphs(text), [[solved], [_to_constructor()]])


def fault_screen(error: ProblemError) -> Screen:
    how = Choice(_("How to type it"), go="build_help", anew=True)
    cause = escape(fault_text(error), quote=False)
    return Screen(_("I cannot read this problem"), f"{terms.capital(cause)}.", [[_to_constructor(), how]])


def _to_constructor() -> Choice:
    return Choice(_("Tap the cards in"), do="build_open", anew=True)


@dataclass(frozen=True)
class Builder:
    sketch: Sketch
    who: Visitor
    in_group: bool

    def screen(self) -> Screen:
        question, rows = self._question() if self.sketch.asking else (self._prompt(), self._grid())
        known = self._known() if self.sketch.asking else None
        title = _("Constructor") + (f" · {self.who.name}" if self.in_group else "")
        typing = _("You can also type it, in reply to this message.") if self.in_group else _("You can also type it.")
        typed = self._choice(_("Or type a hand, such as ♠AK7 ♣QJ ♦1098 ♥87"), "typed_")
        return Screen(title, paragraphs([lines(self._hands(), known), lines(question, typing)]), rows, typed=typed)

    def _choice(self, label: str, action: str, chosen: bool = False) -> Choice:
        return Choice(label, do=f"build_{self.who.id}_{action}", style="primary" if chosen else None)

    def _pile_names(self) -> tuple[str, ...]:
        return *seat_names(), _("Talon") if self.sketch.talon or self.sketch.game == "allpass" else _("Discard")

    def _hands(self) -> str:
        def line(place: int, name: str) -> str:
            cards = self.sketch.piles[place]
            return f"{_DOTS[place]} {name} ({len(cards)}): {terms.hand(cards)}"

        return lines(*(line(place, name) for place, name in enumerate(self._pile_names())))

    def _prompt(self) -> str:
        sketch, filling = self.sketch, self.sketch.filling
        if sketch.marked:
            return _("Swap {card} with which card?").format(card=terms.card_name(Card.parse(sketch.marked)))
        if filling == ASIDE and sketch.long_hand is not None:
            if sketch.cards_ready and not sketch.talon:
                return about(
                    _("{seat} has the rest. Tap the discard, or Next and I will find it."), Compass(sketch.long_hand)
                )
            return about(_("{seat} has two cards too many. Tap them."), Compass(sketch.long_hand))
        if filling == ASIDE:
            takes = _("The declarer takes the talon, and I find the discard.")
            return takes if sketch.talon and sketch.game != "allpass" else _("Tap two cards to set them aside.")
        if filling is not None:
            return about(_("Tap the cards of {of_seat}. A second tap takes one back."), Compass(filling))
        if sketch.cards_ready:
            return _("The layout is ready. To swap two cards, tap both.")
        return _("The hands are unequal. Choose one, and tap a card to add or remove it.")

    def _grid(self) -> list[list[Choice]]:
        sketch, names = self.sketch, seat_names()
        piles = [
            *(self._choice(names[seat], f"hand_{seat}") for seat in Compass),
            self._choice(_("Discard"), "aside_discard"),
            self._choice(_("Talon"), "aside_talon"),
        ]
        if sketch.filling is not None:
            chosen = sketch.filling + (sketch.filling == ASIDE and sketch.talon)
            piles[chosen] = piles[chosen]._replace(style=_STYLES[sketch.filling] or "primary")
        cards = [[self._card(card) for card in reversed(DECK) if card.suit is suit] for suit in SUITS]
        onward = self._choice(_("Next ›") if sketch.question else _("Solve"), "next")
        tools = [
            self._choice(_("↩ Undo"), "undo"),
            self._choice(_("Endgame"), "ending"),
            self._choice(_("Clear"), "clear"),
            onward._replace(style="success" if sketch.cards_ready else None),
        ]
        return [piles, *cards, self._conditions(), tools]

    def _card(self, card: Card) -> Choice:
        place, label = self.sketch.pile_of(card), terms.card_name(card)
        note = "" if place is None else self._pile_names()[place]
        choice = self._choice(f"✕{label}" if place == ASIDE else label, f"card_{card}")._replace(card=card, note=note)
        if str(card) == self.sketch.marked:
            return choice._replace(label=f"⇄{label}", style="success", note="")
        return choice._replace(style=None if place is None else _STYLES[place])

    def _conditions(self) -> list[Choice]:
        sketch = self.sketch
        player, leader = sketch.player, sketch.leader
        role = _("For {of_seat}") if sketch.game == "allpass" else _("{seat} plays")
        lead = _("Lead?") if leader is None else terms.capital(about(_("{of_seat} leads"), Compass(leader)))
        return [
            self._choice(_game_name(sketch.game) if sketch.game else _("Game?"), "ask_game"),
            self._choice(_("Declarer?") if player is None else about(role, Compass(player)), "ask_declarer"),
            self._choice(f"{lead} {terms.card_names(parse_cards(sketch.first_card))}".strip(), "ask_leader"),
        ]

    def _known(self) -> str:
        given = self.sketch.game or None, self.sketch.player, self.sketch.leader
        return " · ".join(
            each.label for each, value in zip(self._conditions(), given, strict=True) if value is not None
        )

    def _question(self) -> tuple[str, list[list[Choice]]]:
        sketch = self.sketch
        if sketch.asking == "game":
            question, rows = _("What is the game?"), self._games()
        elif sketch.asking == "talon":
            question, rows = _("Does the talon lead to the first tricks?"), self._talon_leads()
        else:
            chosen = sketch.leader if sketch.asking == "leader" else sketch.player
            whose = _("Whose tricks shall I count?") if sketch.game == "allpass" else _("Who is the declarer?")
            question = _("Who leads?") if sketch.asking == "leader" else whose
            rows = [[self._choice(seat_names()[seat], f"{sketch.asking}_{seat}", seat == chosen) for seat in Compass]]
        back = [self._choice(_("↩ Undo"), "undo"), self._choice(_("‹ Cards"), "cards")]
        return f"<b>{question}</b>", [*rows, back]

    def _games(self) -> list[list[Choice]]:
        """An ending has a trump and no level, since the tricks before it are not known."""
        if self.sketch.is_ending:
            rows = [[*(suit.letter for suit in SUITS), "nt"], ["misere", "allpass"]]
        else:
            rows = [[str(game) for game in GAMES if game.level == level] for level in range(6, 11)]
            rows.append(["misere", "allpass", "best"])
        return [
            [self._choice(_game_name(word), f"game_{word}", word == self.sketch.game) for word in row] for row in rows
        ]

    def _talon_leads(self) -> list[list[Choice]]:
        def choice(order: str, label: str, ending: str = "") -> Choice:
            cards = ", ".join(map(terms.card_name, parse_cards(order)))
            return self._choice(label.format(cards=cards), f"leads_{order.replace(' ', '-')}{ending}")

        orders = self.sketch.talon_orders
        return [
            [choice(order, _("{cards}, three players")) for order in orders],
            [choice(order, _("{cards}, four players"), "-four") for order in orders],
            [choice("", _("It does not"))],
        ]


def _game_name(word: str) -> str:
    game, trump, level = GAME_WORDS[word]
    if game is GameKind.TRICKS and level:
        return terms.contract_name(Contract(level, trump))
    if game is GameKind.TRICKS:
        return _("NT") if trump is None else terms.SIGNS[trump]
    names = {GameKind.MISERE: _("misère"), GameKind.ALL_PASS: _("all-pass"), GameKind.UNNAMED: _("Find the best")}
    return terms.capital(names[game])
