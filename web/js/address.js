// The address as the state of the page: `#analyse?game=chess&moves=e2e4,(d2d4),e7e5&at=1`.

import { catalogue } from "./engine/rules.js";
import { Position } from "./tree.js";

/** @import { Entry, Start } from "./engine/calls.js" */
/** @typedef {Record<string, string | number | null | undefined | false>} Fields Those with no value are left out. */

const USUAL_GAME = catalogue.variants[0].name;
/** The milliseconds before the address is written again, if the browser has refused it for coming too often. */
const RETRY_MS = 1000;

/** @type {Map<string, { address: string, notes: unknown }>} Where each screen was left, so that its tab leads back. */
export const lastPlace = new Map();
let retry = 0;

/** @param {string} hash */
export function readAddress(hash) {
  const [screen, ...query] = hash.replace(/^#\/?/, "").split("?");
  return { screen, fields: new URLSearchParams(query.join("?")) };
}

/**
 * @param {string} screen
 * @param {Fields} fields
 */
export function addressOf(screen, fields) {
  const given = Object.entries(fields).filter(([, value]) => value || value === 0);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return `#${screen}${query && "?"}${query.replace(/%2C|%2F|%28|%29/g, decodeURIComponent)}`;
}

/**
 * @param {string} address
 * @param {boolean} isStep Whether Back should lead to the address before.
 * @param {unknown} notes What a reload should keep, but a link need not have.
 */
export function writeAddress(address, isStep, notes) {
  clearTimeout(retry);
  lastPlace.set(readAddress(address).screen, { address, notes });
  try {
    if (isStep && address !== location.hash) history.pushState(notes, "", address);
    else history.replaceState(notes, "", address);
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "SecurityError")) throw error;
  }
  if (location.hash !== address) retry = setTimeout(() => writeAddress(address, isStep, notes), RETRY_MS);
}

addEventListener("popstate", () => clearTimeout(retry));

/**
 * Opens an address anew, even if it is the present one.
 * @param {string} address
 * @param {unknown} notes
 */
export function visit(address, notes = null) {
  writeAddress(address, true, notes);
  dispatchEvent(new PopStateEvent("popstate"));
  scrollTo(0, 0);
}

/**
 * @param {URLSearchParams} fields
 * @param {string} name
 * @param {number} most
 */
export function readNumber(fields, name, most) {
  const text = fields.get(name);
  if (text === null) return null;
  if (!/^\d+$/.test(text) || Number(text) > most) {
    throw new Error(`${name} is ${JSON.stringify(text)}, not a number from 0 to ${most}`);
  }
  return Number(text);
}

/**
 * @template {string} Choice
 * @param {URLSearchParams} fields
 * @param {string} name
 * @param {Choice[]} choices
 */
export function readChoice(fields, name, choices) {
  const text = fields.get(name);
  const choice = choices.find((choice) => choice === text) ?? null;
  if (text !== choice) throw new Error(`${name} is ${JSON.stringify(text)}, not ${choices.join(" or ")}`);
  return choice;
}

/** @param {Start} start */
export function startFields({ variant, areas, fen }) {
  return { game: variant !== USUAL_GAME && variant, areas, fen };
}

/**
 * The fields of the game up to a position, without variations.
 * @param {Position} position
 */
export function gameFields(position) {
  return { ...startFields(position.start), moves: position.game.moves.replaceAll(" ", ",") };
}

/**
 * The moves of a game, and the place in them.
 * @param {Position} root
 * @param {Position} current
 */
export function movesFields(root, current) {
  return { moves: writeLine(root.line()), at: current !== root.end && root.all().indexOf(current) };
}

/** @param {URLSearchParams} fields */
export function readStart(fields) {
  return Position.first({
    variant: fields.get("game") ?? USUAL_GAME,
    areas: fields.get("areas"),
    fen: fields.get("fen"),
  });
}

/**
 * Adds the moves of an address to a game, and returns the position that it shows.
 * @param {URLSearchParams} fields
 * @param {Position} root
 */
export function readMoves(fields, root) {
  root.addLine(readLine(fields.get("moves") ?? ""));
  const all = root.all();
  return all[readNumber(fields, "at", all.length - 1) ?? all.indexOf(root.end)];
}

/**
 * @param {Entry[]} line
 * @returns {string}
 */
function writeLine(line) {
  return line
    .flatMap(({ move, variations }) => [move, ...variations.map((other) => `(${writeLine(other)})`)])
    .join(",");
}

/** @param {string} text */
function readLine(text) {
  /** @type {Entry[][]} */
  const open = [[]];
  for (const word of text.match(/[()]|[^(),\s]+/g) ?? []) {
    const line = open[open.length - 1];
    if (word === "(" && line.length > 0) {
      open.push([]);
      line[line.length - 1].variations.push(open[open.length - 1]);
    } else if (word === ")" && open.length > 1) {
      open.pop();
    } else if ("()".includes(word)) {
      throw new Error(`the moves have a stray "${word}"`);
    } else if (!/^\d+\.+$/.test(word)) {
      line.push({ move: word, marks: [], comment: "", variations: [] });
    }
  }
  return open[0];
}
