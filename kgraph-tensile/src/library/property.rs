//! What tables and models measure of a problem (upstream: `ContractionProblemProperties.hpp`,
//! `MLFeatures.hpp`).

#![expect(missing_docs, reason = "an `index` is which of the problem's axes of that kind")]

use kgraph_core::{Mapping, NamedVariant, Number, NumberExt, UnknownKeys, UnknownVariant};

use crate::gemm::{Gemm, Matrix, Size};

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
    /// M, the rows of D.
    FreeSizeA { index: u64 },
    /// N, the columns of D.
    FreeSizeB { index: u64 },
    /// The batch.
    BatchSize { index: u64 },
    /// K, the size that is summed over.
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

impl SizeProperty {
    /// Its value for a problem, unless it is unknown or names an axis that a GEMM lacks.
    pub(crate) fn measure(&self, gemm: &Gemm) -> Option<Size> {
        match *self {
            Self::FreeSizeA { index } => gemm.axis(Gemm::M, index),
            Self::FreeSizeB { index } => gemm.axis(Gemm::N, index),
            Self::BatchSize { index } => gemm.axis(Gemm::BATCH, index),
            Self::BoundSize { index } => gemm.axis(Gemm::K, index),
            Self::AStride { index } => gemm.stride(Matrix::A, index),
            Self::BStride { index } => gemm.stride(Matrix::B, index),
            Self::CStride { index } => gemm.stride(Matrix::C, index),
            Self::DStride { index } => gemm.stride(Matrix::D, index),
            Self::Unknown(_) => None,
        }
    }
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
    /// M, the rows of D.
    FreeSizeA { index: u64 },
    /// N, the columns of D.
    FreeSizeB { index: u64 },
    /// The batch.
    BatchSize { index: u64 },
    /// K, the size that is summed over.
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

impl Feature {
    /// Its value for a problem, unless it is unknown or names an axis that a GEMM lacks. Upstream
    /// works in 32-bit floats, and thresholds are close enough for that to matter.
    pub(crate) fn measure(&self, gemm: &Gemm) -> Option<f32> {
        let m = gemm.m as f32;
        let n = gemm.n as f32;
        let tiles = |scales: &Granularity| {
            (m * single(scales.mt0)).ceil() * (n * single(scales.mt1)).ceil() * single(scales.cus)
        };
        Some(match self {
            Self::FreeSizeA { index } => gemm.axis(Gemm::M, *index)?.value as f32,
            Self::FreeSizeB { index } => gemm.axis(Gemm::N, *index)?.value as f32,
            Self::BatchSize { index } => gemm.axis(Gemm::BATCH, *index)?.value as f32,
            Self::BoundSize { index } => gemm.axis(Gemm::K, *index)?.value as f32,
            Self::Tile0Granularity(scale) => granularity(m * single(*scale)),
            Self::Tile1Granularity(scale) => granularity(n * single(*scale)),
            Self::CUGranularity(scales) => granularity(tiles(scales)),
            Self::WavesPerSIMD(scales) => tiles(scales).ceil() * single(scales.ws?),
            // Upstream takes N twice, and M not at all.
            Self::ProblemScaleMeasure => n * n * gemm.batch as f32,
            Self::Unknown(_) => return None,
        })
    }
}

pub(super) fn single(number: Number) -> f32 {
    number.to_f64() as f32
}

/// What share of so many units, rounded up to whole ones, is put to use.
pub(crate) fn granularity(units: f32) -> f32 {
    units / units.ceil()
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
