//! The input check's last step: whether a case is like the reference cases.

use std::rc::Rc;

use bedside_recording::usual::{Aspect, Oddity, Summary, Usual};

use super::fault::{asking, notice};
use super::{Cases, Network, Window};
use crate::Result;
use crate::records::{Answers, Question};
use crate::stats::spaced;
use crate::words::{Text, say};

const QUESTION: &str = "unfamiliar";
const SHOW: &str = "show";
/// More would add time, and no precision that matters.
const MOST_CASES: usize = 500;

fn summary(network: &Network, window: &Window) -> Summary {
    Summary::new(&network.form.planar(&window.inputs[network.input]), &network.form.extent)
}

impl Cases {
    /// What they are like, if there are enough of them. Each counts once, however long it is.
    pub fn usual(&self, network: &Network) -> Option<Usual> {
        if network.has_items() {
            return None;
        }
        let firsts = self.all.iter().filter_map(|case| case.sound_windows().next());
        let firsts: Vec<_> = firsts.map(|own| own.1).collect();
        let chosen = spaced(MOST_CASES, firsts.len()).into_iter();
        Usual::new(&chosen.map(|place| summary(network, firsts[place])).collect::<Vec<_>>())
    }

    /// Withholds each window that is unlike `usual`, until someone asks to see it all the same.
    /// Input that came prepared is a program's own, and gets only a notice.
    pub fn compare(&mut self, network: &Network, usual: &Usual, answers: &Answers) -> Result<()> {
        for case in self.all.iter_mut().map(Rc::make_mut) {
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
            if case.recording.is_none() || question.answer(answers)?.is_some() {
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
