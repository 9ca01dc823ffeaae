//! Feature selectors. Most store scores rather than their choice, which is made again here.

use super::{combined, dense, forest, release, unknown_class, unknown_option};
use crate::Result;
use crate::format::python::Value;

/// For a feature selector, whether it keeps each column.
pub fn selected(step: Value) -> Result<Vec<bool>> {
    let numbers = |name: &str| step.get(name)?.numbers();
    let number = |name: &str| step.get(name)?.number();
    let below =
        |values: Vec<f64>, limit: f64| values.into_iter().map(|value| value < limit).collect();
    let scores = || {
        numbers("scores_").map(|scores| {
            scores.into_iter().map(|s| if s.is_nan() { f64::MIN } else { s }).collect::<Vec<_>>()
        })
    };
    Ok(match step.package_and_class() {
        ("sklearn", "RFE" | "RFECV" | "SequentialFeatureSelector") => {
            numbers("support_")?.into_iter().map(|kept| kept != 0.0).collect()
        }
        ("sklearn", "VarianceThreshold") => {
            let threshold = number("threshold")?;
            numbers("variances_")?.into_iter().map(|variance| variance > threshold).collect()
        }
        ("sklearn", "SelectKBest") => {
            let (scores, all) = (scores()?, step.option("k")? == "all");
            // Of equal scores, the later column wins.
            let mut kept = highest(
                &scores.iter().rev().copied().collect::<Vec<_>>(),
                if all { usize::MAX } else { step.get("k")?.count()? },
            );
            kept.reverse();
            kept
        }
        ("sklearn", "SelectPercentile") => {
            let (scores, percent) = (scores()?, number("percentile")?.clamp(0.0, 100.0));
            let threshold = quantile(scores.clone(), (100.0 - percent) / 100.0);
            let mut kept: Vec<_> = scores.iter().map(|&score| score > threshold).collect();
            let room = ((scores.len() as f64 * percent / 100.0) as usize)
                .saturating_sub(kept.iter().filter(|&&k| k).count());
            (0..scores.len())
                .filter(|&c| scores[c] == threshold)
                .take(room)
                .for_each(|c| kept[c] = true);
            kept
        }
        ("sklearn", "SelectFpr") => below(numbers("pvalues_")?, number("alpha")?),
        ("sklearn", "SelectFwe") => {
            below(numbers("pvalues_")?, number("alpha")? / numbers("pvalues_")?.len() as f64)
        }
        ("sklearn", "SelectFdr") => {
            let (values, alpha) = (numbers("pvalues_")?, number("alpha")?);
            let mut sorted: Vec<_> = values.iter().copied().filter(|p| !p.is_nan()).collect();
            sorted.sort_by(f64::total_cmp);
            let passing = sorted
                .into_iter()
                .enumerate()
                .rfind(|&(rank, p)| p <= alpha / values.len() as f64 * (rank + 1) as f64);
            below(values, passing.map_or(0.0, |(_, p)| p.next_up()))
        }
        ("sklearn", "SelectFromModel") => from_model(step)?,
        _ => return Err(unknown_class(step)),
    })
}

/// Whether fitting the selector would have failed on a gap.
pub fn rejects_gaps(step: Value) -> Result<bool> {
    let judge = step.find("estimator")?.and_then(Value::class_name).unwrap_or_default();
    Ok(step.find("score_func")?.is_some()
        || dense::is_linear(judge)
        || matches!(judge, "SVC" | "SVR" | "NuSVC" | "NuSVR"))
}

fn from_model(step: Value) -> Result<Vec<bool>> {
    let model = combined::fitted_part(step)?;
    if step.option("importance_getter")? != "auto" {
        return Err(unknown_option(step, "its own importance_getter"));
    }
    let scores = match model.find("coef_")? {
        Some(weights) => {
            let (weights, order) = (weights.array()?.matrix()?, step.get("norm_order")?.number()?);
            if order != 1.0 && weights.nrows() > 1 {
                return Err(unknown_option(step, "that norm_order"));
            }
            weights.abs().sum_axis(ndarray::Axis(0)).to_vec()
        }
        None => forest::importances(model)?
            .ok_or_else(|| unknown_option(step, model.class_name().unwrap_or_default()))?,
    };
    let threshold = match step.find("threshold")?.map(|given| (given.number(), given.as_text())) {
        Some((Ok(number), _)) => number,
        None if is_lasso(model)? => 1e-5,
        given => {
            let rule = given.and_then(|(_, text)| text).unwrap_or("mean");
            let (factor, reference) = rule.split_once('*').unwrap_or(("1", rule));
            match (factor.trim().parse::<f64>(), reference.trim()) {
                (Ok(factor), "mean") => factor * scores.iter().sum::<f64>() / scores.len() as f64,
                (Ok(factor), "median") => factor * quantile(scores.clone(), 0.5),
                _ => return Err(unknown_option(step, "that threshold")),
            }
        }
    };
    let most = step
        .find("max_features_")?
        .or(step.find("max_features")?)
        .map_or(Ok(usize::MAX), Value::count)?;
    Ok(highest(&scores, most)
        .into_iter()
        .zip(scores)
        .map(|(kept, score)| kept && score >= threshold)
        .collect())
}

fn is_lasso(model: Value) -> Result<bool> {
    let is_one = |name| {
        Ok(model
            .find(name)?
            .and_then(|r| r.numbers().ok())
            .is_some_and(|r| !r.is_empty() && r.iter().all(|r| (r - 1.0).abs() < 1e-5)))
    };
    let (class, penalty) = (model.class_name().unwrap_or_default(), model.option("penalty")?);
    // Since 1.8, a logistic regression's penalty is given by its ratio.
    let has_ratio = class.contains("ElasticNet")
        || (class.starts_with("LogisticRegression") && release(model)? >= [1, 8]);
    Ok(penalty == "l1"
        || class.contains("Lasso")
        || (has_ratio && (is_one("l1_ratio_")? || is_one("l1_ratio")?)))
}

/// Marks the `count` highest scores. Of equal ones, the earlier wins.
fn highest(scores: &[f64], count: usize) -> Vec<bool> {
    let (mut order, mut kept): (Vec<_>, _) =
        ((0..scores.len()).collect(), vec![false; scores.len()]);
    order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    order.into_iter().take(count).for_each(|column| kept[column] = true);
    kept
}

fn quantile(mut values: Vec<f64>, share: f64) -> f64 {
    if values.is_empty() { f64::NAN } else { crate::stats::quantile(&mut values, share) }
}
