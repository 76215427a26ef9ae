import shutil
from types import SimpleNamespace

import pytest

from core.installation import verify_installation


@pytest.mark.parametrize(("free_mb", "status"), [(500, 200), (5, 503), (0, 503)])
def test_a_disk_with_no_room_for_an_upload_is_not_ready_but_still_alive(db, client, monkeypatch, free_mb, status):
    verify_installation()
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=free_mb * 2**20))
    ready = client.get("/readyz")
    assert (ready.status_code, ready.json()["disk"]) == (status, status == 200)
    assert client.get("/healthz").status_code == 200
