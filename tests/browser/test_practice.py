from playwright.sync_api import expect

from core.samples.exercises import exercise


def test_practice_explains_a_mistake_and_accepts_any_optimal_path(visit):
    task = exercise("conventional", 1)
    me = visit("practice")
    field = me.page.get_by_label("the boxed cell")
    for answer, words in [(99, "No move offers that"), (task.to_x.table[task.cell], "Right.")]:
        field.fill(str(answer))
        field.press("Enter")
        expect(me.text(words)).to_be_visible()
    me.choose("Trace a path").button("D(0,0)").click()
    expect(me.text("No move leads from there")).to_be_visible()
    for op in reversed(list(task.to_x.paths())[-1]):
        me.settle().button("D({},{})".format(*op.source)).click()
    expect(me.text("a whole optimal path")).to_be_visible()
    assert "Verdict" in me.download("Answer key")
    assert "Verdict" not in me.download("Worksheet")


def test_a_double_click_is_one_move_and_moves_can_be_taken_back(visit):
    me = visit("practice").choose("Trace a path")
    boxed = me.page.locator(".panels rect[stroke]")
    *_, second, first = (
        "D({},{})".format(*op.source) for op in exercise("conventional", 1).to_x.operations
    )
    for delay in (0, 400):
        me.button(first).dblclick(delay=delay)
        expect(me.settle().text("Right.")).to_be_visible()
        expect(boxed).to_have_count(2)
        me.button(second).click()
        expect(boxed).to_have_count(3)
        me.button("Undo").click()
        expect(boxed).to_have_count(2)
        me.button("Start again").click()
        expect(boxed).to_have_count(1)


def test_a_page_s_downloads_have_their_media_type(visit):
    me = visit("practice")
    me.page.get_by_role("button", name="Download").click()
    with me.page.expect_download() as event:
        me.page.get_by_role("button", name="Worksheet").click()
    assert me.page.request.get(event.value.url).headers["content-type"].startswith("text/html")
