//! A query as named values, which is what every form of query comes down to.
//!
//! A name is that of a field, or of a flag of `rocblas-bench` or `hipblaslt-bench`. It means the
//! same in a command, a column, a JSON object and a profile log.

use std::sync::LazyLock;

use foldhash::HashMap;
use indexmap::IndexMap;
use kgraph_core::text::abridged;
use kgraph_core::{Mapping, Value, ValueExt};

use super::fields::Query;
use super::spelling;
use super::spelling::Spelled;
use crate::gemm::Transpose;
use crate::names::DataType;
use crate::select::error::Error;

/// What the bench programs and their tables call our fields.
const OTHER_NAMES: &[(&str, &str)] = &[
    ("arch", "gpu"),
    ("sizem", "m"),
    ("sizen", "n"),
    ("sizek", "k"),
    ("batch_count", "batch"),
    ("precision", "type"),
    ("data_type", "type"),
    ("a_type", "a"),
    ("b_type", "b"),
    ("c_type", "c"),
    ("d_type", "d"),
    ("compute_type", "compute"),
    ("grouped_gemm", "grouped"),
    ("transposea", "trans_a"),
    ("transposeb", "trans_b"),
];

/// The halves of `trans`, which can be set like fields.
const HALVES: [&str; 2] = ["trans_a", "trans_b"];

/// The flags that take more than setting a field, each with all its names.
const FLAGS: &[&str] = &[
    "function",
    "rocblas_function",
    "call_count count calls",
    "input_type",
    "output_type",
    "compute_input_typeA",
    "compute_input_typeB",
    "alphai",
    "betai",
    "bias_type",
    "aux_type",
    "activation_type",
    "requested_solution requested_solution_num",
    "workspace user_allocated_workspace",
    "flags",
    "math_mode",
    "atomics_mode",
];

/// Those of them that need no value in a command.
const SWITCHES: &[&str] = &[
    "scaleA",
    "scaleB",
    "scaleC",
    "scaleD",
    "scaleAlpha_vector",
    "c_equals_d c_equal_d",
    "outofplace c_noalias_d",
    "batch_mode",
    "atomics_allowed",
    "atomics_not_allowed",
];

/// The flags and results that do not bear on the search. A logged `solution_index` is its result.
const IDLE: &str = "iters cold_iters hot_iters verify norm_check timing device initialization \
    rotating rotating_buffer flush algo algo_method api api_method any_stride lde stride_e \
    scale_type bias_stride activation_arg1 activation_arg2 wgm print_kernel_info use_gpu_timer \
    skip_slow_solution_ratio log_function_name log_datatype function_filter HMM use_user_args \
    amaxScaleA amaxScaleB composite_compute_type fortran solution_index solution_name kernel_name \
    us hipblaslt-Gflops hipblaslt-GB/s rocblas-Gflops rocblas-GB/s CPU-Gflops CPU-us";

/// What a name means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    /// A field, or one of the flags above, by its first name.
    Named(&'static str),
    Idle,
}

impl Key {
    /// Letter case does not count, nor does what separates words.
    pub(super) fn of(name: &str) -> Option<Self> {
        fn letters(name: &str) -> String {
            name.trim().to_ascii_lowercase().replace([' ', '-', '_'], "")
        }
        static KEYS: LazyLock<HashMap<String, Key>> = LazyLock::new(|| {
            let mut keys: HashMap<_, _> =
                IDLE.split(' ').map(|name| (letters(name), Key::Idle)).collect();
            let fields = Query::KEYS.iter().chain(&HALVES).map(|&key| (key, key));
            for (name, field) in fields.chain(OTHER_NAMES.iter().copied()) {
                keys.insert(letters(name), Key::Named(field));
            }
            for names in FLAGS.iter().chain(SWITCHES) {
                let key = Key::Named(first_name(names));
                keys.extend(names.split(' ').map(|name| (letters(name), key)));
            }
            keys
        });
        // PyTorch's word has the letters of `d_type` and `dType`, which mean D alone.
        if matches!(name.trim(), "dtype" | "Dtype" | "DTYPE") {
            return Some(Self::Named("type"));
        }
        KEYS.get(&letters(name)).copied()
    }

