//! Saving a document and opening it again.

use std::io::ErrorKind;

use kgraph_core::Value;
use kgraph_file::{Error, Refusal, open, save};

use crate::{Pipeline, Stage};

#[test]
fn any_derived_type_is_saved_in_the_format_and_compression_of_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let pipeline = Pipeline { stages: vec![Stage::Tile { size: 4 }, Stage::Fuse], lanes: 8 };
    for (name, start) in [
        ("a.yaml", &b"stages:"[..]),
        ("a.json", b"{"),
        ("a.dat", b"\x82"),
        ("a.json.gz", b"\x1f\x8b"),
        ("a", b"stages:"),
    ] {
        let path = folder.path().join(name);
        save(&path, &pipeline).unwrap();
        assert!(std::fs::read(&path).unwrap().starts_with(start), "{name}");
        assert_eq!(open::<Pipeline>(&path).unwrap(), pipeline, "{name}");
    }
    let refused = save(folder.path().join("a.toml"), &pipeline);
    assert!(matches!(refused, Err(Error::Refused(Refusal::ForeignFormat { .. }))));
}

#[test]
fn a_failed_save_leaves_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.json");
    save(&path, &[1.5]).unwrap();
    assert!(
        save(&path, &[2.5, f64::INFINITY])
            .unwrap_err()
            .to_string()
            .starts_with("[1]: JSON has no infinity")
    );
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "[1.5]\n");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn an_io_error_names_its_path() {
    let Err(Error::Io(why)) = open::<Value>("absent/a.yaml") else { panic!() };
    assert_eq!(why.kind(), ErrorKind::NotFound);
    assert!(why.to_string().starts_with("cannot read absent/a.yaml: "), "{why}");
    assert!(
        save("absent/a.yaml", &1)
            .unwrap_err()
            .to_string()
            .starts_with("cannot write absent/a.yaml: ")
    );
}
