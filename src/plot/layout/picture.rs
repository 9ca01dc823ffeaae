//! A picture, with the model's crop and its map. Its colours are the same in every theme.

use super::Sketch;
use super::style::NOTE;
use crate::plot::figure::Stroke;
use crate::plot::{Colour, Mark, Picture, Raster, Region, Tone};
use crate::words::say;

const LONGEST_SIDE: f64 = 520.0;
const STRONGEST: f32 = 0.7;
/// A picture that is enlarged more than this shows its pixels, so as to claim no detail that it lacks.
const MOST_SMOOTHED: f64 = 3.0;

impl Sketch<'_> {
    pub(super) fn picture(&mut self, picture: &Picture, top: i32) -> i32 {
        let [across, down] = picture.size.map(|pixels| pixels as f64);
        // Padding that the model saw lies outside the picture.
        let [left, upper, right, lower] = picture.crop;
        let all = [left.min(0.0), upper.min(0.0), right.max(1.0), lower.max(1.0)];
        let (wide, high) = ((all[2] - all[0]) * across, (all[3] - all[1]) * down);
        let room = f64::from(self.room());
        let longest = if self.is_printed { room } else { LONGEST_SIDE };
        let zoom = (room.min(longest) / wide).min(longest / high);
        let origin =
            (f64::from(self.left) + ((room - wide * zoom) / 2.0).floor(), f64::from(top + 2));
        let placed = |[left, top, right, bottom]: [f64; 4]| {
            let x = |share: f64| origin.0 + (share - all[0]) * across * zoom;
            let y = |share: f64| origin.1 + (share - all[1]) * down * zoom;
            [x(left), y(top), x(right), y(bottom)]
        };
        let crop = placed(picture.crop);
        let (edges, size) = (placed([0.0, 0.0, 1.0, 1.0]), picture.size);
        let is_smooth = zoom <= MOST_SMOOTHED;
        self.marks.push(Mark::Raster(Raster { edges, size, rgba: windowed(picture), is_smooth }));
        let mut bottom = placed(all)[3].ceil() as i32 + 6;

        let mut notes = Vec::new();
        if let Some(overlay) = picture.overlay.as_ref().filter(|_| picture.is_shaded) {
            let tinted = |&shade: &f32| tint(shade, overlay.key.tone(shade));
            let (size, shades) = match &overlay.blocks {
                Some((size, shades)) if overlay.is_in_blocks => (*size, shades),
                _ => (overlay.size, &overlay.shades),
            };
            let rgba = shades.iter().flat_map(tinted).collect();
            let is_smooth = size[0] as f64 > crop[2] - crop[0];
            self.marks.push(Mark::Raster(Raster { edges: crop, size, rgba, is_smooth }));
            bottom = self.key_with(&overlay.key, bottom, |sketch, edges, shade, tone| {
                let rgba = tint(shade, tone).into();
                let swatch = Raster { edges, size: [1, 1], rgba, is_smooth: false };
                sketch.marks.push(Mark::Raster(swatch));
            });
            if !overlay.key.is_marks {
                let [across, down] = overlay.size;
                let gathered = say!(picture_gathered, across = size[0], down = size[1]);
                let note = say!(picture_resolution, across, down);
                notes.push(note.then(overlay.is_in_blocks.then_some(gathered)));
            }
        }
        if picture.crop.iter().zip([0.0, 0.0, 1.0, 1.0]).any(|(own, all)| (own - all).abs() > 1e-3)
        {
            self.outline(crop);
            notes.push(say!(picture_crop));
        }
        self.parts(picture, crop);
        for note in notes {
            bottom =
                self.paragraph((self.left, bottom + 8), &note.to_string(), NOTE, self.room()) - 8;
        }
        bottom + 2
    }

    /// Dashes of ink on the ground's colour, which show on black and on white.
    fn outline(&mut self, [left, top, right, bottom]: [f64; 4]) {
        let points = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)];
        for (colour, dashes) in [(Colour::Ground, &[][..]), (Colour::Ink, &[5, 5][..])] {
            let stroke = Stroke { width: 1.5, colour, dashes };
            self.marks.push(Mark::Line { points: points.into(), stroke });
        }
    }

    fn parts(&mut self, picture: &Picture, [left, top, right, bottom]: [f64; 4]) {
        let side = picture.tooltips.len().isqrt();
        let [width, height] = [right - left, bottom - top].map(|length| length / side as f64);
        for (index, tooltip) in picture.tooltips.iter().enumerate() {
            self.regions.push(Region {
                left: (left + (index % side) as f64 * width) as i32,
                top: (top + (index / side) as f64 * height) as i32,
                width: width as i32,
                height: height as i32,
                tooltip: tooltip.clone(),
                patient: None,
            });
        }
    }
}

fn windowed(picture: &Picture) -> Vec<u8> {
    let Picture { range: [low, high], window, .. } = *picture;
    let gain = ((high - low) / f64::from(u16::MAX) / window.width) as f32;
    let offset = ((low - window.level) / window.width + 0.5) as f32;
    let grey = |level: u16| {
        let share = (f32::from(level) * gain + offset).clamp(0.0, 1.0);
        (255.0 * if picture.is_inverted { 1.0 - share } else { share } + 0.5) as u8
    };
    let channels = picture.levels.len() / (picture.size[0] * picture.size[1]).max(1);
    let mut rgba = Vec::with_capacity(4 * picture.levels.len() / channels.max(1));
    for pixel in picture.levels.chunks_exact(channels.max(1)) {
        rgba.extend_from_slice(&match *pixel {
            [red, green, blue] => [grey(red), grey(green), grey(blue), u8::MAX],
            _ => {
                let grey = grey(pixel[0]);
                [grey, grey, grey, u8::MAX]
            }
        });
    }
    rgba
}

/// Brighter than a palette's, since it lies on any grey.
fn tint(shade: f32, tone: Tone) -> [u8; 4] {
    let [red, green, blue] = match tone {
        Tone::Warm => [255, 106, 0],
        Tone::Cool => [0, 132, 255],
        _ => [0, 200, 170],
    };
    [red, green, blue, (255.0 * STRONGEST * shade.abs().min(1.0)) as u8]
}
