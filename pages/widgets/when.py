"""A stored time, as the person in front of the browser reads it."""

from datetime import datetime, timedelta, timezone

import streamlit as st


def local_time(stamp: str) -> str:
    zone = timezone(-timedelta(minutes=st.context.timezone_offset or 0))
    return datetime.fromisoformat(stamp).astimezone(zone).strftime("%d %b, %H:%M")
