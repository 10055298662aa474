"""What a teacher does in front of a room."""

import csv
import io
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image

from tests.browser.driving import PHONE, ROOT

PLAN = re.findall(r"\(http://localhost:8501(\S+)\)", (ROOT / "docs/lecture.md").read_text("utf-8"))
QUESTION = ".question"


def clipboard(visitor):
    return visitor.page.evaluate("navigator.clipboard.readText()")


def download(visitor, name):
    with visitor.page.expect_download() as saving:
        visitor.click(name)
    return saving.value.path().read_bytes()


def test_every_link_of_the_plan_opens_and_fits_the_projector(visit):
    visitor = visit("/")
    assert len(PLAN) > 12
    for link in PLAN:
        page = visitor.open(link).page
        assert visitor.text(".notices") == "", link
        assert page.locator(".chart canvas, .code").first.is_visible(), link
        if "present=yes" in link:
            assert page.locator(".page").bounding_box()["height"] <= 720, link
            assert not page.locator("nav, .prose").filter(visible=True).count(), link


def test_present_mode_moves_between_views_and_ends_with_escape(visit):
    visitor = visit("/euro").click("Present").choose("Show", "Biased, or fair?")
    assert "by a factor of 2.0977" in visitor.text()
    visitor.page.keyboard.press("Escape")
    assert "present" not in visitor.settle().query


@pytest.mark.parametrize("options", [{}, {"viewport": PHONE}])
@pytest.mark.parametrize("link", ["/euro", "/ten_flips", "/baseball"])
def test_marker_labels_never_overlap(visit, link, options):
    visitor = visit(link, **options)
    boxes = visitor.page.locator(".chart").first.evaluate(
        """e => e.chart.view.scenegraph().root.items[0].items.at(-1).items
            .map(({text, bounds: b}) => [text, b.x1, b.y1 + 1, b.x2, b.y2 - 1])"""
    )
    assert {"mean", "median", "mode"} <= {text.split()[0] for text, *_ in boxes}
    for i, (name, left, top, right, bottom) in enumerate(boxes):
        for other, x1, y1, x2, y2 in boxes[:i]:
            assert right <= x1 or x2 <= left or bottom <= y1 or y2 <= top, (name, other)


def test_priors_in_peoples_terms(visit):
    visitor = visit("/baseball?question=belief").choose("Shape", "Beta", QUESTION)
    visitor.type("My best guess", ".26").type("Worth this many at-bats", "176")
    assert visitor.query["prior"] == "beta_45.76_130.24"
    visitor.open("/euro?prior=uniform&question=belief").choose(
        "Shape", "A range I am fairly sure of"
    )
    assert "90% likely to be 40.0% to 60.0%" in visitor.open(
        visitor.link.replace("level=0.95", "level=0.9")
    ).text(QUESTION)
    assert visitor.click("Jeffreys").query["prior"] == "beta_0.5_0.5"


def test_typed_candidates(visit):
    visitor = visit("/ten_flips?successes=1&failures=0").choose("Shape", "A few candidates")
    assert "0.562500" in visitor.type("Values", "1/4, 50%: 2, 0.75").text()  # 1.125 / 2


def test_drawing_a_prior_by_pointer_and_keyboard(visit):
    visitor = visit("/ten_flips?successes=0&failures=0&prior=sketch_50_50_50")
    pad, mouse = visitor.page.locator(".sketch"), visitor.page.mouse
    box, address = pad.bounding_box(), visitor.link
    mouse.move(box["x"] + 1, box["y"] + box["height"] - 1)
    mouse.down()
    mouse.move(box["x"] + box["width"], box["y"], steps=12)
    assert float(re.search(r"about (\d+)%", visitor.settle().text(".answer"))[1]) > 60
    assert visitor.link == address
    assert visitor.release().query["prior"].endswith("_100")
    pad.press("PageDown")
    assert visitor.settle().query["prior"].endswith("_75")


def test_two_updates_equal_one(visit):
    visitor = visit("/euro?successes=100&failures=10&prior=triangle_0.5&question=chain")
    visitor.click("Use this posterior as my next prior").type("Heads", "40").type("Tails", "100")
    assert visitor.text(QUESTION).count("0.557440") == 2


def test_four_named_priors(visit):
    visitor = visit("/euro?question=compare").click("Add a prior").type("Name", "Doubter")
    assert "The Doubter prior predicted the data best" in visitor.click("Add a prior").text()
    assert visitor.control("button", "Add a prior", QUESTION).is_disabled()
    assert visitor.click("Remove this one").query["name"] == "Doubter"


def test_a_real_coin_with_undo(visit):
    visitor = visit("/ten_flips?question=flip").click("Start again from no data")
    for name in ("Heads", "Heads", "Tails", "Heads", "Undo"):
        visitor.click(name, QUESTION)
    assert [visitor.query[key] for key in ("successes", "failures", "flips")] == ["2", "1", "HHT"]
    assert len({row["opacity"] for row in visitor.drawn("line", QUESTION)}) == 4


def test_a_mystery_coin_replays_from_its_link(visit):
    teacher = visit("/ten_flips?question=flip").click("Start a new mystery coin")
    student = visit(teacher.link).click("Flip 10").click("Flip 1")
    assert "true value is" not in teacher.click("Flip 1").click("Flip 10").text()
    assert teacher.query["flips"] == student.query["flips"]
    assert "True value" in teacher.click("Reveal").labels(QUESTION)


