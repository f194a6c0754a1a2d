//! A selection in words, in about one screen.

use std::fmt;
use std::fmt::{Display, Formatter};

use itertools::Itertools;
use kgraph_core::text::printable;
use kgraph_file::text::{Styles, counted};

use super::answer::{Action, Entry, Kernel, Obstacle, PassedOver, Selection, Step, WhyNot};
use super::caveat::Caveat;
use super::inventory::Inventory;
use super::origami::Estimate;
use crate::gemm::{Flavor, Gemm, Transposes, types_in_words};
use crate::library::Failure;
use crate::library::trial::as_value;
use crate::names::Distance;
use crate::release::Release;

/// How many dead ends of the search get a line, and how many failures a line has.
const SHOWN_DEAD_ENDS: usize = 12;
const SHOWN_FAILURES: usize = 3;

/// Writes lines beside a label. Whatever is in them stays text.
fn section(f: &mut Formatter, label: &str, lines: &[String]) -> fmt::Result {
    let bold = Styles::new(f).bold;
    let Some((first, rest)) = lines.split_first() else { return Ok(()) };
    writeln!(f, "{bold}{label:<11}{bold:#} {}", printable(first))?;
    for line in rest {
        writeln!(f, "{:<11} {}", "", printable(line))?;
    }
    Ok(())
}

/// The first few members, and how many more there are.
pub(super) fn some_of<T: Display>(members: &[T], most: usize, separator: &str) -> String {
    let shown = members.iter().take(most).join(separator);
    match members.len().saturating_sub(most) {
        0 => shown,
        more => format!("{shown}{separator}and {more} more"),
    }
}

fn failures(failures: &[Failure]) -> String {
    some_of(failures, SHOWN_FAILURES, "; ")
}

impl Display for Selection {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        section(f, "problem", &problem(&self.problem, !self.estimates.is_empty()))?;
        section(f, "library", std::slice::from_ref(&self.library))?;
        section(f, "release", &[release(self.choice.release, &self.release_from)])?;
        match &self.kernel {
            Some(kernel) => section(f, "solution", &[title(kernel), kernel.to_string()])?,
            None if self.choice.is_unknown() => section(f, "solution", &["not known".into()])?,
            None => section(f, "solution", &["none fits".into()])?,
        }
        if let Some(best) = self.choice.best.filter(|best| *best != self.choice.solution) {
            let best = best.map_or("none".into(), |index| index.to_string());
            section(f, "best", &[format!("{best}, but hipBLASLt asks for a list")])?;
        }
        section(f, "search", &search(&self.steps, self.kernel.is_some()))?;
        if let Some(entry) = &self.entry {
            section(f, "entry", &[entry.to_string()])?;
        }
        section(f, "estimates", &estimates(&self.estimates))?;
        section(f, "passed over", &passed_over(&self.passed_over, self.more_passed_over))?;
        if self.choice.top.is_some() {
            match &self.top_kernels[..] {
                [] if self.choice.is_unknown() => {}
                [] => section(f, "top", &["the list is empty".into()])?,
                listed => section(f, "top", &kernels(listed))?,
            }
        }
        section(f, "these fit", &kernels(&self.candidates))?;
        if let Some(inventory) = &self.available {
            section(f, "it has", &available(inventory, &self.problem))?;
        }
        if let Some(why_not) = &self.why_not {
            section(f, "why not", &reasons_against(why_not))?;
        }
        let caveats: Vec<_> = self.choice.caveats.iter().map(Caveat::to_string).collect();
        section(f, "caveats", &caveats)
    }
}

fn release(release: Release, source: &str) -> String {
    let name = match release {
        Release::Rocm6 => "2024 (before ROCm 7)".to_owned(),
        Release::Later => "later than 7.2".to_owned(),
        _ => release.to_string(),
    };
    match source {
        "query" => format!("{name}, as given"),
        "file" => format!("{name}, going by the library's keys"),
        _ => format!("{name}, going by {source}"),
    }
}

