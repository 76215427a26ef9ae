import csv
import io
import re
import tracemalloc
import zipfile
from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from bgv.models import Package
from employers.errors import NotAllowed
from employers.lists import tables, workbooks
from employers.lists.columns import guess_columns
from employers.lists.dates import read_date
from employers.lists.headings import meaning_of
from employers.lists.rows import check_rows
from employers.models import Row
from tests.employers.employer import people, workbook

pytestmark = pytest.mark.django_db

SAMPLES = Path(__file__).parent / "lists"
HEADER = ["Name", "Email", "Phone", "Employee ID", "Joining date"]
CLEAN = "Name,Email,Phone,Employee ID,Joining date\nJosé D’Souza,jose@example.com,9876543210,1042,04/01/2027\n"
JOSE = ("José D’Souza", "jose@example.com", "+919876543210", "1042", date(2027, 1, 4), "")


def rows_of(source):
    table = tables.read_file(source) if isinstance(source, bytes) else tables.read_pasted(source)
    return check_rows(table, guess_columns(table)[0], Package.objects.get())


def read(source):
    return [(row.name, row.email, row.phone, row.employee_id, row.joining_date, row.remark) for row in rows_of(source)]


def refusal(source):
    with pytest.raises(NotAllowed) as refused:
        rows_of(source)
    return refused.value.message


