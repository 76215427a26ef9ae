from django.conf import settings
from django.core.management.base import CommandParser
from django.core.management.commands import makemessages

ENGLISH_ONLY = settings.BASE_DIR / "locale/english-only.txt"


class Command(makemessages.Command):
    help = "Gathers what candidates and founders read into the catalogues. Needs GNU gettext."
    msgmerge_options = ["--quiet", "--update", "--backup=none", "--no-fuzzy-matching"]

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        ignored = [line for line in ENGLISH_ONLY.read_text().splitlines() if line and not line.startswith("#")]
        parser.set_defaults(ignore_patterns=ignored, add_location="file", no_obsolete=True, no_wrap=True)
