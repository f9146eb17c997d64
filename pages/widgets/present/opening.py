"""The show's first slide: what the agent is for."""

from html import escape

import streamlit as st

from designer.i18n import tr
from designer.model import Design

_MOST_LISTED = 4


def opening(design: Design) -> None:
    """Whatever the design does not say is left out, down to the name alone."""
    look, charter = design.named_look, design.charter
    requests = [design.label_of("tasks", name) for name, task in design.tasks.items() if task.intent]
    personas = [each.label or name for name, each in design.personas.items()]
    facts = {
        tr("Who it is for"): [charter.audience] if charter.audience else [],
        tr("Typical customers"): [] if charter.audience else personas,
        tr("What it can do"): requests,
        tr("The main goal"): [design.label_of("goals", name) for name in design.root_goals[:1]],
        tr("What stays with a person"): [charter.human_decides] if charter.human_decides else [],
    }
    cards = "".join(
        f"<section><h2>{heading}</h2>{_listed(items)}</section>" for heading, items in facts.items() if items
    )
    initial = f"<i>{escape(look.name.strip()[:1].upper())}</i>"
    logo = f'<img alt="" src="{look.logo}">' if look.logo else initial  # not shown
    purpose = charter.value or tr("A first look at the agent, as its customers would meet it.")
    st.html(
        f'<div class="opening" style="--brand: {look.colour}; --on-brand: {look.text_colour}">'
        f"<header>{logo}<h1>{escape(look.name)}</h1><p>{escape(purpose)}</p></header><div>{cards}</div></div>"
    )


def _listed(items: list[str]) -> str:
    shown = items if len(items) <= _MOST_LISTED else items[: _MOST_LISTED - 1]
    more = [tr("and {count} more", count=len(items) - len(shown))] if len(items) > len(shown) else []
    return "".join(f"<p>{escape(each)}</p>" for each in shown + more)
