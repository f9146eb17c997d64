"""Many conversations at once: batches, comparisons, the search for gaps, scenarios and personas."""

from designer.translation import later
from pages.widgets.addressed_tabs import open_tab
from pages.widgets.forms.form import Form
from pages.widgets.frame import design_page
from pages.widgets.play.model_panel import model_button
from pages.widgets.review.cards import scrolling_pane
from pages.widgets.session import workspace
from pages.widgets.what_if import (
    batch_tab,
    compare_tab,
    explore_tab,
    personas_tab,
    scenarios_tab,
    transcripts_tab,
)


def _explore(form: Form) -> None:
    with scrolling_pane():
        explore_tab.explore_tab(form)


_TABS = {
    later("Batch"): batch_tab.batch_tab,
    later("Compare"): compare_tab.compare_tab,
    later("Explore"): _explore,
    later("Scenarios"): scenarios_tab.scenarios_tab,
    later("Personas"): personas_tab.personas_tab,
    later("Transcripts"): transcripts_tab.transcripts_tab,
}

with design_page(later("What if"), model_button) as design_id:
    design = workspace().library.open(design_id).design
    form = Form(design_id, design, design.document(), [])
    name, tab = open_tab(list(_TABS), "what-if-tab")
    with tab:
        _TABS[name](form)
