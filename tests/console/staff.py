"""A member of staff at the console."""

from django.contrib.auth.models import Group
from django.test import Client

from core.models import User

INBOX = "/admin/chat/conversation/"
PASSWORD = "a long staff password"


def hire(role=None, username=None, email=""):
    user = User.objects.create_user(username or role, email, PASSWORD, is_staff=True)
    user.groups.set(Group.objects.filter(name=role))
    return user


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


class Staff:
    def __init__(self, name="meera", role="administrator", email=""):
        self.user = hire(role, name, email)
        self.browser = signed_in(self.user)

    def opens(self, url, **query):
        page = self.browser.get(url, query or None)
        assert page.status_code == 200
        return page

    def lists(self, url=INBOX, **filters):
        return [str(row["conversation"].pk) for row in self.opens(url, **filters).context["rows"]]

    def search_address(self, term):
        return self.browser.post(f"{INBOX}search/", {"q": term}).url

    def finds(self, term, more=""):
        return self.lists(self.search_address(term) + more)

    def reads(self, person):
        return self.opens(f"{INBOX}{person.id}/change/").text

    def diagnoses(self, person):
        return " ".join(each.text for each in self.opens(f"{INBOX}{person.id}/change/").context["findings"])

    def does(self, step, person, **data):
        return self.browser.post(f"{INBOX}{person.id}/{step}/", data)

    def queue(self, slug):
        return [item.opens for _pk, item in self.opens(f"/admin/queues/{slug}/").context["rows"]]

    def takes_step(self, step, record, **data):
        url = f"/admin/{record._meta.app_label}/{record._meta.model_name}/{record.pk}/{step}/"
        return self.browser.post(url, {"reason": "Testing"} | data)
