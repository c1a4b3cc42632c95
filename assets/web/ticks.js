// Long lists with a box to tick on each line.

/**
 * Ticks or clears every box of a form that can be seen.
 * @param {Event} event
 */
function tickAll(event) {
  const all = /** @type {HTMLInputElement} */ (event.target);
  if (!("ticksAll" in all.dataset)) return;
  for (const box of all.form.querySelectorAll("[name^=pick-]")) {
    if (!box.closest("[hidden]")) box.checked = all.checked;
  }
}

/**
 * @param {string} text
 * @returns {string}
 */
function withoutAccents(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * Hides the lines that do not have what is being typed. Those that are ticked stay, so that none is sent unseen.
 * @param {Event} event
 */
function narrowList(event) {
  const field = /** @type {HTMLInputElement} */ (event.target);
  if (!field.dataset.narrows) return;
  const words = withoutAccents(field.value).split(/\s+/);
  for (const line of document.querySelectorAll(`${field.dataset.narrows} [data-words]`)) {
    const has = withoutAccents(line.dataset.words);
    line.hidden = !line.querySelector(":checked") && !words.every((word) => has.includes(word));
  }
}

document.addEventListener("change", tickAll);
document.addEventListener("input", narrowList);
