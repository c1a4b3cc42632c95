// Sends the list builder's form in the background and shows the server's answer in place.
// The builder works without this file, a page at a time.
"use strict";

{
  const PAUSE_BEFORE_SAVING = 600;
  const PAUSE_BEFORE_SEARCHING = 80;
  const PAUSE_BEFORE_RETRYING = 5000;
  /** Steps that leave everything in its place, so that more taps can wait behind them. */
  const STEADY = /^(save|more|fewer|add-(best|unit|aircraft|chassis))( |$)/;

  const form = /** @type {HTMLFormElement} */ (document.getElementById("builder"));
  /** Each request waits for the one before, since it needs the version that that one makes. */
  let queue = Promise.resolve();
  let waiting = 0;
  let isRearranging = false;
  let isUnsaved = false;
  let isLeaving = false;
  let saveTimer = 0;
  let searchTimer = 0;

  /** @returns {HTMLInputElement | null} */
  const searchBox = () => form.querySelector("[name=q]");

  /**
   * @param {Response} response
   * @returns {Promise<Document>}
   */
  const read = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

  /**
   * @param {string} id
   * @param {string} text
   */
  const say = (id, text) => document.getElementById(id)?.replaceChildren(text);

  /**
   * What tells a node from its neighbours, if anything.
   * @param {Node} node
   * @returns {string}
   */
  function key(node) {
    if (!(node instanceof Element)) return "";
    const named = node.matches("label") ? node.querySelector("[name]") : node.matches("input") ? node : null;
    return node.getAttribute("id") ?? named?.getAttribute("name") ?? "";
  }

  /**
   * @param {HTMLInputElement} field
   * @returns {string}
   */
  const valueOf = (field) => (field.type === "checkbox" ? String(field.checked) : field.value);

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
    const value = field && valueOf(isBusy(field) ? field : /** @type {HTMLInputElement} */ (fresh));
    for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
      const wanted = fresh.getAttribute(name);
      if (name === "open" || wanted === old.getAttribute(name)) continue;
      if (wanted === null) old.removeAttribute(name);
      else old.setAttribute(name, wanted);
    }
    const rest = [...old.childNodes];
    for (const child of [...fresh.childNodes]) {
      const candidates = key(child) ? rest : rest.slice(0, 1);
      const at = candidates.findIndex((node) => node.nodeName === child.nodeName && key(node) === key(child));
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

  /**
   * @param {string} step
   * @param {string | undefined} words what the search box held when the step was asked for
   */
  async function send(step, words) {
    clearTimeout(saveTimer);
    const sent = new Map(/** @type {Iterable<[string, string]>} */ (new FormData(form)));
    const body = new URLSearchParams([...sent, ["do", step]]);
    if (words !== undefined) body.set("q", words);
    const openBefore = form.querySelector(".formation.open");
    isUnsaved = false;
    const response = await fetch(form.action, { method: "POST", body });
    const answer = await read(response);
    const fresh = answer.getElementById("builder");
    if (!fresh) return fail(answer.querySelector("main p")?.textContent ?? "The server refused it.");

    const isTyping = (/** @type {HTMLInputElement} */ field) =>
      field === document.activeElement && field.type === "text" && step === "save";
    const hasMovedOn = (/** @type {HTMLInputElement} */ field) => sent.has(field.name) && sent.get(field.name) !== valueOf(field);
    // What was typed since the request left stays, and so do the results of a newer search.
    if (searchBox()?.value !== words) fresh.querySelector("#picks")?.replaceChildren(...currentPicks());
    morph(form, fresh, (field) => field.type !== "hidden" && (field.name === "q" || isTyping(field) || hasMovedOn(field)));
    if (response.redirected) history.replaceState(null, "", response.url);

    const open = /** @type {HTMLElement | null} */ (form.querySelector(".formation.open"));
    if (open && open !== openBefore) {
      open.scrollIntoView({ block: "start" });
      // A phone's keyboard would cover the formation.
      (matchMedia("(pointer: fine)").matches ? searchBox() : open)?.focus({ preventScroll: true });
    }
  }

  /** @returns {Node[]} */
  const currentPicks = () => [...form.querySelectorAll("#picks > li")].map((pick) => pick.cloneNode(true));

  /** @param {string} why */
  function fail(why) {
    isUnsaved = true;
    say("saved", "Not saved");
    say("refusal", why);
  }

  /** @param {string} step */
  function take(step) {
    if (isRearranging && step !== "save") return;
    const [words, rearranges] = [searchBox()?.value, !STEADY.test(step)];
    isRearranging ||= rearranges;
    waiting += 1;
    say("saved", "Saving…");
    queue = queue
      .then(() => send(step, rearranges || step === "save" ? searchBox()?.value : words))
      .catch(() => {
        fail("There is no connection. What you typed will be saved when it is back; press any button again then.");
        saveTimer = setTimeout(() => take("save"), PAUSE_BEFORE_RETRYING);
      })
      .then(() => {
        waiting -= 1;
        if (rearranges) isRearranging = false;
        if (waiting > 0) say("saved", "Saving…");
      });
  }

  async function search() {
    const box = searchBox();
    if (!box) return;
    const words = box.value;
    const query = new URLSearchParams({ q: words });
    for (const name of ["list", "formation"]) query.set(name, String(new FormData(form).get(name)));
    const answer = await fetch(`${form.action}?${query}`).then(read, () => null);
    const picks = answer?.getElementById("picks");
    if (picks && box === searchBox() && box.value === words) document.getElementById("picks")?.replaceWith(picks);
  }

  form.addEventListener("submit", (event) => {
    if (isLeaving) return;
    event.preventDefault();
    event.stopPropagation();
    const { value, dataset } = /** @type {HTMLButtonElement} */ (event.submitter);
    if (dataset.confirm && !confirm(dataset.confirm)) return;
    if (dataset.leaves === undefined) return take(value);
    clearTimeout(saveTimer);
    // A form cannot be sent again from within its own submit event.
    queue.then(() => setTimeout(() => {
      isLeaving = true;
      form.requestSubmit(form.querySelector(`button[value="${value}"]`));
    }));
  });

  form.addEventListener("input", (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    if (field.name === "q") {
      clearTimeout(searchTimer);
      searchTimer = setTimeout(search, PAUSE_BEFORE_SEARCHING);
      return;
    }
    isUnsaved = true;
    clearTimeout(saveTimer);
    if (field.validity.valid) saveTimer = setTimeout(() => take("save"), PAUSE_BEFORE_SAVING);
  });

  form.addEventListener("change", (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    if (field.name !== "q" && field.reportValidity()) take("save");
  });

  // Enter adds the best match and selects the words, ready for the next. The arrows go through the rest.
  form.addEventListener("keydown", (event) => {
    const box = searchBox();
    const stops = /** @type {HTMLElement[]} */ ([box, ...form.querySelectorAll("#picks button")]);
    const at = stops.indexOf(/** @type {HTMLElement} */ (event.target));
    if (!box || at < 0 || event.isComposing) return;
    if (event.key === "Enter" && at === 0) {
      if (box.value.trim()) take("add-best");
      box.select();
    } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      stops[at + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
    } else {
      return;
    }
    event.preventDefault();
  });

  addEventListener("beforeunload", (event) => {
    if (!isLeaving && (isUnsaved || waiting > 0)) event.preventDefault();
  });
  addEventListener("pageshow", () => (isLeaving = false));
  document.documentElement.classList.add("has-script");
}
