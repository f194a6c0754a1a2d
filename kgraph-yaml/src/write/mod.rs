//! Writing serde types as YAML.

mod collection;
mod context;
mod node;
mod output;
pub mod pyyaml;
pub(crate) mod scalar;
mod stream;

use std::io;

use context::{Context, Lead};
use output::Output;
use serde::Serialize;
pub use stream::Serializer;

use crate::{Error, Options, Result};

/// How much text gathers before it goes to an `io::Write`.
const FLUSH_AT: usize = 64 << 10;

struct Writer<'w> {
    out: Output,
    sink: Option<&'w mut dyn io::Write>,
    flush_at: usize,
    depth: usize,
    max_depth: usize,
    /// Where `Display` values are formatted.
    scratch: String,
}

/// The value that is due next.
struct NodeSerializer<'a, 'w> {
    writer: &'a mut Writer<'w>,
    context: Context,
}

impl<'w> Writer<'w> {
    #[inline(always)]
    fn serializer(&mut self, context: Context) -> NodeSerializer<'_, 'w> {
        NodeSerializer { writer: self, context }
    }

    fn new(sink: Option<&'w mut dyn io::Write>, options: Options) -> Self {
        let flush_at = if sink.is_some() { FLUSH_AT } else { usize::MAX };
        Self {
            out: Output::default(),
            sink,
            flush_at,
            depth: 0,
            max_depth: options.max_depth,
            scratch: String::new(),
        }
    }

    fn write<T: Serialize + ?Sized>(
        value: &T,
        sink: Option<&'w mut dyn io::Write>,
        options: Options,
    ) -> Result<Self> {
        let mut writer = Self::new(sink, options);
        value.serialize(writer.serializer(Context::new(0, Lead::Open)))?;
        writer.out.push(b'\n');
        Ok(writer)
    }

    #[cold]
    fn flush(&mut self) -> Result<()> {
        if let Some(sink) = &mut self.sink {
            sink.write_all(self.out.as_bytes())?;
            self.out.clear();
        }
        Ok(())
    }

    #[inline(always)]
    fn new_line(&mut self, indent: usize) {
        const START: [u8; 64] = {
            let mut start = [b' '; 64];
            start[0] = b'\n';
            start
        };
        if indent < START.len() {
            return self.out.append_start(&START, 1 + indent);
        }
        self.out.push(b'\n');
        self.out.spaces(indent);
    }
}

impl Options {
    /// Like [`to_string`](crate::to_string), with these options.
    pub fn to_string<T: Serialize + ?Sized>(self, value: &T) -> Result<String> {
        String::from_utf8(Writer::write(value, None, self)?.out.into_bytes())
            .map_err(<Error as serde::ser::Error>::custom)
    }

    /// Like [`to_writer`](crate::to_writer), with these options.
    pub fn to_writer<W: io::Write, T: Serialize + ?Sized>(
        self,
        mut writer: W,
        value: &T,
    ) -> Result<()> {
        Writer::write(value, Some(&mut writer), self)?.flush()
    }
}
