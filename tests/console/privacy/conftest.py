import pytest

from tests.onboarding.conftest import company_site, google  # noqa: F401


@pytest.fixture(autouse=True)
def own_emails(settings, tmp_path):
    settings.DATA_DIR, settings.EMAIL_BACKEND = tmp_path, "core.email.FolderBackend"
