//! The flags that describe the engines. clap's derive would run the settings of several `--engine` together.

use clap::{Arg, ArgAction, ArgMatches, Command};
use slavina::arena::EngineConfig;

use crate::cli::output::BadCall;

const MOST_ENGINES: usize = 100;

pub struct EngineArgs {
    /// Each engine's flag and settings.
    own: Vec<(&'static str, Vec<String>)>,
    shared: Vec<String>,
}

impl EngineArgs {
    /// Each engine's own settings, over those of `--both`, over `base`.
    pub fn configs(&self, mut base: EngineConfig) -> Result<Vec<EngineConfig>, BadCall> {
        if !(2..=MOST_ENGINES).contains(&self.own.len()) {
            return Err(BadCall(format!("give --engine once for each of 2 to {MOST_ENGINES} engines")));
        }
        base.configure(&self.shared).map_err(|cause| BadCall(format!("--both {cause}")))?;
        let config = |(flag, settings): &(&str, Vec<String>)| {
            let mut config = base.clone();
            config.configure(settings).map_err(|cause| BadCall(format!("--{flag} {cause}")))?;
            Ok(config)
        };
        self.own.iter().map(config).collect()
    }
}

impl clap::Args for EngineArgs {
    fn augment_args(command: Command) -> Command {
        let settings = |name| Arg::new(name).long(name).num_args(1..).value_name("KEY=VALUE");
        command.args([
            settings("first").help("Settings of the first engine, from whose side the score is given"),
            settings("second").help("Settings of the second engine"),
            settings("engine")
                .num_args(0..)
                .action(ArgAction::Append)
                .conflicts_with_all(["first", "second"])
                .help("Settings of one engine of a tournament; give it once for each"),
            settings("both").visible_alias("each").action(ArgAction::Append).help("Settings of every engine"),
        ])
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for EngineArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<EngineArgs, clap::Error> {
        let settings = |flag| matches.get_many::<String>(flag).into_iter().flatten().cloned().collect();
        let own = match matches.get_occurrences::<String>("engine") {
            Some(engines) => engines.map(|settings| ("engine", settings.cloned().collect())).collect(),
            None => ["first", "second"].map(|flag| (flag, settings(flag))).into(),
        };
        Ok(EngineArgs { own, shared: settings("both") })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|args| *self = args)
    }
}
