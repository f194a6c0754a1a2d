// The findings of `check`, the problems of `races`, and what could not be worked out.

import { counted, html, moreButton, note, section, span, table, tableSection } from "page/dom.js";
import { badge, keyOf } from "page/graph.js";

/** @import { Finding, Race } from "./data.js" */
/** @import { Graph } from "page/graph.js" */
/** @import { View } from "page/main.js" */

/**
 * `1 error, 0 warnings; 8 races, in 2 problems`.
 * @param {Graph} graph
 */
export function problemSummary({ data: { findings, races, unclear } }) {
  const errors = findings.filter((finding) => finding.severity === "error").length;
  const checked = `${counted(errors, "error")}, ${counted(findings.length - errors, "warning")}`;
  const doubt = unclear.length > 0 ? "; some accesses unknown" : "";
  if (!races) return `${checked}; races unknown${doubt}`;
  if (races.length === 0) return `${checked}; no races${doubt}`;
  const pairs = races.reduce((sum, race) => sum + race.count, 0);
  return `${checked}; ${counted(pairs, "race")}, in ${counted(races.length, "problem")}${doubt}`;
}

/**
 * What the panel under the tree holds.
 * @param {Graph} graph
 */
export function problemList(graph) {
  const { findings, races = [], gaps, unclear } = graph.data;
  // Each has a table of its own, so that a long one hides nothing of the next.
  return [
    table(findings, (finding) => findingCells(graph, finding), "findings"),
    table(races, (race) => raceCells(graph, race), "races"),
    table(gaps, (gap) => [badge("note"), graph.linked(gap)], "gaps"),
    table(unclear, (finding) => findingCells(graph, finding, "note"), "unclear"),
    note(html("code", {}, "kgraph check --lowered"), " has more rules than are applied here."),
  ];
}

/**
 * Why an answer may be incomplete, if it may.
 * @param {Graph} graph
 */
export function doubts(graph) {
  return tableSection("This may be incomplete", graph.data.unclear, (finding) =>
    findingCells(graph, finding, "note"),
  );
}

/**
 * @param {Graph} graph
 * @param {Finding} finding
 * @param {string} word
 */
export function findingCells(graph, finding, word = finding.severity) {
  const { element, message, rule, path, line } = finding;
  const subject = element ? graph.named(keyOf(element)) : path;
  const source = line ? ` [${rule}, line ${line}]` : ` [${rule}]`;
  return [
    badge(word),
    [
      subject && [subject, ": "],
      graph.linked(message),
      html("span", { class: "dim", title: path }, source),
      finding.count > 1 && [" ", likeFindings(graph, finding)],
    ],
  ];
}

/**
 * The others that a finding represents.
 * @param {Graph} graph
 * @param {Finding} finding
 */
function likeFindings(graph, { count, others, rule, message }) {
  if (others.length === 0) return `(and ${count - 1} more, which are only counted)`;
  return moreButton(`and ${count - 1} more`, `${rule} ${message}`, (button) => {
    const list = html(
      "ul",
      {},
      others.map(([path, element]) =>
        html("li", {}, element && [graph.named(keyOf(element)), " "], span("text", path)),
      ),
    );
    button.before(list);
    return list;
  });
}

/**
 * @param {Graph} graph
 * @param {Race} race
 */
export function raceCells(graph, race) {
  const { kind, buffer, first, second, loop } = race.closest;
  const link = html("a", { href: graph.raceHref(race) }, `${kind} on LDS c${buffer}`);
  const pair = `${race.count > 1 ? "closest: " : ""}#${first} and #${second}`;
  const when = loop === null ? "" : `, across passes of loop #${loop}`;
  return [
    span("badge race", counted(race.count, "race")),
    [link, " ", span("dim", graph.linked(`(${pair}${when})`))],
  ];
}

/**
 * @param {Graph} graph
 * @param {Race} race
 * @returns {View}
 */
export function raceView(graph, race) {
  const { headline, remedy, reasons: barriers, count, firsts, seconds } = race;
  const { kind, buffer, first, second } = race.closest;
  const between = barriers.filter((barrier) => barrier.isBetween);
  const near = barriers.filter((barrier) => !barrier.isBetween);
  const steps = [
    { word: "first", id: first, reason: "" },
    ...between.map((barrier) => ({ word: "between", ...barrier })),
    { word: "second", id: second, reason: "" },
  ];
  const rest = [...firsts, ...seconds].filter(({ id }) => id !== first && id !== second);
  const marked = [
    ...steps,
    ...near.map(({ id }) => ({ id, word: "near" })),
    ...rest.map(({ id }) => ({ id, word: "race" })),
  ];
  const cells = (/** @type {{ id: number }} */ { id }) => [
    graph.named(`${id}`),
    graph.text(`${id}`),
  ];
  const titles = kind === "read-write" ? ["Reads", "Writes"] : ["Writes", "Reads"];
  const content = [
    html("h2", {}, `${kind} race on `, graph.named(`c${buffer}`)),
    html("p", {}, graph.linked(`${headline}.`)),
    count > 1 &&
      note(
        `This is the closest of ${count} pairs of the reads and writes below. `,
        html("code", {}, "kgraph races --json"),
        " lists each pair.",
      ),
    doubts(graph),
    section(
      "The two operations, and the barriers between them",
      table(steps, ({ word, id, reason }) => [
        badge(word),
        graph.named(`${id}`),
        graph.linked(reason),
      ]),
      between.length === 0 && note("No barrier is sure to come between them."),
    ),
    tableSection("Other barriers nearby", near, ({ id, reason }) => [
      graph.named(`${id}`),
      graph.linked(reason),
    ]),
    otherBarriers(graph, barriers.length),
    section("Remedy", html("p", {}, graph.linked(`${remedy}.`))),
    count > 1 && [tableSection(titles[0], firsts, cells), tableSection(titles[1], seconds, cells)],
  ];
  return {
    title: `${kind} race on c${buffer}`,
    content,
    marks: marked.map(({ id, word }) => [`${id}`, word]),
    revealed: [`${second}`, `${first}`],
  };
}

/**
 * Says that a race does not name all barriers, if it does not.
 * @param {Graph} graph
 * @param {number} named
 */
function otherBarriers(graph, named) {
  const all = graph.data.operations.filter(({ category }) => category === "barrier");
  if (all.length <= named) return undefined;
  const link = html("a", { href: graph.searchHref(all[0].type) }, counted(all.length, "barrier"));
  return note(`This names ${named} of the `, link, ". None of the rest separates the two either.");
}