FILES = {
    "clean": CLEAN.encode(),
    "semicolons": CLEAN.replace(",", ";").encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "title and empty rows": ("New joiners, January; HR\n\n" + CLEAN.replace("\n", "\n,,,,\n\n")).encode(),
    "other order and names": (
        "S.No,DOJ (dd/mm/yyyy),Official Email,Manager Name,Personal E-mail ID*,Mobile No.,EMP CODE,Candidate's Name\n"
        "1,4-Jan-27,jd@kaveri.example,Asha, JOSE@Example.com ,919876543210.0,1042,José  D’Souza\n"
    ).encode(),
    "name in parts": CLEAN.replace("Name", "First Name,Middle name,Surname").replace("é ", "é,NA,").encode(),
    "name and surname": CLEAN.replace("Name", "Name,Surname").replace("é ", "é,").encode(),
    "full name and surname": CLEAN.replace("Name", "Name,Surname").replace("Souza", "Souza,D’SOUZA").encode(),
    "workbook": workbook(
        Notes=[["Ask Asha"]],
        Empty=[],
        Hires=[["January"], [], HEADER, ["José D’Souza", "jose@example.com", 9876543210, 1042, date(2027, 1, 4)]],
    ),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_file_as_hr_saves_it_reads_like_a_clean_one(kind):
    assert read(FILES[kind]) == [JOSE]


@pytest.mark.parametrize("damage", [{6: 0xFF}, {9: 0x08, 46: 0xFF}], ids=["unknown version", "unreadable name"])
def test_a_workbook_with_a_damaged_index_is_refused_in_words(damage):
    content = bytearray(FILES["workbook"])
    for offset, byte in damage.items():
        content[content.index(b"PK\x01\x02") + offset] = byte
    assert "could not open" in refusal(bytes(content))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("name", ["Zoë", "Renée Müller", "D’Sa", "Iñaki Peña"])
def test_a_name_keeps_its_letters_in_each_encoding_that_excel_writes(name, encoding):
    assert read(f"Name,Email\n{name},a@example.com".encode(encoding))[0][0] == name


def test_an_email_one_slip_from_a_big_provider_gets_a_note():
    slip, right = rows_of("Imran Shaikh, imran@gmial.com\nAsha Rao, asha@gmail.com")
    assert (slip.email, slip.verdict) == ("imran@gmial.com", Row.Verdict.READY)
    assert (slip.remark, right.remark) == ("Did you mean imran@gmail.com?", "")


def test_rows_keep_the_spreadsheets_own_numbers():
    assert [rows_of(FILES[kind])[0].number for kind in ("workbook", "title and empty rows")] == [4, 6]


@pytest.mark.parametrize(
    "pasted",
    [
        "Anu Rao, anu@example.com\n\nBala\tbala@example.com",
        "anu@example.com Anu Rao\n2. Bala - bala@example.com",
        '"Anu Rao" <anu@example.com>; Bala <bala@example.com>',
        "Anu Rao, Senior Engineer, anu@example.com\nE102 | Bala | bala@example.com | Pune",
        "Anu Rao - Sales Lead - anu@example.com\nBala (Intern): bala@example.com",
        "Anu Rao (anu@example.com)\n2) Bala mailto:bala@example.com 9876543210",
        "Name: Anu Rao, Email: anu@example.com\nName: Bala E-mail: bala@example.com",
        "Name,Email (you@example.com)\nAnu Rao,anu@example.com\nBala,bala@example.com",
        "Email\tName\nanu@example.com\tAnu Rao\nmailto:bala@example.com\tBala",
    ],
)
def test_a_pasted_list_needs_no_headings(pasted):
    assert [person[:2] for person in read(pasted)] == [("Anu Rao", "anu@example.com"), ("Bala", "bala@example.com")]


@pytest.mark.parametrize(
    "heading",
    [
        *("Father's Name", "Manager Email", "Email (Manager)", "Email - Reporting Mgr", "hremail", "Name (Spouse)"),
        *("Company Name", "Emergency contact", "Mobile (Father)", "Manager Emp ID", "Previous employee ID"),
        *("No.", "Employee PAN No", "Bank name", "Package (LPA)", "Joining bonus", "Contract End Date"),
    ],
)
def test_a_column_about_someone_or_something_else_is_ignored(heading):
    assert meaning_of(heading) is None


@pytest.mark.parametrize(
    ("field", "headings"),
    {
        "name": "Name (as per Aadhaar), Name of the Employee, EMPNAME, Full Name (First Middle Last), New joinee",
        "first_name": "firstName, Given name, FNAME, First Name [Required]",
        "email": "E-mail ID (Personal), Mail ID, emailaddress, Company Email, Candidate’s E Mail",
        "phone": "Contact No, Mob. No., Employee contact number, phone_number",
        "employee_id": "Badge id, EmpCode, E.Code, Employee #, Staff no., EID",
        "joining_date": "Date joining, D.O.J, dateofjoining, Expected DOJ (dd-mmm-yy), Joined on",
        "package": "Package, BGV package, Package name",
    }.items(),
)
def test_a_heading_is_understood_in_any_order_and_spelling(field, headings):
    meanings = {heading: meaning_of(heading) for heading in headings.split(", ")}
    assert {heading: (each.field, each.is_guess) for heading, each in meanings.items()} == dict.fromkeys(
        meanings, (field, False)
    )


@pytest.mark.parametrize(
    ("sample", "field", "expected"),
    [
        ("manager_email.csv", "email", ["asha@corp.example", "imran@corp.example"]),
        ("personal_blank.csv", "email", ["asha@example.com", "imran@corp.example"]),
        ("two_emails.csv", "email", ["asha@example.com"]),
        ("filtered.xlsx", "name", ["Asha Rao"]),
        ("zero_padded_id.xlsx", "employee_id", ["00001", "00002", "00003"]),
        ("other_headings.xlsx", "employee_id", ["TL-101"]),
        ("other_headings.xlsx", "joining_date", [date(2027, 2, 3)]),
        ("ctc_package.xlsx", "name", ["Asha Rao", "Imran Sait", "Meera Nair"]),
        ("hidden_and_padded.xls", "employee_id", ["00001", "00003"]),
        ("hidden_and_padded.ods", "employee_id", ["00001", "00003"]),
    ],
)
def test_an_ordinary_sheet_gives_the_people_that_its_owner_sees(sample, field, expected):
    rows = rows_of((SAMPLES / sample).read_bytes())
    assert [getattr(row, field) for row in rows] == expected
    assert {row.verdict for row in rows} == {Row.Verdict.READY}


def test_a_cell_is_read_as_its_format_shows_it():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_row("C2", HEADER)
        sheet.write_row("C3", ["Anu", "anu@example.com"])
        sheet.write("F3", 42, book.add_format({"num_format": '"EMP"\\-0000'}))
        sheet.write("G3", date(2027, 2, 1), book.add_format({"num_format": 17}))
    [row] = rows_of(file.getvalue())
    assert (row.employee_id, row.joining_date) == ("EMP-0042", None)
    assert "“Feb 2027” is not a date" in row.remark


def test_a_sheet_with_everyone_hidden_says_so():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, HEADER)
        sheet.write_row(1, 0, ["Anu", "anu@example.com"])
        sheet.set_row(1, options={"hidden": True})
    assert "Everyone in this list is hidden" in refusal(file.getvalue())


