// The program as a tree that folds. Its rows are siblings in the document, so depth costs nothing.

import { fill, html, span } from "page/dom.js";
import { badge, sign } from "page/graph.js";
import { Outline } from "page/outline.js";

/** @import { Category, Operation } from "./data.js" */
/** @import { Graph } from "page/graph.js" */
/** @import { Row } from "page/outline.js" */

/** @typedef {[key: string, word: string][]} Marks Words that stand beside operations, such as `read`. */

/** @type {Category[]} What a folded row counts. */
const COUNTED = ["load", "store", "memory", "multiply", "barrier"];

/** Deeper rows are indented no further. */
const MOST_LEVELS = 24;

/** How many rows PageUp and PageDown move. */
const PAGE = 20;

export class Tree {
  /** @type {Map<Row, HTMLElement>} A row gets its element when it first shows. */
  #elements = new Map();
  /** @type {Map<Row, Set<string>>} The selection's marks, on operations and on what holds them. */
  #marks = new Map();
  /** @type {Row | undefined} */
  #selected;
  /** @type {Row | undefined} Where the keyboard is. */
  #cursor;
  #host;
  #graph;
  #outline;
  #changes;

  /**
   * @param {HTMLElement} host
   * @param {Graph} graph
   */
  constructor(host, graph) {
    this.#host = host;
    this.#graph = graph;
    this.#outline = new Outline(graph.data);
    /** @type {Marks} */
    const changes = [];
    for (const key of graph.operations.keys()) {
      const action = graph.action(key);
      if (action) changes.push([key, action]);
    }
    this.#changes = this.#spread(changes);
  }

  /** Puts this tree into its host, in place of any other. */
  show() {
    fill(
      this.#host,
      this.#outline.unfolded().map((row) => this.#element(row)),
    );
    this.#host.onkeydown = (event) => this.#onKey(event);
    this.#host.onfocus = () => this.#cursor || this.#setCursor(this.#outline.rows[0]);
  }

  /** @param {boolean} isOpen */
  setAll(isOpen) {
    for (const row of this.#outline.rows) {
      row.isOpen = isOpen || !row.parent;
      this.#update(row);
    }
    this.show();
    this.#setCursor(this.#outline.rows[0]);
  }

  /**
   * Shows what goes with a selection.
   * @param {{ selected?: string, revealed?: string[], marks?: Marks }} selection
   */
  select({ selected = "", revealed = [selected], marks = [] }) {
    const stale = [this.#selected, ...this.#marks.keys()];
    this.#selected = this.#outline.byKey.get(selected);
    this.#marks = this.#spread(marks);
    for (const row of [...stale, this.#selected, ...this.#marks.keys()]) {
      this.#update(row);
    }
    for (const key of revealed) {
      const row = this.#outline.byKey.get(key);
      if (row) this.#reveal(row);
    }
  }

  /**
   * Gives each mark to its operation's row, and to the rows around that.
   * @param {Marks} marks
   */
  #spread(marks) {
    /** @type {Map<Row, Set<string>>} */
    const words = new Map();
    for (const [key, word] of marks) {
      let row = this.#outline.byKey.get(key);
      let entry = word;
      while (row && !words.get(row)?.has(entry)) {
        words.set(row, (words.get(row) ?? new Set()).add(entry));
        row = row.parent;
        entry = `${word} within`;
      }
    }
    return words;
  }

  /** @param {Row} row */
  #reveal(row) {
    let outermostFolded;
    for (let outer = row.parent; outer; outer = outer.parent) {
      if (!outer.isOpen) outermostFolded = outer;
      outer.isOpen = true;
      this.#update(outer);
    }
    if (outermostFolded) this.#setOpen(outermostFolded, true);
    this.#moveTo(row);
  }

  /**
   * @param {Row} row
   * @param {boolean} isOpen
   */
  #setOpen(row, isOpen) {
    row.isOpen = isOpen;
    this.#update(row);
    const contents = document.createDocumentFragment();
    for (const inner of this.#outline.unfolded(row.place + 1, row.end)) {
      contents.append(this.#element(inner));
    }
    // Moving them to the fragment has taken them out of the page.
    if (isOpen) this.#element(row).after(contents);
  }

