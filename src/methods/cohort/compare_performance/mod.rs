//! How do the models compare? Several on the same patients, with each one's paired gaps from the first.

mod tables;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::evaluate::charts::{self, Plotted};
use super::evaluate::{EvaluateOptions, bootstrap_provenance, present_doubts, who_counts};
use crate::audit::Study;
use crate::audit::performance::{Appraisal, FigureName, Gap, Scored, paired_gaps};
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::narrate;
use crate::present::{AboutCohort, Block, FileRole, Panel};
use crate::records::Question;
use crate::stats::proportion::Estimate;
use crate::words::{Text, say};
use crate::workspace::context::{CohortContext, Matched, Matching, RivalNotes};
use crate::workspace::{RIVAL_SLOTS, Slot};
use crate::{Error, Result};

/// The other models are the workspace's.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(default)]
pub struct ComparePerformanceOptions {
    /// The first model's. Default: its card's title.
    pub name: Option<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PerformanceComparison {
    /// The first model, and then the others in their order.
    pub models: Vec<ComparedModel>,
    /// Rows that some model cannot take, and that all leave out.
    pub left_out: usize,
    pub provenance: Vec<Provenance>,
    #[serde(skip)]
    entrants: Vec<Entrant>,
    /// Why no model was judged, if the outcomes are at fault.
    #[serde(skip)]
    lack: Option<Text>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ComparedModel {
    pub name: Text,
    /// What it predicts.
    pub predicted: Text,
    #[serde(flatten)]
    pub appraisal: Appraisal,
    /// Its figures less the first model's.
    pub gaps: Vec<Gap>,
    /// A threshold, and its net benefit there less the first model's.
    pub net_benefit_gaps: Vec<(f64, Estimate)>,
    /// Its file does not say by when its risk is, so that is taken to be the horizon.
    #[serde(skip)]
    is_horizon_assumed: bool,
    /// Its recalibration or its baseline may have been fitted to this cohort.
    #[serde(skip)]
    has_local_fit: bool,
}

/// A rival, and what came of matching it.
struct Entrant {
    name: Text,
    slot: Slot,
    notes: RivalNotes,
    matching: Result<Matching>,
}

impl Method for ComparePerformanceOptions {
    type Context = CohortContext;
    type Output = PerformanceComparison;
    const COMPARES: Option<FileRole> = Some(FileRole::Compared);

    fn place() -> Option<Place> {
        Place::within(Section::Comparison, say!(compare_performance_title))
    }

    fn applies(context: &CohortContext) -> Applies {
        if context.rivals().is_empty() {
            Applies::Needs(say!(compare_needs_model))
        } else if context.are_rivals_given() {
            EvaluateOptions::applies(context)
        } else {
            // The page asks its questions even before the outcomes are chosen.
            Applies::Yes
        }
    }

    async fn run(
        &self,
        context: &CohortContext,
        progress: &Progress,
    ) -> Result<PerformanceComparison> {
        let names = context.model_names(self.name.as_deref());
        let mut found = PerformanceComparison {
            models: Vec::new(),
            left_out: 0,
            provenance: Vec::new(),
            entrants: entrants(context, &names[1..], progress).await?,
            lack: None,
        };
        match EvaluateOptions::applies(context) {
            Applies::Needs(lack) if !context.are_rivals_given() => found.lack = Some(lack),
            _ => found.judge(context, &names[0], progress).await?,
        }
        Ok(found)
    }

    fn provenance(&self, found: &PerformanceComparison, _: &CohortContext) -> Vec<Provenance> {
        found.provenance.clone()
    }

    fn present(&self, found: &PerformanceComparison, about: &AboutCohort, panel: &mut Panel) {
        panel.error = say!(accuracy_intervals);
        found.present_entrants(about, panel);
        if let Some(lack) = &found.lack {
            panel.guide(lack.clone());
        }
        let Some(first) = found.models.first() else { return };
        present_doubts(&first.appraisal, about, panel);
        for model in &found.models {
            model.present_doubts(panel);
        }
        panel.warn(say!(compare_may_flatter));
        tables::present(&found.models, about, panel);
        let has_local_fit = found.models.iter().any(|model| model.has_local_fit);
        for (name, chart) in charts::all(&plotted(&found.models), about, has_local_fit) {
            panel.chart(say!(compare_chart, name), about.titled_with_outcomes(chart));
        }
        let predicts =
            |own: &ComparedModel| say!(curve_of_model, name = &own.name, figures = &own.predicted);
        let models = Text::semicolons(found.models.iter().map(predicts));
        panel.hint(who_counts(&first.appraisal, about).then(say!(compare_predicted, models)));
    }
}

/// On the page, a model that cannot be compared does not cost the others their comparison.
async fn entrants(
    context: &CohortContext,
    names: &[Text],
    progress: &Progress,
) -> Result<Vec<Entrant>> {
    if names.is_empty() {
        return Err(Error::Refused(say!(compare_needs_model)));
    }
    let mut entrants = Vec::new();
    for (place, name) in context.rivals().into_iter().zip(names) {
        progress.reach(0, 1).await;
        let mut notes = RivalNotes::default();
        let matching = context.match_rival(place, None, &mut notes);
        if let Some(error) = matching.as_ref().err().filter(|_| context.are_rivals_given()) {
            return Err(Error::Refused(say!(compare_not_compared, name).then(error.text())));
        }
        entrants.push(Entrant {
            name: name.clone(),
            slot: RIVAL_SLOTS[place].model,
            notes,
            matching,
        });
    }
    Ok(entrants)
}

fn plotted<'a>(models: &'a [ComparedModel]) -> Vec<Plotted<'a>> {
    let plotted = |own: &'a ComparedModel| Plotted {
        name: own.name.clone(),
        found: &own.appraisal,
        difference: &own.gaps,
    };
    models.iter().map(plotted).collect()
}

