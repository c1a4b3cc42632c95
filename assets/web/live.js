// Keeps a page up to date: the server says that something changed, and the page fetches itself again.

const LEAST_GAP_MS = 1000;
/** A big event's standings are a megabyte, which should not cross the hall's wifi every second. */
const CHARACTERS_PER_MS = 200;
const NOTICE_MS = 5000;
/** The server speaks every 20 seconds, so a longer silence means that the connection has died unnoticed. */
const SILENCE_MS = 50000;

/**
 * Whether a person has changed a field from what the server sent.
 * @param {Element} field
 * @returns {boolean}
 */
function isTouched(field) {
  if (field instanceof HTMLSelectElement) return field.dataset.touched === "true";
  if (field instanceof HTMLTextAreaElement) return field.value !== field.defaultValue;
  if (!(field instanceof HTMLInputElement) || field.type === "hidden") return false;
  return field.value !== field.defaultValue || field.checked !== field.defaultChecked;
}

/**
 * Whether a morph may change an attribute. It leaves alone what a person has folded or unfolded.
 * @param {string} name
 * @param {Element} element
 * @returns {boolean}
 */
function mayUpdateAttribute(name, element) {
  return !(name === "open" && element instanceof HTMLDetailsElement);
}

/**
 * What a field is known by from one version of the page to the next.
 * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} field
 * @returns {string}
 */
function fieldKey(field) {
  const choice = field.type === "radio" ? field.value : "";
  return [field.form?.getAttribute("id"), field.form?.getAttribute("action"), field.name, field.type, choice].join(" ");
}

/**
 * Prepares the forms of a page for being brought into line with `fresh`.
 * @param {HTMLElement} content
 * @param {HTMLElement} fresh
 */
function reconcileForms(content, fresh) {
  // With a new token, a second press of a button would count as a second request.
  const token = content.querySelector("[name=form_token]")?.getAttribute("value");
  if (token) for (const field of fresh.querySelectorAll("[name=form_token]")) field.setAttribute("value", token);
  // What was typed for a game must not slip into one that has changed. It is offered again as a draft.
  for (const form of content.querySelectorAll("form[data-basis][id]")) {
    if (fresh.ownerDocument.getElementById(form.id)?.dataset.basis === form.dataset.basis) continue;
    form.reset();
    form.querySelector(".draft-note")?.remove();
    for (const field of form.elements) delete field.dataset.touched;
  }
}

/**
 * Brings `content` into line with the server's, keeping whatever has been typed or unfolded.
 * @param {HTMLElement} content
 * @returns {Promise<boolean>} whether the server answered
 */
async function refresh(content) {
  const request = { headers: { "X-Refresh": "true" }, signal: AbortSignal.timeout?.(SILENCE_MS) };
  const response = await fetch(location.href, request).catch(() => null);
  if (!response || response.status >= 500) return false;
  const page = parsePage(await response.text().catch(() => ""));
  const fresh = page.getElementById("content");
  if (!fresh) return false;
  if (!content.isConnected) return true;
  // A page that is gone names no player. It stays live, since its round may be published again.
  const isGone = response.status === 404;
  if (!isGone && holderOf(page).player !== holder.player && !location.pathname.includes("/desk")) {
    abandonPage();
    return true;
  }
  reconcileForms(content, fresh);
  const notes = [...content.querySelectorAll(".draft-note")].map((note) => ({ note, form: note.parentElement }));
  for (const { note } of notes) note.remove();
  const typed = [...content.querySelectorAll("input, select, textarea")].filter(isTouched).map((field) => ({
    field,
    key: fieldKey(field),
    hadFocus: field === document.activeElement,
  }));
  Idiomorph.morph(content, fresh, {
    callbacks: {
      beforeNodeMorphed: (old, next) => !(isTouched(old) && old.name === next.name),
      beforeAttributeUpdated: mayUpdateAttribute,
    },
  });
  // Where the page around a field has changed, the field is made anew: the old one takes its place.
  for (const { field, key, hadFocus } of typed.filter(({ field }) => !field.isConnected)) {
    [...content.querySelectorAll("input, select, textarea")].find((made) => fieldKey(made) === key)?.replaceWith(field);
    if (hadFocus) field.focus();
  }
  for (const { note, form } of notes) form.prepend(note);
  // What the last form did is old news once it has been read and something else has happened.
  if (performance.now() > NOTICE_MS) document.querySelector("main > [role=status]")?.remove();
  document.dispatchEvent(new Event("refreshed"));
  return true;
}

/** @param {HTMLElement} content */
function keepLive(content) {
  const address = content.dataset.live;
  /** @type {EventSource | undefined} */
  let source;
  let watchdog = 0;
  let isBehind = false;
  let isRefreshing = false;

  const catchUp = async () => {
    isBehind = true;
    if (isRefreshing) return;
    isRefreshing = true;
    while (isBehind) {
      isBehind = false;
      if (!(await refresh(content))) isBehind = !document.hidden;
      const gap = Math.max(LEAST_GAP_MS, content.innerHTML.length / CHARACTERS_PER_MS);
      await new Promise((resume) => setTimeout(resume, gap));
    }
    isRefreshing = false;
  };
  /** @param {number} delay */
  const reconnectIn = (delay) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(connect, delay);
  };
  // A browser allows few connections to one server, so a hidden tab gives its own up.
  const connect = () => {
    source?.close();
    if (!content.isConnected) document.body.classList.remove("offline");
    if (document.hidden || !content.isConnected) return;
    source = new EventSource(`${address}&seen=${content.dataset.revision ?? 0}`);
    source.onopen = () => document.body.classList.remove("offline");
    source.onmessage = (message) => {
      reconnectIn(SILENCE_MS);
      if (message.data === "changed") catchUp();
    };
    source.onerror = () => {
      source?.close();
      document.body.classList.add("offline");
      reconnectIn(1000 + Math.random() * 3000);
    };
    reconnectIn(SILENCE_MS);
  };
  document.addEventListener("visibilitychange", connect);
  document.addEventListener("replaced", connect);
  connect();
}

document.addEventListener("change", (event) => {
  if (event.target instanceof HTMLSelectElement) event.target.dataset.touched = "true";
});
document.querySelectorAll("[data-live]").forEach(keepLive);
