// Sends a player's forms in the background, and keeps each on the device until the server has answered.

/** A press that has waited longer may no longer be wanted, so it is sent only when asked for again. */
const SENT_UNASKED_FOR_MS = 3 * 60 * 60 * 1000;

/**
 * One press of a form's button. Every try sends the same token and fields, so that it counts once.
 * @typedef {object} Press
 * @property {string} action
 * @property {string} token
 * @property {[string, string][]} fields all but the token and the files
 * @property {boolean} hasFile
 * @property {string | undefined} basis the state of the game that it is meant for
 * @property {string} label the button's
 * @property {string} page where the form is
 * @property {number} pressedAt
 */

/** @type {Shelf<Press>} by action, so a later press of a form takes the place of an earlier one */
const outbox = new Shelf("press");
/** @type {Shelf<string>} by action, the token of a sign-up that may have arrived, which a corrected one must share */
const unansweredTokens = new Shelf("token");
const outboxCourier = new Courier();
/** @type {Map<string, Press>} the latest press of each form on this page, unless it was refused */
const lastPresses = new Map();
/** @type {Map<string, [string, File][]>} by token. Files are too large to keep over a reload. */
const heldFiles = new Map();
/** @type {Map<string, Notice & {hasArrived?: boolean}>} by action, how a press ended that is no longer waiting */
const outcomes = new Map();
let isEmptyingOutbox = false;

/**
 * @param {string} action
 * @returns {boolean}
 */
function isSignOut(action) {
  return action.endsWith("/me/sign-out");
}

/**
 * @param {Press} press
 * @returns {boolean}
 */
function hasLostFile(press) {
  return press.hasFile && !heldFiles.has(press.token);
}

/**
 * @param {Press} press
 * @returns {boolean}
 */
function isOverdue(press) {
  return Date.now() - press.pressedAt > SENT_UNASKED_FOR_MS && !isSignOut(press.action);
}

/** @returns {Press[]} oldest first */
function waitingPresses() {
  return outbox.all().sort((one, other) => one.pressedAt - other.pressedAt);
}

