//! Reading a network's files again after a change: the model and its card, then the cases.

use std::rc::Rc;

use super::scores::Reference;
use super::{Opened, refusal};
use crate::format::is_data;
use crate::network::read::ModelFile;
use crate::network::{
    Cases, Contents, DeclaredInput, Network, fold, is_recording, is_table, kind_of_cases,
    lacks_companion, marked,
};
use crate::schema::{Card, CardProblem, InputCard};
use crate::words::say;
use crate::workspace::{File, RIVAL_SLOTS, Slot, Workspace};
use crate::{Error, Result};

impl Workspace {
    /// After a new model or card. A model that opens as a table's stays one, unless its card has an `input`.
    pub(in crate::workspace) fn refresh_either_kind(&mut self, changed: Slot) -> Result<()> {
        let known = self.network.take();
        let Some(file) = self.files.get(&Slot::Model).cloned() else {
            return self.refresh_tabular(changed);
        };
        let has_axes = |own: &Opened| own.declared.iter().any(DeclaredInput::has_time_or_space);
        let files = file.held();
        let parsed = || ModelFile::parse(&files, "").ok().flatten();
        let is_known = known.as_ref().is_some_and(|own| own.digest == file.digest && has_axes(own));
        let is_network = is_known || (self.card_has_input() && parsed().is_some());
        if !is_network {
            let read = self.refresh_tabular(changed);
            let is_only_data = || file.all().all(|own| is_data(&own.name));
            if read.is_ok()
                || !(is_only_data() || parsed().is_some_and(|own| own.seems_for_recordings()))
            {
                return read;
            }
        }
        (self.model, self.explainer, self.record) = (None, None, None);
        (self.cohort, self.cohort_file, self.second_cohort) = (None, None, None);
        self.rivals.iter_mut().for_each(|rival| rival.model = None);
        self.network = Some(known.unwrap_or_default());
        self.refresh_network(Slot::Model)
    }

    fn card_has_input(&self) -> bool {
        // A large tabular card is not parsed twice.
        let may_have = |file: &&File| crate::format::text(&file.bytes).contains("\"input\"");
        let file = self.files.get(&Slot::Card).filter(may_have);
        file.is_some_and(|file| Card::read(&file.bytes).is_ok_and(|card| card.input.is_some()))
    }

    // Hand-over pages are cut here: see scripts/wasm/parts.js.
    #[inline(never)]
    pub(in crate::workspace) fn refresh_network(&mut self, changed: Slot) -> Result<()> {
        let mut opened = Opened::clone(self.opened()?);
        let is_of_model = matches!(changed, Slot::Model | Slot::Card | Slot::Vocabulary);
        // A card only bears on whether a table is a signal.
        let is_stale = |slot: Slot, contents: &Option<Rc<Contents>>| {
            let has_recordings = |file: &File| file.held().into_iter().any(is_recording);
            let is_settled =
                || contents.is_some() && self.files.get(&slot).is_some_and(has_recordings);
            changed == slot || (is_of_model && !is_settled())
        };
        let is_record_stale = is_stale(Slot::Record, &opened.record_contents);
        let is_cohort_stale = is_stale(Slot::Cohort, &opened.cohort_contents);
        if is_record_stale {
            opened.record_contents = self.contents(Slot::Record, &mut opened);
        }
        if is_cohort_stale {
            opened.cohort_contents = self.contents(Slot::Cohort, &mut opened);
        }
        let before = opened.network.clone();
        let has_free_length = opened.declared.iter().any(|own| own.shape.contains(&None));
        let has_items = |own: &Opened| own.network.as_ref().is_some_and(|own| own.has_items());
        let had_items = has_items(&opened);
        if self.packed.is_none() && (is_of_model || has_free_length && !had_items) {
            self.read_network(&mut opened)?;
        }
        // With no card, only the model could say how its files are to be read.
        if has_items(&opened) != had_items {
            opened.record_contents = self.contents(Slot::Record, &mut opened);
            opened.cohort_contents = self.contents(Slot::Cohort, &mut opened);
        }
        let graphs = before.as_ref().zip(opened.network.as_ref());
        let is_new = is_of_model || !graphs.is_some_and(|(a, b)| Rc::ptr_eq(&a.graph, &b.graph));
        if is_new || changed == Slot::Cohort {
            self.read_reference(&mut opened);
        }
        if is_new || matches!(changed, Slot::Record | Slot::Cohort) {
            opened.record = self.cases(Slot::Record, &mut opened);
        }
        if is_new || changed.rival().is_some() {
            self.read_rivals(&mut opened);
        }
        self.check_beside(&mut opened);
        self.network = Some(Rc::new(opened));
        Ok(())
    }

