from django.contrib.auth.backends import ModelBackend

from console.access.signin import must_enrol
from core.models import User


class TwoStepBackend(ModelBackend):
    """Rejects a staff session opened with only a password, such as one from before Vouchdesk became public."""

    def get_user(self, user_id: int) -> User | None:
        user = super().get_user(user_id)
        return None if user is None or must_enrol(user) else user
