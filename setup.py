"""The compiled parts of the build: the solver, the computer players' inner loops and the message catalogues."""

from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from Cython.Build import cythonize
from setuptools import Extension, setup

for source in Path("bot/display/locales").glob("*/LC_MESSAGES/*.po"):
    with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
        write_mo(compiled, read_po(text))

COMPILED = ("solver.search", "solver.suits", "analysis.weighing", "analysis.rollouts")
extensions = cythonize([Extension(f"engine.{name}", [f"engine/{name.replace('.', '/')}.py"]) for name in COMPILED])
for extension in extensions:
    # Without a C compiler the install goes on, and the same source runs as plain Python. `cythonize` drops this flag.
    extension.optional = True

setup(ext_modules=extensions)
