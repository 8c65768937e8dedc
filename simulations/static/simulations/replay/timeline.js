/** The state of every piece at any step of a battle. */

/**
 * @typedef {[number, number]} Point
 * @typedef {{army: number, name: string, label: string, radius: number, health: number}} Piece
 * @typedef {{piece: number, figures: Point[], health: number, tags: string[]}} State
 * @typedef {{turn: number, text: string, changes: State[], actor: number | null,
 *   target: number | null}} Step
 * @typedef {{colour: string, lettering: string}} Side
 * @typedef {{pieces: Piece[], steps: Step[], sides: Side[], turnWord: string}} Script
 */

export class Timeline {
  /** The step that was told last. */
  place = -1;

  /** @param {Script} script */
  constructor({ pieces, steps }) {
    this.steps = steps;
    /** @type {State[]} */
    this.states = pieces.map(({ health }, piece) => ({ piece, figures: [], health, tags: [] }));
    /** For each step, the states that it replaces. */
    this.earlier = /** @type {State[][]} */ ([]);
    /** Where each piece last stood. */
    this.restingPlaces = /** @type {Point[][]} */ (pieces.map(() => []));
    for (const { changes } of steps) {
      this.earlier.push(changes.map(({ piece }) => this.states[piece]));
      this.#apply(changes);
      for (const { piece, figures } of changes) {
        if (figures.length) this.restingPlaces[piece] = figures;
      }
    }
    this.place = this.last;
  }

  get last() {
    return this.steps.length - 1;
  }

  get step() {
    return this.steps[this.place];
  }

  /** Once the armies are on the table. */
  get opening() {
    return Math.max(this.steps.findIndex(({ turn }) => turn > 0) - 1, 0);
  }

  /** @param {number} place */
  seek(place) {
    const goal = Math.min(Math.max(place, 0), this.last);
    while (this.place < goal) this.#apply(this.steps[++this.place].changes);
    while (this.place > goal) this.#apply(this.earlier[this.place--]);
  }

  /**
   * A piece as the present step found it.
   * @param {number} piece
   */
  before(piece) {
    return this.earlier[this.place].find((state) => state.piece === piece) ?? this.states[piece];
  }

  nextTurn() {
    const next = this.steps.findIndex(({ turn }) => turn > this.step.turn);
    return next < 0 ? this.last : next;
  }

  /** The start of this turn, or from its start, of the turn before. */
  previousTurn() {
    const { turn } = this.steps[Math.max(this.place - 1, 0)];
    return this.steps.findIndex((step) => step.turn === turn);
  }

  /** @param {State[]} states */
  #apply(states) {
    for (const state of states) this.states[state.piece] = state;
  }
}
