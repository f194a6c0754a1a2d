//! The commands that rocBLAS and hipBLASLt log, for `rocblas-bench` and `hipblaslt-bench` to repeat.

use indexmap::IndexMap;
use kgraph_core::text::abridged;

use super::fields::Query;
use super::spelling;
use super::spelling::Spelled;
use crate::gemm::{Metric, Scaling};
use crate::names::{ActivationType, DataType};
use crate::select::error::Error;

const ROCBLAS: &str = "rocblas-bench";
const HIPBLASLT: &str = "hipblaslt-bench";

/// The flags that both programs have, and that [`Query::set`] knows by the same name.
const PLAIN: &str = "m n k sizem sizen sizek lda ldb ldc ldd stride_a stride_b stride_c stride_d \
    alpha beta transA transB transposeA transposeB batch batch_count a_type b_type c_type d_type";

/// The flags that do not bear on the search. A logged `solution_index` is its result.
const IDLE: &str = "i j v t iters cold_iters verify norm_check timing device initialization \
    rotating flush algo algo_method api api_method solution_index any_stride lde stride_e \
    scale_type aux_type bias_stride activation_arg1 activation_arg2 wgm print_kernel_info \
    use_gpu_timer skip_slow_solution_ratio log_function_name log_datatype function_filter HMM \
    atomics_allowed use_user_args amaxScaleA amaxScaleB composite_compute_type fortran";

/// A command, from the name of its program on.
pub(super) fn command_in(line: &str) -> Option<&str> {
    [ROCBLAS, HIPBLASLT].into_iter().find_map(|program| {
        let (before, arguments) = line.split_once(program)?;
        // The programs also name themselves in their messages.
        let is_command = arguments.trim_start_matches(".exe").trim_start().starts_with('-');
        (is_command && !before.trim_start().starts_with('#')).then(|| &line[before.len()..])
    })
}

/// What a command says.
pub(super) enum Call {
    /// A GEMM, and the flags that were not understood.
    Gemm { query: Box<Query>, unknown: Vec<String> },
    /// Another function of rocBLAS.
    Other,
}

pub(super) fn read(command: &str) -> Result<Call, Error> {
    let mut flags = Flags::new(command)?;
    if flags.take("yaml").is_some() || flags.take("data").is_some() {
        return Err(Error::Query("this command takes its problems from another file".into()));
    }
    let function = flags.take("f").or(flags.take("function"));
    let is_rocblas = command.starts_with(ROCBLAS);
    let function = function.as_deref().unwrap_or_default();
    let variant = function.trim_end_matches("_ex3").trim_end_matches("_ex");
    if is_rocblas && !matches!(variant, "gemm" | "gemm_batched" | "gemm_strided_batched") {
        return Ok(Call::Other);
    }

    // These are the programs' own defaults.
    let mut query = Query { m: Some(128), n: Some(128), k: Some(128), ..Query::default() };
    let precision = flags.parse("r")?.or(flags.parse("precision")?);
    let precision = precision.unwrap_or(if is_rocblas { DataType::Float } else { DataType::Half });
    for name in ["a", "b", "c", "d"] {
        query.set(name, &precision.to_string())?;
    }
    query.trans = Some(Default::default());
    for name in PLAIN.split(' ') {
        if let Some(text) = flags.take(name) {
            query.set(name, &text)?;
        }
    }
    for (name, scalar) in [("alphai", &mut query.alpha), ("betai", &mut query.beta)] {
        // All that counts is that a complex scalar is none of 0, 1 and -1.
        if flags.parse::<f64>(name)?.is_some_and(|imaginary| imaginary != 0.0) {
            *scalar = Some(2.0);
        }
    }
    if is_rocblas {
        query.compute = Some(flags.parse("compute_type")?.unwrap_or(precision));
        rocblas(&mut query, &mut flags, function)?;
    } else {
        hipblaslt(&mut query, &mut flags)?;
    }
    let unknown = flags.0.into_keys().filter(|name| IDLE.split(' ').all(|idle| idle != name));
    Ok(Call::Gemm { query: Box::new(query), unknown: unknown.collect() })
}

