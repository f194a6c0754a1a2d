//! Matching the alternatives of options and untagged enums.

use super::overlap::{is_alike, overlaps};
use super::{Comparison, Site};
use crate::schema::BreakKind;
use crate::schema::model::{Id, Kind};

impl Comparison<'_> {
    /// Compares each alternative of the old type with the one that succeeds it.
    pub(super) fn choices(&mut self, old: Id, new: Id, site: &Site) {
        let old = self.types.alternatives(old).ids;
        let new = self.types.alternatives(new);
        for (index, &one) in old.iter().enumerate() {
            if matches!(self.types[one].kind, Kind::Never) {
                continue;
            }
            let Some(successor) = self.successor(one, index, &new.ids, site) else {
                self.other_type(one, &new.ids, site);
                continue;
            };
            if new.is_untagged && self.is_detailed {
                self.earlier_variants(one, &old[..index], &new.ids[..successor], site);
            }
            if self.seen.insert((one, new.ids[successor])) {
                self.values(one, new.ids[successor], site);
            }
        }
    }

    /// The index in `new` of the alternative that is most like `old`, which was at `old_index`.
    fn successor(&self, old: Id, old_index: usize, new: &[Id], site: &Site) -> Option<usize> {
        let is_candidate = |index: &usize| is_alike(&self.types[old], &self.types[new[*index]]);
        let candidates: Vec<_> = (0..new.len()).filter(is_candidate).collect();
        if let [only] = candidates[..] {
            return Some(only);
        }
        candidates.into_iter().min_by_key(|&index| {
            let lost = self.count_breaks(old, new[index], site);
            let gained = self.count_breaks(new[index], old, site);
            (lost, gained, index.abs_diff(old_index))
        })
    }

    fn count_breaks(&self, old: Id, new: Id, site: &Site) -> usize {
        self.trial(site, |trial| trial.values(old, new, site))
    }

    /// An untagged enum takes the first variant that fits. So those before the successor of `old`
    /// may take only such of its values as earlier variants took already.
    fn earlier_variants(&mut self, old: Id, old_earlier: &[Id], new_earlier: &[Id], site: &Site) {
        // An `Option` takes null before its content can.
        if matches!(self.types[old].kind, Kind::Null) {
            return;
        }
        for &rival in new_earlier {
            let took_the_same = |&earlier: &Id| self.count_breaks(rival, earlier, site) == 0;
            if overlaps(self.types, old, rival) && !old_earlier.iter().any(took_the_same) {
                let message = format!(
                    "{} may now be read as an earlier variant of the untagged enum, which takes {}",
                    self.types[old].noun(),
                    self.types[rival].noun(),
                );
                let remedy = "keep the old variants first, in their order and with their types";
                self.report(BreakKind::OtherMeaning, site, message, remedy);
            }
        }
    }

    /// Reports that none of the new types is of the old one's kind.
    pub(super) fn other_type(&mut self, old: Id, new: &[Id], site: &Site) {
        let old = &self.types[old];
        if matches!(old.kind, Kind::Null) {
            let message = "null is no longer read as no value".into();
            return self.report(BreakKind::NarrowerType, site, message, "keep the `Option`");
        }
        let mut nouns = Vec::new();
        for noun in new.iter().map(|id| self.types[*id].noun()) {
            if !nouns.contains(&noun) {
                nouns.push(noun);
            }
        }
        let change = format!("was {}, and is now {}", old.noun(), nouns.join(" or "));
        let remedy = "keep the type, or read both with an `untagged` enum";

        let is_text = |id: &Id| matches!(self.types[*id].kind, Kind::Text { .. });
        let is_plain_scalar = matches!(
            old.kind,
            Kind::Bool | Kind::Integer { .. } | Kind::Float { .. } | Kind::Numbered(_)
        );
        if is_plain_scalar && new.iter().any(is_text) {
            let message = format!("{change}: YAML loads it as text, and other formats refuse it");
            self.report(BreakKind::OtherMeaning, site, message, remedy);
        } else {
            self.report(BreakKind::NarrowerType, site, change, remedy);
        }
    }
}
