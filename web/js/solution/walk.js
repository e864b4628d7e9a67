// Walking the solution: the visitor tries any defence, and the proof answers it.

import { addressOf, gameFields, readMoves, visit } from "../address.js";
import { html } from "../board.js";
import { actions, button, card, enable } from "../ui/dom.js";
import { linkButton, saveButton } from "../ui/export.js";
import { Stage, arrowsOf } from "../ui/stage.js";
import { capitalised, counted, lineText, movesText, numberOf, valueText } from "../words.js";
import { checkCard } from "./check.js";
import { Knowledge, findingText, loadOpening, solvedStart } from "./knowledge.js";

/** @import { Position } from "../tree.js" */
/** @import { Visit } from "../ui/stage.js" */
/** @import { Finding, Opening } from "./knowledge.js" */

const TOUGHEST = "Toughest defence";
/** So many series of the main line are named next to the board. */
const SERIES_NAMED = 3;

/** @param {Visit} arrival */
export async function openWalk(arrival) {
  const opening = await loadOpening();
  arrival.signal.throwIfAborted();
  return new Walk(arrival, opening);
}

class Walk {
  name = "solution";
  #knowledge;
  #introduction;
  /** The first turns of the main line. */
  #beginning;
  #looking;
  #moving;
  #next = button(TOUGHEST, () => this.#moving.start((signal) => this.#playNext(signal)), { class: "primary" });
  #turns = html("section", { class: "card" });

  /**
   * @param {Visit} arrival
   * @param {Opening} opening
   */
  constructor(arrival, opening) {
    const root = solvedStart();
    const stage = (this.stage = new Stage(arrival, this, readMoves(arrival.fields, root)));
    this.#knowledge = new Knowledge(opening, stage);
    this.#looking = stage.task();
    this.#moving = stage.task();
    this.#introduction = this.#introduce(opening);
    this.#beginning = lineText(
      root.steps(opening.mainLine).filter(({ number }) => number <= SERIES_NAMED),
      true,
    );
    const analyse = button("Analyse", () => visit(addressOf("analyse", gameFields(stage.current))));
    stage.open(
      [
        actions(
          this.#next,
          button("Drill", () => visit("#drill")),
          analyse,
        ),
        stage.moveList.element,
        this.#introduction,
        this.#turns,
        checkCard(root),
        actions(
          saveButton(stage, () => ({ tags: [], result: null })),
          linkButton(stage),
        ),
      ],
      [{ key: "g", does: "the proven turn, or the toughest defence", run: () => this.#next.click() }],
    );
  }

  fields() {
    return {};
  }

  mayMove() {
    return true;
  }

  /** @param {string[]} moves */
  onMoves(moves) {
    this.#goTo(this.stage.current.play(moves), true);
    this.#moving.start((signal) => this.#answer(signal));
  }

  onShow() {
    const { current, destination } = this.stage;
    const isStill = current === destination && !current.view.outcome;
    enable(this.#next, isStill);
    this.#looking.stop();
    this.#turns.hidden = true;
    this.#introduction.classList.toggle("last", current.parent !== null);
    if (!isStill) return;
    // Inside a series, what held at its start is all that a defender needs to know.
    const position = current.isBetweenTurns ? current : current.turnStart;
    this.#looking.start(async (signal) => {
      const finding = await this.#knowledge.about(position, signal);
      const isWon = finding.value.winner === position.view.side;
      this.#next.textContent = isWon ? "Winning turn" : TOUGHEST;
      enable(this.#next, Boolean(finding.value.winner));
      if (position !== current && isWon) return;
      const mainLine = current.parent ? "" : ` The main line begins ${this.#beginning}.`;
      this.stage.say(findingText(position, finding) + mainLine, finding.value.isProven ? "good" : "");
      if (position !== current) return;
      if (isWon && finding.best) this.stage.point(arrowsOf(finding.best, "best"));
      this.#list(position, finding);
    });
  }

  /**
   * The newest line is the main one, so that the arrow keys retrace it.
   * @param {Position} position
   * @param {boolean} isStep
   */
  #goTo(position, isStep) {
    position.promote();
    this.stage.go(position, isStep);
  }

