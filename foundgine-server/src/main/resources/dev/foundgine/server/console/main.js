// The frame: who is asking, and which page shows.

import { useToken } from "./api.js";
import { showApprovals } from "./approvals.js";
import { askAgain, tryIntent } from "./ask.js";
import { el, fill, quiet } from "./dom.js";
import { showModel } from "./model.js";

const pages = { ask: () => {}, model: () => showModel(tryIntent), approvals: () => showApprovals() };
const actors = document.getElementById("actors");
const token = document.getElementById("token");

function showPage() {
  const current = Object.hasOwn(pages, location.hash.slice(1)) ? location.hash.slice(1) : "ask";
  for (const name of Object.keys(pages)) {
    document.getElementById(`page-${name}`).hidden = name !== current;
    document.querySelector(`nav a[href="#${name}"]`).ariaCurrent = name === current ? "page" : null;
  }
  pages[current]();
}

function become(nextToken, button) {
  useToken(nextToken);
  for (const each of actors.querySelectorAll("button")) each.ariaPressed = String(each === button);
  // Nothing that the last actor saw stays on the page.
  for (const id of ["answer", "page-model", "page-approvals"]) fill(document.getElementById(id));
  askAgain();
  showPage();
}

document.getElementById("identity").addEventListener("submit", (event) => {
  event.preventDefault();
  become(token.value, null);
  token.value = "";
  token.placeholder = "A token is in use";
});
addEventListener("hashchange", showPage);

const demo = await (await fetch("console/demo.json")).json();
if (demo.actors.length === 0) {
  showPage();
} else {
  const buttons = demo.actors.map(({ id, role, token }) =>
    el("button", { title: role, onclick: (event) => become(token, event.currentTarget) }, id));
  fill(actors, quiet("Act as"), buttons).hidden = false;
  document.getElementById("question").value ||= demo.question;
  become(demo.actors[0].token, buttons[0]);
}
