// What the browser remembers between visits. Where it allows none of that, nothing is remembered.

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`slavina.${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`slavina.${key}`, value);
  } catch {
    // The site works without.
  }
}
