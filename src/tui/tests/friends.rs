//! Two whole front ends that play each other over a network in memory.

use super::driver::{Driver, Sandbox};
use crate::engine::Rules;
use crate::live::{HostAt, JoinAt};
use crate::net::{LinkError, LinkEvent, Relay};
use crate::session::Choices;
use crate::session::testing::choices;
use crate::text::MAX_NAME;
use crate::tui::terminal::Input;
use crate::tui::{HostPlan, Opening};

const POND: &str = "title = 'Pond'\nsizes = ['6x6']\n[[fleet]]\nname = 'Cog'\nlength = 2";
const ADDRESS: &str = "192.0.2.5:7447";

struct Friends {
    host: Driver,
    guest: Driver,
}

fn beside(other: &Driver) -> Sandbox {
    Sandbox { network: other.sandbox.network.clone(), ..Sandbox::still() }
}

fn code_on(host: &Driver) -> String {
    host.text().split_once("Code: ").unwrap().1.split_whitespace().next().unwrap().to_owned()
}

fn host_pond(name: &str) -> Driver {
    host_game(POND, name)
}

fn host_game(rules: &str, name: &str) -> Driver {
    let choices = Choices { rules: Rules::from_toml(rules).unwrap(), ..choices("classic", 7) };
    let plan = HostPlan { name: Some(name.into()), at: HostAt::Port(Default::default()) };
    Sandbox::still().open(Opening::Host(choices.for_friend(), plan))
}

impl Friends {
    fn meet(host_name: &str) -> Self {
        Self::join(host_pond(host_name))
    }

    fn join(host: Driver) -> Self {
        let guest = beside(&host)
            .open(Opening::Join(Some(JoinAt::Addresses(vec![ADDRESS.parse().unwrap()])), Some("Bo".into())));
        let mut friends = Self { guest: guest.after(&format!("{} enter", code_on(&host))), host };
        friends.settle();
        friends
    }

    /// Both have a Cog on A1 and A2, and the host has won the toss.
    fn in_battle(host_name: &str) -> Self {
        Self::in_battle_of(POND, host_name)
    }

    fn in_battle_of(rules: &str, host_name: &str) -> Self {
        loop {
            let mut friends = Self::join(host_game(rules, host_name));
            friends.settle().guest.press("esc enter pause enter");
            friends.host.press("enter pause enter");
            if friends.settle().host.find("Your turn").is_some() {
                return friends;
            }
        }
    }

    fn settle(&mut self) -> &mut Self {
        self.host.sandbox.network.settle();
        self.host.settle();
        self.guest.settle();
        self
    }

    fn host_wins(&mut self) -> &mut Self {
        self.host.press("a1 enter y");
        self.settle().guest.press("f6 enter y");
        self.settle().host.press("a2 enter y");
        self.settle()
    }
}

#[test]
fn a_game_is_hosted_found_and_joined_from_the_menu() {
    let mut host = Sandbox::still().open(Opening::Menu);
    host.click("Play a friend").click("Host a game").click("Salvo").shows("What name").press("Ada enter");
    host.shows(&format!("Join with: battleship join {ADDRESS}"));
    let mut guest = beside(&host).open(Opening::Menu);
    guest.click("Play a friend").click("Join a game").shows("No game is on your network yet");
    let mut friends = Friends { host, guest };
    insta::assert_snapshot!("join_list", friends.settle().guest.text());

    let code = code_on(&friends.host);
    let wrong = if code == "amber-otter-reef" { "amber-otter-river" } else { "amber-otter-reef" };
    friends.guest.press("enter amber space oter space reef enter").shows("\"oter\" is in no code");
    friends.guest.press(&format!("esc enter down Bo up {wrong} enter")).shows("Calling...");
    friends.settle().host.shows("Someone tried a wrong code.");
    friends.guest.shows("The code was wrong").press(&format!("{} enter", code.to_uppercase()));
    friends.settle().host.shows("Salvo, against Bo").shows("0 of 5 placed");
    friends.guest.shows("one shot for each ship afloat").press("esc").shows("0 of 5 placed");
}

