"""What the directory suggests to a candidate."""

from django.test import Client

from tests.bgv.journey import EDUCATION
from tests.bgv.sources import HR, listed


def suggested(text, kind="employer"):
    return [each["name"] for each in Client().get("/sources/", {"kind": kind, "q": text}).json()["sources"]]


def test_suggestions_match_the_starts_of_words_and_give_no_contact(db, settings):
    settings.SANDBOX = False
    listed("Tata Consultancy Services Ltd.", other_names="T.C.S.", place="Mumbai")
    listed("Tata Steel")
    listed("Tata Example", simulated=True)
    listed(EDUCATION["institution"], kind="institution")
    listed("Émile & Sons")
    assert suggested("tata") == ["Tata Steel", "Tata Consultancy Services Ltd."]
    assert suggested("TCS") == suggested("serv mumbai") == ["Tata Consultancy Services Ltd."]
    assert suggested("émile") == ["Émile & Sons"]
    assert suggested("vaigai", "institution") == [EDUCATION["institution"]]
    assert [suggested(text) for text in ("ata", "", "%", "\0", "vaigai", "a " * 500)] == [[]] * 6
    assert HR not in Client().get("/sources/", {"kind": "employer", "q": "tata"}).text
