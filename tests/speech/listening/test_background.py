from keeper.speech.listening.background import Background


def after_talk(seconds):
    background = Background()
    for _ in range(seconds):
        background.take(-26, True, 1)
    return background


def test_a_long_introduction_is_not_taken_for_a_television():
    assert not after_talk(14).is_there and after_talk(20).is_there
