from django.core.exceptions import ValidationError


class NotAllowed(ValidationError):
    """A step cannot be taken. The message tells the employer, or staff, why."""
