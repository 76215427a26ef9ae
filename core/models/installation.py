from django.db import models


class Installation(models.Model):
    """One row, made with this installation's secrets and storage. A process that cannot read it back must not start."""

    encrypted_proof = models.TextField()
    signed_proof = models.TextField()
    proof_file = models.CharField(max_length=100)

    def __str__(self) -> str:
        return "Installation"


class Clock(models.Model):
    """One row: the time up to which the system's clock is trusted. See `core.clock`."""

    trusted_until = models.DateTimeField()

    def __str__(self) -> str:
        return "Clock"
