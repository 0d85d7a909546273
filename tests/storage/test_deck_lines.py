import pytest

from keeper.storage.deck_files.draft import Mistake
from keeper.storage.deck_files.lines import line_from_parts
from keeper.storage.deck_files.sentences import line_from_sentence


@pytest.mark.parametrize(
    ("cells", "read_aloud"),
    [
        ("muddy|wellies|by|door", "Muddy wellies by the door."),
        ("false|teeth|in|glass", "False teeth in the glass."),
        ("burnt|toast|on|plate", "Burnt toast on the plate."),
        ("brass|compass|on|atlas", "A brass compass on the atlas."),
        ("big|box of matches|on|shelf", "A big box of matches on the shelf."),
        ("orange|scarf||on the stairs.", "An orange scarf on the stairs."),
        ("used|stamp|in|an album", "A used stamp in an album."),
        ("unironed|shirt|on the|bed", "An unironed shirt on the bed."),
        ("RAF|badge|in|in my tin", "An RAF badge in my tin."),
        ("18th-century|clock|in|outside toilet", "An 18th-century clock in the outside toilet."),
        ("a tiny|bell|inside|the shoe", "A tiny bell inside the shoe."),
        ("blue|sari|on|Mrs Patel's bed", "A blue sari on Mrs Patel's bed."),
        ("grandad's|pipe|by|the dog's basket", "Grandad's pipe by the dog's basket."),
        ("sailor's|hat|at|school", "A sailor's hat at school."),
        ("Wedgwood|plate|on|Welsh dresser", "A Wedgwood plate on the Welsh dresser."),
        ("Lumpy|Bolster|On|Ottoman", "A lumpy bolster on the ottoman."),
        ("Striped|scarf|on|stairs", "A striped scarf on the stairs."),
        ("SAILOR'S|HAT|ON|EDITH'S CHAIR", "A sailor's hat on Edith's chair."),
        ("\x1b[31mred\x1b[0m|tea\ncosy|on|“hob”", "A red tea cosy on the hob."),
    ],
)
def test_cells_are_read_aloud_as_english(cells, read_aloud):
    assert str(line_from_parts(*cells.split("|"))) == read_aloud


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ("|scarf|on|stairs", "the detail is missing"),
        ("red|#REF!|on|stairs", "formula or an error"),
        ("red|scarf||stairs", "does not say where"),
        ("red|scarf|onn|stairs", '"onn" is not a relation'),
        ("red|scarf|on|under the stairs", "Keep one"),
        ("red|scarf|on|the", "only an article"),
        (f"red|{'s' * 61}|on|stairs", "too long"),
    ],
)
def test_wrong_cells_get_their_cause(cells, cause):
    with pytest.raises(Mistake, match=cause):
        line_from_parts(*cells.split("|"))


@pytest.mark.parametrize(
    ("sentence", "parts"),
    [
        ("A pair of muddy wellies by the back door.", "muddy|wellies|by|back door"),
        ("Grandma's chipped teapot on Aunt Mary's piano.", "chipped|teapot|on|Aunt Mary's piano"),
        ("Grandma's teapot on the dresser.", "Grandma's|teapot|on|dresser"),
        ("Two red apples in my bag.", "red|apples|in|bag"),
        ("A black and white photograph above the fire.", "black and white|photograph|above|fire"),
        ("A red mug in front of the outside toilet.", "red|mug|in front of|outside toilet"),
        ("A tin whistle on Blackpool pier.", "tin|whistle|on|Blackpool pier"),
        ("A wooden | ship in a bottle | on the shelf.", "wooden|ship in a bottle|on|shelf"),
        ("A red ball | in the cupboard under the stairs.", "red|ball|in|cupboard under the stairs"),
        ("A dark green | sewing box under the bed.", "dark green|sewing box|under|bed"),
    ],
)
def test_a_clear_sentence_is_split_and_read_aloud_as_written(sentence, parts):
    line, doubt = line_from_sentence(sentence)
    assert "|".join((line.detail, line.object, line.relation, line.place)) == parts
    assert str(line) == sentence.replace(" |", "")
    assert not doubt


def test_a_guess_is_owned_up_to_with_a_wording_that_settles_it():
    line, doubt = line_from_sentence("An old ration book in the drawer")
    assert 'took "old" as the detail and "ration book" as the object' in doubt
    assert line_from_sentence(doubt.split('"')[-2]) == (line, "")


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        ("A wooden ship in a bottle on the shelf", 'could start at "in" or at "on"'),
        ("A scarf on the stairs", "needs a detail"),
        ("A cup of tea on the tray", "needs a detail"),
        ("A mug with stripes on the table", "cannot tell the detail from the object"),
        ("A striped scarf", "does not say where"),
    ],
)
def test_an_ambiguous_or_short_sentence_is_refused(sentence, cause):
    with pytest.raises(Mistake, match=cause):
        line_from_sentence(sentence)
