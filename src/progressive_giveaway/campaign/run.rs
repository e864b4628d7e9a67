//! One run of a campaign: setting it up, watching its threads, and writing what they find.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rayon::ThreadPool;

use super::agenda::Agenda;
use super::estimate::by_doublings;
use super::frontier::Frontier;
use super::saver::Saver;
use super::work::{Campaign, is_decided};
use crate::files::{Fault, resolve};
use crate::notation::MAX_SERIES;
use crate::progressive_giveaway::book::{Book, StoreView, Survey, SurveyedTurn, USUAL_MOVES};
use crate::progressive_giveaway::error::ProofError;
use crate::progressive_giveaway::play::{Quest, share_out};
use crate::progressive_giveaway::proof::{Bounds, Claim, GameValue};
use crate::progressive_giveaway::prover::{Ledger, Tables};
use crate::progressive_giveaway::solver::Checkpoint;
use crate::progressive_giveaway::store::Store;
use crate::rules::Game;
use crate::search::{Budget, Limits, Meter, Options, Stop, new_pool, seed_or_random};

const LOOK_EVERY: Duration = Duration::from_millis(500);
/// New proofs wait for a file for an eighth of the time so far, within these bounds. The account alone waits longer.
const PAUSES: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(10)];
const ACCOUNT_PAUSES: u32 = 3;
/// The time after the end of the search in which what it has proven is still saved.
const GRACE: Duration = Duration::from_secs(5);
/// The last count of the open turns may take so many moves.
const MOST_MOVES_COUNTED: u64 = 40 * USUAL_MOVES;

/// How far a campaign has come.
pub struct CampaignStatus {
    /// What the store proves of the position.
    pub bounds: Bounds,
    /// Its turns that are not refuted, and all of them, unless they are too many to count.
    pub turns: Option<(usize, usize)>,
    /// The same where the line from it first has several turns open, with the number of that series.
    pub frontier: Option<(u16, usize, usize)>,
    /// The nodes of all runs, and those of this one.
    pub nodes: u64,
    pub new_nodes: u64,
    pub time: Duration,
    pub new_proofs: usize,
    /// A rough guess at the nodes that a result needs yet.
    pub nodes_left: Option<f64>,
    /// Whether that comes from the turns that were refuted. If not, it is usually far too low.
    pub is_from_record: bool,
}

/// Works on a position until the quest is decided or a limit is reached, and adds what it proves to the store in
/// `folder`. The clock starts once the stored proofs of its turns are checked.
pub fn prove(
    folder: &Path,
    game: &Game,
    quest: Quest,
    options: &Options,
    limits: &Limits,
    on_progress: impl FnMut(&CampaignStatus) + Send,
) -> Result<CampaignStatus, ProofError> {
    ProofError::unless_giveaway(game)?;
    if game.position().series() > MAX_SERIES {
        return Err(ProofError::Invalid(game.fen(), Fault::at("the series", format!("it is beyond {MAX_SERIES}"))));
    }
    let store = &Store::create(folder)?;
    // The watcher checks proofs too, so it needs the stack of a search thread.
    let (pool, watcher) = (&new_pool(options.threads)?, new_pool(1)?);
    let view = Arc::new(StoreView::new(store));
    let book = Book::of(options).with(Arc::clone(&view));
    book.check_until(limits.stop.clone(), None);
    let (ledger, memory) = (Ledger::new(book.account(), game.position().series()), share_out(options.memory()));
    let tables = &Tables::new(memory.0, book, Some(ledger));
    let campaign = Campaign {
        game,
        quest,
        tables,
        ledger: tables.ledger.as_ref().expect("it was just given one"),
        saver: Saver::new(store, &view),
        agenda: Mutex::new(Agenda::new(*game.position(), quest)),
        give_up: Stop::default(),
        fault: Mutex::default(),
        nodes: AtomicU64::new(0),
        walk_memory: memory.1 / pool.current_num_threads(),
    };
    let mut checkpoint = checkpoint_beside(folder, game);
    checkpoint.as_mut().map(|checkpoint| checkpoint.resume(game, tables)).transpose()?;
    let seed = seed_or_random(options.seed);
    let status = watcher.install(|| campaign.run(limits, pool, seed, checkpoint.as_ref(), on_progress))?;
    if let Some(fault) = campaign.fault.into_inner() {
        checkpoint.into_iter().for_each(Checkpoint::remove);
        return Err(ProofError::Invalid(format!("no proof of {}", game.fen()), fault));
    }
    match checkpoint {
        Some(checkpoint) if is_decided(quest, status.bounds) => checkpoint.remove(),
        Some(checkpoint) => checkpoint.save(tables, status.nodes).unwrap_or_else(|error| log::warn!("{error}")),
        None => {}
    }
    Ok(status)
}

