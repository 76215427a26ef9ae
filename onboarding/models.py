from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from chat.models import Conversation
from onboarding import drafts
from onboarding.sections import Draft


class SearchMode(models.TextChoices):
    SHOW = "show"
    MERGE = "merge"
    OFF = "off"


class Research(models.Model):
    """What a profile may be written from. Under `show`, Search's text is only in the person's message, never here."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="researches")
    search_mode = models.CharField(max_length=5, choices=SearchMode)
    claims = models.JSONField(default=dict)
    source_texts = models.JSONField(default=dict, help_text=_("What each source says, by its address."))
    source_titles = models.JSONField(default=dict)
    logo = models.TextField(blank=True, help_text=_("From the website: a small JPEG, in Base64."))
    message_seq = models.PositiveIntegerField(null=True, help_text=_("The message that shows it."))
    suggestions_html = models.TextField(blank=True, help_text=_("Google's Search Suggestions, untouched."))
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Research {self.pk}"

    @property
    def draft(self) -> Draft:
        return drafts.load(self.claims)


class Upload(models.Model):
    """A PDF that waits to be read. Once it has been, only its text is kept."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="+")
    file = models.CharField(max_length=100)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Upload {self.pk}"


class Profile(models.Model):
    """It changes only inside a turn of its conversation."""

    conversation = models.OneToOneField(Conversation, models.CASCADE, related_name="profile")
    company_name = models.CharField(max_length=200)
    current = models.ForeignKey("ProfileVersion", models.SET_NULL, null=True, related_name="+")
    approved = models.ForeignKey("ProfileVersion", models.SET_NULL, null=True, related_name="+")
    source_titles = models.JSONField(default=dict, help_text=_("Names for sources whose address says nothing."))
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.company_name

    def get_absolute_url(self) -> str:
        return reverse("onboarding:profile", args=[self.conversation_id])


class ProfileVersion(models.Model):
    """Its content never changes. Undo makes an earlier version the current one again."""

    class Cause(models.TextChoices):
        DRAFTED = "drafted", _("Written from research")
        REVISED = "revised", _("Changed at your request")

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    parent = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    cause = models.CharField(max_length=10, choices=Cause)
    details = models.JSONField(help_text=_("The person's details at the time."))
    claims = models.JSONField(help_text=_("Each section's claims, with their sources."))
    created_at = models.DateTimeField(default=timezone.now)
    approved_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["profile", "number"], name="profile_version_number")]

    def __str__(self) -> str:
        return _("Version %d") % self.number

    @property
    def draft(self) -> Draft:
        return drafts.load(self.claims)

    @property
    def sections(self) -> list[drafts.Json]:
        return drafts.present(self.draft, self.profile.source_titles)

    @property
    def logo(self) -> str:
        """The logo found by the research that this version was written from."""
        researches = Research.objects.filter(conversation=self.profile.conversation_id, created_at__lte=self.created_at)
        return researches.order_by("pk").values_list("logo", flat=True).last() or ""


class ModelCall(models.Model):
    """One call to Gemini, without its text. Until the call ends, its cost is a cautious guess."""

    class Purpose(models.TextChoices):
        PARSE = "parse", _("Reading details")
        ASIDE = "aside", _("Answering an aside")
        RESEARCH = "research", _("Research")
        PROFILE = "profile", _("Writing a profile")
        REVISION = "revision", _("Revising a profile")

    conversation = models.ForeignKey(Conversation, models.SET_NULL, null=True, related_name="model_calls")
    purpose = models.CharField(max_length=10, choices=Purpose)
    model = models.CharField(max_length=100)
    outcome = models.CharField(max_length=20, default="unfinished")
    input_tokens = models.PositiveIntegerField(default=0)
    output_tokens = models.PositiveIntegerField(default=0)
    searches = models.PositiveIntegerField(default=0)
    milliseconds = models.PositiveIntegerField(default=0)
    cost = models.DecimalField(_("estimated cost (USD)"), max_digits=10, decimal_places=6)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.get_purpose_display()} ({self.model})"
