// Analyse: any position, with variations, the engine's lines, the mate finder and the review of a game.

import { addressOf, gameFields, movesFields, readMoves, readStart, startFields, visit } from "../address.js";
import { html } from "../board.js";
import { GAMES } from "../games.js";
import { Position } from "../tree.js";
import { actions, button, enable, openDialog } from "../ui/dom.js";
import { copyButton, linkButton, saveButton } from "../ui/export.js";
import { gamePicker } from "../ui/game-picker.js";
import { Stage } from "../ui/stage.js";
import { openEditor } from "./editor.js";
import { EngineLines } from "./lines.js";
import { mateFinders } from "./mate.js";
import { openPaste } from "./paste.js";
import { GameReview } from "./review.js";

/** @import { Annotated, Start } from "../engine/calls.js" */
/** @import { Visit } from "../ui/stage.js" */
/** @import { Findings } from "./review.js" */

/**
 * What is too long for a link. It is kept with the page's entry in the history.
 * @typedef {object} Notes
 * @property {Annotated} game
 * @property {Findings | null} [review]
 * @property {string[]} [warnings]
 */

export class AnalyseScreen {
  name = "analyse";
  /** @type {Stage} */
  stage;
  /** @type {Pick<Annotated, "tags" | "result">} */
  #heading;
  #lines;
  #finders;
  #review;
  #promote = button("Make main line", () => this.#change(() => this.stage.current.promote(), this.stage.current), {
    class: "link",
  });
  #delete = button(
    "Delete from here",
    () => this.#change(() => this.stage.current.remove(), this.stage.current.parent),
    { class: "link" },
  );
  #edits = html("div", { class: "edits" }, this.#promote, this.#delete);

  /** @param {Visit} arrival */
  constructor(arrival) {
    /** @type {Notes | null} */
    const notes = history.state?.game ? history.state : null;
    const root = readStart(arrival.fields);
    root.comment = notes?.game.comment ?? "";
    root.addLine(notes?.game.line ?? []);
    this.#heading = { tags: notes?.game.tags ?? [], result: notes?.game.result ?? null };
    const stage = (this.stage = new Stage(arrival, this, readMoves(arrival.fields, root)));
    this.#lines = new EngineLines(stage);
    this.#finders = mateFinders(stage, this.#lines);
    for (const { element } of this.#finders) element.hidden = !root.variant.hasMateFinder;
    this.#review = new GameReview(stage, this.#lines, notes?.review ?? null);

    const tools = actions(
      button("New", () => this.#new()),
      button("Paste", () => this.#paste("")),
      button("Set up", () => this.#setUp()),
      this.#review.button,
      ...this.#finders.map(({ element }) => element),
    );
    const exports = actions(
      button("Play on", () => this.#playOn()),
      saveButton(stage, () => this.#heading),
      copyButton(stage, "FEN", () => this.#fen()),
      linkButton(stage),
    );
    stage.open(
      [tools, this.#lines.element, this.#review.element, this.#title(), stage.moveList.element, this.#edits, exports],
      [
        { key: "l", does: "the engine on or off", run: () => this.#lines.toggle() },
        { key: "p", does: "play the engine's best turn", run: () => this.#lines.play(0) },
        { key: "v", does: "the next variation", run: () => this.#nextVariation() },
        { key: "e", does: "the next error of a review", run: () => this.#review.nextError() },
        { key: "r", does: "its refutation", run: () => this.#review.refute() },
      ],
    );
    if (notes?.warnings?.length) stage.say(`Note: ${notes.warnings.join("; ")}.`);
    document.addEventListener("paste", (event) => this.#onPaste(event), { signal: arrival.signal });
  }

  fields() {
    return startFields(this.stage.root.start);
  }

  /** @returns {Notes} */
  notes() {
    const { root } = this.stage;
    const game = { ...this.#heading, start: root.game, comment: root.comment, line: root.line() };
    return { game, review: this.#review.findings };
  }

  mayMove() {
    return true;
  }

  /** @param {string[]} moves */
  onMoves(moves) {
    this.stage.go(this.stage.current.play(moves), true);
  }

  onShow() {
    const { current, root } = this.stage;
    for (const finder of this.#finders) finder.follow();
    this.#lines.follow();
    this.#review.follow();
    this.#edits.hidden = root.children.length === 0;
    enable(this.#delete, current !== root);
    enable(this.#promote, current.end !== root.end);
    enable(this.#review.button, root.children.length > 0);
    for (const { element } of this.#finders) enable(element, current.view.outcome === null);
  }

  #title() {
    const tags = new Map(this.#heading.tags.filter(([, value]) => !/^[?.]*$/.test(value)));
    const players =
      tags.has("White") || tags.has("Black") ? `${tags.get("White") ?? "?"} – ${tags.get("Black") ?? "?"}` : "";
    const parts = [GAMES[this.stage.root.start.variant].title, players, tags.get("Event"), this.#heading.result];
    return html("h2", { class: "title" }, parts.filter(Boolean).join(" · "));
  }

  #fen() {
    const { view, turn } = this.stage.current;
    return view.movesMade === 0 ? view.fen : `${view.fen} moves ${turn.map(({ move }) => move).join(",")}`;
  }

  /**
   * @param {() => void} edit
   * @param {Position | null} position Where to go afterwards.
   */
  #change(edit, position) {
    edit();
    this.stage.go(position, true);
  }

  /** Goes to the next line that branches off at the nearest fork. */
  #nextVariation() {
    const { current } = this.stage;
    const branch = current.path.findLast(({ parent }) => parent && parent.children.length > 1);
    const siblings = branch?.parent?.children ?? [];
    if (branch) this.stage.go(siblings[(siblings.indexOf(branch) + 1) % siblings.length]);
  }

  #playOn() {
    const { current } = this.stage;
    visit(addressOf("play", { ...gameFields(current), as: current.view.side }));
  }

  /** @param {Start} start */
  #begin(start) {
    visit(addressOf("analyse", { ...startFields(start), flip: this.stage.board.flipped && 1 }));
  }

  #new() {
    const picker = gamePicker(this.stage.root.start);
    openDialog("New analysis", [picker.element], "Begin", () => this.#begin(Position.first(picker.chosen()).start));
  }

  #setUp() {
    const opener = document.activeElement;
    this.#lines.pause(true);
    openEditor(this.stage, (start) => {
      if (start) return this.#begin(start);
      this.#lines.pause(false);
      this.stage.draw();
      if (opener instanceof HTMLElement) opener.focus();
    });
  }

  /** @param {string} text */
  #paste(text) {
    openPaste(this.stage.root.game, text, (game, warnings) => {
      const root = Position.first(game.start);
      root.addLine(game.line);
      /** @type {Notes} */
      const notes = { game, warnings };
      visit(addressOf("analyse", { ...startFields(root.start), ...movesFields(root, root.end) }), notes);
    });
  }

  /** @param {ClipboardEvent} event */
  #onPaste(event) {
    if (this.stage.isBorrowed || (event.target instanceof Element && event.target.closest("input, dialog"))) return;
    event.preventDefault();
    this.#paste(event.clipboardData?.getData("text") ?? "");
  }
}
