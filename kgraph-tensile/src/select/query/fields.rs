//! The fields of a query, and their names.

use kgraph_core::Mapping;
use kgraph_core::text::unknown_name;

use super::spelling;
use super::spelling::{AsTyped, Spelled};
use crate::gemm::{BiasSource, Metric, Scaling, Transposes};
use crate::gpus::Chip;
use crate::library::SolutionIndex;
use crate::names::{ActivationType, ArithmeticUnit, DataType, KernelLanguage, Processor};
use crate::release::Release;

/// A field of a [`Query`], for a program that offers each as an option.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Field {
    /// Its key.
    pub name: &'static str,
    /// What it means, and its default.
    pub help: &'static str,
    /// Whether it is true or false.
    pub is_flag: bool,
}

/// Declares [`Query`] with an `Option` of each type, and what has to go through all its fields.
macro_rules! query {
    ($(#[doc = $help:literal] $field:ident: $type:ty,)*) => {
        /// A GEMM, the GPU that is to run it, and what else is wanted of the answer.
        ///
        /// Only `gpu`, `m`, `n` and `k` are needed. When it is read from a mapping, any value may
        /// be text, in any letter case, and types may have the bench programs' names (`f16_r`).
        #[derive(Debug, Clone, Default, PartialEq, Mapping)]
        #[non_exhaustive]
        pub struct Query {
            $(
                #[doc = $help]
                #[kgraph(with = AsTyped, omit_if = Option::is_none)]
                pub $field: Option<$type>,
            )*
        }

        impl Query {
            /// Every field.
            pub const FIELDS: &[Field] = &[$(Field {
                name: key(stringify!($field)),
                help: $help.trim_ascii(),
                is_flag: <$type>::IS_FLAG,
            }),*];

            pub(super) fn set_field(&mut self, name: &str, text: &str) -> Result<(), String> {
                $(if name == key(stringify!($field)) {
                    self.$field = spelling::parse(text)?;
                })*
                Ok(())
            }

            fn fill_gaps(&mut self, defaults: &Self) {
                $(if self.$field.is_none() {
                    self.$field.clone_from(&defaults.$field);
                })*
            }
        }
    };
}

/// A field's name without any `r#`.
const fn key(field: &'static str) -> &'static str {
    match field.as_bytes() {
        [b'r', b'#', ..] => field.split_at(2).1,
        _ => field,
    }
}

query! {
    /// The GPU's architecture, such as gfx942
    gpu: Processor,
    /// Its compute units, as HIP counts them; by default those of its usual model
    cus: u64,
    /// The rows of D
    m: u64,
    /// The columns of D
    n: u64,
    /// The size that is summed over
    k: u64,
    /// How many matrices there are; by default 1
    batch: u64,
    /// What is done to A and to B, each N, T or C; by default NN
    trans: Transposes,
    /// The type of all four matrices, such as f16, bf16_r or Half; by default Float
    r#type: DataType,
    /// How many solutions to list, as hipBLASLt's heuristic does
    top: u64,
    /// The index of a solution, to be told why it is not picked
    why_not: SolutionIndex,
    /// The ROCm whose rules apply, such as 7.2; by default the one that the files show
    release: Release,
    /// The GPU's PCI device number, in hexadecimal; by default 75a0 on gfx950
    chip: Chip,
    /// The LDS of a workgroup, for a prediction; by default that of the GPU's usual model
    lds_bytes: u64,
    /// The L2 cache of one die, for a prediction; by default that of the usual model
    l2_bytes: u64,
    /// The GPU's clock, for a prediction; by default that of the usual model
    clock_khz: u64,
    /// The memory's clock, for a prediction; by default that of the usual model
    memory_clock_khz: u64,
    /// The type of A
    a: DataType,
    /// The type of B; by default that of A
    b: DataType,
    /// The type of C; by default that of D
    c: DataType,
    /// The type of D; by default that of A, or Int32 for Int8
    d: DataType,
    /// The type of the sums, alpha and beta; by default Float, unless A needs another
    compute: DataType,
    /// The type in which A and B are multiplied; by default the narrower (TensileLite)
    compute_input: DataType,
    /// Whether sums are kept in a wider type; by default if `compute` is wider than A
    hpa: bool,
    /// The factor of the product; by default 1
    alpha: f64,
    /// The factor of C; by default 0. hipBLASLt of ROCm 7 chooses as if both factors were 1
    beta: f64,
    /// The bytes that a kernel may use; by default those of a new rocBLAS handle, and 0 in TensileLite
    workspace: u64,
    /// The leading dimension of A; by default its rows as stored
    lda: u64,
    /// The leading dimension of B; by default its rows as stored
    ldb: u64,
    /// The leading dimension of C; by default M
    ldc: u64,
    /// The leading dimension of D; by default M
    ldd: u64,
    /// The batch stride of A; by default with no gap
    stride_a: u64,
    /// The batch stride of B; by default with no gap
    stride_b: u64,
    /// The batch stride of C; by default with no gap
    stride_c: u64,
    /// The batch stride of D; by default with no gap
    stride_d: u64,
    /// Whether the batch is at a stride, and not behind pointers; by default it is
    strided_batched: bool,
    /// Whether C and D are the same memory
    c_equals_d: bool,
    /// Whether atomics are forbidden; by default only in rocBLAS of ROCm 7
    deterministic: bool,
    /// DeviceEfficiency, which is the default, CUEfficiency, Auto, or an experimental one
    metric: Metric,
    /// XFloat32 to let the matrix unit multiply floats in that type
    f32_math: DataType,
    /// Assembly or Source, to take only such kernels
    kernel_language: KernelLanguage,
    /// MFMA or VALU, to take only such kernels (classic)
    arithmetic_unit: ArithmeticUnit,
    /// Whether halves use the alternative implementation (classic)
    fp16_alt: bool,
    /// Whether that implementation rounds (classic)
    fp16_alt_round: bool,
    /// Whether results are rounded at random (classic)
    stochastic_rounding: bool,
    /// Whether the GPU shares memory with the CPU (classic)
    apu: bool,
    /// The type of the bias, if there is one (TensileLite)
    bias: DataType,
    /// Whether there is a bias, of D's type unless `bias` gives another
    bias_vector: bool,
    /// The matrix that the bias belongs to: A, B or, by default, D
    bias_source: BiasSource,
    /// The function that is applied to the result, such as Relu or Gelu
    activation: ActivationType,
    /// Whether the activation has no guards
    activation_no_guard: bool,
    /// Scalar or Vector, if A and B are scaled
    scale_ab: Scaling,
    /// Whether C and D are scaled
    scale_cd: bool,
    /// 1 if alpha is a vector
    scale_alpha_vec: u64,
    /// 1 if A is sparse, and 2 if B is
    sparse: u64,
    /// Whether the bias or the activation is a gradient
    gradient: bool,
    /// Whether there is an auxiliary matrix E
    use_e: bool,
    /// The type of E; by default that of D
    e: DataType,
    /// Whether D's largest magnitude is wanted too
    amax_d: bool,
    /// Whether it is a group of one GEMM, with its arguments in device memory
    grouped: bool,
    /// How many workgroups are to share K, in place of the solution's own number
    split_k: u64,
    /// Whether A is swizzled
    swizzle_a: bool,
    /// Whether B is swizzled
    swizzle_b: bool,
    /// The size of A's scale blocks, if it has them
    mx_block_a: u64,
    /// The size of B's scale blocks, if it has them
    mx_block_b: u64,
    /// The type of A's block scales: E8, which is the default, Float8 for E4M3, or E5M3
    mx_scale_a: DataType,
    /// The type of B's block scales
    mx_scale_b: DataType,
}

impl Query {
    /// A query with the fields that have no default.
    pub fn new(gpu: Processor, m: u64, n: u64, k: u64) -> Self {
        Self { gpu: Some(gpu), m: Some(m), n: Some(n), k: Some(k), ..Self::default() }
    }

    /// This query, with the fields of `defaults` where it has none.
    #[must_use]
    pub fn or(mut self, defaults: &Self) -> Self {
        // Its own `type` counts for more than the default type of one matrix.
        let own_types = [&self.a, &self.b, &self.c, &self.d].map(Clone::clone);
        let has_type = self.r#type.is_some();
        self.fill_gaps(defaults);
        if has_type {
            [self.a, self.b, self.c, self.d] = own_types;
        }
        self
    }

    pub(super) fn unknown_field(name: &str) -> String {
        unknown_name("field", name, Self::KEYS)
    }
}
