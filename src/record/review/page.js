"use strict";

function drawMen(placement) {
  const rows = placement.replace(/\d/g, (count) => " ".repeat(count)).split("/");
  const man = (letter, column, row) => {
    const id = (letter < "a" ? "w" : "b") + letter.toLowerCase();
    return letter === " " ? "" : `<use href="#${id}" x="${100 * column}" y="${100 * row}"/>`;
  };
  return rows.flatMap((men, row) => [...men].map((letter, column) => man(letter, column, row))).join("");
}

function setUp(article) {
  const score = article.querySelector(".score");
  const played = [...score.querySelectorAll(".move")].filter((move) => !move.closest("aside"));
  let current = played[0];

  // A better line leaves the game just before the turn that it replaces, and a refutation just after it.
  function lineOf(move) {
    const aside = move.closest("aside p");
    if (!aside) return played;
    const before = played.filter((other) => other.compareDocumentPosition(aside) & Node.DOCUMENT_POSITION_FOLLOWING);
    return [...before.slice(0, before.length - aside.dataset.length), ...aside.querySelectorAll(".move")];
  }

  function show(move) {
    current.removeAttribute("aria-current");
    current = move;
    move.setAttribute("aria-current", "step");
    const turn = [...move.parentNode.querySelectorAll(".move")];
    const arrows = turn.slice(0, turn.indexOf(move) + 1).map((made) => made.dataset.arrow ?? "");
    article.querySelector(".men").innerHTML = drawMen(move.dataset.men);
    article.querySelector(".arrows").innerHTML = arrows.join("");
    const bars = [...article.querySelectorAll(".graph button")];
    const bar = played.indexOf(move) > 0 && bars.find((other) => other.dataset.made >= played.indexOf(move));
    bars.forEach((other) => other.classList.toggle("shown", other === bar));
    const lowest = move.offsetTop + 2 * move.offsetHeight - score.clientHeight;
    score.scrollTop = Math.min(Math.max(score.scrollTop, lowest), move.offsetTop - move.offsetHeight);
  }

  function go(where) {
    const line = lineOf(current);
    const at = line.indexOf(current);
    show({ start: played[0], back: line[at - 1], forward: line[at + 1], end: played.at(-1) }[where] ?? current);
  }

  article.addEventListener("click", ({ target }) => {
    if (target.dataset.go) go(target.dataset.go);
    if (target.dataset.men) show(target);
    if (target.dataset.made) show(played[target.dataset.made]);
  });
  article.addEventListener("keydown", (event) => {
    const where = { Home: "start", ArrowLeft: "back", ArrowRight: "forward", End: "end" }[event.key];
    if (!where || event.altKey || event.metaKey) return;
    event.preventDefault();
    go(where);
  });
  show(current);
}

document.querySelectorAll("article").forEach(setUp);
document.querySelector("article").focus({ preventScroll: true });
