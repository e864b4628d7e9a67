// Runs the module that core.rs becomes. In an application, wasm-bindgen writes the imports that web-time asks for. The
// only one that does anything is the clock, so this does without that tool.

import { readFile } from "node:fs/promises";
import process from "node:process";

const module = await WebAssembly.compile(await readFile(process.argv[2]));
const imports = { test: { print: (letter) => process.stdout.write(String.fromCodePoint(letter)) } };
for (const { module: group, name } of WebAssembly.Module.imports(module)) {
  imports[group] ??= {};
  imports[group][name] ??= name.startsWith("__wbg_now_") ? () => performance.now() : () => Number(/performance/i.test(name));
}
const { exports } = await WebAssembly.instantiate(module, imports);
process.exitCode = exports.main();
