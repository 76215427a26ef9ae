"""A list pasted with no headings: "Asha Rao, asha@…", "Ravi 9876543210", or a mail program's "Asha Rao <asha@…>; …"."""

import re
from collections.abc import Iterator

from employers.lists.headings import meaning_of

EMAIL = re.compile(r'(?<![^\s,;|<>"(])\(?([^\s,;|<>"()]*@[^\s,;|<>"()]*)\)?')
MOBILE = re.compile(r"(?<![\w+])(?:\+\d(?:[ -]?\d){7,11}|(?:91[ -]?|0)?[6-9](?:[ -]?\d){9})(?!\w)")
PIECE = re.compile(r'"[^"]*"|(?:(?!\s[-–—]\s)[^,;|\t<>"():])+')
LABEL = re.compile(r"\b[\w-]{1,20} ?:")  # as in "Name: Asha Rao"
LONGEST_ENTRY = 1000


def people_in_lines(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each line's number, and its name, email, mobile number and other pieces."""
    for number, line in enumerate(text.splitlines(), 1):
        for entry in re.split(r"(?<=>)[;,]", line) if line.count("@") > 1 else [line]:
            yield number, split_entry(entry[:LONGEST_ENTRY])


def split_entry(entry: str) -> list[str]:
    """The name is the first piece with a word in it, or two single words. A title or a city after it stays apart."""
    entry = LABEL.sub(lambda label: "," if meaning_of(label[0]) else label[0], entry)
    rest = EMAIL.sub(",", entry)
    pieces = [piece.strip('"-–— ') for piece in PIECE.findall(MOBILE.sub(",", rest))]
    pieces = [piece for piece in pieces if any(map(str.isalnum, piece))]
    named = [piece for piece in pieces if wordy_part(piece)][:2]
    if not is_first_and_last_name(named, entry):
        named = named[:1]
    for piece in named:
        pieces.remove(piece)
    return [wordy_part(" ".join(named)), " ".join(EMAIL.findall(entry)), " / ".join(MOBILE.findall(rest)), *pieces]


def is_first_and_last_name(pieces: list[str], entry: str) -> bool:
    """Single words in cells of their own before the address, as in "Asha, Rao, asha@…" but not "Bala (Intern)"."""
    before = (EMAIL if "@" in entry else MOBILE).split(entry)[0]
    cells = [cell.strip('"< ') for cell in re.split(r"[,;|\t]", before) if wordy_part(cell)]
    return len(pieces) == 2 and cells[:2] == pieces and " " not in wordy_part(pieces[0]) + pieces[1]


def wordy_part(piece: str) -> str:
    return " ".join(word for word in piece.split() if any(map(str.isalpha, word)) and not re.search(r"\d", word))
