"""Calls the operations in process, with everything passed through JSON as it would be on the wire."""

import json

import pytest
from pydantic import BaseModel

from rulewright.clean_input import read_clean
from rulewright.operations import BY_PATH
from rulewright.refusal import Refusal


def get(path):
    folder, _, id = f"/v1{path}".rpartition("/")
    answer = (
        whole.handler.run()
        if (whole := BY_PATH.get(f"/v1{path}"))
        else BY_PATH[folder + "/{id}"].handler.run(id)
    )
    return json.loads(answer.model_dump_json())


def post(path, /, **body):
    operation = BY_PATH["/v1" + path]
    sent = json.dumps(body)
    clean = read_clean(operation.handler.request, sent.encode())
    try:
        request = operation.parse(json.loads(sent))
    except Refusal:
        assert clean is None, "only the quick reader takes this"
        raise
    assert clean is None or clean == request, "the two readers differ"
    answer = (
        operation.handler.run(request, request.roller())
        if operation.draws_dice
        else operation.handler.run(request)
    )
    sent = answer.model_dump_json()
    if path.endswith(("/derive", "/validate")):  # The service sends these as built, unchecked.
        operation.handler.answer.model_validate_json(sent, strict=True, extra="forbid")
    if hasattr(answer, "state") and "/view" not in path:  # The next request may get these very combatants.
        again = type(answer.state).model_validate(json.loads(sent)["state"])
        assert _typed(answer.state.combatants) == _typed(again.combatants), "it would be read as another"
    return json.loads(sent)


def _typed(value):
    if isinstance(value, BaseModel):
        return type(value), [_typed(getattr(value, name)) for name in type(value).model_fields]
    if isinstance(value, dict):
        return [(key, _typed(each)) for key, each in value.items()]
    if isinstance(value, list | tuple):
        return isinstance(value, list), list(map(_typed, value))
    return type(value), value


def refused(path, /, **body):
    """The refusal that this request must get."""
    with pytest.raises(Refusal) as caught:
        post(path, **body)
    return caught.value


def by_id(entries):
    return {entry["id"]: entry for entry in entries}


def pick(document, *keys):
    return tuple(document[key] for key in keys)