#[test]
fn a_weapon_stays_on_the_board_until_it_is_answered_and_the_game_is_verified() {
    let rules = format!("{POND}\n[[weapons]]\nname = 'Rake'\ncost = 1\nshape = ['@##']");
    let mut friends = Friends::in_battle_of(&rules, "Ada");
    friends.host.press("f1 enter y");
    friends.settle().guest.press("f6 enter y");
    friends.settle().host.press("w a1 enter y").shows("Waiting for Bo's answer.").shows("[+]");
    friends.settle().host.shows("Verified");
    friends.guest.shows("Verified");
}

#[test]
fn cancelling_stops_hosting_and_a_guest_is_told_so() {
    let host = host_pond("Ada");
    let mut guest = beside(&host).open(Opening::Menu);
    guest.click("Play a friend").click("Join a game").press("10.0.0 enter").shows("is not an address");
    guest.press("esc").click("Join a game").send(Input::Paste(format!("battleship join {ADDRESS}")));
    guest.press(&format!("enter {} enter", code_on(&host)));
    let mut friends = Friends { host: host.after("esc"), guest };
    friends.settle().guest.shows("nobody is hosting there");
}

#[test]
fn the_screen_says_who_is_waited_for_and_refuses_a_shot_out_of_turn_and_every_aid() {
    let mut friends = Friends::in_battle("Ada");
    friends.guest.shows("Ada won the toss").press("b2 enter").shows("Not yet. Waiting for Ada's shot.");
    for aid in ["k", "m", "t"] {
        friends.host.press(aid).shows("refused between two people");
    }
    friends.host.press("a1 enter y").shows("Waiting for Bo's answer.");
    friends.settle().host.shows("You: A1 hit.").shows("Bo's turn");
    friends.guest.press("@ Lucky? space b2 enter");
    insta::assert_snapshot!("friends_turn", friends.settle().host.text());
}

#[test]
fn help_and_settings_never_hold_the_friend_up() {
    let mut friends = Friends::in_battle("Ada");
    friends.guest.pick("Settings");
    friends.host.press("a1 enter y");
    friends.settle().host.shows("You: A1 hit.").press("?");
    friends.guest.press("esc").shows("Ada: A1 hit.").press("a1 enter y");
    friends.settle().guest.shows("You: A1 hit.");
}

#[test]
fn a_player_under_settings_hears_of_their_turn_of_chat_and_of_the_end() {
    let mut friends = Friends::in_battle("Ada");
    friends.guest.pick("Settings").app.context().settings.bell = true;
    for (keys, news) in [("a1 enter y", "It is your turn against Ada."), ("@ Well? enter", "Ada says: Well?")]
    {
        friends.host.press(keys);
        assert!(friends.settle().guest.shows("Settings").shows(news).app.take_bell());
    }
    friends.host.pick("Resign").press("pause y");
    assert!(friends.settle().guest.shows("The game against Ada is over.").app.take_bell());
    // The result is guarded from when it comes on view.
    friends.guest.press("pause esc esc").shows("You Won!").shows("Verified");
    assert!(!friends.guest.app.take_bell());
}

#[test]
fn a_result_that_came_under_settings_is_printed_on_quitting() {
    let mut friends = Friends::in_battle("Ada");
    friends.guest.pick("Settings");
    friends.host.pick("Resign").press("y");
    friends.settle().guest.press("pause q");
    assert_eq!(friends.guest.app.close(friends.guest.now).unwrap(), "You Won! Ada resigned.");
}

#[test]
fn a_player_under_a_review_hears_of_a_rematch() {
    let mut friends = Friends::in_battle("Ada");
    friends.host_wins().guest.press("pause v").app.context().settings.bell = true;
    friends.host.press("pause enter pause v").app.context().settings.bell = true;
    assert!(friends.settle().guest.shows("Review").shows("Ada asks for a rematch.").app.take_bell());
    friends.guest.press("esc pause enter");
    assert!(friends.settle().host.shows("Review").shows("The rematch against Bo has begun.").app.take_bell());
    friends.host.press("esc").shows("0 of 1 placed");
}