/// The GPU's figures are shown only if they bear on the answer.
fn problem(gemm: &Gemm, is_predicted: bool) -> Vec<String> {
    let Gemm { gpu, cus, m, n, k, batch, trans, a, b, c, d, compute, hpa, alpha, beta, .. } = gemm;
    let Gemm { lda, ldb, ldc, ldd, stride_a, stride_b, stride_c, stride_d, workspace, .. } = gemm;
    let mut types = format!("a={a} b={b} c={c} d={d} compute={compute}");
    if gemm.flavor == Flavor::Lite {
        types += &format!(" compute_input={}", gemm.compute_input);
    }
    let chip = gemm.chip.map(|chip| format!(" chip={chip}")).unwrap_or_default();
    let mut lines = vec![
        format!("gpu={gpu} cus={cus}{chip} m={m} n={n} k={k} batch={batch} trans={trans}"),
        format!("{types} hpa={hpa}"),
        format!(
            "alpha={alpha} beta={beta} lda={lda} ldb={ldb} ldc={ldc} ldd={ldd} workspace={workspace}"
        ),
    ];
    if *k == 0 {
        lines[0] += " (alpha is 0, so rocBLAS makes K 0)";
    }
    if gemm.is_hipblaslt7() {
        lines[2] += " (hipBLASLt takes alpha and beta as 1)";
    }
    if is_predicted {
        let figures = [
            ("lds_bytes", gemm.lds_bytes),
            ("l2_bytes", gemm.l2_bytes),
            ("clock_khz", gemm.clock_khz),
            ("memory_clock_khz", gemm.memory_clock_khz),
        ];
        lines.push(
            figures.iter().filter_map(|(name, it)| Some(format!("{name}={}", (*it)?))).join(" "),
        );
    }
    if *batch > 1 {
        lines.push(format!(
            "stride_a={stride_a} stride_b={stride_b} stride_c={stride_c} stride_d={stride_d}"
        ));
    }
    let mut options = Vec::new();
    if !gemm.strided_batched {
        options.push("strided_batched=false".to_owned());
    }
    if let Some(set) = as_value(&gemm.options).as_mapping() {
        options.extend(set.iter().map(|(name, value)| format!("{name}={value}")));
    }
    if !options.is_empty() {
        lines.push(options.join(" "));
    }
    lines
}

fn title(kernel: &Kernel) -> String {
    format!("{}  {}", kernel.index, kernel.name)
}

/// The main parameters.
impl Display for Kernel {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let [rows, columns] = self.macro_tile;
        write!(f, "tile {rows}x{columns}, depth {}", self.depth_u)?;
        write!(f, ", workgroup {}", extents(&self.work_group))?;
        if !self.matrix_instruction.is_empty() {
            write!(f, ", matrix instruction {}", extents(&self.matrix_instruction))?;
        }
        if self.stream_k > 0 {
            write!(f, ", Stream-K {}", self.stream_k)?;
        }
        match self.global_split_u {
            -1 => f.write_str(", automatic split of K")?,
            0 => {}
            split => write!(f, ", split of K {split}")?,
        }
        write!(f, ", mapping {}", self.work_group_mapping)
    }
}

fn kernels(kernels: &[Kernel]) -> Vec<String> {
    let width = kernels.iter().map(|kernel| kernel.index.to_string().len()).max().unwrap_or(0);
    kernels.iter().map(|kernel| format!("{:>width$}  {kernel}", kernel.index)).collect()
}

fn estimates(estimates: &[Estimate]) -> Vec<String> {
    let width = estimates.iter().map(|it| it.solution.to_string().len()).max().unwrap_or(0);
    let line = |it: &Estimate| format!("{:>width$}  {it}", it.solution.0);
    let mut lines: Vec<_> = estimates.iter().map(line).collect();
    if estimates.iter().filter(|estimate| estimate.is_leader).count() > 1 {
        lines.push(
            "of those that tie within 1%, the tile that reuses its loads most goes first".into(),
        );
    }
    lines
}

/// Every step that leads to the solution, and as many dead ends as there is room for.
fn search(steps: &[Step], is_found: bool) -> Vec<String> {
    let mut lines = Vec::new();
    let mut dead_ends = 0;
    // The depths of the steps that the next is within. A lone row that always holds takes no line.
    let mut outer: Vec<usize> = Vec::new();
    for step in steps {
        outer.retain(|depth| *depth < step.depth);
        if matches!(&step.action, Action::Row { rows: 1, condition, .. } if condition == "always") {
            continue;
        }
        dead_ends += usize::from(!step.yields);
        if step.yields || dead_ends <= SHOWN_DEAD_ENDS {
            lines.push(format!("{}{step}", "  ".repeat(outer.len())));
        }
        outer.push(step.depth);
    }
    if dead_ends > SHOWN_DEAD_ENDS {
        lines.push(format!("and {} more that lead nowhere", dead_ends - SHOWN_DEAD_ENDS));
        if !is_found && let Some(last) = steps.last() {
            lines.push(format!("the last: {last}"));
        }
    }
    lines
}

