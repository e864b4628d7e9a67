// The engine's best lines for the position on the board. What is proven is kept apart from what is estimated.

import { html } from "../board.js";
import { BOOK, engine, loadBook } from "../engine/engine.js";
import { isDownloaded } from "../engine/files.js";
import { button, select } from "../ui/dom.js";
import { arrowsOf } from "../ui/stage.js";
import { recall, remember } from "../ui/storage.js";
import { counted, lineText, valueText } from "../words.js";

/** @import { Line, Report } from "../engine/calls.js" */
/** @import { Position } from "../tree.js" */
/** @import { Stage } from "../ui/stage.js" */

/** The milliseconds of each search. The first are brief, so that stepping through a game need not end the worker. */
const ROUNDS_MS = [200, 500, 20_000];
const DEEPER_MS = 300_000;
const COUNTS = ["1", "2", "3", "4", "5"];
const SHORT = new Intl.NumberFormat("en", { notation: "compact" });

export class EngineLines {
  #isOn = html("input", { type: "checkbox", role: "switch" });
  #count = select(
    "Number of lines",
    COUNTS.map((count) => [count, counted(Number(count), "line")]),
    recall("lines") ?? "3",
  );
  #verdict = html("span", { class: "verdict" });
  #effort = html("span");
  #deeper = button("Search longer", () => this.#search([DEEPER_MS]), { class: "link" });
  #list = html("div", { class: "lines" });
  #footer = html("p", { class: "effort muted" }, this.#effort, " ", this.#deeper);
  /** @type {Line[]} */
  #lines = [];
  /** @type {Position | null} What is being searched. */
  #position = null;
  #isPaused = false;
  #stage;
  #task;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#task = stage.task();
    this.#isOn.checked = recall("engine") !== "off";
    const head = html("div", { class: "head" }, html("label", {}, this.#isOn, "Engine"), this.#count);
    this.element = html("section", { class: "card engine", "aria-label": "Engine" }, head, this.#list, this.#footer);
    stage.state.append(html("p", { class: "value" }, this.#verdict));
    head.addEventListener("change", () => {
      remember("engine", this.#isOn.checked ? "on" : "off");
      remember("lines", this.#count.value);
      this.#restart();
    });
  }

  /** Searches the position on the board, unless that is being done. */
  follow() {
    if (this.#position !== this.#stage.current) this.#restart();
  }

  toggle() {
    this.#isOn.click();
  }

  /** @param {boolean} isPaused Whether something else needs the processor or the board. */
  pause(isPaused) {
    this.#isPaused = isPaused;
    this.#restart();
  }

  /** @param {number} index */
  play(index) {
    const line = this.#lines[index];
    if (line && this.#position) this.#stage.go(this.#position.play(line.turn), true);
  }

  #restart() {
    const position = (this.#position = this.#stage.current);
    const isWanted = this.#isOn.checked && !this.#isPaused && position.view.outcome === null;
    this.#task.stop();
    this.#lines = [];
    this.#verdict.replaceChildren();
    this.#stage.point([]);
    this.#list.hidden = this.#footer.hidden = !isWanted;
    // The rows stay, so that nothing below them jumps and the keyboard keeps its place.
    const count = Number(this.#count.value);
    while (this.#list.children.length > count) this.#list.lastChild?.remove();
    for (let index = this.#list.children.length; index < count; index++) {
      this.#list.append(button("", () => this.play(index)));
    }
    this.#drawRows(position);
    if (isWanted) this.#search(ROUNDS_MS);
  }

  /** @param {number[]} rounds */
  #search(rounds) {
    const position = this.#stage.current;
    const { game, variant } = position;
    const lines = Number(this.#count.value);
    this.#deeper.hidden = true;
    this.#effort.textContent = "Searching…";
    this.#task.start(async (signal) => {
      let nodes = 0;
      for (const [round, movetime] of rounds.entries()) {
        // The first round gives the visitor something to look at while the book comes.
        if (variant.hasBook && round > 0) await loadBook(signal, (text) => (this.#effort.textContent = text));
        const withBook = variant.hasBook && isDownloaded(BOOK);
        const onProgress = (/** @type {Report} */ report) => report.nodes > nodes && this.#show(position, report);
        const report = await engine.search({ game, movetime, lines, withBook }, { signal, onProgress });
        nodes = report.nodes;
        this.#show(position, report);
        if (report.value.isProven && report.lines.every((line) => line.value.isProven)) return;
      }
      this.#deeper.hidden = false;
    });
  }

  /**
   * @param {Position} position
   * @param {Report} report
   */
  #show(position, { value, lines, depth, nodes, seconds }) {
    // On a slow device the first round may end before it has searched anything.
    if (depth === 0 && !value.isProven) return;
    this.#lines = lines;
    const kind = html(
      "span",
      { class: value.isProven ? "badge good" : "badge" },
      value.isProven ? "Proven" : "Estimate",
    );
    const best = lineText(lines[0]?.steps.slice(0, lines[0].turn.length) ?? [], position.variant.isProgressive);
    this.#verdict.replaceChildren(
      kind,
      " ",
      html("b", {}, valueText(value, position)),
      " ",
      html("span", { class: "muted" }, best),
    );
    const speed = seconds > 0.1 ? `, ${SHORT.format(nodes / seconds)} a second` : "";
    this.#effort.textContent = `Depth ${depth}, ${SHORT.format(nodes)} nodes${speed}. Plus is good for White.`;
    this.#drawRows(position);
    this.#stage.point(arrowsOf(lines[0]?.turn ?? [], "best"));
  }

  /** @param {Position} position */
  #drawRows(position) {
    [...this.#list.children].forEach((row, index) => {
      const line = this.#lines[index];
      row.ariaLabel = line ? null : "No line";
      if (!line) return row.replaceChildren();
      const { value, steps, isSafe } = line;
      const label = valueText(value, position);
      const kind = value.isProven ? `proven ${value.winner ?? "draw"}` : "estimate";
      const badge = html("span", { class: kind }, value.isProven ? `Proven: ${label}` : `≈ ${label}`);
      const isOpen = position.variant.hasMateFinder && !value.isProven;
      const safety = isOpen ? html("span", { class: "badge" }, isSafe ? "allows no mate" : "may allow a mate") : "";
      const text = lineText(steps, position.variant.isProgressive);
      row.setAttribute("title", text);
      row.replaceChildren(html("span", {}, badge, safety, " ", text));
    });
  }
}
