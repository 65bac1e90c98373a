//! How far the player has come in the campaign. Like the records, it is worked out from the stored games.

use super::GameSummary;
use crate::session::campaign::{MAX_STARS, MISSION_COUNT};

/// How many of the missions that have not been won are open.
const OPEN_AHEAD: usize = 2;

/// The most stars that each mission has earned. Missions go by their numbers, from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CampaignProgress([usize; MISSION_COUNT]);

impl CampaignProgress {
    pub(crate) fn of<'a>(games: impl IntoIterator<Item = &'a GameSummary>) -> Self {
        let mut best = [0; MISSION_COUNT];
        for game in games.into_iter().filter(|game| game.finished) {
            if let Some(stars) = game.category.mission.and_then(|number| best.get_mut(number.checked_sub(1)?))
            {
                *stars = game.stars.max(*stars);
            }
        }
        Self(best)
    }

    pub(crate) fn stars(&self, number: usize) -> usize {
        self.0[number - 1]
    }

    pub(crate) fn total_stars(&self) -> usize {
        self.0.iter().sum()
    }

    /// The missions that have not been won, in order.
    pub(crate) fn unwon(&self) -> impl Iterator<Item = usize> {
        (1..=MISSION_COUNT).filter(|&number| self.stars(number) == 0)
    }

    /// How many more missions must be won before this one is open.
    pub(crate) fn wins_to_open(&self, number: usize) -> usize {
        let place = self.unwon().position(|unwon| unwon == number);
        place.map_or(0, |place| (place + 1).saturating_sub(OPEN_AHEAD))
    }

    pub(crate) fn is_open(&self, number: usize) -> bool {
        self.wins_to_open(number) == 0
    }

    /// The mission to suggest: the first that has not been won, or else the first with a star left to earn.
    pub(crate) fn next(&self) -> usize {
        let lacking_a_star = (1..=MISSION_COUNT).find(|&number| self.stars(number) < MAX_STARS);
        self.unwon().next().or(lacking_a_star).unwrap_or(MISSION_COUNT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_two_missions_that_have_not_been_won_are_open() {
        let open =
            |progress: CampaignProgress| Vec::from_iter((1..=12).filter(|&number| progress.is_open(number)));
        assert_eq!(open(CampaignProgress::default()), [1, 2]);
        let skipped_one = CampaignProgress([3, 0, 1, 2, 0, 0, 0, 0, 0, 1, 0, 0]);
        assert_eq!(open(skipped_one), [1, 2, 3, 4, 5, 10]);
        assert_eq!((skipped_one.next(), skipped_one.wins_to_open(7), skipped_one.total_stars()), (2, 2, 7));
    }
}
