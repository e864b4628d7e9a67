//! `winboard`: the files with which WinBoard plays the games.

use std::path::{self, Path};

use slavina::files::{Destination, make_folder};
use slavina::{Color, Variant};

use crate::cli::flags::Flags;
use crate::cli::launch::{SETTINGS, engine_command, wall_settings};
use crate::cli::output::{BadCall, print};
use crate::cli::walls;

pub fn run(folder: &Path, flags: &Flags) -> anyhow::Result<()> {
    let layout = flags.areas.clone().unwrap_or_default();
    let picture = path::absolute(folder.join("guschess.bmp"))?;
    // A value in braces has no escapes.
    let Some(picture_name) = picture.to_str().filter(|name| !name.contains(['}', '\n'])) else {
        return Err(BadCall(format!("WinBoard cannot read a file at {}", picture.display())).into());
    };
    make_folder(folder)?;
    let bitmap = walls::bmp(&layout, Color::White);
    let mut files = vec![(Destination::claim(&picture, flags.force, is_board_picture(&bitmap))?, bitmap)];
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
        let path = folder.join(format!("{}.ini", variant.name()));
        files.push((Destination::claim(&path, flags.force, has_only(&settings))?, lines.into()));
    }
    files.iter().try_for_each(|(place, bytes)| place.write(bytes))?;
    let example = picture.with_file_name(format!("{}.ini", flags.variant().name()));
    Ok(print(&format!("Wrote a file for each game. To play:\n    winboard @\"{}\"\n", example.display()))?)
}

/// On every layout, the header and the wall along the board's edge are the same.
fn is_board_picture(bitmap: &[u8]) -> impl Fn(&[u8]) -> Result<(), String> + use<> {
    let start = bitmap[..1024].to_vec();
    move |head| head.starts_with(&start).then_some(()).ok_or("it is not a board that this command has drawn".into())
}

/// A file to which the user has added options is theirs.
fn has_only(settings: &[(&'static str, String)]) -> impl Fn(&[u8]) -> Result<(), String> + use<> {
    // Only some layouts need these two.
    let options: Vec<_> = settings.iter().map(|&(option, _)| option).chain(["-autoFlipView", "-flipView"]).collect();
    move |head| {
        let text = String::from_utf8_lossy(head);
        let is_known = |line: &str| line.split_once(" {").is_some_and(|(option, _)| options.contains(&option));
        let is_ours = text.starts_with("-fcp {") && text.lines().all(is_known);
        is_ours.then_some(()).ok_or("it holds settings that this command has not written".into())
    }
}
