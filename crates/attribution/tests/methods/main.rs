//! Each method against its oracle or its definition. The fixtures come from
//! `tests/reference/generator/network_attributions.py`.

mod arguments;
mod cam;
mod deep_lift;
mod firmness;
mod fixture;
mod gradients;
mod igos;
mod lrp;
mod planted;
mod segments;
mod summaries;