/** @returns {Press | undefined} */
function nextPress() {
  return waitingPresses().find((press) => !isOverdue(press) && !hasLostFile(press));
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 * @returns {Press}
 */
function readPress(form, button) {
  const entries = [...new FormData(form)].filter(([name]) => name !== "form_token");
  if (button?.name) entries.push([button.name, button.value]);
  const fields = entries.filter(([, value]) => typeof value === "string");
  const files = entries.filter(([, value]) => value instanceof File && value.name !== "");
  const action = actionOf(form);
  const [label, page] = [button?.textContent.trim() ?? "Send", location.pathname + location.search];
  const press = { action, fields, label, page, hasFile: files.length > 0, pressedAt: Date.now() };

  if ("once" in form.dataset) {
    const token = unansweredTokens.get(action) ?? freshToken(form);
    unansweredTokens.set(action, token);
    return { ...press, fields: [...fields, ["once", "true"]], token, basis: form.dataset.basis };
  }
  const earlier = outbox.get(action) ?? lastPresses.get(action);
  const meaning = (one) => JSON.stringify(one.fields.filter(([name]) => name !== "version"));
  if (earlier && !press.hasFile && meaning(earlier) === meaning(press)) {
    return { ...press, token: earlier.token, basis: earlier.basis };
  }
  const token = freshToken(form);
  if (press.hasFile) heldFiles.set(token, files);
  // The earlier press may have arrived, and nobody should conflict with their own report.
  return { ...press, token, basis: earlier && "version" in form.elements ? undefined : form.dataset.basis };
}

/**
 * @param {Press} press
 * @returns {URLSearchParams | FormData}
 */
function bodyOf(press) {
  const body = press.hasFile ? new FormData() : new URLSearchParams();
  body.append("form_token", press.token);
  for (const [name, value] of [...press.fields, ...(heldFiles.get(press.token) ?? [])]) body.append(name, value);
  return body;
}

/** @param {SubmitEvent} event */
function takePress(event) {
  const form = event.target;
  if (event.defaultPrevented || !isPlayerForm(form)) return;
  const press = readPress(form, /** @type {HTMLButtonElement | null} */ (event.submitter));
  if (isSignOut(press.action)) beginSignOut();
  outbox.set(press.action, press);
  event.preventDefault();
  lastPresses.set(press.action, press);
  outcomes.clear();
  if (outboxCourier.trouble) outboxCourier.hurry();
  emptyOutbox();
}

/** The drafts go at once, although only the server can end the sign-in. */
function beginSignOut() {
  forgetPlayer();
  for (const form of document.forms) form.reset();
  for (const note of document.querySelectorAll(".draft-note")) note.remove();
}

async function emptyOutbox() {
  showOutbox();
  if (isEmptyingOutbox) return;
  isEmptyingOutbox = true;
  /** @type {URL | null} */
  let destination = null;
  for (let press = nextPress(); press; press = nextPress()) {
    const hasWaited = outboxCourier.trouble !== "" || !lastPresses.has(press.action);
    const headers = hasWaited && press.basis ? { "X-Basis": press.basis } : {};
    const answer = await outboxCourier.post(press.action, bodyOf(press), headers);
    if (answer) destination = settle(press, answer) ?? destination;
    showOutbox();
    if (!answer) await outboxCourier.pause();
  }
  isEmptyingOutbox = false;
  const notices = [...outcomes.values()];
  // A refusal keeps the page, so that it is read.
  if (!destination || !notices.every(({ hasArrived }) => hasArrived)) return;
  showStatus("outbox", [{ tone: "busy", text: "Sent." }]);
  goWithNotices(destination, notices.filter(({ text }) => text !== "").map(({ tone, text }) => ({ tone, text })));
}

/**
 * @param {Press} press
 * @param {Answer} answer
 * @returns {URL | null} the page to go to, if any
 */
function settle(press, answer) {
  const waiting = outbox.get(press.action);
  if (waiting && waiting.token !== press.token) return null;
  outbox.remove(press.action);
  heldFiles.delete(press.token);
  if (isSignOut(press.action) && holderOf(answer.page).player === "" && answer.status <= 401) {
    forgetPlayer();
    localStorage.removeItem(LATEST_PLAYER_KEY);
    return arrived(press, { ...answer, url: new URL(`/e/${holder.event}`, location.href) });
  }
  if (answer.status >= 400) return refused(press, answer);
  // It was changed or cancelled while it was on its way.
  if (!waiting && outcomes.has(press.action)) {
    const text = `“${press.label}” had already arrived. Anything that you changed after that is not sent.`;
    outcomes.set(press.action, { tone: "warning", text });
    return null;
  }
  deleteDrafts(press.action);
  unansweredTokens.remove(press.action);
  return arrived(press, answer);
}

/**
 * @param {Press} press
 * @returns {boolean}
 */
function isFromThisPage(press) {
  return new URL(press.page, location.href).pathname === location.pathname;
}

/**
 * @param {Press} press
 * @param {Answer} answer
 * @returns {URL | null}
 */
function arrived(press, answer) {
  if (!answer.redirected && answer.status < 400 && isFromThisPage(press)) {
    showInPlace(answer.page);
    return null;
  }
  const [notice = { tone: "done", text: "" }] = noticesIn(answer.page);
  outcomes.set(press.action, { ...notice, lead: notice.tone === "done" ? "Sent." : "", hasArrived: true });
  return isFromThisPage(press) || holderOf(answer.page).player !== holder.player ? answer.url : null;
}

/**
 * The draft stays, since the server has not taken it.
 * @param {Press} press
 * @param {Answer} answer
 * @returns {null}
 */
function refused(press, answer) {
  lastPresses.delete(press.action);
  const formIn = (page) => [...page.forms].find((form) => actionOf(form) === press.action);
  const notice = { tone: "problem", lead: "Not sent.", text: reasonIn(answer.page) };
  if (!isFromThisPage(press)) {
    outcomes.set(press.action, { ...notice, buttons: { "Go to the form": () => location.assign(press.page) } });
  } else if (answer.page.getElementById("problem") || formIn(answer.page)) {
    showInPlace(answer.page);
    document.getElementById("problem")?.prepend(Object.assign(document.createElement("strong"), { textContent: "Not sent. " }));
  } else {
    outcomes.set(press.action, notice);
  }
  return null;
}

/**
 * Shows a page that has no address of its own: a form with its fault marked, or a question.
 * @param {Document} page
 */
function showInPlace(page) {
  document.querySelector("main").replaceWith(page.querySelector("main"));
  scrollTo(0, 0);
  document.querySelector("main [autofocus]")?.focus({ preventScroll: true });
  document.dispatchEvent(new Event("replaced"));
}

/**
 * @param {string} action
 * @param {string} text
 */
function cancelPress(action, text) {
  if (!outbox.get(action)) return;
  outbox.remove(action);
  outcomes.set(action, { tone: "warning", lead: "Not sent.", text });
  showOutbox();
}

/**
 * @param {Press} press
 * @returns {Notice}
 */
function describePress(press) {
  const cancel = () => cancelPress(press.action, `Press “${press.label}” when you want to send it.`);
  const notSent = { tone: "warning", lead: "Not sent.", buttons: { "Do not send": cancel } };
  if (hasLostFile(press)) {
    return { ...notSent, text: "The page was closed before the file had arrived. Choose the file again." };
  }
  if (isOverdue(press)) {
    const send = () => {
      outbox.set(press.action, { ...press, pressedAt: Date.now() });
      emptyOutbox();
    };
    const text = `You pressed “${press.label}” on ${new Date(press.pressedAt).toLocaleString()}.`;
    return { ...notSent, text, buttons: { "Send it now": send, ...notSent.buttons } };
  }
  if (!outboxCourier.trouble) return { tone: "busy", text: "Sending…" };
  if (isSignOut(press.action)) {
    return { ...notSent, text: `${outboxCourier.trouble} Your drafts are deleted, but this device is still signed in until it connects.` };
  }
  const promise = press.hasFile ? "Keep this page open, and the file" : `“${press.label}” is kept on this device, and`;
  return { ...notSent, text: `${outboxCourier.trouble} ${promise} will be sent as soon as possible.` };
}

function showOutbox() {
  showStatus("outbox", [...outcomes.values(), ...waitingPresses().map(describePress)]);
}

document.addEventListener("submit", takePress);
document.addEventListener("DOMContentLoaded", emptyOutbox);
// What is sent must be what the page shows.
for (const kind of ["input", "discarded"]) {
  document.addEventListener(kind, (event) => {
    const form = /** @type {Element} */ (event.target).closest("form");
    if (isPlayerForm(form)) cancelPress(actionOf(form), "You have changed the form. Press its button again when it is ready.");
  });
}
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  lastPresses.clear();
  outcomes.clear();
  emptyOutbox();
});
