//! A review as the notes of a record, beside the annotator's own and in place of an earlier review's.

use std::iter::from_fn;
use std::slice;

use super::game::Review;
use super::turn::{Mistake, TurnReview};
use crate::notation::algebraic_line;
use crate::record::game_record::Record;
use crate::record::pgn::Note;
use crate::rules::{Rules, Turn};

impl Record {
    /// Adds a mark, a comment and variations to each error that a [`Review`] of this game has found.
    ///
    /// A move has one mark, so another that it had becomes a comment. What an earlier review has written stays if this
    /// one agrees with it, and is replaced if not. The turns that the two games do not share are left alone.
    pub fn annotate(&mut self, review: &Review) {
        self.notes = self.changed_notes(review, |turn, notes| {
            let (earlier, own) = part(review.rules(), turn, &notes);
            let new = notes_on(review.rules(), turn);
            if gist(&earlier) == gist(&new) {
                return notes;
            }
            let mark = turn.mistake.map(Mistake::mark);
            [Vec::from_iter(mark), own, new].concat()
        });
    }

    /// The notes that are to be shown beside a review: none of an earlier one, and no second mark on a move.
    pub(super) fn notes_beside(&self, review: &Review) -> Vec<(usize, Note)> {
        self.changed_notes(review, |turn, notes| part(review.rules(), turn, &notes).1)
    }

    /// The notes, with those after each turn replaced by what `change` makes of them.
    fn changed_notes(
        &self,
        review: &Review,
        change: impl Fn(&TurnReview, Vec<Note>) -> Vec<Note>,
    ) -> Vec<(usize, Note)> {
        let has_same_start = self.game.at_start().position() == review.game().at_start().position();
        let played = self.game.turns();
        let shared =
            review.turns().iter().zip(&played).take_while(|(turn, played)| has_same_start && turn.turn == **played);
        let mut old = self.notes.iter().cloned().peekable();
        let mut notes = Vec::new();
        let mut made = 0;
        for (turn, _) in shared {
            made += turn.turn.len();
            notes.extend(from_fn(|| old.next_if(|(after, _)| *after < made)));
            let here = from_fn(|| old.next_if(|(after, _)| *after == made)).map(|(_, note)| note).collect();
            notes.extend(change(turn, here).into_iter().map(|note| (made, note)));
        }
        notes.extend(old);
        notes
    }
}

/// The comment on an error, the better line, and the refutation.
fn notes_on(rules: &dyn Rules, turn: &TurnReview) -> Vec<Note> {
    if turn.mistake.is_none() {
        return Vec::new();
    }
    let variation = |turns: &[Turn]| Note::Variation(algebraic_line(rules, &turn.position, turns));
    // A variation takes the place of the turn before it, so the refutation begins with that turn.
    let punished = [slice::from_ref(&turn.turn), &turn.refutation].concat();
    let refutation = (punished.len() > 1).then(|| variation(&punished));
    [Note::Comment(turn.to_string()), variation(&turn.better)].into_iter().chain(refutation).collect()
}

/// Parts the notes after a turn into those of an earlier review and the annotator's own. Where either review marks the
/// turn, the latter have no mark.
fn part(rules: &dyn Rules, turn: &TurnReview, notes: &[Note]) -> (Vec<Note>, Vec<Note>) {
    let played = algebraic_line(rules, &turn.position, slice::from_ref(&turn.turn)) + " ";
    let mut earlier = Vec::new();
    let mut own = Vec::new();
    let mut notes = notes.iter().cloned().peekable();
    while let Some(note) = notes.next() {
        if matches!(&note, Note::Comment(text) if TurnReview::is_sentence(text)) {
            earlier.push(note);
            earlier.extend(notes.next_if(|note| matches!(note, Note::Variation(_))));
            earlier.extend(notes.next_if(|note| matches!(note, Note::Variation(text) if text.starts_with(&played))));
        } else {
            own.push(note);
        }
    }
    if !earlier.is_empty() || turn.mistake.is_some() {
        let signs: Vec<_> = own.extract_if(.., |note| note.sign().is_some()).filter_map(|note| note.sign()).collect();
        let overruled = signs.into_iter().filter(|&sign| earlier.is_empty() && sign != turn.sign());
        own.extend(overruled.map(|sign| Note::Comment(format!("The record has the mark {sign}"))));
    }
    (earlier, own)
}

/// The comments of a review without their figures, which differ a little from one search to the next.
fn gist(notes: &[Note]) -> Vec<String> {
    let comments = notes.iter().filter_map(|note| if let Note::Comment(text) = note { Some(text) } else { None });
    comments.map(|text| text.replace(|c: char| c.is_ascii_digit(), "")).collect()
}
