"""The line of a caption that says who is who, where a picture cannot write a name."""

from collections.abc import Sequence

from bot.display.i18n import _
from bot.display.pictures.lettering import shown_names


def picture_key(names: Sequence[str], labels: Sequence[str], html_names: Sequence[str]) -> str | None:
    """`names` and `labels` are those that the picture was given, and `html_names` those of the caption."""
    seats = zip(shown_names(names, labels), names, labels, html_names, strict=True)
    pairs = [f"{label} — {written}" for shown, name, label, written in seats if shown == label != name]
    return _("In the picture: {labels}").format(labels="; ".join(pairs)) if pairs else None
