//! Files as people have them, damaged files, and limits.

use std::io::Write;

use kgraph_core::Value;
use kgraph_rocm::file::Compression;
use kgraph_rocm::rocroller::command::Generation;

use crate::run::{Folder, kgraph, piped};
use crate::{compress, edited, gemm, indexed, samples, yaml};

#[test]
fn files_as_people_save_them_give_the_same_result() {
    for text in
        [gemm(), yaml(&samples::vector_add(Generation::Of2025)), yaml(&samples::library(2, 3))]
    {
        let value: Value = kgraph_yaml::from_str(&text).unwrap();
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
        };
        let wider: String = text.lines().map(|line| format!("   {line}  # note\n\n")).collect();
        let variants = [
            format!("\u{feff}%YAML 1.1\n---\n{text}...\n").replace('\n', "\r\n"),
            text.replace('\n', " \t\r"),
            text.trim_end().replace(": 1\n", ": '1'\n").replace(": false", ": \"false\""),
            wider,
            samples::with_sorted_keys(&value),
            serde_yaml::to_string(&value).unwrap(),
        ];
        let folder = Folder::new();
        let clean = folder.file("clean.yaml", &text);
        for variant in variants
            .map(String::into_bytes)
            .into_iter()
            .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        {
            let file = folder.file("variant.yaml", variant);
            kgraph("check", &[&file]).exits(0).says("0 warnings");
            kgraph("diff", &[&clean, &file]).exits(0);
        }
        piped("check -", text.replace("\n    ", "\n\t")).exits(1).says("a tab cannot indent");
    }
}

#[test]
fn damaged_binary_files_name_the_cause() {
    let folder = Folder::new();
    let dat = rmp_serde::to_vec(&samples::library(2, 3)).unwrap();
    let [gzip, zlib] =
        [Compression::Gzip, Compression::Zlib].map(|compression| compress(compression, &dat));
    let flipped = |bytes: &[u8]| [&bytes[..bytes.len() - 3], b"xyz"].concat();
    for (name, bytes, cause) in [
        ("a.dat", &dat[..dat.len() / 2], "cut short"),
        ("a.dat", &[&dat[..], b"x"].concat(), "1 bytes follow"),
        ("a.dat", b"\x81\xa9solutions\xdd\xff\xff\xff\xff", "promises 4294967295 members"),
        ("a.dat", b"\x81\xdb\x7f\xff\xff\xff\x00", "promises 2147483647 bytes"),
        ("a.dat", b"\x91\xc1", "corrupt"),
        ("a.dat", b"\x82\xa1k\x01\xa1k\x02", "repeated key `k`"),
        ("a.dat", b"\x81\xa1k\xa2\xff\xfe", "string is not UTF-8"),
        ("a.dat", b"\x81\xd9\x01\xff\x01", "string is not UTF-8"),
        ("a.dat.gz", &[&gzip[..], b"junk"].concat(), "4 bytes follow the gzip stream"),
        ("a.dat.zlib", &[&zlib[..], b"junk"].concat(), "4 bytes follow the zlib stream"),
        ("a.dat.gz", &gzip[..gzip.len() / 2], "gzip stream is cut short"),
        ("a.dat.gz", &flipped(&gzip), "gzip stream is corrupt"),
        ("a.dat.zlib", &zlib[..zlib.len() - 2], "zlib stream is cut short"),
        ("a.dat.zlib", &flipped(&zlib), "zlib stream is corrupt"),
    ] {
        kgraph("info", &[&folder.file(name, bytes)]).exits(1).says(cause);
    }
}

#[test]
fn each_limit_names_its_flag() {
    let folder = Folder::new();
    let brackets = "[".repeat(2000) + &"]".repeat(2000);
    for file in [
        folder.file("a.yaml", &brackets),
        folder.file("a.json", &brackets),
        folder.file("a.dat", [[0x91; 1999].as_slice(), &[0x90]].concat()),
    ] {
        kgraph("convert", &[&file]).exits(1).says("raise `--max-depth`");
        assert_eq!(
            kgraph("convert --max-depth 2000 --to json", &[&file]).exits(0).out.trim(),
            brackets
        );
    }
    let laughs: String = (1..12)
        .map(|level| format!("- &a{level} [{}]\n", format!("*a{}, ", level - 1).repeat(9)))
        .collect();
    piped("check -", format!("- &a0 [ha, ha, ha, ha, ha, ha, ha, ha, ha]\n{laughs}"))
        .exits(1)
        .says("raise `--max-alias-growth`");
    piped("info - --max-decompressed 100", compress(Compression::Gzip, gemm().as_bytes()))
        .exits(1)
        .says("raise `--max-decompressed`");
    piped("convert - --reformat --max-order-nodes 5", gemm()).exits(1).says("--no-order-table");
    assert!(
        !piped("convert - --max-order-nodes 5 --no-order-table", gemm())
            .exits(0)
            .out
            .contains("orderTable")
    );
    piped("check - --max-order-nodes 5", gemm()).exits(1).says("raise `--max-order-nodes`");
    piped("check -", "\n").exits(1).says("this file is empty; `--kind any`");
    piped("check -", "a: 1\na: 2").exits(1).says("--repeated-keys");
}

