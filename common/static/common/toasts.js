/** Short messages at the foot of the screen. */

const tray = /** @type {HTMLElement} */ (document.getElementById("toasts"));

/**
 * @param {string} text
 * @param {string} [level] One of Django's message levels, such as "success" or "error".
 */
export function toast(text, level = "info") {
  for (const shown of tray.children) {
    if (shown.textContent === text) shown.remove();
  }
  const element = document.createElement("p");
  element.className = `toast toast--${level}`;
  element.textContent = text;
  tray.append(element);
  removeWhenRead(element);
}

/** @param {Element} element */
function removeWhenRead(element) {
  const readingTime = 3000 + 60 * (element.textContent ?? "").length;
  setTimeout(() => element.remove(), readingTime);
  element.addEventListener("click", () => element.remove());
}

for (const element of tray.children) removeWhenRead(element);
