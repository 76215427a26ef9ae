import pytest

from onboarding import drafts
from onboarding.agents.profile import brief, merging
from onboarding.models import ProfileVersion
from onboarding.sections import Claim, Section
from tests.dialogue import Person
from tests.onboarding.founders import ASHA, approved, claims, confirming, details_for, document, researched
from tests.standins.website import Website

pytestmark = pytest.mark.django_db


@pytest.fixture
def asha(company_site):
    return researched(company_site)


def test_a_second_yes_does_not_approve_a_profile_that_was_not_shown(company_site):
    asha = confirming(company_site).says("yes")
    shown = asha.messages[-1]["seq"]
    asha.says("yes").waits(only="onboarding.research_company").says("yes").waits()
    assert asha.says("yes", reply_to=shown).hears("before you could see this step").state == "REVIEWING"
    assert asha.says("yes").state == "COMPLETED"


def test_a_button_for_an_earlier_version_approves_nothing(asha):
    assert asha.says("remove the awards").submits("approve", version=1).state == "REVIEWING"


def test_yes_but_fix_the_phone_asks_for_the_phone_number(asha):
    assert asha.says("yes but fix the phone").hears("What's your phone number?").state == "REVIEWING"


def test_a_rejection_gets_suggestions(asha):
    asha.says("no, this is terrible").hears("What should change?").presses("Make it brief")
    assert len(claims(asha)[4]) == 2


def test_a_question_is_answered_and_changes_nothing(asha):
    asha.says("where did the awards come from?").hears("/about", "Approve it")
    assert ProfileVersion.objects.count() == 1


@pytest.mark.parametrize(
    ("wish", "section", "gone", "new"),
    [
        ("please remove the awards section", 5, ["Deccan", "ISO"], []),
        ("remove Imran Sait", 4, ["Imran"], []),
        ("remove Nilgiri Fresh", 9, ["Nilgiri"], ["Our customers: Malnad Growers, Tungabhadra Dairy"]),
        ("remove the line about diesel", 2, ["diesel"], []),
        (
            "change 340 to 410",
            1,
            ["340"],
            ["We operate 410 cold rooms across Karnataka, Kerala and Tamil Nadu."],
        ),
        ("add Coorg Farms to customers", 9, [], ["Coorg Farms"]),
        ("we also won the Green Cup in 2026", 5, [], ["We also won the Green Cup in 2026."]),
        ("add that we have 40 employees", 1, [], ["We have 40 employees."]),
        ("change my city to Pune", 7, ["Mysuru, India"], ["Based in: Pune, India"]),
    ],
)
def test_a_change_touches_only_what_was_asked_shows_it_and_can_be_undone(asha, wish, section, gone, new):
    before, details = claims(asha), asha.details
    after = claims(asha.says(wish))
    [change] = document(asha)["content"]["changes"]

    assert after | {section: None} == before | {section: None}
    assert change["added"] == new
    assert len(change["removed"]) == len(gone)
    assert all(words in text for words, text in zip(gone, change["removed"], strict=True))
    assert (claims(asha.says("undo")), asha.details) == (before, details)
    assert ProfileVersion.objects.count() == 2


@pytest.mark.parametrize(
    ("wish", "section"),
    [
        ("change the CEO to Ravi Kumar", 4),
        ("add more detail to the overview", 1),
        ("remove Kerala", 1),
        ("remove Kannada", 6),
        ("change 340 to something bigger", 1),
        ("change the phone to +91 98765 43210", 7),
        ("we don't sell ChillTrack any more", 3),
    ],
)
def test_a_change_that_is_not_certain_opens_the_sections_editor(asha, wish, section):
    assert asha.says(wish).latest[-1]["initial"]["section"] == section
    assert ProfileVersion.objects.count() == 1


def test_two_wishes_in_one_message_are_not_taken_for_one(asha):
    asha.says("add Coorg Farms to customers and Ravi to the team").hears("Which section")
    assert ProfileVersion.objects.count() == 1


def test_in_the_editor_an_untouched_line_keeps_its_source(asha, company_site):
    asha.presses("Edit a section").presses("Leadership Team")
    shown = asha.form("section", section=4)
    asha.submits("section", **shown | {"lines": shown["lines"].replace("Dr. Imran Sait", "Ravi Kumar")})

    assert claims(asha)[4]["Ravi Kumar, Chief Technology Officer"] is None
    assert claims(asha)[4]["Meera Raghavan, Co-founder & CEO"] == f"{company_site.url}/team"


