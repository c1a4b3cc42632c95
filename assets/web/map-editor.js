// Moving the pieces of a map with a mouse, a finger or the keyboard. The server judges each move, and draws the map again.

const STEP_MM = 10;
const LONG_STEP_MM = 50;
/** A press that wanders less than this is a click. */
const CLICK_PIXELS = 4;
/** Several presses of an arrow key are sent as one move. */
const KEY_PAUSE_MS = 350;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @typedef {[number, number]} Place */

/** @type {Map<string, Place>} by the id of a piece or an end, where it is shown until the server has it there */
const unsent = new Map();
/** @type {Map<string, number>} the timers of moves by key, by the same ids */
const keyTimers = new Map();
const courier = new Courier();
/** One request at a time, since each needs the version that the last one gave. */
let queue = Promise.resolve();
/** @type {Set<URLSearchParams>} the edits that are in the queue, and still wanted */
const waiting = new Set();

/** @returns {SVGSVGElement} */
function mapElement() {
  return document.querySelector("svg#map");
}

/**
 * @param {Event} event
 * @returns {SVGAElement | null} the piece or end that it happened to
 */
function movableIn(event) {
  return event.target.closest?.("#map [data-piece]") ?? null;
}

/**
 * @param {SVGAElement} movable
 * @returns {Place}
 */
function placeOf(movable) {
  return unsent.get(movable.id) ?? [Number(movable.dataset.across), Number(movable.dataset.down)];
}

/**
 * @param {string} id
 * @param {Place} place
 */
function showAt(id, [across, down]) {
  const movable = document.getElementById(id);
  if (!movable) return;
  const { width, height } = mapElement().viewBox.baseVal;
  const within = (length, most) => Math.min(Math.max(Math.round(length), 0), most);
  const place = [within(across, width), within(down, height)];
  if (String(unsent.get(id)) !== String(place)) unsent.set(id, place);
  movable.setAttribute("transform", `translate(${place[0] - movable.dataset.across} ${place[1] - movable.dataset.down})`);
}

/**
 * @param {string} text
 * @param {boolean} isRefusal
 */
function say(text, isRefusal) {
  const status = document.getElementById("map-status");
  status.textContent = text;
  status.classList.toggle("refused", isRefusal);
}

/** @returns {string} that of the map on show */
function shownVersion() {
  return document.getElementById("drag").elements.version.value;
}

/** What was done after a refused edit, or to a map that someone else has changed, may no longer make sense. */
function dropWaitingEdits() {
  waiting.clear();
  for (const id of unsent.keys()) document.getElementById(id)?.removeAttribute("transform");
  unsent.clear();
}

/** @param {Document} page */
function showPage(page) {
  const fresh = page.getElementById("editor");
  if (!fresh || page.getElementById("problem")) dropWaitingEdits();
  if (!fresh) return say(reasonIn(page), true);
  const notice = page.querySelector("main > .notice");
  Idiomorph.morph(document.getElementById("editor"), fresh, {
    callbacks: {
      beforeNodeMorphed: (old) => old.id !== "map-status" && !(old instanceof HTMLSelectElement),
      beforeAttributeUpdated: mayUpdateAttribute,
    },
  });
  for (const [id, place] of unsent) showAt(id, place);
  if (notice) say(notice.textContent, notice.id === "problem");
}

/**
 * Sends an edit until it is answered. Its one token makes it count once.
 * @param {URLSearchParams} edit
 * @param {() => void} [answered] runs before the answer is shown
 */
function sendEdit(edit, answered = () => {}) {
  waiting.add(edit);
  queue = queue.then(async () => {
    if (!waiting.has(edit)) return;
    const form = /** @type {HTMLFormElement} */ (document.getElementById("drag"));
    edit.set("form_token", freshToken(form));
    edit.set("version", shownVersion());
    let answer;
    while (!(answer = await courier.post(form.action, edit))) {
      say(`${courier.trouble} Your change is not saved yet, and will be sent again.`, true);
      await courier.pause();
    }
    waiting.delete(edit);
    answered();
    showPage(answer.page);
  });
}

