//! Making a text valid YAML 1.2.

use kgraph_yaml::Options;

#[test]
fn each_leniency_is_rewritten_and_nothing_else() {
    for (lenient, strict) in [
        ("a: [8]#[8, 64]\nb: 000", "a: [8] #[8, 64]\nb: 000"),
        ("a: [\n1, 2,\n]", "a: [\n  1, 2,\n  ]"),
        ("a: 'x\ny'", "a: 'x\n  y'"),
        ("a:\n|-\n  x", "a:\n |-\n  x"),
        ("a: &k x\n*k: 1", "a: &k x\n*k : 1"),
        ("a: 1\n&k: 2", "a: 1\n&k : 2"),
        ("{a:[1]}", "{a: [1]}"),
        ("{?}", "{? }"),
        ("[+, -]", "[+, '-']"),
        ("a: >\n   \n # note", "a: >\n   \n# note"),
        ("a: 1\n%YAML 1.1\n--- 2", "a: 1\n...\n%YAML 1.1\n--- 2"),
        ("!né x", "!n%C3%A9 x"),
        ("[&h 12e4567]", "[&h '12e4567']"),
        ("{ a:\n  - 1 # one\n  - { b: 2 }, c: 3 }", "{ a:\n  [ 1, # one\n    { b: 2 } ], c: 3 }"),
    ] {
        assert_eq!(Options::new().repair(lenient).unwrap(), strict);
    }
}

#[test]
fn overridden_entries_go_and_their_comments_stay() {
    let text = "a:\n  k: 1 # old\n  j: 2\n  k: 3 # new\n";
    let repaired = Options::new().repeated_keys(true).repair(text).unwrap();
    assert_eq!(repaired, "a:\n  # old\n  j: 2\n  k: 3 # new\n");
}
