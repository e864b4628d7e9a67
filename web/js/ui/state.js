// The state of play in words: who is to move, the moves left, the current move, and what the mover must do.

import { html, pieceIcon } from "../board.js";
import { GAMES } from "../games.js";
import { capitalised, counted, lineText } from "../words.js";
import { PIECES } from "./dom.js";
import { signsOf } from "./move-list.js";

/** @import { Side, View } from "../engine/calls.js" */
/** @import { Position } from "../tree.js" */
/** @typedef {NonNullable<View["outcome"]>} Outcome */

/** A longer series has only its count. */
const MOST_DOTS = 12;

/** @param {Side} side */
export const kingOf = (side) => pieceIcon(`${side[0]}k`, PIECES);

/**
 * What the mover must do, if anything.
 * @param {View} view
 */
export function dutyOf({ captures, check, side }) {
  if (captures) return `Capture is compulsory: ${captures}.`;
  return check ? `${capitalised(side)} is in check.` : "";
}

/**
 * The lines about a position.
 * @param {Position} position
 * @param {Outcome | null} outcome
 */
export function stateLines(position, outcome) {
  const { isProgressive } = position.variant;
  const words = lineText(position.turn, isProgressive).split(/(?<=\s)(?=\S+$)/);
  const newest = html("b", {}, words.pop() + signsOf(position));
  const current = html(
    "p",
    { class: "current" },
    ...(position.step ? [...words, newest] : [GAMES[position.start.variant].title]),
  );
  if (outcome) {
    const result = outcome.winner ? `${capitalised(outcome.winner)} wins` : "Draw";
    const score = html("span", { class: "score" }, outcome.score.replaceAll("1/2", "½").replace("-", "–"));
    const heading = html(
      "p",
      { class: "heading" },
      outcome.winner ? kingOf(outcome.winner) : "",
      html("b", {}, result),
      " ",
      score,
    );
    return [heading, current, html("p", { class: "duty over" }, `${outcome.reason}.`)];
  }
  const { side, movesMade, movesLeft } = position.view;
  const heading = html("p", { class: "heading" }, kingOf(side), html("b", {}, `${capitalised(side)} to move`), " ");
  if (isProgressive) {
    const length = movesMade + movesLeft > MOST_DOTS ? 0 : movesMade + movesLeft;
    const dots = Array.from({ length }, (_, index) => html("i", index < movesMade ? { class: "made" } : {}));
    const count = html("span", { class: "left" }, `${counted(movesLeft, "move")} left`);
    heading.append(html("span", { class: "dots", "aria-hidden": "true" }, ...dots), count);
  }
  return [heading, current, html("p", { class: "duty" }, dutyOf(position.view))];
}
