//! The file that says in which shard of a lazy library each solution is.

pub(crate) mod entries;
pub(crate) mod kind;

use std::collections::BTreeMap;
use std::path::Path as FilePath;

use foldhash::HashMap;
use kgraph_core::text::abridged;
use kgraph_core::{Finding, Path, Scalar};
use kgraph_file::{Error, Input};

use self::entries::{EMPTY_MAPPING, FOREIGN_SHARD, MISSING_SHARD, SHARD_INDEX};
use crate::library::shards::Shards;
use crate::library::{SolutionIndex, SolutionLibrary};

/// The content of `TensileLiteLibrary_lazy_gfx942_Mapping.dat`: the name of each shard, without its
/// extension, under the least solution index in it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Scalar)]
#[kgraph(transparent)]
pub struct LazyMapping(pub BTreeMap<SolutionIndex, String>);

impl LazyMapping {
    /// The keys under which each shard is named. A sound file has one for each.
    fn indices_by_shard(&self) -> BTreeMap<&str, Vec<SolutionIndex>> {
        let mut by_shard = BTreeMap::<_, Vec<_>>::new();
        for (&index, name) in &self.0 {
            by_shard.entry(name.as_str()).or_default().push(index);
        }
        by_shard
    }

    /// The faults of the mapping that `input` holds. Its shards are opened.
    fn check(&self, input: &Input) -> Vec<Finding> {
        if self.0.is_empty() {
            return vec![EMPTY_MAPPING.at(Path::default(), "this mapping names no shard")];
        }
        let shards = Shards::new(input);
        let least_index = |name| -> Result<_, Error> {
            let shard: SolutionLibrary = shards.open(name)?.load()?;
            Ok(shard.solutions().iter().map(|solution| solution.index).min())
        };
        let architecture = name_parts(input.path())
            .and_then(|parts| parts.split('_').find(|part| part.starts_with("gfx")));
        let mut findings = Vec::new();
        // Several keys may name one shard, which is opened once.
        let mut opened = HashMap::default();
        for (&index, name) in &self.0 {
            let path = Path::new(&*index.to_string());
            let shown = abridged(name);
            if let Some(own) = architecture.filter(|own| !name.ends_with(&format!("_{own}"))) {
                let message = format!("the shard `{shown}` is not for {}", abridged(own));
                findings.push(FOREIGN_SHARD.at(path, message));
                continue;
            }
            match opened.entry(name).or_insert_with(|| least_index(name)) {
                Ok(least) if *least == Some(index) => {}
                Ok(least) => {
                    let message = match least {
                        Some(least) => {
                            format!("the least index in `{shown}` is {least}, not {index}")
                        }
                        None => format!("the shard `{shown}` has no solutions"),
                    };
                    findings.push(SHARD_INDEX.at(path, message));
                }
                Err(why) => {
                    let message = format!("the shard `{shown}` does not load: {why}");
                    findings.push(MISSING_SHARD.at(path, message));
                }
            }
        }
        findings
    }
}

/// What is between `Tensile` and `_Mapping` in the name of a mapping file.
fn name_parts(path: &FilePath) -> Option<&str> {
    let stem = path.file_name()?.to_str()?.split('.').next()?;
    stem.strip_prefix("Tensile")?.strip_suffix("_Mapping")
}
