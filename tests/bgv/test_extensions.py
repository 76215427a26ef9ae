import re

from tests.bgv.journey import text_of
from tests.live import ROOT, Server
from tests.production.journeys import fetch, verify

EXAMPLE = {"EXTRA_APPS": "examples.membership", "MEMBERSHIP_PROVIDER": "guild"}
SELL_IT = "from bgv.models import Package; Package.objects.update(check_kinds=['pan', 'address', 'membership'])"
SHOW_NOTICE = "from bgv.models import Consent; print(Consent.objects.get().notice)"


def test_another_apps_check_type_and_provider_run_to_a_report(tmp_path):
    with Server(tmp_path, **EXAMPLE) as server:
        assert server.manage("makemigrations", "--check", "--dry-run").returncode == 0
        assert server.manage("shell", "-c", SELL_IT).returncode == 0
        asha = verify(server)
        report = text_of(fetch(asha, f"/c/{asha.id}/report.pdf").content)
        notice = server.manage("shell", "-c", SHOW_NOTICE).stdout
        assert "membership" in fetch(asha, "/api/schema/").text

    assert re.search("Guild membership.*Membership number G-100", report)
    assert re.search("The number is on the roll.*The Example Guild", report)
    assert "PAN, Address, Guild membership." in notice
    assert "The Example Guild makes checks for us." in notice
    assert any("We pay The Example Guild as soon as you have paid" in message["text"] for message in asha.messages)


def test_another_apps_provider_is_checked_at_start(tmp_path):
    refusal = Server(tmp_path, **EXAMPLE, ADDRESS_PROVIDER="guild").refusal()
    assert "ADDRESS_PROVIDER cannot be guild, which checks only memberships." in refusal


def test_an_outside_service_is_named_only_in_its_own_folder():
    folders = ["bgv", "chat", "config", "console", "core", "employers", "templates"]
    files = [path for folder in folders for path in (ROOT / folder).rglob("*") if path.suffix in (".py", ".html")]
    for name in ("cashfree", "springverify"):
        outside = [path for path in files if not {name, "migrations"} & set(path.relative_to(ROOT).parts)]
        assert [path for path in outside if name in path.read_text().casefold()] == []
