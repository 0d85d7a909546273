"""Headless Chromium, with a recording in place of its microphone."""

import shutil
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

TV = {"width": 1920, "height": 1080}
PHONE = {"width": 390, "height": 760}
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]

_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_WIRE_TAP = """{
    const fetch = window.fetch;
    window.fetch = async (...request) => {
        const reply = await fetch(...request);
        overheard(await reply.clone().text());
        return reply;
    };
}"""

expect.set_options(timeout=30_000)


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def open_browser(microphone=None):
    """`microphone` is a WAV file, which is played once each time that a page opens the microphone."""
    flags = [*_QUIET, "--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    if microphone:
        flags.append(f"--use-file-for-fake-audio-capture={microphone}%noloop")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=flags)
        try:
            yield browser
        finally:
            browser.close()


def open_page(browser, address, size, errors):
    """A page with storage of its own, like a separate device.

    Its uncaught errors go into `errors`, and the body of each reply that it gets into `page.wire`.
    """
    page = browser.new_context(viewport=size, ignore_https_errors=True).new_page()
    page.wire = []
    page.expose_function("overheard", lambda body: page.wire.append(body))
    page.add_init_script(_WIRE_TAP)
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda note: "Content Security Policy" in note.text and errors.append(note.text))
    page.goto(address)
    return page


def join(browser, link, name, errors, size=PHONE):
    page = open_page(browser, link, size, errors)
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator("#me")).to_have_text(name)
    return page


def accessibility_faults(page):
    options = {
        "runOnly": {"type": "tag", "values": [*WCAG_22_AA, "best-practice"]},
        "resultTypes": ["violations"],
    }
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate("options => axe.run(document, options)", options)
    return [(fault["id"], [node["html"][:120] for node in fault["nodes"]]) for fault in found["violations"]]
