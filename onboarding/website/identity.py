"""How a site presents the company: its logo, and its own spelling of the name."""

import re
from collections import Counter

from onboarding.website.page import Page


def logo_address(pages: list[Page], company_name: str) -> str | None:
    return pages[0].logo if pages else None


def spelling_of(company_name: str, pages: list[Page]) -> str:
    """The same words with the capitals that the site most often gives them. Headings in capitals count last."""
    name = re.compile(rf"(?<![\w@./]){re.escape(company_name)}(?![\w@])", re.IGNORECASE)
    found = Counter(spelling for page in pages for spelling in name.findall(page.text) if not spelling.islower())
    return max(found, key=lambda spelling: (not spelling.isupper(), found[spelling]), default=company_name)
