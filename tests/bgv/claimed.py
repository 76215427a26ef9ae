"""Claims beyond the default package's, and a way to change what that package covers."""

from bgv.models import Package

EARLIER_JOB = {"employer": "Heron Freight", "role": "Clerk", "started": "2015-06-01", "ended": "2019-03-15"}
REFEREE = {
    "referee": "Meena Kurian",
    "email": "meena@heron.example",
    "relationship": "manager",
    "organisation": "Heron Freight",
    "known_since": 2015,
}
COURT = {"father_name": "Palanivel Ilangovan", "addresses": "7 Marigold Lane, Madurai"}


def sell(*kinds, proofs=(), **counts):
    terms = {"check_kinds": [*kinds, *counts], "check_counts": counts, "required_proofs": list(proofs)}
    Package.objects.filter(is_default=True).update(**terms)
