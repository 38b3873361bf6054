"""Checks the arithmetic in a text as its reader would."""

import re
from fractions import Fraction

_PARTS = {"⅓": "1/3", "⅔": "2/3", "⅙": "1/6", "⅚": "5/6"}
_SIGNS = str.maketrans("−×÷,", "-*/.")


def value(expression):
    def exact(figure):
        return f"(Fraction('{figure[1] or 0}') + Fraction('{_PARTS.get(figure[2], 0)}'))"

    bare = re.sub(r" \([A-Z]\w+\)", "", expression).translate(_SIGNS)  # a name after a figure
    return eval(re.sub(r"(?=[\d⅓⅔⅙⅚])([\d.]*)([⅓⅔⅙⅚]?)", exact, bare), {"Fraction": Fraction})


def checked(line):
    """The figure that a line ends in, once the sum after its last colon has been done again."""
    *sums, result = map(value, line.rpartition(": ")[2].split(" = "))
    assert all(each == result for each in sums), line
    return result
