"""What a page holds, and in which order."""

import base64
import html
import re

import pandas as pd
import pytest
from helpers.pages import browser_tab, fits_a_phone, sample_report

from googlematrix.report import Report
from googlematrix.studies import overview


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("studies")
    report = sample_report()
    report.write(folder / "sample", index=overview.WAY_BACK)
    overview.run({"sample": report}).write(folder, page=overview.PAGE)
    return folder


@pytest.fixture(scope="module")
def page(folder):
    return (folder / "sample/report.html").read_text()


def test_a_section_asks_defines_shows_and_answers_and_differences_come_last(page):
    marks = ["The question", "<math", "1. Who leads?", "<dt>Rank", "Figure 1.", "Node 1 leads."]
    marks += ["Rewired, any", "Table 1.", "Figure 2.", '"claims"', "The tie"]
    places = [page.index(mark) for mark in marks]
    assert places == sorted(places)


def test_a_term_is_defined_once_and_only_a_discovery_is_marked(page):
    assert page.count("<dt>PageRank</dt>") == 1
    assert page.count("stands out from its control") == 1
    assert sample_report().discoveries == ["Who leads?"]


@pytest.mark.parametrize("name", ["index.html", "sample/report.html"])
def test_every_link_leads_somewhere_and_every_file_is_linked(folder, name):
    path = folder / name
    text = path.read_text()
    links = set(re.findall(r'<a [^>]*href="([^"]*)"', text))
    anchors = {link for link in links if link.startswith("#")}
    assert all(f'id="{anchor[1:]}"' in text for anchor in anchors)
    assert all((path.parent / link).is_file() for link in links - anchors)
    assert {file.name for file in path.parent.glob("*.*")} - links == {path.name}


def test_only_a_page_with_an_index_links_to_it(page, tmp_path):
    assert 'href="../index.html"' in page
    assert "index.html" not in Report("Alone").write(tmp_path).read_text()


def test_a_notebook_links_to_no_file():
    shown = html.unescape(sample_report()._repr_html_())
    assert not re.search(r'<a [^>]*href="[^#]', shown)


def test_columns_are_readable_on_the_page_and_unchanged_in_the_file(folder, page):
    names = re.findall(r"<th\b[^>]*>([^<]*)", page)
    assert names[:4] == ["node", "CheiRank P*", "K*", "links in"]
    header = pd.read_csv(folder / "sample/ranks.csv").columns.tolist()
    assert header[:4] == ["node", "cheirank", "K_star", "links_in"]


def test_nodes_that_name_columns_keep_their_names(tmp_path):
    report = Report("A matrix")
    nodes = ["Main_Page", "alpha"]
    report.table("matrix", pd.DataFrame(1.0, nodes, nodes), "")
    assert re.findall(r"<th\b[^>]*>([^<]+)", report.write(tmp_path).read_text()) == nodes


def test_text_stays_text(tmp_path):
    text = "<i>mine</i>"
    report = Report(text)
    report.opening(question=text, data=text, method=text)
    report.section(text, text, control=text)
    report.terms({text: text})
    report.table("table", pd.DataFrame({text: [text]}), text)
    report.differences({text: text})
    report.preview(report, text)
    assert "<i>" not in report.write(tmp_path, index=text).read_text()


def test_the_index_shows_a_summary_and_the_chosen_cover(folder, page):
    index = (folder / "index.html").read_text()
    assert "One node leads, and nothing else stands out." in index
    assert index.count('<article class="claim">') == page.count('<article class="claim">') == 5
    [picture] = re.findall(r'base64,([^"]*)', index)
    cover = (folder / "sample/panels.png").read_bytes()
    size = slice(16, 24)  # A PNG file gives its width and height here.
    assert base64.b64decode(picture)[size] == cover[size]


def test_a_phone_scrolls_wide_things_and_not_the_page(folder):
    with browser_tab() as tab:
        for path in folder.rglob("*.html"):
            tab.goto(path.as_uri())
            assert fits_a_phone(tab)
        tab.goto((folder / "sample/report.html").as_uri())
        assert tab.locator(".equation").evaluate("box => box.scrollWidth > box.clientWidth")
