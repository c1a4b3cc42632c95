// Has the server add a score sheet up as it is filled in, so that the rules live in one place.

const TOTAL_IS_WAITING = "Waiting for the connection.";

const sheetCourier = new Courier();
let isTotalBehind = false;
let isAddingUp = false;

/** @returns {HTMLFormElement | null} */
function scoreSheet() {
  return document.querySelector("form[data-adds-up]");
}

/**
 * Takes away the figures, which are no longer those of the sheet.
 * @param {string} why
 */
function markTotalWaiting(why) {
  for (const figure of document.querySelectorAll("#running-total .figure")) figure.replaceChildren("…");
  for (const remark of document.querySelectorAll("#running-total .remark")) remark.remove();
  document.getElementById("tally")?.setAttribute("aria-busy", "true");
  document.getElementById("total-note")?.replaceChildren(why);
}

/**
 * The form keeps its own version, so that a change to the game is still noticed when it is sent.
 * @param {HTMLFormElement} form
 * @param {Document} page
 */
function showTotal(form, page) {
  const headingOf = (root) => root.querySelector("[name=lines_for]")?.value;
  const parts = headingOf(form) === headingOf(page) ? ["running-total", "tally"] : ["sheet-heading", "sheet-lines"];
  for (const id of parts) {
    const fresh = page.getElementById(id);
    if (fresh) document.getElementById(id)?.replaceChildren(...fresh.childNodes);
  }
  document.getElementById("tally")?.removeAttribute("aria-busy");
  if (parts.includes("sheet-lines")) {
    for (const carrier of form.querySelectorAll(":scope > [data-carried]")) carrier.remove();
  }
}

async function addUp() {
  isTotalBehind = true;
  markTotalWaiting(sheetCourier.trouble && TOTAL_IS_WAITING);
  if (isAddingUp) return sheetCourier.hurry();
  isAddingUp = true;
  for (let form = scoreSheet(); form && isTotalBehind; form = scoreSheet()) {
    isTotalBehind = false;
    const answer = await sheetCourier.post(actionOf(form), new URLSearchParams([...new FormData(form), ["add_up", "true"]]));
    if (isTotalBehind || !form.isConnected) continue;
    if (!answer) {
      isTotalBehind = true;
      markTotalWaiting(TOTAL_IS_WAITING);
      await sheetCourier.pause();
    } else if (answer.page.getElementById("sheet-lines")) {
      showTotal(form, answer.page);
    } else {
      markTotalWaiting(reasonIn(answer.page));
    }
  }
  isAddingUp = false;
}

for (const kind of ["input", "restored"]) {
  document.addEventListener(kind, (event) => scoreSheet()?.contains(/** @type {Node} */ (event.target)) && addUp());
}
// Before the outbox sees it: adding up saves nothing.
addEventListener("submit", (event) => {
  if (event.target !== scoreSheet() || event.submitter?.getAttribute("name") !== "add_up") return;
  event.preventDefault();
  addUp();
}, { capture: true });
