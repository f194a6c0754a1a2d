/** The layout library, which a script of its own defines. */
declare const dagre: typeof import("@dagrejs/dagre");
