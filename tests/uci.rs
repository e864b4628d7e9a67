//! UCI, in transcripts with the real program. No test depends on how fast the machine is.

mod engine;

use engine::Engine;
use slavina::{Game, Variant};

const GIVEAWAY: &str = "setoption name UCI_Variant value progressive-giveaway";
const WHOLE: &str = "setoption name WholeTurn value true";
const MATE_IN_ONE: &str = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

impl Engine {
    fn uci() -> Engine {
        let mut engine = Engine::with(&[]);
        engine.until("uci", "uciok");
        engine
    }

    /// Sends lines, and returns the replies up to the first that begins with `last`.
    fn until(&mut self, lines: &str, last: &str) -> Vec<String> {
        self.send(lines);
        let mut replies: Vec<String> = Vec::new();
        while !replies.last().is_some_and(|line| line.starts_with(last)) {
            replies.push(self.next().unwrap_or_else(|| panic!("no {last} after {replies:?}")));
        }
        replies
    }
}

/// The whole output after `uciok`, for a transcript that is piped in at once.
fn run(lines: &str) -> Vec<String> {
    let mut engine = Engine::uci();
    engine.send(lines);
    engine.finish()
}

fn best_moves(replies: &[String]) -> Vec<&str> {
    replies.iter().filter_map(|line| line.strip_prefix("bestmove ")?.split(' ').next()).collect()
}

/// The word after `key` in the last line that has it.
fn value<'a>(replies: &'a [String], key: &str) -> &'a str {
    let found = replies.iter().rev().find_map(|line| line.split(' ').skip_while(|word| *word != key).nth(1));
    found.unwrap_or_else(|| panic!("no {key} in {replies:?}"))
}

fn fen_after(lines: &str) -> String {
    run(&format!("{lines}|d")).pop().unwrap().replace("Fen: ", "")
}

fn game(variant: &str, moves: &str) -> Game {
    let mut game = Variant::named(variant).unwrap().new_game();
    game.play(moves).unwrap();
    game
}

#[test]
fn it_announces_every_variant_and_option() {
    let replies = Engine::with(&["--variant", "guschess"]).until("uci", "uciok").join("\n");
    assert!(replies.starts_with("id name Slavina "));
    assert!(replies.contains("option name UCI_Variant type combo default guschess var "));
    assert!(Variant::all().iter().all(|variant| replies.contains(&format!(" var {}", variant.name()))));
    for option in ["WholeTurn type check default false", "Threads type spin default 1", "Skill type spin default 20"] {
        assert!(replies.contains(option), "{option} in {replies}");
    }
}

#[test]
fn positions_that_the_parser_would_cut_are_read_whole() {
    for (position, fen) in [
        ("fen 8/4P3/8/8/8/8/p7/8 w - - 0 1 moves e7e8k a2a1k", "4K3/8/8/8/8/8/p7/8 b - - 0 2 moves a2a1k"),
        ("startpos moves b2b3 c7c5,c5c4", &game("progressive-giveaway", "b3 c5 c4").fen()),
        ("startpos moves b2b3 c7c5 0000 c5c4", &game("progressive-giveaway", "b3 c5 c4").fen()),
        ("fen 8/8/8/2pPp3/8/8/8/8 w - c6e6 0 3", "8/8/8/2pPp3/8/8/8/8 w - c6e6 0 3"),
        ("fen 8/8/8/2p5/8/8/P7/8 b 4", "8/8/8/2p5/8/8/P7/8 b - - 0 4"),
    ] {
        assert_eq!(fen_after(&format!("{GIVEAWAY}|position {position}")), fen);
    }
    assert_eq!(fen_after("position fen 4k3/8/8/8/8/8/P7/4K3 w - - moves a2a3"), "4k3/8/8/8/8/P7/8/4K3 b - - 0 1");
}

#[test]
fn bad_input_gets_its_cause_and_changes_nothing() {
    let mut engine = Engine::uci();
    engine.send("position startpos moves e2e4");
    for (line, cause) in [
        ("setoption name Hash value lots", "option Hash: Hash takes a number from 1"),
        ("setoption name UCI_Variant value go", "the variants are: "),
        ("setoption name é value ü", "no such option"),
        ("setoption Hash", "expected setoption name"),
        ("go depth", "takes a number"),
        ("go perft 99", "32"),
        ("info depth 300", "unknown command"),
    ] {
        let replies = engine.until(&format!("{line}|joho isready"), "readyok");
        assert!(replies[0].starts_with("info string error: ") && replies[0].contains(cause), "{line}: {replies:?}");
    }
    engine.write(b"\xff\r\n\r\nd\r\n");
    let replies = engine.finish();
    assert_eq!(replies[0], "info string error: not UTF-8");
    assert_eq!(replies.last(), Some(&format!("Fen: {}", game("chess", "e4").fen())));
}

