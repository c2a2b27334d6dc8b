//! What every game of a run has in common.

use super::catalogue::Catalogue;
use crate::interactor::Rules;
use crate::results::Limits;
use crate::system::Sandbox;

/// The rules, limits, sandbox and languages under which a solution is built and played.
#[derive(Clone, Debug, Default)]
pub struct Conditions {
    pub rules: Rules,
    pub limits: Limits,
    pub sandbox: Sandbox,
    pub languages: Catalogue,
}
