"""The explorer's map, as a user meets it in a real browser."""

import threading
from contextlib import contextmanager
from itertools import combinations
from urllib.parse import urlencode

import numpy as np
import pytest
from helpers.pages import PHONE, browser_tab, fits_a_phone
from scipy.linalg import orthogonal_procrustes

from googlematrix.core import Graph
from googlematrix.data import load
from googlematrix.report import Explorer
from googlematrix.report.explorer.answers import Answers
from googlematrix.report.explorer.server import Server

expect = pytest.importorskip("playwright.sync_api").expect

DESKTOP = {"width": 1400, "height": 900}
HOSTILE = [
    "</script><script>window.attacked = 1</script>",
    "<img src=x onerror='window.attacked = 1'>",
    "\"double\" & 'single' #1 +2 %41",
    "שלום עולם (1)",
    "مرحبا بالعالم",
    "W" * 200,
]


@contextmanager
def serving(graph):
    answers = Answers(graph, title="A <b>test</b>", node=None, k=4, count=60, colour_by=None)
    with Server(answers) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def worm():
    with serving(load("varshney-2011")) as server:
        yield server.address


@pytest.fixture(scope="module")
def odd_graph():
    """A ring of hostile labels, with a leaf and a node without links."""
    labels = [*HOSTILE, "leaf", "alone"]
    links = np.zeros((8, 8))
    links[range(6), [1, 2, 3, 4, 5, 0]] = 1
    links[0, 6] = 1
    graph = Graph.from_scipy(links, labels)
    return graph.with_attributes(
        {"<i>kind</i>": dict(zip(labels, HOSTILE[:2] * 4, strict=True))}
        | {"size": dict(zip(labels, np.linspace(0.5, 4, 8), strict=True))}
    )


@pytest.fixture(scope="module")
def odd(odd_graph):
    with serving(odd_graph) as server:
        yield server.address


@pytest.fixture(scope="module")
def browser():
    with browser_tab() as first_tab:
        yield first_tab.context.browser


@pytest.fixture
def tab(browser):
    """A new tab, whose test fails on any error in the console but a refused question."""
    tab = browser.new_page(viewport=DESKTOP, reduced_motion="reduce")
    problems = []
    tab.on("console", lambda message: problems.append(message.text))
    tab.on("pageerror", lambda error: problems.append(str(error)))
    yield tab
    tab.close()
    assert [text for text in problems if not text.startswith("Failed to load resource")] == []


def visit(tab, address, node, **settings):
    tab.goto(f"{address}#{urlencode({'node': node, **settings})}")
    wait_for_centre(tab, node)


def wait_for_centre(tab, label):
    # The first answer may have to wait for the compiler.
    expect(tab.locator(".node.centre")).to_have_attribute("aria-label", label, timeout=60_000)
    expect(tab.locator("#map")).to_have_attribute("aria-busy", "false")


def node(tab, label):
    return tab.locator("#map").get_by_role("button", name=label, exact=True)


def boxes(tab, selector):
    return tab.locator(selector).evaluate_all(
        "all => all.map(one => one.getBoundingClientRect().toJSON())"
    )


def places(tab):
    return dict(
        tab.locator("#map .node").evaluate_all(
            "all => all.map(one => [one.ariaLabel, [one.getCTM().e, one.getCTM().f]])"
        )
    )


def overlap(a, b):
    share_columns = a["left"] < b["right"] and b["left"] < a["right"]
    return share_columns and a["top"] < b["bottom"] and b["top"] < a["bottom"]


def search(tab, text):
    tab.get_by_role("combobox", name="Find a node").fill(text)
    tab.keyboard.press("Enter")


def test_a_click_moves_the_centre_and_history_follows(tab, worm):
    visit(tab, worm, "AVAL")
    node(tab, "AVAR").click()
    wait_for_centre(tab, "AVAR")
    expect(tab.locator("#details h2")).to_have_text("AVAR")
    expect(tab.locator(".scores")).to_contain_text("0.0329K = 2")
    tab.locator("[name=count]").select_option("15")
    expect(tab.locator("#map .node")).to_have_count(15)
    tab.go_back()
    expect(tab.locator("#map .node")).to_have_count(60)
    tab.go_back()
    wait_for_centre(tab, "AVAL")
    tab.go_forward()
    wait_for_centre(tab, "AVAR")


