"""From a visitor's own data to an answer."""

from tests.browser.driving import PHONE

QUESTION = ".question"


def upload(visitor, text):
    file = {"name": "data.csv", "mimeType": "text/csv", "buffer": text.encode()}
    visitor.page.locator("input[type=file]").set_input_files(file)
    visitor.page.get_by_text("Reading data.csv").wait_for()
    return visitor.settle()


def paste(visitor, text):
    visitor.page.get_by_label("Paste your data").fill(text)
    return visitor.click("Read it")


def test_from_a_file_to_a_sentence_for_the_report(visit):
    rows = "".join(f"{i};{'FAIL' if i % 800 == 0 else 'pass'}\n" for i in range(1, 2401))
    visitor = visit("/your_data?successes=0&failures=0&threshold=0.5").click("Paste or upload data")
    upload(visitor, f"Line 2 inspection\n\nSerial;Result\n{rows}")
    assert "In all: 3 “FAIL” of 2,400." in visitor.text()
    visitor.click("Use these counts").type("Counting each", "leak").type("per", "valve")
    visitor.type("Threshold", "0.25").click("Copy this sentence")
    assert visitor.page.evaluate("navigator.clipboard.readText()") == (
        "With 3 leaks in 2,400 valves and a uniform prior, the leak rate is about 0.167%, and 95%"
        " likely to be 0.045% to 0.365%; the probability that it is under 0.25% is 84.9%, so at 95%"
        " certainty the answer is “not settled yet”."
    )
    assert "Leak rate" in visitor.labels()
    visitor.type("My best guess", "0.2").type("Worth this many valves", "1000")
    assert "92.6% Not settled yet 260" in visitor.text(QUESTION)
    assert "260 more clean valves" in visitor.click("How much more data?").text()

    visitor.click("Replay the data").type("Valves so far", "799")
    assert "After 0 leaks in 799 valves" in visitor.text()
    assert "After 1 leak in 800 valves" in visitor.type("Valves so far", "800").text()
    assert "is made up" in visit(visitor.link).text()  # the link holds no rows


def test_the_result_is_in_view_on_a_phone_and_rows_can_be_marked(visit):
    visitor = visit("/two_groups?question=data", viewport=PHONE)
    visitor.page.locator("[data-testid=stFileUploader]").scroll_into_view_if_needed()
    upload(visitor, "ward,falls,patients\nEast,3,120\nWest,9,140\nEast,1,30\n")
    for part in visitor.page.get_by_text("East: 4"), visitor.page.get_by_text("Use these counts"):
        assert 0 <= part.bounding_box()["y"] <= PHONE["height"] - 40
    assert "East: 3 “falls” of 120" in visitor.choose("Row 4", "Left out").text()
    assert "no longer in the server's memory" in visit(visitor.link).text()


def test_answers_are_merged_and_pasted_text_stays(visit):
    text = "id,view\n1,Fine\n2,Superb\n3,Poor\n4,Fine\n5,Poor"
    visitor = paste(visit("/your_data?question=data"), text).choose("Fine", "A success")
    visitor.choose("Superb", "A success").choose("Poor", "A failure")
    assert "3 “Fine or Superb” of 5" in visitor.text()
    visitor.click("How much more data?").click("Paste or upload data")
    assert visitor.page.get_by_label("Paste your data").input_value() == text


def test_an_upload_that_never_arrives_says_so(visit):
    page = visit("/your_data?question=data").page
    assert not page.get_by_text("did not arrive").is_visible()
    page.route("**/upload_file/**", lambda route: route.abort())
    file = {"name": "data.csv", "mimeType": "text/csv", "buffer": b"HTTH"}
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_text("did not arrive").wait_for()


def test_a_file_with_no_faults_counts_none(visit):
    visitor = paste(visit("/your_data?question=data"), "result\n" + "PASS\n" * 500)
    assert "0 defects in 500 units" in visitor.click("Use these counts").text()


def test_a_file_over_the_limit_is_refused_by_name(visit, tmp_path):
    (tmp_path / "large.csv").write_bytes(b"1\n" * 28_000_000)
    page = visit("/your_data?question=data").page
    page.locator("input[type=file]").set_input_files(tmp_path / "large.csv")
    page.get_by_text("over the limit of 50 MB").wait_for()