def test_own_phone_and_email_appear_only_by_choice(asha):
    assert "asha@" not in document(asha)["text"]
    asha.presses("Show my phone and email").hears("asha@mail.example", "+91 81234 56789")
    asha.says("change my email to rao@mail.example").hears("Direct email: rao@mail.example")
    assert "rao@" not in document(asha.says("hide my phone and email"))["text"]


def test_an_edit_after_approval_counts_once_it_is_approved(company_site):
    asha = approved(company_site)
    page = asha.link("View profile")
    assert asha.says("remove the awards").state == "REVIEWING"
    assert b"Deccan" in asha.opens(page).content

    asha.says("looks good")
    assert b"Deccan" not in asha.opens(page).content
    assert b"Deccan" in asha.opens(page + "versions/1/").content


def test_cancelling_an_edit_returns_to_the_approved_profile(company_site):
    asha = approved(company_site).says("change my city to Pune").says("cancel").hears("will stay").says("yes")
    assert (asha.state, asha.details["city"]) == ("COMPLETED", "Mysuru")


@pytest.mark.parametrize("request_", ["It's not right", "change the CEO to Ravi", "Edit a section"])
def test_a_yes_to_another_question_approves_nothing(asha, request_):
    assert asha.says(request_).says("yes").hears("How does your profile look?").state == "REVIEWING"
    assert asha.says(request_).says("looks good").state == "COMPLETED"


@pytest.mark.parametrize("words", ["ok looks good", "no changes", "nothing to change", "lgtm"])
def test_praise_in_reply_to_are_you_sure_neither_cancels_nor_approves(asha, words):
    assert asha.says("cancel").says(words).state == "REVIEWING"


def test_several_sections_are_removed_at_once_and_brought_back(asha):
    before = claims(asha)
    assert claims(asha.says("remove the news and the awards")) == before | {5: {}, 6: {}}
    assert claims(asha.says("no, undo that")) == before


def test_changes_outlive_new_research(asha):
    for wish in ("awards", "Imran Sait", "Nilgiri Fresh", "the line about Contact person"):
        asha.says(f"remove {wish}")
    changed = claims(asha.says("change 340 to 410").says("remove the news").says("undo"))
    for _time in range(2):
        assert claims(asha.says("research again").waits()) == changed
    assert document(asha)["content"]["version"] == 9


def test_new_research_brings_the_successor_of_someone_who_was_removed(asha, company_site):
    asha.says("remove Imran Sait")
    company_site.pages["/team"] = company_site.pages["/team"].replace("Imran Sait", "Ravi Kumar")
    assert "Dr. Ravi Kumar, Chief Technology Officer" in claims(asha.says("research again").waits())[4]


@pytest.mark.parametrize(
    "wish", ["remove Nilgiri Fresh, that's a different company", "please add that diesel is not our business"]
)
def test_a_change_that_speaks_of_another_company_does_not_disown_the_profile(asha, wish):
    assert asha.says(wish).state == "REVIEWING"


@pytest.mark.parametrize(("own", "on_the_site"), [("+3545512345", "551 2345"), ("+918123456789", "081234–56789")])
def test_a_persons_own_phone_stays_out_however_the_website_writes_it(company_site, own, on_the_site):
    sentence = f"<p>Kaveri Coldchain is a supplier with a helpline on {on_the_site}.</p>"
    company_site.pages["/"] = company_site.pages["/"].replace("<h2>Why Kaveri</h2>", sentence)
    asha = Person("onboarding", details_for(company_site) | {"phone_number": own}).says("yes").waits()
    assert on_the_site in document(asha, "research")["text"]
    assert on_the_site not in document(asha)["text"]


def test_a_fact_fills_an_empty_section_but_does_not_stand_beside_what_it_may_replace(asha):
    asha.says("our CEO is Ravi Kumar").hears("Leadership Team to edit")
    assert claims(asha.says("remove the team").says("our CEO is Ravi Kumar"))[4] == {"Our CEO is Ravi Kumar.": None}


