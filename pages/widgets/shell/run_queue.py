"""A tab's rerun requests are run one at a time and in order, so that none cancels or undoes another.

A slow Streamlit server loses a click in three ways:
- A request stops the run before it, even inside a button's callback, whatever `runner.fastReruns` says.
- A request that was sent before the last one's answer brings back the old address and widget values.
- A click or an upload in the same instant as a fragment's request runs only that fragment.

There is no setting or hook for these, so `queue_runs` wraps two methods of `AppSession`. They are private,
which is why requirements.txt pins Streamlit's minor version.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.WidgetStates_pb2 import WidgetState
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.scriptrunner import ScriptRunner
from streamlit.runtime.scriptrunner_utils.script_requests import _has_active_trigger_value as is_a_click

# By then a run has dealt with its click and is waiting for something, such as a model or a download.
_SECONDS_BEFORE_INTERRUPTING = 5

_run_now = AppSession.request_rerun
_handle_event = AppSession._handle_scriptrunner_event_on_event_loop


@dataclass
class _Queue:
    waiting: list[ClientState] = field(default_factory=list)
    # What the browser last sent. Where a request only repeats it, the server may have something newer.
    sent_values: dict[str, WidgetState] = field(default_factory=dict)
    sent_address: tuple[str, str] = ("", "")

    def add(self, session: AppSession, request: ClientState) -> None:
        widgets, must_wait = list(request.widget_states.widgets), session._scriptrunner is not None
        if request.is_auto_rerun:
            if must_wait:
                return  # the timer fires again
            # A click that a timer carries is also sent by itself, and would count twice.
            widgets = [each for each in widgets if not is_a_click(each)]
        earlier, self.sent_values = self.sent_values, {each.id: each for each in widgets}
        if must_wait:
            widgets = [each for each in widgets if is_a_click(each) or each != earlier.get(each.id)]
        uploads = {each.id for each in widgets if _has_files(each) and each != earlier.get(each.id)}
        self.waiting += _split_by_fragment(session, request, widgets, uploads)
        self.advance(session, has_waited=must_wait)

    def advance(self, session: AppSession, has_waited: bool = True) -> None:
        while self.waiting and session._scriptrunner is None:
            self._start(session, self.waiting.pop(0), has_waited)
        if self.waiting:
            later = session._event_loop.call_later
            later(_SECONDS_BEFORE_INTERRUPTING, self._interrupt, session, session._scriptrunner)

    def _start(self, session: AppSession, request: ClientState, has_waited: bool) -> None:
        last_run = session._client_state
        earlier, self.sent_address = self.sent_address, (request.page_script_hash, request.query_string)
        if request.fragment_id and request.page_script_hash != last_run.page_script_hash:
            return  # its page has been left, and running it would blank the new one
        # A link, or the Back button, may well lead to the address that the last run left.
        stays = has_waited or any(map(is_a_click, request.widget_states.widgets))
        is_outdated = stays and self.sent_address == earlier and not request.is_history_navigation
        if request.fragment_id or is_outdated:
            request.page_script_hash, request.query_string = last_run.page_script_hash, last_run.query_string
        _run_now(session, request)

    def _interrupt(self, session: AppSession, slow: ScriptRunner | None) -> None:
        """Only a run of the whole page can take the place of another."""
        whole = next((each for each in self.waiting if not each.fragment_id), None)
        if whole and session._scriptrunner is slow:
            self.waiting.remove(whole)
            _run_now(session, whole)
            self.advance(session)


def _has_files(widget: WidgetState) -> bool:
    return bool(widget.file_uploader_state_value.uploaded_file_info)


def _split_by_fragment(
    session: AppSession, request: ClientState, widgets: Iterable[WidgetState], uploads: set[str]
) -> Iterator[ClientState]:
    """A click or a new upload outside the fragment that asks gets a run of its own, which goes first."""
    values = []
    clicks: dict[str, list[WidgetState]] = {request.fragment_id: []}
    for widget in widgets:
        if not is_a_click(widget) and widget.id not in uploads:
            values.append(widget)
        elif request.fragment_id and (known := session.session_state.get_widget_metadata(widget.id)):
            clicks.setdefault(known.fragment_id or "", []).append(widget)
        else:
            clicks[request.fragment_id].append(widget)
    for fragment_id in reversed(clicks):
        part = ClientState()
        part.CopyFrom(request)
        part.fragment_id = fragment_id
        del part.widget_states.widgets[:]
        part.widget_states.widgets.extend(values + clicks[fragment_id])
        values = []
        yield part


_QUEUES: WeakKeyDictionary[AppSession, _Queue] = WeakKeyDictionary()


def _request_run(session: AppSession, request: ClientState | None) -> None:
    if request is None:
        _run_now(session, request)
    else:
        _QUEUES.setdefault(session, _Queue()).add(session, request)


def _after_event(session: AppSession, *details: Any, **named: Any) -> None:
    _handle_event(session, *details, **named)
    if session._scriptrunner is None and (queue := _QUEUES.get(session)):
        queue.advance(session)


@cache
def queue_runs() -> None:
    """For every tab of this server. Both methods run on its event loop, so nothing needs a lock."""
    AppSession.request_rerun = _request_run  # type: ignore[method-assign, assignment]
    AppSession._handle_scriptrunner_event_on_event_loop = _after_event  # type: ignore[method-assign, assignment]
