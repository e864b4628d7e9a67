// What the page has of the book, and what follows from that for a line of moves. page.rs writes the data.

import { byId } from "../../../html/controls.js";
import { PROMOTIONS, algebraic, coordinates, legalMoves, outcome, play, readFen, sideToMove, squareName, writeFen } from "./rules.js";

/** @typedef {import("./rules.js").Position} Position */

/**
 * That a side wins, or does not lose.
 * @typedef {object} Claim
 * @property {string} side
 * @property {number | null} by The last series of the game, if the side wins.
 */

/**
 * A claim, with its side's proven turn or else the toughest defence.
 * @typedef {Claim & {turn: string[]}} Answer
 */

/**
 * A position on a line.
 * @typedef {object} Step
 * @property {Position} position
 * @property {Step | null} before Null for the page's first position.
 * @property {string} move The one that has led here, such as "e2e4".
 * @property {string} name The same in algebraic notation.
 * @property {Claim[]} claims What is proven here.
 */

/** @typedef {{won: string[][], open: string[][], lost: number, all: number}} TurnLists Each turn is its moves and its value. */

/** @type {{fen: string, moves: string, score: string, flags: string, lists: Record<string, TurnLists>}} */
export const start = JSON.parse(byId("start").textContent ?? "");

const SIDES = ["White", "Black"];
/** The positions that are visited to see how a series under way can end. */
const MOST_VISITS = 2000;
const answerLines = (byId("answers").textContent ?? "").split("\n");
const answers = new Map(answerLines.map((line) => [line.slice(0, 13), line.slice(13)]));

/** @param {string} text */
function hash(text) {
  let sum = 0xcbf29ce484222325n;
  for (const letter of text) sum = BigInt.asUintN(64, (sum ^ BigInt(letter.charCodeAt(0))) * 0x100000001b3n);
  return (sum >> 16n).toString(16).padStart(12, "0");
}

/**
 * The name of a position in the data. Inside a series, only the first has one.
 * @param {Position} position
 */
function keyOf(position) {
  if (position === firstPosition && start.moves) return `${start.fen} moves ${start.moves}`;
  return position.made ? "" : writeFen(position);
}

/**
 * @param {Position} position
 * @returns {Answer[]}
 */
function answersIn(position) {
  const key = hash(keyOf(position));
  return SIDES.flatMap((side) => {
    const entry = answers.get(key + side[0].toLowerCase());
    if (!entry) return [];
    const turn = (entry.slice(1).match(/[0-o]{2}[q-u]?/g) ?? []).map((move) => {
      const squares = [0, 1].map((index) => squareName(move.charCodeAt(index) - 48));
      return squares.join("") + (move[2] ? PROMOTIONS[move.charCodeAt(2) - 113] : "");
    });
    return [{ side, by: entry[0] === "-" ? null : position.series + entry.charCodeAt(0) - 49, turn }];
  });
}

/** @param {Position} position */
export function listsIn(position) {
  return Object.hasOwn(start.lists, keyOf(position)) ? start.lists[keyOf(position)] : null;
}

/**
 * The answer of the side to move.
 * @param {Position} position
 */
export function ownAnswer(position) {
  return answersIn(position).find(({ side }) => side === sideToMove(position));
}

/**
 * @param {Position} position
 * @param {string} text
 */
function findMove(position, text) {
  return outcome(position) ? undefined : legalMoves(position).find((move) => coordinates(move) === text);
}

/**
 * @param {Position} position
 * @param {string[]} moves They must be legal.
 */
function playAll(position, moves) {
  return moves.reduce((from, text) => play(from, /** @type {import("./rules.js").Move} */ (findMove(from, text))), position);
}

/** The position that the program was asked about. */
const firstPosition = playAll(readFen(start.fen), start.moves.split(",").filter(Boolean));

/** @type {Step} */
export const firstStep = { position: firstPosition, before: null, move: "", name: "", claims: answersIn(firstPosition) };

/**
 * The steps from where the series under way began, or the page did, up to this one.
 * @param {Step} step
 * @returns {Step[]}
 */
function seriesUpTo(step) {
  return step.position.made && step.before ? [...seriesUpTo(step.before), step] : [step];
}

/**
 * Visits each way to end the series, until `visit` returns true. Returns whether it has, or null if there are too many.
 * @param {Position} from
 * @param {(end: Position, moves: string[]) => boolean} visit
 */
function someEnd(from, visit) {
  const seen = new Set();
  const stack = [{ position: from, moves: /** @type {string[]} */ ([]) }];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { position, moves } = next;
    const key = `${position.made} ${position.men} ${position.passed} ${position.quiet}`;
    if (seen.has(key)) continue;
    if (seen.add(key).size > MOST_VISITS) return null;
    if (position.series > from.series || outcome(position)) {
      if (visit(position, moves)) return true;
    } else {
      for (const move of legalMoves(position)) stack.push({ position: play(position, move), moves: [...moves, coordinates(move)] });
    }
  }
  return false;
}

/**
 * The rest of a turn that begins as `whole` does, or that ends where it ends with the same moves in another order.
 * @param {Position} begin
 * @param {string[]} whole
 * @param {string[]} made
 */