#[test]
fn every_limit_ends_a_search_in_every_variant() {
    let limits = ["depth 1", "nodes 900", "movetime 5", "wtime 90 btime 9 winc 1 binc 1", "wtime -5 movestogo 300"];
    for variant in Variant::all() {
        let goes = limits.map(|limit| format!("go {limit}")).join("|");
        let replies = run(&format!("setoption name UCI_Variant value {}|{goes}|go depth 300 nodes 9", variant.name()));
        assert_eq!(best_moves(&replies).len(), limits.len() + 1);
        best_moves(&replies).iter().for_each(|mv| variant.new_game().play(mv).unwrap());
    }
}

#[test]
fn a_series_is_searched_once_and_then_played_move_by_move() {
    let mut engine = Engine::uci();
    let mut moves = String::from("h2h3 a7a6 a6a5");
    let mut nodes = Vec::new();
    engine.send(GIVEAWAY);
    for _ in 0..3 {
        let replies = engine.until(&format!("position startpos moves {moves}|go nodes 20000"), "bestmove");
        assert_eq!(replies.last(), Some(&format!("bestmove {}", value(&replies, "pv"))));
        moves += &format!(" {}", best_moves(&replies)[0]);
        nodes.push(value(&replies, "nodes") != "0");
    }
    assert_eq!(nodes, [true, false, false]);
    assert!(game("progressive-giveaway", &moves).fen().ends_with(" 4"));

    let off_the_plan = engine.until("position startpos moves h2h3 a7a6 a6a5 h1h2|go nodes 2000", "bestmove");
    assert_ne!(value(&off_the_plan, "nodes"), "0");
}

#[test]
fn whole_turns_are_joined_by_commas() {
    let replies = run(&format!("{GIVEAWAY}|{WHOLE}|position startpos moves e2e4|go nodes 9000000"));
    let turn = best_moves(&replies)[0];
    assert!(game("progressive-giveaway", &format!("e4 {turn}")).fen().ends_with(" 3"));
    assert_eq!(value(&replies, "pv"), turn);
    assert!(value(&replies, "mate").parse::<i32>().unwrap() > 0);
}

#[test]
fn searchmoves_and_multipv_choose_the_lines() {
    let lines = |replies: &[String], count: usize| {
        let last = &replies[replies.len() - 1 - count..replies.len() - 1];
        last.chunks(1).map(|line| format!("{} {}", value(line, "score"), &value(line, "pv")[..4])).collect::<Vec<_>>()
    };
    let two = "setoption name MultiPV value 2";
    assert_eq!(
        lines(&run(&format!("{two}|{MATE_IN_ONE}|go depth 3 searchmoves e1e2 a1a8")), 2),
        ["mate a1a8", "cp e1e2"]
    );
    assert_eq!(best_moves(&run(&format!("{MATE_IN_ONE}|go searchmoves e1e2 e1e3 depth 3"))), ["e1e2"]);

    let start = format!("{GIVEAWAY}|{WHOLE}|setoption name OwnBook value false");
    let replies = run(&format!("{start}|{two}|go nodes 1500000 searchmoves e2e4 a2a3"));
    assert_eq!(lines(&replies, 2), ["cp a2a3", "mate e2e4"]);
    assert!(value(&replies, "mate").starts_with('-'));
    let replies = run(&format!("{start}|position startpos moves a2a3 c7c6,d8a5|go nodes 9000 searchmoves h2h3,h3h4"));
    let turn = best_moves(&replies)[0];
    assert!(
        turn.starts_with("h2h3,h3h4,")
            && game("progressive-giveaway", &format!("a3 c6 Qa5 {turn}")).fen().ends_with('4')
    );
}

#[test]
fn mate_scores_count_the_winners_turns() {
    let replies = run("position fen 7k/8/5K2/8/8/8/8/R7 w - - 0 1|go mate 2");
    assert_eq!(value(&replies, "mate"), "2");
    assert_eq!(value(&run("position fen 7k/8/6K1/8/8/8/8/R7 b - - 0 1|go depth 5"), "mate"), "-1");
}

