//! Writes a file under a temporary name, and gives it its own only once it is whole.

use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::{Message, Result, msg};

/// Dropped before [`Self::finish`], it leaves nothing behind and an existing file untouched.
pub struct PendingFile {
    pub temporary: NamedTempFile,
    target: PathBuf,
}

pub fn cannot_write(path: &Path, cause: impl std::fmt::Display) -> Message {
    msg!("cannot-write", file = path, cause = cause.to_string())
}

impl PendingFile {
    pub fn new(target: &Path) -> Result<Self> {
        // Renaming over a device or a folder would replace it.
        if target.metadata().is_ok_and(|existing| !existing.is_file()) {
            return Err(cannot_write(target, msg!("not-a-plain-file")));
        }
        let folder = crate::folder_of(target);
        // Created as any file is, so that it gets the usual permissions.
        let create = |path: &Path| std::fs::File::create_new(path);
        let temporary = tempfile::Builder::new()
            .prefix(".phiscope-")
            .suffix(".part")
            .make_in(folder, create);
        // The error's own words would name the temporary file.
        let failure = |error: std::io::Error| {
            if folder.is_dir() {
                cannot_write(target, error.kind())
            } else {
                cannot_write(target, msg!("no-such-folder"))
            }
        };
        Ok(Self {
            temporary: temporary.map_err(failure)?,
            target: target.to_owned(),
        })
    }

    pub fn finish(self) -> Result<()> {
        self.temporary
            .as_file()
            .sync_all()
            .map_err(|error| cannot_write(&self.target, error))?;
        self.temporary
            .persist(&self.target)
            .map(drop)
            .map_err(|error| cannot_write(&self.target, error.error))
    }
}

pub fn write_bytes(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = PendingFile::new(path)?;
    std::io::Write::write_all(&mut file.temporary, bytes)
        .map_err(|error| cannot_write(path, error))?;
    file.finish()
}

/// The key and the value of a text chunk in each picture that we write.
const SIGNATURE: [&str; 2] = ["Software", "phiscope"];

/// Whether a file that begins so is one of our frames. One that is saved beside a chart is not its illustration.
pub fn is_own_picture(beginning: &[u8]) -> bool {
    memchr::memmem::find(beginning, SIGNATURE.join("\0").as_bytes()).is_some()
}

pub fn write_png(path: &Path, picture: &image::RgbaImage) -> Result<()> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let encode = || {
        encoder.add_text_chunk(SIGNATURE[0].to_owned(), SIGNATURE[1].to_owned())?;
        encoder.write_header()?.write_image_data(picture)
    };
    encode().map_err(|error| cannot_write(path, error))?;
    write_bytes(path, &bytes)
}
