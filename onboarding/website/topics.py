"""What a page, or a part of one, is about, judged by the name that the site gives it."""

import re
from enum import Enum, auto
from urllib.parse import unquote, urlsplit


class Topic(Enum):
    ABOUT = auto()
    STRENGTHS = auto()
    PRODUCTS = auto()
    TEAM = auto()
    AWARDS = auto()
    NEWS = auto()
    CUSTOMERS = auto()
    CONTACT = auto()
    TESTIMONIALS = auto()  # other people's words
    ASIDE = auto()  # the company's words, but no part of a profile


MAX_LABEL_WORDS = 8

_LEAD_IN = (
    r"(?:(?:meet|explore|some of|all|the|our|latest|recent|featured|key|core|main|quality|popular|valued|esteemed) )*"
)
# The first match wins. Most must match the whole label: "Services" names a topic, and "Cloud services" a product.
_LABELS = {
    Topic.TESTIMONIALS: r".*\b(?:testimonials?|reviews|feedback|what .*\b(?:say|says|saying|think)|hear from)\b.*",
    Topic.ASIDE: (
        r".*\b(?:faqs?|questions|privacy|cookies?|terms|disclaimer|careers?|jobs|hiring|log ?in|sign in|newsletter"
        r"|advisors?|advisers?|advisory|mentors|investors|alumni|pricing)\b.*"
        r"|how (?:it works|we work).*|(?:\w+ )?(?:process|values|steps)|(?:features|benefits|specifications)"
    ),
    Topic.STRENGTHS: r"why .*|what (?:sets|makes) .*|(?:difference|advantages?|strengths|approach)",
    Topic.TEAM: (
        r"(?:\w+ )?(?:team|leadership|founders?)|management|leaders|people|(?:board of )?directors|board"
        r"|(?:people|team|minds) behind .*"
    ),
    Topic.AWARDS: r"(?:awards?|recognitions?|certifications?|accreditations?|accolades)(?: and \w+)?",
    Topic.CUSTOMERS: (
        r"(?:happy |trusted |technology |strategic )?(?:customers|clients|clientele|partners)(?: and \w+)?"
        r"|(?:trusted|used) by\b.*|(?:who|brands|companies) we(?: ve| have)? work(?:ed)? with"
    ),
    Topic.NEWS: r"(?:in the )?(?:news|newsroom|press|press releases|media|blogs?|announcements|insights)(?: and \w+)?",
    Topic.PRODUCTS: (
        r"(?:products?|services?|solutions?|offerings|capabilities)(?: and \w+| range| we (?:offer|provide))?"
        r"|what we (?:do|offer|build|make|provide)|practice areas"
    ),
    Topic.CONTACT: r"contact(?: ?us| information| details)?|get in touch|reach us",
    Topic.ABOUT: r"about(?:us| .*)?|who we are|(?:company )?(?:story|history|overview|profile)|company",
}
_PATTERNS = {topic: re.compile(f"{_LEAD_IN}(?:{label})") for topic, label in _LABELS.items()}


def topic_of_label(label: str) -> Topic | None:
    """The topic that a heading or a link's text names, if any."""
    words = re.findall(r"[^\W\d_]+", label.lower().replace("&", " and "))
    if len(words) > MAX_LABEL_WORDS:
        return None
    return next((topic for topic, pattern in _PATTERNS.items() if pattern.fullmatch(" ".join(words))), None)


def path_parts(url: str) -> list[str]:
    """["about", "team"] for /about/team.html, /about/team/ and /about/team/index.php alike."""
    parts = (re.sub(r"\.(?:html?|php|aspx?)$", "", part) for part in unquote(urlsplit(url).path).split("/"))
    return [part for part in parts if part not in ("", "index")]


def topic_of_link(url: str, text: str) -> Topic | None:
    """The topic of the page that a link leads to, by its address or else its text."""
    *folders, page = [None, *map(topic_of_label, path_parts(url))]
    # /blog/why-solar is an article and /services/leadership a service, whatever their names suggest.
    if collections := {Topic.NEWS, Topic.PRODUCTS, Topic.CUSTOMERS, Topic.ASIDE}.intersection(folders):
        return page if page in collections else None
    return page or topic_of_label(text)
