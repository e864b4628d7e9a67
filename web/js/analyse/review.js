// The review of a game: its graph, its errors, and their refutations as variations.

import { html } from "../board.js";
import { callApart, filesFor, loadBook } from "../engine/engine.js";
import { button, card } from "../ui/dom.js";
import { LAST_SIGN } from "../ui/move-list.js";
import { counted, lineText } from "../words.js";
import { graph } from "./graph.js";

/** @import { TurnReview } from "../engine/calls.js" */
/** @import { Position } from "../tree.js" */
/** @import { Stage } from "../ui/stage.js" */
/** @import { ReviewedTurn } from "./graph.js" */
/** @import { EngineLines } from "./lines.js" */

/** The milliseconds for each turn. A series needs more than a single move does. */
const SERIES_MS = 1000;
const MOVE_MS = 150;
const MARKS = /** @type {Record<string, number>} */ ({ "?": 2, "??": 4 });

/** @typedef {{ moves: string, turns: TurnReview[] }} Findings What was found, and in which game. */

export class GameReview {
  element = card("Review");
  button = button("Review", () => this.#task.start((signal) => this.#run(signal)));
  /** @type {Findings | null} */
  findings = null;
  /** @type {ReviewedTurn[]} */
  #errors = [];
  /** @type {ReturnType<typeof graph> | null} */
  #graph = null;
  #body = html("div");
  #stage;
  #lines;
  #task;

  /**
   * @param {Stage} stage
   * @param {EngineLines} lines
   * @param {Findings | null} findings Of an earlier visit.
   */
  constructor(stage, lines, findings) {
    this.#stage = stage;
    this.#lines = lines;
    this.#task = stage.task();
    this.element.append(this.#body);
    this.element.hidden = true;
    if (findings) this.#show(findings);
  }

  follow() {
    this.#graph?.mark(this.#stage.current);
  }

  /** Goes to the next error, or from the last to the first. */
  nextError() {
    const made = this.#stage.current.path.length;
    const error = this.#errors.find(({ end }) => end.path.length > made) ?? this.#errors[0];
    if (error) this.#goTo(error);
  }

  /** Plays out the refutation of the error on the board. */
  refute() {
    const error = this.#errors.find(({ end }) => end === this.#stage.current);
    if (error) this.#playOut(error.end, error.review.refutation);
  }

  /** @param {AbortSignal} signal */
  async #run(signal) {
    const { game, variant, path } = this.#stage.root.end;
    const total = path.filter(({ step }) => step?.opensTurn).length;
    const progress = html("progress", { max: total + 1, value: 0, "aria-label": "Review" });
    const status = html("span", { class: "muted" });
    this.#body.replaceChildren(
      html(
        "div",
        { class: "row" },
        progress,
        button("Stop", () => this.#task.stop()),
      ),
      status,
    );
    this.findings = null;
    this.#errors = [];
    this.element.hidden = false;
    this.element.scrollIntoView({ block: "nearest" });
    this.#lines.pause(true);
    signal.addEventListener("abort", () => {
      this.element.hidden = !this.findings;
      this.#lines.pause(false);
    });
    if (variant.hasBook) await loadBook(signal, (text) => (status.textContent = text));
    const onProgress = (/** @type {number} */ searched) => {
      progress.value = searched;
      status.textContent = searched < total ? `Turn ${searched} of ${total}` : "Looking closer at the errors…";
    };
    onProgress(0);
    const search = { game, movetime: variant.isProgressive ? SERIES_MS : MOVE_MS, withBook: variant.hasBook };
    const turns = await callApart("review", search, { signal, files: filesFor(search), onProgress });
    this.#show({ moves: game.moves, turns });
    for (const { review, end } of this.#errors) {
      end.marks = [MARKS[review.sign], ...end.marks.filter((mark) => mark > LAST_SIGN)];
      if (!end.comment.includes(review.sentence)) end.comment = `${end.comment} ${review.sentence}`.trim();
      end.turnStart.play(review.better);
      this.#addRefutation(end, review.refutation);
    }
    this.#stage.save();
    this.#stage.draw();
    this.#stage.say(`The review has found ${counted(this.#errors.length, "error")}.`);
  }

  /**
   * After the last move of the game it would become part of that, so there it waits to be asked for.
   * @param {Position} end
   * @param {string[]} refutation
   */
  #addRefutation(end, refutation) {
    const first = end.children[0];
    if (!first) return;
    let at = end;
    const shared = refutation.findIndex((move) => (at = at.children[0])?.step?.move !== move);
    if (shared >= 0 && at) end.play(refutation);
  }

  /** @param {Findings} findings */
  #show(findings) {
    const { path } = this.#stage.root.play(findings.moves.split(" "));
    let made = 0;
    const turns = findings.turns.map((review) => ({ review, end: path[(made += review.length) - 1] }));
    this.findings = findings;
    this.#errors = turns.filter(({ review }) => review.sign);
    this.#graph = graph(turns, (position) => this.#stage.go(this.#rejoined(position)));
    const caption = this.#stage.root.variant.isProgressive
      ? "Proven: up if White wins, down if Black does, both ways for a draw. Red marks an error."
      : "Up is good for White, down for Black. Red marks an error.";
    const errors = this.#errors.map((error) => this.#describe(error));
    const list = errors.length > 0 ? html("ul", { class: "errors" }, ...errors) : html("p", {}, "No error was found.");
    this.#body.replaceChildren(this.#graph.element, html("p", { class: "explanation" }, caption), list);
    this.element.hidden = false;
  }

  /** @param {ReviewedTurn} error */
  #describe(error) {
    const { review, end } = error;
    const turn = button(lineText(end.turn, end.variant.isProgressive) + review.sign, () => this.#goTo(error), {
      class: "link error",
    });
    const refutation = button("Refutation", () => this.#playOut(end, review.refutation), { class: "link" });
    const better = button("Better", () => this.#playOut(end.turnStart, review.better), { class: "link" });
    return html("li", {}, turn, ` ${review.sentence} `, review.refutation.length > 0 ? refutation : "", " ", better);
  }

  /**
   * The same position in the game as it is now, from which the visitor may have deleted it.
   * @param {Position} position
   */
  #rejoined(position) {
    return this.#stage.root.play(position.path.flatMap(({ step }) => step?.move ?? []));
  }

  /** @param {ReviewedTurn} error */
  #goTo({ review, end }) {
    this.#stage.go(this.#rejoined(end));
    this.#stage.say(review.sentence, "bad");
  }

  /**
   * @param {Position} from
   * @param {string[]} moves
   */
  #playOut(from, moves) {
    this.#stage.go(this.#rejoined(from));
    this.#stage.element.scrollIntoView();
    this.#stage.playOut(this.#stage.current.play(moves));
  }
}
