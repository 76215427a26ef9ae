"""A small directory, and an employer's hires with a check at each step and a request to a source in each state."""

from collections.abc import Callable
from typing import Any

from bgv.evidence.attachments import store_attachment
from bgv.evidence.location import Position, check_to_locate, share_location
from bgv.models import Check, Outcome, Source, SourceRequest
from bgv.sources import answers, approval
from bgv.sources.sending import follow_up
from bgv.steps import staff
from chat.turns import PERSON, open_turn
from console.demo.employer import invite, plays
from console.demo.people import Candidate, Team
from core.pdf import render_pdf
from employers.models import Member

DIRECTORY = [
    (Source.Kind.EMPLOYER, "Example Systems", "Pune", "hr@systems.example", 0),
    (Source.Kind.EMPLOYER, "Sample Freight", "Chennai", "people@freight.example", 0),
    (Source.Kind.INSTITUTION, "Example University", "Mysuru", "registrar@university.example", 50000),
]
IN_PUNE = Position(latitude=18.5204, longitude=73.8567, accuracy=20, reading=1)
SIGNATURE = {"name": "Meera Rao", "title": "HR Manager"}


class Story:
    """A hire whose employment check waits for its source."""

    def __init__(self, candidate: Candidate, team: Team) -> None:
        self.candidate, self.reviewer = candidate, f"staff:{team.reviewer}"

    def begins(self, *, ended: str = "2025-03-31", **changes: dict[str, Any]) -> "Story":
        job = {"source": Source.objects.get(name="Example Systems").pk, "ended": ended}
        self.candidate.gives_details("Analyst (simulate source)", employment=job, **changes)
        return self

    @property
    def check(self) -> Check:
        return self.candidate.task.checks.exclude(source_requests=None).get()

    @property
    def request(self) -> SourceRequest:
        return self.check.source_requests.latest("pk")

    def days_pass(self, days: int) -> "Story":
        self.candidate.time_passes(days=days)
        return self.then(follow_up, self.request.pk, actor="system")

    def source(self, step: Callable[..., None], **arguments: Any) -> "Story":
        return self.then(step, self.request, actor=answers.SOURCE, **arguments)

    def source_answers(self, **corrections: str) -> "Story":
        check = self.check
        found = {field: check.claim.get(field) for field, _label, _shown in check.type.claim_rows(check)}
        return self.source(answers.answer, **SIGNATURE, found=found | corrections)

    def staff(self, step: Callable[..., None], **arguments: Any) -> "Story":
        return self.then(step, self.check, actor=self.reviewer, **arguments)

    def then(self, step: Callable[..., None], *records: Any, actor: str, **arguments: Any) -> "Story":
        with open_turn(self.candidate.id, actor) as turn:
            step(turn, *records, **arguments)
        self.candidate.waits()
        return self


def work_on(member: Member, team: Team) -> None:
    for kind, name, place, email, fee in DIRECTORY:
        listed = {"kind": kind, "name": name, "place": place, "email": email, "fee": fee}
        Source.objects.create(**listed, confirmed_by=f"staff:{team.reviewer}", simulated=True)
    stories: dict[str, Callable[[Story], object]] = {
        "Anika Bose": lambda story: story.begins().days_pass(1).source_answers(),
        "Bharat Menon": lambda story: story.begins().days_pass(3),
        "Charu Dutta": lambda story: story.begins(ended=""),  # a current employer
        "Darshan Gill": lambda story: story.begins().days_pass(8),
        "Esha Kulkarni": lambda story: story.begins().source(answers.decline, why="We answer only by post."),
        "Farid Qureshi": is_referred,
        "Gita Bhatt": lambda story: story.begins().days_pass(2).source_answers(role="Junior analyst"),
        "Hemant Jain": lambda story: story.begins().staff(
            staff.ask_for_more, question="Relieving letter\nLast payslip"
        ),
        "Indu Warrier": is_held,
        "Jatin Arora": awaits_second_review,
        "Kavya Hegde": lambda story: story.candidate.gives_details("Site engineer (simulate major)"),
        "Lalit Sinha": shares_a_location,
    }
    invite(member, list(stories))
    for name, tell in stories.items():
        tell(Story(plays(member, name, name), team))


def is_referred(story: Story) -> None:
    story.begins().source(answers.name_colleague, name="Ravi Nair", email="payroll@systems.example")


def is_held(story: Story) -> None:
    story.begins().then(approval.call_off_request, story.request, actor=story.reviewer)
    story.staff(staff.hold_check, note="The client has asked us to wait until the joining date is fixed.")


def awaits_second_review(story: Story) -> None:
    story.begins().days_pass(1).source_answers(started="2023-09-01")
    finding = "The employer's records show a start in September 2023, fourteen months later than claimed."
    story.staff(staff.record_outcome, outcome=Outcome.MAJOR_DISCREPANCY, finding=finding)


def shares_a_location(story: Story) -> None:
    task = story.candidate.gives_details(address={"street": "12 Sample Road (simulate source)"}).task
    check = check_to_locate(task)
    assert check
    photo = store_attachment(check, render_pdf("console/demo/door.typ", {}))
    story.then(share_location, check, IN_PUNE, [photo], actor=PERSON)
