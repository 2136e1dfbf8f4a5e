"""The operations on one character, for any game."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, get_type_hints

from rulewright.dice.roller import Roller
from rulewright.engine.character.build import BaseBuild
from rulewright.engine.character.options import Options
from rulewright.engine.character.printing import printed
from rulewright.engine.character.rules import CharacterRules
from rulewright.engine.handler import Handler, of
from rulewright.engine.operations import character_messages as messages
from rulewright.model import Json, Model, unchecked
from rulewright.refusal import Refusal


class CharacterOperations:
    def __init__(self, rules: CharacterRules[Any, Any], game: str, own_types: Mapping[str, Any]) -> None:
        self.rules, self._game = rules, game
        self._about = rules.character_type, rules.shelf.house_rules_type, rules.shelf.pack_type
        self._own = own_types
        self._derivation: Any = own_types.get("derivation") or of(messages.Derivation, rules.sheet_type)
        self._generated: Any = own_types.get("generated") or of(messages.Generated, rules.character_type)

    def handlers(
        self, character: Callable[[], Json], draft: Callable[[], Json], advance: Callable[[], Json]
    ) -> dict[str, Handler]:
        rules, about = self.rules, self._about
        look = self._own.get("character_request") or of(messages.CharacterRequest, *about)

        def plain() -> Json:
            return {"character": character()}

        jobs = {
            "validate": Handler(self.validate, look, messages.Validation, plain),
            "derive": Handler(self.derive, look, self._derivation, plain),
        }
        if rules.options:
            jobs["options"] = Handler(self.options, self._own.get("draft_request", look), Options, draft)
        if rules.generate:
            request = self._own.get("generate_request") or of(messages.GenerateRequest, *about)
            jobs["generate"] = Handler(self.generate, request, self._generated, draft)
        if rules.advancement:
            hints = get_type_hints(rules.advancement.advance)
            self._advances = of(messages.Advances, rules.advancement.purchase_type)
            jobs["advance"] = Handler(self.advance, hints["request"], hints["return"], advance)
            jobs["advances"] = Handler(
                self.advances, of(messages.AdvancesRequest, *about), self._advances, plain
            )
        if rules.printout:
            jobs["print"] = Handler(self.print, of(messages.PrintRequest, *about), messages.Printed, plain)
        return {f"characters/{job}": each for job, each in jobs.items()}

    def validate(self, request: messages.CharacterRequest[Any, Any, Any]) -> messages.Validation:
        build = self._reviewed(request)
        breakdown = self.rules.derive(build).breakdown() if request.explain else None
        return messages.Validation(**build.findings.verdict(), breakdown=breakdown)

    def derive(self, request: messages.CharacterRequest[Any, Any, Any]) -> Any:
        build = self._reviewed(request)
        numbers = self.rules.derive(build)
        sheet, breakdown = numbers.sheet(), numbers.breakdown() if request.explain else None
        return unchecked(
            self._derivation, {**build.findings.verdict(), "breakdown": breakdown, "sheet": sheet}
        )

    def options(self, request: messages.CharacterRequest[Any, Any, Any]) -> Options:
        assert self.rules.options
        return self.rules.options(self._reviewed(request))

    def generate(self, request: messages.GenerateRequest[Any, Any, Any], roller: Roller) -> Any:
        assert self.rules.generate
        return self._generated(
            character=self.rules.generate(self._reviewed(request), roller), **roller.report()
        )

    def advance(self, request: messages.AboutCharacter[Any, Any, Any]) -> Model:
        assert self.rules.advancement
        return self.rules.advancement.advance(request, self._known(request))

    def advances(self, request: messages.AdvancesRequest[Any, Any, Any]) -> Model:
        build, rules = self._known(request), self.rules.advancement
        assert rules
        unspent = getattr(request.character, rules.points) if rules.points else 0
        steps = []
        for label, purchase in rules.steps(build):
            with suppress(Refusal):
                cost = rules.price(build, purchase)
                steps.append({"label": label, "cost": cost, "affordable": cost <= unspent, "buy": purchase})
        answer: Model = self._advances(unspent=unspent, spent=rules.spent(build), advances=steps)
        return answer

    def print(self, request: messages.PrintRequest[Any, Any, Any]) -> messages.Printed:
        assert self.rules.printout
        return messages.Printed(
            text=printed(self.rules.printout(self._known(request)), self._game, request.format)
        )

    def _reviewed(self, request: Any) -> BaseBuild[Any, Any, Any]:
        build: BaseBuild[Any, Any, Any] = self.rules.reviewed(
            request.character, self.rules.shelf.table(request)
        )
        return build

    def _known(self, request: Any) -> BaseBuild[Any, Any, Any]:
        """For work that would go wrong without something that the character names."""
        build = self._reviewed(request)
        build.findings.refuse("unknown_id")
        return build
