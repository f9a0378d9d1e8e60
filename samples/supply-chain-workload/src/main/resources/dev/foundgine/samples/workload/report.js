"use strict";

const STATUSES = ["ok", "clarification_needed", "not_found", "conflict", "invalid", "denied"];
const MOST_STEPS = 200;
const $ = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 1 });
const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

// The only way that data reaches the page: append() makes text nodes of strings.
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.append(...children);
  return made;
}

function fill(id, headings, rows) {
  const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  $(id).replaceChildren(
    element("thead", {}, row("th", headings)),
    element("tbody", {}, ...rows.map((cells) => row("td", cells))));
}

function bar(parts, whole) {
  const label = parts.map(([kind, size]) => `${kind} ${number(size)}`).join(", ");
  return element("div", { class: "bar", role: "img", "aria-label": label, title: label },
    ...parts.map(([kind, size]) => {
      const part = element("span", { "data-kind": kind });
      part.style.width = `${(100 * size) / whole}%`;
      return part;
    }));
}

const statusLabel = (name, text = name) => element("span", { class: "status", "data-kind": name }, text);
const brief = (values) => JSON.stringify(values).replace(/"(\w+)":/g, " $1: ").slice(1, -1);
const groups = (items, key) => [...Map.groupBy(items, (item) => item[key])];

function outcomes(steps) {
  return groups(steps, "actual")
    .map(([name, some]) => [name, some.length])
    .sort(([a], [b]) => STATUSES.indexOf(a) - STATUSES.indexOf(b));
}

function drawOutcomes(id, steps, key) {
  const rows = groups(steps, key).sort(([, a], [, b]) => b.length - a.length);
  fill(id, [key, "", "steps"],
    rows.map(([name, some]) => [name, bar(outcomes(some), rows[0][1].length), number(some.length)]));
}

function drawLatency(steps) {
  const rows = groups(steps, "capability").map(([name, some]) => {
    const sorted = Float64Array.from(some, (step) => step.latencyMs).sort();
    const at = (percent) => sorted[Math.ceil((sorted.length * percent) / 100) - 1];
    return { name, median: at(50), high: at(95), most: at(100) };
  }).sort((a, b) => b.median - a.median);
  const longest = Math.max(...rows.map((row) => row.high));
  fill("latency", ["capability", "", "median", "95th", "longest"],
    rows.map(({ name, median, high, most }) => [
      name, bar([["median", median], ["tail", high - median]], longest),
      ...[median, high, most].map((ms) => ms.toFixed(1))]));
}

function drawSecurity(cases) {
  const result = (each) => element("span", {},
    element("span", { class: each.passed ? "passed" : "failed" }, each.passed ? "✓ held" : "✗ failed"),
    element("span", { class: "muted" }, ` · ${count(each.requests, "request")}, ${number(each.timeMs)} ms`));
  fill("security", ["case", ...groups(cases, "transport").map(([transport]) => transport)],
    groups(cases, "name").map(([name, both]) => [name, ...both.map(result)]));
}

function drawSteps({ steps, settings }) {
  const words = $("filter").value.toLowerCase().split(/\s+/);
  const found = steps.filter((step) => {
    const text = JSON.stringify(Object.values(step)).toLowerCase();
    return words.every((word) => text.includes(word));
  });
  $("shown").textContent = `${number(Math.min(found.length, MOST_STEPS))} of ${count(found.length, "step")}`;
  fill("steps", ["step", "actor", "capability", "arguments", "kind", "expected", "actual", "ms"],
    found.slice(0, MOST_STEPS).map((step) => [
      settings.bots > 1 ? `${step.bot}/${step.step}` : step.step,
      step.actor,
      element("span", { title: step.planFingerprint ?? "" }, step.capability),
      element("code", {}, brief(step.arguments)),
      step.kind,
      step.expected,
      step.problem ? element("span", { class: "failed", title: step.problem }, `✗ ${step.actual}`) : statusLabel(step.actual),
      step.latencyMs.toFixed(1)]));
}

function draw(report) {
  const { settings, summary, steps } = report;
  $("verdict").textContent = summary.passed ? "Passed" : "Failed";
  $("verdict").classList.add(summary.passed ? "passed" : "failed");
  $("settings").textContent = [
    count(settings.customers, "customer"), count(settings.bots, "bot"), `seed ${settings.seed}`,
    `sequence ${summary.sequence}`, `${number(summary.durationMs / 1000)} s`].join(" · ");
  $("problems").append(...summary.problems.map((problem) => element("li", {}, problem)));
  $("figures").append(...Object.entries({
    Steps: number(summary.steps),
    Problems: number(summary.problems.length),
    "Security cases held": `${summary.securityCasesPassed} of ${summary.securityCases}`,
    "Median latency": `${number(summary.latencyMs.p50)} ms`,
    "95th percentile": `${number(summary.latencyMs.p95)} ms`,
  }).map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value))));
  $("legend").append(...outcomes(steps).map(([name, size]) => element("li", {}, statusLabel(name, `${name} ${number(size)}`))));
  drawOutcomes("by-actor", steps, "actor");
  drawOutcomes("by-capability", steps, "capability");
  drawLatency(steps);
  drawSecurity(report.securityCases);
  drawSteps(report);
  $("filter").addEventListener("input", () => drawSteps(report));
  document.querySelector("main").hidden = false;
}

function fail() {
  $("verdict").textContent = "The report could not be read";
  $("verdict").classList.add("failed");
}

if (location.protocol === "file:") {
  const copy = element("script", { src: "report-data.js" });
  copy.addEventListener("error", fail);
  document.head.append(copy);
} else {
  fetch("supply-chain-report.json", { cache: "no-cache" }).then((response) => response.json()).then(draw).catch(fail);
}
