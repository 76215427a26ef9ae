"""What a column's heading means. Every word counts, so that "Email (Manager)" is not "Email"."""

import re
from collections.abc import Iterable
from typing import NamedTuple


class Wording:
    """A heading has all the words of a phrase. An unlisted word makes it a guess, and rules out a `weak` phrase."""

    def __init__(self, phrases: str, *, weak: str = "", harmless: str = "", ranks: str = "") -> None:
        self.phrases = [set(phrase.split()) for phrase in phrases.split(",") if phrase]
        self.weak_phrases = [set(phrase.split()) for phrase in weak.split(",") if phrase]
        self.ranks = {word: int(rank) for word, rank in re.findall(r"(\w+)([+-]\d)", ranks)}
        self.words = set(harmless.split()).union(self.ranks, *self.phrases, *self.weak_phrases)


SPARE = "alternate+3 alternative+3 alt+3 secondary+3 other+3 2+3 3+4"
OFFICIAL = "official+1 work+1 office+1 company+1 corporate+1 business+1"
# The lowest rank wins. A new hire can read their personal email, but not yet the official one.
WORDINGS = {
    "email": Wording(
        "email, mail, gmail",
        harmless="e id address contact communication primary 1",
        ranks=f"personal-1 private-1 home-1 {OFFICIAL} {SPARE}",
    ),
    "first_name": Wording("first name, given name, fname, forename", harmless="legal"),
    "middle_name": Wording("middle name, middle initial, mname", harmless="legal"),
    "last_name": Wording("last name, family name, surname, lname", harmless="legal"),
    "name": Wording(
        "name",
        weak="person, candidate, employee, applicant, joiner, joinee, new hire, rider",
        harmless="complete first middle last surname and card",
        ranks="pan-3 legal-2 aadhaar-1 aadhar-1 full-1 name-1 display+1 preferred+2",
    ),
    "joining_date": Wording(
        "doj, joining date, join date, joined date, hire date, hired date, start date, onboarding date",
        weak="joining, joined, hired",
        harmless="on dd mm mmm yy yyyy employment",
        ranks="actual-1 confirmed-1 revised-1 expected+1 tentative+1 proposed+1 planned+1",
    ),
    "phone": Wording(
        "mobile, mob, cell, phone, telephone, whatsapp, whats app",
        weak="contact, tel, ph",
        harmless="no num number primary 1",
        ranks=f"mobile-1 mob-1 cell-1 personal-1 whatsapp+1 whats+1 home+1 {OFFICIAL} {SPARE}",
    ),
    "employee_id": Wording(
        "",
        weak=", ".join(
            f"{whose} {what}"
            for whose in ("employee", "emp", "e", "staff", "badge", "personnel", "payroll", "associate", "worker",
                          "rider", "candidate", "applicant")
            for what in ("id", "code", "no", "num", "number", "#")
        ),
        ranks="badge+1 payroll+1 candidate+2 applicant+2",
    ),
    "package": Wording(
        "",
        weak="package",
        harmless="name type background",
        ranks="bgv-1 verification-1 check-1 screening-1",
    ),
    "language": Wording("", weak="language, bhasha", harmless="preferred invitation communication"),
}  # fmt: skip


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


HARMLESS = word_set(
    "employee emp candidate applicant staff associate intern joiner joinee rider new hire your the of s required "
    "optional"
)
SOMEONE_ELSES = word_set(
    "manager mgr supervisor reporting reports rm lead head hod boss approver hr hrbp recruiter interviewer buddy "
    "mentor spoc poc referrer referred referral referee reference ref emergency father mother parent guardian spouse "
    "husband wife nominee relative company employer organisation organization vendor agency client college school "
    "university institute department dept project team branch job previous prev old"
)
NEVER_NEEDED = word_set("aadhaar aadhar adhar uid pan uan passport bank account ifsc salary ctc lpa password birth dob")
VOCABULARY = HARMLESS.union(SOMEONE_ELSES, NEVER_NEEDED, *(wording.words for wording in WORDINGS.values()))
KNOWN_WORD = re.compile("|".join(sorted(VOCABULARY, key=len, reverse=True)))


class Meaning(NamedTuple):
    """The best one sorts first."""

    is_guess: bool
    rank: int
    field: str


def words_of(heading: str) -> set[str]:
    """Also reads "D.O.J", "EmpCode" and "dateofjoining". Of "as per …", only whether it is the PAN card matters."""
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])|\[column \w+\]$", " ", heading).casefold()
    text = re.sub(r"(?<=\b[a-z])\. ?(?=[a-z]\b)", "", text)
    text = re.sub(r"(?<![a-z])as[ _]?(?:per|on|in)(?![a-z])[^)]*", lambda source: " pan" * ("pan" in source[0]), text)
    words = set()
    for run in re.findall(r"[^\W\d_]+|\d+|#", text):
        parts = KNOWN_WORD.findall(run)
        words |= set(parts) if "".join(parts) == run else {run}
    return words


def meaning_of(heading: str) -> Meaning | None:
    words, meanings = words_of(heading), []
    for field, wording in WORDINGS.items():
        unexplained = words - wording.words - HARMLESS
        phrases = wording.phrases if unexplained else wording.phrases + wording.weak_phrases
        if any(phrase <= words for phrase in phrases) and unexplained.isdisjoint(SOMEONE_ELSES | NEVER_NEEDED):
            meanings.append(Meaning(bool(unexplained), sum(wording.ranks.get(word, 0) for word in words), field))
    return min(meanings, key=lambda meaning: meaning.is_guess, default=None)


def is_someone_elses(heading: str) -> bool:
    return not words_of(heading).isdisjoint(SOMEONE_ELSES)


def is_never_needed(heading: str) -> bool:
    return not words_of(heading).isdisjoint(NEVER_NEEDED) and meaning_of(heading) is None


def fields_in(headings: Iterable[str]) -> set[str]:
    return {meaning.field for heading in headings if (meaning := meaning_of(heading))}
