//! Makes the window, at the size that it was left at or else one that suits the screen.

use std::sync::Arc;

use glam::Vec2;
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Icon, Theme, Window};

use super::preferences::WindowSize;
use crate::{Message, Result, msg};

// These are in points.
const MIN_SIZE: Vec2 = Vec2::new(320.0, 260.0);
/// A larger screen has room for the editor too.
const USUAL_SIZE: Vec2 = Vec2::new(1600.0, 960.0);
/// What a screen needs for the window's borders, its title bar and a taskbar.
const SCREEN_MARGIN: Vec2 = Vec2::new(24.0, 88.0);

/// winit's words begin with a place in its own source, which is left out.
pub fn no_display(error: impl ToString) -> Message {
    let words = error.to_string();
    let detail = words.rsplit(": ").next().unwrap_or_default();
    msg!("no-display", system = std::env::consts::OS, detail = detail)
}

/// The window is hidden, so that it can be shown with its first frame and not with a white one.
pub fn create_window(event_loop: &ActiveEventLoop, left_at: WindowSize) -> Result<Arc<Window>> {
    let icon = image::load_from_memory(include_bytes!("../../assets/icon.png"));
    let icon = icon.map_err(Message::quoting)?.into_rgba8();
    let mut attributes = Window::default_attributes()
        .with_title("phiscope")
        .with_visible(false)
        .with_theme(Some(Theme::Dark))
        .with_min_inner_size(LogicalSize::new(MIN_SIZE.x, MIN_SIZE.y))
        .with_window_icon(Icon::from_rgba(icon.to_vec(), icon.width(), icon.height()).ok());

    let mut size = first_size(left_at, USUAL_SIZE + SCREEN_MARGIN);
    let primary = event_loop.primary_monitor();
    if let Some(monitor) = primary.or_else(|| event_loop.available_monitors().next()) {
        let scale = monitor.scale_factor() as f32;
        let screen = Vec2::new(monitor.size().width as f32, monitor.size().height as f32) / scale;
        size = first_size(left_at, screen);
        // Windows would set it down and to the right, where one this large leaves the screen.
        let spare = (screen - SCREEN_MARGIN.with_x(0.0) - size).max(Vec2::ZERO);
        let shift = spare * scale / 2.0;
        let corner = monitor.position();
        attributes = attributes.with_position(PhysicalPosition::new(
            corner.x + shift.x as i32,
            corner.y + shift.y as i32,
        ));
    }
    match event_loop.create_window(attributes.with_inner_size(LogicalSize::new(size.x, size.y))) {
        Ok(window) => Ok(Arc::new(window)),
        Err(error) => Err(no_display(error)),
    }
}

/// In points. The screen may be a smaller one than the window was left on.
fn first_size(left_at: WindowSize, screen: Vec2) -> Vec2 {
    let wanted = match left_at.restored {
        Some([width, height]) => Vec2::new(width as f32, height as f32),
        None => USUAL_SIZE,
    };
    wanted.min(screen - SCREEN_MARGIN).max(MIN_SIZE).round()
}

/// Notes the size that the window has now. Full screen and a minimised window do not count.
pub fn note_size(window: &Window, size: &mut WindowSize) {
    let inner: LogicalSize<u32> = window.inner_size().to_logical(window.scale_factor());
    if window.fullscreen().is_some() || inner.width == 0 || inner.height == 0 {
        return;
    }
    size.is_maximized = window.is_maximized();
    if !size.is_maximized {
        size.restored = Some([inner.width, inner.height]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_size_fills_a_small_screen_and_a_remembered_one_fits_any() {
        let size = |restored, width, height| {
            let left_at = WindowSize {
                restored,
                is_maximized: false,
            };
            first_size(left_at, Vec2::new(width, height)).to_array()
        };
        assert_eq!(size(None, 1366.0, 768.0), [1342.0, 680.0]);
        assert_eq!(size(None, 2560.0, 1440.0), [1600.0, 960.0]);
        assert_eq!(size(Some([700, 500]), 1366.0, 768.0), [700.0, 500.0]);
        assert_eq!(size(Some([2400, 1]), 1366.0, 768.0), [1342.0, 260.0]);
    }
}