def test_the_editor_is_refused_only_if_its_own_section_has_changed(asha):
    team, awards = asha.form("section", section=4), asha.form("section", section=5)
    asha.says("remove the awards").submits("section", **team | {"lines": "Ravi Kumar, CEO"})
    asha.submits("section", **awards | {"lines": "The Green Cup"}).hears("has changed since you opened it")
    assert (claims(asha)[4], claims(asha)[5]) == ({"Ravi Kumar, CEO": None}, {})


def test_a_brief_profile_keeps_the_contacts_and_each_products_name(asha):
    before = claims(asha)
    after = claims(asha.says("make it brief"))
    assert (after[7], after[8], list(after[3])) == (before[7], before[8], ["FrostBox 5", "ChillTrack"])


@pytest.mark.parametrize(
    ("product", "short"),
    [
        ("Mobile Apps: We build patient apps for Android and iOS.", "Mobile Apps"),
        ("Filters: Timely replacement of every filter, membrane and lamp", "Filters"),
        ("What We Do: Knee pain treatment; Shoulder, Chest, and Abdominal pain treatment; Post Herpes treatment", None),
        ("Treatments: Root Canal Treatment in Hinjewadi, Wisdom Tooth Removal in Hinjewadi", None),
        ("Curd: Set daily, in clay pots from Kutch.", "Curd"),
        ("Brands: Amul, Nandini and Aavin", None),
        ("We also sell ghee.", None),
        ("Paneer", None),
        ("Services: audit, tax and payroll.", None),
    ],
)
def test_a_product_loses_its_description_and_a_list_keeps_its_names(product, short):
    draft = brief.shorten({Section.PRODUCTS: [Claim(product, "/")]}, [Section.PRODUCTS])
    assert draft[Section.PRODUCTS][0].text == (short or product)


@pytest.mark.parametrize("way", ["that's not my company", "change my website"])
def test_nothing_of_the_wrong_company_stays_or_comes_back(asha, company_site, way):
    asha.says("change 340 to 410").says("change 410 to 420").says("add Coorg Farms to customers")
    with Website({"/": "<p>Kaveri Coldchain sells woollen hats to walkers in the hills of Wales.</p>"}) as right:
        if way == "change my website":
            asha.says(way).says(right.url)
        else:
            asha.says(way).submits("details", company_website=right.url)
        asha.says("yes").waits()
    if asha.state == "INTERVIEWING":
        asha.submits("skip_the_rest").waits()

    profile = document(asha)
    assert ("cold rooms" in profile["text"], "Coorg Farms" in profile["text"]) == (False, True)
    assert "Undo" not in [button["label"] for button in asha.latest[-1]["buttons"]]
    asha.says("add Hill Walkers to customers").says("undo").says("undo").hears("can't undo that")
    assert (document(asha)["text"], asha.details["company_website"]) == (profile["text"], right.url)


def test_an_edit_outlives_the_same_companys_move_to_another_address(asha):
    asha.says("change 340 to 410")
    with Website() as moved:
        text = document(asha.says("change my website").says(moved.url).says("yes").waits())["text"]
        assert moved.url in text
    assert ("410 cold rooms" in text, "340 cold rooms" in text) == (True, False)


@pytest.mark.parametrize(
    ("old", "new", "before", "after"),
    [
        ("Kavery Foods", "Kaveri Foods", "KAVERY FOODS, or Kavery.", "Kaveri Foods, or Kaveri."),
        ("Kavery", "Kaveri", "Kavery: hi@kavery.in, kavery.in", "Kaveri: hi@kavery.in, kavery.in"),
        ("Kaveri", "Kaveri Foods", "Kaveri is on the Kaveri river.", "Kaveri is on the Kaveri river."),
        ("Kaveri Foods Ltd", "Kaveri Foods", "Kaveri Foods Ltd is Kaveri Foods.", "Kaveri Foods is Kaveri Foods."),
        ("Mango", "Mangoz", "Mango sells mango pulp.", "Mangoz sells mango pulp."),
    ],
)
def test_a_corrected_name_is_corrected_in_every_line(old, new, before, after):
    draft = drafts.combine({Section.OVERVIEW: [merging.own_claim(before)]})
    assert drafts.texts(merging.swap_details(draft, ASHA | {"company_name": old}, ASHA | {"company_name": new})) == [
        after
    ]
