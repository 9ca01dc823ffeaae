//! The header of a `.npy` file: a Python dict with `descr`, `fortran_order` and `shape`.

use serde_json::Value;

use super::Heap;
use super::array::{Field, Kind, Layout, Stored};

/// NumPy refuses a longer header too.
const LONGEST: usize = 10_000;

/// The array, with no data yet, and where its data starts.
pub fn header(bytes: &[u8]) -> Option<(Stored, usize)> {
    let (start, length) = match *bytes.strip_prefix(b"\x93NUMPY")? {
        [1, _, a, b, ..] => (10, usize::from(u16::from_le_bytes([a, b]))),
        [2 | 3, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d]) as usize),
        _ => return None,
    };
    let text =
        str::from_utf8(bytes.get(start..)?.get(..length).filter(|_| length <= LONGEST)?).ok()?;
    let changes = [
        ("'", "\""),
        (",)", "]"),
        ("(", "["),
        (")", "]"),
        (", }", "}"),
        ("False", "false"),
        ("True", "true"),
    ];
    let header: Value = serde_json::from_str(
        &changes.iter().fold(text.to_owned(), |text, (a, b)| text.replace(a, b)),
    )
    .ok()?;
    let layout = match header.get("descr")? {
        Value::String(code) => Layout::plain(Kind::parse(code)?),
        // Padding is listed as a field with no name.
        fields => fields.as_array()?.iter().try_fold(Layout::default(), |mut layout, field| {
            let (name, kind) =
                (field.get(0)?.as_str()?.to_owned(), Kind::parse(field.get(1)?.as_str()?)?);
            layout.fields.push(Field { name, offset: layout.size, kind });
            layout.size = layout.size.checked_add(kind.size)?;
            Some(layout)
        })?,
    };
    let shape = serde_json::from_value(header.get("shape")?.clone()).ok()?;
    Some((
        Stored {
            layout,
            shape,
            fortran: header.get("fortran_order")?.as_bool()?,
            data: Heap::NONE,
        },
        start + length,
    ))
}
