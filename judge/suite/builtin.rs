//! The built-in tests, which are embedded from `testdata/`.

use anyhow::Context;
use include_dir::{Dir, include_dir};

use super::names::{self, Role};
use crate::interactor::{Rules, Secret, input};
use crate::{files, results};

static TESTDATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/testdata");

pub fn games(rules: Rules) -> anyhow::Result<Vec<(String, Secret)>> {
    let mut games = Vec::new();
    for file in TESTDATA.dirs().flat_map(Dir::files) {
        if let Role::Test(name) = names::role_of(file.path()) {
            let secret = input::find(&files::text_of(file.contents()), rules).ok().with_context(|| {
                format!("the built-in tests are not codes of {rules}: use --all or --secret, or write tests with `cowjudge gen`")
            })?;
            games.push((name, Secret::Fixed(secret)));
        }
    }
    games.sort_by(|(a, _), (b, _)| results::natural_order(a, b));
    Ok(games)
}
