// Has the server read the form of scoring as it is typed. That scores the trial result, and adds a row where one is needed.

const TRIAL_DELAY_MS = 250;

const trialCourier = new Courier();
let trialTimer = 0;

/** @returns {HTMLFormElement | null} */
function scoringForm() {
  return document.querySelector("form[data-tries]");
}

/**
 * @param {HTMLFormElement} form
 * @returns {URLSearchParams}
 */
function trialOf(form) {
  return new URLSearchParams([...new FormData(form), ["try", "true"]]);
}

async function tryScoring() {
  const form = scoringForm();
  const sent = trialOf(form);
  const answer = await trialCourier.post(actionOf(form), sent);
  // More has been typed, and another try is on its way.
  if (String(trialOf(form)) !== String(sent)) return;
  const fresh = answer?.page.querySelector("form[data-tries]");
  if (!fresh) {
    const text = answer ? reasonIn(answer.page) : trialCourier.trouble;
    return document.getElementById("trial-result").replaceChildren(noticeElement({ tone: "warning", text }));
  }
  Idiomorph.morph(form, fresh, {
    ignoreActiveValue: true,
    callbacks: { beforeAttributeUpdated: mayUpdateAttribute },
  });
}

document.addEventListener("input", (event) => {
  if (!scoringForm()?.contains(/** @type {Node} */ (event.target))) return;
  clearTimeout(trialTimer);
  trialTimer = setTimeout(tryScoring, TRIAL_DELAY_MS);
});
