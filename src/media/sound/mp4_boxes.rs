//! An MP4 is a tree of boxes. The specification is ISO/IEC 14496-12.

struct Mp4Box<'a> {
    kind: [u8; 4],
    /// As much of the content as there is, since only a file's beginning may have been read.
    body: &'a [u8],
}

/// Takes a big-endian number of `size` bytes off the front.
pub fn take_number(bytes: &mut &[u8], size: usize) -> Option<u64> {
    let mut number = 0;
    for &byte in bytes.split_off(..size)? {
        number = (number << 8) | u64::from(byte);
    }
    Some(number)
}

fn take_box<'a>(bytes: &mut &'a [u8]) -> Option<Mp4Box<'a>> {
    let size = take_number(bytes, 4)?;
    let kind = bytes.split_off(..4)?.try_into().ok()?;
    let body_size = match size {
        // The box runs to the end of the file.
        0 => u64::MAX,
        // The size follows in 64 bits.
        1 => take_number(bytes, 8)?.checked_sub(16)?,
        _ => size.checked_sub(8)?,
    };
    let body = bytes.split_off(..body_size.min(bytes.len() as u64) as usize)?;
    Some(Mp4Box { kind, body })
}

/// The bodies of the boxes of one kind that are directly inside `parent`.
pub fn children<'a>(mut parent: &'a [u8], kind: &[u8; 4]) -> impl Iterator<Item = &'a [u8]> {
    std::iter::from_fn(move || take_box(&mut parent))
        .filter(move |child| child.kind == *kind)
        .map(|child| child.body)
}

/// The body of the first box on a path of kinds.
pub fn find<'a>(mut parent: &'a [u8], path: &[&[u8; 4]]) -> Option<&'a [u8]> {
    for kind in path {
        parent = children(parent, kind).next()?;
    }
    Some(parent)
}
