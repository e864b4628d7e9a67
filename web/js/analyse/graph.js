// The value of a game after each turn: a bar up for White and down for Black.

import { html } from "../board.js";
import { lineText, valueText } from "../words.js";

/** @import { TurnReview } from "../engine/calls.js" */
/** @import { Position } from "../tree.js" */
/** @typedef {{ review: TurnReview, end: Position }} ReviewedTurn */

/**
 * @param {ReviewedTurn[]} turns
 * @param {(position: Position) => void} onChoose
 */
export function graph(turns, onChoose) {
  const bars = turns.map(({ review: { value, points, sign }, end }) => {
    const title = `${lineText(end.turn, end.variant.isProgressive)}${sign}: ${valueText(value, end)}`;
    const lead = (points ?? 0.5) - 0.5;
    const isDraw = value.isProven && !value.winner;
    const bar = html("span", { class: isDraw ? "draw" : lead < 0 ? "black" : "white" });
    if (!isDraw) bar.style.inset = `${50 - 100 * Math.max(lead, 0)}% 0 ${50 + 100 * Math.min(lead, 0)}%`;
    const button = html("button", { type: "button", tabindex: -1, title, class: sign ? "error" : "" }, bar);
    button.addEventListener("click", () => onChoose(end));
    return button;
  });
  const element = html("div", { class: "graph", role: "group", "aria-label": "The value after each turn" }, ...bars);
  const mark = (/** @type {Position} */ current) =>
    bars.forEach((bar, index) => (bar.ariaCurrent = turns[index].end === current ? "step" : null));
  return { element, mark };
}
