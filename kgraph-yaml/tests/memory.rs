//! Peak memory, in a process of its own.

#![cfg(target_os = "linux")]

mod common;

use common::peak;

#[test]
fn pitfall_14_nothing_stands_between_the_text_and_the_result() {
    type Row = ([u32; 4], (u32, f64));
    const ROWS: usize = 500_000;
    let text = "- [[64, 64, 1, 256], [3, 91.5]]\n".repeat(ROWS);
    let before = peak();
    for _ in 0..3 {
        assert_eq!(kgraph_yaml::from_str::<Vec<Row>>(&text).unwrap().len(), ROWS);
    }
    // A growing `Vec` may be copied once more.
    assert!(peak() - before < 3 * ROWS * size_of::<Row>(), "{} bytes", peak() - before);
}
