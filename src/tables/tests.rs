//! Small tables against the plain pass, and against what is known of chess.

use std::fs;
use std::sync::Arc;

use tempfile::TempDir;

use super::file::{self, TableFile};
use super::game::TableGame;
use super::value::TableValue;
use super::{BuildOptions, EndgameTables, Material, TableError};
use crate::board::Layout;
use crate::notation::read_fen;
use crate::rules::{Alternating, Antichess, Chess, Game};
use crate::search::Verdict;

const ROOK: &str = "k7/8/1K6/8/8/8/8/7R w - - 0 1";

fn guschess(layout: &str, fen: &str) -> Game {
    let rules = Alternating(Chess::with_areas(layout.parse().unwrap()));
    let position = read_fen(&rules, fen).unwrap();
    Game::new("guschess", Arc::new(rules), position)
}

fn antichess(fen: &str) -> Game {
    Game::new("antichess", Arc::new(Alternating(Antichess)), read_fen(&Alternating(Antichess), fen).unwrap())
}

fn material(name: &str) -> Material {
    name.parse().unwrap()
}

/// The names of the tables that had to be made.
fn build(folder: &TempDir, game: &Game, endings: &[&str]) -> Result<Vec<String>, TableError> {
    let endings: Vec<Material> = endings.iter().copied().map(material).collect();
    let options = BuildOptions { threads: 2, ..BuildOptions::default() };
    let mut made = Vec::new();
    let note = |table: super::BuildProgress| made.extend(table.is_new.then(|| table.summary.material.to_string()));
    EndgameTables::build(folder.path(), game, &endings, &options, note).map(|()| made)
}

fn tables(game: &Game, endings: &[&str]) -> (TempDir, EndgameTables) {
    let folder = TempDir::new().unwrap();
    build(&folder, game, endings).unwrap();
    let tables = EndgameTables::open(folder.path()).unwrap();
    (folder, tables)
}

fn check_all(tables: &EndgameTables) {
    tables.summaries().into_iter().for_each(|summary| tables.check(summary.material, 2).unwrap());
}

#[test]
fn every_value_follows_from_those_one_move_on_whatever_the_layout() {
    let random = Layout::random(&mut fastrand::Rng::with_seed(3)).to_string();
    // The second has no mirror image, and in the third a pawn can promote without starting the fifty anew.
    for layout in ["classic", "pinwheel", "a7-b8 a1-b2 e7-e8 e1-e2 d4-d5", &random] {
        check_all(&tables(&guschess(layout, ROOK), &["KPvK"]).1);
    }
}

#[test]
fn in_antichess_too_and_with_en_passant() {
    let (_folder, tables) = tables(&antichess(ROOK), &["PvP", "RNvK", "NNvB"]);
    check_all(&tables);
    // The capture en passant is compulsory, and takes the last man.
    assert_eq!(tables.verdict(&antichess("8/8/8/8/Pp6/8/8/8 b - a3 0 1")), Some(Verdict::Loss(1)));
}

#[test]
fn chess_has_its_known_longest_mates_and_its_opposition() {
    let chess = |fen| guschess("none", fen);
    let (_folder, tables) = tables(&chess(ROOK), &["KPvK"]);
    let longest = |name| tables.files[&material(name)].summary.longest.as_ref().map(|(plies, _)| *plies);
    assert_eq!(["KQvK", "KRvK", "KBvK"].map(longest), [Some(19), Some(31), None]);
    assert_eq!(tables.verdict(&chess("8/4k3/8/4K3/4P3/8/8/8 w - - 0 1")), Some(Verdict::Draw));
    assert!(matches!(tables.verdict(&chess("8/4k3/8/4K3/4P3/8/8/8 b - - 0 1")), Some(Verdict::Loss(_))));
    assert!(matches!(tables.verdict(&chess("8/8/8/4p3/4k3/8/4K3/8 w - - 0 1")), Some(Verdict::Loss(_))));
    assert_eq!(tables.verdict(&chess("4k3/8/8/8/8/8/8/4K2R w K - 0 1")), None);
}

#[test]
fn a_win_must_come_within_the_fifty_moves_and_before_a_repetition() {
    let chess = |fen: &str| guschess("none", fen);
    let (_folder, tables) = tables(&chess(ROOK), &["KRvK"]);
    let after = |plies| tables.verdict(&chess(&format!("k7/8/2K5/8/8/8/8/7R w - - {plies} 99")));
    assert_eq!([97, 98].map(after), [Some(Verdict::Win(3)), Some(Verdict::Draw)]);

    let mut game = chess(ROOK);
    game.play("Rg1 Kb8 Rh1 Ka8").unwrap();
    assert_eq!(tables.verdict(&game), Some(Verdict::Win(1)));
    game.play("Kc6 Kb8").unwrap();
    assert_eq!(tables.verdict(&game), None);
}

#[test]
fn the_plain_pass_finds_one_wrong_value() {
    let game = guschess("classic", ROOK);
    let (folder, _) = tables(&game, &["KRvK"]);
    let path = file::path_in(folder.path(), material("KRvK"));
    let old = TableFile::open(&path).unwrap();
    let mut values: Vec<TableValue> = (0..old.blocks()).flat_map(|number| old.block(number).unwrap()).collect();
    let placement = super::index::Placement::of(game.position(), old.game.colour_flip());
    values[old.indexer.index(placement.side, &placement.squares)] = TableValue::DRAW;
    let place = file::destination(&path, &TableGame::of(&game).unwrap(), false).unwrap();
    file::write(&place, &old.game, material("KRvK"), &values).unwrap();
    let checked = EndgameTables::open(folder.path()).unwrap().check(material("KRvK"), 1);
    assert!(matches!(checked, Err(TableError::Wrong(..))), "{checked:?}");
}

#[test]
fn a_damaged_table_is_never_believed_and_is_made_again() {
    let game = guschess("classic", ROOK);
    let (folder, open) = tables(&game, &["KRvK"]);
    let path = file::path_in(folder.path(), material("KRvK"));
    let whole = fs::read(&path).unwrap();
    let mut bytes = whole.clone();
    bytes[500..].iter_mut().step_by(50).for_each(|byte| *byte ^= 1);
    fs::write(&path, bytes).unwrap();
    assert_eq!(open.verdict(&game), None);
    assert!(EndgameTables::open(folder.path()).unwrap_err().to_string().contains("KRvK.table"));
    assert_eq!(build(&folder, &game, &["KRvK"]).unwrap(), ["KRvK"]);
    assert!(fs::read(&path).unwrap() == whole);
}

#[test]
fn tables_of_another_layout_or_game_are_refused_by_name() {
    let (folder, tables) = tables(&guschess("classic", ROOK), &["KRvK"]);
    for (other, name) in [(guschess("wings", ROOK), "guschess on wings"), (antichess(ROOK), "antichess")] {
        let reason = format!("a table of guschess on classic, not of {name}");
        assert!(tables.fit(&other).unwrap_err().to_string().ends_with(&reason));
        assert!(build(&folder, &other, &["KQvK"]).unwrap_err().to_string().contains(&reason));
        assert_eq!(tables.verdict(&other), None);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn the_endings_are_counted_and_named() {
    let count = |game: Game| [3, 4].map(|men| EndgameTables::endings(&game, men).unwrap().len());
    assert_eq!(count(guschess("none", ROOK)), [6, 36]);
    assert_eq!(count(antichess(ROOK)), [147, 714]);
    assert_eq!(material("KvKPQ").to_string(), "KQPvK");
    assert!(["KQK", "Kv", "KXvK", "KQQvKRR"].iter().all(|name| name.parse::<Material>().is_err()));
}
