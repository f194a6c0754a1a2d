use kgraph_core::{Mapping, NamedVariant};
use kgraph_rocroller::command::{
    Allocator, Argument, ArgumentType, Behavior, Command, CommandError, DataFlow, Generation, Mul,
    Nop, Operation, Scalar, Tag, Tensor, Use, View,
};
use kgraph_rocroller::{DataDirection, DataType};
use kgraph_samples::{replaced, round_trip};

use crate::samples;

#[test]
fn arguments_are_aligned_and_shown_by_offset_or_value() {
    let mut command: Command = Command::new(Generation::Of2025);
    command.add(Scalar::new(DataType::Half)).unwrap();
    assert_eq!(command.add(Nop::default()), Ok(Tag::NONE));
    command.add(Tensor::new(DataType::Float, 1)).unwrap();
    assert_eq!(
        command.text(None).unwrap(),
        "Scalar.Half.0\nTensor.Float.d1 1, (base=&8, lim=&16, sizes={&24 }, strides={&32 })\n"
    );
    let runtime: Vec<u8> = [0_u64, 4096, 12, 3, 4].into_iter().flat_map(u64::to_le_bytes).collect();
    assert!(
        command
            .text(Some(&runtime))
            .unwrap()
            .ends_with("(base=4096, lim=12, sizes={3 }, strides={4 })\n")
    );
    assert!(matches!(
        command.text(Some(&runtime[..39])),
        Err(CommandError::TooFewBytes { offset: 32, .. })
    ));
}

#[test]
fn a_refused_operation_changes_nothing() {
    let mut command = samples::vector_add(Generation::Of2026);
    let before = command.clone();
    let mut repeated = Scalar::new(DataType::Float);
    repeated.tag = Tag(0);
    assert_eq!(command.add(repeated), Err(CommandError::RepeatedTag(Tag(0))));
    assert_eq!(command.add(Tensor::new(DataType::Float, i32::MAX)), Err(CommandError::Full));
    assert!(matches!(command.add(Scalar::new(DataType::None)), Err(CommandError::NoSize(_))));
    assert_eq!(command, before);
}

#[test]
fn the_true_data_flow_stands_beside_rocrollers() {
    let command = samples::vector_add(Generation::Of2026);
    let store = command.operations().last().unwrap();
    assert_eq!(
        (store.tags(Use::Input), store.tags(Use::Reads)),
        ([Tag(13)].into(), [Tag(10), Tag(12)].into())
    );
}

#[test]
fn each_fault_of_a_command_is_found() {
    let text = kgraph_yaml::to_string(&samples::vector_add(Generation::Of2026)).unwrap();
    let rules = |from, to| -> Vec<_> {
        let command: Command = kgraph_yaml::from_str(&replaced(&text, from, to)).unwrap();
        command.check().iter().map(|finding| finding.rule).collect()
    };
    assert_eq!(rules("", ""), [""; 0]);
    assert_eq!(rules("srcTag: 10", "srcTag: 99"), ["undefined-tag"]);
    assert_eq!(rules("srcTag: 10", "srcTag: -1"), ["undefined-tag"]);
    assert_eq!(rules("tensorTag: 0", "tensorTag: -1"), [""; 0]);
    assert_eq!(rules("dest: 10", "dest: -1"), ["undefined-tag", "step-tags", "undefined-tag"]);
    assert_eq!(rules("tag: 13", "tag: 9"), ["repeated-tag"]);
    assert_eq!(rules("outputs: [8, 9, 10]", "outputs: [8, 9]"), ["step-tags"]);
    assert_eq!(rules("numDims: 1", "numDims: 2"), ["dimensions"; 3]);
    assert_eq!(rules("  0 Size 0: 8", "  0 Size 0: 0"), ["argument-copy"]);
    assert_eq!(rules("  0 Size 0: 8", "  0 Width 0: 8"), ["argument-copy", "unknown-name"]);
    assert_eq!(
        rules("offset: 8,", "offset: 4,"),
        ["argument-overlap", "argument-alignment", "argument-copy"]
    );
}

#[test]
fn a_step_is_named_and_an_unknown_operation_may_define_anything() {
    let text = kgraph_yaml::to_string(&samples::vector_add(Generation::Of2026)).unwrap();
    let first = |text: &str| kgraph_yaml::from_str::<Command>(text).unwrap().check().remove(0);
    let finding = first(&text.replace(" a: 8", " a: 77"));
    assert!(finding.is_error());
    assert_eq!(
        finding.to_string(),
        "operations[8].xops[2]: E_Add reads the tag 77, which nothing before it defines"
    );
    let excused = first(&replaced(&text, "T_Execute", "T_Invented"));
    assert!(!excused.is_error());
    assert_eq!(
        excused.to_string(),
        "operations[10]: T_Store_Linear reads the tag 10, which nothing before it defines"
    );
}

