//! A program written for serde_yaml, which retunes each kernel of a stream.
//!
//! In a crate of its own, the first `use` is this line of `Cargo.toml`:
//! `serde_yaml = { package = "kgraph-yaml", version = "0.3" }`.

use kgraph_yaml as serde_yaml;
use serde::{Deserialize, Serialize};
use serde_yaml::Value;

#[derive(Debug, Serialize, Deserialize)]
struct Kernel {
    name: String,
    tile: Vec<u32>,
    #[serde(with = "serde_yaml::with::singleton_map")]
    schedule: Schedule,
}

#[derive(Debug, Serialize, Deserialize)]
enum Schedule {
    Sequential,
    Prefetch { depth: u32 },
}

const KERNELS: &str = "\
name: small
tile: [64, 32]
schedule: Sequential
---
name: large
tile: [128, 128]
schedule: {Prefetch: {depth: 2}}
";

fn main() -> serde_yaml::Result<()> {
    let mut output = serde_yaml::Serializer::new(std::io::stdout());
    for document in serde_yaml::Deserializer::from_str(KERNELS) {
        let mut value = Value::deserialize(document)?;
        if value["name"].as_str() == Some("large") {
            value["tile"][0] = 256.into();
        }
        let kernel: Kernel = serde_yaml::from_value(value)?;
        kernel.serialize(&mut output)?;
    }

    if let Err(error) = serde_yaml::from_str::<Kernel>("name: odd\ntile: [64, wide]")
        && let Some(location) = error.location()
    {
        println!("# a mistake would be reported so: line {}: {error}", location.line());
    }
    Ok(())
}
