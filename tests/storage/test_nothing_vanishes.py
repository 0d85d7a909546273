import io
from random import Random
from zipfile import ZipFile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from keeper.problem import Problem
from keeper.storage.decks import load_deck
from tests.support.decks import GARDEN, HOUSE, saved, sentences

ODD_ONES = (
    "There is a {} on the step. It is wet.",
    "A {} in the porch",
    "{} time",
    "# All about {}",
    "We sang about the {} at the club.",
    "Remember the {}!",
    "A NEW {} BY THE GATE",
    "The {} that " + "everyone in the street had always wanted, " * 6 + "is in the loft.",
    "",
)
A_WHOLE_CARD = "# Last\nA red sled on the ice.\nA blue flag on the pole.\nA green van by the curb."
MARKS = ("abacus", "banjo", "cobweb", "dulcimer", "easel", "fez", "gong", "harp")


@pytest.mark.parametrize("seed", range(60))
def test_every_piece_of_text_is_on_a_card_or_named(tmp_path, seed):
    chance, lines = Random(seed), [*HOUSE, "", *GARDEN]
    for mark in chance.sample(MARKS, chance.randint(1, 5)):
        at, odd = chance.randrange(len(lines)), chance.choice(ODD_ONES).format(mark)
        lines[at : at + 1] = chance.choice(([odd, lines[at]], [f"{lines[at]}\t{odd}"]))
    text = "\n".join(lines)
    deck = load_deck(saved(tmp_path, chance.choice(("a.txt", "a.tsv")), f"{text}\n\n{A_WHOLE_CARD}"))
    cards = [str(part) for scene in deck.scenes for part in (scene.title, *scene.lines)]
    shown = " ".join([*cards, *deck.notes, *deck.left_out]).lower()
    things = [line.split()[2].lower() for line in (*HOUSE, *GARDEN)]
    assert [word for word in (*MARKS, *things) if word in text.lower() and word not in shown] == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "#separator:space\n" + "\n".join(f'"{line}" "seen"' for line in GARDEN)),
        ("a.txt", ";".join(line.rstrip(".") for line in GARDEN)),
        ("a.txt", "\n".join(f"#{number} {line}" for number, line in enumerate(GARDEN, 1))),
        (
            "a.txt",
            "\n".join(f"{n}. {line}".replace(" the ", " the\n   ") for n, line in enumerate(GARDEN, 1)),
        ),
        ("a.txt", "\n".join([GARDEN[0].upper().rstrip("."), *GARDEN[1:]])),
        ("a.txt", "\n".join([*GARDEN, "Hand your paper to the teacher."])),
        ("a.txt", "\n".join([*GARDEN[:3], "A cat is on the wall. It is asleep.", *GARDEN[3:]])),
        ("a.tsv", "\n".join(f"{line}\t{'hard' if at else 'easy'}" for at, line in enumerate(GARDEN))),
    ],
    ids=range(8),
)
def test_ordinary_files_give_one_whole_card(tmp_path, name, text):
    assert sentences(load_deck(saved(tmp_path, name, text))) == [GARDEN]


@pytest.mark.parametrize("row", ["{title},{line}", "{line},{title}"])
def test_a_column_of_titles_holds_titles_however_they_read(tmp_path, row):
    cards = {"A picnic in the park": GARDEN, "Tea by the fire": HOUSE}
    rows = [row.format(title=title, line=line) for title, lines in cards.items() for line in lines]
    rows.insert(2, ",")
    deck = load_deck(saved(tmp_path, "a.csv", "\n".join([row.format(title="Title", line="Sentence"), *rows])))
    assert [scene.title for scene in deck.scenes] == list(cards) and sentences(deck) == [GARDEN, HOUSE]


def test_a_word_file_reads_as_it_would_with_its_changes_accepted(tmp_path):
    def run(text, looks=""):
        return f'<w:r><w:rPr>{looks}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'

    paragraphs = [f"<w:p>{run(line)}</w:p>" for line in GARDEN]
    paragraphs[1] = f"<w:sdt><w:sdtContent>{paragraphs[1]}</w:sdtContent></w:sdt>"
    paragraphs[2] = f"<w:p>{run('An old hat ', '<w:strike/>')}<w:ins>{run(GARDEN[2])}</w:ins></w:p>"
    paragraphs[3] = f"<w:p><w:moveFrom>{run(GARDEN[4])}</w:moveFrom>{run(GARDEN[3])}</w:p>"
    document, content = docx.Document(), io.BytesIO()
    document.element.body[:0] = list(parse_xml(f"<w:body {nsdecls('w')}>{''.join(paragraphs)}</w:body>"))
    document.save(content)
    deck = load_deck(saved(tmp_path, "a.docx", content.getvalue()))
    assert sentences(deck) == [GARDEN] and not deck.notes


def test_another_language_is_named_as_the_cause(tmp_path):
    spanish = (
        "El gato negro está sobre la mesa.\nUna taza roja está junto al fregadero.\nHay pan en la cesta."
    )
    with pytest.raises(Problem, match="only in English"):
        load_deck(saved(tmp_path, "a.txt", spanish))


@pytest.mark.parametrize(
    ("member", "cure"),
    [("collection.anki21", "Notes in Plain Text"), ("xl/worksheets/sheet1.xml", "ordinary Excel workbook")],
)
def test_an_archive_that_cannot_be_read_is_given_its_cure(tmp_path, member, cure):
    with ZipFile(tmp_path / "cards", "w") as archive:
        archive.writestr(member, '<worksheet xmlns="http://purl.oclc.org/ooxml/spreadsheetml/main"/>')
    with pytest.raises(Problem, match=cure):
        load_deck(tmp_path / "cards")
