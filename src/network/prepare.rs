//! From one recording to the windows that a network scores, with what the input check finds.
//! Whatever neither the file nor the card says is a question.

use std::borrow::Cow;

use bedside_recording::prepare::{
    Fit, LEADS, Resampling, Resize, SignalSteps, are_placeholders, conversion, extremes, lead,
    picture,
};
use bedside_recording::{Error as Misfit, Image, Recording, Signal};

use super::fault::{asking, notice, of_faults, unread, withholding};
use super::steps::{resampled, resized, spelt};
use super::{Network, Window};
use crate::records::{Answers, Finding, Question};
use crate::schema::InputKind;
use crate::words::{Number, Text, say};
use crate::{Result, limits};

const USUAL_RATES: [u16; 11] = [100, 125, 128, 200, 250, 256, 360, 400, 500, 512, 1000];
const RESAMPLINGS: [Resampling; 3] =
    [Resampling::Polyphase, Resampling::Fourier, Resampling::Linear];
const RESIZINGS: [Resize; 3] = [Resize::Stretch, Resize::Centre, Resize::Pad];

pub struct Preparation<'a> {
    network: &'a Network,
    answers: &'a Answers,
    /// Of the whole recording.
    pub findings: Vec<Finding>,
}

impl<'a> Preparation<'a> {
    pub fn new(network: &'a Network, answers: &'a Answers) -> Self {
        Self { network, answers, findings: Vec::new() }
    }

    /// There are none if a finding withholds the whole recording.
    pub fn windows(&mut self, recording: &Recording) -> Result<Vec<Window>> {
        if let Some(reason) = self.network.lacks() {
            return self.withhold(reason);
        }
        match (recording, self.network.form.kind) {
            (Recording::Signal(signal), InputKind::Signal) => self.of_signal(signal),
            (Recording::Image(image), InputKind::Image) => self.of_image(image),
            (_, kind) => {
                self.withhold(say!(case_other_kind, takes_image = kind == InputKind::Image))
            }
        }
    }

    fn withhold(&mut self, reason: Text) -> Result<Vec<Window>> {
        self.findings.push(withholding(reason));
        Ok(Vec::new())
    }

    /// Which of `choices` was taken. Each is a value and its label. `None` while the question is open.
    fn ask(&mut self, id: &str, text: Text, choices: &[(String, Text)]) -> Result<Option<usize>> {
        let listed = choices.iter().map(|(value, label)| (value.as_str(), label.clone()));
        let question = Question::new(id.to_owned(), text, listed);
        let answer = question.answer(self.answers)?;
        if answer.is_none() {
            self.findings.push(asking(question));
        }
        Ok(choices.iter().position(|choice| Some(choice.0.as_str()) == answer))
    }

