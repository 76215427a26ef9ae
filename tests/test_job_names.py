"""Steps queue jobs by name, so no import or type check would catch a wrong one."""

import ast
import re
from functools import cache
from importlib.util import find_spec

from django.contrib.auth.models import Permission

from core.jobs.kinds import known_names
from tests.processes import ROOT

APPS = ["core", "chat", "onboarding", "bgv", "employers", "console"]
JOBS_MODULE = re.compile(r"(?!core)[\w.]+\.jobs(\.\w+)?|core\.jobs\.builtin")
LOOKS_LIKE_A_JOB = re.compile(rf"({'|'.join(APPS)})\.[a-z]+(_[a-z]+)+")
TAKES_A_JOB = {"enqueue", "start_work", "accept_webhook"}

# Rows with these names may still be queued when an installation is upgraded.
RELEASED = {
    "bgv": """create_link delete_unwanted_files fetch_card_for_partner flag_overdue_tasks order_checks
        poll_closed_payments poll_open_payments poll_springverify read_card run_simulated_checks screen_answers_proof
        screen_claims_proof sweep_uploads sync_payment sync_refunds sync_springverify work_on_partner_event
        work_on_payment_webhook work_on_springverify_webhook""",
    "chat": "end_wait",
    "console": "apply_retention email_staff end_forgotten_takeovers index_messages purge_erased",
    "core": "deliver_webhook forget_periodic_jobs send_email send_emails",
    "employers": "follow_up forget_lists send_next_rows wind_up",
    "onboarding": "forget_old_searches interpret_details research_company revise_profile word_an_answer write_profile",
}


@cache
def source():
    """Every syntax node of the apps, with the name of its module."""
    files = [file for app in APPS for file in (ROOT / app).rglob("*.py") if "migrations" not in file.parts]
    return [
        (".".join(file.relative_to(ROOT).with_suffix("").parts), node)
        for file in files
        for node in ast.walk(ast.parse(file.read_text()))
    ]


def imports():
    for module, node in source():
        if isinstance(node, ast.ImportFrom):
            yield from ((module, node.module, f"{node.module}.{each.name}") for each in node.names)
        elif isinstance(node, ast.Import):
            yield from ((module, each.name, each.name) for each in node.names)


def test_every_job_is_declared_in_a_jobs_module():
    declaring = {module for module, _, name in imports() if name in ("core.jobs.job", "core.jobs.periodic")}
    assert "console.jobs" in declaring
    assert {module for module in declaring if not JOBS_MODULE.fullmatch(module)} == set()


def test_no_step_imports_a_jobs_module():
    importing = {module for module, *names in imports() if any(map(JOBS_MODULE.fullmatch, names))}
    assert {module for module in importing if not JOBS_MODULE.fullmatch(module)} == set()


def test_every_job_that_the_source_names_exists(db):
    strings = {node.value for _, node in source() if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    permissions = {".".join(each) for each in Permission.objects.values_list("content_type__app_label", "codename")}
    named = {text for text in strings - permissions if LOOKS_LIKE_A_JOB.fullmatch(text) and not find_spec(text)}
    for _, node in source():
        match node:
            case ast.Call(ast.Name(function) | ast.Attribute(attr=function), [ast.Constant(name), *_]):
                if function in TAKES_A_JOB:
                    named.add(name)
    assert "core.send_email" in named
    assert named - {*known_names()} == set()


def test_every_released_job_still_exists():
    assert {f"{app}.{name}" for app, names in RELEASED.items() for name in names.split()} - {*known_names()} == set()
