//! One of the engines of a match, as the user describes it.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::clock::EngineLimits;
use super::error::SettingError;
use crate::search::Options;

/// What an engine speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    /// XBoard's protocol, version 1 or 2.
    #[default]
    Xboard,
    /// The Universal Chess Interface.
    Uci,
}

/// How the moves of a series travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turns {
    /// Joined by commas.
    Whole,
    /// One at a time.
    Moves,
    /// One at a time, and the waiting side passes between them.
    Passes,
}

const PROTOCOLS: [(&str, Protocol); 2] = [("xboard", Protocol::Xboard), ("uci", Protocol::Uci)];
const TURNS: [(&str, Turns); 3] = [("whole", Turns::Whole), ("moves", Turns::Moves), ("passes", Turns::Passes)];

/// One of the engines of a match.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EngineConfig {
    /// The program and its arguments. If empty, it is the program that is running.
    pub command: Vec<String>,
    /// Its working directory.
    pub folder: Option<PathBuf>,
    /// Its name in the results, in place of the one that it gives.
    pub name: Option<String>,
    /// What it speaks.
    pub protocol: Protocol,
    /// `None` leaves it to what the engine offers.
    pub turns: Option<Turns>,
    /// The engine's own name for the game.
    pub variant: Option<String>,
    /// The names and values of its options.
    pub options: Vec<(String, String)>,
    /// Its limits, of which it needs at least one.
    pub allowance: EngineLimits,
    /// Its search threads.
    pub threads: u32,
    /// Its memory for tables, in megabytes.
    pub hash: u32,
}

impl Default for EngineConfig {
    fn default() -> EngineConfig {
        EngineConfig {
            command: Vec::new(),
            folder: None,
            name: None,
            protocol: Protocol::default(),
            turns: None,
            variant: None,
            options: Vec::new(),
            allowance: EngineLimits::default(),
            threads: 1,
            hash: Options::default().hash,
        }
    }
}

impl EngineConfig {
    /// Applies settings such as `protocol=uci`. Any limit among them replaces all the limits so far.
    pub fn configure(&mut self, settings: &[impl AsRef<str>]) -> Result<(), SettingError> {
        let settings = settings.iter().map(AsRef::as_ref);
        if settings.clone().filter(|setting| setting.starts_with("cmd=")).count() > 1 {
            return Err("has cmd= twice, and takes one engine".into());
        }
        let earlier = std::mem::take(&mut self.allowance);
        for setting in settings {
            self.set(setting).map_err(|cause| SettingError(format!("{setting:?}: {cause}")))?;
        }
        if self.allowance == EngineLimits::default() {
            self.allowance = earlier;
        }
        Ok(())
    }

    fn set(&mut self, setting: &str) -> Result<(), SettingError> {
        // A line break would end the command that carries the text, and begin another.
        if setting.contains(char::is_control) {
            return Err("it holds a control character".into());
        }
        // A button has no value.
        let bare_option = setting.starts_with("option.").then_some((setting, ""));
        let (key, value) =
            setting.split_once('=').or(bare_option).ok_or("a setting is KEY=VALUE, such as cmd=stockfish")?;
        match key {
            "cmd" => self.command = split_command(value)?,
            "dir" if !Path::new(value).is_dir() => return Err("there is no such folder".into()),
            "dir" => self.folder = Some(value.into()),
            "name" | "variant" if value.trim().is_empty() => return Err("the name is empty".into()),
            "name" => self.name = Some(value.into()),
            "variant" => self.variant = Some(value.into()),
            "protocol" => self.protocol = choose(&PROTOCOLS, value)?,
            "turns" => self.turns = Some(choose(&TURNS, value)?),
            "tc" => self.allowance.control = Some(value.parse()?),
            "movetime" => self.allowance.movetime = Some(Duration::from_millis(count(value)?)),
            "nodes" => self.allowance.nodes = Some(count(value)?),
            "depth" => self.allowance.depth = Some(count(value)?),
            _ => {
                let keys =
                    "the keys are cmd, dir, name, protocol, turns, variant, tc, movetime, nodes, depth and option.NAME";
                self.set_option(key.strip_prefix("option.").filter(|name| !name.is_empty()).ok_or(keys)?, value)?;
            }
        }
        Ok(())
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), SettingError> {
        match name.to_lowercase().as_str() {
            "threads" => self.threads = count(value)?,
            "hash" => self.hash = count(value)?,
            "uci_variant" => self.variant = Some(value.into()),
            "wholeturn" => match value {
                "1" | "true" => self.turns = Some(Turns::Whole),
                "0" | "false" => self.turns = self.turns.filter(|&turns| turns != Turns::Whole).or(Some(Turns::Moves)),
                _ => return Err("it is true or false".into()),
            },
            _ => {
                self.options.retain(|(other, _)| !other.eq_ignore_ascii_case(name));
                self.options.push((name.into(), value.into()));
            }
        }
        Ok(())
    }

