"""The dialog `debts`. GROUP follows its name; a PAIR is the debtor's and the creditor's numbers, as in `2-0`.

debts_GROUP[_from_N]                        the payments that would settle it
…_balances[_N], …_history[_N], …_account_PARTY[_N]
…_debt_PAIR, …_got_PAIR_AMOUNT              one of them; the question whether it has been received
…_asked_ID                                  a payment or a new debt that one side has stated
…_pay|got|owe_PAIR_TOKEN_AMOUNT[ NOTE]      states one, as its payer, its payee, or either side of a new debt
…_yes_ID, …_no_ID                           answers it
…_add                                       leads to `iou`, with the league's members to choose from
"""

from collections.abc import Callable
from functools import partial
from hashlib import blake2b

from bot.club import league
from bot.club.debts import book, business, tallies
from bot.club.debts.model import Assertion, Party, Tally
from bot.club.debts.netting import Debt
from bot.club.debts.refusals import Objection, insist
from bot.club.games import calendar_time
from bot.dialogs.debts import accounts, screens
from bot.dialogs.debts.reading import Reading, read_amount, reading_for
from bot.dialogs.frame import Caller, Choice, Dialog, Screen, read_number
from bot.display.i18n import _, language
from bot.tables.model import Room
from bot.tables.refusals import RefusedError, Why, require

_BRIEF_LINES = 3


async def _show(caller: Caller, words: str) -> Screen:
    if not words and caller.room.private:
        groups = (await caller.study.directory.account(caller.who.id)).groups
        if len(groups) != 1:
            return _choose_group(groups)
        words = str(*groups)
    word, *rest = words.split("_")
    reading = await reading_for(caller, word)
    tally, documents = reading.tally, caller.study.documents
    match rest:
        case []:
            return screens.overview(reading, 0)
        case ["from", start]:
            return screens.overview(reading, read_number(start))
        case ["debt", pair]:
            return await _debt(caller, reading, reading.ends(pair))
        case ["got", pair, amount]:
            return screens.receipt_question(reading, Debt(*reading.ends(pair), read_amount(amount)[0]))
        case ["asked", named] if stated := tally.assertion(named):
            reading.require_open(*stated.debt.ends)
            return screens.assertion_screen(reading, stated)
        case ["asked", _gone]:
            return screens.overview(reading, 0)
        case ["balances", *page] if not reading.outsider:
            return accounts.balances_screen(reading, read_number(page[0]) if page else 0)
        case ["history", *page] if not reading.outsider:
            first = min(read_number(page[0]), tally.entries) if page else tally.entries
            return accounts.history_screen(
                reading, *await book.lines_from(documents, tally, first, accounts.LINES_A_PAGE)
            )
        case ["account", whose, *page]:
            reading.require_open(party := reading.party(whose))
            first = min(read_number(page[0]), tally.entries) if page else tally.parties[party].latest
            found, following = await book.lines_from(documents, tally, first, accounts.LINES_A_PAGE, party)
            require(all(any(each.party == party for each in line.movements) for line in found), Why.STALE)
            return accounts.account_screen(reading, party, found, following)
    raise RefusedError(Why.STALE)


def _choose_group(groups: dict[int, str]) -> Screen:
    text = _("Each group has a tally of its own. If yours is not here, send /debts in it.")
    rows = [[Choice(title or _("The club"), go=f"debts_{group}")] for group, title in reversed(groups.items())]
    return Screen(_("💰 Debts"), text, rows)


async def _debt(caller: Caller, reading: Reading, ends: tuple[int, int]) -> Screen:
    tally = reading.tally
    if not (amount := tally.owed(*ends)):
        return screens.overview(reading, 0)
    briefs = []
    for end in filter(reading.is_open, ends):
        found = await book.lines_from(caller.study.documents, tally, tally.parties[end].latest, _BRIEF_LINES, end)
        briefs.append(accounts.brief_account(reading, end, *found))
    return screens.debt_screen(reading, Debt(*ends, amount), briefs)


async def _do(caller: Caller, words: str) -> str:
    word, *rest = words.split("_", 4)
    reading = await reading_for(caller, word)
    match rest:
        case ["add"] if not reading.outsider:
            return (await with_company(caller, reading)).address(dialog="iou")
        case ["yes" | "no" as answer, named]:
            if stated := reading.tally.assertion(named):
                reading.require_open(*stated.debt.ends)
            answering = business.confirm if answer == "yes" else business.drop
            return await _transact(caller, reading, partial(answering, word=_word(caller, named)))
        case ["pay" | "got" | "owe" as verb, pair, seen, text]:
            amount, note = read_amount(text)
            return await state(caller, reading, verb, Debt(*reading.ends(pair), amount), note, seen)
    raise RefusedError(Why.STALE)


async def state(caller: Caller, reading: Reading, verb: str, debt: Debt, note: str, seen: str) -> str:
    named = blake2b(f"{caller.who.id}:{caller.request}".encode(), digest_size=5).hexdigest()

    def step(tally: Tally) -> Assertion:
        if repeated := tally.assertion(named):
            return repeated
        insist(seen == business.token(tally, *debt.ends), Objection.TALLY_CHANGED)
        me = tally.number_of(caller.who.id)
        insist(verb != "pay" or me == debt.debtor, Objection.PAYER_MARKS)
        insist(verb != "got" or me != debt.debtor, Objection.OTHER_SIDE_CONFIRMS)
        return business.state(tally, _word(caller, named), "agreement" if verb == "owe" else "payment", debt, note)

    return await _transact(caller, reading, step)


async def with_company(caller: Caller, reading: Reading) -> Reading:
    """With the caller and all who have played in the group among its parties."""
    documents = caller.study.documents
    members = (await league.of_group(documents, reading.group.id)).members

    async def step(tally: Tally) -> None:
        tally.enrol(_party(caller))
        for member in members:
            if member.user and tally.number_of(member.user) is None:
                tally.enrol(Party(user=member.user, name=member.name, surname=member.surname))

    tally = await tallies.change(documents, reading.group.id, step)
    return Reading(reading.group, tally, tally.number_of(caller.who.id))


def _party(caller: Caller) -> Party:
    return Party(user=caller.who.id, name=caller.who.name, surname=caller.who.surname)


def _word(caller: Caller, about: str) -> business.Word:
    return business.Word(_party(caller), calendar_time(), about)


async def _transact(caller: Caller, reading: Reading, act: Callable[[Tally], Assertion]) -> str:
    """The other side is told afterwards. If a crash comes between, the request comes again and tells him then."""
    stated: Assertion

    async def step(tally: Tally) -> None:
        nonlocal stated
        stated = act(tally)

    tally = await tallies.change(caller.study.documents, reading.group.id, step)
    address, study = reading.address("asked", stated.id), caller.study
    for end in stated.debt.ends:
        user, name = tally.parties[end].user, f"debt:{tally.book}:{stated.id}:{end}"
        if not user or (user == caller.who.id and not await study.posts.find(name)):
            continue
        started = (await study.directory.account(user)).started
        if started or not stated.outcome or await study.posts.find(name):
            room = Room(user) if started else reading.group
            await study.posts.post(name, room, address, language(), edition=2 if stated.outcome else 1)
    return address


DEBTS = Dialog(_show, _do, in_groups=True)
