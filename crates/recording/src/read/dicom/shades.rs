//! What a DICOM image's stored values mean: rescaling, windows and lookup tables.

use super::set::{Set, Tag};
use crate::prepare::extremes;
use crate::{Error, Image, Result, Voi};

const CENTRE: Tag = 0x0028_1050;
const WIDTH: Tag = 0x0028_1051;
const INTERCEPT: Tag = 0x0028_1052;
const SLOPE: Tag = 0x0028_1053;
const FUNCTION: Tag = 0x0028_1056;
const RED_DESCRIPTOR: Tag = 0x0028_1101;
const RED_DATA: Tag = 0x0028_1201;
const MODALITY_TABLE: Tag = 0x0028_3000;
const DESCRIPTOR: Tag = 0x0028_3002;
const DATA: Tag = 0x0028_3006;
const VOI_TABLE: Tag = 0x0028_3010;
const FRAME_VOI: Tag = 0x0028_9132;
const FRAME_RESCALE: Tag = 0x0028_9145;
const PRESENTATION_TABLE: Tag = 0x2050_0010;

struct Table {
    first: f32,
    entries: Vec<f32>,
    /// The highest entry that its bits can hold.
    white: f32,
}

impl Table {
    fn read(set: &Set, descriptor: Tag, data: Tag, is_signed: bool) -> Result<Self> {
        const BAD_TABLE: Error = Error::Damaged("a lookup table");
        let [count, first, bits @ 1..=16] = set.words(descriptor)[..] else {
            return Err(BAD_TABLE);
        };
        let count = if count == 0 { 1 << 16 } else { usize::from(count) };
        let mut words = set.words(data);
        if bits <= 8 && words.len() < count {
            words = words.iter().flat_map(|word| [word & 0xff, word >> 8]).collect();
        }
        Ok(Self {
            first: if is_signed { f32::from(first as i16) } else { f32::from(first) },
            entries: words.get(..count).ok_or(BAD_TABLE)?.iter().map(|&it| it.into()).collect(),
            white: ((1_u32 << bits) - 1) as f32,
        })
    }

    fn get(&self, value: f32) -> f32 {
        self.entries[((value - self.first) as usize).min(self.entries.len() - 1)]
    }
}

/// Rescales a grey image and notes its window. Gives the number of entries in its tables.
///
/// An enhanced image says both in the frame's own `groups`, or else in the shared ones.
pub fn describe(image: &mut Image, set: &Set, groups: [&Set; 2]) -> Result<usize> {
    if set.get(PRESENTATION_TABLE).is_some() {
        return Err(Error::unsupported("DICOM with a presentation lookup table"));
    }
    let grouped = |tag| Ok(groups[0].item(tag)?.or(groups[1].item(tag)?));
    let mut entries = 0;
    let rescale = grouped(FRAME_RESCALE)?;
    let rescale = rescale.as_ref().unwrap_or(set);
    if let Some(item) = rescale.item(MODALITY_TABLE)? {
        let table = Table::read(&item, DESCRIPTOR, DATA, image.range[0] < 0.0)?;
        image.values.iter_mut().for_each(|value| *value = table.get(*value));
        image.range = [0.0, table.white];
        entries += table.entries.len();
    } else {
        let slope = rescale.decimal(SLOPE)?.unwrap_or(1.0);
        let intercept = rescale.decimal(INTERCEPT)?.unwrap_or(0.0);
        let rescaled = |value: f32| (f64::from(value) * slope + intercept) as f32;
        image.values.iter_mut().for_each(|value| *value = rescaled(*value));
        image.range = extremes(&image.range.map(rescaled));
        if slope == 0.0 || !image.range.iter().all(|end| end.is_finite()) {
            return Err(Error::Damaged("its rescaling"));
        }
    }
    image.window = window(grouped(FRAME_VOI)?.as_ref().unwrap_or(set), image.range[0] < 0.0)?;
    Ok(entries + if let Some(Voi::Table { shades, .. }) = &image.window { shades.len() } else { 0 })
}

/// The first that the file offers. A table comes before a centre and a width.
fn window(set: &Set, is_signed: bool) -> Result<Option<Voi>> {
    if let Some(item) = set.item(VOI_TABLE)? {
        let Table { first, entries, white } = Table::read(&item, DESCRIPTOR, DATA, is_signed)?;
        let shades = entries.iter().map(|entry| (entry / white).min(1.0)).collect();
        return Ok(Some(Voi::Table { first, shades }));
    }
    let (Some(centre), Some(width)) = (set.decimal(CENTRE)?, set.decimal(WIDTH)?) else {
        return Ok(None);
    };
    let (centre, width) = (centre as f32, width as f32);
    if !(width > 0.0 && (centre.abs() + width).is_finite()) {
        return Err(Error::Damaged("its window"));
    }
    let black = centre - width / 2.0;
    Ok(Some(match set.text(FUNCTION).as_str() {
        "" | "LINEAR" => Voi::Linear([black, black + width - 1.0]),
        "LINEAR_EXACT" => Voi::Linear([black, black + width]),
        "SIGMOID" => Voi::Sigmoid { centre, width },
        _ => return Err(Error::unsupported("DICOM with a window of an unknown function")),
    }))
}

/// Gives the number of entries in its tables.
pub fn apply_palette(image: &mut Image, set: &Set) -> Result<usize> {
    if set.get(RED_DATA).is_none() {
        return Err(Error::unsupported("DICOM with a segmented palette"));
    }
    let is_signed = image.range[0] < 0.0;
    let table = |colour| Table::read(set, RED_DESCRIPTOR + colour, RED_DATA + colour, is_signed);
    let tables = [table(0)?, table(1)?, table(2)?];
    image.values =
        image.values.iter().flat_map(|&it| tables.each_ref().map(|t| t.get(it))).collect();
    image.channels = 3;
    // Some files declare 8 bits, and store them in 16.
    let is_deep = tables.iter().any(|table| extremes(&table.entries)[1] > table.white);
    image.range = [0.0, if is_deep { 65_535.0 } else { tables[0].white }];
    Ok(tables.iter().map(|table| table.entries.len()).sum())
}
