//! What the engine tells XBoard about itself and its games.

use vampirc_uci::UciOptionConfig;

use crate::engine::Options;
use crate::variant::Variant;

/// A pawn that may also capture in two legs, in Betza's notation. Without it XBoard cannot read such a capture back.
pub const PAWN: &str = "fmWfceFifmnDfmF";

/// The reply to `protover`. A `preset` variant also goes by the name of its parent.
pub fn features(options: &Options, preset: Option<&Variant>) -> Vec<String> {
    let names: Vec<&str> =
        Variant::all().iter().map(Variant::xboard_name).chain(preset.map(Variant::xboard_parent)).collect();
    let mut features = vec![
        format!("myname=\"Slavina {}\"", env!("CARGO_PKG_VERSION")),
        "ping=1 setboard=1 usermove=1 playother=1 highlight=1 analyze=1 draw=1 time=1 nps=1 debug=1".into(),
        "memory=1 smp=1 reuse=1 colors=0 sigint=0 sigterm=0".into(),
        format!("variants=\"{}\"", names.join(",")),
    ];
    features.extend(options.describe().into_iter().filter_map(option));
    features.push("done=1".into());
    features.iter().map(|feature| format!("feature {feature}")).collect()
}

fn option(option: UciOptionConfig) -> Option<String> {
    let description = match option {
        // XBoard has its own controls for these, and would undo the option with `cores` and `memory` in every game.
        UciOptionConfig::Spin { name, .. } if name == "Threads" || name == "Hash" => return None,
        UciOptionConfig::Spin { name, default, min, max } => format!("{name} -spin {} {} {}", default?, min?, max?),
        UciOptionConfig::Check { name, default } => format!("{name} -check {}", u8::from(default?)),
        _ => return None,
    };
    Some(format!("option=\"{description}\""))
}

/// The variant that `variant NAME` means, and the reply that teaches it to XBoard.
pub fn variant(name: &str, preset: Option<&'static Variant>) -> Option<(&'static Variant, Vec<String>)> {
    let pawn = format!("piece P& {PAWN}");
    if let Some(variant) = preset.filter(|variant| variant.xboard_parent() == name) {
        return Some((variant, vec![pawn]));
    }
    let variant = Variant::named(name)?;
    let setup = format!("setup (PNBRQKpnbrqk) 8x8+0_{} {}", variant.xboard_parent(), variant.new_game().fen());
    Some((variant, vec![setup, pawn]))
}
