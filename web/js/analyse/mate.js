// The mate finder of progressive chess.

import { callApart } from "../engine/engine.js";
import { button } from "../ui/dom.js";
import { capitalised, lineText } from "../words.js";

/** @import { Stage } from "../ui/stage.js" */
/** @import { EngineLines } from "./lines.js" */

const SEARCH_MS = 30_000;
const NONE_FOUND = `No mate was found in ${SEARCH_MS / 1000} seconds, but there may be one.`;

/**
 * The buttons that look for a mate in the series under way, which is added to the game, and for one that is threatened.
 * @param {Stage} stage
 * @param {EngineLines} lines
 */
export function mateFinders(stage, lines) {
  /** @param {AbortSignal} signal */
  async function findMate(signal) {
    const searched = stage.current;
    const side = capitalised(searched.view.side);
    stage.say("Looking for a mate in this series…", "busy");
    const mate = await callApart("mate", { game: searched.game, movetime: SEARCH_MS }, { signal });
    if (mate.exists === null) return stage.say(NONE_FOUND);
    if (!mate.exists) return stage.say(`Proven: ${side} has no mate in this series.`);
    searched.play(mate.steps.map(({ move }) => move));
    stage.save();
    stage.draw();
    const remarks = [mate.isShortest && "None is shorter.", mate.isItalian && "Each way out would check too early."];
    stage.say([`${side} mates: ${lineText(mate.steps, true)}.`, ...remarks].filter(Boolean).join(" "), "good");
  }

  return [searchButton("Find a mate", stage, lines, findMate), threatFinder(stage, lines)];
}

/**
 * A button that says which mate the other side would have if the series ended here.
 * @param {Stage} stage
 * @param {EngineLines | null} lines
 */
export function threatFinder(stage, lines) {
  return searchButton("Threat", stage, lines, async (signal) => {
    const { game, view } = stage.current;
    const other = view.side === "white" ? "Black" : "White";
    if (view.check) return stage.say("The check must be answered first. Ask again after that move.");
    stage.say("Looking for a threat…", "busy");
    const mate = await callApart("threat", { game, movetime: SEARCH_MS }, { signal });
    if (mate.exists === null) return stage.say(NONE_FOUND);
    if (!mate.exists) return stage.say(`Proven: as the men stand now, ${other} has no mate in the next series.`);
    stage.say(`${other} threatens ${lineText(mate.steps, true)}.`, "bad");
  });
}

/**
 * A button that starts a search of the position on the board, and then stops it.
 * @param {string} label
 * @param {Stage} stage
 * @param {EngineLines | null} lines The engine's lines, which pause meanwhile.
 * @param {(signal: AbortSignal) => Promise<void>} search
 */
function searchButton(label, stage, lines, search) {
  const task = stage.task();
  let searched = stage.current;

  /** @param {AbortSignal} signal */
  function start(signal) {
    searched = stage.current;
    element.textContent = "Stop";
    lines?.pause(true);
    signal.addEventListener("abort", () => {
      element.textContent = label;
      lines?.pause(false);
    });
    return search(signal);
  }

  const element = button(label, () => {
    stage.say("");
    if (task.isRunning) task.stop();
    else task.start(start);
  });
  return { element, follow: () => stage.current === searched || task.stop() };
}
