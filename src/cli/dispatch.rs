//! Parses the command line, and runs the command that it names.

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use super::terminal::{self, FAILURE};
use super::{bench, check, diff, export, frame, info, offset, state, window};
use crate::report::{Language, is_control};
use crate::{Message, Result, logging, msg, tr};

#[derive(Parser)]
#[command(name = "phiscope", version, about = tr!("cli-about"), after_help = tr!("cli-examples"))]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::Arguments,
    #[arg(long = "chart", global = true, value_name = "NAME", help = tr!("cli-chart-name"))]
    chart_name: Option<String>,
    #[arg(long, global = true, value_name = "en|zh", help = tr!("cli-lang"))]
    #[arg(value_parser = parse_language)]
    lang: Option<Language>,
}

#[derive(Subcommand)]
enum Command {
    #[command(about = tr!("cli-frame"), after_help = tr!("cli-frame-examples"))]
    Frame(frame::Arguments),
    #[command(about = tr!("cli-state"), after_help = tr!("cli-state-examples"))]
    State(state::Arguments),
    #[command(about = tr!("cli-info"))]
    Info(info::Arguments),
    #[command(about = tr!("cli-check"), after_help = tr!("cli-check-examples"))]
    Check(check::Arguments),
    #[command(about = tr!("cli-offset"))]
    Offset(offset::Arguments),
    #[command(about = tr!("cli-diff"))]
    Diff(diff::Arguments),
    #[command(about = tr!("cli-export"), after_help = tr!("cli-export-examples"))]
    Export(export::Arguments),
    #[command(about = tr!("cli-bench"))]
    Bench(bench::Arguments),
    #[command(about = tr!("cli-completions"))]
    Completions { shell: clap_complete::Shell },
}

pub fn run() -> ExitCode {
    // The help is in the chosen language too, so this comes before the arguments are parsed.
    requested_language()
        .unwrap_or_else(Language::of_system)
        .make_current();
    logging::start();
    logging::on_panic(terminal::error);
    match parse().and_then(run_command) {
        Ok(status) => status,
        Err(error) => {
            log::error!("{}", error.words(Language::English));
            terminal::error(&error);
            FAILURE.into()
        }
    }
}

/// Exits after printing the help, the version or a mistake in the usage.
fn parse() -> Result<CommandLine> {
    let error = match CommandLine::try_parse() {
        Ok(command_line) => return Ok(command_line),
        Err(error) => error,
    };
    // clap's message quotes the arguments, and one of them may be a stranger's file name.
    if std::env::args_os().any(|argument| argument.to_string_lossy().contains(is_control)) {
        return Err(Message::quoting(error.kind()));
    }
    error.exit()
}

fn run_command(command_line: CommandLine) -> Result<ExitCode> {
    let chart = command_line.chart_name;
    let Some(command) = command_line.command else {
        return window::run(command_line.window, chart, command_line.lang);
    };
    if command_line.window != window::Arguments::default() {
        return Err(msg!("options-before-command"));
    }
    match command {
        Command::Frame(arguments) => frame::run(arguments, chart),
        Command::State(arguments) => state::run(arguments, chart),
        Command::Info(arguments) => info::run(arguments, chart),
        Command::Check(arguments) => check::run(arguments, chart),
        Command::Offset(arguments) => offset::run(arguments, chart),
        Command::Diff(arguments) => diff::run(arguments, chart),
        Command::Export(arguments) => export::run(arguments, chart),
        Command::Bench(arguments) => bench::run(arguments, chart),
        Command::Completions { shell } => print_completions(shell),
    }
}

fn print_completions(shell: clap_complete::Shell) -> Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut CommandLine::command(), "phiscope", &mut script);
    terminal::print(String::from_utf8_lossy(&script))?;
    Ok(ExitCode::SUCCESS)
}

fn parse_language(tag: &str) -> Result<Language> {
    Language::from_tag(tag).ok_or_else(|| msg!("bad-language"))
}

/// Finds `--lang zh` or `--lang=zh` among the arguments.
fn requested_language() -> Option<Language> {
    let mut follows_flag = false;
    for argument in std::env::args_os() {
        let argument = argument.to_string_lossy();
        if follows_flag {
            return Language::from_tag(&argument);
        }
        if let Some(tag) = argument.strip_prefix("--lang=") {
            return Language::from_tag(tag);
        }
        follows_flag = argument == "--lang";
    }
    None
}
