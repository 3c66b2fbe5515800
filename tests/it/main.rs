//! All integration tests, in one program so that it links once.

mod allocation;
mod archives;
mod block_areas;
mod changes;
mod checks;
mod commands;
mod common;
mod easings;
mod events;
mod export;
mod extra;
mod file_choice;
mod formats;
mod hostile;
#[cfg(target_os = "linux")]
mod logging;
mod loose_charts;
mod next_fields;
mod notes;
mod offset;
mod outputs;
mod own_limits;
mod packages;
mod phira_commands;
mod phira_differences;
mod phira_drawing;
mod phira_rules;
mod pictures;
mod properties;
mod refusals;
mod reloading;
mod reviewer_checks;
mod session;
mod shaders;
mod sound;
mod speed;
mod textures;
mod translations;
mod two_stages;
mod unmeasured;
mod video;
#[cfg(target_os = "linux")]
mod window;
mod xray;
