"""A Sankey chart of where customers go, whose bands and labels each open a conversation."""

from collections.abc import Callable
from dataclasses import asdict

import streamlit as st

from designer.i18n import trn
from pages.widgets.shell.mount import component
from pages.widgets.shell.session import guarded
from simulator.workspace.what_if import Sankey

_MOUNT = component(__file__, ["sankey"])


def sankey_chart(key: str, chart: Sankey, open_run: Callable[[int], object]) -> None:
    def picked() -> None:
        # A click can arrive after the page has been left, or after another batch has replaced this one.
        run = st.session_state.get(key, {}).get("picked")
        if run in {each.run for each in chart.bands}:
            open_run(run)

    def hint(label: str, count: int) -> str:
        return trn(
            "{what}: {count} customer. Open it.", "{what}: {count:,} customers. Open one.", count, what=label
        )

    data = asdict(chart) | {
        "nodes": [asdict(each) | {"hint": hint(each.label, each.count)} for each in chart.nodes],
        "bands": [asdict(each) | {"hint": hint(each.label, each.count)} for each in chart.bands],
    }
    _MOUNT(key=key, data=data, on_picked_change=guarded(picked))
