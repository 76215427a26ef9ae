from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from console.privacy.export import sealed_files, zipped
from console.privacy.models import Erasure
from core.audit import audit


class Command(BaseCommand):
    help = "Writes what is held of an erased conversation to an unencrypted archive, for a lawful demand. It is logged."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("reference", help="such as VD-7K2M9QXA")
        parser.add_argument("archive", type=Path, help="such as held.zip")
        parser.add_argument("--reason", required=True, help="for the audit log")

    def handle(self, *args: Any, reference: str, archive: Path, reason: str, **options: Any) -> None:
        erasure = Erasure.objects.filter(conversation__reference=reference.upper(), purged_at=None).first()
        if erasure is None:
            raise CommandError(f"Nothing is held for {reference}: it was never erased, or has been purged.")
        audit("command line", "erasure.unsealed", erasure, conversation_id=erasure.conversation_id, reason=reason)
        try:
            with archive.open("xb") as file:
                file.writelines(zipped(sealed_files(erasure)))
        except OSError as error:
            raise CommandError(f"Could not write {archive}: {error.strerror}.") from error
        self.stdout.write(f"Wrote {archive}. It is not encrypted, and no purge will delete it.")
