//! A player as JSON. This is a stored format. A plan is checked as it is read, so no text can make a player break a promise.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Classic, Effort, General, Method, PlayError, Player, classic, general};
use crate::format::ReadOptions;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Version {
    player: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved {
    player: u32,
    position: Box<RawValue>,
    /// The `json` format leaves this rule out where it changes no answer.
    battlesnake: bool,
    steady_apple: bool,
    effort: Effort,
    plan: Plan,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Plan {
    Classic(classic::Saved),
    General(general::Saved),
}

impl Player {
    /// All that the player knows, on one line. [`from_json`](Self::from_json) gives one that makes the same moves.
    #[must_use]
    #[expect(clippy::missing_panics_doc, reason = "a puzzle writes JSON, and the rest is numbers")]
    pub fn to_json(&self) -> String {
        let plan = match &self.method {
            Method::Classic(classic) => Plan::Classic(classic.save()),
            Method::General(general) => Plan::General(general.save(&self.position)),
        };
        let position = RawValue::from_string(self.position.to_json()).expect("it is JSON");
        let (battlesnake, steady_apple, effort) = (self.position.battlesnake(), self.is_steady, self.effort);
        serde_json::to_string(&Saved { player: VERSION, position, battlesnake, steady_apple, effort, plan })
            .expect("it is JSON")
    }

    /// Restores a player that this release or an earlier one has saved.
    ///
    /// # Errors
    /// If the text is something else, or its plan does not fit its position.
    pub fn from_json(text: &str) -> Result<Self, PlayError> {
        fn refuse(cause: impl std::fmt::Display) -> PlayError {
            PlayError::NotSaved(cause.to_string())
        }
        let Version { player: version } = serde_json::from_str(text).map_err(refuse)?;
        if version != VERSION {
            return Err(refuse(format_args!("it is of version {version}, and this release reads {VERSION}")));
        }
        let saved: Saved = serde_json::from_str(text).map_err(refuse)?;
        let board = ReadOptions::new().apples_optional(true).parse(saved.position.get()).map_err(refuse)?;
        let position = board.puzzle().to_builder().battlesnake(saved.battlesnake).build()?;
        let method = match saved.plan {
            Plan::Classic(plan) => Classic::restore(&plan, &position).map(Method::Classic),
            Plan::General(plan) => General::restore(&plan, &position, saved.steady_apple).map(Method::General),
        };
        let method = method.ok_or_else(|| refuse("its plan does not fit its position"))?;
        Ok(Self { position, method, is_steady: saved.steady_apple, effort: saved.effort }.effort(saved.effort.level))
    }
}
