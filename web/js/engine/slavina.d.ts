// What wasm-bindgen makes of web/binding/src/lib.rs.

export default function init(source: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function call(name: string, request: string): string;
export function supply(path: string, bytes: Uint8Array): void;
