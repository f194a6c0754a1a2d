//! `#[kgraph(...)]` attributes as plain data.

use proc_macro2::Span;
use syn::parse::ParseStream;
use syn::{Attribute, Expr, ExprLit, ExprPath, Ident, Lit, LitStr, Meta, Path, Token, Type};

use crate::bound::Bound;
use crate::errors::{Errors, unknown};
use crate::rename::Rule;
use crate::semantics::Semantics;
use crate::serde_names;
use crate::syntax::{code, each_entry, each_part, strings, value};
use crate::values::{DefaultValue, Deprecation, Limits, Version};

/// What an attribute is put on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Target {
    Struct,
    Enum,
    Cases,
    List,
    Scalar,
    Field,
    Variant,
    Case,
    /// A variant of an enum that is marked `external`.
    External,
    /// A variant of an enum that is untagged, or is read and written as another type.
    Nameless,
    /// The payload of a variant with `content`.
    Content,
    /// A field with no key.
    Member,
}

impl Target {
    fn phrase(self) -> &'static str {
        match self {
            Self::Struct => "a `Mapping`",
            Self::Enum => "a `NamedVariant`",
            Self::Cases => "an `EnumCase`",
            Self::List => "a `Sequence`",
            Self::Scalar => "a `Scalar`",
            Self::Field => "a named field",
            Self::Variant => "a variant",
            Self::Case => "a case",
            Self::External => "a variant of an `external` enum",
            Self::Nameless => "a variant without a tag",
            Self::Content => "a payload under `content`",
            Self::Member => "a field without a key",
        }
    }
}

/// An attribute, and where it is allowed.
struct Known {
    name: Name,
    text: &'static str,
    targets: &'static [Target],
}

macro_rules! names {
    ($($name:ident $text:literal [$($target:ident)*],)*) => {
        #[derive(Clone, Copy, PartialEq)]
        pub(crate) enum Name { $($name),* }

        const KNOWN: &[Known] = &[$(Known { name: Name::$name, text: $text, targets: &[$(Target::$target),*] }),*];
    };
}

names! {
    Alias "alias" [Field Variant External Case],
    Barrier "barrier" [Struct],
    Binds "binds" [Struct],
    Block "block" [Struct Enum List Field Content],
    BlockItemsInFlow "block_items_in_flow" [Struct Enum],
    Body "body" [Struct],
    Bound "bound" [Struct Enum List Scalar Field Variant External Nameless Content Member],
    Computed "computed" [Struct Variant External Nameless],
    Content "content" [Enum Variant],
    Context "context" [Struct Enum List Scalar],
    Crate "crate" [Struct Enum Cases List Scalar],
    CustomDocument "custom_document" [Struct Enum Cases List Scalar],
    Default "default" [Struct Field Content],
    Deprecated "deprecated" [Field Variant External Case],
    External "external" [Enum],
    Flatten "flatten" [Field Variant],
    Flow "flow" [Struct Enum List Field Content],
    Frees "frees" [Struct],
    From "from" [Struct Enum Cases List Scalar],
    IgnoreCase "ignore_case" [Cases],
    IgnoreSerde "ignore_serde" [Struct Enum Cases List Scalar],
    ImplFrom "impl_from" [Variant],
    Inert "inert" [Struct],
    Integer "integer" [Cases],
    Into "into" [Struct Enum Cases List Scalar],
    KeepUnknownKeys "keep_unknown_keys" [Enum],
    Keys "keys" [Struct],
    Length "length" [Field Content],
    MaxSize "max_size" [Struct Enum Cases List Scalar],
    Memory "memory" [Struct],
    Names "names" [Enum Cases],
    NoneAsNull "none_as_null" [Struct],
    OmitDefault "omit_default" [Field Content],
    OmitEmpty "omit_empty" [Field Content],
    OmitIf "omit_if" [Field Content],
    Range "range" [Field Content],
    Reads "reads" [Struct],
    Rename "rename" [Struct Enum Cases List Scalar Field Variant External Nameless Case],
    RenameAll "rename_all" [Struct Enum Cases Variant External Nameless],
    RenameAllFields "rename_all_fields" [Enum],
    Reserve "reserve" [Enum],
    Rocm "rocm" [Struct],
    SameSizeAs "same_size_as" [Struct Enum Cases List Scalar],
    Size "size" [Struct Enum Cases List Scalar],
    Skip "skip" [Field],
    SkipSearch "skip_search" [Field Content Member],
    StrictStrings "strict_strings" [Struct Enum],
    Tag "tag" [Enum],
    Tail "tail" [Field Variant],
    Text "text" [Struct],
    Transparent "transparent" [Scalar],
    TryFrom "try_from" [Struct Enum Cases List Scalar],
    Unknown "unknown" [Field Variant Case],
    Untagged "untagged" [Enum],
    Untraced "untraced" [Struct],
    Updates "updates" [Struct],
    UpgradeFrom "upgrade_from" [Struct Enum],
    Validate "validate" [Struct Enum],
    Verify "verify" [Struct],
    Version "version" [Struct Enum],
    When "when" [Field],
    With "with" [Field Content],
    WriteOnly "write_only" [Struct Enum List Scalar],
    Writes "writes" [Struct],
}

