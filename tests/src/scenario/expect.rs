//! Expectations make a scenario a test. Each names report fields by a dotted path, in which `*` is
//! every element of a list and `#` is its length.

use serde::Deserialize;
use serde_json::Value;

/// Numbers this close count as equal, since the sim computes in single precision.
const TOLERANCE: f64 = 1e-3;

#[derive(Debug, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a number, text, true, false, a list, or a range with a min or a max"
)]
pub(crate) enum Expectation {
    Number(f64),
    Flag(bool),
    Text(String),
    /// One for each value that a `*` finds, in order.
    Each(Vec<Expectation>),
    Range(Interval),
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "Bounds")]
pub(crate) struct Interval {
    min: Option<f64>,
    max: Option<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Bounds {
    min: Option<f64>,
    max: Option<f64>,
}

impl TryFrom<Bounds> for Interval {
    type Error = &'static str;

    fn try_from(Bounds { min, max }: Bounds) -> Result<Interval, &'static str> {
        let can_fail = min.into_iter().chain(max).any(f64::is_finite);
        can_fail.then_some(Interval { min, max }).ok_or("a range needs a bound")
    }
}

impl Expectation {
    /// Says what was found instead, if `report` does not meet this at `path`.
    pub fn check(&self, path: &str, report: &Value) -> Result<(), String> {
        let found = lookup(report, &path.split('.').collect::<Vec<_>>());
        let Some(found) = found else {
            return Err(format!("{path}: the report has no such field"));
        };
        let met = match self {
            Expectation::Each(each) => {
                each.len() == found.len() && each.iter().zip(&found).all(|(it, v)| it.admits(v))
            }
            _ => !found.is_empty() && found.iter().all(|value| self.admits(value)),
        };
        met.then_some(())
            .ok_or_else(|| format!("{path}: expected {self}, found {}", Value::from(found)))
    }

    fn admits(&self, value: &Value) -> bool {
        match self {
            Expectation::Number(number) => {
                value.as_f64().is_some_and(|value| (value - number).abs() <= TOLERANCE)
            }
            Expectation::Flag(flag) => value == flag,
            Expectation::Text(text) => value == text,
            Expectation::Each(_) => false,
            Expectation::Range(Interval { min, max }) => value.as_f64().is_some_and(|value| {
                min.is_none_or(|min| value >= min) && max.is_none_or(|max| value <= max)
            }),
        }
    }
}

impl std::fmt::Display for Expectation {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let bound = |bound: &Option<f64>| bound.map(|it| it.to_string()).unwrap_or_default();
        match self {
            Expectation::Number(number) => write!(out, "{number}"),
            Expectation::Flag(flag) => write!(out, "{flag}"),
            Expectation::Text(text) => write!(out, "{text:?}"),
            Expectation::Each(each) => {
                write!(
                    out,
                    "[{}]",
                    each.iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
                )
            }
            Expectation::Range(Interval { min, max }) => {
                write!(out, "{}..{}", bound(min), bound(max))
            }
        }
    }
}

fn lookup(value: &Value, path: &[&str]) -> Option<Vec<Value>> {
    let Some((&step, rest)) = path.split_first() else { return Some(vec![value.clone()]) };
    match (step, value) {
        ("#", Value::Array(list)) => lookup(&list.len().into(), rest),
        ("*", Value::Array(list)) => {
            Some(list.iter().map(|item| lookup(item, rest)).collect::<Option<Vec<_>>>()?.concat())
        }
        (index, Value::Array(list)) => lookup(list.get(index.parse::<usize>().ok()?)?, rest),
        (key, _) => lookup(value.get(key)?, rest),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_expectation_can_fail_in_every_form() {
        let report = json!({ "ships": [{ "hp": 80.0 }, { "hp": 100.0 }], "none": [], "ok": true });
        let table = [
            ("ships.0.hp", json!(80), true),
            ("ships.0.hp", json!(81), false),
            ("ships.*.hp", json!({ "min": 80 }), true),
            ("ships.*.hp", json!({ "max": 99 }), false),
            ("ships.*.hp", json!([80, { "min": 90 }]), true),
            ("ships.*.hp", json!([80]), false),
            ("ships.#", json!(2), true),
            ("ships.2.hp", json!(80), false),
            ("ships.*.hull", json!({ "min": 0 }), false),
            ("none.*", json!(0), false),
            ("ok", json!(false), false),
            ("ok", json!("true"), false),
        ];
        for (path, expected, met) in table {
            let expectation: Expectation = serde_json::from_value(expected).unwrap();
            assert_eq!(expectation.check(path, &report).is_ok(), met, "{path} = {expectation}");
        }
    }
}