    pub(super) fn program(&self) -> &str {
        self.command.first().map_or("slavina", String::as_str)
    }

    /// Whether the settings make sense together.
    pub(super) fn check(&self) -> Result<(), &'static str> {
        let EngineLimits { control, movetime, nodes, depth } = self.allowance;
        if self.allowance == EngineLimits::default() {
            Err("it has no limit: give --tc, --movetime, --nodes or --depth")
        } else if movetime == Some(Duration::ZERO) || nodes == Some(0) || depth == Some(0) {
            Err("a limit is 0")
        } else if movetime.is_some_and(|time| time.as_millis() > u32::MAX.into()) {
            Err("the time for a turn is too long")
        } else if control.is_some() && movetime.is_some() {
            Err("it has both a clock and a time for each turn")
        } else if self.protocol == Protocol::Xboard && nodes.is_some() && (control.is_some() || movetime.is_some()) {
            Err("XBoard's protocol cannot limit both nodes and time")
        } else {
            Ok(())
        }
    }
}

/// The settings that bear on play. A stored match is recognised by this text, so it must never change.
impl fmt::Display for EngineConfig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.command.is_empty() {
            let word = |word: &String| if word.contains([' ', '\'']) { format!("{word:?}") } else { word.clone() };
            write!(f, "cmd='{}' ", self.command.iter().map(word).collect::<Vec<_>>().join(" "))?;
        }
        if let Some(folder) = &self.folder {
            write!(f, "dir='{}' ", folder.display())?;
        }
        write!(f, "protocol={} {}", name_of(&PROTOCOLS, self.protocol), self.allowance)?;
        if let Some(turns) = self.turns {
            write!(f, " turns={}", name_of(&TURNS, turns))?;
        }
        if let Some(variant) = &self.variant {
            write!(f, " variant={variant}")?;
        }
        write!(f, " option.Threads={} option.Hash={}", self.threads, self.hash)?;
        self.options.iter().try_for_each(|(name, value)| write!(f, " option.{name}={value}"))
    }
}

fn split_command(text: &str) -> Result<Vec<String>, SettingError> {
    // Windows has backslashes in its paths, where they escape nothing.
    let text = if cfg!(windows) { text.replace('\\', r"\\") } else { text.into() };
    let words = shlex::split(&text).ok_or("a quote is not closed")?;
    if words.is_empty() { Err("the command is empty".into()) } else { Ok(words) }
}

fn count<T: TryFrom<u64>>(text: &str) -> Result<T, SettingError> {
    let number = text.parse::<u64>().ok().filter(|&number| number > 0).ok_or("it is a whole number from 1")?;
    T::try_from(number).map_err(|_| "the number is too large".into())
}

fn choose<T: Copy>(table: &[(&str, T)], name: &str) -> Result<T, SettingError> {
    let found = table.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, value)| value);
    let names = || table.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(" or ");
    found.ok_or_else(|| SettingError(format!("it is {}", names())))
}

fn name_of<T: PartialEq>(table: &[(&'static str, T)], value: T) -> &'static str {
    table.iter().find(|(_, known)| *known == value).map_or("", |&(name, _)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn configured(layers: &[&[&str]]) -> Result<EngineConfig, SettingError> {
        let mut config = EngineConfig::default();
        for layer in layers {
            config.configure(layer)?;
        }
        Ok(config)
    }

    #[test]
    fn later_settings_replace_earlier_ones() {
        let both = ["tc=1+0.1", "option.Skill=3", "option.hash=8"];
        let own = ["cmd='my engine' -x", "nodes=5", "option.skill=a=b c", "protocol=UCI"];
        assert_eq!(
            configured(&[&both, &own, &[]]).unwrap().to_string(),
            "cmd='\"my engine\" -x' protocol=uci nodes=5 option.Threads=1 option.Hash=8 option.skill=a=b c"
        );
    }

    #[test]
    fn a_bad_setting_is_named_with_its_cause() {
        for (setting, cause) in [
            ("stockfish", "KEY=VALUE"),
            ("colour=red", "the keys are"),
            ("cmd=", "empty"),
            ("dir=nowhere", "no such folder"),
            ("cmd=a 'b", "quote"),
            ("turns=half", "whole or moves or passes"),
            ("nodes=0", "from 1"),
            ("depth=99999999999", "too large"),
            ("option.A=1\nquit", "control character"),
        ] {
            let error = configured(&[&[setting]]).unwrap_err().to_string();
            assert!(error.starts_with(&format!("{setting:?}")) && error.contains(cause), "{error}");
        }
    }
}