#[test]
fn compressed_streams_may_be_joined_and_padded() {
    for compression in [Compression::Gzip, Compression::Zlib] {
        let [a, b] = [b"a: 1\n", b"b: 2\n"].map(|text| compress(compression, text));
        let bytes = [a, b, vec![0; 512]].concat();
        assert_eq!(piped("convert -", &bytes).exits(0).out, "a: 1\nb: 2\n");
        piped("convert - --max-decompressed 9", &bytes).exits(1).says("[max-decompressed]");
    }
}

#[test]
fn zlib_of_each_level_is_told_from_text() {
    for level in 0..=9 {
        let level = flate2::Compression::new(level);
        let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), level);
        encoder.write_all(b"a: 1\n").unwrap();
        assert_eq!(piped("convert -", encoder.finish().unwrap()).exits(0).out, "a: 1\n");
    }
    for starts_like_zlib in ["x^2: 4\n", "HKey: 1\n", "hCount: 1\n"] {
        assert_eq!(piped("convert -", starts_like_zlib).exits(0).out, starts_like_zlib);
    }
}

#[test]
fn lenient_yaml_is_read_warned_of_and_refused_on_request() {
    for (text, data) in [
        ("DepthU: [8]#[8, 64]\n", r#"{"DepthU":[8]}"#),
        ("tiles: [\n64, 32,\n]\n", r#"{"tiles":[64,32]}"#),
        ("note: 'a\n\n  b\n\n'\n", r#"{"note":"a\nb\n"}"#),
        ("a:\n  b: {\n    c: 1\n }\n", r#"{"a":{"b":{"c":1}}}"#),
        ("arch: &a gfx942\n*a: 304\n", r#"{"arch":"gfx942","gfx942":304}"#),
    ] {
        assert_eq!(piped("convert - --to json", text).exits(0).out.trim(), data);
        piped("check - --kind any", text)
            .exits(0)
            .says("[lenient-yaml]")
            .says("0 errors, 1 warning");
        piped("check - --strict-yaml", text).exits(1).says("1 error, 0 warnings");
        piped("convert - --strict-yaml", text).exits(1);
    }
    let graph = edited(&gemm(), "sizes: [64, 64]", "sizes: [64, 64]#[32, 32]");
    piped("check -", &graph).exits(0).says("[lenient-yaml]");
    piped("walk - --strict-yaml", &graph).exits(1);
    piped("check - --strict-yaml", gemm()).exits(0).says("0 warnings");
}

#[test]
fn repeated_keys_lets_the_last_of_any_spelling_stand() {
    assert_eq!(piped("convert - --repeated-keys", "1: a\n0x1: b").exits(0).out, "0x1: b");
}

#[test]
fn json_changes_no_values_type() {
    let folder = Folder::new();
    let graph = serde_json::to_string(&samples::gemm()).unwrap();
    for value in ["null", "4", "true"] {
        let text = edited(&graph, r#""KLoop""#, value);
        for command in ["check", "convert"] {
            kgraph(command, &[&folder.file("a.json", &text)]).exits(1).says("[wrong-type]");
            piped(&format!("{command} -"), &text).exits(1).says("control.elements[2].loopName");
        }
    }
    for number in ["1e400", "-1.5E+400", &"9".repeat(50)] {
        let text = format!("[1]\n[{number}]");
        let file = folder.file("a.jsonl", &text);
        kgraph("convert --to json", &[&file]).exits(1).says("a.jsonl:2:2").says("out of range");
        piped("convert - --to json", text).exits(1).says("out of range");
    }
}

#[test]
fn the_limit_on_depth_holds_within_a_blob() {
    let deep = format!("debugKernel: false\n    deep: {}1{}", "[".repeat(400), "]".repeat(400));
    let library = edited(&yaml(&samples::library(1, 1)), "debugKernel: false", &deep);
    let reader = std::thread::Builder::new().stack_size(64 << 20);
    let bytes = reader.spawn(move || indexed(&library)).unwrap().join().unwrap();
    for command in ["info", "check", "convert"] {
        piped(&format!("{command} -"), &bytes).exits(1).says("raise `--max-depth`");
        piped(&format!("{command} - --max-depth 1000"), &bytes).exits(0);
    }
}

#[test]
fn a_kind_does_not_hang_on_where_a_key_stands() {
    for padding in 16_368..16_380 {
        let text = format!("#{}\ntype: Address\n", " ".repeat(padding));
        assert_eq!(piped("info - --json", text).exits(0).json()["kind"], "any");
    }
}
