// What is proven in Progressive Giveaway: by the solution, or else by a short search.

import { BOOK, engine, loadBook } from "../engine/engine.js";
import { downloadText } from "../engine/files.js";
import { catalogue } from "../engine/rules.js";
import { Position } from "../tree.js";
import { valueText } from "../words.js";

/** @import { BookPage } from "../engine/calls.js" */
/** @import { Stage } from "../ui/stage.js" */

/**
 * The beginning of the solution, which the site's build takes from the book so that the first screen need not wait.
 * @typedef {object} Opening
 * @property {string[]} mainLine
 * @property {Record<string, Finding>} pages By the moves that lead there.
 */

/** @typedef {BookPage & { toughest?: string[], isSearched?: boolean }} Finding */

/** The milliseconds for a position that the solution does not pass through. */
const SEARCH_MS = 3000;

/** The start of the game that is solved. */
export function solvedStart() {
  return Position.first({ variant: catalogue.variants.filter(({ hasBook }) => hasBook)[0].name });
}

/** @returns {Promise<Opening>} */
export async function loadOpening() {
  return JSON.parse(await downloadText("data/opening.json"));
}

/**
 * @param {Position} position
 * @param {Finding} finding
 */
export function findingText(position, { value, isSearched }) {
  if (!value.isProven)
    return `This leaves the solution, and a search of ${SEARCH_MS / 1000} seconds has proven nothing.`;
  return `Proven${isSearched ? " by a search just now" : ""}: ${valueText(value, position)}.`;
}

export class Knowledge {
  /** @type {Map<string, Finding>} */
  #found;
  #stage;

  /**
   * @param {Opening} opening
   * @param {Stage} stage Is told of any wait.
   */
  constructor({ pages }, stage) {
    this.#found = new Map(Object.entries(pages));
    this.#stage = stage;
  }

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   * @returns {Promise<Finding>}
   */
  async about(position, signal) {
    const { game } = position;
    const finding = this.#found.get(game.moves) ?? (await this.#find(position, signal));
    this.#found.set(game.moves, finding);
    signal.throwIfAborted();
    return finding;
  }

  /**
   * The turn that holds out longest in a lost position.
   * @param {Position} position
   * @param {AbortSignal} signal
   */
  async toughest(position, signal) {
    const { toughest, best, isSearched } = await this.about(position, signal);
    const turn = isSearched ? best : (toughest ?? (await this.#consult("toughest", position, signal)));
    if (!turn) throw new Error("no defence was found");
    return turn;
  }

  /**
   * @template {"lookUp" | "toughest"} Name
   * @param {Name} name
   * @param {Position} position
   * @param {AbortSignal} signal
   */
  async #consult(name, position, signal) {
    await loadBook(signal, (text) => this.#sayAt(position, text));
    return engine.call(name, position.game, { signal, files: [BOOK], isBrief: true });
  }

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   * @returns {Promise<Finding>}
   */
  async #find(position, signal) {
    const { game } = position;
    const page = await this.#consult("lookUp", position, signal);
    if (page.value.isProven) return page;
    this.#sayAt(position, "This is not in the solution. Searching…");
    const { value, lines } = await engine.search(
      { game, purpose: "solve", movetime: SEARCH_MS, withBook: true },
      { signal },
    );
    return { value, best: lines[0]?.turn ?? null, lost: [], lostCount: 0, isSearched: true };
  }

  /**
   * Says what is waited for, unless the visitor has gone elsewhere.
   * @param {Position} position
   * @param {string} text
   */
  #sayAt(position, text) {
    const { current } = this.#stage;
    if (current === position || current.turnStart === position) this.#stage.say(text, "busy");
  }
}
