import pytest

from onboarding.agents.profile.third_person import rewrite


@pytest.mark.parametrize(
    ("written", "retold"),
    [
        ("We operate 340 rooms in Goa and Kerala.", "Acme operates 340 rooms in Goa and Kerala."),
        ("Since 1990, we have served our town.", "Since 1990, Acme has served its town."),
        ("We are a family business in the US.", "Acme is a family business in the US."),
        ("We started in a shed.", "Acme started in a shed."),
        ("Our mission is to feed our town.", "Acme’s mission is to feed its town."),
        ("Our customers: Tata, Amul", "Customers: Tata, Amul"),
        ("Why we moved to Pune (2 March 2026)", "Why we moved to Pune (2 March 2026)"),
    ],
)
def test_a_plain_sentence_is_retold_of_the_company(written, retold):
    assert rewrite(written, "Acme") == retold


@pytest.mark.parametrize(
    "written",
    [
        "We make soap and export it.",
        "We design, build and run plants.",
        "We are engineers.",
        "We need no grid.",
        "We're a bakery.",
        "Our customers trust us.",
    ],
)
def test_any_other_is_quoted(written):
    assert rewrite(written, "Acme") == f"“{written}”"