#[test]
fn the_search_of_one_move_a_turn_says_how_far_and_how_full_it_is() {
    let number = |replies: &[String], key| value(replies, key).parse::<u32>().unwrap();
    let small = run("setoption name Hash value 1|go nodes 50000");
    assert!(number(&small, "seldepth") > number(&small, "depth"));
    assert!(number(&small, "hashfull") > 200 && number(&run("go nodes 50000"), "hashfull") < 70, "{small:?}");
    assert!(run(&format!("{GIVEAWAY}|go nodes 1000")).iter().all(|line| !line.contains("seldepth")));

    let mut engine = Engine::uci();
    engine.send("go infinite searchmoves a2a3");
    let line = std::iter::from_fn(|| engine.next()).find(|line| line.contains("currmove")).unwrap();
    assert!(line.starts_with("info depth ") && line.ends_with(" currmove a2a3 currmovenumber 1"), "{line}");
}

#[test]
fn chances_are_shown_on_request_and_only_a_proof_is_certain() {
    let chances = |lines: &str| {
        let replies = run(&format!("setoption name UCI_ShowWDL value true|{lines}|go nodes 5000"));
        let words = replies[replies.len() - 2].split(' ').skip_while(|word| *word != "wdl");
        words.skip(1).take(3).map(|word| word.parse().unwrap()).collect::<Vec<u32>>()
    };
    assert_eq!(chances(MATE_IN_ONE), [1000, 0, 0]);
    let a_queen_down = chances("position fen rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1");
    assert!((900..1000).contains(&a_queen_down[2]) && a_queen_down.iter().sum::<u32>() == 1000, "{a_queen_down:?}");
    assert!(run("go nodes 5000").iter().all(|line| !line.contains("wdl")));
}

#[test]
fn a_rating_limits_the_strength_only_while_that_is_asked_for() {
    let set = |name: &str, value: &str| format!("setoption name {name} value {value}|");
    let nodes =
        |options: &[String]| value(&run(&(options.concat() + "go nodes 400000")), "nodes").parse::<u32>().unwrap();
    let elo = set("UCI_Elo", "1500");
    let [on, off] = ["true", "false"].map(|value| set("UCI_LimitStrength", value));
    assert!(nodes(&[on.clone(), elo.clone(), set("Threads", "1")]) < 100_000);
    assert!(nodes(&[elo.clone(), on.clone(), off.clone()]) >= 400_000);
    assert!(nodes(&[set("Skill", "1"), elo, on, off]) < 200);
    assert!(run("setoption name UCI_Elo value 9000")[0].contains("so it is set to"));
    assert!(run("setoption name UCI_Elo value strong")[0].contains("error: option UCI_Elo: it takes a number from"));
}

#[test]
fn an_endless_search_keeps_its_move_until_it_is_told() {
    for (go, release) in
        [("go infinite", "stop"), ("go ponder wtime 1000 btime 1000", "ponderhit"), ("go ponder", "stop")]
    {
        let mut engine = Engine::uci();
        engine.until(&format!("{MATE_IN_ONE}|{go}"), "info depth 5");
        assert_eq!(best_moves(&engine.until("isready", "readyok")), [""; 0]);
        assert_eq!(best_moves(&engine.until(release, "bestmove")), ["a1a8"]);
    }
}

#[test]
fn each_go_gets_one_move_however_it_ends() {
    for (lines, moves) in [
        ("go infinite", 1),
        ("go", 1),
        ("go movetime 99999999|quit|go", 1),
        ("go movetime 99999999|isready|stop|stop|ponderhit", 1),
        ("go infinite|position startpos moves e2e4|go depth 1", 2),
        ("go ponder nodes 2000|ponderhit|ucinewgame|go ponder depth 1", 2),
    ] {
        assert_eq!(best_moves(&run(lines)).len(), moves, "{lines}");
    }
}

#[test]
fn a_finished_game_has_no_move() {
    let replies = run(&format!("{MATE_IN_ONE} moves a1a8|go depth 3"));
    assert_eq!(replies, ["info string 1-0: White mates", "info depth 0 score mate 0", "bestmove (none)"]);
}

