//! An engine's configuration, as an input like the board.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::str::FromStr;

use super::Dice;
use crate::read::{Line, settings};

/// One way to configure an engine, and its values from the simplest up.
#[derive(Clone, Debug)]
pub struct Knob {
    name: &'static str,
    /// Each value, and its weight in a draw.
    values: Vec<(String, usize)>,
}

impl Knob {
    /// A knob that takes each of `values` equally often.
    pub fn new(name: &'static str, values: impl IntoIterator<Item = impl Display>) -> Self {
        let empty = Self {
            name,
            values: Vec::new(),
        };
        empty.with(USUAL, values)
    }

    /// Adds costly `values`, each drawn `odds` times less often than a usual one, up to 256.
    pub fn rarely(self, odds: usize, values: impl IntoIterator<Item = impl Display>) -> Self {
        self.with((USUAL / odds).max(1), values)
    }

    fn with(mut self, weight: usize, values: impl IntoIterator<Item = impl Display>) -> Self {
        for value in values {
            self.values.push((value.to_string(), weight));
        }
        self
    }

    fn roll(&self, dice: &mut Dice) -> &str {
        let total = self.values.iter().map(|(_, weight)| weight).sum();
        let mut ticket = dice.below(total);
        for (value, weight) in &self.values {
            if ticket < *weight {
                return value;
            }
            ticket -= weight;
        }
        unreachable!("the ticket is below the total")
    }

    /// A knob of numbers takes any up to its largest, so that a saved setup outlives the list.
    fn accepts(&self, wanted: &str) -> bool {
        let number = |text: &str| text.parse::<u64>().ok();
        self.values.iter().any(|(value, _)| {
            value == wanted || number(wanted).is_some_and(|wanted| Some(wanted) <= number(value))
        })
    }
}

/// The weight of a value that is not rare.
const USUAL: usize = 256;

/// A value for some of a game's [`Knob`]s. For the others, the game checks as thoroughly as it can.
///
/// It prints as one line, such as `setup: jobs=2 table=4096`, which every reader passes over.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Setup(BTreeMap<&'static str, String>);

/// A setting that no knob has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: this engine cannot be set up with {setting} on this machine")]
pub struct SetupError {
    /// The line, from 1.
    pub line: u64,
    /// The setting, as `NAME=VALUE`.
    pub setting: String,
}

impl Setup {
    /// A random value for each of `knobs`.
    pub fn roll(dice: &mut Dice, knobs: &[Knob]) -> Self {
        let roll = |knob: &Knob| (knob.name, knob.roll(dice).to_owned());
        Self(knobs.iter().map(roll).collect())
    }

    /// The setups in `text`, in order.
    ///
    /// # Errors
    ///
    /// If one has a setting that `knobs` lack, such as a back end that this CPU cannot run.
    pub fn all_in(text: &str, knobs: &[Knob]) -> Result<Vec<Self>, SetupError> {
        let mut setups = Vec::new();
        for line in Line::all_in(text) {
            let Some(settings) = settings(line.content()) else {
                continue;
            };
            let mut setup = Self::default();
            for (name, value) in settings {
                let has_it = |knob: &&Knob| knob.name == name && knob.accepts(value);
                let knob = knobs.iter().find(has_it).ok_or_else(|| SetupError {
                    line: line.number,
                    setting: format!("{name}={value}"),
                })?;
                setup.0.insert(knob.name, value.to_owned());
            }
            setups.push(setup);
        }
        Ok(setups)
    }

    /// The value of the knob with this `name`, if it is set.
    pub fn get<T: FromStr>(&self, name: &str) -> Option<T> {
        self.0.get(name)?.parse().ok()
    }

    /// Whether the knob is set to `value`, or is not set and so stands for all its values.
    pub fn allows(&self, name: &str, value: &str) -> bool {
        self.0.get(name).is_none_or(|set| set == value)
    }

    /// Every setup in which one knob has a simpler value.
    pub(super) fn edits(&self, knobs: &[Knob]) -> Vec<Self> {
        let mut edits = Vec::new();
        for knob in knobs {
            let Some(set) = self.0.get(knob.name) else {
                continue;
            };
            for (simpler, _) in knob.values.iter().take_while(|(value, _)| value != set) {
                let mut edit = self.clone();
                edit.0.insert(knob.name, simpler.clone());
                edits.push(edit);
            }
        }
        edits
    }
}

impl Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return Ok(());
        }
        write!(f, "setup:")?;
        for (name, value) in &self.0 {
            write!(f, " {name}={value}")?;
        }
        writeln!(f)
    }
}
