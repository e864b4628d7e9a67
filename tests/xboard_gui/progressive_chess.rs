//! Italian and Scottish progressive chess.

use super::*;

#[test]
#[ignore = "needs XBoard"]
fn the_games_of_a_match_replay_to_the_claimed_results() {
    for name in ["progressive-italian", "progressive-scottish"] {
        // Node counts make the games the same on any machine. With far fewer, an ending may outlast XBoard's 500 moves.
        let limits = ["-matchGames", "2", "-firstNPS", "500000", "-secondNPS", "500000"];
        let pgn = XBoard::start(&["--variant", name, "--watch", "--clock", "0:10"], &limits).games();
        assert_results(&pgn, 2, &Variant::named(name).unwrap().new_game());
    }
}

#[test]
#[ignore = "needs XBoard"]
fn a_user_castles_in_a_series_and_may_check_only_with_its_last_move() {
    let mut xboard =
        XBoard::start(&["--variant", "progressive-italian", "--fen", "k7/pp6/8/8/8/8/8/4K2R w K - 0 3"], &[]);
    xboard.expect(PASS);
    xboard.play("e1g1");
    xboard.expect(PASS);
    assert_eq!(xboard.lift("f1"), "highlight 8/5Y2/5Y2/5Y2/5Y2/5Y2/5Y2/YYYYY3");
    xboard.put("f2");
    xboard.expect(PASS);
    xboard.play("f2f8");
    xboard.expect("1-0 {White mates}");
    xboard.quit();
}
