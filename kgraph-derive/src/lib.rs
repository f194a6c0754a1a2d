#![doc = include_str!("../README.md")]
//!
//! Each derive runs one pipeline: attributes become data (`attr`), the type becomes a model
//! (`model`), rules that span attributes run (`check`), and only then are tokens made (`expand`).
//! A mistake is recorded and the work goes on, so that one build reports them all.

mod attr;
mod bound;
mod check;
mod command;
mod errors;
mod expand;
mod lints;
mod model;
mod rename;
mod semantics;
mod serde_names;
mod syntax;
mod tokens;
mod values;

use proc_macro::TokenStream;
use syn::{DeriveInput, parse_macro_input};

use crate::errors::Errors;
use crate::model::{Derive, Item};

/// Derives a mapping of keys to values for a struct.
///
/// | attribute | on | meaning |
/// |---|---|---|
/// | `rename = "x"`, `rename_all = "camelCase"`, `alias = "x"` | as in serde | names on the wire |
/// | `flow`, `block` | type, field | style |
/// | `default`, `default = 8`, `default = function` | field, struct | the key, or every key, may be absent |
/// | `range(min = 1, max = 64)`, `length(min = 1, max = 4)` | field | limits on a number, or on a string, list or map |
/// | `deprecated`, `deprecated = "advice"` | field, variant, case | a check warns of it |
/// | `deprecated(alias = "x", note = "advice")` | field, variant, case | an alias of which a check warns |
/// | `version = N`, `upgrade_from = T` | struct, enum | writes the key `version`, and reads a lower one as a `T` |
/// | `omit_default`, `omit_empty`, `omit_if = path` | field | the key is left out, and may be absent |
/// | `when = path` | field | the key is there exactly when `path(&self)` holds |
/// | `flatten` | field, variant | the inner keys, or variants, join the outer ones; a map takes the other keys |
/// | `skip` | field | not on the wire |
/// | `skip_search` | field | holds nothing that a search looks for |
/// | `unknown` | field, variant, case | keeps what is not known |
/// | `unknown(on_request)` | field | keeps keys only beside a variant of an enum with `keep_unknown_keys` |
/// | `with = Adapter` | field | another way to read and write it |
/// | `tail` | field | the rest of a dotted tag, as data |
/// | `computed(key = "k", of = field, with = path)` | struct | a key worked out from a field; also `after = field`, `keep = path` |
/// | `size = N`, `max_size = N`, `same_size_as = T` | type | layout guards |
/// | `keys = [...]` | struct | the written keys, in order |
/// | `validate = path` | struct, enum | runs after reading |
/// | `context = T` | type | the caller's value that hooks get |
/// | `write_only` | type | no reader, for types that hold slices |
/// | `block_items_in_flow` | struct, enum | accepts LLVM's `- x` inside `[ ]` |
/// | `strict_strings` | struct, enum | refuses YAML's plain `3`, `true` or `null` for a string |
/// | `none_as_null` | struct | a field that is `None` is written as null, and not left out |
/// | `from = T`, `try_from = T`, `into = T` | type | read or written as a `T` |
/// | `bound = "..."`, `bound(serialize = "...", deserialize = "...")` | type, variant, field | instead of the inferred bounds |
/// | `ignore_serde` | type | its `#[serde(...)]` attributes are meant for another derive |
/// | `crate = path` | type | where `kgraph_core` is |
///
/// An operation of a kernel graph also says what it does. A role is spelled as `kgraph walk` prints
/// it: `LDS`, `DEST`, `LHS.MacroTile`, `User[1]`. `Offset[_]` takes any index, and `all` any role.
///
/// | attribute | meaning |
/// |---|---|
/// | `reads(ROLE, ...)`, `writes(...)`, `updates(...)` | what it does with the coordinates in these roles; `ROLE if path` adds a condition |
/// | `binds(...)`, `frees(...)` | it gives them a value within its body, or gives up their storage |
/// | `inert` | it reads and writes no connection |
/// | `memory`, `memory(unordered)` | it loads or stores; two of its kind must be ordered, unless `unordered` |
/// | `memory(through_views)` | it reads and writes the far end of a View edge instead of the near one |
/// | `barrier` | it waits for the whole workgroup |
/// | `body`, `body(optional, repeated)` | it contains operations, which may not run, or may run again |
/// | `verify = path` | a function of `(&Self, &Site)` that returns findings |
/// | `text = "{field}"`, `text = path` | its one-line text |
/// | `untraced(reads(...), expressions)` | accesses of a built-in operation that rocRoller's tracer omits |
/// | `rocm = path` | where `kgraph_rocm` is |
///
/// `docs/attributes.md` in the repository shows each with its YAML.
#[proc_macro_derive(Mapping, attributes(kgraph, serde))]
pub fn mapping(input: TokenStream) -> TokenStream {
    derive(Derive::Mapping, input)
}

