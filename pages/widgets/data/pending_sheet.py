"""A sheet that has been pasted or uploaded, while it is previewed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar, cast
from uuid import uuid4

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from designer.errors import InputError
from designer.i18n import current_language, tr
from designer.importers.result import Choices, Header
from designer.importers.sheet_files import SHEET_ENDINGS
from pages.widgets.components.sheet_preview import pick_columns

T = TypeVar("T")


@dataclass
class PendingSheet:
    """A file comes before pasted text. The choices last until the file, or the text's first line, changes."""

    key: str = field(default_factory=lambda: uuid4().hex)
    text: str = ""
    file: UploadedFile | None = None
    choices: Choices = field(default_factory=Choices)
    _chosen_for: str = ""
    _last_read: tuple[object, object] = (None, None)

    @property
    def is_empty(self) -> bool:
        return not self.file and not self.text.strip()

    @property
    def widget_key(self) -> str:
        return f"{self.key}-{hash(self._chosen_for)}"

    def fields(self, label: str, example: str, upload_width: int | None = None) -> None:
        self.text = st.text_area(label, key=f"{self.key}-text", placeholder=example, height=120)
        self.file = st.file_uploader(
            tr("Or upload a file"), SHEET_ENDINGS, key=f"{self.key}-file", width=upload_width or "stretch"
        )
        source = self.file.file_id if self.file else self.text.strip().partition("\n")[0]
        if source != self._chosen_for:
            self.choices, self._chosen_for = Choices(), source

    def read(self, reader: Callable[[], T], settings: object = None) -> T | InputError:
        """A large sheet takes seconds, so it is read again only when something that it depends on changes."""
        inputs = (self._chosen_for, self.text, self.choices, settings, current_language())
        if self._last_read[0] != inputs:
            try:
                self._last_read = inputs, reader()
            except InputError as error:
                self._last_read = inputs, error
        return cast(T | InputError, self._last_read[1])

    def pick_columns(self, headers: Sequence[Header], below: Callable[[int], object] | None = None) -> None:
        if changed := pick_columns(self.widget_key, headers, self.choices, below):
            self.choices = changed
            st.rerun()


def pending_sheet(key: str) -> PendingSheet:
    pending: PendingSheet = st.session_state.setdefault(key, PendingSheet())
    return pending


def discard(key: str) -> None:
    """The next one has fields of its own, which start empty."""
    st.session_state.pop(key, None)