fn contradict(first: Name, second: Name) -> bool {
    use Name::{
        Block, Content, Default, Flatten, Flow, OmitDefault, OmitEmpty, OmitIf, Skip, Tail,
        Unknown, When,
    };
    let one_way = |a, b| match (a, b) {
        (Skip, Default) | (Flatten, Name::SkipSearch) | (Tail, Name::Rename | Name::Alias) => false,
        (Tail, Name::Deprecated) | (Flatten | Tail, Name::ImplFrom) => false,
        (Flow, Block) | (Tail, Content) | (Skip | Flatten | Unknown | Tail, _) => true,
        (Name::BlockItemsInFlow, Name::StrictStrings) => true,
        (Name::Inert, Name::Reads | Name::Writes | Name::Updates | Name::Binds | Name::Frees) => {
            true
        }
        (Name::Inert, Name::Memory) => true,
        // Each of these is about a reading that the other type would do instead.
        (
            Name::From | Name::TryFrom,
            Name::TryFrom | Default | Name::Validate | Name::WriteOnly,
        ) => true,
        (
            Name::From | Name::TryFrom | Name::Untagged | Name::External,
            Name::BlockItemsInFlow | Name::StrictStrings,
        ) => true,
        (Name::Into, Name::Keys | Name::Names) | (Name::Untagged, Name::Names | Name::External) => {
            true
        }
        (Name::Untagged | Name::External, Name::Tag | Content | Name::Reserve | Flow | Block) => {
            true
        }
        (Name::From | Name::TryFrom | Name::Untagged | Name::External, Name::KeepUnknownKeys) => {
            true
        }
        (Name::Integer, Name::IgnoreCase) | (Name::Range, Name::Length) => true,
        (Name::UpgradeFrom, Name::WriteOnly) => true,
        (OmitDefault | OmitEmpty | OmitIf | When, OmitDefault | OmitEmpty | OmitIf | When) => true,
        _ => false,
    };
    one_way(first, second) || one_way(second, first)
}

/// Why two attributes do not go together and what to do, where removing one is not the way out.
fn conflict(first: Name, second: Name) -> Option<&'static str> {
    let one_way = |a, b| match (a, b) {
        (Name::Range | Name::Length, Name::With) => Some(
            "a limit is on what is written, which an adapter changes; check the value in the adapter, or with `validate`",
        ),
        (Name::Version, Name::From | Name::TryFrom | Name::Into) => {
            Some("put `version` on the type that this one is read or written as")
        }
        (Name::Version, Name::Untagged | Name::External) => {
            Some("this enum has no mapping to hold the key; put `version` on a struct around it")
        }
        _ => None,
    };
    one_way(first, second).or_else(|| one_way(second, first))
}

/// `computed(key = "k", of = field, with = path, after = field, keep = path)`.
pub(crate) struct Computed {
    pub(crate) key: LitStr,
    pub(crate) of: Ident,
    pub(crate) with: ExprPath,
    pub(crate) after: Option<Ident>,
    pub(crate) keep: Option<ExprPath>,
}

#[derive(Default)]
pub(crate) struct Attrs {
    given: Vec<(Name, Ident)>,
    /// Something here was wrong, so what it meant is not known.
    pub(crate) faulty: bool,
    pub(crate) doc: String,
    pub(crate) aliases: Vec<LitStr>,
    pub(crate) bound: Option<Bound>,
    pub(crate) computed: Vec<Computed>,
    pub(crate) content: Option<LitStr>,
    pub(crate) context: Option<Type>,
    pub(crate) default: Option<DefaultValue>,
    pub(crate) deprecations: Vec<Deprecation>,
    /// The type of `from` or of `try_from`.
    pub(crate) from: Option<Type>,
    pub(crate) into: Option<Type>,
    pub(crate) keys: Option<Vec<LitStr>>,
    pub(crate) krate: Option<Path>,
    pub(crate) length: Option<Limits>,
    pub(crate) max_size: Option<Expr>,
    pub(crate) names: Option<Vec<LitStr>>,
    pub(crate) omit_if: Option<ExprPath>,
    /// Whether `unknown` has `on_request`.
    pub(crate) on_request: bool,
    pub(crate) range: Option<Limits>,
    pub(crate) rename: Option<LitStr>,
    pub(crate) rename_all: Option<Rule>,
    pub(crate) rename_all_fields: Option<Rule>,
    pub(crate) reserve: Vec<LitStr>,
    pub(crate) rocm: Option<Path>,
    pub(crate) same_size_as: Option<Type>,
    pub(crate) semantics: Semantics,
    pub(crate) size: Option<Expr>,
    pub(crate) tag: Option<LitStr>,
    pub(crate) tail: Option<ExprPath>,
    pub(crate) upgrade_from: Option<Type>,
    pub(crate) validate: Option<ExprPath>,
    pub(crate) version: Option<Version>,
    pub(crate) when: Option<ExprPath>,
    pub(crate) with: Option<Type>,
}

