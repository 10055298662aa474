"""One test for each reliance on Streamlit's internals. After an upgrade, read these first.

They do without the app's own page, which any of these faults could leave blank.
"""

import re

import pytest

from bayes_explorer.live import bundle

FUNCTIONS = bundle.source("streamlit.js").replace("export ", "")
SELECTORS = sorted(
    set(re.findall(r"\[data-testid=.+?\]|\.st-key-\w+", bundle.source("streamlit.css")))
)


@pytest.fixture
def page(browser, site):
    with browser.new_context(color_scheme="dark") as context:
        page = context.new_page()
        page.goto(f"{site}/your_data?question=data")
        page.get_by_text("Upload a file", exact=True).wait_for()
        yield page


def run(page, code, argument=None):
    """Run some JavaScript with the functions of streamlit.js at hand."""
    return page.evaluate(f"async (argument) => {{ {FUNCTIONS}; {code} }}", argument)


def test_streamlit_ships_vega_in_a_file_named_load_vega_embed():
    assert bundle.vega_file().endswith(".js")


def test_that_file_lies_beside_the_main_script_and_exports_its_loader(page):
    code = "return typeof (await loadVega(argument)).embed"
    assert run(page, code, bundle.vega_file()) == "function"


def test_streamlits_frame_has_the_test_ids_and_key_classes_in_our_css(page):
    assert SELECTORS
    page.route("**/upload_file/**", lambda route: route.abort())  # one of them marks that failure
    file = {"name": "data.csv", "mimeType": "text/csv", "buffer": b"HTTH"}
    page.locator("input[type=file]").set_input_files(file)
    page.locator("[data-testid=stFileChipIconError]").wait_for(state="attached")
    assert [name for name in SELECTORS if not page.locator(name).count()] == []


def test_streamlit_opens_the_page_that_a_popstate_names(page):
    run(page, "window.stayed = true; openAddress('/baseball')")
    page.wait_for_function("document.title === 'Baseball'")
    assert page.evaluate("window.stayed")


def test_streamlit_sets_its_theme_as_the_frames_color_scheme(page):
    label = page.get_by_text("Upload a file", exact=True).element_handle()
    assert run(page, "return themeOf(argument)", label) == "dark"


def test_streamlits_uploader_is_a_file_input_in_the_document(page):
    run(page, "onFileChosen((file) => { window.chosen = file.name })")
    file = {"name": "flips.csv", "mimeType": "text/csv", "buffer": b"H\nT\n"}
    page.locator("input[type=file]").set_input_files(file)
    assert page.evaluate("window.chosen") == "flips.csv"


def test_no_other_file_of_the_page_names_streamlits_internals():
    for text in (bundle.script().replace(FUNCTIONS, ""), bundle.source("page.css")):
        assert re.findall(r"data-testid|st-key|static/js|PopStateEvent", text) == []
