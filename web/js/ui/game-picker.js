// The choice of a game and, in Guschess, of its layout.

import { html } from "../board.js";
import { catalogue, variantNamed } from "../engine/rules.js";
import { GAMES } from "../games.js";
import { capitalised } from "../words.js";
import { field, select } from "./dom.js";

/** @import { Start } from "../engine/calls.js" */

const OWN = "own";

/** @param {Start} start What is chosen at first. */
export function gamePicker({ variant, areas }) {
  const { layouts, variants } = catalogue;
  const isOwn = Boolean(areas) && !layouts.includes(areas ?? "");
  const game = select(
    "Game",
    variants.map(({ name }) => [name, GAMES[name].title]),
    variant,
  );
  const named = layouts.map((name) => /** @type {[string, string]} */ ([name, capitalised(name)]));
  const layout = select("Layout", [...named, [OWN, "Your own…"]], isOwn ? OWN : (areas ?? layouts[0]));
  const own = html("input", { placeholder: "a2-b3 a6-b7 d4-d5", autocapitalize: "off", spellcheck: "false" });
  own.value = isOwn ? (areas ?? "") : "";
  const aim = html("p", { class: "explanation" });
  const layoutField = field("Layout", layout);
  const ownHelp = "Name each area by two corners. It is 1×2, 2×1 or 2×2, and both sides must get the same.";
  const ownField = html("div", {}, field("Areas", own), html("p", { class: "explanation" }, ownHelp));
  const element = html("div", {}, field("Game", game), aim, layoutField, ownField);
  const update = () => {
    aim.textContent = GAMES[game.value].aim;
    layoutField.hidden = !variantNamed(game.value).hasAreas;
    ownField.hidden = layoutField.hidden || layout.value !== OWN;
  };
  element.addEventListener("change", update);
  update();
  /** @returns {Start} */
  const chosen = () => {
    const areas = layout.value === OWN ? own.value : layout.value;
    return { variant: game.value, areas: layoutField.hidden ? null : areas };
  };
  return { element, chosen };
}
