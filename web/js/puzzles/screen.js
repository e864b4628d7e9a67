// Puzzles. Any turn that the engine proves to win is accepted, not only the stored one.

import { addressOf, gameFields, readMoves, visit } from "../address.js";
import { html } from "../board.js";
import { engine } from "../engine/engine.js";
import { GAMES } from "../games.js";
import { Position } from "../tree.js";
import { actions, button, card, enable, field, select } from "../ui/dom.js";
import { linkButton } from "../ui/export.js";
import { Stage, arrowsOf } from "../ui/stage.js";
import { capitalised, movesText } from "../words.js";
import { firstOpen, isSolved, loadPuzzles, markSolved } from "./collection.js";

/** @import { Visit } from "../ui/stage.js" */
/** @import { Puzzle } from "./collection.js" */

const GRADES = ["easy", "fairly easy", "medium", "hard", "very hard"];
/** The most milliseconds in which the engine tries to prove a turn. */
const SEARCH_MS = 4000;

/** @param {Visit} arrival */
export async function openPuzzles(arrival) {
  const puzzles = await loadPuzzles();
  const id = arrival.fields.get("id");
  const puzzle = id === null ? firstOpen(puzzles) : puzzles.find((puzzle) => puzzle.id === id);
  if (!puzzle) throw new Error(`there is no puzzle ${JSON.stringify(id)}`);
  arrival.signal.throwIfAborted();
  return new PuzzleScreen(arrival, puzzle, puzzles);
}

/** @param {Puzzle} puzzle */
const open = ({ id }) => visit(addressOf("puzzles", { id }));

class PuzzleScreen {
  name = "puzzles";
  #puzzle;
  #siblings;
  #solver;
  /** A puzzle whose solution has been shown does not count as solved. */
  #isShown = Boolean(history.state?.isShown);
  #task;
  #hint = button("Hint", () => this.#task.start((signal) => this.#showHint(signal)));
  #retry = button("Retry", () => this.#restart());
  #next = button("Next", () => this.#openNext());
  #tally = html("p", { class: "explanation" });