  /**
   * Plays out a turn, and says whether the visitor has watched it to its end.
   * @param {string[]} turn
   * @param {boolean} isStep
   */
  async #playOut(turn, isStep) {
    const end = this.stage.current.play(turn);
    end.promote();
    await this.stage.playOut(end, isStep);
    return this.stage.current === end;
  }

  /**
   * Plays the winner's reply to a turn that loses.
   * @param {AbortSignal} signal
   */
  async #answer(signal) {
    const position = this.stage.current;
    if (position.view.outcome || !position.isBetweenTurns) return;
    this.#looking.stop();
    const { value, best } = await this.#knowledge.about(position, signal);
    if (this.stage.destination !== position) return;
    if (best && value.winner === position.view.side) await this.#playOut(best, false);
    else this.onShow();
  }

  /** @param {AbortSignal} signal */
  async #playNext(signal) {
    const position = this.stage.current;
    const finding = await this.#knowledge.about(position, signal);
    const { value, best } = finding;
    if (this.stage.destination !== position) return;
    if (!value.winner) return this.stage.say(findingText(position, finding));
    const turn = best && value.winner === position.view.side ? best : await this.#knowledge.toughest(position, signal);
    if (this.stage.destination !== position) return;
    if (await this.#playOut(turn, true)) await this.#answer(signal);
  }

  /**
   * Lists the turns of a position, with how long each holds out.
   * @param {Position} position
   * @param {Finding} finding
   */
  #list(position, { value, best, lost, lostCount }) {
    if (lost.length === 0) return;
    const { side, number } = position.view;
    const choice = (/** @type {string[]} */ turn, /** @type {string} */ name, /** @type {string} */ fate) => {
      const element = button(`${name} `, () => this.onMoves(turn), { class: fate === "wins" ? "wins" : "" });
      element.append(html("span", {}, fate));
      return element;
    };
    const isWon = value.winner === side;
    const winning = isWon && best ? [choice(best, movesText(position, best).replace(/^\S+\s/, ""), "wins")] : [];
    const losing = lost.map(({ turn, name, within }) => choice(turn, name, `loses by ${number + within - 1}`));
    const title = isWon ? `${capitalised(side)}'s turns` : `${capitalised(side)} has ${counted(lostCount, "defence")}`;
    const cut = lostCount > lost.length ? `These are the toughest ${lost.length}. ` : "";
    this.#turns.replaceChildren(
      html("h2", {}, position.parent ? title : "White's first move"),
      html("div", { class: lost[0].turn.length > 2 ? "choices long" : "choices" }, ...winning, ...losing),
      html("p", { class: "explanation" }, `${cut}The number is the series by which the proof ends the game.`),
    );
    this.#turns.hidden = false;
  }

  /** @param {Opening} opening */
  #introduce({ mainLine, pages }) {
    const { root } = this.stage;
    const moves = root.steps(mainLine).flatMap((step, index) => {
      const move = button(step.name, () => this.#goTo(root.play(mainLine).path[index], true), {
        class: "move",
        tabindex: index === 0 ? "0" : "-1",
      });
      return [html("span", { class: "numbered" }, numberOf(step, true, false), move), " "];
    });
    const claim = `${valueText(pages[""].value, root)} with ${movesText(root, pages[""].best ?? [])}, and the other ${pages[""].lostCount} first moves lose.`;
    return card(
      "Progressive Giveaway is solved",
      html(
        "p",
        {},
        html("b", {}, claim),
        " Try any first move and any defence, and the proof will answer. This is its main line:",
      ),
      html("p", { class: "main-line" }, ...moves),
    );
  }
}
