"""Lists of people who have only a phone, and the other columns that an employer keeps."""

import pytest

from bgv.models import Package
from employers.lists.columns import guess_columns
from employers.lists.rows import check_rows
from employers.lists.spare_columns import may_keep
from employers.lists.tables import Column, read_file, read_pasted
from employers.models import Row, Sheet
from employers.models.invitations import KeptCell
from employers.privacy import erase_person, export_person
from tests.employers.employer import workbook

pytestmark = pytest.mark.django_db

READY, PROBLEM, DUPLICATE = Row.Verdict.READY, Row.Verdict.PROBLEM, Row.Verdict.DUPLICATE
RAVI, IMRAN = ("Ravi Kumar", "", "+919876543210", READY), ("Imran Sait", "", "+919812345601", READY)
BRANCHES = b"""Name,Email,Mobile,Branch,Cost centre,Notes,Aadhaar
Ravi Kumar,,9876543210,Pune,=CC-1,,2345 6789 0124
Imran Sait,imran@example.com,,Madurai,CC-2,paid to 50100123456789,
"""


def read(table):
    rows = check_rows(table, guess_columns(table)[0], Package.objects.get())
    return [(row.name, row.email, row.phone, row.verdict) for row in rows]


def stored(batch):
    return list(batch.rows.order_by("number").values_list("name", "email", "phone", "verdict"))


@pytest.mark.parametrize(
    "text",
    [
        "Name,Mobile\nRavi Kumar,9876543210\nImran Sait,098123 45601",
        "Riders for January\n\nS.No;Rider name;WhatsApp no\n1;Ravi Kumar;9876543210\n2;Imran Sait;9812345601\n3;;",
        "Name,Email,Mobile\nRavi Kumar,No email,9876543210\nImran Sait,N/A,9812345601",
        "Name,Number\nRavi Kumar,9876543210\nImran Sait,9812345601",
        "Ravi Kumar, 98765 43210, Pune\n2. +91 98123-45601 Imran Sait",
        "Name: Ravi Kumar, Mobile: 9876543210\nImran, Sait, 9812345601",
        "Name,Email,Mobile\nRavi Kumar,jobs@agency.example,9876543210\nImran Sait,Jobs@agency.example,9812345601",
    ],
)
def test_a_name_and_a_mobile_number_are_enough(text):
    assert read(read_pasted(text)) == [RAVI, IMRAN]


def test_a_workbook_of_phones_is_read_beside_a_sheet_of_notes():
    riders = [["Name", "Mobile"], ["Ravi Kumar", 9876543210]]
    assert read(read_file(workbook(Notes=[["Package", "Price"], ["Basic", 9876500000]], Riders=riders))) == [RAVI]


@pytest.mark.parametrize("cells", [",", ",12345", ",011 2345 6789", "ravi.example.com,9876543210"])
def test_a_landline_or_a_mistyped_email_is_not_enough(cells):
    assert read(read_pasted(f"Name,Email,Mobile\nRavi Kumar,{cells}"))[0][3] == PROBLEM


def test_one_person_needs_no_email(asha):
    assert asha.gives("person", name="Ravi Kumar") is None
    assert "no mobile number to use instead" in asha.page
    assert stored(asha.gives("person", name="Ravi Kumar", phone="98765 43210")) == [RAVI]


def test_nobody_is_taken_to_have_no_email_while_its_column_is_undecided(asha):
    batch = asha.uploads(b"Name,Email,Email,Mobile\nRavi Kumar,a@example.com,b@example.com,9876543210")
    assert not batch.ready_rows.exists()


def test_a_members_email_or_one_given_for_someone_else_is_not_used(asha):
    asha.invites("Meena, jobs@agency.example, 9000000001")
    batch = asha.pastes(f"Ravi Kumar, {asha.email}, 9876543210\nImran Sait, jobs@agency.example, 9812345601")
    assert stored(batch) == [RAVI, IMRAN]
    assert "belongs to a member" in asha.page
    assert "given for other people too" in asha.page


