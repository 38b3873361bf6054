"""The buttons that lead from a chat to the card table."""

from typing import NamedTuple

from bot.display.i18n import _
from bot.telegram.page import Button


class CardTableLinks(NamedTuple):
    address: str
    bot_link: str
    direct: bool  # whether the bot's owner has made it the main Mini App, without which a group cannot open it

    def button(self, table_id: str | None, private: bool, text: str | None = None) -> Button:
        text = text or _("🃏 Card table")
        if private:
            query = ("&" if "?" in self.address else "?") + f"table={table_id}" if table_id else ""
            return Button(text, app=self.address + query)
        return Button(text, url=f"{self.bot_link}?{'startapp=' if self.direct else 'start=table_'}{table_id}")
