// One graph's data, with the look-ups and links that the views share.
// An element's key is its place in a URL: `41` in the control graph, `c14` among the coordinates.

import { html, span } from "page/dom.js";

/** @import { Access, Action, Category, Change, Element, Operation, PageGraph } from "./data.js" */

/**
 * A sign for each category, so that colour is never all that tells them apart.
 * @type {Record<Category, string>}
 */
export const SIGNS = {
  load: "↓",
  store: "↑",
  memory: "↕",
  multiply: "✕",
  barrier: "▬",
  loop: "↻",
  branch: "?",
  other: "·",
};

/** @type {Record<Action, string>} */
const ACTION_SIGNS = { added: "+", removed: "−", changed: "~", rewired: "~" };

/** An id within a text: `#41`, `c14`, or a bare number in `3 -> 4`, `node 3` or `edge 5`. */
const ID = /(#\d+\b|\bc\d+\b|(?<= -> |\bnode |\bedge )\d+\b|\b\d+(?= -> ))/;

/** @param {Category} category */
export function sign(category) {
  return html(
    "span",
    { class: `sign ${category}`, title: category, "aria-hidden": "true" },
    SIGNS[category],
  );
}

/**
 * A word in a box, such as `read` or `added`.
 * @param {string} word
 */
export function badge(word) {
  const actionSign = ACTION_SIGNS[/** @type {Action} */ (word)];
  return span(`badge ${word}`, actionSign ? `${actionSign} ${word}` : word);
}

/**
 * A key as the command line prints it: `#41` or `c14`.
 * @param {string} key
 */
export function printed(key) {
  return key.startsWith("c") ? key : `#${key}`;
}

/**
 * The key of what a change is about. That of a connection is its operation's.
 * @param {Change} change
 */
function keyOfChange({ section, id }) {
  if (id === undefined) return undefined;
  return section === "coordinates" ? `c${id}` : `${id}`;
}

/**
 * Lists of values, by key.
 * @template T
 */
class Index {
  /** @type {Map<string, T[]>} */
  #lists = new Map();

  /**
   * @param {string} key
   * @param {T} value
   */
  add(key, value) {
    const list = this.#lists.get(key) ?? [];
    list.push(value);
    this.#lists.set(key, list);
  }

  /** @param {string} key */
  of(key) {
    return this.#lists.get(key) ?? [];
  }
}

export class Graph {
  /** @type {Map<string, Element>} */
  elements = new Map();
  /** @type {Map<string, Operation>} */
  operations = new Map();
  /** @type {Index<string>} What leads to an element: a node's edges, or an edge's nodes. */
  sources = new Index();
  /** @type {Index<string>} What an element leads to. */
  targets = new Index();
  /** @type {Index<Access>} By operation, and by coordinate. */
  accesses = new Index();
  /** @type {Index<{ role: string, operation: string }>} By coordinate. */
  connections = new Index();
  /** @type {Index<Change>} */
  changes = new Index();

  /**
   * @param {PageGraph} data
   * @param {boolean} isBefore Whether it is the earlier of two.
   * @param {Change[]} changes
   */
  constructor(data, isBefore, changes) {
    this.data = data;
    this.isBefore = isBefore;
    for (const operation of data.operations) {
      const key = `${operation.id}`;
      this.elements.set(key, operation);
      this.operations.set(key, operation);
      for (const [role, coordinate] of operation.connections) {
        this.connections.add(`c${coordinate}`, { role, operation: key });
      }
    }
    data.controlEdges.forEach((edge) => this.#add("", edge));
    data.coordinates.forEach((coordinate) => this.#add("c", coordinate));
    for (const access of data.accesses ?? []) {
      this.accesses.add(`${access.operation}`, access);
      this.accesses.add(`c${access.coordinate}`, access);
    }
    for (const change of changes) {
      const key = keyOfChange(change);
      const isOfOtherGraph = change.action === (isBefore ? "added" : "removed");
      if (key && (change.section === "connections" || !isOfOtherGraph)) {
        this.changes.add(key, change);
      }
    }
  }

  /**
   * @param {string} prefix
   * @param {Element} element
   */
  #add(prefix, element) {
    const key = prefix + element.id;
    this.elements.set(key, element);
    for (const input of element.inputs ?? []) {
      this.targets.add(prefix + input, key);
      this.sources.add(key, prefix + input);
    }
    for (const output of element.outputs ?? []) {
      this.targets.add(key, prefix + output);
      this.sources.add(prefix + output, key);
    }
  }

  /**
   * What the pass did to an element, if anything.
   * @param {string} key
   * @returns {Action | undefined}
   */
  action(key) {
    const changes = this.changes.of(key);
    if (changes.length === 0) return undefined;
    return changes.find((change) => change.section !== "connections")?.action ?? "changed";
  }

  /** @param {string} place A key, or another place of the page. */
  href(place) {
    return this.isBefore ? `#before/${place}` : `#${place}`;
  }

  /**
   * A link to an element, or plain text if there is no such element.
   * @param {string} key
   */
  link(key, text = printed(key)) {
    const element = this.elements.get(key);
    return element ? html("a", { href: this.href(key), title: element.type }, text) : text;
  }

  /**
   * A link with the element's sign, its kind, and what the pass did to it.
   * @param {string} key
   */
  named(key) {
    const operation = this.operations.get(key);
    const action = this.action(key);
    const name = `${this.elements.get(key)?.type ?? "missing"} ${printed(key)}`;
    return span(
      "named",
      operation && sign(operation.category),
      this.link(key, name),
      action && badge(action),
    );
  }

  /**
   * A text in which each id is a link.
   * @param {string} text
   */
  linked(text) {
    const pieces = text.split(ID);
    return pieces.map((piece, place) =>
      place % 2 === 1 ? this.link(piece.replace("#", ""), piece) : piece,
    );
  }

  /**
   * An element's one-line text.
   * @param {string} key
   */
  text(key) {
    return span("text", this.linked(this.elements.get(key)?.text ?? ""));
  }
}
