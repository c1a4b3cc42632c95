// Has the server work the odds out as their form is changed. Its answer also has the fields that now matter.

const ODDS_DELAY_MS = 150;

let oddsTimer = 0;
let oddsRequest = new AbortController();

/** @param {HTMLFormElement} form */
async function refreshOdds(form) {
  const address = `${actionOf(form)}?${new URLSearchParams([...new FormData(form)])}`;
  const { signal } = oddsRequest;
  try {
    const fresh = parsePage(await (await fetch(address, { signal })).text()).getElementById("odds");
    if (!fresh || signal.aborted) return;
    Idiomorph.morph(document.getElementById("odds"), fresh, { ignoreActiveValue: true });
    history.replaceState(null, "", address);
  } catch {
    // The old figures stay faded, and the buttons still work.
  }
}

document.addEventListener("input", (event) => {
  const form = /** @type {Element} */ (event.target).closest("#odds-form");
  if (!form) return;
  document.getElementById("odds").setAttribute("aria-busy", "true");
  oddsRequest.abort();
  oddsRequest = new AbortController();
  clearTimeout(oddsTimer);
  oddsTimer = setTimeout(refreshOdds, ODDS_DELAY_MS, form);
});

// A change of address while the next page is loading could cancel it.
document.addEventListener("submit", () => {
  clearTimeout(oddsTimer);
  oddsRequest.abort();
});
