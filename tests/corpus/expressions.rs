use kgraph_rocm::rocroller::Expr;
use serde_json::Value as Json;

use crate::corpus;
use crate::run::piped;

/// In expressions.json, each character stands for one byte.
fn bytes(text: &Json) -> Option<Vec<u8>> {
    Some(text.as_str()?.chars().map(|character| character as u8).collect())
}

#[test]
#[ignore = "needs ../shared"]
fn every_expression_loads_and_has_rocrollers_text() {
    let entries: Vec<Json> = serde_json::from_slice(
        &std::fs::read(corpus("rocroller/expressions/expressions.json")).unwrap(),
    )
    .unwrap();
    let mut compared = 0;
    let mut non_finite = 0;
    let mut faults = String::new();
    for (entry, back_end) in entries.iter().flat_map(|entry| [(entry, "yamlcpp"), (entry, "llvm")])
    {
        let (name, Some(yaml)) = (entry["name"].as_str().unwrap(), bytes(&entry[back_end]["yaml"]))
        else {
            continue;
        };
        if str::from_utf8(&yaml).is_err() {
            piped("check -", &yaml).exits(0).says("[encoding]");
            piped("convert -", &yaml).exits(1).says("not text");
            continue;
        }
        let loaded = kgraph_yaml::from_slice::<Expr>(&yaml);
        let lost_upstream = match (name, back_end) {
            // Comments and positional types are not stored, and a null register has no text.
            ("commented" | "PositionalArgument" | "Register_null", _) => true,
            // LLVM leaves a comma bare in a flow mapping.
            ("CommandArgument_name_comma", "llvm") => continue,
            // The code is the digit 1, which is taken for LLVM's value.
            ("literal_e8m0_code49", "yamlcpp") => true,
            _ => false,
        };
        let expression = loaded.unwrap_or_else(|why| panic!("{name} from {back_end}: {why}"));
        assert_eq!(
            kgraph_yaml::from_str::<Expr>(&kgraph_yaml::to_string(&expression).unwrap()).unwrap(),
            expression
        );
        assert_eq!(
            serde_json::from_str::<Expr>(&serde_json::to_string(&expression).unwrap()).unwrap(),
            expression
        );
        assert_eq!(
            rmp_serde::from_slice::<Expr>(&rmp_serde::to_vec(&expression).unwrap()).unwrap(),
            expression
        );
        // Each back end refuses the other's word for an infinity or a NaN.
        let last_word =
            |text: &str| text.rsplit("value: ").next()?.split([' ', '}']).next().map(str::to_owned);
        let read = last_word(str::from_utf8(&yaml).unwrap()).unwrap();
        if read.ends_with("inf") || read.ends_with("nan") {
            assert_eq!(last_word(&kgraph_yaml::to_string(&expression).unwrap()), Some(read));
            non_finite += 1;
        }
        if !lost_upstream {
            compared += 1;
            if expression.text().ok().as_deref() != entry["toString"].as_str() {
                faults += &format!(
                    "{name} from {back_end}: {:?}, not {}\n",
                    expression.text(),
                    entry["toString"]
                );
            }
        }
    }
    assert_eq!(faults, "");
    assert_eq!((compared, non_finite), (379, 37));
}
