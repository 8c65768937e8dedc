/** The words beside the board: the caption, the log, and each army's roster. */

import { byId, html, markPart } from "./elements.js";

/** @import { Script, State, Step, Timeline } from "./timeline.js" */

export class Commentary {
  /** @type {HTMLElement[]} */
  #lines = [];
  /** @type {HTMLElement[]} */
  #rows;
  /** @type {State[]} */
  #shown = [];

  /**
   * @param {Script} script
   * @param {Timeline} timeline
   */
  constructor(script, timeline) {
    this.script = script;
    this.timeline = timeline;
    this.#writeLog();
    this.#rows = script.pieces.map(({ army }) =>
      byId(`roster-${army}`).appendChild(html("li", "")),
    );
  }

  draw() {
    const { step, states, place } = this.timeline;
    this.#say(this.#turnName(step), step.text, step.actor);
    byId("scrub").setAttribute("aria-valuetext", `${this.#turnName(step)}, step ${place + 1}`);
    this.#followInLog(this.#lines[place]);
    for (const state of states) {
      if (state !== this.#shown[state.piece]) this.#drawRow(state);
      markPart(this.#rows[state.piece], state.piece, step);
    }
    this.#shown = [...states];
    this.script.sides.forEach((_, army) => {
      const own = states.filter(({ piece }) => this.script.pieces[piece].army === army);
      const alive = own.filter(({ health }) => health > 0);
      byId(`standing-${army}`).textContent = `${alive.length} of ${own.length} left`;
    });
  }

  /** @param {number} piece */
  introduce(piece) {
    const { name, health: full } = this.script.pieces[piece];
    const { health, tags } = this.timeline.states[piece];
    this.#say(name, `${[`Health ${health} of ${full}`, ...tags].join(", ")}.`, piece);
  }

  /**
   * @param {string} heading
   * @param {string} text
   * @param {number | null} piece
   */
  #say(heading, text, piece) {
    byId("turn").textContent = heading;
    byId("caption").textContent = text;
    byId("caption").parentElement?.style.setProperty("--army", this.#colourOf(piece));
  }

  #writeLog() {
    const { steps } = this.script;
    steps.forEach((step, place) => {
      const line = html("li", "", step.text);
      line.style.setProperty("--army", this.#colourOf(step.actor));
      const startsTurn = step.turn !== steps[place - 1]?.turn;
      const heading = startsTurn ? [html("li", "log__turn eyebrow", this.#turnName(step))] : [];
      for (const item of [...heading, line]) item.dataset.place = String(place);
      byId("log").append(...heading, line);
      this.#lines.push(line);
    });
  }

  /**
   * Scrolls the log alone. `scrollIntoView` would move the page too.
   * @param {HTMLElement} line
   */
  #followInLog(line) {
    const log = byId("log");
    log.querySelector("[aria-current]")?.removeAttribute("aria-current");
    line.setAttribute("aria-current", "step");
    const top = line.offsetTop - log.scrollTop;
    if (top < 40 || top + line.offsetHeight > log.clientHeight) {
      log.scrollTop = line.offsetTop - log.clientHeight / 4;
    }
  }

  /** @param {State} state */
  #drawRow({ piece, health, tags }) {
    const { name, label, health: full } = this.script.pieces[piece];
    const marks = tags.map((tag) => html("span", "tag tag--warn", tag));
    const bar = Object.assign(html("progress", "progress"), { max: full, value: health });
    bar.setAttribute("aria-hidden", "true");
    this.#rows[piece].classList.toggle("is-fallen", health <= 0);
    this.#rows[piece].replaceChildren(
      html("span", "roster__label", label),
      html("span", "roster__name", name, ...marks),
      bar,
      html("span", "roster__health", `${health}/${full}`),
    );
  }

  /** @param {Step} step */
  #turnName({ turn }) {
    return turn ? `${this.script.turnWord} ${turn}` : "Deployment";
  }

  /** @param {number | null} piece */
  #colourOf(piece) {
    if (piece === null) return "var(--rule)";
    return this.script.sides[this.script.pieces[piece].army].colour;
  }
}
