import pytest

from tests.bgv.conftest import agency, gateway, payer  # noqa: F401
from tests.onboarding.conftest import company_site  # noqa: F401


@pytest.fixture(autouse=True)
def own_folder(settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "files"
    settings.EMAIL_BACKEND = "core.email.FolderBackend"
