// Small pictures of what is around an element. dagre lays them out.

import { html, svg } from "page/dom.js";
import { SIGNS, printed } from "page/graph.js";

/** @import { Graph } from "page/graph.js" */
/** @import { EdgeLabel, NodeLabel } from "@dagrejs/dagre" */

/** How many neighbours are drawn on one side of an element. One box stands for the rest. */
const MOST_NEIGHBOURS = 4;

/** A picture of coordinates goes one transform further while it has fewer boxes than this. */
const ROOM = 10;

/** The labels are in a monospace font of 11 pixels, whose characters are about this wide. */
const CHARACTER_WIDTH = 6.7;
const LONGEST_LABEL = 26;
const BOX_HEIGHT = 22;
const PADDING = 14;

/** Boxes and arrows, before they are laid out. */
class Sketch {
  /** @type {Map<string, string>} Each box's label, by key. */
  labels = new Map();
  /** @type {{ from: string, to: string, isDashed: boolean, label: string }[]} */
  arrows = [];

  /**
   * @param {Graph} graph
   * @param {string} centre
   */
  constructor(graph, centre) {
    this.graph = graph;
    this.centre = centre;
    this.#addBox(centre);
  }

  /** @param {string} key */
  #addBox(key) {
    const kind = this.graph.elements.get(key)?.type ?? "missing";
    const short = kind.length > LONGEST_LABEL ? `${kind.slice(0, LONGEST_LABEL)}…` : kind;
    const category = this.graph.operations.get(key)?.category ?? "other";
    const sign = category === "other" ? "" : `${SIGNS[category]} `;
    this.labels.set(key, `${sign}${short} ${printed(key)}`);
  }

  /**
   * Adds the first few neighbours on one side of a box, and returns those that are new.
   * @param {string} key
   * @param {"sources" | "targets"} side
   * @param {{ key: string, isDashed?: boolean, label?: string }[]} neighbours
   */
  extend(key, side, neighbours) {
    const drawn =
      neighbours.length > MOST_NEIGHBOURS + 1
        ? neighbours.slice(0, MOST_NEIGHBOURS)
        : [...neighbours];
    const added = drawn
      .map((neighbour) => neighbour.key)
      .filter((other) => !this.labels.has(other));
    added.forEach((other) => this.#addBox(other));
    if (drawn.length < neighbours.length) {
      const rest = `${side} of ${key}`;
      this.labels.set(rest, `${neighbours.length - drawn.length} more`);
      drawn.push({ key: rest, isDashed: true });
    }
    for (const { key: other, isDashed = false, label = "" } of drawn) {
      const [from, to] = side === "sources" ? [other, key] : [key, other];
      this.arrows.push({ from, to, isDashed, label });
    }
    return added;
  }

  /** @param {"LR" | "TB"} direction */
  draw(direction) {
    const layout = new dagre.Graph();
    layout.setGraph({
      rankdir: direction,
      nodesep: 10,
      edgesep: 8,
      ranksep: 22,
      marginx: 4,
      marginy: 4,
    });
    for (const [key, label] of this.labels) {
      layout.setNode(key, { width: label.length * CHARACTER_WIDTH + PADDING, height: BOX_HEIGHT });
    }
    for (const { from, to, isDashed, label } of this.arrows) {
      const size = label
        ? { width: label.length * CHARACTER_WIDTH, height: 10, labeloffset: 2 }
        : {};
      layout.setEdge(from, to, { isDashed, label, ...size });
    }
    dagre.layout(layout);
    const { width = 0, height = 0 } = layout.graph();
    const head = svg(
      "marker",
      {
        id: "head",
        viewBox: "0 0 8 8",
        refX: 8,
        refY: 4,
        markerWidth: 6,
        markerHeight: 6,
        orient: "auto",
      },
      svg("path", { d: "M0 0L8 4L0 8z" }),
    );
    // A wide picture shrinks a little to fit, and beyond that scrolls.
    const style = `max-width: ${width}px; min-width: ${width * 0.75}px`;
    const arrows = layout.edges().map((edge) => arrow(layout.edge(edge)));
    const boxes = layout.nodes().map((key) => this.#box(key, layout.node(key)));
    return html(
      "figure",
      {},
      svg("svg", { viewBox: `0 0 ${width} ${height}`, style }, head, arrows, boxes),
    );
  }

  /**
   * @param {string} key
   * @param {NodeLabel} node
   */
  #box(key, { x = 0, y = 0, width, height }) {
    const element = this.graph.elements.get(key);
    const label = svg("text", { x, y }, this.labels.get(key));
    if (!element) return svg("g", { class: "rest" }, label);
    const classes = [
      element.inputs ? "edge" : "node",
      this.graph.operations.get(key)?.category ?? "",
      key === this.centre ? "centre" : "",
    ];
    const frame = svg("rect", {
      x: x - width / 2,
      y: y - height / 2,
      width,
      height,
      rx: element.inputs ? height / 2 : 3,
    });
    const attributes = { href: this.graph.href(key), class: classes.join(" ") };
    return svg("a", attributes, svg("title", {}, element.text), frame, label);
  }
}

