//! Anchors, aliases and merge keys.

use super::{edits, replaces};

#[test]
fn an_anchor_is_edited_if_its_aliases_change_alike() {
    replaces("# head\nv: 1.10 # keep\na: &x 1\nb: *x\n", "&x 1", "&x 2");
    replaces("a: &x\n  - 1\nb: *x\nc: [*x]\n", "- 1", "- 1\n  - 2");
    replaces("a: &x {k: 1}\nb:\n  <<: *x\n  own: 2\n", "k: 1", "k: 3, more: 4");
    replaces("a: &x {k: 1, j: 2}\nb:\n  <<: *x\n", "k: 1, ", "");
}

#[test]
fn only_the_aliases_that_differ_are_written_out() {
    edits("a: &x 1\nb: *x # why\nc: *x\n", "a: &x 1\nb: 2 # why\nc: *x\n");
    edits("a: &x 0x10\nb: *x\nc: *x\n", "a: &x 2\nb: 0x10\nc: *x\n");
    edits("a: &x [1.10, 2]\nb: *x\n", "a: &x [1.10, 2]\nb: [1.10, 3]\n");
    edits("a: &x\n  k: 1 # c\nb: *x # d\n", "a: &x\n  k: 2 # c\nb: # d\n  k: 1\n");
    edits(
        "i: &i [1]\na: &x {p: *i, q: 1}\nb: *x\n",
        "i: &i [1]\na: &x {p: *i, q: 1}\nb: {p: *i, q: 2}\n",
    );
}

#[test]
fn an_alias_takes_over_a_removed_anchor() {
    edits("a: &x [1]\nb: *x\n", "b: [1]\n");
    edits("a: &x [1]\nb: *x\nc: *x\n", "b: &x [1]\nc: *x\n");
    edits("a: &x [0x1]\nb: *x\nc: *x\n", "b: &x [0x1, 2]\nc: *x\n");
    edits("i: &i [1]\na: &x [*i]\nb: *x\nc: *i\n", "b: [[1]]\nc: [1]\n");
}

#[test]
fn an_alias_that_moves_before_its_anchor_is_written_out() {
    edits("- [&x [1], a]\n- [*x, b]\n- [*x, c]\n", "- [[1], b]\n- [&x [1], a]\n- [*x, c]\n");
}

#[test]
fn a_merged_key_is_overridden() {
    let text = "a: &x\n  k: 1\n  j: 2\nb:\n  <<: *x # base\nc:\n  <<: *x\n";
    replaces(text, "# base\n", "# base\n  j: 3\n");
    edits(text, "a: &x\n  k: 5\n  j: 2\nb:\n  <<: *x # base\n  k: 1\nc:\n  <<: *x\n");
}

#[test]
fn a_merge_is_written_out_to_remove_one_of_its_keys() {
    edits(
        "a: &x {k: 1, j: 0x2}\nb:\n  # base\n  <<: *x\n  o: 3\n",
        "a: &x {k: 1, j: 0x2}\nb:\n  # base\n  j: 0x2\n  o: 3\n",
    );
}
