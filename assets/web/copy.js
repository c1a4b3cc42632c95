// Buttons that copy a field's text.

/**
 * The newer clipboard interface needs HTTPS, which a hall does not have.
 * @param {MouseEvent} event
 */
function copyText(event) {
  const button = /** @type {HTMLElement} */ (event.target);
  if (!button.dataset?.copies) return;
  /** @type {HTMLTextAreaElement} */ (document.getElementById(button.dataset.copies)).select();
  button.textContent = document.execCommand("copy") ? "Copied" : "Now copy what is selected";
}

document.addEventListener("click", copyText);
