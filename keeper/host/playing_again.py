"""After a game: another, a different one, or goodbye."""

from keeper.host import setup_questions
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.routines import AskAgain
from keeper.host.games import titles
from keeper.host.rounds import standings
from keeper.host.rounds.script import Script
from keeper.language.intents.intent import Intent, Wishes
from keeper.language.intents.question import Choice

AGAIN, ANOTHER = "play-again", "another-game"
_QUERIES = ("misheard", "check", "accept")
_LEVELS = {"harder", "easier"}


class PlayOn(Exception):
    """A changed score has left nobody at the finish line."""


def ask_again(script: Script, next_game: str = "") -> Intent | None:
    """AGAIN, ANOTHER or wishes for the next game. A score may still be queried meanwhile."""
    talk, told = script.talk, script.game.totals()
    answers = ("yes", "no", AGAIN, ANOTHER, "switch-game", "quit", "end-game", *_QUERIES)
    question = setup_questions.wishing(*answers, topic="play-again")

    def read(reply: Reply) -> Intent | None:
        wishes = reply.of(Wishes)
        asked = {wish.name for wish in (wishes.wishes if wishes else filter(None, [reply.intent]))}
        if wishes and asked <= _LEVELS:
            talk.obey(*wishes.wishes)
            if wishes.kind != "yes":
                raise AskAgain
            return Intent(AGAIN)
        if asked == {"recommend"}:
            talk.say(setup_questions.in_brief())
            raise AskAgain
        if query := reply.says(*_QUERIES):
            talk.obey(query)
            raise AskAgain
        if reply.says("yes", AGAIN):
            return Intent("game", kind=next_game) if next_game and reply.says("yes") else Intent(AGAIN)
        if not reply.says("no", "quit", "end-game"):
            other = reply.says("switch-game")
            return (
                Intent(ANOTHER)
                if other and not other.kind
                else reply.says("wishes", "game", "switch-game", ANOTHER)
            )
        seat = script.session.sender(reply.sender)
        if seat is not None and script.setup.staying != [seat]:  # a phone speaks only for its owner
            talk.obey(Intent("leave", players=(seat,), kind="now"))
            raise AskAgain
        return Intent("no")

    def tell_changes() -> None:
        nonlocal told
        if told != (told := script.game.totals()):
            if script.game.has_a_finish_line and script.next_turn():
                raise PlayOn
            standings.announce_result(script.session)

    with talk.moment("The game is over."), talk.after_each_command(tell_changes):
        question = question.offering("yes", Choice("No", Intent("no"), each=True), ANOTHER)
        prompt = f"{titles()[next_game]} next?" if next_game else "Play again?"
        answer = talk.ask(prompt, question, read, "Say yes, no, or another game.")
    return None if answer.name == "no" else answer
