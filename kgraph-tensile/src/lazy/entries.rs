//! The rules of a lazy library's mapping file.

kgraph_core::rules! {
    MAPPING_FILES: "Tensile mapping files";

    EMPTY_MAPPING = error(
        "empty-mapping",
        "A mapping file names no shard, so no solution can be found by its index.",
        "Build the library again.",
    );
    MISSING_SHARD = error(
        "missing-shard",
        "A mapping file names a shard that is not beside it, or does not load.",
        "Keep all files of one build of the library in one folder.",
    );
    FOREIGN_SHARD = error(
        "foreign-shard",
        "The mapping file of one architecture names a shard of another.",
        "Build the library again for each architecture.",
    );
    SHARD_INDEX = warning(
        "shard-index",
        "A key of a mapping file is not the least solution index of its shard.",
        "Keep all files of one build of the library in one folder.",
    );
}
