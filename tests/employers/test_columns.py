"""The preview says how a list was read, and the employer can have it read otherwise."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F

from bgv.models import Package
from core.jobs import enqueue
from employers import previews
from employers.errors import NotAllowed
from employers.lists import tables
from employers.models import Batch, Invitation, Row, Sheet
from employers.privacy import erase_person
from tests.dialogue import run_jobs
from tests.employers.employer import Employer, text, workbook
from tests.employers.test_lists import SAMPLES

TWO_EMAILS = (
    b"Name,Personal Email,Official Email,Grade,Aadhaar No,Annual CTC\n"
    b"Anu Rao,anu@example.com,anu@corp.example,Band-Seven,234123412346,850000\n"
)


def chooses(employer, batch, **columns):
    return text(employer.client.post(employer.address("columns", batch), columns, follow=True))


def emails_in(batch):
    return list(batch.ready_rows.order_by("number").values_list("email", flat=True))


def test_the_preview_says_which_column_was_taken_for_what(asha):
    asha.uploads((SAMPLES / "other_headings.xlsx").read_bytes())
    assert "Employee ID: “Badge id”" in asha.page
    assert "Joining date: “Date joining”" in asha.page
    assert "Other columns: Department, Reporting Manager, Contract End Date" in asha.page


@pytest.mark.parametrize(
    ("content", "remark"),
    [
        ((SAMPLES / "filtered.xlsx").read_bytes(), "2 rows are hidden in the sheet"),
        ((SAMPLES / "ctc_package.xlsx").read_bytes(), "“Package” seems to hold salaries"),
        ((SAMPLES / "personal_blank.csv").read_bytes(), "so the other one is used"),
        (b"Resource name,Email\nAnu,anu@example.com", "Name: we guessed that it is “Resource name”"),
        (b"Name,Login\nAnu,anu@example.com", "Email: we guessed that it is “Login”"),
        (b"Name,Email,Mobile,Cell\nAnu,a@example.com,9876543210,9876543211", "took “Mobile”, but it could be “Cell”"),
        (
            workbook(
                May=[["Name", "Email"], ["Anu", "a@example.com"]], June=[["Who", "Email"], ["Dev", "d@x.example"]]
            ),
            "Only the sheet “May” was read",
        ),
        (b"Name,Email,DOJ\nAnu,anu@example.com,03/02/2027", "read with the day first"),
        (b"Name,Email,Offer status\nAnu,anu@example.com,Offer declined", "may not be joining (row 2)"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_whatever_was_guessed_is_remarked_on(asha, content, remark):
    assert asha.uploads(content).ready_rows.exists()
    assert remark in asha.page


def test_a_clean_list_has_no_remarks(asha):
    assert asha.uploads(b"Name,Email,DOJ,Package\nAnu,anu@example.com,25/01/2027,").remarks == []
    assert asha.pastes("Anu Rao, anu@example.com").remarks == []


def test_the_rest_of_a_pasted_line_is_left_out_and_can_be_chosen(asha):
    batch = asha.pastes("Anu, anu@example.com, Rao, 9876543210")
    assert "Please check the name" in asha.page
    assert "first words as the name" in asha.page
    chooses(asha, batch, name="A", email="B", last_name="D", phone="C")
    assert batch.rows.values_list("name", "phone", "remark").get() == ("Anu Rao", "+919876543210", "")


def test_two_pasted_words_are_one_name_and_a_row_that_loses_words_says_so(asha):
    expected = {
        "Asha\tRao\t%s": ("Asha Rao", False),
        "Rao, Bala, %s": ("Rao Bala", False),
        "Rao, Bala <%s>": ("Rao Bala", False),
        '"Asha","Rao","%s"': ("Asha Rao", False),
        "1. Asha, Rao, E101, %s, 9876543210": ("Asha Rao", False),
        "Asha, Rao, Sales, %s": ("Asha Rao", True),
        "Engineering, Asha Rao, %s": ("Engineering", True),
        "Bala - Intern - %s": ("Bala", True),
        "Bala, 15 Feb 2027, %s": ("Bala", True),
        "Bala, %s, Pune": ("Bala", True),
    }
    batch = asha.pastes("\n".join(line % f"hire{number}@example.com" for number, line in enumerate(expected)))
    found = [(row.name, "check the name" in row.remark) for row in batch.ready_rows.order_by("number")]
    assert found == list(expected.values())


@pytest.mark.parametrize(
    "headings", ["Name,Email,Email", "Name,Email (Manager),Recruiter email", "Naam,Email,Official email"]
)
def test_nobody_is_ready_until_a_doubtful_name_or_email_is_chosen(asha, headings):
    batch = asha.uploads(f"{headings}\nAnu,boss@example.com,anu@example.com".encode())
    assert emails_in(batch) == []
    assert "Please choose" in asha.page
    assert "Please choose" not in chooses(asha, batch, name="A", email="C")
    assert [(each.name, each.email) for each in asha.pays_for(batch)] == [("Anu", "anu@example.com")]


def test_a_change_sent_twice_gives_the_same_list(asha):
    batch = asha.uploads(TWO_EMAILS)
    for _ in range(2):
        assert "Email: “Official Email”" in chooses(asha, batch, name="A", email="C", other_email="C")
    assert list(Row.objects.values_list("batch", "email")) == [(batch.pk, "anu@corp.example")]
    assert Batch.objects.count() == 1


@pytest.mark.parametrize(
    ("chosen", "refusal"),
    [
        ({"name": "A"}, "one for the email"),
        ({"name": "A", "email": "B", "phone": "B"}, "one thing only"),
        ({"name": "A", "email": "B", "employee_id": "E"}, "Select a valid choice"),
    ],
)
def test_a_choice_that_cannot_work_is_refused(asha, chosen, refusal):
    batch = asha.uploads(TWO_EMAILS)
    assert refusal in chooses(asha, batch, **chosen)
    assert emails_in(batch) == ["anu@example.com"]


def test_confirm_on_a_page_from_before_the_change_does_nothing(asha):
    batch = asha.uploads(TWO_EMAILS)
    older_page = asha.client.get(batch.get_absolute_url()).text
    shown = dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', older_page))
    chooses(asha, batch, name="A", email="C")
    assert "nothing was confirmed" in text(asha.client.post(asha.address("confirm", batch), shown, follow=True))
    batch.refresh_from_db()
    assert (batch.status, batch.payment) == (Batch.Status.PREVIEW, None)


def test_a_list_that_was_confirmed_meanwhile_keeps_its_rows(asha):
    batch = asha.uploads(TWO_EMAILS)
    sheet = Sheet.objects.get()
    asha.asks_to_pay(batch)
    assert "can no longer be changed" in chooses(asha, batch, name="A", email="C")
    with pytest.raises(NotAllowed):
        previews.change_columns(sheet, {"name": "A", "email": "C"})
    assert list(Row.objects.values_list("email", flat=True)) == ["anu@example.com"]


def test_another_organisation_cannot_change_the_columns(asha):
    batch, other = asha.uploads(TWO_EMAILS), Employer("Other Foods").confirms("ravi@other.example")
    assert other.client.post(other.address("columns", batch), {"name": "A", "email": "C"}).status_code == 404


def test_other_columns_are_encrypted_and_identity_numbers_and_pay_are_not_kept(asha):
    asha.uploads(TWO_EMAILS)
    kept = str(list(Sheet.objects.values("table", "labels")))
    assert "Band-Seven" in kept
    assert "234123412346" not in kept
    assert "850000" not in kept
    with connection.cursor() as cursor:
        for model in (Sheet, Batch, Row):
            cursor.execute(f"SELECT * FROM {model._meta.db_table}")
            assert "Band-Seven" not in str(cursor.fetchall())


def grow_old(asha, batch):
    Sheet.objects.update(created_at=F("created_at") - previews.SHEET_LIFETIME - timedelta(seconds=1))
    assert "To use other columns, give the list again" in asha.reads("batch", batch)
    enqueue("employers.forget_sheets")
    run_jobs()


ENDINGS = {
    "confirmed": lambda asha, batch: asha.asks_to_pay(batch),
    "discarded": lambda asha, batch: asha.posts("discard", batch),
    "erased by an address in any column": lambda asha, batch: erase_person("Anu@corp.example"),
    "old": grow_old,
    "followed by five more": lambda asha, batch: [asha.pastes("Bala, bala@example.com") for _ in range(5)],
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_other_columns_are_forgotten(asha, ending):
    batch = asha.uploads(TWO_EMAILS)
    erase_person("stranger@example.com")
    assert Sheet.objects.filter(batch=batch).exists()
    ENDINGS[ending](asha, batch)
    assert not Sheet.objects.filter(batch=batch).exists()


FIRST_LIST = "Name,Email,Emp ID,Phone\nAnu Rao,anu@exmaple.com,E101,9876543210"


@pytest.mark.parametrize(
    ("corrected", "remark"),
    [
        ("Name,Email,Emp ID\nAnu R,anu@example.com,e101", "this employee ID is already invited"),
        ("Name,Email,Phone\nAnu Rao,anu@example.com,98765 43210", "this name and phone number is already invited"),
        ("Name,Personal email,Work email\nAnu Rao,anu@example.com,anu@exmaple.com", "at their other email"),
    ],
)
def test_a_corrected_email_does_not_invite_and_charge_again(asha, corrected, remark):
    asha.invites(FIRST_LIST)
    assert emails_in(asha.pastes(corrected)) == []
    assert remark in asha.page


def test_an_older_preview_with_the_corrected_email_is_not_charged_either(asha):
    older = asha.pastes(FIRST_LIST.replace("exmaple", "example"))
    asha.invites(FIRST_LIST)
    assert asha.pays_for(older) == []
    assert Invitation.objects.count() == 1


def test_someone_else_with_the_same_phone_or_a_revoked_invitation_does_not_stand_in_the_way(asha):
    [anu] = asha.invites(FIRST_LIST)
    assert emails_in(asha.pastes("Name,Email,Phone\nBala Rao,bala@example.com,9876543210")) == ["bala@example.com"]
    asha.posts("revoke", anu)
    assert emails_in(asha.pastes(FIRST_LIST.replace("exmaple", "example"))) == ["anu@example.com"]


def test_a_retired_package_is_not_offered(asha):
    old = Package.objects.create(name="Basic 2", price=100, fewest_days=1, most_days=2, is_retired=True)
    assert "Basic 2" not in asha.reads("invite")
    assert asha.gives("paste", people="Anu, anu@example.com", package=old.pk) is None
    assert "no longer on offer" in asha.page
    assert emails_in(asha.pastes("Name,Email,Package\nAnu,anu@example.com,Basic 2")) == []
    assert "No package called “Basic 2” is on offer" in asha.page


def test_the_form_states_and_keeps_the_lists_own_limit(asha):
    form = asha.client.get(asha.address("invite"))
    assert "5,000 people and 5 MB" in text(form)
    assert f'data-max-bytes="{tables.LARGEST_FILE}"' in form.text
    assert asha.uploads(b"," * (tables.LARGEST_FILE + 1)) is None
    assert "larger than 5 MB" in asha.page
