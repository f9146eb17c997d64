"""Renders the report from its Jinja templates."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from designer.analysis.labels import percent
from designer.i18n import commas, sentences, speaking, tr, trc, trn
from designer.layout.initial_layout import placed
from designer.model import Design
from designer.values import show
from simulator.batches.assumptions import BASES
from simulator.batches.fates import FATE_MEANINGS, FATE_NAMES
from simulator.export.common import Words, behaviour, design_mask, legible, tables
from simulator.export.common.sample_data import table_samples
from simulator.export.common.scenario_results import played_scenarios
from simulator.export.common.traceability import met_when
from simulator.export.common.words import diagram_title, status_labels, verdict_label
from simulator.export.diagrams import flow_svgs, svg_of
from simulator.export.report.charts import payback_line, tornado
from simulator.export.report.conversations import Shown, given_conversation, scenario_conversation
from simulator.export.report.figures import figures_of
from simulator.export.report.review import review_of
from simulator.export.report.states import anywhere_of, state_pages
from simulator.kernel import Program
from simulator.review.evidence import evidence_from

MOST_SCENARIOS_SHOWN = 100

_FOLDER = Path(__file__).parent


def report_html(design: Design, conversations: Sequence[Shown] = (), sign_off: str = "") -> str:
    """`sign_off` is a sentence, in the design's language, that says who signed this version."""
    with speaking(design.language):
        design = placed(design)
        program, words = Program(design), Words(design)
        results, (figures, refusal) = played_scenarios(program), figures_of(design)
        evidence = evidence_from(design, results, figures.batch if figures else None)
        told = [given_conversation(words, shown) for shown in conversations]
        told += [
            scenario_conversation(words, program, name, results[name])
            for name in list(results)[:MOST_SCENARIOS_SHOWN]
        ]
        style, script = ((_FOLDER / name).read_text(encoding="utf-8") for name in ("report.css", "report.js"))
        page = _environment(design).get_template("report.html")
        return page.render(
            words=words,
            design=design,
            sign_off=sign_off,
            style=Markup(style),
            script=Markup(script),
            policy=Markup(
                f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
                "base-uri 'none'; form-action 'none'"
            ),
            pictures={"flow": list(map(Markup, flow_svgs(design)))}
            | {name: [Markup(svg_of(design, name))] for name in ("goals", "capabilities")},
            tables=tables,
            decisions=tables.remarks_table(words, still_open=False),
            open_questions=tables.remarks_table(words, still_open=True),
            states=state_pages(words, results),
            anywhere=anywhere_of(words),
            program=program,
            behaviour=behaviour,
            samples=table_samples(words, program),
            review=review_of(words, program, bool(sign_off), evidence),
            figures=figures,
            refusal=refusal,
            conversations=told,
            passing=sum(result.passed for result in results.values()),
            scenarios_left_out=max(len(results) - MOST_SCENARIOS_SHOWN, 0),
        )


def _environment(design: Design) -> Environment:
    mask = design_mask(design)

    def fit_to_show(value: object) -> object:
        """Jinja's `finalize`: masks secrets in every text that is written to the page."""
        return (
            mask.text(legible(value)) if isinstance(value, str) and not isinstance(value, Markup) else value
        )

    environment = Environment(
        loader=FileSystemLoader(_FOLDER / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=fit_to_show,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    # Not Jinja's own gettext, whose results are markup and so would pass by the mask.
    helpers = (
        tr,
        trc,
        trn,
        commas,
        sentences,
        diagram_title,
        status_labels,
        verdict_label,
        met_when,
        payback_line,
        tornado,
    )
    environment.globals |= {helper.__name__: helper for helper in helpers}
    environment.globals |= {"BASES": BASES, "FATE_NAMES": FATE_NAMES, "FATE_MEANINGS": FATE_MEANINGS}
    # A figure is never a secret, even if a secret happens to be the same number.
    environment.filters |= {
        "percent": lambda share: Markup.escape(percent(share)),
        "figure": Markup.escape,
        "show": show,
    }
    return environment


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