/** @param {SVGAElement} movable */
function sendMove({ id, dataset }) {
  const place = unsent.get(id);
  if (!place) return;
  const what = dataset.last ? { do: "move-end", last: dataset.last } : { do: "move" };
  const edit = new URLSearchParams({ ...what, piece: dataset.piece, across: place[0], down: place[1] });
  sendEdit(edit, () => unsent.get(id) === place && unsent.delete(id));
}

/** @param {SVGAElement} movable */
function choose(movable) {
  const address = movable.href.baseVal;
  queue = queue.then(async () => {
    const html = await fetch(address).then((response) => response.text(), () => null);
    if (html === null) return say(NO_CONNECTION, true);
    const version = shownVersion();
    showPage(parsePage(html));
    if (version === shownVersion()) return;
    dropWaitingEdits();
    say("The map was changed somewhere else. This is how it is now.", true);
  });
}

/**
 * A finger that is only scrolling the page must move nothing.
 * @param {SVGAElement | null} movable
 * @param {boolean} byFinger
 * @returns {boolean}
 */
function canDrag(movable, byFinger) {
  return movable !== null && (!byFinger || movable.hasAttribute("aria-current"));
}

/** @param {PointerEvent} press */
function startDrag(press) {
  const movable = movableIn(press);
  if (!press.isPrimary || press.button !== 0 || !canDrag(movable, press.pointerType === "touch")) return;
  press.preventDefault();
  movable.focus({ preventScroll: true });
  const [across, down] = placeOf(movable);
  const millimetresPerPixel = 1 / mapElement().getScreenCTM().a;
  const listening = new AbortController();
  let isDragged = false;
  /** @param {string} type @param {(event: PointerEvent) => void} listener */
  const on = (type, listener) => document.addEventListener(type, listener, { signal: listening.signal });
  on("pointermove", (move) => {
    const [right, lower] = [move.pageX - press.pageX, move.pageY - press.pageY];
    isDragged ||= move.isPrimary && Math.hypot(right, lower) > CLICK_PIXELS;
    if (isDragged && move.isPrimary) showAt(movable.id, [across + right * millimetresPerPixel, down + lower * millimetresPerPixel]);
  });
  on("pointerup", () => {
    listening.abort();
    if (isDragged) sendMove(movable);
  });
  on("pointercancel", () => {
    listening.abort();
    unsent.delete(movable.id);
    movable.removeAttribute("transform");
  });
}

/** @param {KeyboardEvent} event */
function nudge(event) {
  const [movable, arrow] = [movableIn(event), ARROWS[event.key]];
  if (!movable || !arrow || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const [[across, down], step] = [placeOf(movable), event.shiftKey ? LONG_STEP_MM : STEP_MM];
  showAt(movable.id, [across + arrow[0] * step, down + arrow[1] * step]);
  clearTimeout(keyTimers.get(movable.id));
  keyTimers.set(movable.id, setTimeout(sendMove, KEY_PAUSE_MS, movable));
}

document.addEventListener("pointerdown", startDrag);
document.addEventListener("keydown", nudge);
document.addEventListener("dragstart", (event) => movableIn(event) && event.preventDefault());
document.addEventListener("touchstart", (event) => canDrag(movableIn(event), true) && event.preventDefault(), { passive: false });
document.addEventListener("click", (event) => {
  const movable = movableIn(event);
  if (!movable) return;
  event.preventDefault();
  if (!unsent.has(movable.id)) choose(movable);
});
// A double click adds or removes one piece. Turning and resizing have other names, and may be repeated.
document.addEventListener("click", (event) => event.detail > 1 && event.target.matches("[data-edit] [name=do]") && event.preventDefault());
document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-edit]")) return;
  event.preventDefault();
  sendEdit(new URLSearchParams(new FormData(event.target, event.submitter)));
});
addEventListener("beforeunload", (event) => unsent.size + waiting.size > 0 && event.preventDefault());
