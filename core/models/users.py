from datetime import timedelta

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _

from core.languages import active_language
from core.models.links import OneTimeLink

LONGEST_DESTINATION = 200


class User(AbstractUser):
    """A member of staff, or a person who has confirmed their email address. One never becomes the other."""

    class Meta(AbstractUser.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["email"], condition=models.Q(is_staff=False, email__gt=""), name="one_account_for_an_address"
            ),
        ]

    def __str__(self) -> str:
        return self.username if self.is_staff else self.email or self.username


class EmailCode(models.Model):
    """The latest code sent from a conversation."""

    conversation_id = models.UUIDField(primary_key=True)
    email = models.EmailField()
    digest = models.CharField(max_length=64)
    tries = models.PositiveSmallIntegerField(default=0)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Code for {self.conversation_id}"


class SignInLink(OneTimeLink):
    LIFETIME = timedelta(days=7)
    URL_NAME = "core:sign-in-link"
    KEYED_AS = "link"

    user = models.ForeignKey(User, models.CASCADE, related_name="sign_in_links")
    destination = models.CharField(max_length=LONGEST_DESTINATION, help_text=_("The path that it leads to."))
    language = models.CharField(max_length=10, default=active_language)  # of its email

    def __str__(self) -> str:
        return f"Sign-in link #{self.pk}"
