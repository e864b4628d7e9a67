// Taking a game away: as a file of PGN, or on the clipboard.

import { html } from "../board.js";
import { ask } from "../engine/rules.js";
import { button } from "./dom.js";

/** @import { Annotated } from "../engine/calls.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @param {Stage} stage
 * @param {() => Pick<Annotated, "tags" | "result">} heading
 */
export function saveButton({ root }, heading) {
  return button("Save PGN", () => {
    const pgn = ask("pgn", { ...heading(), start: root.game, comment: root.comment, line: root.line() });
    const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
    html("a", { href, download: `${root.start.variant}.pgn` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

/**
 * @param {Stage} stage
 * @param {string} what
 * @param {() => string} text
 */
export function copyButton(stage, what, text) {
  return button(`Copy ${what}`, async () => {
    try {
      await navigator.clipboard.writeText(text());
      stage.say(`The ${what} has been copied.`, "good");
    } catch {
      stage.say(`The browser does not allow copying. The ${what} is ${text()}`);
    }
  });
}

/** @param {Stage} stage */
export function linkButton(stage) {
  return copyButton(stage, "link", () => {
    stage.save();
    return location.href;
  });
}
