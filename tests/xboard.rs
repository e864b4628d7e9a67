//! XBoard's protocol, in transcripts with the real program. No test depends on how fast the machine is.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use slavina::{Game, Variant};

/// Only a guard against hanging.
const PATIENCE: Duration = Duration::from_secs(60);
const PASS: &str = "move @@@@";
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1";
/// Only pawn steps are possible, and each side has just one at a time.
const FORCED: &str = "8/8/7p/8/8/P7/8/8 w - - 0 1";
/// A search from the start that ends only when it is told to.
const THINK: &str = "st 100000|go";
/// Whatever White does, this is the tenth quiet series.
const DRAWN: &str = "7b/8/8/8/8/8/8/1B6 w - - 9 1";

struct Engine {
    child: Child,
    output: Receiver<String>,
}

impl Engine {
    fn with(args: &[&str]) -> Engine {
        let mut child = command().args(args).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Engine { child, output }
    }

    fn new() -> Engine {
        Engine::with(&[])
    }

    fn write(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// Sends lines, written with `|` between them, all at once.
    fn send(&mut self, lines: &str) {
        self.write((lines.replace('|', "\n") + "\n").as_bytes());
    }

    fn next(&self) -> Option<String> {
        match self.output.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => panic!("the engine is silent"),
            line => line.ok(),
        }
    }

    /// Sends lines, and returns everything that the engine says before it answers a `ping` after them.
    fn ask(&mut self, lines: &str) -> Vec<String> {
        self.send(&format!("{lines}|ping 999"));
        (0..).map(|_| self.next().expect("the engine has ended")).take_while(|line| line != "pong 999").collect()
    }

