//! The workspace's methods, for the page's worker and for the package alike.

use js_sys::{Float64Array, JSON, Object, Reflect};
use ndarray::{Array, Array1, Dimension};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::api::{CoreModel, CoreRecords};
use super::page::{Work, Workspace};
use super::{JsResult, plain};
use crate::explain::{Effort, Provenance, ShapOptions};
use crate::job::{Progress, finish};
use crate::methods::{Call, MethodName, Scope};
use crate::model::Scale;
use crate::present::Masthead;
use crate::workspace::{self, Given, Request, WardOptions, WardPatient};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "export interface CoreAttribution {
    baseline: Float64Array;
    values: Float64Array;
    errors: Float64Array | null;
    provenance: Provenance;
}";

/// What the package needs to know of a method in order to call it.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Signature {
    name: MethodName,
    scope: Scope,
    option_names: Vec<String>,
}

#[wasm_bindgen(unchecked_return_type = "Signature[]")]
pub fn signatures() -> JsResult<JsValue> {
    signatures_for(false)
}

#[wasm_bindgen(js_name = networkSignatures, unchecked_return_type = "Signature[]")]
pub fn network_signatures() -> JsResult<JsValue> {
    signatures_for(true)
}

fn signatures_for(is_network: bool) -> JsResult<JsValue> {
    let signature = |&name: &MethodName| Signature {
        name,
        scope: name.scope(),
        option_names: name.option_names().iter().map(|&option| option.to_owned()).collect(),
    };
    plain(
        &MethodName::ALL
            .iter()
            .filter(|name| name.suits(is_network))
            .map(signature)
            .collect::<Vec<_>>(),
    )
}

#[wasm_bindgen]
impl Workspace {
    #[wasm_bindgen(js_name = ofModel)]
    pub fn of_model(model: &CoreModel) -> Self {
        Self(workspace::Workspace::of_model(&model.0), super::locale::Refusals::default())
    }

    /// Call last, so that the next workspace of this model and cohort can go on from here.
    #[wasm_bindgen(js_name = setAside)]
    pub fn set_aside(&self) {
        self.0.set_aside();
    }

    #[wasm_bindgen(js_name = setRecord)]
    pub fn set_record(&mut self, records: &CoreRecords) -> JsResult<()> {
        Ok(self.0.set_record(&records.0)?)
    }

    /// A cohort's file to draft a card from. It need not pass the input check.
    #[wasm_bindgen(js_name = surveyFile)]
    pub fn survey_file(&mut self, bytes: &[u8]) -> JsResult<()> {
        Ok(self.0.survey_file(bytes)?)
    }

    #[wasm_bindgen(js_name = surveyRecords)]
    pub fn survey_records(&mut self, records: &CoreRecords) -> JsResult<()> {
        Ok(self.0.survey_records(&records.0)?)
    }

    #[wasm_bindgen(js_name = setCohort)]
    pub fn set_cohort(&mut self, records: &CoreRecords) -> JsResult<()> {
        Ok(self.0.set_cohort(&records.0)?)
    }

    /// A cohort that the record's rows are compared with.
    #[wasm_bindgen(js_name = setBackground)]
    pub fn set_background(&mut self, records: &CoreRecords) -> JsResult<()> {
        let refused = |error| JsError::new(&format!("In the background: {error}"));
        self.0.set_cohort(&records.0).map_err(refused)
    }

    #[wasm_bindgen(js_name = setSecondCohort)]
    pub fn set_second_cohort(&mut self, records: &CoreRecords) -> JsResult<()> {
        Ok(self.0.set_second_cohort(&records.0)?)
    }

    #[wasm_bindgen(js_name = setSecondModel)]
    pub fn set_second_model(&mut self, model: &CoreModel, records: &CoreRecords) -> JsResult<()> {
        Ok(self.0.set_second_model(&model.0, &records.0)?)
    }

    #[wasm_bindgen(js_name = addRival)]
    pub fn add_rival(
        &mut self,
        model: &CoreModel,
        records: &CoreRecords,
        name: Option<String>,
        other_class: Option<String>,
    ) -> JsResult<()> {
        Ok(self
            .0
            .add_rival(&model.0, Given { rows: records.0.clone(), name, class: other_class })?)
    }

    #[wasm_bindgen(js_name = checkRequest)]
    pub fn check_request(&self, request: Ts<Request>) -> JsResult<()> {
        Ok(self.0.check_request(&options(request)?)?)
    }

    #[wasm_bindgen(js_name = checkPatients)]
    pub fn check_patients(&self, request: Ts<Request>) -> JsResult<()> {
        Ok(self.0.check_patients(&options(request)?)?)
    }

    #[wasm_bindgen(js_name = checkRecord)]
    pub fn check_record(&self) -> JsResult<()> {
        self.0.checked_record()?;
        Ok(())
    }

    #[wasm_bindgen(js_name = adoptCohort)]
    pub fn adopt_cohort(&mut self) -> JsResult<()> {
        Ok(self.0.adopt_cohort()?)
    }

    #[wasm_bindgen(js_name = estimateBaseline, unchecked_return_type = "Baseline")]
    pub fn estimate_baseline(&self, request: Ts<Request>) -> JsResult<JsValue> {
        as_data(&self.0.estimate_baseline(&options(request)?)?)
    }

    #[wasm_bindgen(unchecked_return_type = "Recalibration")]
    pub fn recalibrate(&self, request: Ts<Request>, intercept_only: bool) -> JsResult<JsValue> {
        as_data(&self.0.recalibrate(&options(request)?, intercept_only)?)
    }