def test_a_pasted_address_sets_the_map_and_the_controls(tab, worm):
    visit(tab, worm, "RIAL", k=2.5, reversed=1, count=21)
    expect(tab.locator("#map .node")).to_have_count(21)
    expect(tab.locator("#caption")).to_contain_text("mean length 2.5 on G*")
    for name, value in {"k": "2.5", "reversed": "true", "count": "21"}.items():
        expect(tab.locator(f"[name={name}]")).to_have_value(value)


def test_the_keyboard_searches_chooses_and_moves(tab, worm):
    visit(tab, worm, "AVAL")
    tab.keyboard.press("/")
    tab.keyboard.type("ria")
    expect(tab.locator("#matches li").first).to_contain_text("RIA")
    second = tab.locator("#matches bdi").nth(1).inner_text()
    tab.keyboard.press("ArrowDown")
    tab.keyboard.press("Enter")
    wait_for_centre(tab, second)
    tab.locator(".node.centre").focus()
    for key in ["Space", "PageDown", "Space"]:
        tab.keyboard.press(key)
    expect(tab.locator("#map [aria-pressed=true]")).to_have_count(2)
    focused = tab.evaluate("document.activeElement.ariaLabel")
    tab.keyboard.press("Enter")
    wait_for_centre(tab, focused)
    expect(tab.locator(".node.centre")).to_be_focused()


def test_a_shift_click_chooses_without_moving(tab, worm):
    visit(tab, worm, "AVAL")
    node(tab, "AVAR").click(modifiers=["Shift"])
    expect(node(tab, "AVAR")).to_have_attribute("aria-pressed", "true")
    wait_for_centre(tab, "AVAL")


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_neither_labels_nor_nodes_overlap(tab, worm, viewport):
    tab.set_viewport_size(viewport)
    for centre, count in [("AVAL", 60), ("RIAL", 200)]:
        visit(tab, worm, centre, count=count)
        labels = boxes(tab, "#map .label")
        assert len(labels) >= 10
        assert not any(overlap(a, b) for a, b in combinations(labels, 2))
        assert not any(overlap(a, b) for a, b in combinations(boxes(tab, "#map .marker"), 2))
        expect(tab.locator(".label.centre")).to_have_text(centre)
        assert tab.evaluate("document.documentElement.scrollWidth") <= viewport["width"]


def test_shortcuts_are_marked_and_the_variance_is_shown(tab, worm):
    with tab.expect_response("**/view?*") as response:
        visit(tab, worm, "RIAL", k=2)
    view = response.value.json()
    ends = {frozenset([view["sources"][at], view["targets"][at]]) for at in view["shortcuts"]}
    assert tab.locator("#map .shortcut").count() == len(ends) > 0
    expect(tab.locator("#legend")).to_contain_text("shortcut")
    expect(tab.locator("#caption")).to_contain_text(f"({view['explained'][0]:.0%} + ")


def test_a_mirrored_and_turned_answer_does_not_flip_the_map(tab, worm):
    def mirror(route):
        view = route.fetch().json()
        route.fulfill(json=view | {"x": view["y"], "y": view["x"]})

    visit(tab, worm, "AVAL")
    before = places(tab)
    tab.route("**/view?*", mirror)
    visit(tab, worm, "AVAL", k=4.01)
    expect(tab.locator("#caption")).to_contain_text("4.01")
    after = places(tab)
    shared = list(before.keys() & after.keys())
    old, new = (np.array([spots[label] for label in shared]) for spots in (before, after))
    turn, _ = orthogonal_procrustes(new - new.mean(0), old - old.mean(0))
    assert turn == pytest.approx(np.eye(2), abs=0.05)


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_shared_nodes_glide_unless_motion_is_reduced(tab, worm, motion, glides):
    tab.emulate_media(reduced_motion=motion)
    visit(tab, worm, "AVAL")
    tab.evaluate(
        """() => {
            window.moved = [];
            Element.prototype.animate = function (frames) {
                if (frames[0].transform) moved.push(this.ariaLabel);
            };
        }"""
    )
    visit(tab, worm, "AVAR")
    assert ("AVAR" in tab.evaluate("moved")) == glides