function restOf(begin, whole, made) {
  const rest = [...whole];
  for (const move of made) {
    if (!rest.includes(move)) return null;
    rest.splice(rest.indexOf(move), 1);
  }
  let position = playAll(begin, made);
  for (const text of rest) {
    const move = findMove(position, text);
    if (!move) return null;
    position = play(position, move);
  }
  return writeFen(position) === writeFen(playAll(begin, whole)) ? rest : null;
}

/**
 * What the mover keeps or gains by the moves that it has made in this series, and how it must go on for that.
 * @param {Step[]} series The steps since the series began.
 * @param {Position} position Where the moves `made` have led.
 * @param {string[]} made
 * @returns {Answer | undefined}
 */
function moversAnswer([{ position: begin }], position, made) {
  const answer = ownAnswer(begin);
  if (!answer?.turn.length) return undefined;
  const rest = restOf(begin, answer.turn, made);
  if (rest) return { ...answer, turn: rest };
  const goal = playAll(begin, answer.turn);
  const isGoal = (/** @type {Position} */ end) => `${end.men}` === `${goal.men}` && writeFen(end) === writeFen(goal);
  if (!position.made) return isGoal(position) ? { ...answer, turn: [] } : undefined;
  /** @type {Answer | undefined} */
  let found;
  someEnd(position, (end, turn) => Boolean((found = isGoal(end) ? { ...answer, turn } : undefined)));
  return found;
}

/**
 * The other side's win, if the page refutes each way to end the series.
 * @param {Position} position
 * @returns {Claim | undefined}
 */
function lossInSeries(position) {
  const side = SIDES[position.series % 2];
  let by = position.series;
  const escapes = someEnd(position, (end) => {
    const ended = outcome(end);
    if (ended) return ended.winner !== side;
    const last = ownAnswer(end)?.by;
    by = Math.max(by, last ?? 0);
    return !last;
  });
  return escapes === false ? { side, by } : undefined;
}

/**
 * The step after a move, or null if that is not legal. A side's claim outlasts every move of the other side, but of its
 * own only those that lead to the end of its proven turn.
 * @param {Step} step
 * @param {string} text
 * @returns {Step | null}
 */
export function stepAfter(step, text) {
  const move = findMove(step.position, text);
  if (!move) return null;
  const position = play(step.position, move);
  const series = seriesUpTo(step);
  const mover = sideToMove(step.position);
  const others = step.claims.filter(({ side }) => side !== mover);
  const own = moversAnswer(series, position, [...series.slice(1).map((made) => made.move), text]);
  const isUndecided = position.made && !own && !others.some(({ by }) => by);
  const known = [own, ...others, ...answersIn(position), isUndecided && lossInSeries(position)];
  const strongest = (/** @type {string} */ side) => {
    const claims = known.flatMap((claim) => (claim && claim.side === side ? [claim] : []));
    return claims.sort((a, b) => (a.by ?? Number.MAX_VALUE) - (b.by ?? Number.MAX_VALUE)).slice(0, 1);
  };
  return { position, before: step, move: text, name: algebraic(step.position, move), claims: SIDES.flatMap(strongest) };
}

/**
 * The proven turn of the side to move, or the rest of it.
 * @param {Step} step
 */
export function provenTurn(step) {
  const series = seriesUpTo(step);
  const made = series.slice(1).map(({ move }) => move);
  const turn = (made.length ? moversAnswer(series, step.position, made) : ownAnswer(step.position))?.turn;
  return turn?.length ? turn : null;
}

/**
 * In a lost position, the rest of the turn that holds out longest, as far as the page knows.
 * @param {Step} step
 */
export function toughestDefence(step) {
  const { position, claims } = step;
  if (outcome(position) || !claims.some(({ side, by }) => by && side !== sideToMove(position))) return null;
  const [{ position: begin }, ...since] = seriesUpTo(step);
  const given = answersIn(begin).find(({ side }) => side !== sideToMove(position))?.turn;
  const rest = given?.length && restOf(begin, given, since.map(({ move }) => move));
  if (rest) return rest;
  // The page has no defence where each ends the game.
  if (!given?.length && since.length === 0) return anyTurn(position, () => 0);
  /** @type {string[] | null} */
  let toughest = null;
  let longest = -1;
  someEnd(position, (end, turn) => {
    const lasts = outcome(end) ? 1 : (ownAnswer(end)?.by ?? 0);
    if (lasts > longest) toughest = turn;
    longest = Math.max(longest, lasts);
    return false;
  });
  return toughest;
}

/**
 * The rest of the series.
 * @param {Position} from
 * @param {() => number} draw Picks each move from the legal ones, by a number from 0 up to 1.
 */
export function anyTurn(from, draw) {
  const moves = [];
  for (let position = from; position.series === from.series && !outcome(position); ) {
    const legal = legalMoves(position);
    const move = legal[Math.floor(draw() * legal.length)];
    moves.push(coordinates(move));
    position = play(position, move);
  }
  return moves;
}

/**
 * Legal moves in algebraic notation.
 * @param {Position} position
 * @param {string[]} moves
 */
export function namesOf(position, moves) {
  const names = moves.map((text, index) => {
    const from = playAll(position, moves.slice(0, index));
    return algebraic(from, /** @type {import("./rules.js").Move} */ (findMove(from, text)));
  });
  return names.join(" ");
}
