"""Problems, answers and faults as plain text, in Russian and English."""

from collections.abc import Iterable
from types import SimpleNamespace

from engine.cards import SUITS, Card, Cards, Suit
from engine.contracts import Contract
from engine.problems.answers import Solution, SolvedTrick
from engine.problems.problem import Compass, GameKind, Language, Problem, ProblemError, ProblemFault

_WORDS = {
    "ru": SimpleNamespace(
        ranks=("7", "8", "9", "10", "В", "Д", "К", "Т"),
        seats=("Запад", "Восток", "Юг"),
        of_seats=("Запада", "Востока", "Юга"),
        piles={"talon": "Прикуп", "discard": "Снос"},
        no_trump="БК",
        misere="мизер",
        plays="{seat} играет {contract}",
        trump="{seat} играет, козырь {suit}",
        trumpless="{seat} играет без козыря",
        unnamed="{seat} играет",
        all_pass="Распасы за {of_seat}",
        four=", вчетвером",
        leads="ход {of_seat}",
        tricks="Взяток у {of_seat}: {tricks}",
        made="Контракт сыгран.",
        failed="Контракт не сыгран: без {short}.",
        caught="Мизер ловится.",
        clean="Мизер не ловится.",
        fewest="Это наименьшее число взяток, которое {seat} себе обеспечит, если оба соперника играют против него.",
        chosen="Контракт не назван, выбран лучший. Взятки в каждой игре: {plans}.",
        assumed="Играющий не назван: считаю, что это {seat}.",
        lookalikes="Буква Т прочитана по остальному раскладу: {cards}.",
        discard="Лучший снос: {cards}",
        first_cards="Взятки {of_seat} при каждом первом ходе:",
        line="Лучший розыгрыш:",
        takes="берёт {seat}",
        talon_takes="берёт прикуп",
    ),
    "en": SimpleNamespace(
        ranks=("7", "8", "9", "10", "J", "Q", "K", "A"),
        seats=("West", "East", "South"),
        of_seats=("West", "East", "South"),
        piles={"talon": "Talon", "discard": "Discard"},
        no_trump="NT",
        misere="misère",
        plays="{seat} plays {contract}",
        trump="{seat} plays, trump {suit}",
        trumpless="{seat} plays no trump",
        unnamed="{seat} plays",
        all_pass="All-pass for {seat}",
        four=", four players",
        leads="{seat} leads",
        tricks="Tricks for {seat}: {tricks}",
        made="The contract makes.",
        failed="The contract is down {short}.",
        caught="The misère is caught.",
        clean="The misère cannot be caught.",
        fewest="That is the fewest tricks {seat} can hold himself to when both others play against him.",
        chosen="No contract was named, so the best was chosen. Tricks in each game: {plans}.",
        assumed="No player was named, so {seat} is assumed.",
        lookalikes="The letter T was read from the rest of the layout: {cards}.",
        discard="Best discard: {cards}",
        first_cards="Tricks for {seat} after each first card:",
        line="Best play:",
        takes="{seat} takes it",
        talon_takes="the talon takes it",
    ),
}

_RUSSIAN_FAULTS = {
    ProblemFault.TOO_LONG: "в тексте больше {limit} знаков: пришлите одну задачу",
    ProblemFault.NO_LAYOUT: "не вижу расклада: начните каждую руку со слова Запад, Восток или Юг — «Запад: ♠ Т К 7 ♣ Д В»",
    ProblemFault.MISSING_HAND: "{seat}: не хватает этой руки",
    ProblemFault.NO_SUCH_SEAT: "за столом нет места «{text}»: есть Запад, Восток и Юг",
    ProblemFault.HAND_TWICE: "{seat}: рука записана дважды; присылайте по одной задаче",
    ProblemFault.SUIT_TWICE: "{seat}: масть {suit} записана дважды",
    ProblemFault.UNREAD: "строка {line}: не могу прочитать «{text}»",
    ProblemFault.NO_SUIT: "{seat}: не у всех карт указана масть",
    ProblemFault.AMBIGUOUS_T: "{seat}: непонятно, Т в масти {suit} — туз или десятка; напишите A или 10",
    ProblemFault.AMBIGUOUS_CLUBS: "{seat}: непонятно, где «т» — туз, а где трефы; обозначьте масть знаком ♣",
    ProblemFault.CARD_TWICE: "карта {card} встречается дважды",
    ProblemFault.UNEQUAL_HANDS: "карт не поровну: у Запада {west}, у Востока {east}, у Юга {south}",
    ProblemFault.BAD_CONTRACT: "не могу прочитать контракт «{text}»: напишите 6♠ … 10БК, мизер или распасы",
    ProblemFault.CONFLICT: "«{first}» противоречит «{second}»: оставьте что-то одно",
    ProblemFault.NO_LEADER: "укажите, чей ход, например «ход Запада»",
    ProblemFault.NO_TRUMP: "когда карт меньше десяти, назовите козырь либо напишите «без козыря», «мизер» или «распасы»",
    ProblemFault.BAD_TALON: "в прикупе должно быть две карты, а на распасах после первой взятки — одна",
    ProblemFault.BAD_DISCARD: "снос — это две из двенадцати карт играющего",
}


