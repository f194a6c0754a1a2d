use std::path::Path;

use kgraph_rocm::open_strict;
use kgraph_rocm::rocroller::command::{self, Execute, Generation, Scalar, Tensor, xop};
use kgraph_rocm::rocroller::kernel::Metadata;
use kgraph_rocm::rocroller::{Command, DataType};
use serde_json::Value as Json;

use crate::run::{kgraph, piped};
use crate::{corpus, expected, files, graphs, judged, name, samples, text};

/// Sorts the inputs of each `T_EXECUTE`, which rocRoller lists in hash order.
fn in_order(text: &str) -> Vec<Vec<&str>> {
    let mut lines: Vec<Vec<_>> = text.lines().map(|line| line.split(' ').collect()).collect();
    lines
        .iter_mut()
        .filter(|words| words[0] == "T_EXECUTE")
        .for_each(|words| words.sort_unstable());
    lines
}

fn assert_as_expected(file: &Path, info: &Json, expected: &Json) {
    let columns = |list: &Json, keys: &[&str]| -> Vec<Vec<Json>> {
        list.as_array()
            .into_iter()
            .flatten()
            .map(|item| keys.iter().map(|key| item[key].clone()).collect())
            .collect()
    };
    let same = |ours: &Json, theirs: &Json, keys: &[&str]| {
        assert_eq!(columns(ours, keys), columns(theirs, keys), "{file:?}")
    };
    assert!(expected["operations"].is_array() && expected["arguments"].is_array(), "{file:?}");
    same(&info["operations"], &expected["operations"], &["name", "tag", "inputs", "outputs"]);
    same(
        &info["arguments"],
        &expected["arguments"],
        &["name", "type", "offset", "size", "direction"],
    );
    for (ours, theirs) in info["operations"]
        .as_array()
        .unwrap()
        .iter()
        .zip(expected["operations"].as_array().unwrap())
    {
        same(&ours["xops"], &theirs["xops"], &["name", "tag", "inputs", "outputs", "toString"]);
    }
    assert_eq!(info["nextTag"], expected["nextTag"]);
    let command: Command = open_strict(file).unwrap();
    assert_eq!(
        command.arguments().iter().map(|argument| format!("{argument}\n")).collect::<String>(),
        expected["argInfo"]
    );
    // yaml-cpp cannot reload small floats, and LLVM turns an empty `strides` into `[32]`.
    let texts = &expected["toStringAfterReload"];
    let reloaded = texts["yamlcpp"].as_str().or(texts["llvm"].as_str()).unwrap();
    assert_eq!(in_order(&command.text(None).unwrap()), in_order(reloaded), "{file:?}");
    kgraph("check", &[&file]).exits(0).says("0 errors, 0 warnings");
}

#[test]
#[ignore = "needs ../shared"]
fn commands_match_and_are_saved_whole() {
    for file in files(&["rocroller/commands"], ".yaml", 22) {
        assert_as_expected(
            &file,
            &kgraph("info --json", &[&file]).exits(0).json(),
            &expected(&file),
        );
        assert_eq!(
            judged(&kgraph("convert --reformat", &[&file]).exits(0).out, 6),
            judged(&text(&file), 6),
            "{file:?}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn assembly_files_match_and_are_saved_whole() {
    for file in files(&["rocroller/assembly"], ".s", 6) {
        let info = kgraph("info --json", &[&file]).exits(0).json();
        let expected = expected(&file);
        graphs::assert_as_expected(&file, &info["kernel_graph"], &expected["kernel_graph"]);
        assert_as_expected(&file, &info["command"], &expected["command"]);
        let saved = kgraph("convert --reformat", &[&file]).exits(0).out;
        assert!(
            kgraph_yaml::from_str::<Metadata>(&saved).unwrap() == open_strict(&file).unwrap(),
            "{}",
            name(&file)
        );
        kgraph("draw", &[&file]).exits(0).prints("Kernel #");
    }
}

fn gemm() -> Result<Command, command::CommandError> {
    let mut command = Command::new(Generation::Of2025);
    let mut matrix = |strides: &[u64]| {
        let mut tensor = Tensor::new(DataType::Float, 2);
        tensor.literal_strides = strides.into();
        let tensor = command.add(tensor)?;
        command.add(command::LoadTiled::new(tensor))
    };
    let a = matrix(&[1])?;
    let b = matrix(&[0, 1])?;
    let c = matrix(&[1])?;
    let mut scalar = || {
        command
            .add(Scalar::new(DataType::Float))
            .and_then(|scalar| command.add(command::LoadScalar::new(scalar)))
    };
    let alpha = scalar()?;
    let beta = scalar()?;
    let product = command.add(command::Mul::new(a, b))?;
    let mut execute = Execute::new(command.next_tag());
    let terms = (execute.add(xop::Mul::new(beta, c))?, execute.add(xop::Mul::new(alpha, product))?);
    let sum = execute.add(xop::Add::new(terms.0, terms.1))?;
    command.add(execute)?;
    let mut result = Tensor::new(DataType::Float, 2);
    result.literal_strides = vec![1];
    let result = command.add(result)?;
    command.add(command::StoreTiled::new(sum, result))?;
    Ok(command)
}

#[test]
#[ignore = "needs ../shared"]
fn commands_built_through_the_api_equal_the_dumps() {
    for (name, built) in [
        ("vector_add", samples::vector_add(Generation::Of2025)),
        ("gemm_f32_plain", gemm().unwrap()),
    ] {
        let file = corpus(&format!("rocroller/commands/{name}.yamlcpp.yaml"));
        assert_eq!(
            in_order(&built.text(None).unwrap()),
            in_order(expected(&file)["toString"].as_str().unwrap())
        );
        let without_source = |line: &str| match line.split_once(": ") {
            Some((key, _)) if key.ends_with("tensorTag") || key.ends_with("scalarTag") => {
                format!("{key}: -1\n")
            }
            _ => format!("{line}\n"),
        };
        let saved: String =
            kgraph_yaml::to_string(&built).unwrap().lines().map(without_source).collect();
        piped(&format!("diff - {}", file.display()), saved).exits(0);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn commands_convert_to_2026_and_back() {
    for file in files(&["rocroller/commands"], ".yamlcpp", 11) {
        let original: Command = open_strict(&file).unwrap();
        let mut command = original.clone();
        command.set_generation(Generation::Of2026).unwrap();
        let text = kgraph_yaml::to_string(&command).unwrap();
        piped("check --kind command -", &text).exits(0).says("0 errors, 0 warnings");
        let mut command: Command = kgraph_yaml::from_str(&text).unwrap();
        assert_eq!(command.generation(), Generation::Of2026);
        command.set_generation(Generation::Of2025).unwrap();
        assert!(command == original, "{file:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn llvms_own_metadata_has_no_findings() {
    let file = corpus("faults/standard_metadata.s");
    kgraph("check", &[&file]).exits(0).says("0 errors, 0 warnings");
    let metadata: Metadata = open_strict(&file).unwrap();
    assert_eq!(metadata.target.as_deref(), Some("amdgcn-amd-amdhsa--gfx90a"));
}
