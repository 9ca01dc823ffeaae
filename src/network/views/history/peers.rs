//! This patient's codes beside the cohort's: what each adds here and there, who else has it, and their predictions.

use std::rc::Rc;

use bedside_codes::{History, Item};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{coder, history_of, own, required};
use crate::Result;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::narrate::Effect;
use crate::network::views::shares::{effect, mention};
use crate::network::{AboutCase, CaseContext, Contributions};
use crate::plot::{Chart, Drawing, Graph, Point, Ruler, Series, Style, Table, Tone};
use crate::present::{Audience, Panel};
use crate::stats::{by_size, mean, mean_and_error, spaced};
use crate::words::{Text, say};

const MOST_CODES: usize = 10;
/// Of those who have a code, so many are explained, and so many drawn.
const MOST_EXPLAINED: usize = 30;
const MOST_DRAWN: usize = 120;

/// The comparison with the cohort has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct CodePeersOptions {}

#[derive(Clone, Serialize, Tsify)]
pub struct CodePeers {
    /// The patient's ten codes that count most, the largest first.
    pub codes: Vec<SharedCode>,
    /// For each of the reference cases that passed the input check.
    pub predictions: Vec<f64>,
    #[serde(skip)]
    provenance: Provenance,
}

#[derive(Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct SharedCode {
    pub name: Text,
    /// What it adds for this patient, over all their visits.
    pub share: f64,
    /// The reference cases that have it, as places in `predictions`.
    pub patients: Vec<usize>,
    /// The mean of what it adds for them, or for 30 of them if they are more.
    pub usual: Option<f64>,
    /// That mean's standard error, if it is of a sample.
    pub error: Option<f64>,
}

impl Method for CodePeersOptions {
    type Context = CaseContext;
    type Output = CodePeers;

    fn place() -> Option<Place> {
        Place::within(Section::Peers, say!(section_peers))
    }

