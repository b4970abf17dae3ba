"""Messages and the question that ends a lesson."""

import streamlit as st

from core.figures.svg import escape, tag
from webapp.parts.visitor import visitor


def problem(message: str) -> None:
    """Say what is wrong. The message may quote a user, so it is never read as Markdown."""
    st.html(tag("p", escape(message), class_="problem", role="alert"))


def check(question: str, right: tuple[str, str], *wrong: tuple[str, str]) -> None:
    """A question whose answers are each (text, feedback), shown in alphabetical order."""
    st.header("Check", anchor=False)
    feedback = dict(sorted([right, *wrong]))
    answer = st.radio(question, feedback, index=None, key=f"{visitor().page}.check")
    if answer is not None:
        judged(answer == right[0], feedback[answer])


def judged(right: bool, reason: str) -> None:
    """Feedback in our own words."""
    st.success(f"**Right.** {reason}") if right else st.warning(f"**Not quite.** {reason}")
