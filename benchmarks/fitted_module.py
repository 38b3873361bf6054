"""Writing fitted weights as a module of the engine."""

import textwrap
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import engine


def write_weights(package: str, name: str, variant: str = "", /, **arrays: NDArray[np.floating]) -> None:
    lines = [f'"""Written by benchmarks/fit_{name}.py."""', "", "# fmt: off"]
    for label, array in arrays.items():
        kind = "list[" * array.ndim + "float" + "]" * array.ndim
        figures = str(array.astype(float).round(2).tolist())[1:-1]
        lines += [
            f"{label}: {kind} = [",
            *textwrap.wrap(figures, 120, initial_indent="    ", subsequent_indent="    "),
            "]",
        ]
    (Path(engine.__file__).parent / package / f"fitted_{name}{variant}.py").write_text(
        "\n".join(lines) + "\n", encoding="utf-8"
    )
