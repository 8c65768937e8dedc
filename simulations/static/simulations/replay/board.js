/** Draws the pieces on the board, with the traces of the present step. */

import { byId, markPart, svg } from "./elements.js";

/** @import { Point, Script, State, Timeline } from "./timeline.js" */

const DRAWN_RADIUS = 12;
/** A true base can be three pixels across on a phone, which is too small to read. */
const LEAST_PIXELS = 8;
const HURT_PIXELS = 11;
const CLOSEST = 2.4;

export class Board {
  isCloseUp = false;
  #zoom = 1;
  #surface = /** @type {SVGSVGElement} */ (/** @type {unknown} */ (byId("board")));
  /** @type {SVGElement[][]} */
  #figures;

  /**
   * @param {Script} script
   * @param {Timeline} timeline
   */
  constructor(script, timeline) {
    this.script = script;
    this.timeline = timeline;
    this.#figures = script.pieces.map(() => []);
  }

  draw() {
    // A window can have no width for a moment, as it is resized.
    if (!this.#surface.clientWidth) return;
    const { states, step, restingPlaces } = this.timeline;
    this.#aimCamera();
    for (const state of states) this.#drawPiece(state);
    const fallen = states.filter(({ health }) => health <= 0);
    byId("fallen").replaceChildren(
      ...fallen.flatMap(({ piece }) => restingPlaces[piece].map((at) => this.#cross(piece, at))),
    );
    byId("traces").replaceChildren(...step.changes.flatMap((s) => this.#path(s)), ...this.#shot());
    byId("hurts").replaceChildren(...step.changes.flatMap((state) => this.#hurt(state)));
  }

  /** The board's units in one pixel of the screen. */
  get #pixel() {
    return this.#surface.viewBox.baseVal.width / this.#surface.clientWidth / this.#zoom;
  }

  /** Close up, the camera holds whoever takes part in the step, or stays put if nobody does. */
  #aimCamera() {
    const { width, height } = this.#surface.viewBox.baseVal;
    const { actor, target } = this.timeline.step;
    const points = [actor, target].flatMap((piece) => (piece === null ? [] : this.#seenAt(piece)));
    if (this.isCloseUp && !points.length && this.timeline.place < this.timeline.last) return;
    const [across, down] = [width, height].map((length, axis) => {
      const places = points.map((point) => point[axis]);
      const [least, most] = [Math.min(...places), Math.max(...places)];
      return { length, middle: (least + most) / 2, fit: length / (most - least + length / 5) };
    });
    const isClose = this.isCloseUp && points.length > 0;
    this.#zoom = isClose ? Math.max(Math.min(across.fit, down.fit, CLOSEST), 1) : 1;
    const [x, y] = [across, down].map(({ length, middle }) => {
      const shift = isClose ? length / 2 - middle * this.#zoom : 0;
      return Math.min(Math.max(shift, length - length * this.#zoom), 0);
    });
    byId("camera").style.transform = `translate(${x}px, ${y}px) scale(${this.#zoom})`;
  }

  /**
   * Where a piece stands, or stood until this step.
   * @param {number} piece
   */
  #seenAt(piece) {
    const { figures } = this.timeline.states[piece];
    return figures.length ? figures : this.timeline.before(piece).figures;
  }

  /** @param {State} state */
  #drawPiece({ piece, figures, health, tags }) {
    const drawn = this.#figures[piece];
    while (drawn.length < figures.length) drawn.push(this.#newFigure(piece));
    const share = (100 * health) / this.script.pieces[piece].health;
    drawn.forEach((element, index) => {
      const at = figures[index];
      if (at) element.style.transform = placed(at, this.#radius(piece));
      element.classList.toggle("is-away", !at);
      element.classList.toggle("is-tagged", index === 0 && tags.length > 0);
      element.style.setProperty("--health", `${share} ${100 - share}`);
      markPart(element, piece, this.timeline.step);
    });
  }

  /** @param {number} piece */
  #radius(piece) {
    return Math.max(this.script.pieces[piece].radius, LEAST_PIXELS * this.#pixel);
  }

  /** @param {number} piece */
  #newFigure(piece) {
    const { army, name, label } = this.script.pieces[piece];
    const figure = svg(
      "g",
      { class: "figure-piece", "data-piece": piece, style: this.#colours(piece) },
      svg("title", {}, name),
      svg("circle", { class: "figure-piece__halo", r: 19 }),
      svg("rect", { class: "figure-piece__base", ...outline(army, 10) }),
      svg("rect", { class: "figure-piece__health", ...outline(army, 11), pathLength: 100 }),
      svg("text", { class: "figure-piece__label" }, label),
      svg("circle", { class: "figure-piece__tag", cx: 9, cy: -9, r: 4 }),
    );
    byId("pieces").append(figure);
    return figure;
  }

  /** @param {number} piece */
  #colours(piece) {
    const { colour, lettering } = this.script.sides[this.script.pieces[piece].army];
    return `--army: ${colour}; --lettering: ${lettering}`;
  }

  /**
   * @param {string} kind
   * @param {number} piece
   * @param {string} d
   */
  #trace(kind, piece, d) {
    return svg("path", { class: `trace trace--${kind}`, d, style: this.#colours(piece) });
  }

  /**
   * @param {number} piece
   * @param {Point} at
   */
  #cross(piece, [x, y]) {
    const arm = this.#radius(piece) / 2;
    const strokes = [arm, -arm].map((lean) => `M${x - lean},${y - arm} L${x + lean},${y + arm}`);
    return this.#trace("fallen", piece, strokes.join(" "));
  }

  /** @param {State} state */
  #path({ piece, figures }) {
    const earlier = this.timeline.before(piece).figures;
    if (earlier.length !== figures.length) return [];
    return figures.map((at, index) => this.#trace("move", piece, `M${earlier[index]} L${at}`));
  }

  #shot() {
    const { actor, target } = this.timeline.step;
    if (actor === null || target === null) return [];
    const [[from], [to]] = [this.#seenAt(actor), this.#seenAt(target)];
    if (!from || !to) return [];
    const isHit = this.timeline.states[target].health < this.timeline.before(target).health;
    return [this.#trace(isHit ? "hit" : "aim", actor, `M${from} L${to}`)];
  }

  /** @param {State} state */
  #hurt({ piece, health }) {
    const gained = health - this.timeline.before(piece).health;
    const [at] = this.#seenAt(piece);
    if (!gained || !at) return [];
    const pixel = this.#pixel;
    const isAtTheTop = at[1] < this.#radius(piece) + 24 * pixel;
    const rise = isAtTheTop ? -this.#radius(piece) - 16 * pixel : this.#radius(piece) + 4 * pixel;
    const style = `transform: ${placed([at[0], at[1] - rise], HURT_PIXELS * pixel)}`;
    const kind = gained > 0 ? "hurt hurt--healed" : "hurt";
    const text = `${gained > 0 ? "+" : "−"}${Math.abs(gained)}`;
    return [svg("g", { style }, svg("text", { class: kind }, text))];
  }
}

/**
 * Every other army is squarer, for those who cannot tell the colours apart.
 * @param {number} army
 * @param {number} radius
 */
function outline(army, radius) {
  const [half, rx] = army % 2 ? [radius - 0.7, radius - 6] : [radius, radius];
  return { x: -half, y: -half, width: 2 * half, height: 2 * half, rx };
}

/**
 * @param {Point} at
 * @param {number} radius
 */
function placed([x, y], radius) {
  return `translate(${x}px, ${y}px) scale(${radius / DRAWN_RADIUS})`;
}
