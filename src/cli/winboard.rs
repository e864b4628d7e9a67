//! `winboard`: the files with which WinBoard plays the games.

use std::path::{self, Path};

use super::files::{make_folder, save};
use super::flags::Flags;
use super::launch::{SETTINGS, engine_command, wall_settings};
use super::{BadCall, print, walls};
use crate::board::Color;
use crate::variant::Variant;

pub fn run(folder: &Path, flags: &Flags) -> anyhow::Result<()> {
    let layout = flags.areas.clone().unwrap_or_default();
    let picture = path::absolute(folder.join("guschess.bmp"))?;
    // A value in braces has no escapes.
    let Some(picture_name) = picture.to_str().filter(|name| !name.contains(['}', '\n'])) else {
        return Err(BadCall(format!("WinBoard cannot read a file at {}", picture.display())).into());
    };
    make_folder(folder)?;
    save(&picture, &walls::bmp(&layout, Color::White))?;
    for variant in Variant::all() {
        let game = variant.new_game().restarted_on(&layout);
        let engine = engine_command(&Flags { variant: Some(variant), ..flags.clone() }, &game, false)?;
        let mut settings = vec![("-fcp", engine.clone()), ("-scp", engine), ("-variant", variant.xboard_name().into())];
        // WinBoard asks what to start unless it is told. Pondering would show users their own best turn.
        settings.extend([("-chessProgram", "true".into()), ("-ponderNextMove", "false".into())]);
        settings.extend(SETTINGS.map(|[option, value]| (option, value.into())));
        if let Some(layout) = game.areas() {
            settings
                .extend(["-liteBackTextureFile", "-darkBackTextureFile"].map(|option| (option, picture_name.into())));
            settings.push(("-boardSize", "medium".into()));
            settings.extend(wall_settings(layout, Color::White));
        }
        let lines: String = settings.iter().map(|(option, value)| format!("{option} {{{value}}}\n")).collect();
        save(&folder.join(format!("{}.ini", variant.name())), lines.as_bytes())?;
    }
    let example = picture.with_file_name(format!("{}.ini", flags.variant().name()));
    Ok(print(&format!("Wrote a file for each game. To play:\n    winboard \"@{}\"\n", example.display()))?)
}
