from django.contrib.auth.models import Group
from django.test import Client

from core.models import User

PASSWORD = "a long staff password"


def hire(role=None, username=None):
    user = User.objects.create_user(username or role, password=PASSWORD, is_staff=True)
    user.groups.set(Group.objects.filter(name=role))
    return user


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client
