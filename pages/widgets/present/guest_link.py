"""The guest link with its QR code, and the guests' conversations as they arrive."""

from functools import partial

import segno
import streamlit as st

from designer.i18n import tr, trn
from pages.widgets.components.feed import Item, feed
from pages.widgets.shell.open_in_play import open_in_play
from pages.widgets.shell.passcode import has_a_passcode
from pages.widgets.shell.session import guarded, workspace
from pages.widgets.shell.syncing import follow
from simulator.conversation.verdict import VERDICTS
from simulator.workspace.guests import GuestConversation

_MOST_LISTED = 50


def guest_link(design_id: str) -> None:
    guests = workspace().guests
    st.subheader(tr("Let guests try it on their phones"), anchor=False)
    token = guests.token_of(design_id)
    side_by_side = token and has_a_passcode()
    code, arrivals = st.columns(2) if side_by_side else (st.container(), st.container())
    with code:
        if not has_a_passcode():
            st.write(tr("Only this computer can reach Tableread now. To serve the room, start it like this:"))
            st.code("tableread --host", language=None, width="content")
        elif token:
            _link(token)
            st.button(tr("Close the link"), on_click=guarded(guests.withdraw), args=(design_id,))
        else:
            st.write(tr("A guest can chat with this design and leave thumbs, and nothing else."))
            st.button(
                tr("Make a guest link"),
                icon=":material/qr_code_2:",
                on_click=guarded(guests.invite),
                args=(design_id,),
            )
    if token or guests.latest_number(design_id):
        with arrivals:
            _arrivals(design_id)


def _link(token: str) -> None:
    host, port = st.get_option("server.address") or "localhost", st.get_option("server.port")
    reachable = workspace().guests.sites(str(st.context.url or ""), host, port)
    known = list(reachable)
    site = st.selectbox(tr("Network"), known) if len(known) > 1 else known[0]
    link = f"{site}/guest?link={token}"
    code = segno.make(link, error="m").svg_data_uri(light="white", omitsize=True)
    st.html(f'<img class="qr-code" alt="{tr("QR code of the guest link")}" src="{code}">')
    st.code(link, language=None, wrap_lines=True)
    if not reachable[site]:
        st.caption(tr("This address works only on this computer, so a phone cannot open it."))
    else:
        st.caption(tr("Phones must be on the same network. Guests are understood offline, never by a model."))


def _arrivals(design_id: str) -> None:
    activity = partial(workspace().guests.activity, design_id)
    follow(activity, activity())
    items = [_listed(each) for each in workspace().guests.arrivals(design_id, _MOST_LISTED)]
    st.markdown(f"**{tr('Guests’ conversations')}**")
    with st.container(key="arrivals"):
        feed(
            "arrivals-list",
            "menu",
            items or [Item(tr("None yet. They show here as they arrive."), "quiet")],
            open_in_play,
        )


def _listed(arrival: GuestConversation) -> Item:
    """A guest's row. The whole room sees it beside the QR code, so it has nothing that the guest typed."""
    listing = arrival.listing
    sign, words, look = VERDICTS[workspace().verdict_on(listing)]
    facts = [
        trn("{count} message", "{count} messages", arrival.messages),
        tr("Waiting for a person…") if arrival.waits else tr(words),
    ]
    if arrival.thumbs_up or arrival.thumbs_down:
        facts.append(tr("{up} up, {down} down", up=arrival.thumbs_up, down=arrival.thumbs_down))
    return Item(f"{tr('Guest {number}', number=listing.guest)}\n{' · '.join(facts)}", look, sign, listing.id)
