"""Which of a table's columns is taken for what, and what the employer should know about that."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from bgv.models import Package
from chat.masking import mask_identifiers, mask_reference
from employers.lists import dates
from employers.lists.headings import Meaning, is_someone_elses, meaning_of, words_of
from employers.lists.languages import offered_languages, read_language
from employers.lists.lines import MOBILE
from employers.lists.tables import Column, Table

Chosen = dict[str, str]  # each field's column, by its letter

FIELDS = {
    "name": gettext_lazy("Name"),
    "email": gettext_lazy("Email"),
    "other_email": gettext_lazy("Email, if that is empty"),
    "phone": gettext_lazy("Phone"),
    "employee_id": gettext_lazy("Employee ID"),
    "joining_date": gettext_lazy("Joining date"),
    "package": gettext_lazy("Package"),
    "language": gettext_lazy("Language"),
    "first_name": gettext_lazy("First name"),
    "middle_name": gettext_lazy("Middle name"),
    "last_name": gettext_lazy("Last name"),
}
# A column is guessed only if most of its cells look like this. The rest are names.
SHAPES = {"email": r"\S@\S", "phone": r"(\d\D?){10}", "joining_date": r"\d\d"}
NAME_SHAPE = r"^[^\d@]+$"
NOT_JOINING = re.compile(r"reject|declin|withdr[ae]w|drop|back(ed)?.?out|no.?show|not (join|select)", re.IGNORECASE)
ROWS_NAMED = 10
SAMPLE_LENGTH = 30


def guess_columns(table: Table, own_packages: Iterable[Package] = ()) -> tuple[Chosen, list[str]]:
    """With a remark on each guess. Between equal columns of names or emails, the choice is left to the employer."""
    chosen, remarks = {}, []
    for field, candidates in rank_columns(table).items():
        (best, letter), *others = candidates
        column = table.columns[letter]
        others = [(meaning, other) for meaning, other in others if table.columns[other].text != column.text]
        rival = next((table.columns[other] for meaning, other in others if meaning == best), None)
        about = {"field": FIELDS[field], "column": column.heading, "rival": rival and rival.heading}
        if field == "package" and holds_salaries(column, own_packages):
            remarks.append(_("“%(column)s” seems to hold salaries, so everyone gets the package you chose.") % about)
            continue
        if rival and field in ("name", "first_name", "email"):
            remarks.append(_("%(field)s: it could be “%(column)s” or “%(rival)s”. Please choose.") % about)
            continue
        chosen[field] = letter
        if rival:
            remarks.append(_("%(field)s: we took “%(column)s”, but it could be “%(rival)s”.") % about)
        elif best.is_guess:
            remarks.append(_("%(field)s: we guessed that it is “%(column)s”. Please check.") % about)
        if field == "email" and others and not others[0][0].is_guess:
            chosen["other_email"] = others[0][1]
    if not table.has_headings and len(table.columns) > len(chosen):
        remarks.append(_("With no headings, we took each line's first words as the name, and left out the rest."))
    return chosen, remarks


def rank_columns(table: Table) -> dict[str, list[tuple[Meaning, str]]]:
    """The columns that each field may be in, best first."""
    candidates = defaultdict(list)
    for letter, column in table.columns.items():
        meaning = meaning_of(column.heading)
        if meaning and (not meaning.is_guess or mostly(column, SHAPES.get(meaning.field, NAME_SHAPE))):
            candidates[meaning.field].append((meaning, letter))
        elif mostly(column, SHAPES["email"]) and not is_someone_elses(column.heading):
            candidates["email"].append((Meaning(is_guess=True, rank=9, field="email"), letter))
    if candidates.keys().isdisjoint({"email", "phone"}):  # ten digits may be anything, so only as a last resort
        for letter, column in table.columns.items():
            if mostly(column, f"^{MOBILE.pattern}$") and not (
                meaning_of(column.heading) or is_someone_elses(column.heading)
            ):
                candidates["phone"].append((Meaning(is_guess=True, rank=9, field="phone"), letter))
    ranked = {field: sorted(found, key=lambda candidate: candidate[0]) for field, found in candidates.items()}
    if "first_name" in ranked and "name" in ranked and ranked["name"][0][0].is_guess:
        del ranked["name"]
    return ranked


def mostly(column: Column, pattern: str) -> bool:
    filled = list(filter(None, column.cells))[:100]
    return 2 * sum(bool(re.search(pattern, cell)) for cell in filled) > len(filled)


def holds_salaries(column: Column, own_packages: Iterable[Package]) -> bool:
    """In India, "package" is also a word for pay."""
    names = {name.casefold() for name in Package.objects.visible(own_packages).values_list("name", flat=True)}
    is_plain = words_of(column.heading) == {"package"}
    return is_plain and mostly(column, r"\d") and names.isdisjoint(map(str.casefold, column.cells))


def is_enough(chosen: Chosen) -> bool:
    return ("email" in chosen or "phone" in chosen) and ("name" in chosen or "first_name" in chosen)


def is_email_undecided(table: Table, guessed: Chosen) -> bool:
    return "email" not in guessed and "email" in rank_columns(table)


def describe_columns(table: Table, chosen: Chosen) -> list[str]:
    used = [f"{label}: “{table.columns[chosen[field]].heading}”" for field, label in FIELDS.items() if field in chosen]
    unused = [column.heading for letter, column in table.columns.items() if letter not in chosen.values()]
    return [*used, _("Other columns: %s") % ", ".join(unused)] if unused else used


def label_columns(table: Table, chosen: Chosen) -> dict[str, str]:
    """For choosing among them: each one's heading and first cell."""
    labels = {}
    for letter, column in table.columns.items():
        mask = mask_reference if letter == chosen.get("employee_id") else mask_identifiers
        sample = Truncator(mask(next(filter(None, column.cells)))).chars(SAMPLE_LENGTH)
        labels[letter] = f"{mask_identifiers(column.heading)} · {sample}"
    return labels


def remarks_on(table: Table, chosen: Chosen) -> Iterator[str]:
    """Remarks that apply whether the columns were guessed or chosen."""
    if not is_enough(chosen):
        yield _(
            "We need a column with each person's own name and one with their own email or mobile. Please choose them."
        )
    if table.sheet:
        yield _("Only the sheet “%s” was read.") % table.sheet
    if table.hidden:
        yield ngettext(
            "%d row is hidden in the sheet, by a filter or by hand, and is left out.",
            "%d rows are hidden in the sheet, by a filter or by hand, and are left out.",
            table.hidden,
        ) % table.hidden  # fmt: skip
    if "joining_date" in chosen:
        column = table.columns[chosen["joining_date"]]
        if dates.is_order_assumed(column.heading, column.cells):
            yield _("Dates are read with the day first: 04/01/2027 is 4 January.")
    if "language" in chosen and not all(map(read_language, set(table.columns[chosen["language"]].cells) - {""})):
        remark = _("We have only these languages: %s. People with another get the one that you chose for the list.")
        yield remark % ", ".join(offered_languages().values())
    for column in table.columns.values():
        if "status" in words_of(column.heading) and (numbers := rows_not_joining(table, column)):
            yield _(
                "By “%(column)s”, some of these people may not be joining (row %(numbers)s). "
                "They are invited too, unless you delete their rows and give the list again."
            ) % {"column": column.heading, "numbers": numbers}


def rows_not_joining(table: Table, status: Column) -> str:
    numbers = [str(row) for row, cell in zip(table.numbers, status.cells, strict=True) if NOT_JOINING.search(cell)]
    return ", ".join(numbers[:ROWS_NAMED]) + "…" * (len(numbers) > ROWS_NAMED)
