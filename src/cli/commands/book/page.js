// The page of `book --html`: the reader tries any turn, and the winner answers.

import { Board, html } from "../../../html/board.js";
import { Address, bindActions, byId, markCurrent, offer, showHelp, tell } from "../../../html/controls.js";
import { anyTurn, firstStep, listsIn, namesOf, ownAnswer, provenTurn, start, stepAfter, toughestDefence } from "./proofs.js";
import { algebraic, coordinates, legalMoves, outcome, sideToMove, writeFen } from "./rules.js";

/** @typedef {import("./rules.js").Position} Position */
/** @typedef {import("./proofs.js").Step} Step */

/** The milliseconds between the moves of a turn that the page plays. */
const PACE = 450;

const board = new Board(byId("board"), { onMove: (move) => tryMoves([move]), onRefuse: explain });
const address = new Address();
/** The moves that have been made, and then the best play to the end of the game, as far as the page has it. */
let line = [firstStep];
/** The step that is shown, and the one that the page is playing its way to. */
let at = 0;
let goal = 0;
let timer = 0;

const lastStep = () => line[line.length - 1];

/**
 * Makes the line go on from a step with these moves, as far as they are legal. Returns where that ends.
 * @param {number} from
 * @param {string[]} moves
 */
function lay(from, moves) {
  let index = from;
  for (const move of moves) {
    if (line[index + 1]?.move !== move) {
      const step = stepAfter(line[index], move);
      if (!step) break;
      line = [...line.slice(0, index + 1), step];
    }
    index += 1;
  }
  return index;
}

/** @param {Step} step */
const bestTurn = (step) => provenTurn(step) ?? toughestDefence(step);

function layBestPlay() {
  for (let turn = bestTurn(lastStep()); turn; turn = bestTurn(lastStep())) lay(line.length - 1, turn);
}

/**
 * Shows one step, and plays on from there to another.
 * @param {number} first
 * @param {number} last
 */
function playOut(first, last) {
  clearTimeout(timer);
  at = first;
  goal = last;
  draw();
  if (at < goal) timer = setTimeout(() => playOut(at + 1, goal), PACE);
}

/**
 * @param {number} index
 * @param {"jump" | "step" | "view"} change
 * @param {number} first An earlier step, from which the moves are played out.
 */
function go(index, change, first = index) {
  if (!line[index]) return;
  tell();
  playOut(first, index);
  address.write({ moves: line.slice(1, index + 1).map(({ move }) => move).join(), flip: board.flipped }, change);
}

/**
 * Plays moves of the side to move. If that ends its turn, and the other side has a proven one, that follows.
 * @param {string[] | null} moves
 */
function tryMoves(moves) {
  if (!moves?.length) return;
  const from = goal;
  const end = lay(from, moves);
  const hasEnded = line[end].position.series > line[from].position.series;
  const answered = lay(end, (hasEnded && provenTurn(line[end])) || []);
  layBestPlay();
  go(answered, "jump", from + 1);
}

/** Why a move was refused. */
function explain() {
  const captures = legalMoves(line[at].position).filter((move) => move.takes);
  const names = captures.map((move) => algebraic(line[at].position, move));
  if (names.length) tell(`Capture is compulsory: ${names.join(", ")}.`);
}

/** @param {Step} step */
function verdict({ position, claims }) {
  const ended = outcome(position);
  const win = claims.find(({ by }) => by);
  if (ended) return ended.text;
  if (win) return `Proven: ${win.side} wins, by series ${win.by}.`;
  if (claims.length) return claims.length > 1 ? "Proven: a draw." : `Proven: ${claims[0].side} does not lose.`;
  if (position.made) return "Finish the series to see what is proven.";
  return listsIn(position) ? "This position is open." : "This page has no proof for this position.";
}

/**
 * The steps of the series that the move of a step belongs to, up to that one.
 * @param {number} index
 */
function seriesSoFar(index) {
  const series = line[index].before?.position.series;
  return line.slice(1, index + 1).filter(({ before }) => before?.position.series === series);
}

/** @param {Position} position */
const numberOf = (position) => `${position.series}${position.made ? "..." : "."}\u00a0`;

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Record<string, string | number>} attributes
 */
function button(label, action, attributes = {}) {
  const element = html("button", attributes, label);
  element.addEventListener("click", action);
  return element;
}

function drawScore() {
  const rows = [html("p", { class: "muted" }, start.score)];
  const moves = line.map(({ before, name }, index) => {
    const move = button(name, () => go(index, "jump"), { class: index > goal ? "move ahead" : "move", tabindex: -1 });
    if (!before) return undefined;
    const begins = index === 1 || !before.position.made;
    // The series that lie ahead run on, to leave room for the reader's choices.
    if (begins && !rows[rows.length - 1].matches(".ahead")) rows.push(html("p", index > goal ? { class: "ahead" } : {}));
    rows[rows.length - 1].append(html("span", { class: "numbered" }, begins ? numberOf(before.position) : "", move), " ");
    return move;
  });
  const ended = line.length > 1 && outcome(lastStep().position);
  byId("score").replaceChildren(...rows, html("p", { class: "muted" }, ended ? ended.text : ""));
  byId("score").hidden = line.length === 1 && !start.score;
  return moves[at];
}

