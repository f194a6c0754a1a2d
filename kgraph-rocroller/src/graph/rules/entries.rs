//! The rules of kernel graphs.

kgraph_core::rules! {
    KERNEL_GRAPHS: "Kernel graphs";

    DANGLING_MAPPING = error(
        "dangling-mapping",
        "A connection names an operation or a coordinate that does not exist.",
        "Remove the connection along with the element.",
    );
    DANGLING_EXPRESSION = error(
        "dangling-expression",
        "An expression reads a coordinate that does not exist.",
        "Correct the `tag` of its DataFlowTag, or add the coordinate.",
    );
    MISSING_CONNECTION = warning(
        "missing-connection",
        "An operation that accesses LDS has no connection to a buffer. Or a load or a store has none \
         to its tile or its tensor, though the graph has dimensions of that kind. \
         Or another operation lacks one that others of its kind have.",
        "Add the connection to the mapper. If many are missing, the file may have been cut short.",
    );
    REPEATED_MAPPING = warning(
        "repeated-mapping",
        "An operation has two connections in one role. rocRoller keeps the last.",
        "Remove the earlier one.",
    );
    SET_COORDINATE = error(
        "set-coordinate",
        "A SetCoordinate directly above a leaf does not set a constant, or sets what one around it \
         has set.",
        "Give it a constant value, or remove the inner one.",
    );
    ROWS_PER_GROUP = error(
        "rows-per-group",
        "The `rowsPerGroup` of a PairSwap or a Rotate is not a power of two.",
        "Make it one.",
    );
    STALE_TEXT = warning(
        "stale-text",
        "A `...Str` key is not the text of the expression beside it. The expression is what counts.",
        "If you edited the text, edit the expression. Then remove the text, and convert the file \
         with `--reformat` to get it afresh.",
    );
    VERIFY = error(
        "verify",
        "An operation's own `verify` function objects to it. The function chooses whether that is \
         an error or a warning.",
        "Change the operation, or its connections, as the message says.",
    );
    ORDER = error(
        "order",
        "The edges order two operations in two ways at once.",
        "Check the file, and fix the scopes that it reports.",
    );
    WALK = error(
        "walk",
        "The graph has no program order, so the question cannot be answered.",
        "Check the file, and fix the cycles and scopes that it reports.",
    );
}

// These need the data flow, so `dataflow::lowered` applies them.
kgraph_core::rules! {
    LOWERED: "Kernel graphs after the last pass";

    RACE = warning(
        "race",
        "A write and a read of one LDS buffer have no barrier between them that counts, or no order \
         at all, so one wave may overtake another.",
        "Ask for the graph's races, which says why the barriers nearby do not count, and where one would.",
    );
    UNCONNECTED_BARRIER = warning(
        "unconnected-barrier",
        "Only barriers that are not connected to a buffer lie between a read of it and a write. \
         There is no race, but rocRoller of 2026 counts only a connected barrier, and refuses the graph.",
        "Connect the barrier to the buffer.",
    );
    AMBIGUOUS_ORDER = warning(
        "ambiguous-order",
        "Nothing orders two loads, or two stores, of one kind, so the code may have them either way \
         round. In a graph of 2026 the same goes for two Multiply operations with one parent.",
        "Add a Sequence edge between them, or between the operations that contain them.",
    );
    UNEXPECTED_BODY = warning(
        "unexpected-body",
        "An operation that takes no body has one.",
        "Replace the Body edge with a Sequence edge. If the operation is yours, mark it `body`.",
    );
    CANNOT_TELL = warning(
        "cannot-tell",
        "An operation does not say what it reads and writes, or has an expression, a role, a buffer \
         or an edge of an unknown kind. Or rocRoller's assembly has no graph. So there may be accesses and races that were not seen.",
        "Correct the name if it is misspelt. If the operation is yours, give its struct `reads(...)` \
         and `writes(...)`, or `inert`.",
    );
    LDS_TILE = warning(
        "lds-tile",
        "A MacroTile still has a memory type that lowering replaces with an LDS coordinate, or a \
         LoadTiled or a StoreLDSTile is left on a tile of the type `WAVE_TDMToLDS`.",
        "Check a dump of the last stage, or find the pass that left the tile.",
    );
    MACRO_TILE_EDGE = warning(
        "macro-tile-edge",
        "A ConstructMacroTile or DestructMacroTile edge is left. Lowering removes them all.",
        "Check a dump of the last stage, or find the pass that left the edge.",
    );
    DANGLING_JAMMED_NUMBER = warning(
        "dangling-jammed-number",
        "A JammedWaveTileNumber lacks an incoming or an outgoing edge.",
        "Join it to the coordinates that it is worked out from and for, or remove it.",
    );
    ARITY = warning(
        "arity",
        "A transform has a number of inputs or outputs for which its arithmetic is not defined.",
        "Give it the ends that the message names.",
    );
}
