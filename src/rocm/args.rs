//! The grammar and help. clap makes help of each doc comment.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Args, Parser, Subcommand, ValueEnum};
use kgraph_file::Limits;
use kgraph_rocm::rocroller::dataflow::Setting;
use kgraph_rocm::rocroller::{Dialect, Generation, Options, PrintedId};
use kgraph_rocm::tensile::DataType;
use kgraph_rocm::tensile::kernels::{Condition, SortKey};

use super::query_flags::QueryFlags;
use crate::cli::args::{self, Diff, Info, Reading, Run, Schema};

/// Answers questions about rocRoller's dumps, and about Tensile's libraries and logic files.
///
/// A FILE is YAML, JSON or MessagePack (.dat, .msgpack), any of them with .gz or .zlib, an assembly
/// file (.s, .amdgcn), or `-` for standard input.
#[derive(Debug, Parser)]
#[command(
    mut_arg("kind", |flag| flag.value_parser(kinds())),
    after_help = "\
Examples:
  kgraph check dumps/
  kgraph walk gemm.yaml --from 312 --depth 2
  kgraph diff before.yaml after.yaml
  kgraph draw gemm.s --around 312 -o loop.svg
  kgraph convert TensileLibrary.dat -o TensileLibrary.yaml
  kgraph select TensileLibrary.dat --gpu gfx942 -m 4096 -n 4096 -k 512 --type f16

Exit status: 0 fine, warnings included; 1 a faulty input, a difference or no solution; 2 could not run."
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
    #[command(flatten)]
    pub(crate) reading: Reading,
    /// The most operations for which races or an orderTable are worked out
    #[arg(long, global = true, help_heading = "Reading", value_name = "NODES", default_value_t = Limits::default().max_order_nodes)]
    pub(crate) max_order_nodes: usize,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Report all that is wrong with each file
    #[command(
        after_help = "Examples:\n  kgraph check gemm.yaml kernel.s\n  kgraph check --lowered --json dumps/\n  kgraph check --strict --allow unknown-key dumps/\n  kgraph check --fix Logic/\n  kgraph check --explain stale-text"
    )]
    Check(Check),
    /// Summarize files
    #[command(
        after_help = "Examples:\n  kgraph info gemm.yaml.gz\n  kgraph info --json TensileLibrary.dat\n  kgraph info Logic/"
    )]
    Info(Info),
    /// List the kernels of Tensile logic files and libraries
    #[command(after_help = "\
A NAME is any parameter of a solution or key of its problem type, or one of these columns: index,
gpu, transposes, types, tile, instruction, split, streamK, prefetch, sizes, file, name.

Examples:
  kgraph kernels Logic/ --gpu gfx942 --type Half --where DepthU=64 --sort -sizes
  kgraph kernels TensileLibrary.dat --columns index,tile,WorkGroupMapping --csv")]
    Kernels(Kernels),
    /// Show a control graph as an indented program
    #[command(after_help = "\
The left column has the operations' ids. `c7` is coordinate 7, and brackets list the coordinates
that an operation touches.

Examples:\n  kgraph walk gemm.yaml --depth 3\n  kgraph walk kernel.s --from 312\n  kgraph walk gemm.yaml --fold --only Barrier,LoadLDSTile")]
    Walk(Walk),
    /// Say how two operations are ordered, and why
    #[command(after_help = "Example:\n  kgraph order gemm.yaml 312 877")]
    Order(Order),
    /// List who reads and writes a coordinate, in program order
    #[command(
        after_help = "Examples:\n  kgraph uses gemm.yaml c14\n  kgraph uses gemm.yaml --json"
    )]
    Uses(Uses),
    /// Find accesses to LDS that no barrier separates
    #[command(after_help = "Example:\n  kgraph races gemm.yaml")]
    Races(Races),
    /// Give the element offset of a load or a store, as a formula or a number
    #[command(after_help = "\
Examples:
  kgraph address gemm.yaml 47
  kgraph address gemm.yaml 47 --set Workitem.x=5 --set c61=0")]
    Address(Address),
    /// Read a file and write it again, in the same format or another
    #[command(after_help = "\
Examples:
  kgraph convert TensileLibrary.dat -o TensileLibrary.yaml
  kgraph convert gemm.yaml --to json --no-order-table
  kgraph convert gemm.yaml --generation 2025 -o old.yaml
  kgraph convert kernel.s --kind graph -o graph.yaml.gz")]
    Convert(Convert),
    /// Change a graph by this tool's passes
    Run(Run),
    /// Show what differs in meaning, whatever the format, style or hash order
    #[command(
        after_help = "Examples:\n  kgraph diff before.yaml after.yaml\n  kgraph diff --json Library.yaml Library.dat\n  kgraph diff --markdown old/Logic/ new/Logic/"
    )]
    Diff(Diff),
    /// Fold a retune into a Tensile logic file, or into a folder of them
    #[command(after_help = "\
The files of two folders are paired by their paths, and a file with no partner is copied. If any
pair is refused, nothing is written.

