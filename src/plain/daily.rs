//! What plain mode says before and after a daily challenge.

use std::io;

use super::transcript::say_ending;
use super::{Console, Dialogue, Plain, Stop};
use crate::session::Session;
use crate::session::daily::Daily;
use crate::storage::{Home, Slot};

impl Plain<'_> {
    /// Plays what [`Home::open_daily`] gave.
    pub(crate) fn daily(&mut self, session: Session, slot: Slot) -> io::Result<()> {
        if session.game().is_over() {
            return Stop::settle(self.repeat_result(&session));
        }
        if !session.game().log().is_empty() {
            return self.resume(session, slot);
        }
        let terms = session.daily().map(Daily::terms).unwrap_or_default();
        let greeted = self.console.say(format!("{}. {terms}", session.heading()));
        Stop::settle(greeted.and_then(|()| Dialogue::new(self, session, slot).play()))
    }

    fn repeat_result(&mut self, finished: &Session) -> Result<(), Stop> {
        let heading = finished.heading();
        self.console.say(format!("{heading}: you have had your attempt. A new fleet comes tomorrow."))?;
        say_ending(&mut self.console, finished)?;
        say_result(&mut self.console, &self.home, finished)
    }
}

/// Says nothing of any other game.
pub(super) fn say_result(console: &mut Console<'_>, home: &Home, session: &Session) -> Result<(), Stop> {
    let Some(mut result) = home.daily_result(session) else { return Ok(()) };
    if result.admiral_mean.is_none() {
        result.admiral_mean = home.find_admiral_mean(session);
    }
    if let Some(comparison) = result.comparison() {
        console.say(comparison)?;
    }
    console.say(format!("To share:\n\n{}", result.lines_to_share().join("\n")))
}
