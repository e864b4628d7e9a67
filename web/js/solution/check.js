// Checking the whole proof. The check goes on while the visitor looks at other screens.

import { html } from "../board.js";
import { callApart } from "../engine/engine.js";
import { download, downloadText, forget } from "../engine/files.js";
import { button, card } from "../ui/dom.js";
import { Task } from "../ui/task.js";
import { counted, reasonOf, valueText } from "../words.js";

/** @import { Position } from "../tree.js" */

const LABEL = "Check the whole proof";
const INVITATION =
  "You need not trust the engine. The checker plays every defence against the stored proofs, by the rules alone. " +
  "It takes a few minutes and most of a gigabyte of memory.";

/** @type {HTMLElement | undefined} */
let element;

/** @param {Position} start */
export function checkCard(start) {
  return (element ??= newCard(start));
}

/** @param {Position} start */
function newCard(start) {
  const progress = html("progress", { "aria-label": "Check of the proof", hidden: "" });
  const count = html("p", { class: "muted", hidden: "" });
  const result = html("p", { role: "status" });
  const conclude = (/** @type {string} */ text, /** @type {string} */ tone) => {
    result.textContent = text;
    result.className = `note ${tone}`;
  };
  const task = new Task(new AbortController().signal, (error) =>
    conclude(`The check could not be made: ${reasonOf(error)}.`, "bad"),
  );

  /** @param {AbortSignal} signal */
  async function check(signal) {
    const setRunning = (/** @type {boolean} */ isRunning) => {
      progress.hidden = count.hidden = !isRunning;
      starter.textContent = isRunning ? "Stop" : LABEL;
    };
    setRunning(true);
    signal.addEventListener("abort", () => setRunning(false));
    conclude("", "");
    progress.removeAttribute("value");
    count.textContent = "Loading the proofs…";
    /** @type {string[]} */
    const files = JSON.parse(await downloadText("proofs/index.json"));
    signal.addEventListener("abort", () => files.forEach(forget));
    await Promise.all(files.map((path) => download(path)));
    const began = performance.now();
    count.textContent = "Checking…";
    const onProgress = (/** @type {{ checked: number, total: number }} */ { checked, total }) => {
      progress.value = checked / total;
      count.textContent = `${checked.toLocaleString("en")} of ${counted(total, "proof")} checked. The largest come first.`;
    };
    const { value, proofs, positions, faults } = await callApart("check", start.game, { signal, files, onProgress });
    const seconds = Math.round((performance.now() - began) / 1000);
    if (faults.length > 0) return conclude(`The check has failed. ${faults.slice(0, 3).join("; ")}.`, "bad");
    const checked = `This browser has checked ${counted(proofs, "proof")} with ${counted(positions, "position")} in ${seconds} s.`;
    if (!value.isProven) return conclude(`${checked} They are valid, but do not decide the game.`, "bad");
    conclude(`${checked} All are valid: ${valueText(value, start)}.`, "good");
  }

  const starter = button(LABEL, () => (task.isRunning ? task.stop() : task.start(check)));
  return card(
    "Check it yourself",
    html("p", {}, INVITATION),
    html("div", { class: "row" }, starter, progress),
    count,
    result,
  );
}
