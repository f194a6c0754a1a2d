//! Whether a file's schedule name is that of its architecture (upstream: `architectureMap`).

use kgraph_core::text::abridged;

use super::checker::{Checker, is_gfx};
use super::entries::SCHEDULE_NAME;
use crate::logic::generation::Generation;

/// Each GPU's code name, with the architectures that some release has given it to.
const CODE_NAMES: &[(&str, &[&str])] = &[
    ("r9nano", &["gfx803"]),
    ("vega10", &["gfx900"]),
    ("vega20", &["gfx906"]),
    ("arcturus", &["gfx908"]),
    ("aldebaran", &["gfx90a"]),
    ("aquavanjaram", &["gfx940", "gfx941", "gfx942"]),
    ("aquavanjaram940", &["gfx940"]),
    ("aquavanjaram941", &["gfx941"]),
    ("aquavanjaram942", &["gfx942"]),
    ("navi10", &["gfx1010"]),
    ("navi11", &["gfx1011"]),
    ("navi12", &["gfx1011", "gfx1012"]),
    ("navi14", &["gfx1012"]),
    ("navi21", &["gfx1030"]),
    ("navi22", &["gfx1031"]),
    ("navi23", &["gfx1032"]),
    ("navi24", &["gfx1034"]),
    ("rembrandt", &["gfx1035"]),
    ("navi31", &["gfx1100"]),
    ("navi32", &["gfx1101"]),
    ("navi33", &["gfx1102"]),
    ("strixpoint", &["gfx1150"]),
    ("strixhalo", &["gfx1151"]),
];

impl Checker<'_> {
    /// A name that is no GPU's is the author's to choose, and `fallback` is for every GPU.
    pub(super) fn schedule(&mut self) {
        let schedule = self.file.schedule_name.to_ascii_lowercase();
        let architecture = &self.file.architecture_name;
        let named = match CODE_NAMES.iter().find(|(name, _)| *name == schedule) {
            Some(&(_, architectures)) => architectures,
            None if is_gfx(&schedule) => &[schedule.as_str()],
            None => return,
        };
        // Either may have a suffix, as `gfx90a:xnack-` and `gfx1250v0` do.
        let agrees =
            |named: &&str| architecture.starts_with(named) || named.starts_with(architecture);
        if !is_gfx(architecture) || named.iter().any(agrees) {
            return;
        }
        let message = format!(
            "the schedule name `{}` is for {}, but the architecture is {}",
            abridged(&self.file.schedule_name),
            abridged(&named.join(" or ")),
            abridged(architecture)
        );
        let path = self.file.path_of("ScheduleName");
        if self.generation == Generation::Classic {
            self.report.error(&SCHEDULE_NAME, path, message);
        } else {
            self.report.warn(&SCHEDULE_NAME, || (path, message));
        }
    }
}
