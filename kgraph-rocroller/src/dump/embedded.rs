//! A graph or a command that is alone in its file, or within the metadata of a kernel.

use kgraph_core::adapters::{Adapter, BoolOrInteger};
use kgraph_core::{
    Finding, Mapping, Nullable, Path, Read, ReadMapping, Segment, UnknownKeys, Value, ValueExt,
};
use kgraph_file::rules::{MISSING_KEY, MORE_DOCUMENTS};
use kgraph_file::{Diagnostic, Error, Input, Sign};
use serde::de::DeserializeOwned;

/// The key of the kernels in the metadata.
pub(crate) const KERNELS: &str = "amdhsa.kernels";

pub(crate) const METADATA_SIGNS: &[Sign] = &[Sign::Keys(&[&["amdhsa.version", KERNELS]])];

/// A kernel's graph.
pub(crate) const GRAPH: Embedded = Embedded {
    key: ".kernel_graph",
    absent: "this kernel has no `.kernel_graph`; rocRoller writes it when ROCROLLER_SERIALIZE_KERNEL_GRAPH=1 is set",
    signs: &[
        Sign::Nested {
            outer: &["control", "coordinates"],
            inner: &["nextIndex", "elements", "incidence", "orderTable"],
        },
        Sign::Nested { outer: &["mapper"], inner: &["connections"] },
    ],
};

/// A kernel's command.
pub(crate) const COMMAND: Embedded = Embedded {
    key: ".command",
    absent: "this kernel has no `.command`",
    signs: &[
        // Other documents have `operations` too.
        Sign::Nested { outer: &["operations"], inner: &["numDims", "pointer", "scratchPolicy"] },
        Sign::Keys(&[&["argOffsetMap", "commandArgs", "runtimeArgsOffset"]]),
    ],
};

/// A document that a kernel's metadata may hold.
pub(crate) struct Embedded {
    /// Its key in a kernel.
    pub(crate) key: &'static str,
    /// What to say if no kernel has it.
    pub(crate) absent: &'static str,
    /// The signs of a file that has it alone.
    pub(crate) signs: &'static [Sign],
}

/// As much of the metadata as it takes to reach one part of each kernel.
#[derive(Mapping)]
struct Kernels<K> {
    #[kgraph(rename = "amdhsa.kernels")]
    kernels: Vec<K>,
    #[kgraph(unknown)]
    others: UnknownKeys,
}

#[derive(Mapping)]
struct WithGraph<G: Mapping> {
    #[kgraph(rename = ".kernel_graph")]
    graph: Option<Nullable<G>>,
    #[kgraph(unknown)]
    others: UnknownKeys,
}

#[derive(Mapping)]
struct WithCommand<C: Mapping> {
    #[kgraph(rename = ".command")]
    command: Option<Nullable<C>>,
    #[kgraph(unknown)]
    others: UnknownKeys,
}

pub(crate) fn load_graph<G: DeserializeOwned + for<'de> ReadMapping<'de>>(
    input: &Input,
) -> Result<G, Error> {
    GRAPH.load(input, |kernel: WithGraph<G>| kernel.graph)
}

pub(crate) fn load_command<C: DeserializeOwned + for<'de> ReadMapping<'de>>(
    input: &Input,
) -> Result<C, Error> {
    COMMAND.load(input, |kernel: WithCommand<C>| kernel.command)
}

/// Where a kernel is in the metadata.
pub(crate) fn kernel_path(index: usize) -> Path {
    Path::new(KERNELS).join(index)
}

impl Embedded {
    /// Where it is in the metadata, if this kernel has it.
    pub(crate) fn path(&self, kernel: usize) -> Path {
        kernel_path(kernel).join(self.key)
    }

    /// What follows its own path in a path into the metadata. Any other path is given whole.
    pub(crate) fn steps_within<'p>(&self, path: &'p Path) -> &'p [Segment] {
        let steps = &path.0[..];
        let [_, Segment::Index(kernel), ..] = steps else { return steps };
        steps.strip_prefix(&self.path(*kernel).0[..]).unwrap_or(steps)
    }

    /// The path and the value of each kernel's.
    pub(crate) fn within<'v>(&self, file: &'v Value) -> impl Iterator<Item = (Path, &'v Value)> {
        let kernels = file[KERNELS].as_sequence().into_iter().flatten().enumerate();
        let parts =
            kernels.filter_map(|(index, kernel)| Some((self.path(index), kernel.get(self.key)?)));
        parts.filter(|(_, part)| !is_null(part))
    }

    /// Where it is in a file. Metadata may have none.
    pub(crate) fn root(&self, file: &Value) -> Option<Path> {
        match file.get(KERNELS) {
            Some(_) => self.within(file).next().map(|(path, _)| path),
            None => Some(Path::default()),
        }
    }

    pub(crate) fn untyped(&self, input: &Input) -> Result<Value, Error> {
        let file = input.value()?;
        match self.root(&file) {
            Some(root) if !root.is_root() => Ok(file.at(&root).cloned().unwrap_or_default()),
            _ => Ok(file),
        }
    }

    pub(crate) fn locate(&self, input: &Input, mut findings: Vec<Finding>) -> Vec<Diagnostic> {
        if self.is_in_metadata(input)
            && let Some(root) = input.value().ok().and_then(|file| self.root(&file))
        {
            findings = Finding::all_under(findings, &root);
        }
        input.locate(findings)
    }

    fn is_in_metadata(&self, input: &Input) -> bool {
        input.surroundings().is_some() || input.first_sign(&[METADATA_SIGNS, self.signs]) == Some(0)
    }

    /// Loads it alone, or from the one kernel that has it. `part` takes it out of a kernel.
    fn load<T: DeserializeOwned, K: for<'de> Read<'de>>(
        &self,
        input: &Input,
        part: fn(K) -> Option<Nullable<T>>,
    ) -> Result<T, Error> {
        if !self.is_in_metadata(input) {
            return input.read();
        }
        let parts = input.read::<Kernels<K>>()?.kernels.into_iter().map(part);
        let mut present = parts.enumerate().filter_map(|(index, part)| Some((index, part?.0?)));
        let Some((_, first)) = present.next() else {
            return Err(input.error(MISSING_KEY.at(kernel_path(0), self.absent)));
        };
        let Some((index, _)) = present.next() else { return Ok(first) };
        let key = self.key;
        let message = format!("a second kernel has a `{key}`; give each kernel a file of its own");
        Err(input.error(MORE_DOCUMENTS.at(self.path(index), message)))
    }
}

fn is_null(part: &Value) -> bool {
    let flag = part.get("is-null").map(|flag| BoolOrInteger::read(flag, &()));
    matches!(flag, Some(Ok(true)))
}
