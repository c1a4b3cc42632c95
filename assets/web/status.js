// Says what has been sent and what has not, in a bar that stays at the foot of the screen.

const CARRIED_NOTICES_KEY = "adjutant-notices";

/**
 * @typedef {object} Notice
 * @property {"done" | "warning" | "problem" | "busy"} tone
 * @property {string} text
 * @property {string} [lead] a few words in bold, before the text
 * @property {Record<string, () => void>} [buttons] by label
 */

/**
 * @param {Notice} notice
 * @returns {HTMLElement}
 */
function noticeElement({ tone, text, lead, buttons = {} }) {
  const element = document.createElement("p");
  element.className = `notice ${tone}`;
  const words = element.appendChild(document.createElement("span"));
  if (lead) words.append(Object.assign(document.createElement("strong"), { textContent: lead }), " ");
  words.append(text);
  for (const [label, onclick] of Object.entries(buttons)) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "small", onclick });
    button.textContent = label;
    element.append(" ", button);
  }
  return element;
}

/**
 * Sets what the bar says about one subject.
 * @param {string} subject
 * @param {Notice[]} notices
 */
function showStatus(subject, notices) {
  const bar = document.getElementById("status-bar");
  if (!bar) return;
  const section = bar.querySelector(`[data-subject=${subject}]`) ?? bar.appendChild(document.createElement("div"));
  const elements = notices.map(noticeElement);
  section.dataset.subject = subject;
  // Left alone if it is the same, so that a screen reader does not repeat it at every try.
  if (section.textContent !== elements.map((element) => element.textContent).join("")) section.replaceChildren(...elements);
}

/**
 * @param {Document} page
 * @returns {Notice[]} what the page says that the last form did
 */
function noticesIn(page) {
  return [...page.querySelectorAll("main > .notice")].map((notice) => ({
    tone: notice.classList.contains("done") ? "done" : "warning",
    text: notice.textContent.trim(),
  }));
}

/**
 * Goes to a page and shows `notices` there. The server gives a notice once, and it has been read already.
 * @param {URL} url
 * @param {Notice[]} notices
 */
function goWithNotices(url, notices) {
  sessionStorage.setItem(CARRIED_NOTICES_KEY, JSON.stringify(notices));
  location.assign(url);
}

function showCarriedNotices() {
  for (const notice of JSON.parse(sessionStorage.getItem(CARRIED_NOTICES_KEY)) ?? []) {
    const element = noticeElement(notice);
    element.setAttribute("role", "status");
    document.getElementById("content")?.before(element);
  }
  sessionStorage.removeItem(CARRIED_NOTICES_KEY);
}

document.addEventListener("DOMContentLoaded", showCarriedNotices);