def test_repeats_are_found_by_phone_within_and_between_lists(asha):
    first = asha.pastes("Ravi Kumar, 9876543210\nRAVI KUMAR, +91 98765 43210\nImran Sait, 9812345601")
    assert [row[3] for row in stored(first)] == [READY, DUPLICATE, READY]
    asha.posts("revoke", next(each for each in asha.pays_for(first) if each.name == "Imran Sait"))

    second = asha.pastes("ravi kumar, 9876543210\nImran Sait, 9812345601\nSita Kumar, 9876543210\nDev, 9000000002")
    assert [row[3] for row in stored(second)] == [DUPLICATE, DUPLICATE, READY, READY]
    assert "is already invited with this phone number" in asha.page
    assert len(asha.pays_for(second)) == 2
    assert not asha.organisation.invitations.filter(is_replaced=True).exists()
    assert stored(asha.gives("person", name="Imran Sait", phone="9812345601")) == [IMRAN]
    assert stored(asha.pastes("Ravi Kumar, ravi@example.com, 9876543210"))[0][3] == DUPLICATE


def keeps(asha, *letters):
    batch = asha.uploads(BRANCHES)
    asha.page = asha.posts("confirm", batch, shown=asha.is_shown(batch), keep=letters)
    return batch


def test_no_other_column_is_kept_by_default(asha):
    asha.pays_for(asha.uploads(BRANCHES))
    assert not KeptCell.objects.exists()
    assert not Sheet.objects.exists()
    assert "Branch" not in asha.exports()[0]


def test_ticked_columns_are_filtered_exported_and_erased(asha):
    ravi, _imran = asha.pays_for(keeps(asha, "D", "E"))
    assert "Branch Pune" in asha.reads("candidate", ravi).replace("BranchPune", "Branch Pune")
    assert [(row["Name"], row["Cost centre"]) for row in asha.exports(**{"column:Branch": "Pune"})] == [
        ("Ravi Kumar", "'=CC-1")
    ]
    assert "Ravi" not in asha.reads("board", **{"column:Branch": "Madurai"})
    assert "Nobody matches" in asha.reads("board", **{"column:Branch": "Madurai", "column:Cost centre": "=CC-1"})
    assert "No link is waiting" in asha.reads("links", **{"column:Branch": "Madurai"})
    assert [row["Name"] for row in asha.exports(q="madu")] == ["Imran Sait"]

    assert {"heading": "Branch", "text": "Madurai"} in export_person("imran@example.com")["kept_columns"]
    erase_person("imran@example.com")
    assert {cell.invitation for cell in KeptCell.objects.all()} == {ravi}


def test_a_kept_column_takes_no_heading_that_the_export_has(asha):
    batch = asha.uploads(b"Name,Mobile,Step\nRavi Kumar,9876543210,Induction")
    asha.posts("confirm", batch, shown=asha.is_shown(batch), keep="C")
    asha.pays_for(batch)
    [row] = asha.exports()
    assert (row["Step (yours)"], row["Step"]) == ("Induction", "Link to pass on")


@pytest.mark.parametrize("letter", ["F", "G", "C", "ZZ"])
def test_a_column_that_was_not_on_offer_confirms_nothing(asha, letter):
    batch = keeps(asha, "D", letter)
    batch.refresh_from_db()
    assert "cannot be kept" in asha.page
    assert batch.status == "preview"
    assert [row.kept for row in batch.rows.all()] == [{}, {}]


@pytest.mark.parametrize("heading", ["Voter ID", "DL No.", "A/c no", "PF/ESI", "UPI", "Driving Licence"])
def test_a_column_is_refused_by_its_heading(heading):
    assert not may_keep(Column(heading, "pending"))


@pytest.mark.parametrize(
    "cell",
    ["ABCPV1234D", "pan abcpv 1234 d", "2345 6789 0124", "२३४५६७८९०१२४", "XXXX XXXX 0124", "50100123456789",
     "5.01001E+13", "HDFC0001234", "XYZ1234567", "K1234567", "MH12 20110012345", "ravi@okaxis"],
)  # fmt: skip
def test_a_column_is_refused_for_one_cell(cell):
    assert not may_keep(Column("Notes", f"Pune\n{cell}"))


def test_ordinary_cells_may_be_kept():
    cells = [
        "Pune",
        "हिन्दी",
        "CC-4100",
        "41002200",
        "2027-01-04 10:30:00",
        "04/01/2027",
        "560001",
        "lead@kaveri.example",
    ]
    assert may_keep(Column("Details", "\n".join(cells)))
