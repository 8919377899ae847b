"""Chromium for the tests of pages, and axe-core to judge a page by."""

import os
import shutil
from contextlib import contextmanager

import pytest

PATIENCE = 120
"""Seconds. Only a failing test waits so long, and a loaded machine does not."""

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
_UNWANTED = [
    # Each window would load two hidden pages for its address bar.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "SpareRendererForSitePerProcess",
    # This list replaces Playwright's own, of which these matter here.
    "AimEnabled",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
]
_FRUGAL = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    f"--disable-features={','.join(_UNWANTED)}",
]


def do_without(missing):
    """Skips the test, or fails it where browsers are required."""
    is_required = os.environ.get("WOLFTABLE_REQUIRE_BROWSER") == "1"
    (pytest.fail if is_required else pytest.skip)(f"{missing} is not installed.")


@contextmanager
def chromium():
    """A Playwright browser. While it is open, this thread can run no other event loop."""
    path = next(filter(None, map(shutil.which, _NAMES)), None) or do_without("chromium")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        do_without("playwright")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_OFFLINE + _FRUGAL)


@contextmanager
def visit(browser, address, size, **options):
    """A blank page with storage of its own, for a site at this address.

    It must end with nothing in its console, and have asked no other site for anything.
    """
    viewport = dict(zip(("width", "height"), size, strict=True))
    page = browser.new_page(viewport=viewport, **{"reduced_motion": "reduce", **options})
    page.set_default_timeout(PATIENCE * 1000)
    page.complaints, requests = [], []
    page.on("console", lambda message: page.complaints.append(message.text))
    page.on("pageerror", lambda error: page.complaints.append(error.stack))
    page.on("request", lambda request: requests.append(request.url))
    try:
        yield page
    finally:
        page.close()
    assert page.complaints == [], page.complaints
    assert all(url.startswith(address) for url in requests), requests


def axe_violations(page):
    """What axe-core holds against the page as it stands, a line for each element."""
    from axe_playwright_python.base import AXE_SCRIPT

    # Evaluated, since the page's policy would refuse a script element.
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = page.evaluate(
        "axe.run({resultTypes: ['violations'], preload: false}).then(it => it.violations)"
    )
    return [
        f"{rule['id']} at {node['target']}: {node['failureSummary']}"
        for rule in found
        for node in rule["nodes"]
    ]
