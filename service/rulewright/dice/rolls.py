"""Rolling an expression."""

from typing import Annotated, Self

from pydantic import StringConstraints

from rulewright.dice.evaluation import Evaluation
from rulewright.dice.notation.arithmetic import as_number
from rulewright.dice.notation.attributes import MOST_SEARCHED, Attributes
from rulewright.dice.notation.parser import LONGEST_EXPRESSION, parse
from rulewright.dice.notation.tree import Dialect, Expression
from rulewright.dice.results import Number, RolledTerm, describe
from rulewright.dice.roller import MOST_DICE, RecordedAnswer, RecordedRequest, Roller
from rulewright.model import AS_BUILT, AnySpelling, Input, Json, at_most, unchecked
from rulewright.refusal import Refusal

REVISION = 1
"""Rises whenever an expression gets another total, so that no stored roll comes back with a new one."""


class NotationRequest(Input):
    """What it takes to read dice notation."""

    dialect: Annotated[Dialect, AnySpelling(foundry_vtt="foundry")] | None = None
    """Whose reading to take where they differ. Without it, such a form is refused."""
    data: Annotated[Json, at_most(MOST_SEARCHED)] | None = None
    """What `@stats.precision` reads from: a sheet, or a VTT's roll data. Only the values used are stored."""


class ExpressionRequest(NotationRequest):
    """A request about a dice expression."""

    expression: Annotated[str, StringConstraints(max_length=LONGEST_EXPRESSION)]
    """Dice notation as typed in Foundry VTT or Roll20, such as `4d6kh3+2` or `1d20+@dex # Dodge`."""

    def parsed(self, most_dice: int = MOST_DICE) -> Expression:
        expression = parse(self.expression, self.dialect, Attributes(self.data) if self.data else None)
        check_dice(expression.fewest_dice, most_dice)
        return expression


def check_dice(number: int, most_dice: int) -> None:
    if number > most_dice:
        left = f", and {most_dice:,} are left" if most_dice < MOST_DICE else ""
        raise Refusal("too_large", f"This rolls {number:,} dice. A request may roll {MOST_DICE:,}{left}.")


class RollRequest(RecordedRequest, ExpressionRequest):
    """An expression to roll."""

    def as_stored(self) -> Self:
        # Anyone with the id can read the inputs, and the rest of a sheet is not theirs to see.
        return self if self.data is None else self.model_copy(update={"data": self.parsed().used or None})


class Roll(RecordedAnswer):
    """A rolled expression."""

    expression: str
    """The expression, normalised, with each attribute's value. It means the same in the same dialect."""
    total: Number
    """The result. Division keeps its fraction."""
    terms: Annotated[list[RolledTerm], AS_BUILT]
    """Each dice term, group and labelled part, from left to right. A term follows those inside it."""
    text: str
    """The whole roll in one line, for a chat log."""


def roll(request: RollRequest, roller: Roller) -> Roll:
    fields = evaluated(request.parsed(roller.most_dice), roller)
    fields.update(roller.report())
    return unchecked(Roll, fields)


def evaluated(expression: Expression, roller: Roller) -> Json:
    """The fields of a `Roll` that come from its expression."""
    evaluation = Evaluation(roller)
    total = as_number(evaluation.value(expression.root))
    shown = [describe(term["results"]) for term in evaluation.terms if term["kind"] != "labelled"]
    return {
        "expression": expression.notation,
        "label": expression.comment,
        "total": total,
        "terms": evaluation.terms,
        "text": f"{expression.template % tuple(shown)} = {total}",
    }
