"""How a site presents the company: its logo, and its own spelling of the name."""

import re
from collections import Counter

from onboarding.website.company import Company
from onboarding.website.page import Page
from onboarding.website.topics import path_parts


def logo_address(pages: list[Page], company_name: str) -> str | None:
    """The likeliest of the home page's first images, or else the logo that the site declares. It is not fetched."""
    company = Company(company_name)
    for home in pages[:1]:
        for position, image in enumerate(home.images):
            is_logo = re.search("logo|navbar-brand", f"{image.url.rpartition('/')[2]} {image.names}", re.IGNORECASE)
            leads_home = image.links_to is not None and path_parts(image.links_to) == path_parts(home.url)
            is_named = company.is_named_in(image.names) or company.owns_handle(image.url.rpartition("/")[2])
            # Further down, a logo is a customer's.
            if sum(map(bool, (is_logo, leads_home, is_named, position == 0))) >= 2 and (is_logo or leads_home):
                return image.url
    for record, _url in company.records(pages):
        for logo in record.children("logo"):
            if (address := logo.text("url") or logo.text("name")).startswith(("http://", "https://")):
                return address
    return None


def spelling_of(company_name: str, pages: list[Page]) -> str:
    """The same words with the capitals that the site most often gives them. Headings in capitals count last."""
    name = re.compile(rf"(?<![\w@./]){re.escape(company_name)}(?![\w@])", re.IGNORECASE)
    text = "\n".join(f"{page.title}\n{page.text}" for page in pages)
    found = Counter(spelling for spelling in name.findall(text) if not spelling.islower())
    return max(found, key=lambda spelling: (not spelling.isupper(), found[spelling]), default=company_name)
