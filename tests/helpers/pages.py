"""A small report with one of everything, and a browser to open it in."""

import shutil
from contextlib import contextmanager
from dataclasses import replace

import pandas as pd
import pytest

from googlematrix.report import Claim, Report

PHONE = {"width": 375, "height": 700}


def sample_claims():
    holds = Claim.equal("The first node", 1, 1)
    return [
        Claim.untested("The whole web", "0.9", "a crawl"),
        Claim.equal("The last node", 3, 2),
        holds.controlled("rewired links", True),
        replace(holds, reconstructed=True),
        holds.controlled("rewired links", Claim.equal("The first node", 1, 2)),
    ]


def sample_report():
    report = Report("A sample")
    report.opening(question="Which node matters?", data="Three nodes.", method="A random walk.")
    report.equation(r"G_{ij} = \alpha S_{ij} + \frac{1-\alpha}{N}" + r", \quad P = G P" * 3)
    report.terms({"PageRank": "The share of its time that a walker spends at a node."})
    report.differences({"The tie": "The paper does not say how it breaks ties."})
    report.section("Who leads?", "Node 1 leads.", control="Rewired, any does.", discovery=True)
    report.terms({"PageRank": "Said before.", "Rank": "A node's place by PageRank."})
    with report.figure("decay", "PageRank against rank.", size=(3, 2)) as ax:
        ax.plot([3, 2, 1])
    columns = ["node", "cheirank", "K_star", "links_in", *(f"sample_{n}" for n in range(8))]
    report.table("ranks", pd.DataFrame(1 / 3, range(3), columns), "The ranks.", rows=2)
    report.section("Is there more?", f"No evidence, even for {'A' * 80}.")
    with report.panels("panels", "Three panels.", 3, size=(3, 1.5)):
        pass
    report.attach("tree", ".newick", "(1,2,3);")
    report.add_claims(sample_claims())
    report.summary = "One node leads, and nothing else stands out."
    report.cover = "panels"
    return report


@contextmanager
def browser_tab():
    if not (browser := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=browser).new_page(viewport=PHONE)


def fits_a_phone(tab):
    return tab.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
