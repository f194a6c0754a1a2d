//! Checking a folder of logic files, and merging into one.

use std::hint::black_box;
use std::path::{Path, PathBuf};

use kgraph_rocm::Dialect;
use kgraph_rocm::file::{Input, Limits};
use kgraph_rocm::tensile::logic::LogicFile;
use serde::de::IgnoredAny;

use crate::inputs::{Sample, scratch_file};
use crate::measure::{Usage, best, rounds, table, usage};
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

/// Whole runs of `merge`, with an increment of up to 50 of the base's own sizes.
pub(crate) fn merge(_: &[Sample]) {
    let mut files: Vec<_> = folder().read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    files.sort_by_cached_key(|file| file.metadata().unwrap().len());
    let output = scratch_file("merged", "");
    let mut rows = Vec::new();
    for file in [&files[0], &files[files.len() - 1]] {
        let mut same: LogicFile = kgraph_rocm::open(file).unwrap();
        same.rows_mut().truncate(50);
        same.fix();
        let mut retuned = same.clone();
        for (index, solution) in retuned.solutions.iter_mut().enumerate() {
            solution.parameters.insert("DepthU", 1024 + index);
        }
        let figures = [same, retuned].map(|increment| {
            let increment = scratch_file("increment", &increment.to_yaml().unwrap());
            std::fs::remove_file(&output).ok();
            let Usage { milliseconds, megabytes } =
                usage("merge FILE FILE -o FILE", &[file, &increment, &output]);
            assert!(output.exists() || milliseconds.is_nan(), "the merge was refused");
            [milliseconds, megabytes]
        });
        rows.push((format!("{} kB", file.metadata().unwrap().len() / 1000), figures.concat()));
    }
    let columns = ["the same kernels, ms", "MB", "new kernels, ms", "MB"];
    table("`merge` into", &columns, false, rows.iter().map(|(name, it)| (&**name, it.clone())));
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