#[test]
fn perft_is_divided_by_the_next_move() {
    for (lines, count) in [
        ("go perft 3".into(), "8902"),
        (format!("{GIVEAWAY}|go perft 2"), "8067"),
        (format!("{GIVEAWAY}|position fen 8/8/8/8/8/8/p7/R7 w 3|go perft 1"), "1"),
        (format!("{GIVEAWAY}|position fen 8/8/8/8/8/8/p7/R7 w 3|go perft 2"), "0"),
        (format!("{GIVEAWAY}|position fen 8/7p/8/8/8/8/P7/8 w 3|go perft 1"), "2"),
        ("go perft 0".into(), "1"),
    ] {
        assert_eq!(value(&run(&lines), "searched:"), count, "{lines}");
    }
    assert!(run("go perft 2").contains(&"e2e4: 20".into()));
}

#[test]
fn areas_lay_out_guschess() {
    let start = "setoption name UCI_Variant value guschess";
    assert_eq!(value(&run(&format!("{start}|setoption name Areas value <empty>|go perft 1")), "searched:"), "20");
    let on_wings = format!("setoption name Areas value a2-b3 a6-b7|{start}|position startpos|go perft 1");
    assert_eq!(value(&run(&on_wings), "searched:"), "22");
}

#[test]
fn random_commands_during_searches_get_their_replies_and_no_stale_move() {
    let goes = ["go infinite", "go ponder movetime 5", "go nodes 20000", "go movetime 5", "go depth 1"];
    let others = ["stop", "ponderhit", "isready", "setoption name Threads value 2", "setoption name Clear Hash"];
    for (seed, variant) in (0..).zip(Variant::all()) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut engine = Engine::uci();
        engine.send(&format!("setoption name UCI_Variant value {}|{WHOLE}", variant.name()));
        let mut asked = Vec::new();
        let mut pings = 0;
        let mut replies = Vec::new();
        for _ in 0..30 {
            let mut game = variant.new_game();
            let mut moves = String::new();
            for _ in 0..rng.usize(..8) {
                let mv = rng.choice(game.legal_moves()).unwrap().to_string();
                game.play(&mv).unwrap();
                moves += &format!(" {mv}");
            }
            let [go, other] = [goes, others].map(|lines| rng.choice(lines).unwrap());
            engine.send(&format!("position startpos moves{moves}|{go}|{other}"));
            asked.push(game);
            pings += usize::from(other == "isready");
            if rng.bool() {
                replies.extend(engine.until("isready", "readyok"));
                pings += 1;
            }
        }
        replies.extend(engine.finish());
        assert_eq!(replies.iter().filter(|line| *line == "readyok").count(), pings);
        assert_eq!(best_moves(&replies).len(), asked.len());
        for (mut game, turn) in asked.into_iter().zip(best_moves(&replies)) {
            let side = game.side();
            game.play(turn).unwrap();
            assert!(game.side() != side || game.outcome().is_some(), "{game:?}");
        }
    }
}

#[test]
fn after_a_refused_position_there_is_none_until_a_good_one_comes() {
    let long = format!("position startpos moves{}", " g1f3 g8f6 f3g1 f6g8".repeat(4000));
    for (line, cause) in [
        ("position startpos moves d2d4 e7e4", "Black's move 1: cannot play \"e7e4\""),
        ("position startpos moves d2d4 0000", "only between the moves of a series"),
        ("position fen 4k3/8/8/8/8/8/8/4K3 w - - 0 1 7 moves e1e2", "the FEN: "),
        ("position", "expected position startpos"),
        (&long, "line too long"),
    ] {
        let asked = "go depth 1|go infinite|stop|go perft 1|d";
        let replies =
            run(&format!("position startpos moves e2e4|go nodes 9999|{line}|{asked}|{MATE_IN_ONE}|go depth 2"));
        assert!(replies.iter().any(|reply| reply.contains(cause)), "{replies:?}");
        assert_eq!(replies.iter().filter(|reply| reply.contains("there is no position")).count(), 4);
        assert_eq!(best_moves(&replies)[1..], ["(none)", "(none)", "a1a8"]);
    }
}

#[test]
fn new_areas_keep_the_moves_or_else_lose_the_position() {
    let after = |mv| {
        format!(
            "setoption name UCI_Variant value guschess|position startpos moves {mv}|setoption name Areas value none"
        )
    };
    assert_eq!(fen_after(&after("e2e4")), game("chess", "e4").fen());
    assert_eq!(best_moves(&run(&format!("{}|go depth 1", after("a2b3")))), ["(none)"]);
}

