//! Replacing a file, whole or not at all.

use std::fs;

use crate::gemm;
use crate::run::{Folder, command, finish, kgraph, piped};

#[test]
fn a_failed_conversion_leaves_the_target_whole() {
    let folder = Folder::new();
    let file = folder.file("a.yaml", "speed: .inf # fast\n");
    kgraph("convert --to json -o", &[&file, &file]).exits(1).says("JSON has no infinity");
    piped("convert - --to json", "[{1: a, '1': b}]").exits(1).says("`1` is none or would repeat");
    assert_eq!(fs::read_to_string(&file).unwrap(), "speed: .inf # fast\n");
    kgraph("convert --reformat -o", &[&file, &file]).exits(0);
    assert_eq!(
        (fs::read_to_string(&file).unwrap().as_str(), folder.path("").read_dir().unwrap().count()),
        ("speed: .inf\n", 1)
    );
    kgraph("convert -o", &[&folder.path("absent/b.yaml"), &file]).exits(2);
    kgraph("check", &[&folder.path("absent.yaml"), &file]).exits(2).says("checked 1 file");
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_half_way_leaves_the_target_whole() {
    let folder = Folder::new();
    let file = folder.file("a.yaml", gemm() + "# mine\n");
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" convert \"$1\" -o \"$1\"";
    finish(
        std::process::Command::new("sh")
            .args(["-c", script])
            .arg(command().get_program())
            .arg(&file),
    )
    .exits(2)
    .says("cannot write");
    assert_eq!(
        (fs::read_to_string(&file).unwrap(), folder.path("").read_dir().unwrap().count()),
        (gemm() + "# mine\n", 1)
    );
}
