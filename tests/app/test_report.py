"""The command line against books, packages and mpmath."""

import json
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

CASES = json.loads(Path(__file__).with_name("reference_values.json").read_text(encoding="utf-8"))
SHARED_RATE = "y,n\n5,20\n6,20\n4,20\n"
OWN_RATES = "ward,y,n\nA,1,100\nB,60,100\nC,30,100\n"


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_reference_values(report, case):
    result = report(case["link"], "--json")["results"][0]
    for path, expected in case["expect"].items():
        way, name = path.split(".")
        assert np.shape(result[way][name]) == np.shape(expected), path
        np.testing.assert_allclose(
            result[way][name], expected, rtol=1e-6, atol=1e-6 * ("log" in name), err_msg=path
        )


@pytest.mark.parametrize(
    ("link", "figures"),
    [
        (
            "/euro",
            "0.559524 0.557435 0.020977 0.010488 0.928955 0.902975 87.4% 88.8% 0.066 2.0977"
            " 1.1925 6.0760 1.9407 67.7%",
        ),
        ("/euro?grid=201", "0.916452 88.2%"),
        ("/euro?successes=20&failures=40&prior=uniform", "18.2% 0.367988"),  # JASP
        ("/ten_flips", "1/12 0.061069 (1 − p)¹⁰"),
        ("/baseball", "0.018425 .260 .272 0.355324 0.353542 0.021014"),
        ("/your_data", "0.167% 0.045% 0.365% 84.9% 90.0% 699 412 36.0%"),
        ("/your_data?prior=beta_2_998", "92.6% 260"),
        ("/two_groups", "0.962794 0.990"),
        ("/many_groups?reveal=yes", ".266784 .293876 0.0690 0.0384"),
        ("/world_cup", "0.761449 0.749937 57.1% 16.5% 2.700000"),
    ],
)
def test_the_pages_say_the_textbook_figures(report, link, figures):
    text = report(link)
    assert [figure for figure in figures.split() if figure not in text] == []


def test_a_full_address_under_a_sub_path(report):
    found = report(
        "https://school.example/bayes/euro/?successes=1&failures=2&utm_source=x", "--json"
    )
    assert (found["successes"], found["failures"]) == (1, 2)
    assert [result["prior"] for result in found["results"]] == ["uniform", "triangle_0.5"]


def test_what_has_no_value_is_null_or_a_word(report):
    flat = report("/euro?successes=0&failures=0&prior=uniform", "--json")["results"][0]
    assert (flat["exact"]["mode"], flat["exact"]["hdi"], flat["grid"]["mode"]) == (None,) * 3
    assert report("/euro?null=0", "--json")["results"][0]["exact"]["log_bf10"] == "Infinity"
    assert report("/euro?grid=2", "--json")["results"][0]["grid"] is None


def test_predictions_are_a_list_up_to_1000_and_then_an_interval(report):
    def predictive(future):
        return report(f"/your_data?future={future}", "--json")["results"][0]["exact"]["predictive"]

    chances = stats.betabinom(10**6, 4, 2398).pmf(np.arange(9000))
    assert predictive(10**6)["interval"] == chances.cumsum().searchsorted([0.025, 0.975]).tolist()
    np.testing.assert_allclose(
        predictive(1000), stats.betabinom(1000, 4, 2398).pmf(range(1001)), 1e-6, 1e-300
    )


def test_a_link_with_only_the_first_groups_data_has_one_group(report):
    assert "b" not in report("/two_groups?successes=3&failures=4", "--json")["results"][0]
    assert "b" in report("/two_groups?prior=beta_2_2", "--json")["results"][0]


