// A game with its variations. The engine checks and names every move.

import { ask, variantNamed } from "./engine/rules.js";

/** @import { Entry, Game, Start, Step, View } from "./engine/calls.js" */

/** A position, and the move that has led to it. Its first child goes on with its line. */
export class Position {
  /** @type {Position[]} */
  children = [];
  /** @type {number[]} */
  marks = [];
  comment = "";
  /** @type {View | undefined} */
  #view;

  /**
   * @param {Start} start
   * @param {Position | null} parent
   * @param {Step | null} step
   */
  constructor(start, parent, step) {
    this.start = start;
    this.parent = parent;
    this.step = step;
  }

  /**
   * A game with no moves. It throws if the engine refuses the start.
   * @param {Start} start
   */
  static first(start) {
    return new Position(ask("view", { ...start, moves: "" }).start, null, null);
  }

  get variant() {
    return variantNamed(this.start.variant);
  }

  /** The positions after each move up to here. */
  get path() {
    const path = [];
    for (let at = /** @type {Position} */ (this); at.parent; at = at.parent) path.push(at);
    return path.reverse();
  }

  /** @returns {Game} */
  get game() {
    return { ...this.start, moves: this.path.map(({ step }) => step?.move).join(" ") };
  }

  get view() {
    return (this.#view ??= ask("view", this.game));
  }

  /** The last position of its line. */
  get end() {
    let at = /** @type {Position} */ (this);
    while (at.children.length > 0) at = at.children[0];
    return at;
  }

  /** Where the turn began that its move is part of. */
  get turnStart() {
    let at = /** @type {Position} */ (this);
    while (at.parent && !at.step?.opensTurn) at = at.parent;
    return at.parent ?? at;
  }

  /** The moves of that turn, up to its own. */
  get turn() {
    return this.path.slice(this.turnStart.path.length).flatMap(({ step }) => step ?? []);
  }

  /** Whether a turn has just ended, or the game. */
  get isBetweenTurns() {
    return this.view.movesMade === 0 || this.view.outcome !== null;
  }

  /**
   * The steps of some moves from here. It throws if one is not legal.
   * @param {string[]} moves
   */
  steps(moves) {
    return ask("steps", { game: this.game, text: moves.join(" ") });
  }

  /**
   * Adds the moves that are new, and returns the position after the last.
   * @param {string[]} moves
   */
  play(moves) {
    return this.steps(moves).reduce((at, step) => at.#child(step), /** @type {Position} */ (this));
  }

  /**
   * Adds a line with its notes and variations.
   * @param {Entry[]} line
   */
  addLine(line) {
    const steps = this.steps(line.map(({ move }) => move));
    if (steps.length !== line.length) throw new Error("the moves are not written one by one");
    let at = /** @type {Position} */ (this);
    const added = steps.map((step) => (at = at.#child(step)));
    // The line is whole by now, so a variation that begins like it does not take its place.
    line.forEach(({ marks, comment, variations }, index) => {
      if (marks.length > 0) added[index].marks = marks;
      added[index].comment ||= comment;
      for (const variation of variations) added[index].parent?.addLine(variation);
    });
  }

  /**
   * The line from here on, as `addLine` takes it.
   * @returns {Entry[]}
   */
  line() {
    const line = [];
    for (let at = /** @type {Position} */ (this); at.children.length > 0; at = at.children[0]) {
      line.push(at.children[0].#entry(at.children.slice(1)));
    }
    return line;
  }

  /** This position and all that follow, each line before its variations. */
  all() {
    const all = [];
    const waiting = [/** @type {Position} */ (this)];
    for (let at = waiting.pop(); at; at = waiting.pop()) {
      all.push(at);
      waiting.push(...at.children.toReversed());
    }
    return all;
  }

  /** Takes it and all that follows out of the game. */
  remove() {
    if (this.parent) this.parent.children = this.parent.children.filter((child) => child !== this);
  }

  /** Makes its line the main one. */
  promote() {
    for (const at of this.path) {
      at.remove();
      at.parent?.children.unshift(at);
    }
  }

  /**
   * @param {Position[]} others The first positions of the lines that could take its place.
   * @returns {Entry}
   */
  #entry(others) {
    const variations = others.map((other) => [other.#entry([]), ...other.line()]);
    return { move: this.step?.move ?? "", marks: this.marks, comment: this.comment, variations };
  }

  /** @param {Step} step */
  #child(step) {
    const known = this.children.find((child) => child.step?.move === step.move);
    if (known) return known;
    const child = new Position(this.start, this, step);
    this.children.push(child);
    return child;
  }
}
