"""Many conversations at once: batches, comparisons, the search for gaps, scenarios and personas."""

from designer.i18n import tr_noop
from pages.widgets.components.cards import scrolling_pane
from pages.widgets.components.form import Form
from pages.widgets.play.model_panel import model_button
from pages.widgets.shell.frame import design_page
from pages.widgets.shell.session import workspace
from pages.widgets.shell.url_tabs import open_tab
from pages.widgets.what_if import (
    batch_tab,
    business_tab,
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
    tr_noop("Batch"): batch_tab.batch_tab,
    tr_noop("Compare"): compare_tab.compare_tab,
    tr_noop("Business case"): business_tab.business_tab,
    tr_noop("Explore"): _explore,
    tr_noop("Scenarios"): scenarios_tab.scenarios_tab,
    tr_noop("Personas"): personas_tab.personas_tab,
    tr_noop("Transcripts"): transcripts_tab.transcripts_tab,
}

with design_page(tr_noop("What if"), model_button) as design_id:
    design = workspace().designs.open(design_id).design
    form = Form(design_id, design, design.document(), [])
    name, tab = open_tab(list(_TABS), "what-if-tab")
    with tab:
        _TABS[name](form)
