// The list builder's edits wait on the device, and go to the server one at a time, in order.

/**
 * @typedef {object} Edit
 * @property {Record<string, string>} fields as they were on the screen, with the token, and the step in `do`
 * @property {string[]} labels what it does, in the words on the page
 * @property {boolean} [isTried] once it may have arrived it must not change, or it would count twice
 *
 * @typedef {object} Backlog
 * @property {string} action
 * @property {Edit[]} edits oldest first
 * @property {Shift[]} shifts since the page that they were made on was drawn
 * @property {string} version of the list that the first edit is for
 *
 * @typedef {object} Settled how things stand once no edit is waiting
 * @property {Answer} answer the last one
 * @property {Record<string, string>} sent the fields that it answers
 * @property {Shift[]} shifts
 * @property {string[]} losses a sentence for each edit on the way that the server refused
 */

/** Steps that a second tap is meant to repeat. Any other has shown nothing yet, so is tapped again in doubt. */
const REPEATABLE_STEP = /^(more|fewer|add-(best|unit|aircraft|chassis))( |$)/;

class EditQueue {
  #courier = new Courier();
  #isSending = false;
  /** @type {Backlog} */
  #backlog;
  /** @type {string[]} */
  #losses = [];

  /**
   * @param {string} action
   * @param {{waiting: (trouble: string) => void, settled: (settled: Settled) => void}} page what to tell
   */
  constructor(action, page) {
    this.page = page;
    this.#backlog = builderBacklogs.get(action) ?? { action, edits: [], shifts: [], version: "" };
  }

  get isEmpty() {
    return this.#backlog.edits.length === 0;
  }

  /** @param {Edit} edit */
  add(edit) {
    const { edits } = this.#backlog;
    const last = edits.at(-1);
    if (!last) this.#backlog.version = edit.fields.version;
    if (last?.fields.do === "save" && edit.fields.do === "save" && !last.isTried) {
      last.fields = { ...last.fields, ...edit.fields };
      last.labels = [...new Set([...last.labels, ...edit.labels])];
    } else if (last?.fields.do !== edit.fields.do || edit.fields.do === "save" || REPEATABLE_STEP.test(edit.fields.do)) {
      edits.push(edit);
    }
    this.#keep();
    this.page.waiting(this.#courier.trouble);
  }

  async send() {
    if (this.#isSending) return;
    this.#isSending = true;
    const backlog = this.#backlog;
    while (!this.isEmpty) {
      backlog.edits[0].isTried = true;
      this.#keep();
      this.page.waiting(this.#courier.trouble);
      const sent = { ...followEdit(backlog.edits[0].fields, backlog.shifts), version: backlog.version };
      const answer = await this.#courier.post(backlog.action, new URLSearchParams(sent));
      if (!answer || answer.status === 429) {
        this.page.waiting(answer ? reasonIn(answer.page) : this.#courier.trouble);
        await this.#courier.pause();
      } else if (answer.status === 401) {
        this.page.waiting(reasonIn(answer.page));
        break;
      } else {
        this.#settle(sent, answer);
      }
    }
    this.#isSending = false;
  }

  /**
   * @param {Record<string, string>} sent
   * @param {Answer} answer
   */
  #settle(sent, answer) {
    const backlog = this.#backlog;
    const edit = backlog.edits.shift();
    const saved = answer.url.searchParams.get("saved");
    const hasLeft = /^(submit|finish)$/.test(sent.do) && !answer.page.getElementById("builder");
    if (saved !== null) {
      backlog.version = saved;
      backlog.shifts.push(...shiftsOf(sent, Number(answer.url.searchParams.get("list"))));
    } else if (answer.redirected && !hasLeft) {
      // Someone else has changed the list, so its places may now hold other things.
      const labels = [edit, ...backlog.edits.splice(0)].flatMap(({ labels }) => labels);
      this.#losses.push(`Make these changes again if you still want them: ${labels.join("; ")}.`);
    } else if (!answer.redirected && !this.isEmpty) {
      // What was typed goes with the next edit, in which it may have been put right.
      backlog.edits[0].fields = { ...edit.fields, agreed: "", ...backlog.edits[0].fields };
      if (sent.do !== "save") this.#losses.push(`“${edit.labels[0]}” was refused. ${reasonIn(answer.page)}`);
    }
    this.#keep();
    if (this.isEmpty) this.page.settled({ answer, sent, shifts: backlog.shifts.splice(0), losses: this.#losses.splice(0) });
  }

  #keep() {
    builderBacklogs.remove(this.#backlog.action);
    try {
      if (!this.isEmpty) builderBacklogs.set(this.#backlog.action, this.#backlog);
    } catch {
      // The device's storage is full. The edits are still sent from this page.
    }
  }
}
