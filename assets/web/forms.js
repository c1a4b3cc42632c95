// Small conveniences in forms. Every page works without any script.

const MEGABYTE = 1024 * 1024;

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
 * Fills in the rounds, groups and cut that suit the field which a new event expects.
 * @param {Event} event
 */
function suggestFormat(event) {
  const field = /** @type {HTMLInputElement} */ (event.target);
  const usual = field.form?.querySelector("[data-suggests]")?.selectedOptions[0].dataset;
  if (!usual?.rounds || !(field.name === "format" || "suggests" in field.dataset)) return;
  const { format, rounds, groups, cut } = field.form.elements;
  rounds.value = usual.rounds;
  groups.value = usual.groups;
  cut.value = format.value === "groups" ? usual.fromGroups : usual.cut;
}

/**
 * Refuses a file that is too large as soon as it is chosen, and not after it has crossed the wifi.
 * @param {Event} event
 */
function checkFileSize(event) {
  const field = /** @type {HTMLInputElement} */ (event.target);
  if (!field.dataset.mostMegabytes) return;
  const [most, size] = [Number(field.dataset.mostMegabytes), (field.files[0]?.size ?? 0) / MEGABYTE];
  const shown = Math.ceil(size * 10) / 10;
  const fault = size > most ? `That file is ${shown} MB, and the limit is ${most} MB. Choose a smaller one.` : "";
  field.setCustomValidity(fault);
  field.parentElement.querySelector(".notice")?.remove();
  if (fault) field.after(noticeElement({ tone: "problem", text: fault }));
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
 * Says that two new passwords differ before they are sent, since a refused form cannot keep either.
 * @param {Event} event
 */
function comparePasswords(event) {
  const { password, again } = /** @type {HTMLInputElement} */ (event.target).form?.elements ?? {};
  if (password && again) again.setCustomValidity(password.value === again.value ? "" : "The two passwords differ.");
}

document.documentElement.classList.add("has-script");
document.querySelectorAll("form[data-detect-zone]").forEach(detectZone);
document.addEventListener("change", checkFileSize);
document.addEventListener("change", suggestFormat);
document.addEventListener("input", comparePasswords);
document.addEventListener("submit", mindUnsaved);
