"""Finds how to reach the company, and where else it is online."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise, takewhile
from urllib.parse import unquote, urlsplit

from onboarding.labels import ClaimLabel
from onboarding.sections import Claim
from onboarding.website.blocks import Block, Zone
from onboarding.website.company import Company
from onboarding.website.exclusions import is_dummy_contact
from onboarding.website.page import Page
from onboarding.website.topics import Topic

MAX_OF_A_KIND = 2
TOP_BAR_BLOCKS = 6
MAX_ADDRESS_LINES = 6

_OTHER_PEOPLE = (Topic.TEAM, Topic.CUSTOMERS, Topic.NEWS, Topic.BLOG, Topic.PRODUCTS)
_PLACE_LABEL = re.compile(r"address|locat|office|visit", re.IGNORECASE)
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,4}")
_SPELT_OUT = re.compile(r" ?[\[({] ?(at|dot) ?[\])}] ?", re.IGNORECASE)
_NUMBER = r"[+(]{0,2}\d[\d ().-]{6,18}\d"
# Digits may be a fax, a tax number or a year, so a number needs a label, a country code or a line of its own.
_PHONE_LABEL = r"\b(?:ph|phone|tel|telephone|mobile|mob|cell|call|call us|contact|whatsapp)(?: no| number)?"
_PHONES = re.compile(
    rf"(?:{_PHONE_LABEL}\W{{1,4}}?|^|(?<!fax: )(?=\(?\+))({_NUMBER}(?: ?[,/|] ?{_NUMBER})*)(?!\w)", re.I
)
_POSTCODE = re.compile(r"[A-Za-z.)][ ,:–-]{1,3}(?:\d{3} ?\d{3}|\d{5})\b(?! ?\d)|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b")
_STREET = re.compile(
    r"\b(?:road|rd|street|st|lane|marg|nagar|colony|floor|plot|sector|phase|block|near|opp|opposite|complex|building"
    r"|tower|estate|industrial area|village|dist|district|chowk|bazaa?r|layout|cross|avenue|p\.o)\b",
    re.IGNORECASE,
)
_ADDRESS_LABEL = re.compile(r"^[^\w#]*(?:(?:[A-Za-z.]+ ){0,2}(?:address|office|location|us) ?[:,][^\w#]*)?", re.I)
_OTHER_DETAIL = re.compile(rf"(?:{_PHONE_LABEL}|\b(?:fax|e-?mail|gstin|cin|mon|www))\b.*|\S+@.*|\+\d.*|©.*", re.I)
_ADDRESS_PARTS = ("streetAddress", "addressLocality", "addressRegion", "postalCode")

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
    pages = [page for topic in (Topic.CONTACT, None, Topic.ABOUT) for page in pages if page.topic is topic]
    addresses = (found for found in _addresses(pages, company) if not is_dummy_contact(found[0]))
    for label, found in (
        (ClaimLabel.ADDRESS, islice(addresses, 1)),
        (ClaimLabel.EMAIL, _distinct(_emails(pages, company))),
        (ClaimLabel.PHONE, _distinct(_phones(pages, company))),
    ):
        yield from (Claim(label.before(value), url) for value, url in found)


def _distinct(found: Iterator[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    values: dict[str, tuple[str, str]] = {}
    for value, url in found:
        key = value if "@" in value else re.sub(r"\D", "", value)[-8:]  # with or without the country code
        if not is_dummy_contact(value):
            values.setdefault(key, (value, url))
    return islice(values.values(), MAX_OF_A_KIND)


def _addresses(pages: list[Page], company: Company) -> list[tuple[str, str]]:
    """The most complete first."""
    found = [(text, page.url) for page in pages for text in _written_addresses(_contact_blocks(page))]
    for record, url in company.records(pages):
        streets = (address for address in record.children("address") if address.text("streetAddress"))
        found += [(", ".join(filter(None, map(address.text, _ADDRESS_PARTS))), url) for address in streets]
    return sorted(found, key=lambda each: -_completeness(each[0]))


def _completeness(address: str) -> int:
    has_number = re.search(r"\d", _POSTCODE.sub("", address))
    return (
        2 * bool(_POSTCODE.search(address))
        + bool(_STREET.search(address))
        + bool(has_number)
        + (address.count(",") > 1)
    )


def _written_addresses(blocks: list[Block]) -> Iterator[str]:
    for index, block in enumerate(blocks):
        lines = _address_lines(block)
        is_labelled = index > 0 and len(label := blocks[index - 1].text) < 20 and bool(_PLACE_LABEL.search(label))
        if not (is_labelled or _STREET.search(" ".join(lines)) or _POSTCODE.search(" ".join(lines))):
            continue
        for following in blocks[index + 1 : index + MAX_ADDRESS_LINES]:  # each line may be a paragraph
            more = _address_lines(following)
            is_apart = (
                following.shape != block.shape or following.shared_depth < block.shape[1] - 1 or block.tag == "li"
            )
            if _POSTCODE.search(" ".join(lines)) or is_apart or more != _trimmed(following.lines):
                break
            lines += more
        lines[1:] = takewhile(lambda line: not line.endswith(":"), lines[1:])  # up to another address's label
        text = _ADDRESS_LABEL.sub("", ", ".join(lines))
        is_place = _completeness(text) >= 3 or (
            is_labelled and "," in text and not re.search(r"\d ?[ap]m|\d:\d", text, re.I)
        )
        if is_place and 3 <= len(text.split()) <= 35:
            yield text


def _address_lines(block: Block) -> list[str]:
    lines = (line for line in block.lines if not re.fullmatch(_NUMBER, line) and not _is_prose(line))
    return _trimmed([_OTHER_DETAIL.sub("", line) for line in lines])


def _is_prose(line: str) -> bool:
    is_lower_case = re.search(r"(?: [a-z]+){4} ", line) and not _POSTCODE.search(line)
    return bool(is_lower_case or re.search(r"\b(?:we|is|are|you|your)\b", line, re.IGNORECASE))


def _trimmed(lines: list[str]) -> list[str]:
    return [text for line in lines if (text := line.strip(" ,|"))]


def _emails(pages: list[Page], company: Company) -> Iterator[tuple[str, str]]:
    for page in pages:
        texts = [record.text("email") for record, _url in company.records([page])]
        lines = [_SPELT_OUT.sub(lambda word: "@" if word[1].lower() == "at" else ".", line) for line in _lines(page)]
        # What visitors see comes first: a theme's own address often lingers in the link behind it.
        shown = [line for line in lines if _EMAIL.search(line)]
        links = [unquote(urlsplit(link.url).path) for link in page.links if link.url.startswith("mailto:")]
        for text in (shown or links) + texts:
            yield from ((email.lower(), page.url) for email in _EMAIL.findall(text))


def _phones(pages: list[Page], company: Company) -> Iterator[tuple[str, str]]:
    for page in pages:
        lines = [line for before, line in pairwise(["", *_lines(page)]) if not before.lower().startswith("fax")]
        numbers = [number for line in lines for run in _PHONES.findall(line) for number in re.findall(_NUMBER, run)]
        numbers += [record.text("telephone") for record, _url in company.records([page])]
        for link in page.links:
            if link.url.startswith("tel:"):
                shown = re.search(_NUMBER, link.text)
                numbers.append(shown[0] if shown else unquote(link.url.removeprefix("tel:")))
        for number in numbers:
            if re.fullmatch(_NUMBER, number) and 9 <= sum(map(str.isdigit, number)) <= 13:
                yield number, page.url


def _contact_blocks(page: Page) -> list[Block]:
    """Those in the top bar, the menu and the footer, and short ones anywhere that is not about others."""
    blocks = page.text_blocks
    likely = [block for block in blocks if Topic.CONTACT in (page.topic, block.topic) or block.zone is not Zone.BODY]
    short = [block for block in blocks if block.topic not in _OTHER_PEOPLE and max(map(len, block.lines)) < 120]
    return list(dict.fromkeys([*likely, *blocks[:TOP_BAR_BLOCKS], *short]))


def _lines(page: Page) -> list[str]:
    return [line for block in _contact_blocks(page) for line in block.lines]


def online_presence(pages: list[Page], company: Company) -> Iterator[Claim]:
    candidates = [(address, url) for record, url in company.records(pages) for address in record.texts("sameAs")]
    # Sites also link to their staff, their customers and the maker of their theme.
    candidates += [
        (link.url, page.url) for page in pages for link in page.links if company.owns_handle(urlsplit(link.url).path)
    ]
    accounts: dict[str, Claim] = {}
    for address, url in candidates:
        parts = re.match(r"https?://(?:\w{1,3}\.)?(\w+\.com)(/[^?#\s]*)(?=[?#]|$)", address)
        if parts and parts[1] in _NETWORKS:
            network, account_path = _NETWORKS[parts[1]]
            if re.fullmatch(account_path, parts[2].rstrip("/")):
                accounts.setdefault(network, Claim(f"{network}: {parts[0]}", url))
    yield from accounts.values()
