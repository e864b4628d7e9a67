// Answers one request at a time. The module itself posts its progress, as strings.

import init, { call, supply } from "./slavina.js";

/**
 * @typedef {object} Request
 * @property {WebAssembly.Module} module
 * @property {[string, ArrayBuffer][]} files Those that this worker has not had yet.
 * @property {string} name
 * @property {string} request
 */

onmessage = async (/** @type {MessageEvent<Request>} */ { data: { module, files, name, request } }) => {
  try {
    await init({ module_or_path: module });
    for (const [path, bytes] of files) supply(path.replace(/^data\//, ""), new Uint8Array(bytes));
    postMessage({ answer: call(name, request) });
  } catch (error) {
    const isFault = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    const message = isFault
      ? "the engine has failed, perhaps for want of memory"
      : /** @type {Error} */ (error).message;
    postMessage({ error: message });
  }
};
