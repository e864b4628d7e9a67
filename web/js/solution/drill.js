// The drill: the visitor plays White's side of the solution, and hears at once when a turn is proven to lose.

import { addressOf, gameFields, readMoves, visit } from "../address.js";
import { html } from "../board.js";
import { actions, button, card, enable } from "../ui/dom.js";
import { Stage, arrowsOf } from "../ui/stage.js";
import { movesText, valueText } from "../words.js";
import { Knowledge, findingText, loadOpening, solvedStart } from "./knowledge.js";

/** @import { Visit } from "../ui/stage.js" */
/** @import { Opening } from "./knowledge.js" */

/** Black picks one of so many of the toughest defences, so that the drills differ. */
const DEFENCES = 6;
const TASK =
  "You have White, and a proven win. Keep it to the end of the game. Black picks one of its toughest defences, and " +
  "you hear at once if a turn of yours is proven to lose.";

/** @param {Visit} arrival */
export async function openDrill(arrival) {
  const opening = await loadOpening();
  arrival.signal.throwIfAborted();
  return new Drill(arrival, opening);
}

class Drill {
  name = "drill";
  #knowledge;
  #judging;
  #hinting;
  #hint = button("Show turn", () => this.#hinting.start((signal) => this.#showTurn(signal)));
  #takeBack = button("Take back", () => this.#retry());

  /**
   * @param {Visit} arrival
   * @param {Opening} opening
   */
  constructor(arrival, opening) {
    const stage = (this.stage = new Stage(arrival, this, readMoves(arrival.fields, solvedStart())));
    this.#knowledge = new Knowledge(opening, stage);
    this.#judging = stage.task();
    this.#hinting = stage.task();
    const walk = button("Walk from here", () => visit(addressOf("solution", gameFields(stage.current))));
    stage.open(
      [
        actions(
          this.#hint,
          this.#takeBack,
          button("New drill", () => visit("#drill"), { class: "primary" }),
        ),
        card("Drill", html("p", {}, TASK)),
        stage.moveList.element,
        actions(walk),
      ],
      [
        { key: "h", does: "show the winning turn", run: () => this.#hint.click() },
        { key: "u", does: "take back", run: () => this.#takeBack.click() },
      ],
    );
    if (stage.current === stage.root.end) this.#judging.start((signal) => this.#judge(signal));
  }

  fields() {
    return {};
  }

  mayMove() {
    return this.stage.current.view.side === "white";
  }

  /** @param {string[]} moves */
  onMoves(moves) {
    this.stage.current.children = [];
    this.stage.go(this.stage.current.play(moves), true);
    this.#judging.start((signal) => this.#judge(signal));
  }

  onShow() {
    const { current, root } = this.stage;
    const { outcome } = current.view;
    this.#hinting.stop();
    enable(this.#hint, !outcome);
    enable(this.#takeBack, root.children.length > 0);
    if (outcome?.winner === "white") this.stage.say("You have kept the win to the end.", "good");
    else if (outcome) this.stage.say("That has thrown the win away. Take it back, and try another turn.", "bad");
  }

  /** Takes back White's last turn, or what has been made of it. */
  #retry() {
    const start = this.stage.root.end.path.findLast(({ step }) => step?.side === "white")?.turnStart;
    if (!start) return;
    this.#judging.stop();
    start.children = [];
    this.stage.go(start, true);
  }

  /** @param {AbortSignal} signal */
  async #showTurn(signal) {
    const { current } = this.stage;
    const start = current.step?.side === "white" ? current.turnStart : current.isBetweenTurns ? current : null;
    if (!start) return;
    const { value, best } = await this.#knowledge.about(start, signal);
    if (!best || value.winner !== "white") return this.stage.say("No win is known here. Take back a turn.", "bad");
    this.#judging.stop();
    start.children = [];
    this.stage.go(start, true);
    this.stage.point(arrowsOf(best, "best"));
    this.stage.say(`${movesText(start, best)} wins.`, "good");
  }

  /**
   * Judges White's turn, and answers it if it wins.
   * @param {AbortSignal} signal
   */
  async #judge(signal) {
    const { stage } = this;
    const position = stage.current;
    if (position.view.outcome || position.view.side === "white") return;
    const finding = await this.#knowledge.about(position, signal);
    const { value, best, lost } = finding;
    const defences = lost.slice(0, DEFENCES).map(({ turn }) => turn);
    if (value.winner === "white" && lost.length === 0) defences.push(await this.#knowledge.toughest(position, signal));
    stage.go(position);
    if (value.winner === "black") {
      stage.point(arrowsOf(best ?? [], "bad"));
      return stage.say(
        `That is proven to lose: ${valueText(value, position)}, with ${movesText(position, best ?? [])}.`,
        "bad",
      );
    }
    if (!value.winner) return stage.say(`${findingText(position, finding)} Take it back, and try another turn.`);
    const end = position.play(defences[Math.floor(Math.random() * defences.length)]);
    const praise = `Right: ${valueText(value, position)}.`;
    stage.say(praise, "good");
    await stage.playOut(end);
    if (stage.current === end && !end.view.outcome) stage.say(`${praise} Go on.`, "good");
  }
}
