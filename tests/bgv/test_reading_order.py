"""One reader serves everyone, so the order in which it takes uploads matters."""

from bgv import cards
from bgv.models import Document
from bgv.states import State
from core.jobs.dispatch import run_document_jobs
from core.models import Job
from tests.bgv.journey import IDENTITY, Candidate, pan_card, upload
from tests.bgv.test_cards import BILL, pdf, specimen


def sends(card):
    return Candidate().submits("pan_upload_modal", files={"file": upload(card)}, consent="on", is_own_card="on")


def long_pdf():
    return pdf(*[specimen(BILL)] * 3)


def answered_in_order(*people):
    return sorted(people, key=lambda person: person.conversation.messages.latest("pk").pk)


def test_a_card_is_read_before_longer_uploads_whenever_it_came(db):
    first, card, last = sends(long_pdf()), sends(pan_card()), sends(long_pdf())
    run_document_jobs()
    assert answered_in_order(first, card, last) == [card, last, first]
    assert card.looks().state == State.PAN_UPLOADED
    assert set(Job.objects.filter(name="bgv.read_card").values_list("status", "attempts")) == {("done", 1)}


def test_a_card_waits_for_one_page_of_an_upload_that_is_being_read(db, monkeypatch):
    long, arrivals, pages, call = sends(long_pdf()), [], [], cards.reader_process.call

    def watch(function, *arguments):
        if function.endswith("read_card_page"):
            pages.append(arguments[-1])
            arrivals.extend([] if arrivals else [sends(pan_card())])
        return call(function, *arguments)

    monkeypatch.setattr(cards.reader_process, "call", watch)
    run_document_jobs()
    assert pages == [0, 0, 1, 2]
    assert answered_in_order(long, *arrivals) == [*arrivals, long]


def test_the_details_can_be_typed_while_the_card_still_waits(db):
    asha = sends(pan_card()).hears("reading your card")
    asha.waits(only="bgv.offer_typing", early=True).hears("longer than usual").presses("Type the details")
    assert asha.waits().confirms().task.pan == IDENTITY["pan"]
    assert not Document.objects.exists()


def test_typing_is_not_offered_once_the_card_is_read(asha):
    assert asha.uploads().waits(early=True).latest == []
