// Conveniences only: every page works without this file.
"use strict";

/**
 * Offers the browser's own time zone for a new event.
 * @param {HTMLFormElement} form
 */
function detectZone(form) {
  const select = /** @type {HTMLSelectElement} */ (form.elements.namedItem("time_zone"));
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}

/**
 * Labels a slip's scores with the names at the table typed, and makes Enter go to the next empty field.
 * @param {HTMLFormElement} form
 */
function guideSlipEntry(form) {
  const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input[type=number]")]);
  const [table, ...scores] = fields;
  const labels = scores.map((score) => /** @type {HTMLElement} */ (score.previousElementSibling));
  const blanks = labels.map((label) => label.textContent);
  const showNames = () => {
    const game = document.querySelector(`[data-game="${form.dataset.slip}-${Number(table.value)}"]`);
    document.querySelector(".game.chosen")?.classList.remove("chosen");
    game?.classList.add("chosen");
    const names = game?.querySelectorAll(".seat .name");
    labels.forEach((label, index) => (label.textContent = names?.[index].textContent ?? blanks[index]));
  };
  table.addEventListener("input", showNames);
  showNames();
  form.addEventListener("keydown", (event) => {
    const empty = fields.find((field) => field.value === "");
    if (event.key !== "Enter" || !empty) return;
    event.preventDefault();
    empty.focus();
  });
}

/**
 * Lets a form be sent once at a time, so that a double tap adds one player and not two.
 * @param {SubmitEvent} event
 */
function sendOnce(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.timeStamp - Number(form.dataset.sentAt ?? -Infinity) < 1500) event.preventDefault();
  else form.dataset.sentAt = String(event.timeStamp);
}

document.querySelectorAll("form[data-detect-zone]").forEach(detectZone);
document.querySelectorAll("form[data-slip]").forEach(guideSlipEntry);
document.addEventListener("submit", sendOnce);
