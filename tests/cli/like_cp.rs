//! An output path is treated as `cp` treats it.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::run::{Folder, command, finish, kgraph};

const NOBODY: u32 = 65534;

fn is_root(folder: &Folder) -> bool {
    fs::metadata(folder.path("")).unwrap().uid() == 0
}

fn set_mode(folder: &Folder, name: &str, mode: u32) {
    fs::set_permissions(folder.path(name), Permissions::from_mode(mode)).unwrap();
}

fn convert_as_user(folder: &Folder, out: &str) -> crate::run::Ended {
    as_user(folder, &["convert", "in.yaml", "-o", out])
}

/// Runs in the folder as a user whom modes bind, which root is not.
fn as_user(folder: &Folder, arguments: &[&str]) -> crate::run::Ended {
    let mut run = command();
    if is_root(folder) {
        // That user may not be let into the folder that the binary was built in.
        let copied = Command::new("cp").arg(run.get_program()).arg(folder.path("")).status();
        assert!(copied.unwrap().success());
        run = Command::new(folder.path("kgraph"));
        run.uid(NOBODY).gid(NOBODY);
    }
    finish(run.args(arguments).current_dir(folder.path("")))
}

#[test]
fn an_open_descriptor_is_written_where_it_stands() {
    let folder = Folder::new();
    folder.file("in.yaml", "a: 1\n");
    symlink("/dev/stdout", folder.path("link")).unwrap();
    for script in [
        "echo before > log; \"$0\" convert in.yaml -o /dev/stdout >> log; echo after >> log",
        "echo before > log; \"$0\" convert in.yaml -o /dev/fd/3 3>> log; echo after >> log",
        "echo before > log; \"$0\" convert in.yaml -o /dev/stderr 2>> log; echo after >> log",
        "{ echo before; \"$0\" convert in.yaml -o link; echo after; } > log",
    ] {
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).arg(command().get_program()).current_dir(folder.path(""));
        finish(&mut shell).exits(0);
        let log = fs::read_to_string(folder.path("log")).unwrap();
        assert_eq!(log, "before\na: 1\nafter\n", "{script}");
    }
}

#[test]
fn a_read_only_file_is_refused() {
    let folder = Folder::new();
    folder.file("in.yaml", "a: 1\n");
    let out = folder.file("out.yaml", "old");
    set_mode(&folder, "", 0o777);
    set_mode(&folder, "out.yaml", 0o444);
    convert_as_user(&folder, "out.yaml").exits(2).says("Permission denied");
    assert_eq!(fs::read_to_string(out).unwrap(), "old");
}

#[test]
fn a_writable_file_is_written_whoever_owns_it_or_its_folder() {
    for folder_mode in [0o777, 0o555] {
        let folder = Folder::new();
        folder.file("in.yaml", "a: 1\n");
        let out = folder.file("out.yaml", "what was here before");
        let owner = fs::metadata(&out).unwrap().uid();
        set_mode(&folder, "out.yaml", 0o666);
        set_mode(&folder, "", folder_mode);
        convert_as_user(&folder, "out.yaml").exits(0);
        set_mode(&folder, "", 0o700);
        assert_eq!(fs::read_to_string(&out).unwrap(), "a: 1\n");
        assert_eq!(fs::metadata(&out).unwrap().uid(), owner);
    }
}

#[test]
fn a_file_keeps_its_owner_and_mode() {
    let folder = Folder::new();
    let out = folder.file("out.yaml", "old");
    if is_root(&folder) {
        chown(&out, Some(NOBODY), Some(NOBODY)).unwrap();
    }
    set_mode(&folder, "out.yaml", 0o640);
    let rights = || fs::metadata(&out).map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
    let before = rights();
    kgraph("convert -o", &[&out, &folder.file("in.yaml", "a: 1\n")]).exits(0);
    assert_eq!((rights(), fs::read_to_string(&out).unwrap()), (before, "a: 1\n".into()));
}

#[test]
fn links_stay_links() {
    let folder = Folder::new();
    let input = folder.file("in.yaml", "a: 1\n");
    symlink("target.yaml", folder.path("soft.yaml")).unwrap();
    kgraph("convert -o", &[&folder.path("soft.yaml"), &input]).exits(2).says("link to nothing");
    let target = folder.file("target.yaml", "");
    kgraph("convert -o", &[&folder.path("soft.yaml"), &input]).exits(0);
    assert!(folder.path("soft.yaml").is_symlink());
    assert_eq!(fs::read_to_string(&target).unwrap(), "a: 1\n");

    let hard = folder.path("hard.yaml");
    fs::hard_link(&target, &hard).unwrap();
    for text in ["a: 1\nb: longer\n", "c: 3\n"] {
        kgraph("convert -o", &[&hard, &folder.file("in.yaml", text)]).exits(0);
        assert_eq!(fs::read_to_string(&target).unwrap(), text);
    }
    kgraph("convert --to json -o", &[&hard, &folder.file("in.yaml", "[1, .inf]")]).exits(1);
    assert_eq!(fs::read_to_string(&target).unwrap(), "c: 3\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_write_that_is_killed_leaves_nothing_behind() {
    let folder = Folder::new();
    folder.file("a.yaml", crate::gemm());
    File::create(folder.path("b.yaml")).unwrap();
    // Past this size the system kills the writer, so the signal comes in mid-write.
    let script = "ulimit -c 0 -f 1; exec \"$0\" convert a.yaml -o b.yaml";
    let mut shell = Command::new("bash");
    shell.args(["-c", script]).arg(command().get_program()).current_dir(folder.path(""));
    assert_eq!(finish(&mut shell).code(), None);
    assert_eq!(folder.names(), ["a.yaml", "b.yaml"]);
    assert_eq!(fs::metadata(folder.path("b.yaml")).unwrap().len(), 0);
}

#[test]
fn a_name_may_be_long_but_not_that_of_a_folder() {
    let folder = Folder::new();
    let input = folder.file("in.yaml", "a: 1\n");
    kgraph("convert -o", &[&folder.path("absent/"), &input]).exits(2);
    assert_eq!(folder.names(), ["in.yaml"]);
    let long = folder.path(&"n".repeat(255));
    kgraph("convert -o", &[&long, &input]).exits(0);
    assert_eq!(fs::read_to_string(long).unwrap(), "a: 1\n");
}

#[test]
fn what_may_not_be_read_is_not_taken_for_removed_or_unchanged() {
    let folder = Folder::new();
    set_mode(&folder, "", 0o755);
    for side in ["old", "new"] {
        fs::create_dir_all(folder.path(side).join("inner")).unwrap();
        folder.file(&format!("{side}/inner/a.yaml"), "a: 1");
        folder.file(&format!("{side}/inner.co"), "code");
    }
    as_user(&folder, &["diff", "old", "new"]).exits(0);
    for (closed, unchanged) in [("new/inner", 1), ("old/inner", 1), ("new/inner.co", 1), ("new", 0)]
    {
        set_mode(&folder, closed, 0);
        let run = as_user(&folder, &["diff", "old", "new"]).exits(2);
        run.says(&format!("cannot read {closed}"))
            .prints(&format!("{unchanged} unchanged, 0 added, 0 removed"));
        set_mode(&folder, closed, 0o755);
    }
}
