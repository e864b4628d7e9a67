// The start of the site. It stays apart from the engine, so that it can say if that does not load.

import { recall, remember } from "./ui/storage.js";

const page = document.documentElement;
page.dataset.theme = recall("theme") ?? "";
document.querySelector("#theme")?.addEventListener("click", () => {
  const isDark = page.dataset.theme
    ? page.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  page.dataset.theme = isDark ? "light" : "dark";
  remember("theme", page.dataset.theme);
});

try {
  await import("./router.js");
} catch (error) {
  document.querySelector(".loading")?.replaceChildren(`The engine could not be started. ${error}`);
}
