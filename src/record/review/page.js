// The page of a review. Each game is an article, and each move a button that carries its position: see move_list.rs.

import { Board, html } from "../../html/board.js";
import { Address, bindActions, byId, markCurrent, offer, showHelp, tell } from "../../html/controls.js";

/** The moves of one game. Each is known by its place among the buttons, and 0 is the start. */
class GameMoves {
  /** @param {HTMLElement} article */
  constructor(article) {
    this.article = article;
    this.title = article.querySelector("h2")?.textContent ?? "";
    this.buttons = [...article.querySelectorAll("button")].filter((button) => button.matches(".move"));
    this.main = this.lineOf(0);
    this.errors = this.main.filter((move) => this.buttons[move].matches(".error"));
  }

  /**
   * The moves that belong to the same line as this one.
   * @param {number} move
   */
  lineOf(move) {
    const line = this.buttons[move]?.dataset.line;
    return [...this.buttons.keys()].filter((other) => this.buttons[other].dataset.line === line);
  }

  /** @param {number} move */
  before(move) {
    return Number(this.buttons[move].dataset.after ?? 0);
  }

  /**
   * The moves of a turn, up to this one.
   * @param {number} move
   * @returns {number[]}
   */
  turnUpTo(move) {
    if (move === 0) return [];
    return this.beginsTurn(move) ? [move] : [...this.turnUpTo(this.before(move)), move];
  }

  /** @param {number} move */
  beginsTurn(move) {
    return "number" in this.buttons[move].dataset;
  }

  /**
   * The move of the game itself that a side line is written after.
   * @param {number} move
   */
  inGame(move) {
    return this.main.findLast((other) => other <= move) ?? 0;
  }

  /**
   * What is said of the error in whose turn or side line a move lies.
   * @param {number} move
   */
  errorNote(move) {
    const error = this.errors.find((last) => this.turnUpTo(last).includes(this.inGame(move)));
    return this.article.querySelector(`aside[data-of="${error}"]`);
  }

  /**
   * The first move of that error's refutation or better line.
   * @param {number} move
   * @param {string} kind
   */
  sideLine(move, kind) {
    const first = this.errorNote(move)?.querySelector(`.${kind} .move`);
    return first ? this.buttons.findIndex((button) => button === first) : undefined;
  }
}

// An article without its last line has been cut off.
const articles = [...document.querySelectorAll("article")];
const games = articles.filter((article) => article.querySelector(".result")).map((article) => new GameMoves(article));
const board = new Board(byId("board"));
const address = new Address();
let game = games[0];
let current = 0;

/**
 * @param {number} count
 * @param {string} thing
 */
const counted = (count, thing) => `${count || "no"} ${thing}${count === 1 ? "" : "s"}`;

function listGames() {
  const entries = games.map(({ article, title, buttons, errors }, index) => {
    const summary = buttons.length ? `${article.dataset.score?.replace("*", "no result")}, ${counted(errors.length, "error")}` : "could not be read";
    const badge = html("span", { class: buttons.length ? "badge" : "badge bad" }, summary);
    return html("li", {}, html("a", { href: `#game=${index + 1}` }, title), " ", badge);
  });
  const bad = games.filter(({ buttons }) => buttons.length === 0).length;
  byId("index").querySelector("ol")?.append(...entries);
  byId("index").querySelector("summary")?.append(counted(games.length, "game"), bad ? `, of which ${bad} could not be read` : "");
  byId("index").toggleAttribute("open", !location.hash);
  for (const id of ["index", "earlier", "later"]) byId(id).hidden = games.length < 2;
  byId("cut").hidden = Boolean(document.getElementById("complete"));
  byId("cut").textContent = `The review was stopped before its end. This page has ${counted(games.length, "game")}.`;
}

/** The current turn as far as it has gone, its value, and the state of play. */
function describe() {
  const button = game.buttons[current];
  const { value, state = "", figures } = button.dataset;
  const turn = game.turnUpTo(current).map((move) => game.buttons[move]);
  const moves = turn.length ? turn[0].dataset.number + turn.map((move) => move.textContent).join(" ") : "Start";
  const kind = button.closest(".line")?.classList[1];
  const label = kind ? { refutation: "Refutation", better: "Better line" }[kind] ?? "Variation" : value;
  const heading = html("p", {}, html("b", {}, moves));
  if (label) heading.prepend(html("span", { class: kind ? "badge warn" : "badge" }, label), " ");
  const isLast = game.lineOf(current).at(-1) === current;
  const end = isLast && button.closest(".line")?.querySelector(":scope > .end")?.textContent;
  const facts = [state, kind !== "variation" && end !== state && end, figures].filter(Boolean);
  const verdict = button.matches(".error") ? (game.errorNote(current)?.querySelector("p")?.textContent ?? "") : "";
  return [heading, html("p", { class: "muted" }, facts.join(" · ")), html("p", { class: "verdict" }, verdict)];
}

