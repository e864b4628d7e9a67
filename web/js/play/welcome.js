// What a visitor reads before the first move: the news, and the other games.

import { addressOf, startFields } from "../address.js";
import { html } from "../board.js";
import { catalogue } from "../engine/rules.js";
import { GAMES } from "../games.js";
import { card } from "../ui/dom.js";

/** @import { Fields } from "../address.js" */
/** @import { Variant } from "../engine/calls.js" */

/**
 * @param {Variant} variant
 * @param {Fields} settings Those that another game should keep.
 */
export function welcomeCard(variant, settings) {
  const links = catalogue.variants.map(({ name }) => {
    const link = html(
      "a",
      { href: addressOf("play", { ...startFields({ variant: name }), ...settings }) },
      GAMES[name].title,
    );
    link.ariaCurrent = name === variant.name ? "true" : null;
    return link;
  });
  const walk = html("a", { href: "#solution" }, "Walk the solution");
  const news = html(
    "p",
    {},
    "Slavina has solved Progressive Giveaway: White wins, with 1.\u00a0a3 and no other first move. ",
    walk,
    ".",
  );
  const games = html("nav", { class: "chips", "aria-label": "Games" }, ...links);
  return card("Eight games", games, variant.hasBook ? news : "");
}