  /** @param {Row | undefined} row */
  #setCursor(row) {
    if (!row) return;
    const last = this.#cursor;
    this.#cursor = row;
    if (last) this.#element(last).classList.remove("cursor");
    this.#element(row).classList.add("cursor");
    this.#host.setAttribute("aria-activedescendant", this.#element(row).id);
  }

  /** @param {Row | undefined} row */
  #moveTo(row) {
    if (!row) return;
    this.#setCursor(row);
    const box = this.#element(row).getBoundingClientRect();
    const view = this.#host.getBoundingClientRect();
    const isFar = box.bottom < view.top - box.height || box.top > view.bottom + box.height;
    this.#element(row).scrollIntoView({ block: isFar ? "center" : "nearest" });
  }

  /**
   * Selects an operation, and folds or unfolds any other row.
   * @param {Row} row
   */
  #activate(row) {
    if (row.operation) {
      location.hash = this.#graph.href(`${row.operation.id}`);
    } else {
      this.#setOpen(row, !row.isOpen);
    }
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const row = this.#cursor;
    if (!row || event.altKey || event.ctrlKey || event.metaKey) return;
    const shown = this.#outline.unfolded();
    const step = (/** @type {number} */ by) => {
      const place = Math.min(Math.max(shown.indexOf(row) + by, 0), shown.length - 1);
      this.#moveTo(shown[place]);
    };
    const canFold = row.children.length > 0;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowDown: () => step(1),
      ArrowUp: () => step(-1),
      PageDown: () => step(PAGE),
      PageUp: () => step(-PAGE),
      Home: () => step(-Infinity),
      End: () => step(Infinity),
      ArrowRight: () =>
        canFold && !row.isOpen ? this.#setOpen(row, true) : this.#moveTo(row.children[0]),
      ArrowLeft: () =>
        canFold && row.isOpen ? this.#setOpen(row, false) : this.#moveTo(row.parent),
      Enter: () => this.#activate(row),
      " ": () => this.#setOpen(row, !row.isOpen),
    };
    const action = actions[event.key];
    if (action) {
      event.preventDefault();
      action();
    }
  }

  /**
   * @param {Row} row
   * @param {MouseEvent} event
   */
  #onClick(row, event) {
    const target = /** @type {Element} */ (event.target);
    if (target.closest("a")) return;
    this.#setCursor(row);
    if (target.closest(".twisty") && row.children.length > 0) {
      this.#setOpen(row, !row.isOpen);
    } else {
      this.#activate(row);
    }
  }

  /** @param {Row} row */
  #element(row) {
    let element = this.#elements.get(row);
    if (!element) {
      element = this.#build(row);
      this.#elements.set(row, element);
      this.#update(row);
    }
    return element;
  }

  /** @param {Row} row */
  #build(row) {
    const { operation } = row;
    const key = `${operation?.id}`;
    const category = row.form === "run" ? this.#categoryOfRun(row) : operation?.category;
    const attributes = {
      id: `row${row.place}`,
      class: `row ${row.form} ${category ?? ""}`,
      role: "treeitem",
      "aria-level": row.depth + 1,
      style: `--depth: ${Math.min(row.depth, MOST_LEVELS)}`,
    };
    const element = html(
      "div",
      attributes,
      span("id", operation && this.#graph.link(key)),
      span("twisty"),
      category && sign(category),
      span("kind", row.title),
      span("text", operation && this.#text(operation)),
      span("notes"),
    );
    // The tree is one stop for Tab, and the details have each of these links too.
    element.querySelectorAll("a").forEach((link) => (link.tabIndex = -1));
    element.addEventListener("click", (event) => this.#onClick(row, event));
    return element;
  }

  /**
   * What the work in a run is, bookkeeping aside. A run of several sorts has no category.
   * @param {Row} run
   */
  #categoryOfRun(run) {
    const categories = new Set(this.#outline.within(run).map((row) => row.operation?.category));
    categories.delete("other");
    const [only = "other"] = categories;
    return categories.size > 1 ? undefined : only;
  }

  /**
   * An operation's text. Before it come the dimensions that a load, a multiply or their like reads
   * and writes, as in `LDS c24 → MacroTile c32`. One without a text has its accesses too.
   * @param {Operation} operation
   */
  #text({ id, category, text }) {
    const graph = this.#graph;
    if (text && !COUNTED.includes(category)) return graph.linked(text);
    const read = [];
    const written = [];
    for (const { coordinate, effect, partial } of graph.accesses.of(`${id}`)) {
      const element = graph.elements.get(`c${coordinate}`);
      if (!element || element.inputs || partial) continue;
      const name = category === "multiply" ? `c${coordinate}` : `${element.type} c${coordinate}`;
      if (effect === "write" || effect === "update") {
        written.push(name);
      } else {
        read.push(name);
      }
    }
    const flow = [read.join(", "), written.join(", ")].filter(Boolean).join(" → ");
    return graph.linked([flow, text].filter(Boolean).join(" · "));
  }

  /**
   * Renews what can change of a row, if it has an element yet.
   * @param {Row | undefined} row
   */
  #update(row) {
    const element = row && this.#elements.get(row);
    if (!row || !element) return;
    element.ariaSelected = String(row === this.#selected);
    element.ariaExpanded = row.children.length > 0 ? String(row.isOpen) : null;
    const words = [...(this.#changes.get(row) ?? []), ...(this.#marks.get(row) ?? [])];
    const shown = row.isOpen ? words.filter((word) => !word.endsWith(" within")) : words;
    const badges = new Set(shown.map((word) => word.replace(" within", "")));
    const notes = /** @type {Element} */ (element.lastElementChild);
    fill(notes, [[...badges].map(badge), !row.isOpen && this.#counts(row)]);
  }

  /**
   * How many loads, stores, multiplies and barriers a row holds.
   * @param {Row} row
   */
  #counts(row) {
    const contents = this.#outline.within(row);
    return COUNTED.map((category) => {
      const count = contents.filter((inner) => inner.operation?.category === category).length;
      return count > 0 && span("count", sign(category), `${count}`);
    });
  }
}
