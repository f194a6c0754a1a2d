//! The rules of this crate's checks.

crate::rules! {
    VALUES: "Values";

    WRONG_TYPE = fatal(
        "wrong-type",
        "A value is not of the type that its key takes, or is out of that type's range.",
        "Write a value of the type that the message names.",
    );
    WRONG_LENGTH = fatal(
        "wrong-length",
        "A list, a mapping or a string is longer or shorter than its key takes.",
        "Give it the length that the message names.",
    );
    INVALID_VALUE = fatal(
        "invalid-value",
        "A value has the right type, but is not allowed where it is.",
        "Change it as the message says.",
    );
    MISSING_KEY = fatal(
        "missing-key",
        "A mapping lacks a key. It is a warning if the file can be read without the key here, but \
         not by the program that it is meant for.",
        "Add the key.",
    );
    REPEATED_KEY = fatal(
        "repeated-key",
        "A mapping has a key twice, or under two of its spellings. In a kind of file whose \
         reader takes the last value it is a warning, and that value wins.",
        "Remove one of the two.",
    );
    UNKNOWN_KEY = warning(
        "unknown-key",
        "A mapping has a key that its type does not know. The key is kept. It is an error in a \
         mapping that has nowhere to keep it.",
        "Correct the key if it is misspelt. If it is new, add a field for it to the type.",
    ).fatal_as_error();
    UNKNOWN_NAME = warning(
        "unknown-name",
        "A tag or a name is none that its type knows. It is kept. It is an error in a type that has \
         nowhere to keep it.",
        "Correct the name if it is misspelt. If it is new, add a variant for it to the type.",
    ).fatal_as_error();
    UNKNOWN_VERSION = fatal(
        "unknown-version",
        "A mapping's `version` is newer than its type, or is one from which the type has no upgrade.",
        "Read the file with a program that knows its version.",
    );
    DEPRECATED = warning(
        "deprecated",
        "A key or a name is still read, but its type's author has marked it as deprecated.",
        "Replace or remove it as the message says.",
    );
}

crate::rules! {
    GRAPHS: "Graphs";

    REPEATED_ID = fatal(
        "repeated-id",
        "Two elements of one graph have the same id.",
        "Give one of them an id that is free, in `incidence` too.",
    );
    NEXT_INDEX = fatal(
        "next-index",
        "`nextIndex`, the id that the next new element gets, is not above all ids in use.",
        "Set it to one more than the highest id.",
    );
    INCIDENCE = fatal(
        "incidence",
        "An incidence links a node to an edge, or an edge to a node. This one names an element that \
         does not exist, joins two of a kind, repeats another, or is in only one of the two maps.",
        "Correct its ids, or remove it.",
    );
    SINGLE_ROOT = error(
        "single-root",
        "A control graph has one operation that no edge leads to. This one has none, or several.",
        "Join each stray operation to the program with a Body or Sequence edge, or remove it.",
    );
    CYCLE = error(
        "cycle",
        "Control edges lead from an operation back to itself, so the operations have no order.",
        "Remove one edge of the cycle. A loop is an operation with a body, not a cycle of edges.",
    );
    CONTROL_EDGE = error(
        "control-edge",
        "A control edge has other than one input and one output.",
        "Use one edge for each pair of operations.",
    );
    SCOPE = error(
        "scope",
        "An operation is in two scopes, or a Sequence edge joins operations of different scopes.",
        "Order the operations that contain the two, and remove the edge that crosses.",
    );
    ORDER_TABLE = error(
        "order-table",
        "The stored `orderTable` disagrees with the order that the edges give.",
        "Convert the file with `--reformat`, which works the table out afresh.",
    );
}
