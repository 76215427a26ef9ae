"""A member of staff at the console."""

import re

from django.contrib.auth.models import Group
from django.test import Client

from core.models import AuditEntry, User

INBOX = "/admin/chat/conversation/"
PASSWORD = "a long staff password"
STALE, REPEAT = "this changed after you opened the page", "already sent and acted on"


def hire(role=None, username=None, email=""):
    user = User.objects.create_user(username or role, email, PASSWORD, is_staff=True)
    user.groups.set(Group.objects.filter(name=role))
    return user


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def step_url(record, step):
    return f"/admin/{record._meta.app_label}/{record._meta.model_name}/{record.pk}/{step}/"


class Form:
    """A page that stays open in a browser, and is sent with what it showed."""

    def __init__(self, browser, page, url):
        self.browser, self.text, self.url = browser, page.text, url
        [self.shown] = set(re.findall(r'name="shown" value="([^"]+)"', page.text))

    def send(self, to=None, **data):
        return self.browser.post(to or self.url, data | {"shown": self.shown})

    def is_refused(self, to=None, **data):
        """Returns the form as it comes back."""
        page = self.send(to, **data)
        assert page.status_code == 200
        return Form(self.browser, page, to or self.url)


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

    def opens_form(self, url):
        return Form(self.browser, self.opens(url), url)

    def takes_step(self, step, record, **data):
        return self.opens_form(step_url(record, step)).send(**{"reason": "Testing"} | data)


def outcomes(action):
    return list(AuditEntry.objects.filter(action=action).order_by("pk").values_list("outcome", flat=True))


def begins(staff, check):
    staff.opens_form(step_url(check, "change")).send(step_url(check, "begin_check"))
    return staff.opens_form(step_url(check, "change"))
