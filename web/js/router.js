// Shows the screen that the address names.

import { lastPlace, readAddress, visit } from "./address.js";
import { AnalyseScreen } from "./analyse/screen.js";
import { html } from "./board.js";
import { GAMES } from "./games.js";
import { PlayScreen } from "./play/screen.js";
import { openPuzzles } from "./puzzles/screen.js";
import { openDrill } from "./solution/drill.js";
import { openWalk } from "./solution/walk.js";
import { button } from "./ui/dom.js";
import { capitalised, reasonOf } from "./words.js";

/** @import { Stage, Visit } from "./ui/stage.js" */

/** @type {Map<string, (arrival: Visit) => { stage: Stage } | Promise<{ stage: Stage }>>} */
const SCREENS = new Map(
  Object.entries({
    play: (/** @type {Visit} */ arrival) => new PlayScreen(arrival),
    analyse: (/** @type {Visit} */ arrival) => new AnalyseScreen(arrival),
    solution: openWalk,
    drill: openDrill,
    puzzles: openPuzzles,
  }),
);
/** Of a reason that quotes a link, only so many characters are shown. */
const LONGEST_REASON = 300;

const banner = /** @type {HTMLElement} */ (document.querySelector("#alert"));
const tabs = /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("nav a"));
let visiting = new AbortController();

/**
 * @param {string} name
 * @param {URLSearchParams} fields
 */
async function show(name, fields) {
  visiting.abort();
  visiting = new AbortController();
  const { signal } = visiting;
  const open = SCREENS.get(name);
  if (!open) throw new Error(`there is no screen ${JSON.stringify(name)}`);
  const { stage } = await open({ fields, signal });
  if (signal.aborted) return;
  const old = document.querySelector("main");
  const hadFocus = old?.contains(document.activeElement) && document.activeElement?.matches(":focus-visible");
  old?.replaceWith(stage.element);
  stage.moveList.show(stage.root, stage.current);
  if (hadFocus) stage.board.focus();
  document.title = `${capitalised(name)} · ${GAMES[stage.root.start.variant].title} · Slavina`;
  for (const tab of tabs) tab.ariaCurrent = tab.dataset.screens?.split(" ").includes(name) ? "page" : null;
}

/** @param {string} text */
function warn(text) {
  banner.replaceChildren(
    html("p", {}, text),
    button("Close", () => banner.replaceChildren()),
  );
}

async function route() {
  const address = location.hash;
  const { screen, fields } = readAddress(address);
  banner.replaceChildren();
  try {
    await show(screen || "play", fields);
    lastPlace.set(screen || "play", { address: location.hash || "#play", notes: history.state });
  } catch (error) {
    if (location.hash !== address) return;
    warn(`This link cannot be opened: ${reasonOf(error).slice(0, LONGEST_REASON)}.`);
    const none = new URLSearchParams();
    await show(screen, none).catch(() => show("play", none));
  }
}

for (const tab of tabs) {
  tab.addEventListener("click", (event) => {
    const place = lastPlace.get(tab.hash.slice(1));
    if (!place || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    visit(place.address, place.notes);
  });
}
addEventListener("popstate", route);
addEventListener("hashchange", () => scrollTo(0, 0));
await route();
