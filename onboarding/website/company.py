"""Recognises the company in its site's text and data, so that facts about others are not taken for its own."""

import re
from collections.abc import Iterator

from onboarding.website.page import Page
from onboarding.website.structured import Entity

_LEGAL_FORMS = {"pvt", "private", "ltd", "limited", "llp", "llc", "inc", "corp", "co", "gmbh", "plc"}
_GAP = r"\W{0,3}(?:and )?"
_FILLERS = {"the", "and"}
_NOT_ORGANISATIONS = ("WebSite", "WebPage", "Product", "Service", "SoftwareApplication", "Article", "BlogPosting")


def squash(text: str) -> str:
    """Letters and digits only, for comparing."""
    return re.sub(r"[\W_]", "", text.casefold())


class Company:
    def __init__(self, name: str) -> None:
        words = re.findall(r"\w+", name)
        self.words = [word for word in words if word.lower() not in _LEGAL_FORMS | _FILLERS] or words or [name]
        full = _GAP.join(map(re.escape, self.words))
        # The first word or two, where no other name follows: "Tata", but not "Tata Steel".
        short = "|".join(_GAP.join(map(re.escape, self.words[:count])) for count in (2, 1))
        # In India, initials often end with those of "Private Limited".
        initials = re.escape("".join(word[:1] for word in self.words).upper())
        self.pattern = rf"(?:(?i:{full}s?)|(?i:{short})(?! [A-Z])|(?=[A-Z]{{3}}){initials}(?:P?L)?)\b"

    def is_named_in(self, text: str) -> bool:
        return re.search(rf"\b{self.pattern}", text) is not None

    def anonymise(self, text: str) -> str:
        """With the name that the matchers' examples use."""
        return re.sub(rf"\b{self.pattern}(?i:,? (?:{'|'.join(sorted(_LEGAL_FORMS))})\b\.?)*", "Acme", text)

    def owns_handle(self, handle: str) -> bool:
        """Whether an account's name, or a domain, looks like the company's."""
        short_name = self.words[0] if len(self.words[0]) > 3 else "".join(self.words[:2])
        return squash(short_name) in squash(handle)

    def records(self, pages: list[Page]) -> Iterator[tuple[Entity, str]]:
        """The JSON-LD that describes the company itself, with the address of its page."""
        for page in pages:
            for entity in page.entities:
                names = " / ".join(entity.texts("name") + entity.texts("legalName") + entity.texts("alternateName"))
                if self.is_named_in(names) and not entity.is_a("Person", *_NOT_ORGANISATIONS):
                    yield entity, page.url
