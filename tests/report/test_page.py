import re

import pandas as pd
from helpers.pages import browser_tab, fits_a_phone


def test_every_page_in_a_browser(command, tmp_path):
    problems = []
    with browser_tab() as tab:
        assert command("study", "all", "--out", tmp_path)[0] == 0
        pages = sorted(tmp_path.glob("*/report.html"))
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
            problems += [f"{page.parent.name} lacks {what}" for what in lacking(tab, page.parent)]
        tab.goto((tmp_path / "index.html").as_uri())
        assert fits_a_phone(tab)
        assert pictures_shown(tab) == len(pages)
        claims_in_the_index = tab.locator(".claim").count()
        tab.locator('a[href="explorer.html"]').click()
        tab.locator("#map").get_by_text("AVAL", exact=True).first.wait_for()
        assert fits_a_phone(tab)
    assert (len(list(tmp_path.rglob("*.html"))), problems) == (9, [])
    claims = pd.concat(map(pd.read_csv, tmp_path.glob("*/claims.csv")))
    assert claims_in_the_index == len(claims)
    tested = claims[claims["verdict"] != "needs data"]
    assert tested.loc[tested["control"].isna(), "claim"].tolist() == []


def lacking(tab, folder):
    has = {
        "an opening": tab.locator("header .opening").count() == 1,
        "MathML": tab.locator("math").count() > 0,
        "a link to the index": tab.locator('a[href="../index.html"]').count() > 0,
        "a width that fits a phone": fits_a_phone(tab),
        "a figure": pictures_shown(tab) == len(list(folder.glob("*.png"))),
    }
    return [what for what, is_there in has.items() if not is_there]


def pictures_shown(tab):
    return tab.evaluate("[...document.images].filter(image => image.naturalWidth).length")
