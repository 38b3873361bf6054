"""One call that a table's chat is owed, and how its outcome is noted."""

from dataclasses import dataclass

from bot.tables.document import TableDocument
from bot.telegram.outbound.failures import DeliveryError, Failure, Remedy
from bot.telegram.table import double_taps
from bot.telegram.table.state import ChatScreen, ChatState, Notice, ResultNotice, block, chat_state

_REPAINT_SECONDS = 10  # after an edit that may still land


@dataclass(frozen=True, slots=True)
class Delivery:
    """Notices, the live screen, or, with neither, the deletion of `message`.

    An outcome may be noted twice, and in a table that has moved on.
    """

    chat: int
    message: int | None  # the one to edit or delete; None to send
    notices: tuple[Notice, ...] = ()  # one, or all the talk that has gathered
    digest: str = ""  # of the live screen
    version: int = 0  # of the table that it shows
    urgent: bool = False
    probe: bool = False  # to a chat that is thought to be blocked

    def note_done(self, document: TableDocument, now: float, sent: int | None = None) -> None:
        state = chat_state(document)
        screen = state.screen(self.chat)
        blocked = screen.blocked
        if self.digest:
            self._note_screen(screen, sent, now)
        else:
            self._note_other(state, screen)
        if blocked and not self.probe:
            screen.block()  # the block came while this call was under way
            return
        screen.reopen()
        if blocked:
            state.withdraw("unreachable", document.table.seat_of(self.chat))

    def _note_screen(self, screen: ChatScreen, sent: int | None, now: float) -> None:
        if sent and screen.message != sent:
            retried = screen.failures > 0 and not screen.blocked
            screen.bring_down()
            # An earlier try may yet land below this one.
            screen.message, screen.repaint_at, screen.buried = sent, None, retried and self.chat > 0
            screen.trash = [message for message in screen.trash if message != sent]
        if screen.message == (sent or self.message):
            screen.digest, screen.version, screen.talked = self.digest, self.version, False
            double_taps.screen_changed(screen, now)

    def _note_other(self, state: ChatState, screen: ChatScreen) -> None:
        if self.message == screen.message:
            screen.message, screen.digest = None, ""
        screen.trash = [message for message in screen.trash if message != self.message]
        for notice in self.notices:
            if notice in state.notices:
                state.notices.remove(notice)
                screen.talked = notice.kind == "talk"
                if isinstance(notice, ResultNotice):
                    screen.bring_down()

    def note_failed(self, document: TableDocument, error: DeliveryError, now: float) -> None:
        if not self.digest and not self.notices and error.failure not in (Failure.FLOOD, Failure.UNSURE):
            self.note_done(document, now)  # a message that cannot be deleted stays
            return
        state = chat_state(document)
        screen = state.screen(self.chat)
        match error.remedy:
            case Remedy.SEND_ANEW if screen.message == self.message:
                screen.message, screen.digest = None, ""
            case Remedy.LEAVE_TOPIC:
                screen.thread = 0
            case Remedy.GIVE_UP_CHAT:
                block(document, self.chat)
                if self.probe and screen.failures:
                    screen.retry_at = None
            case Remedy.RETRY_LATER if error.failure is Failure.REJECTED and self.notices and screen.failures >= 2:
                # One announcement that Telegram will never take must not hold up the table's other messages.
                state.notices = [notice for notice in state.notices if notice not in self.notices]
            case Remedy.RETRY_LATER:
                screen.retry_at = now + error.wait(screen.failures)
                screen.failures += 1
                if screen.failures >= error.tries and not document.table.active:
                    screen.blocked, screen.retry_at = True, None
                if error.failure is Failure.UNSURE and self.digest and self.message:
                    screen.digest, screen.repaint_at = "", now + _REPAINT_SECONDS