    /// Closes the input, and returns the rest of the output.
    fn finish(mut self) -> Vec<String> {
        drop(self.child.stdin.take());
        let rest = std::iter::from_fn(|| self.next()).collect();
        assert!(self.child.wait().unwrap().success());
        rest
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

fn command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_slavina"));
    command.args(["--hash", "16"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

/// The whole output for a transcript that is piped in at once.
fn run(lines: &str) -> Vec<String> {
    let mut engine = Engine::new();
    engine.send(lines);
    engine.finish()
}

fn game_after(moves: &str) -> Game {
    let mut game = Variant::named("progressive-giveaway").unwrap().new_game();
    game.play(moves).unwrap();
    game
}

/// Checks that `reply` is a whole legal turn after `moves`.
fn assert_turn(moves: &str, reply: &str, prefix: &str) {
    let turn = reply.strip_prefix(prefix).expect(reply);
    assert_eq!(game_after(&format!("{moves} {turn}")).side(), !game_after(moves).side(), "{reply}");
}

/// The score and the variation of a thinking line.
fn thinking(line: &str) -> (i32, Vec<&str>) {
    let words: Vec<&str> = line.split(' ').collect();
    let numbers: Vec<i64> = words[..4].iter().map(|word| word.parse().expect(line)).collect();
    (numbers[1] as i32, words[4..].to_vec())
}

mod start_up {
    use super::*;

    #[test]
    fn features_end_with_done_and_offer_only_the_game_that_is_played() {
        let features = run("xboard|protover 2|accepted ping|rejected nps");
        assert!(features.iter().all(|line| line.starts_with("feature ")));
        assert_eq!(features.last().unwrap(), "feature done=1");
        for wanted in ["ping=1", "setboard=1", "usermove=1", "highlight=1", "colors=0", "sigint=0", "smp=1", "memory=1"]
        {
            assert!(features.join(" ").contains(wanted), "{wanted}");
        }
        for wanted in
            [r#"variants="progressive-anti""#, r#"option="WholeTurn -check 0""#, r#"option="Series -spin 0 0 999""#]
        {
            assert!(features.contains(&format!("feature {wanted}")), "{wanted}");
        }
    }

    #[test]
    fn every_variant_is_defined_under_both_its_names() {
        let definition = [&format!("setup (PNBRQKpnbrqk) 8x8+0_giveaway {START}"), "piece P& fmWfceFifmnDfmF"];
        assert_eq!(run("new|variant progressive-anti"), definition);
        for variant in Variant::all() {
            assert!(run(&format!("new|variant {}", variant.name()))[0].starts_with("setup "));
        }
    }

    #[test]
    fn giveaway_means_the_progressive_game_only_if_that_was_asked_for() {
        assert_eq!(run("variant giveaway"), ["Error (unsupported variant): variant giveaway"]);
        let mut engine = Engine::with(&["--variant", "progressive-giveaway"]);
        assert!(engine.ask("protover 2").contains(&r#"feature variants="progressive-anti,giveaway""#.into()));
        assert_eq!(engine.ask("new|variant giveaway|force|e2e4|e7e6|e6e5"), ["piece P& fmWfceFifmnDfmF"]);
    }

    #[test]
    fn uci_is_refused_with_the_reason() {
        let output = assert_cmd::cargo::cargo_bin_cmd!().write_stdin("uci\nisready\n").output().unwrap();
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(String::from_utf8_lossy(&output.stderr).contains("not UCI"));
    }
}

mod input {
    use super::*;

    #[test]
    fn line_ends_blank_lines_and_a_byte_order_mark_are_ordinary() {
        let mut engine = Engine::new();
        engine.write(b"\xef\xbb\xbfxboard\r\n\r\n \t\nforce\r\n  usermove\te2e4 \r\nping 1");
        assert_eq!(engine.finish(), ["pong 1"]);
    }

    #[test]
    fn bad_input_gets_one_error_and_changes_nothing() {
        let mut engine = Engine::new();
        let before = engine.ask("force|e2e4|d7d5|fen");
        let long = "x".repeat(200_000);
        let commands = "dance|st NaN|st -1|st 1e99|st|level 40|level -1 5 0|level 0 inf 0|level 0 1:x 0|time x|otim 1e99\
            |sd -3|sd 99999999999|nps -1|cores -2|memory lots|option Hash=0|option Colour=red|option|variant normal\
            |lift z9|put|perft 99|perft x|go on|ping|usermove|protover x";
        let moves = "usermove a7a6|usermove d5e4,e4e3|usermove e4e5|usermove ??|h2h3|usermove d5é4";
        let positions = "setboard|setboard 8/8 w - - 0 1|setboard P7/8/8/8/8/8/8/k7 w - - 0 1|setboard k7/8/8/8/8/8/8/K7 w 4\
            |setboard k7/8/8/8/8/8/8/K7 w - - 0 0|setboard k7/8/8/8/8/8/8/K7 w - - 0 99999999999";
        for (lines, error) in [
            (commands, "Error ("),
            (&long, "Error ("),
            (moves, "Illegal move ("),
            (positions, "tellusererror Illegal position: "),
        ] {
            for line in lines.split('|') {
                let replies = engine.ask(line);
                assert!(
                    matches!(&replies[..], [reply] if reply.starts_with(error) && reply.len() < 512),
                    "{line}: {replies:?}"
                );
            }
        }
        engine.write(b"usermove \xff\xfe\n");
        assert_eq!(engine.next().unwrap(), "Error (not UTF-8): usermove __");
        assert_eq!(engine.ask("usermove a7a6"), ["Illegal move (capture is compulsory: dxe4): a7a6"]);
        assert_eq!(engine.ask("fen"), before);
    }

    #[test]
    fn at_the_end_of_input_a_bounded_search_prints_its_move() {
        for limit in [
            "st 0.1",
            "sd 1",
            "level 0 0:00.5 0",
            "level 40 0:01 0.01|time 30|otim 30",
            "time -5",
            "st 0",
            "cores 2",
            "memory 0|st 0.1",
        ] {
            let replies = run(&format!("xboard|new|option WholeTurn=1|{limit}|usermove a2a3"));
            assert_eq!(replies.len(), 1, "{limit}: {replies:?}");
            assert_turn("a2a3", &replies[0], "move ");
        }
    }

    #[test]
    fn at_the_end_of_input_an_endless_search_stops() {
        assert!(!thinking(run("analyze").last().unwrap()).1.is_empty());
        assert_eq!(run("hard|force|a2a3|playother|ping 1"), ["pong 1"]);
    }

    #[test]
    fn closed_output_ends_the_engine_quietly() {
        let mut child = command().stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.as_mut().unwrap().write_all(b"protover 2\n").unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty());
    }
}

mod while_thinking {
    use super::*;

    #[test]
    fn pongs_wait_for_the_move_which_a_question_mark_brings() {
        let mut engine = Engine::new();
        engine.send(&format!("ping 1|{THINK}|dance|ping 2|ping 3"));
        assert_eq!(engine.next().unwrap(), "pong 1");
        assert_eq!(engine.next().unwrap(), "Error (unknown command): dance");
        let replies = engine.ask("?|force");
        assert_turn("", &replies[0], "move ");
        assert_eq!(replies[1..], ["pong 2", "pong 3"]);
    }

    #[test]
    fn an_aborted_search_leaves_no_move() {
        for abort in ["force", "new", "result 1-0 {Black resigns}"] {
            assert_eq!(run(&format!("{THINK}|ping 1|{abort}|fen")), ["pong 1", &format!("# fen {START}")]);
        }
        let mut engine = Engine::new();
        engine.send(&format!("{THINK}|usermove h7h6|quit"));
        assert!(std::iter::from_fn(|| engine.next()).all(|line| !line.starts_with("move")));
        assert!(engine.child.wait().unwrap().success());
    }

    #[test]
    fn later_commands_wait_for_the_move_in_order() {
        let replies = run(&format!("option WholeTurn=1|st 0.1|setboard {FORCED}|go|h6h5,h5h4|ping 1|go|fen"));
        assert_eq!(replies[..3], ["move a3a4", "move a4a5,a5a6,a6a7", "pong 1"]);
        assert!(replies[3].starts_with("move h4h3,h3h2,h2h1") && replies[4].ends_with(" w - - 0 5"), "{replies:?}");
    }

    #[test]
    fn pondering_answers_at_once_and_gives_way_to_the_move() {
        let mut engine = Engine::new();
        engine.send("option WholeTurn=1|st 0.1|hard|post|playother");
        game_after(thinking(&engine.next().unwrap()).1[0]);
        assert_turn("", engine.ask("nopost|hint").last().unwrap(), "Hint: ");
        assert_turn("a2a3", &engine.ask("usermove a2a3")[0], "move ");
    }
}

mod passes {
    use super::*;

    #[test]
    fn against_a_user_the_engine_passes_for_both_sides() {
        let mut engine = Engine::new();
        assert_eq!(
            engine.ask(&format!("st 0.1|setboard {FORCED}|usermove a3a4"))[1..],
            ["move h6h5", PASS, "move h5h4"]
        );
        assert_eq!(engine.ask("usermove a4a5"), [PASS]);
        assert_eq!(engine.ask("usermove @@@@"), ["Illegal move (no pass is due): @@@@"]);
        assert_eq!(engine.ask("usermove a5a6,a6a7")[..4], ["move h4h3", PASS, "move h3h2", PASS]);
    }

    #[test]
    fn against_an_engine_it_passes_only_for_itself_and_keeps_its_plan() {
        let mut engine = Engine::new();
        engine.ask(&format!("st 0.1|force|setboard {FORCED}|computer"));
        assert_eq!(engine.ask("go|usermove h6h5|usermove h5h4"), ["move a3a4", PASS, "move a4a5"]);
        // With `post` on, another search would show.
        assert_eq!(engine.ask("post|setboard 8/8/8/P7/7p/8/8/8 w - - 0 4"), ["move a5a6"]);
        assert_eq!(engine.ask("usermove @@@@"), ["move a6a7"]);
        assert!(engine.ask("nopost|new|usermove a2a3").contains(&PASS.into()));
    }

    #[test]
    fn go_takes_the_side_that_xboard_has_on_move() {
        assert_eq!(run("force|e2e4|g8f6|go"), [PASS]);
        assert_eq!(run("st 0.1|force|e2e4|g8f6|playother"), [PASS, "move f6e4"]);
    }

    #[test]
    fn a_step_back_keeps_the_series_and_the_history() {
        let mut engine = Engine::new();
        let after_pass = "setboard rnbqkb1r/pppppppp/5n2/8/4P3/8/PPPP1PPP/RNBQKBNR b - - 0 2";
        let inside = engine.ask(&format!("option Series=7|force|e2e4|g8f6|{after_pass}|fen"));
        assert_eq!(inside, [format!("# fen {} moves g8f6", game_after("e4").fen())]);
        assert_eq!(engine.ask(&format!("f6e4|g2g3|{after_pass}|fen")), inside);
        assert_eq!(engine.ask("undo|undo|fen"), [format!("# fen {}", game_after("e4").fen())]);
        assert_eq!(engine.ask(&format!("g8f6|setboard {START}|fen")), [format!("# fen {START}")]);
    }

    #[test]
    fn a_pass_at_the_wrong_moment_is_answered_by_another() {
        let stray = "setboard rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w - - 0 2";
        assert_eq!(run(&format!("force|e2e4|{stray}|go|fen")), [PASS, &format!("# fen {}", game_after("e4").fen())]);
    }

    #[test]
    fn remove_goes_back_past_the_series_of_the_engine() {
        let mut engine = Engine::new();
        engine.ask(&format!("st 0.1|setboard {FORCED}|usermove a3a4"));
        assert_eq!(engine.ask("remove"), [""; 0]);
        assert_eq!(engine.ask("lift a4"), ["highlight 8/8/8/8/8/8/8/8", PASS, "move h5h4"]);
        assert_eq!(engine.ask("remove|remove|fen"), [format!("# fen {FORCED}")]);
        assert_eq!(engine.ask("remove"), ["Error (nothing to take back): remove"]);
        assert_eq!(engine.ask("usermove a3a4"), ["move h6h5", PASS, "move h5h4"]);
    }

    #[test]
    fn undo_does_not_count_passes_that_a_script_left_out() {
        assert_eq!(run("force|e2e4|g8f6|f6e4|undo|undo|undo|fen"), [format!("# fen {START}")]);
    }

    #[test]
    fn only_a_late_en_passant_has_two_legs() {
        let start = "st 0.1|force|option Series=2|setboard 7k/3p4/8/2P5/8/8/8/8 b - - 0 1";
        assert_eq!(run(&format!("{start}|d7d5|h8h7|go"))[..3], ["move c5d5,", "move d5d6", PASS]);
        assert_eq!(run(&format!("{start}|h8h7|d7d5|go"))[..2], ["move c5d6", PASS]);
        for capture in ["c5d5,d5d6", "c5d6"] {
            let replies = run(&format!("{start}|d7d5|h8h7|usermove {capture}|fen"));
            assert_eq!(replies, ["# fen 8/7k/8/2Pp4/8/8/8/8 w - d6 0 3 moves c5d6"]);
        }
    }
}

mod set_up {
    use super::*;

    const MEN: &str = "7k/8/8/8/8/8/8/K7";

    #[test]
    fn the_series_comes_from_the_option_or_else_is_assumed_aloud() {
        for (option, typed, meant, assumed) in [
            (0, "w - - 0 1", "w - - 0 1", true),
            (0, "b KQkq - 3 1", "b - - 3 2", true),
            (0, "b - - 0 8", "b - - 0 8", true),
            (0, "w - - 0 8", "w - - 0 9", true),
            (0, "b 6", "b - - 0 6", true),
            (7, "w - - 0 1", "w - - 0 7", false),
            (7, "b - - 0 1", "b - - 0 8", true),
            (999, "b - - 0 1", "b - - 0 998", true),
        ] {
            let mut replies = run(&format!("new|option Series={option}|setboard {MEN} {typed}|fen"));
            assert_eq!(replies.pop().unwrap(), format!("# fen {MEN} {meant}"));
            let note = format!("telluser Assuming series {}", meant.rsplit(' ').next().unwrap());
            assert_eq!(replies.iter().filter(|line| line.starts_with(&note)).count(), usize::from(assumed), "{typed}");
        }
        assert_eq!(run(&format!("new|force|setboard {START}")), [""; 0]);
    }

    #[test]
    fn the_series_can_be_given_afterwards_until_a_move_is_made() {
        let replies = run(&format!("force|setboard {MEN} w - - 0 1|option Series=5|a1a2|option Series=7|fen"));
        assert_eq!(replies[1..], [format!("# fen {MEN} w - - 0 5 moves a1a2")]);
    }

    #[test]
    fn a_position_from_the_command_line_keeps_what_xboard_drops() {
        let mut engine = Engine::with(&["--fen", "7k/8/8/1pPp4/8/8/8/8 w - b6d6 0 5"]);
        let replies = engine.ask("new|force|setboard 7k/8/8/1pPp4/8/8/8/8 w - - 0 1|fen");
        assert_eq!(replies, ["# fen 7k/8/8/1pPp4/8/8/8/8 w - b6d6 0 5"]);
    }
}

mod whole_turns {
    use super::*;

    #[test]
    fn setboard_takes_the_fen_as_it_is() {
        let mut engine = Engine::new();
        let fen = "7k/8/8/1pPp4/8/8/8/8 w - b6d6 2 5";
        assert_eq!(
            engine.ask(&format!("option WholeTurn=1|option Series=3|setboard {fen}|fen")),
            [format!("# fen {fen}")]
        );
        assert!(engine.ask("setboard 7k/8/8/8/8/8/8/K7 w - - 0 4")[0].starts_with("tellusererror"));
        assert_eq!(engine.ask("moves"), ["# moves c5b6 c5d6"]);
    }

    #[test]
    fn turns_may_come_move_by_move_and_are_taken_back_whole() {
        let mut engine = Engine::new();
        assert_eq!(engine.ask(&format!("option WholeTurn=1|st 0.1|setboard {FORCED}|go|h6h5")), ["move a3a4"]);
        assert_eq!(engine.ask("h5h4"), ["move a4a5,a5a6,a6a7"]);
        assert_eq!(engine.ask("remove|fen"), ["# fen 8/8/7p/8/P7/8/8/8 b - - 0 2"]);
        assert_eq!(engine.ask("undo|fen|undo"), [&format!("# fen {FORCED}"), "Error (nothing to take back): undo"]);
    }

    #[test]
    fn the_extension_prints_comments() {
        let replies = run("force|b3|c5,c4|bxc4|board|perft 1|new|perft 2");
        assert_eq!(replies[4], "# board 4  . . P . . . . .");
        assert_eq!(replies[9], "# board White to play move 2 of series 3");
        assert!(replies[10].starts_with("# perft 1 "));
        let by_command = assert_cmd::cargo::cargo_bin_cmd!().args(["perft", "2"]).unwrap().stdout;
        assert_eq!(replies[11].replace("# perft 2 ", "") + " sequences\n", String::from_utf8(by_command).unwrap());
    }

    #[test]
    fn a_node_rate_makes_a_game_repeatable() {
        let mut engine = Engine::new();
        let game = "option WholeTurn=1|new|level 0 0:10 0|nps 20000|go|go|go|go";
        assert_eq!(engine.ask(game), engine.ask(game));
    }
}

mod results {
    use super::*;

    #[test]
    fn every_ending_is_claimed_whoever_moved_last() {
        for (fen, turn, claim) in [
            ("8/8/8/8/8/8/p7/R7 w - - 0 3", "a1a2", "0-1 {Black has no men left}"),
            ("8/8/p7/8/8/P7/8/8 w - - 0 3", "a3a4,a4a5", "1-0 {White has no move}"),
            ("8/8/8/p7/8/P7/8/8 w - - 0 1", "a3a4", "0-1 {Black has no move}"),
            (DRAWN, "b1c2", "1/2-1/2 {Ten series without a capture or a pawn move}"),
        ] {
            for whole_turn in [0, 1] {
                let start = format!("st 0.1|option WholeTurn=1|setboard {fen}|option WholeTurn={whole_turn}");
                let claims = |lines: &str| -> String {
                    run(&format!("{start}|{lines}")).into_iter().filter(|line| !line.starts_with("move ")).collect()
                };
                assert_eq!(claims(&format!("force|usermove {turn}")), claim);
                assert_eq!(claims("go"), claim);
                assert_eq!(run(&format!("{start}|usermove {turn}|go")), [claim, claim]);
            }
        }
    }

    #[test]
    fn only_a_proven_draw_is_accepted() {
        assert_eq!(run("draw"), [""; 0]);
        assert_eq!(run(&format!("option WholeTurn=1|setboard {DRAWN}|draw")), ["offer draw"]);
        assert_eq!(run(&format!("option WholeTurn=1|setboard {DRAWN}|go|draw"))[0], "offer draw");
    }

    #[test]
    fn a_proven_loss_is_resigned_only_on_request() {
        let lost = "option WholeTurn=1|st 30|setboard 8/8/8/4n3/5P2/8/3kPP1P/1NB1K1N1 w - - 0 9|go";
        assert!(run(lost)[0].starts_with("move "));
        assert_eq!(run(&format!("option Resign=1|{lost}")), ["resign"]);
    }
}

mod mouse {
    use super::*;

    #[test]
    fn highlights_show_moves_captures_and_promotions() {
        let mut engine = Engine::new();
        assert_eq!(engine.ask("force|lift g1|put f3"), ["highlight 8/8/8/8/8/5Y1Y/8/8"]);
        assert_eq!(
            engine.ask("e4|a6|d5|lift g1|lift e4"),
            ["highlight 8/8/8/8/8/8/8/8", "highlight 8/8/8/3R4/8/8/8/8"]
        );
        let replies = engine.ask("option Series=1|setboard 7k/1P6/8/8/8/8/8/8 w - - 0 1|lift b7|hover b8|put b8");
        assert_eq!(replies, ["highlight 1M6/8/8/8/8/8/8/8", "choice KQRBN"]);
    }

    #[test]
    fn outside_a_game_only_a_move_by_mouse_is_followed_by_a_pass() {
        for mode in ["force", "analyze"] {
            let passes = |lines| run(&format!("{mode}|e2e4|{lines}")).iter().filter(|line| *line == PASS).count();
            assert_eq!(passes("lift g8|put f6|usermove g8f6"), 1);
            assert_eq!(passes("usermove g8f6"), 0);
        }
    }
}

mod analysis {
    use super::*;

    #[test]
    fn it_follows_the_position_and_never_moves() {
        let mut engine = Engine::new();
        engine.send("option WholeTurn=1|force|b3|c5,c4|analyze");
        assert_turn("b3 c5 c4", thinking(&engine.next().unwrap()).1[0], "");
        let replies = engine.ask("undo|new|.|?");
        assert!(replies.iter().any(|line| line.starts_with("stat01: ") && line.ends_with(" 0 20")), "{replies:?}");
        assert!(replies.iter().all(|line| !line.starts_with("move")));
        engine.ask("exit");
        assert_eq!(engine.ask("usermove e2e4|."), [""; 0]);
    }

    #[test]
    fn a_proof_is_scored_for_the_side_that_xboard_has_on_move() {
        let mut engine = Engine::new();
        engine.ask("force|option Series=3|setboard 8/8/p7/8/8/P7/8/8 w - - 0 1|a3a4");
        let verdict = |engine: &Engine| {
            let proven = std::iter::from_fn(|| engine.next()).find(|line| thinking(line).0.abs() > 100_000).unwrap();
            (thinking(&proven).0, thinking(&proven).1.join(" "))
        };
        engine.send("analyze");
        assert_eq!(verdict(&engine), (-100_001, "-- a5".into()));
        engine.ask("exit|usermove @@@@");
        engine.send("analyze");
        assert_eq!(verdict(&engine), (100_001, "a5".into()));
    }

    #[test]
    fn multipv_shows_different_turns() {
        let replies = run("option WholeTurn=1|option MultiPV=3|post|st 1|nps 100000|go");
        let [first, second, third, played] = &replies[replies.len() - 4..] else { unreachable!() };
        let [first, second, third] = [first, second, third].map(|line| thinking(line).1[0]);
        assert!(first != second && second != third && first != third, "{replies:?}");
        assert_eq!(*played, format!("move {first}"));
    }
}
