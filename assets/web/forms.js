// Conveniences only: every page works without this file.

/**
 * Offers the browser's own time zone for a new event.
 * @param {HTMLFormElement} form
 */
function detectZone(form) {
  const select = /** @type {HTMLSelectElement} */ (form.elements.namedItem("time_zone"));
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}

/** Labels a slip's scores with the names at the table that has been typed. */
function labelSlip() {
  const form = document.querySelector("form[data-slip]");
  if (!(form instanceof HTMLFormElement)) return;
  const [table, ...scores] = /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("input[type=number]"));
  const game = document.querySelector(`[data-game="${form.dataset.slip}-${Number(table.value)}"]`);
  document.querySelector(".game.chosen")?.classList.remove("chosen");
  game?.classList.add("chosen");
  const names = game?.querySelectorAll(".seat .name");
  scores.forEach((score, index) => {
    const label = /** @type {HTMLElement} */ (score.previousElementSibling);
    label.dataset.blank ??= label.textContent;
    label.textContent = names?.[index].textContent ?? label.dataset.blank;
  });
}

/**
 * On a slip, Enter goes to the next empty field, so that a number pad is all it takes.
 * @param {KeyboardEvent} event
 */
function advanceSlip(event) {
  const form = /** @type {HTMLElement} */ (event.target).closest?.("form[data-slip]");
  const empty = [...(form?.querySelectorAll("input[type=number]") ?? [])].find((field) => field.value === "");
  if (event.key !== "Enter" || !empty) return;
  event.preventDefault();
  empty.focus();
}

/**
 * @param {string} html
 * @returns {Document}
 */
function parsePage(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

/**
 * Has the server add a score sheet up as it is filled in, so that the rules live in one place.
 * @param {HTMLFormElement} form
 */
function addUpAsTyped(form) {
  let latest = 0;
  form.querySelector("[data-add-up-by-hand]")?.remove();
  form.addEventListener("input", async () => {
    const request = ++latest;
    const body = new URLSearchParams([...new FormData(form), ["add_up", "true"]]);
    const html = await fetch(form.action, { method: "POST", body }).then((answer) => answer.text(), () => "");
    if (request !== latest) return;
    const page = parsePage(html);
    for (const id of ["running-total", "tally"]) {
      const fresh = page.getElementById(id);
      if (fresh) document.getElementById(id)?.replaceChildren(...fresh.childNodes);
    }
  });
}

/**
 * Asks before one form is sent at the cost of what has been typed into a long one beside it.
 * @param {SubmitEvent} event
 */
function mindUnsaved(event) {
  const long = /** @type {NodeListOf<HTMLFormElement>} */ (document.querySelectorAll("form[data-unsaved]"));
  const unsaved = [...long].find((form) => form !== event.target && [...form.elements].some(isTouched));
  if (unsaved && !confirm(`${unsaved.dataset.unsaved} are not saved yet. Go on, and lose them?`)) event.preventDefault();
}

/**
 * Lets a form be sent once at a time, so that a double tap adds one player and not two.
 * @param {SubmitEvent} event
 */
function sendOnce(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented) return;
  if (event.timeStamp - Number(form.dataset.sentAt ?? -Infinity) < 1500) event.preventDefault();
  else form.dataset.sentAt = String(event.timeStamp);
}

document.querySelectorAll("form[data-detect-zone]").forEach(detectZone);
document.querySelectorAll("form[data-adds-up]").forEach(addUpAsTyped);
for (const kind of ["DOMContentLoaded", "input", "refreshed"]) document.addEventListener(kind, labelSlip);
document.addEventListener("keydown", advanceSlip);
document.addEventListener("submit", mindUnsaved);
document.addEventListener("submit", sendOnce);
