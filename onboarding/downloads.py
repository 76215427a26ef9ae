"""An approved profile as a file."""

import json
import re
from base64 import b64decode
from urllib.parse import quote

from django.utils import formats, timezone
from django.utils.translation import gettext as _

from core.pdf import as_picture, render_pdf
from onboarding.agents.profile.merging import place_of
from onboarding.drafts import CONTACTS, Json, translated
from onboarding.models import ProfileVersion

LOGO_SIDE = 600  # pixels, as it is stored

_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~]|&(?=#?\w+;)|^[-+=]|(?<=\d)[.)](?= )")


def as_pdf(version: ProfileVersion) -> bytes:
    sections = [section for section in translated(version.sections) if section["claims"]]
    sources = [source for section in sections for source in section["sources"]]
    logo = version.logo
    content = {
        "title": version.details["company_name"],
        "subtitle": _("Company profile · %s") % place_of(version.details),
        "logo": as_picture(b64decode(logo), LOGO_SIDE) if logo else None,
        "sections": [section | {"is_contact": section["number"] in CONTACTS} for section in sections],
        "approved": _("Approved by the company on %s.") % _approval_date(version),
        "sources_label": _("Sources:"),
        "sources": list({_label_for_readers(source): source["url"] for source in sources}.items()),
    }
    return render_pdf("onboarding/profile.typ", content)


def _label_for_readers(source: Json) -> str:
    """The PDF goes to customers, for whom "You told us" would make no sense."""
    return source["label"] if source["url"] or source["label"].lower().endswith(".pdf") else _("the company itself")


def as_markdown(version: ProfileVersion) -> bytes:
    blocks = [f"# {_escape(version.details['company_name'])}", _escape(_subtitle(version))]
    for section in translated(version.sections):
        if section["claims"]:
            blocks += [f"## {section['title']}", *_markdown_claims(section)]
    return ("\n\n".join(blocks) + "\n").encode()


def as_json(version: ProfileVersion) -> bytes:
    sections = [
        {
            "number": section.value,
            "title": str(section.label),
            "claims": [
                {"text": claim.text, "source": claim.source}
                | ({"other_sources": claim.other_sources} if claim.other_sources else {})
                for claim in claims
            ],
        }
        for section, claims in version.draft.items()
    ]
    content = {
        **{name: version.details.get(name) for name in ("company_name", "company_website", "city", "country")},
        "version": version.number,
        "approved_at": version.approved_at and version.approved_at.isoformat(),
        "sections": sections,
    }
    return json.dumps(content, ensure_ascii=False, indent=2).encode()


FORMATS = {  # by extension: the content type, and the function that makes the file
    "pdf": ("application/pdf", as_pdf),
    "md": ("text/markdown; charset=utf-8", as_markdown),
    "json": ("application/json", as_json),
}


def _approval_date(version: ProfileVersion) -> str:
    return formats.date_format(timezone.localtime(version.approved_at), "j F Y")


def _subtitle(version: ProfileVersion) -> str:
    date = _approval_date(version)
    return _("Company profile · %(place)s · Approved %(date)s") % {"place": place_of(version.details), "date": date}


def _markdown_claims(section: Json) -> list[str]:
    has_several = len(section["sources"]) > 1

    def mark(*sources: Json) -> str:
        return f" ({', '.join(str(source['number']) for source in sources)})" if has_several else ""

    claims = [_escape(claim["text"]) + mark(*claim["sources"]) for claim in section["claims"]]
    sources = ",".join(f"{mark(source)} {_markdown_link(source)}" for source in section["sources"])
    return [" ".join(claims) if section["is_prose"] else "- " + "\n- ".join(claims), _("Source:") + sources]


def _markdown_link(source: Json) -> str:
    label = _escape(source["label"])
    return f"[{label}]({quote(source['url'], safe=':/?&=%#@+,;')})" if source["url"] else label


def _escape(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))
