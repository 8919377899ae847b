"""What a hand does on the simulator's page, and what an eye checks there."""

from support.served import LAPTOP

SIZES = ((932, 430), (844, 390), (320, 568), (390, 844), LAPTOP)


def box(page, selector):
    return page.locator(selector).bounding_box()


def middle(page, selector):
    it = box(page, selector)
    return it["x"] + it["width"] / 2, it["y"] + it["height"] / 2


def card(place):
    return f"[data-place='{place}'] .reader"


def places(page, mark):
    return page.locator(f".pod.{mark}").evaluate_all("all => all.map(it => it.dataset.place)")


def carry(page, place, to):
    """The card is left in hand, for long enough to be dropped on purpose."""
    page.mouse.move(*middle(page, card(place)))
    page.mouse.down()
    page.mouse.move(*to, steps=2)
    page.wait_for_timeout(130)


def double_tap(page, selector, between=lambda: None):
    """The taps are stamped 0.2 s apart, however slow the machine is."""
    (x, y), line = middle(page, selector), page.context.new_cdp_session(page)
    now = page.evaluate("Date.now()") / 1000
    for at, then in ((now - 1, between), (now - 0.8, lambda: None)):
        for kind in ("mousePressed", "mouseReleased"):
            tap = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": at}
            line.send("Input.dispatchMouseEvent", tap)
        then()


def smear(page, selector, pixels):
    """A finger's tap on glass, which slips so far before it lifts."""
    (x, y), line = middle(page, selector), page.context.new_cdp_session(page)
    path = {"Start": [{"x": x, "y": y}], "Move": [{"x": x + pixels, "y": y}], "End": []}
    for kind, points in path.items():
        line.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


def has_focus(page, selector):
    return page.evaluate("selector => document.activeElement.matches(selector)", selector)


def assert_it_fits_every_screen(table):
    for width, height in SIZES:
        table.resize(width, height)
        stage, prompt = box(table.page, "#stage"), box(table.page, "#prompt")
        is_below = prompt["y"] >= stage["y"] + stage["height"]
        assert is_below or prompt["x"] >= stage["x"] + stage["width"], (width, height)
        assert max(it["y"] + it["height"] for it in (stage, prompt)) <= height, (width, height)
        assert table.page.evaluate("document.documentElement.scrollWidth") == width