impl Display for Step {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let outcome = |otherwise| if self.yields { "" } else { otherwise };
        let text = match &self.action {
            Action::Row { kind, row, rows, condition } => {
                format!("{kind} row {} of {rows}: {condition}", row + 1)
            }
            Action::SkippedRow { kind, row, rows, failures: failed } => {
                format!("{kind} row {} of {rows} is skipped: {}", row + 1, failures(failed))
            }
            Action::NoRow { kind: "Hardware", .. } => "no Hardware row is for this GPU".into(),
            Action::NoRow { kind, .. } => format!("no {kind} row is for these types and options"),
            Action::Operation { identifier, found: true } => {
                format!("transposes {}", Transposes::in_words(identifier))
            }
            Action::Operation { identifier, found: false } => {
                format!("there is nothing for the transposes {}", Transposes::in_words(identifier))
            }
            Action::Shard { name } => format!("shard {name}"),
            Action::Table { distance, entries: 0 } => format!("the {distance} table is empty"),
            Action::Table { distance, entries } => {
                let outcome = match distance {
                    Distance::Equality => outcome(": none of this size that fits"),
                    Distance::Range => outcome(": none for this size that fits"),
                    _ => outcome(": none fits"),
                };
                format!("{distance} table of {}{outcome}", counted(*entries, "entry"))
            }
            Action::NoEqualEntry { nearest } => format!("its nearest entry is {nearest}"),
            Action::Single { solution } => {
                format!("solution {solution}{}", outcome(" does not fit"))
            }
            Action::Granularity { candidates } => {
                let outcome = outcome(": none fits and has a speed");
                format!("GranularitySelection among {candidates}{outcome}")
            }
            Action::DecisionTree { tree: Some(tree), trees } => {
                format!("decision tree {} of {trees} says yes", tree + 1)
            }
            Action::DecisionTree { tree: None, trees } => {
                format!("no decision tree of {trees} says yes to a solution that fits")
            }
            Action::Prediction { candidates } => {
                format!(
                    "Prediction among {}{}",
                    counted(*candidates, "solution"),
                    outcome(": none fits")
                )
            }
            Action::Retry => {
                "nothing is for XFloat32, so hipBLASLt searches again for Float".into()
            }
            Action::Fill { candidates } => {
                let fitting = counted(*candidates, "solution");
                format!("the search finds nothing, so hipBLASLt takes any that fits: {fitting}")
            }
            Action::EmptyList => "hipBLASLt's list is empty, so this is the best solution".into(),
            Action::Unknown { cause } => format!("the rest depends on {cause}"),
            Action::Other { kind, candidates } => {
                let solutions = counted(*candidates, "solution");
                format!("{kind} library of {solutions}{}", outcome(": it yields nothing"))
            }
        };
        f.write_str(&printable(&text))
    }
}

impl Entry {
    /// `M=128 N=64 K=256`, or for ranges `M=1..128 N=64..`.
    pub(super) fn sizes(&self) -> String {
        if self.measure == Distance::Range {
            let limit = |size: i64| if size == -1 { String::new() } else { size.to_string() };
            let ranges = self.names.iter().step_by(2).zip(self.key.iter().tuples());
            let range = |(name, (&from, &to))| format!("{name}={}..{}", limit(from), limit(to));
            return ranges.map(range).join(" ");
        }
        self.names.iter().zip(&self.key).map(|(name, size)| format!("{name}={size}")).join(" ")
    }

    /// How it differs from the size that was asked about: `M +28, K -4`.
    fn differences(&self) -> String {
        let mut differences = Vec::new();
        for ((name, own), asked) in self.names.iter().zip(&self.key).zip(&self.asked) {
            if own != asked {
                differences.push(format!("{name} {:+}", i128::from(*own) - i128::from(*asked)));
            }
        }
        differences.join(", ")
    }
}