    /// The field or the half of `trans` that has this name, if one does.
    pub(super) fn field(self) -> Option<&'static str> {
        match self {
            Self::Named("aux_type") => Some("e"),
            Self::Named("activation_type") => Some("activation"),
            Self::Named(name) if Query::KEYS.contains(&name) || HALVES.contains(&name) => {
                Some(name)
            }
            _ => None,
        }
    }

    pub(super) fn is_size(self) -> bool {
        matches!(self, Self::Named("m" | "n" | "k"))
    }

    /// Whether a flag of this name needs no value.
    pub(super) fn is_switch(self) -> bool {
        let Self::Named(name) = self else { return true };
        SWITCHES.iter().any(|names| first_name(names) == name)
            || Query::FIELDS.iter().any(|field| field.is_flag && field.name == name)
    }
}

impl Query {
    /// Sets a field from text, or clears it if that is empty. The name may be in any letter case,
    /// or be the bench programs' (`a_type`, `transA`, `batch_count`).
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let Some(field) = Key::of(name).and_then(Key::field) else {
            return Err(Error::Query(Self::unknown_field(name)));
        };
        let outcome = match field {
            "trans_a" | "trans_b" => self.set_half_of_trans(field, text),
            "bias" if text.trim().eq_ignore_ascii_case("none") => self.set_field(field, ""),
            "compute" if let Some(input) = spelling::fast_mode(text) => {
                self.compute = Some(DataType::Float);
                self.compute_input = Some(input);
                Ok(())
            }
            _ => self.set_field(field, text),
        };
        outcome.map_err(|message| Error::Query(format!("{field}: {message}")))
    }

    fn set_half_of_trans(&mut self, half: &str, text: &str) -> Result<(), String> {
        let Some(transpose) = spelling::parse::<Transpose>(text)? else { return Ok(()) };
        let trans = self.trans.get_or_insert_default();
        if half == "trans_a" {
            trans.a = transpose;
        } else {
            trans.b = transpose;
        }
        Ok(())
    }
}

fn first_name(names: &str) -> &str {
    names.split(' ').next().unwrap_or_default()
}

/// Values that are still text.
#[derive(Debug, Default)]
pub(super) struct Record {
    pub(super) texts: IndexMap<&'static str, String, foldhash::fast::RandomState>,
    /// The names that mean nothing here.
    pub(super) unknown: Vec<String>,
}

impl Record {
    pub(super) fn from_mapping(mapping: &Value) -> Result<Self, Error> {
        let mut record = Self::default();
        for (name, value) in mapping.entries() {
            let name = name.key_text();
            let text = spelling::text_of(value).map_err(|message| fault(&name, &message))?;
            record.insert(&name, &text);
        }
        Ok(record)
    }

    pub(super) fn insert(&mut self, name: &str, text: &str) {
        match Key::of(name) {
            Some(key) => self.set(key, text),
            None => self.unknown.push(name.into()),
        }
    }

    /// A blank value says nothing.
    pub(super) fn set(&mut self, key: Key, text: &str) {
        if let Key::Named(name) = key
            && !text.trim().is_empty()
        {
            self.texts.insert(name, text.trim().into());
        }
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.texts.contains_key(name)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.texts.is_empty()
    }

    pub(super) fn take(&mut self, name: &str) -> Option<String> {
        self.texts.shift_remove(name)
    }

    pub(super) fn parse<T: Spelled>(&mut self, name: &str) -> Result<Option<T>, Error> {
        spelling::parse(&self.take(name).unwrap_or_default()).map_err(|why| fault(name, &why))
    }

    pub(super) fn is_on(&mut self, name: &str) -> Result<bool, Error> {
        Ok(self.parse(name)?.unwrap_or(false))
    }
}

pub(super) fn fault(name: &str, message: &str) -> Error {
    Error::Query(format!("{}: {message}", abridged(name)))
}
