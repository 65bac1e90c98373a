//! What the help says of a game that is played or replayed.

use crate::narration::{self, briefing};
use crate::session::Session;
use crate::tui::popup::Briefing;

pub(super) fn rules_briefing(session: &Session) -> Briefing {
    let rules = session.rules();
    let wrecks = match (rules.announces_sinkings(), rules.touching()) {
        (false, _) => "Only its owner sees that a ship has sunk.",
        (true, true) => "A sunk ship shows its ribs.",
        (true, false) => "A sunk ship shows its ribs. Shaded water can hold no ship.",
    };
    let mut paragraphs = briefing(rules, session.level());
    if let Some(daily) = session.daily() {
        paragraphs.insert(0, narration::daily::terms(daily).into());
    }
    paragraphs.push(format!("[ ] is the cursor and ( ) the last shot. {wrecks}"));
    Briefing { title: narration::heading(session), paragraphs }
}
