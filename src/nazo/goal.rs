//! What a puzzle asks for, and how that is written.

use std::fmt;
use std::str::FromStr;

use crate::puyo::Puyo;

/// Which puyos a goal is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kinds {
    /// `all`: the five colors and garbage.
    All,
    /// `colors`: the five colors.
    Colors,
    /// `red`, `green`, `blue`, `yellow`, `purple` or `garbage`.
    Only(Puyo),
}

impl Kinds {
    /// Every value, in the order of their numbers in Ishikawa's links.
    pub(super) const NUMBERED: [(Self, &str); 8] = [
        (Self::All, "all"),
        (Self::Only(Puyo::Red), "red"),
        (Self::Only(Puyo::Green), "green"),
        (Self::Only(Puyo::Blue), "blue"),
        (Self::Only(Puyo::Yellow), "yellow"),
        (Self::Only(Puyo::Purple), "purple"),
        (Self::Only(Puyo::Garbage), "garbage"),
        (Self::Colors, "colors"),
    ];

    /// The puyos of these kinds.
    pub fn puyos(self) -> &'static [Puyo] {
        match self {
            Self::All => &Puyo::ALL,
            Self::Colors => &Puyo::COLORS,
            // `ALL` is in the order of the puyos' values, which start at 1.
            Self::Only(puyo) => std::slice::from_ref(&Puyo::ALL[puyo as usize - 1]),
        }
    }

    pub(super) fn number(self) -> usize {
        let number = Self::NUMBERED.iter().position(|&(kinds, _)| kinds == self);
        number.expect("every value is listed")
    }

    fn name(self) -> &'static str {
        Self::NUMBERED[self.number()].1
    }

    fn named(name: &str) -> Result<Self, GoalError> {
        let found = Self::NUMBERED.iter().find(|(_, known)| *known == name);
        Ok(found.ok_or(GoalError::UnknownKinds)?.0)
    }
}

/// Something to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    /// `chain`: the steps of one pair's chain.
    Chain,
    /// `colors`: the colors that pop in one step.
    Colors,
    /// `puyos`: the puyos that vanish in one step.
    Puyos(Kinds),
    /// `groups`: the groups that pop in one step.
    Groups(Kinds),
    /// `size`: the puyos in one group that pops.
    Size(Kinds),
    /// `total-colors`: the colors that have popped, over every pair so far.
    TotalColors,
    /// `total-puyos`: the puyos that have vanished, over every pair so far.
    TotalPuyos(Kinds),
}

impl Measure {
    /// Every measure, about these `kinds` where it is about any, in the order of pon2's numbers.
    pub(super) fn all(kinds: Kinds) -> [Self; 7] {
        [
            Self::Chain,
            Self::Colors,
            Self::Puyos(kinds),
            Self::Groups(kinds),
            Self::Size(kinds),
            Self::TotalColors,
            Self::TotalPuyos(kinds),
        ]
    }

    const NAMES: [&str; 7] = [
        "chain",
        "colors",
        "puyos",
        "groups",
        "size",
        "total-colors",
        "total-puyos",
    ];

    /// The puyos that it counts. Some measures have no choice, and for those it is `All`.
    pub fn kinds(self) -> Kinds {
        match self {
            Self::Puyos(kinds)
            | Self::Groups(kinds)
            | Self::Size(kinds)
            | Self::TotalPuyos(kinds) => kinds,
            Self::Chain | Self::Colors | Self::TotalColors => Kinds::All,
        }
    }

    /// Its place in [`all`](Self::all).
    pub(super) fn number(self) -> usize {
        let number = Self::all(self.kinds())
            .iter()
            .position(|&measure| measure == self);
        number.expect("every measure is listed")
    }
}

/// A number that a measure must reach. It is written as `chain 5`, or as `puyos 8+ red`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    /// What is counted.
    pub measure: Measure,
    /// How many there must be.
    pub number: u8,
    /// Whether more will do too.
    pub or_more: bool,
}

/// A target, some puyos to clear from the board, or both at once.
///
/// It prints and parses as `chain 5`, `clear red` or `chain 3+ and clear all`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    target: Option<Target>,
    clear: Option<Kinds>,
}

/// Why there is no such goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum GoalError {
    #[error("the puzzle has no goal")]
    Empty,
    #[error("garbage forms no groups")]
    GroupsOfGarbage,
    #[error(
        "a goal is `clear KIND`, `MEASURE N` or `MEASURE N and clear KIND`, \
         with N up to 255, and N+ for N or more. The measures are {}",
        Measure::NAMES.join(", ")
    )]
    Malformed,
    #[error("the kinds are all, colors, red, green, blue, yellow, purple and garbage")]
    UnknownKinds,
}

impl Goal {
    /// The goal of reaching `target` and having none of `clear` left, as far as those are given.
    ///
    /// # Errors
    ///
    /// If neither is given, or the target is about groups of garbage.
    pub fn new(target: Option<Target>, clear: Option<Kinds>) -> Result<Self, GoalError> {
        const GARBAGE: Kinds = Kinds::Only(Puyo::Garbage);
        match target.map(|target| target.measure) {
            None if clear.is_none() => Err(GoalError::Empty),
            Some(Measure::Groups(GARBAGE) | Measure::Size(GARBAGE)) => {
                Err(GoalError::GroupsOfGarbage)
            }
            _ => Ok(Self { target, clear }),
        }
    }

    /// The number to reach, if there is one.
    pub fn target(&self) -> Option<Target> {
        self.target
    }

    /// The puyos of which none may be left after the chain, if there are any.
    pub fn clear(&self) -> Option<Kinds> {
        self.clear
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(target) = self.target {
            let name = Measure::NAMES[target.measure.number()];
            let plus = if target.or_more { "+" } else { "" };
            write!(f, "{name} {}{plus}", target.number)?;
            if target.measure.kinds() != Kinds::All {
                write!(f, " {}", target.measure.kinds().name())?;
            }
        }
        match self.clear {
            Some(kinds) if self.target.is_some() => write!(f, " and clear {}", kinds.name()),
            Some(kinds) => write!(f, "clear {}", kinds.name()),
            None => Ok(()),
        }
    }
}

impl FromStr for Goal {
    type Err = GoalError;

    fn from_str(text: &str) -> Result<Self, GoalError> {
        let text = text.to_lowercase();
        let words: Vec<&str> = crate::read::words(&text).collect();
        let mut target = None;
        let mut clear = None;
        for clause in words.split(|&word| word == "and") {
            match *clause {
                ["clear", kinds] if clear.is_none() => clear = Some(Kinds::named(kinds)?),
                [name, number] if target.is_none() => {
                    target = Some(parse_target(name, number, "all")?)
                }
                [name, number, kinds] if target.is_none() => {
                    target = Some(parse_target(name, number, kinds)?)
                }
                _ => return Err(GoalError::Malformed),
            }
        }
        Self::new(target, clear)
    }
}

fn parse_target(name: &str, number: &str, kinds: &str) -> Result<Target, GoalError> {
    let place = Measure::NAMES.iter().position(|&known| known == name);
    let place = place.ok_or(GoalError::Malformed)?;
    let takes_kinds = Measure::all(Kinds::Colors)[place].kinds() != Kinds::All;
    if !takes_kinds && kinds != "all" {
        return Err(GoalError::Malformed);
    }
    let digits = number.strip_suffix('+');
    let number = digits.unwrap_or(number).parse();
    Ok(Target {
        number: number.map_err(|_| GoalError::Malformed)?,
        or_more: digits.is_some(),
        measure: Measure::all(Kinds::named(kinds)?)[place],
    })
}
