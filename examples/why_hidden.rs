//! Uses the library to say why each hidden note on the stage is hidden.
//!
//! `cargo run --example why_hidden -- examples/negative-alpha.json 3.1`

use phiscope::package::Package;
use phiscope::scene::{Frame, Query, explain};
use phiscope::timecode::Moment;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [path, time] = &arguments[..] else {
        return Err("give a chart and a time".into());
    };
    let chart = Package::open(&path.into())?.chart;
    let time = time.parse::<Moment>()?.chart_time(&chart)?;

    let frame = Frame::new(
        &chart,
        &Query {
            with_hidden: true,
            ..Query::at(time)
        },
    );
    for placed in frame
        .all_notes()
        .filter(|placed| placed.state.hidden.is_some())
    {
        let (line, note) = frame.look_up(&chart, placed);
        println!(
            "{} {}: {}",
            note.kind.name(),
            note.index,
            explain(&chart, line.index, placed.slot as usize, time)
        );
    }
    Ok(())
}
