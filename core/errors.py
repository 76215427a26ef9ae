"""How a call to an outside service can fail. The class says what to do next."""


class ServiceError(Exception):
    """The message is logged and shown to staff, so it never holds personal data or a secret."""


class TemporaryError(ServiceError):
    """Trying again is safe and may help, after `retry_after` seconds if the service named a wait."""

    def __init__(self, message: str, *, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class PermanentError(ServiceError):
    """The same call would fail the same way until someone changes something."""


class UnknownOutcome(ServiceError):
    """A paid call may have gone through. Never repeat it blindly: staff must find out what happened."""