    fn applies(context: &CaseContext) -> Applies {
        let has_codes = |history: &History| history.visits.iter().any(|own| !own.codes.is_empty());
        match &context.reference {
            _ if !history_of(&context.case).is_some_and(has_codes) => Applies::No,
            Some(_) => Applies::Yes,
            None => Applies::Needs(say!(peers_need_cohort)),
        }
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<CodePeers> {
        let history = required(context)?;
        let found = context.contributions(&progress.part(0, 10)).await?;
        let mut distinct = Vec::new();
        for &code in history.visits.iter().flat_map(|visit| &visit.codes) {
            if !distinct.contains(&code) && coder(context).encoder.vocabulary.is_code(code) {
                distinct.push(code);
            }
        }
        let shares: Vec<_> =
            distinct.iter().map(|&code| total(code, history, &found.risk)).collect();

        let cases: Vec<_> =
            context.reference.iter().flat_map(|all| all.sound()).map(|it| it.1).collect();
        let mut standings = Vec::new();
        for (place, case) in cases.iter().enumerate() {
            let progress = progress.part(1, 10).part(place, cases.len());
            standings.push(
                case.standing(&context.network, None, Some(context.output), &progress).await?,
            );
        }
        let mut explained: Vec<Option<Rc<Contributions>>> = vec![None; cases.len()];
        let mut codes = Vec::new();
        for (rank, at) in by_size(&shares).into_iter().take(MOST_CODES).enumerate() {
            let code = distinct[at];
            let has_it =
                |history: &History| history.visits.iter().any(|own| own.codes.contains(&code));
            let patients: Vec<_> = (0..cases.len())
                .filter(|&place| history_of(cases[place]).is_some_and(has_it))
                .collect();
            let sample = spaced(MOST_EXPLAINED, patients.len());
            let mut totals = Vec::new();
            for (turn, &among) in sample.iter().enumerate() {
                let place = patients[among];
                if explained[place].is_none() {
                    let progress = progress.part(2 + rank, 2 + MOST_CODES).part(turn, sample.len());
                    let other = CaseContext::alone(
                        &context.network,
                        cases[place],
                        standings[place].clone(),
                        context.subject.clone(),
                    )?;
                    explained[place] = Some(other.contributions(&progress).await?);
                }
                let theirs = explained[place].as_deref();
                totals.extend(theirs.map(|theirs| total(code, own(cases[place]), &theirs.risk)));
            }
            let (usual, error) = mean_and_error(&totals);
            codes.push(SharedCode {
                name: coder(context).code_name(code),
                share: shares[at],
                usual: (!totals.is_empty()).then_some(usual),
                error: (totals.len() < patients.len()).then_some(error),
                patients,
            });
        }
        let predictions = standings.iter().filter_map(|own| own.predictions[own.window]).collect();
        Ok(CodePeers { codes, predictions, provenance: found.provenance.clone() })
    }

    fn provenance(&self, found: &CodePeers, _: &CaseContext) -> Vec<Provenance> {
        vec![found.provenance.clone()]
    }

    fn present(&self, found: &CodePeers, about: &AboutCase, panel: &mut Panel) {
        let mut guarded = Panel::default();
        found.tell(Audience::Public, about, &mut guarded);
        panel.of_patients_or(guarded.blocks, |panel| found.tell(Audience::Holder, about, panel));
        panel.hint(say!(peers_caution, count = MOST_EXPLAINED));
    }
}

/// What a code adds over all the visits.
fn total(code: usize, history: &History, values: &[f64]) -> f64 {
    let is_it = |item: &Item| matches!(*item, Item::Code { code: own, .. } if own == code);
    history.items().iter().zip(values).filter(|(item, _)| is_it(item)).map(|it| it.1).sum()
}

impl CodePeers {
    fn tell(&self, audience: Audience, about: &AboutCase, panel: &mut Panel) {
        panel.guide(say!(peers_shares_guide));
        panel.chart(say!(peers_shares_chart), self.shares(audience, about));
        panel.guide(say!(peers_risks_guide, are_drawn = audience.sees_patients()));
        panel.chart(say!(peers_risks_chart), self.risks(audience, about));
    }

    fn rows(&self) -> Ruler {
        Ruler::named(self.codes.iter().map(|code| code.name.clone()))
    }

    fn shares(&self, audience: Audience, about: &AboutCase) -> Chart {
        let in_points = effect(about) == Effect::Points;
        let scale = if in_points { 100.0 } else { 1.0 };
        let mut own = Series::new(say!(reasons_this_patient), Style::Markers, Tone::Nth(1), []);
        let mut others = Series::new(say!(peers_usual), Style::Markers, Tone::Nth(0), []);
        let mut rows = Vec::new();
        for (row, code) in self.codes.iter().enumerate() {
            let point = |series: &Series, share: f64, offset: f64| {
                let label = say!(plot_label_and_detail, label = &code.name, detail = &series.name);
                Point::at(scale * share, row as f64 + offset).saying(mention(label, share, about))
            };
            own.points.push(point(&own, code.share, -0.12));
            let usual = code.usual.filter(|_| audience.allows(code.patients.len()));
            others.points.extend(usual.map(|usual| point(&others, usual, 0.12)));
            let told = match (usual, code.error) {
                (Some(usual), Some(error)) => {
                    say!(
                        peers_estimate,
                        figure = effect(about).text(usual),
                        error = effect(about).error(error)
                    )
                }
                (Some(usual), None) => effect(about).text(usual),
                (None, _) => absent(audience),
            };
            rows.push(vec![code.name.clone(), effect(about).text(code.share), told]);
        }
        let label = if in_points {
            say!(local_fit_axis_points, noun = about.noun())
        } else {
            say!(local_fit_axis_change, noun = about.noun())
        };
        let told = |row: &Vec<Text>| {
            say!(peers_shares_summary, code = &row[0], own = &row[1], usual = &row[2])
        };
        Chart {
            title: say!(
                cohort_chart_title,
                title = say!(peers_shares_chart),
                subject = about.predicted()
            ),
            summary: Text::sentences(rows.iter().take(3).map(told)),
            caption: say!(peers_shares_guide),
            table: Table::new([say!(peers_code), own.name.clone(), others.name.clone()], rows),
            drawing: Drawing::graph(Graph::new(
                Ruler::from_zero(label),
                self.rows(),
                vec![own, others],
            )),
        }
    }

