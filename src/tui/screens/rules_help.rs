//! What the help says of a game that is set up, played or replayed.

use crate::engine::{Level, Rules};
use crate::narration;
use crate::session::Session;
use crate::tui::popup::HelpText;

/// `help_text`, with a section for each part of the rules.
pub(super) fn rules_sections(help_text: HelpText, rules: &Rules, level: Option<&Level>) -> HelpText {
    let sections = narration::outline(rules, level).sections().into_iter();
    sections.fold(help_text, |help_text, (heading, paragraphs)| help_text.section(heading, paragraphs))
}

/// The help for one game: its seed once it is over, its rules, and how to read its board.
pub(super) fn rules_help(session: &Session) -> HelpText {
    let rules = session.rules();
    let wrecks = match (rules.announces_sinkings(), rules.touching()) {
        (false, _) => "A hit burns. Only its owner sees that a ship has sunk.",
        (true, true) => "A hit burns, and a sunk ship goes dark.",
        (true, false) => "A hit burns, and a sunk ship goes dark. Shaded water can hold no ship.",
    };
    // A seed gives the fleets away, so it is told only after the game.
    let seed = narration::verdict(session).and_then(|verdict| verdict.summary?.seed);
    let way_to_give = if session.mission().is_some() {
        "add --seed to the command"
    } else {
        "press # on the game's row in the menu"
    };
    let opening = HelpText::titled(&narration::heading(session))
        .section("Seed", seed.map(|seed| format!("{seed} repeats this game. To give it, {way_to_give}.")))
        .section("Mission", narration::campaign::briefing(session))
        .section("Daily", session.daily().map(narration::daily::terms));
    let weapons = "A weapon in hand marks the cells that it would fire at, and always asks before it fires.";
    let board = ["[ ] is the cursor and ( ) the last shot.", wrecks].into_iter();
    let land =
        (!rules.land().is_empty()).then_some("Where the board has pictures, land is drawn as islands.");
    rules_sections(opening, rules, session.level())
        .section("Board", board.chain(land).chain(rules.has_weapons().then_some(weapons)))
}
