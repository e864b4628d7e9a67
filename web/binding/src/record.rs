//! Games as text: what a visitor pastes, and the PGN that is saved.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use slavina::record::{ReadOptions, RecordFault, RecordReader};
use slavina::{Game, Note, Record, RecordError, Variant};

use crate::Answer;
use crate::game::{Spec, TextInGame};

/// Of a longer text, the page offers only the first games.
const MOST_GAMES: usize = 200;

/// A move of a line, and what is said of it.
#[derive(Default, Deserialize, Serialize)]
pub struct Entry {
    r#move: String,
    /// PGN's numbers for signs such as `!`.
    marks: Vec<u8>,
    comment: String,
    /// The lines that could take the place of this move.
    variations: Vec<Vec<Entry>>,
}

/// A start, and the moves from there.
#[derive(Deserialize, Serialize)]
pub struct Annotated {
    start: Spec,
    tags: Vec<(String, String)>,
    /// What is said before the first move.
    comment: String,
    line: Vec<Entry>,
    result: Option<String>,
}

/// The games of a text, or the position if it is a FEN. Each is annotated, or has an error.
pub fn read(TextInGame { game, text }: TextInGame) -> Answer<Value> {
    let text = text.trim();
    if text.lines().count() == 1 && text.split_whitespace().next().is_some_and(|word| word.matches('/').count() > 2) {
        let (fen, moves) = text.split_once(" moves ").unwrap_or((text, ""));
        let position = Spec { fen: Some(fen.into()), moves: moves.into(), ..game }.game()?;
        return Ok(json!({ "games": [describe(Record::new(position))], "hasMore": false }));
    }
    let current = game.game()?;
    let mut options = ReadOptions::default();
    options.likeliest = Some(current.variant());
    options.areas = current.areas().cloned();
    let mut records = RecordReader::new(text.as_bytes(), options.clone());
    let describe = |(index, read): (usize, Result<Record, RecordError>)| {
        read.or_else(|error| read_again(text, index, &options, &game, error)).map_or_else(describe_error, describe)
    };
    let games: Vec<Value> = records.by_ref().take(MOST_GAMES).enumerate().map(describe).collect();
    Ok(json!({ "games": games, "hasMore": records.next().is_some() }))
}

/// Reads a bad game of a text as one of the page's variant, from the page's start, and in any variant in which it is
/// legal. If all fail, the error is that of the reading that has come furthest.
fn read_again(
    text: &str,
    index: usize,
    options: &ReadOptions,
    start: &Spec,
    mut error: RecordError,
) -> Result<Record, RecordError> {
    if let RecordFault::UnknownVariant(_) = error.cause {
        return Err(error);
    }
    let reach = |error: &RecordError| if let RecordFault::Move(error) = &error.cause { error.series } else { 0 };
    let mut settings = vec![(options.likeliest, None)];
    settings.extend(start.fen.is_some().then(|| (options.likeliest, start.fen.clone())));
    settings.extend(error.legal_in.map(|name| (Variant::named(name), None)));
    for (variant, fen) in settings {
        let mut options = options.clone();
        options.variant = variant;
        options.fen = fen;
        let mut records = RecordReader::new(text.as_bytes(), options);
        records.skip_games(index)?;
        match records.next() {
            Some(Ok(record)) => return Ok(record),
            Some(Err(other)) if reach(&other) >= reach(&error) => error = other,
            _ => {}
        }
    }
    Err(error)
}

fn describe(record: Record) -> Value {
    let (comment, line) = entries(&record.game, 0, &record.notes);
    let start = Spec::start_of(&record.game);
    let title = record.title();
    let game = Annotated { start, tags: record.tags, comment, line, result: record.result.map(String::from) };
    json!({ "title": title, "game": game, "warnings": record.warnings })
}

fn describe_error(error: RecordError) -> Value {
    let message = match &error.cause {
        // The library's message names a flag of the program.
        RecordFault::UnknownVariant(name) => format!("line {}: the variant {name:?} is unknown", error.line),
        _ => error.to_string(),
    };
    json!({ "title": error.title, "error": message })
}

