"""Makes a design of as many operations as it can hold."""

from designer.edits.draft import given, id_for
from designer.i18n import speaking
from designer.importers.api.contracts import ContractWriter, description
from designer.importers.api.losses import NO_ROOM, Losses
from designer.importers.api.operations import LONGEST_LABEL, Api, ApiOperation
from designer.importers.api.texts import as_label, one_line, plain
from designer.importers.api.trial_flow import trial_flow
from designer.importers.api.variables import Variables
from designer.model import Design, Language, validate
from designer.text.normalize import language_of
from designer.values import Document, to_json

MAX_TOOLS = 200
# About half of what a design file may have, which leaves room for a flow.
MAX_BYTES, MAX_ENTRIES = 1_000_000, 50_000


def design_of(api: Api, operations: list[ApiOperation], losses: Losses) -> tuple[Design, set[str]]:
    """The design, and the ids of the operations that are in it."""
    language, version = _language(api), one_line(api.info.get("version"), LONGEST_LABEL)
    variables, taken, size, entries = Variables(), set(), 0, 0
    tools: Document = {}
    samples: Document = {}
    with speaking(language):
        for operation in operations[:MAX_TOOLS]:
            before, own_losses = dict(variables.by_id), Losses()
            writer = ContractWriter(operation, variables, own_losses)
            tool = writer.contract(operation.read(own_losses)) | given(version=version)
            written = to_json([tool, list(variables.by_id.values())[len(before) :]])
            size, entries = size + len(written.encode()), entries + sum(map(written.count, ",:[{"))
            if size > MAX_BYTES or entries > MAX_ENTRIES:
                variables.by_id = before
                break
            if any(other["label"] == tool["label"] for other in tools.values()):
                tool["label"] += f" ({operation.detail})"
            name = id_for(as_label(operation.name), tools)
            tools[name], samples[name] = tool, writer.required
            taken.add(operation.id)
            losses.extend(own_losses)
        flow = trial_flow(tools, variables.by_id, samples)
    for operation in operations[len(taken) :]:
        losses.add(NO_ROOM, operation.detail)
    about = given(
        name=one_line(api.info.get("title"), LONGEST_LABEL),
        note=description(api.info.get("description"), "description", losses, "info"),
        language=language,
    )
    return validate(about | given(variables=variables.by_id, capabilities=tools) | flow), taken


def _language(api: Api) -> Language:
    """By what people wrote, since names are in English everywhere."""
    texts = [api.info.get("title"), *(text for each in api.operations[:50] for text in each.purpose)]
    return language_of(" ".join(plain(text, 100) for text in texts).strip() or api.operations[0].label)
