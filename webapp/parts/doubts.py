"""Notices about a visitor's work. They may quote a user, so they are never read as Markdown."""

import streamlit as st

from core import Shape
from core.figures.svg import escape, tag
from core.shapes.scene import Scene

MOST_NAMED = 3


def doubt_notice(*sources: Shape | Scene) -> None:
    """Say which outlines behind a result may be wrong, if any may."""
    doubts = [f"{each.name}: {each.doubt}" for each in sources if each.doubt]
    if len(doubts) > MOST_NAMED:
        doubts[MOST_NAMED:] = [f"And {len(doubts) - MOST_NAMED} more."]
    if doubts:
        notice("This result rests on an outline that may be wrong.", " ".join(doubts), "doubt")


def notice(lead: str, words: str, kind: str = "note") -> None:
    """A bold phrase and some sentences: a ``note`` on what happened, or a ``doubt``."""
    bold = tag("b", escape(lead))
    st.html(tag("p", f"{bold} {escape(words)}", class_=f"notice {kind}", role="status"))
