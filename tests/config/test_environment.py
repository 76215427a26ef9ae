import os
import re
from decimal import Decimal
from unittest.mock import patch

import pytest
from django.core.exceptions import ImproperlyConfigured

from config.environment import Env, read_env_file
from tests.processes import ROOT, Server

env = Env()


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / ".env").write_bytes(text if isinstance(text, bytes) else text.encode())
        read_env_file(tmp_path / ".env")

    with patch.dict(os.environ):
        yield read


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("EXAMPLE=true # for now", "true"),
        ("EXAMPLE = value", "value"),
        ("  export EXAMPLE=value  \r\n", "value"),
        ("\ufeffEXAMPLE=value", "value"),
        ("EXAMPLE=$HOME", "$HOME"),
        ('EXAMPLE="a${HOME}b"', "a${HOME}b"),
        ("EXAMPLE=a#b=c'd", "a#b=c'd"),
        ("EXAMPLE='Flat #4, MG Road'", "Flat #4, MG Road"),
        ("EXAMPLE=first\n# a comment\n\nEXAMPLE=last", "last"),
    ],
)
def test_a_line_is_read_as_it_was_meant(read, line, value):
    read(line)
    assert env.str("EXAMPLE", "unset") == value


@pytest.mark.parametrize("line", ["EXAMPLE=a\\nb", 'EXAMPLE="a\\nb"', 'EXAMPLE="a\nb"'])
def test_a_public_key_can_have_several_lines(read, line):
    read(line)
    assert env.str("EXAMPLE", multiline=True) == "a\nb"


def test_the_environment_wins_over_the_file(read):
    os.environ["EXAMPLE"] = "environment"
    read("EXAMPLE=file")
    assert env.str("EXAMPLE") == "environment"


@pytest.mark.parametrize(
    "line", ["KEY: hunter2", "KEY hunter2", "hunter2", 'KEY="hunter2', "KEY:hunter2=", "K='a'hunter2"]
)
def test_a_line_that_cannot_be_read_is_refused_by_its_number(read, line):
    with pytest.raises(ImproperlyConfigured, match="Line 4 of") as refusal:
        read(f"# Keys\nEXAMPLE=1\n\n{line}\n")
    assert "hunter2" not in str(refusal.value)


def test_a_file_in_another_encoding_is_refused(read):
    with pytest.raises(ImproperlyConfigured, match="UTF-8"):
        read("EXAMPLE=1".encode("utf-16"))


@pytest.mark.parametrize(
    ("kind", "text", "value"),
    [
        (bool, "True", True),
        (bool, "off", False),
        (bool, "", "default"),
        (int, "30", 30),
        (float, "1e3", 1000),
        (Decimal, "0.75", Decimal("0.75")),
        (list, "new, old,", ["new", "old"]),
    ],
)
def test_a_value_has_its_type(monkeypatch, kind, text, value):
    monkeypatch.setenv("EXAMPLE", text)
    assert env("EXAMPLE", kind, "default") == value


@pytest.mark.parametrize("kind", [bool, int, float, Decimal])
@pytest.mark.parametrize("text", ["ture", "true # for now", "30 days", "1,000", "-1", "nan", "inf"])
def test_anything_else_is_refused_by_name(monkeypatch, kind, text):
    monkeypatch.setenv("EXAMPLE", text)
    with pytest.raises(ImproperlyConfigured, match=r"^EXAMPLE must be"):
        env("EXAMPLE", kind)


def test_no_setting_is_converted_around_that_check():
    source = "".join(file.read_text() for file in (ROOT / "config/settings").glob("*.py"))
    assert not re.findall(r"\b(?:bool|int|float|Decimal)\(env\b.*|os\.(?:environ|getenv).*", source)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("RAZORPAY_KEY_SECRET hunter2", "Line 1 of"),
        ("CASHFREE_TEST=hunter2", "CASHFREE_TEST must be true or false"),
        ("GEMINI_DAILY_BUDGET=hunter2", "GEMINI_DAILY_BUDGET must be a number"),
        ("TIME_ZONE=hunter2", "TIME_ZONE must be"),
        ("LOG_FORMAT=hunter2", "LOG_FORMAT must be"),
        ("EMAIL_URL=smtp://name:hunter2", "EMAIL_URL must be"),
    ],
)
def test_the_start_stops_with_the_reason_and_without_the_value(tmp_path_factory, line, reason):
    folder = tmp_path_factory.mktemp("start")
    (folder / ".env").write_text(line)
    said = Server(folder).refusal()
    assert (reason in said, "hunter2" in said) == (True, False)
