// The practice page. It judges nothing itself: it looks each answer up in the exported ranges and options.
"use strict";

const area = document.getElementById("problems");
const sheetCount = Number(area.dataset.sheets);
const words = (id) => document.getElementById(id).innerHTML;

function firstSheet() {
  if (!lms.student) return Math.floor(Math.random() * sheetCount);
  return [...lms.student].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 1000003, 0) % sheetCount;
}

// `earned` has the points of each problem's first check, and `typed` the answers last checked.
const state = lms.saved() || { sheet: firstSheet(), earned: {}, typed: {}, best: null };
let problems = [];

function readNumber(text) {
  const tidy = text.trim().replace(/^[−–]/, "-").replace(/^([-+]) +/, "$1");
  // 1,234 could be a decimal or thousands.
  if (!/^[-+]?(\d+[.,]?\d*|[.,]\d+)$/.test(tidy) || /^[-+]?[1-9]\d{0,2},\d{3}$/.test(tidy)) return null;
  return Number(tidy.replace(",", "."));
}

// The share of the box's points and what to say, or null if the answer can't be read.
function lookUp(box, answers) {
  if (!answers.length) return [0, ""];
  if (box.kind === "number") {
    const value = readNumber(answers[0]);
    if (value === null) return null;
    const reply = box.replies.find(([low, high]) => Number(low) <= value && value <= Number(high));
    return reply ? reply.slice(2) : [0, words("wrong")];
  }
  const chosen = answers.map((index) => box.options[index]);
  const wrong = chosen.filter(([isRight]) => !isRight);
  const share = Math.max(0, chosen.length - 2 * wrong.length) / box.options.filter(([isRight]) => isRight).length;
  const said = share === 1 ? [chosen[0][1]] : wrong.map(([, feedback]) => feedback);
  return [share, [...new Set(said)].join(" ") || words("wrong")];
}

function say(form, index, tone, html) {
  const place = form.querySelectorAll(".mark")[index];
  place.className = `mark ${tone}`;
  place.innerHTML = html;
}

function showScore() {
  const sum = (values) => values.reduce((total, each) => total + each, 0);
  const outOf = sum(problems.flatMap((problem) => problem.boxes.map((box) => box.points)));
  const percent = Math.min(100, Math.round((10000 * sum(Object.values(state.earned))) / outOf) / 100) || 0;
  const checked = Object.keys(state.earned).length;
  if (checked) state.best = Math.max(state.best, percent);
  document.getElementById("score").textContent = `${Math.round(percent)}%`;
  document.getElementById("best").textContent = `${Math.round(state.best)}%`;
  lms.save(state, checked === problems.length);
}

function check(form, number) {
  const { boxes } = problems[number];
  const data = new FormData(form);
  const typed = boxes.map((_, index) => data.getAll(`box${index + 1}`).filter((text) => text.trim()));
  const results = boxes.map((box, index) => lookUp(box, typed[index]));
  // An unreadable answer, or none at all, doesn't use up the first check.
  if (results.includes(null) || !typed.flat().length) {
    results.forEach((result, index) => say(form, index, "unreadable", result ? "" : words("not-a-number")));
    form.querySelector("input, select").focus();
    return;
  }
  results.forEach(([share, html], index) => say(form, index, share === 1 ? "correct" : share ? "imprecise" : "", html));
  const points = results.reduce((total, [share], index) => total + share * boxes[index].points, 0);
  state.earned[number] ??= Number(points.toFixed(4));
  state.typed[number] = typed;
  form.querySelector(".solution").hidden = false;
  showScore();
}

function fillIn(form, typed) {
  typed.forEach((answers, index) => {
    for (const input of form.querySelectorAll(`[name=box${index + 1}]`)) {
      if (input.type === "radio" || input.type === "checkbox") input.checked = answers.includes(input.value);
      else input.value = answers[0] ?? "";
    }
  });
}

// Each sheet's script calls this.
function showSheet(loaded) {
  problems = loaded;
  area.replaceChildren();
  problems.forEach((problem, number) => {
    const form = area.appendChild(document.createElement("form"));
    form.innerHTML = problem.html;
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      check(form, number);
    });
    if (state.typed[number]) {
      fillIn(form, state.typed[number]);
      check(form, number);
    }
  });
  showScore();
}

function loadSheet() {
  document.body.appendChild(document.createElement("script")).src = `sheets/${state.sheet % sheetCount}.js`;
}

const fresh = document.getElementById("fresh");
fresh.hidden = sheetCount < 2;
fresh.addEventListener("click", () => {
  Object.assign(state, { sheet: (state.sheet + 1) % sheetCount, earned: {}, typed: {} });
  loadSheet();
  scrollTo(0, 0);
});
loadSheet();
