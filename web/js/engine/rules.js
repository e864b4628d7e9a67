// The engine's module, and the calls that are quick enough for the page's own thread.

import { download } from "./files.js";
import init, { call } from "./slavina.js";

/** @import { Calls } from "./calls.js" */

const packed = new Blob([await download("js/engine/slavina_bg.wasm.gzip")]);
const unpacked = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
/** It is compiled once, for the page and for every worker. */
export const module = await WebAssembly.compile(await unpacked.arrayBuffer());
await init({ module_or_path: module });

/**
 * @template {"catalogue" | "view" | "steps" | "canWin" | "pgn" | "prose"} Name
 * @param {Name} name
 * @param {Calls[Name][0]} request
 * @returns {Calls[Name][1]}
 */
export function ask(name, request) {
  return JSON.parse(call(name, JSON.stringify(request)));
}

export const catalogue = ask("catalogue", null);

/** @param {string} name As the engine writes it. */
export function variantNamed(name) {
  const variant = catalogue.variants.find((variant) => variant.name === name);
  if (!variant) throw new Error(`there is no game ${JSON.stringify(name)}`);
  return variant;
}
