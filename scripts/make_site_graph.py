"""Remake data/sites from Debian's package python-scipy-doc: names of pages and links only.

python scripts/make_site_graph.py /usr/share/doc/python-scipy-doc/html data/sites

The site is crawled as a search engine would: from its front page, along every link that stays
inside it. A file that is not HTML, such as a picture or a script, is a page with no links.
"""

import csv
import lzma
import posixpath
import sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

FRONT_PAGE = "index.html"
SMALLEST_FILE = 9 | lzma.PRESET_EXTREME


class Anchors(HTMLParser):
    """Collects the address of each `<a>` element."""

    def __init__(self) -> None:
        super().__init__()
        self.addresses: set[str] = set()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        address = dict(attrs).get("href")
        if tag == "a" and address:
            self.addresses.add(address)


def targets_of(page: str, site: Path, files: set[str]) -> list[str]:
    """The other files of the site that a page links to, each once."""
    if not page.endswith(".html"):
        return []
    anchors = Anchors()
    anchors.feed((site / page).read_text(encoding="utf-8"))
    targets = set()
    for address in map(urlsplit, anchors.addresses):
        if not address.scheme and not address.netloc:
            path = posixpath.join(posixpath.dirname(page), unquote(address.path))
            targets.add(posixpath.normpath(path))
    return sorted(targets & files - {page})


def crawl(site: Path) -> dict[str, list[str]]:
    """The targets of each page that can be reached from the front page."""
    files = {path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()}
    links: dict[str, list[str]] = {}
    waiting = [FRONT_PAGE]
    while waiting:
        page = waiting.pop()
        if page not in links:
            links[page] = targets_of(page, site, files)
            waiting += links[page]
    return links


def main(site: Path, out: Path) -> None:
    links = crawl(site)
    path = out / "scipy-manual.csv.xz"
    with lzma.open(path, "wt", preset=SMALLEST_FILE, encoding="utf-8", newline="") as file:
        rows = csv.writer(file, lineterminator="\n")
        rows.writerow(["source", "target"])
        rows.writerows((page, target) for page in sorted(links) for target in links[page])


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
