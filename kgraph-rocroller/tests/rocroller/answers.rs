//! The answers about a graph as values, and saving it.

use kgraph_core::{Value, ValueExt, to_value};
use kgraph_file::diff::{Action, Diff};
use kgraph_file::{Error, Input, Limits, Policy, Refusal, Summary, rules};
use kgraph_rocroller::control::{Barrier, ForLoopOp};
use kgraph_rocroller::listing::ListingOptions;
use kgraph_rocroller::{KernelGraph, open, save};
use kgraph_samples::replaced;

use crate::samples;

#[test]
fn a_saved_document_opens_in_the_format_and_compression_of_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let graph = samples::gemm();
    for (name, start) in [
        ("a.yaml", &b"control:"[..]),
        ("a.json", b"{"),
        ("a.dat", b"\x83"),
        ("a.json.gz", b"\x1f\x8b"),
        ("a", b"control:"),
    ] {
        let path = folder.path().join(name);
        save(&path, &graph).unwrap();
        assert!(std::fs::read(&path).unwrap().starts_with(start), "{name}");
        assert_eq!(open::<KernelGraph>(&path).unwrap(), graph);
    }
    for name in ["a.toml", "a.s"] {
        let refused = save(folder.path().join(name), &graph);
        assert!(matches!(
            refused,
            Err(Error::Refused(Refusal::ForeignFormat { .. } | Refusal::ReadOnlyFormat { .. }))
        ));
    }
}

#[test]
fn a_diff_has_the_old_and_new_values_at_their_paths() {
    let old = samples::gemm();
    let mut new = old.clone();
    let mut editor = new.edit().unwrap();
    let k_loop = kgraph_core::graph::NodeId(3);
    editor.payload_mut::<ForLoopOp>(k_loop).unwrap().loop_name = "Main".into();
    editor.insert_after(k_loop, Barrier::default()).unwrap();

    let diff = Diff::of_graphs(&old.view(), &new.view()).unwrap();
    let actions: Vec<_> = diff.changes.iter().map(|change| change.action).collect();
    assert_eq!(actions, [Action::Added, Action::Added, Action::Changed, Action::Rewired]);
    let changed = &diff.changes[2];
    let [field] = &changed.fields[..] else { panic!() };
    assert_eq!((field.old.clone(), field.new.clone()), (Some("KLoop".into()), Some("Main".into())));
    let file = to_value(&new).unwrap();
    assert_eq!(file.at(&changed.path).unwrap().at(&field.steps), field.new.as_ref());
    assert_eq!(
        diff.changes[3].new.as_ref().unwrap()["ends"].to_string(),
        "{inputs: [21], outputs: [9]}"
    );
    let lead = "control: 2 added, 1 changed, 1 rewired\n  +1 Barrier, +1 Sequence\n\
                order: among the 10 operations that both have, unchanged\n";
    assert!(diff.to_string().starts_with(lead), "{diff}");
    assert!(format!("{diff:#}").contains('\x1b') && !diff.to_string().contains('\x1b'));
}

#[test]
fn a_reader_answers_about_a_file_of_any_kind() {
    let summary = summary(&samples::gemm());
    let control = &summary.value()["control"];
    assert_eq!((&control["nodes"], &control["kinds"]["Assign"]), (&10.into(), &4.into()));

    let text = kgraph_yaml::to_string(&samples::gemm()).unwrap();
    let misspelt = tempfile::NamedTempFile::new().unwrap();
    let text = replaced(&text, "loopName: KLoop", "loopName: KLoop\n      lopName: x");
    std::fs::write(&misspelt, text).unwrap();
    let passes = |policy: &Policy| {
        let reader = samples::check::reader();
        policy.accepts(&reader.check(&[misspelt.path().into()], policy, |_| {}).unwrap().answer)
    };
    let mut policy = Policy::default();
    assert!(passes(&policy));
    policy.is_strict = true;
    assert!(!passes(&policy));
    policy.allowed.push(&rules::UNKNOWN_KEY);
    assert!(passes(&policy));
}

fn summary(graph: &KernelGraph) -> Summary {
    let text = kgraph_yaml::to_string(graph).unwrap();
    let input = Input::from_bytes("a.yaml", text.into(), Limits::default()).unwrap();
    samples::check::reader().source(input).unwrap().summary().unwrap()
}

#[test]
fn a_long_list_of_roots_is_cut_and_says_so() {
    let texts = |roots: usize| {
        let mut graph: KernelGraph = KernelGraph::default();
        for _ in 0..roots {
            graph.control.add_node(Barrier::default()).unwrap();
        }
        (graph.check()[0].message.clone(), summary(&graph).to_string())
    };
    let (finding, summary) = texts(3);
    assert!(finding.ends_with("has 3: #1, #2, #3"), "{finding}");
    assert!(summary.contains("roots: 1, 2, 3\n"), "{summary}");
    let (finding, summary) = texts(13);
    assert!(finding.ends_with("#9, #10, ..."), "{finding}");
    assert!(summary.contains("11, 12, ... (13 in all)\n"), "{summary}");
}

#[test]
fn a_listing_without_fields_has_the_same_text() {
    let graph = samples::gemm();
    let whole = graph.view().listing(&ListingOptions::default()).unwrap();
    let mut options = ListingOptions::default();
    options.omits_fields = true;
    let bare = graph.view().listing(&options).unwrap();
    assert!(whole.operations.iter().any(|listed| listed.fields.entries().next().is_some()));
    assert!(bare.operations.iter().all(|listed| listed.fields == Value::Null));
    assert_eq!(bare.to_string(), whole.to_string());
}

#[test]
fn a_part_that_cannot_be_written_is_not_taken_for_equal() {
    use kgraph_core::{Mapping, NamedVariant};

    /// A time before 1970 has no mapping.
    #[derive(Mapping)]
    struct Wait {
        until: std::time::SystemTime,
    }

    #[derive(NamedVariant)]
    enum Own {
        Wait(Wait),
    }

    let [old, new] = [1, 2].map(|seconds| {
        let until = std::time::UNIX_EPOCH - std::time::Duration::from_secs(seconds);
        let mut graph = KernelGraph::<Own>::default();
        graph.control.add_node(Own::Wait(Wait { until })).unwrap();
        graph
    });
    let error = Diff::of_graphs(&old.view(), &new.view()).unwrap_err().to_string();
    assert!(error.starts_with("Wait #1: "), "{error}");
    let listing = old.view().listing(&Default::default()).unwrap().to_string();
    assert!(listing.contains("cannot be written"), "{listing}");
}
