// Who plays a game and on what clock, and the form that begins a new one.

import { addressOf, readChoice, readNumber, startFields, visit } from "../address.js";
import { html } from "../board.js";
import { callApart, filesFor } from "../engine/engine.js";
import { Position } from "../tree.js";
import { field, openDialog, select } from "../ui/dom.js";
import { gamePicker } from "../ui/game-picker.js";
import { recall, remember } from "../ui/storage.js";

/** @import { Side, Start } from "../engine/calls.js" */

/**
 * @typedef {object} Players
 * @property {number | null} level The engine's, or null in a game between friends.
 * @property {Side} side The visitor's, which is shown at the bottom.
 */

export const FULL_LEVEL = 20;
const USUAL_LEVEL = 3;
const CLOCKS = ["1+0", "3+2", "5+3", "10+5", "15+10", "30+20"];

/**
 * @param {URLSearchParams} fields
 * @returns {Players}
 */
export function readPlayers(fields) {
  const isFriend = readChoice(fields, "against", ["friend"]);
  return {
    level: isFriend ? null : (readNumber(fields, "level", FULL_LEVEL) ?? USUAL_LEVEL),
    side: readChoice(fields, "as", ["white", "black"]) ?? "white",
  };
}

/** @param {Players} players */
export function playersFields({ level, side }) {
  return { against: level === null && "friend", level, as: side === "black" && side };
}

/**
 * @param {string} label
 * @param {[string, string][]} options Each value, with its text.
 * @param {string} value
 */
function choice(label, options, value) {
  const inputs = options.map(([value]) => html("input", { type: "radio", name: label, value }));
  inputs.forEach((input) => (input.checked = input.value === value));
  const labels = inputs.map((input, index) => html("label", {}, input, options[index][1]));
  const group = html("span", { class: "choice", role: "radiogroup", "aria-label": label }, ...labels);
  const element = html("div", { class: "field" }, html("span", {}, label), group);
  return { element, value: () => inputs.find((input) => input.checked)?.value };
}

/** @param {number} level */
function levelName(level) {
  const names = ["beginner", "casual", "practised", "strong", "very strong", "full strength"];
  return `${level}, ${names[Math.floor(level / 4)]}`;
}

/**
 * Asks for the settings of a new game, and goes to its address.
 * @param {Start} start
 * @param {Players} players
 * @param {string} control Of the clock, or empty.
 */
export function openNewGame(start, players, control) {
  const game = gamePicker(start);
  const isFriend = players.level === null;
  const opponent = choice(
    "Opponent",
    [
      ["engine", "Slavina"],
      ["friend", "A friend"],
    ],
    isFriend ? "friend" : "engine",
  );
  const level = html("input", { type: "range", min: 0, max: FULL_LEVEL, value: players.level ?? USUAL_LEVEL });
  const levelText = html("span", { class: "level", "aria-hidden": "true" });
  const levelField = field("Level", level, levelText);
  const colour = choice(
    "Colour",
    [
      ["white", "White"],
      ["black", "Black"],
      ["any", "Random"],
    ],
    players.side,
  );
  const controls = [...new Set([...CLOCKS, control])].filter(Boolean);
  const describe = (/** @type {string} */ it) => `${it.replace("+", " min + ")} s a turn`.replace(" + 0 s a turn", "");
  const clocks = controls.map((it) => /** @type {[string, string]} */ ([it, describe(it)]));
  const clock = select("Clock", [["", "None"], ...clocks], control);
  const from = choice(
    "Start",
    [
      ["usual", "Usual"],
      ["fair", "Fair"],
    ],
    recall("start") === "fair" ? "fair" : "usual",
  );
  const fairHelp = "A fair start lies a few turns into the game, where neither side is known to win.";
  const status = html("p", { class: "explanation", role: "status" }, fairHelp);
  const parts = [
    game.element,
    opponent.element,
    levelField,
    colour.element,
    field("Clock", clock),
    from.element,
    status,
  ];
  const form = html("div", {}, ...parts);
  const update = () => {
    levelField.hidden = opponent.value() === "friend";
    levelText.textContent = level.ariaValueText = levelName(level.valueAsNumber);
  };
  form.addEventListener("input", update);
  update();

  openDialog("New game", [form], "Play", async (signal) => {
    let { game: chosen } = Position.first(game.chosen());
    remember("start", from.value() ?? "");
    if (from.value() === "fair") {
      status.textContent = "Looking for a fair start…";
      const request = { game: chosen, seed: Math.floor(Math.random() * 2 ** 32) };
      chosen = await callApart("fairStart", request, { signal, files: filesFor(request) });
    }
    const isWhite = colour.value() === "any" ? Math.random() < 0.5 : colour.value() === "white";
    const who = playersFields({
      level: levelField.hidden ? null : level.valueAsNumber,
      side: isWhite ? "white" : "black",
    });
    visit(addressOf("play", { ...startFields(chosen), ...who, clock: clock.value }));
  });
}
