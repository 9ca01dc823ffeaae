//! A few patients who stand for the rest.

mod search;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Result;
use crate::audit::kernel::gaussian_kernel;
use crate::audit::{Explained, Study};
use crate::explain::Provenance;
use crate::explain::Setting;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::narrate::{self, share};
use crate::plot::Table;
use crate::present::{AboutCohort, Panel};
use crate::stats::by_size;
use crate::words::{Text, say};
use crate::workspace::context::CohortContext;
use search::{SHOWN_FEATURES, protodash, submodular_pick};

const COUNT: usize = 5;
const MOST_ROWS: usize = 800;
/// So many of a patient's values are told.
const SKETCHED_FEATURES: usize = 3;

/// The prototypes have no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct PrototypesOptions {}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Prototypes {
    /// Submodular pick (Ribeiro et al., 2016): rows whose explanations together show the most that matters.
    /// Each comes with the share of importance that has been shown so far.
    pub picked: Vec<(usize, f64)>,
    /// ProtoDash (Gurumoorthy et al., 2019): rows whose values best match the cohort's, with their weights.
    pub typical: Vec<(usize, f64)>,
    /// One for each of `picked`, and then of `typical`.
    pub sketches: Vec<PatientSketch>,
    /// Among how many each of the two methods chose.
    pub patients: [usize; 2],
    pub provenance: [Provenance; 2],
}

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct PatientSketch {
    pub row: usize,
    pub prediction: f64,
    /// The few that matter most for this patient.
    pub features: Vec<String>,
}

impl Method for PrototypesOptions {
    type Context = CohortContext;
    type Output = Prototypes;

    fn place() -> Option<Place> {
        Place::within(Section::Simplicity, say!(prototypes_title))
    }

    /// Nothing would be left of it.
    fn applies(context: &CohortContext) -> Applies {
        Applies::when(context.audience().sees_patients())
    }

    async fn run(&self, context: &CohortContext, progress: &Progress) -> Result<Prototypes> {
        let study = context.study(progress).await?;
        let explained = &*study.explained(&progress.part(0, 2)).await?;
        let picked = submodular_pick(explained, COUNT);

        let sample = study.sample(MOST_ROWS);
        let choosing = async {
            let rows = sample.values.view();
            protodash(
                &gaussian_kernel(study.schema(), rows, 2.0, &progress.part(1, 2)).await,
                COUNT,
            )
        };
        let chosen = study.kept.get_or_run(study.key("typical"), 0, choosing).await;
        let typical: Vec<_> =
            chosen.iter().map(|&(place, weight)| (sample.rows[place], weight)).collect();

        let sketch = |&(row, _): &(usize, f64)| PatientSketch::new(study, explained, row);
        let patients = [explained.rows.len(), sample.rows.len()];
        let picking = [(Setting::FeaturesShown, SHOWN_FEATURES as f64)];
        let provenance = [
            study.provenance(say!(method_submodular_pick), patients[0], &picking),
            study.provenance(
                say!(method_protodash),
                patients[1],
                &[(Setting::Count, COUNT as f64)],
            ),
        ];
        let sketches = picked.iter().chain(&typical).map(sketch).collect();
        Ok(Prototypes { picked, typical, sketches, patients, provenance })
    }

    fn provenance(&self, found: &Prototypes, _: &CohortContext) -> Vec<Provenance> {
        found.provenance.to_vec()
    }

    fn present(&self, found: &Prototypes, about: &AboutCohort, panel: &mut Panel) {
        let (picked, typical) = found.sketches.split_at(found.picked.len());
        let lists = [
            (say!(prototypes_picked), table(say!(prototypes_shown), &found.picked, picked, about)),
            (
                say!(prototypes_typical),
                table(say!(prototypes_weight), &found.typical, typical, about),
            ),
        ];
        panel.of_patients(|panel| {
            for (place, (title, table)) in lists.into_iter().enumerate() {
                panel.heading(title.clone());
                panel.table(title, table);
                let method = &found.provenance[place].method;
                panel.hint(say!(
                    prototypes_method,
                    method,
                    sample = about.sampled(found.patients[place])
                ));
            }
        });
    }
}

impl PatientSketch {
    /// A patient who was not explained is told by the cohort's strongest features.
    fn new(study: Study, explained: &Explained, row: usize) -> Self {
        let ranked = match explained.rows.binary_search(&row) {
            Ok(place) => by_size(&explained.values.row(place).to_vec()),
            Err(_) => explained.ranked(),
        };
        let features =
            ranked.into_iter().take(SKETCHED_FEATURES).map(|feature| study.name(feature));
        Self { row, prediction: study.predictions[row], features: features.collect() }
    }

    fn values(&self, about: &AboutCohort) -> Text {
        let indices = self.features.iter().filter_map(|name| about.schema.feature(name).ok());
        Text::semicolons(indices.map(|index| {
            let feature = &about.schema.features[index];
            let value = narrate::plain_value(feature, about.cohort.row(self.row)[index]);
            say!(cohort_named_value, name = feature.label(), value)
        }))
    }
}

fn table(
    measure: Text,
    chosen: &[(usize, f64)],
    sketches: &[PatientSketch],
    about: &AboutCohort,
) -> Table {
    let columns =
        [say!(prototypes_patient), say!(prototypes_sketch), about.noun().heading(), measure];
    let cells = |(&(row, measured), sketch): (&(usize, f64), &PatientSketch)| {
        vec![
            about.cohort.name(row),
            sketch.values(about),
            about.figure(sketch.prediction),
            share(measured),
        ]
    };
    Table {
        patients: sketches.iter().map(|sketch| sketch.row).collect(),
        ..Table::new(columns, chosen.iter().zip(sketches).map(cells))
    }
}