def test_a_third_value_is_put_to_the_visitor(visit):
    visitor = paste(visit("/your_data?question=data"), "yes\nno\nmaybe\nyes\nno\nno")
    assert "maybe" in visitor.text(".question .warning")
    assert "Left out row 3: “maybe”" in visitor.click("Only “no”: leave the rest out").text()
    assert visitor.click("Use these counts").query["failures"] == "3"


def test_a_file_that_cannot_be_read_is_refused_by_cause(visit):
    page = visit("/your_data?question=data").page
    page.locator("input[type=file]").set_input_files(
        {"name": "e.csv", "mimeType": "text/csv", "buffer": b"\n\n"}
    )
    page.get_by_text("There are no rows of data to count.").wait_for()


def test_small_rates_in_other_units_and_a_prior_in_conflict(visit):
    visitor = visit("/your_data")
    assert "about 1 in 600" in visitor.choose("Numbers as", "1 in N").text()
    assert "about 1,670 ppm" in visitor.choose("Numbers as", "Parts per million").text()
    assert "conflict" not in visitor.text()
    assert (
        "The data conflict with this prior" in visitor.open("/your_data?prior=beta_50_950").text()
    )


def test_rows_that_differ_get_their_own_rates_unless_pooled(visit):
    visitor = paste(
        visit("/your_data?question=data"), "Ward A, 1, 100\nWard B, 60, 100\nWard C, 30, 100"
    )
    assert "91 successes in 300 trials. The rows differ" in visitor.click("Use these counts").text()
    assert "Ward B" in visit(visitor.link).labels()
    assert "You pooled rows that differ" in visitor.click("Pool the rows as one rate").text()


def test_two_groups_from_a_file_with_a_prior_each(visit):
    visitor = upload(visit("/two_groups?question=data"), "arm,bought\n" + "old,0\nnew,1\n" * 2)
    visitor.choose("Outcomes in", "bought").click("Use these counts")
    assert "higher for old than for new with probability 5.0%" in visitor.text()  # 1 in C(6, 3)
    visitor.click("Names and priors").click("A prior for each").type(
        "Prior successes (a)", "9", QUESTION
    )
    assert (visitor.query["prior"], visitor.query["prior_b"]) == ("uniform", "beta_9_1")


def test_a_large_table_says_that_it_does_not_travel(visit):
    rows = "".join(f"plant {i},{i % 37},60\n" for i in range(500))
    visitor = upload(visit("/many_groups?question=data"), f"plant,faults,tested\n{rows}")
    assert "too large to travel" in visitor.click("Use these counts").text()
    assert "plant 0" in visitor.labels()  # the fewest faults rank first
    assert "plant 36" in visitor.drag("Show from rank", 1).labels()
    stranger = visit(visitor.link).text()
    assert "Bring the file again" in stranger
    assert "plant" not in stranger


def test_the_batters_season_and_one_batters_lesson(visit):
    visitor = visit("/many_groups").click("Did it work?").click("Reveal the rest of the season")
    assert "falls from 0.0690 to 0.0384" in visitor.text()
    visitor.page.get_by_role("link", name="Open Clemente as a lesson").click()
    visitor.page.get_by_text("goes 18 for 45").wait_for()
    assert "about .294" in visitor.settle().text()


def test_a_failure_rate_per_hour(visit):
    visitor = visit("/world_cup").click("Use it for my own rate")
    visitor.type("Counting each", "failure").type("per", "hour").click("Judge one rate on its own")
    visitor.type("Failures", "0").type("Hours", "3000").type("Threshold", "0.001")
    assert "Flat just over 95% Yes" in visitor.text(QUESTION)  # 1 − e^−3


def test_the_comparison_pages_present_and_export(visit):
    for path, figure in (
        ("two_groups", "0.96279"),
        ("many_groups", "0.29387"),
        ("world_cup", "0.76144"),
    ):
        visitor = visit(f"/{path}").click("Share")
        with visitor.page.expect_download() as saving:
            visitor.click("Numbers as CSV")
        assert figure in saving.value.path().read_text(encoding="utf-8")
        visitor.click("Present").choose("Show", "The main picture")
        assert visitor.page.locator(".page").bounding_box()["height"] <= 720, path
