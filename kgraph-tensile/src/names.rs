//! Tensile's enums. The lists grow with each release, and each keeps a name that it lacks.

use kgraph_core::{EnumCase, names};

/// The known case of an enum that has this name, in any letter case.
pub(crate) fn from_name_in_any_case<T: EnumCase>(name: &str) -> Option<T> {
    T::from_name(T::NAMES.iter().find(|known| known.eq_ignore_ascii_case(name))?)
}

names! {
    /// The type of a tensor's elements.
    DataType {
        #[default] Float, Double, ComplexFloat, ComplexDouble, Half, Int8x4, Int32, BFloat16, Int8,
        XFloat32, Float8, BFloat8, Float8BFloat8, BFloat8Float8,
        #[kgraph(rename = "Float8_fnuz")] Float8Fnuz,
        #[kgraph(rename = "BFloat8_fnuz")] BFloat8Fnuz,
        #[kgraph(rename = "Float8BFloat8_fnuz")] Float8BFloat8Fnuz,
        #[kgraph(rename = "BFloat8Float8_fnuz")] BFloat8Float8Fnuz,
        Int64, Float6, BFloat6, Float4, E8, E5M3,
    }

    /// A function that is applied to the result.
    ActivationType {
        #[default] None, Abs, Clippedrelu, Exp, Gelu, Geluscaling, Leakyrelu, Relu, Sigmoid, Tanh,
        Dgelu, Silu, All,
        #[kgraph(rename = "Hipblaslt_all")] HipblasltAll,
        Clamp, Swish, Drelu,
    }

    /// A GPU architecture.
    #[kgraph(rename_all = "lowercase")]
    Processor {
        Gfx803, #[default] Gfx900, Gfx906, Gfx908, Gfx90a, Gfx940, Gfx941, Gfx942, Gfx950, Gfx1010,
        Gfx1011, Gfx1012, Gfx1030, Gfx1031, Gfx1032, Gfx1034, Gfx1035, Gfx1100, Gfx1101, Gfx1102,
        Gfx1103, Gfx1150, Gfx1151, Gfx1152, Gfx1153, Gfx1200, Gfx1201, Gfx1250,
    }

    /// How a table finds the entry nearest to a problem.
    Distance {
        #[default] Euclidean, Equality, JSD, Manhattan, Ratio, Random, GridBased, Range,
    }

    /// What a kernel is written in.
    KernelLanguage { #[default] Any, Assembly, Source, }

    /// What a kernel multiplies with.
    ArithmeticUnit { #[default] Any, MFMA, VALU, }

    /// The value that a kernel assumes for alpha or beta.
    ScalarValue {
        #[default] Any,
        #[kgraph(rename = "1")] One,
        #[kgraph(rename = "-1")] MinusOne,
    }

    /// How a persistent kernel divides its tiles (2026).
    TileProcessingStrategy { #[default] None, DataParallel, StreamK, }

    /// How workgroups come by their work (2026).
    WorkAssignment { #[default] StaticGrid, DynamicWorkQueue, Hybrid, }
}
