//! YAML of the kinds that other people have, generated from a fixed seed.

use std::fmt::Write;

/// Documents that are timed together.
pub(crate) struct Texts {
    pub(crate) name: &'static str,
    pub(crate) documents: Vec<String>,
}

type Generator = fn(&mut Random, &mut String, usize) -> std::fmt::Result;

/// Each kind's name, its generator, the number of its documents, and their size.
const KINDS: &[(&str, Generator, usize, usize)] = &[
    ("a large API description", api, 1, 1500),
    ("twelve small ones", api, 12, 3),
    ("configurations with comments", configuration, 300, 4),
    ("prose", prose, 1, 2000),
    ("rows of floats", floats, 1, 4000),
    ("short decimals", decimals, 1, 4000),
    ("files of 60 bytes", tiny, 1000, 1),
    ("anchors and merge keys", merges, 1, 1000),
    ("tags", tags, 1, 2000),
    ("deep nesting", deep, 1, 100),
    ("long block scalars", scripts, 1, 100),
    ("a wide mapping", wide, 1, 30_000),
    ("escapes", escapes, 1, 8000),
    ("JSON", json, 1, 4000),
];

pub(crate) fn texts() -> impl Iterator<Item = Texts> {
    KINDS.iter().map(|&(name, generate, count, size)| {
        let mut random = Random(1);
        let document = |_| {
            let mut text = String::new();
            generate(&mut random, &mut text, size).unwrap();
            text
        };
        Texts { name, documents: (0..count).map(document).collect() }
    })
}

struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    fn float(&mut self) -> f64 {
        self.below(1 << 30) as f64 / 1e9 * 3.0_f64.sqrt() - 0.9
    }

    fn pick(&mut self, words: &[&'static str]) -> &'static str {
        words[self.below(words.len())]
    }

    fn word(&mut self) -> &'static str {
        self.pick(&[
            "id",
            "the",
            "of",
            "name",
            "user",
            "value",
            "order",
            "token",
            "status",
            "cache",
            "request",
            "account",
            "timeout",
            "resource",
            "deployment",
            "organization",
        ])
    }

    /// From `least` words to twice as many, each from `word`.
    fn words(&mut self, least: usize, word: fn(&mut Self) -> &'static str) -> String {
        let count = least + self.below(least + 1);
        (0..count).map(|_| word(self)).collect::<Vec<_>>().join(" ")
    }

    fn sentence(&mut self, least: usize) -> String {
        self.words(least, Self::word)
    }
}

fn api(random: &mut Random, out: &mut String, paths: usize) -> std::fmt::Result {
    writeln!(out, "openapi: 3.0.3\ninfo:\n  title: {}\n  version: 1.0.0", random.sentence(2))?;
    writeln!(out, "paths:")?;
    for index in 0..paths {
        let name = random.word();
        writeln!(out, "  /v1/{name}/{{id}}/part{index}:\n    get:")?;
        writeln!(out, "      summary: {}", random.sentence(3))?;
        writeln!(out, "      description: >-\n        {}", random.sentence(6))?;
        writeln!(out, "        {}.", random.sentence(4))?;
        writeln!(out, "      operationId: get_{name}_{index}\n      tags:\n        - {name}")?;
        writeln!(out, "      parameters:")?;
        for _ in 0..=random.below(3) {
            writeln!(out, "        - name: {}\n          in: query", random.word())?;
            writeln!(out, "          description: {}, if any.", random.sentence(4))?;
            writeln!(out, "          required: false\n          schema:")?;
            writeln!(out, "            type: integer\n            format: int32")?;
        }
        writeln!(out, "      responses:")?;
        for code in ["'200'", "\"404\"", "default"] {
            writeln!(out, "        {code}:\n          description: {}", random.sentence(2))?;
            writeln!(out, "          content:\n            application/json:")?;
            writeln!(out, "              schema:")?;
            writeln!(out, "                $ref: '#/components/schemas/{}'", random.word())?;
        }
    }
    Ok(())
}

fn configuration(random: &mut Random, out: &mut String, jobs: usize) -> std::fmt::Result {
    writeln!(out, "# {}\n---\nname: {}", random.sentence(6), random.sentence(1))?;
    writeln!(out, "on: [push, pull_request]\n\njobs:")?;
    for index in 0..jobs {
        writeln!(out, "  # {}\n  {}-{index}:", random.sentence(5), random.word())?;
        writeln!(out, "    runs-on: ubuntu-24.04\n    timeout: {} # minutes", random.below(90))?;
        writeln!(out, "    env:\n      LEVEL: \"{}\"\n      OFFSET: -{index}", random.below(9))?;
        writeln!(out, "      PARENT: null\n    steps:\n      - uses: actions/checkout@v4\n")?;
        writeln!(out, "      - name: {}", random.sentence(2))?;
        writeln!(
            out,
            "        run: ./{} --all ${{{{ matrix.{} }}}}",
            random.word(),
            random.word()
        )?;
        writeln!(out, "        with: {{retries: 3, quiet: true}}\n")?;
    }
    Ok(())
}

