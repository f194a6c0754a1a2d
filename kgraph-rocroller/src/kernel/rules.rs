//! What rocRoller's reader needs of a kernel, apart from its graph and its command.

use kgraph_core::{Finding, Mapping, Path};

use super::metadata::{Argument, Kernel};
use crate::data_type::PointerType;
use crate::generation::both_need;
use crate::generation::names::Names;

impl<G: Mapping, C: Mapping> Kernel<G, C> {
    pub(crate) fn names(&self) -> Names {
        let mut names = Names::default();
        names.add(Names::within(&self.workitem_count), || Path::new(".workitem_count"));
        names.add(Names::within(&self.dynamic_shared_memory_bytes), || {
            Path::new(".dynamic_sharedmemory_bytes")
        });
        names.add(Names::within(&self.arguments), || Path::new(".args"));
        names
    }

    pub(crate) fn is_rocrollers(&self) -> bool {
        self.graph.is_some() || self.command.is_some() || self.workitem_count.is_some()
    }

    /// Warns of the keys that rocRoller needs. Another compiler's kernel is not held to them.
    pub(crate) fn missing_keys(&self) -> Vec<Finding> {
        if !self.is_rocrollers() {
            return Vec::new();
        }
        let keys = [
            (".agpr_count", self.agpr_count.is_some()),
            (".workgroup_size", self.workgroup_size.is_some()),
            (".kernel_dimensions", self.kernel_dimensions.is_some()),
            (".workitem_count", self.workitem_count.is_some()),
            (".dynamic_sharedmemory_bytes", self.dynamic_shared_memory_bytes.is_some()),
            (".args", self.arguments.is_some()),
            (".command", self.command.is_some()),
        ];
        let mut findings = absent(&keys, &Path::default());
        for (index, argument) in self.arguments.iter().flatten().enumerate() {
            findings.extend(argument.missing_keys(&Path::new(".args").join(index)));
        }
        findings
    }
}

impl Argument {
    fn missing_keys(&self, path: &Path) -> Vec<Finding> {
        let mut keys = vec![(".name", self.name.is_some())];
        let pointer_type = self.variable_type.as_ref().map(|it| &it.pointer_type);
        if pointer_type == Some(&PointerType::PointerGlobal) {
            keys.push((".address_space", self.address_space.is_some()));
            keys.push((".actual_access", self.actual_access.is_some()));
        }
        absent(&keys, path)
    }
}

/// A warning for each key that is not there.
fn absent(keys: &[(&str, bool)], path: &Path) -> Vec<Finding> {
    let absent = keys.iter().filter(|(_, is_there)| !is_there);
    absent.map(|(key, _)| both_need(key, path.clone())).collect()
}
