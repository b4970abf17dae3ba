"""Navigation, and the frame that every page has: title, question, Share, next."""

import sys
from pathlib import Path

import streamlit as st
from starlette.formparsers import MultiPartParser

from core import ShapeError
from webapp import warmup
from webapp.course import BY_ID, LESSONS, SECTIONS, TOOLS, Lesson
from webapp.parts import components, sharing, tab, telling
from webapp.parts.visitor import visitor
from webapp.parts.words import problem

_ASSETS = Path(__file__).parent.parent / "assets"

# Starlette would write each upload over a megabyte to a temporary file on its way in.
MultiPartParser.spool_max_size = sys.maxsize
# A page gives up the interpreter at every NumPy call. Beside a busy job, the usual 5 ms wait to
# get it back would add up to seconds.
sys.setswitchinterval(0.0005)


def show() -> None:
    """Run the page that the visitor is on."""
    pages = {lesson: page_of(lesson) for lesson in LESSONS}
    menu = {name: [pages[lesson] for lesson in lessons] for name, lessons in SECTIONS.items()}
    menu[""] += menu.pop(next(name for name in SECTIONS if SECTIONS[name] is TOOLS))
    current = st.navigation(menu, position="top")
    lesson = next(lesson for lesson, page in pages.items() if page is current)
    icon = (_ASSETS / "icon.svg").read_text(encoding="utf-8")
    st.set_page_config(f"{lesson.title} · shapestrings", icon, layout="wide")
    st.html(_ASSETS / "page.css")
    if not warmup.ready():
        with st.spinner("Preparing the kernels. Only the first start takes this long."):
            warmup.prepare()
    visitor().begin(lesson.id)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(
            "shapestrings" if lesson is LESSONS[0] else lesson.title, anchor=False, width="content"
        )
        st.container(key="question").markdown(f"*{lesson.question}*")
        corner = st.container(width="content", key="share")
    with st.container():
        if not tab.restore():
            return
        me, earlier = visitor(), visitor().opened
        sharing.open_link()
        if me.opened is not earlier:
            st.session_state["arrival"] = me.opened, next(iter(me.opened.positions), None)
        with telling.around(lesson.id, page_of(BY_ID["practice"])):
            try:
                current.run()
            except ShapeError as error:
                problem(str(error))
        tab.keep_settings()
    with corner:
        sharing.share_button()
    _arrive()
    if following := LESSONS[LESSONS.index(lesson) + 1 :]:
        st.page_link(pages[following[0]], label=f"**Next: {following[0].title} →**")


def _arrive() -> None:
    """Scroll to what a link that was just opened points at."""
    link, player = st.session_state.pop("arrival", (None, None))
    if link is visitor().opened:
        components.mount("arrive", "arrive", {"player": player})


def page_of(lesson: Lesson) -> st.Page:
    """A lesson as Streamlit's navigation knows it."""
    return st.Page(
        lesson.show, title=lesson.title, url_path=lesson.id, default=lesson is LESSONS[0]
    )
