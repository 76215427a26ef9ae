import pytest

from bgv.models import Package
from bgv.states import State
from tests.bgv.claimed import COURT, EARLIER_JOB, REFEREE, sell
from tests.bgv.journey import AADHAAR_LINES, ADDRESS, EDUCATION, EMAIL, EMPLOYMENT, Candidate, text_pdf, upload
from tests.console.staff import Staff, step_url

pytestmark = pytest.mark.django_db

FIRST_JOB = {"employer": "Ibis Stores", "role": "Trainee", "started": "2012-01-01", "ended": "2015-05-31"}


def at_the_claims():
    return Candidate().types_the_card().confirms()


def proof(*lines):
    return {"proof": upload(text_pdf(*lines or ["Relieving letter"]))}


def offered(person):
    return [button["label"] for button in person.messages[-1]["buttons"]]


def test_each_claim_is_a_check_with_its_own_outcome_and_proof():
    sell("pan", "reference", "court", employment=3)
    asha = Candidate().hears("PAN, Employment (up to 3), Reference, Court record").types_the_card().confirms()
    asha.hears("1 of up to 3").submits("employment", **EMPLOYMENT).hears("before that", "2 of up to 3")
    assert asha.form("employment")["employer"] is None
    assert "already given" in asha.is_refused("employment", **EMPLOYMENT)
    asha.submits("employment", files=proof(), **EARLIER_JOB | {"role": "simulate minor"}).waits()
    asha.presses("No other employer").submits("reference", **REFEREE).submits("court", **COURT)
    asha.waits().pays_in_sandbox().waits_for_the_sandbox()

    assert [(check.title, check.verdict, check.documents.count()) for check in asha.task.checks][1:] == [
        ("Employment 1: Kestrel Logistics", "Verified", 0),
        ("Employment 2: Heron Freight", "Minor discrepancy", 1),
        ("Employment 3", "Not applicable", 0),
        ("Reference", "Verified", 0),
        ("Court record", "No record found", 0),
    ]
    report = asha.reads_report()
    assert all(said in report for said in ("Heron Freight", "No other employer", "No record found", "Palanivel"))


def test_having_no_employer_leaves_none_to_ask_for_until_one_is_named():
    sell("pan", employment=3)
    asha = at_the_claims().presses("No previous employer").waits().presses("Change my details")
    assert offered(asha) == ["Change name, PAN or email", "Change employment 1", "Nothing"]
    asha.presses("Change employment 1").submits("employment", **EMPLOYMENT).hears("2 of up to 3")
    asha.submits("employment", **EARLIER_JOB).submits("employment", **FIRST_JOB)
    assert asha.state == State.AWAITING_PAYMENT


def test_changing_one_of_several_claims_leaves_the_others():
    sell("pan", employment=2)
    asha = at_the_claims().submits("employment", files=proof(), **EMPLOYMENT).waits()
    asha.submits("employment", **EARLIER_JOB).waits().says("I want to change my employer").hears("What would you like")
    assert asha.presses("Change employment 2").form("employment")["employer"] == "Heron Freight"
    task = asha.submits("employment", **FIRST_JOB).task
    assert (task.claims, task.documents.screened().count()) == (
        {"employment": EMPLOYMENT, "employment:2": FIRST_JOB},
        1,
    )


@pytest.mark.parametrize("words", ["no", "this was my first job"])
def test_typed_words_only_offer_to_skip_the_later_claims(words):
    sell("pan", employment=2)
    asha = at_the_claims().submits("employment", **EMPLOYMENT).says(words).hears("Is there no other?")
    assert asha.task.claims == {"employment": EMPLOYMENT}
    assert asha.says("yes").task.claims == {"employment": EMPLOYMENT, "employment:2": {}}


def test_a_first_claim_cannot_be_skipped_as_a_later_one_can():
    sell("pan", education=2)
    assert at_the_claims().submits("no_more").task.to_collect == ["education", "education:2"]


def test_a_required_proof_cannot_be_left_out_or_gone_round():
    sell("pan", "education", proofs=["education"])
    asha = Candidate().hears("Proof needed for: Education").types_the_card().confirms()
    assert "add a proof" in asha.is_refused("education", **EDUCATION)
    asha.submits("education", files=proof(*AADHAAR_LINES), **EDUCATION).waits().hears("Aadhaar")
    assert "add a proof" in asha.is_refused("education", **EDUCATION)
    assert asha.submits("keep_details").task.to_collect == ["education"]

    asha.submits("education", files=proof(), **EDUCATION).waits().submits("change_details", detail="education")
    assert "proof of the new details" in asha.is_refused("education", **EDUCATION | {"year": 2002})
    assert asha.submits("education", **EDUCATION).state == State.AWAITING_PAYMENT


def test_a_proof_outlasts_a_change_of_contact():
    sell("pan", "employment", proofs=["employment"])
    asha = at_the_claims().submits("employment", files=proof(), **EMPLOYMENT).waits()
    asha.submits("change_details", detail="employment").submits(
        "employment", **EMPLOYMENT, hr_email="hr@kestrel.example"
    )
    assert (asha.state, asha.waits().task.documents.screened().count()) == (State.AWAITING_PAYMENT, 1)


