import secrets

from core.models import User


def create_first_administrator() -> tuple[str, str] | None:
    """Returns the username and password, or None if there is staff already."""
    if User.objects.filter(is_staff=True).exists():
        return None
    username, password = "admin", secrets.token_urlsafe(15)
    User.objects.create_superuser(username, email="", password=password)
    return username, password