def test_people_who_share_a_phone_each_get_a_note():
    assert [(row.verdict, row.remark) for row in rows_of((SAMPLES / "same_phone.csv").read_bytes())] == [
        (Row.Verdict.READY, "The same phone number as row 3."),
        (Row.Verdict.READY, "The same phone number as row 2."),
        (Row.Verdict.DUPLICATE, "The same email as row 2."),
    ]


def test_a_person_listed_twice_under_one_employee_id_is_invited_once():
    rows = rows_of(
        "Name,Email,Emp ID\nAnu,a@example.com,E1\nANU,b@example.com,e1\nBala,c@example.com,E1\n"
        "Dev,d@example.com,New\nDev,e@example.com,New"
    )
    assert [(row.verdict, row.remark) for row in rows] == [
        (Row.Verdict.READY, "The same employee ID as row 4."),
        (Row.Verdict.DUPLICATE, "The same employee ID as row 2."),
        (Row.Verdict.READY, "The same employee ID as row 2."),
        *[(Row.Verdict.READY, "")] * 2,
    ]


@pytest.mark.parametrize(
    ("typed", "kept", "remark"),
    [
        ("234123412346", "234123412346", ""),
        ("2341 2341 2346", "XXXX XXXX 2346", "so it is masked"),
        ("2.34123E+11", "", "Excel cut the employee ID short"),
    ],
)
def test_an_employee_id_is_changed_only_with_a_reason(typed, kept, remark):
    [row] = rows_of(CLEAN.replace("1042", typed))
    assert (row.employee_id, bool(row.remark)) == (kept, bool(remark))
    assert remark in row.remark


def test_a_two_digit_year_far_ahead_is_in_the_last_century():
    [row] = rows_of(CLEAN.replace("04/01/2027", "15/06/98"))
    assert (row.joining_date, row.remark) == (date(1998, 6, 15), "“15/06/98” is taken to be in 1998.")


@pytest.mark.parametrize(
    "text", ["15-20 Jan", "Jan 15-20", "2nd week Feb 2027", "Feb 2027", "after 15 Jan 2027", "15 or 16 Jan", "Q1 2027"]
)
def test_a_span_or_a_rough_time_is_not_a_date(text):
    assert read_date(text) is None


def test_a_heading_with_the_month_first_puts_the_dates_in_doubt():
    [row] = rows_of(CLEAN.replace("Joining date", "DOJ (MM/DD/YYYY)"))
    assert row.joining_date is None
    assert "“DOJ (MM/DD/YYYY)” has the month first" in row.remark


@pytest.mark.parametrize(
    ("old", "new", "remark"),
    [
        ("9876543210", "9.87654E+09", "Excel cut the phone number short"),
        ("9876543210", "98765", "not a phone number"),
        ("04/01/2027", "31/02/2027", "not a date"),
        ("04/01/2027", "01/25/2027", "month first"),
    ],
)
def test_a_doubtful_extra_is_left_out_with_its_cause_and_stops_nobody(old, new, remark):
    [row] = rows_of(CLEAN.replace(old, new))
    assert remark in row.remark
    assert row.verdict == Row.Verdict.READY
    assert not (row.phone and row.joining_date)


def test_one_date_with_the_month_first_puts_the_others_in_doubt():
    first, _second = rows_of(CLEAN + "Anu,anu@example.com,,,01/25/2027")
    assert first.joining_date is None
    assert "01/25/2027" in first.remark


@pytest.mark.parametrize(
    ("line", "remark"),
    [
        ("Anu,a@example.com b@example.com,", "more than one email"),
        ("Anu,anu @example.com,", "not a valid email"),
        ("https://pay.example,a@example.com,", "not look like a name"),
        ("Anu,a@example.com,Gold", "No package called “Gold”"),
    ],
)
def test_a_row_with_a_problem_says_which(line, remark):
    [row] = rows_of(f"Name,Email,Package\n{line}")
    assert row.verdict == Row.Verdict.PROBLEM
    assert remark in row.remark


def test_a_pan_in_the_list_is_never_stored():
    assert "FQZPI3333P" not in str(read("Name,Email,Phone,Emp ID\n" + ",".join(["FQZPI3333P"] * 4))).upper()


