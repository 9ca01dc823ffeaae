//! Histogram gradient boosting.

use super::sides::Sides;
use super::{Fitted, Frame, Reader, labels, ledger, unknown_option};
use crate::format::Datum;
use crate::format::python::Value;
use crate::model::Link;
use crate::model::estimator::Estimator;
use crate::model::read::inputs::Unknown;
use crate::model::trees::{Ensemble, LeafSize, Node, Rule, Test, Tree};
use crate::schema::Quantity;
use crate::{Error, Result, limits};

impl Reader<'_> {
    pub(super) fn histogram_boosting(&mut self, model: Value, frame: Frame) -> Result<Fitted> {
        let intercepts = model.get("_baseline_prediction")?.numbers()?;
        let outputs = limits::OUTPUTS.check(intercepts.len())?;
        let (link, quantity) = match (labels(model)?, model.option("loss")?) {
            (Some(_), "log_loss" | "auto") if outputs == 1 => {
                (Link::LOGISTIC, Quantity::Probability)
            }
            (Some(_), "log_loss" | "auto") => (Link::SOFTMAX, Quantity::Probability),
            (None, "squared_error" | "absolute_error" | "quantile") => {
                (Link::Identity, Quantity::Value)
            }
            (None, "poisson") => (Link::Exp, Quantity::Count),
            (None, "gamma") => (Link::Exp, Quantity::Value),
            _ => return Err(unknown_option(model, "that loss")),
        };
        let mut frame = self.number_categories(model, frame)?;
        let stages = model
            .get("_predictors")?
            .items()?
            .into_iter()
            .map(Value::items)
            .collect::<Result<Vec<_>>>()?;
        let mut sides = Sides::new(frame.flows.len());
        let trees = stages
            .into_iter()
            .flat_map(|stage| stage.into_iter().enumerate())
            .map(|(output, predictor)| tree(predictor, output, &mut sides));
        let trees = Estimator::Trees(Ensemble::new(trees, intercepts, frame.flows.len())?);
        sides.show(&mut frame.flows);
        Ok(self.fitted(model, frame, (trees, link), true)?.giving(quantity))
    }

    /// An unseen category counts as missing. Since 1.4, categories are also moved to the front.
    fn number_categories(&mut self, model: Value, mut frame: Frame) -> Result<Frame> {
        let Some(flags) = model.find("is_categorical_")?.map(Value::numbers).transpose()? else {
            return Ok(frame);
        };
        let columns = |wanted: bool| {
            flags
                .iter()
                .enumerate()
                .filter(move |(_, flag)| (**flag != 0.0) == wanted)
                .map(|(c, _)| c)
        };
        let Some(preprocessor) = model.find("_preprocessor")? else {
            let known = model.get("_bin_mapper")?.get("bin_thresholds_")?.items()?;
            for ((flow, codes), _) in
                frame.flows.iter_mut().zip(known).zip(&flags).filter(|(_, flag)| **flag != 0.0)
            {
                let entries: Vec<_> =
                    codes.numbers()?.into_iter().map(|code| (Datum::number(code), code)).collect();
                self.inputs.look_up(flow, &entries, Unknown::Becomes(f64::NAN))?;
            }
            return Ok(frame);
        };
        let first = preprocessor
            .get("transformers_")?
            .items()?
            .first()
            .map(|entry| entry.items())
            .transpose()?;
        let encoder = first
            .and_then(|entry| entry.get(1).copied())
            .ok_or_else(|| Error::damaged("its encoder is absent"))?;
        let categories =
            Frame { flows: self.inputs.pick_each(&frame.flows, columns(true))?, sparse: false };
        let mut numbered = self.transform(encoder, categories)?;
        numbered.flows.extend(self.inputs.pick_each(&frame.flows, columns(false))?);
        Ok(numbered)
    }
}

fn tree(predictor: Value, output: usize, sides: &mut Sides) -> Result<Tree> {
    ledger::check(predictor)?;
    let nodes = predictor.get("nodes")?.array()?;
    let names = [
        "value",
        "count",
        "feature_idx",
        "num_threshold",
        "missing_go_to_left",
        "left",
        "right",
        "is_leaf",
        "is_categorical",
        "bitset_idx",
    ];
    let [value, count, column, threshold, missing_left, left, right, is_leaf, is_categorical, set] =
        names.map(|name| nodes.field(name));
    let (value, count, column, threshold, missing_left) =
        (value?, count?, column?, threshold?, missing_left?);
    let (left, right, is_leaf, is_categorical, set) =
        (left?, right?, is_leaf?, is_categorical?, set?);
    let words = predictor.get("raw_left_cat_bitsets")?.numbers()?;
    for node in (0..value.len()).filter(|&node| is_leaf[node] == 0.0) {
        let rows = [left[node], right[node]].map(|child| count.get(child as usize).copied());
        if let [Some(left), Some(right)] = rows {
            sides.note(
                column[node] as usize,
                threshold[node],
                [left, right],
                missing_left[node] != 0.0,
            );
        }
    }
    Tree::new(output, value.len(), |node| {
        if is_leaf[node] != 0.0 {
            return Ok(Node::Leaf { value: value[node], cover: count[node] });
        }
        let test = if is_categorical[node] != 0.0 {
            let words = words
                .as_chunks::<8>()
                .0
                .get(set[node] as usize)
                .ok_or_else(|| Error::damaged("a list of categories is out of range"))?;
            Test::Among(Box::new(
                (0..256)
                    .filter(|code| words[*code as usize / 32] as u32 >> (code % 32) & 1 == 1)
                    .collect(),
            ))
        } else {
            Test::AtMost(threshold[node])
        };
        let rule = Rule::new(column[node] as i64 as u32, test, missing_left[node] != 0.0);
        Ok(Node::Split {
            rule,
            children: [left[node] as usize, right[node] as usize],
            cover: count[node],
        })
    })
    .map(|tree| tree.sized(LeafSize::Counted))
}
