//! The rules of any file.

pub use kgraph_core::rules::*;

kgraph_core::rules! {
    FILES: "Files";

    SYNTAX = fatal(
        "syntax",
        "The file is not well-formed YAML, JSON or MessagePack.",
        "Fix it at the position given. A file that was cut short has to be fetched or written again.",
    );
    LENIENT_YAML = warning(
        "lenient-yaml",
        "The file has something that YAML 1.2 forbids, though PyYAML and serde_yaml read it.",
        "Convert the file, which writes it as strict YAML.",
    );
    EMPTY_FILE = fatal(
        "empty-file",
        "The file holds nothing but white space.",
        "Look at what wrote it, which may have failed.",
    );
    NOT_A_DOCUMENT = fatal(
        "not-a-document",
        "The file is not what its name says, or is nothing that kgraph reads: a Git LFS pointer, a \
         code object or an archive.",
        "Do as the message says.",
    );
    DAMAGED_FILE = error(
        "damaged-file",
        "The file is nearly of a known kind, but lacks what that kind is told by. So only its \
         syntax was checked.",
        "Restore what the message names. If the file is other data, check it as untyped data.",
    );
    UNKNOWN_KIND = warning(
        "unknown-kind",
        "The file is of no kind that kgraph knows, so only its syntax was checked.",
        "If it is meant to be other data, allow this rule, or check it as untyped data.",
    );
    ENCODING = fatal(
        "encoding",
        "A text file has bytes that are no text. It is a warning in a kind of file whose \
         writer is known to do that, since the rest can still be looked at.",
        "Save the file as UTF-8.",
    );
    COMPRESSION = fatal(
        "compression",
        "A gzip or zlib file is damaged or cut short, or is not compressed as its name says.",
        "Fetch or write it again, or correct its name.",
    );
    MORE_DOCUMENTS = fatal(
        "more-documents",
        "The file holds several documents, or several of the part that was asked for, and there is room for one.",
        "Split the file, or read it as untyped data.",
    );
    CANNOT_WRITE = fatal(
        "cannot-write",
        "The document has something that the output's format cannot hold, such as an infinity in JSON.",
        "Write another format. YAML holds everything.",
    );
    IO = fatal(
        "io",
        "The system refused to read a file that this one refers to.",
        "See that the file is there, and that you may read it.",
    );
}

kgraph_core::rules! {
    LIMITS: "Limits";

    MAX_DEPTH = fatal(
        "max-depth",
        "Lists and mappings are nested deeper than the limit of this name.",
        "If you trust the file, raise the limit.",
    );
    MAX_ALIAS_GROWTH = fatal(
        "max-alias-growth",
        "The file's YAML aliases expand to more text than the limit of this name allows.",
        "If you trust the file, raise the limit.",
    );
    MAX_DECOMPRESSED = fatal(
        "max-decompressed",
        "A compressed file holds more bytes than the limit of this name.",
        "If you trust the file, raise the limit.",
    );
    MAX_ORDER_NODES = warning(
        "max-order-nodes",
        "The graph has more operations than the limit of this name, so the rules that compare the \
         order of all pairs were not applied. It is an error if that leaves an `orderTable` unchecked.",
        "Raise the limit. Memory grows with its square.",
    );
}

/// The groups of rules that hold for a file of any kind.
pub static FILE_GROUPS: &[&kgraph_core::RuleGroup] = &[&FILES, &LIMITS, &VALUES, &GRAPHS];
