// Conveniences on the teacher's pages, which all work without them.
"use strict";

const REPORT_MS = 5000;
const PROGRESS_MS = 1000;

async function piece(address, headers) {
  const response = await fetch(address, { headers });
  return response.status === 200 ? response.text() : null;
}

// A preview opens in place, with fresh numbers each time.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-preview]");
  if (!link) return;
  event.preventDefault();
  const dialog = document.querySelector("dialog");
  dialog.querySelector(".content").innerHTML = await piece(link.href, { "Slopewise-Fragment": "1" });
  dialog.showModal();
  dialog.scrollTop = 0;
});

// In keying in, Enter goes to the next part, and on the last saves the paper.
document.querySelector("form.key-in")?.addEventListener("keydown", (event) => {
  const fields = [...event.currentTarget.querySelectorAll("input[type=text]")];
  const step = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
  const next = fields.includes(event.target) && !event.ctrlKey && fields[fields.indexOf(event.target) + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.select();
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if ((question && !confirm(question)) || event.target.dataset.sent) return event.preventDefault();
  // A double click would make two assignments.
  if (event.target.method === "post") event.target.dataset.sent = "yes";
});
addEventListener("pageshow", () => document.querySelectorAll("form").forEach((form) => delete form.dataset.sent));

document.querySelector("[data-back]")?.addEventListener("click", (event) => {
  // Going back keeps what was typed into the form.
  event.preventDefault();
  history.back();
});

async function followReport() {
  const report = document.querySelector("[data-version]");
  // Not while the teacher is reading something that they opened.
  if (!document.hidden && !report.querySelector("details[open]")) {
    const html = await piece(location.pathname, { "Slopewise-Version": report.dataset.version }).catch(() => null);
    if (html) report.outerHTML = html;
  }
  setTimeout(followReport, REPORT_MS);
}
if (document.querySelector("[data-version]")) setTimeout(followReport, REPORT_MS);

if (document.querySelector("progress")) setTimeout(() => location.reload(), PROGRESS_MS);
