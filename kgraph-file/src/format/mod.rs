//! The formats: telling them apart, and reading and writing each.

mod compression;
pub(crate) mod foreign;
pub(crate) mod json;
pub mod message_pack;
mod names;
mod portable;
mod pyyaml;
pub(crate) mod tags;
mod write;

pub use compression::Compression;
pub use names::Format;
pub(crate) use names::extension;
pub use portable::Json;
pub use pyyaml::PyYamlStyle;
pub use tags::DropTags;
