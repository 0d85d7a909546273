"""Taking what was said about the people, and asking whom it meant if that was not said."""

from keeper.games.setup import Way
from keeper.host.conversation.reply import Reply
from keeper.host.conversation.talk import Talk
from keeper.host.setup.company import Company
from keeper.host.setup.naming import seat_to_rename
from keeper.language.expect import Kind
from keeper.language.intents.intent import Intent, People, Teams, Wishes
from keeper.language.intents.question import Choice, Question
from keeper.language.intents.rules.whose import EVERYONE, SOMEONE
from keeper.prose import listed

# In the order in which those of one remark are taken.
PEOPLE = (
    "solo",
    "party-of",
    "head-count",
    "more-players",
    "people",
    "rename",
    "coming-later",
    "not-playing",
    "teams",
    "no-teams",
)
_WHO_SPEAKS = Question(Kind.CHOICE, ("wishes", "player", "newcomers", "wait"), ("aloud", "on-paper"))


def introduce(talk: Talk, company: Company, wish: Intent) -> None:
    match wish:
        case Teams():
            company.form_teams(wish)
        case People(name="people"):
            company.meet(wish)
        case People(name="rename"):
            for seat, name in zip(wish.players, wish.names, strict=True):
                company.rename(seat_to_rename(talk, company.names, seat, name), name)
        case People(name="coming-later" | "not-playing"):
            company.drop(wish.names)
            talk.say(f"Tell me when {listed(wish.names)} arrives." if wish.name == "coming-later" else "")
        case People(name="head-start"):
            company.give_head_start(
                wish.names or _ask_who(talk, company, "Who gets the head start?"), wish.number
            )
        case People(name="aloud" | "on-paper"):
            _set_way(talk, company, wish)
        case Intent(name="no-teams"):
            company.break_up()
        case Intent(name="more-players"):
            company.add_nameless(wish.number or 0)
        case _:
            company.count(1 if wish.number is None else wish.number)
    talk.players = company.names


def _set_way(talk: Talk, company: Company, wish: People) -> None:
    way = Way.VOICE if wish.name == "aloud" else Way.PAPER
    if wish.kind != SOMEONE or company.size == 1:
        company.set_way(way, wish.names)
        return
    question = _WHO_SPEAKS.offering(
        Choice("Nobody", People("on-paper", kind=EVERYONE)),
        Choice("Everyone", People("aloud", kind=EVERYONE)),
        *(
            Choice(name, Intent("player", players=(seat,)), several=True)
            for seat, name in enumerate(company.names)
        ),
    )

    def read(reply: Reply) -> list[People] | None:
        match reply.intent:
            case Wishes(wishes=wishes):
                return [each for each in wishes if isinstance(each, People) and each.kind != SOMEONE] or None
            case People(kind=kind) as named:
                return [named if kind else People("aloud", names=named.names)]
            case Intent(name="player", players=seats):
                return [
                    People("aloud", names=tuple(company.names[seat] for seat in seats if seat < company.size))
                ]
        return None

    for each in talk.ask("Who will speak their answers?", question, read, "Say a name, or a player number."):
        company.set_way(Way.PAPER if each.name == "on-paper" else Way.VOICE, each.names)


def _ask_who(talk: Talk, company: Company, prompt: str) -> tuple[str, ...]:
    return (company.names[talk.ask_player(prompt, dict(enumerate(company.names)))],)