def test_a_margin_as_in_the_r_package_phase1b(report):
    link = "/two_groups?successes=16&failures=7&successes_b=0&failures_b=0&prior=beta_0.6_0.4"
    exact = report(link + "&margin=0.1", "--json")["results"][0]["exact"]
    assert exact["a_beats_b_by_margin"] == pytest.approx(0.4431067, rel=1e-6)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("/nowhere", "no page"),
        ("/euro?successes=3.7", "successes must be a whole number"),
        ("/euro?successes=1000000000001", "1,000,000,000,000"),
        ("/euro?sucesses=3", "no setting called “sucesses”"),
        ("/euro?level=nan", "level must be"),
        ("/euro?between=0.6_0.5", "in order"),
        ("/euro?prior=beta_0_1", "beta_A_B"),
        ("/euro?prior=sketch_0_0", "not all 0"),
        ("/euro?" + "prior=uniform&" * 5, "only 4 times"),
        ("/euro?grid=5&grid=6", "only once"),
        ("/euro?question=why", "question must be one of"),
        ("/euro?outcome=a%0Ab" + "c" * 30, "at most 24 characters"),
        ("/euro?" + "a" * 20_001, "20,000 characters"),
        ("/world_cup?prior=sketch_1_1", "support=LOW_HIGH"),
        ("/world_cup?events=1&exposure=0", "exposure must be"),
    ],
)
def test_a_bad_link_is_refused_by_cause(refusal, link, cause):
    assert cause in refusal(link)


def test_counts_from_a_file(report, refusal, tmp_path):
    file = tmp_path / "units.csv"
    file.write_text("Batch 7\n\nunit;Result\n1;ok\n2; FAIL\n3;NA\n4;OK\n5;lost\n")
    options = "/your_data", "--data", file, "--column", "result", "--success", "fail"
    assert "lost" in refusal(*options)
    found = report(*options, "--failure", "ok", "--json")
    assert [found[key] for key in ("successes", "failures", "missing", "other")] == [
        1,
        2,
        1,
        {"lost": 1},
    ]
    assert found["results"][0]["exact"]["mean"] == pytest.approx(2 / 5)
    assert "No such file" in refusal("/your_data", "--data", tmp_path / "none.csv")
    assert "--data" in refusal("/your_data", "--column", "result")


def test_rows_of_counts_are_pooled_only_if_they_agree_or_on_request(report, tmp_path):
    def answer(rows):
        (tmp_path / "rows.csv").write_text(rows)
        return report(
            "/your_data", "--data", tmp_path / "rows.csv", "--column", "y", "--trials", "n"
        )

    assert "What is the success rate?" in answer(SHARED_RATE)
    assert "91 successes in 300 trials. The rows differ" in answer(OWN_RATES)
    assert "You pooled rows that differ" in report("/your_data?group=A_1_99&group=B_60_40&pool=yes")


def test_too_many_rows_to_be_groups_are_still_not_pooled_unasked(report, tmp_path):
    (tmp_path / "rows.csv").write_text("y,n\n" + "1,100\n60,100\n" * 5001)
    text = report("/your_data", "--data", tmp_path / "rows.csv", "--column", "y", "--trials", "n")
    assert "The rows differ" in text
    assert "likely" not in text


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("/euro", "the data swamp the prior"),
        ("/euro?successes=1&failures=1", "it still shows"),
        ("/euro?grid=100", "no point at 50%"),
        ("/euro?prior=sketch_1_1_0_0_1", "can undo a zero"),
        ("/baseball?prior=uniform", "The grid covers only .000 to .500"),
        ("/your_data?successes=0&failures=1000", "other reasonable priors give another answer"),
        ("/many_groups?group=A_1_799&group=B_0_800&group=C_2_798", "the model's own assumptions"),
        (
            "/two_groups?margin=0&better=lower",
            "Gate 30 is lower by more than 0 percentage points with probability 3.7%",
        ),
    ],
)
def test_the_prose_follows_the_numbers(report, link, words):
    assert words in report(link)


def test_two_groups_from_a_group_column(report, refusal, tmp_path):
    file = tmp_path / "test.csv"
    options = (
        "/two_groups",
        "--data",
        file,
        "--column",
        "bought",
        "--success",
        "1",
        "--group",
        "arm",
    )
    file.write_text("arm,bought\nold,0\nnew,1\n")
    # One failure against one success: Beta(1, 2) is above Beta(2, 1) one time in six.
    assert report(*options, "--json")["results"][0]["exact"]["a_beats_b"] == pytest.approx(1 / 6)
    file.write_text("arm,bought\nold,0\nnew,1\nother,1\n")
    assert "two groups, but the file has 3" in refusal(*options)
