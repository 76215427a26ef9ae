"""The University Grants Commission's list of February 2026, as the press reported it. Staff keep it current."""

from datetime import date

from django.db import migrations

LISTED_ON = date(2026, 2, 21)
BY_PLACE = {
    "Andhra Pradesh": ["Christ New Testament Deemed University", "Bible Open University of India"],
    "Arunachal Pradesh": ["Indian Institute of Alternative Medicine"],
    "Delhi": [
        "All India Institute of Public & Physical Health Sciences",
        "Commercial University Ltd",
        "United Nations University",
        "Vocational University",
        "ADR-Centric Juridical University",
        "Indian Institute of Science and Engineering",
        "Viswakarma Open University for Self-Employment",
        "Adhyatmik Vishwavidyalaya",
        "World Peace of United Nations University",
        "Institute of Management and Engineering",
        "National Institute of Management Solution",
        "Mountain Institute of Management & Technology",
    ],
    "Haryana": ["Magic & Art University"],
    "Jharkhand": ["Daksha University"],
    "Karnataka": ["Sarva Bharatiya Shiksha Peeth", "Global Human Peace University"],
    "Kerala": ["International Islamic University of Prophetic Medicine", "St. John's University"],
    "Maharashtra": ["Raja Arabic University", "National Backward Krushi Vidyapeeth"],
    "Puducherry": ["Sree Bodhi Academy of Higher Education", "Usha Latchumanan College of Education"],
    "Bhiwadi, Rajasthan": ["Rajeev Gandhi Institute of Technology & Management"],
    "Aligarh, Uttar Pradesh": ["Netaji Subhash Chandra Bose University"],
    "Uttar Pradesh": ["Gandhi Hindi Vidyapith", "Bhartiya Shiksha Parishad", "Mahamaya Technical University"],
    "West Bengal": ["Indian Institute of Alternative Medicine", "Institute of Alternative Medicine and Research"],
}


def add_list(apps, schema_editor):
    model = apps.get_model("bgv", "FakeUniversity")
    listed = [model(name=name, place=place, listed_on=LISTED_ON) for place in BY_PLACE for name in BY_PLACE[place]]
    model.objects.using(schema_editor.connection.alias).bulk_create(listed, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("bgv", "0016_screened_attachments")]
    operations = [migrations.RunPython(add_list, migrations.RunPython.noop)]
