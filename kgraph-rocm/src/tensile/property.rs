//! What tables and models measure of a problem (upstream: `ContractionProblemProperties.hpp`,
//! `MLFeatures.hpp`).

#![expect(missing_docs, reason = "an `index` is which of the problem's axes of that kind")]

use kgraph_core::{Mapping, NamedVariant, Number, UnknownKeys, UnknownVariant};

/// Something that is measured of a problem, of the family `P`.
#[derive(Debug, Clone, PartialEq, Mapping)]
#[kgraph(flow)]
#[non_exhaustive]
pub struct Property<P: NamedVariant> {
    /// What is measured.
    #[kgraph(flatten)]
    pub kind: P,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}

impl<P: NamedVariant> From<P> for Property<P> {
    fn from(kind: P) -> Self {
        Self { kind, unknown: UnknownKeys::default() }
    }
}

/// One number of a table's key.
#[derive(Debug, Clone, PartialEq, NamedVariant)]
#[non_exhaustive]
pub enum SizeProperty {
    /// M.
    FreeSizeA { index: u64 },
    /// N.
    FreeSizeB { index: u64 },
    /// The batch.
    BatchSize { index: u64 },
    /// K.
    BoundSize { index: u64 },
    /// A stride of A.
    AStride { index: u64 },
    /// A stride of B.
    BStride { index: u64 },
    /// A stride of C.
    CStride { index: u64 },
    /// A stride of D.
    DStride { index: u64 },
    /// A property that kgraph does not know.
    #[kgraph(unknown)]
    Unknown(UnknownVariant),
}

/// The key of a problem map.
#[derive(Debug, Clone, PartialEq, NamedVariant)]
#[non_exhaustive]
pub enum StringProperty {
    /// The contraction's name, such as `Contraction_l_Ailk_Bljk_Cijk_Dijk`.
    OperationIdentifier,
    /// A property that kgraph does not know.
    #[kgraph(unknown)]
    Unknown(UnknownVariant),
}

/// An input of a decision tree or a network.
#[derive(Debug, Clone, PartialEq, NamedVariant)]
#[kgraph(content = "value")]
#[non_exhaustive]
pub enum Feature {
    /// M.
    FreeSizeA { index: u64 },
    /// N.
    FreeSizeB { index: u64 },
    /// The batch.
    BatchSize { index: u64 },
    /// K.
    BoundSize { index: u64 },
    /// How well tiles fill M.
    Tile0Granularity(Number),
    /// How well tiles fill N.
    Tile1Granularity(Number),
    /// How well tiles fill the compute units.
    CUGranularity(Granularity),
    /// How many wavefronts each SIMD gets.
    WavesPerSIMD(Granularity),
    /// The problem's overall size.
    ProblemScaleMeasure,
    /// A feature that kgraph does not know.
    #[kgraph(unknown)]
    Unknown(UnknownVariant),
}

/// The scale factors of a granularity.
#[derive(Debug, Clone, Default, PartialEq, Mapping)]
#[non_exhaustive]
pub struct Granularity {
    /// For the macro tile along M.
    pub mt0: Number,
    /// For the macro tile along N.
    pub mt1: Number,
    /// For the compute units.
    pub cus: Number,
    /// For the wavefronts, in `WavesPerSIMD`.
    pub ws: Option<Number>,
    /// Keys that kgraph does not know.
    #[kgraph(unknown)]
    pub unknown: UnknownKeys,
}