fn rocblas(query: &mut Query, flags: &mut Flags, function: &str) -> Result<(), Error> {
    // The bits of `rocblas_gemm_flags`.
    const PACK_INT8X4: u64 = 0x1;
    const CU_EFFICIENCY: u64 = 0x2;
    const FP16_ALT: u64 = 0x4;
    const FP16_ALT_ROUND: u64 = 0x10;
    const STOCHASTIC_ROUNDING: u64 = 0x20;

    if !function.contains("batched") {
        query.batch = Some(1);
    }
    query.strided_batched = Some(!function.starts_with("gemm_batched"));
    if function.ends_with("_ex3") {
        query.compute = Some(DataType::Float);
    }
    // Only the `_ex` functions have a D, and the program puts it where C is unless told not to.
    let is_apart = flags.switch("outofplace")? | flags.switch("c_noalias_d")?;
    query.ldd = query.ldd.or(query.ldc);
    query.stride_d = query.stride_d.or(query.stride_c);
    query.c_equals_d = Some(!is_apart && query.ldc == query.ldd && query.c == query.d);

    let bits: u64 = flags.parse("flags")?.unwrap_or(0);
    if bits & PACK_INT8X4 != 0 && query.a == Some(DataType::Int8) {
        let message = "flags: Int8 is packed; ask for the type Int8x4, with a quarter of K";
        return Err(Error::Query(message.into()));
    }
    if bits & CU_EFFICIENCY != 0 {
        query.metric = Some(Metric::CUEfficiency);
    }
    query.fp16_alt = only_if(bits & FP16_ALT != 0);
    query.fp16_alt_round = only_if(bits & FP16_ALT_ROUND != 0);
    query.stochastic_rounding = only_if(bits & STOCHASTIC_ROUNDING != 0);
    query.deterministic = only_if(flags.switch("atomics_not_allowed")?);
    if flags.parse::<u64>("math_mode")? == Some(1) && query.a == Some(DataType::Float) {
        query.f32_math = Some(DataType::XFloat32);
    }
    // A size of 0 leaves the workspace to rocBLAS, which hands it on in blocks of 256 bytes.
    let workspace = flags.parse::<u64>("workspace")?.filter(|bytes| *bytes > 0);
    query.workspace = workspace.map(|bytes| bytes - bytes % 256);
    Ok(())
}

fn hipblaslt(query: &mut Query, flags: &mut Flags) -> Result<(), Error> {
    let compute = flags.take("compute_type").unwrap_or("f32_r".into()).to_ascii_lowercase();
    match compute.strip_prefix("f32_") {
        // The fast modes name the type in which floats are multiplied.
        Some(input @ ("f16_r" | "bf16_r")) => {
            query.compute = Some(DataType::Float);
            query.set("compute_input", input)?;
        }
        _ => query.set("compute", &compute)?,
    }
    let input_a = flags.parse("compute_input_typeA")?;
    let input_b = flags.parse("compute_input_typeB")?;
    if let (Some(a), Some(b)) = (&input_a, &input_b) {
        query.compute_input = Some(DataType::multiplied_as(a, b));
    }

    let bias_type = flags.take("bias_type").filter(|name| name != "default");
    query.bias_source = flags.parse("bias_source")?;
    if flags.switch("bias_vector")? {
        query.bias = query.d.clone();
        if let Some(bias_type) = bias_type {
            query.set("bias", &bias_type)?;
        }
    }
    query.gradient = only_if(flags.switch("gradient")?);
    query.activation = match (flags.parse("activation_type")?, query.gradient) {
        (Some(ActivationType::Gelu), Some(true)) => Some(ActivationType::Dgelu),
        (Some(ActivationType::Relu), Some(true)) => Some(ActivationType::Drelu),
        (activation, _) => activation,
    };
    for (name, block) in [("scaleA", &mut query.mx_block_a), ("scaleB", &mut query.mx_block_b)] {
        // Over the years, the flag has had no value, a letter and a number.
        match flags.take(name).as_deref() {
            None | Some("0") => {}
            Some("" | "s" | "1") => query.scale_ab = Some(Scaling::Scalar),
            Some("v" | "2") => query.scale_ab = Some(Scaling::Vector),
            Some("3") => *block = Some(32),
            Some(other) => {
                return Err(Error::Query(format!("{name}: unknown mode `{}`", abridged(other))));
            }
        }
    }
    query.scale_cd = only_if(flags.switch("scaleC")? | flags.switch("scaleD")?);
    query.scale_alpha_vec = flags.switch("scaleAlpha_vector")?.then_some(1);
    query.use_e = only_if(flags.switch("use_e")?);
    query.amax_d = only_if(flags.switch("amaxD")?);
    query.swizzle_a = only_if(flags.switch("swizzleA")?);
    query.swizzle_b = only_if(flags.switch("swizzleB")?);
    query.c_equals_d = only_if(flags.switch("c_equal_d")?);
    query.grouped = only_if(flags.switch("grouped_gemm")?);
    query.strided_batched = flags.switch("batch_mode")?.then_some(false);
    query.split_k = flags.parse("splitk")?;
    // Some versions' help has longer names for these two.
    query.workspace = flags.parse("workspace")?.or(flags.parse("user_allocated_workspace")?);
    match flags.take("requested_solution").or(flags.take("requested_solution_num")).as_deref() {
        None => {}
        // This asks for all, of which the program takes so many.
        Some("-1") => query.top = Some(65536),
        Some(count) => query.set("top", count)?,
    }
    Ok(())
}

