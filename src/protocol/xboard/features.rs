//! What the engine tells XBoard about itself and its games.

use crate::protocol::common::NAME;
use crate::search::{OptionValue, Options};
use crate::variant::Variant;

/// A pawn that may also capture in two legs, in Betza's notation. Without it XBoard cannot read such a capture back.
pub const PAWN: &str = "fmWfceFifmnDfmF";

/// The reply to `protover`. A `preset` variant also goes by the name of its parent.
pub fn features(options: &Options, preset: Option<&Variant>) -> Vec<String> {
    let mut names: Vec<&str> = Variant::all().iter().map(Variant::xboard_name).collect();
    names.extend(preset.map(Variant::xboard_parent).filter(|parent| Variant::named(parent).is_none()));
    let mut features = vec![
        format!("myname=\"{NAME}\""),
        "ping=1 setboard=1 usermove=1 playother=1 highlight=1 analyze=1 draw=1 time=1 nps=1 debug=1".into(),
        "memory=1 smp=1 reuse=1 colors=0 sigint=0 sigterm=0".into(),
        format!("variants=\"{}\"", names.join(",")),
    ];
    features.extend(options.describe().into_iter().filter_map(option));
    features.push("done=1".into());
    features.iter().map(|feature| format!("feature {feature}")).collect()
}

fn option((name, value): (&str, OptionValue)) -> Option<String> {
    let description = match value {
        // XBoard has its own controls for these, and would undo the option with `cores` and `memory` in every game.
        _ if name == "Threads" || name == "Hash" => return None,
        OptionValue::Spin(value, range) => format!("{name} -spin {value} {} {}", range.start(), range.end()),
        OptionValue::Check(value) => format!("{name} -check {}", u8::from(value)),
        OptionValue::Text(value) => format!("{name} -string {value}"),
    };
    Some(format!("option=\"{description}\""))
}

/// The variant that `variant NAME` means, and the reply that teaches it to XBoard.
pub fn variant(name: &str, preset: Option<&'static Variant>) -> Option<(&'static Variant, Vec<String>)> {
    let variant = preset.filter(|variant| variant.xboard_parent() == name).or(Variant::named(name))?;
    let parent = variant.xboard_parent();
    // XBoard has the men and the start of its own games, but `fairy` is only a blank to fill in.
    let is_xboards_own = (name == parent || variant.xboard_name() == parent) && Variant::named(parent).is_some();
    let setup = (!is_xboards_own).then(|| format!("setup (PNBRQKpnbrqk) 8x8+0_{parent} {}", variant.new_game().fen()));
    let pawn = variant.is_progressive().then(|| format!("piece P& {PAWN}"));
    Some((variant, setup.into_iter().chain(pawn).collect()))
}
