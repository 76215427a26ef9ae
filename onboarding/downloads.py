"""An approved profile as a file."""

import json
import re
from urllib.parse import quote

from django.utils import formats, timezone
from django.utils.translation import gettext as _

from core.operator import get_operator
from core.pdf import render_pdf
from onboarding.agents.profile.merging import place_of
from onboarding.drafts import Json
from onboarding.models import ProfileVersion

_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~]|&(?=#?\w+;)|^[-+=]|(?<=\d)[.)](?= )")


def as_pdf(version: ProfileVersion) -> bytes:
    content = {
        "title": version.details["company_name"],
        "subtitle": _subtitle(version),
        "operator": get_operator().name,
        "sections": version.sections,
        "unknown": _("Unknown"),
        "source": _("Source:"),
    }
    return render_pdf("onboarding/profile.typ", content)


def as_markdown(version: ProfileVersion) -> bytes:
    blocks = [f"# {_escape(version.details['company_name'])}", _escape(_subtitle(version))]
    for section in version.sections:
        blocks.append(f"## {section['number']}. {section['title']}")
        blocks += _markdown_claims(section) if section["claims"] else [_("Unknown")]
    return ("\n\n".join(blocks) + "\n").encode()


def as_json(version: ProfileVersion) -> bytes:
    sections = [
        {
            "number": section.value,
            "title": str(section.label),
            "claims": [{"text": claim.text, "source": claim.source} for claim in claims],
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


def _subtitle(version: ProfileVersion) -> str:
    date = formats.date_format(timezone.localtime(version.approved_at), "j F Y")
    return _("Company profile · %(place)s · Approved %(date)s") % {"place": place_of(version.details), "date": date}


def _markdown_claims(section: Json) -> list[str]:
    has_several = len(section["sources"]) > 1

    def mark(source: Json) -> str:
        return f" ({source['number']})" if has_several else ""

    claims = [_escape(claim["text"]) + mark(claim["source"]) for claim in section["claims"]]
    sources = ",".join(f"{mark(source)} {_markdown_link(source)}" for source in section["sources"])
    return [" ".join(claims) if section["is_prose"] else "- " + "\n- ".join(claims), _("Source:") + sources]


def _markdown_link(source: Json) -> str:
    label = _escape(source["label"])
    return f"[{label}]({quote(source['url'], safe=':/?&=%#@+,;')})" if source["url"] else label


def _escape(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))
