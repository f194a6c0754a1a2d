//! A solution as upstream sees it, and as people name it.

use kgraph_core::{Value, ValueExt};

use super::parameters::{Parameters, Solution};

/// A solution together with its file's `DefaultSolution`.
#[derive(Debug, Clone, Copy)]
pub struct Kernel<'a> {
    own: &'a Parameters,
    defaults: Option<&'a Parameters>,
}

impl<'a> Kernel<'a> {
    pub(super) fn new(solution: &'a Solution, defaults: Option<&'a Parameters>) -> Self {
        Self { own: &solution.parameters, defaults }
    }

    /// A parameter of the solution, or else of the defaults.
    pub fn get(&self, name: &str) -> Option<&'a Value> {
        self.own.get(name).or_else(|| self.defaults?.get(name))
    }

    /// The defaults, and after them the solution's own parameters, which override them.
    pub(crate) fn layers(&self) -> impl Iterator<Item = (&'a str, &'a Value)> {
        self.defaults.into_iter().flat_map(Parameters::iter).chain(self.own.iter())
    }

    /// The name that people use, such as `MT128x64x32 MI16x16x16 GSU1`, or the whole name of a
    /// hand-written kernel.
    pub(crate) fn short_name(&self) -> String {
        let custom = self.get("CustomKernelName").and_then(Value::as_str);
        if let Some(name) = custom.filter(|name| !name.is_empty()) {
            return name.into();
        }
        let side = |name| self.get(name).map_or("?".into(), Value::to_string);
        let mut name = format!("MT{}", ["MacroTile0", "MacroTile1", "DepthU"].map(side).join("x"));
        let instruction = self.get("MatrixInstruction").map(Value::items);
        if let Some([m, n, k, rest @ ..]) = instruction {
            name += &format!(" MI{m}x{n}x{k}");
            if let Some(blocks @ 2..) = rest.first().and_then(Value::as_u64) {
                name += &format!("x{blocks}");
            }
        }
        if let Some(split) = self.get("GlobalSplitU") {
            name += &format!(" GSU{split}");
        }
        if let Some(mode @ 1..) = self.get("StreamK").and_then(Value::as_u64) {
            name += &format!(" SK{mode}");
        }
        name
    }
}