def test_playing_the_data_on_steady_axes(visit):
    visitor = visit("/ten_flips?successes=3&failures=2&step=0&question=replay")
    axes = "document.querySelector('.question .chart').chart.goal"
    before = visitor.page.evaluate(axes)
    assert "is made up" in visitor.text(QUESTION)
    visitor.control("button", "Play", QUESTION).click()
    visitor.page.get_by_text("After 3 heads in 5 flips").wait_for()
    assert visitor.settle().query["step"] == "5"
    assert visitor.page.evaluate(axes) == before


def test_a_row_lights_its_bar_and_a_bar_its_row(visit):
    visitor = visit("/euro?question=table")
    chart = visitor.page.locator(".question .chart")
    visitor.page.locator("[data-key='5']").hover()
    assert chart.evaluate("e => e.chart.view.signal('lit')") == 5
    x, y = chart.evaluate(
        """({chart: {view, layout}}) =>
            [view.scale('x')(0.62) + layout.pad.left, view.scale('y')(0.3) + layout.pad.top]"""
    )
    chart.hover(position={"x": x, "y": y})
    assert visitor.text("tr.lit").startswith("60%")


def test_the_grids_error_for_a_chosen_summary(visit):
    visitor = visit("/ten_flips?question=error").choose("Summary", "mean")
    assert "the mean is out by 0.00450" in visitor.text()  # 1/12 − 0.078834


def test_guess_first(visit):
    student = visit(clipboard(visit("/euro?question=guess").click("Copy the link")), at="")
    assert "56" not in student.text()
    assert not [label for label in student.labels() if "Posterior" in label]
    student.type("No lower than", "50").type("No higher than", "60").click("Show the answer")
    assert "The chance of that range is 87.4%" in student.text()
    assert "Your guess" in student.labels()


def test_the_prior_chance_of_fair_is_live(visit):
    visitor = visit("/euro?question=fair").drag("Prior chance of fair", 0.2, release=False)
    assert "A 20% chance of fair becomes 34.4%" in visitor.text()  # odds of 2.0977 to 4


def test_sharing_keeps_the_view_that_was_open(visit):
    visitor = visit("/euro?question=table&present=yes").choose("Show", "Share and take away")
    assert clipboard(visitor.click("Copy the link")).endswith("&question=table")


@pytest.mark.parametrize("mode", ["", "&present=yes"])
def test_the_saved_picture_has_both_charts_of_the_view(visit, mode):
    visitor = visit(f"/euro?question=share&about=fair{mode}")
    saved = ElementTree.fromstring(download(visitor, "Chart as SVG"))
    assert {"Seen: 140", "Bayes factor"} <= set(saved.itertext())
    assert "Likelihood" not in set(saved.itertext())
    box = visitor.page.locator(".picture").bounding_box()
    image = Image.open(io.BytesIO(download(visitor, "Chart as PNG")))
    assert image.width / image.height == pytest.approx(box["width"] / box["height"], rel=0.01)
    assert "by a factor of 2.0977" in clipboard(visitor.click("Copy this sentence"))
    assert visitor.click("Back").query["question"] == "fair"


def test_the_browsers_back_button_returns_from_sharing(visit):
    visitor = visit("/euro?question=table").click("Share")
    visitor.page.go_back()
    visitor.page.get_by_role("heading", name="The Bayes table").wait_for()


def test_the_saved_picture_has_the_drawing(visit):
    visitor = visit("/ten_flips?prior=sketch_20_80_50").click("Share")
    accent = visitor.page.locator(".chart").first.evaluate("e => e.chart.style.colours.accent")
    saved = ElementTree.fromstring(download(visitor, "Chart as SVG"))
    assert len([part for part in saved.iter() if part.get("fill") == accent]) == 3


def test_sharing_and_taking_away(visit, site, tmp_path):
    visitor = visit("/euro?successes=14&failures=11").click("Share")
    assert "works on this computer only" in visitor.text()
    assert clipboard(visitor.click("Copy the link")).startswith(
        f"{site}/euro?successes=14&failures=11"
    )
    assert "14 heads in 25 spins and a uniform prior" in clipboard(
        visitor.click("Copy this sentence")
    )
    assert "mean 55.6%" in download(visitor, "Chart as SVG").decode()
    assert Image.open(io.BytesIO(download(visitor, "Chart as PNG"))).width > 1500
    rows = list(
        csv.DictReader(io.StringIO(download(visitor, "Numbers as CSV").decode("utf-8-sig")))
    )
    assert (rows[0]["quantity"], float(rows[0]["exact"])) == ("mean", pytest.approx(15 / 27))
    script = download(visitor, "Python script")
    printed = subprocess.run(
        [sys.executable, "-I", "-"], input=script, capture_output=True, cwd=tmp_path, check=True
    )
    assert float(re.search(rb"mean (\S+)", printed.stdout)[1]) == pytest.approx(15 / 27)

    embed = clipboard(visitor.click("Copy the embed snippet"))
    visitor.page.goto(f"{site}/_stcore/health")
    visitor.page.evaluate("html => document.body.innerHTML = html", embed)
    visitor.page.frame_locator("iframe").get_by_text("came up heads 14 times").wait_for()
