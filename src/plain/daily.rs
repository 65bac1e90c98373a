//! What plain mode says before and after a daily challenge.

use std::io;

use super::transcript::say_ending;
use super::{Console, Dialogue, Plain, Stop};
use crate::narration;
use crate::session::Session;
use crate::storage::{SaveFile, Storage};

impl Plain<'_> {
    /// Plays what [`Storage::open_daily`] gave.
    pub(crate) fn daily(&mut self, session: Session, save_file: SaveFile) -> io::Result<()> {
        if session.game().is_over() {
            return Stop::settle(self.repeat_result(&session));
        }
        if !session.game().log().is_empty() {
            return self.resume(session, save_file);
        }
        let terms = session.daily().map(narration::daily::terms).unwrap_or_default();
        let greeted = self.console.say(format!("{}. {terms}", narration::heading(&session)));
        Stop::settle(greeted.and_then(|()| Dialogue::new(self, session, save_file).play()))
    }

    fn repeat_result(&mut self, finished: &Session) -> Result<(), Stop> {
        let heading = narration::heading(finished);
        self.console.say(format!("{heading}: you have had your attempt. A new fleet comes tomorrow."))?;
        say_ending(&mut self.console, finished)?;
        say_result(&mut self.console, &self.storage, finished)
    }
}

/// Says nothing of any other game.
pub(super) fn say_result(
    console: &mut Console<'_>,
    storage: &Storage,
    session: &Session,
) -> Result<(), Stop> {
    let Some(mut result) = storage.daily_result(session) else { return Ok(()) };
    if result.admiral_mean.is_none() {
        result.admiral_mean = storage.find_admiral_mean(session);
    }
    if let Some(comparison) = narration::daily::comparison(&result) {
        console.say(comparison)?;
    }
    console.say(format!("To share:\n\n{}", narration::daily::lines_to_share(&result).join("\n")))
}
