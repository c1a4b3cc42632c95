// Saves the list builder's form in the background, and shows the server's answer once no edit is waiting.
// The builder works without this file, a page at a time.

const PAUSE_BEFORE_SAVING = 600;
const PAUSE_BEFORE_SEARCHING = 80;

const form = /** @type {HTMLFormElement} */ (document.getElementById("builder"));
const queue = new EditQueue(actionOf(form), { waiting: showWaiting, settled: showSettled });
/** Steps change counts too, so a count is sent only if it has been typed since the last edit. */
const typedCounts = new Set();
let saveTimer = 0;
let searchTimer = 0;

/** @returns {HTMLInputElement | null} */
const searchBox = () => form.querySelector("[name=q]");

/**
 * @param {string} id
 * @param {string} text
 */
function say(id, text) {
  const element = document.getElementById(id);
  if (element && element.textContent !== text) element.replaceChildren(text);
}

/**
 * @param {string} step
 * @param {string} label
 * @param {Record<string, string>} [more] other fields
 */
function addEdit(step, label, more = {}) {
  const fields = { ...Object.fromEntries(new FormData(form)), ...more, do: step, form_token: freshToken(form) };
  for (const field of form.querySelectorAll("input")) {
    if (!field.validity.valid || (field.name.startsWith("count-") && !typedCounts.has(field.name))) delete fields[field.name];
  }
  typedCounts.clear();
  queue.add({ fields, labels: [label] });
}

function sendNow() {
  clearTimeout(saveTimer);
  queue.send();
}

/**
 * @param {HTMLElement} control
 * @returns {string}
 */
function labelOf(control) {
  const label = control.closest("label")?.querySelector("span")?.firstChild ?? control;
  return control.getAttribute("aria-label") ?? (control.title || label.textContent.trim());
}

/**
 * Shows what a tap on a line will do, since the server's answer may be a long time coming.
 * @param {HTMLButtonElement} button
 */
function foreshadow(button) {
  const [verb] = button.value.split(" ");
  const count = button.closest(".stepper")?.querySelector("input");
  if (verb === "more") count.stepUp();
  if (verb === "fewer") count.stepDown();
  if (verb === "remove-line") button.closest("li").inert = true;
}

/** @param {string} trouble */
function showWaiting(trouble) {
  say("saved", trouble ? "Not sent" : "Saving…");
  const text = `${trouble} Your changes are kept on this device, and will be saved as soon as possible. The points will then be added up again.`;
  showStatus("builder", trouble ? [{ tone: "warning", lead: "Not sent.", text }] : []);
  form.classList.toggle("waiting", trouble !== "");
}

/** @param {Settled} settled */
function showSettled({ answer, sent, shifts, losses }) {
  showWaiting("");
  const fresh = answer.page.getElementById("builder");
  if (!fresh && answer.redirected) {
    return goWithNotices(answer.url, [...noticesIn(answer.page), ...losses.map((text) => ({ tone: "warning", text }))]);
  }
  if (!fresh) {
    // The screen no longer shows the list as it is, so no more can be done on it.
    document.getElementById("workbench").inert = true;
    say("saved", "Not saved");
    return say("refusal", [reasonIn(answer.page), ...losses, "Reload the page to go on."].join(" "));
  }
  const openBefore = form.querySelector(".formation.open");
  redraw(fresh, sent, shifts);
  if (losses.length > 0) say("refusal", [document.getElementById("refusal").textContent, ...losses].join(" "));
  if (answer.redirected) {
    answer.url.searchParams.delete("saved");
    history.replaceState(null, "", answer.url);
  } else {
    // The page shows the refused counts again, and they are still to be saved.
    for (const name of Object.keys(sent)) typedCounts.add(name);
  }

  const open = /** @type {HTMLElement | null} */ (form.querySelector(".formation.open"));
  if (open && open !== openBefore) {
    open.scrollIntoView({ block: "start" });
    // A phone's keyboard would cover the formation.
    (matchMedia("(pointer: fine)").matches ? searchBox() : open)?.focus({ preventScroll: true });
  }
}

/**
 * @param {HTMLElement} fresh
 * @param {Record<string, string>} sent
 * @param {Shift[]} shifts
 */
function redraw(fresh, sent, shifts) {
  // Each field takes its new name first, so that the one being typed into stays with its own line.
  const open = openPlace(Object.fromEntries(new FormData(form)));
  for (const line of form.querySelectorAll("#lines > [inert]")) line.remove();
  for (const field of form.querySelectorAll("#lines :is(input, select)")) {
    field.name = followField(field.name, open, shifts) ?? field.name;
  }
  // The results of a newer search stay.
  if (searchBox()?.value !== sent.q) {
    fresh.querySelector("#picks")?.replaceChildren(...[...form.querySelectorAll("#picks > li")].map((pick) => pick.cloneNode(true)));
  }
  const isBeingTyped = (field) =>
    field === document.activeElement && (!field.validity.valid || (field.type === "text" && sent.do === "save"));
  morph(form, fresh, (field) => field.name === "q" || isBeingTyped(field));
}

async function search() {
  const box = searchBox();
  if (!box) return;
  const words = box.value;
  const query = new URLSearchParams({ q: words });
  for (const name of ["list", "formation"]) query.set(name, String(new FormData(form).get(name)));
  const html = await fetch(`${actionOf(form)}?${query}`, { headers: { "X-Refresh": "true" } })
    .then((response) => response.text())
    .catch(() => "");
  const picks = parsePage(html).getElementById("picks");
  if (picks && box === searchBox() && box.value === words) document.getElementById("picks")?.replaceWith(picks);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = /** @type {HTMLButtonElement} */ (event.submitter);
  const question = button.dataset.confirm;
  if (question && !confirm(question)) return;
  addEdit(button.value, labelOf(button), button.value.startsWith("remove-") ? { agreed: "true" } : {});
  foreshadow(button);
  sendNow();
});

form.addEventListener("input", (event) => {
  const field = /** @type {HTMLInputElement} */ (event.target);
  if (field.name === "q") {
    clearTimeout(searchTimer);
    searchTimer = setTimeout(search, PAUSE_BEFORE_SEARCHING);
    return;
  }
  if (!field.validity.valid) return;
  typedCounts.add(field.name);
  addEdit("save", labelOf(field));
  clearTimeout(saveTimer);
  saveTimer = setTimeout(sendNow, PAUSE_BEFORE_SAVING);
});

form.addEventListener("change", (event) => {
  const field = /** @type {HTMLInputElement} */ (event.target);
  if (field.name !== "q" && field.reportValidity()) sendNow();
});

// Enter adds the best match and selects the words, ready for the next. The arrows go through the rest.
form.addEventListener("keydown", (event) => {
  const box = searchBox();
  const stops = /** @type {HTMLElement[]} */ ([box, ...form.querySelectorAll("#picks button")]);
  const at = stops.indexOf(/** @type {HTMLElement} */ (event.target));
  if (!box || at < 0 || event.isComposing) return;
  if (event.key === "Enter" && at === 0) {
    if (box.value.trim()) addEdit("add-best", `Add ${box.value.trim()}`);
    sendNow();
    box.select();
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    stops[at + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
  } else {
    return;
  }
  event.preventDefault();
});

addEventListener("online", search);
// Edits from before a reload were made on an older page than this, so none can be added until they are in.
if (!queue.isEmpty) document.getElementById("workbench").inert = true;
sendNow();
