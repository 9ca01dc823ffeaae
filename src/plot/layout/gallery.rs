//! Shelves of tiles, which wrap to the width.

use super::Sketch;
use super::style::{ACCENT, BOLD, GRID, INK, NOTE, Pen, SMALL};
use crate::plot::figure::Stroke;
use crate::plot::{Mark, Miniature, Raster, Region, Shelf, Tile};
use crate::stats::extent;
use crate::words::Text;

/// The least and the most width of a tile.
const PICTURE: [i32; 2] = [72, 132];
const TRACES: [i32; 2] = [140, 260];
const WORDS: [i32; 2] = [220, 420];
const BETWEEN: i32 = 8;
const LANE: i32 = 52;
/// At the top of a lane, for its name.
const NAME: i32 = 16;
const PADDING: i32 = 5;

impl Sketch<'_> {
    pub(super) fn gallery(&mut self, shelves: &[Shelf], mut top: i32) -> i32 {
        let tiles = || shelves.iter().flat_map(|shelf| &shelf.tiles);
        let [least, most] = match tiles().next().map(|tile| &tile.miniature) {
            Some(Miniature::Traces { .. }) => TRACES,
            Some(Miniature::Words(_)) => WORDS,
            _ => PICTURE,
        };
        let longest = shelves.iter().map(|shelf| shelf.tiles.len()).max().unwrap_or(0).max(1);
        let fitting = ((self.room() + BETWEEN) / (least + BETWEEN)).max(1) as usize;
        // A shelf that wraps has rows of about one length.
        let columns = longest.div_ceil(longest.div_ceil(fitting));
        let width = ((self.room() + BETWEEN) / columns as i32 - BETWEEN).min(most);
        let reach = |name: &Text| {
            let lanes = tiles().flat_map(|tile| match &tile.miniature {
                Miniature::Traces { lanes, .. } => &lanes[..],
                _ => &[],
            });
            let ends = lanes.filter(|lane| lane.0 == *name).map(|lane| ends(&lane.1));
            ends.map(|[low, high]| high - low).fold(f32::MIN_POSITIVE.into(), f64::max)
        };
        for shelf in shelves {
            let (heading, pen) = (shelf.heading.to_string(), Pen::left(BOLD, INK));
            top = self.paragraph((self.left, top + 11), &heading, pen, self.room()) - 4;
            for row in shelf.tiles.chunks(columns) {
                let mut bottom = top;
                for (column, tile) in (0..).zip(row) {
                    let left = self.left + column * (width + BETWEEN);
                    bottom = bottom.max(self.tile(tile, (left, top), width, &reach));
                }
                top = bottom + BETWEEN;
            }
        }
        top
    }

    /// `reach` gives the range of values that fills a lane of some name.
    fn tile(
        &mut self,
        tile: &Tile,
        (left, top): (i32, i32),
        width: i32,
        reach: &dyn Fn(&Text) -> f64,
    ) -> i32 {
        let height = match &tile.miniature {
            Miniature::Picture { size, levels } => {
                let zoom = f64::from(width) / size[0].max(size[1]) as f64;
                let [across, down] = size.map(|side| (side as f64 * zoom).round());
                let [x, y] = [left, top].map(f64::from);
                let colours = levels.len() / (size[0] * size[1]);
                let pixel = |own: &[u8]| [own[0], own[1 % colours], own[2 % colours], u8::MAX];
                let rgba = levels.chunks(colours).flat_map(pixel).collect();
                let edges = [x, y, x + across, y + down];
                let is_smooth = zoom < 2.0;
                self.marks.push(Mark::Raster(Raster { edges, size: *size, rgba, is_smooth }));
                down as i32
            }
            Miniature::Traces { lanes, marked } => {
                let height = LANE * lanes.len() as i32;
                let x = |share: f64| f64::from(left) + share * f64::from(width);
                if let Some([from, to]) = *marked {
                    self.shade([x(from), top.into(), x(to), (top + height).into()], 0.6, ACCENT);
                }
                for (place, (name, samples)) in (0..).zip(lanes) {
                    let top = top + place * LANE;
                    let [low, high] = ends(samples);
                    let gain = f64::from(LANE - NAME - 2) / reach(name);
                    let middle = f64::from(top + (NAME + LANE) / 2 - 1);
                    let y = |value: f64| middle + ((low + high) / 2.0 - value) * gain;
                    let last = (samples.len().max(2) - 1) as f64;
                    let point = |(at, &value)| (x(at as f64 / last), y(f64::from(value)));
                    let points = samples.iter().enumerate().map(point).collect();
                    let stroke = Stroke { width: 1.0, colour: INK, dashes: &[] };
                    self.marks.push(Mark::Line { points, stroke });
                    let name = self.lines(&name.to_string(), SMALL, width - 6).into_iter().next();
                    self.text((left + 3, top + 9), &name.unwrap_or_default(), NOTE);
                }
                self.border((left, top), width, height)
            }
            Miniature::Words(words) => {
                let (mut below, pen) = (top + PADDING + 8, Pen::left(SMALL, INK));
                for own in words {
                    let at = (left + PADDING, below);
                    below =
                        self.paragraph(at, &own.to_string(), pen, width - 2 * PADDING) + PADDING;
                }
                self.border((left, top), width, below - PADDING - top - 3)
            }
        };
        let (tooltip, patient) = (tile.label.clone(), tile.patient);
        self.regions.push(Region { left, top, width, height, tooltip, patient });
        self.paragraph((left, top + height + 11), &tile.label.to_string(), NOTE, width) - 8
    }

    /// Returns its height.
    fn border(&mut self, (left, top): (i32, i32), width: i32, height: i32) -> i32 {
        for y in [top, top + height - 1] {
            self.rectangle((left, y), (left + width, y + 1), GRID);
        }
        for x in [left, left + width - 1] {
            self.rectangle((x, top), (x + 1, top + height), GRID);
        }
        height
    }
}

fn ends(samples: &[f32]) -> [f64; 2] {
    extent(samples.iter().map(|&value| value.into()))
}
