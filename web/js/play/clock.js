// The two clocks of a game. The times are in milliseconds.

/** @import { Side } from "../engine/calls.js" */

export class Clock {
  /** @type {Side | null} */
  running = null;
  #since = 0;
  #left;

  /**
   * @param {string} control Minutes and seconds of increment, such as "5+3".
   * @param {string | null} times The seconds that White and Black have left, such as "290.5,300".
   */
  constructor(control, times) {
    const [, minutes, seconds] = /^(\d{1,3}(?:\.\d+)?)[+ ](\d{1,3})$/.exec(control) ?? [];
    if (!Number(minutes)) throw new Error(`the clock is ${JSON.stringify(control)}, not a time such as 5+3`);
    this.control = `${minutes}+${seconds}`;
    this.increment = 1000 * Number(seconds);
    const left = times?.split(",").map(Number) ?? [60 * Number(minutes), 60 * Number(minutes)];
    if (left.length !== 2 || !left.every((time) => time >= 0 && time < 1e6)) {
      throw new Error(`the times are ${JSON.stringify(times)}, not seconds such as 290,300`);
    }
    this.#left = { white: 1000 * left[0], black: 1000 * left[1] };
  }

  /** As the constructor takes them. */
  get times() {
    return [this.left("white"), this.left("black")].map((time) => Math.ceil(time / 100) / 10).join(",");
  }

  /** @param {Side} side */
  left(side) {
    return Math.max(0, this.#left[side] - (side === this.running ? performance.now() - this.#since : 0));
  }

  /**
   * Such as "4:59", or "0:09.3" near the end.
   * @param {Side} side
   */
  text(side) {
    const seconds = this.left(side) / 1000;
    const tenths = seconds < 10 ? `.${Math.floor(seconds * 10) % 10}` : "";
    return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}${tenths}`;
  }

  /** @param {Side | null} side Whose clock is to run. */
  run(side) {
    if (this.running) this.#left[this.running] = this.left(this.running);
    this.running = side;
    this.#since = performance.now();
  }

  /** @param {Side} side Who has made a turn. */
  press(side) {
    if (this.running === side) this.#left[side] += this.increment;
    this.run(null);
  }
}
