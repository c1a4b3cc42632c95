// Takes paper slips at the desk as fast as they are typed, and saves them in the background, in order.

const SAVED_SLIPS_SHOWN = 3;
const REVIEWED_SLIP_KEY = "adjutant-reviewed-slip";

/**
 * A slip stays on the device until it is saved, or someone has dealt with its refusal.
 * @typedef {object} Slip
 * @property {string} action
 * @property {Record<string, string>} fields with the token, which is also its name on the shelf
 * @property {number} typedAt
 * @property {string} [refusal]
 * @property {boolean} [isQueried] whether it needs a second look: it contradicts a result or a report, or lacks a winner
 */

/** @type {Shelf<Slip>} */
const slips = new Shelf("slip", { ...holder, player: "" });
const slipCourier = new Courier();
/** @type {Notice[]} */
let savedSlips = [];
let isSavingSlips = false;

/** @returns {HTMLFormElement | null} */
function slipForm() {
  return document.querySelector("form[data-slip]");
}

/** @returns {HTMLInputElement[]} the table, and then each figure */
function slipFields() {
  return [...(slipForm()?.querySelectorAll("input[type=number]") ?? [])];
}

/** @returns {Slip[]} oldest first */
function keptSlips() {
  return slips.all().sort((one, other) => one.typedAt - other.typedAt);
}

/** Labels a slip's scores with the names at the table that has been typed. */
function labelSlip() {
  const [table] = slipFields();
  if (!table) return;
  const game = document.querySelector(`[data-game="${slipForm().dataset.slip}-${Number(table.value)}"]`);
  document.querySelector(".game.chosen")?.classList.remove("chosen");
  game?.classList.add("chosen");
  const names = game?.querySelectorAll(".seat .name");
  slipForm().querySelectorAll(".pair input").forEach((score, index) => {
    const label = /** @type {HTMLElement} */ (score.previousElementSibling);
    label.dataset.blank ??= label.textContent;
    label.textContent = names?.[index % 2].textContent ?? label.dataset.blank;
  });
}

/**
 * On a slip, Enter goes to the next empty field, so that a number pad is all it takes.
 * @param {KeyboardEvent} event
 */
function advanceSlip(event) {
  const empty = slipFields().find((field) => field.value === "");
  if (event.key !== "Enter" || !empty || !slipFields().includes(/** @type {HTMLInputElement} */ (event.target))) return;
  event.preventDefault();
  empty.focus();
}

/** @param {Record<string, string>} values by name. The other fields are emptied. */
function fillSlip(values) {
  for (const field of slipFields()) field.value = values[field.name] ?? "";
  slipFields()[0].focus();
  slipFields()[0].select();
  labelSlip();
}

/** @param {SubmitEvent} event */
function takeSlip(event) {
  const form = slipForm();
  if (event.target !== form) return;
  const fields = { ...Object.fromEntries(new FormData(form)), form_token: freshToken(form) };
  const typedAt = Math.max(Date.now(), ...slips.all().map((slip) => slip.typedAt + 1));
  slips.set(fields.form_token, { action: actionOf(form), fields, typedAt });
  event.preventDefault();
  fillSlip({});
  saveSlips();
}

async function saveSlips() {
  showSlips();
  if (isSavingSlips) return;
  isSavingSlips = true;
  for (;;) {
    const slip = keptSlips().find(({ refusal }) => !refusal);
    if (!slip) break;
    const answer = await slipCourier.post(slip.action, new URLSearchParams(slip.fields));
    if (answer) settleSlip(slip, answer);
    showSlips();
    if (!answer) await slipCourier.pause();
  }
  isSavingSlips = false;
}

/**
 * @param {Slip} slip
 * @param {Answer} answer
 */
function settleSlip(slip, answer) {
  const token = slip.fields.form_token;
  if (answer.redirected) {
    slips.remove(token);
    // A doubt about a slip stays until the page is left, however many are typed after it.
    savedSlips = [...savedSlips, ...noticesIn(answer.page)]
      .filter(({ tone }, index, all) => tone !== "done" || index >= all.length - SAVED_SLIPS_SHOWN);
  } else if (answer.page.querySelector("form[action$='/result']")) {
    const needsWinner = answer.page.querySelector("select[name^='winner-'][aria-invalid]");
    const refusal = needsWinner ? reasonIn(answer.page) : "It differs from what is already recorded for this table.";
    slips.set(token, { ...slip, isQueried: true, refusal });
  } else {
    slips.set(token, { ...slip, refusal: reasonIn(answer.page) });
  }
}

/**
 * Sends a slip as a page without scripts does, to reach the page that shows what it contradicts.
 * @param {Slip} slip
 */
function reviewSlip(slip) {
  const form = Object.assign(document.createElement("form"), { method: "post", action: slip.action, hidden: true });
  for (const [name, value] of Object.entries(slip.fields)) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  sessionStorage.setItem(REVIEWED_SLIP_KEY, slip.fields.form_token);
  document.body.appendChild(form).submit();
}

/** A slip that is up for review stays on the device until the page about it has arrived. */
function dropReviewedSlip() {
  if (location.pathname.endsWith("/desk/slip")) slips.remove(sessionStorage.getItem(REVIEWED_SLIP_KEY));
  sessionStorage.removeItem(REVIEWED_SLIP_KEY);
}

/**
 * @param {Slip} slip
 * @returns {Notice}
 */
function describeSlip(slip) {
  const { round, table, "a-slip": first, "b-slip": second, form_token: token } = slip.fields;
  const isThisRound = slipForm()?.dataset.slip === round;
  const name = `${isThisRound ? "Table" : `Round ${round}, table`} ${table}${first ? `, ${first}–${second}` : ""}`;
  if (!slip.refusal && !slipCourier.trouble) return { tone: "busy", text: `${name}: saving…` };
  if (!slip.refusal) {
    return { tone: "warning", lead: `${name}: Not sent.`, text: `${slipCourier.trouble} It will be sent as soon as possible.` };
  }
  const discard = () => {
    slips.remove(token);
    showSlips();
    slipFields()[0]?.focus();
  };
  const correct = () => {
    discard();
    fillSlip(slip.fields);
  };
  const buttons = {};
  if (slip.isQueried) buttons["Look at it"] = () => reviewSlip(slip);
  if (isThisRound) buttons["Correct it"] = correct;
  return { tone: "problem", lead: `${name}: Not saved.`, text: slip.refusal, buttons: { ...buttons, Discard: discard } };
}

function showSlips() {
  showStatus("slips", [...keptSlips().reverse().map(describeSlip), ...[...savedSlips].reverse()]);
}

for (const kind of ["DOMContentLoaded", "input", "refreshed"]) document.addEventListener(kind, labelSlip);
document.addEventListener("keydown", advanceSlip);
document.addEventListener("submit", takeSlip);
// Not on public pages, which may be on a screen in the hall.
if (holder.staff && location.pathname.startsWith(`/e/${holder.event}/desk`)) {
  document.addEventListener("DOMContentLoaded", dropReviewedSlip);
  for (const kind of ["DOMContentLoaded", "refreshed"]) document.addEventListener(kind, saveSlips);
}
