//! Matches, between scripted engines and real ones.
//!
//! Called with `mock`, this program is the scripted engine.

mod mock;

use std::process::Command;
use std::{env, fs};

use libtest_mimic::{Arguments, Trial};
use serde_json::{Value, json};
use tempfile::TempDir;

const SLAVINA: &str = env!("CARGO_BIN_EXE_slavina");
const OPENINGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/openings.txt");
/// White must take the last black man, and so loses.
const LAST_CAPTURE: &str = "8/8/8/8/8/8/p7/R7 w - - 0 1";
const TWO_KINGS: &str = "7k/8/8/8/8/8/8/K7 b - - 0 2";

/// Their tests are ignored unless asked for: `scripts/test.sh` installs them from Debian.
const REAL_ENGINES: [(&str, &str, &str); 10] = [
    ("chess", "hoichess", "xboard"),
    ("chess", "stockfish", "uci"),
    ("chess", "fairy-stockfish", "xboard"),
    ("chess", "sjaakii", "xboard"),
    ("chess", "fairymax", "xboard"),
    ("chess", "sjeng", "xboard"),
    ("antichess", "fairy-stockfish", "uci"),
    ("giveaway", "fairy-stockfish", "uci"),
    ("antichess", "fairy-stockfish", "xboard"),
    ("suicide", "sjeng", "xboard"),
];

macro_rules! trials {
    ($($test:ident),* $(,)?) => {
        vec![$(Trial::test(stringify!($test), || { $test(); Ok(()) })),*]
    };
}

