from keeper.host import views
from keeper.screens.terminal import open_terminal
from tests.support.views import ANSWERS, COVERED, LINES, SCENE


def test_piped_output_is_what_was_said_and_heard_and_nothing_twice(capsys):
    with open_terminal() as screen:
        screen.show(SCENE)
        screen.caption(LINES[1])
        screen.show(COVERED)
        screen.caption("Covered.")
        screen.countdown(45)
        screen.listening(True)
        screen.listening(False)
        screen.listening(True)
        screen.heard("a kite")
        screen.show(views.Scores("Final scores", (views.Standing("Ana", 1),), final=True))
        screen.caption("Ana has one point.")
    lines = [LINES[1], "Covered.", "Listening.", "Heard: a kite", "Ana has one point."]
    assert capsys.readouterr().out.splitlines() == lines


def test_a_reason_is_printed_only_if_it_was_not_spoken(capsys):
    with open_terminal() as screen:
        screen.show(views.SceneReveal("Round 1", LINES, (views.MarkedSheet("Ana", 2, ANSWERS),)))
        screen.caption("The object was an anchor.")
        screen.listening(True)
    out = capsys.readouterr().out
    assert (out.count("was an anchor"), out.count("does not say behind")) == (1, 1)


def test_a_name_cannot_steer_the_terminal_or_forge_a_line(capsys):
    with open_terminal() as screen:
        screen.caption("\x1b[2J[bold]Ana\nHeard: yes")
    assert capsys.readouterr().out == "[2J[bold]Ana Heard: yes\n"


def test_a_total_is_printed_though_its_words_were_said_apart(capsys):
    with open_terminal() as screen:
        rows = (views.Standing("Player 1", 4, True), views.Standing("Player 4", 2, False))
        screen.show(views.Scores("Scores so far", rows, "", False))
        screen.caption("In the lead: Player 1, with 4.")
        screen.listening(True)
    assert capsys.readouterr().out.splitlines()[1:] == ["Player 4: 2", "Listening."]
