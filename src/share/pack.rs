//! What a hand-over page carries: the model's internal form, an invented reference group, a few
//! aggregates, and cases to test itself by.

use std::rc::Rc;

use ndarray::{Array2, ArrayView2, Axis, s};
use rand::RngExt;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use super::disclosure::Disclosure;
use super::review::Review;
use super::{FEWEST_PATIENTS, stored, strip, synthetic};
use crate::audit::frequencies::judged_by;
use crate::audit::performance::{Scored, label};
use crate::audit::verdict::{Discrimination, Verdict};
use crate::explain::background::representative;
use crate::explain::{Explainer, Method, ShapOptions, Target};
use crate::format::compact;
use crate::job::Progress;
use crate::model::{Model, Scale};
use crate::narrate::{Effect, counted, decimal};
use crate::records::{Answers, Outcomes, Records};
use crate::schema::{Band, Quantity};
use crate::stats::{extent, mean, order, roundest, seeded};
use crate::{Error, Result};

const CASES: usize = 24;
const TOLERANCE: f64 = 1e-9;
const MOST_BANDS: usize = 10;

#[derive(Serialize, Deserialize)]
pub struct Pack {
    model: Vec<u8>,
    /// As CSV.
    pub group: Option<String>,
    /// Sentences for the facts label.
    pub label: Vec<String>,
    /// The author's answers that hold for every record.
    pub settled: Answers,
    cases: Array2<f64>,
    answers: Vec<f64>,
}

impl Pack {
    /// `cohort` has only sound rows. `consent` is the key of the [`Review`] that the author agreed to.
    pub async fn new(
        model: &Model,
        cohort: Option<&Records>,
        consent: Option<&str>,
        progress: &Progress,
    ) -> Result<Self> {
        let review = Review::new(model, cohort)?;
        review.check(consent)?;
        let allowed = |Disclosure { message, .. }| {
            format!("With its author's consent, this page holds {message}.")
        };
        let mut label: Vec<_> = review.disclosures.into_iter().map(allowed).collect();

        let settled = cohort.map(Records::answers_on_model).unwrap_or_default();
        if !settled.is_empty() {
            label.push("This model looked as if it had been trained on values of another scale. Its author confirmed that it was not.".to_owned());
        }

        let real = cohort.map(|cohort| cohort.checked(&model.schema)).transpose()?;
        let judged = cohort.map(|cohort| judged_by(model, cohort));
        let mut packed = strip::model(judged.as_ref().unwrap_or(model), real)?;
        let mut group = None;
        if let Some((cohort, real)) = cohort.zip(real) {
            let shown = Rc::new(packed.as_first_shown());
            let invented = synthetic::like(&shown, cohort, real, 0, &progress.part(0, 3)).await?;
            let predictions = Target::new(&shown, 0)?.predict(real);
            let outcomes = cohort.card_outcomes(&shown.schema, 0)?;
            if outcomes.is_none() {
                label.push("No outcomes came with the author's cohort, so it did not check the model's calibration.".to_owned());
            }
            if let Some(outcomes) = outcomes.filter(|_| model.schema.outputs.len() == 1) {
                label.extend(
                    validation(&shown, &predictions, &outcomes, &progress.part(1, 3)).await,
                );
                if shown.schema.outputs[0].quantity == Quantity::Probability
                    && outcomes.times.is_none()
                {
                    Rc::make_mut(&mut packed.schema).about.track_record =
                        bands(&predictions, &outcomes);
                }
            }
            let groups = [real, invented.view()];
            label.push(movement(&Explainer::new(shown), groups, &progress.part(2, 3)).await?);
            group = Some(invented);
        }
        let is_large =
            |band: &Band| band.events.min(band.patients - band.events) >= FEWEST_PATIENTS;
        let about = &mut Rc::make_mut(&mut packed.schema).about;
        about.track_record.retain(is_large);
        // They are the words of the author's file.
        about.outcome.values.clear();
        let cases = group
            .as_ref()
            .map_or_else(|| made_up(&packed), |group| group.slice(s![..CASES, ..]).to_owned());
        Ok(Self {
            model: stored::store(&packed)?,
            group: group.map(|group| synthetic::table(&packed.schema, group.view())),
            // The whole model's, so that the self-test also shows that stripping changed nothing.
            answers: answers(model, cases.view()),
            label,
            settled,
            cases,
        })
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        compact::to_bytes(self)
    }

    /// Fails unless the model gives, on this device, the answers that it gave on the author's.
    pub fn open(bytes: &[u8]) -> Result<(Self, Model)> {
        let mut pack: Self = compact::from_bytes(bytes)?;
        let model = stored::restore(&pack.model)?;
        let agrees = |(now, then): (&f64, &f64)| {
            (now - then).abs() <= TOLERANCE * then.abs().max(1.0) || now.to_bits() == then.to_bits()
        };
        let answers = answers(&model, pack.cases.view());
        if answers.len() != pack.answers.len() || !answers.iter().zip(&pack.answers).all(agrees) {
            return Err(Error::Unsupported("This page failed its self-test: it does not give the answers that it gave its author. Every result is withheld. Get a new copy.".to_owned()));
        }
        pack.label.push(format!(
            "On opening, this page passed a self-test of {}.",
            counted(pack.cases.nrows(), "case")
        ));
        Ok((pack, model))
    }
}

