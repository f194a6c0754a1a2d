//! What a problem type means.

use std::fmt;

use kgraph_core::text::abridged;
use kgraph_core::{UnknownCase, Value};

use super::data_types::split_data_type;
use super::generation::Generation;
use super::parameters::Parameters;
use crate::names::DataType;

/// The names of indices 0, 1, 2 and so on.
const INDEX_NAMES: &str = "ijklmnopqrstuvwxyz";

/// The switches that people mention when they name a problem.
const FEATURES: [(&str, &str); 8] = [
    ("UseBias", "bias"),
    ("Activation", "activation"),
    ("UseScaleAB", "scaled A and B"),
    ("UseScaleCD", "scaled C and D"),
    ("UseScaleAlphaVec", "a vector of alphas"),
    ("Gradient", "gradient"),
    ("GroupedGemm", "grouping"),
    ("Sparse", "sparsity"),
];

/// A problem type with its codes resolved. It displays as
/// `TN, Half x Half -> Half, accumulating in Float`.
#[derive(Debug, Clone, Copy)]
pub struct Problem<'a> {
    keys: &'a Parameters,
    generation: Generation,
}

impl<'a> Problem<'a> {
    pub(super) fn new(keys: &'a Parameters, generation: Generation) -> Self {
        Self { keys, generation }
    }

    /// The data type under a key such as `DestDataType`. An unknown code is kept as its text.
    pub(crate) fn data_type(&self, key: &str) -> Option<DataType> {
        let code = self.keys.get(key).filter(|code| !code.is_null())?;
        let unknown = || DataType::Unknown(UnknownCase::from(&*abridged(&code.to_string())));
        Some(self.generation.data_type_of(code).unwrap_or_else(unknown))
    }

    fn data_type_or_main(&self, key: &str) -> DataType {
        self.data_type(key).or_else(|| self.data_type("DataType")).unwrap_or_default()
    }

    /// The type of A's elements.
    pub(crate) fn a_type(&self) -> DataType {
        let (a, _) = split_data_type(self.data_type_or_main("DataTypeA"));
        a
    }

    /// The type of B's elements.
    pub(crate) fn b_type(&self) -> DataType {
        let (_, b) = split_data_type(self.data_type_or_main("DataTypeB"));
        b
    }

    /// The type of the result's elements.
    pub(crate) fn d_type(&self) -> DataType {
        self.data_type_or_main("DestDataType")
    }

    /// The type in which products are summed.
    fn accumulation_type(&self) -> DataType {
        match self.data_type("ComputeDataType").unwrap_or_else(|| self.d_type()) {
            DataType::Half | DataType::BFloat16 if self.keys.is_on("HighPrecisionAccumulate") => {
                DataType::Float
            }
            stated => stated,
        }
    }

    /// A letter each for A and B, as in BLAS: `N`, `T`, or `C` for the conjugate transpose.
    pub(crate) fn transposes(&self) -> String {
        let letter =
            |transpose, conjugate| match (self.keys.is_on(transpose), self.keys.is_on(conjugate)) {
                (true, true) => 'C',
                (true, false) => 'T',
                (false, _) => 'N',
            };
        [letter("TransposeA", "ComplexConjugateA"), letter("TransposeB", "ComplexConjugateB")]
            .iter()
            .collect()
    }

    /// The name under which a built library files the problem, such as
    /// `Contraction_l_Alik_Bljk_Cijk_Dijk`. It is `None` if the index lists are missing or faulty.
    pub(crate) fn operation_identifier(&self) -> Option<String> {
        let sum = self.index_names("IndicesSummation")?;
        let a = self.index_names("IndexAssignmentsA")?;
        let b = self.index_names("IndexAssignmentsB")?;
        let c = INDEX_NAMES.get(..self.keys.get("NumIndicesC")?.as_u64()?.try_into().ok()?)?;
        let conjugate = |key| if self.keys.is_on(key) { "C" } else { "" };
        let a_mark = conjugate("ComplexConjugateA");
        let b_mark = conjugate("ComplexConjugateB");
        Some(format!("Contraction_{sum}_A{a}{a_mark}_B{b}{b_mark}_C{c}_D{c}"))
    }

    fn index_names(&self, key: &str) -> Option<String> {
        let name = |index: &Value| INDEX_NAMES.chars().nth(index.as_u64()?.try_into().ok()?);
        self.keys.get(key)?.as_sequence()?.iter().map(name).collect()
    }

    /// What the kernels do besides multiplying, in words.
    pub(super) fn features(&self) -> Vec<&'static str> {
        FEATURES.iter().filter(|(key, _)| self.keys.is_on(key)).map(|&(_, words)| words).collect()
    }
}

impl fmt::Display for Problem<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}, {} x {} -> {}, accumulating in {}",
            self.transposes(),
            self.a_type(),
            self.b_type(),
            self.d_type(),
            self.accumulation_type()
        )
    }
}
