//! Finding the variant and the version of a new mapping that read the files of an old one.

use super::{Comparison, Site};
use crate::Number;
use crate::description::VERSION_KEY;
use crate::schema::BreakKind;
use crate::schema::model::{Field, Form, Kind, Type, Variant};

impl<'t> Comparison<'t> {
    pub(super) fn forms(&mut self, old: &Form, new: &'t [Form], site: &Site) {
        let version = self.version(old);
        let mut candidates: Vec<_> = new.iter().collect();
        let mut labels = Vec::new();
        // A key `version` that was the type's own is compared as any field is.
        if version.is_some() || old.field(VERSION_KEY).is_none() {
            let number = version.unwrap_or(1.into());
            candidates.retain(|form| self.version(form).is_none_or(|it| it == number));
            if candidates.is_empty() {
                return self.version_gone(number, new, site);
            }
            labels.extend(version.map(|number| format!("{VERSION_KEY}: {number}")));
        }
        for tag in old.tags() {
            if !self.select(tag, &mut candidates, &labelled(site, &labels)) {
                return;
            }
            let value = &self.types[tag.value];
            if let Some(variant) = only_variant(value) {
                labels.push(format!("{}: {}", tag.key, variant.name));
            } else if matches!(value.kind, Kind::NullFlag(true)) {
                labels.push(format!("{}: true", tag.key));
            }
        }

        let site = labelled(site, &labels);
        if let Some(successor) = self.closest(old, candidates, &site) {
            self.fields(old, successor, &site);
        }
    }

    /// The version that has this form, if its type has versions.
    fn version(&self, form: &Form) -> Option<Number> {
        let version = self.tag(form, VERSION_KEY)?;
        if matches!(version.kind, Kind::Version) { version.range.min } else { None }
    }

    /// The type of the form's tag with this key.
    fn tag(&self, form: &Form, key: &str) -> Option<&'t Type> {
        let tag = form.tags().find(|tag| tag.key == key)?;
        Some(&self.types[tag.value])
    }

    fn version_gone(&mut self, number: Number, new: &[Form], site: &Site) {
        let highest = new.iter().filter_map(|form| self.version(form)).max();
        let remedy = if highest < Some(number) {
            format!("set `version` to {number} or more")
        } else {
            format!("keep the type of version {number}, and name it in `upgrade_from`")
        };
        let message = format!("files of version {number} are no longer read");
        self.report_with(BreakKind::VersionGone, &site.key(VERSION_KEY), message, remedy);
    }

    /// Keeps the candidates that take the value of an old tag. If none does, it reports that and
    /// returns `false`.
    fn select(&mut self, tag: &Field, candidates: &mut Vec<&'t Form>, site: &Site) -> bool {
        let old = &self.types[tag.value];
        let new_tags: Vec<_> = candidates.iter().filter_map(|it| self.tag(it, &tag.key)).collect();
        if matches!(old.kind, Kind::NullFlag(true)) {
            candidates.retain(|form| self.tag(form, &tag.key).is_some());
            if candidates.is_empty() {
                let message = format!("`{}: true` is no longer read", tag.key);
                self.report(BreakKind::NarrowerType, site, message, "keep the `Nullable`");
            }
            return !candidates.is_empty();
        }
        // If the key is no tag any more, the comparison of the fields says what has become of it.
        if new_tags.is_empty() {
            return true;
        }
        let Some(variant) = only_variant(old) else { return true };

        let site = site.key(&tag.key);
        let find = |text: &str| new_tags.iter().find_map(|tag| tag.variant(text));
        let Some(successor) = find(&variant.spelling) else {
            self.variant_gone(variant, &site);
            return false;
        };
        self.alias(variant, successor, find(&variant.name), &site);
        candidates.retain(|form| {
            self.tag(form, &tag.key).is_some_and(|tag| tag.variant(&variant.spelling).is_some())
        });
        true
    }

    /// Of the forms that the tags leave, the one that reads most of the old one's files.
    fn closest(&self, old: &Form, mut forms: Vec<&'t Form>, site: &Site) -> Option<&'t Form> {
        let is_given = |tag: &Field| old.field(&tag.key).is_some_and(|field| field.is_required);
        let needs_no_new_tag = |form: &&Form| form.tags().all(|it| !it.is_required || is_given(it));
        if forms.iter().any(needs_no_new_tag) {
            forms.retain(needs_no_new_tag);
        }
        if let [only] = forms[..] {
            return Some(only);
        }
        forms.into_iter().min_by_key(|form| self.trial(site, |it| it.fields(old, form, site)))
    }
}

/// The variant that the type of a tag names.
fn only_variant(tag: &Type) -> Option<&Variant> {
    let Kind::Names { variants, .. } = &tag.kind else { return None };
    variants.first()
}

fn labelled(site: &Site, labels: &[String]) -> Site {
    let mut site = site.clone();
    if !labels.is_empty() {
        site.within = labels.join(", ");
    }
    site
}