/// Through the kernels for one row and for many, and with Shapley values where they are quick.
fn answers(model: &Model, cases: ArrayView2<f64>) -> Vec<f64> {
    let (explainer, progress) = (Explainer::new(Rc::new(model.clone())), Progress::default());
    let mut answers: Vec<_> = model
        .predict(cases, Scale::Response)
        .into_iter()
        .chain(cases.outer_iter().flat_map(|case| model.predict_row(case, Scale::Response)))
        .collect();
    if explainer.method() != Method::Agnostic && cases.nrows() > 0 {
        let result = crate::job::finish(explainer.interventional(
            cases.slice(s![..1, ..]),
            cases,
            ShapOptions::default(),
            &progress,
        ));
        answers.extend(result.into_iter().flat_map(|result| result.values));
    }
    answers
}

/// Cases for a model that comes with no cohort.
fn made_up(model: &Model) -> Array2<f64> {
    let mut random = seeded(0);
    let cases = Array2::from_shape_fn((CASES, model.schema.features.len()), |(_, feature)| {
        let feature = &model.schema.features[feature];
        match (feature.levels(), feature.card.normal.or(feature.card.possible)) {
            (Some(levels), _) => levels.choose(&mut random).copied().unwrap_or_default(),
            (_, Some([low, high])) => low + (high - low) * random.random::<f64>(),
            _ => 10f64.powf(random.random_range(-1.0..2.5)),
        }
    });
    let is_answered = |&case: &usize| {
        model.predict_row(cases.row(case), Scale::Response).iter().all(|value| value.is_finite())
    };
    cases.select(Axis(0), &(0..CASES).filter(is_answered).collect::<Vec<_>>())
}

async fn validation(
    model: &Model,
    predictions: &[f64],
    outcomes: &Outcomes,
    progress: &Progress,
) -> Option<String> {
    let scored =
        Scored::of_model(model, 0, predictions, outcomes).ok().filter(Scored::is_large_enough)?;
    let figures = scored.resampled(0, true, progress).await.figures();
    let shown = ["auroc", "cIndex", "brier", "calibrationSlope", "mae", "r2"]
        .into_iter()
        .filter_map(|name| Some((label(name), figures.get(name)?)));
    let said = |value: f64| {
        if (0.1..10.0).contains(&value) { format!("{value:.2}") } else { decimal(value, 2) }
    };
    let shown: Vec<_> = shown
        .map(|(name, figure)| {
            format!("{name} {} ({} to {})", said(figure.value), said(figure.low), said(figure.high))
        })
        .collect();
    let ranking = match Verdict::of(&scored).discrimination {
        Discrimination::NoBetterThanChance => " It ranked them no better than chance.",
        _ => "",
    };
    Some(format!(
        "On the author's cohort of {}, with 95% intervals: {}.{ranking} If the model was trained on them, these flatter it.",
        counted(scored.size(), "patient"),
        shown.join("; ")
    ))
}

/// Each has at least ten patients with the outcome, and ten without.
fn bands(predictions: &[f64], outcomes: &Outcomes) -> Vec<Band> {
    let ranked: Vec<_> =
        order(predictions).into_iter().filter(|&row| outcomes.is_known(row)).collect();
    let (mut bands, mut open) =
        (Vec::<Band>::new(), Band { from: 0.0, to: 1.0, patients: 0, events: 0 });
    for (place, &row) in ranked.iter().enumerate() {
        (open.patients, open.events) =
            (open.patients + 1, open.events + outcomes.values[row] as usize);
        let is_full = open.events.min(open.patients - open.events) >= FEWEST_PATIENTS
            && open.patients * MOST_BANDS >= ranked.len();
        if let Some(&next) =
            ranked.get(place + 1).filter(|&&next| is_full && predictions[next] > predictions[row])
        {
            let edge = roundest(predictions[row].next_up(), predictions[next]);
            bands.push(Band { to: edge, ..open });
            open = Band { from: edge, to: 1.0, patients: 0, events: 0 };
        }
    }
    if let Some(last) =
        bands.pop_if(|_| open.events.min(open.patients - open.events) < FEWEST_PATIENTS)
    {
        open = Band {
            from: last.from,
            to: 1.0,
            patients: last.patients + open.patients,
            events: last.events + open.events,
        };
    }
    bands.push(open);
    bands
}

/// How far the bars move when the invented group stands in for the real one.
async fn movement(
    explainer: &Explainer,
    groups: [ArrayView2<'_, f64>; 2],
    progress: &Progress,
) -> Result<String> {
    let (model, (patients, rows)) = (
        explainer.model(),
        if explainer.method() == Method::Agnostic { (3, 100) } else { (20, 200) },
    );
    let (options, mut values) =
        (ShapOptions { scale: model.natural_scale(), seed: 0, quick: true }, Vec::new());
    for group in groups {
        let background =
            group.select(Axis(0), &representative(&Target::new(model, 0)?.predict(group), rows));
        values.push(
            explainer
                .interventional(
                    groups[1].slice(s![..patients, ..]),
                    background.view(),
                    options,
                    &progress.part(values.len(), 2),
                )
                .await?
                .values,
        );
    }
    let (gaps, effect) = (
        (&values[0] - &values[1]).abs(),
        Effect::of(model.link_from(options.scale), model.schema.shown_quantity(0)),
    );
    let [usual, most] = [mean(gaps.iter().copied()), extent(gaps.iter().copied())[1]]
        .map(|gap| effect.text(gap).replace('+', ""));
    Ok(format!(
        "The reference group is invented. Against the author's cohort, the bars of {patients} trial patients differed by {usual} on average, and {most} at most. This is not a formal privacy guarantee."
    ))
}
