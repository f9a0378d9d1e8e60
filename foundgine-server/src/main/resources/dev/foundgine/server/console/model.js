// The model as this role sees it: a diagram, and what it may read and write of one entity.

import { call, latestOf } from "./api.js";
import { diagram } from "./diagram.js";
import { card, el, fill, quiet, refusal, table } from "./dom.js";

/** A larger model is drawn as the chosen entity and its neighbours. */
const MOST_DRAWN = 30;
const page = document.getElementById("page-model");
const start = latestOf();

export async function showModel(tryIntent) {
  const isLatest = start();
  const overview = await call("capabilities");
  if (!isLatest()) return;
  if (overview.status !== "ok") return fill(page, refusal(overview));
  const names = overview.entities.map(({ name }) => name);
  if (names.length === 0) return fill(page, card(quiet("This role may use no entity.")));

  const guides = new Map();
  const guideOf = (name) => {
    if (!guides.has(name)) guides.set(name, call(`capabilities?entity=${encodeURIComponent(name)}`).then(entityIn));
    return guides.get(name);
  };
  const named = overview.capabilities.filter((name) => !name.includes("."));
  const choose = async (name, focus) => {
    const isStillLatest = start();
    const entity = await guideOf(name);
    const near = [name, ...(entity.relationships ?? []).map(({ one, many }) => one ?? many)];
    const drawn = await Promise.all((names.length <= MOST_DRAWN ? names : [...new Set(near)].slice(0, MOST_DRAWN)).map(guideOf));
    if (!isStillLatest()) return;
    const failed = drawn.find(({ failure }) => failure);
    if (failed) return fill(page, refusal(failed.failure));
    fill(page,
      names.length > MOST_DRAWN && el("select", { "aria-label": "Entity", onchange: (event) => choose(event.target.value, "select") },
        names.map((each) => el("option", { selected: each === name }, each))),
      card(diagram(drawn, name, (next) => choose(next, ".chosen"))),
      details(entity, tryIntent),
      named.length > 0 && card(el("h2", {}, "Named capabilities"), el("div", { class: "row" }, named.map((each) => el("span", { class: "chip" }, each)))));
    if (focus) page.querySelector(focus).focus();
  };
  await choose(names[0]);
}

function entityIn(answer) {
  if (answer.status !== "ok") return { failure: answer };
  const rights = answer.capabilities.map((name) => name.split(".")[1].replace("query", "read"));
  return { ...answer.entities[0], rights, examples: answer.examples };
}

function details(entity, tryIntent) {
  const { create, update, mayNeedApproval } = entity.write ?? {};
  const readable = new Map((entity.fields ?? []).map((field) => [field.name, field]));
  const fields = [...new Set([...readable.keys(), ...Object.keys({ ...create, ...update })])].map((name) => {
    const field = readable.get(name);
    const rights = [field && (field.onlyOnSomeRows ? "read on some rows" : "read"), create?.[name] && "create", update?.[name] && "update"];
    return { field: name, type: field?.type ?? create?.[name] ?? update[name], "this role may": rights.filter(Boolean), notes: field?.description ?? field?.is ?? field?.values };
  });
  return card(
    el("h2", {}, entity.name, " ", entity.description && quiet(entity.description)),
    fields.length > 0 && table(fields),
    entity.rights.includes("delete") && el("p", {}, "This role may delete rows."),
    mayNeedApproval && el("p", {}, "Some of its writes need another actor's approval."),
    ["relationships", "predicates", "measures", "rankings"].map((kind) => entity[kind] && [el("h3", {}, kind), table(entity[kind])]),
    el("div", { class: "row" }, entity.examples.map((intent, i) => el("button", { onclick: () => tryIntent(intent) }, `Try example ${i + 1}`))));
}