  /**
   * @param {Visit} arrival
   * @param {Puzzle} puzzle
   * @param {Puzzle[]} puzzles
   */
  constructor(arrival, puzzle, puzzles) {
    const root = Position.first({ variant: puzzle.variant, fen: puzzle.fen });
    this.#puzzle = puzzle;
    this.#siblings = puzzles.filter(({ variant }) => variant === puzzle.variant);
    this.#solver = root.view.side;
    const stage = (this.stage = new Stage(arrival, this, readMoves(arrival.fields, root), this.#solver === "black"));
    stage.before = puzzle.last.split(",").filter(Boolean);
    this.#task = stage.task();
    const solution = button("Solution", () => this.#showSolution());
    const analysisFields = () => ({ ...gameFields(stage.current), flip: stage.board.flipped && 1 });
    const analyse = button("Analyse", () => visit(addressOf("analyse", analysisFields())));
    stage.open(
      [
        actions(this.#hint, this.#retry, solution, this.#next),
        this.#description(puzzles),
        stage.moveList.element,
        actions(analyse, linkButton(stage)),
      ],
      [
        { key: "h", does: "hint", run: () => this.#hint.click() },
        { key: "u", does: "try again", run: () => this.#retry.click() },
        { key: "n", does: "the next puzzle", run: () => this.#openNext() },
      ],
    );
    if (location.hash === "#puzzles") stage.save();
    if (stage.current === root.end) this.#task.start((signal) => this.#judge(signal));
  }

  fields() {
    return { id: this.#puzzle.id };
  }

  notes() {
    return { isShown: this.#isShown };
  }

  mayMove() {
    return this.stage.current.view.side === this.#solver && !this.stage.current.view.outcome;
  }

  /** @param {string[]} moves */
  onMoves(moves) {
    this.stage.current.children = [];
    this.stage.go(this.stage.current.play(moves), true);
    this.#task.start((signal) => this.#judge(signal));
  }

  onShow() {
    const { current, root } = this.stage;
    const { outcome } = current.view;
    const isWon = outcome?.winner === this.#solver;
    if (isWon && !this.#isShown) markSolved(this.#puzzle);
    enable(this.#hint, this.mayMove());
    enable(this.#retry, root.children.length > 0);
    this.#next.classList.toggle("primary", isWon);
    this.#tally.textContent = `You have solved ${this.#siblings.filter(isSolved).length} of these ${this.#siblings.length}.`;
    if (isWon) this.stage.say(this.#isShown ? "That is a solution." : "Solved!", "good");
    else if (outcome) this.stage.say("That does not win. Try again.", "bad");
    else if (this.mayMove()) this.stage.say(this.#goal());
  }

  #goal() {
    const side = capitalised(this.#solver);
    return this.#puzzle.goal === "mate"
      ? `Find ${side}'s mate in this series.`
      : `Find a series that forces a win for ${side}.`;
  }

  /** @param {Puzzle[]} puzzles */
  #description(puzzles) {
    const puzzle = this.#puzzle;
    const variants = [...new Set(puzzles.map(({ variant }) => variant))];
    const game = select(
      "Game",
      variants.map((name) => [name, GAMES[name].title]),
      puzzle.variant,
    );
    game.addEventListener("change", () => open(firstOpen(puzzles.filter(({ variant }) => variant === game.value))));
    const grades = [...new Set(this.#siblings.map(({ grade }) => grade))];
    const grade = select(
      "Grade",
      grades.map((grade) => [String(grade), `${grade}, ${GRADES[grade - 1]}`]),
      String(puzzle.grade),
    );
    grade.addEventListener("change", () =>
      open(firstOpen(this.#siblings.filter((it) => String(it.grade) === grade.value))),
    );
    const title = `Puzzle ${this.#siblings.indexOf(puzzle) + 1}${isSolved(puzzle) ? ", solved" : ""}`;
    return card(title, field("Game", game), field("Grade", grade), this.#tally);
  }

  #openNext() {
    const index = this.#siblings.indexOf(this.#puzzle);
    open(firstOpen([...this.#siblings.slice(index + 1), ...this.#siblings.slice(0, index)]) ?? this.#puzzle);
  }

  #restart() {
    this.#task.stop();
    this.stage.root.children = [];
    this.stage.go(this.stage.root, true);
  }

  #showSolution() {
    this.#isShown = true;
    this.#restart();
    this.stage.playOut(this.stage.root.play(this.#puzzle.line.join(",").split(",")));
  }

  /**
   * Who is proven to win a position, and with which turn the side to move goes on.
   * @param {Position} position
   * @param {AbortSignal} signal
   */
  async #solve({ game }, signal) {
    const made = game.moves.split(" ").filter(Boolean);
    const turns = this.#puzzle.line.map((turn) => turn.split(","));
    if (made.every((move, index) => move === turns.flat()[index])) {
      let skipped = made.length;
      for (const turn of turns) {
        if (skipped < turn.length) return { winner: this.#solver, turn: turn.slice(skipped) };
        skipped -= turn.length;
      }
    }
    this.stage.say("Checking…", "busy");
    const { value, lines } = await engine.search({ game, purpose: "solve", movetime: SEARCH_MS }, { signal });
    return { winner: value.winner, turn: lines[0]?.turn ?? [] };
  }

  /** @param {AbortSignal} signal */
  async #showHint(signal) {
    const position = this.stage.current;
    const { winner, turn } = await this.#solve(position, signal);
    if (this.stage.current !== position) return;
    const isTooSlow = () => this.#puzzle.goal === "mate" && !position.steps(turn).at(-1)?.name.endsWith("#");
    if (winner !== this.#solver || isTooSlow())
      return this.stage.say("No solution was found from here. Try again.", "bad");
    this.stage.point(arrowsOf(turn.slice(0, 1), "best"));
    this.stage.say(`Hint: ${movesText(position, turn.slice(0, 1))}`, "good");
  }

  /**
   * Judges a finished turn of the visitor, and answers it if it wins.
   * @param {AbortSignal} signal
   */
  async #judge(signal) {
    const { stage } = this;
    const position = stage.current;
    if (position.view.outcome || position.view.side === this.#solver) return;
    if (this.#puzzle.goal === "mate") return stage.say("That is not mate. Try again.", "bad");
    const { winner, turn } = await this.#solve(position, signal);
    stage.go(position);
    if (!winner) return stage.say("The engine cannot prove that this wins. Try again.", "bad");
    if (winner !== this.#solver) {
      stage.point(arrowsOf(turn, "bad"));
      return stage.say(`That is proven to lose, to ${movesText(position, turn)}. Try again.`, "bad");
    }
    stage.say("Right: that is proven to win.", "good");
    const end = position.play(turn);
    await stage.playOut(end);
    if (stage.current === end && !end.view.outcome) stage.say("Right: that is proven to win. Now finish it.", "good");
  }
}
