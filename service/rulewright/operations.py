"""The one table of operations. REST routes, GraphQL fields, batch items and OpenAPI all come from it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic.alias_generators import to_pascal

from rulewright.dice import chat, odds, rolls
from rulewright.dice.roller import DiceRequest, RecordedRequest
from rulewright.engine.handler import Handler, handler
from rulewright.engine.system import GameInfo
from rulewright.games import GAMES
from rulewright.model import Model, parse


@dataclass(frozen=True)
class Operation:
    name: str
    """The GraphQL field, and the OpenAPI operation id."""
    path: str
    summary: str
    handler: Handler
    game: GameInfo | None = None
    cached: bool = False
    """Whether its answers are worth remembering, since many callers ask the same."""
    reads_clean: bool = False
    """Whether it has the faster reader of `clean_input`, which for a game takes megabytes in each process."""

    @cached_property
    def takes_id(self) -> bool:
        """Whether it is a GET of one thing, whose handler is called as `run(id)`."""
        return self.path.endswith("/{id}")

    @cached_property
    def draws_dice(self) -> bool:
        return issubclass(self.handler.request or Model, DiceRequest)

    @cached_property
    def repeats_itself(self) -> bool:
        """Whether its requests have parts worth remembering: a state or packs, and no roster."""
        fields = (self.handler.request or Model).model_fields
        return ("state" in fields or "packs" in fields) and "combatants" not in fields

    @cached_property
    def takes_state(self) -> bool:
        return self.repeats_itself and "state" in (self.handler.request or Model).model_fields

    @cached_property
    def recorded(self) -> bool:
        """Whether its answers get an id, and can be fetched at `<path>/{id}`."""
        return issubclass(self.handler.request or Model, RecordedRequest)

    @property
    def revision(self) -> int:
        """Ids cover it, so a stored roll or check is never given again under other rules."""
        return self.game.rules_revision if self.game else rolls.REVISION

    @property
    def fetch_name(self) -> str:
        return self.name + "ById"

    @property
    def fetch_summary(self) -> str:
        return f"Fetch an earlier {'check' if self.game else 'roll'}, with its inputs"

    def parse(self, body: Any) -> Any:
        assert self.handler.request
        return parse(self.handler.request, body)


class Games(Model):
    """The games that the service knows."""

    games: list[GameInfo]
    """Each game, with its rules revision and its authors."""


def list_games() -> Games:
    return Games(games=[game.info for game in GAMES])


# The path under a game, the end of the GraphQL name, and the summary.
GAME_JOBS = (
    ("catalog", "catalog", "List all content with its numbers"),
    ("rulings", "rulings", "List the rulings and house rules"),
    ("packs", "packs", "List the installed packs"),
    ("packs/validate", "validate_pack", "Find every fault in a pack"),
    ("packs/{id}", "pack", "Fetch an installed pack"),
    ("characters/validate", "validate", "Find every violation in a character"),
    ("characters/derive", "derive", "Compute a character's sheet"),
    ("characters/options", "options", "List what a draft needs and may pick"),
    ("characters/generate", "generate", "Make a legal random character"),
    ("characters/advance", "advance", "Advance a character"),
    ("characters/advances", "advances", "List what a character's XP or DP could buy"),
    ("characters/apply", "apply", "Rest, hurt, heal, reward or equip a character between fights"),
    ("characters/print", "print", "Lay out a character's sheet for printing"),
    ("checks", "check", "Roll a check"),
    ("checks/odds", "check_odds", "Work out a check's odds"),
    ("combat/start", "combat_start", "Open a fight"),
    ("combat/step", "combat_step", "Apply one action to a fight"),
    ("combat/actions", "combat_actions", "List what may be done now"),
    ("combat/odds", "combat_odds", "Work out an attack's odds"),
    ("combat/view", "combat_view", "Show a fight as one side knows it"),
    ("combat/play", "combat_play", "Let combatants play themselves"),
    ("combat/simulate", "combat_simulate", "Play a fight many times, to see who would win"),
    ("combat/end", "combat_end", "Close a fight and get the characters back"),
)
_HOT_JOBS = {"characters/derive", "combat/step"}
_CACHED_JOBS = {"checks/odds", "combat/odds"}

OPERATIONS = (
    Operation(
        "roll",
        "/v1/rolls",
        "Roll an expression",
        handler(rolls.roll, lambda: {"expression": "4d6kh3 + 2", "label": "Strength"}),
        reads_clean=True,
    ),
    Operation(
        "odds",
        "/v1/odds",
        "Work out an expression's odds",
        handler(odds.odds, lambda: {"expression": "4d6kh3", "exact": True}),
        cached=True,
    ),
    Operation(
        "chat",
        "/v1/chat",
        "Roll what a chat message asks for",
        handler(chat.chat, lambda: {"text": "I swing [[1d10+@dex]] for [[1d6*4]]", "data": {"dex": 5}}),
    ),
    Operation("games", "/v1/games", "List the games", handler(list_games)),
    *(
        Operation(
            game.info.id + to_pascal(name),
            f"/v1/{game.info.id}/{job}",
            summary,
            game.handlers[job],
            game.info,
            cached=job in _CACHED_JOBS,
            reads_clean=job in _HOT_JOBS,
        )
        for game in GAMES
        for job, name, summary in GAME_JOBS
        if job in game.handlers
    ),
)
BY_PATH = {operation.path: operation for operation in OPERATIONS}
