//! Tags: their escapes, and the names by which types see them.

use serde::ser::Error as _;

use crate::Error;

/// What `!!` is short for.
pub(crate) const CORE: &str = "tag:yaml.org,2002:";

/// The tag as it is written, without its first `!`: `Local`, `!set`, `<tag:example.com,2000:x>`.
/// One that only states the type of its node is not kept.
pub(crate) fn kept_name(tag: &str) -> Option<String> {
    match (tag.strip_prefix('!'), tag.strip_prefix(CORE)) {
        _ if tag.len() <= 1 => None,
        (_, Some("null" | "bool" | "int" | "float" | "str" | "seq" | "map")) => None,
        (Some(local), _) => Some(local.to_owned()),
        (_, Some(core)) => Some(format!("!{core}")),
        _ => Some(format!("<{tag}>")),
    }
}

/// The name of a local tag, such as serde_yaml writes for an enum's variant.
pub(crate) fn local(tag: &str) -> Option<&str> {
    tag.strip_prefix('!').filter(|name| !name.is_empty())
}

pub(crate) fn second_tag() -> Error {
    Error::custom("a value can have only one tag")
}

/// Writes the tag that has this [`kept_name`].
pub(crate) fn write_short(name: &str, out: &mut impl Extend<u8>) {
    if let Some(core) = name.strip_prefix('!').filter(|core| !core.is_empty()) {
        out.extend(*b"!");
        write_local(core, out);
    } else if let Some(uri) = name.strip_prefix('<').and_then(|uri| uri.strip_suffix('>'))
        && uri.starts_with(char::is_alphabetic)
    {
        out.extend(*b"!<");
        escape(uri, b"-_./:,@=+$~*()", out);
        out.extend(*b">");
    } else {
        write_local(name, out);
    }
}

pub(crate) fn write_local(name: &str, out: &mut impl Extend<u8>) {
    out.extend(*b"!");
    escape(name, b"-_./:@=+$~*();?&'", out);
}

pub(crate) fn escape(text: &str, allowed: &[u8], out: &mut impl Extend<u8>) {
    for byte in text.bytes() {
        if byte.is_ascii_alphanumeric() || allowed.contains(&byte) {
            out.extend([byte]);
        } else {
            out.extend(format!("%{byte:02X}").bytes());
        }
    }
}

/// Decodes `%` escapes.
pub(crate) fn unescape(text: &str) -> Option<String> {
    let mut parts = text.split('%');
    let mut bytes = Vec::from(parts.next()?);
    for part in parts {
        let (digits, rest) = part.split_at_checked(2)?;
        // `from_str_radix` would take a sign.
        if digits.starts_with('+') {
            return None;
        }
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend_from_slice(rest.as_bytes());
    }
    String::from_utf8(bytes).ok()
}
