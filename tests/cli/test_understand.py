import json

from tests.support.command import keeper

PLAYERS = ["Ana", "Ben"]
ASKED_AND_ANSWERED = [
    ({"at": "yes-no", "question": "Play again?", "said": "that's enough"}, {"intent": "no"}),
    ({"at": "count", "said": "five plus me"}, {"intent": "number", "number": 6}),
    (
        {"at": "scores", "players": PLAYERS, "asked": "Ana", "said": "Ben got four and I got three"},
        {"intent": "scores", "scores": {"Ben": 4, "Ana": 3}},
    ),
    (
        {"at": "play", "players": PLAYERS, "said": "Ben has to go, keeper"},
        {"intent": "leave", "player": "Ben", "kind": "now"},
    ),
    ({"at": "play", "said": "keeper, switch to Shift Log"}, {"intent": "switch-game", "game": "shift"}),
    ({"at": "play", "said": "slower"}, {"intent": None, "why": 'it does not say "keeper"'}),
    (
        {"at": "read-back", "sheet": ["a mug by the floor"], "said": "door, not floor"},
        {"intent": "edit", "number": 1, "sheet": ["a mug by the door"]},
    ),
    (
        {"at": "dictation", "sheet": ["a mug"], "said": "that's all"},
        {"intent": "finished", "sheet": ["a mug"]},
    ),
]


def understood(*lines):
    done = keeper("understand", "-", typing="\n".join(lines))
    assert done.returncode == 0, done.stderr
    return list(map(json.loads, done.stdout.splitlines()))


def test_each_line_gets_its_intent_and_slots():
    asked, answered = zip(*ASKED_AND_ANSWERED, strict=True)
    assert understood(*map(json.dumps, asked)) == list(answered)


def test_a_bad_line_is_named_and_the_rest_go_on():
    bad = ["hello", '{"at": "lunch", "said": "yes"}', '{"at": "scores", "said": "four"}', '{"at": "count"}']
    *errors, good = understood(*bad, '{"at": "yes-no", "said": "yes"}')
    causes = ["JSON", "lunch", "asked", "said"]
    assert all(cause in line["error"] for cause, line in zip(causes, errors, strict=True))
    assert good == {"intent": "yes"}
