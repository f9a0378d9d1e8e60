// The writes that wait for a decision.

import { call, latestOf } from "./api.js";
import { badge, card, changes, el, fill, pairs, quiet, refusal } from "./dom.js";

const page = document.getElementById("page-approvals");
const start = latestOf();

export async function showApprovals(notice) {
  const isLatest = start();
  const answer = await call("approvals");
  if (!isLatest()) return;
  if (answer.status !== "ok") return fill(page, refusal(answer));
  fill(page, notice, answer.approvals.map(approval),
    answer.approvals.length === 0 && card(quiet("No write waits for this actor's decision, and it has asked for none.")),
    answer.more && card(quiet("More follow once these are decided.")));
}

function approval({ id, status, actor, role, by, decidedBy, expiresAt, claims, preview, mayDecide }) {
  const decide = (decision) => async () => {
    const answer = await call(`approvals/${encodeURIComponent(id)}`, { decision });
    await showApprovals(answer.status !== "ok" && refusal(answer));
    page.querySelector("button")?.focus();
  };
  return card(
    el("h2", {}, badge(status), `${actor} (${role})`),
    el("p", {}, quiet(decidedBy ? `Decided by ${decidedBy}. Expires ${expiresAt}.` : `For ${by.join(" or ")} to decide before ${expiresAt}.`)),
    Object.keys(claims).length > 0 && pairs(claims),
    changes(preview),
    mayDecide && el("div", { class: "row" },
      el("button", { class: "primary", onclick: decide("approve") }, "Approve"),
      el("button", { onclick: decide("reject") }, "Reject")));
}
