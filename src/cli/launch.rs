//! What XBoard and WinBoard must be told, to start this program and to show its games.

use std::env;

use anyhow::Context;
use slavina::record::layout_event;
use slavina::{Color, Game, Layout};

use super::flags::Flags;
use super::walls;

/// The options that every game needs, each with its value.
pub const SETTINGS: [[&str; 2]; 6] = [
    // With the test, XBoard refuses legal moves. It would save this among the user's settings.
    ["-testLegality", "false"],
    ["-saveSettingsOnExit", "false"],
    // XBoard shows the engine's marks, and so enforces the rules, only with both of these.
    ["-showTargetSquares", "true"],
    ["-highlightDragging", "true"],
    // A menu is the plainer way to a king than dragging the pawn backwards.
    ["-sweepPromotions", "false"],
    ["-alwaysPromoteToQueen", "false"],
];

/// The options that go with a picture of the walls as the side `view` sees them.
pub fn wall_settings(layout: &Layout, view: Color) -> Vec<(&'static str, String)> {
    // XBoard's own grid would run through the areas.
    let mut settings = vec![("-useBoardTexture", "true".into()), ("-overrideLineGap", "0".into())];
    settings.push(("-pgnEventHeader", layout_event(layout)));
    // XBoard turns the men round, but not the picture.
    if !walls::look_alike_to_both(layout) {
        settings.extend([("-autoFlipView", "false".into()), ("-flipView", (view == Color::Black).to_string())]);
    }
    settings
}

/// The path of this program, in quotes.
pub fn own_command() -> anyhow::Result<String> {
    let program = env::current_exe().context("cannot find this program's own file")?;
    program.to_str().and_then(quote).with_context(|| format!("XBoard cannot start a program at {}", program.display()))
}

/// The command that starts this program as an engine. One that is told of a set-up game also expects passes in it.
pub fn engine_command(flags: &Flags, game: &Game, is_set_up: bool) -> anyhow::Result<String> {
    let mut line = own_command()?;
    if flags.no_book {
        line += " --no-book";
    }
    for (flag, path) in [("book", &flags.book), ("tables", &flags.tables)] {
        let Some(path) = path.as_deref().map(std::path::absolute).transpose()? else { continue };
        let quoted = path.to_str().and_then(quote);
        line += &format!(" --{flag} {}", quoted.with_context(|| format!("XBoard cannot pass on {}", path.display()))?);
    }
    if let Some(layout) = game.areas() {
        line += &format!(" --areas \"{layout}\"");
    }
    if is_set_up {
        line += &format!(" --fen \"{}\"", game.at_start().fen());
    }
    // These come last because XBoard would pass an empty argument after a closing quote.
    Ok(format!("{line} --variant {} --multipv {}", flags.variant().name(), flags.multipv))
}

/// XBoard has no escapes. It puts braces round the whole command, and takes either kind of quote round a word.
fn quote(word: &str) -> Option<String> {
    let mark = ['"', '\''].into_iter().find(|&mark| !word.contains([mark, '}']))?;
    Some(format!("{mark}{word}{mark}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_gets_the_quotes_that_it_does_not_contain() {
        assert_eq!(quote("/Anna's games/slavina").unwrap(), r#""/Anna's games/slavina""#);
        assert_eq!(quote(r#"/"best"/slavina"#).unwrap(), r#"'/"best"/slavina'"#);
        assert_eq!(quote(r#"/Anna's "best"/slavina"#), None);
        assert_eq!(quote("/{games}/slavina"), None);
    }
}