impl Attrs {
    pub(crate) fn new(attributes: &[Attribute], target: Target, errors: &mut Errors) -> Self {
        let mut attrs = Self { doc: doc_comment(attributes), ..Self::default() };
        let before = errors.count();
        each_entry(attributes, "kgraph", errors, |ident, input| attrs.entry(ident, input, target));
        attrs.faulty = errors.count() > before;
        // Deprecating an alias declares it too.
        for alias in attrs.deprecations.iter().flat_map(|deprecation| &deprecation.alias) {
            if attrs.aliases.iter().all(|known| known.value() != alias.value()) {
                attrs.aliases.push(alias.clone());
            }
        }
        attrs
    }

    pub(crate) fn has(&self, name: Name) -> bool {
        self.get(name).is_some()
    }

    /// The attribute's own token, to point at.
    pub(crate) fn get(&self, name: Name) -> Option<&Ident> {
        let (_, token) = self.given.iter().find(|(given, _)| *given == name)?;
        Some(token)
    }

    /// Whether a type's own fields are neither read nor written.
    pub(crate) fn converts_both_ways(&self) -> bool {
        self.into.is_some() && (self.from.is_some() || self.has(Name::WriteOnly))
    }

    pub(crate) fn span(&self, name: Name) -> Span {
        self.get(name).map_or_else(Span::call_site, Ident::span)
    }

    fn entry(&mut self, ident: &Ident, input: ParseStream<'_>, target: Target) -> syn::Result<()> {
        let name = self.admit(ident, target)?;
        match name {
            Name::Rename | Name::RenameAll | Name::RenameAllFields
                if input.peek(syn::token::Paren) =>
            {
                let message = format!(
                    "a name is the same in reading and writing; write `{ident} = \"...\"`, and `alias` for another name to read"
                );
                return Err(syn::Error::new(ident.span(), message));
            }
            Name::Alias => self.aliases.push(value(input)?),
            Name::Bound => self.bound = Some(Bound::parse(ident, input)?),
            Name::From | Name::TryFrom => self.from = Some(code(input)?),
            Name::Into => self.into = Some(code(input)?),
            Name::RenameAllFields => self.rename_all_fields = Some(Rule::parse(&value(input)?)?),
            Name::Computed => self.computed.push(computed(ident, input)?),
            Name::Content => self.content = Some(value(input)?),
            Name::Context => self.context = Some(code(input)?),
            Name::Crate => self.krate = Some(code(input)?),
            Name::Default if input.peek(Token![=]) => {
                self.default = Some(DefaultValue::parse(input)?)
            }
            Name::Deprecated => self.deprecate(ident, Deprecation::parse(ident, input)?)?,
            Name::Length => self.length = Some(Limits::parse(ident, input)?),
            Name::Names => self.names = Some(strings(input)?),
            Name::Range => self.range = Some(Limits::parse(ident, input)?),
            Name::UpgradeFrom => self.upgrade_from = Some(code(input)?),
            Name::Version => self.version = Some(Version::parse(ident, input)?),
            Name::Keys => self.keys = Some(strings(input)?),
            Name::MaxSize => self.max_size = Some(value(input)?),
            Name::OmitIf => self.omit_if = Some(code(input)?),
            Name::Rename => self.rename = Some(value(input)?),
            Name::RenameAll => self.rename_all = Some(Rule::parse(&value(input)?)?),
            Name::Reserve => self.reserve = strings(input)?,
            Name::SameSizeAs => self.same_size_as = Some(code(input)?),
            Name::Size => self.size = Some(value(input)?),
            Name::Tag => self.tag = Some(value(input)?),
            Name::Tail if target == Target::Variant => self.tail = Some(code(input)?),
            Name::Unknown if target == Target::Field && input.peek(syn::token::Paren) => {
                on_request(input)?;
                self.on_request = true;
            }
            Name::Validate => self.validate = Some(code(input)?),
            Name::When => self.when = Some(code(input)?),
            Name::With => self.with = Some(code(input)?),
            Name::Reads | Name::Writes | Name::Updates => {
                self.semantics.add_accesses(ident, input, true)?
            }
            // rocRoller's tracer knows only reads and writes.
            Name::Binds | Name::Frees => self.semantics.add_accesses(ident, input, false)?,
            Name::Untraced => self.semantics.add_untraced(ident, input)?,
            Name::Memory => {
                self.semantics.add_options(ident, input, &["unordered", "through_views"])?
            }
            Name::Body => self.semantics.add_options(ident, input, &["optional", "repeated"])?,
            Name::Verify => self.semantics.verify = Some(code(input)?),
            Name::Text => self.semantics.text = Some(value(input)?),
            Name::Rocm => self.rocm = Some(code(input)?),
            _ if input.is_empty() || input.peek(Token![,]) => {}
            _ => return Err(input.error(format!("`{ident}` takes no value"))),
        }
        self.given.push((name, ident.clone()));
        Ok(())
    }

