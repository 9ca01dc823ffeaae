//! The input check's last step: whether a case is like the reference cases.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use bedside_recording::usual::{Aspect, Oddity, Summary, Usual};
use ndarray::Array1;
use serde::{Deserialize, Serialize};

use super::fault::{asking, notice};
use super::{Case, Cases, Item, Network, Window};
use crate::Result;
use crate::records::{Answers, Question};
use crate::stats::{Distribution, spaced};
use crate::words::{Text, say};

const QUESTION: &str = "unfamiliar";
const SHOW: &str = "show";
/// More would add time, and no precision that matters.
const MOST_CASES: usize = 500;
/// Fewer histories, texts or sequences say too little of what is usual.
const FEWEST_CASES: usize = 20;
/// How many times longer or shorter than nearly all of them a case may be.
const FAR: f64 = 3.0;
/// One or two new codes are a rare illness, and no sign of another kind of record.
const FEWEST_NEW: usize = 4;

fn summary(network: &Network, window: &Window) -> Summary {
    Summary::new(&network.form.planar(&window.inputs[network.input]), &network.form.extent)
}

/// What the reference cases are like, on the whole.
#[derive(Clone, Serialize, Deserialize)]
pub enum Familiar {
    Recordings(Usual),
    Items(Rc<UsualItems>),
}

#[derive(Serialize, Deserialize)]
pub struct UsualItems {
    cases: usize,
    /// The 5th and 95th percentiles of how many items a case has.
    counts: [f64; 2],
    /// The key of every item. A rare one could point to a patient, so a hand-over page has none.
    #[serde(skip)]
    seen: HashSet<String>,
    /// The share of items that only their own case has, which is how many of a new case's would be new.
    novelty: f64,
}

impl Familiar {
    pub fn cases(&self) -> usize {
        match self {
            Self::Recordings(usual) => usual.cases,
            Self::Items(usual) => usual.cases,
        }
    }

    /// Adds a notice to a history, a text or a sequence that is unlike them.
    pub fn warn(&self, case: &mut Case) {
        let Self::Items(usual) = self else { return };
        for window in case.windows.iter_mut().filter(|own| own.blocker().is_none()) {
            window.findings.extend(usual.oddity(&window.items).map(notice));
        }
    }
}

impl UsualItems {
    fn new(windows: &[&Window]) -> Option<Self> {
        let mut cases_with: HashMap<&str, usize> = HashMap::new();
        for window in windows {
            let keys: HashSet<_> = window.items.iter().map(|own| own.key.as_str()).collect();
            keys.into_iter().for_each(|key| *cases_with.entry(key).or_default() += 1);
        }
        let items = || windows.iter().flat_map(|own| &own.items);
        let lone = items().filter(|own| cases_with[own.key.as_str()] == 1).count();
        let counts = Array1::from_iter(windows.iter().map(|own| own.items.len() as f64));
        let counts = Distribution::new(counts.view());
        (windows.len() >= FEWEST_CASES).then(|| Self {
            cases: windows.len(),
            counts: [0.05, 0.95].map(|share| counts.quantile(share).round()),
            seen: cases_with.keys().map(|&key| key.to_owned()).collect(),
            novelty: lone as f64 / items().count().max(1) as f64,
        })
    }

    fn oddity(&self, items: &[Item]) -> Option<Text> {
        let (count, [low, high]) = (items.len(), self.counts);
        let new = items.iter().filter(|own| !self.seen.contains(&own.key)).count();
        let are_new = new >= FEWEST_NEW && new as f64 / count as f64 > 0.5 + self.novelty / 2.0;
        let how = if count as f64 > FAR * high || FAR * (count as f64) < low {
            let (is_higher, low, high) = (count as f64 > high, low as usize, high as usize);
            say!(unfamiliar_count, is_higher, count, low, high)
        } else if are_new && !self.seen.is_empty() {
            say!(unfamiliar_new, new, count)
        } else {
            return None;
        };
        Some(say!(unfamiliar_case, count = self.cases).then(how))
    }
}

impl Cases {
    /// What they are like, if there are enough of them. Each counts once, however long it is.
    pub fn usual(&self, network: &Network) -> Option<Familiar> {
        let firsts = self.all.iter().filter_map(|case| case.sound_windows().next());
        let firsts: Vec<_> = firsts.map(|own| own.1).collect();
        if network.has_items() {
            return UsualItems::new(&firsts).map(|own| Familiar::Items(Rc::new(own)));
        }
        let chosen = spaced(MOST_CASES, firsts.len()).into_iter();
        let summaries: Vec<_> = chosen.map(|place| summary(network, firsts[place])).collect();
        Usual::new(&summaries).map(Familiar::Recordings)
    }

    /// Withholds each window that is unlike `usual`, until someone asks to see it all the same.
    /// Input that came prepared is a program's own, and gets only a notice.
    pub fn compare(
        &mut self,
        network: &Network,
        usual: &Familiar,
        answers: &Answers,
    ) -> Result<()> {
        for case in self.all.iter_mut().map(Rc::make_mut) {
            let Familiar::Recordings(usual) = usual else {
                usual.warn(case);
                continue;
            };
            let count = case.windows.len();
            let mut odd = Vec::new();
            for window in case.windows.iter_mut().filter(|own| own.blocker().is_none()) {
                if let Some(oddity) = usual.oddity(&summary(network, window)) {
                    odd.push((window, unlike(network, usual, oddity)));
                }
            }
            let Some((_, text)) = odd.first() else { continue };
            let choices = [(SHOW, say!(unfamiliar_show))];
            let question = Question::new(QUESTION.to_owned(), text.clone(), choices);
            if case.is_prepared || question.answer(answers)?.is_some() {
                odd.into_iter().for_each(|(window, text)| window.findings.push(notice(text)));
            } else if odd.len() == count {
                case.findings.push(asking(question));
            } else {
                odd.into_iter().for_each(|own| own.0.findings.push(asking(question.clone())));
            }
        }
        Ok(())
    }
}

fn unlike(network: &Network, usual: &Usual, Oddity { aspect, is_higher }: Oddity) -> Text {
    let is_image = network.is_of_images();
    let how = match (aspect, is_image) {
        (Aspect::Level, true) => say!(unfamiliar_brightness, is_higher),
        (Aspect::Level, false) => say!(unfamiliar_offset),
        (Aspect::Spread, true) => say!(unfamiliar_contrast, is_higher),
        (Aspect::Spread, false) => say!(unfamiliar_amplitude, is_higher),
        (Aspect::Roughness, _) => say!(unfamiliar_roughness, is_higher),
        (Aspect::Pattern, _) => say!(unfamiliar_pattern, is_image),
    };
    say!(unfamiliar, is_image, count = usual.cases).then(how)
}
