//! The names of a line's tracks.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TrackKind {
    X,
    Y,
    Rotation,
    Alpha,
    Speed,
    ScaleX,
    ScaleY,
    Incline,
    Color,
    Text,
    Gif,
    Paint,
}

impl TrackKind {
    pub const ALL: [Self; 12] = [
        Self::X,
        Self::Y,
        Self::Rotation,
        Self::Alpha,
        Self::Speed,
        Self::ScaleX,
        Self::ScaleY,
        Self::Incline,
        Self::Color,
        Self::Text,
        Self::Gif,
        Self::Paint,
    ];

    /// Whether a line has one such track in each layer, and not just one in all.
    pub fn is_layered(self) -> bool {
        matches!(
            self,
            Self::X | Self::Y | Self::Rotation | Self::Alpha | Self::Speed
        )
    }
}

/// One track of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrackId {
    pub kind: TrackKind,
    /// Its index in `eventLayers`, or 0 if the kind has no layers.
    pub layer: u32,
}

impl TrackId {
    pub fn new(kind: TrackKind, layer: u32) -> Self {
        Self { kind, layer }
    }
}
