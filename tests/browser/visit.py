"""One visitor's browser window, and what people do in it."""

from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import cv2
from playwright.sync_api import expect

from core.samples import gallery
from webapp.parts.link import decode

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def png(name, variant=0):
    return cv2.imencode(".png", gallery.picture(name, variant))[1].tobytes()


def payload(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


class Visit:
    def __init__(self, browser, site, **options):
        self.site, self.faults, self.sent = site, [], []
        self.context = browser.new_context(
            **{"viewport": {"width": 1280, "height": 720}, **options}
        )
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("request", self._note_stranger)
        self.page.on("websocket", lambda ws: ws.on("framesent", lambda f: self.sent.append(f)))
        self.player = self.page.locator(".player:has(.table)").first
        self.explanation = self.player.locator(".explanation")
        self.alert = self.page.locator(".problem")
        self.files = self.page.locator(".st-key-loaded-files li")

    def open(self, page):
        self.page.goto(page if "://" in page else f"{self.site}/{page}")
        expect(self.button("Share")).to_be_visible()
        return self.settle()

    def settle(self):
        """Wait until the run that the last action began is over."""
        self.page.wait_for_timeout(250)
        expect(self.page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-script-state", "notRunning"
        )
        expect(self.page.get_by_test_id("stException")).to_have_count(0)
        return self

    def close(self):
        self.faults += self.page.get_by_test_id("stException").all_inner_texts()
        self.context.close()
        return self.faults

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def text(self, words):
        return self.page.get_by_text(words).first

    def choose(self, option, within=None):
        (within or self.page).get_by_role("radio", name=option, exact=True).first.click()
        return self.settle()

    def slide(self, label, key, times=1):
        for _ in range(times):
            self.page.get_by_role("slider", name=label).first.press(key)
        self.page.wait_for_timeout(200)
        return self.settle()

    def go_to(self, title):
        self.page.get_by_test_id("stTopNavLink").filter(has_text=title).last.click()
        return self.settle()

    def card(self, side):
        return self.page.locator(f".st-key-card-{side}")

    def upload(self, side, name, data):
        self.card(side).locator("input[type=file]").set_input_files(payload(name, data))
        expect(
            self.card(side).locator(".caption, .problem").filter(has_text=name)
        ).not_to_have_count(0)
        return self.settle()

    def add(self, files):
        """Upload more files, by name, to the page's collection or scenes."""
        uploader = self.page.locator("[class*=st-key-many-] input[type=file]")
        uploader.set_input_files([payload(*file) for file in files.items()])
        expect(self.files.filter(has_text=[*files][-1])).not_to_have_count(0)
        return self.settle()

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).first.click()
        return self.settle()

    def reload(self):
        self.page.reload()
        expect(self.button("Share")).to_be_visible()
        return self.settle()

    def trace(self, spots, touch=False):
        """Press at the first spot of the window, move through the others, and let go."""
        if not touch:
            self.page.mouse.move(*spots[0])
            self.page.mouse.down()
            for spot in spots[1:]:
                self.page.mouse.move(*spot)
            return self.page.mouse.up()
        screen = self.context.new_cdp_session(self.page)
        for kind, at in [("Start", spots[:1]), *(("Move", [s]) for s in spots[1:]), ("End", [])]:
            points = [{"x": x, "y": y} for x, y in at]
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        return screen.detach()

    def linked(self):
        """The state of the page, as a link to it would hold it."""
        return decode(dict(parse_qsl(urlsplit(self.share()).query)))

    def point_at(self, i, j, rows, columns):
        """Move the pointer over a cell of the player's table."""
        cells = self.player.locator(".table image")
        cells.scroll_into_view_if_needed()
        box = cells.bounding_box()
        spot = (
            box["x"] + box["width"] * (j + 0.5) / columns,
            box["y"] + box["height"] * (i + 0.5) / rows,
        )
        self.page.mouse.move(*spot)
        return spot

    def step(self):
        return int(self.page.locator(".player").first.get_attribute("data-step"))

    def share(self):
        self.button("Share").click()
        link = self.page.get_by_label("Link to this page").input_value()
        self.page.keyboard.press("Escape")
        return link

    def download(self, label):
        item = self.page.get_by_role("button", name=label).first
        menus = self.page.get_by_role("button", name="Download")
        opened = self.page.locator("[data-testid=stPopoverBody] button, .menu:popover-open")
        expect(menus.first).to_be_visible()
        for menu in menus.all():
            if item.is_visible():
                break
            self.page.keyboard.press("Escape")
            expect(opened.filter(visible=True)).to_have_count(0)
            menu.click()
            expect(opened.filter(visible=True).first).to_be_visible()
        with self.page.expect_download() as event:
            item.click()
        self.page.keyboard.press("Escape")
        return Path(event.value.path()).read_text(encoding="utf-8-sig")

    def _note_stranger(self, request):
        origin = "/".join(self.site.split("/")[:3])
        if not request.url.startswith((f"{origin}/", "data:", "blob:", "file:")):
            self.faults.append(f"asked for {request.url}")
