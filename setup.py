"""The two compiled parts of the build: the solver's search and the message catalogues."""

from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from Cython.Build import cythonize
from setuptools import Extension, setup

for source in Path("bot/display/locales").glob("*/LC_MESSAGES/*.po"):
    with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
        write_mo(compiled, read_po(text))

extensions = cythonize(
    [Extension(f"engine.solver.{name}", [f"engine/solver/{name}.py"]) for name in ("search", "suits")]
)
for extension in extensions:
    # Without a C compiler the install goes on, and the same source runs as plain Python. `cythonize` drops this flag.
    extension.optional = True

setup(ext_modules=extensions)
