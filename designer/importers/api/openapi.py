"""Reads the operations of OpenAPI 3, and of Swagger 2, which differs only in where it keeps its schemas."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from designer.errors import InputError
from designer.i18n import tr, tr_noop
from designer.importers.api.document import mapping, sequence
from designer.importers.api.losses import CREDENTIALS, NO_PLACE, UNREADABLE, Losses
from designer.importers.api.operations import (
    LONGEST_LABEL,
    LONGEST_NAME,
    Api,
    ApiOperation,
    Payload,
    Response,
    Signature,
    within_limit,
)
from designer.importers.api.schemas import Budget, Schemas
from designer.importers.api.texts import as_label, one_line
from designer.values import MAX_VALUE_SIZE, Document, from_json

_READING_METHODS = ("get", "head", "options", "trace", "query")
_METHODS = (*_READING_METHODS, "post", "put", "patch", "delete")
_SHARED_PARTS = ("components", "definitions", "parameters", "responses", "securityDefinitions")
_OPERATION_KEYS = ("operationId", "summary", "description", "parameters", "requestBody", "responses")
_PARAMETER_KEYS = ("name", "in", "required", "description", "schema", "content", "example", "examples")
_SET_BY_HTTP = ("accept", "content-type", "content-length")
_STATUS = re.compile(r"[2-5](\d\d|XX)|default", re.ASCII)

_NOT_RESULTS = tr_noop("Responses that are neither a result nor an error")


def is_openapi(document: Any) -> bool:
    keys = mapping(document).keys()
    return "flow" not in keys and bool(keys & {"openapi", "swagger"})


def read_openapi(document: Document, losses: Losses) -> Api:
    version = one_line(document.get("openapi", document.get("swagger")), 20)
    if not version.startswith(("2", "3")):
        raise InputError(
            tr("This is OpenAPI “{version}”. Tableread reads versions 2 and 3.", version=version)
        )
    shared, info = mapping(document.get("components")), mapping(document.get("info"))
    schemes = mapping(shared.get("securitySchemes") or document.get("securityDefinitions"))
    for scheme in schemes:
        losses.add(CREDENTIALS, scheme)
    losses.add_unread(document, ("openapi", "swagger", "info", "paths", "security", *_SHARED_PARTS))
    losses.add_unread(info, ("title", "description", "version"), "info")
    schemas = Schemas(document, Budget())
    keys = {one_line(schemas.follow(each)[0].get("name"), LONGEST_NAME).lower() for each in schemes.values()}
    return Api(within_limit(_operations(mapping(document.get("paths")), schemas, keys, losses)), info)


def _operations(paths: Document, schemas: Schemas, keys: set[str], losses: Losses) -> Iterator[ApiOperation]:
    ids: set[str] = set()
    for written, entry in paths.items():
        path, (item, loss) = one_line(written, LONGEST_NAME), schemas.follow(entry)
        if loss:
            losses.add(*loss, path)
        elif not isinstance(entry, dict):
            losses.add(UNREADABLE, path)
        for key, operation in item.items():
            method, detail = key.lower(), f"{key[:20].upper()} {path}"
            if method not in _METHODS:
                losses.add_unread([key], ["parameters"], path)
            elif not isinstance(operation, dict) or detail in ids:
                losses.add(UNREADABLE, detail)
            else:
                named = one_line(operation.get("operationId"), LONGEST_NAME)
                own_id = named if named and named not in ids else detail
                ids |= {own_id, detail}
                name, label = _names(named, one_line(operation.get("summary"), LONGEST_NAME), method, path)
                purpose = [operation.get("summary"), operation.get("description")]
                reader = _OperationReader(schemas, keys, method, detail, operation, item.get("parameters"))
                yield ApiOperation(own_id, name, label, detail, purpose, _resource(path), reader.read)


def _names(operation_id: str, summary: str, method: str, path: str) -> tuple[str, str]:
    """What to make the tool's id from, and its label."""
    # FastAPI joins the function's name, the path and the method.
    own = operation_id.removesuffix(re.sub(r"\W", "_", path) + f"_{method}")
    label = summary.rstrip(".。") if len(summary) <= LONGEST_LABEL else ""
    return own or label or f"{method} {path}", label or as_label(own or f"{method} {path}")


def _resource(path: str) -> str:
    return next((part for part in reversed(path.split("/")) if part and "{" not in part), "")


def _unquoted(example: Any) -> Any:
    """An example of a body is often JSON written as a text."""
    if isinstance(example, str) and len(example) < MAX_VALUE_SIZE and example.lstrip().startswith(("{", "[")):
        with suppress(ValueError, ArithmeticError, RecursionError):
            return from_json(example)
    return example


