//! What a record asks: a GEMM with the defaults of the function that it names, or no GEMM at all.

use std::sync::Arc;

use super::fields::Query;
use super::record::Record;
use super::spelling::Spelled;
use crate::names::DataType;
use crate::select::error::Error;

/// A GEMM of a workload.
#[derive(Debug, Clone)]
pub(super) struct Call {
    pub(super) query: Arc<Query>,
    /// How often it ran.
    pub(super) count: u64,
}

impl Query {
    /// A query with these names and values, which may be all that a file of queries has: fields,
    /// and the flags of `rocblas-bench` and `hipblaslt-bench`. A blank value says nothing.
    pub fn from_fields<'a>(
        fields: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, Error> {
        let mut record = Record::default();
        for (name, text) in fields {
            record.insert(name, text);
        }
        record.refuse_unknown()?;
        match record.into_call()? {
            Some(call) => Ok(Arc::unwrap_or_clone(call.query)),
            None => Err(Error::Query("this function is no GEMM".into())),
        }
    }
}

impl Record {
    /// Whether a library has logged it. Each release of those brings flags that we cannot know.
    pub(super) fn names_function(&self) -> bool {
        self.has("function") || self.has("rocblas_function")
    }

    pub(super) fn refuse_unknown(&self) -> Result<(), Error> {
        self.unknown.first().map_or(Ok(()), |name| Err(Error::Query(Query::unknown_field(name))))
    }

    /// The GEMM, unless the record names another function.
    pub(super) fn into_call(mut self) -> Result<Option<Call>, Error> {
        let function = self.take("rocblas_function").or(self.take("function"));
        let count = self.parse("call_count")?.unwrap_or(1);
        let query = match function.map(|name| name.to_ascii_lowercase()).as_deref() {
            None => self.apply(Query::default())?,
            Some("matmul") => self.hipblaslt()?,
            Some(name) => match rocblas_gemm(name) {
                Some((precision, name)) => self.rocblas(precision, name)?,
                None => return Ok(None),
            },
        };
        Ok(Some(Call { query: Arc::new(query), count }))
    }

    /// The defaults that both bench programs have.
    fn bench_defaults(&mut self, precision: DataType) -> Result<Query, Error> {
        let precision = self.parse("type")?.or(Some(precision));
        Ok(Query {
            m: Some(128),
            n: Some(128),
            k: Some(128),
            trans: Some(Default::default()),
            a: precision.clone(),
            b: precision.clone(),
            c: precision.clone(),
            d: precision,
            ..Query::default()
        })
    }

    fn hipblaslt(mut self) -> Result<Query, Error> {
        let defaults = self.bench_defaults(DataType::Half)?;
        self.apply(Query { compute: Some(DataType::Float), ..defaults })
    }

    fn rocblas(mut self, precision: DataType, name: &str) -> Result<Query, Error> {
        let defaults = self.bench_defaults(precision)?;
        let mut query = self.apply(Query { compute: defaults.a.clone(), ..defaults })?;
        if !name.contains("batched") {
            query.batch = Some(1);
        }
        query.strided_batched = Some(!name.starts_with("gemm_batched"));
        if name.ends_with("_ex3") {
            query.compute = Some(DataType::Float);
        }
        // Only the `_ex` functions have a D, and the program puts it where C is unless told not to.
        query.ldd = query.ldd.or(query.ldc);
        query.stride_d = query.stride_d.or(query.stride_c);
        query.c_equals_d.get_or_insert(query.ldc == query.ldd && query.c == query.d);
        // A size of 0 leaves the workspace to rocBLAS, which hands it on in blocks of 256 bytes.
        let workspace = query.workspace.filter(|bytes| *bytes > 0);
        query.workspace = workspace.map(|bytes| bytes - bytes % 256);
        Ok(query)
    }
}

/// If a function of rocBLAS is a GEMM, its type and its name as `rocblas-bench` has it, such as
/// `gemm_strided_batched_ex`. A profile log has the name in C, whose first letter may be the type:
/// `rocblas_sgemm_64`.
fn rocblas_gemm(name: &str) -> Option<(DataType, &str)> {
    let name = name.trim_start_matches("rocblas_").trim_end_matches("_64");
    let (letter, name) = name.split_at(name.find("gemm")?);
    let precision = match letter {
        "" => DataType::Float,
        "h" | "s" | "d" | "c" | "z" => DataType::parse(letter).ok()?,
        _ => return None,
    };
    let variant = name.trim_end_matches("_ex3").trim_end_matches("_ex");
    let is_gemm = matches!(variant, "gemm" | "gemm_batched" | "gemm_strided_batched");
    is_gemm.then_some((precision, name))
}
