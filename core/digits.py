"""Some phones type the digits of their own script."""

import re


def in_ascii_digits(text: str) -> str:
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)
