//! The rules: what the page must know to show a position and to name its moves.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use slavina::{Color, DataFile, Game, Layout, Move, Note, Piece, Square, Variant};

use crate::Answer;

/// A game as the page holds it.
#[derive(Deserialize, Serialize)]
pub struct Spec {
    pub variant: String,
    pub areas: Option<String>,
    pub fen: Option<String>,
    /// As `Game::play` reads them.
    pub moves: String,
}

impl Spec {
    /// The start of a game, without what goes without saying.
    pub fn start_of(game: &Game) -> Spec {
        let variant = game.variant();
        Spec {
            variant: variant.name().into(),
            areas: game.areas().filter(|&layout| *layout != Layout::default()).map(Layout::to_string),
            fen: Some(game.at_start().fen()).filter(|fen| *fen != variant.new_game().fen()),
            moves: String::new(),
        }
    }

    pub fn game(&self) -> Answer<Game> {
        let variant = Variant::read(&self.variant).map_err(|error| format!("the game {:?}: {error}", self.variant))?;
        let mut game = match &self.fen {
            Some(fen) => variant.game_from_fen(fen).map_err(|error| format!("the FEN: {error}"))?,
            None => variant.new_game(),
        };
        if let Some(areas) = &self.areas {
            game = game.restarted_on(&areas.parse().map_err(|error| format!("the layout: {error}"))?);
        }
        game.play(&self.moves)?;
        Ok(game)
    }
}

/// A game, and some text that is to be read there.
#[derive(Deserialize)]
pub struct TextInGame {
    pub game: Spec,
    pub text: String,
}

pub fn side_name(side: Color) -> &'static str {
    if side == Color::White { "white" } else { "black" }
}

pub fn coordinates(moves: impl IntoIterator<Item = Move>) -> Vec<String> {
    moves.into_iter().map(|mv| mv.to_string()).collect()
}

pub fn catalogue((): ()) -> Answer<Value> {
    let describe = |variant: &Variant| {
        let game = variant.new_game();
        json!({
            "name": variant.name(),
            "isProgressive": variant.is_progressive(),
            "hasMateFinder": game.is_progressive_chess(),
            "hasAreas": game.areas().is_some(),
            "hasBook": variant == Variant::standard(),
            "dataFile": variant.data_file().map(DataFile::path),
        })
    };
    let variants: Vec<Value> = Variant::all().iter().map(describe).collect();
    let marks: Vec<_> = (0..=u8::MAX).map(|mark| Note::Mark(mark).symbol()).collect();
    Ok(json!({ "variants": variants, "layouts": Layout::names(), "marks": marks, "book": DataFile::Book.path() }))
}

pub fn view(spec: Spec) -> Answer<Value> {
    let game = spec.game()?;
    let is_king = |&square: &Square| game.man_on(square) == Some((game.side(), Piece::King));
    let outcome = game.outcome().map(|outcome| {
        json!({ "score": outcome.score(), "winner": outcome.winner().map(side_name), "reason": outcome.to_string() })
    });
    Ok(json!({
        "start": Spec::start_of(&game),
        "placement": game.placement(),
        "fen": game.fen(),
        "areas": game.areas().map(Layout::rectangles).unwrap_or_default(),
        "side": side_name(game.side()),
        "number": game.turn_number(),
        "movesMade": game.series_moves().len(),
        "movesLeft": game.moves_left(),
        "legal": coordinates(game.legal_moves()),
        "captures": game.compulsory_captures(),
        "check": Square::ALL.into_iter().find(is_king).filter(|_| game.is_check()).map(|square| square.to_string()),
        "outcome": outcome,
    }))
}

/// Each of some moves in a row, with its name and its place in the game.
pub fn steps(game: &Game, moves: impl IntoIterator<Item = Move>) -> Answer<Vec<Value>> {
    let mut game = game.clone();
    let step = |mv: Move| {
        let step = json!({
            "move": mv.to_string(),
            "name": game.algebraic(&[mv])?,
            "side": side_name(game.side()),
            "number": game.turn_number(),
            "opensTurn": game.series_moves().is_empty(),
        });
        game.play_move(mv)?;
        Ok(step)
    };
    moves.into_iter().map(step).collect()
}

/// The steps of moves that are written in any form that a record may have.
pub fn steps_of_text(TextInGame { game, text }: TextInGame) -> Answer<Vec<Value>> {
    let before = game.game()?;
    let mut after = before.clone();
    after.play_score(&text, None)?;
    steps(&before, after.moves().skip(before.moves().count()))
}

/// The sides that could still win, with any help.
pub fn can_win(spec: Spec) -> Answer<Vec<&'static str>> {
    let game = spec.game()?;
    Ok(Color::ALL.into_iter().filter(|&side| game.can_win(side)).map(side_name).collect())
}
