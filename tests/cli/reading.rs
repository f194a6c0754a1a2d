//! Files as people have them, damaged files, and limits.

use kgraph_core::Value;
use kgraph_rocm::file::Compression;
use kgraph_rocm::rocroller::command::Generation;

use crate::run::{Folder, kgraph, piped};
use crate::{gemm, samples, yaml};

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
    let (folder, dat) = (Folder::new(), rmp_serde::to_vec(&samples::library(2, 3)).unwrap());
    let [gzip, zlib] = [Compression::Gzip, Compression::Zlib]
        .map(|compression| compression.compress(&dat).unwrap());
    let flipped = |bytes: &[u8]| [&bytes[..bytes.len() - 3], b"xyz"].concat();
    for (name, bytes, cause) in [
        ("a.dat", &dat[..dat.len() / 2], "cut short"),
        ("a.dat", &[&dat[..], b"x"].concat(), "1 bytes follow"),
        ("a.dat", b"\x81\xa9solutions\xdd\xff\xff\xff\xff", "promises 4294967295 members"),
        ("a.dat", b"\x81\xdb\x7f\xff\xff\xff\x00", "promises 2147483647 bytes"),
        ("a.dat", b"\x91\xc1", "corrupt"),
        ("a.dat", b"\x82\xa1k\x01\xa1k\x02", "repeated key `k`"),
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
    piped("info - --max-decompressed 100", Compression::Gzip.compress(gemm().as_bytes()).unwrap())
        .exits(1)
        .says("raise `--max-decompressed`");
    piped("convert - --max-order-nodes 5", gemm()).exits(1).says("--no-order-table");
    assert!(
        !piped("convert - --max-order-nodes 5 --no-order-table", gemm())
            .exits(0)
            .out
            .contains("orderTable")
    );
    piped("check - --max-order-nodes 5", gemm()).exits(0).says("raise `--max-order-nodes`");
    piped("check -", "\n").exits(1).says("this file is empty; `--kind any`");
    piped("check -", "a: 1\na: 2").exits(1).says("--repeated-keys");
}
