"""What `check` prints, for people and as JSON."""

from collections import Counter

from designer.checks import Fix, check_design
from designer.edits import Draft, arrows_of, difference
from designer.edits.flow import with_arrow_ids
from designer.model import Design
from designer.values import Document
from simulator.cli.fix_effects import effect_json, trying_on


def findings_json(design: Design, with_fixes: bool) -> list[Document]:
    """A fix's edits name arrows by the ids that the app gives them; `where` names them as the file does."""
    numbered = with_arrow_ids(design)
    before = numbered.document()
    pairs = zip(design.flow.arrows(), numbered.flow.arrows(), strict=True)
    positions = Counter[str | None]()
    as_in_file = {}
    for (source, written), (_, arrow) in pairs:
        as_in_file[(*arrows_of(source), arrow.id)] = written.id or str(positions[source])
        positions[source] += 1

    def where(place: tuple[str, ...]) -> str:
        return ".".join(as_in_file.get(place[: n + 1], key) for n, key in enumerate(place))

    effect_of = trying_on(numbered)

    def as_edits(fix: Fix) -> Document:
        fix.work(draft := Draft(numbered))
        edits = [vars(edit) for edit in difference(before, draft.document)]
        return {"label": fix.label, "edits": edits, "effect": effect_json(effect_of(fix))}

    return [
        {
            "code": finding.code,
            "severity": finding.severity,
            "where": where(finding.place),
            "message": finding.message,
            "fix": as_edits(finding.fix) if finding.fix and with_fixes else None,
        }
        for finding in check_design(numbered)
    ]


def findings_text(findings: list[Document]) -> str:
    lines = ["{severity}: {where}: {message}".format(**finding) for finding in findings]
    counts = Counter(finding["severity"] for finding in findings)
    total = ", ".join(f"{severity}: {count}" for severity, count in counts.items())
    return "\n".join([*lines, total or "No findings."])
