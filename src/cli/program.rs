//! What an author says of a tool, and the grammar that follows from that.

use std::ffi::OsString;
use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{ArgMatches, Command, CommandFactory, Parser};
use kgraph_core::Rule;

use super::failure::{Outcome, Verdict};
use super::hints::Hints;
use super::output;

/// What sets a tool apart from others, whatever its types.
#[derive(Debug, Default)]
pub(crate) struct Program {
    /// Without one, it goes by the name that it was started with.
    pub(crate) name: Option<String>,
    pub(crate) version: Option<&'static str>,
    /// The name of each, and what it does.
    pub(crate) passes: Vec<(&'static str, &'static str)>,
    /// Every rule that the tool knows.
    pub(crate) rules: Vec<&'static Rule>,
    pub(crate) hints: Hints,
    /// Whether the command that was parsed has `--json`.
    pub(crate) wants_json: bool,
}

impl Program {
    /// Parses a command line, which starts with the program's name. Without one, the run has ended
    /// with this verdict.
    pub(crate) fn parse<Cli: Parser>(&mut self, arguments: Vec<OsString>) -> Result<Cli, Verdict> {
        let started_as = arguments.first().and_then(|path| Path::new(path).file_stem());
        self.name.get_or_insert_with(|| started_as.unwrap_or_default().to_string_lossy().into());
        let matches = self.grammar::<Cli>().try_get_matches_from(arguments);
        if let Some((_, flags)) = matches.as_ref().ok().and_then(ArgMatches::subcommand) {
            self.wants_json = matches!(flags.try_get_one("json"), Ok(Some(true)));
        }
        matches.and_then(|matches| Cli::from_arg_matches(&matches)).map_err(|usage| {
            // With nowhere to print, the status is all that can be given.
            usage.print().ok();
            if usage.use_stderr() { Verdict::Unfinished } else { Verdict::Fine }
        })
    }

    /// Prints the script by which a shell completes a command line.
    pub(crate) fn completions<Cli: CommandFactory>(&self, shell: clap_complete::Shell) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut self.grammar::<Cli>(), self.name(), &mut script);
        output::save(None, &script)
    }

    fn name(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    fn grammar<Cli: CommandFactory>(&self) -> Command {
        let name = self.name().to_owned();
        let command = Cli::command().name(&name).bin_name(&name).version(self.version);
        self.with_own_examples(command).mut_subcommands(|subcommand| {
            let subcommand = self.with_own_examples(subcommand);
            if subcommand.get_name() == "run" { self.with_passes(subcommand) } else { subcommand }
        })
    }

    /// The examples in the help are written for `kgraph`.
    fn with_own_examples(&self, command: Command) -> Command {
        let Some(help) = command.get_after_help().map(ToString::to_string) else { return command };
        command.after_help(help.replace("kgraph ", &format!("{} ", self.name())))
    }

    fn with_passes(&self, run: Command) -> Command {
        let passes = self.passes.iter().map(|&(name, about)| PossibleValue::new(name).help(about));
        run.hide(self.passes.is_empty())
            .mut_arg("passes", |flag| flag.value_parser(PossibleValuesParser::new(passes)))
    }
}