    #[wasm_bindgen(js_name = scoreCohort)]
    pub fn score_cohort(&self) -> Work {
        Work::of(self.0.score_cohort(), |()| Ok(JsValue::NULL))
    }

    #[wasm_bindgen(unchecked_return_type = "Outline")]
    pub fn outline(&self, request: Ts<Request>, scope: Ts<Scope>) -> JsResult<JsValue> {
        as_data(&self.0.outline(&options(request)?, scope.to_rust()?)?)
    }

    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn compute(&self, request: Ts<Request>, call: Ts<Call>) -> JsResult<JsValue> {
        as_data(&self.0.compute(&options(request)?, options(call)?)?.finish()?)
    }

    /// Its last step gives an `Answer`.
    pub fn present(&self, request: Ts<Request>, call: Ts<Call>) -> JsResult<Work> {
        let job = self.0.present(&options(request)?, options(call)?)?;
        Ok(Work::of(job, |answer| as_data(&answer)))
    }

    /// Its last step gives a `Report`, which has its `html` if there is a masthead.
    pub fn report(
        &self,
        request: Ts<Request>,
        scope: Ts<Scope>,
        chosen: Vec<Ts<Call>>,
        masthead: Option<Ts<Masthead>>,
    ) -> JsResult<Work> {
        let chosen = chosen.into_iter().map(options).collect::<JsResult<Vec<_>>>()?;
        let (request, scope) = (options(request)?, scope.to_rust()?);
        let job = match masthead {
            Some(masthead) => self.0.document(&request, scope, &chosen, options(masthead)?)?,
            None => self.0.report(&request, scope, &chosen)?,
        };
        Ok(Work::of(job, |report| as_data(&report)))
    }

    /// Its last step gives a `Ward`.
    pub fn ward(&self, request: Ts<Request>, wanted: Ts<WardOptions>) -> JsResult<Work> {
        let job = self.0.ward(&options(request)?, options(wanted)?)?;
        Ok(Work::of(job, |ward| as_data(&ward)))
    }

    /// Its last step gives `MainReasons`.
    #[wasm_bindgen(js_name = mainReasons)]
    pub fn main_reasons(&self, request: Ts<Request>, patient: Ts<WardPatient>) -> JsResult<Work> {
        let job = self.0.main_reasons(&options(request)?, &options(patient)?)?;
        Ok(Work::of(job, |reasons| as_data(&reasons)))
    }

    pub fn predict(&self, scale: Ts<Scale>) -> JsResult<Float64Array> {
        Ok(flat(&self.0.predict(options(scale)?)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Interval[] | null")]
    pub fn intervals(&self, scale: Ts<Scale>) -> JsResult<JsValue> {
        as_data(&self.0.intervals(options(scale)?)?)
    }

    #[wasm_bindgen(unchecked_return_type = "CoreAttribution")]
    pub fn shap(&self, scale: Ts<Scale>, request: Ts<Request>, quick: bool) -> JsResult<Object> {
        let Request { seed, reference, .. } = options(request)?;
        let progress = Progress::default();
        let effort = if quick { Effort::Quick } else { Effort::Sharp };
        let asked = ShapOptions { scale: options(scale)?, seed: seed.into(), effort, output: None };
        let found = finish(self.0.shap(asked, &reference, &progress))?;
        let result = attribution(&found.baseline, &found.values, &found.provenance)?;
        set(&result, "errors", found.errors.map_or(JsValue::NULL, |errors| flat(&errors).into()));
        Ok(result)
    }

    #[wasm_bindgen(unchecked_return_type = "Omit<CoreAttribution, 'errors'>")]
    pub fn interactions(&self) -> JsResult<Object> {
        let found = finish(self.0.interactions(&Progress::default()))?;
        attribution(&found.baseline, &found.values, &found.provenance)
    }
}

/// An error names the option at fault.
pub(super) fn options<T: Tsify + DeserializeOwned>(given: Ts<T>) -> JsResult<T> {
    let deserializer = serde_wasm_bindgen::Deserializer::from(given.js_value());
    serde_path_to_error::deserialize(deserializer).map_err(|error| {
        let name = error.path().iter().next_back().map(ToString::to_string);
        let cause = js_sys::Error::from(JsValue::from(error.into_inner())).message();
        let option = name.map_or("An option".to_owned(), |name| format!("The option {name}"));
        JsError::new(&format!("{option} is not valid: {cause}."))
    })
}

/// Plain objects and arrays, in which a figure that could not be computed is null and never NaN.
fn as_data(value: &impl Serialize) -> JsResult<JsValue> {
    Ok(JSON::parse(&crate::format::json::write(value)).expect("serde writes valid JSON"))
}

pub(super) fn flat<D: Dimension>(values: &Array<f64, D>) -> Float64Array {
    values.as_standard_layout().as_slice().expect("the layout is standard").into()
}

fn attribution<D: Dimension>(
    baseline: &Array1<f64>,
    values: &Array<f64, D>,
    provenance: &Provenance,
) -> JsResult<Object> {
    let result = Object::new();
    set(&result, "baseline", flat(baseline).into());
    set(&result, "values", flat(values).into());
    set(&result, "provenance", plain(provenance)?);
    Ok(result)
}

pub(super) fn set(object: &Object, key: &str, value: JsValue) {
    Reflect::set(object, &key.into(), &value).expect("a new object takes any key");
}
