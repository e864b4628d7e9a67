//! Checking what a caller gives, and turning it into the library's types.

use std::ops::RangeInclusive;
use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use slavina::{Color, Limits, Variant};

/// As `slavina analyse` has it.
const USUAL_TIME: Duration = Duration::from_secs(2);

/// The error for an argument that has the right type and a wrong value.
pub fn bad_value(name: &str, cause: impl std::fmt::Display) -> PyErr {
    PyValueError::new_err(format!("{name}: {cause}"))
}

/// Numbers are taken as floats, since people write `nodes=1e6`.
pub fn whole_number(name: &str, number: f64, range: RangeInclusive<u32>) -> PyResult<u32> {
    let whole = Some(number as u32).filter(|&whole| f64::from(whole) == number && range.contains(&whole));
    whole.ok_or_else(|| {
        bad_value(name, format!("{number} is no whole number from {} to {}", range.start(), range.end()))
    })
}

/// `movetime` is in milliseconds.
pub fn limits(nodes: Option<f64>, movetime: Option<f64>, depth: Option<f64>) -> PyResult<Limits> {
    let amount = |name, number: f64| match number >= 0.0 {
        true => Ok(number),
        false => Err(bad_value(name, format!("{number} is no number from 0 up"))),
    };
    let time = |ms: f64| Duration::try_from_secs_f64(ms / 1000.0).unwrap_or(Duration::MAX);
    let mut limits = Limits::default();
    limits.nodes = nodes.map(|nodes| amount("nodes", nodes)).transpose()?.map(|nodes| nodes as u64);
    limits.movetime = movetime.map(|ms| amount("movetime", ms)).transpose()?.map(time);
    limits.depth = depth.map(|depth| whole_number("depth", depth, 1..=u32::MAX)).transpose()?;
    Ok(limits)
}

/// The same, or if none is given, two seconds.
pub fn limits_or_usual(nodes: Option<f64>, movetime: Option<f64>, depth: Option<f64>) -> PyResult<Limits> {
    let mut limits = limits(nodes, movetime, depth)?;
    if !limits.is_bounded() {
        limits.movetime = Some(USUAL_TIME);
    }
    Ok(limits)
}

pub fn variant(name: &str) -> PyResult<&'static Variant> {
    let read = Variant::named(name).map_or_else(|| Variant::read(name), Ok);
    read.map_err(|cause| bad_value(&format!("variant {name:?}"), cause))
}

pub fn side(name: &str) -> PyResult<Color> {
    let side = Color::ALL.into_iter().find(|&side| side_name(side) == name);
    side.ok_or_else(|| bad_value("view", format!("{name:?} is not \"white\" or \"black\"")))
}

pub fn side_name(side: Color) -> &'static str {
    if side == Color::White { "white" } else { "black" }
}
