//! What the model says with a code removed, added or moved. The patient's own result stays as it is.

use bedside_codes::{Edit, History};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{coder, required};
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::model::Scale;
use crate::network::visits::{VisitsCoder, visit_name};
use crate::network::{AboutCase, CaseContext, Content};
use crate::plot::Table;
use crate::present::Panel;
use crate::stats::by_size;
use crate::words::{Number, Text, say};
use crate::{Error, Result};

const MOST_MATCHES: usize = 6;
/// Each costs a run of the network.
const MOST_CHANGES: usize = 200;

/// The options of changing a history.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
#[tsify(missing_as_null)]
pub struct EditedHistoryOptions {
    /// Changes that are made in turn, each of one or more edits. The result's offers have theirs.
    #[tsify(type = "HistoryEdit[][]")]
    pub tried: Vec<Vec<Edit>>,
    /// The visit whose codes are offered, from 0. Default: the one with the largest share.
    pub visit: Option<usize>,
    /// A code, or words of its name. Those that match are offered for adding.
    pub search: String,
}

#[derive(Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct EditedHistory {
    /// With every change.
    pub prediction: f64,
    /// Each change, with those before it.
    pub steps: Vec<HistoryTrial>,
    /// Every visit's name.
    pub visits: Vec<Text>,
    /// The one that the offers are for.
    pub visit: usize,
    pub codes: Vec<OfferedCode>,
    pub measures: Vec<OfferedMeasure>,
    /// A model may take only measures.
    pub takes_codes: bool,
    /// The first of the codes that match the search.
    pub matches: Vec<HistoryTrial>,
    /// How many others do.
    pub unlisted: usize,
}

/// A change, and what the model then predicts.
#[derive(Clone, Serialize, Tsify)]
pub struct HistoryTrial {
    pub name: Text,
    #[tsify(type = "HistoryEdit[]")]
    pub edits: Vec<Edit>,
    pub prediction: f64,
    pub figure: Text,
}

#[derive(Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct OfferedCode {
    /// Its place in the vocabulary.
    pub code: usize,
    /// At this visit.
    pub removed: HistoryTrial,
    /// At every visit, if another has it too.
    pub everywhere: Option<HistoryTrial>,
}

#[derive(Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct OfferedMeasure {
    /// Its place among the card's.
    pub measure: usize,
    pub name: Text,
    pub value: Option<f64>,
}

impl Method for EditedHistoryOptions {
    type Context = CaseContext;
    type Output = EditedHistory;

    fn place() -> Option<Place> {
        Place::within(Section::WhatIf, say!(section_what_if))
    }

    fn applies(context: &CaseContext) -> Applies {
        super::applies(context)
    }

