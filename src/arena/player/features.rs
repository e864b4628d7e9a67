//! What an XBoard engine says of itself.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::arena::ending::Failure;
use crate::arena::process::Process;

/// How long the protocol gives an engine to begin its features. One that stays silent is of version 1.
const TIME_FOR_FEATURES: Duration = Duration::from_secs(2);

/// The features that are honoured, or that ask for nothing that a match would send.
const UNDERSTOOD: [&str; 21] = [
    "done",
    "myname",
    "variants",
    "option",
    "usermove",
    "setboard",
    "ping",
    "san",
    "time",
    "reuse",
    "memory",
    "smp",
    "nps",
    "colors",
    "sigint",
    "sigterm",
    "draw",
    "analyze",
    "playother",
    "name",
    "debug",
];

#[derive(Default)]
pub struct XboardFeatures {
    values: HashMap<String, String>,
    /// Each option's name, and the rest of its description.
    options: Vec<(String, String)>,
}

impl XboardFeatures {
    pub fn negotiate(process: &mut Process, timeout: Duration) -> Result<XboardFeatures, Failure> {
        process.send("xboard");
        process.send("protover 2");
        let started = Instant::now();
        let mut features = XboardFeatures::default();
        while !features.is_on("done") {
            let slow = features.is_off("done");
            let line = match process.read(started + if slow { timeout } else { TIME_FOR_FEATURES.min(timeout) }) {
                Err(Failure::Silent) if !slow => break,
                line => line?,
            };
            // A prompt may stand before it, from the time before the engine knew whom it talks to.
            for (name, value) in pairs(line.split_once("feature ").map_or("", |(_, rest)| rest)) {
                process.send(format!("{} {name}", if UNDERSTOOD.contains(&name) { "accepted" } else { "rejected" }));
                features.add(name, value);
            }
        }
        Ok(features)
    }

    fn add(&mut self, name: &str, value: &str) {
        match value.split_once(" -").filter(|_| name == "option") {
            Some((option, kind)) => self.options.push((option.into(), kind.into())),
            None => drop(self.values.insert(name.into(), value.into())),
        }
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.values.get(name).map(String::as_str)
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.value(name) == Some("1")
    }

    pub fn is_off(&self, name: &str) -> bool {
        self.value(name) == Some("0")
    }

    /// Whether it speaks this program's extension, whose times may have decimals.
    pub fn is_extended(&self) -> bool {
        self.option_command("WholeTurn", "1").is_some()
    }

    /// The command that sets an option, if the engine has announced it.
    pub fn option_command(&self, name: &str, value: &str) -> Option<String> {
        let (name, kind) = self.options.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(match value {
            "true" | "false" if kind.starts_with("check") => format!("option {name}={}", u8::from(value == "true")),
            _ if ["button", "save", "reset"].contains(&kind.trim()) => format!("option {name}"),
            _ => format!("option {name}={value}"),
        })
    }
}

/// The `NAME=VALUE` and `NAME="SOME VALUE"` of a line.
fn pairs(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (name, rest) = text.split_once('=')?;
        let (rest, end) = rest.strip_prefix('"').map_or((rest, ' '), |rest| (rest, '"'));
        let (value, rest) = rest.split_once(end).unwrap_or((rest, ""));
        text = rest;
        Some((name.trim(), value))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quoted_value_may_hold_spaces_and_equals_signs() {
        let mut features = XboardFeatures::default();
        for (name, value) in pairs("ping=1  myname=\"A b=c\" option=\"Own Book -check 1\" done=0") {
            features.add(name, value);
        }
        assert!(features.is_on("ping") && features.is_off("done"));
        assert_eq!(features.value("myname"), Some("A b=c"));
        assert_eq!(features.option_command("own book", "false").unwrap(), "option Own Book=0");
    }
}
