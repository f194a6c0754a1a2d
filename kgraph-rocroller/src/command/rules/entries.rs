//! The rules of rocRoller's commands.

kgraph_core::rules! {
    COMMANDS: "Commands";

    UNDEFINED_TAG = error(
        "undefined-tag",
        "An operation reads a tag that nothing before it defines, or has no tag of its own. It is a \
         warning after an unknown operation or a Scratch, which may have defined the tag.",
        "Correct the tag, or move the operation that defines it up.",
    );
    REPEATED_TAG = error(
        "repeated-tag",
        "Two operations define the same tag.",
        "Give one of them a free tag, and raise `nextTag`.",
    );
    NEXT_TAG = error(
        "next-tag",
        "`nextTag`, the tag that the next new operation gets, is not above all tags in use.",
        "Set it to one more than the highest tag.",
    );
    STEP_TAGS = warning(
        "step-tags",
        "The `inputs` or `outputs` of a T_Execute are not those of its steps.",
        "List the tags that the steps read from outside, and those that they define.",
    );
    DIMENSIONS = error(
        "dimensions",
        "A tensor's `numDims` is not the number of its sizes and of its strides.",
        "Give it one size and one stride for each dimension.",
    );
    ARGUMENT_COPY = error(
        "argument-copy",
        "An argument appears in its operation, in `commandArgs` and in `argOffsetMap`, and these disagree.",
        "Make the same change in all three.",
    );
    ARGUMENT_RANGE = error(
        "argument-range",
        "An argument lies outside the bytes that `runtimeArgsOffset` counts.",
        "Correct its offset, or raise `runtimeArgsOffset`.",
    );
    ARGUMENT_OVERLAP = error(
        "argument-overlap",
        "Two arguments share bytes.",
        "Move the later one past the end of the earlier.",
    );
    ARGUMENT_ALIGNMENT = error(
        "argument-alignment",
        "An argument's offset is not a multiple of its type's alignment.",
        "Round the offset up.",
    );
    ARGUMENT_SIZE = error(
        "argument-size",
        "An argument's size is not that of its type.",
        "Correct the size or the type.",
    );
}
