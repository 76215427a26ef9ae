from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session

from core.models import User


def end_sessions(user: User) -> None:
    """Signs the user out everywhere."""
    for session in Session.objects.iterator():
        if session.get_decoded().get(SESSION_KEY) == str(user.pk):
            session.delete()
