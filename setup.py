"""The two compiled parts of the build: the solver's search and the message catalogues."""

from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from setuptools import setup

for source in Path("bot/screens/locales").glob("*/LC_MESSAGES/*.po"):
    with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
        write_mo(compiled, read_po(text))

setup()
