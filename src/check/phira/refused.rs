//! The rule `phira-refuses`. The readers and the loaders find most of it, and this gathers it.

use crate::assets::Texture;
use crate::msg;
use crate::package::Loaded;
use crate::report::{Finding, Rule};

/// Why Phira would refuse the chart, or crash on it. `phira` must have been read by its rules.
///
/// The reasons that lie in media are complete only if `phira` has all its media.
pub fn refusals(phira: &Loaded) -> Vec<Finding> {
    let mut findings = phira.package.side_file_refusals();
    let noticed = phira.findings();
    findings.extend(
        noticed
            .filter(|finding| finding.rule == Rule::PhiraRefuses)
            .cloned(),
    );
    findings.extend(gif_refusals(phira));
    findings
}

/// Phira decodes the texture of a line with `gifEvents` as a GIF, and loops it by its delays.
fn gif_refusals(phira: &Loaded) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (index, line) in phira.package.chart.lines.iter().enumerate() {
        let Some(Some(Texture::Loaded { animation, .. })) = phira.assets.textures.get(index) else {
            continue;
        };
        if !line.look.animates_gif || animation.has_delays {
            continue;
        }
        let message = if animation.is_gif() {
            msg!("phira-gif-without-delays")
        } else {
            msg!("phira-not-a-gif")
        };
        let finding = Finding::new(Rule::PhiraRefuses, message).on_line(index);
        findings.push(finding.at_path(format!("judgeLineList[{index}].Texture")));
    }
    findings
}
