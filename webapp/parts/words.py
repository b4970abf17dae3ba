"""Messages: what is wrong with an input, and feedback on an answer."""

import streamlit as st

from core.figures.svg import escape, tag


def problem(message: str) -> None:
    """Say what is wrong. The message may quote a user, so it is never read as Markdown."""
    st.html(tag("p", escape(message), class_="problem", role="alert"))


def judged(right: bool, reason: str) -> None:
    """Feedback in our own words."""
    st.success(f"**Right.** {reason}") if right else st.warning(f"**Not quite.** {reason}")