    /// Sets or clears a file's problem. One that `may_pass` does not refuse the file.
    pub(super) fn note<T>(
        &mut self,
        slot: Slot,
        read: Result<T>,
        may_pass: bool,
        opened: &mut Opened,
    ) -> Option<T> {
        opened.waiting.remove(&slot);
        opened.waiting.extend((read.is_err() && may_pass).then_some(slot));
        if let Some(file) = self.files.get_mut(&slot) {
            file.problem = read.as_ref().err().cloned();
            file.questions.clear();
        }
        read.ok()
    }

    pub(super) fn card_in_use(&self, opened: Option<&Opened>) -> Card {
        match opened.and_then(|own| own.network.as_ref()) {
            Some(network) if self.packed.is_some() => Card::clone(&network.whole_card),
            _ => self.card_or_blank().unwrap_or_default(),
        }
    }

    fn contents(&mut self, slot: Slot, opened: &mut Opened) -> Option<Rc<Contents>> {
        let file = self.files.get(&slot)?.clone();
        let files = file.held();
        let mut card = self.card_in_use(Some(opened));
        if let Some(network) = opened.network.as_ref().filter(|own| own.has_items()) {
            card.input.get_or_insert_default().kind.get_or_insert(network.form.kind);
        }
        let has_items = card.input.as_ref().is_some_and(|own| own.has_items());
        let is_only_list =
            slot == Slot::Cohort && files.len() == 1 && is_table(files[0]) && !has_items;
        let read = if is_only_list {
            Err(refusal(say!(cases_only_table)))
        } else {
            Contents::read(&files, &card)
        };
        // Until something says otherwise, a model of multi-hot visits is taken for one of signals.
        let is_unsaid = card.input.as_ref().is_none_or(|own| own.kind.is_none());
        if let Some(kind) = (is_unsaid && read.is_err()).then(|| kind_of_cases(&files)).flatten() {
            let awaited = Err(refusal(say!(cases_await_card, kind = kind.name())));
            return self.note(slot, awaited, true, opened);
        }
        let may_pass = is_only_list || (read.is_err() && lacks_companion(&files));
        self.note(slot, read, may_pass, opened).map(Rc::new)
    }

    /// With the files that were opened as its vocabulary.
    pub(in crate::workspace) fn with_vocabulary(&self, mut card: Card) -> Result<Card> {
        for file in self.files.get(&Slot::Vocabulary).iter().flat_map(|own| own.held()) {
            fold(card.input.get_or_insert_default(), file)?;
        }
        Ok(card)
    }