#[test]
fn in_battle_closing_is_offered_only_without_a_link_or_after_a_long_wait() {
    let mut friends = Friends::in_battle("Ada");
    friends.guest.press("esc").shows("Resign").lacks("Close the game").press("esc");
    friends.host.sandbox.network.cut();
    friends.guest.settle().press("esc").shows("Close the game").click("Close the game");
    friends.settle().guest.press("pause y").shows("play on or resign");
    // A line of chat stands for the ping that would have come by then.
    friends.guest.wait(120_000).press("@ Hello? enter").shows("Ada has kept you waiting");
    friends.guest.pick("Close the game").press("pause y").shows("No result").lacks("kept you waiting");
}

#[test]
fn a_host_whose_relay_fails_is_asked_for_another() {
    let relay: Relay = "192.0.2.9:4001".parse().unwrap();
    let plan = HostPlan { name: None, at: HostAt::Relay(relay.clone()) };
    let mut host = Sandbox::still().open(Opening::Host(choices("classic", 1).for_friend(), plan));
    host.shows("What name").lacks("your network").press("Ada enter");
    host.sandbox.network.tell_host(LinkEvent::Failed(LinkError::RelayUnreachable(relay)));
    host.settle().shows("cannot be reached").reads("Relay:", "192.0.2.9:4001_").lacks("What name");
    host.press("10.0.0 enter").shows("is not a relay").press(".8 enter");
    host.sandbox.network.settle();
    host.settle().shows("Host Classic").shows("battleship join --relay 10.0.0.8:4001");
    assert_eq!(host.app.context().settings.relay, "10.0.0.8".parse().ok());
}

#[test]
fn the_ending_gives_the_verdict_and_a_rematch_carries_the_score_on() {
    let mut friends = Friends::in_battle("Ada");
    insta::assert_snapshot!("friends_ending", friends.host_wins().guest.text());
    friends.host.shows("You Won!").shows("Verified").press("pause enter").shows("Waiting for Bo to agree");
    friends.settle().guest.shows("Ada asks for a rematch").press("pause enter");
    friends.guest.shows("0 of 1 placed").press("pause enter pause enter");
    friends.settle().guest.shows("Waiting for Ada's fleet.").shows("You: 0, Ada: 1");
    friends.host.shows("0 of 1 placed");
}

#[test]
fn the_review_is_of_your_own_shots() {
    Friends::in_battle("Ada").host_wins().guest.press("pause v").shows("Review: Your shots");
}

#[test]
fn a_resignation_is_unverified_until_the_fleet_comes() {
    let mut friends = Friends::in_battle("Ada");
    friends.guest.pick("Resign").press("y").shows("Game over").shows("Checking the fleet");
    friends.guest.wait(4000).shows("No result").shows("Unverified");
    friends.settle().guest.shows("You lost").shows("Verified: Ada");
    friends.host.shows("Bo resigned.");
}

#[test]
fn a_broken_link_is_shown_and_a_closed_game_goes_on_at_a_new_address() {
    let mut friends = Friends::in_battle("Ada");
    friends.host.sandbox.network.cut();
    friends.guest.settle().shows("Link down").shows("No link to Ada");
    friends.settle().guest.shows("Link up").app.notify("An old notice");
    friends.host.press("@ Bye enter pause").pick("Main menu");
    friends.settle().guest.shows("Ada has left, and can resume").shows("Ada says: Bye");
    friends.host.click("Continue").press("enter").shows(&format!("Listening at {ADDRESS}"));
    for screen in [&mut friends.host, &mut friends.guest] {
        screen.pick("Give a new address").press("192.0.2.9:5 enter");
    }
    friends.settle().host_wins().host.shows("Verified");
}

