// The site's own files, each fetched once, when it is first needed.

/** @typedef {(bytes: number) => void} OnBytes Gets the bytes that have come so far. */

/** @type {Map<string, { bytes: Promise<ArrayBuffer>, listener?: OnBytes, isDone: boolean }>} */
const downloads = new Map();

/**
 * @param {string} path
 * @param {OnBytes} onBytes
 */
async function fetchBytes(path, onBytes) {
  const response = await fetch(path);
  if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
  let count = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      count += chunk.length;
      onBytes(count);
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

/**
 * A download that fails is tried anew by the next call.
 * @param {string} path From the top of the site.
 * @param {OnBytes} [listener] Takes the place of any earlier one.
 */
export function download(path, listener) {
  let entry = downloads.get(path);
  if (!entry) {
    const bytes = fetchBytes(path, (count) => downloads.get(path)?.listener?.(count)).then(
      (content) => {
        downloads.set(path, { bytes, isDone: true });
        return content;
      },
      (cause) => {
        downloads.delete(path);
        throw new Error(`${path} could not be loaded`, { cause });
      },
    );
    entry = { bytes, isDone: false };
    downloads.set(path, entry);
  }
  entry.listener = listener;
  return entry.bytes;
}

/**
 * Frees the memory of a file.
 * @param {string} path
 */
export function forget(path) {
  downloads.delete(path);
}

/** @param {string} path */
export function isDownloaded(path) {
  return downloads.get(path)?.isDone ?? false;
}

/** @param {string} path */
export async function downloadText(path) {
  return new TextDecoder().decode(await download(path));
}
