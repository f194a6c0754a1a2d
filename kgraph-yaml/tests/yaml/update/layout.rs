//! What stays of a text, and how new parts are written.

use super::{edits, replaces};

#[test]
fn with_no_change_the_text_comes_back() {
    for text in ["", "# only\n", "%YAML 1.2\n---\nv:   1.10 # keep\nm: 0x10\n...\n", "a: [8]#tight"]
    {
        edits(text, text);
    }
}

#[test]
fn a_changed_scalar_keeps_its_line_its_comment_and_its_quotes() {
    let text = "# head\nn:   3   # why\ns: 'a' # one\nd: \"b\"\np: c\nt: True\nk: &k !x 1\ne:  # none\nz: 0";
    replaces(text, "3  ", "600  ");
    replaces(text, "'a'", "'it''s'");
    replaces(text, "\"b\"", "\"x\\ny\"");
    replaces(text, "p: c", "p: --flag");
    replaces(text, "p: c", "p: 'no'");
    replaces(text, "'a'", "7");
    replaces(text, "True", "False");
    replaces(text, "!x 1", "!y 2");
    replaces(text, "e:  #", "e: 5  #");
    replaces(text, "z: 0", "z: 1.0e-7");
}

#[test]
fn a_new_tag_is_written_in_full_if_its_handle_has_another_meaning() {
    replaces("%TAG ! tag:e,2000:\n--- 1\n", "--- 1", "--- !<!t> 2");
    replaces("%TAG !! tag:e,2000:\n--- 1\n", "--- 1", "--- !<tag:yaml.org,2002:set> {}");
}

#[test]
fn a_block_scalar_keeps_its_style() {
    let text = "run: | # script\n    make\n    # not a comment\n\n# next\nsay: >-\n  some\n  words\nz: 1\n";
    replaces(text, "make", "make all\n    ls");
    replaces(text, "some\n  words", "one\n\n  two");
    replaces(text, "z: 1", "z: |\n  a\n  b");
    edits("a: |\n  x\n  # y\nb: 1\n", "a: |\n  x\n  # y\n");
    edits("a: |\n  x", "a: |-\n  x\nb: 1");
    edits("a: |+\n  x\nb: 1\n\nc: 2\n", "a: |+\n  x\nc: 2\n");
    edits("a: |\n  x\nb: 1\n    # deep\nc: 2\n", "a: |\n  x\n# deep\nc: 2\n");
}

#[test]
fn flow_stays_flow() {
    edits("a: [1, 2] # c\n", "a: [1, 2, 3] # c\n");
    edits("a: [1,2,3]\n", "a: [0,1,3]\n");
    edits("a: [ 1, 2 ]\n", "a: [ 2 ]\n");
    edits("a: [1, 2]\n", "a: []\n");
    edits("a: []\n", "a: [{b: [1]}]\n");
    edits("a: {x: 1, y: 2}\n", "a: {y: 3, z: [4]}\n");
    edits("[ a , b\n, c\n]\n", "[ a , b\n, c, d\n]\n");
    edits("[ a\n, b\n]\n", "[ a\n, b\n, c\n]\n");
    edits("[a: 1]", "[{a: 1, b: 2}]");
    edits("{a, b}", "{a: 1, b}");
    edits("a: [1, 2,\n  3, 4]\n", "a: [1, 2,\n  4]\n");
    edits("{\n  \"a\": 1\n}\n", "{\n  \"a\": 1,\n  \"b\": {\"c\": \"d\"}\n}\n");
}

#[test]
fn comments_in_flow_go_with_their_members() {
    let text = "a: [ # open\n  # first\n  x, # one\n  y, # two\n  z  # three\n  # last\n]\n";
    replaces(text, "  y, # two\n", "");
    replaces(text, "  # first\n  x, # one\n", "");
    replaces(text, "z  # three", "z,  # three\n  w");
    replaces(text, "  # first\n  x, # one\n  y, # two\n", "  y, # two\n  # first\n  x, # one\n");
    edits("[1, 2, # row\n 3, 4,\n]", "[1, # row\n 3, 4,\n]");
}

#[test]
fn a_new_member_is_written_as_its_neighbours_are() {
    edits("a:\n    b: 1\n", "a:\n    b: 1\n    c:\n        d: 2\n");
    edits("a:\n- 1\n", "a:\n- 1\nb:\n- 2\n");
    edits("- \"a\"\n", "- \"a\"\n- \"b\"\n");
    edits("- 'no'\n", "- 'no'\n- b\n");
    edits("- { m: 1 }\n", "- { m: 1 }\n- { m: 2 }\n");
    edits("-   n: 'a'\n    t: [1]\n", "-   n: 'a'\n    t: [1]\n-   n: 'b'\n    t: [2, 3]\n");
    edits("a: 1\n\nb: 2\n", "a: 1\n\nb: 2\n\nc: 3\n");
    edits("a: 1\n# about c\nc: 3", "a: 1\nb: 2\n# about c\nc: 3\nd: 4");
    edits("- b: 2\n", "- a: 1\n  b: 2\n");
    edits("# only\n", "# only\na: 1\n");
    edits("a: # later\nb: 1\n", "a: # later\n  c: 1\nb: 1\n");
}

#[test]
fn a_comment_goes_with_its_entry_and_no_other_is_lost() {
    let text = "# file\n\n# one\na: 1 # first\n# two\nb:\n  x: 2\n  # y: 3\n\n# section\n\n# three\nc: 3\n# end\n";
    replaces(text, "# one\na: 1 # first\n", "");
    replaces(text, "# two\nb:\n  x: 2\n", "");
    replaces(text, "# three\nc: 3\n", "");
    replaces(text, "b:\n  x: 2\n", "b: {}\n");
    replaces(text, "\nb:", "\nrenamed:");
    replaces(text, "# one\na: 1 # first", "unrelated: 1");
    edits("a: [1] # about a\nz: 0\n", "b: [1]\nz: 0\n");
    edits("a: 1\n\nb: 2\n\nc: 3\n", "a: 1\n\nc: 3\n");
    edits("a: 1\n\nb: 2\n", "a: 1\n");
    edits("a: # key\n  # above\n  - 1 # item\n\n  # free\n\n  - 2\n", "a: 0 # key\n  # free\n");
}

#[test]
fn a_comment_that_starts_the_text_outlives_the_first_member() {
    edits("# licence\n# more\na: 1 # a\n# b\nb: 2\n", "# licence\n# more\n# b\nb: 2\n");
    edits("\n# licence\n- a\n- b\n", "\n# licence\n- b\n");
    edits("# licence\na: 1\n", "# licence\n{}\n");
    edits("# licence\na: 1\n", "# licence\nb: 2\n");
    edits("# licence\na: 1\nz: 0\n", "# licence\nb: 2\nz: 0\n");
}

#[test]
fn comments_move_with_their_items() {
    edits("- {n: a, v: 1} # a\n- {n: b, v: 1} # b\n", "- {n: b, v: 1} # b\n- {n: new, v: 1}\n");
    edits("- {n: a, v: 1} # a\n- {n: b, v: 1} # b\n", "- {n: b, v: 1} # b\n- {n: a, v: 2} # a\n");
    edits("# a\n- x # 1\n# b\n- y # 2\n", "# b\n- y # 2\n# a\n- x # 1\n");
    edits("# a\n- x\n# b\n- y\n# c\n- z\n", "- w\n# a\n- x\n# b\n- y\n");
    edits("# a\n- {n: a, v: 1}\n", "- {n: new, v: 0}\n# a\n- {n: a, v: 2}\n");
}
