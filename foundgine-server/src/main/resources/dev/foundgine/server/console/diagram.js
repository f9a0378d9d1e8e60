// Draws entities in columns, so that each arrow runs from a row to the one row that it refers to.

import { el } from "./dom.js";

const WIDTH = 168, HEIGHT = 48, ACROSS = 236, DOWN = 68, MARGIN = 8;

export function diagram(entities, chosen, choose) {
  const edges = edgesOf(entities);
  const places = placesOf(entities, edges);
  const width = Math.max(...[...places.values()].map(({ x }) => x)) + WIDTH + MARGIN;
  const height = Math.max(...[...places.values()].map(({ y }) => y)) + HEIGHT + MARGIN;
  return el("svg", { viewBox: `0 0 ${width} ${height}`, width, role: "group", "aria-label": "Entities and their relationships" },
    el("marker", { id: "arrow", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 5, markerHeight: 5, orient: "auto" }, el("path", { d: "M0 0 8 4 0 8z" })),
    edges.map(([from, to]) => edge(places.get(from), places.get(to), from === chosen || to === chosen)),
    entities.map((entity) => node(entity, places.get(entity.name), entity.name === chosen, choose)));
}

/** Pairs of child and parent, once each, whichever end declares the relationship. */
function edgesOf(entities) {
  const known = new Set(entities.map(({ name }) => name));
  const pairs = entities.flatMap(({ name, relationships = [] }) =>
    relationships.filter(({ through }) => !through).map(({ one, many }) => (one ? [name, one] : [many, name])));
  const drawn = pairs.filter(([from, to]) => from !== to && known.has(from) && known.has(to));
  return [...new Map(drawn.map((pair) => [pair.join(" "), pair])).values()];
}

function placesOf(entities, edges) {
  const parentsOf = (name) => edges.filter(([from]) => from === name).map(([, to]) => to);
  const depths = new Map();
  const depthOf = (name) => {
    if (!depths.has(name)) {
      depths.set(name, 0); // What a circle of references finds when it comes round.
      depths.set(name, Math.max(-1, ...parentsOf(name).map(depthOf)) + 1);
    }
    return depths.get(name);
  };
  const columns = Map.groupBy(entities.map(({ name }) => name), depthOf);
  const tallest = Math.max(...[...columns.values()].map((names) => names.length));
  const places = new Map();
  const pull = (name) => {
    const heights = parentsOf(name).filter((parent) => places.has(parent)).map((parent) => places.get(parent).y);
    return heights.reduce((sum, y) => sum + y, 0) / Math.max(1, heights.length);
  };
  [...columns.keys()].sort((a, b) => a - b).forEach((depth, column) => {
    const names = columns.get(depth).sort((a, b) => pull(a) - pull(b));
    names.forEach((name, row) => places.set(name, { x: MARGIN + column * ACROSS, y: MARGIN + (row + (tallest - names.length) / 2) * DOWN }));
  });
  return places;
}

function edge(from, to, near) {
  const [x1, y1, x2, y2] = [from.x, from.y + HEIGHT / 2, to.x + WIDTH, to.y + HEIGHT / 2];
  const bend = (ACROSS - WIDTH) * 0.8;
  return el("path", { class: near ? "edge near" : "edge", d: `M${x1} ${y1} C${x1 - bend} ${y1} ${x2 + bend} ${y2} ${x2} ${y2}`, "marker-end": "url(#arrow)" });
}

function node({ name, rights }, { x, y }, chosen, choose) {
  const press = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    choose(name);
  };
  return el("g", { class: chosen ? "node chosen" : "node", transform: `translate(${x} ${y})`, role: "button", tabindex: 0, "aria-label": name, onclick: () => choose(name), onkeydown: press },
    el("title", {}, name),
    el("rect", { width: WIDTH, height: HEIGHT, rx: 7 }),
    el("text", { x: 11, y: 20 }, name.length > 16 ? `${name.slice(0, 15)}…` : name),
    el("text", { x: 11, y: 37, class: "rights" }, rights.join(" ")));
}