fn prose(random: &mut Random, out: &mut String, entries: usize) -> std::fmt::Result {
    let word = |random: &mut Random| match random.below(5) {
        0 => random.pick(&["café", "it's", "\"so\"", "größer", "naïve,", "—", "“yes”", "世界"]),
        _ => random.word(),
    };
    for _ in 0..entries {
        writeln!(out, "- title: On {}\n  body: |", random.words(3, word))?;
        for _ in 0..=random.below(6) {
            writeln!(out, "    {}.", random.words(8, word))?;
        }
    }
    Ok(())
}

fn rows(out: &mut String, count: usize, mut cell: impl FnMut() -> String) -> std::fmt::Result {
    for _ in 0..count {
        writeln!(out, "- [{}]", (0..12).map(|_| cell()).collect::<Vec<_>>().join(", "))?;
    }
    Ok(())
}

fn floats(random: &mut Random, out: &mut String, count: usize) -> std::fmt::Result {
    rows(out, count, || format!("{:?}", random.float() * 10_f64.powi(random.below(9) as i32 - 5)))
}

fn decimals(random: &mut Random, out: &mut String, count: usize) -> std::fmt::Result {
    rows(out, count, || format!("{:.4}", random.float() * 200.0))
}

fn tiny(random: &mut Random, out: &mut String, _: usize) -> std::fmt::Result {
    writeln!(out, "name: {}\nport: {}", random.word(), random.below(9000))?;
    writeln!(out, "debug: true\ntags: [web, {}]", random.word())
}

fn merges(random: &mut Random, out: &mut String, services: usize) -> std::fmt::Result {
    for index in 0..10 {
        writeln!(out, "base{index}: &base{index}\n  image: registry/{}:1.2", random.word())?;
        writeln!(out, "  restart: always\n  replicas: 2\n  limits: {{cpus: 4, memory: 2G}}")?;
        writeln!(out, "  networks: &networks{index}\n    - front\n    - back")?;
    }
    for index in 0..services {
        writeln!(out, "service{index}:\n  <<: *base{}\n  replicas: {index}", random.below(10))?;
        writeln!(out, "  command: {}\n  links: *networks{}", random.sentence(2), random.below(10))?;
    }
    Ok(())
}

fn tags(random: &mut Random, out: &mut String, resources: usize) -> std::fmt::Result {
    for index in 0..resources {
        writeln!(out, "Resource{index}:\n  Name: !Ref {}\n  Steps:", random.word())?;
        writeln!(out, "    - !Wait\n      seconds: {}", random.below(60))?;
        writeln!(out, "    - !Join [{}, {}]", random.word(), random.word())?;
    }
    Ok(())
}

fn deep(random: &mut Random, out: &mut String, trees: usize) -> std::fmt::Result {
    for _ in 0..trees {
        writeln!(out, "- level: 0\n  child:")?;
        for level in 2..50 {
            let indent = "  ".repeat(level);
            writeln!(out, "{indent}name: {}\n{indent}child:", random.word())?;
        }
    }
    Ok(())
}

fn scripts(random: &mut Random, out: &mut String, count: usize) -> std::fmt::Result {
    for index in 0..count {
        writeln!(out, "script{index}: |\n  #!/bin/sh")?;
        for _ in 0..200 {
            let indent = "    ".repeat(random.below(3));
            writeln!(out, "  {indent}{} \"${}\"", random.sentence(3), random.word())?;
        }
    }
    Ok(())
}

fn wide(random: &mut Random, out: &mut String, keys: usize) -> std::fmt::Result {
    for index in 0..keys {
        writeln!(out, "{}.{}.{index}: {}", random.word(), random.word(), random.sentence(1))?;
    }
    Ok(())
}

fn escapes(random: &mut Random, out: &mut String, count: usize) -> std::fmt::Result {
    let word = |random: &mut Random| match random.below(2) {
        0 => random.pick(&[r"\t", r"\n", r#"\"a\""#, r"C:\\", r"\u00e9", r"\u001b[0m"]),
        _ => random.word(),
    };
    (0..count).try_for_each(|_| writeln!(out, "- \"{}\"", random.words(6, word)))
}

fn json(random: &mut Random, out: &mut String, count: usize) -> std::fmt::Result {
    let record = |index| {
        let name = random.sentence(2);
        let tags = [random.word(), random.word()];
        format!(r#"  {{"id": {index}, "name": "{name}", "tags": {tags:?}, "parent": null}}"#)
    };
    writeln!(out, "[\n{}\n]", (0..count).map(record).collect::<Vec<_>>().join(",\n"))
}
