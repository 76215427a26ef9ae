"""Times an employer's preview, sending and board at three sizes: `python -m benchmarks.employers`.

It runs the real views and jobs in one process, on a throwaway SQLite database, and writes emails to a folder.
"""

import argparse
import io
import logging
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from datetime import date
from math import ceil

import django
import xlsxwriter
from django.core.management import call_command

HEADINGS = ["Candidate Name", "Email ID", "Mobile No", "Emp Code", "DOJ"]


def spreadsheet(count: int, *, has_emails: bool) -> io.BytesIO:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "dd/mm/yyyy"}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, HEADINGS)
        for n in range(1, count + 1):
            email = f"hire{n}.{count}@example.com" if has_emails else ""
            sheet.write_row(n, 0, [f"Hire {n}", email, 9876500000 + n, n, date(2027, 1, 4)])
    file.seek(0)
    file.name = "hires.xlsx"
    return file


class Timings(dict[str, tuple[float, float]]):
    """Milliseconds by the clock, and of this process's CPU, which a busy machine changes less."""

    @contextmanager
    def of(self, step: str) -> Iterator[None]:
        clock, cpu = time.perf_counter(), time.process_time()
        yield
        spent_clock, spent_cpu = self.get(step, (0, 0))
        self[step] = spent_clock + 1000 * (time.perf_counter() - clock), spent_cpu + 1000 * (time.process_time() - cpu)


def measure(count: int, *, has_emails: bool) -> Timings:
    from django.conf import settings
    from django.test import Client
    from django.utils import timezone

    from bgv.models import Package
    from core.jobs.running import attempt
    from core.models import Email, Job
    from core.signin import account_for
    from employers.models import Organisation
    from employers.views.phone_links import LINKS_ON_A_PAGE

    timings = Timings()

    def run_jobs() -> None:
        while (
            job := Job.objects.filter(status=Job.Status.QUEUED, due_at__lte=timezone.now()).order_by("due_at").first()
        ):
            steps = {"employers.send_next_rows": "make the invitations", "core.send_emails": "deliver the emails"}
            with timings.of(steps.get(job.name, "take the payment")):
                attempt(job.pk)

    organisation = Organisation.objects.create(name="Kaveri", simulated=True, status=Organisation.Status.APPROVED)
    user, client = account_for("hr@example.com"), Client(SERVER_NAME=settings.HOST)
    organisation.members.create(email=user.email, user=user, joined_at=timezone.now())
    client.force_login(user)
    board, upload = (
        organisation.get_absolute_url(),
        {"file": spreadsheet(count, has_emails=has_emails), "package": Package.objects.get().pk},
    )

    with timings.of("upload and preview"):
        client.post(board + "invite/", upload, follow=True)
    client.post(organisation.batches.get().get_absolute_url() + "confirm/")
    run_jobs()
    while payment := organisation.batches.get().payments.filter(status="open").first():  # a large sum has several
        client.post(payment.url)
        run_jobs()
    assert organisation.invitations.count() == count
    assert not Email.objects.filter(sent_at=None).exists()
    for step, address in {"board": "", "search the board": "?q=hire+7", "export": "candidates.csv"}.items():
        with timings.of(step):
            assert client.get(board + address).status_code == 200
    for page in range(0 if has_emails else ceil(count / LINKS_ON_A_PAGE)):
        with timings.of("all the QR codes"):
            assert "<svg" in client.get(f"{board}links/?page={page + 1}").text
    return timings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[40, 500, 5000])
    parser.add_argument("--phones", action="store_true", help="nobody on the list has an email")
    options = parser.parse_args()
    sizes, has_emails = options.sizes, not options.phones
    with tempfile.TemporaryDirectory() as folder:
        path = os.environ["PATH"]
        os.environ.clear()  # so that it can reach no real database, gateway or mail server
        os.environ.update(PATH=path, DATA_DIR=folder, DJANGO_SETTINGS_MODULE="config.settings")
        with chdir(folder):  # away from any .env
            django.setup()
        logging.disable(logging.INFO)
        call_command("migrate", verbosity=0)
        measure(1, has_emails=has_emails)  # imports and templates are loaded once in a server's life
        results = [measure(size, has_emails=has_emails) for size in sizes]
    print(f"{'ms (CPU ms)':<22}", *(f"{size:>18,}" for size in sizes))
    for step in results[0]:
        print(f"{step:<22}", *("{:,.0f} ({:,.0f})".format(*timings[step]).rjust(18) for timings in results))


if __name__ == "__main__":
    main()
