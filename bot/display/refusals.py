"""Why something cannot be done, as plain text for a pop-up or a reply."""

from bot.display import terms
from bot.display.i18n import _, ngettext, remembered
from bot.tables.refusals import Why
from engine.errors import Rule


@remembered
def refusal_text(why: Why, wait: float = 0) -> str:
    return {
        Why.NO_TABLE: _("There is no table here. /new opens one."),
        Why.NO_GAME: _("No game is being played here. /new opens a table."),
        Why.TABLE_OPEN: _("A table is already open here. /table shows it, and /stop ends it."),
        Why.SEVERAL_TABLES: _("You are at several tables. Use the buttons under that table's hand, or its group."),
        Why.INTERVAL: _(
            "The table is deciding on a new player. Answer first: after a no, the next deal begins at once."
        ),
        Why.NO_SEAT: _("That seat cannot be taken now. /join shows what is open."),
        Why.NEWCOMER_WAITS: _("Someone else has already asked for a seat here. Ask again after this deal."),
        Why.SEAT_GIVEN_UP: _("A substitute has taken your seat, so you cannot come back into this game."),
        Why.ASKED_LATELY: _("The table has just gone on without you. You may ask again three deals after that."),
        Why.OWN_NOT_STARTED: _(
            "Your table has not dealt its cards yet. For another table, put its number after the command."
        ),
        Why.RESULT_PENDING: _(
            "A game for a stake in which you had a seat is still going on. I can erase you once it is settled."
        ),
        Why.WHICH_TABLE: _("Several tables are open here. Put the table's number after the command, such as 2."),
        Why.NO_SUCH_TABLE: _("There is no table with that number here."),
        Why.ROOM_FULL: _("This chat has as many tables as it can keep up with. Wait for one of the games to end."),
        Why.NOT_A_PERSON: _("Anonymous admins and channels cannot play. Write under your own name."),
        Why.NOT_A_MEMBER: _("This table is for the members of its group."),
        Why.NO_SUCH_DEAL: _("There is no such finished deal to review."),
        Why.NOT_SEATED: _("That is for the players at this table, and you are watching."),
        Why.ALREADY_SEATED: _("You are already at the table."),
        Why.FULL: _("All four seats are taken. /join in the group offers the next table."),
        Why.TOO_FEW: _("It takes at least two. Wait for a friend, or add a computer with /addbot."),
        Why.STARTED: _("This game has started, and its rules stand. To ask for a seat, send /join in its group."),
        Why.NOT_STARTED: _("The cards have not been dealt yet. /go starts the game."),
        Why.OPENER_ONLY: _("The rules are chosen by whoever opened the table."),
        Why.OPENER_OR_ADMIN: _("Only whoever opened the table, or an admin, can do that."),
        Why.LIVE_HAND: _("This looks like the deal now on your table. I will gladly solve it once the deal is over."),
        Why.NOT_YOUR_DRAFT: _("Someone else is entering this one. /solve opens your own."),
        Why.HANDS_UNEQUAL: _("The hands must be equally long first. Only the declarer may have two cards more."),
        Why.ENDING_HAND_FIRST: _("For an ending, tap one hand's cards and then this button. The others get as many."),
        Why.UNREAD_PERIOD: _(
            "I cannot read that period. Try /stats 2026, /stats december, /stats 2026-12, or a season's name or number."
        ),
        Why.NO_SUCH_SEASON: _("There is no such season. /season lists them."),
        Why.SEASONS_IN_GROUPS: _("Seasons belong to a group. Send /season there."),
        Why.SEASON_ADMIN: _("Only an admin of the group can close or name a season."),
        Why.SEASON_EMPTY: _("No game has been finished in this season, so it has no winner yet."),
        Why.SEASON_NAME: _("A season's name has 1 to 40 letters: /season name Winter"),
        Why.STALE: _("That button is out of date."),
        Why.NOT_YOUR_TURN: _("It is not your turn."),
        Why.PAUSED: _("The game is on a break. Resume, or /go, ends it."),
        Why.STAND_IN_PLAYS: _("A computer is playing for you. Take your seat back first."),
        Why.NOT_YOUR_VOTE: _("No answer is needed from you."),
        Why.NOTHING_TO_UNDO: _("A move can be taken back only until someone else has chosen his."),
        Why.CARDS_UNCOVERED: _("That move uncovered other cards, so it stands."),
        Why.NOT_AWAY: _("That player is not away."),
        Why.NOT_ABANDONED: _("The game is going on. An admin can close it once everyone it waits for is absent."),
        Why.NOT_ABANDONED_YET: _(
            "An admin can close a game once everyone it waits for is absent. If they stay silent, send /stop in {time}."
        ),
        Why.BREAK_TOO_SHORT: _(
            "An admin can close a game after a week's break: send /stop in {time}. /go ends the break."
        ),
        Why.MOVE_FIRST: _("The table has long been waiting for your move. Make it first."),
        Why.NOBODY_TO_AGREE: _("A take-back needs everyone's yes, and someone is away."),
        Why.GAME_OVER: _("That game is over. /pulka shows how it ended."),
        Why.TABLE_CLOSED: _("That button is from a table that has been closed."),
        Why.NO_HAND: _(
            "You hold no cards: you are not playing at any table. A group's game can be watched in that group."
        ),
        Why.PLAYERS_START: _("Anyone who sits at the table may start the game. Press Join first."),
        Why.UNCONFIRMED: _("The stake or the rules have changed. Everyone marked ❔ must agree to them first."),
        Why.MENU_IN_USE: _("Another player has this menu open. If it is left alone, it is free in {time}."),
        Why.DOUBLE_TAP: _("That looked like a double tap, so I skipped it. Tap again if you meant it."),
        Why.TOO_LONG: _("That is too long to say at the table. Write it in the group."),
        Why.ONE_HAND: _("Nobody may see two hands of one deal."),
        Why.DEALER_LOOKED: _("You have looked at a hand, so you cannot whist in this deal."),
        Why.TOO_FAST: _("Not so fast, please."),
        Why.PLAYER_GONE: _("Someone at the table is no longer in this group, so that seat is free. Press Start again."),
        Why.NOT_IN_THE_CLUB: _("That is for the members of its group."),
        Why.CLUB_HIDDEN: _("I cannot see who is in that group. To show me that you are, send me any command there."),
        Why.MEMBERS_HIDDEN: _(
            "I cannot see who is in that group. To show me that you are, press Join or The pulka there."
        ),
        Why.NO_COACH: _(
            "I give advice only in a game against computers alone, with no stake, and not in the deals of the day."
        ),
        Why.STILL_PLAYING: _("Finish your games and leave your lobbies first."),
        Why.IN_LESSON: _("In a lesson my advice stands beside your cards. /hand shows them again."),
        Why.ON_BOARDS: _(
            "Other tables play these same deals, so none is stopped or taken back. To step away: More, Play for me."
        ),
        Why.BOARDS_SEALED: _(
            "Others have yet to play these deals. This opens when their round, or their day, is over."
        ),
        Why.WITHDRAWN: _("You are out of these deals, and cannot come back."),
        Why.NO_ENTRY: _("This tournament has started, and takes no more players."),
        Why.NOT_ENTERED: _("That is for this tournament's players. Until it starts, /join enters you."),
        Why.ENTRIES_FULL: _("This tournament is full."),
        Why.TOURNAMENT_OPEN: _("A tournament is already open here. /tournament shows it, and /stop ends it."),
        Why.TOURNAMENT_OVER: _("That tournament is over. /tournament opens another."),
        Why.NO_TOURNAMENT: _("There is no such tournament. /tournament opens one in a group."),
        Why.ORGANISER_ONLY: _("Only whoever opened the tournament, or an admin in its group, can do that."),
        Why.TOURNAMENT_TERMS: _(
            "A tournament has tables of three, 1 to 60 deals, no stake and no time limit: /tournament sochi deals=9"
        ),
        Why.TOURNAMENT_RECORDS: _(
            "Each of a tournament's tables has its own record. Once its round is over, yours is under Deal by deal."
        ),
        Why.STILL_ENTERED: _("You are in a tournament. Finish it or withdraw first: /leave in its group."),
        Why.ONLY_PRACTICE: _("This is a practice deal: it waits for you, and counts for nothing. /stop closes it."),
        Why.PROBLEM_FORGOTTEN: _("I no longer keep this problem. Send /solve or /puzzle again."),
        Why.PROBLEM_TAKEN: _("Someone else is playing this one. Start your own under the answer, or with /puzzle."),
        Why.PROBLEM_OPEN: _("It is already open below."),
        Why.TOO_MANY_PROBLEMS: ngettext(
            "Too many problems at once. Try again in {count} second.",
            "Too many problems at once. Try again in {count} seconds.",
            int(wait),
        ),
    }[why].format(time=terms.duration(wait), count=int(wait))


@remembered
def broken_rule_text(rule: Rule) -> str:
    """The rules that a real button can break; the rest take a forged one."""
    return {
        Rule.FOLLOW_SUIT: _("You must follow suit."),
        Rule.MUST_TRUMP: _("You must trump."),
        Rule.NOT_HELD: _("That card is not in the hand on turn."),
    }.get(rule) or _("The rules do not allow that move now.")


def store_down_text() -> str:
    return _("I cannot save anything just now. I will keep trying, so there is no need to repeat it.")


def unreadable_text(newer: bool) -> str:
    if newer:
        return _("This was saved by a newer version of the bot. It is safe; ask the bot's owner to update.")
    return _("This saved data is damaged. It has been kept, so that the bot's owner can repair it.")


def failure_text() -> str:
    return _("Something went wrong on my side. Please try again.")
