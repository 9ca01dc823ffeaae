//! Turns an image's values into shades from 0 to 1.

use super::Levels;
use super::scaling::{extremes, for_channel};
use crate::{Error, Image, Result, Voi};

impl Voi {
    fn shade(&self, value: f32) -> f32 {
        match self {
            Self::Linear([black, white]) if black >= white => f32::from(value > *black),
            Self::Linear([black, white]) => ((value - black) / (white - black)).clamp(0.0, 1.0),
            Self::Sigmoid { centre, width } => {
                1.0 / (1.0 + libm::expf(-4.0 * (value - centre) / width))
            }
            Self::Table { first, shades } => {
                shades[((value - first) as usize).min(shades.len() - 1)]
            }
        }
    }
}

impl Image {
    /// As a viewer would show it: from 0 to 1, in the order of `values`.
    pub fn shown(&self) -> Vec<f32> {
        let voi = self.own_voi().unwrap_or_else(|_| Voi::Linear(extremes(&self.values)));
        self.values.iter().map(|&value| self.upright(voi.shade(value))).collect()
    }

    /// One plane after another: the image's own, or one for each of several windows.
    pub(super) fn planes(&self, levels: &Levels) -> Result<Vec<f32>> {
        let vois = match levels {
            Levels::Shown | Levels::ShownMinMax => vec![self.own_voi()?],
            Levels::Range => vec![Voi::Linear(self.range)],
            Levels::MinMax => vec![Voi::Linear(extremes(&self.values))],
            Levels::Windows(windows) => (windows.iter())
                .map(|[centre, width]| [centre - width / 2.0, centre + width / 2.0])
                .map(|ends| Voi::Linear(ends.map(|end| end as f32)))
                .collect(),
        };
        if self.channels > 1 && vois.len() > 1 && vois.len() != self.channels {
            return Err(Error::ChannelCount { found: self.channels, expected: vois.len() });
        }
        let count = self.channels.max(vois.len());
        let mut planes = Vec::with_capacity(Self::checked_size(self.width, self.height, count)?);
        for plane in 0..count {
            let voi = for_channel(&vois, plane).ok_or(Error::BadStep("no window is given"))?;
            let values = self.values[plane % self.channels..].iter().step_by(self.channels);
            planes.extend(values.map(|&value| self.upright(voi.shade(value))));
        }
        if *levels == Levels::ShownMinMax {
            let stretch = Voi::Linear(extremes(&planes));
            planes.iter_mut().for_each(|shade| *shade = stretch.shade(*shade));
        }
        Ok(planes)
    }

    /// Whether those planes are the file's own 8 bits.
    pub(super) fn keeps_bytes(&self, levels: &Levels) -> bool {
        let whole = Voi::Linear([0.0, 255.0]);
        let is_whole = *levels == Levels::Shown && self.own_voi().is_ok_and(|voi| voi == whole);
        self.range == [0.0, 255.0] && (is_whole || *levels == Levels::Range)
    }

    fn own_voi(&self) -> Result<Voi> {
        let whole = (self.range[0] == 0.0).then_some(Voi::Linear(self.range));
        self.window.clone().or(whole).ok_or(Error::NoLevels)
    }

    fn upright(&self, shade: f32) -> f32 {
        if self.inverted { 1.0 - shade } else { shade }
    }
}

/// Several images of one size as the channels of one, such as an MRI's sequences. Each has its own
/// `levels`, so the result is to be prepared with [`Levels::Range`].
pub fn stack(images: &[&Image], levels: &Levels) -> Result<Image> {
    let &&Image { width, height, .. } = images.first().ok_or(Error::Empty)?;
    let channels = images.iter().map(|image| image.channels).sum();
    let mut values = vec![0.0; Image::checked_size(width, height, channels)?];
    let are_bytes = images.iter().all(|image| image.keeps_bytes(levels));
    let mut channel = 0;
    for (index, image) in images.iter().enumerate() {
        let (found, expected) = ([image.width, image.height], [width, height]);
        if found != expected {
            return Err(Error::WrongSize { found, expected });
        }
        let own = match levels {
            Levels::Windows(all) => {
                Levels::Windows(for_channel(all, index).into_iter().copied().collect())
            }
            shared => shared.clone(),
        };
        for plane in image.planes(&own)?.chunks(width * height) {
            for (value, shade) in values[channel..].iter_mut().step_by(channels).zip(plane) {
                *value = if are_bytes { (shade * 255.0).round() } else { *shade };
            }
            channel += 1;
        }
    }
    let stacked = Image::new(width, height, channels, values, if are_bytes { 255.0 } else { 1.0 });
    Ok(Image { transparent: images.iter().any(|image| image.transparent), ..stacked })
}
