//! Why a package, or one of its files, cannot be used.

use std::{fmt, io};

use crate::format::FormatError;
use crate::media::MediaError;
use crate::media::glsl::ShaderError;
use crate::report::limits::OverLimit;
use crate::report::{Argument, Rule};
use crate::{Message, msg};

pub type Result<T> = std::result::Result<T, PackageError>;

#[derive(Clone, Debug, PartialEq)]
pub enum PackageError {
    OverLimit(OverLimit),
    NotFound,
    /// The path, or a link on the way, leads out of the package.
    OutsidePackage,
    Empty,
    /// The file is longer than it claims to be, or the zip library panicked on it.
    Damaged,
    /// The system would not read the file, in these words.
    Unreadable(String),
    /// The zip library refused the file, in these words.
    ZipUnreadable(String),
    NotAZip,
    /// The file is an archive in the format of this name, which we do not open.
    OtherArchive(&'static str),
    NoChart,
    /// The info files name this chart, but the package has neither it nor another.
    NamedChartAbsent(String),
    /// The user asked for a chart that is not among the package's `charts`.
    WantedChartAbsent {
        wanted: String,
        charts: Vec<String>,
    },
    PhiraBinaryChart,
    /// An effect's shader is neither a built-in name nor a path.
    UnknownShader,
    /// This key of a skin's info.yml is missing, or does not fit its picture.
    BadSkinOption(&'static str),
    Format(FormatError),
    Media(MediaError),
    Shader(ShaderError),
    InFile {
        file: String,
        cause: Box<PackageError>,
    },
}

impl PackageError {
    pub(super) fn in_file(self, file: impl fmt::Display) -> Self {
        Self::InFile {
            file: file.to_string(),
            cause: Box::new(self),
        }
    }

    /// The error without the names of the files that it lies in.
    pub fn root_cause(&self) -> &Self {
        match self {
            Self::InFile { cause, .. } => cause.root_cause(),
            other => other,
        }
    }

    /// Whether the file may be valid, and is only more than we can take. Phira may still play it.
    pub fn is_our_limit(&self) -> bool {
        match self.root_cause() {
            Self::OverLimit(_) => true,
            Self::Format(error) => error.is_our_limit(),
            Self::Media(error) => error.is_our_limit(),
            Self::Shader(error) => error.is_our_limit(),
            _ => false,
        }
    }

    /// The rule under which it is reported. A file that is past our own limits is not missing.
    pub(super) fn rule(&self) -> Rule {
        if self.is_our_limit() {
            Rule::Unsupported
        } else {
            Rule::MissingFile
        }
    }
}

impl From<OverLimit> for PackageError {
    fn from(limit: OverLimit) -> Self {
        Self::OverLimit(limit)
    }
}

impl From<FormatError> for PackageError {
    fn from(error: FormatError) -> Self {
        Self::Format(error)
    }
}

impl From<MediaError> for PackageError {
    fn from(error: MediaError) -> Self {
        Self::Media(error)
    }
}

impl From<ShaderError> for PackageError {
    fn from(error: ShaderError) -> Self {
        Self::Shader(error)
    }
}

impl From<io::Error> for PackageError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::NotFound,
            _ => Self::Unreadable(error.to_string()),
        }
    }
}

impl From<PackageError> for Message {
    fn from(error: PackageError) -> Self {
        match error {
            PackageError::OverLimit(limit) => limit.into(),
            PackageError::NotFound => msg!("file-not-found"),
            PackageError::OutsidePackage => msg!("file-outside"),
            PackageError::Empty => msg!("file-empty"),
            PackageError::Damaged => msg!("file-damaged"),
            PackageError::Unreadable(words) => Message::quoting(words),
            PackageError::ZipUnreadable(detail) => msg!("zip-unreadable", detail = detail),
            PackageError::NotAZip => msg!("not-a-zip"),
            PackageError::OtherArchive(format) => msg!("other-archive", format = format),
            PackageError::NoChart => msg!("no-chart-in-package"),
            PackageError::NamedChartAbsent(named) => msg!("named-chart-absent", named = named),
            PackageError::WantedChartAbsent { wanted, charts } => {
                let charts = Argument::list(charts);
                msg!("chart-not-in-package", name = wanted, charts = charts)
            }
            PackageError::PhiraBinaryChart => msg!("phira-binary-chart"),
            PackageError::UnknownShader => msg!("shader-unknown"),
            PackageError::BadSkinOption(key) => msg!("skin-bad-option", key = key),
            PackageError::Format(error) => error.into(),
            PackageError::Media(error) => error.into(),
            PackageError::Shader(error) => error.into(),
            PackageError::InFile { file, cause } => Message::from(*cause).in_file(file),
        }
    }
}

/// This lets an error be the cause in a message.
impl From<&PackageError> for Argument {
    fn from(error: &PackageError) -> Self {
        Message::from(error.clone()).into()
    }
}

impl fmt::Display for PackageError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Message::from(self.clone()).fmt(formatter)
    }
}

impl std::error::Error for PackageError {}
