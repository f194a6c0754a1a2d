// Finding elements by id, kind or text.

import { html, table } from "page/dom.js";
import { printed } from "page/graph.js";

/** @import { Graph } from "page/graph.js" */
/** @import { View } from "page/main.js" */

/**
 * The keys of the elements that have every word of a query: the one with that id first, then those
 * of that very kind, and then the rest.
 * @param {Graph} graph
 * @param {string} query
 */
export function matches(graph, query) {
  const whole = query.trim().toLowerCase();
  const words = whole.split(/\s+/);
  const found = [];
  for (const [key, { type, text, fields }] of graph.elements) {
    const all = [printed(key), type, text, Object.entries(fields).flat().join(" ")]
      .join(" ")
      .toLowerCase();
    if (!words.every((word) => all.includes(word))) continue;
    const ranks = [key === whole.replace("#", ""), type.toLowerCase() === whole, true];
    found.push({ key, rank: ranks.indexOf(true) });
  }
  return found.sort((one, other) => one.rank - other.rank).map(({ key }) => key);
}

/**
 * @param {Graph} graph
 * @param {string} query
 * @returns {View}
 */
export function searchView(graph, query) {
  const keys = matches(graph, query);
  return {
    content: [
      html("h2", {}, `${keys.length} found for “${query}”`),
      table(keys, (key) => [graph.named(key), graph.text(key)]),
    ],
    marks: keys.map((key) => [key, "found"]),
  };
}
