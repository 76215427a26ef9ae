"""A company that has onboarded and invited its hires, and another that is waiting to be approved."""

from uuid import uuid4

from bgv.models import Package
from console.demo.founders import approved
from console.demo.people import Candidate, Person, email_of, pay, run_jobs
from core.signin import account_for
from employers import batches, previews
from employers.admission import play_candidate
from employers.lists.tables import read_pasted
from employers.models import Member, Organisation
from employers.organisations import found_organisation

HIRES = ["Aditi Joshi", "Manoj Kumar", "Sara Fernandes", "Yusuf Ansari"]


def found(founder: Person) -> Organisation:
    conversation = founder.conversation
    email = email_of(founder.name)
    return found_organisation(conversation, email, user=account_for(email))


def invite(member: Member, names: list[str]) -> None:
    table = read_pasted("\n".join(f"{name}, {email_of(name)}" for name in names))
    batch = previews.preview_table(member.organisation, table, Package.objects.get(is_default=True))
    batches.confirm(batch.pk, actor=member.actor)
    run_jobs()
    batch.refresh_from_db()
    assert batch.payment
    pay(batch.payment)
    run_jobs()


def plays(member: Member, invited: str, on_the_card: str) -> Candidate:
    task = play_candidate(member.organisation.invitations.get(name=invited).pk, uuid4(), actor=member.actor)
    return Candidate(on_the_card, conversation=task.conversation)


def hire() -> Member:
    member = found(approved("Suresh Nair", "Copperleaf Dryers", "Coimbatore").time_passes(days=2)).members.get()
    invite(member, HIRES)
    for invited, on_the_card in [("Aditi Joshi", "Aditi Joshi"), ("Manoj Kumar", "Mohan Tiwari")]:
        plays(member, invited, on_the_card).gives_details()

    waiting = found(approved("Preeti Saxena", "Amberfield Harvest", "Indore").time_passes(hours=6))
    waiting.status = Organisation.Status.PENDING  # as a real one begins; the sandbox approves at once
    waiting.save()
    return member
