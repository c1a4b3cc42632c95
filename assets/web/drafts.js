// Keeps what is typed into a player's forms on the device, until the server has taken it.

/** Where a player's forms go. The list builder keeps its own edits. */
const PLAYER_ACTION = /^\/e\/[^/]+\/(me|lists|join|sign-up)(?!.*\/build$)(\/|$)/;

/**
 * @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field
 * @typedef {{values: Record<string, string>, basis: string}} Draft
 */

/** @type {Shelf<Draft>} */
const drafts = new Shelf("draft");

/**
 * @param {HTMLFormElement} form
 * @returns {string}
 */
function actionOf(form) {
  return new URL(form.getAttribute("action") ?? "", location.href).pathname;
}

/**
 * @param {EventTarget | null | undefined} form
 * @returns {form is HTMLFormElement}
 */
function isPlayerForm(form) {
  // A page that does not say whose it is, such as an error's, sends its form in the browser's own way.
  if (holder.event === "") return false;
  return form instanceof HTMLFormElement && form.method === "post" && PLAYER_ACTION.test(actionOf(form));
}

/**
 * @param {HTMLFormElement} form
 * @returns {string}
 */
function draftName(form) {
  return `${actionOf(form)} ${form.getAttribute("id") ?? ""}`;
}

/**
 * The state of the game or list that a form was made for. A draft is put back only into the same state.
 * @param {HTMLFormElement} form
 * @returns {string}
 */
function basisOf(form) {
  return form.dataset.basis ?? String(new FormData(form).get("version") ?? "");
}

/**
 * A `data-carried` field holds what was typed into one that is not on the page just now.
 * Agreeing to a loss is never kept: it is for one press.
 * @param {HTMLFormElement} form
 * @returns {Field[]}
 */
function typedFields(form) {
  const selector = "input:not([type=hidden], [type=file], [name=agreed]), input[data-carried], select, textarea";
  return [...form.querySelectorAll(selector)];
}

/**
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>}
 */
function typedValues(form) {
  const values = {};
  for (const field of typedFields(form)) {
    if (field.checked || !["checkbox", "radio"].includes(field.type)) values[field.name] = field.value;
    else values[field.name] ??= "";
  }
  return values;
}

/** @param {HTMLFormElement} form */
function saveDraft(form) {
  if (typedFields(form).length > 0) drafts.set(draftName(form), { values: typedValues(form), basis: basisOf(form) });
}

/** @param {string} action */
function deleteDrafts(action) {
  for (const name of drafts.names()) if (name.startsWith(`${action} `)) drafts.remove(name);
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 * @returns {HTMLInputElement}
 */
function addCarrier(form, name) {
  const carrier = Object.assign(document.createElement("input"), { type: "hidden", name });
  carrier.dataset.carried = "";
  return form.appendChild(carrier);
}

/** @param {Element} element */
function unfoldAround(element) {
  for (let around = element.parentElement; around; around = around.parentElement) {
    if (around instanceof HTMLDetailsElement) around.open = true;
    around.hidden = false;
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {Draft} draft
 */
function fillFromDraft(form, draft) {
  const before = typedValues(form);
  for (const [name, value] of Object.entries(draft.values)) {
    if (value === (before[name] ?? "")) continue;
    const named = typedFields(form).filter((one) => one.name === name);
    const field = named.find((one) => one.type !== "radio" || one.value === value) ?? named[0] ?? addCarrier(form, name);
    if (field.type === "checkbox") field.checked = value !== "";
    else if (field.type === "radio") field.checked = field.value === value;
    else field.value = value;
    field.dataset.touched = "true";
    unfoldAround(field);
  }
  saveDraft(form);
  form.dispatchEvent(new Event("restored", { bubbles: true }));
  const discard = () => {
    form.dispatchEvent(new Event("discarded", { bubbles: true }));
    drafts.remove(draftName(form));
    form.reset();
    location.reload();
  };
  const text = "This is the draft that this device kept.";
  noteOnForm(form, { tone: "warning", lead: "Not sent.", text, buttons: { "Discard the draft": discard } });
}

/**
 * @param {HTMLFormElement} form
 * @param {Draft} draft
 */
function offerDraft(form, draft) {
  const discard = () => {
    drafts.remove(draftName(form));
    form.querySelector(".draft-note")?.remove();
  };
  const text = "This device kept a draft, but this page has changed since you typed it. Check the page first.";
  const buttons = { "Use the draft": () => fillFromDraft(form, draft), "Discard the draft": discard };
  noteOnForm(form, { tone: "warning", lead: "Not sent.", text, buttons });
}

/**
 * @param {HTMLFormElement} form
 * @param {Notice} notice
 */
function noteOnForm(form, notice) {
  const note = noticeElement(notice);
  note.classList.add("draft-note");
  note.setAttribute("role", "status");
  form.querySelector(".draft-note")?.remove();
  form.prepend(note);
  unfoldAround(note);
}

/** @param {HTMLFormElement} form */
function restoreDraft(form) {
  // Or the browser itself would put typing back, whoever is signed in by then.
  if (holder.player) form.autocomplete = "off";
  const draft = drafts.get(draftName(form));
  if (!draft || typedFields(form).some(isTouched)) return;
  const shown = typedValues(form);
  if (Object.entries(draft.values).every(([name, value]) => value === (shown[name] ?? ""))) return;
  if (draft.basis === basisOf(form)) fillFromDraft(form, draft);
  else offerDraft(form, draft);
}

for (const kind of ["DOMContentLoaded", "refreshed"]) {
  document.addEventListener(kind, () => [...document.forms].filter(isPlayerForm).forEach(restoreDraft));
}
document.addEventListener("input", (event) => {
  const { form } = /** @type {Field} */ (event.target);
  if (isPlayerForm(form)) saveDraft(form);
});
