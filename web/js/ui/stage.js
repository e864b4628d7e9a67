// What every screen has: a board that shows one position of a game, the state of play, and ways to move and to step.

import { movesFields, readChoice, addressOf, writeAddress } from "../address.js";
import { Board, html } from "../board.js";
import { ask } from "../engine/rules.js";
import { reasonOf } from "../words.js";
import { PIECES, button, enable, sentence } from "./dom.js";
import { keysCard, rulesCard } from "./help.js";
import { MoveList } from "./move-list.js";
import { dutyOf, stateLines } from "./state.js";
import { Task, pause } from "./task.js";

/** @import { Fields } from "../address.js" */
/** @import { Arrow } from "../board.js" */
/** @import { Position } from "../tree.js" */
/** @import { Shortcut } from "./help.js" */
/** @import { Outcome } from "./state.js" */

/**
 * What a screen is opened with.
 * @typedef {object} Visit
 * @property {URLSearchParams} fields Those of the address.
 * @property {AbortSignal} signal Raised when the visitor leaves.
 */

/**
 * What a screen tells its stage.
 * @typedef {object} Director
 * @property {string} name As in the address.
 * @property {() => Fields} fields Those of the address, but for the moves.
 * @property {() => boolean} mayMove Whether the visitor may move in the current position.
 * @property {(moves: string[]) => void} onMoves Gets legal moves of one turn.
 * @property {() => void} onShow Is called when a position has been drawn.
 * @property {() => Outcome | null} [ending] How the game has ended in the current position, if not on the board.
 * @property {() => unknown} [notes] What a reload should keep beside the address.
 */

/** The milliseconds between the moves of a series that is played out. */
const PACE_MS = 480;

/**
 * The arrows of a turn. Those of a series are numbered.
 * @param {string[]} moves
 * @param {Arrow["kind"]} kind
 * @returns {Arrow[]}
 */
export function arrowsOf(moves, kind) {
  return moves.map((move, index) => ({ move, kind, label: moves.length > 1 ? String(index + 1) : undefined }));
}

