// Work in the background, of which only the newest counts.

export class Task {
  #running = new AbortController();
  #lifetime;
  #onError;

  /**
   * @param {AbortSignal} lifetime Ends the work for good.
   * @param {(error: unknown, retry: () => void) => void} onError
   */
  constructor(lifetime, onError) {
    this.#lifetime = lifetime;
    this.#onError = onError;
    this.#running.abort();
    lifetime.addEventListener("abort", () => this.stop());
  }

  get isRunning() {
    return !this.#running.signal.aborted;
  }

  /**
   * Stops the work under way, and begins this.
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  async start(work) {
    this.stop();
    if (this.#lifetime.aborted) return;
    const running = new AbortController();
    this.#running = running;
    try {
      await work(running.signal);
    } catch (error) {
      if (!running.signal.aborted) this.#onError(error, () => this.start(work));
    }
    running.abort();
  }

  stop() {
    this.#running.abort();
  }
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
