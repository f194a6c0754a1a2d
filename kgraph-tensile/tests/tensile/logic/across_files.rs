//! The rules that hold between the files of one run.

use std::path::{Path, PathBuf};

use kgraph_file::{Policy, Report};
use kgraph_tensile::rules;

use super::{edited, reader};

const OTHER_DEVICE: (&str, &str) = ("Device 0049", "Device 0050");
const WITH_UID: (&str, &str) = ("kernel_1", "kernel_1\n    SolutionUID: 0uAb");

fn write(folder: &Path, name: &str, edits: &[(&str, &str)]) -> PathBuf {
    let path = folder.join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, edited(edits)).unwrap();
    path
}

fn run(policy: &Policy, first: &Path, second: &Path) -> Report {
    reader().check(&[first.into(), second.into()], policy, |_| {}).unwrap().complete().unwrap()
}

/// The findings of the second file, since the first gets none from a later one.
fn findings(first: &Path, second: &Path) -> Vec<String> {
    let report = run(&Policy::default(), first, second);
    assert_eq!(report.files[0].findings, []);
    assert_eq!(report.errors + report.warnings, report.files[1].findings.len());
    let findings = report.files[1].findings.iter();
    findings.map(|it| format!("{} {} line {}", it.rule, it.path, it.line.unwrap())).collect()
}

#[test]
fn files_that_are_merged_have_the_same_devices() {
    let folder = tempfile::tempdir().unwrap();
    let two_devices = ("Device 0049", "Device 0049, Device 0050");
    let first = write(folder.path(), "gfx942/Equality/a.yaml", &[two_devices]);
    let beside = |name, edits: &[_]| findings(&first, &write(folder.path(), name, edits));
    let differ = ["sibling-devices [3] line 4"];
    assert_eq!(beside("gfx942/GridBased/a.yaml", &[]), differ);
    assert_eq!(beside("gfx942/Equality/../GridBased/a.yaml", &[]), differ);

    let reordered = ("Device 0049", "Device 0050, Device 0049");
    assert_eq!(beside("gfx942/GridBased/a.yaml", &[reordered]), [""; 0]);
    assert_eq!(beside("gfx942/GridBased/b.yaml", &[]), [""; 0]);
    assert_eq!(beside("gfx942_other/GridBased/a.yaml", &[]), [""; 0]);
    assert_eq!(beside("gfx942/gfx941/a.yaml", &[("gfx942", "gfx941")]), [""; 0]);
}

#[test]
fn classic_files_may_have_other_devices() {
    let folder = tempfile::tempdir().unwrap();
    let classic = ("  UseBias: 0\n", "");
    let first = write(folder.path(), "one/a.yaml", &[classic]);
    let second = write(folder.path(), "other/a.yaml", &[classic, OTHER_DEVICE]);
    assert_eq!(findings(&first, &second), [""; 0]);
}

#[test]
fn a_uid_belongs_to_one_file() {
    let folder = tempfile::tempdir().unwrap();
    let first = write(folder.path(), "one/a.yaml", &[WITH_UID]);
    let second = write(folder.path(), "b.yaml", &[WITH_UID]);
    let line = 1 + edited(&[WITH_UID]).lines().position(|line| line.contains("UID")).unwrap();
    let repeated = format!("repeated-uid [5][1].SolutionUID line {line}");
    assert_eq!(findings(&first, &second), [&*repeated]);
    assert_eq!(findings(&first, &folder.path().join("one/../one/a.yaml")), [""; 0]);

    let faulty = write(folder.path(), "c.yaml", &[WITH_UID, ("[0, 100.0]", "[0]")]);
    let found = findings(&first, &faulty);
    assert!(found.len() == 2 && found[0] == repeated, "{found:?}");
}

#[test]
fn each_rule_can_be_allowed() {
    let folder = tempfile::tempdir().unwrap();
    let first = write(folder.path(), "Equality/a.yaml", &[WITH_UID]);
    let second = write(folder.path(), "GridBased/a.yaml", &[WITH_UID, OTHER_DEVICE]);
    let left = |allowed| -> Vec<_> {
        let mut policy = Policy::default();
        policy.allowed.push(allowed);
        let report = run(&policy, &first, &second);
        report.files[1].findings.iter().map(|finding| finding.rule).collect()
    };
    assert_eq!(left(&rules::REPEATED_UID), ["sibling-devices"]);
    assert_eq!(left(&rules::SIBLING_DEVICES), ["repeated-uid"]);
}
