//! `annotate`: marks the errors in game records.

use std::time::Duration;

use serde::Serialize;
use slavina::record::{Mistake, Review, ReviewPage, TurnReview};
use slavina::{Engine, Game, Record, Turn};

use crate::cli::flags::{Flags, cores};
use crate::cli::output::{json_line, print};
use crate::cli::progress;
use crate::cli::records::{self, GameKeys, Source};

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
    let mut options = flags.options(cores());
    options.multipv = 1;
    let mut engine = Engine::new(flags.variant(), options)?;
    if args.html {
        return write_page(&args.source, &mut engine, flags);
    }
    let mut gap = "";
    records::for_each(&args.source, flags, |number, mut record, out| {
        let review = review(&mut engine, &record.game, flags);
        let subject = GameKeys::new(number, &record);
        let text = match args {
            AnnotateArgs { pgn: true, .. } => {
                record.annotate(&review);
                record.pgn()
            }
            _ if flags.json => json(subject, &record, &review),
            _ => format!("{gap}{}\n{review}{}\n", subject.heading(), record.state()),
        };
        gap = "\n";
        out.write_all(text.as_bytes())?;
        Ok(out.flush()?)
    })
}

/// What has been written is at any time a page that works, so Ctrl-C loses only the game under review.
fn write_page(source: &Source, engine: &mut Engine, flags: &Flags) -> anyhow::Result<()> {
    let mut page = ReviewPage::default();
    let result = records::for_each_read(source, flags, |number, read, out| {
        let mut write = |piece: String| out.write_all(piece.as_bytes()).and_then(|()| out.flush());
        let record = match read {
            Ok(record) => record,
            Err(error) => return Ok(write(page.add_bad(&GameKeys::of_bad(number, &error).name(), &error))?),
        };
        let title = GameKeys::new(number, &record).name();
        write(page.begin(&title))?;
        Ok(write(page.add(&title, &record, &review(engine, &record.game, flags)))?)
    });
    print(&page.finish())?;
    result
}

/// Reviews a game from empty tables, with a bar for the progress.
pub fn review(engine: &mut Engine, game: &Game, flags: &Flags) -> Review {
    let limits = flags.limits_or(if game.variant().is_progressive() { TIME_FOR_A_SERIES } else { TIME_FOR_A_MOVE });
    engine.forget();
    let bar = progress::bar("turns", || Some(game.turns().len() as u64));
    Review::new(engine, game, &limits, || bar.inc(1))
}

fn json(subject: GameKeys, record: &Record, review: &Review) -> String {
    let written = |turns: &[Turn]| turns.iter().map(Turn::to_string).collect();
    let mut game = record.game.at_start();
    let row = |review: &TurnReview| {
        let row = TurnRow {
            number: game.turn_number(),
            side: format!("{:?}", review.side()).to_lowercase(),
            fen: game.fen(),
            turn: review.turn.to_string(),
            before: review.before.verdict.name(),
            after: review.after.verdict.name(),
            score_before: review.before.score,
            score_after: review.after.score,
            mark: review.mistake,
            better: written(&review.better),
            refutation: written(&review.refutation),
        };
        game.play_turn(&review.turn).expect("these are the turns of the game");
        row
    };
    let turns = review.turns().iter().map(row).collect();
    json_line(&AnnotateRow { subject, variant: record.game.variant().name(), turns })
}
