// Puts the site together: `node web/assemble.mjs BOUND SITE`, where BOUND has the module and its JavaScript.

import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

/** @import { Calls } from "./js/engine/calls.js" */

const [bound, site] = process.argv.slice(2);
const copy = (/** @type {string} */ from, /** @type {string} */ to) =>
  cpSync(from, join(site, to), { recursive: true, filter: (path) => !path.endsWith(".d.ts") });

rmSync(site, { recursive: true, force: true });
for (const name of ["index.html", "icon.svg", "site.css", "js"]) copy(join("web", name), name);
for (const name of ["style.css", "pieces.svg"]) copy(join("src/html", name), name);
copy("src/html/board.js", "js/board.js");
for (const name of ["slavina.js", "slavina_bg.wasm"]) copy(join(bound, name), join("js/engine", name));
// The page fetches this copy and unpacks it, so that the first download is small on any server.
const module = readFileSync(join(bound, "slavina_bg.wasm"));
writeFileSync(join(site, "js/engine/slavina_bg.wasm.gzip"), gzipSync(module, { level: 9 }));
for (const name of ["LICENSE-APACHE", "LICENSE-MIT", "data/puzzles.jsonl"]) copy(name, name);

const proofs = readdirSync("proofs")
  .filter((name) => name.endsWith(".proof"))
  .map((name) => `proofs/${name}`);
for (const path of proofs) copy(path, path);
writeFileSync(join(site, "proofs/index.json"), JSON.stringify(proofs));

// Node takes a file for a module only by its name or its package, but a text always.
/** @type {typeof import("./js/engine/slavina.js")} */
const engine = await import(`data:text/javascript;base64,${readFileSync(join(bound, "slavina.js"), "base64")}`);
await engine.default({ module_or_path: new WebAssembly.Module(module) });
const { variants, book } = ask("catalogue", null);
for (const path of new Set([book, ...variants.flatMap(({ dataFile }) => dataFile ?? [])])) {
  copy(join("data", path), join("data", path));
}
engine.supply(book, readFileSync(join("data", book)));
writeFileSync(join(site, "data/opening.json"), JSON.stringify(opening()));

/**
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name][0]} request
 * @returns {Calls[Name][1]}
 */
function ask(name, request) {
  return JSON.parse(engine.call(name, JSON.stringify(request)));
}

/** What the book says of each first move and of the main line, for the first screen of the solution. */
function opening() {
  const variant = variants.filter(({ hasBook }) => hasBook)[0].name;
  const game = (/** @type {string[]} */ moves) => ({ variant, moves: moves.join(" ") });
  /** @type {Record<string, object>} */
  const pages = {};
  for (const { turn } of ask("lookUp", game([])).lost) pages[game(turn).moves] = ask("lookUp", game(turn));
  /** @type {string[]} */
  const mainLine = [];
  for (const turn of ask("mainLine", game([]))) {
    const page = ask("lookUp", game(mainLine));
    pages[game(mainLine).moves] = page.best ? page : { ...page, toughest: turn };
    mainLine.push(...turn);
  }
  return { mainLine, pages };
}
