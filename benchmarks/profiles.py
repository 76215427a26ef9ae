"""python -m benchmarks.profiles SITES.jsonl FOLDER [--show]

Scores the profiles that are drafted with no key. Each line of SITES.jsonl names a site, the facts that its owner would
expect as [section, phrase], and phrases that must not appear. FOLDER holds a checkout of each site, under its `name`.
The sites are served on loopback, and no page is rendered.
"""

import argparse
import json
import os
import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import unquote, urlsplit

import django

PATTERNS = {"<email>": r"\w@\w", "<phone>": r"\d{8}"}


@contextmanager
def served(root: Path, own_domains: list[str]) -> Iterator[str]:
    """As a static host would serve it, with the site's own domains pointed back at this server."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            path = root / unquote(urlsplit(self.path).path).strip("/")
            file = next(filter(Path.is_file, (path, Path(f"{path}.html"), path / "index.html")), None)
            if not file or not file.resolve().is_relative_to(root.resolve()):
                self.send_error(404)
            elif file.parent == path and not self.path.endswith("/"):
                self.send_response(301)
                self.send_header("Location", f"{self.path}/")
                self.end_headers()
            else:
                self.send_page(file.read_bytes())

        def send_page(self, body: bytes) -> None:
            for domain in own_domains:
                body = re.sub(
                    rb"(?i)(?:https?:)?//(?:www\.)?" + re.escape(domain.removeprefix("www.")).encode(),
                    url.encode(),
                    body,
                )
            body = re.sub(rb"(?i)<meta[^>]*refresh[^>]*//(?!127\.0\.0\.1)[^>]*>", b"", body)  # would leave loopback
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield url
        finally:
            server.shutdown()


def squeeze(text: str) -> str:
    return re.sub(r"[\s\\()-]", "", text.casefold().replace("’", "'"))


def score(site: dict[str, Any], folder: Path, *, show: bool) -> dict[str, Any]:
    from onboarding import drafts
    from onboarding.website import draft_from_site, read_website

    with served(folder / site["name"] / site["folder"], site["own_domains"]) as url:
        started = time.process_time()
        read = read_website(url)
        draft = draft_from_site(read, site["company"])
        seconds = time.process_time() - started
    text = re.sub(r"(?m)^Source.*\n?", "", drafts.as_text(drafts.present(draft, {})))
    if show:
        print(text)
    sections = {
        int(section): squeeze("|".join(claim.text for claim in claims).replace(url, ""))
        for section, claims in draft.items()
    }
    missed = [
        [number, phrase]
        for number, phrase in site["facts"]
        if not re.search(PATTERNS.get(phrase) or re.escape(squeeze(phrase)), sections[number])
    ]
    return {
        "name": site["name"],
        "pages": len(read.pages),
        "facts": len(site["facts"]),
        "found": len(site["facts"]) - len(missed),
        "words": len(text.split()),
        "cpu_s": round(seconds, 2),
        "missed": missed,
        "junk": [phrase for phrase in site["junk"] if phrase.casefold() in text.casefold()],
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.profiles", description="Score profiles of websites.")
    parser.add_argument("sites", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--show", action="store_true", help="print each profile")
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.conf import settings

    from onboarding.website import load_matchers

    settings.OUTBOUND_ALLOW_LOOPBACK = True
    load_matchers()
    results = []
    for line in options.sites.read_text().splitlines():
        results.append(score(json.loads(line), options.folder, show=options.show))
        print(json.dumps(results[-1], ensure_ascii=False))
    totals = {key: sum(result[key] for result in results) for key in ("facts", "found")}
    seconds = [result["cpu_s"] for result in results]
    most = {"most_words": max(result["words"] for result in results), "most_cpu_s": max(seconds)}
    junk = sum(len(result["junk"]) for result in results)
    print(json.dumps({"sites": len(results), **totals, "junk": junk, "median_cpu_s": median(seconds), **most}))


if __name__ == "__main__":
    main()
