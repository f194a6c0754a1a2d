use kgraph_core::Mapping;

macro_rules! upgrades {
    ($($old:ty => $new:ident),*) => {$(
        impl From<$old> for $new {
            fn from(_: $old) -> Self {
                Self {}
            }
        }
    )*};
}

#[derive(Mapping)]
#[kgraph(version = 3)]
struct Third {}

#[derive(Mapping)]
#[kgraph(version = 2, upgrade_from = Third)]
struct Second {}

#[derive(Mapping)]
struct OwnVersion {
    version: u32,
}

#[derive(Mapping)]
#[kgraph(version = 2, upgrade_from = OwnVersion)]
struct AfterOwnVersion {}

#[derive(Mapping)]
#[kgraph(version = 2, upgrade_from = Vec<u8>)]
struct AfterList {}

upgrades!(Third => Second, OwnVersion => AfterOwnVersion, Vec<u8> => AfterList);

#[derive(Mapping)]
#[kgraph(version = 4, upgrade_from = Third)]
struct WithoutConversion {}

fn main() {}
