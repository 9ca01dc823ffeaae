//! A card's preparation, as the steps that run it and as words.

use bedside_recording::prepare::{
    Filter, ImageSteps, Layout, Levels, Normalise, Resampling, Resize, Scaling, SignalSteps,
    extremes,
};

use super::fault::{notice, size, withholding};
use super::prepare::{SLOW_HZ, slow_rate};
use super::{Coder, Form, Network};
use crate::Result;
use crate::format::json;
use crate::format::label::folded;
use crate::records::Finding;
use crate::schema::{CardProblem, InputCard, InputKind, Unscaled};
use crate::words::{Number, Text, say};

const COLOURS: [&str; 3] = ["red", "green", "blue"];
/// White is 1.
const FAR_PAST_WHITE: f32 = 8.0;

impl Form {
    fn layout(&self) -> Layout {
        if self.is_channels_last { Layout::ChannelsLast } else { Layout::ChannelsFirst }
    }
}

impl InputCard {
    fn scaling_steps(&self) -> Scaling {
        Scaling { normalise: self.normalise, mean: self.mean.clone(), std: self.std.clone() }
    }

    pub fn is_scaled(&self) -> bool {
        self.normalise.is_some() || !self.mean.is_empty() || !self.std.is_empty()
    }

    /// The keys without which a recording cannot be prepared. A `.npy` file needs none.
    pub fn lacking_keys(&self) -> Vec<&'static str> {
        // Scaling by a case's own spread undoes any unit.
        let needs_unit = matches!(self.normalise, None | Some(Normalise::Centre));
        let lacks_unit = self.channels.is_empty() && self.unit.is_none()
            || self.channels.iter().any(|name| self.unit_of(name).is_none());
        let keys: &[_] = match self.kind {
            None => &[("input.kind", true)],
            Some(InputKind::Signal) => &[
                ("input.channels", self.channels.is_empty()),
                ("input.hz", self.hz.is_none()),
                ("input.unit", needs_unit && lacks_unit),
            ],
            Some(_) => &[],
        };
        keys.iter().filter(|own| own.1).map(|own| own.0).collect()
    }

    /// Whether it has no step of preparation at all, and so is meant for input that comes prepared.
    pub fn is_only_for_arrays(&self) -> bool {
        let Self { kind, layout, samples, size, length, .. } = *self;
        let (name, others, roles) = (self.name.clone(), self.others.clone(), self.roles.clone());
        let bare =
            Self { kind, name, layout, samples, size, length, others, roles, ..Self::default() };
        kind.is_some() && *self == bare
    }

    /// Whether the card was written while the question of its scaling was open.
    pub fn lacks_scaling(&self) -> bool {
        self.scaling == Some(Unscaled::Unknown) && !self.is_scaled()
    }

    pub(super) fn signal_steps(&self, form: &Form) -> SignalSteps {
        let units = self.channels.iter().map(|name| self.unit_of(name).cloned());
        SignalSteps {
            channels: self.channels.clone(),
            aliases: self.aliases.clone().into_iter().collect(),
            derive_limb_leads: self.derive_limb_leads,
            hz: self.hz.unwrap_or_default(),
            units: units.collect::<Option<_>>().unwrap_or_default(),
            samples: form.points(),
            resampling: self.resampling,
            filters: self.filters.clone(),
            filter_first: self.filter_first,
            pad: self.pad,
            crop: self.crop.unwrap_or_default(),
            context: self.context.unwrap_or_default(),
            scaling: self.scaling_steps(),
            layout: form.layout(),
        }
    }

    pub(super) fn image_steps(&self, form: &Form) -> ImageSteps {
        ImageSteps {
            width: form.extent[1],
            height: form.extent[0],
            channels: form.channels,
            bgr: self.has_colours(COLOURS.iter().rev()),
            // A stack has had each picture's levels applied already.
            levels: match self.has_stacked_channels() {
                true => Levels::Range,
                false => self.levels.clone().unwrap_or_default(),
            },
            eight_bit: self.eight_bit,
            resize: self.resize,
            interpolation: self.interpolation.unwrap_or_default(),
            library: self.library.unwrap_or_default(),
            antialias: self.antialias,
            scaling: self.scaling_steps(),
            layout: form.layout(),
        }
    }

    fn has_colours<'a>(&self, colours: impl ExactSizeIterator<Item = &'a &'a str>) -> bool {
        let is_colour = |(name, colour): (&String, &&str)| {
            let name = folded(name);
            name == *colour || name == colour[..1]
        };
        self.channels.len() == colours.len() && self.channels.iter().zip(colours).all(is_colour)
    }

    /// Whether each channel of an image is a picture of its own, as MRI's sequences are.
    pub(super) fn has_stacked_channels(&self) -> bool {
        self.kind == Some(InputKind::Image)
            && self.channels.len() > 1
            && !self.has_colours(COLOURS.iter())
            && !self.has_colours(COLOURS.iter().rev())
    }

    /// Fails unless its lists and steps suit the model's input.
    pub(super) fn check(&self, form: &Form) -> Result<()> {
        let count = form.channels;
        let lists = [
            ("channels", self.channels.len(), false),
            ("mean", self.mean.len(), true),
            ("std", self.std.len(), true),
        ];
        for (key, given, may_be_one) in lists {
            if given != 0 && given != count && !(may_be_one && given == 1) {
                let message = say!(card_input_channel_count, key, given, count);
                return Err(CardProblem::at(&format!("input.{key}"), message).into());
            }
        }
        if form.kind == InputKind::Signal && self.lacking_keys().is_empty() {
            self.signal_steps(form).check().map_err(|error| {
                let cause = Text::english(error.to_string());
                CardProblem::at("input.filters", say!(card_input_impossible, cause))
            })?;
        }
        Ok(())
    }
}

