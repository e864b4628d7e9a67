// What the exported pages share beside the board: their buttons and keys, and the address.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Has each element with `data-action` run the action of that name, and so the keys.
 * @param {Record<string, () => void>} actions
 * @param {Record<string, string>} keys From a key, with its letter in lower case, to the name of its action.
 */
export function bindActions(actions, keys) {
  document.addEventListener("click", ({ target }) => {
    const name = target instanceof Element && target.closest("[data-action]")?.getAttribute("data-action");
    if (name) actions[name]();
  });
  document.addEventListener("keydown", (event) => {
    const name = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!name || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    actions[name]();
  });
}

/**
 * Greys the buttons of an action out, or in. Unlike disabled ones, they keep the keyboard's focus.
 * @param {Record<string, unknown>} possible For the name of each action, whether it would do something.
 */
export function offer(possible) {
  for (const [name, isPossible] of Object.entries(possible)) {
    for (const button of document.querySelectorAll(`[data-action="${name}"]`)) {
      button.setAttribute("aria-disabled", String(!isPossible));
    }
  }
}

export function showHelp() {
  /** @type {HTMLDialogElement} */ (byId("help")).showModal();
}

/**
 * Shows a message above the moves, or none.
 * @param {string} text
 */
export function tell(text = "") {
  byId("message").textContent = text;
}

/**
 * Marks the current move. Where the panel scrolls by itself, that brings the move into view.
 * @param {HTMLElement | undefined} move
 */
export function markCurrent(move) {
  document.querySelector(".move[aria-current]")?.removeAttribute("aria-current");
  if (!move) return;
  move.setAttribute("aria-current", "step");
  const panel = byId("panel");
  const place = move.getBoundingClientRect();
  const view = panel.getBoundingClientRect();
  const margin = Math.min(4 * place.height, view.height / 3);
  panel.scrollTop += Math.max(0, place.bottom + margin - view.bottom) + Math.min(0, place.top - margin - view.top);
}

/** The part of the address after the `#`. A run of single steps is one entry in the browser's history. */
export class Address {
  #isStepping = false;

  /** @param {(address: URLSearchParams) => void} open Shows what an address says, now and whenever the user changes it. */
  follow(open) {
    const read = () => {
      this.#isStepping = false;
      open(new URLSearchParams(location.hash.slice(1)));
    };
    addEventListener("hashchange", read);
    read();
  }

  /**
   * @param {Record<string, string | number | boolean>} fields Those that are empty, 0 or false are left out.
   * @param {"jump" | "step" | "view"} change A change of the view alone makes no new entry.
   */
  write(fields, change) {
    const given = Object.entries(fields).filter(([, value]) => value);
    const hash = given.map(([name, value]) => (value === true ? name : `${name}=${value}`)).join("&");
    if (hash === location.hash.slice(1)) return;
    const isNew = change === "jump" || (change === "step" && !this.#isStepping);
    if (change !== "view") this.#isStepping = change === "step";
    history[isNew ? "pushState" : "replaceState"](null, "", `#${hash}`);
  }
}
