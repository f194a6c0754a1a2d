// The page's state is its URL: `#41`, `#c14`, `#race1` or `#search=text`, after `before/` in the
// earlier of two graphs. Each control only changes the URL, so Back works.

import { elementView } from "page/details.js";
import { fill, html, part } from "page/dom.js";
import { Graph } from "page/graph.js";
import { changeList, overview, problemList, raceView } from "page/reports.js";
import { matches, searchView } from "page/search.js";
import { Tree } from "page/tree.js";

/** @import { Page, PageGraph } from "./data.js" */

/**
 * What a place of the page shows: the details, and what goes with them in the tree.
 * @typedef {object} View
 * @property {import("page/dom.js").Content} content
 * @property {string} [selected]
 * @property {string[]} [revealed]
 * @property {import("page/tree.js").Marks} [marks]
 */

/** @type {Page} */
const page = JSON.parse(part("data").textContent ?? "");
const searchBox = /** @type {HTMLInputElement} */ (part("search"));
const details = part("details");
const after = side(page.graph, false);
const before = page.before && side(page.before, true);
/** @type {typeof after | undefined} */
let shown;

/**
 * @param {PageGraph} data
 * @param {boolean} isBefore
 */
function side(data, isBefore) {
  const graph = new Graph(data, isBefore, page.diff?.changes ?? []);
  return { graph, tree: new Tree(part("tree"), graph) };
}

/** What the URL names. */
function route() {
  const hash = location.hash.slice(1);
  const place = hash.replace(/^before\//, "");
  const current = before && place !== hash ? before : after;
  return { current, place, query: new URLSearchParams(place).get("search") };
}

/** @returns {View} */
function view() {
  const { current, place, query } = route();
  const { graph } = current;
  const element = graph.elements.get(place);
  const race = graph.data.races?.find((_, index) => place === `race${index + 1}`);
  if (element) return elementView(graph, place, element);
  if (race) return raceView(graph, race);
  if (query) return searchView(graph, query);
  const content = [
    html("h2", {}, place ? `This graph has no “${place}”` : "Overview"),
    page.diff && before && changeList(page.diff, before.graph, after.graph),
    overview(graph),
  ];
  return { content };
}

function render() {
  const { current, place, query } = route();
  // The link that was followed may be about to go, and the keyboard would lose its place with it.
  if (document.activeElement?.closest("#details, #places")) details.focus();
  if (current !== shown) {
    shown = current;
    current.tree.show();
    fill(part("problems"), problemList(current.graph));
  }
  fill(part("places"), [
    html("a", { href: current.graph.href("") }, "Overview"),
    before && [sideLink("Before", before, place), sideLink("After", after, place)],
  ]);
  if (query !== null && query !== searchBox.value) searchBox.value = query;
  const selection = view();
  fill(details, selection.content);
  details.scrollTop = 0;
  current.tree.select(selection);
}

/**
 * A link to one of two graphs, which keeps the selection if that graph has it.
 * @param {string} word
 * @param {typeof after} target
 * @param {string} place
 */
function sideLink(word, target, place) {
  const { graph } = target;
  const href = graph.href(graph.elements.has(place) ? place : "");
  return html(
    "a",
    { href, title: graph.data.name, "aria-current": String(target === shown) },
    word,
  );
}

function onSearchInput() {
  const { current, query } = route();
  const text = searchBox.value;
  const href = current.graph.href(text ? `search=${encodeURIComponent(text)}` : "");
  // One search is one step of the history, however many letters it has.
  if (query === null) {
    location.assign(href);
  } else {
    location.replace(href);
  }
}

/** @param {KeyboardEvent} event */
function onSearchKey(event) {
  const { graph } = route().current;
  if (event.key === "Enter" && searchBox.value) {
    const [first] = matches(graph, searchBox.value);
    if (!first) return;
    location.assign(graph.href(first));
    (graph.operations.has(first) ? part("tree") : details).focus();
  } else if (event.key === "ArrowDown") {
    event.preventDefault();
    details.querySelector("a")?.focus();
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const isTyping = event.target === searchBox;
  if (event.key === "Escape") {
    part("tree").focus();
  } else if (event.key === "/" && !isTyping) {
    searchBox.focus();
    searchBox.select();
  } else if (event.key === "d" && !isTyping) {
    details.focus();
  } else {
    return;
  }
  event.preventDefault();
}

function switchTheme() {
  const { style } = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : prefersDark;
  style.colorScheme = isDark ? "light" : "dark";
}

const name = page.before ? `${page.before.name} → ${page.graph.name}` : page.graph.name;
document.title = `${name} · kgraph`;
part("name").textContent = name;
part("theme").addEventListener("click", switchTheme);
part("unfold").addEventListener("click", () => shown?.tree.setAll(true));
part("fold").addEventListener("click", () => shown?.tree.setAll(false));
searchBox.addEventListener("input", onSearchInput);
searchBox.addEventListener("keydown", onSearchKey);
document.addEventListener("keydown", onKey);
addEventListener("hashchange", render);
render();
part("tree").focus({ preventScroll: true });
