//! Peak memory, in a process of its own.

/// The most memory that this process has had, in bytes.
#[cfg(target_os = "linux")]
fn peak() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    line.trim_end_matches("kB").trim().parse::<usize>().unwrap() * 1024
}

#[test]
#[cfg(target_os = "linux")]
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