Examples:
  kgraph merge Logic/HHS.yaml tuned/HHS.yaml -o Logic/HHS.yaml
  kgraph merge Logic/ tuned/ --faster --dry-run")]
    Merge(Merge),
    /// Draw a graph, or a piece of it
    #[command(after_help = "\
Examples:
  kgraph draw gemm.yaml --depth 3 -o outline.svg
  kgraph draw gemm.yaml --graph both --around 312 --depth 1 -o piece.png
  kgraph draw gemm.yaml --around c14 -o tile.dot")]
    Draw(Draw),
    /// Write a page in which a kernel, or what a pass did to it, can be explored
    #[command(after_help = "\
The page is one file, which opens with no server and no network.

Examples:
  kgraph view gemm.yaml -o gemm.html
  kgraph view before.yaml after.yaml -o pass.html")]
    View(View),
    /// Say which kernel of a Tensile library a GEMM gets, and why
    #[command(after_help = "\
Examples:
  kgraph select /opt/rocm/lib/rocblas/library --gpu gfx942 -m 4096 -n 4096 -k 512 --type f16 --trans TN
  kgraph select TensileLibrary.dat --gpu gfx90a -m 96 -n 96 -k 100 --why-not 563
  kgraph select /opt/rocm/lib/hipblaslt/library --gpu gfx942 --workspace 32MiB --queries bench.log")]
    Select(Box<Select>),
    /// Print the JSON Schema of a kind of file, or compare it with an earlier one
    #[command(after_help = "Examples:
  kgraph schema graph > graph.schema.json
  kgraph schema graph --against graph.schema.json")]
    Schema {
        /// The kind of file
        #[arg(value_name = "KIND", value_parser = kinds())]
        of: String,
        #[command(flatten)]
        args: Schema,
    },
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(kgraph completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    /// What the flags say of rocRoller's files.
    pub(crate) fn options(&self) -> Options {
        let mut options = Options::default();
        match self {
            Self::Check(args) => options.lowered = args.lowered,
            Self::Convert(args) => {
                options.generation = args.generation;
                if args.order_table || args.no_order_table {
                    options.order_table = Some(args.order_table);
                }
            }
            _ => {}
        }
        options
    }
}

fn kinds() -> PossibleValuesParser {
    kgraph_rocm::reader(&Dialect::builtin(), Options::default()).kind_names().into()
}

#[derive(Debug, Args)]
pub(crate) struct Check {
    #[command(flatten)]
    pub(crate) common: args::Check,
    /// Also warn of what a graph should not have after the last compiler pass
    #[arg(long)]
    pub(crate) lowered: bool,
}

#[derive(Debug, Args)]
pub(crate) struct Convert {
    #[command(flatten)]
    pub(crate) common: args::Convert,
    /// Leave out a graph's orderTable, which is often most of the file
    #[arg(long)]
    pub(crate) no_order_table: bool,
    /// Write a graph's orderTable even if FILE has none
    #[arg(long, conflicts_with = "no_order_table")]
    pub(crate) order_table: bool,
    /// Write for the rocRoller of 2025 or 2026 [default: the one that FILE is for]
    #[arg(long, value_name = "YEAR")]
    pub(crate) generation: Option<Generation>,
}

#[derive(Debug, Args)]
pub(crate) struct Merge {
    /// The logic file or folder that ships
    pub(crate) base: PathBuf,
    /// The logic file or folder with the sizes that were tuned
    pub(crate) increment: PathBuf,
    /// The file or folder to write. It may be BASE itself
    #[arg(short, long, value_name = "OUT", required_unless_present = "dry_run")]
    pub(crate) output: Option<PathBuf>,
    /// Replace a size of BASE only where INCREMENT is faster
    #[arg(long)]
    pub(crate) faster: bool,
    /// Keep the leading dimensions of long sizes
    #[arg(long)]
    pub(crate) no_trim: bool,
    /// Print what would change, and write nothing
    #[arg(long)]
    pub(crate) dry_run: bool,
    /// Print JSON
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Debug, Args)]
pub(crate) struct Kernels {
    /// Logic files and solution libraries, or folders to search for them
    #[arg(required = true, value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,
    /// List only the kernels for this architecture, such as gfx942
    #[arg(long, value_delimiter = ',')]
    pub(crate) gpu: Vec<String>,
    /// List only the kernels whose A or B has this data type, such as Half
    #[arg(long = "type", value_name = "TYPE", value_delimiter = ',', value_parser = DataType::from_any_name)]
    pub(crate) input_type: Vec<DataType>,
    /// List only the kernels for which this holds; there are also != < <= > and >=
    #[arg(long = "where", value_name = "NAME=VALUE")]
    pub(crate) conditions: Vec<Condition>,
    /// Sort by these names; a `-` before one puts the greatest first
    #[arg(long, value_name = "NAME", value_delimiter = ',', allow_hyphen_values = true)]
    pub(crate) sort: Vec<SortKey>,
    /// Show these columns, in place of the usual ones
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub(crate) columns: Vec<String>,
    /// Print JSON: an array with an object for each kernel
    #[arg(long)]
    pub(crate) json: bool,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    pub(crate) csv: bool,
}

