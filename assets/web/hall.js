// The round clock, and the projector's slides.

const SLIDE_MS = 10000;
const SMALLEST_TYPE = 0.45;

/** How far the server's time of day is ahead of this device's, in milliseconds. */
let serverAhead = 0;
let slideNumber = 0;
let slideTimer = 0;

/**
 * Learns the server's time from a page that has just come from it. An old copy, such as Back can bring,
 * goes by what was learnt before.
 * @param {boolean} isFresh
 */
function setWatch(isFresh) {
  const clock = /** @type {HTMLElement | null} */ (document.querySelector("[data-read-at]"));
  if (!clock) return;
  serverAhead = Number(clock.dataset.readAt) - Date.now();
  try {
    if (isFresh) sessionStorage.setItem("serverAhead", String(serverAhead));
    else serverAhead = Math.max(serverAhead, Number(sessionStorage.getItem("serverAhead") ?? serverAhead));
  } catch {
    // With storage turned off, the page's own reading is the best that there is.
  }
  showClocks();
}

function showClocks() {
  for (const clock of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-seconds-left]"))) {
    const elapsed = "paused" in clock.dataset ? 0 : (Date.now() + serverAhead - Number(clock.dataset.readAt)) / 1000;
    const seconds = Math.ceil(Number(clock.dataset.secondsLeft) - elapsed);
    const [minutes, rest] = [Math.floor(seconds / 60) % 60, seconds % 60].map((part) => String(part).padStart(2, "0"));
    clock.textContent = seconds > 0 ? `${Math.floor(seconds / 3600)}:${minutes}:${rest}` : "Time is up";
  }
}

/**
 * Makes the type in a box smaller until all of it shows.
 * @param {HTMLElement} box
 */
function shrinkToFit(box) {
  for (let scale = 1; scale >= SMALLEST_TYPE; scale -= 0.05) {
    box.style.setProperty("--scale", String(scale));
    if (box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1) return;
  }
}

function showSlide() {
  const slides = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".slide"));
  slides.forEach((slide, index) => (slide.hidden = index !== slideNumber % slides.length));
  document.querySelectorAll(".slide:not([hidden]) .fitted, .projector footer, .projector h1").forEach(shrinkToFit);
}

/** @param {number} step */
function moveSlides(step) {
  slideNumber = (slideNumber + step) % Math.max(document.querySelectorAll(".slide").length, 1);
  showSlide();
  clearTimeout(slideTimer);
  slideTimer = setTimeout(() => moveSlides(1), SLIDE_MS);
}

setWatch(performance.getEntriesByType("navigation")[0]?.type !== "back_forward");
setInterval(showClocks, 500);
document.addEventListener("refreshed", () => setWatch(true));
if (document.body.classList.contains("projector")) {
  moveSlides(0);
  for (const kind of ["click", "keydown"]) document.addEventListener(kind, () => moveSlides(1));
  document.addEventListener("refreshed", showSlide);
  addEventListener("resize", showSlide);
}

// On a narrow screen, a bracket opens with its latest round in view.
for (const tier of document.querySelectorAll(".scroll .tier.latest")) {
  const frame = tier.closest(".scroll");
  frame.scrollLeft = tier.getBoundingClientRect().right - frame.getBoundingClientRect().right + 16;
}
