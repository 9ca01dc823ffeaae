//! What an author must see before handing a model over.

use serde::Serialize;
use tsify::Tsify;

use super::disclosure::{Disclosure, disclosures};
use super::obstacle::{Obstacle, obstacles};
use super::strip;
use crate::model::Model;
use crate::records::{Checked, OutcomeOptions, Question, Records};
use crate::schema::Schema;
use crate::words::say;
use crate::{Error, Result, format};

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Review {
    pub disclosures: Vec<Disclosure>,
    #[tsify(type = "Text[]")]
    pub obstacles: Vec<Obstacle>,
    /// About the words in the cohort's outcomes. Any is an obstacle too.
    pub questions: Vec<Question>,
    /// Consent is given by quoting this. It holds for no other model or list, in any language.
    pub key: String,
}

impl Review {
    pub fn new(model: &Model, cohort: Option<&Checked>) -> Result<Self> {
        if let Some(cohort) = cohort {
            cohort.belongs_to(&model.schema)?;
        }
        let rows = cohort.map(Checked::rows);
        let disclosures = disclosures(model, &strip::schema(model, rows), rows);
        Ok(Self {
            key: consent_key(model, &disclosures),
            disclosures,
            obstacles: obstacles(model, cohort),
            questions: cohort.map(|cohort| questions(cohort, &model.schema)).unwrap_or_default(),
        })
    }

    /// What goes with the `model` discloses `more`, of any kind that is not listed already.
    pub fn add(&mut self, model: &Model, mut more: Vec<Disclosure>) {
        more.retain(|own| self.disclosures.iter().all(|listed| listed.kind != own.kind));
        self.disclosures.extend(more);
        self.key = consent_key(model, &self.disclosures);
    }

    /// Fails unless the model may be handed over, given the key that the author consented to.
    pub fn check(&self, consent: Option<&str>) -> Result<()> {
        if let Some(obstacle) = self.obstacles.first() {
            return Err(Error::Refused(obstacle.text()));
        }
        if !self.disclosures.is_empty() && consent != Some(&self.key) {
            return Err(Error::Refused(say!(disclosure_needs_consent)));
        }
        Ok(())
    }
}

/// Of all that the messages say, and none of their words.
fn consent_key(model: &Model, disclosures: &[Disclosure]) -> String {
    let facts = disclosures.iter().map(|one| (one.kind, &one.features, one.fewest_patients));
    let facts: Vec<_> = facts.collect();
    format::digest(format::json::write(&(&model.source.digest, facts)).as_bytes())
}

/// None while something else stops the outcomes from being read. That is among the obstacles.
fn questions(cohort: &Records, schema: &Schema) -> Vec<Question> {
    if schema.check_class().is_err() {
        return Vec::new();
    }
    let options = OutcomeOptions::of_card(cohort, schema, 0);
    cohort.outcome_questions(schema, 0, &options).unwrap_or_default()
}