    fn of_signal(&mut self, signal: &Signal) -> Result<Vec<Window>> {
        let network = self.network;
        let mut steps = network.card().signal_steps(&network.form);
        let mut names = Vec::new();
        let own: Vec<_> = signal.channels.iter().map(|own| own.name.as_str()).collect();
        match unmatched(signal, &steps) {
            None => {}
            Some(_) if own.len() == steps.channels.len() && are_placeholders(&own) => {
                names = self.names()?;
            }
            Some(misfit) => {
                let text = unread(&misfit).text();
                steps.derive_limb_leads = true;
                // No answer about its rate or unit would mend it.
                if unmatched(signal, &steps).is_some() {
                    return self.withhold(text);
                }
                let choices = [("yes".to_owned(), say!(case_derive_choice))];
                self.ask("deriveLimbLeads", text.then(say!(case_ask_derive)), &choices)?;
            }
        }
        let signal = self.completed(signal, &names)?;
        if !self.findings.is_empty() {
            return Ok(Vec::new());
        }
        if steps.derive_limb_leads != network.card().derive_limb_leads {
            self.findings.push(notice(say!(case_derived_by_answer)));
        }
        let mut fit = Fit::new(&signal, &steps);
        if let (Err(misfit @ Misfit::WrongRate { .. }), None) = (&fit, steps.resampling) {
            let text = unread(misfit).text().then(say!(case_ask_resampling));
            let choices = RESAMPLINGS.map(|how| (spelt(&how), resampled(how)));
            let Some(place) = self.ask("resampling", text, &choices)? else {
                return Ok(Vec::new());
            };
            self.findings.push(notice(say!(case_resampled_by_answer)));
            steps.resampling = Some(RESAMPLINGS[place]);
            fit = Fit::new(&signal, &steps);
        }
        let fit = match fit {
            Ok(fit) => fit,
            Err(misfit) => return self.withhold(unread(&misfit).text()),
        };
        limits::PREPARED_VALUES.check_product(&[
            fit.windows(),
            steps.samples,
            steps.channels.len(),
        ])?;
        let seconds = |samples: usize| Number::rounded(samples as f64 / steps.hz, 4);
        let (found, taken) = (seconds(fit.length()), seconds(steps.samples));
        // The graph has another recording's length, which must not decide how this one is cut.
        if network.is_free && fit.length().abs_diff(steps.samples) > 1 {
            return self.withhold(say!(case_other_free_length, found, taken));
        }
        if fit.length() < steps.samples {
            self.findings.push(notice(say!(case_padded, found, taken)));
        } else if fit.length() > steps.samples && fit.windows() == 1 {
            let period = super::period(&fit.seconds(0));
            self.findings.push(notice(say!(case_cropped, found, period)));
        }
        let window = |place: usize| {
            let mut findings = of_faults(&fit.faults(&signal, place), &steps.channels);
            let mut window = match fit.window(&signal, place) {
                Ok(own) => {
                    Window { start: own.start, ..Window::new(network, own.values, own.trace) }
                }
                Err(misfit) => {
                    findings
                        .extend(findings.is_empty().then(|| withholding(unread(&misfit).text())));
                    Window::default()
                }
            };
            window.seconds = Some(fit.seconds(place));
            Window { findings, ..window }
        };
        Ok((0..fit.windows()).map(window).collect())
    }

