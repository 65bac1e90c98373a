//! The way from the main menu into today's challenge.

use super::Next;
use super::play::PlayScreen;
use crate::narration::daily::progress;
use crate::session::daily::Daily;
use crate::system;
use crate::tui::context::Context;

/// How it stands, for its row. This reads one file at most.
pub(super) fn state(context: &Context) -> String {
    match context.storage.counted_attempt(system::local_date(context.now)) {
        Ok(attempt) => progress(attempt.as_ref()),
        Err(_) => "Today's game cannot be read".into(),
    }
}

pub(super) fn open(context: &mut Context) -> Next {
    let daily = Daily::of_today(system::local_date(context.now));
    let opened = context.storage.open_daily(daily, context.now);
    match opened.and_then(|(session, save_file)| PlayScreen::resume(session, save_file, context)) {
        Ok(screen) => Next::Become(Box::new(screen)),
        Err(fault) => {
            context.notice = Some(fault.to_string());
            Next::Stay
        }
    }
}
