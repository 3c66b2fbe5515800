//! `phiscope [CHART]`

use std::path::PathBuf;
use std::process::ExitCode;

use super::arguments::{Aspect, DrawArguments, RulesChoice, parse_aspect};
use super::console::{has_console, leave_own_console};
use super::terminal::{self, FAILURE};
use crate::app::{self, Ending, Options, Terminal};
use crate::chart::Rules;
use crate::package::Source;
use crate::reopen_command::CommandWriter;
use crate::report::Language;
use crate::session::{Arrangement, Aspects, Start, VersionsShown};
use crate::timecode::Moment;
use crate::{Message, Result, logging, tr};

#[derive(clap::Args, Default, PartialEq)]
pub struct Arguments {
    #[arg(value_name = "CHART", help = tr!("cli-window-chart"))]
    path: Option<PathBuf>,
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, help = tr!("cli-at"))]
    at: Option<Moment>,
    #[arg(long, help = tr!("cli-paused"))]
    paused: bool,
    #[command(flatten)]
    draw: DrawArguments,
    #[arg(long, value_name = "W:H|info", value_parser = parse_aspect)]
    #[arg(help = tr!("cli-phira-aspect"))]
    phira_aspect: Option<Aspect>,
    #[arg(long, value_name = "old|new", requires = "against", help = tr!("cli-only"))]
    #[arg(value_enum, hide_possible_values = true)]
    only: Option<OnlyVersion>,
    #[arg(long, help = tr!("cli-log-frames"))]
    log_frames: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum OnlyVersion {
    Old,
    New,
}

impl Arguments {
    fn arrangement(&self, has_old_version: bool) -> Arrangement {
        let shown = match self.only {
            Some(OnlyVersion::Old) => VersionsShown::Old,
            None if has_old_version => VersionsShown::Both,
            Some(OnlyVersion::New) | None => VersionsShown::New,
        };
        match self.draw.rules.unwrap_or_default() {
            RulesChoice::Rpe => Arrangement::of_versions(shown, Rules::Rpe),
            RulesChoice::Phira => Arrangement::of_versions(shown, Rules::Phira),
            RulesChoice::Both => Arrangement::BOTH,
        }
    }

    fn aspects(&self) -> Aspects {
        let phira = match self.phira_aspect.or(self.draw.aspect) {
            Some(Aspect::Ratio(ratio)) => Some(ratio),
            Some(Aspect::OfPackage) | None => None,
        };
        Aspects {
            rpe: self.draw.chosen_aspect(),
            phira,
        }
    }
}

pub fn run(
    arguments: Arguments,
    chart: Option<String>,
    language: Option<Language>,
) -> Result<ExitCode> {
    let against = arguments.draw.earlier_version(chart.as_ref())?;
    leave_own_console();
    let has_console = has_console();
    if !has_console {
        // The window shows the panics of other threads, but cannot show its own.
        let window_thread = std::thread::current().id();
        logging::on_panic(move |message| {
            if std::thread::current().id() == window_thread {
                show_error_dialog(message);
            }
        });
    }
    let arrangement = arguments.arrangement(against.is_some());
    let aspects = arguments.aspects();
    let outcome = app::run(Options {
        source: Source {
            path: arguments.path,
            chart,
        },
        start: Start {
            at: arguments.at,
            paused: arguments.paused,
            options: arguments.draw.options(),
            arrangement,
            against,
            aspects,
            names_rpe_aspect: arguments.draw.aspect.is_some(),
            names_phira_aspect: arguments.phira_aspect.or(arguments.draw.aspect).is_some(),
            language,
            command_writer: CommandWriter::for_this_program(),
            ..Start::default()
        },
        skin: arguments.draw.skin,
        log_frames: arguments.log_frames,
        terminal: Terminal {
            print_warning: terminal::warning,
            print_error: terminal::error,
        },
    });
    match outcome {
        Ok(Ending::Normal) => Ok(ExitCode::SUCCESS),
        Ok(Ending::WithoutChart) => Ok(FAILURE.into()),
        Err(error) => {
            if !has_console {
                show_error_dialog(&error);
            }
            Err(error)
        }
    }
}

fn show_error_dialog(error: &Message) {
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title("phiscope")
        .set_description(error.to_string())
        .show();
}