def test_a_stale_answer_never_replaces_a_newer_one(tab, worm):
    visit(tab, worm, "AVAL")
    held = []
    tab.route("**/view?node=AVAR*", lambda route: held.append(route))
    with tab.expect_request("**/view?node=AVAR*"):
        node(tab, "AVAR").click()
    node(tab, "PVCL").click()
    wait_for_centre(tab, "PVCL")
    with tab.expect_event("requestfinished", lambda request: "AVAR" in request.url):
        held[0].continue_()
    tab.evaluate("fetch('about').then(response => response.json())")  # Lets the page catch up.
    assert tab.locator(".node.centre").get_attribute("aria-label") == "PVCL"


@pytest.mark.parametrize("is_live", [True, False])
def test_hostile_labels_stay_text(tab, odd, odd_graph, tmp_path, is_live):
    address = odd if is_live else Explorer(odd_graph).write(tmp_path / "odd.html").as_uri()
    tab.set_viewport_size(PHONE)
    visit(tab, address, "leaf")
    for label in HOSTILE:
        search(tab, label)
        wait_for_centre(tab, label)
        assert tab.locator("#details h2").text_content() == label
        assert not any(overlap(a, b) for a, b in combinations(boxes(tab, "#map .label"), 2))
        assert fits_a_phone(tab)
    assert tab.locator("body img, body i, body b").count() == 0
    assert tab.evaluate("window.attacked") is None


def test_colours_have_a_key_and_keep_their_meaning(tab, odd):
    visit(tab, odd, HOSTILE[0], colour="<i>kind</i>")
    assert sorted(tab.locator("#legend bdi").all_text_contents()) == sorted(HOSTILE[:2])
    fills = [node(tab, label).locator(".marker").get_attribute("fill") for label in HOSTILE[:3]]
    assert fills[0] == fills[2] != fills[1]
    visit(tab, odd, HOSTILE[1], colour="<i>kind</i>")
    expect(node(tab, HOSTILE[1]).locator(".marker")).to_have_attribute("fill", fills[1])
    tab.locator("[name=colour]").select_option("size")
    expect(tab.locator("#legend")).to_contain_text("size:0.54")


@pytest.mark.parametrize(("label", "words"), [("leaf", "is a leaf"), ("alone", "has no links")])
def test_a_node_without_surroundings_says_why(tab, odd, label, words):
    visit(tab, odd, label)
    expect(tab.locator("#message")).to_contain_text(words)
    expect(tab.locator(".label.centre")).to_be_visible()


def test_an_unknown_node_gets_a_message_and_the_first_map(tab, worm):
    tab.goto(f"{worm}#node=nobody")
    wait_for_centre(tab, "AVAL")
    expect(tab.locator("#problem")).to_contain_text("nobody")
    search(tab, "§§§")
    expect(tab.locator("#matches")).to_have_text("No node has such a name.")
    search(tab, "AVAR")
    wait_for_centre(tab, "AVAR")
    expect(tab.locator("#problem")).to_be_empty()


def test_a_stopped_server_gets_a_message_and_the_map_stays(tab, odd_graph):
    with serving(odd_graph) as server:
        visit(tab, server.address, HOSTILE[0])
    node(tab, "leaf").click()
    expect(tab.locator("#problem")).to_contain_text("The server has stopped")
    wait_for_centre(tab, HOSTILE[0])


def test_a_saved_page_needs_no_server_and_says_what_it_lacks(tab, odd_graph, tmp_path):
    page = Explorer(odd_graph).write(tmp_path / "odd.html")
    # A large network's page lacks most views. Here the leaf, node 6, loses its own.
    tab.add_init_script(
        """const parse = JSON.parse;
        JSON.parse = (text) => {
            const saved = parse(text);
            delete saved?.views?.[6];
            return saved;
        };"""
    )
    requests = []
    tab.on("request", lambda request: requests.append(request.url))
    visit(tab, page.as_uri(), HOSTILE[0])
    expect(tab.locator("[name=k], [name=count]")).to_have_count(0)
    expect(tab.locator("#reduced")).to_be_hidden()
    node(tab, HOSTILE[3]).click()
    wait_for_centre(tab, HOSTILE[3])
    tab.go_back()
    wait_for_centre(tab, HOSTILE[0])
    node(tab, "leaf").click()
    expect(tab.locator("#problem")).to_contain_text("has no map around")
    assert all(address.startswith(("file:", "data:")) for address in requests)
