// Small parts that every screen is built of. All text stays text.

import { html } from "../board.js";
import { reasonOf } from "../words.js";

/** @typedef {Node | string} Child */

export const PIECES = "pieces.svg";

/**
 * @param {string} label
 * @param {() => void} onClick
 * @param {Record<string, string>} attributes
 */
export function button(label, onClick, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => element.getAttribute("aria-disabled") === "true" || onClick());
  return element;
}

/**
 * Unlike `disabled`, this leaves a button the keyboard's focus.
 * @param {HTMLElement} element
 * @param {boolean} isEnabled
 */
export function enable(element, isEnabled) {
  element.setAttribute("aria-disabled", String(!isEnabled));
}

/**
 * @param {string} label
 * @param {[string, string][]} options Each value, with its text.
 * @param {string} value
 */
export function select(label, options, value) {
  const element = html(
    "select",
    { "aria-label": label },
    ...options.map(([value, text]) => html("option", { value }, text)),
  );
  element.value = value;
  return element;
}

/**
 * A control with its name beside it.
 * @param {string} label
 * @param {Child[]} controls
 */
export function field(label, ...controls) {
  return html("label", { class: "field" }, html("span", {}, label), ...controls);
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function card(title, ...children) {
  return html("section", { class: "card" }, html("h2", {}, title), ...children);
}

/** @param {HTMLElement[]} buttons */
export function actions(...buttons) {
  return html("div", { class: "actions" }, ...buttons);
}

/**
 * Asks something in a form above the page. An error of `onSubmit` is shown there, and keeps the form open.
 * @param {string} title
 * @param {Child[]} children
 * @param {string} submitLabel
 * @param {(signal: AbortSignal) => unknown} onSubmit So does its answer `false`. Its signal is raised on closing.
 */
export function openDialog(title, children, submitLabel, onSubmit) {
  const closing = new AbortController();
  const problem = html("p", { class: "problem", role: "alert" });
  const submit = html("button", { class: "primary" }, submitLabel);
  const buttons = actions(
    button("Cancel", () => dialog.close()),
    submit,
  );
  const form = html("form", {}, html("h2", {}, title), ...children, problem, buttons);
  const dialog = html("dialog", { "aria-label": title }, form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    problem.textContent = "";
    try {
      if ((await onSubmit(closing.signal)) !== false) dialog.close();
    } catch (error) {
      problem.textContent = sentence(reasonOf(error));
    }
    form.ariaBusy = null;
  });
  dialog.addEventListener("close", () => {
    closing.abort();
    dialog.remove();
  });
  addEventListener("hashchange", () => dialog.close(), { signal: closing.signal });
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * An engine's message with a capital and a full stop. One that begins with a square keeps its small letter.
 * @param {string} text
 */
export function sentence(text) {
  return text.replace(/^[a-z](?![1-8x])/, (letter) => letter.toUpperCase()).replace(/([^.!?])$/, "$1.");
}