/** Where each action leads from the current move, if anywhere. */
function destinations() {
  const line = game.lineOf(current);
  const later = line.filter((move) => move > current);
  const turn = game.turnUpTo(current);
  const inGame = game.inGame(current);
  const opensVariation = (/** @type {HTMLElement} */ button, /** @type {number} */ move) =>
    button.dataset.line === String(move) && button.closest(".line")?.matches(".variation");
  const variations = [...game.buttons.keys()].filter((move) => opensVariation(game.buttons[move], move));
  return {
    start: current > 0 ? 0 : undefined,
    back: current > 0 ? game.before(current) : undefined,
    forward: later.at(0),
    end: later.at(-1),
    turnBack: current > 0 ? game.before(turn[0]) : undefined,
    turnForward: later.find((_, index) => index + 1 === later.length || game.beginsTurn(later[index + 1])),
    nextError: game.errors.find((move) => move > inGame) ?? game.errors.find((move) => move !== current),
    previousError: game.errors.findLast((move) => move < current) ?? game.errors.at(-1),
    refutation: game.sideLine(current, "refutation"),
    better: game.sideLine(current, "better"),
    variation: variations.find((move) => move > current) ?? variations.at(0),
    leave: inGame === current ? undefined : inGame,
  };
}

function draw() {
  const number = games.indexOf(game);
  const button = game?.buttons[current];
  document.body.classList.toggle("no-game", !button);
  if (!game) return;
  if (game.article.parentNode !== byId("panel")) {
    byId("panel").querySelector("article")?.remove();
    byId("panel").append(game.article);
    document.title = game.title;
    byId("title").textContent = (games.length > 1 ? `${number + 1}/${games.length} · ` : "") + game.title;
    byId("index").querySelectorAll("a").forEach((link, index) => (link.ariaCurrent = index === number ? "page" : null));
  }
  offer({ earlierGame: games[number - 1], laterGame: games[number + 1] });
  if (!button) return;
  const last = game.turnUpTo(current).map((move) => game.buttons[move].dataset.move ?? "");
  const isSeries = game.article.matches(".progressive");
  /** @type {"bad" | "best" | "played"} */
  const kind = button.matches(".error") ? "bad" : button.closest(".better") ? "best" : "played";
  const arrows = last.map((move, index) => ({ move, kind, label: isSeries ? String(index + 1) : "" }));
  const { men = "", check } = button.dataset;
  board.show({ fen: men, areas: game.article.dataset.areas, check, last, arrows: isSeries || kind !== "played" ? arrows : [] });
  byId("state").replaceChildren(...describe());
  const made = game.main.indexOf(current);
  const bars = [...game.article.querySelectorAll("button[data-made]")];
  const bar = made > 0 && bars.find((other) => Number(other.getAttribute("data-made")) >= made);
  bars.forEach((other) => other.classList.toggle("shown", other === bar));
  offer(Object.fromEntries(Object.entries(destinations()).map(([name, move]) => [name, move !== undefined])));
  markCurrent(button);
}

/**
 * @param {GameMoves | undefined} toGame
 * @param {number | undefined} move
 * @param {"jump" | "step" | "view"} change
 */
function go(toGame, move, change) {
  if (!toGame || move === undefined) return;
  game = toGame;
  current = move;
  tell();
  draw();
  address.write({ game: games.length > 1 && games.indexOf(game) + 1, move, flip: board.flipped }, change);
}

/** @param {URLSearchParams} fields */
function openAddress(fields) {
  const wanted = games[Number(fields.get("game") ?? 1) - 1];
  const move = Number(fields.get("move") ?? 0);
  const isThere = wanted && (move === 0 || move in wanted.buttons);
  tell(isThere || !game ? "" : "The link names a game or a move that this page does not have.");
  game = wanted ?? games[0];
  current = isThere ? move : 0;
  board.flipped = fields.has("flip");
  draw();
}

const STEPS = ["back", "forward", "turnBack", "turnForward"];
const KEYS = {
  Home: "start",
  ArrowLeft: "back",
  ArrowRight: "forward",
  End: "end",
  ArrowUp: "turnBack",
  ArrowDown: "turnForward",
  n: "nextError",
  p: "previousError",
  r: "refutation",
  b: "better",
  v: "variation",
  Escape: "leave",
};

/** @param {string} name */
function moveAction(name) {
  return () => {
    if (!game?.buttons.length) return;
    const move = destinations()[/** @type {keyof ReturnType<typeof destinations>} */ (name)];
    go(game, move, STEPS.includes(name) ? "step" : "jump");
  };
}

bindActions(
  {
    ...Object.fromEntries(Object.values(KEYS).map((name) => [name, moveAction(name)])),
    earlierGame: () => go(games[games.indexOf(game) - 1], 0, "jump"),
    laterGame: () => go(games[games.indexOf(game) + 1], 0, "jump"),
    flip: () => {
      board.flipped = !board.flipped;
      go(game, current, "view");
    },
    help: showHelp,
  },
  { ...KEYS, "[": "earlierGame", "]": "laterGame", f: "flip", "?": "help" },
);
byId("panel").addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  go(game, target.dataset.made ? game.main[Number(target.dataset.made)] : game.buttons.indexOf(target), "jump");
});
articles.forEach((article) => article.remove());
listGames();
address.follow(openAddress);
