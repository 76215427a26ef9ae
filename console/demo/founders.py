"""A founder in each state of onboarding. None has a website, so nothing is fetched."""

from chat.handover import reply_as_staff, take_over
from chat.turns import open_turn
from console.demo.people import Person, Team, email_of
from console.models import Note

ANSWERS = (
    "We make solar dryers that let small farms preserve fruit and spices.",
    "Cabinet dryers, tunnel dryers and a yearly service plan.",
    "For farmer cooperatives that have no reliable power.",
)


def confirming(name: str, company: str, city: str) -> Person:
    first_name, last_name = name.split()
    contact = {"email_id": email_of(name), "phone_number": "+918123456789", "city": city, "country": "IN"}
    company_details = {"company_name": company, "website_not_ready": True}
    founder = Person(name, "onboarding")
    return founder.does("details", None, first_name=first_name, last_name=last_name, **contact, **company_details)


def interviewed(name: str, company: str, city: str) -> Person:
    return (
        confirming(name, company, city).says("yes").waits().says(*ANSWERS).time_passes(minutes=6).does("skip_the_rest")
    )


def approved(name: str, company: str, city: str) -> Person:
    return interviewed(name, company, city).waits().time_passes(minutes=3).says("approve")


def onboard(team: Team) -> None:
    approved("Nandini Kulkarni", "Tamarind Solar Dryers", "Nashik").time_passes(days=12)
    interviewed("Farhan Qureshi", "Sunhollow Foods", "Bhopal").waits().time_passes(days=6)
    interviewed("Leela Menon", "Pepperwind Agro", "Kochi").says("stop").time_passes(days=4)
    confirming("Tenzin Norbu", "Highpass Trails", "Leh").says("yes").waits("onboarding.research_company").time_passes(
        days=3
    )
    confirming("Ritu Bansal", "Indigo Loom Studio", "Jaipur").says("yes", "stop").time_passes(days=2)
    confirming("Vikram Shetty", "Monsoon Cycles", "Mangaluru").says("cancel", "yes").time_passes(days=9)
    Person("Anjali Das", "onboarding").says("I'm Anjali Das").time_passes(days=1)
    Person("A visitor").says("Hello, what can you do?").time_passes(hours=5)
    step_in(confirming("Joseph Mathew", "Backwater Boats", "Alappuzha"), team)


def step_in(founder: Person, team: Team) -> None:
    founder.says("I want to talk to someone").time_passes(minutes=4)
    with open_turn(founder.id, f"staff:{team.support}") as turn:
        take_over(turn, team.support)
        reply_as_staff(turn, team.support, "Hello Joseph, how can I help?")
    founder.says("We trade under two names. Which one should I give?").time_passes(minutes=2)
    with open_turn(founder.id, f"staff:{team.support}") as turn:
        reply_as_staff(
            turn, team.support, "The one that your customers know. You can mention the other in the profile."
        )
    Note.objects.create(conversation_id=founder.id, author=team.support.username, text="Hand back once he confirms.")