/// The open lines of the search are kept in a hidden file beside the store, since no file in it may change.
fn checkpoint_beside(folder: &Path, game: &Game) -> Option<Checkpoint> {
    let folder = resolve(folder).ok()?;
    let path = folder.with_file_name(format!(".{}.checkpoint", folder.file_name()?.to_string_lossy()));
    Checkpoint::claim(&path, game, true).inspect_err(|error| log::info!("no checkpoint is kept: {error}")).ok()
}

impl Campaign<'_> {
    fn run(
        &self,
        limits: &Limits,
        pool: &ThreadPool,
        seed: u64,
        checkpoint: Option<&Checkpoint>,
        mut on_progress: impl FnMut(&CampaignStatus),
    ) -> Result<CampaignStatus, ProofError> {
        let mut frontier = pool.install(|| self.begin());
        let started = Instant::now();
        let deadline = limits.movetime.and_then(|time| started.checked_add(time));
        let budget = &Budget::new(limits.stop.clone(), deadline, limits.nodes.unwrap_or(u64::MAX));
        let ((alive, ended), (alive_too, ended_too)) = (mpsc::channel::<()>(), mpsc::channel::<()>());
        let watched = thread::scope(|scope| {
            scope.spawn(move || {
                pool.broadcast(|thread| self.search(budget, seed.wrapping_add((thread.index() as u64) << 32)));
                self.finish(pool);
                drop((alive, alive_too));
            });
            // Large tables take long to save, and no proof should wait for that.
            scope.spawn(move || {
                let Some(checkpoint) = checkpoint else { return };
                while ended_too.recv_timeout(checkpoint.every) == Err(RecvTimeoutError::Timeout) {
                    checkpoint.save(self.tables, self.all_nodes()).unwrap_or_else(|error| log::warn!("{error}"));
                }
            });
            let (mut scanned, mut written, mut last_search) = (started, started, started);
            while ended.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                if Meter::new(budget).has_time() {
                    last_search = Instant::now();
                } else if last_search.elapsed() > GRACE {
                    self.give_up.request();
                }
                let pause = (started.elapsed() / 8).clamp(PAUSES[0], PAUSES[1]);
                if scanned.elapsed() >= pause {
                    (frontier, scanned) = (self.scan(), Instant::now());
                }
                if written.elapsed() >= pause * if self.saver.has_unwritten() { 1 } else { ACCOUNT_PAUSES } {
                    written = Instant::now();
                    // Work that cannot be stored is of no use.
                    self.saver.write(&self.ledger.take_news()).inspect_err(|_| budget.end())?;
                }
                on_progress(&self.status(&frontier, started));
            }
            Ok::<_, ProofError>(())
        });
        watched?;
        self.saver.write(&self.ledger.take_news())?;
        let (book, root) = (&self.tables.book, self.game.position());
        let mut status = self.status(&Frontier::find(book, root), started);
        status.turns = status.turns.or_else(|| book.survey(root, MOST_MOVES_COUNTED).map(|survey| count(&survey)));
        // The book may leave out the last turns of a proof.
        if status.bounds.at_most == GameValue::Loss || self.game.outcome().is_some() {
            status.turns = Some((0, status.turns.map_or(0, |(_, all)| all)));
        }
        Ok(status)
    }

    /// Of all runs.
    fn all_nodes(&self) -> u64 {
        Claim::all().map(|claim| self.ledger.nodes(claim, &self.game.series_so_far().0)).sum()
    }

    fn status(&self, Frontier(line): &Frontier, started: Instant) -> CampaignStatus {
        let bounds = self.bounds();
        let nodes_of = |turn: &SurveyedTurn| self.ledger.nodes(Claim::wins(turn.end.side()), &turn.end);
        let by_doublings = line.last().and_then(|(_, survey)| {
            by_doublings(
                &Vec::from_iter(survey.undecided().map(nodes_of)),
                &Vec::from_iter(survey.lost.iter().map(nodes_of)),
            )
        });
        let nodes_left = by_doublings.or_else(|| self.agenda.lock().nodes_left());
        CampaignStatus {
            bounds,
            turns: line.first().map(|(_, survey)| count(survey)),
            frontier: line
                .iter()
                .skip(1)
                .next_back()
                .map(|(at, survey)| (at.series(), survey.open.len(), count(survey).1)),
            nodes: self.all_nodes(),
            new_nodes: self.nodes.load(Relaxed),
            time: started.elapsed(),
            new_proofs: self.saver.proofs_made(),
            is_from_record: by_doublings.is_some(),
            nodes_left: nodes_left.filter(|_| !is_decided(self.quest, bounds)),
        }
    }
}

fn count(survey: &Survey) -> (usize, usize) {
    (survey.open.len(), survey.open.len() + survey.lost.len())
}