    fn is_reported(&self) -> bool {
        !self.tried.is_empty()
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<EditedHistory> {
        let mut history = required(context)?.clone();
        let coder = coder(context);
        let count = history.visits.len();
        let visit = match self.visit {
            Some(visit) => visit,
            None => {
                let found = context.contributions(&progress.part(0, 4)).await?;
                by_size(&found.risk).first().map_or(0, |&item| history.items()[item].visit())
            }
        };
        if visit >= count {
            return Err(Error::Argument(format!("visit must be below {count}.")));
        }
        if self.tried.len() > MOST_CHANGES {
            return Err(Error::Argument(format!("tried may have at most {MOST_CHANGES} changes.")));
        }
        let mut steps = Vec::new();
        for (place, edits) in self.tried.iter().enumerate() {
            let changed = edited(&history, edits, coder)?;
            let name = described(edits, &history, coder);
            let progress = progress.part(1, 4).part(place, self.tried.len());
            steps.push(trial(name, edits.clone(), &history, context, &progress).await?);
            history = changed;
        }

        let here = &history.visits[visit];
        let mut codes = Vec::new();
        for (place, &code) in here.codes.iter().enumerate() {
            let progress = progress.part(2, 4).part(place, here.codes.len());
            let name = coder.code_name(code);
            let has_it = |&visit: &usize| history.visits[visit].codes.contains(&code);
            let all: Vec<_> =
                (0..count).filter(has_it).map(|visit| Edit::Remove { visit, code }).collect();
            let one = vec![Edit::Remove { visit, code }];
            let removed = trial(name.clone(), one, &history, context, &progress.part(0, 2)).await?;
            let everywhere = match all.len() {
                1 => None,
                _ => Some(trial(name, all, &history, context, &progress.part(1, 2)).await?),
            };
            codes.push(OfferedCode { code, removed, everywhere });
        }
        let mut found = matching(&self.search, coder);
        found.retain(|code| !here.codes.contains(code));
        let mut matches = Vec::new();
        for (place, &code) in found.iter().take(MOST_MATCHES).enumerate() {
            let progress = progress.part(3, 4).part(place, MOST_MATCHES);
            let edits = vec![Edit::Add { visit, code }];
            matches.push(trial(coder.code_name(code), edits, &history, context, &progress).await?);
        }
        let offered = |measure| OfferedMeasure {
            measure,
            name: measure_name(measure, coder),
            value: here.value(measure),
        };
        Ok(EditedHistory {
            prediction: steps.last().map_or(context.prediction, |step| step.prediction),
            steps,
            visits: (0..count).map(|place| visit_name(&history, place).capitalised()).collect(),
            visit,
            codes,
            measures: (0..coder.encoder.steps.history.measures.len()).map(offered).collect(),
            takes_codes: coder.encoder.vocabulary.codes().next().is_some(),
            unlisted: found.len() - matches.len(),
            matches,
        })
    }

    fn provenance(&self, _: &EditedHistory, context: &CaseContext) -> Vec<Provenance> {
        let own = context.network.provenance(say!(edited_method));
        vec![Provenance { scale: Scale::Response, ..own }]
    }

    fn present(&self, found: &EditedHistory, about: &AboutCase, panel: &mut Panel) {
        if found.steps.is_empty() {
            return;
        }
        let [now, changed] = [about.prediction, found.prediction].map(|own| about.figure(own));
        panel.heading(say!(what_if_heading, now, changed));
        let rows = found.steps.iter().map(|step| vec![step.name.clone(), step.figure.clone()]);
        panel.table(
            say!(edited_table),
            Table::new([say!(edited_change), about.noun().heading()], rows),
        );
        panel.hint(say!(edited_caution));
    }
}

async fn trial(
    name: Text,
    edits: Vec<Edit>,
    history: &History,
    context: &CaseContext,
    progress: &Progress,
) -> Result<HistoryTrial> {
    let changed = Content::History(edited(history, &edits, coder(context))?);
    let prediction = context.predict_content(&changed, progress).await?;
    Ok(HistoryTrial { name, edits, prediction, figure: context.subject.figure(prediction) })
}

fn edited(history: &History, edits: &[Edit], coder: &VisitsCoder) -> Result<History> {
    let encoder = &coder.encoder;
    let refused =
        |why: &dyn std::fmt::Display| Error::Argument(format!("An edit is wrong: {why}."));
    for &edit in edits {
        match edit {
            Edit::Add { code, .. } if !encoder.vocabulary.is_code(code) => {
                return Err(refused(&"the vocabulary has no such code"));
            }
            Edit::Measure { measure, value, .. } => {
                let card = encoder.steps.history.measures.get(measure);
                let card = card.ok_or_else(|| refused(&"the card has no such measure"))?;
                if let Some((value, [low, high])) = value.zip(card.range)
                    && !(low..=high).contains(&value)
                {
                    let (label, [low, high]) = (card.shown(), [low, high].map(Number::exact));
                    return Err(Error::Refused(say!(edited_impossible, label, low, high)));
                }
            }
            _ => {}
        }
    }
    history.edited(edits).map_err(|error| refused(&error))
}

/// Of edits that are known to be sound.
fn described(edits: &[Edit], history: &History, coder: &VisitsCoder) -> Text {
    if let [Edit::Remove { code, .. }, _, ..] = *edits
        && edits.iter().all(|edit| matches!(*edit, Edit::Remove { code: own, .. } if own == code))
    {
        return say!(edited_everywhere, code = coder.code_name(code), count = edits.len());
    }
    let when = |visit| visit_name(history, visit);
    Text::semicolons(edits.iter().map(|&edit| match edit {
        Edit::Remove { visit, code } => {
            say!(edited_removed, code = coder.code_name(code), visit = when(visit))
        }
        Edit::Add { visit, code } => {
            say!(edited_added, code = coder.code_name(code), visit = when(visit))
        }
        Edit::Move { visit, code, to } => {
            say!(edited_moved, code = coder.code_name(code), from = when(visit), to = when(to))
        }
        Edit::Measure { visit, measure, value } => {
            let value =
                value.map_or_else(|| say!(edited_unmeasured), |own| Number::exact(own).into());
            say!(edited_measure, label = measure_name(measure, coder), value, visit = when(visit))
        }
    }))
}

fn measure_name(measure: usize, coder: &VisitsCoder) -> Text {
    let card = &coder.encoder.steps.history.measures[measure];
    match &card.unit {
        Some(unit) => say!(plot_label_and_unit, label = card.shown(), unit),
        None => Text::verbatim(card.shown()),
    }
}

/// The codes that begin so, and then those with every word in their own name or in a group's above them.
fn matching(search: &str, coder: &VisitsCoder) -> Vec<usize> {
    let (vocabulary, tree) = (&coder.encoder.vocabulary, &coder.encoder.tree);
    let plain = |text: &str| text.trim().replace('.', "").to_lowercase();
    let search = plain(search);
    if search.is_empty() {
        return Vec::new();
    }
    let names = |node: usize| {
        let name = plain(&tree.nodes[node].name);
        search.split_whitespace().all(|word| name.contains(word))
    };
    let named: Vec<_> = (0..tree.nodes.len()).map(names).collect();
    let mut ranks = [Vec::new(), Vec::new(), Vec::new()];
    for code in vocabulary.codes() {
        if plain(&vocabulary.written(code)).starts_with(&search) {
            ranks[0].push(code);
        } else if named[tree.place(code)] {
            ranks[1].push(code);
        } else if tree.ancestors(tree.place(code)).any(|node| named[node]) {
            ranks[2].push(code);
        }
    }
    ranks.concat()
}
