//! Files that are of no known kind, nearly of one, or no documents at all.

use kgraph_core::Nullable;
use kgraph_rocm::file::Compression;
use kgraph_rocm::rocroller::kernel::{Kernel, Metadata};

use crate::run::{Folder, kgraph, piped};
use crate::samples::logic::logic_file;
use crate::{assembly, compress, edited, gemm, samples, yaml};

#[test]
fn a_file_of_no_known_kind_is_a_warning_unless_it_is_asked_for_as_untyped() {
    for text in [
        "a: 1",
        "# only a comment",
        "library: books\nsolutions: 3",
        "control: {nodes: 2}\ncoordinates: {x: 1, y: 2}",
        "- {OperationType: GEMM}\n- {OperationType: GEMM}",
        "- {MinimumRequiredVersion: 4.33.0}\n- {ProblemSizes: []}\n- {SolutionIndex: 0}",
        "GlobalParameters: {MinimumRequiredVersion: 4.33.0}\nBenchmarkProblems: []",
        "code: |\n  .amdgpu_metadata\n  amdhsa.version: [1, 2]\n  .end_amdgpu_metadata\n",
    ] {
        let folder = Folder::new();
        let file = folder.file("a.yaml", text);
        kgraph("check", &[&file]).exits(0).says("only its syntax was checked [unknown-kind]");
        kgraph("check --strict", &[&file]).exits(1);
        kgraph("check --strict --allow unknown-kind", &[&file]).exits(0);
        let report = kgraph("check --strict --kind any --json", &[&file]).exits(0).json();
        assert_eq!(report["files"][0]["syntaxOnly"], true);
    }
    assert_eq!(piped("check --json -", gemm()).exits(0).json()["files"][0]["syntaxOnly"], false);
}

#[test]
fn a_file_that_is_nearly_of_a_known_kind_is_an_error() {
    let logic = logic_file(2, 2).to_yaml().unwrap();
    let (first_line, rest) = logic.split_once('\n').unwrap();
    let (_, after_name) = rest.split_once('\n').unwrap();
    for (text, cause) in [
        (rest.to_owned(), "its first item is not `{MinimumRequiredVersion: ...}`"),
        (edited(&logic, "RequiredVersion", "RequiredVerison"), "`MinimumRequiredVerison`"),
        (edited(&logic, "MinimumRequiredVersion", "Version"), "its first item is not"),
        (first_line.to_owned(), "it ends after its first item"),
        (format!("{first_line}\n- []\n{after_name}"), "its second item is not a schedule's name"),
        ("Solutions: []\nExactLogic: []".into(), "it has no key `ScheduleName`"),
        ("contrl: {}\ncoordinates: {}\nmaper: {}".into(), "graph, but it has no key `control`"),
        ("solutions: []\nlibrary:".into(), "this looks like a solution library"),
    ] {
        piped("check -", &text).exits(1).says(cause).says("[damaged-file]");
        piped("check - --kind any", &text).exits(0);
        // Listing the rest of a folder would hide that some kernels are missing.
        let folder = Folder::new();
        folder.file("sound.yaml", &logic);
        folder.file("damaged.yaml", &text);
        kgraph("kernels", &[&folder.path("")]).exits(1).says(cause);
    }
}

#[test]
fn what_is_no_document_is_named() {
    let folder = Folder::new();
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00ff\nsize 12\n";
    let code_object =
        [&b"\x7fELF\x02\x01\x01\x40"[..], &[0; 8], b"\x03\0\xe0\0\x01\0\xff"].concat();
    let cases = [
        ("a.yaml", pointer.into(), "Git LFS pointer"),
        ("a.dat", pointer.into(), "Git LFS pointer"),
        ("a.yaml.gz", pointer.replace('\n', "\r\n").into(), "Git LFS pointer"),
        ("a.hsaco", code_object.clone(), "such as a code object"),
        ("a.co.gz", compress(Compression::Gzip, &code_object), "such as a code object"),
        ("a.co", b"__CLANG_OFFLOAD_BUNDLE__\x02\0\0\xff".to_vec(), "such as a code object"),
        ("b.co", b"CCOB\x02\0\x01\0\xff".to_vec(), "compiled code"),
        ("a.so", b"\x7fELF\x02\x01\x01\0\xff".to_vec(), "compiled code"),
        ("a.dat.zst", b"\x28\xb5\x2f\xfd\xff".to_vec(), "compressed with zstd"),
        ("kernel.yaml", assembly("s_endpgm").into(), "this is assembly"),
    ];
    for (name, bytes, what) in cases {
        let file = folder.file(name, bytes);
        for command in ["check", "info", "convert"] {
            kgraph(command, &[&file]).exits(1).says(what).says("[not-a-document]");
        }
    }
    assert_eq!(piped("convert -", "CCOB: 1\n").exits(0).out, "CCOB: 1\n");
}

#[test]
fn a_custom_kernel_is_not_held_to_rocrollers_keys() {
    let text = assembly("s_endpgm");
    let start = text.find("    .command:").unwrap();
    let without_command = format!("{}.end_amdgpu_metadata\n", &text[..start]);
    piped("check -", &without_command).exits(0).says("missing key `.command`");
    let custom = edited(&without_command, "amdhsa.version", "custom.config: {}\namdhsa.version");
    piped("check - --strict", custom).exits(0);
}

#[test]
fn no_graph_is_taken_for_the_whole_of_a_file_that_has_two() {
    let mut kernel = Kernel::default();
    kernel.graph = Some(Nullable(Some(samples::gemm())));
    kernel.command = Some(Nullable(Some(samples::vector_add(Default::default()))));
    let mut metadata: Metadata = Metadata::default();
    metadata.kernels.push(kernel);
    piped("walk -", yaml(&metadata)).exits(0);
    metadata.kernels.push(metadata.kernels[0].clone());
    for command in ["walk", "races", "convert --kind graph", "convert --kind command"] {
        piped(&format!("{command} -"), yaml(&metadata)).exits(1).says("a second kernel has a");
    }
    piped("convert -", yaml(&metadata)).exits(0);
}
