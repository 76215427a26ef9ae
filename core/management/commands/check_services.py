from typing import Any

from django.core.management import BaseCommand, CommandError

from core.service_tests import Verdict, run_service_tests


class Command(BaseCommand):
    help = "Tries each configured outside service. It makes a few small calls to Gemini, and orders no check."

    def handle(self, *args: Any, **options: Any) -> None:
        styles = {
            Verdict.OK: self.style.SUCCESS,
            Verdict.FAILED: self.style.ERROR,
            Verdict.NOT_SET_UP: self.style.WARNING,
        }
        failed = []
        for result in run_service_tests():
            self.stdout.write(
                f"{result.service}: {styles[result.verdict](result.verdict)}. {result.explanation}".strip()
            )
            if result.verdict == Verdict.FAILED:
                failed.append(result.service)
        if failed:
            raise CommandError(f"Failed: {', '.join(failed)}.")
