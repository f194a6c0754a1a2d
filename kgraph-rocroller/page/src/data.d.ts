// What `kgraph_rocm::answers::Page` writes, as far as the page reads it. The Rust types say what each key means.

export interface Page {
  graph: PageGraph;
  before?: PageGraph;
  diff?: Diff;
}

export interface PageGraph {
  name: string;
  operations: Operation[];
  walked: number;
  runs: Run[];
  controlEdges: Element[];
  coordinates: Element[];
  accesses?: Access[];
  findings: Finding[];
  races?: Race[];
  gaps: string[];
  unclear: Finding[];
}

export type Category =
  "load" | "store" | "memory" | "multiply" | "barrier" | "loop" | "branch" | "other";

export interface Element {
  id: number;
  type: string;
  text: string;
  fields: Record<string, string>;
  unknown?: Record<string, string>;
  inputs?: number[];
  outputs?: number[];
  isDataFlow?: boolean;
}

export interface Operation extends Element {
  category: Category;
  parent?: number;
  section?: string;
  hasSections: boolean;
  reads?: string;
  writes?: string;
  connections: [role: string, coordinate: number][];
  addresses: Address[];
  noAddress?: string;
}

export interface Address {
  target: number;
  effect: Effect;
  expression: string;
  links: [name: string, id: string][];
}

export interface Run {
  start: number;
  end: number;
  title: string;
}

export type Effect = "read" | "write" | "update" | "bind" | "free";

export interface Access {
  operation: number;
  coordinate: number;
  effect: Effect;
  partial: boolean;
  traced: boolean;
  loop: number | null;
}

export interface Finding {
  severity: "error" | "warning";
  rule: string;
  message: string;
  count: number;
  path: string;
  line: number | null;
  element?: string;
  others: [path: string, element: string | null][];
}

export interface Race {
  closest: { kind: string; buffer: number; first: number; second: number; loop: number | null };
  count: number;
  firsts: { id: number }[];
  seconds: { id: number }[];
  headline: string;
  remedy: string;
  reasons: { id: number; isBetween: boolean; reason: string }[];
}

export type Action = "added" | "removed" | "changed" | "rewired";

export interface Diff {
  equal: boolean;
  summary: Record<string, Record<string, number>>;
  kinds?: { section: string; action: Action; type: string; count: number }[];
  order?: {
    shared: number;
    reversed: number;
    noLongerOrdered: number;
    newlyOrdered: number;
    regrouped: number;
    examples: { left: { id: number }; right: { id: number }; old: string; new: string }[];
  };
  changes: Change[];
}

export interface Change {
  section: string;
  action: Action;
  id?: number;
  subject: string;
  detail: string;
  fields: { path: string; from?: string; to?: string }[];
}