/**
 * A heading and a button for each of some turns, unless there are none.
 * @param {string} title
 * @param {{label: string, moves: string[]}[]} turns
 */
function choices(title, turns) {
  const sorted = turns.toSorted((a, b) => a.label.localeCompare(b.label));
  const buttons = sorted.map(({ label, moves }) => button(label, () => tryMoves(moves)));
  return turns.length ? [html("h2", {}, title), html("div", { class: "row" }, ...buttons)] : [];
}

/** What the book says of the turns here, or how to learn more. */
function notes() {
  const { position, claims } = line[at];
  const lists = listsIn(position);
  const answer = ownAnswer(position);
  if (lists) {
    const listed = (/** @type {string[][]} */ turns, /** @type {boolean} */ withValues) =>
      turns.map(([turn, value]) => {
        const moves = turn.split(",");
        return { label: namesOf(position, moves) + (withValues && value !== "open" ? `: ${value}` : ""), moves };
      });
    const count = `${lists.lost.toLocaleString("en")} of ${lists.all.toLocaleString("en")} turns are proven to lose.`;
    const won = choices("Proven to win", listed(lists.won, false));
    return [html("p", {}, count), ...won, ...choices("Not refuted", listed(lists.open, true))];
  }
  if (answer?.turn.length === 0) {
    return [html("p", {}, "A bishop that can never be taken keeps its side from winning, so the proof ends here.")];
  }
  const isMissing = claims.some(({ side }) => side === sideToMove(position));
  if (position.made || outcome(position) || answer || (claims.length && !isMissing)) return [];
  const moves = [start.score, start.moves.replaceAll(",", " "), ...line.slice(1, at + 1).map(({ name }) => name)];
  const words = [isMissing ? "slavina book --html" : "slavina solve", start.flags, `--moves "${moves.filter(Boolean).join(" ")}"`];
  const command = words.filter(Boolean).join(" ") + (isMissing ? " > next.html" : "");
  const text = isMissing ? "The answer did not fit into this page. For a page that has it:" : "To look for a proof:";
  return [html("p", {}, text), html("code", { id: "command" }, command)];
}

function draw() {
  const step = line[at];
  const { position } = step;
  const isOver = Boolean(outcome(position));
  const legal = isOver || at < goal ? [] : legalMoves(position);
  const compulsory = legal.some((move) => move.takes);
  const series = seriesSoFar(at);
  const last = series.map(({ move }) => move);
  const arrows = last.map((move, index) => ({ move, label: String((series[index].before?.position.made ?? 0) + 1) }));
  board.show({ fen: writeFen(position), last, arrows, moves: legal.map(coordinates), compulsory });

  const played = series[0]?.before ? numberOf(series[0].before.position) + series.map(({ name }) => name).join(" ") : "";
  const due = `${sideToMove(position)} ${compulsory ? "must capture:" : "to play"} move ${position.made + 1} of ${position.series}`;
  byId("status").textContent = verdict(step);
  byId("played").textContent = played;
  byId("due").textContent = isOver ? "" : due;
  byId("state").ariaBusy = String(at < goal);

  const hadFocus = byId("choices").contains(document.activeElement);
  const moves = legal.map((move) => ({ label: algebraic(position, move), moves: [coordinates(move)] }));
  byId("choices").replaceChildren(...(at < goal ? [] : notes()), ...choices(compulsory ? "Compulsory captures" : "Moves", moves));
  if (hadFocus) byId("choices").focus({ preventScroll: true });
  const end = line[goal];
  byId("best").textContent = provenTurn(end) ? "Play the proven turn" : "Toughest defence";
  offer({ start: at, back: at, forward: line[at + 1], end: line[at + 1], best: bestTurn(end), random: !outcome(end.position) });
  markCurrent(drawScore());
}

/** @param {URLSearchParams} fields */
function openAddress(fields) {
  const moves = (fields.get("moves") ?? "").split(",").filter(Boolean);
  const index = lay(0, moves);
  layBestPlay();
  board.flipped = fields.has("flip");
  playOut(index, index);
  tell(index < moves.length ? `The link has a move that cannot be played here: ${moves[index].slice(0, 40)}` : "");
}

bindActions(
  {
    start: () => go(0, "jump"),
    back: () => go(at - 1, "step"),
    forward: () => go(at + 1, "step"),
    end: () => go(line.length - 1, "jump"),
    turnBack: () => go(at - Math.max(1, seriesSoFar(at).length), "step"),
    turnForward: () => go(line.findIndex((step, index) => index > at && (!step.position.made || !line[index + 1])), "step"),
    best: () => tryMoves(bestTurn(line[goal])),
    random: () => tryMoves(anyTurn(line[goal].position, Math.random)),
    flip: () => {
      board.flipped = !board.flipped;
      go(goal, "view");
    },
    help: showHelp,
  },
  {
    Home: "start",
    ArrowLeft: "back",
    ArrowRight: "forward",
    End: "end",
    ArrowUp: "turnBack",
    ArrowDown: "turnForward",
    t: "best",
    r: "random",
    f: "flip",
    "?": "help",
  },
);
address.follow(openAddress);
