"""Base classes and field types for everything that goes over the wire.

A docstring under a field is its description in OpenAPI and GraphQL. Game rules never go in a validator:
a request that fits the schema is answered or refused by the rules, and is never a 422.
"""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, TypeVar, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    GetPydanticSchema,
    StrictBool,
    StringConstraints,
    ValidationError,
    model_validator,
)
from pydantic_core import CoreSchema, ErrorDetails, PydanticKnownError, core_schema

from rulewright.complaints import in_plain_words, is_over_a_limit
from rulewright.refusal import Code, FieldError, Refusal
from rulewright.spelling import LONGEST_NAME, fold, pointer_step

MOST_FIELD_ERRORS = 20
# JSON is read to a depth of 200, and a state holds a character, in a request, in a batch.
DEEPEST_META = 150
_BRANCH = re.compile(r"\[|^[A-Z]|^(constrained-)?(str|int|float|bool)$")
_WHOLE_NUMBER = re.compile(r"\s*([+-]?\d{1,18})(\.0*)?\s*")


class Model(BaseModel):
    """Part of an answer. Where there are many of a thing, or most fields are optional, use a TypedDict."""

    model_config = ConfigDict(
        extra="forbid",
        json_schema_serialization_defaults_required=True,
        allow_inf_nan=False,
        defer_build=True,
    )


M = TypeVar("M", bound=Model)
_set_fields, _set_given, _set_extra, _set_private = (
    vars(BaseModel)[slot].__set__
    for slot in ("__dict__", "__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__")
)


def refilled(original: M, fields: dict[str, Any]) -> M:
    """A model like this one with these fields, unchecked. Filling its slots is far quicker than `copy`."""
    twin: M = object.__new__(type(original))
    _set_fields(twin, fields)
    _set_given(twin, original.__pydantic_fields_set__)
    _set_extra(twin, None)
    _set_private(twin, None)
    return twin


def unchecked(model: type[M], fields: dict[str, Any]) -> M:
    """A model of parts that are sound already. A field that is left out shares its default with others."""
    blank: M = _blank(model)
    return refilled(blank, blank.__dict__ | fields)


@cache
def _blank(model: type[Model]) -> Any:
    required = (name for name, field in model.model_fields.items() if field.is_required())
    return model.model_construct(set(model.model_fields), **dict.fromkeys(required))


class Input(Model):
    """Part of a request. `null` is the same as leaving a field out, and field names take any spelling."""

    other_names: ClassVar[Mapping[str, str]] = {}
    """Further names that a field answers to, such as the book's."""
    reads_what_was_given: ClassVar[bool] = False
    """Whether anything asks which of its fields were given, so that a null must not count as one."""
    _names: ClassVar[frozenset[str]]
    _names_by_spelling: ClassVar[dict[str, str]]

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        cls._names = frozenset(field.alias or name for name, field in cls.model_fields.items())
        spellings = {name: name for name in cls._names}
        for base in reversed(cls.__mro__):
            spellings |= vars(base).get("other_names", {})
        cls._names_by_spelling = {fold(spelling): name for spelling, name in spellings.items()}

    @classmethod
    def field_named(cls, typed: str) -> str | None:
        return cls._names_by_spelling.get(fold(typed))

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, data: Any) -> Any:
        if type(data) is not dict:
            return data
        if cls._names.issuperset(data):
            for given in data.values():  # Not `None in`, which would call each model's `__eq__`.
                if given is None:
                    return {key: value for key, value in data.items() if value is not None}
            return data
        tidied: dict[str, Any] = {}
        for key, value in data.items():
            name = cls.field_named(key) or key
            if value is None and name in cls._names:
                continue
            if name in tidied:
                raise ValueError(f"'{name}' is given twice, in different spellings")
            tidied[name] = value
        return tidied


class Document(Input):
    """Something that callers keep and send back. GraphQL carries it as JSON, in REST's spelling."""

    model_config = ConfigDict(json_schema_extra={"x-document": True})


def _or_tidied(clean: CoreSchema, tidy: Callable[[Any], Any], needs: str, written_as: Any) -> CoreSchema:
    """Tries the value as it is first, so that clean input never leaves pydantic's compiled code."""
    return core_schema.union_schema(
        [clean, core_schema.no_info_before_validator_function(tidy, clean)],
        mode="left_to_right",
        custom_error_type="invalid_value",
        custom_error_message=f"It must be {needs}",
        serialization=core_schema.simple_ser_schema(written_as),
    )


def as_whole_number(value: Any) -> Any:
    """3 for "3" and 3.0, and anything else as it came."""
    if type(value) is float and value.is_integer():
        return int(value)
    if type(value) is str and (digits := _WHOLE_NUMBER.fullmatch(value.replace("−", "-"))):
        return int(digits[1])
    return value


@dataclass(frozen=True)
class Between:
    """`Annotated[int, Between(0, 9)]` takes 3, "3" and 3.0, and never `true`."""

    lowest: int
    highest: int

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        clean = core_schema.int_schema(strict=True, ge=self.lowest, le=self.highest)
        needs = f"a whole number from {self.lowest} to {self.highest}"
        return _or_tidied(clean, as_whole_number, needs, "int")

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> Any:
        return {"type": "integer", "minimum": self.lowest, "maximum": self.highest}


@dataclass(frozen=True)
class Decimals:
    """`Annotated[float, Decimals(0, 9)]` takes 3, 2.5 and "2.5", and never `true`."""

    lowest: int
    highest: int

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        def tidy(value: Any) -> Any:
            return float(value.replace("−", "-")) if type(value) is str else value

        clean = core_schema.float_schema(strict=True, ge=self.lowest, le=self.highest, allow_inf_nan=False)
        return _or_tidied(clean, tidy, f"a number from {self.lowest} to {self.highest}", "float")

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> Any:
        return {"type": "number", "minimum": self.lowest, "maximum": self.highest}


