//! Two real programs in ptys, over loopback.

use crate::friends::two_players;
use crate::pty::Pty;

/// The word that follows `label` on the screen.
fn word_after(screen: &Pty, label: &str) -> String {
    screen.text().split_once(label).unwrap().1.split_whitespace().next().unwrap().to_owned()
}

/// Both have a Cog on A1 and A2, so whoever starts sinks it first. Gives the winner, and then the loser.
fn play<'a>(host: &'a mut Pty, guest: &'a mut Pty) -> [&'a mut Pty; 2] {
    for screen in [&mut *host, &mut *guest] {
        screen.wait_for("0 of 1 placed").send("/a1\r").wait_for("1 of 1 placed").send(" ");
    }
    host.wait_until("turn", |screen| {
        ["Your turn", "Bo's turn"].iter().any(|turn| screen.contents().contains(turn))
    });
    let [first, second] = if host.text().contains("Your turn") { [host, guest] } else { [guest, host] };
    first.wait_for("Your turn").send("/a1\ry").wait_for("You: A1 hit");
    second.wait_for("Your turn").send("/a1\ry").wait_for("You: A1 hit");
    first.wait_for("Your turn").send("/a2\ry").wait_for("You Won!").wait_for("Verified");
    second.wait_for("You lost").wait_for("Verified");
    [first, second]
}

fn play_twice_over(loopback: &str) {
    let [ada, bo] = two_players();
    let mut host = ada.in_terminal(&format!("host pond.toml --name Ada --bind {loopback} --port 0"));
    host.wait_for("Join with").wait_for("cancel");
    let mut guest =
        bo.in_terminal(&format!("join {} --name Bo", word_after(&host, "battleship join").trim_matches('"')));
    guest
        .wait_for("Code")
        .send(&format!("{}\r", word_after(&host, "Code:")))
        .wait_for("Cog (2 cells)")
        .send("\r");

    let [winner, loser] = play(&mut host, &mut guest);
    winner.send("@Again?\r");
    loser.wait_for("says: Again?");
    for screen in [winner, loser] {
        screen.let_go().send(" ");
    }
    for screen in play(&mut host, &mut guest) {
        assert_eq!(screen.send("q").exit_status(), 0);
    }
    for player in [&ada, &bo] {
        assert_eq!((player.game_files("finished").len(), player.game_files("unfinished").len()), (2, 0));
    }
}

#[test]
fn a_game_and_its_rematch_over_ipv4() {
    play_twice_over("127.0.0.1");
}

#[test]
#[ignore = "needs IPv6 on loopback, which many containers lack"]
fn a_game_and_its_rematch_over_ipv6() {
    play_twice_over("::1");
}
