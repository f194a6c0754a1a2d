//! The rules that concern every kind of rocRoller's files.

kgraph_core::rules! {
    ROCROLLER: "Any file of rocRoller's";

    NO_METADATA = fatal(
        "no-metadata",
        "An assembly file has no whole `.amdgpu_metadata` block.",
        "Use the assembly that the compiler wrote, not a disassembly or a part of it.",
    );
    MORE_METADATA = fatal(
        "more-metadata",
        "An assembly file has more than one `.amdgpu_metadata` block.",
        "Split it into one file for each block.",
    );
    GENERATION = error(
        "generation",
        "The document has a kind, a name or a flag that the rocRoller it is meant for cannot read. \
         It is a warning if the document was only checked, and not asked to change its generation.",
        "Remove it, or write for the other generation.",
    );
    UNREADABLE_NAME = warning(
        "unreadable-name",
        "rocRoller writes this name for a value that was never set, and cannot read it back.",
        "Give the key a real value if rocRoller is to load the file.",
    );
    ROUNDED_BITS = warning(
        "rounded-bits",
        "rocRoller's LLVM back end wrote a Raw32 literal as a float of six digits, which loses its \
         low bits.",
        "Dump the kernel again with a rocRoller that was built with yaml-cpp.",
    );
    OPERAND_TYPES = warning(
        "operand-types",
        "The types of an expression's operands do not go together, so it has no result type.",
        "Convert an operand.",
    );
}
