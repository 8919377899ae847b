"""The phone's page, worked as a player would: in Playwright, and in WebKit."""

import time
from contextlib import contextmanager

from support.browsers import visit

SIZE = (390, 700)
_REAL_LOOK = 0.8
"""Seconds for which a card has to be pressed."""
_SHOWS = """(selector, text) => [...document.querySelectorAll(selector)].some(
    (it) => it.getClientRects().length && it.textContent.includes(text))"""


class _Phone:
    """What a player does. Each step waits until the page is ready for it."""

    def join(self, address, name):
        self.open(address)
        self.sees("#name")
        self.type_name(name)
        self.sees("#bar, #night")

    def reaches(self, stage):
        self.sees(f"html[data-stage={stage}] body")

    def read_card(self, seconds=0):
        """Presses the card, and gives what that showed."""
        self.press("#card")
        self.sees("#secret .face")
        secret = self.text("#secret")
        time.sleep(seconds)
        self.release()
        return secret

    def see_the_card(self):
        """At dusk, for long enough that the table counts it."""
        self.sees("#status", "Look at your card")
        return self.read_card(_REAL_LOOK)

    def wake(self):
        """Taps the dark screen. It lights only for the call that is on, so wait for that first."""
        self.tap("#blind")
        self.sees("#night:not(.deaf)")

    def select(self, *keys):
        """Seats by their numbers, the centre as "c1", and passing as ""."""
        for key in keys:
            self.tap(f".targets [value='{key}']")

    def pick(self, *keys):
        self.select(*keys)
        self.tap(".confirm:enabled")

    def act(self, text):
        """Taps the day's one button, once it says this."""
        self.sees("#act:not(.deaf) button", text)
        self.tap("#act button")

    def accuse(self, key):
        self.act("Accuse")
        self.pick(key)


class PhonePage(_Phone):
    """Over a Playwright page that has touch."""

    def __init__(self, page):
        self.page = page

    def open(self, address):
        self.page.goto(address)

    def reload(self):
        self.page.reload()

    def sees(self, selector, text=""):
        self.page.locator(selector).filter(has_text=text, visible=True).first.wait_for()

    def text(self, selector="body"):
        return self.page.inner_text(selector)

    def type_name(self, name):
        self.page.fill("#name", name)
        self.page.press("#name", "Enter")

    def tap(self, selector):
        self.page.tap(selector)

    def press(self, selector):
        self.page.hover(selector)
        self.page.mouse.down()

    def release(self):
        self.page.mouse.up()

    def screenshot(self, path=None):
        return self.page.screenshot(path=path)


class WebKitPhone(_Phone):
    """Over a window of `support.webkit`."""

    def __init__(self, window, size=SIZE):
        self.window, self._size, self._address = window, size, None

    def open(self, address):
        self._address = address
        self.window.open(address, self._size)

    def reload(self):
        self.open(self._address)

    def sees(self, selector, text=""):
        self.window.wait_until(f"return ({_SHOWS})(...arguments)", selector, text)

    def text(self, selector="body"):
        return self.window.text(selector)

    def type_name(self, name):
        self.window.fill("#name", name)
        self.tap("#join")

    def tap(self, selector):
        self.window.click(selector)

    def press(self, selector):
        self.window.press(selector)

    def release(self):
        self.window.release()

    def screenshot(self, path):
        self.window.screenshot(path)


@contextmanager
def phone_page(browser, origin, size=SIZE, **options):
    """A phone with storage of its own, under the checks of `support.browsers.visit`."""
    with visit(browser, origin, size, has_touch=True, is_mobile=True, **options) as page:
        yield PhonePage(page)