@dataclass(frozen=True)
class _OperationReader:
    schemas: Schemas
    # The parameters that the file's security schemes name, in lower case.
    keys: set[str]
    method: str
    place: str
    operation: Document
    path_parameters: Any

    def read(self, losses: Losses) -> Signature:
        self.schemas.budget.spend(10 * len(self.operation))
        if self.operation.get("security"):
            losses.add(CREDENTIALS, "security", self.place)
        said = [key for key, value in self.operation.items() if value]
        losses.add_unread(said, (*_OPERATION_KEYS, "security", "deprecated"), self.place)
        inputs = [*self._parameters(losses)]
        if body := self._part(self.operation.get("requestBody"), "requestBody", losses):
            losses.add_unread(body, ("content", "required", "description"), self.place)
            if content := self._content(body, losses):
                inputs.append(replace(content, required=body.get("required") is True))
        hints = (
            [tr_noop("Its provider is withdrawing it.")] if self.operation.get("deprecated") is True else []
        )
        return Signature(inputs, self._responses(losses), self.method not in _READING_METHODS, hints)

    def _part(self, node: Any, called: str, losses: Losses) -> Document | None:
        part, loss = self.schemas.follow(node)
        if loss:
            losses.add(*loss, self.place)
        elif node is not None and not isinstance(node, dict):
            losses.add(UNREADABLE, called, self.place)
        return part

    def _parameters(self, losses: Losses) -> Iterator[Payload]:
        found: dict[tuple[str, str], Document] = {}
        for listed in (self.path_parameters, self.operation.get("parameters")):
            if listed and not isinstance(listed, list):
                losses.add(UNREADABLE, "parameters", self.place)
            for entry in sequence(listed):
                parameter = self._part(entry, "parameters", losses) or {}
                if name := one_line(parameter.get("name"), LONGEST_NAME):
                    found[name, one_line(parameter.get("in"), 20)] = parameter
                elif parameter:
                    losses.add(UNREADABLE, "parameters", self.place)
        for name in re.findall(r"\{([^{}]+)\}", self.place):
            if not any(name == declared for declared, _ in found):
                found[name, "path"] = {}
        for (name, location), parameter in found.items():
            is_in_the_path = location == "path"
            if not is_in_the_path and name.lower() in self.keys:
                losses.add(CREDENTIALS, name, self.place)
            elif location == "header" and name.lower() in _SET_BY_HTTP:
                losses.add(NO_PLACE, name, self.place)
            else:
                yield replace(
                    self._parameter_content(parameter, losses),
                    name="" if location == "body" else name,
                    required=is_in_the_path or parameter.get("required") in (True, "true"),
                    location=location,
                )

    def _parameter_content(self, parameter: Document, losses: Losses) -> Payload:
        if content := self._content(parameter, losses):
            said = [key for key, value in parameter.items() if value is not False]
            losses.add_unread(said, _PARAMETER_KEYS, self.place)
            return content
        # Swagger 2 has the schema's keys among the parameter's own.
        schema = {key: value for key, value in parameter.items() if key not in _PARAMETER_KEYS}
        return Payload(
            self.schemas, schema, description=parameter.get("description"), examples=self._examples(parameter)
        )

    def _content(self, holder: Document, losses: Losses) -> Payload | None:
        """The schema and examples of a parameter, request or response, in JSON if there is a choice."""
        forms, media = mapping(holder.get("content")), holder
        self.schemas.budget.spend(10 + len(forms))
        if forms:
            taken = min(forms, key=lambda kind: ("json" not in kind, "form" not in kind))
            media = mapping(forms[taken])
            self.schemas.budget.spend(10 * len(media))
            losses.add_unread(forms, [taken], self.place)
            losses.add_unread(media, ("schema", "example", "examples"), self.place)
        examples = [*self._examples(media), *(self._examples(holder) if forms else [])]
        if "schema" not in media and not (examples and (forms or "in" not in holder)):
            return None
        if "in" not in holder:
            examples = list(map(_unquoted, examples))
        return Payload(
            self.schemas, media.get("schema"), description=holder.get("description"), examples=examples
        )

    def _examples(self, holder: Document) -> list[Any]:
        found = [holder.get("example")]
        for name, entry in islice(mapping(holder.get("examples")).items(), 10):
            # Swagger 2 lists bare examples by their media type.
            found.append(
                entry
                if "/" in name and "value" not in mapping(entry)
                else self.schemas.follow(entry)[0].get("value")
            )
        return [each for each in found if each is not None]

    def _responses(self, losses: Losses) -> list[Response]:
        responses = []
        for key, entry in mapping(self.operation.get("responses")).items():
            code, response = key.replace("x", "X"), self._part(entry, key, losses) or {}
            if not _STATUS.fullmatch(code):
                losses.add(_NOT_RESULTS, key, self.place)
                continue
            said = [key for key, value in response.items() if value]
            losses.add_unread(said, ("description", "content", "schema", "examples"), self.place)
            responses.append(Response(code, response.get("description"), self._content(response, losses)))
        if any(response.code.startswith("2") for response in responses):
            for redirect in [each for each in responses if each.code.startswith("3")]:
                losses.add(_NOT_RESULTS, redirect.code, self.place)
                responses.remove(redirect)
        if [response.code for response in responses] == ["default"]:
            # With nothing to be the exception to, it is the ordinary answer.
            return [replace(responses[0], code="")]
        return responses if any(each.is_success for each in responses) else [Response(""), *responses]
