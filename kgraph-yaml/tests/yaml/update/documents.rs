//! Random documents, written as people write them.

use proptest::prelude::RngExt as _;
use proptest::test_runner::TestRng;

const SCALARS: &[&str] = &[
    "1",
    "0x10",
    "1.10",
    "-7",
    "true",
    "False",
    "~",
    "word",
    "two words",
    "'it''s'",
    "\"a\\tb\"",
    "'# no'",
    "a#b",
    "é",
    "!tag x",
    "!!str 5",
    "''",
];

pub(super) struct Author<'r> {
    rng: &'r mut TestRng,
    text: String,
    count: usize,
    /// The anchors whose nodes are complete, and whether each is a mapping.
    anchors: Vec<(usize, bool)>,
    has_anchors: bool,
}

impl Author<'_> {
    /// Each comment of the document is `#` and a number of its own, and a semicolon.
    pub(super) fn document(rng: &mut TestRng, has_anchors: bool) -> String {
        let mut author =
            Author { rng, text: String::new(), count: 0, anchors: Vec::new(), has_anchors };
        let start = author.pick(&["", "", "---\n", "%YAML 1.2\n---\n"]);
        author.text.push_str(start);
        let is_map = author.chance(70);
        author.block(is_map, 0, 3, false);
        author.lines_between(0);
        if author.chance(10) {
            author.text.pop();
        }
        if author.chance(15) { author.text.replace('\n', "\r\n") } else { author.text }
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.rng.random_ratio(percent, 100)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.random_range(0..choices.len())]
    }

    fn number(&mut self) -> usize {
        self.count += 1;
        self.count
    }

    fn indent(&mut self, column: usize) {
        self.text.push_str(&" ".repeat(column));
    }

    fn end_line(&mut self) {
        if self.chance(25) {
            let number = self.number();
            self.text.push_str(&format!("  # {number};"));
        }
        self.text.push('\n');
    }

    fn lines_between(&mut self, column: usize) {
        while self.chance(25) {
            if self.chance(60) {
                let number = self.number();
                let column = self.pick(&[column, column, 0]);
                self.indent(column);
                self.text.push_str(&format!("# {number};"));
            }
            self.text.push('\n');
        }
    }

    fn key(&mut self) {
        let number = self.number();
        let quote = self.pick(&["", "", "", "'", "\""]);
        self.text.push_str(&format!("{quote}k{number}{quote}:"));
    }

    fn block(&mut self, is_map: bool, column: usize, depth: usize, is_mid_line: bool) {
        let mut may_merge = is_map;
        for index in 0..self.rng.random_range(1..5) {
            if index > 0 || !is_mid_line {
                self.lines_between(column);
                self.indent(column);
            }
            let maps: Vec<_> = self.anchors.iter().filter(|it| it.1).map(|it| it.0).collect();
            if may_merge && !maps.is_empty() && self.chance(25) {
                let name = self.pick(&maps);
                self.text.push_str(&format!("<<: *a{name}"));
                self.end_line();
                may_merge = false;
                continue;
            }
            if is_map {
                self.key()
            } else {
                self.text.push('-')
            }
            self.value(column, depth, is_map);
        }
    }

    fn value(&mut self, column: usize, depth: usize, is_under_key: bool) {
        if self.alias(" ") {
            return self.end_line();
        }
        let anchor = (self.has_anchors && self.chance(25)).then(|| self.number());
        if let Some(name) = anchor {
            self.text.push_str(&format!(" &a{name}"));
        }
        let mut is_map = false;
        match self.rng.random_range(0..if depth == 0 { 7 } else { 14 }) {
            0 => self.end_line(),
            1 => {
                let header = self.pick(&[" |", " >", " |-", " |+"]);
                self.text.push_str(header);
                self.end_line();
                for line in ["text", "# text"] {
                    self.indent(column + 3);
                    self.text.extend([line, "\n"]);
                }
            }
            2..7 => {
                let scalar = self.pick(SCALARS);
                self.text.extend([" ", scalar]);
                self.end_line();
            }
            7..10 => {
                self.text.push(' ');
                is_map = self.chance(50);
                self.flow(is_map, column + 2, depth - 1);
                self.end_line();
            }
            _ if !is_under_key && anchor.is_none() => {
                self.text.push(' ');
                is_map = self.chance(70);
                self.block(is_map, column + 2, depth - 1, true);
            }
            _ => {
                self.end_line();
                is_map = self.chance(60);
                let offset = self.pick(&[2, 4, if is_map || !is_under_key { 1 } else { 0 }]);
                self.block(is_map, column + offset, depth - 1, false);
            }
        }
        self.anchors.extend(anchor.map(|name| (name, is_map)));
    }

    fn alias(&mut self, before: &str) -> bool {
        let is_due = !self.anchors.is_empty() && self.chance(25);
        if is_due {
            let (name, _) = self.pick(&self.anchors.clone());
            self.text.push_str(&format!("{before}*a{name}"));
        }
        is_due
    }

    fn flow(&mut self, is_map: bool, column: usize, depth: usize) {
        self.text.push(if is_map { '{' } else { '[' });
        let breaks = self.pick(&[0, 0, 30, 100]);
        let count = self.rng.random_range(0..4);
        for index in 0..=count {
            if index > 0 && (index < count || self.chance(20)) {
                self.text.push(',');
            }
            if self.chance(breaks) {
                self.end_line();
                self.lines_between(column);
                self.indent(column);
            } else if index > 0 && index < count {
                self.text.push(' ');
            }
            if index == count {
                break;
            }
            if is_map {
                self.key();
                self.text.push(' ');
            }
            if depth > 0 && self.chance(25) {
                let is_map = self.chance(50);
                self.flow(is_map, column + 2, depth - 1);
            } else if !self.alias("") {
                let scalar = self.pick(SCALARS);
                self.text.push_str(scalar);
            }
        }
        self.text.push(if is_map { '}' } else { ']' });
    }
}
