// Play: a game against the engine, or between friends at one screen.

import { threatFinder } from "../analyse/mate.js";
import {
  addressOf,
  gameFields,
  readChoice,
  readMoves,
  readStart,
  startFields,
  visit,
  writeAddress,
} from "../address.js";
import { html } from "../board.js";
import { engine, filesFor, loadBook } from "../engine/engine.js";
import { download } from "../engine/files.js";
import { ask } from "../engine/rules.js";
import { GAMES } from "../games.js";
import { actions, button, enable, openDialog } from "../ui/dom.js";
import { linkButton, saveButton } from "../ui/export.js";
import { Stage, arrowsOf } from "../ui/stage.js";
import { kingOf } from "../ui/state.js";
import { capitalised, movesText, opponentOf } from "../words.js";
import { Clock } from "./clock.js";
import { FULL_LEVEL, openNewGame, playersFields, readPlayers } from "./settings.js";
import { welcomeCard } from "./welcome.js";

/** @import { Search, Side } from "../engine/calls.js" */
/** @import { Visit } from "../ui/stage.js" */
/** @import { Outcome } from "../ui/state.js" */

/** @type {Side[]} */
const SIDES = ["white", "black"];
/** The most milliseconds for a turn of the engine, with a clock and without, and for a hint. */
const CLOCKED_MS = 5000;
const TURN_MS = 2000;
const HINT_MS = 1000;
const TICK_MS = 100;

