// Setting up a position, in place of the panel of the analysis.

import { html } from "../board.js";
import { Position } from "../tree.js";
import { actions, button, field, select, sentence } from "../ui/dom.js";
import { reasonOf } from "../words.js";

/** @import { Start } from "../engine/calls.js" */
/** @import { Stage } from "../ui/stage.js" */

const EMPTY = "8/8/8/8/8/8/8/8";
const CASTLINGS = { K: "White O-O", Q: "White O-O-O", k: "Black O-O", q: "Black O-O-O" };

/**
 * @param {Stage} stage
 * @param {(start: Start | null) => void} onClose Gets a start that the engine accepts, or null if there is no change.
 */
export function openEditor(stage, onClose) {
  const { start, view, variant } = stage.current;
  const usual = Position.first({ ...start, fen: null }).view.fen.split(" ");
  const [, mover, rights, passed, quiet] = view.fen.split(" ");
  const isUntouched = view.movesMade === 0;
  let placement = view.placement;

  const side = select(
    "To move",
    [
      ["w", "White"],
      ["b", "Black"],
    ],
    mover,
  );
  const number = html("input", { type: "number", min: 1, max: 999, value: view.number });
  const enPassant = html("input", {
    value: isUntouched ? passed.replace("-", "") : "",
    placeholder: "such as e6",
    autocapitalize: "off",
  });
  const boxes = Object.keys(CASTLINGS).map((value) => html("input", { type: "checkbox", value }));
  boxes.forEach((box) => (box.checked = rights.includes(box.value)));
  const labels = Object.values(CASTLINGS).map((text, index) => html("label", {}, boxes[index], text));
  const castling = html("div", { class: "castling", role: "group", "aria-label": "Castling" }, ...labels);
  castling.hidden = usual[2] === "-";
  const problem = html("p", { class: "problem", role: "status" });

  /** The start that has been set up, or null after saying what is wrong with it. */
  const check = () => {
    const castles = boxes.flatMap((box) => (box.checked ? box.value : [])).join("");
    const count = placement === view.placement && isUntouched ? quiet : 0;
    const fen = [
      placement,
      side.value,
      castles || "-",
      enPassant.value.replace(/\s/g, "") || "-",
      count,
      number.value || 1,
    ].join(" ");
    try {
      problem.textContent = "";
      return Position.first({ ...start, fen }).start;
    } catch (error) {
      problem.textContent = sentence(reasonOf(error).replace("the FEN: ", ""));
      return null;
    }
  };
  const setMen = (/** @type {string} */ men) => {
    placement = men;
    stage.board.show({ fen: placement, areas: view.areas, editing: true });
    check();
  };
  const close = (/** @type {Start | null} */ result) => {
    element.remove();
    stage.isBorrowed = false;
    stage.element.classList.remove("editing");
    onClose(result);
  };
  const finish = () => {
    const result = check();
    if (result) close(result);
  };

  // In a progressive game White has the odd series, so each of the two controls follows the other.
  if (variant.isProgressive) {
    const sideOfSeries = () => (number.valueAsNumber % 2 === 0 ? "b" : "w");
    number.addEventListener("input", () => (side.value = sideOfSeries()));
    side.addEventListener("change", () => side.value === sideOfSeries() || number.stepUp());
  }
  const done = button("Done", finish, { class: "primary" });
  const element = html(
    "section",
    { class: "stage-panel editor", "aria-label": "Set up a position" },
    stage.board.palette(),
    actions(
      button("Clear", () => setMen(EMPTY)),
      button("Start", () => setMen(usual[0])),
      button("Cancel", () => close(null)),
      done,
    ),
    problem,
    html(
      "div",
      { class: "card" },
      field("To move", side),
      field(variant.isProgressive ? "Series" : "Move", number),
      field("En passant", enPassant),
      castling,
      html(
        "p",
        { class: "explanation" },
        "Drag the men, or pick one and tap squares. With the keyboard, type a man's letter on its square.",
      ),
    ),
  );
  element.addEventListener("input", check);
  element.addEventListener("change", check);
  stage.go(stage.current);
  stage.isBorrowed = true;
  stage.onEdit = setMen;
  stage.element.classList.add("editing");
  stage.element.append(element);
  setMen(placement);
  scrollTo(0, 0);
  done.focus({ preventScroll: true });
}