class AnySpelling:
    """`Annotated[Literal["left_arm"], AnySpelling()]` also takes "Left Arm". Keywords add other names."""

    def __init__(self, **other_names: str) -> None:
        self.other_names = other_names

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        values = get_args(source)
        spellings = {value: value for value in values} | self.other_names
        known = {fold(spelling): value for spelling, value in spellings.items()}

        def tidy(value: Any) -> Any:
            return known.get(fold(value), value) if type(value) is str else value

        return _or_tidied(handler(source), tidy, "one of " + ", ".join(values), "str")

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> Any:
        return handler(schema["choices"][0])


@dataclass(frozen=True)
class OrText:
    """`Annotated[Npc | str, OrText()]` reads text as text and all else as the first type, with its errors.

    In GraphQL the field keeps the first type, and `sibling`, one of its `other_names`, takes the text.
    """

    sibling: str | None = None

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        first = next(iter(get_args(source)), source)  # `Any | str` is just `Any`.
        counts = int in get_args(first)

        def read(value: Any, parse: Callable[[Any], Any]) -> Any:
            if type(value) is not str or (counts and type(as_whole_number(value)) is int):
                return self.parsed(first, value, parse)
            if len(value) > LONGEST_NAME:
                raise PydanticKnownError("string_too_long", {"max_length": LONGEST_NAME})
            return value

        as_it_is = core_schema.simple_ser_schema("any")
        inner = handler.generate_schema(first)
        return core_schema.no_info_wrap_validator_function(read, inner, serialization=as_it_is)

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> Any:
        text = {"type": "string", "maxLength": LONGEST_NAME}
        return {"anyOf": [handler(schema), text | ({"x-sibling": self.sibling} if self.sibling else {})]}

    def parsed(self, first: Any, value: Any, parse: Callable[[Any], Any]) -> Any:
        return parse(value)


def at_most(count: int) -> Any:
    """Bounds a list or mapping: `Annotated[list[Name], at_most(20)]`."""
    return Field(max_length=count)


def or_just(field: str, model: Any) -> BeforeValidator:
    """Lets a bare string stand for an object: `Annotated[Perk, or_just("id", Perk)]` takes "sniper"."""
    bare: Any = model.model_fields[field].rebuild_annotation()
    return BeforeValidator(
        lambda value: {field: value} if type(value) is str else value, json_schema_input_type=model | bare
    )


def parse(model: type[M], body: Any) -> M:
    try:
        return model.model_validate(body)
    except ValidationError as error:
        errors, first_fault = field_errors(error, body), error.errors(include_input=False)[0]
    if all(each["pointer"].startswith("/state/") for each in errors):
        code: Code = "invalid_state"
    else:
        code = "too_large" if is_over_a_limit(first_fault) else "invalid_request"
    raise Refusal(code, f"{errors[0]['pointer'] or 'The body'}: {errors[0]['detail']}.", errors=errors)


def field_errors(
    error: ValidationError, data: Any, under: str = "", most: int = MOST_FIELD_ERRORS
) -> list[FieldError]:
    """Pydantic's complaints about `data`, as JSON Pointers that start with `under`."""
    found = error.errors(include_input=False)
    return [_field_error(each, data, under) for each in found[:most]]


def _field_error(error: ErrorDetails, data: Any, pointer: str) -> FieldError:
    for depth, step in enumerate(error["loc"], 1):
        if isinstance(data, dict):
            key = step if step in data else next((k for k in data if fold(k) == fold(str(step))), None)
            is_tag = depth < len(error["loc"]) and fold(str(step)) == fold(str(data.get("type")))
            if is_tag or (key is None and _BRANCH.search(str(step))):
                continue  # Pydantic names the branch of a union, which is no place in the request.
            data = data.get(key)
        elif isinstance(step, int):
            data = data[step] if isinstance(data, list) and step < len(data) else None
        elif _BRANCH.search(step):
            continue
        pointer += "/" + pointer_step(str(step)[:LONGEST_NAME])
    return {"pointer": pointer, "detail": in_plain_words(error)[:500]}


def _can_come_back(meta: dict[str, Any]) -> dict[str, Any]:
    level: list[Any] = [meta]
    for _ in range(DEEPEST_META):
        values = [each for part in level for each in (part.values() if type(part) is dict else part)]
        if not all(math.isfinite(each) for each in values if type(each) is float):
            raise ValueError("A number in it is too large. Send that as text")
        if not (level := [each for each in values if type(each) in (dict, list)]):
            return meta
    raise ValueError(f"It may be nested {DEEPEST_META} levels deep")


PRIVATE = object()
"""`Annotated[Name, PRIVATE]` marks what no rule reads. It is left out of a stored check, which anyone with
the id can fetch. The field needs a default."""
AS_BUILT = GetPydanticSchema(
    lambda source, handler: core_schema.json_or_python_schema(
        handler(source), core_schema.any_schema(), serialization=core_schema.simple_ser_schema("any")
    )
)
"""Keeps a field's schema, and sends its value unchecked, which matters where there are 10,000 dice."""
Flag = StrictBool
Name = Annotated[str, StringConstraints(max_length=LONGEST_NAME)]
"""An id, a book's name for something, or a short text of the player's."""
Prose = Annotated[str, StringConstraints(max_length=10_000), PRIVATE]
Count = Annotated[int, Between(0, 1_000)]
Modifier = Annotated[int, Between(-1_000, 1_000)]
Amount = Annotated[int, Between(0, 1_000_000)]
Json = dict[str, Any]
Meta = Annotated[Json, AfterValidator(_can_come_back), PRIVATE]
"""The caller's own data, which is given back as it came."""