#[test]
fn steps_and_arguments_keep_invented_keys() {
    let text = kgraph_yaml::to_string(&samples::vector_add(Generation::Of2026)).unwrap();
    let text = text.replace(" b: 9\n", " b: 9\n        saturate: true\n");
    let text = text.replace("read_write}", "read_write, volatile: 1}");
    assert!(text.contains("saturate") && text.contains("volatile"));
    round_trip(&kgraph_yaml::from_str::<Command>(&text).unwrap(), &text);
}

#[test]
fn text_shows_what_files_do_not_hold() {
    let command: Command = Command::new(Generation::Of2025);
    let text = |operation: &dyn Behavior| operation.text(&command.view(None)).unwrap();
    let mut product = Mul::new(Tag(1), Tag(2));
    assert_eq!(text(&product), "T_Mul 1 2 Value: Float");
    product.acc_type = DataType::Half.into();
    assert_eq!(text(&product), "T_Mul 1 2 Value: Half");
    assert_eq!(
        text(&Tensor::new(DataType::Float, 2)),
        "Tensor.Float.d2 -1, (base=, lim=, sizes={}, strides={})"
    );
}

#[test]
fn consumers_add_operations() {
    #[derive(Debug, Default, PartialEq, Mapping, DataFlow)]
    struct Clamp {
        #[command(tag, output)]
        tag: Tag,
        #[command(input)]
        value: Tag,
        limit: Argument,
    }

    impl Behavior for Clamp {
        fn text(&self, command: &View<'_>) -> Result<String, CommandError> {
            let value =
                command.operation(self.value).map(|value| value.text(command)).transpose()?;
            Ok(format!(
                "Clamp({}, {})",
                value.unwrap_or_default(),
                command.argument_text(&self.limit)?
            ))
        }

        fn allocate(&mut self, command: &mut Allocator<'_>) -> Result<(), CommandError> {
            self.limit = command.single(
                (self.tag, ArgumentType::Value),
                DataType::Int64.into(),
                DataDirection::ReadOnly,
                None,
            )?;
            Ok(())
        }
    }

    #[derive(Debug, PartialEq, NamedVariant, DataFlow)]
    enum Mine {
        Clamp(Clamp),
        #[kgraph(flatten)]
        Builtin(Operation),
    }

    let mut command = Command::<Mine>::default();
    let value = command.add(Mine::Builtin(Scalar::new(DataType::Int32).into())).unwrap();
    assert_eq!(command.add(Mine::Clamp(Clamp { value, ..Clamp::default() })), Ok(Tag(1)));
    let text = kgraph_yaml::to_string(&command).unwrap();
    round_trip(&command, &text);
    let reloaded: Command<Mine> = kgraph_yaml::from_str(&text).unwrap();
    assert_eq!(
        (reloaded.check(), reloaded.text(None).unwrap()),
        (vec![], "Scalar.Int32.0\nClamp(Scalar.Int32.0, &8)\n".into())
    );
}

#[test]
fn only_built_in_operations_keep_unknown_keys() {
    #[derive(Debug, Mapping, DataFlow)]
    #[command(no_tag)]
    struct Pause {}

    impl Behavior for Pause {
        fn text(&self, _: &View<'_>) -> Result<String, CommandError> {
            Ok("Pause".into())
        }
    }

    #[derive(Debug, NamedVariant, DataFlow)]
    #[expect(clippy::large_enum_variant, reason = "there are only two of them")]
    enum Own {
        Pause(Pause),
        #[kgraph(flatten)]
        Builtin(Operation),
    }

    let mut command = Command::<Own>::default();
    command.add(Own::Builtin(Nop::default().into())).unwrap();
    command.add(Own::Pause(Pause {})).unwrap();
    let text = kgraph_yaml::to_string(&command).unwrap();
    let with_key = |tag: &str| replaced(&text, tag, &format!("{tag}\n    since: 2027"));

    let kept: Command<Own> = kgraph_yaml::from_str(&with_key("type: Nop")).unwrap();
    assert_eq!(kgraph_yaml::to_string(&kept).unwrap(), with_key("type: Nop"));
    assert!(kgraph_samples::refusal::<Command<Own>>(&with_key("type: Pause")).contains("`since`"));
}
