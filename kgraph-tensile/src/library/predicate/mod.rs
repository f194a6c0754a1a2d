//! Predicates, and the families of those on hardware and tasks (upstream: `Predicates.hpp`).

mod evaluate;
mod task;

use std::collections::BTreeSet;

use kgraph_core::{EnumCase, Mapping, NamedVariant, UnknownKeys, UnknownVariant};

use crate::names::Processor;

/// A condition, made of the tests of the family `P`.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Mapping)]
#[kgraph(flow)]
#[non_exhaustive]
pub struct Predicate<P: NamedVariant> {
    /// What it asks.
    #[kgraph(flatten)]
    pub logic: Logic<P>,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

/// What every family has.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, NamedVariant)]
#[kgraph(rename = "predicate", content = "value")]
#[non_exhaustive]
pub enum Logic<P: NamedVariant> {
    /// Always holds.
    #[default]
    TruePred,
    /// Never holds.
    FalsePred,
    /// All of these hold.
    And(Vec<Predicate<P>>),
    /// One of these holds.
    Or(Vec<Predicate<P>>),
    /// This does not hold.
    Not(Box<Predicate<P>>),
    /// One of the family's own tests.
    #[kgraph(flatten)]
    Test(P),
}

impl<P: NamedVariant> Predicate<P> {
    /// The predicates directly within this one.
    pub(crate) fn children(&self) -> &[Self] {
        match &self.logic {
            Logic::And(children) | Logic::Or(children) => children,
            Logic::Not(child) => std::slice::from_ref(child),
            _ => &[],
        }
    }

    /// The tests that are under no `Not`, from left to right.
    pub(crate) fn affirmed_tests(&self) -> Vec<&P> {
        let mut tests = Vec::new();
        let mut stack = vec![self];
        while let Some(next) = stack.pop() {
            match &next.logic {
                Logic::Test(test) => tests.push(test),
                Logic::And(parts) | Logic::Or(parts) => stack.extend(parts.iter().rev()),
                _ => {}
            }
        }
        tests
    }

    /// This predicate and all within it, each before its children.
    pub(crate) fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut stack = vec![self];
        std::iter::from_fn(move || {
            let next = stack.pop()?;
            stack.extend(next.children().iter().rev());
            Some(next)
        })
    }
}

impl<P: NamedVariant> From<Logic<P>> for Predicate<P> {
    fn from(logic: Logic<P>) -> Self {
        Self { logic, unknown: UnknownKeys::default() }
    }
}

impl<P: NamedVariant> Default for Predicate<P> {
    fn default() -> Self {
        Logic::TruePred.into()
    }
}

/// A test of the hardware.
#[derive(Debug, Clone, PartialEq, Eq, Hash, NamedVariant)]
#[kgraph(content = "value")]
#[non_exhaustive]
pub enum Hardware {
    /// It is an AMD GPU, of which this holds.
    AMDGPU(Box<Predicate<Gpu>>),
    /// A test that kgraph does not know.
    #[kgraph(unknown)]
    Unknown(UnknownVariant),
}

/// A test of an AMD GPU.
#[derive(Debug, Clone, PartialEq, Eq, Hash, NamedVariant)]
#[kgraph(content = "value")]
#[non_exhaustive]
pub enum Gpu {
    /// It has this architecture.
    Processor(Processor),
    /// It runs code for this architecture.
    TargetProcessor(Processor),
    /// It has this many compute units.
    CUCount(i32),
    /// Whether it shares memory with the CPU.
    IsAPU(i32),
    /// It has this PCI device id.
    PciChipId(i32),
    /// Another revision's spelling of `PciChipId`, which that revision needs back.
    PciChipID(i32),
    /// A test that kgraph does not know.
    #[kgraph(unknown)]
    Unknown(UnknownVariant),
}

/// A test of a problem and a solution together.
#[derive(Debug, Clone, PartialEq, Eq, Hash, NamedVariant)]
#[non_exhaustive]
pub enum Task {
    /// The workspace is large enough.
    WorkspaceCheck,
    /// The launch is within the hardware's limits.
    LaunchLimits,
    /// A test that kgraph does not know.
    #[kgraph(unknown)]
    Unknown(UnknownVariant),
}

impl Predicate<Hardware> {
    /// Its tests of an AMD GPU that are under no `Not`.
    pub(crate) fn gpu_tests(&self) -> impl Iterator<Item = &Gpu> {
        self.affirmed_tests().into_iter().flat_map(|hardware| match hardware {
            Hardware::AMDGPU(gpu) => gpu.affirmed_tests(),
            Hardware::Unknown(_) => Vec::new(),
        })
    }

    /// The architectures that this asks for.
    pub(crate) fn gpus(&self) -> BTreeSet<&str> {
        let names = self.gpu_tests().filter_map(|test| match test {
            Gpu::Processor(name) | Gpu::TargetProcessor(name) => Some(EnumCase::name(name)),
            _ => None,
        });
        names.collect()
    }
}
