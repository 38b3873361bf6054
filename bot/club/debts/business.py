"""Payments and agreed entries: who may state one, and whose word makes it count."""

from hashlib import blake2b
from typing import Literal, NamedTuple

from bot.club.debts.model import Assertion, Business, Note, Party, Tally, TallyLine
from bot.club.debts.netting import Debt
from bot.club.debts.refusals import Objection, insist
from bot.tables.refusals import RefusedError, Why, require

MOST_WAITING = 5  # of one person's assertions
_ANSWERS_KEPT = 20


class Word(NamedTuple):
    """Who speaks, when, and of which assertion."""

    who: Party
    at: float
    about: str


def token(tally: Tally, debtor: int, creditor: int) -> str:
    """Changes with any entry between the two, so a button that has made one does not make another."""
    seen = f"{tally.book}:{debtor}:{creditor}:{min(tally.parties[end].latest for end in (debtor, creditor))}"
    return blake2b(seen.encode(), digest_size=2).hexdigest()


def state(tally: Tally, word: Word, what: Business, debt: Debt, text: str = "") -> Assertion:
    """A creditor's word that he is paid counts at once. Anything else waits for the other side."""
    require(debt.debtor != debt.creditor and debt.amount > 0, Why.STALE)
    me, users = tally.enrol(word.who), [user for end in debt.ends if (user := tally.parties[end].user)]
    # Between two who have no account, any member writes down what they say.
    insist(me in debt.ends or (what == "payment" and not users), Objection.NOT_YOUR_DEBT)
    require(what == "payment" or len(users) == 2, Why.STALE)
    stated = Assertion(id=word.about, what=what, debt=debt, by=me, note=Note(text=text, users=users) if text else None)
    if waiting := tally.waiting(what, debt.ends):  # if both sides state the same, it is still one
        insist(waiting.debt == debt, Objection.ANSWER_AWAITED)
        return waiting if waiting.by == me else _count(tally, me, word.at, waiting)
    if what == "payment" and me != debt.debtor:
        return _count(tally, me, word.at, stated)
    insist(sum(each.by == me for each in tally.assertions) < MOST_WAITING, Objection.MANY_AWAITED)
    tally.assertions.append(stated)
    return stated


def confirm(tally: Tally, word: Word) -> Assertion:
    """For a guest or one who was forgotten, any other member may be a witness."""
    if (stated := _find(tally, word.about)).outcome:
        return stated
    me = tally.enrol(word.who)
    insist(me != stated.by, Objection.OTHER_SIDE_CONFIRMS)
    insist(me == stated.awaited or not tally.parties[stated.awaited].user, Objection.NOT_YOUR_DEBT)
    return _count(tally, me, word.at, stated)


def drop(tally: Tally, word: Word) -> Assertion:
    """Its author takes it back, or whoever might confirm it denies it."""
    if (stated := _find(tally, word.about)).outcome:
        return stated
    me = tally.number_of(word.who.user)
    insist(me in stated.debt.ends or not tally.parties[stated.awaited].user, Objection.NOT_YOUR_DEBT)
    return _close(tally, stated, "withdrawn" if me == stated.by else "denied")


def _find(tally: Tally, named: str) -> Assertion:
    if not (found := tally.assertion(named)):
        raise RefusedError(Why.STALE)
    return found


def _count(tally: Tally, me: int, at: float, stated: Assertion) -> Assertion:
    debt, witness = stated.debt, None if me in stated.debt.ends else me
    line = TallyLine(at=at, what=stated.what, debts=[debt], note=stated.note, witness=witness)
    _close(tally, stated, "confirmed")
    tally.write(line, [debt.reverse if stated.what == "payment" else debt], debt.ends)
    return stated


def _close(tally: Tally, stated: Assertion, outcome: Literal["confirmed", "denied", "withdrawn"]) -> Assertion:
    stated.outcome, stated.note = outcome, None
    tally.assertions = [each for each in tally.assertions if each is not stated]
    tally.answered = [*tally.answered, stated][-_ANSWERS_KEPT:]
    return stated
