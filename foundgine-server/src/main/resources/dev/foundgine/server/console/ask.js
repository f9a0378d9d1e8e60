// Asks a sentence or an intent, and shows the answer, or the question that comes back.

import { call, latestOf, parse } from "./api.js";
import { badge, card, changes, code, el, fill, pairs, plain, quiet, refusal, table } from "./dom.js";

const form = document.getElementById("asking");
const question = document.getElementById("question");
const output = document.getElementById("answer");
const start = latestOf();

form.addEventListener("submit", (event) => {
  event.preventDefault();
  ask();
});
question.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  ask();
});

/** For another actor. A write is never sent again unasked. */
export function askAgain() {
  start();
  if (!isWrite(intentIn(question.value))) ask();
}

export function tryIntent(intent) {
  question.value = JSON.stringify(intent);
  location.hash = "ask";
  ask();
}

const isWrite = (intent) => Object.entries(intent ?? {}).some(([key, value]) => /^operation$/i.test(key) && !/^query$/i.test(value));

function intentIn(text) {
  try {
    return text.trim().startsWith("{") ? parse(text) : null;
  } catch {
    return null;
  }
}

async function ask() {
  const text = question.value.trim();
  if (text === "") return;
  // Malformed JSON goes as it is: the server says best what is wrong with it.
  if (text.startsWith("{")) return run(intentIn(text) ?? text);
  const isLatest = start();
  const grounded = await call("ground", { text });
  if (!isLatest()) return;
  if (grounded.status === "ok") return run(grounded.intent, reading(grounded));
  fill(output, refusal(grounded,
    grounded.hint && el("p", {}, quiet(grounded.hint)),
    (grounded.interpretations ?? []).map((meaning) =>
      el("button", { class: "choice", onclick: () => run(meaning.intent, reading(meaning)).then(focusAnswer) }, words(meaning.words)))));
}

async function run(intent, heading) {
  const isLatest = start();
  const answer = await call("execute", typeof intent === "string" || isWrite(intent) ? intent : { explain: true, ...intent });
  if (!isLatest()) return;
  const refine = (next) => run(next, heading).then(focusAnswer);
  fill(output, heading,
    answer.status === "ok" ? result(answer, () => refine({ ...intent, after: answer.page.next })) : refusal(answer, choices(answer, intent, refine), answer.preview && changes(answer.preview)),
    el("div", { class: "split" },
      answer.evidence && evidence(answer.evidence, answer.receipt),
      typeof intent === "object" && card(el("h2", {}, "Intent"), code(intent))),
    answer.trace && card(el("h2", {}, "Stages"), answer.trace.map(stage)));
}

function evidence({ resolved = [], ...facts }, receipt) {
  return card(
    el("h2", {}, "Evidence"), pairs(facts),
    resolved.map(({ path, row, strategy, ...grounds }) => [el("h3", {}, `Picked ${path}`), pairs(grounds)]),
    receipt && [el("h3", {}, "Receipt"), pairs(receipt)]);
}

function focusAnswer() {
  output.tabIndex = -1;
  output.focus();
}

const words = (taken = []) =>
  taken.filter(({ text, means }) => means !== "filler" && means !== text).map(({ text, means }) => el("span", { class: "chip" }, text, quiet(` → ${means}`)));
const reading = (meaning) => el("div", { class: "row" }, words(meaning.words));

function result({ data = [], page, preview, dryRun }, next) {
  const sets = Array.isArray(data) ? [["", data]] : Object.entries(data);
  const count = sets.reduce((sum, [, rows]) => sum + rows.length, 0);
  return card(
    el("h2", {}, badge("ok"), dryRun ? "A dry run: nothing was written" : `${count} ${count === 1 ? "row" : "rows"}`),
    dryRun ? changes(preview ?? []) : sets.map(([name, rows]) => [name && el("h3", {}, name), rows.length > 0 && table(rows)]),
    page?.next && el("div", { class: "row" }, el("button", { onclick: next }, "Next page")));
}

/** A button for each candidate, which sends the intent again with its pick settled. */
function choices({ candidates = [], suggestedRefinements = [], at }, intent, refine) {
  const settings = suggestedRefinements.map((text) => /^.*set "(\w+)": (.*) in the pick\.$/s.exec(text));
  if (!at || settings.length !== candidates.length || settings.includes(null) || !pickAt(intent, at)) {
    return [candidates.length > 0 && table(candidates), suggestedRefinements.map((text) => el("p", {}, quiet(text)))];
  }
  return candidates.map((candidate, i) => {
    const choose = () => {
      const refined = parse(JSON.stringify(intent));
      pickAt(refined, at)[settings[i][1]] = parse(settings[i][2]);
      refine(refined);
    };
    return el("button", { class: "choice", onclick: choose }, Object.entries(candidate).map(([name, value]) => [quiet(` ${name} `), plain(value), "\u2003"]));
  });
}

/** The object at a path such as where.and[0].owner.pick. A key may itself hold dots. */
function pickAt(node, path) {
  if (node === null || typeof node !== "object") return undefined;
  if (path === "") return node;
  for (const [key, value] of Object.entries(node)) {
    const step = Array.isArray(node) ? `[${key}]` : key;
    const rest = path.slice(step.length);
    const found = path.startsWith(step) && /^(\.|\[|$)/.test(rest) && pickAt(value, rest.replace(/^\./, ""));
    if (found) return found;
  }
  // The shorthand "ownerRank": {…} is its own pick.
  return path === "pick" ? node : undefined;
}

function stage({ stage, name, input, output }) {
  return el("details", {},
    el("summary", {}, el("span", { class: "number" }, String(stage)), name),
    el("div", { class: "split" }, el("div", {}, el("h3", {}, "Input"), code(input)), el("div", {}, el("h3", {}, "Output"), code(output))));
}
