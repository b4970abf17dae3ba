"""A visitor's shapes and settings outlive their session, and the page says what is in use."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from tests import server
from tests.browser.visit import png
from webapp.parts.link import Link, encode

K = "K, the cost"
RECORD = "shapestrings.record."


def scores(me):
    return me.page.locator("figcaption", has_text="similarity").all_inner_texts()


def at_work(me):
    return me.upload("a", "mine.png", png("key")).slide(K, "ArrowLeft", 4)


def assert_restored(me, k):
    expect(me.card("a")).to_contain_text("the picture is gone")
    expect(me.card("a").locator(".caption")).to_have_text("mine.png")
    expect(me.page.get_by_role("slider", name=K)).to_have_value(k)
    expect(me.settle().alert).to_have_count(0)


def star(vertices):
    turns = np.arange(vertices) * 2 * np.pi / vertices
    radii = 100 + 30 * (np.arange(vertices) % 2) + np.arange(vertices)
    return json.dumps(np.c_[radii * np.cos(turns), radii * np.sin(turns)].tolist()).encode()


def sides(me):
    return me.player.locator(".shapes svg").first.locator(".symbol")


def test_a_reload_keeps_shapes_settings_and_step_but_no_picture(visit):
    me = at_work(visit("compare"))
    me.player.press("Home")
    me.player.press("ArrowRight")
    before = scores(me), me.share()
    assert_restored(me.reload(), "0.3")
    assert before[0] and (scores(me), me.share()) == before
    assert len(me.page.evaluate("JSON.stringify(sessionStorage)")) < 4000
    assert me.page.evaluate("Object.keys(localStorage).join()").count("shapestrings") == 0


def test_work_survives_a_restart_and_a_long_time_offline(visit):
    port, forgetful = server.free_port(), {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}
    sockets, online = [], True

    def connect(socket):
        sockets.append(socket) if online else socket.close()
        if online:
            sockets.append(socket.connect_to_server())

    with server.running(port=port) as (address, _):
        me = visit(None, site=address)
        me.page.route_web_socket("**/_stcore/stream", connect)
        at_work(me.open("compare")).slide(K, "ArrowLeft")
        moved = scores(me)
        me.slide(K, "ArrowRight")
    with server.running(port=port, **forgetful):
        assert_restored(me, "0.3")
        assert scores(me.slide(K, "ArrowLeft")) == moved

        me.upload("a", "mine.png", png("key"))
        expect(me.card("a")).not_to_contain_text("the picture is gone")
        online = False
        for socket in sockets[-2:]:
            socket.close()
        me.page.wait_for_timeout(3000)
        online = True
        assert_restored(me, "0.25")
        assert scores(me) == moved


def test_another_tab_starts_afresh(visit):
    me = at_work(visit("compare"))
    other = me.context.new_page()
    other.goto(me.page.url)
    expect(other.locator(".st-key-card-a")).to_contain_text("fish is in use: a sample")


@pytest.mark.parametrize("damage", ["text.slice(0, -9)", "'7' + text.slice(1)", "''"])
def test_a_record_that_cannot_be_read_is_said_to_be_gone(visit, damage):
    me = at_work(visit("compare")).upload("b", "other.png", png("tree"))
    for slot in ("side.a", "settings"):
        me.page.evaluate(
            f"name => {{ const text = sessionStorage[name]; sessionStorage[name] = {damage}; }}",
            RECORD + slot,
        )
    me.reload()
    expect(me.text("Your settings are gone")).to_be_visible()
    expect(me.card("a")).to_contain_text("Your earlier Shape A is gone")
    expect(me.card("a")).to_contain_text("a sample")
    expect(me.card("b").locator(".caption")).to_have_text("other.png")


def test_a_link_leaves_earlier_work_within_reach_and_later_work_standing(visit):
    me = at_work(visit("compare"))
    link = f"compare?{encode(Link({'k': 0.8}, {'a': 'boot'}))}"
    me.open(link)
    expect(me.card("a").locator(".caption")).to_have_text("boot")
    me.press("Go back to mine.png").slide(K, "ArrowLeft")
    assert_restored(me.reload(), "0.75")
    me.open("compare").open(link)
    expect(me.page.get_by_role("slider", name=K)).to_have_value("0.8")


def test_a_failed_upload_stays_on_show_beside_what_is_in_use(visit):
    me = visit("compare").upload("a", "good.png", png("key"))
    me.upload("a", "paper.pdf", b"%PDF-1.7\n\x80\x81").slide(K, "ArrowLeft")
    expect(me.alert).to_contain_text("paper.pdf: ")
    expect(me.alert).to_contain_text("Shape A stays as it was")
    expect(me.card("a").locator("li", has_text="is in use")).to_contain_text("good.png")
    expect(me.page.get_by_text("paper.pdf")).to_have_count(1)
    expect(me.press("Dismiss").alert).to_have_count(0)


def test_a_removed_file_goes_for_good(visit):
    me = visit("compare")
    usual = scores(me)
    me.upload("a", "mine.png", png("key")).press("Remove mine.png")
    for _ in range(2):
        expect(me.card("a")).to_contain_text("a sample")
        expect(me.page.get_by_text("mine.png")).to_have_count(0)
        assert scores(me) == usual
        me.reload()


def test_the_cap_means_what_it_says_and_follows_the_visitor(visit):
    me = visit("compare").upload("a", "forty.json", star(40))
    expect(sides(me)).to_have_count(20)
    for key, times, count in [("ArrowRight", 1, 21), ("ArrowLeft", 2, 19)]:
        expect(sides(me.slide("Most primitives", key, times))).to_have_count(count)
    expect(sides(me.open("merging").choose("Your shapes"))).to_have_count(19)
    me.text("Keep all of a polygon's own vertices").click()
    expect(sides(me)).to_have_count(40)


def test_a_version_1_link_opens_with_the_primitives_that_it_had(visit):
    old = Link({"cap": 20}, {"a": np.array(json.loads(star(40))), "b": "fish"}, version=1)
    expect(sides(visit(f"compare?{encode(old)}"))).to_have_count(40)


def test_the_page_states_the_formats_and_the_limit_that_holds(visit, tmp_path):
    me = visit("compare")
    words = me.card("a").inner_text()
    assert all(part in words for part in ("Up to 100 MB", "PNG", "HEIC", "SVG", "CSV", "JSON"))
    assert "96" not in words
    with (tmp_path / "large.png").open("wb") as file:
        file.write(png("key"))
        file.truncate(100_000_000)
    me.card("a").locator("input[type=file]").set_input_files(tmp_path / "large.png")
    expect(me.card("a").locator(".caption")).to_have_text("large.png")
