//! `assist` in a terminal.

use crate::player::Player;

#[test]
fn a_seed_calls_the_same_shots_in_both_front_ends() {
    let (player, command) = (Player::new(), "assist classic --level captain --seed 3");
    let transcript = player.output(command, "miss\nhit\nmiss\nundo\nhit\n");
    let calls: Vec<&str> = transcript.lines().collect();
    assert_eq!(calls.len(), 6);
    let mut screen = player.in_terminal(command);
    for (call, key) in calls.iter().zip(["m", "h", "m", "u", "h", "q"]) {
        screen.wait_for(&format!("► {call} ◄")).send(key);
    }
    screen.wait_for("would be lost").send("y");
    assert_eq!(screen.exit_status(), 0);
    screen.assert_restored();
}
