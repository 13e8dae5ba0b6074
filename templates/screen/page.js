"use strict";
// What every script shares: the set, and ways to reach and make elements.

const $ = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const SET = JSON.parse($("set").textContent);
const QUESTIONS = SET.questions;

// Strings go in as text, never as markup.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// Only a term that is too wide becomes a scrolling box, since such a box clips tall accents.
const widthWatcher = new ResizeObserver((changes) => {
  const terms = changes.flatMap(({ target }) => all(".term", target));
  const wide = terms.map((term) => term.scrollWidth > term.clientWidth + 4);
  requestAnimationFrame(() => terms.forEach((term, at) => term.classList.toggle("wide", wide[at])));
});

function copyOf(template, index) {
  const copy = document.importNode($(`${template}-${index}`).content, true);
  for (const part of copy.children) widthWatcher.observe(part);
  return copy;
}

function counted(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

function clockFace(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function askFirst({ title, text, yes, counts = false }, action) {
  $("confirm-title").textContent = title;
  $("confirm-text").textContent = text;
  $("confirm-yes").textContent = yes;
  $("confirm-counts").hidden = !counts;
  $("confirm-yes").onclick = () => {
    $("confirm").close();
    action();
  };
  $("confirm").showModal();
}

$("confirm-no").onclick = () => $("confirm").close();

// On-screen keys that leave the caret in their field.
function wireKeys(keys, field, press) {
  keys.onmousedown = (event) => event.preventDefault();
  keys.onclick = (event) => {
    const key = event.target.closest("button");
    if (!key) return;
    field.focus({ preventScroll: true });
    press(key.value);
  };
}

function typeInto(field, text) {
  field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
}

function backspace(field) {
  const { selectionStart: start, selectionEnd: end } = field;
  field.setRangeText("", start === end ? Math.max(0, start - 1) : start, end, "end");
}
