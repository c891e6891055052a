//! Why the figures for a save may differ from what its player sees (saves 4.1, 5 and 6).

use super::{NEWEST_VERSION, Save};
use crate::GameSettings;

/// The NewGRFs that a warning names.
const MOST_NAMED: usize = 3;

pub(crate) fn cargodist_warning(settings: &GameSettings) -> Option<String> {
    let warning = "CargoDist is on, and chooses by itself which cargo is delivered, transferred or \
                   kept; these figures follow the orders alone";
    settings.has_cargodist().then(|| warning.to_owned())
}

impl Save {
    /// Why a delivery may be paid otherwise in the player's game.
    pub fn price_warnings(&self) -> Vec<String> {
        let mut warnings = Vec::from_iter(self.newgrf_warning());
        match self.release() {
            Some(..=13) => warnings.push(String::from(
                "prices here are those of OpenTTD 15.1; 13 and older measure distance between \
                 station signs, and pay more for very old cargo"
            )),
            Some(_) => {}
            None => warnings.push(format!(
                "its format, {}, is newer than OpenTTD 15's {NEWEST_VERSION}; it is read and priced \
                 as if nothing had changed",
                self.version
            )),
        }
        warnings
    }

    /// Why transfers may go, or may have gone, otherwise in the player's game.
    pub fn transfer_warnings(&self) -> Vec<String> {
        let mut warnings = Vec::from_iter(cargodist_warning(&self.settings));
        match self.release() {
            Some(..=14) => warnings.push(
                "OpenTTD 13 and 14 credit every transfer at the passenger rate, so this save's \
                 credits are too low for dear cargo, and its last legs look better than they will \
                 in 15; new credits here are at 15.1's rates"
                    .to_owned(),
            ),
            Some(_) if self.version < NEWEST_VERSION => warnings.push(
                "it is from a development build, which may credit every transfer at the passenger \
                 rate, as OpenTTD 14 does"
                    .to_owned(),
            ),
            _ => {}
        }
        warnings
    }

    fn newgrf_warning(&self) -> Option<String> {
        let named = self.newgrfs.iter().take(MOST_NAMED);
        let mut files: Vec<String> = named.map(|grf| format!("{:.100}", grf.file)).collect();
        if self.newgrfs.len() > MOST_NAMED {
            files.push(format!("and {} more", self.newgrfs.len() - MOST_NAMED));
        }
        (!files.is_empty()).then(|| {
            format!(
                "it uses NewGRFs ({}), which may change cargoes and their rates; a save does not \
                 say, so names and prices here are the unmodified game's",
                files.join(", ")
            )
        })
    }
}