def _cards(cards: Iterable[Card], words: SimpleNamespace) -> str:
    return " ".join(card.suit.sign + words.ranks[card.rank] for card in cards)


def _hand(hand: Cards, words: SimpleNamespace) -> str:
    ranks = ([words.ranks[card.rank] for card in sorted(hand, reverse=True) if card.suit == suit] for suit in SUITS)
    return " ".join(f"{suit.sign} {' '.join(held) or '—'}" for suit, held in zip(SUITS, ranks, strict=True))


def _denomination(contract: Contract, words: SimpleNamespace) -> str:
    return str(words.misere if contract.misere else words.no_trump if contract.trump is None else contract.trump.sign)


def _about(template: str, seat: Compass, words: SimpleNamespace, **details: object) -> str:
    return template.format(seat=words.seats[seat], of_seat=words.of_seats[seat], **details)


def _conditions(problem: Problem, words: SimpleNamespace) -> str:
    if contract := problem.contract:
        name = f"{contract.level or ''}{_denomination(contract, words)}"
        game = _about(words.plays, problem.declarer, words, contract=name)
    elif problem.game is GameKind.ALL_PASS:
        game = _about(words.all_pass, problem.declarer, words) + words.four * problem.talon_wins
    elif problem.trump is not None:
        game = _about(words.trump, problem.declarer, words, suit=problem.trump.sign)
    else:
        game = _about(words.trumpless if problem.game is GameKind.TRICKS else words.unnamed, problem.declarer, words)
    return f"{game}, {_about(words.leads, problem.leader, words)}"


def _layout(problem: Problem, words: SimpleNamespace) -> list[str]:
    lines = [f"{words.seats[seat]}: {_hand(problem.hands[seat], words)}" for seat in Compass]
    return [*lines, f"{words.piles['talon']}: {_cards(problem.talon, words)}"] if problem.talon else lines


def write_problem(problem: Problem) -> str:
    """The problem in its own language, as a text that reads back the same."""
    words = _WORDS[problem.language]
    return "\n".join([*_layout(problem, words), _conditions(problem, words)])


def _remarks(answer: Solution, words: SimpleNamespace) -> Iterable[str]:
    problem = answer.problem
    if problem.game is GameKind.ALL_PASS:
        yield _about(words.fewest, problem.declarer, words)
    elif problem.game is GameKind.MISERE:
        yield words.caught if answer.tricks else words.clean
    elif problem.contract and len(answer.line) == 10:
        short = problem.contract.undertricks(answer.tricks)
        yield words.failed.format(short=short) if short else words.made
    if answer.plans:
        plans = ", ".join(f"{_denomination(plan.contract, words)} {plan.tricks}" for plan in answer.plans)
        yield words.chosen.format(plans=plans)
    if answer.discard:
        yield words.discard.format(cards=_cards(answer.discard, words))
    if problem.declarer_assumed:
        yield _about(words.assumed, problem.declarer, words)
    if problem.lookalikes:
        yield words.lookalikes.format(cards=_cards(problem.lookalikes, words))


def _trick(trick: SolvedTrick, words: SimpleNamespace) -> str:
    plays = [f"{words.seats[(trick.leader + at) % 3]} {_cards([card], words)}" for at, card in enumerate(trick.cards)]
    if trick.talon is not None:
        plays.insert(0, f"{words.piles['talon']} {_cards([trick.talon], words)}")
    return (
        f"{', '.join(plays)} — {words.talon_takes if trick.taker is None else _about(words.takes, trick.taker, words)}"
    )


def write_answer(answer: Solution) -> str:
    """In the problem's language. The first line ends in the number of tricks."""
    problem, words = answer.problem, _WORDS[answer.problem.language]
    result = _about(words.tricks, problem.declarer, words, tricks=answer.tricks)
    first_cards = [
        f"{tricks:3}: {_cards((card for card, value in answer.first_cards.items() if value == tricks), words)}"
        for tricks in sorted(set(answer.first_cards.values()), key=lambda tricks: abs(tricks - answer.tricks))
    ]
    parts = (
        [f"{_conditions(problem, words)}. {result}", *_remarks(answer, words)],
        _layout(problem, words),
        [_about(words.first_cards, problem.declarer, words), *first_cards],
        [words.line, *(f"{number:3}. {_trick(trick, words)}" for number, trick in enumerate(answer.line, 1))],
    )
    return "\n\n".join("\n".join(lines) for lines in parts)


def write_fault(error: ProblemError, language: Language) -> str:
    """Plain text that may quote the user's: escape it before putting it in markup."""
    words = _WORDS[language]

    def word(name: str, value: object) -> object:
        if isinstance(value, Card):
            return _cards([value], words)
        if isinstance(value, Suit):
            return value.sign
        if name == "seat":
            return words.seats[value] if isinstance(value, Compass) else words.piles[value]
        return "".join(char if char.isprintable() else " " for char in str(value))

    template = _RUSSIAN_FAULTS[error.fault] if language == "ru" else error.fault.value
    return template.format_map({name: word(name, value) for name, value in error.details.items()})