    /// A card that does not fit is left out, and its file says why.
    fn read_network(&mut self, opened: &mut Opened) -> Result<()> {
        let file = self.files[&Slot::Model].clone();
        let known = opened.network.take();
        opened.plain = None;
        opened.digest.clone_from(&file.digest);
        let files = file.held();
        let model = ModelFile::parse(&files, &file.digest)?;
        opened.declared = model.as_ref().map(|own| own.declared.clone()).unwrap_or_default();
        let Some(model) = self.note(Slot::Model, whole(model), true, opened) else { return Ok(()) };
        let cases = opened.record_contents.clone().or(opened.cohort_contents.clone());
        let with = |card: &Card, cases: Option<&Contents>| {
            let input = card.input.clone().unwrap_or_default();
            let known = known.as_ref().map(|own| &own.lowered);
            Network::new(model.lowered(&input, cases, known)?, card)
        };
        // Cases of a length that the model cannot take are their own file's problem.
        let with = |card: &Card| {
            with(card, cases.as_deref()).or_else(|error| match cases {
                Some(_) if model.declared.iter().any(|own| own.shape.contains(&None)) => {
                    with(card, None)
                }
                _ => Err(error),
            })
        };
        let blank = Card { format: Card::FORMAT, ..Card::default() };
        let mut network = None;
        if self.files.contains_key(&Slot::Card) {
            let card = self.card_or_blank().map(|card| {
                let folded = self.with_vocabulary(card.clone());
                self.note(Slot::Vocabulary, folded, card.input.is_none(), opened).unwrap_or(card)
            });
            match card.and_then(|card| with(&card)) {
                Err(error) if !matches!(error, Error::Card(_)) => return Err(error),
                read => network = self.note(Slot::Card, read, false, opened),
            }
        }
        if network.is_none() && self.files.contains_key(&Slot::Vocabulary) {
            // An author begins with the vocabulary, which shows what kind of input the model takes.
            let listed = match self.files.contains_key(&Slot::Card) {
                true => Err(refusal(say!(vocabulary_needs_card))),
                false => self.with_vocabulary(blank.clone()).and_then(|card| with(&card)),
            };
            network = self.note(Slot::Vocabulary, listed, true, opened);
        }
        if network.is_none() {
            network = match with(&blank) {
                Err(Error::Card(problem)) => {
                    let reason = say!(network_needs_card, reason = &problem.message);
                    self.note(Slot::Model, Err(refusal(reason)), true, opened)
                }
                read => Some(read?),
            };
        }
        opened.plain = network.as_ref().map(|own| Rc::new(Self::of_scores(&own.head, None, &[])));
        opened.network = network.map(Rc::new);
        Ok(())
    }

    fn cases(&mut self, slot: Slot, opened: &mut Opened) -> Option<Rc<Cases>> {
        let contents =
            if slot == Slot::Record { &opened.record_contents } else { &opened.cohort_contents };
        let (network, contents) = opened.network.clone().zip(contents.clone())?;
        let answers = self.answers_for(slot);
        // No case is unlike a set that it is one of.
        let digest = |slot| self.files.get(&slot).map(|file| &file.digest);
        let usual = opened.usual.as_ref().filter(|_| digest(slot) != digest(Slot::Cohort));
        let read = Cases::read(&network, &contents, &answers).and_then(|mut cases| {
            usual.map_or(Ok(()), |usual| cases.compare(&network, usual, &answers)).map(|()| cases)
        });
        let may_pass = match network.has_items() {
            true => network.lacks().is_some() && contents.recordings.is_empty(),
            false => network.card().kind.is_none() || contents.recordings.is_empty(),
        };
        let mut cases = self.note(slot, read, may_pass, opened)?;
        if let Some(chosen) = &self.files.get(&slot)?.chosen {
            cases = cases.select(chosen);
        }
        self.files.get_mut(&slot)?.questions = cases.questions();
        Some(Rc::new(cases))
    }

    fn read_reference(&mut self, opened: &mut Opened) {
        opened.reference = None;
        opened.usual.take_if(|_| self.packed.is_none());
        let Some(cases) = self.cases(Slot::Cohort, opened) else { return };
        let Some(network) = opened.network.clone() else { return };
        if cases.sound().next().is_some() {
            opened.usual = cases.usual(&network).or(opened.usual.take());
            opened.reference = Some(Rc::new(Reference::new(network, cases, &self.answered)));
        } else if let Some(file) = self.files.get_mut(&Slot::Cohort) {
            file.problem = cases
                .all
                .first()
                .and_then(|case| case.blocker())
                .map(|own| refusal(own.message.clone()));
            opened.waiting.insert(Slot::Cohort);
        }
    }