impl Display for Entry {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.exact {
            return write!(f, "{}, the very size", self.sizes());
        }
        if self.measure == Distance::Range {
            return f.write_str(&self.sizes());
        }
        write!(f, "{} ({}", self.sizes(), self.differences())?;
        if let Some([m, n]) = self.folded {
            write!(f, "; with the batch folded in, the size is M={m} N={n}")?;
        }
        match (&self.measure, self.distance) {
            (Distance::Euclidean, Some(square)) => write!(f, "; distance {:.1})", square.sqrt()),
            (Distance::GridBased, Some(score)) => write!(f, "; score {score:.3})"),
            (Distance::Manhattan, Some(distance)) => write!(f, "; distance {distance})"),
            (_, Some(distance)) => write!(f, "; distance {distance:.5})"),
            (_, None) => write!(f, ")"),
        }
    }
}

fn passed_over(described: &[PassedOver], has_more: bool) -> Vec<String> {
    let mut lines = Vec::new();
    for PassedOver { solution, entry, failures: failed } in described {
        let reason = match solution {
            None => "its library yields nothing".to_owned(),
            Some(_) if failed.is_empty() => "it fits, but the scan stops before it".to_owned(),
            Some(_) => failures(failed),
        };
        let name = solution.map_or("an entry".to_owned(), |index| index.to_string());
        match entry {
            Some(entry) => lines.extend([format!("{name} at {entry}"), format!("  {reason}")]),
            None => lines.push(format!("{name}: {reason}")),
        }
    }
    if has_more {
        lines.push("and more".into());
    }
    lines
}

fn available(inventory: &Inventory, gemm: &Gemm) -> Vec<String> {
    let mut lines = Vec::new();
    if !inventory.gpus.is_empty() {
        lines.push(format!("GPUs: {}", inventory.gpus.join(", ")));
    }
    if inventory.types.is_empty() {
        lines.push("no types that its rows or solutions name".into());
    } else if inventory.has_gpu {
        lines.push(format!("for {}:", gemm.gpu));
    } else {
        lines
            .push(format!("nothing for {} with {} compute units; for others:", gemm.gpu, gemm.cus));
    }
    for combination in &inventory.types {
        lines.push(format!(
            "  {}: {}",
            types_in_words(&combination.types),
            combination.trans.iter().join(" ")
        ));
    }
    lines
}

impl WhyNot {
    /// The obstacle in words.
    pub(super) fn verdict(&self) -> &'static str {
        match self.obstacle {
            Obstacle::None => "it is the solution that is picked",
            Obstacle::Undetermined => "it is among those that may be picked",
            Obstacle::Unreferenced => "nothing in the tree names it",
            Obstacle::Row => "it is under a row that is not for this problem",
            Obstacle::DoesNotFit => "it does not fit",
            Obstacle::OnlyListed => {
                "it fits, but is only in a library from which the search never picks"
            }
            Obstacle::NotReached => "it fits, but an earlier row has a solution",
            Obstacle::NoExactEntry => "it fits, but its Equality table has it only for other sizes",
            Obstacle::ExceedsLds => "it fits, but the model finds its tile too large for the LDS",
            Obstacle::Twin => {
                "it fits, but the model takes it for an earlier solution with the same tile and instruction"
            }
            Obstacle::Outranked => match &self.entry {
                Some(entry) if entry.measure == Distance::Range => {
                    "it fits, but its entry is not the first whose ranges hold the size"
                }
                Some(entry) if entry.measure == Distance::GridBased => {
                    "it fits, but the search takes another cell of the grid, or a nearer entry in its own"
                }
                Some(_) => {
                    "it fits, but another entry is nearer, or as near and faster or met first"
                }
                None => "it fits, but another solution is ranked higher",
            },
        }
    }
}

fn reasons_against(why_not: &WhyNot) -> Vec<String> {
    let kernel = &why_not.kernel;
    let mut lines = vec![title(kernel), kernel.to_string(), why_not.verdict().to_owned()];
    let own = why_not.failures.iter().filter(|own| {
        // A solution repeats most of the tests of its rows.
        why_not.rows.iter().all(|row| row.message != own.message)
    });
    lines.extend(why_not.rows.iter().chain(own).map(|failure| format!("  {failure}")));
    lines.extend(why_not.entry.iter().map(|entry| format!("its nearest entry is {entry}")));
    lines.extend(
        why_not.estimate.iter().map(|it| format!("it is ranked {}, with {it}", it.rank + 1)),
    );
    lines
}

/// Such as `16x16x4`.
pub(super) fn extents(sizes: &[impl fmt::Display]) -> String {
    sizes.iter().join("x")
}