def test_a_source_gets_its_contact_and_confirms_only_the_rest():
    sell("pan", "employment", "education", "reference")
    hr, code = {"hr_email": "HR@Kestrel.example", "hr_phone": "044 2345 6789"}, "234567890124"  # passes as Aadhaar
    asha = at_the_claims().submits("employment", **EMPLOYMENT, **hr, employee_code="K-104")
    asha.submits("education", **EDUCATION, roll_number=code).submits("reference", **REFEREE)
    _pan, job, degree, reference = asha.waits().pays_in_sandbox().waits().task.checks

    contact = job.type.contact(job)
    assert (contact.name, contact.email, contact.phone) == ("Kestrel Logistics", "hr@kestrel.example", "+914423456789")
    assert [row[2] for row in job.type.claim_rows(job)][2:] == ["1 April 2019", "K-104", "Still works there"]
    assert degree.claim["roll_number"] == code
    assert [row[2] for row in reference.type.claim_rows(reference)] == ["Manager", "Heron Freight", "2015"]


@pytest.mark.parametrize(
    ("kind", "claim", "field"),
    [
        ("employment", EMPLOYMENT | {"hr_email": EMAIL.upper()}, "hr_email"),
        ("employment", EMPLOYMENT | {"hr_phone": "12345"}, "hr_phone"),
        ("employment", EMPLOYMENT | {"employee_code": "2345 6789 0124"}, "employee_code"),
        ("employment", EARLIER_JOB | {"may_contact": "on"}, "ended"),
        ("education", EDUCATION | {"roll_number": "FQZPI3333P"}, "roll_number"),
        ("reference", REFEREE | {"email": EMAIL}, "email"),
        ("reference", REFEREE | {"known_since": 1970}, "known_since"),
        ("court", COURT | {"father_name": " "}, "father_name"),
    ],
)
def test_a_slip_is_refused_at_its_field(kind, claim, field):
    sell("pan", kind)
    assert f"'{field}'" in at_the_claims().is_refused(kind, **claim)


def test_one_referee_cannot_count_as_two():
    sell("pan", reference=2)
    assert "already named" in at_the_claims().submits("reference", **REFEREE).is_refused("reference", **REFEREE)


def test_sample_details_fill_any_package():
    sell("pan", "court", address=2, employment=2, education=2, reference=2)
    asha = at_the_claims().presses("Use sample details").waits().pays_in_sandbox().waits_for_the_sandbox()
    assert (asha.state, asha.task.checks.filter(outcome="not_applicable").count()) == (State.REPORT_READY, 4)


@pytest.mark.parametrize("detail", ["identity", "address", "employment", ""])
@pytest.mark.parametrize("words", ["Never mind", "nevermind", "actually keep it", "leave it like it was"])
def test_never_mind_returns_to_pay_now_with_what_was_given(detail, words):
    asha = Candidate().reaches_pay_now()
    link, claims = asha.link("Pay Now"), asha.task.claims
    asha.submits("change_details", detail=detail).says(words).hears("kept what you gave", "costs")
    assert (asha.state, asha.link("Pay Now"), asha.task.claims) == (State.AWAITING_PAYMENT, link, claims)


def test_never_mind_starts_the_checks_if_the_payment_came_meanwhile():
    asha = Candidate().reaches_pay_now().presses("Change my details").presses("Change address")
    assert asha.pays_in_sandbox().waits().presses("Never mind").waits().state == State.VERIFICATION_IN_PROGRESS


def test_never_mind_skips_nothing_that_was_not_given():
    asha = at_the_claims().submits("address", **ADDRESS)
    assert "Never mind" not in offered(asha)
    asha.says("never mind").submits("change_details", detail="address").presses("Never mind")
    assert asha.task.to_collect == ["employment", "education"]


PACKAGE = {"name": "Senior", "check_kinds": ["employment", "court"], "price": 999, "fewest_days": 3, "most_days": 9}


def test_staff_say_how_many_claims_a_package_covers():
    meera = Staff()
    meera.opens_form("/admin/bgv/package/add/").send(**PACKAGE, employment_count=3, required_proofs=["employment"])
    senior = Package.objects.get(name="Senior")
    assert (senior.counts, senior.required_proofs) == ({"employment": 3, "court": 1}, ["employment"])

    older = meera.opens_form(step_url(senior, "change"))
    meera.opens_form(step_url(senior, "change")).send(**PACKAGE, employment_count=2, required_proofs=["employment"])
    older.is_refused(**PACKAGE, employment_count=3, required_proofs=["employment"])


@pytest.mark.parametrize(
    "slip",
    [{"employment_count": 6}, {"education_count": 2}, {"required_proofs": ["court"]}, {"required_proofs": ["address"]}],
)
def test_a_package_cannot_ask_for_what_it_does_not_check(admin_client, slip):
    assert admin_client.post("/admin/bgv/package/add/", PACKAGE | slip).context["adminform"].form.errors.keys() == {
        *slip
    }
