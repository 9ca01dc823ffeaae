//! Each method against its oracle or its definition. The fixtures come from
//! `tests/reference/generator/network_attributions.py` and `network_items.py`.

mod arguments;
mod cam;
mod deep_lift;
mod firmness;
mod fixture;
mod gradients;
mod igos;
mod items;
mod lrp;
mod planted;
mod segments;
mod summaries;
