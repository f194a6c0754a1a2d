//! One case for each diagnostic. `TRYBUILD=overwrite` regenerates the expected messages.

/// With no case that passes, trybuild runs `cargo check`, which is where these must fail.
#[test]
fn mistakes_fail_the_check() {
    trybuild::TestCases::new().compile_fail("tests/ui/*/*.rs");
}

/// With one that passes, it runs `cargo build`.
#[test]
fn instances_of_generic_types_fail_the_build() {
    let cases = trybuild::TestCases::new();
    cases.pass("tests/generic/within_its_size.rs");
    cases.compile_fail("tests/generic/fails_*.rs");
}