impl Entrant {
    fn matched(&self) -> Option<&Matched> {
        match &self.matching {
            Ok(Matching::Matched(matched)) => Some(matched),
            _ => None,
        }
    }
}

impl PerformanceComparison {
    async fn judge(
        &mut self,
        context: &CohortContext,
        own_name: &Text,
        progress: &Progress,
    ) -> Result<()> {
        context.outcomes.check()?;
        let rivals: Vec<_> = self.entrants.iter().filter_map(Entrant::matched).collect();
        if rivals.is_empty() {
            return Ok(());
        }
        let sides = context.on_shared_rows(&rivals)?;
        self.left_out = context.patients().len() - sides[0].patients().len();
        let entered = self.entrants.iter().filter(|entrant| entrant.matched().is_some());
        let names: Vec<_> = [own_name].into_iter().chain(entered.map(|own| &own.name)).collect();
        let whole = context.study(progress).await?;
        whole.known_outcomes()?;

        let mut first: Option<Scored> = None;
        for (place, (side, name)) in sides.iter().zip(names).enumerate() {
            let progress = progress.part(place, sides.len());
            let study = context.study_of(side, Some(whole.threshold), &progress).await?;
            let unfit =
                |error: Error| Error::Refused(say!(compare_not_compared, name).then(error.text()));
            let scored = Scored::of_rival(study).map_err(unfit)?.at_horizon(context.horizon());
            if !study.suppression.allows(scored.rarer_outcome()) {
                self.lack = Some(say!(cohort_outcomes_withheld, fewest = study.suppression.fewest));
                return Ok(());
            }
            let against = first.as_ref().zip(self.models.first());
            let model = ComparedModel::new(name, study, &scored, against, &progress).await;
            self.models.push(model);
            self.provenance.push(bootstrap_provenance(study, &scored));
            first.get_or_insert(scored);
        }
        Ok(())
    }

