//! Odd and bad input, and its end.

use std::io::Write;
use std::process::Stdio;

use super::engine::command;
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
        |sd -3|sd 99999999999|nps -1|cores -2|memory lots|option Hash=x|option Colour=red|option|variant shogi\
        |lift z9|put|perft 99|perft x|go on|ping|usermove|protover x";
    let moves = "usermove a7a6|usermove d5e4,e4e3|usermove e4e5|usermove ??|h2h3|usermove d5é4";
    for (lines, error) in [(commands, "Error ("), (&long, "Error ("), (moves, "Illegal move (")] {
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
        "memory 1|st 0.1",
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

#[test]
fn after_a_refused_position_there_is_none_until_a_good_one_comes() {
    let mut engine = Engine::new();
    let positions = "setboard|setboard 8/8 w - - 0 1|setboard P7/8/8/8/8/8/8/k7 w - - 0 1|setboard k7/8/8/8/8/8/8/K7 w 4\
        |setboard k7/8/8/8/8/8/8/K7 w - - 0 0|setboard k7/8/8/8/8/8/8/K7 w - - 0 99999999999";
    for line in positions.split('|') {
        let replies = engine.ask(&format!("new|sd 1|{line}|go|usermove e2e4|hint|fen"));
        assert!(replies.len() == 5 && replies[0].starts_with("tellusererror Illegal position: "), "{replies:?}");
        assert!(replies[1..].iter().all(|reply| reply.contains("(there is no position")), "{replies:?}");
        assert_eq!(engine.ask(&format!("setboard {START}|fen")), [format!("# fen {START}")]);
    }
}

#[test]
fn threads_and_hash_are_brought_into_range_with_a_note() {
    let replies = run("memory 0|option Hash=99999999999999999999|option Threads=0|option Move Overhead=10");
    let ends: Vec<_> = replies.iter().map(|reply| (&reply[..2], reply.rsplit(' ').next().unwrap())).collect();
    assert_eq!(ends, [("# ", "1"), ("# ", "1048576"), ("# ", "1")]);
}

#[test]
fn a_long_count_can_be_ended() {
    assert_eq!(
        run("perft 9|?|perft 1|quit"),
        ["Error (the count was stopped before its end): perft 9", "# perft 1 20"]
    );
}

#[test]
fn a_user_of_a_gui_is_told_which_capture_is_compulsory() {
    let mut engine = Engine::new();
    engine.ask("accepted highlight|force|option WholeTurn=1|usermove e2e4|usermove d7d5");
    assert_eq!(engine.ask("usermove a7a6")[1], "telluser Illegal move: capture is compulsory: dxe4");
    assert_eq!(engine.ask("lift a7")[1], "telluser Capture is compulsory: dxe4");
    assert_eq!(engine.ask("lift d5").len(), 1);
}
