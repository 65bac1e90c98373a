//! What the help says of a game that is set up, played or replayed.

use crate::engine::{Level, Rules};
use crate::narration;
use crate::session::Session;
use crate::tui::popup::Briefing;

/// `briefing`, with a section for each part of the rules.
pub(super) fn rules_sections(briefing: Briefing, rules: &Rules, level: Option<&Level>) -> Briefing {
    let sections = narration::outline(rules, level).sections().into_iter();
    sections.fold(briefing, |briefing, (heading, paragraphs)| briefing.section(heading, paragraphs))
}

pub(super) fn rules_briefing(session: &Session) -> Briefing {
    let rules = session.rules();
    let wrecks = match (rules.announces_sinkings(), rules.touching()) {
        (false, _) => "A hit burns. Only its owner sees that a ship has sunk.",
        (true, true) => "A hit burns, and a sunk ship goes dark.",
        (true, false) => "A hit burns, and a sunk ship goes dark. Shaded water can hold no ship.",
    };
    let opening = Briefing::titled(&narration::heading(session))
        .section("Daily", session.daily().map(narration::daily::terms));
    rules_sections(opening, rules, session.level())
        .section("Board", ["[ ] is the cursor and ( ) the last shot.", wrecks])
}
