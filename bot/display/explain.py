"""What to tell a person whose request ended in an error."""

import logging

from bot.club.debts.refusals import DebtError
from bot.club.paper.faults import PaperError
from bot.display import refusals, terms
from bot.display.debts import objection_text
from bot.display.i18n import _
from bot.display.paper.faults import slip_text
from bot.display.problem_faults import fault_text
from bot.display.typed_rules import option_error_text
from bot.store.base import StoreUnavailableError
from bot.store.documents import UnreadableError
from bot.tables.options import OptionError
from bot.tables.refusals import RefusedError
from engine.errors import IllegalMoveError
from engine.problems import ProblemError

log = logging.getLogger(__name__)
EXPECTED = (RefusedError, IllegalMoveError, OptionError, ProblemError, DebtError, PaperError, UnreadableError)


def explain(error: Exception) -> str:
    """Plain text in the current language; what is not the person's doing is also logged."""
    match error:
        case RefusedError():
            return refusals.refusal_text(error.why, error.wait)
        case IllegalMoveError():
            return refusals.broken_rule_text(error.rule)
        case OptionError():
            return option_error_text(error)
        case ProblemError():
            return f"{terms.capital(fault_text(error))}."
        case DebtError():
            return objection_text(error.objection)
        case PaperError():
            return slip_text(error)
        case UnreadableError():
            log.error("%s, and is left as it is", error)
            return refusals.unreadable_text(error.newer)
        case StoreUnavailableError():
            return _("My storage is down. Please try again in a moment.")
    log.error("A request failed", exc_info=error)
    return refusals.failure_text()
