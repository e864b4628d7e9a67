// The rules of a game, and the keys, for the panel beside the board.

import { html } from "../board.js";
import { GAMES } from "../games.js";

/** @typedef {{ key: string, does: string, run: () => void }} Shortcut */

/** What a visitor has folded away stays so from screen to screen. */
let areRulesOpen = true;

/** @param {string} variant */
export function rulesCard(variant) {
  const { title, rules } = GAMES[variant];
  const list = html("ul", {}, ...rules.map((rule) => html("li", {}, rule)));
  const details = html("details", { class: "card rules" }, html("summary", {}, `Rules of ${title}`), list);
  details.open = areRulesOpen;
  details.addEventListener("toggle", () => (areRulesOpen = details.open));
  return details;
}

/** @param {Shortcut[]} shortcuts */
export function keysCard(shortcuts) {
  const keys = [
    ["← →", "a move back or on; with Shift, a turn"],
    ["Home End", "the start or the end"],
    ...shortcuts.map(({ key, does }) => [key.toUpperCase(), does]),
  ];
  const rows = keys.flatMap(([names, does]) => [
    html("dt", {}, ...names.split(" ").flatMap((name) => [html("kbd", {}, name), " "])),
    html("dd", {}, does),
  ]);
  const onBoard =
    "On the board, the arrows go from square to square, Enter picks a man up and puts him down, M finds the next " +
    "legal move, and Escape cancels.";
  return html(
    "details",
    { class: "card keys" },
    html("summary", {}, "Keys"),
    html("dl", {}, ...rows),
    html("p", {}, onBoard),
  );
}
