"""Finds how to reach the company, and where else it is online."""

import re
from collections.abc import Iterator
from itertools import islice
from urllib.parse import unquote, urlsplit

from django.utils.translation import gettext as _

from onboarding.sections import Claim
from onboarding.website.blocks import Block
from onboarding.website.company import Company
from onboarding.website.page import Page
from onboarding.website.sentences import any_of, is_clean
from onboarding.website.topics import Topic

MAX_OF_A_KIND = 2

_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,4}")
_PLACEHOLDER = re.compile(r"@(?:example|domain|email|company|your\w*|website)\.|1234567|0000000|9876543210")
_NUMBER = r"[+(]{0,2}\d[\d ().-]{6,18}\d"
# Bare digits may be a fax, a tax number or a year, so a number counts only with a label or a country code.
_PHONE = re.compile(rf"(?:\b(?:phone|tel|telephone|mobile|mob|call|call us)\W{{1,3}}?|^(?=\+))({_NUMBER})", re.I)
_POSTCODE = re.compile(r"[A-Za-z][ ,–-]{1,3}(?:\d{3} ?\d{3}|\d{5})\b|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b")
_ADDRESS_LABEL = re.compile(r"^[^\w#]*(?:(?:[A-Za-z.]+ ){0,2}(?:address|office|location) ?[:,][\W]*)?", re.IGNORECASE)
_NOT_ADDRESS = any_of("phone|tel|fax|mobile|email|call|gst|gstin|cin|iso|licen[sc]e|we|our|is|are")
_ADDRESS_PARTS = ("streetAddress", "addressLocality", "addressRegion", "postalCode", "addressCountry")

# Each network's host, with the shape of the path to an account as opposed to a post or a share button.
_NETWORKS = {
    "linkedin.com": ("LinkedIn", r"/(?:company|school)/[^/]+"),
    "x.com": ("X", r"/\w+"),
    "twitter.com": ("X", r"/\w+"),
    "facebook.com": ("Facebook", r"/(?!.*\.php)[^/]+"),
    "instagram.com": ("Instagram", r"/[^/]+"),
    "youtube.com": ("YouTube", r"/(?:@|c/|channel/|user/)[^/]+"),
    "github.com": ("GitHub", r"/[^/]+"),
    "crunchbase.com": ("Crunchbase", r"/organization/[^/]+"),
}


def contact_details(pages: list[Page], company: Company) -> Iterator[Claim]:
    # Other pages give the details of customers, staff and journalists.
    pages = [page for topic in (Topic.CONTACT, None) for page in pages if page.topic is topic]
    for template, found in (
        (_("Address: %s"), islice(_addresses(pages, company), 1)),
        (_("Email: %s"), _distinct(_emails(pages, company))),
        (_("Phone: %s"), _distinct(_phones(pages, company))),
    ):
        yield from (Claim(template % value, url) for value, url in found)


def _distinct(found: Iterator[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    values: dict[str, tuple[str, str]] = {}
    for value, url in found:
        key = value if "@" in value else re.sub(r"\D", "", value)[-8:]  # with or without the country code
        if not _PLACEHOLDER.search(re.sub(r"[ ()-]", "", value)):
            values.setdefault(key, (value, url))
    return islice(values.values(), MAX_OF_A_KIND)


def _addresses(pages: list[Page], company: Company) -> Iterator[tuple[str, str]]:
    for record, url in company.records(pages):
        for address in record.children("address"):
            if address.text("streetAddress"):
                yield ", ".join(filter(None, map(address.text, _ADDRESS_PARTS))), url
    for page in pages:
        for block in _contact_blocks(page):
            lines = [line.strip(" ,") for line in block.lines if not _NOT_ADDRESS.search(line) and "@" not in line]
            text = _ADDRESS_LABEL.sub("", ", ".join(lines))
            if _POSTCODE.search(text) and "," in text and 5 <= len(text.split()) <= 30 and is_clean(text):
                yield text, page.url


def _emails(pages: list[Page], company: Company) -> Iterator[tuple[str, str]]:
    for page in pages:
        texts = [record.text("email") for record, _url in company.records([page])]
        # What visitors see comes first: a theme's own address often lingers in the link behind it.
        shown = [line for line in _contact_lines(page) if "@" in line]
        for text in texts + (shown or _mail_links(page)):
            yield from ((email.lower(), page.url) for email in _EMAIL.findall(text))


def _phones(pages: list[Page], company: Company) -> Iterator[tuple[str, str]]:
    for page in pages:
        numbers = [number for line in _contact_lines(page) for number in _PHONE.findall(line)]
        numbers += [record.text("telephone") for record, _url in company.records([page])]
        for link in page.links:
            if link.url.startswith("tel:"):
                shown = re.search(_NUMBER, link.text)
                numbers.append(shown[0] if shown else unquote(link.url.removeprefix("tel:")))
        for number in numbers:
            if re.fullmatch(_NUMBER, number) and 8 <= sum(map(str.isdigit, number)) <= 13:
                yield number, page.url


def _contact_blocks(page: Page) -> list[Block]:
    blocks = (block for block in page.blocks if not block.is_image)
    return [block for block in blocks if block.in_footer or Topic.CONTACT in (page.topic, block.topic)]


def _contact_lines(page: Page) -> list[str]:
    return [line for block in _contact_blocks(page) for line in block.lines]


def _mail_links(page: Page) -> list[str]:
    return [unquote(urlsplit(link.url).path) for link in page.links if link.url.startswith("mailto:")]


def online_presence(pages: list[Page], company: Company) -> Iterator[Claim]:
    yield Claim(_("Website: %s") % pages[0].url, pages[0].url)
    candidates = [(address, url) for record, url in company.records(pages) for address in record.texts("sameAs")]
    # Sites also link to their staff, their customers and the maker of their theme.
    candidates += [
        (link.url, page.url) for page in pages for link in page.links if company.owns_handle(urlsplit(link.url).path)
    ]
    accounts: dict[str, Claim] = {}
    for address, url in candidates:
        parts = re.match(r"https?://(?:\w{1,3}\.)?(\w+\.com)(/[^?#\s]*)", address)
        if parts and parts[1] in _NETWORKS:
            network, account_path = _NETWORKS[parts[1]]
            if re.fullmatch(account_path, parts[2].rstrip("/")):
                accounts.setdefault(network, Claim(f"{network}: {parts[0]}", url))
    yield from accounts.values()
