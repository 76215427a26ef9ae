from bgv.states import State
from tests.bgv.claimed import COURT, EARLIER_JOB, sell
from tests.bgv.journey import AADHAAR_LINES, EMAIL, EMPLOYMENT, IDENTITY, Candidate, text_pdf, upload

PASSPORT = ["Republic of India", "Passport", "ILANGOVAN ILAKKIYA"]
PERSON = {"name": IDENTITY["name"], "birth_date": IDENTITY["birth_date"], "email": EMAIL}


def uploads(person, lines, id_type):
    files = {"file": upload(text_pdf(*lines))}
    return person.submits("pan_upload_modal", files=files, consent="on", is_own_card="on", id_type=id_type).waits()


def test_with_no_pan_check_a_passport_will_do(harbour):
    sell("court", employment=2)
    assert harbour.get("packages/").json()[0]["counts"] == {"employment": 2, "court": 1}
    asha = harbour.invites().consents().hears("voter ID, driving licence or passport")
    assert harbour.post(asha.path + "card/", file=upload(text_pdf(*PASSPORT)), id_type="passport").status_code == 202
    assert "pan" not in asha.waits().hears("as they are on the document").form("identity")
    asha.submits("identity", **PERSON).submits("employment", **EMPLOYMENT).submits("employment", **EARLIER_JOB)
    asha.submits("court", **COURT).waits().presses("Change my details").presses("Change name or email")
    asha.presses("Never mind").pays_in_sandbox().waits_for_the_sandbox()

    report = harbour.get(asha.path + "report/").json()
    assert (report["id_type"], asha.task.pan, asha.task.pan_hash, len(asha.task.card.pages)) == (
        "passport",
        None,
        "",
        1,
    )
    assert [(each["kind"], each["number"], each["verdict"]) for each in report["checks"]] == [
        ("employment", 1, "Verified"),
        ("employment", 2, "Verified"),
        ("court", 1, "No record found"),
    ]
    assert (report["checks"][1]["claims"], report["checks"][2]["claims"]["name"]) == (EARLIER_JOB, IDENTITY["name"])


def test_aadhaar_is_refused_whatever_it_is_called_and_a_pan_card_still_works(harbour):
    sell("employment")
    asha = uploads(harbour.invites(), AADHAAR_LINES, "voter_id").hears("Aadhaar card", "deleted")
    assert (asha.submits("type_details").state, asha.task.documents.count()) == (State.PAN_UPLOAD_REQUESTED, 0)
    assert asha.uploads().form("identity")["pan"] == IDENTITY["pan"]


def test_a_pan_check_needs_the_pan_card(harbour):
    asha = harbour.invites().consents()
    refused = harbour.post(asha.path + "card/", file=upload(text_pdf(*PASSPORT)), id_type="passport")
    assert (refused.status_code, "id_type" in refused.json()) == (400, True)
    assert uploads(asha, PASSPORT, "passport").state == State.PAN_UPLOAD_REQUESTED


def test_so_does_a_report_that_nobody_asked_for(db):
    sell("employment")
    assert uploads(Candidate(), PASSPORT, "passport").state == State.PAN_UPLOAD_REQUESTED
