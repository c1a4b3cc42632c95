// Talking to the server over a hall's wifi, where any request may be lost, stall, or lose its answer.

const FIRST_PATIENCE_MS = 8000;
const LONGEST_PATIENCE_MS = 64000;
/** The slowest upload that is waited for. */
const UPLOADED_BYTES_PER_MS = 20;
const LONGEST_PAUSE_MS = 4000;
/** These say that the same request may succeed later. */
const PASSING_STATUSES = [408, 502, 503, 504];
const NO_CONNECTION = "There is no connection.";

/**
 * @typedef {object} Answer
 * @property {number} status
 * @property {URL} url after any redirect
 * @property {boolean} redirected
 * @property {Document} page
 */

/**
 * @param {string} html
 * @returns {Document}
 */
function parsePage(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

/**
 * @param {Document} page
 * @returns {string} why the server refused a request
 */
function reasonIn(page) {
  const reason = page.getElementById("problem") ?? page.querySelector("#content p");
  return reason?.textContent.trim() ?? "The server refused it.";
}

/**
 * A token for one new press of a button. The server counts all that is sent with one token once.
 * @param {HTMLFormElement} form
 * @returns {string}
 */
function freshToken(form) {
  const [cookie] = String(new FormData(form).get("form_token")).split(".");
  const nonce = [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte.toString(16).padStart(2, "0"));
  return `${cookie}.${nonce.join("")}`;
}

/** Makes one request at a time, and paces the tries of a request that has had no answer. */
class Courier {
  /** Why the last try had no answer. Empty once one has. */
  trouble = "";
  #patience = FIRST_PATIENCE_MS;
  #isHurried = false;
  #interrupt = () => {};

  constructor() {
    addEventListener("online", () => this.hurry());
  }

  /**
   * @param {string} address
   * @param {URLSearchParams | FormData} body
   * @param {Record<string, string>} [moreHeaders]
   * @returns {Promise<Answer | null>} null if it is worth trying again. The request may still have arrived.
   */
  async post(address, body, moreHeaders = {}) {
    const controller = new AbortController();
    const bytes = [...body.values()].reduce((sum, value) => sum + (value.size ?? value.length), 0);
    const timer = setTimeout(() => {
      this.#patience = Math.min(this.#patience * 2, LONGEST_PATIENCE_MS);
      controller.abort();
    }, this.#patience + bytes / UPLOADED_BYTES_PER_MS);
    this.#isHurried = false;
    this.#interrupt = () => controller.abort();
    try {
      const headers = { "X-Player": holder.player, ...moreHeaders };
      const response = await fetch(address, { method: "POST", body, headers, signal: controller.signal });
      return this.#judge(response, parsePage(await response.text()));
    } catch {
      if (!this.#isHurried) this.trouble = NO_CONNECTION;
      return null;
    } finally {
      clearTimeout(timer);
    }
  }

  /** @returns {Promise<void>} when it is time for the next try */
  pause() {
    return new Promise((resume) => {
      this.#interrupt = resume;
      setTimeout(resume, this.#isHurried ? 0 : LONGEST_PAUSE_MS * (0.5 + Math.random() / 2));
    });
  }

  /** Gives up the try or the pause that is under way, so that the next try starts now. */
  hurry() {
    this.#isHurried = true;
    this.#interrupt();
  }

  /**
   * @param {Response} response
   * @param {Document} page
   * @returns {Answer | null}
   */
  #judge(response, page) {
    const isOurs = page.getElementById("content") !== null;
    // A wifi's own sign-in page answers in the server's place.
    if (PASSING_STATUSES.includes(response.status) || (response.ok && !isOurs)) {
      this.trouble = isOurs ? reasonIn(page) : NO_CONNECTION;
      return null;
    }
    this.trouble = "";
    return { status: response.status, url: new URL(response.url), redirected: response.redirected, page };
  }
}
