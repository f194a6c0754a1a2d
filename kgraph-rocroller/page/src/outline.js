// The rows of the tree, in order: operations, the sections of loops and branches, and runs.

/** @import { Operation, PageGraph } from "./data.js" */

/**
 * @typedef {object} Row
 * @property {"operation" | "section" | "run"} form
 * @property {string} title
 * @property {Operation} [operation]
 * @property {Row} [parent]
 * @property {Row[]} children
 * @property {number} depth
 * @property {number} place Its index among all rows.
 * @property {number} end The index after all that it contains.
 * @property {boolean} isOpen
 */

/** Scopes start unfolded, outer ones first, as long as no more rows than this show. */
const FIRST_ROWS = 1500;

export class Outline {
  /** @type {Row[]} */
  rows = [];
  /** @type {Map<string, Row>} The rows of the operations, by key. */
  byKey = new Map();

  /** @param {PageGraph} data */
  constructor(data) {
    this.#addWalked(data);
    if (data.walked < data.operations.length) {
      const rest = this.#add("section", "cannot be walked to", undefined);
      data.operations
        .slice(data.walked)
        .forEach((operation) => this.#addOperation(operation, rest));
    }
    for (const row of this.rows.toReversed()) {
      row.end = row.children.at(-1)?.end ?? row.place + 1;
    }
    this.#unfoldOuterScopes();
  }

  /** @param {PageGraph} data */
  #addWalked({ operations, walked, runs }) {
    const runsByStart = new Map(runs.map((run) => [run.start, run]));
    /** @type {{ row: Row, holder: Row | undefined, end: number } | undefined} */
    let latestRun;
    for (const [place, operation] of operations.slice(0, walked).entries()) {
      const holder = this.#holder(operation);
      const run = runsByStart.get(place);
      if (run) {
        const row = this.#add("run", run.title.replace(" x ", " × "), holder);
        latestRun = { row, holder, end: run.end };
      }
      const isInRun = latestRun && place < latestRun.end && latestRun.holder === holder;
      this.#addOperation(operation, isInRun ? latestRun?.row : holder);
    }
  }

  /**
   * The row of an operation's parent or, if that has sections, of its section.
   * @param {Operation} operation
   */
  #holder({ parent: id, section = "" }) {
    const parent = this.byKey.get(`${id}`);
    if (!parent?.operation?.hasSections) return parent;
    const last = parent.children.at(-1);
    return last?.title === section ? last : this.#add("section", section, parent);
  }

  /**
   * @param {Operation} operation
   * @param {Row | undefined} parent
   */
  #addOperation(operation, parent) {
    const row = this.#add("operation", operation.type, parent);
    row.operation = operation;
    this.byKey.set(`${operation.id}`, row);
  }

  /**
   * @param {Row["form"]} form
   * @param {string} title
   * @param {Row | undefined} parent
   */
  #add(form, title, parent) {
    const place = this.rows.length;
    const depth = parent ? parent.depth + 1 : 0;
    /** @type {Row} */
    const row = { form, title, parent, children: [], depth, place, end: place + 1, isOpen: false };
    parent?.children.push(row);
    this.rows.push(row);
    return row;
  }

  #unfoldOuterScopes() {
    const shown = this.rows.filter((row) => !row.parent);
    for (const row of shown) {
      if (row.form !== "run" && shown.length + row.children.length <= FIRST_ROWS) {
        row.isOpen = true;
        shown.push(...row.children);
      }
    }
    // The wrappers within a run are small, and unfolding the run should show what they hold.
    for (const row of this.rows.filter((row) => row.form === "run")) {
      this.within(row).forEach((inner) => (inner.isOpen = true));
    }
  }

  /**
   * All that a row contains.
   * @param {Row} row
   */
  within(row) {
    return this.rows.slice(row.place + 1, row.end);
  }

  /** The rows of a stretch that no folded row of that stretch hides. */
  unfolded(start = 0, end = this.rows.length) {
    const rows = [];
    let place = start;
    while (place < end) {
      const row = this.rows[place];
      rows.push(row);
      place = row.isOpen ? place + 1 : row.end;
    }
    return rows;
  }
}