impl Network {
    /// "12 channels, 10 s at 100 Hz"
    pub fn takes(&self) -> Text {
        if self.has_items() {
            let shape = self.lowered.declared[self.input].written();
            return self
                .whole_coder()
                .map_or_else(|_| say!(network_takes_items, shape), Coder::takes);
        }
        let count = self.form.channels;
        match (&self.form.extent[..], self.card().hz) {
            (&[height, width], _) => say!(network_takes_image, count, size = size([width, height])),
            (_, None) => say!(network_takes_samples, count, samples = self.form.points()),
            (_, Some(hz)) if hz <= SLOW_HZ => {
                let [minutes, hours] = slow_rate(hz, self.form.points());
                say!(network_takes_slow_signal, count, minutes, hours)
            }
            (_, Some(hz)) => say!(
                network_takes_signal,
                count,
                seconds = Number::rounded(self.form.points() as f64 / hz, 4),
                hz = Number::exact(hz)
            ),
        }
    }

    /// What keeps any case from being prepared. Input that comes prepared needs none of it.
    pub fn lacks(&self) -> Option<Text> {
        match self.card().kind {
            None if self.has_items() => Some(say!(case_items_need_card)),
            None => Some(say!(case_needs_card)),
            Some(_) => self.lacks_of_card(),
        }
    }

    /// The same, for the card's author.
    pub(super) fn lacks_of_card(&self) -> Option<Text> {
        let card = self.card();
        let keys = self.coder().map_or_else(|| card.lacking_keys(), Coder::lacking_keys);
        if keys.is_empty() {
            return card.lacks_scaling().then(|| say!(case_scaling_unknown));
        }
        Some(say!(case_card_lacks, kind = self.form.kind.name(), keys = Text::listed(keys)))
    }

    /// Whether input that came as an array cannot have been scaled as the card says. `shown` is the same
    /// input, with the card's mean and deviation undone.
    pub(super) fn unprepared(&self, values: &[f32], shown: &[f32]) -> Option<Finding> {
        let card = self.card();
        let are_whole = values.iter().all(|value| value.fract() == 0.0);
        let [lowest, highest] = extremes(shown);
        if self.is_of_images() && card.is_scaled() && are_whole && highest > FAR_PAST_WHITE {
            return Some(withholding(say!(case_raw_pixels)));
        }
        // Scaling by a case's own values changes nothing the second time.
        let again = Scaling { normalise: Some(card.normalise?), ..Scaling::default() };
        let again = again.apply(shown, self.form.channels, Layout::ChannelsFirst).ok()?;
        let differs =
            again.iter().zip(shown).any(|(a, b)| (a - b).abs() > 0.1 * (highest - lowest));
        differs.then(|| notice(say!(case_not_normalised)))
    }

    /// What is done to a recording, in order.
    pub fn steps(&self) -> Vec<Text> {
        if self.has_items() {
            return self.whole_coder().map(Coder::steps).unwrap_or_default();
        }
        let card = self.card();
        let names = Text::commas(card.channels.iter().map(Text::verbatim));
        let numbers =
            |list: &[f64]| Text::semicolons(list.iter().map(|&own| Number::exact(own).into()));
        let resampling = card.resampling.map(resampled);
        let (before, after) =
            if card.filter_first { (None, resampling) } else { (resampling, None) };
        let mut steps = Vec::from_iter((!names.is_empty()).then(|| say!(step_channels, names)));
        steps.extend(card.unit.as_ref().map(|unit| say!(step_unit, unit)));
        steps.extend(before.into_iter().chain(card.filters.iter().map(filtered)).chain(after));
        steps.extend(card.pad.map(|_| say!(step_pad)));
        steps.extend(card.resize.map(resized));
        steps.extend(card.normalise.map(|how| say!(step_normalise, how = spelt(&how))));
        steps.extend((!card.mean.is_empty()).then(|| say!(step_mean, mean = numbers(&card.mean))));
        steps.extend((!card.std.is_empty()).then(|| say!(step_std, std = numbers(&card.std))));
        steps
    }
}

/// As a card has it.
pub fn spelt(choice: &impl serde::Serialize) -> String {
    json::write(choice).trim_matches('"').to_owned()
}

pub fn resampled(how: Resampling) -> Text {
    say!(step_resampling, how = spelt(&how))
}

pub fn resized(how: Resize) -> Text {
    match how {
        Resize::Shorter(side) => say!(step_resize_shorter, side),
        Resize::Square(side) => say!(step_resize_square, side),
        _ => say!(step_resize, how = spelt(&how)),
    }
}

fn filtered(filter: &Filter) -> Text {
    match [filter.notch, filter.low, filter.high].map(|hz| hz.map(Number::exact)) {
        [Some(hz), ..] => say!(step_notch, hz),
        [_, Some(low), Some(high)] => say!(step_band, low, high),
        [_, Some(hz), _] => say!(step_high_pass, hz),
        [.., Some(hz)] => say!(step_low_pass, hz),
        _ => Text::default(),
    }
}