/// The moves of a game after the first `skipped`, with their notes, and what is said before them.
fn entries(game: &Game, skipped: usize, notes: &[(usize, Note)]) -> (String, Vec<Entry>) {
    // The first entry stands for the start.
    let mut line = vec![Entry::default()];
    line.extend(game.moves().skip(skipped).map(|mv| Entry { r#move: mv.to_string(), ..Entry::default() }));
    let mut game = game.clone();
    for (after, note) in notes.iter().rev() {
        go_back(&mut game, *after);
        let here = after - skipped;
        let comment = match note {
            Note::Mark(mark) => {
                line[here].marks.insert(0, *mark);
                continue;
            }
            Note::Variation(text) => {
                let (fork, moves) = variation(&game, text);
                match fork.checked_sub(skipped).and_then(|made| line.get_mut(made + 1)).filter(|_| !moves.is_empty()) {
                    Some(replaced) => {
                        replaced.variations.insert(0, moves);
                        continue;
                    }
                    None => format!("({text})"),
                }
            }
            Note::Comment(text) => text.clone(),
            _ => continue,
        };
        line[here].comment = joined(&comment, &line[here].comment);
    }
    (line.remove(0).comment, line)
}

/// The number of moves before the turn in which a variation begins, and its line from there, if any of it is legal.
fn variation(game: &Game, text: &str) -> (usize, Vec<Entry>) {
    let mut read = game.read_variation(text);
    let length = read.game.moves().count();
    if length == read.start {
        return (0, Vec::new());
    }
    read.notes.push((length, Note::Comment(read.unplayed)));
    // What is said before its first move is shown after that move.
    read.notes.iter_mut().for_each(|(after, _)| *after = (*after).max(read.start + 1));
    let mut before = read.game.clone();
    go_back(&mut before, read.start);
    let fork = read.start - before.series_moves().len();
    (fork, entries(&read.game, fork, &read.notes).1)
}

fn go_back(game: &mut Game, moves: usize) {
    while game.moves().nth(moves).is_some() {
        game.undo_move();
    }
}

fn joined(first: &str, second: &str) -> String {
    format!("{first} {second}").trim().into()
}

/// A comment without what programs have written into it.
pub fn prose(comment: String) -> Answer<Option<String>> {
    Ok(Note::Comment(comment).prose())
}

pub fn pgn(Annotated { start, tags, comment, line, result }: Annotated) -> Answer<String> {
    let mut record = record(start.game()?, &line)?;
    record.notes.insert(0, (0, Note::Comment(comment)));
    record.tags = tags;
    record.result = ["1-0", "0-1", "1/2-1/2"].into_iter().find(|&known| Some(known) == result.as_deref());
    Ok(record.pgn())
}

/// In PGN a variation takes the place of a whole turn, so it comes after that turn and repeats its beginning.
fn record(mut game: Game, line: &[Entry]) -> Answer<Record> {
    let mut notes = Vec::new();
    let mut variations = Vec::new();
    for (index, entry) in line.iter().enumerate() {
        for other in &entry.variations {
            variations.push(Note::Variation(record(turn_so_far(&game)?, other)?.movetext()));
        }
        game.play(&entry.r#move)?;
        let made = game.moves().count();
        notes.extend(entry.marks.iter().map(|&mark| (made, Note::Mark(mark))));
        notes.push((made, Note::Comment(entry.comment.clone())));
        if game.series_moves().is_empty() || index + 1 == line.len() {
            notes.extend(variations.drain(..).map(|note| (made, note)));
        }
    }
    let mut record = Record::new(game);
    record.notes = notes;
    Ok(record)
}

/// The same position, in a game that begins with the turn under way.
fn turn_so_far(game: &Game) -> Answer<Game> {
    Spec { fen: Some(game.fen()), moves: game.series_moves().to_string(), ..Spec::start_of(game) }.game()
}
