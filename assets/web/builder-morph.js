// Shows a new version of the list builder's form in place of the old.

/**
 * What tells a node from its neighbours, if anything.
 * @param {Node} node
 * @returns {string}
 */
function nodeKey(node) {
  if (!(node instanceof Element)) return "";
  const named = node.matches("label") ? node.querySelector("[name]") : node.matches("input") ? node : null;
  return node.getAttribute("id") ?? named?.getAttribute("name") ?? "";
}

/**
 * @param {HTMLInputElement} field
 * @returns {string}
 */
const fieldValue = (field) => (field.type === "checkbox" ? String(field.checked) : field.value);

/**
 * Makes `old` like `fresh` without replacing it, so that focus, scrolling and open panels stay.
 * @param {Node} old
 * @param {Node} fresh
 * @param {(field: HTMLInputElement) => boolean} isBusy whether to leave a field's value alone
 */
function morph(old, fresh, isBusy) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const field = old.matches("input, select") ? /** @type {HTMLInputElement} */ (old) : null;
  const value = field && fieldValue(isBusy(field) ? field : /** @type {HTMLInputElement} */ (fresh));
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const wanted = fresh.getAttribute(name);
    if (name === "open" || wanted === old.getAttribute(name)) continue;
    if (wanted === null) old.removeAttribute(name);
    else old.setAttribute(name, wanted);
  }
  const rest = [...old.childNodes];
  for (const child of [...fresh.childNodes]) {
    const candidates = nodeKey(child) ? rest : rest.slice(0, 1);
    const at = candidates.findIndex((node) => node.nodeName === child.nodeName && nodeKey(node) === nodeKey(child));
    if (at < 0) {
      old.insertBefore(child, rest[0] ?? null);
      continue;
    }
    rest.splice(0, at).forEach((node) => node.remove());
    morph(/** @type {Node} */ (rest.shift()), child, isBusy);
  }
  rest.forEach((node) => node.remove());
  if (field?.type === "checkbox") field.checked = value === "true";
  else if (field && field.value !== value) field.value = value ?? "";
}
