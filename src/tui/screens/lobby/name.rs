//! The name that a friend on another machine sees.

use anyhow::anyhow;

use crate::narration;
use crate::storage::Settings;
use crate::text::{MAX_NAME, check_name};
use crate::tui::context::Context;
use crate::tui::widgets::field::Field;
use crate::tui::widgets::form::sentence;

/// Makes a field that holds the name that was `given`, or else the one in the settings.
pub(super) fn field(given: Option<String>, context: &Context) -> Field {
    Field::new(given.or(context.settings.name.clone()).unwrap_or_default(), MAX_NAME)
}

/// Checks and returns the name in `field`, unless that is blank. A name that was typed is saved in the settings.
pub(super) fn accept(field: &Field, context: &mut Context) -> anyhow::Result<Option<String>> {
    let name = field.text().trim();
    if name.is_empty() {
        return Ok(None);
    }
    check_name(name).map_err(|error| anyhow!(narration::invalid(sentence(error))))?;
    if field.is_edited() {
        // If it cannot be saved, it is only asked for again the next time.
        let _ = context.change_settings(Settings { name: Some(name.into()), ..context.settings.clone() });
    }
    Ok(Some(name.into()))
}
