// The overview, and the lists of findings, races and changes.

import { counted, html, section, span, table, tableSection } from "page/dom.js";
import { badge, sign } from "page/graph.js";

/** @import { Category, Change, Diff, Finding, Race } from "./data.js" */
/** @import { Graph } from "page/graph.js" */
/** @import { View } from "page/main.js" */
/** @import { Marks } from "page/tree.js" */

const KEYS = [
  ["/", "search; Enter takes the first result"],
  ["↑ ↓", "move in the program"],
  ["← →", "fold and unfold"],
  ["Enter", "select"],
  ["d", "go to the details, and on with Tab"],
  ["Esc", "go to the program"],
];

/**
 * @param {Graph} graph
 * @param {Finding} finding
 */
export function findingText(graph, { element, message, count, rule, path, line }) {
  const place = element ? graph.named(element.replace("#", "")) : path;
  const more = count > 1 && ` (and ${count - 1} more)`;
  return span(
    "",
    place,
    place && ": ",
    graph.linked(message),
    more,
    html("span", { class: "dim", title: path }, line ? ` [${rule}, line ${line}]` : ` [${rule}]`),
  );
}

/**
 * @param {Graph} graph
 * @param {Race} race
 * @param {number} place
 */
export function raceText(graph, race, place) {
  const { kind, buffer, first, second } = race.closest;
  const link = html("a", { href: graph.href(`race${place + 1}`) }, `${kind} on LDS c${buffer}`);
  return span("", link, span("dim", graph.linked(` between #${first} and #${second}`)));
}

/**
 * What the panel under the tree holds.
 * @param {Graph} graph
 */
export function problemList(graph) {
  const { findings, races, gaps } = graph.data;
  const rows = [
    ...findings.map((finding) => [badge(finding.severity), findingText(graph, finding)]),
    ...(races ?? []).map((race, place) => [badge("race"), raceText(graph, race, place)]),
    ...gaps.map((gap) => [badge("note"), graph.linked(gap)]),
  ];
  const pairs = races?.reduce((sum, race) => sum + race.count, 0);
  const racesText = pairs === undefined ? "races unknown" : counted(pairs, "race");
  return [
    html("summary", {}, `${counted(findings.length, "finding")}, ${racesText}`),
    table(rows, (cells) => cells),
  ];
}

/**
 * @param {Graph} graph
 * @param {Race} race
 * @returns {View}
 */
export function raceView(graph, race) {
  const { headline, remedy, barriers } = race;
  const { kind, buffer, first, second } = race.closest;
  const cells = (/** @type {{ id: number }} */ { id }) => [
    graph.named(`${id}`),
    graph.text(`${id}`),
  ];
  const between = barriers.filter((barrier) => barrier.isBetween);
  const others = barriers.filter((barrier) => !barrier.isBetween);
  const steps = [
    { word: "first", id: first, reason: "" },
    ...between.map((barrier) => ({ word: "between", ...barrier })),
    { word: "second", id: second, reason: "" },
  ];
  /** @type {Marks} */
  const marks = steps.map(({ id, word }) => [`${id}`, word]);
  others.forEach(({ id }) => marks.push([`${id}`, "near"]));
  const content = [
    html("h2", {}, `${kind} race on `, graph.named(`c${buffer}`)),
    html("p", {}, graph.linked(`${headline}.`)),
    section(
      "The two operations, and the barriers between them",
      table(steps, ({ word, id, reason }) => [
        badge(word),
        graph.named(`${id}`),
        graph.linked(reason),
      ]),
      between.length === 0 &&
        html("p", { class: "dim" }, "No barrier is sure to come between them."),
    ),
    tableSection("Other barriers nearby", others, ({ id, reason }) => [
      graph.named(`${id}`),
      graph.linked(reason),
    ]),
    section("Remedy", html("p", {}, graph.linked(`${remedy}.`))),
    race.count > 1 && [
      tableSection(`First in any of the ${race.count} races`, race.firsts, cells),
      tableSection("Second in any of them", race.seconds, cells),
    ],
  ];
  return { content, marks, revealed: [`${second}`, `${first}`] };
}

/**
 * @param {Graph} graph The graph that its ids are of.
 * @param {Change} change
 */
export function changeText(graph, { subject, detail, fields }) {
  const lines = fields.map(({ path, from = "(absent)", to = "(absent)" }) =>
    html(
      "div",
      { class: "text" },
      path && `${path}: `,
      html("del", {}, from),
      " → ",
      html("ins", {}, graph.linked(to)),
    ),
  );
  return [graph.linked(subject), " ", span("text", graph.linked(detail)), lines];
}

/**
 * All that a pass did. What it removed is linked to in the earlier graph.
 * @param {Diff} diff
 * @param {Graph} before
 * @param {Graph} after
 */
export function changeList({ equal, kinds = [], order, changes }, before, after) {
  if (equal) return section("Changes", html("p", {}, "No differences."));
  const groups = grouped(changes, (change) => {
    const graph = change.action === "removed" ? before : after;
    const isOperation = change.section === "control" && graph.operations.has(`${change.id}`);
    const area = change.section === "control" ? "control edges" : change.section;
    return `${isOperation ? "operations" : area} ${change.action}`;
  });
  const rank = (/** @type {string} */ title) => (title.startsWith("operations") ? 0 : 1);
  const lists = [...groups].sort(([one], [other]) => rank(one) - rank(other));
  const pairs =
    order &&
    `${order.reversed} reversed, ${order.noLongerOrdered} no longer ordered, ${order.newlyOrdered} newly ordered, ${order.regrouped} regrouped`;
  return [
    tableSection(
      "Changes by kind",
      [...grouped(kinds, (it) => `${it.section} ${it.action}`).values()],
      (group) => [
        span("dim", group[0].section),
        badge(group[0].action),
        group.map(({ count, type }) => `${count} ${type}`).join(", "),
      ],
    ),
    order &&
      section(
        "Order",
        html("p", {}, `Pairs of the ${order.shared} operations that both have: ${pairs}.`),
      ),
    lists.map(([title, group]) =>
      tableSection(`${title} (${group.length})`, group, (change) => [
        badge(change.action),
        changeText(change.action === "removed" ? before : after, change),
      ]),
    ),
  ];
}

/**
 * The kinds of operation with their counts, each a link to a search, and the keys.
 * @param {Graph} graph
 */
export function overview(graph) {
  /** @type {Map<string, { category: Category, count: number }>} */
  const kinds = new Map();
  for (const { type, category } of graph.data.operations) {
    kinds.set(type, { category, count: (kinds.get(type)?.count ?? 0) + 1 });
  }
  const commonestFirst = [...kinds].sort(([, one], [, other]) => other.count - one.count);
  const memory = graph.data.coordinates.filter(({ type }) => type === "User" || type === "LDS");
  return [
    tableSection(
      counted(graph.operations.size, "operation"),
      commonestFirst,
      ([kind, { category, count }]) => [
        `${count}`,
        span(
          "named",
          sign(category),
          html("a", { href: graph.href(`search=${encodeURIComponent(kind)}`) }, kind),
        ),
        category !== "other" && span("dim", category),
      ],
    ),
    tableSection("Tensors and buffers", memory, ({ id }) => [
      graph.named(`c${id}`),
      graph.text(`c${id}`),
    ]),
    tableSection("Keys", KEYS, ([key, meaning]) => [html("kbd", {}, key), meaning]),
  ];
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} titleOf
 */
function grouped(items, titleOf) {
  /** @type {Map<string, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const group = groups.get(titleOf(item)) ?? [];
    group.push(item);
    groups.set(titleOf(item), group);
  }
  return groups;
}
