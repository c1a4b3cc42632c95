"""Uses a download as an organiser would, through its pages. scripts/check-downloads gives it the commands.

    check_download.py LINK-FILE START [MISHAP...]

START double-clicks, after which the stand-in for a browser writes an address to LINK-FILE.
After each MISHAP, such as a kill or an upgrade, it is started again, and must have its results and its address.
"""

import html
import re
import subprocess
import sys
import time
import urllib.error
import urllib.parse
import urllib.request
from pathlib import Path

PLAYERS: list[str] = ["Zoë Ash", "Ben Birch", "Cat Cedar", "山田 Dov"]
PASSWORD: str = "four unrelated words here"
SECONDS_TO_START: int = 180


class Browser:
    def __init__(self) -> None:
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())
        self.url: str = ""
        self.page: str = ""

    def fetch(self, address: str, form: bytes | None = None) -> bytes:
        """Loads it again for as long as it says that Adjutant is starting."""
        deadline: float = time.monotonic() + SECONDS_TO_START
        while True:
            try:
                answer = self.opener.open(urllib.parse.urljoin(self.url, address), form, timeout=SECONDS_TO_START)
                self.url = answer.url
                return answer.read()
            except urllib.error.HTTPError as refusal:
                if "Refresh" not in refusal.headers or time.monotonic() > deadline:
                    sys.exit(f"{address} answered {refusal.code}: {words(refusal.read().decode())}")
                address, form = refusal.url, None
                time.sleep(0.5)

    def go(self, address: str, wanted: str = "") -> None:
        self.page = self.fetch(address).decode()
        expect(words(self.page), wanted)

    def send(self, address: str, fields: dict[str, str]) -> None:
        """With the hidden fields of the page's form for that address."""
        forms: list[str] = re.findall(r"<form .*?</form>", self.page, re.DOTALL)
        form: str = next(form for form in forms if f'action="{address}"' in form or "action=" not in form)
        hidden = {name: html.unescape(value) for name, value in re.findall(r'"hidden" name="(.*?)" value="(.*?)"', form)}
        self.page = self.fetch(address, urllib.parse.urlencode(hidden | fields).encode()).decode()

    def paper(self, address: str) -> str:
        reader = subprocess.run(["pdftotext", "-layout", "-", "-"], input=self.fetch(address), capture_output=True, check=True)
        return " ".join(reader.stdout.decode().split())


def words(page: str) -> str:
    return " ".join(html.unescape(re.sub(r"<.*?>", " ", page, flags=re.DOTALL)).split())


def expect(text: str, wanted: str) -> None:
    if wanted not in text:
        sys.exit(f"{wanted!r} is not in: {text}")


def double_click(browser: Browser, link_file: Path, start: str) -> None:
    began: float = time.monotonic()
    link_file.unlink(missing_ok=True)
    subprocess.run(["bash", "-c", start], check=True, timeout=SECONDS_TO_START)
    while not (link_file.exists() and link_file.read_text().endswith("\n")):
        if time.monotonic() > began + SECONDS_TO_START:
            sys.exit("No browser was opened.")
        time.sleep(0.1)
    browser.go(link_file.read_text().strip(), "This computer")
    print(f"The page was there {time.monotonic() - began:.1f} s after the double click")


def play_a_round(browser: Browser) -> None:
    browser.send(browser.url, {"email": "olive@example.org", "password": PASSWORD, "again": PASSWORD})
    browser.send("/events/new", {"name": "Cup", "ruleset": "generic", "preset": "victory-points", "time_zone": "UTC"})
    browser.go("/e/cup/desk/players")
    browser.send("/e/cup/desk/players/paste", {"names": "\n".join(PLAYERS)})
    browser.go("/e/cup/desk")
    browser.send("/e/cup/desk/rounds/1", {})
    browser.send("/e/cup/desk/rounds/1/publish", {})
    paper: str = browser.paper("/e/cup/rounds/1/pack.pdf")
    for name in PLAYERS:
        expect(paper, name)
    for table, score in [("1", "9"), ("2", "7")]:
        browser.go("/e/cup/desk")
        browser.send("/e/cup/desk/slip", {"table": table, "a-slip": score, "b-slip": "2"})
    browser.go("/e/cup/desk", "Draw round 2")
    browser.go("/computer")
    browser.send("/computer", {"network": ""})


def results(browser: Browser) -> list[object]:
    browser.go("/e/cup/desk", "Draw round 2")
    return [browser.url, browser.fetch("/e/cup/games.csv"), browser.fetch("/e/cup/players.csv"), browser.paper("/e/cup/standings.pdf")[:200]]


def main(link_file: Path, start: str, *mishaps: str) -> None:
    browser: Browser = Browser()
    double_click(browser, link_file, start)
    play_a_round(browser)
    before: list[object] = results(browser)
    for mishap in ["true", *mishaps]:
        subprocess.run(["bash", "-c", mishap], check=True)
        double_click(browser, link_file, start)
        if results(browser) != before:
            sys.exit(f"The results or the address have changed after: {mishap}")
        print(f"Nothing is lost after: {mishap}")

    backup: bytes = browser.fetch("/computer/backup.zip")
    if not backup.startswith(b"PK"):
        sys.exit("The backup is not a zip file.")
    browser.go("/computer", "Shut phones out")
    browser.send("/computer/quit", {"agreed": "true"})
    expect(words(browser.page), "Adjutant has stopped")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