export class PlayScreen {
  name = "play";
  /** @type {Stage} */
  stage;
  #players;
  /** @type {Clock | null} */
  #clock = null;
  /** @type {Side | null} */
  #resigned;
  /** @type {Side | null} Whose time has run out. */
  #flagged;
  /** @type {string[]} What is left of the last hint. */
  #hinted = [];
  #thinking;
  #hinting;
  #threat;
  #welcome;
  #exports;
  #times = { white: html("span", { role: "timer" }), black: html("span", { role: "timer" }) };
  #buttons = {
    hint: button("Hint", () => this.#hint()),
    takeBack: button("Take back", () => this.#takeBack()),
    resign: button("Resign", () => this.#resign()),
    newGame: button("New game", () => this.#newGame(), { class: "primary" }),
  };

  /** @param {Visit} arrival */
  constructor(arrival) {
    const { fields, signal } = arrival;
    const root = readStart(fields);
    const current = readMoves(fields, root);
    if (root.all().length > root.end.path.length + 1) throw new Error("a game that is played has no variations");
    this.#players = readPlayers(fields);
    this.#resigned = readChoice(fields, "resigned", SIDES);
    this.#flagged = readChoice(fields, "flagged", SIDES);
    const control = fields.get("clock");
    if (control) this.#clock = new Clock(control, history.state?.times ?? fields.get("times"));
    this.stage = new Stage(arrival, this, current, this.#players.side === "black");
    this.#thinking = this.stage.task();
    this.#hinting = this.stage.task();
    this.#threat = threatFinder(this.stage, null);
    this.#threat.element.hidden = !root.variant.hasMateFinder;
    this.#welcome = welcomeCard(root.variant, { ...playersFields(this.#players), clock: control });

    const names = SIDES.map((side) =>
      html("span", { class: "player" }, kingOf(side), this.#nameOf(side), this.#times[side]),
    );
    this.stage.state.prepend(html("div", { class: "players" }, ...names));
    const analyse = button("Analyse", () => visit(addressOf("analyse", this.#analysisFields())));
    this.#exports = actions(
      analyse,
      saveButton(this.stage, () => this.#heading()),
      linkButton(this.stage),
    );
    this.stage.open(
      [
        actions(this.#threat.element, ...Object.values(this.#buttons)),
        this.#welcome,
        this.stage.moveList.element,
        this.#exports,
      ],
      [
        { key: "h", does: "hint", run: () => this.#buttons.hint.click() },
        { key: "u", does: "take back", run: () => this.#buttons.takeBack.click() },
        { key: "n", does: "new game", run: () => this.#newGame() },
      ],
    );
    if (this.#clock) this.#watch(this.#clock, signal);
    this.#goOn();
  }

  fields() {
    const clock = this.#clock;
    return {
      ...startFields(this.stage.root.start),
      ...playersFields(this.#players),
      clock: clock?.control,
      times: this.#last !== this.stage.root && clock?.times,
      resigned: this.#resigned,
      flagged: this.#flagged,
    };
  }

  notes() {
    return { times: this.#clock?.times };
  }

  ending() {
    return this.stage.current === this.#last ? this.#outcome() : null;
  }

  mayMove() {
    return this.stage.current === this.#last && !this.#outcome() && this.#isHuman(this.#last.view.side);
  }

  /** @param {string[]} moves */
  onMoves(moves) {
    const { side } = this.#last.view;
    const followsHint = moves.every((move, index) => move === this.#hinted[index]);
    const hinted = followsHint ? this.#hinted.slice(moves.length) : [];
    const position = this.#last.play(moves);
    if (position.isBetweenTurns) this.#clock?.press(side);
    this.stage.go(position, true);
    if (hinted.length > 0) this.#showHint(hinted);
    this.#goOn();
  }

  onShow() {
    const { current, destination, root } = this.stage;
    const isOver = this.#outcome() !== null;
    this.#hinting.stop();
    this.#hinted = [];
    this.#welcome.hidden = this.#last !== root;
    this.#exports.hidden = this.#last === root && !root.start.fen;
    this.#threat.follow();
    enable(this.#threat.element, this.mayMove());
    enable(this.#buttons.hint, this.mayMove());
    enable(this.#buttons.takeBack, !this.#flagged && (this.#resigned !== null || this.#lastHumanMove() !== undefined));
    enable(this.#buttons.resign, !isOver);
    if (destination !== this.#last && !isOver) this.stage.say("This is an earlier position. Go to the end to play on.");
    else if (current === this.#last && this.#thinking.isRunning && !this.mayMove() && !isOver) this.#sayThinking();
    else if (this.#last === root && !isOver) this.stage.say(GAMES[root.start.variant].aim);
  }

  get #last() {
    return this.stage.root.end;
  }

  /** @param {Side} side */
  #isHuman(side) {
    return this.#players.level === null || side === this.#players.side;
  }

  /** @param {Side} side */
  #nameOf(side) {
    const { level } = this.#players;
    if (level === null) return capitalised(side);
    return this.#isHuman(side) ? "You" : `Slavina, level ${level}`;
  }

  /** @returns {Outcome | null} */
  #outcome() {
    const loser = this.#resigned ?? this.#flagged;
    if (!loser || this.#last.view.outcome) return this.#last.view.outcome;
    const winner = opponentOf(loser);
    const reason = `${capitalised(loser)} ${this.#resigned ? "has resigned" : "has run out of time"}`;
    if (!this.#resigned && !ask("canWin", this.#last.game).includes(winner)) {
      return { score: "1/2-1/2", winner: null, reason: `${reason}, but ${capitalised(winner)} cannot win` };
    }
    return { score: winner === "white" ? "1-0" : "0-1", winner, reason };
  }

  /** Lets the side to move begin. A player's clock starts with the first move of the game. */
  #goOn() {
    const { side } = this.#last.view;
    const isOver = this.#outcome() !== null;
    this.#thinking.stop();
    this.#clock?.run(!isOver && this.#isHuman(side) && this.#last !== this.stage.root ? side : null);
    if (!isOver && !this.#isHuman(side)) this.#thinking.start((signal) => this.#think(signal));
  }

  /**
   * A search of the last position, once its files have come. A game from another start does without the book.
   * @param {number} level
   * @param {number} movetime
   * @param {AbortSignal} signal
   * @returns {Promise<Search>}
   */
  async #prepare(level, movetime, signal) {
    const { game, variant } = this.#last;
    const withBook = variant.hasBook && level === FULL_LEVEL && !game.fen;
    if (withBook) await loadBook(signal, (text) => this.stage.say(text, "busy"));
    await Promise.all(filesFor({ game }).map((path) => download(path)));
    signal.throwIfAborted();
    return { game, purpose: "play", level, movetime, withBook };
  }

  #sayThinking() {
    this.stage.say("Slavina is thinking…", "busy");
  }

  /** @param {AbortSignal} signal */
  async #think(signal) {
    const clock = this.#clock;
    const before = this.#last;
    const { side } = before.view;
    this.#sayThinking();
    const search = await this.#prepare(this.#players.level ?? FULL_LEVEL, clock ? CLOCKED_MS : TURN_MS, signal);
    this.#sayThinking();
    if (clock) search.clock = [Math.floor(clock.left(side)), clock.increment];
    clock?.run(side);
    const { lines } = await engine.search(search, { signal }).catch((error) => {
      if (!signal.aborted) clock?.run(null);
      throw error;
    });
    clock?.press(side);
    const after = before.play(lines[0].turn);
    this.stage.say("");
    if (this.stage.current === before) {
      await this.stage.playOut(after);
    } else {
      this.stage.save();
      this.stage.draw();
    }
    if (!signal.aborted) this.#goOn();
  }

  #hint() {
    this.#hinting.start(async (signal) => {
      const search = await this.#prepare(FULL_LEVEL, HINT_MS, signal);
      this.stage.say("Looking for a hint…", "busy");
      this.#showHint((await engine.search(search, { signal })).lines[0].turn);
    });
  }

  /** @param {string[]} moves */
  #showHint(moves) {
    this.#hinted = moves;
    this.stage.point(arrowsOf(moves, "best"));
    this.stage.say(`Hint: ${movesText(this.#last, moves)}`, "good");
  }

  #lastHumanMove() {
    return this.#last.path.findLast(({ step }) => step && this.#isHuman(step.side));
  }

  /** Takes back a resignation, or else the visitor's last move and all that has followed. */
  #takeBack() {
    if (this.#resigned) this.#resigned = null;
    else this.#lastHumanMove()?.remove();
    this.#change();
  }

  #resign() {
    const side = this.#players.level === null ? this.#last.view.side : this.#players.side;
    openDialog(`Resign as ${capitalised(side)}?`, [], "Resign", () => {
      if (this.#outcome()) return;
      this.#resigned = side;
      this.#change();
    });
  }

  /** Shows a game that has changed by something else than a move. */
  #change() {
    this.#thinking.stop();
    this.stage.go(this.#last, true);
    this.#goOn();
  }

  #newGame() {
    openNewGame(this.stage.root.start, this.#players, this.#clock?.control ?? "");
  }

  /**
   * @param {Clock} clock
   * @param {AbortSignal} signal
   */
  #watch(clock, signal) {
    let ticks = 0;
    const tick = () => {
      for (const side of SIDES) {
        this.#times[side].textContent = clock.text(side);
        this.#times[side].className =
          side !== clock.running ? "" : clock.left(side) < 10_000 ? "running low" : "running";
      }
      if (clock.running && clock.left(clock.running) === 0) {
        this.#flagged = clock.running;
        this.#change();
      } else if (clock.running && ++ticks % 10 === 0) {
        writeAddress(location.hash, false, this.notes());
      }
    };
    const timer = setInterval(tick, TICK_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
    tick();
  }

  #analysisFields() {
    const { current, board } = this.stage;
    return { ...gameFields(this.#last), at: current !== this.#last && current.path.length, flip: board.flipped && 1 };
  }

  #heading() {
    const now = new Date();
    const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0"));
    /** @type {[string, string][]} */
    const tags = [["Date", date.join(".")]];
    for (const side of SIDES) if (!this.#isHuman(side)) tags.push([capitalised(side), this.#nameOf(side)]);
    return { tags, result: this.#outcome()?.score ?? null };
  }
}
