//! RETAIN's sum, written out: its bias and each visit's contributions make its score.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::visit_name;
use crate::Result;
use crate::explain::Provenance;
use crate::job::Progress;
use crate::methods::{Applies, Method, Place, Section};
use crate::network::{AboutCase, CaseContext};
use crate::plot::Table;
use crate::present::Panel;
use crate::words::{Number, Text, say};

/// RETAIN's sum has no options.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
pub struct RetainOptions {}

#[derive(Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Retain {
    /// There is none if the score is not linear in the codes once alpha and beta are held.
    pub sum: Option<RetainSum>,
    pub provenance: Provenance,
}

/// On the margin, or in a class's log-odds.
#[derive(Clone, Serialize, Tsify)]
pub struct RetainSum {
    /// With what static features and padding add.
    pub bias: f64,
    pub contributions: Vec<RetainTerm>,
    /// The network's own.
    pub score: f64,
}

#[derive(Clone, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct RetainTerm {
    /// The code, or the word in lower case.
    pub key: String,
    pub name: Text,
    pub visit: Option<usize>,
    pub value: f64,
}

impl Method for RetainOptions {
    type Context = CaseContext;
    type Output = Retain;

    fn place() -> Option<Place> {
        Place::folded(Section::Attention, say!(retain_question), Some(say!(retain_method)))
    }

    fn applies(context: &CaseContext) -> Applies {
        match context.network.whole_card.outputs.attention.beta {
            Some(_) => super::applies(context),
            None => Applies::No,
        }
    }

    async fn run(&self, context: &CaseContext, progress: &Progress) -> Result<Retain> {
        let own = context.contributions(progress).await?;
        let [start, rest, score] = own.scores;
        let term = |(item, &value): (&crate::network::Item, &f64)| RetainTerm {
            key: item.key.clone(),
            name: item.name.clone(),
            visit: item.group,
            value,
        };
        let contributions = context.items().iter().zip(&own.margin).map(term).collect();
        Ok(Retain {
            sum: own.provenance.exact.then_some(RetainSum {
                bias: start + rest,
                contributions,
                score,
            }),
            provenance: context.network.provenance(say!(retain_method)),
        })
    }

    fn provenance(&self, found: &Retain, _: &CaseContext) -> Vec<Provenance> {
        found.sum.iter().map(|_| found.provenance.clone()).collect()
    }

    fn present(&self, found: &Retain, about: &AboutCase, panel: &mut Panel) {
        let Some(RetainSum { bias, contributions, score }) = &found.sum else {
            return panel.verdict(
                false,
                say!(retain_verdict, passed = false),
                say!(retain_refused),
            );
        };
        let figure = |value: f64| Number::fixed(crate::stats::rounded_to(value, -3), 3);
        let sum: f64 = contributions.iter().map(|it| it.value).sum();
        let [total, own] = [bias + sum, *score].map(figure);
        let detail =
            say!(retain_detail, bias = figure(*bias), sum = figure(sum), total, score = own);
        panel.verdict(true, say!(retain_verdict, passed = true), detail);

        let row = |name: Text, when: Text, value: Number| vec![name, when, value.into()];
        let mut rows = vec![row(say!(retain_bias), Text::default(), figure(*bias))];
        for RetainTerm { name, visit, value, .. } in contributions {
            let when = visit.map(|visit| visit_name(&about.case, visit)).unwrap_or_default();
            rows.push(row(name.clone(), when, figure(*value).signed()));
        }
        rows.push(row(say!(map_firmness_score), Text::default(), figure(*score)));
        let columns = [say!(retain_term), say!(retain_when), say!(retain_contribution)];
        panel.guide(say!(retain_table));
        panel.table(say!(retain_table), Table::new(columns, rows));
        panel.hint(say!(retain_caution));
    }
}
