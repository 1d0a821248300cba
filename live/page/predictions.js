// Keeps the answer to a Predict out of sight until the reader has made a guess, or chosen not to.

import { button, make } from "./dom.js";

/** @import { Sheet } from "./sheet.js" */

const isPrediction = (/** @type {Element} */ element) => element.matches("blockquote") && element.querySelector("strong")?.textContent === "Predict.";

/** The cells that answer a prediction, and the prose after them that explains it. @param {Element} question */
function answerTo(question) {
  /** @type {[Element[], Element[]]} */
  const [cells, prose] = [[], []];
  for (let next = question.nextElementSibling; next && !next.matches("section") && !isPrediction(next); next = next.nextElementSibling) {
    if (next.matches(".live-own")) continue;
    if (next.matches("div.cell") && prose.length) break;
    if (next.matches("div.cell")) cells.push(next);
    else if (cells.length) prose.push(next);
  }
  return { cells, prose };
}

/** @param {Element} question @param {Sheet} sheet */
function ask(question, { session, work }) {
  const { cells, prose } = answerTo(question);
  const live = session.cells.filter((cell) => cells.includes(cell.element));
  if (!live.length) return;
  const [{ id }, last] = [live[0], live[live.length - 1]];
  const guess = make("input", { type: "text", maxLength: 300, autocomplete: "off" });
  const form = make("div", { className: "live-predict" }, make("label", {}, "Your guess", guess));

  /** @param {string} text */
  function show(text) {
    for (const element of [...cells, ...prose]) element.classList.remove("live-unguessed");
    form.remove();
    if (!text) return;
    live[0].element.classList.add("live-guessed");
    live[0].output.element.before(make("div", { className: "live-guess" }, make("b", {}, "You guessed"), make("p", {}, text)));
  }

  /** @param {string} text */
  function commit(text) {
    if (!form.isConnected) return;
    const hadFocus = form.contains(document.activeElement);
    work.note({ guesses: { ...work.about.guesses, [id]: text } });
    show(text);
    if (!hadFocus) return;
    last.element.tabIndex = -1;
    last.element.focus();
  }

  const saved = work.about.guesses?.[id];
  if (typeof saved === "string" || live.some((cell) => cell.source !== cell.original)) return show(saved ?? "");
  const reveal = () => (guess.value.trim() ? commit(guess.value.trim()) : guess.focus());
  guess.onkeydown = (event) => {
    event.stopPropagation();
    if (event.key === "Enter" && !event.isComposing) reveal();
  };
  form.append(button("Show the result", reveal), button("Skip", () => commit("")));
  last.element.after(form);
  for (const element of [...cells, ...prose]) element.classList.add("live-unguessed");
  // Pressing Run is a way of asking to see.
  for (const cell of live) cell.element.addEventListener("cardlab-run", () => commit(guess.value.trim()));
}

/** @param {Element} article @param {Sheet} sheet */
export function foldPredictions(article, sheet) {
  for (const question of [...article.querySelectorAll("section > blockquote")].filter(isPrediction)) ask(question, sheet);
}