    fn read_rivals(&mut self, opened: &mut Opened) {
        let known = std::mem::take(&mut opened.rivals);
        let Some(first) = opened.network.clone() else { return };
        for slots in RIVAL_SLOTS {
            let Some(file) = self.files.get(&slots.model).cloned() else { continue };
            let files = file.held();
            let is_only_data = files.iter().all(|own| is_data(own.0));
            let parsed = ModelFile::parse(&files, &file.digest).and_then(|own| match own {
                None if !is_only_data => Err(refusal(say!(network_rival_differs))),
                _ => Ok(own),
            });
            let may_pass = parsed.is_ok();
            let Some(model) = self.note(slots.model, parsed.and_then(whole), may_pass, opened)
            else {
                continue;
            };
            let known = known.iter().find(|own| own.0 == slots.model).map(|own| &*own.1);
            let own_card = self.files.get(&slots.card).map(|file| Card::read(&file.bytes));
            let blamed = if own_card.is_some() { slots.card } else { slots.model };
            let card = own_card.unwrap_or_else(|| {
                Ok(Card { recalibration: None, ..Card::clone(&first.whole_card) })
            });
            let read = card.and_then(|card| rival(&first, &model, card, known));
            let read = self.note(blamed, read, false, opened);
            opened.rivals.extend(read.map(|own| (slots.model, Rc::new(own))));
        }
    }

    /// The files that only views read.
    fn check_beside(&mut self, opened: &mut Opened) {
        self.check_marks(opened);
        self.read_generator(opened);
    }

    fn check_marks(&mut self, opened: &mut Opened) {
        let Some(file) = self.files.get(&Slot::Marks) else { return };
        let check = |(network, cases): (&Rc<Network>, &Rc<Cases>)| match &cases.all[..] {
            _ if network.has_items() => Err(refusal(say!(marks_unfit))),
            [case] => case
                .sound_windows()
                .take(1)
                .try_for_each(|(_, window)| marked(network, case, window, &file.held()).map(drop)),
            _ => Err(refusal(say!(marks_one_case))),
        };
        let checked = opened.network.as_ref().zip(opened.record.as_ref()).map_or(Ok(()), check);
        self.note(Slot::Marks, checked, false, opened);
    }

    /// What the open network has against a card, if anything.
    pub(in crate::workspace) fn refusal_by_network(&self, card: &Card) -> Option<CardProblem> {
        let mut trial = self.clone();
        trial.files.retain(|slot, _| matches!(slot, Slot::Model | Slot::Vocabulary));
        let tried = trial.amend_card(card).and_then(|()| trial.refuse_if_unusable(Slot::Card));
        tried.err().map(CardProblem::from)
    }
}

/// It fails while the model or its weights have yet to be opened.
fn whole(model: Option<ModelFile>) -> Result<ModelFile> {
    let model = model.ok_or_else(|| refusal(say!(network_only_data)))?;
    model.lacks().map_or(Ok(model), Err)
}

/// It is given the `first` network's prepared input, so it must take the same.
fn rival(
    first: &Network,
    model: &ModelFile,
    mut card: Card,
    known: Option<&Network>,
) -> Result<Network> {
    let differs = || refusal(say!(network_rival_differs));
    let firsts = &first.whole_card;
    if card.input.is_some() && card.input != firsts.input {
        return Err(differs());
    }
    card.input.clone_from(&firsts.input);
    let sized = match first.form.extent[..] {
        _ if first.has_items() => first.card().clone(),
        [height, width] => InputCard { size: Some([height, width]), ..first.card().clone() },
        _ => InputCard { samples: Some(first.form.points()), ..first.card().clone() },
    };
    let rival = Network::new(model.lowered(&sized, None, known.map(|own| &own.lowered))?, &card)?;
    let outputs = |own: &Network| {
        own.schema.outputs.iter().map(|own| (own.quantity, own.label.clone())).collect::<Vec<_>>()
    };
    let is_alike = rival.shapes() == first.shapes() && outputs(&rival) == outputs(first);
    if is_alike { Ok(rival) } else { Err(differs()) }
}
