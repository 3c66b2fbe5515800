//! What the errors of a running stream mean.

use cpal::ErrorKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StreamTrouble {
    /// The stream plays on as well as before.
    Harmless,
    /// The stream plays on, but some sound was late.
    Dropout,
    /// The system's output is now another device, or has another format.
    OutputChanged,
    Lost,
}

impl StreamTrouble {
    pub fn of(error: &cpal::Error) -> Self {
        /// WASAPI gives no kind of its own to a refusal to raise the thread's priority.
        const PRIORITY_REFUSED: &str = "Failed to promote audio thread";
        if error
            .message()
            .is_some_and(|text| text.starts_with(PRIORITY_REFUSED))
        {
            return Self::Harmless;
        }
        match error.kind() {
            // Core Audio moves the stream to the new device by itself.
            ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => Self::Harmless,
            ErrorKind::Xrun => Self::Dropout,
            // WASAPI leaves the stream on the old device.
            ErrorKind::StreamInvalidated => Self::OutputChanged,
            _ => Self::Lost,
        }
    }

    /// Whether the stream must be closed, and a new one opened on the default device.
    pub fn ends_stream(self) -> bool {
        matches!(self, Self::OutputChanged | Self::Lost)
    }
}
