"""Which cards come next, during a game or before one: a deck, a theme, or a scene that the table makes."""

from collections.abc import Callable
from typing import Any

from keeper.games.setup import GameName
from keeper.host.conversation.routines import Handler
from keeper.host.conversation.talk import Talk
from keeper.host.kit import Kit
from keeper.host.recall.making import make_a_scene
from keeper.host.rounds.session import Session
from keeper.host.setup.choices import SetupChoices
from keeper.host.setup.decks import choose_deck, deck_name
from keeper.language.intents.intent import Intent
from keeper.problem import Problem


class CardChoosing:
    def __init__(
        self,
        talk: Talk,
        kit_for: Callable[[str], Kit],
        session: Callable[[], Session | None],
        choices: Callable[[], SetupChoices],
    ) -> None:
        self._talk, self._kit_for, self._session, self._choices = talk, kit_for, session, choices

    def commands(self) -> dict[str, Handler]:
        return {"deck": self._choose_a_deck, "theme": self._choose_a_theme, "make-card": self._make_a_scene}

    @property
    def _game(self) -> str | None:
        return session.setup.game if (session := self._session()) else self._choices().game

    @property
    def _deals_scenes(self) -> bool:
        session = self._session()
        return self._game in (None, GameName.RECALL) and not (session and session.setup.human_reader)

    def _choose_a_deck(self, request: Intent) -> None:
        try:
            path = choose_deck(self._talk, request.words, self._game)
            self._deal_from(f"The {deck_name(path)} deck", deck=path, generated=False, cards=())
        except Problem as problem:
            self._talk.say(str(problem))

    def _choose_a_theme(self, request: Intent) -> None:
        if self._deals_scenes:
            theme = request.kind.replace("-", " ").capitalize()
            self._deal_from(f"{theme} scenes", theme=request.kind, generated=True, cards=())
        else:
            self._talk.say("Themes are for the scenes that I read in Room for Recall.")

    def _make_a_scene(self, _: Intent) -> None:
        talk, session = self._talk, self._session()
        if session and (round_ := session.game.open_round) and not round_.revealed:
            talk.say("Ask me again once this round's answers are out.")
        elif made := make_a_scene(talk, (session.kit if session else self._kit_for("")).judge):
            path, code = made
            talk.say(f"Saved. Another day, ask for the {deck_name(str(path))} deck.")
            if self._deals_scenes and talk.confirm("Shall we play it next?", "offer"):
                self._deal_from("Your own scene", deck=str(path), generated=True, cards=(code,))

    def _deal_from(self, what: str, **changes: Any) -> None:
        if session := self._session():
            session.kit = self._kit_for(changes.get("deck", session.setup.deck))
            session.agree(**changes)
        vars(self._choices()).update(changes)
        self._talk.say(f"{what}{', from the next card' * bool(session)}.")
