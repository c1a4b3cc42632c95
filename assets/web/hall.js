// The round clock, and the projector's slides.

const SLIDE_MS = 10000;

/** When the server last gave the clock's reading. Counting from it needs no agreement on the time of day. */
let readAt = Date.now();
let slideNumber = 0;

function showClocks() {
  for (const clock of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-seconds-left]"))) {
    const elapsed = "paused" in clock.dataset ? 0 : (Date.now() - readAt) / 1000;
    const seconds = Math.ceil(Number(clock.dataset.secondsLeft) - elapsed);
    const [minutes, rest] = [Math.floor(seconds / 60) % 60, seconds % 60].map((part) => String(part).padStart(2, "0"));
    clock.textContent = seconds > 0 ? `${Math.floor(seconds / 3600)}:${minutes}:${rest}` : "Time is up";
  }
}

function showSlide() {
  const slides = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".slide"));
  slides.forEach((slide, index) => (slide.hidden = index !== slideNumber % slides.length));
}

function nextSlide() {
  slideNumber = (slideNumber + 1) % Math.max(document.querySelectorAll(".slide").length, 1);
  showSlide();
}

document.addEventListener("refreshed", () => {
  readAt = Date.now();
  showSlide();
});
setInterval(showClocks, 500);
if (document.body.classList.contains("projector")) {
  showSlide();
  setInterval(nextSlide, SLIDE_MS);
  for (const kind of ["click", "keydown"]) document.addEventListener(kind, nextSlide);
}
