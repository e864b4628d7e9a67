// Moves, values and errors as people read them.

/** @import { Side, Step, Value } from "./engine/calls.js" */
/** @import { Position } from "./tree.js" */

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {Side} side
 * @returns {Side}
 */
export const opponentOf = (side) => (side === "white" ? "black" : "white");

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {unknown} error */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * What is written before a move: "3.", "3…" where a line resumes, or nothing.
 * @param {Step} step
 * @param {boolean} isProgressive
 * @param {boolean} resumes
 */
export function numberOf({ number, side, opensTurn }, isProgressive, resumes) {
  if (opensTurn && (isProgressive || side === "white")) return `${number}.`;
  return resumes ? `${number}…` : "";
}

/**
 * Such as "1. b3 2. c5 c4".
 * @param {Step[]} steps
 * @param {boolean} isProgressive
 */
export function lineText(steps, isProgressive) {
  const words = steps.map((step, index) => [numberOf(step, isProgressive, index === 0), step.name]);
  return words.map((pair) => pair.filter(Boolean).join("\u00a0")).join(" ");
}

/**
 * Some moves from a position, with their numbers.
 * @param {Position} position
 * @param {string[]} moves
 */
export function movesText(position, moves) {
  return lineText(position.steps(moves), position.variant.isProgressive);
}

/**
 * What is proven of a position, such as "White wins by series 14", or else the estimate.
 * @param {Value} value
 * @param {Position} position
 */
export function valueText({ isProven, winner, within, estimate }, position) {
  if (!isProven) return estimate ?? "not proven";
  if (!winner) return "a draw";
  const wins = `${capitalised(winner)} wins`;
  if (!within) return wins;
  if (position.variant.isProgressive) return `${wins} by series ${position.view.number + within - 1}`;
  return `${wins} in ${counted(Math.ceil(within / 2), "move")}`;
}
