"""The explorer's side panels and its saving, as a user meets them in a real browser."""

import csv
import threading
from contextlib import contextmanager
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from helpers.pages import PHONE, browser_tab, fits_a_phone

from googlematrix.core import Graph
from googlematrix.core.graphs.labels import guard_formulas
from googlematrix.report import Explorer
from googlematrix.report.explorer.answers import Answers
from googlematrix.report.explorer.server import Server

expect = pytest.importorskip("playwright.sync_api").expect

# The link a -> b is direct, while b reaches c only through x, and c reaches a only through y.
LINKS = ["ab", "bx", "xc", "cy", "ya", "az", "zy", "yz", "zw", "wz", "wa"]
ODD_LABELS = ["=1+1", "-3.5", "'@home", 'a "b", c', "two\nlines", "<script>", "שלום", "bell\a"]


def small_graph():
    return Graph.from_edges(*zip(*LINKS, strict=True))


def ring_of(labels):
    return Graph.from_edges(labels, [*labels[1:], labels[0]])


@contextmanager
def serving(graph):
    answers = Answers(graph, title="A test", node=None, k=4, count=60, colour_by=None)
    with Server(answers) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server.address
        server.shutdown()


@pytest.fixture(scope="module")
def small():
    with serving(small_graph()) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    with browser_tab() as first_tab:
        yield first_tab.context.browser


@pytest.fixture
def tab(browser):
    tab = browser.new_page(viewport=PHONE, reduced_motion="reduce")
    # A first answer may have to wait for the compiler.
    tab.set_default_timeout(60_000)
    problems = []
    tab.on("pageerror", problems.append)
    yield tab
    tab.close()
    assert problems == []


def visit(tab, address):
    tab.goto(address)
    tab.wait_for_selector("#plane .others", state="attached")


def expect_centre(tab, label):
    expect(tab.locator(".node.centre")).to_have_attribute("aria-label", label)


def click_on(tab, mark):
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    tab.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def saved_by(tab, button):
    with tab.expect_download() as download:
        tab.get_by_role("button", name=button).click()
    return download.value.path()


def dense_ranks(links):
    """The rank of each node by PageRank, in a graph whose nodes all have links."""
    size = len(links)
    steps = links / links.sum(axis=1, keepdims=True)
    scores = np.linalg.solve(np.eye(size) - 0.85 * steps.T, np.ones(size))
    return pd.Series(scores).rank(ascending=False).to_numpy()


