// Saving as the student types, and checking without leaving the page. The forms also work without this.
"use strict";

const words = document.body.dataset;
const PAUSE_MS = 300;
const RETRY_MS = 3000;
// For each problem with changes that the server hasn't got: its timer.
const unsaved = new Map();
// One request at a time, so that an older answer never lands on a newer one.
let queue = Promise.resolve();
const inTurn = (task) => (queue = queue.then(task, task));

function fieldsOf(problem) {
  const fields = new URLSearchParams();
  for (const field of problem.querySelectorAll("input, select")) {
    if (field.disabled) continue;
    if (field.checked || !["radio", "checkbox"].includes(field.type)) fields.append(field.name, field.value);
  }
  return fields;
}

function tell(problem, text, isTrouble = false) {
  const place = problem.querySelector(".saving");
  place.textContent = text;
  place.classList.toggle("trouble", isTrouble);
}

async function save(problem) {
  if (!problem.isConnected) return unsaved.delete(problem);
  const body = fieldsOf(problem);
  try {
    const response = await fetch(problem.dataset.save, { method: "POST", body, keepalive: true });
    const { readings, saved, error } = await response.json();
    if (String(body) !== String(fieldsOf(problem))) return;
    unsaved.delete(problem);
    tell(problem, error ?? ("quiet" in problem.dataset ? "" : words.saved), Boolean(error));
    if (error) problem.querySelector(".saving").scrollIntoView({ block: "nearest" });
    for (const [part, value] of Object.entries(saved ?? {})) {
      Object.assign(problem.querySelector(`[name="was-${part}"]`), { value, disabled: false });
    }
    for (const [part, [isReadable, html]] of Object.entries(readings ?? {})) {
      const place = document.getElementById(`read-${part}`);
      if (place.innerHTML !== html) place.innerHTML = html;
      place.classList.toggle("unreadable", !isReadable);
    }
  } catch {
    tell(problem, words.notSaved, true);
    saveSoon(problem, RETRY_MS);
  }
}

function saveSoon(problem, delay) {
  clearTimeout(unsaved.get(problem));
  unsaved.set(problem, setTimeout(() => inTurn(() => save(problem)), delay));
}

document.addEventListener("input", ({ target }) => {
  const problem = target.closest("[data-save]");
  if (!problem) return;
  target.closest("fieldset").querySelector(".mark")?.classList.add("stale");
  // Until it is saved, this field counts as changed whatever it holds.
  target.closest("fieldset").querySelector("[type=hidden]").disabled = true;
  tell(problem, "");
  saveSoon(problem, PAUSE_MS);
});

async function check(form, button) {
  if (!form.isConnected) return;
  const body = fieldsOf(form);
  if (button?.name) body.set(button.name, button.value);
  try {
    const headers = { "Slopewise-Fragment": "1" };
    const response = await fetch(form.getAttribute("action"), { method: "POST", body, headers });
    const page = document.createElement("template");
    page.innerHTML = await response.text();
    const fresh = page.content.getElementById(form.id);
    if (response.redirected) return location.reload();
    if (!fresh) throw new Error(response.statusText);
    unsaved.delete(form);
    form.replaceWith(fresh);
    const trouble = fresh.querySelector(".read.unreadable")?.closest("fieldset").querySelector("input");
    (button?.value === "hint" ? fresh.querySelector(".newest") : trouble ?? fresh.querySelector(".outcome"))?.focus();
  } catch {
    tell(form, words.failed, true);
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if ("swap" in form.dataset) {
    event.preventDefault();
    inTurn(() => check(form, event.submitter));
  } else if (form.dataset.confirm && !confirm(form.dataset.confirm)) {
    event.preventDefault();
  } else {
    unsaved.forEach((timer) => clearTimeout(timer));
    unsaved.clear();
  }
});

const saveNow = () => [...unsaved.keys()].forEach(save);

// A phone gives no warning before it puts a page away.
document.addEventListener("visibilitychange", () => document.hidden && saveNow());

addEventListener("beforeunload", (event) => {
  if ([...unsaved.keys()].some((problem) => !("quiet" in problem.dataset))) event.preventDefault();
  // A reload fetches the new page before it hides this one, and would show the older answer.
  saveNow();
});
