//! `annotate`: marks the errors in game records.

mod graph;
mod page;

use std::time::Duration;

use serde::Serialize;

use crate::cli::flags::{Flags, cores};
use crate::cli::output::{json_line, print};
use crate::cli::progress;
use crate::cli::records::{self, GameKeys, Source};
use crate::engine::Engine;
use crate::notation::{algebraic_line, state, turn_number, write_fen};
use crate::record::Record;
use crate::record::pgn::Note;
use crate::record::review::{self, Mistake, Review};
use crate::rules::{Rules, Turn};
use crate::search::Options;

const TIME_FOR_A_SERIES: Duration = Duration::from_secs(1);
const TIME_FOR_A_MOVE: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub struct AnnotateArgs {
    #[command(flatten)]
    source: Source,
    /// Write the games as PGN, with marks, comments and variations
    #[arg(long, conflicts_with_all = ["json", "html"])]
    pgn: bool,
    /// Write one HTML page, on which the games can be stepped through
    #[arg(long, conflicts_with = "json")]
    html: bool,
}

#[derive(Serialize)]
struct AnnotateRow {
    #[serde(flatten)]
    subject: GameKeys,
    variant: &'static str,
    turns: Vec<TurnRow>,
}

#[derive(Serialize)]
struct TurnRow {
    number: u16,
    side: String,
    fen: String,
    turn: String,
    before: &'static str,
    after: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    score_before: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score_after: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mark: Option<Mistake>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    better: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    refutation: Vec<String>,
}

pub fn run(args: &AnnotateArgs, flags: &Flags) -> anyhow::Result<()> {
    let mut engine = Engine::new(flags.variant(), Options { multipv: 1, ..flags.options(cores()) })?;
    let mut is_begun = false;
    let result = records::for_each(&args.source, flags, |number, record, out| {
        let reviews = review(&mut engine, &record, flags);
        let subject = GameKeys::new(number, &record);
        let text = match args {
            AnnotateArgs { pgn: true, .. } => pgn(record, &reviews),
            AnnotateArgs { html: true, .. } if is_begun => page::game(&subject, &record, &reviews),
            AnnotateArgs { html: true, .. } => page::head(&subject) + &page::game(&subject, &record, &reviews),
            _ if flags.json => json(subject, &record, &reviews),
            _ => {
                format!("{}{}", if is_begun { "\n" } else { "" }, subject.heading() + "\n" + &prose(&record, &reviews))
            }
        };
        is_begun = true;
        out.write_all(text.as_bytes())?;
        Ok(out.flush()?)
    });
    // The good games make a whole page, whatever became of the others.
    if args.html && is_begun {
        print(&page::foot())?;
    }
    result
}

pub fn review(engine: &mut Engine, record: &Record, flags: &Flags) -> Vec<Review> {
    let limits =
        flags.limits_or(if record.game.variant().is_progressive() { TIME_FOR_A_SERIES } else { TIME_FOR_A_MOVE });
    engine.forget();
    let bar = progress::bar("turns", || Some(record.game.turns().len() as u64));
    review::review(engine, &record.game, &limits, || bar.inc(1))
}

fn better_line(rules: &dyn Rules, review: &Review) -> Option<String> {
    review.error.as_ref().map(|(_, line)| algebraic_line(rules, &review.position, &line.turns))
}

/// The moves with the errors, and how the game stands.
pub fn prose(record: &Record, reviews: &[Review]) -> String {
    let rules = record.game.rules();
    let mut text = String::new();
    // A series gets a line to itself. Single moves run on up to the next error.
    for run in reviews.chunk_by(|review, _| review.error.is_none() && !rules.is_progressive()) {
        let (turns, last): (Vec<Turn>, _) =
            (run.iter().map(|review| review.turn.clone()).collect(), &run[run.len() - 1]);
        text += &format!("{}{}\n", algebraic_line(rules, &run[0].position, &turns), last.sign());
        let Some(better) = better_line(rules, last) else { continue };
        text += &format!("     {last}\n");
        if !last.refutation.is_empty() {
            let end = rules.play_all(&last.position, &last.turn);
            text += &format!("     Refutation: {}\n", algebraic_line(rules, &end, &last.refutation));
        }
        text += &format!("     Better: {better}\n");
    }
    text + &state(&record.game) + &records::stated_result(record) + "\n"
}

fn pgn(mut record: Record, reviews: &[Review]) -> String {
    let mut made = 0;
    for review in reviews {
        made += review.turn.len();
        let Some(((error, _), line)) = review.error.as_ref().zip(better_line(record.game.rules(), review)) else {
            continue;
        };
        // A variation takes the place of the turn before it, so the refutation begins with that turn.
        let punished = [std::slice::from_ref(&review.turn), &review.refutation].concat();
        let punished = (punished.len() > 1).then(|| algebraic_line(record.game.rules(), &review.position, &punished));
        let variations = [line].into_iter().chain(punished).map(Note::Variation);
        for note in [Note::Mark(error.mark()), Note::Comment(review.to_string())].into_iter().chain(variations) {
            if !record.notes.contains(&(made, note.clone())) {
                record.notes.push((made, note));
            }
        }
    }
    record.notes.sort_by_key(|(after, note)| (*after, !matches!(note, Note::Mark(_))));
    record.pgn()
}

fn json(subject: GameKeys, record: &Record, reviews: &[Review]) -> String {
    let rules = record.game.rules();
    let row = |Review { position, turn, before, after, error, refutation }: &Review| TurnRow {
        number: turn_number(rules, position),
        side: format!("{:?}", position.side()).to_lowercase(),
        fen: write_fen(rules, position),
        turn: turn.to_string(),
        before: before.verdict.name(),
        after: after.verdict.name(),
        score_before: before.score,
        score_after: after.score,
        mark: error.as_ref().map(|&(error, _)| error),
        better: error.iter().flat_map(|(_, line)| &line.turns).map(Turn::to_string).collect(),
        refutation: refutation.iter().map(Turn::to_string).collect(),
    };
    json_line(&AnnotateRow { subject, variant: record.game.variant().name(), turns: reviews.iter().map(row).collect() })
}
