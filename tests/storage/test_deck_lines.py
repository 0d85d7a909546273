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
        ("red||on|stairs", "the object is missing"),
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
        ("There is a black dog fast asleep on the rug.", "black|dog|on|rug"),
        ("There's a plate of warm scones cooling by the hob.", "warm|plate of scones|by|hob"),
        ("A vase of flowers on the sill.", "|vase of flowers|on|sill"),
        ("Aunt Flo's teeth are in a glass.", "Aunt Flo's|teeth|in|glass"),
        ("Tom has left his boots on the step.", "Tom's|boots|on|step"),
        ("Somebody has dropped a green glove in the road.", "green|glove|in|road"),
        ("Nine conkers hidden under the mat.", "nine|conkers|under|mat"),
        ("A brown goat tethered to a post.", "brown|goat|tethered to|post"),
        ("A paper lantern swings from the beam.", "paper|lantern|swings from|beam"),
        ("Two white geese wade in the pond.", "white|geese|in|pond"),
        ("A red kite soars above the hill.", "red|kite|above|hill"),
        ("The red marble has rolled under the bed.", "red|marble|under|bed"),
        ("A big tent is set up by the river.", "big|tent|by|river"),
        ("A Christmas pudding on the table.", "Christmas|pudding|on|table"),
        ("A mug with stripes on it is on the table.", "with stripes on it|mug|on|table"),
        ("A man in a bowler hat is sitting on the bench.", "in a bowler hat|man|on|bench"),
        ("A girl is flying a kite in the park.", "flying a kite|girl|in|park"),
        ("Under the bed there are two odd socks.", "odd|socks|under|bed"),
        ("Behind the curtain hides a shy boy.", "shy|boy|behind|curtain"),
        ("On the piano, a silver frame.", "silver|frame|on|piano"),
        ("Hanging from the hook is a blue apron.", "blue|apron|hanging from|hook"),
        ("The drawer has a rusty key in it.", "rusty|key|in|drawer"),
        ("A tall vase to the right of the clock.", "tall|vase|to the right of|clock"),
        ("Wet sand in her shoe.", "wet|sand|in|shoe"),
        ("A red ball in the cupboard under the stairs.", "red|ball|in|cupboard under the stairs"),
        ("There is a dark green | sewing box | lying under the bed.", "dark green|sewing box|under|bed"),
    ],
)
def test_a_sentence_is_split_and_read_aloud_as_written(sentence, parts):
    line = line_from_sentence(sentence)
    assert "|".join((line.detail, line.object, line.relation, line.place)) == parts
    assert str(line) == sentence.replace(" |", "")


@pytest.mark.parametrize(
    "written", ["Niamh's [say Neeve]", "Niamh (pronounced Neeve)'s", "Niamh's (say: \"Neeve's\")"]
)
def test_a_writer_says_how_a_word_is_spoken(written):
    for line in (
        line_from_sentence(f"{written} coat on the peg"),
        line_from_parts(written, "coat", "on", "peg"),
    ):
        assert (str(line), line.sounds) == ("Niamh's coat on the peg.", (("Niamh", "Neeve"),))


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        ("Put the cloth over the card", "cannot tell which thing"),
        ("Printed at home", "cannot tell which thing"),
        ("A striped scarf", "does not say where"),
    ],
)
def test_a_sentence_that_places_no_thing_is_refused(sentence, cause):
    with pytest.raises(Mistake, match=cause):
        line_from_sentence(sentence)
