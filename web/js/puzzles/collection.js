// The puzzles, and which of them this visitor has solved.

import { downloadText } from "../engine/files.js";
import { recall, remember } from "../ui/storage.js";

/**
 * A line of data/puzzles.jsonl.
 * @typedef {object} Puzzle
 * @property {string} id
 * @property {string} variant
 * @property {string} fen
 * @property {string} last The turn that has led there.
 * @property {"mate" | "win"} goal
 * @property {number} within The series of both sides to the end of the game.
 * @property {number} grade From 1, the easiest, to 5.
 * @property {string[]} line One solution, in whole turns.
 */

const solved = new Set(recall("solved")?.split(" "));

/** @returns {Promise<Puzzle[]>} */
export async function loadPuzzles() {
  const lines = (await downloadText("data/puzzles.jsonl")).trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** @param {Puzzle} puzzle */
export const isSolved = ({ id }) => solved.has(id);

/** @param {Puzzle} puzzle */
export function markSolved({ id }) {
  for (const other of [id, ...(recall("solved")?.split(" ") ?? [])]) solved.add(other);
  remember("solved", [...solved].join(" "));
}

/**
 * The first of some puzzles that is still to be solved, or else the first.
 * @param {Puzzle[]} puzzles
 */
export function firstOpen(puzzles) {
  return puzzles.find((puzzle) => !isSolved(puzzle)) ?? puzzles[0];
}