fn main() {
    if let [_, mode, log, rules @ ..] = &env::args().collect::<Vec<_>>()[..]
        && mode == "mock"
    {
        return mock::run(log, rules);
    }
    let mut trials = trials![
        whole_turns_and_passes_play_each_opening_with_both_colours,
        a_fault_loses_the_game_and_the_engine_is_restarted,
        a_resignation_is_no_fault,
        a_tournament_that_is_cut_short_and_resumed_has_every_game_once,
        a_gauntlet_pairs_only_the_first_engine_and_a_bad_engine_is_named,
        an_engine_runs_in_its_own_folder,
        a_book_may_be_games_that_are_cut_and_shuffled,
        a_bad_opening_deep_in_a_book_loses_no_game_and_a_stored_long_list_resumes,
        a_whole_turn_must_be_whole,
        uci_engines_get_their_options_clocks_and_passes,
        xboard_engines_get_passes_and_two_legged_captures,
        an_old_xboard_engine_gets_edit_and_bare_moves,
        an_xboard_engine_hears_only_what_the_protocol_allows,
        a_pass_in_guschess_is_passed_back,
        scores_adjudicate,
        a_bound_is_no_score,
        a_bare_king_does_not_win_on_time,
        an_opening_of_chess960_is_refused,
        sprt_stops_the_match,
        a_match_resumes_after_a_torn_game,
        the_first_format_still_resumes,
        another_match_or_file_is_refused_and_left_alone,
        a_bad_call_names_its_cause_and_writes_nothing,
    ];
    #[cfg(unix)]
    trials.extend(trials![ctrl_c_leaves_whole_games_and_no_engine]);
    trials.extend(REAL_ENGINES.map(|(variant, program, protocol)| {
        let test = move || {
            a_real_engine_plays_without_a_fault(variant, program, protocol);
            Ok(())
        };
        Trial::test(format!("{program}_plays_{variant}_over_{protocol}"), test).with_ignored_flag(true)
    }));
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

/// A folder to run matches in. The games go to `games.pgn`.
struct Hall(TempDir);

impl Hall {
    fn new() -> Hall {
        Hall(TempDir::new().unwrap())
    }

    fn command(&self, flags: &str, more: &[&str]) -> Command {
        let mut command = Command::new(SLAVINA);
        command.current_dir(&self.0).env_remove("RUST_LOG").args(["match", "--json", "--hash", "4"]);
        command.args(["--pgn", "games.pgn"]).args(flags.split_whitespace()).args(more);
        command
    }

    /// The summary of a match.
    fn play(&self, flags: &str, more: &[&str]) -> Value {
        let output = self.command(flags, more).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    fn assert_refuses(&self, flags: &str, more: &[&str], status: i32, message: &str) {
        let output = self.command(flags, more).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(errors.contains(message), "{flags} {more:?}: {errors}");
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(status), &[][..]), "{errors}");
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    /// One tag's value in every game.
    fn tags(&self, name: &str) -> Vec<String> {
        let value = |line: &str| Some(line.strip_prefix(&format!("[{name} \""))?.strip_suffix("\"]")?.to_owned());
        self.read("games.pgn").lines().filter_map(value).collect()
    }

    /// Asserts that a mock has heard these lines in this order, with any others between.
    fn assert_heard(&self, log: &str, expected: &[&str]) {
        let heard = self.read(log);
        let mut lines = heard.lines();
        for line in expected {
            assert!(lines.any(|other| other == *line), "{line:?} is missing from:\n{heard}");
        }
    }

    /// The process ids that a mock has had.
    fn starts(&self, log: &str) -> Vec<String> {
        self.read(log).lines().filter_map(|line| line.strip_prefix("started ").map(String::from)).collect()
    }
}

const THREE: &str = "--engine name=weak nodes=1 --engine name=strong nodes=20000 --engine name=weak nodes=2";

fn a_tournament_that_is_cut_short_and_resumed_has_every_game_once() {
    let hall = Hall::new();
    let flags = format!("{THREE} --games 4 --jobs 2 --random-turns 2 --no-book --resume");
    let summary = hall.play(&flags, &[]);
    let whole = hall.read("games.pgn");
    let rows = summary["standings"].as_array().unwrap();
    let sum = |key: &str| rows.iter().map(|row| row[key].as_f64().unwrap()).sum::<f64>();
    assert_eq!((sum("games"), sum("points"), sum("elo").round().abs()), (24.0, 12.0, 0.0));
    assert!(rows.is_sorted_by(|a, b| a["elo"].as_f64() >= b["elo"].as_f64()) && rows[0]["name"] == "strong");
    let games = || {
        let tags = ["White", "Black", "Round", "Result"].map(|name| hall.tags(name));
        let mut games: Vec<_> = (0..tags[0].len()).map(|at| tags.each_ref().map(|tag| tag[at].clone())).collect();
        games.sort();
        games
    };
    let before = games();
    for row in rows {
        let with_white = before.iter().filter(|game| row["name"] == game[0]);
        let points = with_white.map(|game| ["0-1", "1/2-1/2", "1-0"].iter().position(|it| *it == game[3]).unwrap());
        assert_eq!(row["white"], serde_json::json!({ "games": 4, "points": points.sum::<usize>() as f64 / 2.0 }));
    }

    hall.write("games.pgn", &whole[..whole.len() / 2]);
    assert_eq!(hall.play(&flags, &[])["games"], 12);
    let fixtures = |games: Vec<[String; 4]>| games.into_iter().map(|game| game[..3].to_vec()).collect::<Vec<_>>();
    assert_eq!(fixtures(games()), fixtures(before));
    hall.assert_refuses(&flags, &["--gauntlet"], 2, "no pairing \"2-3\"");
}

fn a_gauntlet_pairs_only_the_first_engine_and_a_bad_engine_is_named() {
    let hall = Hall::new();
    hall.assert_refuses(THREE, &["--engine", "cmd=./nowhere", "nodes=1"], 2, "engine 4 (./nowhere) cannot be started");
    hall.assert_refuses("--engine nodes=1", &[], 2, "once for each");
    hall.assert_refuses(THREE, &["--sprt", "0,5"], 2, "two engines");
    let summary = hall.play("--engine --engine --engine --gauntlet --nodes 9 --games 2", &[]);
    let mut games: Vec<_> = summary["standings"].as_array().unwrap().iter().map(|row| row["games"].as_u64()).collect();
    games.sort();
    assert_eq!(games, [2, 2, 4].map(Some));
    assert_eq!(hall.tags("Pairing"), ["1-2", "1-2", "1-3", "1-3"]);
}

fn an_engine_runs_in_its_own_folder() {
    let hall = Hall::new();
    fs::create_dir(hall.0.path().join("home")).unwrap();
    hall.play("--depth 1 --games 1", &["--first", &mock("log", &["go>resign"]), "dir=home"]);
    assert_eq!((hall.starts("home/log").len(), hall.starts("log").len()), (1, 0));
}

fn a_book_may_be_games_that_are_cut_and_shuffled() {
    let hall = Hall::new();
    let games =
        ["a", "b", "c", "d", "e", "f"].map(|file| format!("[Event \"?\"]\n\n1. {file}3 Nf6 2. Nh3 *\n\n")).concat();
    hall.write("book.pgn", &games);
    let openings = |more: &[&str]| {
        hall.play(
            "--variant chess --nodes 9 --games 12 --longest 1 --openings book.pgn --opening-turns 2 --force",
            more,
        );
        hall.tags("OpeningMoves")
    };
    let in_order = openings(&[]);
    let mut shuffled = openings(&["--shuffle", "--seed", "3"]);
    assert_eq!(in_order[1..3], ["a2a3 g8f6", "b2b3 g8f6"]);
    assert!(shuffled != in_order && shuffled == openings(&["--shuffle", "--seed", "3"]));
    shuffled.sort();
    assert_eq!(shuffled, in_order);
    hall.write("book.pgn", &games.replace("c3", "c5"));
    hall.assert_refuses("--variant chess --nodes 9 --openings book.pgn --force", &[], 1, "book.pgn, game 3, line 11");
}

fn a_bad_opening_deep_in_a_book_loses_no_game_and_a_stored_long_list_resumes() {
    let hall = Hall::new();
    let flags = "--nodes 1 --openings list --resume --jobs 2 --games";
    let list = format!("{LAST_CAPTURE}\n").repeat(2001);
    hall.write("list", &list);
    hall.write("games.pgn", include_str!("cases/long-list-1.pgn"));
    assert_eq!(hall.play(flags, &["4"])["games"], 4);

    hall.write("list", &(list + "nonsense\n"));
    let game = hall.read("games.pgn").rsplit("[Event").next().map(|game| format!("[Event{game}")).unwrap();
    let round = format!("[Round \"{}\"]", hall.tags("Round")[3]);
    let copy = |index: u32| game.replace(&round, &format!("[Round \"{}.{}\"]", index / 2 + 1, index % 2 + 1));
    hall.write("games.pgn", &(0..3996).map(copy).collect::<String>());
    hall.assert_refuses(flags, &["5000"], 1, "list, line 2002");
    assert_eq!(hall.tags("Round").len(), 4000);
}

/// The setting that runs a mock engine.
fn mock(log: &str, rules: &[&str]) -> String {
    let program = env::current_exe().unwrap().display().to_string().replace('\\', "/");
    let words = [&[program.as_str(), "mock", log], rules].concat();
    format!("cmd={}", words.iter().map(|word| format!("'{word}'")).collect::<Vec<_>>().join(" "))
}

fn faults(engine: &Value) -> u64 {
    let kinds = ["illegal_moves", "crashes", "time_losses", "hangs", "disputes"];
    kinds.iter().map(|kind| engine[kind].as_u64().unwrap()).sum()
}

fn whole_turns_and_passes_play_each_opening_with_both_colours() {
    let hall = Hall::new();
    let engines = ["--first", "name=\"A\\B\"", "--second", "turns=passes", "name=passer"];
    let summary = hall.play("--nodes 2000 --games 6 --jobs 2", &[&["--openings", OPENINGS], &engines[..]].concat());
    assert_eq!((&summary["games"], &summary["first"]["name"]), (&json!(6), &json!("\"A\\B\"")));
    assert_eq!(hall.tags("Cause"), ["rules"; 6]);

    let mut games: Vec<_> = hall.tags("Round").into_iter().zip(hall.tags("FEN")).zip(hall.tags("White")).collect();
    games.sort();
    let list = fs::read_to_string(OPENINGS).unwrap();
    for (pair, fen) in games.chunks(2).zip(list.lines().skip(1)) {
        assert_eq!([&pair[0].0.1, &pair[1].0.1], [fen; 2]);
        assert_eq!([&pair[0].1, &pair[1].1], [r#"\"A\\B\""#, "passer"]);
    }
}

fn a_fault_loses_the_game_and_the_engine_is_restarted() {
    for (setting, rule, count, reason) in [
        ("protocol=uci", "go>CRASH", "crashes", "3) after saying"),
        ("protocol=uci", "ucinewgame>CRASH", "crashes", "White crashes"),
        ("protocol=uci", "go>bestmove a1b1", "illegal_moves", "capture is compulsory"),
        ("protocol=uci", "go>bestmove", "illegal_moves", "not a move"),
        ("protocol=xboard", "go>move @@@@", "illegal_moves", "not a move"),
        ("protocol=xboard", "go>1/2-1/2 {I say so}", "disputes", "White claims"),
        ("protocol=xboard", "setboard>tellusererror Illegal position", "disputes", "White refuses"),
        ("movetime=1000", "go>HANG", "time_losses", "White loses on time"),
        ("tc=0.01", "go>FLOOD", "time_losses", "White loses on time"),
        ("protocol=xboard", "go>HANG", "hangs", "White does not answer"),
    ] {
        let hall = Hall::new();
        let timeout = if count == "hangs" { "2" } else { "60" };
        let more = ["--timeout", timeout, "--fen", LAST_CAPTURE, "--first", &mock("log", &[rule]), setting];
        let summary = hall.play("--depth 1 --games 2", &more);
        assert!(hall.tags("Reason")[0].contains(reason), "{rule}: {}", hall.read("games.pgn"));
        assert_eq!(summary["games"], 2);
        assert!(faults(&summary["first"]) > 0 && summary["first"][count] == faults(&summary["first"]), "{summary}");
        assert_eq!((faults(&summary["second"]), hall.starts("log").len()), (0, 2), "{rule}");
    }
}

fn a_resignation_is_no_fault() {
    for rule in ["go>resign", "go>0-1 {White resigns}", "go>computer resigns", "go>White resigns", "go>Black mates"] {
        let hall = Hall::new();
        let summary = hall.play("--depth 1 --games 2", &["--fen", LAST_CAPTURE, "--first", &mock("log", &[rule])]);
        assert_eq!(hall.tags("Reason"), ["White resigns", "Black has no men left"]);
        assert_eq!((faults(&summary["first"]), hall.starts("log").len()), (0, 1));
    }
}

fn a_whole_turn_must_be_whole() {
    for (rule, reason) in [("go>bestmove h8h7", "not complete"), ("go>bestmove h8h7,h7h6,h6h5", "already complete")] {
        let hall = Hall::new();
        let more = ["--fen", TWO_KINGS, "--second", &mock("log", &[rule]), "protocol=uci", "turns=whole"];
        assert_eq!(hall.play("--depth 1 --games 1", &more)["second"]["illegal_moves"], 1);
        assert!(hall.tags("Reason")[0].contains(reason));
    }
}

fn uci_engines_get_their_options_clocks_and_passes() {
    let hall = Hall::new();
    let greeting =
        "uci>option name UCI_Variant type string|option name Hash type spin|option name My Path type string|uciok";
    let white = mock("white", &[greeting, "go>bestmove a1a2 ponder h6h5", "go>bestmove a2a3", "go>bestmove a3a4"]);
    let black = mock("black", &["go>bestmove h8h7", "go>bestmove h7h6"]);
    let first = ["--first", &white, "turns=passes", "variant=proggive", "option.My Path=a b", "nodes=30"];
    let more = [&first[..], &["--second", &black, "--fen", TWO_KINGS]].concat();
    assert_eq!(hall.play("--tc 40/600+2 --games 1 --longest 2 --both protocol=uci", &more)["draws"], 1);
    hall.assert_heard(
        "white",
        &[
            "setoption name Hash value 4",
            "setoption name My Path value a b",
            "setoption name UCI_Variant value proggive",
            "ucinewgame",
            "position fen 7k/8/8/8/8/8/8/K7 b - - 0 1 moves h8h7 0000 h7h6 a1a2 0000 a2a3 0000",
            "go nodes 10",
            "quit",
        ],
    );
    let go = "go btime 600000 binc 2000 wtime 600000 winc 2000 movestogo 40";
    hall.assert_heard("black", &[go, &format!("position fen {TWO_KINGS} moves h8h7")]);
}

fn xboard_engines_get_passes_and_two_legged_captures() {
    let hall = Hall::new();
    let white = mock(
        "white",
        &["go>move c5b5,|move b5b6", "setboard>", "setboard>", "setboard>move b6b7", "setboard>move a1a2"],
    );
    let black = mock("black", &["go>move b7b5", "setboard>", "setboard>move h8h7", "setboard>", "go>resign"]);
    let more = ["--fen", "7k/1p6/8/2P5/8/8/8/K7 b 2", "--first", &white, "--second", &black];
    assert_eq!(hall.play("--tc 600+1 --games 1", &more)["wins"], 1);
    assert!(hall.read("games.pgn").contains("\n2. b5 Kh7 {"));
    assert_eq!(hall.tags("Reason"), ["Black resigns"]);
    let start = ["new", "variant progressive-anti", "force", "computer", "level 0 10:00 0"];
    let series = ["usermove b7b5", "setboard 7k/8/8/1pP5/8/8/8/K7 b - - 0 3", "usermove h8h7", "time 60000", "go"];
    hall.assert_heard("white", &[&start[..], &series].concat());
    hall.assert_heard("black", &["usermove c5b5,b5b6", "usermove b6b7", "usermove a1a2", "result 1-0 {resignation}"]);
}

fn an_old_xboard_engine_gets_edit_and_bare_moves() {
    let hall = Hall::new();
    let features = "protover>feature done=0 san=1 reuse=0 odd=1|feature variants=\"progressive-anti\" done=1";
    let old = mock("old", &[features, "go>resign"]);
    let other = mock("other", &["go>move h8h7,h7h6"]);
    let more = ["--fen", TWO_KINGS, "--first", &old, "--second", &other, "turns=whole"];
    assert_eq!(hall.play("--movetime 60000 --games 2", &more)["losses"], 2);
    let edit =
        ["accepted san", "rejected odd", "st 60", "a2a3", "edit", "#", "Ka1", "c", "Kh8", ".", "Kh7", "Kh6", "go"];
    hall.assert_heard("old", &edit);
    assert_eq!(hall.starts("old").len(), 2);
}

fn an_xboard_engine_hears_only_what_the_protocol_allows() {
    let features = "protover>feature ping=1 option=\"Clear Hash -button\" done=1";
    for (limit, expected) in [
        ("--nodes 5000", &["st 1", "nps 5000"][..]),
        ("--tc 1.5+1.5", &["level 0 0:02 1", "time 150"]),
        ("--depth 3 --timeout 5", &["st 2"]),
    ] {
        let hall = Hall::new();
        let more = ["--first", &mock("log", &[features, "go>resign"]), "option.Clear Hash"];
        assert_eq!(hall.play(&format!("--variant giveaway --games 1 {limit}"), &more)["losses"], 1);
        hall.assert_heard("log", &[&["option Clear Hash", "variant giveaway"], expected, &["white", "go"]].concat());
    }
    let hall = Hall::new();
    let greeting = "uci>option name Clear Hash type button|uciok";
    let more = ["--first", &mock("log", &[greeting, "go>bestmove"]), "protocol=uci", "option.Clear Hash=1"];
    hall.play("--variant chess --depth 1 --games 1", &more);
    hall.assert_heard("log", &["setoption name Clear Hash"]);
}

fn a_pass_in_guschess_is_passed_back() {
    let hall = Hall::new();
    // White has no other move.
    let opening = ["--fen", "7k/pp6/1P6/8/8/8/5q2/7K b - - 0 1", "--areas", "a3-b3 a6-b6", "--moves", "a7a5"];
    hall.play("--variant guschess --games 2 --depth 4 --both turns=moves", &opening);
    assert_eq!(hall.tags("Cause"), ["rules", "rules"]);
    assert_eq!(hall.read("games.pgn").matches("2. b6a6").count(), 2);
}

fn scores_adjudicate() {
    for (flags, reason) in
        [("--resign 500/1", "Both engines see Black winning"), ("--draw 600/1", "Both engines see a draw")]
    {
        let hall = Hall::new();
        let white = mock("white", &["go>info depth 3 score cp -600|bestmove a1a2,a2a3,a3a4"]);
        let black = mock("black", &["go>4 550 0 99 Kh7|move h8h7,h7h6"]);
        let more = ["--fen", TWO_KINGS, "--first", &white, "protocol=uci", "--second", &black];
        hall.play(&format!("{flags} --depth 9 --games 1 --both turns=whole"), &more);
        assert_eq!(hall.tags("Reason"), [reason]);
        assert!(hall.read("games.pgn").contains("2. Kh7 Kh6 {+5.50/4 "));
    }
}

fn a_bound_is_no_score() {
    let hall = Hall::new();
    let white = "go>info depth 3 score cp 5|info depth 4 score cp -900 upperbound|bestmove a1a2,a2a3,a3a4";
    let white = mock("white", &[white]);
    let black = mock("black", &["go>4 550 0 99 Kh7|5 900 0 99 Kh7!|move h8h7,h7h6"]);
    let more = ["--fen", TWO_KINGS, "--first", &white, "protocol=uci", "--second", &black];
    hall.play("--resign 500/1 --longest 2 --depth 9 --games 1 --both turns=whole", &more);
    assert_eq!(hall.tags("Reason"), ["No result after 2 turns"]);
    let games = hall.read("games.pgn").replace('\n', " ");
    assert!(games.contains("{+5.50/4 ") && games.contains("{+0.05/3 "), "{games}");
}

fn a_bare_king_does_not_win_on_time() {
    let hall = Hall::new();
    let more = ["--fen", "4k3/8/8/8/8/8/q7/4K3 b - - 0 1", "--both", &mock("log", &["go>HANG"])];
    let summary = hall.play("--variant chess --tc 0:00.01 --games 2", &more);
    assert_eq!(hall.tags("Reason"), ["Black runs out of time, but White cannot win"; 2]);
    assert_eq!((&summary["draws"], hall.starts("log").len()), (&json!(2), 3));
}

fn an_opening_of_chess960_is_refused() {
    let hall = Hall::new();
    let one_side = "4k3/8/8/8/8/8/8/1RK5 w Q - 0 1";
    for book in
        [one_side.into(), format!("[FEN \"{one_side}\"]\n\n1. Kc2 *"), "[Variant \"Chess 960\"]\n\n1. e4 *".into()]
    {
        hall.write("book", &book);
        hall.assert_refuses("--variant chess --depth 1 --openings book", &[], 1, "Chess960");
    }
    hall.assert_refuses("--variant chess --depth 1 --fen", &[one_side], 1, "Chess960");
}

fn sprt_stops_the_match() {
    let hall = Hall::new();
    let quitter = mock("log", &["go>resign"]);
    for flags in ["", "--resume"] {
        let summary =
            hall.play(&format!("--depth 1 --sprt -100,100 {flags}"), &["--fen", TWO_KINGS, "--second", &quitter]);
        // Each pair that is won adds the logarithm of 10^(1/4), and it takes six to reach that of 19.
        assert_eq!((&summary["sprt"]["accepted"], &summary["pairs"]), (&json!("H1"), &json!([0, 0, 0, 0, 6])));
        assert_eq!(hall.tags("Round").len(), 12);
    }
}

const RANDOM: &str = "--nodes 500 --random-turns 2 --balance 0 --seed 7";

fn a_match_resumes_after_a_torn_game() {
    let hall = Hall::new();
    let whole = hall.play(RANDOM, &["--games", "4"]);
    let pgn = hall.read("games.pgn");
    let openings = hall.tags("OpeningMoves");
    assert!(openings[0] == openings[1] && openings[1] != openings[2]);
    let last = pgn.rfind("[Event").unwrap();
    let windows = format!("\u{feff}{}", pgn[..last].trim_end().replace('\n', "\r\n"));
    for torn in [&pgn[..3], &pgn[..last + 60], &pgn[..pgn.len() - 4], &pgn, &windows] {
        hall.write("games.pgn", torn);
        assert_eq!(hall.play(RANDOM, &["--games", "4", "--resume"]), whole);
        assert_eq!(hall.tags("Round"), ["1.1", "1.2", "2.1", "2.2"]);
        assert_eq!(hall.tags("OpeningMoves"), openings);
    }
}

fn the_first_format_still_resumes() {
    let hall = Hall::new();
    hall.write("games.pgn", include_str!("cases/match-format-1.pgn"));
    let flags = "--nodes 500 --random-turns 2 --seed 7 --resign 600/4 --draw 10/8/80 --longest 99 --games 2 --resume";
    assert_eq!(hall.play(flags, &["--second", "turns=passes", "option.Skill=3"])["games"], 2);
    assert_eq!(hall.tags("OpeningMoves"), ["e2e4 d7d5 d5e4"; 2]);
}

fn another_match_or_file_is_refused_and_left_alone() {
    let hall = Hall::new();
    hall.play(RANDOM, &["--games", "2"]);
    let pgn = hall.read("games.pgn");
    for (text, flags, message) in [
        (pgn.clone(), "", "give --resume"),
        (pgn.clone(), "--resume --second nodes=9", "line 1: the game is from another match: its SecondEngine"),
        (pgn.clone(), "--resume --longest 50", "its Adjudication is \"none\", not \"longest 50\""),
        (pgn.replace("seed 7", "seed 8"), "--resume", "its Openings"),
        (pgn.replace("[SlavinaMatch \"1", "[SlavinaMatch \"2"), "--resume", "later release"),
        (pgn.replace("[Round \"1.2", "[Round \"0.2"), "--resume", "the tag Round cannot be \"0.2\""),
        (pgn.repeat(2), "--resume", "round 1.1 is there twice"),
        ("[Event \"Club\"]\n\n1. e4 1-0\n".into(), "--resume", "not a game of a Slavina match"),
        ("[Event \"Club\"]\n\n1. e4\n".into(), "--resume", "not a game of a Slavina match"),
        ("my notes".into(), "--resume", "games.pgn: line 1"),
    ] {
        hall.write("games.pgn", &text);
        hall.assert_refuses(&format!("{RANDOM} {flags}"), &[], 2, message);
        assert_eq!(hall.read("games.pgn"), text);
    }
    hall.play(RANDOM, &["--games", "2", "--force"]);
    assert_eq!(hall.tags("Round"), ["1.1", "1.2"]);
}

fn a_bad_call_names_its_cause_and_writes_nothing() {
    let hall = Hall::new();
    hall.write("bad.txt", &format!("{TWO_KINGS}\n\n8/8 w 1\n"));
    hall.write("over.txt", "8/8/8/8/8/8/8/K7 w 1");
    hall.write("empty.txt", "# none");
    let uci = mock("log", &[]);
    let xboard = mock("log", &["xboard>CRASH"]);
    let chess_only = mock("log", &["uci>uciok"]);
    let no_nps = mock("log", &["nps>Error (unknown command): nps"]);
    let no_time = mock("log", &["protover>feature time=0 done=1"]);
    let no_variants = mock("log", &["protover>feature ping=1 done=1", "variant>Error (unsupported variant)"]);
    for (flags, more, status, message) in [
        ("", &[] as &[&str], 2, "the first engine: it has no limit"),
        ("--tc 1+x", &[], 2, "\"x\" is not a number of seconds"),
        ("--tc 1 --movetime 5", &[], 2, "both a clock and"),
        ("--tc 1 --nodes 5", &[], 2, "both nodes and time"),
        ("--tc 1 --second stockfish", &[], 2, "--second \"stockfish\": a setting is KEY=VALUE"),
        ("--tc 1 --second cmd=./nothing", &[], 2, "the second engine (./nothing) cannot be started"),
        ("--tc 1 --first option.Skil=3", &[], 2, "refuses the option \"Skil\""),
        ("--tc 1 --first protocol=uci option.Skil=3", &[&uci], 2, "has no option \"Skil\""),
        ("--tc 1 --first protocol=uci", &[&chess_only], 2, "does not offer the variant"),
        ("--nodes 5 --first", &[&no_nps], 2, "lacks the feature nps"),
        ("--movetime 100 --first", &[&uci], 2, "`st` takes whole seconds"),
        ("--tc 1+0.5 --variant chess --first", &[&no_time], 2, "it has turned off `time`"),
        ("--tc 1 --first", &[&no_variants], 2, "does not offer the variant"),
        ("--tc 1 --second name=a --second name=b", &[], 2, "cannot be used multiple times"),
        ("--tc 1 --second cmd=a cmd=b", &[], 2, "has cmd= twice"),
        ("--tc 1 --first", &[&xboard], 2, "out of cheese"),
        ("--tc 1 --openings none.txt", &[], 2, "cannot read none.txt"),
        ("--tc 1 --openings bad.txt --moves a3", &[], 2, "give either"),
        ("--tc 1 --openings bad.txt", &[], 1, "bad.txt, line 3: the board has 2 ranks"),
        ("--tc 1 --openings over.txt", &[], 1, "over.txt, line 1: the game is already over"),
        ("--tc 1 --openings empty.txt", &[], 1, "holds no position"),
        ("--tc 1 --moves", &["a3 a6"], 1, "inside a series"),
        ("--tc 1 --random-turns 1 --fen", &[LAST_CAPTURE], 2, "over or lopsided"),
    ] {
        hall.assert_refuses(flags, more, status, message);
        assert!(!hall.0.path().join("games.pgn").exists(), "{flags}");
    }
}

fn a_real_engine_plays_without_a_fault(variant: &str, program: &str, protocol: &str) {
    let hall = Hall::new();
    let in_debian = format!("/usr/games/{program}");
    let program = if fs::exists(&in_debian).unwrap() { &in_debian } else { program };
    // Fairy-Max reads a command that it does not know as a move, from memory that it has not set, and may crash.
    let filter = format!("cmd=sh -c \"sed -u '/^computer/d; /^result/d; /^quit/q' | {program}\"");
    let command = if program.ends_with("fairymax") { filter } else { format!("cmd={program}") };
    let flags = format!("--variant {variant}");
    let second = ["--second", &command, &format!("protocol={protocol}")];
    // In suicide Sjeng first spends a share of its time on a proof-number search, whatever the depth. With few men
    // it may never answer.
    let course = if variant == "suicide" { "--tc 1+0.02 --margin 30000 --longest 10" } else { "--longest 60" };
    let summary = hall.play(&format!("{flags} {course} --depth 2 --games 2 --random-turns 3 --no-book"), &second);
    assert_eq!(summary["games"], 2);
    assert_eq!(faults(&summary["first"]) + faults(&summary["second"]), 0, "{}", hall.read("games.pgn"));
}

#[cfg(unix)]
fn ctrl_c_leaves_whole_games_and_no_engine() {
    use std::process::Stdio;
    use std::time::Duration;

    let signal = |number: &str, process: &str| {
        Command::new("sh").arg("-c").arg(format!("kill -{number} {process}")).output().unwrap().status.success()
    };
    let hall = Hall::new();
    let more = ["--fen", LAST_CAPTURE, "--first", &mock("log", &["go>move a1a2", "go>HANG"])];
    let mut runner = hall.command("--depth 1", &more).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    while hall.tags("Round").len() < 2 || hall.read("log").matches("\ngo\n").count() < 2 {
        assert_eq!(runner.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(10));
    }
    hall.assert_refuses("--depth 1 --resume", &more, 2, "another process is writing to it");
    assert!(signal("INT", &runner.id().to_string()));

    let output = runner.wait_with_output().unwrap();
    let summary: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), &summary["interrupted"], &summary["games"]),
        (Some(130), &json!(true), &json!(2))
    );
    assert!(hall.read("games.pgn").ends_with(" 0-1\n\n"));
    assert!(!signal("0", &hall.starts("log")[0]));
}