/// Derives a mapping for an enum, in which a tag names the variant.
///
/// Beside the attributes of [`Mapping`](derive@Mapping):
///
/// | attribute | on | meaning |
/// |---|---|---|
/// | `tag = "key"` | enum | the tag's key, `type` by default; enums with one tag nest, joined by dots |
/// | `content = "key"` | enum, variant | tuple variants put their payload under this key |
/// | `external` | enum | serde's default form: `!Tile 4`, or `{"Tile": 4}` |
/// | `untagged` | enum | no tag: the first variant that fits is read |
/// | `rename_all_fields = "camelCase"` | enum | `rename_all` for the fields of each variant |
/// | `keep_unknown_keys` | enum | a graph keeps the keys that these variants do not know |
/// | `reserve = [...]` | enum | keys that no variant may have, in enums that flatten this one too |
/// | `names = [...]` | enum | guards the variants' names, in order |
/// | `impl_from` | variant | implements `From` for its payload or, if it is flattened, for all that converts to that |
/// | `tail = path` | variant | a tail for the tag, computed from the payload and ignored on reading |
#[proc_macro_derive(NamedVariant, attributes(kgraph, serde))]
pub fn named_variant(input: TokenStream) -> TokenStream {
    derive(Derive::NamedVariant, input)
}

/// Derives a scalar for an enum without data: the name of its case.
///
/// It takes `rename`, `rename_all`, `alias`, `deprecated`, `names`, the layout guards,
/// `ignore_case` on the enum, and `unknown` on a case that holds an `UnknownCase`. With `integer` on
/// the enum, a case is written as its discriminant instead.
#[proc_macro_derive(EnumCase, attributes(kgraph, serde))]
pub fn enum_case(input: TokenStream) -> TokenStream {
    derive(Derive::EnumCase, input)
}

/// Derives a list for a struct: the list that its one field holds, or its fields in order.
#[proc_macro_derive(Sequence, attributes(kgraph, serde))]
pub fn sequence(input: TokenStream) -> TokenStream {
    derive(Derive::Sequence, input)
}

/// Derives a scalar through `Display` and `FromStr` or, with `transparent`, as the struct's one
/// field.
#[proc_macro_derive(Scalar, attributes(kgraph, serde))]
pub fn scalar(input: TokenStream) -> TokenStream {
    derive(Derive::Scalar, input)
}

/// Derives the tag, inputs and outputs of a command operation.
///
/// | `#[command(...)]` | on | meaning |
/// |---|---|---|
/// | `tag` | field | the operation's own tag, which it defines |
/// | `no_tag` | struct | it has none |
/// | `input`, `output` | field | tags that it reads, or defines |
/// | `listed_input`, `listed_output` | field | in rocRoller's inputs or outputs, but not in the true data flow |
/// | `reads` | field | in the true data flow, but not in rocRoller's inputs |
/// | `steps` | field | a list of operations, whose data flow is part of this one's |
/// | `crate = path` | type | where `kgraph_rocm` is |
///
/// On an enum of operations it passes every call on to the variant, those of `Behavior` too.
#[proc_macro_derive(DataFlow, attributes(command))]
pub fn data_flow(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    let mut errors = Errors::default();
    let tokens = command::expand(&input, &mut errors);
    errors.after(lints::silenced(&input, tokens))
}

fn derive(derive: Derive, input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    let mut errors = Errors::default();
    let item = Item::new(derive, &input, &mut errors);
    check::check(&item, &mut errors);
    errors.after(lints::silenced(&input, expand::expand(&item)))
}
