import pytest

from keeper.language.written_forms import aloud


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("A £10 voucher", "A ten pound voucher"),
        ("$3.50 in the jar", "three dollars fifty in the jar"),
        ("A 20p stamp", "A twenty pence stamp"),
        ("George VI and Apollo XI", "George the sixth and Apollo eleven"),
        ("World War I", "World War one"),
        (
            "From 1908, 1945 and 2003",
            "From nineteen oh eight, nineteen forty five and two thousand and three",
        ),
        ("A 1970s lamp", "A nineteen seventies lamp"),
        ("A 3/4 size violin and 1½ cups", "A three quarter size violin and one and a half cups"),
        ("The No. 38 bus", "The number thirty eight bus"),
        ("Dr. Lee's 8 oz weight", "Doctor Lee's eight ounce weight"),
    ],
)
def test_written_forms_are_said_as_a_reader_would(written, spoken):
    assert aloud(written) == spoken


@pytest.mark.parametrize("text", ["Card GEN-1950-482.", "Ana: 4 out of 6.", "No. 2, a hat.", "Mary I think."])
def test_codes_scores_and_plain_words_are_left_alone(text):
    assert aloud(text) == text
