//! What an author must see before handing a model over.

use serde::Serialize;
use tsify::Tsify;

use super::disclosure::{Disclosure, disclosures};
use super::obstacle::{Obstacle, obstacles};
use super::strip;
use crate::model::Model;
use crate::records::{OutcomeOptions, Question, Records};
use crate::{Error, Result, format};

#[derive(Debug, Clone, Serialize, Tsify)]
pub struct Review {
    pub disclosures: Vec<Disclosure>,
    #[serde(serialize_with = "as_sentences")]
    #[tsify(type = "string[]")]
    pub obstacles: Vec<Obstacle>,
    /// About the words in the cohort's outcomes. Any is an obstacle too.
    pub questions: Vec<Question>,
    /// Consent is given by quoting this. It holds for no other model or list.
    pub key: String,
}

impl Review {
    /// `cohort` has only sound rows.
    pub fn new(model: &Model, cohort: Option<&Records>) -> Result<Self> {
        let rows = cohort.map(|cohort| cohort.checked(&model.schema)).transpose()?;
        let disclosures = disclosures(model, &strip::schema(model, rows), rows);
        let key =
            format::digest(format::json::write(&(&model.source.digest, &disclosures)).as_bytes());
        let schema = &model.schema;
        let questions = cohort.filter(|_| schema.check_class().is_ok()).and_then(|cohort| {
            cohort.outcome_questions(schema, 0, &OutcomeOptions::of_card(cohort, schema)).ok()
        });
        let questions = questions.unwrap_or_default();
        Ok(Self { disclosures, obstacles: obstacles(model, cohort), questions, key })
    }

    /// Fails unless the model may be handed over, given the key that the author consented to.
    pub fn check(&self, consent: Option<&str>) -> Result<()> {
        if let Some(obstacle) = self.obstacles.first() {
            return Err(Error::Argument(obstacle.to_string()));
        }
        if self.disclosures.is_empty() || consent == Some(&self.key) {
            return Ok(());
        }
        Err(Error::Argument("This page would hold something of single patients. It is made only if you allow all that is listed.".to_owned()))
    }
}

fn as_sentences<S: serde::Serializer>(
    obstacles: &[Obstacle],
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_seq(obstacles.iter().map(ToString::to_string))
}
