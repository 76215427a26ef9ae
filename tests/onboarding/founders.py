"""A founder at each step of the journey."""

from tests.dialogue import Person
from tests.standins.website import COMPANY_NAME

ASHA = {
    "first_name": "Asha",
    "last_name": "Rao",
    "phone_number": "+918123456789",
    "email_id": "asha@mail.example",
    "company_name": COMPANY_NAME,
    "city": "Mysuru",
    "country": "IN",
}


def details_for(site=None):
    return ASHA | ({"company_website": site.url} if site else {"website_not_ready": True})


def confirming(site=None):
    return Person("onboarding", details_for(site))


def researched(site=None):
    return confirming(site).says("yes").waits()


def approved(site):
    return researched(site).presses("Approve")


def document(person, kind="profile"):
    return [message for message in person.messages if message.get("kind") == kind][-1]


def claims(person, kind="profile"):
    """The latest document, as {section number: {text: source's address, or None for the person}}."""
    return {
        section["number"]: {claim["text"]: claim["source"]["url"] for claim in section["claims"]}
        for section in document(person, kind)["content"]["sections"]
    }


def stream_endings(person):
    return [message["ends"] for message in person.messages if "ends" in message]


def understood(person):
    """What the last typed message was taken for, as it stands after any wait."""
    messages = person.opens(person.url).json()["messages"]
    return [message["understood"] for message in messages if "understood" in message][-1]