    fn deprecate(&mut self, ident: &Ident, new: Deprecation) -> syn::Result<()> {
        let alias = |deprecation: &Deprecation| deprecation.alias.as_ref().map(LitStr::value);
        if self.deprecations.iter().any(|earlier| alias(earlier) == alias(&new)) {
            return Err(syn::Error::new(ident.span(), "`deprecated` is given twice; remove one"));
        }
        self.deprecations.push(new);
        Ok(())
    }

    /// Finds the attribute, if it is allowed here and beside those already given.
    fn admit(&self, ident: &Ident, target: Target) -> syn::Result<Name> {
        let refuse = |message: String| Err(syn::Error::new(ident.span(), message));
        let Some(&Known { name, targets, .. }) = KNOWN.iter().find(|known| ident == known.text)
        else {
            return refuse(unknown_attribute(&ident.to_string(), target));
        };
        if target == Target::External
            && targets.contains(&Target::Variant)
            && !targets.contains(&target)
        {
            return refuse(format!(
                "`{ident}` needs an enum with a tag; remove it, or remove `external` from the enum"
            ));
        }
        if !targets.contains(&target) {
            // "A variant" covers those of an `external` enum.
            let listed = targets.iter().filter(|&&listed| listed != Target::External);
            let targets: Vec<_> = listed.map(|target| target.phrase()).collect();
            return refuse(format!(
                "`{ident}` is not allowed on {}; it goes on {}",
                target.phrase(),
                targets.join(" or ")
            ));
        }
        if self.has(name)
            && !matches!(
                name,
                Name::Alias | Name::Computed | Name::Deprecated | Name::Reads | Name::Writes
            )
        {
            return refuse(format!("`{ident}` is given twice; remove one"));
        }
        let keyless = |name| name == Name::Tail && target == Target::Field;
        for (given, other) in &self.given {
            if let Some(remedy) = conflict(*given, name) {
                return refuse(format!("`{ident}` does not go with `{other}`: {remedy}"));
            }
            if *given != name && (contradict(*given, name) || keyless(*given) || keyless(name)) {
                return refuse(format!("`{ident}` contradicts `{other}`; remove one of them"));
            }
        }
        Ok(name)
    }
}

fn unknown_attribute(name: &str, target: Target) -> String {
    if let Some(remedy) = serde_names::remedy(name) {
        return format!("`{name}` is serde's attribute; {remedy}");
    }
    let allowed = KNOWN.iter().filter(|known| known.targets.contains(&target));
    let allowed: Vec<_> = allowed.map(|known| known.text).collect();
    unknown("attribute", name, &allowed)
}

fn on_request(input: ParseStream<'_>) -> syn::Result<()> {
    let group: proc_macro2::Group = input.parse()?;
    if group.stream().to_string() == "on_request" {
        return Ok(());
    }
    Err(syn::Error::new(group.span(), "expected `unknown` or `unknown(on_request)`"))
}

fn computed(ident: &Ident, input: ParseStream<'_>) -> syn::Result<Computed> {
    let usage = "expected `computed(key = \"k\", of = field, with = function)`";
    let mut key = None;
    let mut of = None;
    let mut with = None;
    let mut after = None;
    let mut keep = None;
    each_part(ident, input, &["key", "of", "with", "after", "keep"], usage, |part, input| {
        match part {
            "key" => key = Some(value(input)?),
            "of" => of = Some(code(input)?),
            "with" => with = Some(code(input)?),
            "after" => after = Some(code(input)?),
            _ => keep = Some(code(input)?),
        }
        Ok(())
    })?;
    match (key, of, with) {
        (Some(key), Some(of), Some(with)) => Ok(Computed { key, of, with, after, keep }),
        _ => Err(syn::Error::new(ident.span(), usage)),
    }
}

fn doc_comment(attributes: &[Attribute]) -> String {
    let line = |attribute: &Attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
            Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value().trim().to_owned()),
            _ => None,
        },
        _ => None,
    };
    attributes.iter().filter_map(line).collect::<Vec<_>>().join("\n")
}
