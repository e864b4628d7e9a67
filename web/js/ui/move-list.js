// The moves of a game, with their marks, comments and variations. Each is a button.

import { html } from "../board.js";
import { ask, catalogue } from "../engine/rules.js";
import { numberOf } from "../words.js";

/** @import { Position } from "../tree.js" */

/** The marks up to this one, such as `?`, are written close to their move. */
export const LAST_SIGN = 6;

/** @param {Position} position */
export function signsOf({ marks }) {
  return marks.map((mark) => (mark > LAST_SIGN ? " " : "") + (catalogue.marks[mark] ?? "")).join("");
}

export class MoveList {
  element = html("section", { class: "card moves", "aria-label": "Moves" });
  /** @type {Map<Position, HTMLElement>} */
  #buttons = new Map();
  /** What the list was drawn from. */
  #drawn = "";
  #onChoose;

  /** @param {(position: Position) => void} onChoose */
  constructor(onChoose) {
    this.#onChoose = onChoose;
  }

  /**
   * @param {Position} root
   * @param {Position} current
   */
  show(root, current) {
    const hadFocus = this.element.contains(document.activeElement);
    const content = JSON.stringify(root.line());
    if (content !== this.#drawn || (current !== root && !this.#buttons.has(current))) {
      this.#drawn = content;
      this.#buttons.clear();
      this.element.replaceChildren(...commentOf(root), ...this.#mainLine(root));
      this.element.hidden = root.children.length === 0;
    }
    const reachable = this.#buttons.get(current) ?? this.#buttons.get(root.children[0]);
    for (const [position, button] of this.#buttons) {
      button.ariaCurrent = position === current ? "step" : null;
      button.tabIndex = button === reachable ? 0 : -1;
    }
    if (!reachable) return;
    if (hadFocus) reachable.focus({ preventScroll: true });
    // Only the list scrolls, so that a phone keeps the board in view.
    const { scrollTop, clientHeight } = this.element;
    const top = reachable.offsetTop;
    if (top < scrollTop || top + reachable.offsetHeight > scrollTop + clientHeight) {
      this.element.scrollTop = top - clientHeight / 2;
    }
  }

  /**
   * A row for each series, or for each pair of moves.
   * @param {Position} root
   */
  #mainLine(root) {
    const { isProgressive } = root.variant;
    const rows = [];
    /** @type {HTMLElement | null} */
    let row = null;
    for (const position of root.end.path) {
      const number = position.step ? numberOf(position.step, isProgressive, !row) : "";
      if (number || !row) {
        row = html("span", { class: isProgressive ? "series" : `pair ${position.step?.side}` });
        rows.push(html("div", { class: "turn" }, html("span", { class: "number" }, number), row));
      }
      row.append(this.#button(position));
      const others = position.parent?.children.slice(1) ?? [];
      const notes = [...commentOf(position), ...others.map((other) => html("p", {}, ...this.#variation(other)))];
      if (notes.length === 0) continue;
      rows.push(html("div", { class: "notes" }, ...notes));
      row = null;
    }
    return rows;
  }

  /**
   * @param {Position} first
   * @returns {(Node | string)[]}
   */
  #variation(first) {
    const parts = [];
    let resumes = true;
    for (let at = /** @type {Position | undefined} */ (first); at?.step; at = at.children[0]) {
      const number = numberOf(at.step, at.variant.isProgressive, resumes);
      parts.push(html("span", { class: "numbered" }, number, this.#button(at)), " ", ...commentOf(at));
      const others = at === first ? [] : (at.parent?.children.slice(1) ?? []);
      for (const other of others) parts.push(" (", ...this.#variation(other), ") ");
      resumes = others.length > 0;
    }
    return parts;
  }

  /** @param {Position} position */
  #button(position) {
    const isError = position.marks.some((mark) => mark === 2 || mark === 4);
    const attributes = { type: "button", class: isError ? "move error" : "move" };
    const button = html("button", attributes, position.step?.name + signsOf(position));
    button.addEventListener("click", () => this.#onChoose(position));
    this.#buttons.set(position, button);
    return button;
  }
}

/** @param {Position} position */
function commentOf({ comment }) {
  const text = comment && ask("prose", comment);
  return text ? [html("i", {}, `${text} `)] : [];
}
