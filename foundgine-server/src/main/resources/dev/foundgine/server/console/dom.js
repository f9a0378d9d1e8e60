// Builds elements. Whatever is not a node becomes a text node, so data can never become markup.

const SVG_TAGS = new Set(["svg", "g", "rect", "text", "path", "marker", "title"]);

export function el(tag, attributes = {}, ...children) {
  const node = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  return fill(node, children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return node;
}

export const card = (...children) => el("div", { class: "card" }, children);
export const badge = (status) => el("span", { class: `status ${status}` }, status);
export const quiet = (text) => el("span", { class: "quiet" }, text);
export const code = (value) => el("pre", { tabindex: 0 }, JSON.stringify(value, null, 2));

const isRow = (value) => value !== null && typeof value === "object" && !Array.isArray(value) && !JSON.isRawJSON?.(value);

export function cell(value) {
  if (value == null) return quiet(value === null ? "null" : "");
  if (Array.isArray(value)) {
    if (value.length === 0) return quiet("none");
    return value.every(isRow) ? table(value) : value.map((item) => plain(item)).join(", ");
  }
  return isRow(value) ? pairs(value) : plain(value);
}

export const plain = (value) => (typeof value === "string" ? value : JSON.stringify(value));

export function table(rows) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  return el("table", {},
    el("thead", {}, el("tr", {}, columns.map((name) => el("th", { scope: "col" }, name)))),
    el("tbody", {}, rows.map((row) => el("tr", {}, columns.map((name) => el("td", {}, cell(row[name])))))));
}

export function pairs(object) {
  return el("table", {}, el("tbody", {}, Object.entries(object).map(([name, value]) =>
    el("tr", {}, el("th", { scope: "row" }, name), el("td", {}, cell(value))))));
}

/** An answer that is not ok: its status, and what it says about why. */
export function refusal(answer, ...more) {
  return card(
    el("h2", {}, badge(answer.status), answer.message),
    (answer.errors ?? []).map((error) =>
      el("p", {}, error.path && el("span", { class: "chip" }, error.path), " ", error.message, " ", error.hint && quiet(error.hint))),
    more);
}

/** What a write would change, row by row. */
export function changes(preview) {
  return preview.map(({ operation, resource, before, after, hiddenFields }) => [
    el("h3", {}, `${operation} ${resource}`),
    el("table", {},
      el("thead", {}, el("tr", {}, ["field", "before", "after"].map((name) => el("th", { scope: "col" }, name)))),
      el("tbody", {}, Object.keys({ ...before, ...after }).map((name) =>
        el("tr", { class: before && after && plain(before[name]) !== plain(after[name]) && "changed" },
          el("th", { scope: "row" }, name), el("td", {}, cell(before?.[name])), el("td", {}, cell(after?.[name])))))),
    hiddenFields && el("p", {}, quiet(`Not shown to this role: ${hiddenFields.join(", ")}`)),
  ]);
}