export class Stage {
  /** Where a screen may add to the state of play. */
  state = html("section", { class: "stage-state card", "aria-label": "State of play" });
  panel = html("div", { class: "stage-panel" });
  moveList = new MoveList((position) => this.go(position));
  /** @type {string[]} The moves that have led to the start, if they are known. */
  before = [];
  /** While true, the screen draws the board itself. */
  isBorrowed = false;
  /** @type {(placement: string) => void} */
  onEdit = () => {};
  #director;
  #signal;
  #isBlackBelow;
  #lines = html("div");
  #note = html("p", { class: "note", role: "status" });
  #typed = html("input", {
    "aria-label": "Type a move",
    placeholder: "Type a move, such as Nf3",
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
  });
  /** @type {Arrow[]} */
  #arrows = [];
  /** @type {Position | null} The end of the moves that are being played out. */
  #destination = null;
  #playback;
  #steps;
  /** @type {Shortcut[]} */
  #shortcuts = [
    { key: "f", does: "turn the board", run: () => this.#flip() },
    { key: "b", does: "go to the board", run: () => this.board.focus() },
    { key: "t", does: "type a move", run: () => this.#typed.focus() },
  ];

  /**
   * @param {Visit} visit
   * @param {Director} director
   * @param {Position} current
   * @param {boolean} isBlackBelow Unless the visitor turns the board.
   */
  constructor({ fields, signal }, director, current, isBlackBelow = false) {
    this.#director = director;
    this.#signal = signal;
    this.#isBlackBelow = isBlackBelow;
    this.#playback = this.task();
    this.current = current;
    this.root = current.path[0]?.parent ?? current;
    const square = html("div");
    this.board = new Board(square, {
      pieces: PIECES,
      onMove: (move) => director.onMoves([move]),
      onRefuse: (from, to) => this.#explain(from, to),
      onEdit: (placement) => this.onEdit(placement),
    });
    this.board.flipped = isBlackBelow !== (readChoice(fields, "flip", ["1"]) !== null);
    const icon = (/** @type {string} */ name, /** @type {string} */ label, /** @type {() => void} */ run) =>
      button("", run, { class: "icon", "data-icon": name, "aria-label": label, title: label });
    this.#steps = [
      icon("start", "Go to the start", () => this.go(this.root)),
      icon("back", "Previous move", () => this.go(this.current.parent)),
      icon("forward", "Next move", () => this.go(this.current.children[0])),
      icon("end", "Go to the end", () => this.go(this.current.end)),
    ];
    const controls = html(
      "div",
      { class: "stage-controls" },
      ...this.#steps,
      icon("flip", "Turn the board", () => this.#flip()),
    );
    this.state.append(this.#lines, this.#note);
    this.element = html(
      "main",
      { class: `stage ${director.name}` },
      html("div", { class: "stage-board" }, square),
      controls,
      this.state,
      this.panel,
    );
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
  }

  /** The position that is shown, or that will be once the moves have been played out. */
  get destination() {
    return this.#destination ?? this.current;
  }

  /**
   * Fills the panel, and draws the first position.
   * @param {HTMLElement[]} parts
   * @param {Shortcut[]} shortcuts
   */
  open(parts, shortcuts = []) {
    this.#shortcuts.push(...shortcuts);
    const typing = html("form", { class: "typing" }, this.#typed, html("button", {}, "Move"));
    typing.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#playTyped();
    });
    this.panel.append(...parts, typing, rulesCard(this.root.start.variant), keysCard(this.#shortcuts));
    this.draw();
  }

  /** A task that ends with the screen, and whose errors are shown. */
  task() {
    return new Task(this.#signal, (error, retry) => {
      this.say(`${sentence(reasonOf(error))} `, "bad");
      this.#note.append(button("Try again", retry, { class: "link" }));
    });
  }

  /**
   * @param {Position | null | undefined} position
   * @param {boolean} isStep Whether Back should lead to the position before.
   */
  go(position, isStep = false) {
    if (!position || this.isBorrowed) return;
    this.#playback.stop();
    this.#destination = null;
    this.#show(position);
    this.save(isStep);
  }

  /**
   * Goes on to a later position, move by move. It returns when that is reached, or when the visitor goes elsewhere.
   * @param {Position} destination
   * @param {boolean} isStep
   */
  async playOut(destination, isStep = false) {
    this.#destination = destination;
    this.save(isStep);
    this.draw();
    await this.#playback.start(async (signal) => {
      for (const position of destination.path.slice(this.current.path.length)) {
        await pause(PACE_MS, signal);
        if (position === destination) this.#destination = null;
        this.#show(position);
      }
    });
  }

  /**
   * Writes the address.
   * @param {boolean} isStep
   */
  save(isStep = false) {
    const flip = this.board.flipped !== this.#isBlackBelow && 1;
    const fields = { ...this.#director.fields(), flip, ...movesFields(this.root, this.destination) };
    writeAddress(addressOf(this.#director.name, fields), isStep, this.#director.notes?.() ?? null);
  }

  /**
   * Shows a line below the state of play, until the position changes.
   * @param {string} text
   * @param {"" | "good" | "bad" | "busy"} tone
   */
  say(text, tone = "") {
    if (this.#note.textContent !== text) this.#note.textContent = text;
    this.#note.className = `note ${tone}`;
  }

  /**
   * Shows arrows until the position changes.
   * @param {Arrow[]} arrows
   */
  point(arrows) {
    this.#arrows = arrows;
    this.#drawBoard();
  }

  /** Draws the current position anew, for when the game around it has changed. */
  draw() {
    const { current } = this;
    this.#drawBoard();
    this.#lines.replaceChildren(...stateLines(current, this.#director.ending?.() ?? current.view.outcome));
    this.moveList.show(this.root, current);
    this.#steps.forEach((step, index) => enable(step, index < 2 ? current !== this.root : current.children.length > 0));
    this.#director.onShow();
  }

  /** @param {Position} position */
  #show(position) {
    this.current = position;
    this.#arrows = [];
    this.say("");
    this.draw();
    const [heading, current, duty] = [...this.#lines.children].map((line) => line.textContent);
    this.board.announce(this.#destination ? `${position.step?.name}` : `${current}. ${heading}. ${duty}`);
  }

  #mayMove() {
    return !this.#destination && !this.isBorrowed && this.#director.mayMove();
  }

  #drawBoard() {
    if (this.isBorrowed) return;
    const { placement, areas, check, legal, captures } = this.current.view;
    this.board.show({
      fen: placement,
      areas,
      check,
      last: this.current === this.root ? this.before : this.current.turn.map(({ move }) => move),
      moves: this.#mayMove() ? legal : [],
      compulsory: captures !== null,
      arrows: this.#arrows,
    });
  }

  #flip() {
    this.board.flipped = !this.board.flipped;
    this.save();
  }

  /**
   * Has the engine say why a try is not legal.
   * @param {string} from
   * @param {string | null} to
   */
  #explain(from, to) {
    const { view } = this.current;
    if (view.captures) return this.say("You can capture, so you must. The men that can are marked.", "bad");
    if (!to) return this.say(`The man on ${from} has no legal move. ${dutyOf(view)}`, "bad");
    try {
      const [{ move }] = this.current.steps([from + to]);
      // The engine takes the king's move onto its rook for castling.
      this.#director.onMoves([move]);
    } catch (error) {
      this.say(`Not ${from}–${to}: ${reasonOf(error).replace(/^.*?": /, "")}.`, "bad");
    }
  }

  #playTyped() {
    try {
      if (!this.#mayMove()) throw new Error("you have no move to make here");
      const steps = ask("steps", { game: this.current.game, text: this.#typed.value });
      if (steps.slice(1).some(({ opensTurn }) => opensTurn)) throw new Error("type the moves of one turn at a time");
      this.#typed.value = "";
      if (steps.length > 0) this.#director.onMoves(steps.map(({ move }) => move));
    } catch (error) {
      this.say(sentence(reasonOf(error)), "bad");
    }
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, shiftKey, target } = event;
    if (key === "Escape" && target instanceof HTMLElement && !target.closest("dialog")) target.blur();
    const isTyping =
      target instanceof Element && target.closest("input:not([type=checkbox]), select, textarea, dialog");
    if (event.ctrlKey || event.metaKey || event.altKey || isTyping) return;
    const { current } = this;
    const nextTurn = () => {
      let at = current.children[0];
      while (at?.children[0]?.step?.opensTurn === false) at = at.children[0];
      return at;
    };
    const shortcut = this.#shortcuts.find((shortcut) => shortcut.key === key.toLowerCase());
    if (key === "ArrowLeft") this.go(shiftKey ? current.turnStart : current.parent);
    else if (key === "ArrowRight") this.go(shiftKey ? nextTurn() : current.children[0]);
    else if (key === "Home") this.go(this.root);
    else if (key === "End") this.go(current.end);
    else if (shortcut && (!this.isBorrowed || "fb".includes(shortcut.key))) shortcut.run();
    else return;
    event.preventDefault();
  }
}
