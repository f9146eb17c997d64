"""A stored time, as the person in front of the browser reads it."""

from datetime import datetime, timedelta, timezone

import streamlit as st
from babel.dates import format_datetime

from designer.i18n import current_language, trc


def local_time(stamp: str) -> str:
    zone = timezone(-timedelta(minutes=st.context.timezone_offset or 0))
    moment = datetime.fromisoformat(stamp).astimezone(zone)
    return format_datetime(moment, trc("a Unicode date pattern", "dd MMM, HH:mm"), locale=current_language())
