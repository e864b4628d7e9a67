// The calls that may take long. They run in a worker, so that the page never waits for them.

import { download, isDownloaded } from "./files.js";
import { catalogue, module, variantNamed } from "./rules.js";

/** @import { Calls, Search } from "./calls.js" */

/**
 * @template Progress
 * @typedef {object} Options
 * @property {AbortSignal} signal Ends the call at once, with an AbortError.
 * @property {string[]} [files] What the call needs.
 * @property {boolean} [isBrief] Whether a call that is aborted is left to end by itself, which keeps the tables.
 * @property {(progress: Progress) => void} [onProgress]
 */

export const BOOK = `data/${catalogue.book}`;

/**
 * The files that a search needs.
 * @param {Pick<Search, "game" | "withBook">} search
 */
export function filesFor({ game, withBook }) {
  const { dataFile } = variantNamed(game.variant);
  return [...(dataFile ? [`data/${dataFile}`] : []), ...(withBook ? [BOOK] : [])];
}

/**
 * Fetches the book, and says how far that has come.
 * @param {AbortSignal} signal
 * @param {(text: string) => void} say
 */
export async function loadBook(signal, say) {
  if (isDownloaded(BOOK)) return;
  say("Loading the solution…");
  await download(BOOK, (bytes) => signal.aborted || say(`Loading the solution… ${Math.floor(bytes / 1e6)} MB`));
  signal.throwIfAborted();
}

/** A worker that is started when it is needed. A busy one reads no messages, so a call is stopped by ending it. */
class Engine {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Set<string>} */
  #supplied = new Set();
  /** Settles when the worker has nothing to do. */
  #idle = Promise.resolve();

  /**
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Calls[Name][0]} request
   * @param {Options<Calls[Name][2]>} options
   * @returns {Promise<Calls[Name][1]>}
   */
  async call(name, request, options) {
    const paths = options.files ?? [];
    const contents = await Promise.all(paths.map((path) => download(path)));
    const files = new Map(paths.map((path, index) => [path, contents[index]]));
    const answer = this.#idle.then(() => this.#run(name, JSON.stringify(request), files, options));
    this.#idle = answer.then(
      () => {},
      () => {},
    );
    const json = await answer;
    options.signal.throwIfAborted();
    return JSON.parse(json);
  }

  /**
   * @param {Search} search
   * @param {Options<Calls["search"][2]>} options
   */
  search(search, options) {
    return this.call("search", search, { files: filesFor(search), isBrief: search.movetime <= 500, ...options });
  }

  close() {
    this.#worker?.terminate();
    this.#worker = null;
    this.#supplied.clear();
  }

  /**
   * @template Progress
   * @param {string} name
   * @param {string} request
   * @param {Map<string, ArrayBuffer>} needed
   * @param {Options<Progress>} options
   * @returns {Promise<string>}
   */
  #run(name, request, needed, { signal, isBrief, onProgress }) {
    signal.throwIfAborted();
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    const files = [...needed].filter(([path]) => !this.#supplied.has(path));
    files.forEach(([path]) => this.#supplied.add(path));
    worker.postMessage({ module, files, name, request });
    const running = new AbortController();
    const answer = new Promise((resolve, reject) => {
      const fail = (/** @type {Error} */ error) => {
        this.close();
        reject(error);
      };
      const listen = (/** @type {MessageEvent} */ { data }) => {
        if (data.error) fail(new Error(data.error));
        else if (data.answer) resolve(data.answer);
        else if (!signal.aborted) onProgress?.(JSON.parse(data));
      };
      worker.addEventListener("message", listen, { signal: running.signal });
      worker.addEventListener("error", () => fail(new Error("the engine could not be started")), {
        signal: running.signal,
      });
      if (!isBrief) signal.addEventListener("abort", () => fail(signal.reason), { signal: running.signal });
    });
    return answer.finally(() => running.abort());
  }
}

/** The engine that every screen searches with. */
export const engine = new Engine();

/**
 * Makes a call in a worker of its own, which gives its memory back afterwards.
 * @type {Engine["call"]}
 */
export async function callApart(name, request, options) {
  const apart = new Engine();
  try {
    return await apart.call(name, request, options);
  } finally {
    apart.close();
  }
}
