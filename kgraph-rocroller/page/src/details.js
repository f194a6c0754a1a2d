// What is shown of a selected operation, coordinate or edge.

import { html, section, span, tableSection } from "page/dom.js";
import { badge, printed } from "page/graph.js";
import { SIDES, elementPicture, operationPicture } from "page/pictures.js";
import { changeText, findingText, raceText } from "page/reports.js";

/** @import { Access, Address, Element, Operation } from "./data.js" */
/** @import { Graph } from "page/graph.js" */
/** @import { View } from "page/main.js" */

/**
 * @param {Graph} graph
 * @param {string} key
 * @param {Element} element
 * @returns {View}
 */
export function elementView(graph, key, element) {
  const operation = graph.operations.get(key);
  const start = [
    html("h2", {}, graph.named(key)),
    operation && surroundings(graph, operation),
    problems(graph, key),
    tableSection("Changes", graph.changes.of(key), (change) => [
      badge(change.action),
      changeText(graph, change),
    ]),
    tableSection("Fields", Object.entries(element.fields), ([name, value]) => [
      span("dim", name),
      html("code", {}, graph.linked(value)),
    ]),
  ];
  if (operation) {
    return { content: [start, operationSections(graph, key, operation)], selected: key };
  }
  const accesses = graph.accesses.of(key);
  return {
    content: [start, otherSections(graph, key, element)],
    marks: accesses.map((access) => [`${access.operation}`, access.effect]),
  };
}

/**
 * The operations that contain one, innermost first.
 * @param {Graph} graph
 * @param {Operation} operation
 */
function surroundings(graph, operation) {
  const steps = [];
  let inner = operation;
  let outer;
  while ((outer = graph.operations.get(`${inner.parent}`))) {
    const where = outer.hasSections ? `in the ${inner.section} of ` : "in ";
    steps.push([
      steps.length > 0 && ", ",
      where,
      graph.link(`${outer.id}`, `${outer.type} #${outer.id}`),
    ]);
    inner = outer;
  }
  return html("p", { class: "dim" }, steps);
}

/**
 * The findings and races that concern an element.
 * @param {Graph} graph
 * @param {string} key
 */
function problems(graph, key) {
  const findings = graph.data.findings.filter((finding) => finding.element === printed(key));
  const rows = findings.map((finding) => [badge(finding.severity), findingText(graph, finding)]);
  for (const [place, race] of (graph.data.races ?? []).entries()) {
    const { closest, firsts, seconds } = race;
    if (key === `c${closest.buffer}` || [...firsts, ...seconds].some(({ id }) => key === `${id}`)) {
      rows.push([badge("race"), raceText(graph, race, place)]);
    }
  }
  return tableSection("Problems", rows, (cells) => cells);
}

/**
 * @param {Graph} graph
 * @param {string} key
 * @param {Operation} operation
 */
function operationSections(graph, key, operation) {
  const accesses = graph.accesses.of(key);
  const rows = operation.connections.map(([role, coordinate]) => ({ role, coordinate }));
  // An expression, a view or an index reaches coordinates that no connection names.
  for (const { coordinate } of accesses) {
    if (!rows.some((row) => row.coordinate === coordinate))
      rows.push({ role: "(indirect)", coordinate });
  }
  const edges = SIDES.flatMap((side) => graph[side].of(key).map((edge) => ({ side, edge })));
  return [
    operation.addresses.length > 0 &&
      section(
        "Address",
        operation.addresses.map((it) => address(graph, it)),
      ),
    operation.noAddress &&
      section("Address", html("p", { class: "dim" }, graph.linked(operation.noAddress))),
    edges.length > 0 && section("Neighbours", operationPicture(graph, key)),
    tableSection("Connections", rows, ({ role, coordinate }) => [
      span("dim", role),
      graph.named(`c${coordinate}`),
      accesses
        .filter((access) => access.coordinate === coordinate)
        .map((access) => badge(access.effect)),
    ]),
    tableSection("Edges", edges, ({ side, edge }) => [
      span("dim", side === "sources" ? "from" : "to"),
      graph[side].of(edge).map((other) => graph.named(other)),
      graph.named(edge),
    ]),
  ];
}

/**
 * @param {Graph} graph
 * @param {Address} address
 */
function address(graph, { target, effect, expression, shown }) {
  const keys = new Map(Object.entries(shown).map(([key, name]) => [name, key]));
  const words = expression.split(/([\w.]+)/).map((word) => {
    const key = keys.get(word);
    return key ? graph.link(key, word) : word;
  });
  const verb = effect === "read" ? "Reads " : "Writes ";
  return [
    html("p", {}, verb, graph.named(`c${target}`), " at the element offset"),
    html("pre", {}, words),
  ];
}

/**
 * The sections of a dimension, or of an edge of either graph.
 * @param {Graph} graph
 * @param {string} key
 * @param {Element} element
 */
function otherSections(graph, key, element) {
  const cells = (/** @type {string} */ other) => [graph.named(other), graph.text(other)];
  const hasNeighbours = SIDES.some((side) => graph[side].of(key).length > 0);
  return [
    hasNeighbours &&
      section(key.startsWith("c") ? "Transforms" : "Ends", elementPicture(graph, key)),
    tableSection("Reads and writes", graph.accesses.of(key), (access) =>
      accessCells(graph, access),
    ),
    tableSection(element.inputs ? "Inputs" : "Incoming edges", graph.sources.of(key), cells),
    tableSection(element.outputs ? "Outputs" : "Outgoing edges", graph.targets.of(key), cells),
    tableSection("Connected operations", graph.connections.of(key), ({ role, operation }) => [
      span("dim", role),
      graph.named(operation),
    ]),
  ];
}

/**
 * @param {Graph} graph
 * @param {Access} access
 */
function accessCells(graph, { effect, operation, partial, loop }) {
  const notes = [partial && "a part", loop !== null && `in loop #${loop}`].filter(Boolean);
  return [badge(effect), graph.named(`${operation}`), span("dim", graph.linked(notes.join(", ")))];
}
