import pytest
from pypdf import PdfReader

from keeper.cli.main import main
from keeper.storage.decks import builtin_deck
from tests.support.decks import GARDEN, saved


def printed(tmp_path, *arguments):
    assert main(["deck", "print", *map(str, arguments), "--out", str(tmp_path / "cards.pdf")]) == 0
    return PdfReader(tmp_path / "cards.pdf").pages


def words(pages):
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def placed(page):
    pieces = []
    page.extract_text(
        visitor_text=lambda text, _, at, font, size: pieces.append((text.strip(), *at[4:], size))
    )
    return [piece for piece in pieces if piece[0]]


def test_cards_answers_and_sheets_never_share_a_page(tmp_path):
    texts = [words([page]) for page in printed(tmp_path)]
    cards, key = (
        " ".join(text for text in texts if text.startswith(part)) for part in ("Cards", "Answer key")
    )
    assert all(str(line) in cards for scene in builtin_deck().scenes for line in scene.lines)
    assert "Start: 1 star, 2 cup, 3 bell, 4 leaf, 5 key 1. Swap shelves 3 and 1." in cards
    assert "Final:" not in cards
    assert "SL-01: Opening Shift Final: 1 cup, 2 leaf, 3 bell, 4 key, 5 star" in key
    assert [text.split(" answer sheet")[0] for text in texts[-2:]] == ["Room for Recall", "Shift Log"]


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_large_print_is_large_and_stays_on_the_paper(tmp_path, paper, size):
    long = "A " + "very " * 10 + "long | " + "W" * 60 + " | under the " + "far " * 10 + "stairs"
    deck = saved(tmp_path, "a.txt", "\n".join([long, *GARDEN[1:]]))
    (page,) = printed(tmp_path, deck, "--paper", paper, "--large-print", "--only", "cards")
    assert (round(page.mediabox.width), round(page.mediabox.height)) == size
    assert {points for text, *_, points in placed(page) if "spade" in text} == {20}
    assert all(y > 30 for _, _, y, _ in placed(page))
    assert max(text.count("W") for text, *_ in placed(page)) < 30
    assert words([page]).count("W") == 60


def test_users_text_stays_text_and_unprintable_letters_are_reported(tmp_path, capsys):
    lines = ["A <para>bold</para> | R&D mug | on Zoë's desk", "A happy | 😀 badge | in the tin", *GARDEN[2:]]
    text = words(printed(tmp_path, saved(tmp_path, "a.txt", "\n".join(lines))))
    assert "A <para>bold</para> R&D mug on Zoë's desk." in text
    assert 'printed as "?": 😀' in capsys.readouterr().err


def test_there_can_be_a_sheet_for_each_player(tmp_path):
    deck = saved(tmp_path, "a.txt", "\n".join(GARDEN))
    assert len(printed(tmp_path, deck, "--only", "sheets", "--sheets", 8)) == 8


def test_a_file_that_is_no_font_is_refused(tmp_path, capsys):
    font = saved(tmp_path, "a.ttf", "not a font")
    assert main(["deck", "print", "--font", str(font), "--out", str(tmp_path / "a.pdf")]) == 1
    assert "TrueType" in capsys.readouterr().err