#[test]
fn the_verdict_and_the_chat_fit_every_size_under_the_longest_name() {
    let name = "W".repeat(MAX_NAME);
    let mut friends = Friends::in_battle(&name);
    friends.host.press("@").send(Input::Paste(format!("{}end", "word ".repeat(39)))).press("enter");
    for (columns, rows) in [(60, 20), (80, 24), (120, 40)] {
        friends.settle().guest.resize(columns, rows).shows(" end").shows("Link up");
    }
    friends.guest.wait(11_000);
    friends.host_wins().host.press("@").send(Input::Paste("good game ".repeat(12))).press("enter");
    friends.settle();
    for (columns, rows) in [(60, 20), (80, 24), (120, 40)] {
        friends.guest.resize(columns, rows).shows("You lost").shows("Verified").shows("sank");
    }
}

#[test]
fn a_line_of_chat_is_edited_and_may_hold_a_question_mark() {
    let mut friends = Friends::in_battle("Ann");
    friends.host.press("@hy? home w enter");
    friends.settle().guest.shows("Ann says: why?");
}

#[test]
fn the_cursor_is_at_the_caret_of_a_line_of_chat_however_that_wraps() {
    for mut friends in [Friends::meet("Ann"), Friends::in_battle("Ann")] {
        let host = friends.host.press("@").send(Input::Paste(format!("{}xyz", "word ".repeat(9))));
        host.press("left left");
        for (columns, rows) in [(60, 20), (81, 24), (120, 40)] {
            host.resize(columns, rows).shows("xyz");
            assert_eq!(Some(host.cursor), host.find("yz"), "{}", host.text());
        }
    }
}

#[test]
fn a_game_that_is_resumed_before_the_friend_has_placed_shows_the_fleet_and_can_be_closed() {
    let Friends { mut host, guest } = Friends::meet("Ada");
    host.press("s pause enter");
    guest.close();
    let mut host = host.close().open(Opening::Menu);
    host.click("Continue")
        .press("pause enter")
        .shows("Your fleet")
        .shows("Waiting for Bo's fleet")
        .lacks("placed");
    host.press("esc").lacks("Resign").click("Close the game").press("pause y").shows("No result");
    assert!(host.close().storage().games().unfinished().games.is_empty());
}

#[test]
fn a_name_is_asked_for_once_and_is_never_taken_from_the_system() {
    let host = |sandbox: Sandbox| {
        let plan = HostPlan { name: None, at: HostAt::Port(Default::default()) };
        sandbox.open(Opening::Host(crate::session::testing::choices("classic", 1).for_friend(), plan))
    };
    let mut first = host(Sandbox::still());
    first.shows("What name").lacks("Code:").press("Ada enter").shows("Code:").press("c");
    assert_eq!(first.app.take_clipboard().unwrap(), "battleship join 192.0.2.5:7447");
    host(first.close()).shows("Code:");
}

#[test]
fn over_the_internet_remembers_its_relay_and_leads_to_a_game() {
    let choose = |screen: &mut Driver| {
        screen.click("Play a friend").click("Over the internet").shows("volunteer").shows("wormhole");
        screen.send(Input::Paste("battleship join --relay 192.0.2.9:4001".into())).press("enter");
    };
    let mut host = Sandbox::still().open(Opening::Menu);
    let mut guest = beside(&host).open(Opening::Menu);
    choose(&mut host);
    host.click("Host a game").click("Classic").press("enter").shows("Calling the relay");
    host.sandbox.network.settle();
    host.settle().shows("battleship join --relay 192.0.2.9:4001");
    choose(&mut guest);
    guest.click("Join a game").press(&format!("{} enter", code_on(&host)));
    host.sandbox.network.settle();
    host.settle().shows("against Guest");
    guest.settle().shows("against Host");
    host.close()
        .open(Opening::Menu)
        .click("Play a friend")
        .click("Over the internet")
        .shows("192.0.2.9:4001");
}