/** @param {EdgeLabel} edge */
function arrow({ points = [], x = 0, y = 0, isDashed, label }) {
  const line = svg("polyline", {
    points: points.map((point) => `${point.x},${point.y}`).join(" "),
    class: isDashed ? "dashed" : "",
    "marker-end": "url(#head)",
  });
  return [line, Boolean(label) && svg("text", { x, y, class: "label" }, String(label))];
}

/** @type {("sources" | "targets")[]} */
export const SIDES = ["sources", "targets"];

/**
 * An operation, with those that an edge joins it to.
 * @param {Graph} graph
 * @param {string} key
 */
export function operationPicture(graph, key) {
  const sketch = new Sketch(graph, key);
  const surround = (/** @type {string} */ operation) =>
    SIDES.flatMap((side) => sketch.extend(operation, side, joined(graph, operation, side)));
  const neighbours = surround(key);
  // A load is often alone in its SetCoordinate, whose neighbours then tell more.
  if (neighbours.length === 1) surround(neighbours[0]);
  return sketch.draw("LR");
}

/**
 * The operations on one side of one. Any edge but a Sequence is dashed, and named.
 * @param {Graph} graph
 * @param {string} key
 * @param {"sources" | "targets"} side
 */
function joined(graph, key, side) {
  return graph[side].of(key).flatMap((edge) => {
    const kind = graph.elements.get(edge)?.type;
    const look = kind === "Sequence" ? {} : { isDashed: true, label: kind?.replace("ForLoop", "") };
    return graph[side].of(edge).map((other) => ({ key: other, ...look }));
  });
}

/**
 * A dimension or an edge, with what leads to it and what follows from it. Data flow is dashed.
 * @param {Graph} graph
 * @param {string} key
 */
export function elementPicture(graph, key) {
  const sketch = new Sketch(graph, key);
  const isFlow = (/** @type {string} */ other) => graph.elements.get(other)?.isDataFlow ?? false;
  const isEdge = (/** @type {string} */ other) => graph.elements.get(other)?.inputs !== undefined;
  const waiting = SIDES.map((side) => ({ side, from: key, distance: 0 }));
  for (const { side, from, distance } of waiting) {
    // An edge is never drawn without its far end.
    const hasRoom = key.startsWith("c") && distance <= 2 && sketch.labels.size < ROOM;
    if (distance > 0 && !isEdge(from) && !hasRoom) continue;
    const transformsFirst = graph[side]
      .of(from)
      .toSorted((one, other) => Number(isFlow(one)) - Number(isFlow(other)));
    const neighbours = transformsFirst.map((other) => ({
      key: other,
      isDashed: isFlow(from) || isFlow(other),
    }));
    for (const added of sketch.extend(from, side, neighbours)) {
      waiting.push({ side, from: added, distance: distance + 1 });
    }
  }
  return sketch.draw("TB");
}
