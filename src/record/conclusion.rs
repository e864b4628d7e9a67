//! From a sheet that has been played to its record: the result, the notes, and what to warn of.

use super::game_record::Record;
use super::pgn::Note;
use super::replay::Replay;
use super::results::{DOUBLE_FORFEIT, is_double_forfeit, result_in};
use super::score_sheet::ScoreSheet;
use super::setting::Setting;
use super::tags::known_tag;
use super::word::{Placed, Word};
use crate::notation::pattern::Letters;
use crate::notation::turn_number;

/// The record of a legal game, without its tags. `others` are the languages that have not been tried.
pub fn record(sheet: &ScoreSheet, setting: &Setting, replay: Replay, others: &[Letters]) -> Record {
    let null_move = replay.pass.filter(|_| replay.has_null_move());
    let Replay { game, letters, notes, unplayed, doubtful_marks, is_forfeited, .. } = replay;
    let mut warnings = sheet.warnings.clone();
    let reads_otherwise = |&&other: &&Letters| {
        let mut replay = Replay::new(sheet, &setting.start, other);
        replay.run().is_ok() && !replay.game.moves().eq(game.moves())
    };
    if let Some(other) = others.iter().find(reads_otherwise) {
        warnings
            .push(format!("it is read in {letters}, but is legal in {other} too; --letters can say which is meant"));
    }
    if setting.is_guess && game.turns_made() < 2 {
        warnings.push(format!("it is taken to begin in series {}; --fen can say", setting.start.position().series()));
    }
    for &(line, _) in unplayed.iter().map(|&index| &sheet.words[index]) {
        warnings.push(format!("line {line}: the moves in a remark are kept as a comment, and are not played"));
    }
    for (index, letter) in doubtful_marks {
        let line = sheet.words[index].0;
        warnings.push(format!("line {line}: {letter} is taken for a mark, and the square after it for a pawn's move"));
    }

    let result = result(sheet, is_forfeited, &mut warnings);
    let outcome = game.outcome().filter(|outcome| !outcome.leaves_moves());
    if let Some((result, outcome)) = result.zip(outcome).filter(|(result, outcome)| *result != outcome.score()) {
        warnings.push(format!("its result is {result}, but the board has {}: {outcome}", outcome.score()));
    }

    let note = |&(after, index): &(usize, usize)| match &sheet.words[index].1 {
        _ if null_move.is_some_and(|pass| index > pass) => None,
        // Variations are kept as text, which would be wrong among English moves.
        Word::Note(Note::Variation(text)) if letters != Letters::English => Some((after, Note::Comment(text.clone()))),
        Word::Note(note) => Some((after, note.clone())),
        Word::LetterMark { mark, .. } => Some((after, Note::Mark(*mark))),
        Word::Remark(text) => Some((after, Note::Comment(text.clone()))),
        _ => None,
    };
    let mut notes: Vec<_> = notes.iter().filter_map(note).collect();
    // Some programs write a mark both ways: `?? $4`.
    notes.dedup_by(|later, earlier| later == earlier && matches!(later.1, Note::Mark(_)));
    let mut close_with = |comment| notes.push((game.moves().count(), Note::Comment(comment)));
    if let Some(rest) = null_move.map(|pass| &sheet.words[pass..]) {
        let side = game.side();
        let number = turn_number(game.rules(), game.position());
        let line = rest[0].0;
        warnings
            .push(format!("line {line}: {side:?}'s move {number} is a null move, so the rest is kept as a comment"));
        close_with(rest.iter().filter_map(as_written).collect::<Vec<_>>().join(" "));
    }
    if result == Some(DOUBLE_FORFEIT) {
        close_with(format!("{DOUBLE_FORFEIT}, a double forfeit"));
    }
    Record { line: sheet.line, tags: Vec::new(), game, notes, result, warnings }
}

/// The result after the moves, or else in the tags, or else above the moves.
fn result(sheet: &ScoreSheet, is_forfeited: bool, warnings: &mut Vec<String>) -> Option<&'static str> {
    let tag = known_tag(&sheet.tags, "Result");
    if is_forfeited && tag.is_none() {
        warnings
            .push(format!("its last word, {DOUBLE_FORFEIT}, cannot be castling, and is taken for a double forfeit"));
    }
    let in_tag = tag.and_then(|tag| if is_double_forfeit(tag) { Some(DOUBLE_FORFEIT) } else { result_in(tag) });
    let stated = [sheet.result, is_forfeited.then_some(DOUBLE_FORFEIT), in_tag, sheet.announced];
    let mut stated = stated.into_iter().flatten().filter(|&result| result != "*");
    let result = stated.next()?;
    warnings.extend(
        stated.find(|&other| other != result).map(|other| format!("its result is {result}, but it says {other} too")),
    );
    Some(result)
}

fn as_written((_, word): &Placed) -> Option<String> {
    Some(match word {
        Word::Number { value, resumes } | Word::Due { value, resumes } => {
            format!("{value}{}", if *resumes { "..." } else { "." })
        }
        Word::Move { text, .. } => text.to_string(),
        Word::Pass => "--".into(),
        Word::Note(Note::Mark(number)) | Word::LetterMark { mark: number, .. } => format!("${number}"),
        Word::Note(Note::Comment(text) | Note::Variation(text)) | Word::Remark(text) => format!("({text})"),
        _ => return None,
    })
}
