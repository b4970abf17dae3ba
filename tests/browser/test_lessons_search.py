import io
import zipfile

from playwright.sync_api import expect

from tests.browser.visit import payload, png


def test_search_in_a_zip_skips_a_bad_file(visit):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, label in [("fish", "=<b>fisch"), ("key", "schlüssel")]:
            for variant in (1, 2, 3):
                archive.writestr(f"all/{label}/{variant}.png", png(name, variant))
        archive.writestr("all/schlüssel/bad.png", b"x")
    me = visit("search")
    expect(me.text("1. fish")).to_be_visible()
    me.choose("Yours").page.locator("input[type=file]").last.set_input_files(
        payload("c.zip", file.getvalue())
    )
    expect(me.text("1. =<b>fisch")).to_be_visible()
    expect(me.text("Leave-one-out accuracy: 100.0%")).to_be_visible()
    expect(me.page.locator(".sheet")).to_contain_text("bad.png")
    expect(me.page.locator(".ytick", has_text="=<b>fisch")).to_have_count(3)
    assert me.download("Ranking CSV").splitlines()[1].startswith("'=<b>fisch")
