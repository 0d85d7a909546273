import re
from pathlib import Path

import pytest

from tests.support.command import TYPED, keeper

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SEED_THAT_DEALS_THE_FIRST_CARD = "5"


def test_the_sample_conversation_is_what_really_happens():
    turns = re.findall(r"^ *(keeper|you): (.+)$", PAGES[0].read_text(encoding="utf-8"), re.MULTILINE)
    typing = "".join(f"{words}\n" for who, words in turns if who == "you")
    played = keeper(*TYPED, "--rounds", "1", "--seed", SEED_THAT_DEALS_THE_FIRST_CARD, typing=typing)
    printed = iter(played.stdout.splitlines())
    assert len(turns) > 10 and played.returncode == 0
    for who, words in turns:
        assert (words if who == "keeper" else f"Heard: {words}") in printed, played.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.+)$", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