def test_a_file_that_cannot_be_read_says_why():
    person = ["Anu", "anu@example.com"]
    assert "no row of headings" in refusal(b"Anu,anu@example.com")
    assert "nobody in this list" in refusal(b"Name,Email\n")
    assert "Line 2 has a quotation mark" in refusal(b'Name,Email\n"Anu,anu@example.com\nBala,bala@example.com')
    assert "(May, June)" in refusal(workbook(May=[HEADER, person], June=[HEADER, person]))
    assert "could not open" in refusal(FILES["workbook"][:900])


def test_five_thousand_people_are_the_limit():
    assert len(tables.read_pasted(people(5000)).numbers) == 5000
    assert "5,000 people at most" in refusal(people(5001))
    assert "larger than 5 MB" in refusal(b"," * (tables.LARGEST_FILE + 1))


def test_a_list_that_starts_further_down_and_across_keeps_its_row_numbers():
    [row] = rows_of(workbook(Hires=[[], [], [None, None, *HEADER], [None, None, "Anu", "anu@example.com"]]))
    assert (row.number, row.name) == (4, "Anu")


def repeating(row, count, header=HEADER):
    """A workbook with that many copies of the row. Writing each cell with xlsxwriter would take ten seconds."""
    small, large = zipfile.ZipFile(io.BytesIO(workbook(Hires=[header, row]))), io.BytesIO()
    with zipfile.ZipFile(large, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in small.namelist():
            text = re.sub(r' r="\w+"', "", small.read(name).decode())  # so that each cell follows the one before
            last_row = text[text.rfind("<row") : text.find("</sheetData>")]
            archive.writestr(name, text.replace(last_row, last_row * count))
    return large.getvalue()


@pytest.mark.parametrize("header", [HEADER, [*HEADER, *["Phone"] * 194]], ids=["unknown columns", "known columns"])
def test_a_workbook_at_the_limits_fits_in_the_child_and_its_bulk_stays_there(header):
    row = ["Anu", "anu@example.com", *["An address, as long as any that an HR system holds. " * 2] * 197]
    widest = repeating(row, 5000, header)
    tracemalloc.start()
    table = tables.read_file(widest)
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(table.numbers) == 5000
    assert peak < 5000 * len("".join(row)) / 5  # of the cells' 100 MB; tracemalloc also counts other threads
    assert "5,000 people at most" in refusal(repeating(row[:2], 5001))


def test_a_workbook_with_more_than_a_million_cells_is_refused():
    assert "workbook is too large" in refusal(workbook(Hires=[HEADER, *[[]] * 5000, [*[None] * 199, "stray"]]))


def test_a_workbook_that_would_fill_the_memory_is_refused():
    padded = io.BytesIO(FILES["workbook"])
    with zipfile.ZipFile(padded, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(workbooks.LARGEST_UNPACKED))
    assert "workbook is too large" in refusal(padded.getvalue())

    far = io.BytesIO()
    with xlsxwriter.Workbook(far) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, HEADER)
        sheet.write("XFD1048576", "stray")
    assert "far from the list" in refusal(far.getvalue())
    assert read(FILES["workbook"]) == [JOSE]


SPELLINGS = ["%d/%m/%Y", "%d-%m-%y", "%d.%m.%Y", "%Y-%m-%d", "%Y-%m-%dT09:30:00", "%d-%b-%y", "%A, %B %d, %Y", "%Y%m%d"]


@given(st.dates(date(1960, 1, 1), date(2035, 12, 31)), st.sampled_from(SPELLINGS))
def test_a_date_reads_back_in_any_usual_spelling(day, spelling):
    assert read_date(day.strftime(spelling)) == day
    assert read_date(str((day - date(1899, 12, 30)).days)) == day


@given(st.text('ab1 @.,;:<>()"-\t\n', max_size=80))
def test_any_pasted_text_gives_rows_with_a_verdict_or_a_refusal(text):
    with suppress(NotAllowed):
        assert all(row.verdict == Row.Verdict.READY or row.remark for row in rows_of(text))


@given(st.lists(st.lists(st.text(max_size=20), max_size=6), max_size=5), st.sampled_from(tables.SEPARATORS))
def test_any_cells_give_rows_that_can_be_stored_or_a_refusal(cells, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([HEADER, *cells])
    with suppress(NotAllowed):
        for row in rows_of(file.getvalue().encode()):
            assert row.verdict == Row.Verdict.READY or row.remark
            assert "\x00" not in row.name + row.email + row.remark
