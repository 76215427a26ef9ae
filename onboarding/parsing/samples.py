"""Makes the tagger's training messages, by filling `patterns.txt` with the matcher's names, companies and cities."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar

from chat.understanding.examples import Examples
from onboarding.details import DETAILS
from onboarding.parsing.places import state_names

T = TypeVar("T")

PATTERNS = Path(__file__).with_name("patterns.txt")
FILLINGS = 60  # of each line
QUESTIONS = [*DETAILS, None]
COUNTRIES = """India, India, India, India, Bharat, भारत, USA, US, UK, United States, United Kingdom, UAE, Canada, Kenya,
Germany, Australia, Nepal, Sri Lanka, South Africa, New Zealand, Netherlands, France, Brazil, Nigeria, Japan, Georgia"""
CONTACTS = {"phone": "+91 98765 43210", "email": "name@mail.example", "site": "www.shop.example"}
NOT_THEIRS = {"remark": "", "word": "", "state": "-state"}  # any other value that is only spoken of is "-other"
PARTICLES, LINKS = ["van", "van der", "de", "bin", "al", "da"], ["in", "of", "from", "&", "and", "by"]
STATE_CODES = ["UP", "MP", "TN", "AP", "WB", "TX", "NY", "CA", "DC", "NSW", "BC"]
ANSWERS = dict(zip(DETAILS, ["person", "last", "phone", "email", "company", "site", "city", "country"], strict=True))

_PART = re.compile(r"<([a-z ]+)>")
_CHOICE = re.compile(r"(?<!\\)\(((?:[^()\\]|\\.)*)\)")
_SLOT = re.compile(r"\{(-?\w+)(?::([^}]*))?\}")


class Sample(NamedTuple):
    asked: str | None
    pieces: list[tuple[str, str]]  # text, and its tag if it has one


class Writer:
    """Seeded, so that the same examples always give the same tagger."""

    def __init__(self, examples: Examples, remarks: list[str], ordinary_words: list[str]) -> None:
        self.random, self.remarks, self.ordinary_words = Random(0), remarks, ordinary_words
        self.examples, self.states = examples, [*state_names(), *STATE_CODES * 2]
        self.sections: dict[str, list[str]] = defaultdict(list)
        for line in PATTERNS.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                section = self.sections[line.strip("[]")]
            elif line and not line.startswith("#"):
                section.append(line)

    def samples(self) -> Iterator[Sample]:
        """Each has its own seed, so that a new line or example changes few of the others."""
        for heading, lines in self.sections.items():
            for line, number in () if heading.startswith("<") else self.repeated(lines):
                self.random.seed(f"{line}{number}")
                asked = self.pick(QUESTIONS) if (question := self.pick(heading.split())) == "*" else question
                yield self.in_some_case(asked, self.fill(self.with_chatter(line), asked))
        for remark in self.remarks:
            self.random.seed(remark)
            yield self.in_some_case(self.pick(["first_name", "company_name", *QUESTIONS]), [(remark, "")])

    def pick(self, choices: Sequence[T]) -> T:
        return self.random.choices(choices)[0]  # unlike `choice`, it draws one number however long the list is

    def repeated(self, lines: list[str]) -> Iterator[tuple[str, int]]:
        """A line that stands for a whole section is filled more often, and so is a bare answer."""
        for line, copies in Counter(lines).items():
            weight = 1 + len(self.sections.get(line, ())) // 3 + 2 * bool(_SLOT.fullmatch(line))
            yield from ((line, number) for number in range(FILLINGS * copies * weight))

    def with_chatter(self, line: str) -> str:
        framings = ["%s", "<hello> %s", "%s <tail>", "%s (.|,|!) {-remark}", "{-remark} (.|,) %s", "%s (.|!)"]
        return self.random.choices(framings, [70, 8, 5, 8, 3, 6])[0] % line

    def fill(self, line: str, asked: str | None) -> list[tuple[str, str]]:
        pick, count = self.pick, 1
        while count:
            line, count = _CHOICE.subn(lambda choice: pick(choice[1].split("|")), line)
            if not count:
                line, count = _PART.subn(lambda part: pick(self.sections[part[0]]), line)
        line = line.replace("\\n", "\n").replace("\\", "").replace("¦", "|")
        line = line.replace("{answer}", f"{{{ANSWERS.get(asked or '')}}}")
        corrected, pieces, at = pick(["first", "last", "city", "city", "company", "country"]), [], 0
        for slot in _SLOT.finditer(line):
            kind = slot[1].lstrip("-")
            value = slot[2] or self.value(corrected if kind in ("new", "old") else kind)
            tag = NOT_THEIRS.get(kind, "-other") if slot[1].startswith("-") else "contact" if kind in CONTACTS else kind
            pieces += [(self.reword(line[at : slot.start()]), ""), (value, tag)]
            at = slot.end()
        return [*pieces, (self.reword(line[at:]), "")]

    def value(self, kind: str) -> str:
        pick, chance = self.pick, self.random.random()
        match kind:
            case "city":
                return self.listed(kind)
            case "person":
                first, *rest = self.listed(kind).split()
                if 0.5 < chance < 0.58:
                    initials = self.random.sample("ABDGJKMNPRSTV", pick([1, 2, 2, 3]))
                    return " ".join([pick([" ", ". ", ".", ""]).join(initials), first, *rest[:1]])
                if chance > 0.96:
                    return " ".join([first, *rest[:1], self.value("word").title()])
                if chance < 0.05:
                    return " ".join([self.value("word").title(), *(rest or [first])])
                return " ".join([first, pick(PARTICLES), *rest] if chance < 0.08 and rest else [first, *rest])
            case "first" | "last":
                names = [name for name in self.listed("person").split() if len(name) > 2] or ["Om"]
                return names[0 if kind == "first" else -1]
            case "company":
                first, *rest = self.listed(kind).split()
                word, link = self.value("word").title(), f"{pick(LINKS)} {self.value(pick(['city', 'last']))}"
                start = self.random.choices([first, word, f"{word} {first}", f"{word} {link}"], [72, 16, 8, 4])[0]
                ending = [self.value("word").title()] if chance < 0.12 else rest
                return " ".join([start, *ending]) if ending else first
            case "word":
                return pick(self.ordinary_words)
            case "country":
                return pick(COUNTRIES.split(",")).strip()
            case "state" | "remark":
                return pick(self.states if kind == "state" else self.remarks)
        return CONTACTS[kind]

    def listed(self, kind: str) -> str:
        first, *rest = self.pick(self.examples[f"detail/{kind}"]).split()
        if self.random.random() < 0.35:
            first, rest = self.invent(first), rest if kind == "company" else [self.invent(word) for word in rest]
        return " ".join([first, *rest])

    def reword(self, text: str) -> str:
        """People add words that no pattern has, and mistype the others."""
        words, chance = text.split(" "), self.random.random()
        if len(words) > 3 and chance < 0.2:
            words.insert(self.random.randrange(1, len(words) - 1), self.value("word"))
        elif chance > 0.92:
            words = [word[0] + word[2] + word[1] + word[3:] if len(word) > 3 else word for word in words]
        return " ".join(words)

    def invent(self, word: str) -> str:
        """A name that no list holds, so that the tagger learns to go by the words around it."""
        start = self.pick(self.examples["detail/person"]).split()[0][:3]
        return start + word[2:] if len(word) > 3 and (start + word).isascii() and start.isalpha() else word

    def in_some_case(self, asked: str | None, pieces: list[tuple[str, str]]) -> Sample:
        cases: list[Callable[[str], str]] = [str, str.lower, str.title, str.upper]
        case = self.random.choices(cases, [70, 27, 1, 2])[0]
        pieces = [(case(text), tag) for text, tag in pieces if text.strip(" ")]
        if self.random.random() < 0.4:  # as a phone's keyboard does
            text, tag = pieces[0][0].lstrip(), pieces[0][1]
            pieces[0] = (text[:1].upper() + text[1:], tag)
        return Sample(asked, pieces)
