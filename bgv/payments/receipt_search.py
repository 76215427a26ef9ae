import re

from django.db.models import Q

# Without its letters, only as it is printed: a shorter number could be anything. The serial is unique by itself.
RECEIPT_NUMBER = re.compile(r"(?:(R|TEST)\W*(?:[A-Z]{4}\W*)?|(?=\d{6}))(\d{1,9})", re.IGNORECASE)


def receipts_matching(term: str) -> Q:
    """By our own number, or by the gateway's id for the payment."""
    matches = Q(capture_id=term)
    if number := RECEIPT_NUMBER.fullmatch(term):
        kinds = [number[1].upper() == "TEST"] if number[1] else [False, True]
        matches |= Q(simulated__in=kinds, serial=int(number[2]))
    return matches