#[derive(Debug, Args)]
pub(crate) struct Walk {
    /// A graph, or an assembly file that has one
    pub(crate) file: PathBuf,
    /// Show only this operation and what it contains
    #[arg(long, value_name = "ID")]
    pub(crate) from: Option<PrintedId>,
    /// Go at most this many scopes deep
    #[arg(long, value_name = "N")]
    pub(crate) depth: Option<usize>,
    /// Show only operations of this kind, and the scopes around them
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    pub(crate) only: Vec<String>,
    /// Show a run of like operations as one line
    #[arg(long, conflicts_with = "json")]
    pub(crate) fold: bool,
    /// Cut lines to this many characters [default: a terminal's width]
    #[arg(long, value_name = "N")]
    pub(crate) width: Option<usize>,
    /// Show every line whole, on a terminal too
    #[arg(long, conflicts_with = "width")]
    pub(crate) full: bool,
    /// Print JSON: an array with each operation's id, parent, fields and connections
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Debug, Args)]
pub(crate) struct Order {
    /// A graph, or an assembly file that has one
    pub(crate) file: PathBuf,
    /// The left operation's id
    pub(crate) a: PrintedId,
    /// The right operation's id
    pub(crate) b: PrintedId,
    /// Print JSON
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Debug, Args)]
pub(crate) struct Uses {
    /// A graph, or an assembly file that has one
    pub(crate) file: PathBuf,
    /// The coordinate, such as c14 [default: all]
    pub(crate) coordinate: Option<PrintedId>,
    /// Print JSON: an array with an object for each access
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Debug, Args)]
pub(crate) struct Races {
    /// A graph, or an assembly file that has one
    pub(crate) file: PathBuf,
    /// Print JSON: an array with an object for each pair of accesses
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Debug, Args)]
pub(crate) struct Address {
    /// A graph, or an assembly file that has one
    pub(crate) file: PathBuf,
    /// The id of a load or a store
    pub(crate) operation: PrintedId,
    /// Give a value to a coordinate (c7), an argument, or a name of the formula (Workitem.x)
    #[arg(long, value_name = "NAME=VALUE")]
    pub(crate) set: Vec<Setting>,
    /// Print JSON: an array with an object for each tensor or buffer
    #[arg(long)]
    pub(crate) json: bool,
}

#[derive(Debug, Args)]
pub(crate) struct Select {
    /// A Tensile library, or a folder such as a ROCm install's `library`
    pub(crate) library: PathBuf,
    /// Answer each query of this file: JSON, CSV, a log of rocBLAS or hipBLASLt, or TunableOp's
    #[arg(long, value_name = "FILE")]
    pub(crate) queries: Option<PathBuf>,
    /// Say which GEMMs get another kernel than in the OLD library, and exit with 1 if any does
    #[arg(long, value_name = "OLD")]
    pub(crate) against: Option<PathBuf>,
    /// Print JSON: an object or, with --queries, one on each line
    #[arg(long)]
    pub(crate) json: bool,
    #[command(flatten)]
    pub(crate) query: QueryFlags,
}

#[derive(Debug, Args)]
pub(crate) struct Draw {
    /// A graph, or an assembly file that has one
    pub(crate) file: PathBuf,
    /// A .dot file, or through Graphviz .svg, .png or .pdf [default: DOT on standard output]
    #[arg(short, long, value_name = "OUT")]
    pub(crate) output: Option<PathBuf>,
    /// Which graph to draw [default: control, or coordinates if --around names one]
    #[arg(long)]
    pub(crate) graph: Option<Graph>,
    /// Draw only what is near this operation (41, #41) or coordinate (c14)
    #[arg(long, value_name = "ID")]
    pub(crate) around: Option<PrintedId>,
    /// With --around, how many edges away to go [default: 2]; without it, how many scopes deep
    #[arg(long, value_name = "N")]
    pub(crate) depth: Option<usize>,
    /// Draw every operation of a large control graph, which is otherwise folded to fit a page
    #[arg(long, conflicts_with_all = ["around", "depth"])]
    pub(crate) all: bool,
}

#[derive(Debug, Args)]
pub(crate) struct View {
    /// A graph, or an assembly file that has one
    pub(crate) file: PathBuf,
    /// The same graph after a pass; the page marks what was added, removed and changed
    pub(crate) after: Option<PathBuf>,
    /// The .html file to write, or `-` for standard output
    #[arg(short, long, value_name = "OUT")]
    pub(crate) output: PathBuf,
}

#[derive(Debug, ValueEnum, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Graph {
    /// The operations, with their scopes as nested boxes
    Control,
    /// The dimensions and their transforms
    Coordinates,
    /// Both, with the mapper's links
    Both,
}
