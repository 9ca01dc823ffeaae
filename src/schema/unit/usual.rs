//! The common units, for putting one that a person wrote as UCUM has it.

use super::parse::{Unit, Written};
use super::{Conversion, spelled};

const COMMON: &str = "a mo wk d h min s ms kg g mg [lb_av] cm m mm [in_i] kg/m2 m2 L mL % Cel [degF] \
    mm[Hg] kPa cm[H2O] /min {beats}/min {breaths}/min mg/dL g/dL g/L mg/L ug/L ug/dL ug/mL ng/mL ng/L \
    ng/dL pg/mL mmol/L umol/L nmol/L pmol/L meq/L mmol/mol mg/g mg/mmol U/L IU/L mIU/L 10*3/uL 10*6/uL \
    10*9/L 10*12/L /uL fL pg mm/h mL/min mL/min/{1.73_m2} L/min mL/d mg/d mOsm/kg";
/// A slip is at most this many letters from the unit, and at most a third of it.
const MOST_SLIPS: usize = 2;

/// The code of a common unit that is the same as `text`: `mm[Hg]` for `mm Hg`, and `a` for `years`.
pub fn usual(text: &str) -> Option<&'static str> {
    let lower = text.to_lowercase();
    let written = Written::new(text);
    if Unit::parse(text)?.kinds.len() == 2
        && Conversion::between(text, "/min", None) == Some(Conversion::NONE)
    {
        let counted = [("beat", "{beats}/min"), ("breath", "{breaths}/min")];
        return Some(counted.iter().find(|own| lower.contains(own.0)).map_or("/min", |own| own.1));
    }
    // mg/L is as large as µg/mL, but a laboratory would not know its own unit by the other name.
    let spelling = |plain: String| plain.trim_start_matches('x').replace(['^', '*'], "");
    let own = spelling(written.plain);
    let is_same = |code: &&str| {
        let is_simple = !code.contains('/') && !own.contains('/');
        (is_simple || spelling(Written::new(code).plain) == own)
            && Conversion::between(text, code, None) == Some(Conversion::NONE)
    };
    COMMON.split_whitespace().find(is_same)
}

/// The code of the common unit that `text` may be a slip for.
pub fn nearest(text: &str) -> Option<&'static str> {
    let text: String = text.to_lowercase().chars().take(40).collect();
    let slips = |code: &str| {
        let apart = |own: String| strsim::osa_distance(&text, &own.to_lowercase());
        apart(spelled(code)).min(apart(code.to_owned()))
    };
    let most = MOST_SLIPS.min(text.len().div_ceil(3));
    let near = COMMON.split_whitespace().min_by_key(|code| slips(code));
    // Another prefix or power makes another unit: cmHg is no slip for mmHg, nor cm2 for cm.
    let is_rescaled = |code: &str| {
        let own = spelled(code).to_lowercase();
        let has_other_prefix =
            text.starts_with(['c', 'd', 'k', 'n', 'p']) && text.get(1..) == own.get(1..);
        text != own && (has_other_prefix || text.trim_end_matches(['2', '3', '²', '³']) == own)
    };
    near.filter(|code| text.len() > 2 && slips(code) <= most && !is_rescaled(code))
}
