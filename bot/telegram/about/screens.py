"""What the bot says of itself: the welcome, the help, the command menu and the description."""

from bot.display.i18n import _
from bot.display.text import lines, paragraphs
from bot.telegram.dialog_pages import dialog_button
from bot.telegram.page import Button, Page
from bot.telegram.table.screens.lobby import open_table_button


def command_menu(private: bool) -> dict[str, str]:
    group_only = {
        "join": _("Take a seat, also in a running game, or take yours back"),
        "leave": _("Leave the table; your score stays yours"),
        "addbot": _("Seat a computer player"),
        "go": _("Start, or resume after a break"),
        "pause": _("Propose a break"),
        "table": _("Bring the table down to the bottom of the chat"),
        "tournament": _("A duplicate tournament: the same cards at every table"),
    }
    return {
        "new": _("Play against computers") if private else _("Open a table"),
        **({} if private else group_only),
        "hand": _("My cards again"),
        **({"hint": _("Advice on my turn, against computers")} if private else {}),
        "pulka": _("The score sheet"),
        "stop": _("Propose to end and settle"),
        "learn": _("Learn to play, in ten minutes"),
        "rules": _("The game in brief, and this table's rules"),
        "export": _("The game's record as a file"),
        "solve": _("Solve an open-card problem"),
        "puzzle": _("A fresh problem to play"),
        "daily": _("Deals of the day: the same cards for everyone"),
        "stats": _("League table and my figures"),
        **({} if private else {"season": _("Seasons and their winners")}),
        "score": _("Keep the pulka of a game with real cards"),
        "write": _("Write a deal on that sheet"),
        "undo": _("Take its last line off"),
        "debts": _("Who owes whom"),
        "settings": _("Suits, hints and speed"),
        "language": _("Change the language"),
        **({"forget": _("Erase my name and figures")} if private else {}),
        "help": _("How to play here"),
    }


def short_description() -> str:
    return _("Preferans with friends in a group, or against computers. I deal, referee and keep the pulka.")


def description() -> str:
    return paragraphs(
        [
            short_description(),
            _("Sochi, Leningrad, Rostov and Classic, for two to four players. Add me to a group and send /new."),
        ]
    )


def help_page(private: bool, bot_link: str) -> Page:
    commands = (f"/{name} — {text}" for name, text in command_menu(private).items() if name != "help")
    text = [
        short_description(),
        _("In a group, /new opens a table: press Join, then Start. Your cards come to our private chat."),
        _("Rules can be typed too: <code>/new leningrad 30 stake=0.5</code>"),
        None if private else _("A group can save its rules under a name: press House rules at an open table."),
        _("Against computers: <code>/new sochi 10 easy players=4</code>") if private else None,
        lines(*commands),
        None if private else _addressed(bot_link),
    ]
    return Page(paragraphs(text), _first_steps(bot_link) if private else [[open_table_button()]])


def greeting_page(bot_link: str) -> Page:
    return Page(paragraphs([short_description(), _addressed(bot_link)]), [[open_table_button()]])


def _addressed(bot_link: str) -> str:
    text = _(
        "{command} opens a table. If another bot has written here since I last did, I see a command only with my name."
    )
    return text.format(command=f"/new@{bot_link.rpartition('/')[2]}")


def welcome_page(bot_link: str) -> Page:
    text = _("To play with friends, add me to a group and send /new there. /help tells the rest.")
    new = _("New to preferans? /learn teaches it in ten minutes.")
    return Page(paragraphs([short_description(), new, text]), _first_steps(bot_link))


def _first_steps(bot_link: str) -> list[list[Button]]:
    return [
        [Button(_("Play against computers"), "g:", style="primary")],
        [dialog_button(_("🎓 Learn to play"), "learn")],
        [Button(_("Add me to a group"), url=f"{bot_link}?startgroup=new")],
    ]