    /// With the names, rate and unit that someone has vouched for, where the file has none.
    fn completed<'s>(&mut self, signal: &'s Signal, names: &[String]) -> Result<Cow<'s, Signal>> {
        let card = self.network.card();
        let channels = &signal.channels;
        let mut hz = None;
        if let Some(channel) = channels.iter().find(|own| own.hz.is_none()) {
            hz = self.rate(channel.samples.len())?;
        }
        let mut unit = None;
        if let Some(own) = &card.unit
            && channels.iter().all(|own| own.unit.is_none())
        {
            let is_voltage = conversion(own, "mV").is_some();
            let units = if is_voltage { vec!["mV", "uV", "V"] } else { vec![own.as_str()] };
            let choice = |unit: &&str| (unit.to_string(), Text::verbatim(unit.replace("uV", "µV")));
            let choices: Vec<_> = units.iter().map(choice).collect();
            unit = self.ask("unit", say!(case_ask_unit), &choices)?.map(|place| units[place]);
        }
        let mut signal = Cow::Borrowed(signal);
        if !names.is_empty() || hz.is_some() || unit.is_some() {
            signal.to_mut().assume(names, hz, unit);
        }
        Ok(signal)
    }

    fn names(&mut self) -> Result<Vec<String>> {
        let models = &self.network.card().channels;
        let mut orders = vec![("model", models.clone())];
        let is_standard = models.iter().map(|name| lead(name)).eq(LEADS.map(Some));
        if models.len() == LEADS.len()
            && models.iter().all(|own| lead(own).is_some())
            && !is_standard
        {
            orders.push(("standard", LEADS.map(str::to_owned).into()));
        }
        let choice = |(value, names): &(&str, Vec<String>)| {
            (value.to_string(), Text::commas(names.iter().map(Text::verbatim)))
        };
        let choices: Vec<_> = orders.iter().map(choice).collect();
        let place =
            self.ask("channels", say!(case_ask_channels, count = models.len()), &choices)?;
        Ok(place.map(|place| orders.swap_remove(place).1).unwrap_or_default())
    }

    fn rate(&mut self, samples: usize) -> Result<Option<f64>> {
        let models = self.network.card().hz;
        // The rate at which the recording would just fill the model's input.
        let filling = models.map(|hz| hz * samples as f64 / self.network.form.points() as f64);
        let filling = filling.filter(|hz| hz.fract() == 0.0 && *hz <= 2000.0);
        let mut rates = Vec::new();
        for hz in models.into_iter().chain(filling).chain(USUAL_RATES.map(f64::from)) {
            if !rates.contains(&hz) {
                rates.push(hz);
            }
        }
        let choice = |&hz: &f64| (crate::format::number::exact(hz), rate_choice(hz, samples));
        let choices: Vec<_> = rates.iter().map(choice).collect();
        Ok(self.ask("hz", say!(case_ask_rate), &choices)?.map(|place| rates[place]))
    }

    fn of_image(&mut self, image: &Image) -> Result<Vec<Window>> {
        let network = self.network;
        let mut steps = network.card().image_steps(&network.form);
        // Twelve bits are often saved as sixteen, and each author's code treats them in its own way.
        let ([_, highest], [black, white]) = (extremes(&image.values), image.range);
        let is_dim = black == 0.0 && white > 255.0 && highest > 0.0 && highest <= white / 4.0;
        if is_dim && image.window.is_none() && network.card().levels.is_none() {
            let [highest, white] = [highest, white].map(|own| Number::rounded(own.into(), 10));
            return self.withhold(say!(case_dim, highest, white));
        }
        let mut prepared = picture(image, &steps);
        if let (Err(misfit @ Misfit::WrongSize { .. }), None) = (&prepared, steps.resize) {
            let text = unread(misfit).text().then(say!(case_ask_resize));
            let choices = RESIZINGS.map(|how| (spelt(&how), resized(how)));
            let Some(place) = self.ask("resize", text, &choices)? else { return Ok(Vec::new()) };
            self.findings.push(notice(say!(case_resized_by_answer)));
            steps.resize = Some(RESIZINGS[place]);
            prepared = picture(image, &steps);
        }
        match prepared {
            Ok(own) if own.shades.chunks(network.form.points()).all(is_level) => {
                self.withhold(say!(case_blank))
            }
            Ok(own) => Ok(vec![Window {
                crop: Some(own.region),
                ..Window::new(network, own.values, own.shades)
            }]),
            Err(misfit) => self.withhold(unread(&misfit).text()),
        }
    }
}

/// Why a signal's channels cannot be the model's.
fn unmatched(signal: &Signal, steps: &SignalSteps) -> Option<Misfit> {
    use Misfit::*;
    let is_of_channels = |misfit: &Misfit| {
        matches!(misfit, NoNames | ChannelCount { .. } | MissingChannels(_) | RepeatedChannel(_))
    };
    Fit::new(signal, steps).err().filter(is_of_channels)
}

pub fn is_level(values: &[f32]) -> bool {
    values.iter().all(|&value| value == values[0])
}

/// A rate that is no higher is told by the minutes between samples.
pub(super) const SLOW_HZ: f64 = 1.0 / 60.0;

/// Those minutes, and the hours that so many samples last.
pub(super) fn slow_rate(hz: f64, samples: usize) -> [Number; 2] {
    [1.0 / hz / 60.0, samples as f64 / hz / 3600.0].map(|it| Number::rounded(it, 4))
}

/// A rate, and how long so many samples then last.
pub(crate) fn rate_choice(hz: f64, samples: usize) -> Text {
    let seconds = samples as f64 / hz;
    if hz <= SLOW_HZ {
        let [minutes, hours] = slow_rate(hz, samples);
        return say!(case_slow_rate_choice, minutes, hours);
    }
    say!(case_rate_choice, hz = Number::exact(hz), seconds = Number::rounded(seconds, 3))
}
