//! Checking a folder of logic files.

use std::hint::black_box;
use std::path::{Path, PathBuf};

use kgraph_rocm::Dialect;
use kgraph_rocm::file::{Input, Limits};
use serde::de::IgnoredAny;

use crate::inputs::Sample;
use crate::measure::{best, rounds, table};
use crate::samples::logic::logic_file;

/// Both sides read the files on one thread, so their times are CPU times.
pub(crate) fn check(_: &[Sample]) {
    let folder = folder();
    let files = || folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let reader = kgraph_rocm::reader(&Dialect::builtin(), Default::default());
    let ours = || {
        for path in files() {
            let found = reader.open(path).unwrap().check();
            assert!(!black_box(found).iter().any(|found| found.is_error()));
        }
    };
    let theirs = || {
        for path in files() {
            let text = std::fs::read_to_string(path).unwrap();
            serde_yaml::from_str::<IgnoredAny>(&text).unwrap();
        }
    };
    let times = rounds(|| [best(ours), best(theirs)]);
    let columns = ["`check`", "serde_yaml, values ignored"];
    table("a folder, ms", &columns, true, [("logic files", times)].into_iter());
}

/// The corpus's sound logic files, uncompressed, or else generated ones.
fn folder() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("logic");
    std::fs::create_dir_all(&folder).unwrap();
    let corpus = kgraph_samples::corpus("");
    if !corpus.is_dir() {
        let text = logic_file(1000, 4000).to_yaml().unwrap();
        std::fs::write(folder.join("generated.yaml"), text).unwrap();
        return folder;
    }
    for part in ["logic", "tensile/logic"] {
        for entry in corpus.join(part).read_dir().unwrap() {
            let path = entry.unwrap().path();
            if path.extension().is_some_and(|extension| extension == "gz") {
                let input = Input::open(&path, Limits::default()).unwrap();
                std::fs::write(folder.join(path.file_stem().unwrap()), input.text().unwrap())
                    .unwrap();
            }
        }
    }
    folder
}