    fn present_entrants(&self, about: &AboutCohort, panel: &mut Panel) {
        let mut asked: Vec<&Question> = Vec::new();
        let mut causes = Vec::new();
        for Entrant { name, slot, notes, matching } in &self.entrants {
            if let Some(problem) = &notes.card_problem {
                panel.warn(say!(compare_without_card, name).then(problem.clone()));
            }
            for question in &notes.questions {
                if asked.iter().all(|other| other.id != question.id) {
                    panel.ask(Slot::Cohort, question.clone());
                    asked.push(question);
                }
            }
            match matching {
                Ok(Matching::Matched(matched)) if matched.left_out() > 0 => {
                    let rows = about.audience.rows(matched.left_out());
                    causes.push(say!(compare_cannot_take, name, rows));
                }
                Ok(Matching::Matched(_)) => {}
                Ok(Matching::Asks(question)) => {
                    panel.guide(say!(compare_awaits_answer, name));
                    panel.ask(*slot, question.clone());
                }
                // The reason could name a patient.
                Err(error) => {
                    let warning = say!(compare_not_compared, name);
                    panel.of_patients_or(vec![Block::Warning(warning.clone())], |panel| {
                        panel.warn(warning.then(error.text()));
                    });
                }
            }
        }
        if self.left_out > 0 {
            let rows = about.audience.rows(self.left_out);
            panel.warn(say!(compare_all_leave_out, rows, causes = Text::semicolons(causes)));
        }
    }
}

impl ComparedModel {
    /// `first` is the model that it is set against, unless it is that one.
    async fn new(
        name: &Text,
        study: Study<'_>,
        scored: &Scored,
        first: Option<(&Scored, &Self)>,
        progress: &Progress,
    ) -> Self {
        let appraisal = scored.appraise(study.seed, study.suppression, &progress.part(0, 2)).await;
        let is_risk_by_horizon = appraisal.gives_risks && appraisal.at_horizon.is_some();
        let mut model = Self {
            name: if study.schema().is_recalibrated() {
                say!(compare_recalibrated, name)
            } else {
                name.clone()
            },
            has_local_fit: study.schema().has_local_fit(),
            predicted: narrate::predicted(study.schema(), study.output),
            is_horizon_assumed: is_risk_by_horizon && study.model().horizon().is_none(),
            appraisal,
            gaps: Vec::new(),
            net_benefit_gaps: Vec::new(),
        };
        // One threshold does not suit scores of different scales.
        model.appraisal.figures.retain(|figure, _| !figure.is_at_threshold());
        let Some((first_scored, first)) = first else { return model };
        model.gaps = paired_gaps([
            (scored, &model.appraisal.resampled),
            (first_scored, &first.appraisal.resampled),
        ]);
        model.gaps.retain(|gap| !gap.figure.is_at_threshold());
        if model.appraisal.horizon_problem.is_none() {
            let progress = progress.part(1, 2);
            let gaps = scored.net_benefit_gaps(
                first_scored,
                study.threshold,
                study.suppression,
                &progress,
            );
            model.net_benefit_gaps = gaps.await;
        }
        model
    }

    fn present_doubts(&self, panel: &mut Panel) {
        let Self { name, appraisal, .. } = self;
        let concordance = |figure: &FigureName| appraisal.figures.get(figure);
        let concordance = [FigureName::Auroc, FigureName::CIndex].iter().find_map(concordance);
        if concordance.is_some_and(|own| own.high < 0.5) {
            panel.warn(say!(compare_reversed, name));
        }
        if self.has_local_fit {
            panel.warn(say!(compare_local_fit, name));
        }
        if self.is_horizon_assumed {
            panel.warn(say!(compare_horizon_assumed, name));
        }
        if concordance.is_some() && !appraisal.gives_risks {
            panel.guide(say!(compare_only_ranks, name));
        }
    }
}
