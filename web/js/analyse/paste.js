// Reading a FEN, a score or a file of games.

import { html } from "../board.js";
import { callApart } from "../engine/engine.js";
import { field, openDialog, select } from "../ui/dom.js";
import { gamePicker } from "../ui/game-picker.js";

/** @import { Annotated, Game, ReadGame } from "../engine/calls.js" */

/**
 * Asks for a text, and if that has several games, for one of them.
 * @param {Game} game Its variant is offered for a text that names none, and its start is tried too.
 * @param {string} pasted
 * @param {(game: Annotated, warnings: string[]) => void} onGame
 */
export function openPaste(game, pasted, onGame) {
  const placeholder = "1. b3 2. c5 c4 3. b:c4 Bb2 B:g7";
  const text = html("textarea", {
    rows: 5,
    placeholder,
    autocapitalize: "off",
    spellcheck: "false",
    "aria-label": "FEN or moves",
  });
  text.value = pasted;
  const file = html("input", { type: "file" });
  const help = html("p", { class: "muted" }, "Paste a FEN, PGN, or a score as people type it.");
  const picker = gamePicker(game);
  const found = html("div");
  /** @type {(() => ReadGame) | null} */
  let chosen = null;
  const forget = () => {
    chosen = null;
    found.replaceChildren();
  };
  text.addEventListener("input", forget);
  picker.element.addEventListener("change", forget);
  file.addEventListener("change", async () => {
    text.value = (await file.files?.[0]?.text()) ?? text.value;
    forget();
  });

  const parts = [help, text, field("Or a file", file), picker.element, found];
  openDialog("Open a game or a position", parts, "Open", async (signal) => {
    if (!chosen) {
      const start = picker.chosen();
      const fen = start.variant === game.variant ? game.fen : null;
      const request = { game: { ...start, fen, moves: "" }, text: text.value.toWellFormed() };
      const { games, hasMore } = await callApart("read", request, { signal });
      if (games.length === 0) throw new Error("the text has no FEN and no moves");
      const names = games.map(
        ({ title, error }, index) => `${index + 1}. ${title ?? "A game"}${error ? " (faulty)" : ""}`,
      );
      const list = select(
        "Found",
        names.map((name, index) => [String(index), name]),
        "0",
      );
      chosen = () => games[Number(list.value)];
      if (games.length > 1) {
        const count = hasMore ? `These are the first ${games.length} games.` : `The text has ${games.length} games.`;
        found.replaceChildren(html("p", {}, `${count} Choose one.`), field("Found", list));
        list.focus();
        return false;
      }
    }
    const read = chosen();
    if (!read.game) throw new Error(read.error);
    onGame(read.game, read.warnings ?? []);
  });
}
