from django.db.models import TextChoices


class Result(TextChoices):
    """What came of a partner's request or event."""

    PENDING = "pending"
    APPLIED = "applied"
    UNCHANGED = "unchanged"
    TOO_EARLY = "too_early"
    TOO_LATE = "too_late"
    UNKNOWN_TASK = "unknown_task"
    WRONG_AMOUNT = "wrong_amount"
    UNCONFIRMED = "unconfirmed"
    CONFLICT = "conflict"
    UNAVAILABLE = "unavailable"
    NO_CREDIT = "no_credit"
    FAILED = "failed"


class NotApplied(Exception):
    """The message is for the partner's engineer, and holds nothing personal."""

    def __init__(self, result: Result, message: str) -> None:
        super().__init__(message)
        self.result = result
