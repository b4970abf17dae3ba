import json
import re
import subprocess
import sys
from functools import cache
from importlib.util import find_spec
from xml.etree import ElementTree

import pytest

from webapp.course import LESSONS
from webapp.stories import home, story_of
from webapp.views import prose

TOLD = [lesson.id for lesson in LESSONS if find_spec(f"webapp.stories.{lesson.id}")]
story_of = cache(story_of)


def captions(page):
    return " ".join(re.sub(r"\]\(\w+\)|[\[*]", "", beat.caption) for beat in story_of(page).beats)


@pytest.mark.parametrize("page", TOLD)
def test_a_story_is_short_sentences_over_sound_pictures(page):
    story = story_of(page)
    content = json.loads(story.content())
    for beat in story.beats:
        assert len(beat.caption.split()) <= 40, beat.caption
        assert len(set(beat.answers)) == len(beat.answers) != 1
    assert not (story.beats and story.beats[-1].answers)
    for _, markup in content["things"]:
        ElementTree.fromstring(f"<g>{markup}</g>")
        assert not re.search(r'[" ]-?(nan|inf)[" ]', markup)
    html = story.ending() + "".join(beat["caption"] + beat["formula"] for beat in content["beats"])
    assert "$" not in html and "](" not in html
    assert set(re.findall(r'href="(.*?)"', html)) <= {lesson.id for lesson in LESSONS}


def test_the_count_of_edit_sequences_is_right():
    @cache
    def ways(i, j):
        return ways(i - 1, j - 1) + ways(i - 1, j) + ways(i, j - 1) if i and j else 1

    assert f"{ways(8, 6):,} tries" in captions("conventional")


@pytest.mark.parametrize(
    ("page", "claims"),
    [
        ("home", ["only the house scores 1", "The factory, because", "finds the house"]),
        ("conventional", ["2 against 4"]),
        ("attributed", ["0.72 against 0.53", "under 0.04"]),
        ("merging", ["1 against 0.78", "It costs 0.5", "finds the 4"]),
    ],
)
def test_the_computed_verdicts_are_those_that_the_words_lead_up_to(page, claims):
    assert [claim for claim in claims if claim not in captions(page)] == []


def test_one_bend_is_merged_against_a_box_and_kept_against_a_house():
    content = story_of("merging").content()
    assert "box: the bend is merged" in content and "house: the bend is kept" in content


def test_prose_colours_words_and_sets_formulas():
    html = prose.inline(r"[a $x_1 < y_2$](input) and [b](merging), *not* `$code$`")
    assert html.startswith('<b class="named" style="color:var(--input)">a <math')
    assert html.count("<msub>") == 2 and html.count("<math") == 1
    assert '<a href="merging">b</a>' in html


def test_the_command_writes_every_page_without_streamlit(tmp_path):
    code = "import sys; sys.modules['streamlit'] = None; from webapp.cli import main; main()"
    folder = tmp_path / "new" / "site"
    done = subprocess.run(
        [sys.executable, "-c", code, "site", folder, "--json"], capture_output=True, check=True
    )
    names = ["index.html", *(f"{lesson.id}.html" for lesson in LESSONS[1:])]
    assert json.loads(done.stdout)["files"] == names
    assert sorted(path.name for path in folder.iterdir()) == sorted(names)


@pytest.mark.parametrize("noise", [6.5, 7.0, 7.5, 8.0])
def test_homes_noisiest_houses_are_all_judged(noise):
    assert len(home.verdicts(noise)[1]) == len(home.METHODS)
