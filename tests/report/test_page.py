import re
import shutil

import pytest


def test_every_page_in_a_browser(command, tmp_path):
    if not (browser := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    from playwright.sync_api import sync_playwright

    assert command("study", "all", "--out", tmp_path)[0] == 0
    pages, problems = sorted(tmp_path.rglob("*.html")), []
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=browser).new_page()
        tab.on("console", lambda message: problems.append(message.text))
        tab.on("pageerror", problems.append)
        tab.on(
            "request",
            lambda request: (
                re.match("data:|file:.*html$", request.url) or problems.append(request.url)
            ),
        )
        for page in pages:
            tab.goto(page.as_uri())
            widths = tab.evaluate("[...document.images].map(image => image.naturalWidth)")
            assert all(widths)
            assert len(widths) == len(list(page.parent.glob("*.png")))
    assert (len(pages), problems) == (7, [])
    claims = [len(path.read_text().splitlines()) - 1 for path in tmp_path.glob("*/claims.csv")]
    assert (tmp_path / "index.html").read_text().count("<tr><td>") == sum(claims)
