"""What the teacher says in each lesson. Every figure is the engine's."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.club.seating import FIRST_TARGET
from bot.display import terms
from bot.display.i18n import _
from bot.study.course import COURSE, LEARNER, RULES, Lesson
from engine.contracts import Contract
from engine.moves import Move
from engine.score.game import Game
from engine.score.sheet import WHISTS_PER_POINT, Sheet, whole


class Guidance(NamedTuple):
    why: str
    do: str
    slips: Mapping[str, str]  # the first whose pattern fits a move that the script does not have says why not

    def objection(self, slip: Move) -> str:
        return next(text for pattern, text in self.slips.items() if re.match(pattern, str(slip)))


class Words(NamedTuple):
    """Plain text with no sign of HTML in it, so it serves as both."""

    steps: Sequence[Guidance]  # one for each of the learner's decisions
    closing: Callable[[Sheet], str]  # from the sheet as the lesson has left it


def lesson_titles() -> dict[str, str]:
    return {
        "tricks": _("Tricks and trumps"),
        "auction": _("The auction"),
        "talon": _("The talon and the discard"),
        "whist": _("Whisting"),
        "misere": _("The misère"),
        "allpass": _("The all-pass"),
        "score": _("The score and the result"),
    }


def lesson_words(key: str) -> Words:
    return _WORDS[key](COURSE[key])


def _filled(text: str, **figures: Fraction | int) -> str:
    return text.format(**{name: terms.number(figure) for name, figure in figures.items()})


def _pool(game: Game) -> Fraction:
    return game.sheet.pool[LEARNER]


def _mountain(game: Game) -> Fraction:
    return game.sheet.mountain[LEARNER]


def _not_misere() -> str:
    return _("A misère is a promise to take no trick at all, and it is not for a hand with aces.")


def _tricks(lesson: Lesson) -> Words:
    steps = [
        Guidance(
            _(
                "Three play, with ten cards each, from the seven up to the ace. You have promised six tricks with "
                "spades as trumps: that is 6♠. The other two play against you."
            ),
            _("Lead the ace of clubs."),
            {
                "": _(
                    "Any card may be led. But begin with your only club: you will soon see what being out of a suit "
                    "is worth."
                )
            },
        ),
        Guidance(
            _(
                "The highest card of the suit takes the trick, and its owner leads next. Now see what happens when "
                "you lose one."
            ),
            _("Lead a diamond."),
            {"": _("That can wait. Your small diamonds will lose in any case, so give them up now.")},
        ),
        Guidance(
            _("Alpha takes that trick and leads a diamond again. You must follow suit, even when you cannot win."),
            _("Play your other diamond."),
            {},
        ),
        Guidance(
            _(
                "Clubs are led, and you have none. In preferans you then must trump, and any trump beats any other "
                "suit."
            ),
            _("Trump with the seven of spades."),
            {"": _("The seven wins here just as well. Keep the high trumps: each will take a trick of its own.")},
        ),
        Guidance(
            _("They must trump too, if they can. So draw their trumps before you cash your other aces."),
            _("Lead a high spade."),
            {"": _("Whoever runs out of hearts will trump them. Draw the trumps first.")},
        ),
    ]
    closing = _(
        "Two more high trumps and the ace of hearts bring you to six tricks, so I have played the rest for you.\n"
        "A promise that is kept earns points in your pool: {pool} for a six. What the others write comes later."
    )
    return Words(steps, lambda sheet: _filled(closing, pool=sheet.pool[LEARNER]))


def _auction(lesson: Lesson) -> Words:
    other = {
        "bid misere": _not_misere(),
        "pass": _("A pass is final, and with six sure tricks it would be a pity to let someone else play."),
    }
    too_high = _(
        "You could not play less than that afterwards, and only hearts give you six tricks. Go up step by step."
    )
    steps = [
        Guidance(
            _(
                "Who plays, and with what trump, is settled by bidding. Bids rise ♠ ♣ ♦ ♥, no trump, then the sevens. "
                "Five hearts and the ace of diamonds are six tricks, but start low: the winner may name any contract "
                "from his bid up."
            ),
            _("Bid 6♠, the lowest."),
            other
            | {
                "bid 6[cdh]": _("That is allowed, but there is no need to jump: 6♠ does not bind you to spades."),
                "": too_high,
            },
        ),
        Guidance(
            _(
                "Alpha bids 6♣, and Beta passes and is out. Of the last two bidders, the earlier may repeat the "
                "other's bid and so take it over."
            ),
            _("Say “Hold”."),
            other
            | {
                "bid 6[dh]": _("That is allowed, but holding keeps you in the auction without raising it."),
                "": too_high,
            },
        ),
        Guidance(
            _("Alpha has to go higher, and bids 6♦. Your hand is good for 6♥, and that is where you would stop."),
            _("Bid 6♥, or hold again."),
            other | {"": too_high},
        ),
    ]
    closing = _(
        "Alpha passes, and the auction is yours: you are the declarer.\n"
        "Bid with six tricks in hand, or five and good hopes: the winner gets two more cards, the talon."
    )
    return Words(steps, lambda sheet: closing)


def _talon(lesson: Lesson) -> Words:
    six, seven = (_pool(lesson.after(game, 7, 3, 0, whister=1)) for game in ("6h", "7h"))
    fine = _mountain(lesson.after("8h", 7, 3, 0, whister=1))
    steps = [
        Guidance(
            _(
                "You show the talon and take it: the king of diamonds and the seven of clubs. Now put away, unseen, "
                "two cards that will take nothing."
            ),
            _("Discard any two black cards."),
            {
                r"discard.* \wh": _("Hearts will be your trumps, and each of the five is a trick. Keep them all."),
                "": _("The ace and the king of diamonds are two sure tricks. Keep both."),
            },
        ),
        Guidance(
            _filled(
                _(
                    "Now name the contract, no lower than your bid. Five hearts and two diamonds are seven tricks. "
                    "A six earns {six} in the pool and a seven {seven}; extra tricks earn nothing."
                ),
                six=six,
                seven=seven,
            ),
            _("Name 7♥."),
            {
                "declare 6h": _filled(
                    _("You would take seven tricks and be paid for six: {six} in place of {seven}."),
                    six=six,
                    seven=seven,
                ),
                "declare 8h": _filled(
                    _(
                        "You would be a trick short: nothing in the pool, and {fine} in the mountain, which is the "
                        "column of penalties."
                    ),
                    fine=fine,
                ),
                r"declare \d+h": _("You have seven tricks, and each that you fall short is a penalty."),
                "": _("Make your longest suit trumps: the hearts."),
            },
        ),
    ]
    closing = _(
        "You draw the trumps and cash two diamonds, which I have played for you: seven tricks, and {pool} in the "
        "pool.\n"
        "Had you fallen short, you would get nothing, and for each missing trick a penalty of {short} in your "
        "“mountain”. Both opponents would write extra points too, the “consolation”.\n"
        "Alpha has chosen to play against you, to “whist”. That is the next lesson."
    )
    short = _mountain(lesson.after("7h", 6, 4, 0, whister=1))
    return Words(steps, lambda sheet: _filled(closing, pool=sheet.pool[LEARNER], short=short))


def _whist(lesson: Lesson) -> Words:
    game, short = Contract.parse("6d"), lesson.after("6d", 3, 0, 7, declarer=2, whister=LEARNER)
    price, fine = short.sheet.whists[LEARNER][2] / 3, _mountain(short)
    clubs = _("Your high clubs will keep. First use the spades, to win a trick with Alpha's trump.")
    hearts = _("The declarer would trump that, and then draw Alpha's trumps.")
    steps = [
        Guidance(
            _filled(
                _(
                    "Beta plays 6♦. You may pass, or whist: play against it, and earn points called whists, {price} a "
                    "trick. But the two defenders must then take {quota} between them. Your two aces "
                    "and the king of clubs are three."
                ),
                price=price,
                quota=game.quota,
            ),
            _("Whist, and hope for one from Alpha."),
            {"": _("A pass risks nothing and earns nothing. With three tricks of your own, a whist is well worth it.")},
        ),
        Guidance(
            _filled(
                _(
                    "Alpha passes, so you whist alone: both hands' tricks are yours, and so is a penalty of {fine} "
                    "in the mountain for each one short. You may lay both hands open and play them yourself."
                ),
                fine=fine,
            ),
            _("Play open."),
            {
                "": _(
                    "That is allowed, but Alpha would then play blind. Seeing both hands, you will find the fourth "
                    "trick."
                )
            },
        ),
        Guidance(
            _(
                "The declarer would trump Alpha's high hearts. But Alpha has one spade and two small trumps: there is "
                "your fourth trick."
            ),
            _("Lead the ace of spades."),
            {
                r"play \wc": clubs,
                r"play \wh": hearts,
                "": _("The declarer would win that one, and draw Alpha's trumps. The ace first."),
            },
        ),
        Guidance(
            _("Now Alpha has no spades, and must trump one."),
            _("Lead another spade."),
            {r"play \wc": clubs, "": hearts},
        ),
        Guidance(_("It is Alpha's card, and you choose it."), _("Trump with a diamond."), {}),
    ]
    closing = _(
        "The ace and the king of clubs bring you to {quota} tricks, and I have played the rest. Whists for them: "
        "{whists}.\n"
        "The defence needs {quota} tricks against a six, {seven} against a seven, and {eight} against more. If both "
        "pass, the game counts as made."
    )
    quotas = {"quota": game.quota, "seven": Contract.parse("7s").quota, "eight": Contract.parse("8s").quota}
    return Words(steps, lambda sheet: _filled(closing, whists=sheet.whists[LEARNER][2], **quotas))


def _misere(lesson: Lesson) -> Words:
    prize, fine = _pool(lesson.after("misere", 0, 5, 5)), _mountain(lesson.after("misere", 1, 4, 5))
    steps = [
        Guidance(
            _filled(
                _(
                    "With a seven in every suit you can duck nearly anything. A misère, which must be your first bid, "
                    "promises no tricks at all, with no trumps. It earns {prize} in the pool; each trick taken is a "
                    "penalty of {fine}."
                ),
                prize=prize,
                fine=fine,
            ),
            _("Bid misère."),
            {
                "pass": _filled(
                    _("That is safe, but a hand so low is rare, and worth {prize} in the pool."), prize=prize
                ),
                "": _("That promises to take tricks, and this hand has not one sure trick."),
            },
        ),
        Guidance(
            _(
                "You take the talon, and the others see all twelve cards, but not what you discard. Get rid of the "
                "two highest."
            ),
            _("Discard the ace of clubs and the queen of hearts."),
            {"": _("An ace or a queen is what they would try to make you win with. The low cards are your safety.")},
        ),
        Guidance(
            _(
                "The others play open, and try to force a trick on you. Under a high card, play the highest that "
                "still loses."
            ),
            _("Play the jack of clubs."),
            {
                "play 7c": _filled(
                    _("Then Alpha leads the eight, and you have nothing under it: caught, at {fine} a trick."),
                    fine=fine,
                ),
                "": _("That loses too, but the jack is more dangerous, and now is the time to be rid of it."),
            },
        ),
        Guidance(
            _("Here is the trap: the eight, and Beta has no club to cover it with."),
            _("Duck with the seven."),
            {"": _filled(_("The nine would take the trick, for a penalty of {fine}."), fine=fine)},
        ),
    ]
    closing = _(
        "Nothing can catch you now, so I have played the rest: no tricks, and {pool} in the pool.\n"
        "Bid misère only with low cards in every suit that you have. Nobody writes whists on it."
    )
    return Words(steps, lambda sheet: _filled(closing, pool=sheet.pool[LEARNER]))


def _allpass(lesson: Lesson) -> Words:
    steps = [
        Guidance(
            _(
                "Both have passed, and you are far from six tricks. When all three pass, an all-pass is played: no "
                "trumps, each for himself, and every trick counts against you."
            ),
            _("Pass."),
            {
                "bid misere": _not_misere(),
                "": _("That promises six tricks or more, and you can count on two. Each one short is a penalty."),
            },
        ),
        Guidance(
            _(
                "The talon's two cards set the suit of the first two tricks. Beta's ace takes this one, so it is safe "
                "to drop a high card."
            ),
            _("Play the queen of spades."),
            {"": _("Keep the low ones for ducking later. The queen may not get another chance to go.")},
        ),
        Guidance(
            _("The talon's second card is a heart, and you have none. With no trumps, you may throw away anything."),
            _("Throw away a high club."),
            {
                "": _(
                    "Your diamonds and spades have low cards to duck with. The two high clubs are sure to take tricks."
                )
            },
        ),
        Guidance(
            _("From the third trick play goes on as usual. Clubs are led, and you must follow suit."),
            _("Take the trick: there is no way out."),
            {},
        ),
        Guidance(
            _("Now you lead, so give the lead away with a card that somebody must beat."),
            _("Lead a seven."),
            {"": _("They could duck under the jack with the ten. A low card is safer.")},
        ),
    ]
    closing = _(
        "You can duck everything now, so I have played the rest.\n"
        "Whoever takes the fewest pays nothing. The others' tricks above that go to the mountain, the column of "
        "penalties: {alpha} and {beta}. Each all-pass in a row costs more."
    )
    return Words(steps, lambda sheet: _filled(closing, alpha=sheet.mountain[1], beta=sheet.mountain[2]))


def _score(lesson: Lesson) -> Words:
    before = lesson.game.sheet
    results = {game: whole(lesson.after(game, 7, 3, 0, whister=1).results)[LEARNER] for game in ("6c", "7c", "8c")}
    six, seven, eight = (terms.number(result, signed=True) for result in results.values())
    reckoning = before.reckoning(RULES)
    steps = [
        Guidance(
            _filled(
                _(
                    "The score has three columns. The pool holds the contracts that you make, and play ends when "
                    "every pool reaches the target, here {target}. Theirs are full, and yours has {pool}. What a "
                    "player with a full pool makes goes into yours as “help”, and you pay him {rate} whists a point."
                ),
                target=RULES.target,
                rate=WHISTS_PER_POINT,
                pool=before.pool[LEARNER],
            ),
            _("Bid 6♠."),
            {
                "pass": _("An all-pass with these high cards would only add to your mountain."),
                "bid misere": _not_misere(),
                "": _("Both have passed, so the lowest bid wins the talon, and leaves you every choice."),
            },
        ),
        Guidance(
            _filled(
                _(
                    "The mountain holds your penalties, so far {mountain}. In the end a point of mountain cancels a "
                    "point of pool, and each is reckoned at {rate} whists."
                ),
                mountain=before.mountain[LEARNER],
                rate=WHISTS_PER_POINT,
            ),
            _("Discard any two red cards."),
            {"": _("Your black cards are all tricks: five trumps, and the ace and the king of spades.")},
        ),
        Guidance(
            _filled(
                _(
                    "Whists are written on one opponent, and what you gain he loses. You have written {written}, and "
                    "they have written {against} on you. Count your tricks, and fill your pool."
                ),
                written=reckoning.written[LEARNER],
                against=reckoning.against[LEARNER],
            ),
            _("Name the contract yourself."),
            {
                "declare 6c": _(
                    "Your pool would stay open, and your result would be {result} in place of {best}. You have seven "
                    "tricks."
                ).format(result=six, best=seven),
                "declare 8c": _(
                    "You have only seven tricks. One short, your result would be {result} in place of {best}."
                ).format(result=eight, best=seven),
                r"declare \d+c": _("You have seven tricks, and each that you fall short is a penalty."),
                "": _("Make your longest suit trumps: the clubs."),
            },
        ),
    ]
    return Words(steps, _settled)


def _settled(sheet: Sheet) -> str:
    reckoning = sheet.reckoning(RULES)
    you, alpha, beta = (terms.number(result, signed=True) for result in whole(reckoning.results))
    text = _(
        "Every pool is full, and the game is settled.\n"
        "1. Your mountain less your pool is {own}, and the lower the better. The table's mean is {mean}.\n"
        "2. Each point below the mean brings {rate} whists: {gain}.\n"
        "3. Add the {written} whists that you wrote. Take off the {against} written on you, this deal's included.\n"
        "Your result is {you}, Alpha's {alpha} and Beta's {beta}. Together they always make zero.\n"
        "Now a short game, until every pool has {target}. “Advice” names the best moves and their chances."
    )
    figures = {
        "own": reckoning.burdens[LEARNER],
        "mean": reckoning.mean,
        "gain": reckoning.for_burden[LEARNER],
        "written": reckoning.written[LEARNER],
        "against": reckoning.against[LEARNER],
    }
    written = {name: terms.number(figure) for name, figure in figures.items()}
    return text.format(rate=WHISTS_PER_POINT, target=FIRST_TARGET, you=you, alpha=alpha, beta=beta, **written)


_WORDS: dict[str, Callable[[Lesson], Words]] = {
    "tricks": _tricks,
    "auction": _auction,
    "talon": _talon,
    "whist": _whist,
    "misere": _misere,
    "allpass": _allpass,
    "score": _score,
}
