from xml.etree import ElementTree

import core
from core.samples import gallery
from webapp.views import study as views
from webapp.views.naming import download_name
from webapp.views.study_tables import shapes_table, study_json


def test_the_doubtful_outline_comes_first_and_its_doubt_goes_into_the_tables():
    shapes = [core.Shape(name, gallery.drawing(name)) for name in gallery.NAMES[:3]]
    study = core.evaluate([*shapes, core.Shape("cut", gallery.drawing("cat"), doubt="A <rim>.")])
    first, *rest = ElementTree.fromstring(views.sections(study)[1]).iter("button")
    assert ("".join(first.itertext()), first.get("data-pick")) == ("cutA <rim>.", "3")
    assert len(rest) == 3
    assert shapes_table(study)[-1][-1] == "A <rim>."
    assert study_json(study)["doubts"] == [{"file": "cut", "doubt": "A <rim>."}]


def test_a_download_name_suits_any_file_system():
    name = download_name("ключ" * 90 + ".png", 'a/b:c*?"<>|.jpeg', "merge", suffix=".csv")
    assert name.startswith("ключ") and name.endswith("_b-c_merge.csv")
    assert len(name.encode()) < 100
