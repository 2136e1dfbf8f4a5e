"""One operation, from JSON to JSON. It touches nothing outside itself, so it runs in any process."""

import json
from functools import cache
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from rulewright.api.problems import problem_json
from rulewright.api.work import records
from rulewright.api.work.records import Record
from rulewright.clean_input import read_clean
from rulewright.dice.roller import MOST_DICE, Roller
from rulewright.engine.known_items import items_aside
from rulewright.engine.long_lists import set_aside, written
from rulewright.model import Document, Model
from rulewright.operations import BY_PATH, Operation
from rulewright.refusal import Refusal

# Beyond the 1 that every request costs, 1 more is charged for each of these.
DICE_OR_OUTCOMES_PER_COST = 100
STORED_BYTES_PER_COST = 1_000
LONGEST_DOCUMENT = 1_000_000
"""The characters of a document that is given out, which leaves room for the request that brings it back."""


class Outcome(NamedTuple):
    status: int
    body: bytes
    extra_cost: int = 0
    dice: int = 0
    records: tuple[Record, ...] = ()


class NeedsRecord(Exception):
    """The request continues the check with this id. Perform it again with that record as `first`."""


def read_json(body: bytes) -> Any:
    try:
        return from_json(body, allow_inf_nan=False)
    except ValueError as error:
        fault, _, place = str(error).rpartition(" at line ")
    if "recursion" in fault:
        raise Refusal("bad_json", "The body is nested more than 200 levels deep.")
    if not body.strip():
        raise Refusal("bad_json", "The body is empty. Send a JSON object.")
    where = "ends too soon" if "EOF" in fault else f"goes wrong at line {place}"
    raise Refusal("bad_json", f"The body is not JSON in UTF-8: it {where}.")


def refused(refusal: Refusal, dice: int = 0) -> Outcome:
    return Outcome(refusal.status, problem_json(refusal), dice // DICE_OR_OUTCOMES_PER_COST, dice)


@cache
def fixed_answer(path: str) -> bytes:
    """The answer of an operation that takes no input."""
    return to_json(BY_PATH[path].handler.run())


def perform(
    path: str, body: bytes, fresh_seed: str | None = None, most_dice: int = MOST_DICE, first: str = ""
) -> Outcome:
    """For an operation whose path ends in `/{id}`, `body` is the id."""
    operation, roller = BY_PATH[path], None
    try:
        request: Any = body.decode() if operation.takes_id else _request(operation, body)
        if not operation.draws_dice:
            answer = operation.handler.run(request)
            outcomes = len(vars(answer).get("outcomes", ()))
            return Outcome(200, _written(answer), outcomes // DICE_OR_OUTCOMES_PER_COST)
        roller = request.roller(fresh_seed, most_dice)
        if not request.__dict__.get("continues"):
            answer = operation.handler.run(request, roller)
        elif first:
            answer = operation.handler.run(request, roller, _first_check(operation, first))
        else:
            raise NeedsRecord(request.continues)
        made = records.records_of(operation, request, answer, first)
        dice, stored = len(roller.drawn), 0
        for each in made:
            stored += len(each.text.encode())
        # Each record is charged as a roll of its own would be.
        cost = dice // DICE_OR_OUTCOMES_PER_COST + stored // STORED_BYTES_PER_COST + len(made[1:])
        return Outcome(200, _written(answer), cost, dice, made)
    except Refusal as refusal:
        return refused(refusal, len(roller.drawn) if roller else 0)


def perform_each(path: str, asked: list[tuple[bytes, str]], most_dice: int, most_bytes: int) -> list[Outcome]:
    """Each body with its seed, in turn, until their answers have passed `most_bytes`."""
    outcomes = []
    for body, seed in asked:
        if most_bytes < 0:
            break
        outcomes.append(outcome := perform(path, body, seed, most_dice))
        most_dice, most_bytes = most_dice - outcome.dice, most_bytes - len(outcome.body)
    return outcomes


def _request(operation: Operation, body: bytes) -> Any:
    assert operation.handler.request
    shortened, aside = items_aside(body) if operation.repeats_itself else (body, {})
    if operation.takes_state:
        shortened, lists = set_aside(shortened)
        aside |= lists
    if operation.reads_clean or aside:
        request = read_clean(operation.handler.request, shortened, aside, operation.reads_clean)
        if request is not None and not aside:
            return request
    return operation.parse(read_json(body))


def _first_check(operation: Operation, text: str) -> tuple[Any, Roller]:
    """A handler's third argument for `continues`: the first request, and its dice from their start."""
    seed, inputs, earlier = records.read(text)
    if earlier:
        raise Refusal("not_allowed", "That check already continues another, and cannot be taken further.")
    request = operation.parse(read_json(inputs))
    return request, request.roller(seed)


def _written(answer: Model) -> bytes:
    body = written(answer)
    if len(body) > LONGEST_DOCUMENT // 2:
        for name, part in vars(answer).items():
            if isinstance(part, Document) and _length(part) > LONGEST_DOCUMENT:
                detail = f"The {name} would pass {LONGEST_DOCUMENT:,} characters, and could not be sent back."
                raise Refusal("too_large", detail)
    return body


def _length(document: Document) -> int:
    """With a space after each comma and colon, and two characters for an emoji, as some libraries write."""
    return len(json.dumps(from_json(to_json(document)), ensure_ascii=False).encode("utf-16-le")) // 2
