// All that the script relies on beyond Streamlit's documented interface.
// Each reliance has a test in tests/browser/test_streamlit.py.

/** The Vega that Streamlit ships lies beside its main script, and exports only its loader. */
export async function loadVega(file) {
  const beside = document.querySelector('script[type="module"][src*="static/js/"]').src;
  const module = await import(new URL(file, beside));
  return Object.values(module)[0]();
}

/** Streamlit follows the browser's history, so an entry there opens a page without a reload. */
export function openAddress(address, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"]({}, "", address);
  window.dispatchEvent(new PopStateEvent("popstate"));
}

/** "light" or "dark", which Streamlit sets on its frame. */
export function themeOf(element) {
  return getComputedStyle(element).colorScheme;
}

/** Streamlit's uploader is a file input and a place to drop, in the page's own document. */
export function onFileChosen(listener) {
  const tell = (event) => {
    const file = (event.dataTransfer ?? event.target).files?.[0];
    if (file) listener(file);
  };
  for (const name of ["change", "drop"]) window.addEventListener(name, tell, true);
}