def test_a_click_on_the_plane_moves_to_the_node_with_those_ranks(tab, small):
    labels = sorted(set("".join(LINKS)))
    links = np.array([[source + target in LINKS for target in labels] for source in labels])
    ranks = np.column_stack([dense_ranks(links), dense_ranks(links.T)])
    visit(tab, f"{small}#node=a")
    frame = tab.locator("#plane rect.rule")
    for label in "xc":
        frame.evaluate("(frame) => frame.scrollIntoView({block: 'center'})")
        box = frame.bounding_box()
        across, up = np.log(ranks[labels.index(label)]) / np.log(len(labels))
        tab.mouse.click(box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"])
        expect_centre(tab, label)


def test_the_plane_works_by_keyboard(tab, small):
    visit(tab, f"{small}#node=z")
    tab.locator("#plane svg").press("ArrowRight")
    expect(tab.locator("#plane .readout")).to_contain_text("K = 2,")
    label = tab.locator("#plane .readout bdi").inner_text()
    tab.keyboard.press("Enter")
    expect_centre(tab, label)


def test_a_large_graph_gets_its_density_and_the_uncomputed_disc(tab, small):
    density = [[0, 0], [9, 0]]
    spectrum = {"values": [], "floor": 0.5, "message": ""}
    tab.route("**/plane?*", lambda route: route.fulfill(json={"nodes": [], "density": density}))
    tab.route("**/spectrum?*", lambda route: route.fulfill(json=spectrum))
    visit(tab, small)
    expect(tab.locator("#spectrum")).to_contain_text("|λ| < 0.5, was not computed")
    disc, circle = (
        tab.locator(f"#spectrum circle.{kind}").bounding_box() for kind in ("uncomputed", "rule")
    )
    assert disc["width"] == pytest.approx(circle["width"] / 2, abs=2)
    # The cell of the first ranks K and the last ranks K* is at the top left.
    cell, frame = (tab.locator(f"#plane rect.{kind}").bounding_box() for kind in ("cell", "rule"))
    assert (cell["x"], cell["y"]) == pytest.approx((frame["x"], frame["y"]), abs=2)


def test_an_eigenvalue_lights_up_the_nodes_that_carry_it(tab):
    # Only the closed pair p, q can swing for ever, with the eigenvalue -1.
    graph = Graph.from_edges(*zip(*LINKS, "ap", "pq", "qp", strict=True))
    with serving(graph) as address:
        visit(tab, f"{address}#node=a")
        chooser = tab.get_by_role("combobox", name="Eigenvalue")
        chooser.select_option(label="λ = −1.0000")
        assert sorted(tab.locator(".carriers bdi").all_inner_texts()) == ["p", "q"]
        expect(tab.locator("#map .lit")).to_have_count(2)
        expect(tab.locator("#plane .ring-lit")).to_have_count(2)

        place = int(chooser.input_value())
        chooser.press("Home")
        expect(tab.locator("#map .lit")).to_have_count(0)
        click_on(tab, tab.locator(".eigenvalue").nth(place))
        expect(chooser).to_have_value(str(place))

        tab.get_by_label("Direction").select_option(index=1)
        expect(tab.locator("#map .lit, .carriers li")).to_have_count(0)


def test_a_stale_spectrum_never_replaces_a_newer_one(tab, small):
    held = []
    tab.route("**/spectrum?reversed=0", lambda route: held.append(route))
    visit(tab, small)
    expect(tab.locator("#spectrum")).to_contain_text("Computing")
    tab.get_by_label("Direction").select_option(index=1)
    tab.wait_for_selector(".eigenvalue")
    with tab.expect_request_finished(lambda request: "spectrum" in request.url):
        held[0].fulfill(json={"values": [], "floor": 1, "message": "Stale."})
    # A later answer shows that the page has had time for the stale one.
    tab.get_by_label("Walk length").select_option("8")
    expect(tab.locator("#caption")).to_contain_text("length 8")
    assert "Stale" not in tab.locator("#spectrum").inner_text()
    assert tab.locator(".eigenvalue").count() > 0


def test_a_panel_that_fails_says_so_and_can_try_again(tab, small):
    tab.route("**/spectrum?*", lambda route: route.abort(), times=1)
    visit(tab, small)
    expect(tab.locator("#spectrum")).to_contain_text("The server has stopped")
    tab.get_by_role("button", name="Try again").click()
    assert tab.wait_for_selector(".eigenvalue")


def test_hidden_links_are_drawn_apart_from_direct_ones(tab, small):
    def drawn(kind):
        titles = tab.locator(f"#reduced g.{kind} title").all_text_contents()
        return {title.partition(":")[0] for title in titles}

    for label in "abc":
        visit(tab, f"{small}#node={label}")
        expect_centre(tab, label)
        tab.get_by_role("button", name="Add the centre").press("Enter")
    tab.wait_for_selector(".matrix tbody tr:nth-child(3)")
    assert drawn("direct") == {"1 → 2"}
    assert "2 → 3" in drawn("indirect")
    assert "1 → 2" not in drawn("indirect")
    entries = np.array(tab.locator(".matrix tbody td").all_inner_texts(), float).reshape(3, 3)
    assert entries.sum(axis=1) == pytest.approx(100, abs=0.2)
    expect(tab.locator("#plane .ring-chosen")).to_have_count(3)

    tab.get_by_role("button", name="Remove b").click()
    expect(tab.locator(".matrix tbody tr")).to_have_count(2)
    tab.get_by_role("button", name="Add its nearest").click()
    expect(tab.locator(".matrix tbody tr")).to_have_count(6)
    assert fits_a_phone(tab)
    # No number is broken over two lines.
    heights = [row.bounding_box()["height"] for row in tab.locator(".matrix tr").all()]
    assert max(heights) < 1.2 * min(heights)
    tab.get_by_role("button", name="Clear").click()
    expect(tab.locator(".matrix, .chosen-nodes li")).to_have_count(0)


def test_a_saved_page_has_no_reduced_matrix(tab, tmp_path):
    visit(tab, Explorer(small_graph()).write(tmp_path / "page.html").as_uri())
    assert tab.wait_for_selector(".eigenvalue")
    expect(tab.locator("#reduced")).to_be_hidden()


@pytest.mark.parametrize(
    ("label", "stones"),
    [
        (".X./o*./~~~", {"go-black": [[0, -1]], "go-white": [[-1, 0]], "go-atari": [[-1, 0]]}),
        ("O/.../..*.X/.../.", {"go-black": [[2, 0]], "go-white": [[0, -2]]}),
    ],
)
def test_a_board_has_its_stones_where_the_label_says(tab, small, label, stones):
    visit(tab, small)
    script = """async (label) => {
        const { boardOf } = await import("explorer/boards.js");
        const stones = {};
        for (const { classList, cx, cy } of boardOf(label, 30).querySelectorAll("circle")) {
            (stones[classList[0]] ??= []).push([cx.baseVal.value, cy.baseVal.value]);
        }
        return stones;
    }"""
    assert tab.evaluate(script, label) == stones


def test_the_table_is_saved_with_the_same_guards_as_in_python(tab):
    with serving(ring_of(ODD_LABELS)) as address:
        visit(tab, address)
        with saved_by(tab, "Save CSV").open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
    labels = {row["node"] for row in rows}
    assert {"'=1+1", "-3.5"} <= labels
    assert labels == set(guard_formulas(pd.Series(ODD_LABELS)))
    assert [float(row["pagerank"]) for row in rows] == pytest.approx([1 / 8] * 8)


def test_the_saved_picture_looks_the_same_without_the_page(tab, tmp_path):
    script = """(picture) => [...picture.querySelectorAll("g *")].map((shape) => {
        const { fill, stroke, strokeDasharray, opacity, fontSize } = getComputedStyle(shape);
        return [fill, stroke, strokeDasharray, opacity, fontSize];
    })"""
    tab.emulate_media(color_scheme="dark")
    with serving(ring_of(ODD_LABELS)) as address:
        visit(tab, address)
        path = tmp_path / "map.svg"
        path.write_bytes(saved_by(tab, "Save SVG").read_bytes())
        on_the_page = tab.locator("#map > svg").evaluate(script)
    picture = ElementTree.parse(path).getroot()
    assert "<script>" in "".join(picture.itertext())
    assert "var(" not in path.read_text(encoding="utf-8")
    assert picture[0].get("fill") != "white"
    tab.goto(path.as_uri())
    assert tab.locator("svg").evaluate(script) == on_the_page
