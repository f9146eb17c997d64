"""Every name in a design that leads nowhere, in its scenarios, personas and remarks too."""

from designer.checks.references import mention_errors, unknown_events, unknown_retries
from designer.edits import Place
from designer.expressions import Compiler, UnknownNameError
from designer.mentions import mentions
from designer.model import Design


def unresolved(design: Design) -> set[tuple[Place, str]]:
    """Each with the place that holds it."""
    compiler = Compiler(design)
    parts = {
        (mention.place, error.name)
        for mention in mentions(design.document())
        if mention.place[0] != "layout"
        for error in mention_errors(compiler, mention)
        if isinstance(error, UnknownNameError)
    }
    events = {(each.place, each.subject) for each in (*unknown_events(design), *unknown_retries(design))}
    forced = {
        (("scenarios", name, "force", tool), attempt.outcome)
        for name, scenario in design.scenarios.items()
        for tool, attempts in scenario.force.items()
        for attempt in attempts
        if tool in design.capabilities
        and attempt.outcome not in (design.capabilities[tool].outcomes or ["ok"])
    }
    return parts | events | forced
