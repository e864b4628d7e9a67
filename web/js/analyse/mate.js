// The mate finder of progressive chess.

import { callApart } from "../engine/engine.js";
import { button } from "../ui/dom.js";
import { capitalised, lineText } from "../words.js";

/** @import { Stage } from "../ui/stage.js" */
/** @import { EngineLines } from "./lines.js" */

const SEARCH_MS = 30_000;
const LABEL = "Find a mate";

/**
 * A button that looks for a mate in the series under way, and adds it to the game.
 * @param {Stage} stage
 * @param {EngineLines} lines
 */
export function mateFinder(stage, lines) {
  const task = stage.task();
  let searched = stage.current;

  /** @param {AbortSignal} signal */
  async function find(signal) {
    searched = stage.current;
    const side = capitalised(searched.view.side);
    element.textContent = "Stop";
    lines.pause(true);
    signal.addEventListener("abort", () => {
      element.textContent = LABEL;
      lines.pause(false);
    });
    stage.say("Looking for a mate in this series…", "busy");
    const mate = await callApart("mate", { game: searched.game, movetime: SEARCH_MS }, { signal });
    if (mate.exists === null)
      return stage.say(`No mate was found in ${SEARCH_MS / 1000} seconds, but there may be one.`);
    if (!mate.exists) return stage.say(`Proven: ${side} has no mate in this series.`);
    searched.play(mate.steps.map(({ move }) => move));
    stage.save();
    stage.draw();
    const remarks = [mate.isShortest && "None is shorter.", mate.isItalian && "Each way out would check too early."];
    stage.say([`${side} mates: ${lineText(mate.steps, true)}.`, ...remarks].filter(Boolean).join(" "), "good");
  }

  const element = button(LABEL, () => {
    stage.say("");
    if (task.isRunning) task.stop();
    else task.start(find);
  });
  return { element, follow: () => stage.current === searched || task.stop() };
}