#[test]
fn go_mate_is_exact_and_its_line_runs_to_the_mate() {
    for (fen, key) in
        [("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "a1a6"), ("1B6/2R2PN1/8/7P/2p1pk2/2Q1pN1P/8/1B5K w - - 0 1", "g7f5")]
    {
        for turns in [2, 4] {
            let replies = run(&format!("position fen {fen}|go mate {turns}"));
            assert_eq!((value(&replies, "mate"), &best_moves(&replies)[..]), ("2", &[key][..]));
            let mut game = Variant::named("chess").unwrap().game_from_fen(fen).unwrap();
            game.play(replies[replies.len() - 2].split_once(" pv ").unwrap().1).unwrap();
            assert_eq!(game.outcome().unwrap().score(), "1-0");
        }
    }
}

#[test]
fn options_are_brought_into_range_and_may_have_tabs() {
    let set =
        "setoption name Hash value 0|setoption name Threads value -3|setoption\tname\tMove\tOverhead\tvalue\t5000";
    let replies = run(&format!("{set}|uci")).join("\n");
    assert!(replies.starts_with("info string Hash takes a number from 1 to 1048576, so it is set to 1\n"), "{replies}");
    assert!(replies.contains("Hash type spin default 1 ") && replies.contains("Move Overhead type spin default 5000"));
    // The overhead leaves no time, not even for one ply.
    for go in ["go movetime 5000", "go wtime 5000 btime 5000"] {
        assert!(value(&run(&format!("{set}|{go}")), "nodes").parse::<u32>().unwrap() < 10);
    }
}

#[test]
fn castling_may_be_written_as_the_king_onto_its_rook() {
    let after = |moves| fen_after(&format!("position fen r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1 moves {moves}"));
    assert_eq!(after("e1h1 e8a8"), after("e1g1 e8c8"));
}

#[test]
fn isready_overtakes_what_waits_and_a_long_count_can_be_ended() {
    let mut engine = Engine::uci();
    assert_eq!(
        best_moves(&engine.until("go movetime 99999999|setoption name Hash value 8|isready", "readyok")),
        [""; 0]
    );
    engine.until("stop", "bestmove");
    assert_eq!(engine.until("go perft 20|isready", "readyok"), ["readyok"]);
    assert_eq!(engine.until("stop", "info"), ["info string error: the count was stopped before its end"]);
    assert_eq!(value(&run("go perft 2|quit"), "searched:"), "400");
    assert_eq!(run("go perft 20|quit").len(), 1);
}

#[test]
fn the_lowest_skill_keeps_to_searchmoves() {
    let searches = "|position startpos|go nodes 99 searchmoves h2h3".repeat(20);
    let replies = run(&format!("setoption name Skill value 0{searches}"));
    assert_eq!(replies.iter().filter(|line| line.starts_with("bestmove h2h3")).count(), 20);
}

#[test]
fn an_only_turn_gets_a_short_search_for_its_score() {
    let search = |variant, fen| {
        let clock = "go wtime 100000000 btime 100000000";
        run(&format!("setoption name UCI_Variant value {variant}|position fen {fen}|{clock}"))
    };
    for (variant, fen, mate) in [
        ("chess", "3r2k1/1p6/3P3q/8/P3Q3/1R2b1P1/5rK1/R6B w - - 1 39", "-1"),
        ("antichess", "8/8/8/8/1p6/P7/8/6r1 w - - 0 1", "-3"),
        ("giveaway", "r7/8/8/8/1p6/P7/8/8 w - - 0 1", "-2"),
        ("suicide", "r7/8/8/8/1p6/P7/8/8 w - - 0 1", "-2"),
        ("progressive-scottish", "7k/6p1/8/8/1p6/8/r7/7K w - - 0 1", "-2"),
    ] {
        assert_eq!(value(&search(variant, fen), "mate"), mate, "{variant}");
    }
    let won = search("progressive-giveaway", "8/8/7p/8/8/P7/8/8 w - - 0 1");
    assert!(value(&won, "mate").parse::<u32>().is_ok(), "{won:?}");

    for (variant, fen) in [
        ("chess", "7k/8/8/8/8/8/r7/7K w - - 0 1"),
        ("antichess", "rnbqkbnr/p1pppppp/8/1p6/4P3/8/PPPP1PPP/RNBQKBNR w - - 0 2"),
        ("progressive-italian", "7k/8/8/p7/P7/8/r7/7K w - - 0 1"),
    ] {
        let replies = search(variant, fen);
        let number = |key| value(&replies, key).parse::<u64>().unwrap();
        assert!(number("depth") > 1 && number("nodes") < 1_000_000, "{replies:?}");
    }
}
