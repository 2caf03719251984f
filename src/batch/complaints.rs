//! Messages about bad records: the first few, and then a total.

use super::Control;

/// How many bad records get a message of their own.
pub(super) const MAX_COMPLAINTS: usize = 20;

/// The number of invalid and malformed records so far.
#[derive(Default)]
pub(crate) struct Complaints(u64);

impl Complaints {
    /// Counts `records` more bad ones, given `messages` about the first of them.
    pub fn add(
        &mut self,
        records: u64,
        messages: impl IntoIterator<Item = String>,
        control: &Control,
    ) {
        list(messages, self.0, control);
        self.0 += records;
    }

    pub fn finish(self, control: &Control) {
        let Complaints(bad) = self;
        if bad > MAX_COMPLAINTS as u64 {
            control.warn(format!(
                "{bad} records are invalid or malformed; only the first {MAX_COMPLAINTS} are listed"
            ));
        }
    }
}

/// Passes on as many messages as there is room for, after `before` of their kind.
pub(super) fn list(messages: impl IntoIterator<Item = String>, before: u64, control: &Control) {
    let room = (MAX_COMPLAINTS as u64).saturating_sub(before) as usize;
    messages.into_iter().take(room).for_each(|message| control.warn(message));
}