    fn risks(&self, audience: Audience, about: &AboutCase) -> Chart {
        let all = self.predictions.len();
        let mut dots = Series::new(say!(peers_each), Style::Dots, Tone::Faint, []);
        let mut with = Series::new(say!(peers_with), Style::Markers, Tone::Nth(0), []);
        let mut without = Series::new(say!(peers_without), Style::Markers, Tone::Nth(2), []);
        let mut rows = Vec::new();
        for (row, code) in self.codes.iter().enumerate() {
            let count = code.patients.len();
            // Either side would give the other away, with the cohort's own size and average.
            let is_told = [count, all - count].into_iter().all(|own| audience.allows(own));
            let mut cells = vec![code.name.clone(), audience.count(count)];
            if audience.allows(count) && !is_told {
                cells[1] = say!(count_withheld);
            }
            for (series, has_it) in [(&mut with, true), (&mut without, false)] {
                let places =
                    (0..all).filter(|place| code.patients.binary_search(place).is_ok() == has_it);
                let average = mean(places.map(|place| self.predictions[place]));
                if !is_told || average.is_nan() {
                    cells.push(absent(audience));
                    continue;
                }
                let label = say!(plot_label_and_detail, label = &code.name, detail = &series.name);
                let tooltip = say!(plot_branch, label, figure = about.figure(average));
                series.points.push(Point::at(average, row as f64).saying(tooltip));
                cells.push(about.figure(average));
            }
            rows.push(cells);
            for among in spaced(if audience.sees_patients() { MOST_DRAWN } else { 0 }, count) {
                let (patient, prediction) =
                    (code.patients[among], self.predictions[code.patients[among]]);
                // By the golden ratio, so that neighbours lie apart.
                let offset = 0.6 * ((among as f64 * 0.618).fract() - 0.5);
                let tooltip =
                    say!(peers_dot, number = patient + 1, figure = about.figure(prediction));
                let point = Point::at(prediction, row as f64 + offset).saying(tooltip);
                dots.points.push(Point { patient: Some(patient), ..point });
            }
        }
        let columns =
            [say!(peers_code), say!(peers_count), with.name.clone(), without.name.clone()];
        let ends = [-0.5, self.codes.len() as f64 - 0.5].map(|row| (about.prediction, row));
        let own = Series::through(say!(reasons_this_patient), Style::Dashed, Tone::Nth(1), ends);
        let series = [dots, own, without, with].into_iter().filter(|own| !own.points.is_empty());
        let x = Ruler::predicted(&about.schema, about.output);
        let told = |row: &Vec<Text>| {
            say!(
                peers_risks_summary,
                code = &row[0],
                count = &row[1],
                with = &row[2],
                without = &row[3]
            )
        };
        Chart {
            title: say!(
                cohort_chart_title,
                title = say!(peers_risks_chart),
                subject = about.predicted()
            ),
            summary: Text::sentences(rows.iter().take(3).map(told)),
            caption: say!(peers_risks_guide, are_drawn = audience.sees_patients()),
            table: Table::new(columns, rows),
            drawing: Drawing::graph(Graph::new(x, self.rows(), series.collect())),
        }
    }
}

/// In place of an average of nobody, or of too few.
fn absent(audience: Audience) -> Text {
    if audience.sees_patients() { say!(peers_nobody) } else { say!(count_withheld) }
}