/// A switch that is off says nothing, so that a default can still set it.
fn only_if(is_on: bool) -> Option<bool> {
    is_on.then_some(true)
}

/// The flags of a command that have not been taken yet, without their dashes. A switch's value is
/// empty.
struct Flags(IndexMap<String, String>);

impl Flags {
    fn new(command: &str) -> Result<Self, Error> {
        let words = shlex::split(command);
        let words = words.ok_or_else(|| Error::Query("a quote is not closed".into()))?;
        let mut words = words.iter().skip(1).take_while(|word| !ends_command(word)).peekable();
        let mut flags = IndexMap::new();
        while let Some(word) = words.next() {
            if !is_flag(word) {
                return Err(Error::Query(format!("expected a flag, found `{}`", abridged(word))));
            }
            let flag = word.trim_start_matches('-');
            let (name, value) = match flag.split_once('=') {
                Some(pair) => pair,
                None => (flag, words.next_if(|next| !is_flag(next)).map_or("", String::as_str)),
            };
            if value.is_empty() && PLAIN.split(' ').any(|plain| plain == name) {
                return Err(Error::Query(format!("`{}` has no value", abridged(word))));
            }
            if flags.insert(name.to_owned(), value.to_owned()).is_some() && name == "m" {
                let message = "a group of several GEMMs cannot be searched for; ask for each alone";
                return Err(Error::Query(message.into()));
            }
        }
        Ok(Self(flags))
    }

    fn take(&mut self, name: &str) -> Option<String> {
        self.0.swap_remove(name)
    }

    fn parse<T: Spelled>(&mut self, name: &str) -> Result<Option<T>, Error> {
        let text = self.take(name).unwrap_or_default();
        spelling::parse(&text).map_err(|message| Error::Query(format!("{name}: {message}")))
    }

    /// Whether a flag is there, with no value or a true one.
    fn switch(&mut self, name: &str) -> Result<bool, Error> {
        let is_there = self.0.contains_key(name);
        Ok(self.parse(name)?.unwrap_or(is_there))
    }
}

/// A negative number is a value.
fn is_flag(word: &str) -> bool {
    word.starts_with('-') && word.trim_start_matches('-').starts_with(char::is_alphabetic)
}

/// Whether a word of a script is a pipe, a redirection or the like.
fn ends_command(word: &str) -> bool {
    word.trim_start_matches(['1', '2']).starts_with(['|', '>', '&', ';'])
}
