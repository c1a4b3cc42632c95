// What this device keeps, and for whom. Nothing kept for one person is within reach of another's page.

const KEPT_FOR_MS = 30 * 24 * 60 * 60 * 1000;
const KEY_PREFIX = "adjutant";

/**
 * Whose page this is. Each part is empty if it does not apply.
 * @typedef {{event: string, player: string, staff: string}} Holder
 */

/**
 * @param {Document} page
 * @returns {Holder}
 */
function holderOf(page) {
  const { event = "", player = "", staff = "" } = page.body.dataset;
  return { event, player, staff };
}

const holder = holderOf(document);
/** Holds the player whose page was loaded last, in any tab. */
const LATEST_PLAYER_KEY = `${KEY_PREFIX}-player|${holder.event}`;

/**
 * One person's records of one kind, in one event.
 * @template T
 */
class Shelf {
  #prefix;

  /**
   * @param {string} kind
   * @param {Holder} owner
   */
  constructor(kind, owner = holder) {
    this.#prefix = [KEY_PREFIX, owner.event, owner.player, owner.staff, kind, ""].join("|");
  }

  /**
   * @param {string} name
   * @returns {T | undefined}
   */
  get(name) {
    return JSON.parse(localStorage.getItem(this.#prefix + name))?.record;
  }

  /**
   * @param {string} name
   * @param {T} record
   */
  set(name, record) {
    localStorage.setItem(this.#prefix + name, JSON.stringify({ record, savedAt: Date.now() }));
  }

  /** @param {string} name */
  remove(name) {
    localStorage.removeItem(this.#prefix + name);
  }

  /** @returns {string[]} */
  names() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
    return keys.map((key) => key.slice(this.#prefix.length));
  }

  /** @returns {T[]} */
  all() {
    return this.names().map((name) => this.get(name));
  }
}

/** @returns {(Holder & {key: string, kind: string})[]} every record on the device, whoever it is for */
function keptRecords() {
  const records = [];
  for (const key of Object.keys(localStorage)) {
    const [prefix, event, player, staff, kind] = key.split("|");
    if (prefix === KEY_PREFIX) records.push({ key, event, player, staff, kind });
  }
  return records;
}

/** Deletes what is kept for this page's player, and what was typed before they signed in. */
function forgetPlayer() {
  for (const { key, event, player, staff } of keptRecords()) {
    if (event === holder.event && (player === holder.player || player + staff === "")) localStorage.removeItem(key);
  }
}

/**
 * Deletes what is kept for staff when one signs out.
 * @param {SubmitEvent} event
 */
function forgetStaff(event) {
  if (/** @type {HTMLFormElement} */ (event.target).getAttribute("action") !== "/sign-out") return;
  const records = keptRecords().filter(({ staff }) => staff !== "");
  const hasSlips = records.some(({ kind }) => kind === "slip");
  if (hasSlips && !confirm("Some slips that you typed at the desk are not saved. Sign out, and lose them?")) {
    event.preventDefault();
    return;
  }
  for (const { key } of records) localStorage.removeItem(key);
}

function forgetOldRecords() {
  for (const { key } of keptRecords()) {
    if (Date.now() - JSON.parse(localStorage.getItem(key)).savedAt > KEPT_FOR_MS) localStorage.removeItem(key);
  }
}

/** Takes a page off the screen, because the device is no longer signed in as its player. */
function abandonPage() {
  document.body.replaceChildren();
  location.replace(location.pathname + location.search);
}

/** A tab or a page that Back returns to may be older than a sign-out, or than another player's sign-in. */
function checkHolder() {
  if (holder.player && !holder.staff && localStorage.getItem(LATEST_PLAYER_KEY) !== holder.player) abandonPage();
}

document.addEventListener("DOMContentLoaded", () => {
  if (holder.player) localStorage.setItem(LATEST_PLAYER_KEY, holder.player);
  forgetOldRecords();
});
addEventListener("pageshow", (event) => event.persisted && checkHolder());
addEventListener("storage", (event) => event.key === LATEST_PLAYER_KEY && checkHolder());
document.addEventListener("submit", forgetStaff);
