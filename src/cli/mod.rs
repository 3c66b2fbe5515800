//! The command line: one file for each command.

mod arguments;
pub mod bench;
mod check;
mod export;
mod frame;
mod info;
mod state;
mod terminal;
mod window;

use std::process::ExitCode;

use arguments::{Cli, Command};
use clap::{CommandFactory, Parser};

use crate::msg;
use crate::report::{Language, is_control};

/// Bad usage or unreadable input.
const FAILURE: u8 = 2;

pub fn run() -> ExitCode {
    // The help is in the chosen language too, so this comes before the arguments are parsed.
    requested_language()
        .unwrap_or_else(Language::of_system)
        .make_current();
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        // Such an error quotes the arguments, and one of them may be a stranger's file name.
        Err(error)
            if std::env::args_os()
                .any(|argument| argument.to_string_lossy().contains(is_control)) =>
        {
            terminal::error(&crate::Message::quoting(error.kind()));
            return FAILURE.into();
        }
        Err(error) => error.exit(),
    };
    let chart = cli.chart_name;
    let outcome = match cli.command {
        Some(_) if cli.window != window::Arguments::default() => {
            Err(msg!("options-before-command"))
        }
        None => window::run(cli.window, chart),
        Some(Command::Frame(arguments)) => frame::run(arguments, chart),
        Some(Command::State(arguments)) => state::run(arguments, chart),
        Some(Command::Info(arguments)) => info::run(arguments, chart),
        Some(Command::Check(arguments)) => check::run(arguments, chart),
        Some(Command::Export(arguments)) => export::run(arguments, chart),
        Some(Command::Bench(arguments)) => bench::run(arguments, chart),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "phiscope", &mut script);
            terminal::print(String::from_utf8_lossy(&script)).map(|()| ExitCode::SUCCESS)
        }
    };
    crate::media::remove_video_copies();
    outcome.unwrap_or_else(|error| {
        terminal::error(&error);
        FAILURE.into()
    })
}

fn requested_language() -> Option<Language> {
    let arguments: Vec<String> = std::env::args_os()
        .map(|argument| argument.to_string_lossy().into_owned())
        .collect();
    let tag_at = |(place, argument): (usize, &String)| match argument.strip_prefix("--lang")? {
        "" => Language::from_tag(arguments.get(place + 1)?),
        attached => Language::from_tag(attached.strip_prefix('=')?),
    };
    arguments.iter().enumerate().find_map(tag_at)
}
