"""Each catalogue translates all that candidates and founders read, and keeps its placeholders."""

import re
import shutil
from collections import Counter

import polib
import pytest
from django.conf import settings
from django.core.management import call_command

PACKAGES = ("config", "core", "chat", "onboarding", "bgv", "employers", "console", "templates")
CATALOGUES = sorted(settings.LOCALE_PATHS[0].glob("*/LC_MESSAGES/django.po"))
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[.\d]*[sdf%]|\{\w*\}|</?\w+[^>]*>")

each_catalogue = pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.parts[-3])


def messages_in(catalogue):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in catalogue}


def translations_of(entry):
    return [entry.msgstr_plural[form] for form in sorted(entry.msgstr_plural)] or [entry.msgstr]


@pytest.fixture(scope="module")
def in_the_source(tmp_path_factory):
    if not shutil.which("xgettext"):
        pytest.skip("GNU gettext is not installed")
    copy = tmp_path_factory.mktemp("source")  # makemessages writes beside what it reads
    for package in PACKAGES:
        shutil.copytree(settings.BASE_DIR / package, copy / package, ignore=shutil.ignore_patterns("__pycache__"))
    (copy / "locale").mkdir()
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(copy)
        patch.setattr(settings, "LOCALE_PATHS", [copy / "locale"])
        call_command("makemessages", locale=["hi"], verbosity=0)
    return messages_in(polib.pofile(copy / "locale/hi/LC_MESSAGES/django.po"))


def test_each_language_but_english_has_a_catalogue():
    assert [code for code, _name in settings.LANGUAGES] == ["en", *(path.parts[-3] for path in CATALOGUES)]
    assert "hi" in dict(settings.LANGUAGES)


@each_catalogue
def test_it_holds_exactly_the_messages_in_the_source(path, in_the_source):
    assert messages_in(polib.pofile(path)) == in_the_source, "Run `make messages`."


@each_catalogue
def test_every_message_is_translated(path):
    assert [entry.msgid for entry in polib.pofile(path) if not entry.translated()] == []


@each_catalogue
def test_every_translation_keeps_the_placeholders_and_tags(path):
    for entry in polib.pofile(path).translated_entries():
        expected = Counter(PLACEHOLDER.findall(entry.msgid_plural or entry.msgid))
        for translation in translations_of(entry):
            assert Counter(PLACEHOLDER.findall(translation)) == expected, entry.msgid


@each_catalogue
def test_the_compiled_catalogue_is_up_to_date(path):
    def contents(entries):
        return {(entry.msgctxt, entry.msgid): translations_of(entry) for entry in entries}

    compiled = polib.mofile(path.with_suffix(".mo"))
    assert contents(compiled) == contents(polib.pofile(path).translated_entries()), "Run `make messages`."
